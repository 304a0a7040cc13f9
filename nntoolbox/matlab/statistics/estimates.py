"""Estimates, tests and curves that judge a sample or a model."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.arrays.reductions import mean_along
from nntoolbox.matlab.arrays.sets import ismember
from nntoolbox.matlab.numeric_arguments import (
    Builtin,
    as_columns,
    as_float,
    as_integers,
    as_vector,
    column,
    oriented_as,
    require_no_text,
    row,
    shaped_as,
)
from nntoolbox.matlab.signals.filtering import xcov
from nntoolbox.matlab.signals.spectra import draw
from nntoolbox.matlab.statistics.descriptive import mad, variance_along, zscore
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_count, as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

__all__ = ["autocorr", "ksdensity", "lagmatrix", "normfit", "parcorr", "perfcurve", "ridge", "ttest", "ttest2"]


_GRID_SIDE = 30
_TAILS = ("both", "right", "left")


@builtin(outputs="several")
def normfit(x: Any, alpha: Any = 0.05) -> Outputs:
    """[mu, sigma, muci, sigmaci] = normfit(x, alpha): a normal distribution for each column."""
    from scipy.special import chdtri, stdtrit

    data, tail = as_columns(x), as_number(alpha, "alpha") / 2
    if len(data) < 2:
        raise ShapeError("normfit needs two or more values")
    mu, sigma, freedom, ends = (data.mean(0), data.std(0, ddof=1), len(data) - 1, np.array([[tail], [1 - tail]]))
    return (
        row(mu),
        row(sigma),
        mu + stdtrit(freedom, ends) * sigma / len(data) ** 0.5,
        sigma * np.sqrt(freedom / chdtri(freedom, ends)),
    )


def _t_test(estimate: Any, spread: Any, error: Any, freedom: Any, null: Any, alpha: Any, tail: Any) -> Outputs:
    """Each statistic has an element for each column of the data."""
    from scipy.special import stdtr, stdtrit

    t, tail, alpha = (estimate - null) / error, as_choice(tail, "the tail", _TAILS), as_number(alpha, "alpha")
    p = {"both": 2 * stdtr(freedom, -abs(t)), "right": stdtr(freedom, -t), "left": stdtr(freedom, t)}[tail]
    reach = stdtrit(freedom, 1 - (alpha / 2 if tail == "both" else alpha)) * error
    ends = estimate - (np.inf if tail == "left" else reach), estimate + (np.inf if tail == "right" else reach)
    rejects = np.where(np.isnan(p), np.nan, p <= alpha)
    return row(rejects), row(p), np.vstack(ends), Struct(tstat=row(t), df=row(freedom * 1.0), sd=simplify(spread))


def _moments(x: Any) -> tuple[AnyArray, AnyArray, AnyArray]:
    """The count, the mean and the variance of each column, leaving out NaN."""
    data = as_columns(x)
    return (~np.isnan(data)).sum(0), mean_along(data, 0, True)[0], variance_along(data, 0, 0, True)[0]


@builtin(outputs="several")
def ttest(x: Any, other: Any = 0, *older: Any, Alpha: Any = 0.05, Tail: Any = "both") -> Outputs:
    """[h, p, ci, stats] = ttest(x, m | y, 'Alpha', a, 'Tail', side), ttest(x, m, alpha, tail): of each column."""
    require_no_text(ttest, other, *older[:1])
    if np.size(other) > 1:
        x, other = as_float(x) - as_float(other).reshape(as_2d(x).shape), 0
    count, centre, variance = _moments(x)
    null, (alpha, tail) = 0 if is_empty(other) else as_number(other, "m"), padded("ttest", older, (Alpha, Tail))
    h, p, ends, stats = _t_test(centre, variance**0.5, (variance / count) ** 0.5, count - 1, null, alpha, tail)
    return h, p, ends.T if len(as_2d(x)) == 1 else ends, stats


@builtin(outputs="several")
def ttest2(x: Any, y: Any, *older: Any, Alpha: Any = 0.05, Tail: Any = "both", Vartype: Any = "equal") -> Outputs:
    """[h, p, ci, stats] = ttest2(x, y, 'Alpha', a, 'Tail', side, 'Vartype', 'unequal'): a two-sample t-test."""
    require_no_text(ttest2, *older[:1])
    alpha, tail, kind = padded("ttest2", older, (Alpha, Tail, Vartype))
    counts, centres, variances = (np.vstack(pair) for pair in zip(_moments(x), _moments(y)))
    freedom = counts.sum(0) - 2
    if as_choice(kind, "Vartype", ("equal", "unequal")) == "equal":
        variances = ((counts - 1) * variances).sum(0, keepdims=True) / freedom
    else:
        freedom = (variances / counts).sum(0) ** 2 / ((variances / counts) ** 2 / (counts - 1)).sum(0)
    spread, error = (variances.T if len(as_2d(x)) == 1 else variances) ** 0.5, (variances / counts).sum(0) ** 0.5
    h, p, ends, stats = _t_test(centres[0] - centres[1], spread, error, freedom, 0, alpha, tail)
    return h, p, ends.T if len(as_2d(x)) == 1 else ends, stats


def _sample(x: Any) -> Any:
    values = as_columns(x)
    if values.shape[1] > 1 or np.count_nonzero(~np.isnan(values)) < 2:
        raise ShapeError("a vector of two or more numbers is needed here; give a matrix one column at a time")
    return values[~np.isnan(values)]


def _drawn(chart: str, x: Any, y: Any, levels: Any = ()) -> Outputs:
    """What a call with no outputs does."""
    draw(chart, x, y)
    for level in levels:
        draw("yline", float(level), "b")
    return ()


@builtin(outputs="several", effects=["figures"])
def ksdensity(
    x: Any,
    points: Any = None,
    *,
    Bandwidth: Any = None,
    Width: Any = None,
    NumPoints: Any = 100,
    NPoints: Any = None,
    Function: Any = "pdf",
    Kernel: Any = "normal",
    nargout: int = 1,
) -> Outputs:
    """[f, xi, bandwidth] = ksdensity(x), ksdensity(x, points, 'Name', value): a kernel density.

    With two columns in x and in the points it is that of pairs, and only 'pdf'.

    Options
    -------
    Bandwidth (or Width), NumPoints (or NPoints), Function ('pdf', 'cdf' or 'icdf'), Kernel ('normal', 'epanechnikov',
    'triangle' or 'box').
    """
    from scipy.optimize import brentq

    require_no_text(ksdensity, points)
    kernel, given = _kernel(Kernel), Width if Bandwidth is None else Bandwidth
    kind = as_choice(Function, "Function", ("pdf", "cdf", "icdf"))
    if as_float(x).shape[1] == 2 < len(as_float(x)) and kind == "pdf":
        return _pair_density(as_float(x), points, given, kernel)
    values, count = _sample(x), as_count(NPoints or NumPoints, "NumPoints")
    width = _usual_width(values, 1) if is_empty(given) else as_number(given, "the bandwidth")
    low, high = values.min() - 3 * width, values.max() + 3 * width
    usual = np.arange(1, count) / count if kind == "icdf" else np.linspace(low, high, count)
    at = usual if is_empty(points) else points

    def height(point: float) -> Any:
        if kind == "icdf":
            return brentq(lambda x: kernel.cdf((x - values) / width).mean() - point, low - 9 * width, high + 9 * width)
        z = (point - values) / width
        return kernel.pdf(z).mean() / width if kind == "pdf" else kernel.cdf(z).mean()

    heights = shaped_as(list(map(height, as_vector(at))), at)
    return (heights, simplify(as_float(at).copy()), width) if nargout else _drawn("plot", at, heights)


def _kernel(name: Any) -> Any:
    """Each is a beta or a triangular distribution, but for the normal one, and has a variance of 1."""
    from scipy import stats

    name = as_choice(name, "Kernel", ("normal", "epanechnikov", "triangle", "box"))
    if name == "normal":
        return stats.norm
    family, shape = {
        "epanechnikov": (stats.beta, (2, 2)),
        "triangle": (stats.triang, (0.5,)),
        "box": (stats.beta, (1, 1)),
    }[name]
    return family(*shape, loc=-0.5 / family.std(*shape), scale=1 / family.std(*shape))


def _usual_width(values: AnyArray, dimensions: int) -> float:
    """Silverman's rule, with a robust deviation."""
    spread = mad(values, 1) / 0.6745 or np.ptp(values) or 1
    return float(spread * (4 / (dimensions + 2) / len(values)) ** (1 / (dimensions + 4)))


