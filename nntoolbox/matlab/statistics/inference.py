"""Estimates, tests and curves that judge a sample or a model."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.arrays.sets import ismember
from nntoolbox.matlab.language.function_handles import call, function_named
from nntoolbox.matlab.numeric_arguments import (
    as_columns,
    as_float,
    as_integers,
    as_option,
    as_pairs,
    as_vector,
    column,
    leading_values,
    oriented_as,
    row,
    shaped_as,
)
from nntoolbox.matlab.signals.filtering import xcov
from nntoolbox.matlab.statistics.descriptive import mad, zscore
from nntoolbox.values.arrays import as_count, as_number
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import as_2d, simplify
from nntoolbox.values.struct import Struct

__all__ = ["autocorr", "ksdensity", "lagmatrix", "normfit", "parcorr", "perfcurve", "ridge", "ttest", "ttest2"]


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


def _t_test(estimate: Any, spread: Any, error: Any, freedom: Any, null: float, given: dict[str, Any]) -> Outputs:
    from scipy.special import stdtr, stdtrit

    t, tail, alpha = (estimate - null) / error, as_option(given["tail"], _TAILS), given["alpha"]
    p = {"both": 2 * stdtr(freedom, -abs(t)), "right": stdtr(freedom, -t), "left": stdtr(freedom, t)}[tail]
    limit = stdtrit(freedom, 1 - (alpha / 2 if tail == "both" else alpha))
    reach = np.array([-np.inf if tail == "left" else -limit, np.inf if tail == "right" else limit])
    return (
        float(p <= alpha),
        float(p),
        estimate + reach * error,
        Struct(tstat=float(t), df=float(freedom), sd=row(spread)),
    )


def _sample(x: Any) -> Any:
    values = as_columns(x)
    if values.shape[1] > 1 or np.count_nonzero(~np.isnan(values)) < 2:
        raise ShapeError("a vector of two or more numbers is needed here; give a matrix one column at a time")
    return values[~np.isnan(values)]


def _test_options(options: Sequence[Any], **defaults: Any) -> dict[str, Any]:
    """Name-value pairs or, as older releases took them, the values alone and in order."""
    if not options or isinstance(options[0], str):
        return as_pairs(options, **defaults)
    return defaults | {name: value for name, value in zip(defaults, options) if np.size(value)}


@builtin(outputs="several")
def ttest(x: Any, *options: Any) -> Outputs:
    """[h, p, ci, stats] = ttest(x), ttest(x, m | y, 'Alpha', a, 'Tail', side): a one-sample or paired t-test."""
    other, *rest = options if leading_values(options)[0] else (0, *options)
    is_paired = np.size(other) > 1
    values = _sample(as_vector(x) - as_vector(other) if is_paired else x)
    spread, given = values.std(ddof=1), _test_options(rest, alpha=0.05, tail="both")
    h, p, ends, stats = _t_test(
        values.mean(), spread, spread / len(values) ** 0.5, len(values) - 1, 0 if is_paired else other, given
    )
    return h, p, oriented_as(ends, x), stats


@builtin(outputs="several")
def ttest2(x: Any, y: Any, *options: Any) -> Outputs:
    """[h, p, ci, stats] = ttest2(x, y, 'Alpha', a, 'Tail', side, 'Vartype', 'unequal'): a two-sample t-test."""
    a, b, given = _sample(x), _sample(y), _test_options(options, alpha=0.05, tail="both", vartype="equal")
    counts, variances = np.array([len(a), len(b)]), np.array([a.var(ddof=1), b.var(ddof=1)])
    freedom = counts.sum() - 2
    if as_option(given["vartype"], ("equal", "unequal")) == "equal":
        variances = (counts - 1) @ variances / freedom
    else:
        freedom = np.sum(variances / counts) ** 2 / np.sum((variances / counts) ** 2 / (counts - 1))
    h, p, ends, stats = _t_test(
        a.mean() - b.mean(), variances**0.5, np.sum(variances / counts) ** 0.5, freedom, 0, given
    )
    return h, p, oriented_as(ends, x), stats


def _drawn(chart: str, x: Any, y: Any, levels: Any = ()) -> Outputs:
    """What a call with no outputs does. Graphics are built on this package, so they are found by name."""
    call(function_named(chart), x, y, nargout=0)
    for level in levels:
        call(function_named("yline"), float(level), "b", nargout=0)
    return ()


@builtin(outputs="several")
def ksdensity(x: Any, *options: Any, nargout: int = 1) -> Outputs:
    """[f, xi, bandwidth] = ksdensity(x), ksdensity(x, points, 'Bandwidth', h): a Gaussian kernel density."""
    values, (points, rest) = _sample(x), leading_values(options)
    usual = (mad(values, 1) / 0.6745 or np.ptp(values) or 1) * (4 / 3 / len(values)) ** 0.2
    width = as_number(as_pairs(rest, bandwidth=usual)["bandwidth"], "the bandwidth")
    (at,) = points or [np.linspace(values.min() - 3 * width, values.max() + 3 * width, 100)]
    density = np.array([np.exp(-(((each - values) / width) ** 2) / 2).mean() for each in as_vector(at)])
    heights = shaped_as(density / width / np.sqrt(2 * np.pi), at)
    return (heights, simplify(as_float(at).copy()), width) if nargout else _drawn("plot", at, heights)


@builtin(outputs="several")
def autocorr(y: Any, *options: Any, nargout: int = 1) -> Outputs:
    """[acf, lags, bounds] = autocorr(y), autocorr(y, n), autocorr(y, 'NumLags', n): the sample autocorrelation."""
    count, (lags, rest) = as_2d(y).size, leading_values(options)
    (most,) = lags or as_pairs(rest, numlags=min(20, count - 1)).values()
    n = as_count(most, "the number of lags")
    values = as_vector(xcov(y, n, "coeff", nargout=1))[n:]
    return _correlogram(values, y, count, nargout)


def _correlogram(values: Any, series: Any, count: int, nargout: int) -> Outputs:
    lags, bounds = np.arange(len(values), dtype=float), np.array([2, -2]) / count**0.5
    if not nargout:
        return _drawn("stem", lags, values, bounds)
    return tuple(oriented_as(each, series) for each in (values, lags, bounds))


@builtin(outputs="several")
def parcorr(y: Any, *options: Any, nargout: int = 1) -> Outputs:
    """[pacf, lags, bounds] = parcorr(y), parcorr(y, 'NumLags', n): the last slope of a regression on each lag."""
    series, most = as_vector(y), np.size(autocorr(y, *options, nargout=1)) - 1
    terms = np.column_stack([np.ones(len(series)), as_float(lagmatrix(series, np.arange(1.0, most + 1)))])
    values = [np.linalg.lstsq(terms[lag:, : lag + 1], series[lag:])[0][-1] for lag in range(1, most + 1)]
    return _correlogram(np.array([1.0, *values]), y, len(series) - 1, nargout)


@builtin
def lagmatrix(series: Any, lags: Any) -> Any:
    """lagmatrix(X, lags): the columns shifted down by each lag, with NaN where there is no value."""
    x = as_columns(series)
    sources = np.arange(len(x))[:, None] - np.array(as_integers(lags, "the lags"), int)
    is_known = (sources >= 0) & (sources < len(x))
    return simplify(np.where(is_known[..., None], x[sources * is_known], np.nan).reshape(len(x), -1))


@builtin(outputs="several")
def perfcurve(labels: Any, scores: Any, positive: Any) -> Outputs:
    """[X, Y, T, AUC] = perfcurve(labels, scores, positive): the ROC curve and the area under it."""
    values, is_positive = as_vector(scores), as_vector(ismember(labels, positive, nargout=1))
    if len(values) != len(is_positive) or np.isnan(values).any() or not 0 < is_positive.sum() < len(values):
        raise InvalidValueError("perfcurve needs one score for each label, none NaN, and both classes among the labels")
    levels, places = np.unique(-values, return_inverse=True)
    x, y = (np.bincount(places + 1, each).cumsum() / each.sum() for each in (1 - is_positive, is_positive))
    return column(x), column(y), column(-np.r_[levels[0], levels]), float(np.trapezoid(y, x))


@builtin
def ridge(responses: Any, predictors: Any, penalties: Any, scaled: Any = 1) -> Any:
    """ridge(y, X, k), ridge(y, X, k, 0): on standardised X; with 0, in X's units and with a constant."""
    y, (z, centre, spread) = as_vector(responses), map(as_2d, zscore(predictors, 0, 1, nargout=3))
    b = np.column_stack([np.linalg.solve(z.T @ z + k * np.eye(z.shape[1]), z.T @ y) for k in as_vector(penalties)])
    return simplify(b if scaled else np.vstack([y.mean() - centre @ (b / spread.T), b / spread.T]))
