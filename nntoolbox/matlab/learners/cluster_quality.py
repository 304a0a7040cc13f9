"""How well points fit their clusters: silhouette (Rousseeuw 1987) and evalclusters."""

from typing import Any, ClassVar

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.graphics.charts import barh
from nntoolbox.matlab.graphics.curves import plot
from nntoolbox.matlab.graphics.labels import xlabel
from nntoolbox.matlab.graphics.statistical_plots import name_axes
from nntoolbox.matlab.learners.clustering import cluster, kmeans, linkage
from nntoolbox.matlab.learners.point_distances import pdist2
from nntoolbox.matlab.learners.stored_models import StoredModel
from nntoolbox.matlab.numeric_arguments import as_float, as_vector, column, row
from nntoolbox.matlab.statistics.grouping import groups_of
from nntoolbox.runtime.extras import import_extra
from nntoolbox.values.arrays import as_counts
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray
from nntoolbox.values.options import as_choice

__all__ = ["evalclusters", "silhouette"]

_CRITERIA = ("CalinskiHarabasz", "DaviesBouldin", "silhouette")


@builtin(outputs="several", effects=["figures"])
def silhouette(x: Any, clusters: Any, distance: Any = "sqEuclidean", *, nargout: int = 1) -> Outputs:
    """s = silhouette(X, idx, distance), [s, h] = silhouette(...): from -1 to 1, how well each row fits its cluster.

    The distance is 'sqEuclidean', or one of pdist's. With no output or two it draws the values, cluster by cluster.
    """
    points, groups = as_float(x), groups_of(clusters)[0].ravel()
    if len(groups) != len(points) or np.isnan(groups).any():
        raise ShapeError(f"silhouette needs a cluster for each of the {len(points)} rows")
    metric = "squaredeuclidean" if str(distance).lower() == "sqeuclidean" else distance
    is_member = groups[:, None] == np.unique(groups)
    sums, sizes = as_float(pdist2(points, points, metric, nargout=1)) @ is_member, is_member.sum(0)
    within = (sums / np.maximum(sizes - 1, 1))[is_member]
    between = np.where(is_member, np.inf, sums / sizes).min(1)
    values = (between - within) / np.maximum(within, between)
    if nargout == 1:
        return (column(values),)
    bars = barh(row(values[np.lexsort((values, -groups))]), 1.0)
    xlabel("Silhouette Value")
    return (column(values), bars.parent.parent)[:nargout]


class ClusterEvaluation(StoredModel):
    matlab_class = "ClusterEvaluation"
    shown: ClassVar[tuple[str, ...]] = ("InspectedK", "CriterionValues", "OptimalK")

    def __init__(self, criterion: str, solutions: AnyArray, counts: AnyArray, values: AnyArray) -> None:
        self.criterion, self.solutions, self.counts, self.values = criterion, solutions, counts, values

    @property
    def best(self) -> int:
        return int(np.nanargmin(self.values if self.criterion == "DaviesBouldin" else -self.values))

    def matlab_plot(self) -> Any:
        made = plot(self.counts, self.values, "b-o")
        name_axes(made.parent, XLabel="Number of Clusters", YLabel=f"{self.criterion} Values")
        return made

    CriterionName = property(lambda self: self.criterion)
    CriterionValues = property(lambda self: row(self.values.copy()))
    InspectedK = property(lambda self: row(self.counts.copy()))
    OptimalK = property(lambda self: float(self.counts[self.best]))
    OptimalY = property(lambda self: column(self.solutions[self.best].copy()))


def _clustered(points: AnyArray, way: Any, count: int) -> AnyArray:
    if callable(way):
        return as_vector(call(way, points, float(count)))
    if as_choice(way, "the algorithm", ("kmeans", "linkage")) == "kmeans":
        return as_vector(kmeans(points, count, Replicates=5, nargout=1))
    return as_vector(cluster(linkage(points, "ward"), MaxClust=count))


@builtin(effects=["random", "calls"])
def evalclusters(x: Any, way: Any, criterion: Any, *, KList: Any = ()) -> ClusterEvaluation:
    """evalclusters(X, 'kmeans' | 'linkage' | f | solutions, criterion, 'KList', counts): the best number of clusters.

    The criterion is 'CalinskiHarabasz', 'DaviesBouldin' or 'silhouette'. Read OptimalK, OptimalY and CriterionValues.
    """
    metrics, points = import_extra("sklearn.metrics", "sklearn"), as_float(x)
    name = as_choice(criterion, "the criterion", _CRITERIA)
    if isinstance(way, np.ndarray):
        solutions = as_float(way).T.copy()
    else:
        solutions = np.array([_clustered(points, way, count) for count in as_counts(KList, "KList", 1)])
    counts = np.array([len(np.unique(each)) for each in solutions], float)
    if not (counts > 1).any():
        raise InvalidValueError("evalclusters needs 'KList', with a number of clusters above 1")
    judges = (
        metrics.calinski_harabasz_score,
        metrics.davies_bouldin_score,
        lambda *xy: silhouette(*xy, nargout=1).mean(),
    )
    values = [judges[_CRITERIA.index(name)](points, each) if k > 1 else np.nan for each, k in zip(solutions, counts)]
    return ClusterEvaluation(name, solutions, counts, np.array(values))
