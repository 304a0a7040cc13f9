"""Distances between rows, and each row's nearest neighbours."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.errors import ShapeError
from nntoolbox.matlab.numeric_arguments import as_float, as_vector, column, is_vector, require_no_text, row
from nntoolbox.matlab.statistics.correlation import cov
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arrays import as_count, as_number
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice

__all__ = ["knnsearch", "mahal", "pdist", "pdist2", "squareform"]

MOST_PAIRS = 1 << 20  # Distances that a search works out at once.
_MOST_TREE_COLUMNS = 10  # With more, a tree rules out too few points.
_TIE = 1e-14  # Relative. A tree sums in another order, so it may round equal distances apart.
NORMS = {"euclidean": 2, "cityblock": 1, "chebychev": np.inf, "minkowski": None}
METRICS = {
    "squaredeuclidean": "sqeuclidean", "chebychev": "chebyshev",
    **{each: each for each in ("euclidean", "seuclidean", "mahalanobis", "cityblock", "minkowski", "cosine")},
    **{each: each for each in ("correlation", "hamming", "jaccard")},
}  # fmt: skip


def distances_between(first: AnyArray, second: AnyArray, metric: Any = "euclidean", parameter: Any = None) -> AnyArray:
    from scipy.spatial.distance import cdist

    if first.shape[1] != second.shape[1]:
        raise ShapeError(f"points are rows and need as many columns, not {first.shape[1]} and {second.shape[1]}")
    require_memory(len(first) * len(second), "these distances", "Points are rows: is a transpose missing?")
    name, settings = METRICS[as_choice(metric, "the distance", METRICS)], {}
    if name == "seuclidean":
        settings["V"] = first.var(0, ddof=1) if parameter is None else as_vector(parameter) ** 2
    elif name == "mahalanobis":
        settings["VI"] = np.linalg.inv(as_float(cov(first) if parameter is None else parameter))
        if len(settings["VI"]) != first.shape[1]:  # SciPy would read past its end.
            raise ShapeError(f"the covariance must be {first.shape[1]} by {first.shape[1]}, from two or more rows")
    elif parameter is not None:
        settings["p"] = parameter
    return np.asarray(cdist(first, second, name, **settings))


def least_by_blocks(
    distances_from: Callable[[AnyArray], AnyArray], queries: AnyArray, point_count: int, count: int
) -> tuple[AnyArray, AnyArray]:
    """Each query's least distances and their places, nearest first. Of equals, the earlier is nearer."""
    gaps, places = np.empty((len(queries), count)), np.empty((len(queries), count), np.intp)
    step = max(MOST_PAIRS // max(point_count, 1), 1)
    for first in range(0, len(queries) if count else 0, step):
        distances = distances_from(queries[first : first + step])
        rows, columns = np.nonzero(~(distances > np.partition(distances, count - 1)[:, count - 1 : count]))
        order = np.lexsort((distances[rows, columns], rows))
        chosen = order[rows.searchsorted(np.arange(len(distances)))[:, None] + np.arange(count)]
        gaps[first : first + step], places[first : first + step] = distances[rows, columns][chosen], columns[chosen]
    return gaps, places


def _nearest(points: AnyArray, queries: AnyArray, metric: Any, parameter: Any, count: int, sign: int = 1) -> Outputs:
    """As `least_by_blocks`, with places from 1. A sign of -1 asks for the greatest distances."""
    metric, count = as_choice(metric, "the distance", METRICS), min(count, len(points))

    def by_blocks(part: AnyArray) -> tuple[AnyArray, AnyArray]:
        return least_by_blocks(
            lambda block: sign * distances_between(points, block, metric, parameter).T, part, len(points), count
        )

    power = NORMS.get(metric, 0)
    if power is None:
        power = as_number(2 if parameter is None else parameter, "P")
    suits_tree = sign > 0 and power >= 1 and points.shape[1] == queries.shape[1] <= _MOST_TREE_COLUMNS
    if not (suits_tree and len(points) * len(queries) > MOST_PAIRS and np.isfinite(points.sum() + queries.sum())):
        gaps, places = by_blocks(queries)
        return sign * gaps, places + 1.0
    from scipy.spatial import KDTree

    gaps, places = KDTree(points).query(queries, count + 1, p=power)
    has_ties = (np.diff(gaps) <= _TIE * gaps[:, :-1]).any(1)  # The tree puts equals in any order.
    gaps[has_ties, :count], places[has_ties, :count] = by_blocks(queries[has_ties])
    return gaps[:, :count].copy(), places[:, :count] + 1.0


@builtin(outputs="several", sign="positive")
def pdist2(
    first: Any,
    second: Any,
    metric: Any = "euclidean",
    parameter: Any = None,
    *,
    Smallest: Any = None,
    Largest: Any = None,
) -> Outputs:
    """pdist2(X, Y, metric, parameter), [D, I] = pdist2(..., 'Smallest' | 'Largest', k): from each row of X to Y's."""
    require_no_text(pdist2, parameter)
    points, queries = as_float(first), as_float(second)
    if Smallest is None and Largest is None:
        return (simplify(distances_between(points, queries, metric, parameter)),)
    count, sign = (Smallest, 1) if Largest is None else (Largest, -1)
    found = _nearest(points, queries, metric, parameter, as_count(count, "k", 1), sign)
    return tuple(simplify(each.T) for each in found)


@builtin
def pdist(x: Any, metric: Any = "euclidean", parameter: Any = None) -> Any:
    """pdist(X), pdist(X, metric, parameter): the distance between each pair of rows, as a row."""
    points = as_float(x)
    return row(distances_between(points, points, metric, parameter)[~np.tri(len(points), dtype=bool)])


@builtin
def squareform(x: Any, direction: Any = None) -> Any:
    """squareform(d), squareform(d, 'tomatrix' | 'tovector'): pdist's row as a symmetric matrix, or the reverse."""
    from scipy.spatial import distance

    array = as_float(x)
    way = "tomatrix" if is_vector(array) else "tovector"
    way = as_choice(direction or way, "the direction", ("tomatrix", "tovector"))
    return simplify(distance.squareform(array.ravel() if way == "tomatrix" else array, checks=False))


@builtin
def mahal(points: Any, sample: Any) -> Any:
    """mahal(Y, X): the squared Mahalanobis distance of each row of Y from the sample X."""
    data = as_float(sample)
    return column(distances_between(data.mean(0, keepdims=True), as_float(points), "mahalanobis", cov(data)) ** 2)


@builtin(outputs="several")
def knnsearch(
    points: Any, queries: Any, *, K: Any = 1, Distance: Any = "euclidean", P: Any = None, NSMethod: Any = None
) -> Outputs:
    """[index, distance] = knnsearch(X, Y, 'K', k, 'Distance', metric, 'P', p): the rows of X nearest to each of Y.

    Every search finds the same rows, so 'NSMethod' changes nothing.
    """
    distances, rows = _nearest(as_float(points), as_float(queries), Distance, P, as_count(K, "K", 1))
    return simplify(rows), simplify(distances)
