"""silhouette: how well each point fits its cluster (Rousseeuw 1987)."""

from typing import Any

import numpy as np

from nntoolbox.errors import ShapeError
from nntoolbox.matlab.graphics.charts import barh
from nntoolbox.matlab.graphics.labels import xlabel
from nntoolbox.matlab.learners.clustering import pdist2
from nntoolbox.matlab.numeric_arguments import as_float, column, row
from nntoolbox.matlab.statistics.grouping import groups_of
from nntoolbox.values.builtin import Outputs, builtin

__all__ = ["silhouette"]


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
