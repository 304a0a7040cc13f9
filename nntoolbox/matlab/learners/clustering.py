"""Distances between rows, nearest neighbours and clusters."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError, require_memory
from nntoolbox.matlab.numeric_arguments import (
    as_columns,
    as_float,
    as_option,
    as_pairs,
    as_vector,
    column,
    is_vector,
    require_silence,
    row,
)
from nntoolbox.matlab.statistics.correlation import cov
from nntoolbox.matlab.statistics.sampling import sample_positions
from nntoolbox.toolbox.functions.randomness import rand
from nntoolbox.values.arguments import as_fields
from nntoolbox.values.arrays import as_count, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray, simplify

__all__ = ["cluster", "fcm", "kmeans", "knnsearch", "linkage", "mahal", "pdist", "pdist2", "squareform"]


_METRICS = {
    "squaredeuclidean": "sqeuclidean", "chebychev": "chebyshev",
    **{each: each for each in ("euclidean", "seuclidean", "mahalanobis", "cityblock", "minkowski", "cosine")},
    **{each: each for each in ("correlation", "hamming", "jaccard")},
}  # fmt: skip


def _distances(first: AnyArray, second: AnyArray, metric: Any = "euclidean", parameter: Any = None) -> AnyArray:
    from scipy.spatial.distance import cdist

    if first.shape[1] != second.shape[1]:
        raise ShapeError(f"points are rows and need as many columns, not {first.shape[1]} and {second.shape[1]}")
    require_memory(len(first) * len(second), "these distances", "Points are rows: is a transpose missing?")
    name, settings = _METRICS[as_option(metric, _METRICS)], {}
    if name == "seuclidean":
        settings["V"] = first.var(0, ddof=1) if parameter is None else as_vector(parameter) ** 2
    elif name == "mahalanobis":
        settings["VI"] = np.linalg.inv(as_float(cov(first) if parameter is None else parameter))
    elif parameter is not None:
        settings["p"] = parameter
    return np.asarray(cdist(first, second, name, **settings))


@builtin
def pdist2(first: Any, second: Any, metric: Any = "euclidean", parameter: Any = None) -> Any:
    """pdist2(X, Y), pdist2(X, Y, metric, parameter): the distance from each row of X to each row of Y."""
    return simplify(_distances(as_float(first), as_float(second), metric, parameter))


@builtin
def pdist(x: Any, metric: Any = "euclidean", parameter: Any = None) -> Any:
    """pdist(X), pdist(X, metric, parameter): the distance between each pair of rows, as a row."""
    points = as_float(x)
    return row(_distances(points, points, metric, parameter)[~np.tri(len(points), dtype=bool)])


@builtin
def squareform(x: Any) -> Any:
    """squareform(d): pdist's row as a symmetric matrix, or such a matrix as the row."""
    from scipy.spatial import distance

    array = as_float(x)
    return simplify(distance.squareform(array.ravel() if is_vector(array) else array, checks=False))


@builtin
def mahal(points: Any, sample: Any) -> Any:
    """mahal(Y, X): the squared Mahalanobis distance of each row of Y from the sample X."""
    data = as_float(sample)
    return column(_distances(data.mean(0, keepdims=True), as_float(points), "mahalanobis", cov(data)) ** 2)


@builtin(outputs="several")
def knnsearch(points: Any, queries: Any, *options: Any) -> Outputs:
    """[index, distance] = knnsearch(X, Y, 'K', k, 'Distance', metric): the rows of X nearest to each row of Y."""
    given = as_pairs(options, k=1, distance="euclidean", p=None)
    distances = _distances(as_float(points), as_float(queries), given["distance"], given["p"]).T
    nearest = distances.argsort(1, "stable")[:, : as_count(given["k"], "K", 1)]
    return simplify(nearest + 1.0), simplify(np.take_along_axis(distances, nearest, 1))


def _spread_centres(points: AnyArray, count: int, metric: str) -> AnyArray:
    """k-means++ (Arthur and Vassilvitskii 2007)."""
    chosen, nearest = list(sample_positions(len(points), 1, True)), np.full(len(points), np.inf)
    while len(chosen) < count:
        nearest = np.minimum(nearest, _distances(points, points[chosen[-1:]], metric)[:, 0])
        chosen.extend(sample_positions(len(points), 1, True, nearest if nearest.any() else None))
    return np.asarray(points[chosen])