def _pair_density(pairs: AnyArray, points: Any, given: Any, kernel: Any) -> Outputs:
    pairs = pairs[~np.isnan(pairs).any(1)]
    widths = np.array([_usual_width(each, 2) for each in pairs.T]) if is_empty(given) else as_vector(given)
    lines = np.linspace(pairs.min(0) - 3 * widths, pairs.max(0) + 3 * widths, _GRID_SIDE).T
    at = np.reshape(np.meshgrid(*lines, indexing="ij"), (2, -1)).T if is_empty(points) else as_float(points).copy()
    return column([(kernel.pdf((each - pairs) / widths) / widths).prod(1).mean() for each in at]), at, row(widths)


def _lag_count(function: Builtin, y: Any, lags: Any, option: Any) -> int:
    require_no_text(function, lags)
    given = option if is_empty(lags) else lags
    return min(20, as_2d(y).size - 1) if given is None else as_count(given, "the number of lags")


@builtin(outputs="several", effects=["figures"])
def autocorr(y: Any, lags: Any = None, *, NumLags: Any = None, NumSTD: Any = 2, nargout: int = 1) -> Outputs:
    """[acf, lags, bounds] = autocorr(y, n), autocorr(y, 'NumLags', n, 'NumSTD', k): the sample autocorrelation."""
    n = _lag_count(autocorr, y, lags, NumLags)
    return _correlogram(as_vector(xcov(y, n, "coeff", nargout=1))[n:], y, NumSTD / as_2d(y).size ** 0.5, nargout)


