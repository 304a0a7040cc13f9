"""Clusters: k-means, fuzzy, hierarchical and by density."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.learners.point_distances import METRICS, distances_between, pdist
from nntoolbox.matlab.mathematics.solver_options import given_options, note_silence
from nntoolbox.matlab.numeric_arguments import as_columns, as_float, as_vector, column, padded_to
from nntoolbox.matlab.statistics.sampling import sample_positions
from nntoolbox.runtime.extras import import_extra
from nntoolbox.toolbox.functions.randomness import rand
from nntoolbox.values.arrays import as_count, as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.formats import describe
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice

__all__ = ["cluster", "dbscan", "fcm", "kmeans", "linkage"]

_MANY_POINTS = 1000
_ROUNDING = 1e-9


def _spread_centres(points: AnyArray, count: int, metric: str) -> AnyArray:
    """k-means++ (Arthur and Vassilvitskii 2007)."""
    chosen, nearest = list(sample_positions(len(points), 1, True)), np.full(len(points), np.inf)
    while len(chosen) < count:
        nearest = np.minimum(nearest, distances_between(points, points[chosen[-1:]], metric)[:, 0])
        chosen.extend(sample_positions(len(points), 1, True, nearest if nearest.any() else None))
    return np.asarray(points[chosen])


def _lloyd(points: AnyArray, centres: AnyArray, metric: str, rounds: int, on_empty: str) -> Sequence[AnyArray]:
    """A point is measured again only once the centres have moved far enough to change its nearest (Hamerly 2010)."""
    labels, leads, columns = np.full(len(points), -1), np.zeros(len(points)), points.T.copy()
    keeps_leads = metric == "squaredeuclidean" and len(points) >= _MANY_POINTS
    for _ in range(rounds):
        doubts = np.flatnonzero(~(leads > 0))
        distances = distances_between(centres, points.take(doubts, 0), metric)
        before, labels = labels, labels.copy()
        labels[doubts] = nearest = distances.argmin(0)
        if keeps_leads:
            leads[doubts] = _leads(distances, nearest)
        sizes = np.bincount(labels, minlength=len(centres))
        for empty in np.flatnonzero(sizes == 0):
            if on_empty != "singleton":
                raise InvalidValueError("a cluster lost all its points; to refill it, give 'EmptyAction', 'singleton'")
            farthest = np.where(sizes[labels] > 1, distances_between(centres, points, metric).min(0), -1).argmax()
            labels[farthest], leads[farthest] = empty, 0
            sizes = np.bincount(labels, minlength=len(centres))
        if np.array_equal(before, labels):
            break
        old = centres
        if metric == "cityblock":
            centres = np.array([np.median(points[labels == each], axis=0) for each in range(len(centres))])
        else:
            centres = ([np.bincount(labels, each) for each in columns] / sizes).T.astype(points.dtype)
        if keeps_leads:
            moves = np.linalg.norm(np.subtract(centres, old, dtype=float), axis=1)
            leads -= (moves + moves.max())[labels]
    distances = distances_between(points, centres, metric)
    return labels, centres, np.bincount(labels, distances[np.arange(len(points)), labels]), distances


def _leads(squares: AnyArray, nearest: AnyArray) -> AnyArray:
    """How much nearer each point, a column of `squares`, surely is to its nearest centre than to any other."""
    own = nearest, np.arange(len(nearest))
    least, squares[own] = squares[own], np.inf
    return np.asarray(np.sqrt(squares.min(0)) * (1 - _ROUNDING) - np.sqrt(least))


def _first_centres(points: AnyArray, count: int, metric: str, way: str) -> AnyArray:
    if way == "plus":
        return _spread_centres(points, count, metric)
    if way == "uniform":
        return np.asarray(points.min(0) + as_float(rand(count, points.shape[1])) * np.ptp(points, 0))
    if way == "cluster" and len(points) // 10 >= count:
        tenth = points[sample_positions(len(points), len(points) // 10, False)]
        return _lloyd(tenth, tenth[:count], metric, 100, "singleton")[1]
    return np.asarray(points[sample_positions(len(points), count, False)])


@builtin(outputs="several", effects=["random"])
def kmeans(
    x: Any,
    count: Any,
    *,
    Distance: Any = "sqeuclidean",
    Replicates: Any = 1,
    Start: Any = "plus",
    MaxIter: Any = None,
    EmptyAction: Any = "singleton",
    OnlinePhase: Any = "off",
    Display: Any = "off",
    Options: Any = None,
) -> Outputs:
    """[idx, C, sumd, D] = kmeans(X, k, 'Name', value, ...): clusters of the rows. A row with a NaN is in none.

    Options
    -------
    Distance : 'sqeuclidean', 'cityblock', 'cosine' or 'correlation'
    Start : 'plus', 'sample', 'uniform', 'cluster', or the centres, with a page for each replicate
    Replicates, MaxIter, EmptyAction ('singleton' or 'error'), OnlinePhase ('off'), Display, Options (from statset)
    """
    note_silence(Display)
    as_choice(OnlinePhase, "OnlinePhase", ("off",))
    on_empty = as_choice(EmptyAction, "EmptyAction", ("singleton", "error", "drop"))
    metric = as_choice(Distance, "the distance", ("sqeuclidean", "cityblock", "cosine", "correlation"))
    metric, is_known = metric.replace("sq", "squared"), ~np.isnan(as_columns(x)).any(1)
    points = as_columns(x)[is_known]
    k = len(as_float(Start)) if is_empty(count) else as_count(count, "k", 1)
    if k > len(points) or not np.isfinite(points).all():
        raise InvalidValueError(f"kmeans needs {k} or more rows, one point a row, with no NaN or Inf")
    if metric == "correlation":
        points = points - points.mean(1, keepdims=True)
    if metric in ("cosine", "correlation"):
        points = points / np.linalg.norm(points, axis=1, keepdims=True)
    settings = given_options(Options, ("MaxIter", "Display", "UseParallel"))
    rounds = as_count(MaxIter or settings.get("MaxIter", 100), "MaxIter", 1)
    if isinstance(Start, str):
        way = as_choice(Start, "Start", ("plus", "sample", "uniform", "cluster"))
        starts = [_first_centres(points, k, metric, way) for _ in range(as_count(Replicates, "Replicates", 1))]
    else:
        starts = list(np.moveaxis(padded_to(as_float(Start), 3), 2, 0))
        if len(starts[0]) != k:
            raise ShapeError(f"'Start' needs a row for each of the {k} clusters, not {len(starts[0])}")
    attempts = (_lloyd(points, centres, metric, rounds, on_empty) for centres in starts)
    labels, centres, totals, distances = min(attempts, key=lambda each: each[2].sum())
    of_rows = np.full((is_known.size, 1 + k), np.nan)
    of_rows[is_known] = np.column_stack([labels + 1, distances])
    return column(of_rows[:, 0]), simplify(centres), column(totals), simplify(of_rows[:, 1:])


@builtin(outputs="several", effects=["random"])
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
        squares = distances_between(centres, points, "squaredeuclidean").clip(np.finfo(float).tiny)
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

    method = as_choice(
        method, "the method", ("single", "complete", "average", "weighted", "centroid", "median", "ward")
    )
    distances = as_vector(x if len(as_float(x)) == 1 else pdist(x, metric))
    return hierarchy.linkage(distances, method)[:, :3] + [1, 1, 0]


def _is_tree(pairs: AnyArray) -> bool:
    """Whether each point and each cluster is merged once, and only after it was formed."""
    count = len(pairs)
    is_formed = pairs.max(1) <= count + 1 + np.arange(count)
    return count > 0 and bool(is_formed.all()) and np.array_equal(np.sort(pairs, None), np.arange(2 * count) + 1)


@builtin
def cluster(tree: Any, count: Any = None, *, MaxClust: Any = None, Cutoff: Any = None, Criterion: Any = None) -> Any:
    """cluster(Z, 'MaxClust', n), cluster(Z, n), cluster(Z, 'Cutoff', c, 'Criterion', 'distance'): cut a tree."""
    from scipy.cluster.hierarchy import fcluster

    links = as_float(tree)
    if links.shape[1] != 3 or not _is_tree(links[:, :2]):  # SciPy would crash.
        raise InvalidValueError(f"cluster takes the tree that linkage gives, not {describe(tree)}")
    merges = np.column_stack([links - [1, 1, 0], np.zeros(len(links))])
    criterion = as_choice(Criterion or "inconsistent", "the criterion", ("inconsistent", "distance"))
    if Cutoff is not None:  # SciPy joins at the cutoff too.
        return column(fcluster(merges, np.nextafter(as_number(Cutoff, "Cutoff"), 0), criterion) * 1.0)
    return column(fcluster(merges, as_count(count if MaxClust is None else MaxClust, "MaxClust", 1), "maxclust") * 1.0)


@builtin(outputs="several")
def dbscan(x: Any, radius: Any, least: Any, *, Distance: Any = "euclidean") -> Outputs:
    """[idx, isCore] = dbscan(X, epsilon, minpts, 'Distance', d): clusters by density. Noise has the number -1.

    The distance is one of pdist's, or 'precomputed' if X is the square matrix of distances.
    """
    points = as_float(x)
    name = as_choice(Distance, "the distance", (*METRICS, "precomputed"))
    if name not in ("euclidean", "precomputed"):
        points, name = distances_between(points, points, name).clip(0), "precomputed"
    settings = {"eps": as_number(radius, "epsilon"), "min_samples": as_count(least, "minpts", 1), "metric": name}
    cores, labels = import_extra("sklearn.cluster", "sklearn").dbscan(points, **settings)
    return column(np.where(labels < 0, -1.0, labels + 1)), column(np.isin(np.arange(len(points)), cores))