def _lloyd(points: AnyArray, centres: AnyArray, metric: str, rounds: int) -> Sequence[AnyArray]:
    middle, labels = np.median if metric == "cityblock" else np.mean, np.full(len(points), -1)
    distances = _distances(points, centres, metric)
    for _ in range(rounds):
        before, labels = labels, distances.argmin(1)
        for empty in np.flatnonzero(np.bincount(labels, minlength=len(centres)) == 0):
            labels[np.where(np.bincount(labels)[labels] > 1, distances.min(1), -1).argmax()] = empty
        if np.array_equal(before, labels):
            break
        centres = np.array([middle(points[labels == each], axis=0) for each in range(len(centres))])
        distances = _distances(points, centres, metric)
    return labels, centres, np.bincount(labels, distances[np.arange(len(points)), labels]), distances


@builtin(outputs="several")
def kmeans(x: Any, count: Any, *options: Any) -> Outputs:
    """[idx, C, sumd, D] = kmeans(X, k, 'Distance' | 'Replicates' | 'Start' | 'MaxIter', v): clusters of the rows."""
    given = as_pairs(
        options,
        distance="sqeuclidean",
        replicates=1,
        start="plus",
        maxiter=None,
        emptyaction="singleton",
        display="off",
        options=None,
    )
    require_silence(given["display"])
    as_option(given["emptyaction"], ("singleton",))
    points, start = as_columns(x), given["start"]
    k = len(as_float(start)) if is_empty(count) else as_count(count, "k", 1)
    if k > len(points) or not np.isfinite(points).all():
        raise InvalidValueError(f"kmeans needs {k} or more rows, one point a row, with no NaN or Inf")
    metric = as_option(given["distance"], ("sqeuclidean", "cityblock", "cosine")).replace("sq", "squared")
    if metric == "cosine":
        points = points / np.linalg.norm(points, axis=1, keepdims=True)
    rounds = as_count(given["maxiter"] or as_fields(given["options"], "Options").get("MaxIter", 100), "MaxIter", 1)

    def attempt() -> Sequence[AnyArray]:
        if not isinstance(start, str):
            centres = as_float(start)
        elif as_option(start, ("plus", "sample")) == "plus":
            centres = _spread_centres(points, k, metric)
        else:
            centres = points[sample_positions(len(points), k, False)]
        return _lloyd(points, centres, metric, rounds)

    attempts = (attempt() for _ in range(as_count(given["replicates"], "Replicates", 1)))
    labels, centres, totals, distances = min(attempts, key=lambda each: each[2].sum())
    return column(labels + 1.0), simplify(centres), column(totals), simplify(distances)


@builtin(outputs="several")
def fcm(x: Any, count: Any, options: Any = ()) -> Outputs:
    """[centres, U, objective] = fcm(X, k, [exponent, iterations, least gain, display]): fuzzy c-means of the rows."""
    given, settings = as_vector(options)[:4], np.array([2, 100, 1e-5, 1])
    settings[: len(given)] = np.where(np.isnan(given), settings[: len(given)], given)
    points, (exponent, rounds, least_gain, shows) = as_float(x), settings
    if exponent <= 1 or not np.isfinite(points).all():
        raise InvalidValueError("fcm needs an exponent above 1, and points with no NaN or Inf")
    shares, costs = as_float(rand(as_count(count, "the number of clusters", 1), len(points))), []
    for done in range(as_count(rounds, "the number of iterations", 1)):
        weights = (shares / shares.sum(0)) ** exponent
        centres = weights @ points / weights.sum(1, keepdims=True)
        squares = _distances(centres, points, "squaredeuclidean").clip(np.finfo(float).tiny)
        costs.append((weights * squares).sum())
        shares = (squares.min(0) / squares) ** (1 / (exponent - 1))
        if shows:
            print(f"Iteration count = {done + 1}, obj. fcn = {costs[-1]:f}")
        if done and abs(costs[-1] - costs[-2]) < least_gain:
            break
    return simplify(centres), simplify(shares / shares.sum(0)), column(costs)


@builtin
def linkage(x: Any, method: Any = "single", metric: Any = "euclidean") -> Any:
    """linkage(X | distances, method, metric): the tree of agglomerative clustering, one merge a row."""
    from scipy.cluster import hierarchy

    method = as_option(method, ("single", "complete", "average", "weighted", "centroid", "median", "ward"))
    distances = as_vector(x if len(as_float(x)) == 1 else pdist(x, metric))
    return hierarchy.linkage(distances, method)[:, :3] + [1, 1, 0]


@builtin
def cluster(tree: Any, criterion: Any, count: Any) -> Any:
    """cluster(Z, 'MaxClust', n): each point's cluster, when linkage's tree is cut into n or fewer."""
    from scipy.cluster.hierarchy import fcluster

    as_option(criterion, ("maxclust",))
    merges = as_float(tree) - [1, 1, 0]
    return column(fcluster(np.column_stack([merges, np.zeros(len(merges))]), as_count(count, "n", 1), "maxclust") * 1.0)