def _correlogram(values: Any, series: Any, bound: float, nargout: int) -> Outputs:
    lags, bounds = np.arange(len(values), dtype=float), np.array([bound, -bound])
    if not nargout:
        return _drawn("stem", lags, values, bounds)
    return tuple(oriented_as(each, series) for each in (values, lags, bounds))


@builtin(outputs="several", effects=["figures"])
def parcorr(y: Any, lags: Any = None, *, NumLags: Any = None, NumSTD: Any = 2, nargout: int = 1) -> Outputs:
    """[pacf, lags, bounds] = parcorr(y, 'NumLags', n, 'NumSTD', k): the last slope of a regression on each lag."""
    series, most = as_vector(y), _lag_count(parcorr, y, lags, NumLags)
    terms = np.column_stack([np.ones(len(series)), as_float(lagmatrix(series, np.arange(1.0, most + 1)))])
    values = [np.linalg.lstsq(terms[lag:, : lag + 1], series[lag:])[0][-1] for lag in range(1, most + 1)]
    return _correlogram(np.array([1.0, *values]), y, NumSTD / (len(series) - 1) ** 0.5, nargout)


@builtin
def lagmatrix(series: Any, lags: Any) -> Any:
    """lagmatrix(X, lags): the columns shifted down by each lag, with NaN where there is no value."""
    x = as_columns(series)
    sources = np.arange(len(x))[:, None] - np.array(as_integers(lags, "the lags"), int)
    is_known = (sources >= 0) & (sources < len(x))
    return simplify(np.where(is_known[..., None], x[sources * is_known], np.nan).reshape(len(x), -1))


def _criterion(name: Any, hits: AnyArray, false_alarms: AnyArray) -> Any:
    positives, negatives = hits[-1], false_alarms[-1]
    recall, fallout, precision = hits / positives, false_alarms / negatives, hits / (hits + false_alarms)
    criteria = dict.fromkeys(("tpr", "sens", "reca"), recall) | dict.fromkeys(("fpr", "fall"), fallout)
    criteria |= dict.fromkeys(("tnr", "spec"), 1 - fallout) | dict.fromkeys(("fnr", "miss"), 1 - recall)
    criteria |= dict.fromkeys(("ppv", "prec"), precision) | {"tp": hits, "fp": false_alarms}
    criteria["accu"] = (hits + negatives - false_alarms) / (positives + negatives)
    return criteria[as_choice(name, "the criterion", criteria)]


@builtin(outputs="several", size_varies=True)
def perfcurve(labels: Any, scores: Any, positive: Any, *, XCrit: Any = "fpr", YCrit: Any = "tpr") -> Outputs:
    """[X, Y, T, AUC, best] = perfcurve(labels, scores, positive, 'XCrit', 'reca', 'YCrit', 'prec').

    By default the ROC curve, with the area under it and its point of least error.
    """
    values, is_positive = as_vector(scores), as_vector(ismember(labels, positive, nargout=1))
    if len(values) != len(is_positive) or np.isnan(values).any() or not 0 < is_positive.sum() < len(values):
        raise InvalidValueError("perfcurve needs one score for each label, none NaN, and both classes among the labels")
    levels, places = np.unique(-values, return_inverse=True)
    hits, false_alarms = (np.bincount(places + 1, each).cumsum() for each in (is_positive, 1 - is_positive))
    x, y = (_criterion(each, hits, false_alarms) for each in (XCrit, YCrit))
    known, best = ~np.isnan(x + y), np.argmax(hits - false_alarms)
    is_roc = np.array_equal(x, false_alarms / false_alarms[-1]) and np.array_equal(y, hits / hits[-1])
    area, point = abs(float(np.trapezoid(y[known], x[known]))), [x[best], y[best]] if is_roc else [np.nan, np.nan]
    return column(x), column(y), column(-np.r_[levels[0], levels]), area, row(point)


@builtin
def ridge(responses: Any, predictors: Any, penalties: Any, scaled: Any = 1) -> Any:
    """ridge(y, X, k), ridge(y, X, k, 0): on standardised X; with 0, in X's units and with a constant."""
    y, (z, centre, spread) = as_vector(responses), map(as_2d, zscore(predictors, 0, 1, nargout=3))
    b = np.column_stack([np.linalg.solve(z.T @ z + k * np.eye(z.shape[1]), z.T @ y) for k in as_vector(penalties)])
    return simplify(b if scaled else np.vstack([y.mean() - centre @ (b / spread.T), b / spread.T]))
