"""Spread, order statistics and scaling."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.arrays.as_numbers import TIMES, by_rank, chosen_variables, of_variables, statistic_of
from nntoolbox.matlab.arrays.reductions import mean_along
from nntoolbox.matlab.linear_algebra.matrix_functions import vecnorm
from nntoolbox.matlab.numeric_arguments import (
    NAN_FLAGS,
    as_float,
    as_vector,
    in_class,
    is_vector,
    omits_nan,
    require_no_text,
    result_class,
    to_reduce,
    with_axis,
)
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.arrays import as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.formats import describe
from nntoolbox.values.model import AnyArray, as_2d, as_numeric, simplify
from nntoolbox.values.options import as_choice, full_name
from nntoolbox.values.protocol import Value
from nntoolbox.values.table import Table

__all__ = [
    "iqr", "kurtosis", "mad", "median", "mode", "moment", "nanmedian", "nanstd", "nanvar", "normalize", "prctile",
    "quantile", "rescale", "skewness", "std", "tiedrank", "var", "zscore",
]  # fmt: skip


def _along(values: AnyArray, axis: int, ndim: int) -> AnyArray:
    return values.reshape([-1 if each == axis else 1 for each in range(ndim)])


def weight_flag(weight: Any) -> float:
    """0 to divide a variance by n - 1, or 1 to divide it by n."""
    flag = 0 if is_empty(weight) else as_number(weight, "the weight")
    if flag not in (0, 1):
        raise InvalidValueError(
            f"the weight must be 0, 1 or a vector, not {flag:g}; a dimension comes third: std(x, 0, 2)"
        )
    return flag


def variance_along(array: AnyArray, axis: int, weight: Any = 0, omit_nan: bool = False) -> AnyArray:
    """With the axis kept. `weight` is 0 to divide by n - 1, 1 to divide by n, or one weight an element."""
    kept: Any = ~np.isnan(array) if omit_nan else True
    if np.size(weight) > 1:
        shares = _along(as_vector(weight), axis, array.ndim) * kept
        shares = shares / shares.sum(axis, keepdims=True)
        centre = (shares * array).sum(axis, keepdims=True, where=kept)
        return np.asarray((shares * np.abs(array - centre) ** 2).sum(axis, keepdims=True, where=kept))
    flag = weight_flag(weight)
    squares = (np.abs(array - mean_along(array, axis, omit_nan)) ** 2).sum(axis, keepdims=True, where=kept)
    count = kept.sum(axis, keepdims=True) if omit_nan else array.shape[axis]
    return np.asarray(squares / (count - (1 - flag) * (count > 1)), squares.dtype)


def _has_own(x: Any, method: str) -> bool:
    """Whether `x` is an object with that statistic, as a distribution is."""
    return isinstance(x, Value) and method in x.matlab_properties


def _variance_and_mean(x: Any, options: Sequence[Any], nargout: int) -> tuple[AnyArray, ...]:
    has_weight = bool(options) and not isinstance(options[0], str)
    weight = options[0] if has_weight else 0
    array, axis, flags = to_reduce(as_float(x), options[has_weight:], NAN_FLAGS)
    variance = variance_along(array, axis, weight, omits_nan(flags))
    if nargout <= 1:
        return (variance,)
    shares = _along(as_vector(weight), axis, array.ndim) if np.size(weight) > 1 else 1
    totals = (mean_along(each * shares, axis, omits_nan(flags)) for each in (array, 0 * array + 1))
    return variance, np.divide(*totals)


@builtin(outputs="several", returns="reduction", sign="positive")
def var(x: Any, *options: Any, nargout: int = 1) -> Outputs:
    """[v, mean] = var(x, w, dim | 'all', 'omitnan'): w is 0 to divide by n - 1, 1 to divide by n, or weights."""
    if _has_own(x, "var"):
        return (x.var(*options),)
    if isinstance(x, Table):
        return (of_variables(var, x, *options),)
    return tuple(map(simplify, _variance_and_mean(x, options, nargout)))


@builtin(outputs="several", returns="reduction", sign="positive")
def std(x: Any, *options: Any, nargout: int = 1) -> Outputs:
    """[s, mean] = std(x), std(x, w), std(x, w, dim | 'all'), std(..., 'omitnan'): the square root of var."""
    if _has_own(x, "std"):
        return (x.std(*options),)
    if isinstance(x, (Table, *TIMES)):
        return (statistic_of(std, x, *options, is_spread=True),)
    variance, *centre = _variance_and_mean(x, options, nargout)
    return tuple(map(simplify, (np.sqrt(variance), *centre)))


def quantiles_along(array: AnyArray, shares: Any, axis: int) -> AnyArray:
    """The k-th of n sorted values is the quantile (k - 0.5) / n. NaN is left out."""
    shares = np.asarray(shares, float)
    if not ((shares >= 0) & (shares <= 1)).all():
        raise InvalidValueError(f"quantiles go from 0 to 1, and percentiles to 100, so {describe(shares)} is outside")
    if not array.shape[axis]:
        return mean_along(array, axis) * _along(shares, axis, array.ndim)
    count = (~np.isnan(array)).sum(axis, keepdims=True)
    place = np.minimum(_along(shares, axis, array.ndim) * count - 0.5, count - 1).clip(0)
    ordered = np.sort(array, axis)
    low, high = (np.take_along_axis(ordered, end(place).astype(np.intp), axis) for end in (np.floor, np.ceil))
    return np.asarray(np.where(low == high, low, (1 - place % 1) * low + place % 1 * high), array.dtype)


@builtin(returns="reduction", sign="kept")
def median(x: Any, *options: Any) -> Any:
    """median(x), median(x, dim | 'all'), median(..., 'omitnan')."""
    if _has_own(x, "median"):
        return x.median(*options)
    if isinstance(x, (Table, *TIMES)):
        return statistic_of(median, x, *options)
    array, axis, flags = to_reduce(as_float(x), options, NAN_FLAGS)
    middle = quantiles_along(array, 0.5, axis)
    if not omits_nan(flags):
        middle[np.isnan(array).any(axis, keepdims=True)] = math.nan
    return in_class(middle, result_class(as_numeric(x)))


def _quantiles(x: Any, shares: AnyArray, options: Sequence[Any]) -> Any:
    array, axis, _ = to_reduce(as_float(x), options)
    result = quantiles_along(array, shares, axis)
    return simplify(result.reshape(shares.shape) if not options and is_vector(array) else result)


@builtin
def prctile(x: Any, percents: Any, *options: Any) -> Any:
    """prctile(x, p), prctile(x, p, dim | 'all'): percentiles, leaving out NaN."""
    return _quantiles(x, as_float(percents) / 100, options)


@builtin
def quantile(x: Any, shares: Any, *options: Any) -> Any:
    """quantile(x, p), quantile(x, n), quantile(x, p, dim | 'all'): leaving out NaN."""
    p = as_float(shares)
    return _quantiles(x, as_2d(np.arange(1, p.item() + 1) / (p + 1)) if p.size == 1 and p.item() > 1 else p, options)


@builtin
def iqr(x: Any, *options: Any) -> Any:
    """iqr(x), iqr(x, dim | 'all'): the interquartile range."""
    if _has_own(x, "iqr"):
        return x.iqr(*options)
    return prctile(x, 75, *options) - prctile(x, 25, *options)


@builtin(outputs="several", returns="reduction", sign="kept")
def mode(x: Any, *options: Any) -> Outputs:
    """[m, count] = mode(x), mode(x, dim | 'all'): the most frequent value, and the smallest of a tie."""
    if isinstance(x, ArrayValue):
        return by_rank(mode, x, *options)
    if isinstance(x, Table):
        return (of_variables(mode, x, *options),)
    array, axis, _ = to_reduce(as_2d(x), options)
    if not array.shape[axis]:
        return simplify(mean_along(as_float(array), axis)), simplify(as_float(array).sum(axis, keepdims=True))
    ordered = np.sort(array, axis)
    places = _along(np.arange(array.shape[axis]), axis, array.ndim)
    runs = places + 1.0 - np.maximum.accumulate(places * (ordered != np.roll(ordered, 1, axis)), axis)
    longest = runs.argmax(axis, keepdims=True)
    return tuple(simplify(np.take_along_axis(each, longest, axis)) for each in (ordered, runs))


def _deviations(x: Any, options: Sequence[Any]) -> tuple[AnyArray, int]:
    array, axis, _ = to_reduce(as_float(x), options)
    return array - mean_along(array, axis, True), axis


@builtin
def mad(x: Any, use_median: Any = 0, *options: Any) -> Any:
    """mad(x), mad(x, 1), mad(x, flag, dim): the mean, or with flag 1 the median, absolute deviation."""
    array, axis, _ = to_reduce(as_float(x), options)
    if np.any(use_median):
        return simplify(quantiles_along(np.abs(array - quantiles_along(array, 0.5, axis)), 0.5, axis))
    return simplify(mean_along(np.abs(array - mean_along(array, axis, True)), axis, True))


@builtin
def moment(x: Any, order: Any, *options: Any) -> Any:
    """moment(x, k), moment(x, k, dim): the k-th central moment."""
    array, axis, _ = to_reduce(as_float(x), options)
    return simplify(mean_along((array - mean_along(array, axis)) ** as_number(order, "k"), axis))


def _standard_moment(x: Any, order: int, options: Sequence[Any]) -> tuple[AnyArray, AnyArray]:
    deviations, axis = _deviations(x, options)
    squares = deviations**2
    powers = squares * deviations ** (order - 2)  # NumPy is quick only up to squares.
    ratio = mean_along(powers, axis, True) / mean_along(squares, axis, True) ** (order / 2)
    return ratio, (~np.isnan(deviations)).sum(axis, keepdims=True)


@builtin
def skewness(x: Any, biased: Any = 1, *options: Any) -> Any:
    """skewness(x), skewness(x, 0), skewness(x, flag, dim): flag 0 corrects the bias."""
    ratio, n = _standard_moment(x, 3, options)
    return simplify(ratio if np.all(biased) else ratio * np.sqrt(n * (n - 1)) / (n - 2))


@builtin
def kurtosis(x: Any, biased: Any = 1, *options: Any) -> Any:
    """kurtosis(x), kurtosis(x, 0), kurtosis(x, flag, dim): 3 for a normal distribution; flag 0 corrects the bias."""
    ratio, n = _standard_moment(x, 4, options)
    return simplify(ratio if np.all(biased) else ((n + 1) * ratio - 3 * (n - 1)) * (n - 1) / ((n - 2) * (n - 3)) + 3)


@builtin
def nanvar(x: Any, *options: Any) -> Any:
    """nanvar(x), nanvar(x, w, dim): var, leaving out NaN."""
    return var(x, *options, "omitnan")


@builtin
def nanstd(x: Any, *options: Any) -> Any:
    """nanstd(x), nanstd(x, w, dim): std, leaving out NaN."""
    return std(x, *options, "omitnan")


@builtin
def nanmedian(x: Any, *dim: Any) -> Any:
    """nanmedian(x), nanmedian(x, dim): median, leaving out NaN."""
    return median(x, *dim, "omitnan")


@builtin(outputs="several")
def zscore(x: Any, weight: Any = 0, *options: Any) -> Outputs:
    """[z, mu, sigma] = zscore(x), zscore(x, flag), zscore(x, flag, dim | 'all'): a constant column gives zeros."""
    array, axis, _ = to_reduce(as_float(x), options)
    centre, spread = mean_along(array, axis), np.sqrt(variance_along(array, axis, weight))
    return simplify((as_float(x) - centre) / np.where(spread == 0, 1, spread)), simplify(centre), simplify(spread)


def _statistic(array: AnyArray, axis: int, name: Any) -> AnyArray:
    """A named centre or scale of `normalize`, or the numbers given in its place."""
    if not isinstance(name, str):
        return as_float(name)
    dim = axis + 1
    statistics = {
        "mean": lambda: mean_along(array, axis, True),
        "median": lambda: nanmedian(array, dim),
        "std": lambda: nanstd(array, 0, dim),
        "mad": lambda: mad(array, 1, dim),
        "iqr": lambda: iqr(array, dim),
        "first": lambda: array.take([0], axis),
    }
    return as_2d(statistics[as_choice(name, "the centre or scale", statistics)]())  # type: ignore[no-untyped-call]


def _centre_and_scale(steps: Sequence[Any]) -> tuple[Any, Any]:
    """From 'center', 'scale' or both, each perhaps with its type."""
    chosen: dict[str, Any] = {"center": 0, "scale": 1}
    step = None
    for each in steps:
        if name := full_name(each, chosen):
            step, chosen[name] = name, "mean" if name == "center" else "std"
        elif step is None:
            raise InvalidTypeError(f"normalize has one type for each method, and {describe(each)} is left over")
        else:
            chosen[step], step = each, None
    return chosen["center"], chosen["scale"]


def _normalization(array: AnyArray, axis: int, method: Any = "zscore", *rest: Any) -> tuple[Any, Any]:
    """The centre and the scale, as numbers or as names for `_statistic`."""
    method = as_choice(method, "the method", ("zscore", "range", "norm", "center", "scale", "medianiqr"))
    if method in ("center", "scale"):
        return _centre_and_scale([method, *rest])
    (kind,) = rest or [{"range": [0, 1], "norm": 2}.get(method, "std")]
    if method == "range":
        (low, high), least = as_vector(kind), np.fmin.reduce(array, axis, keepdims=True)
        scale = (np.fmax.reduce(array, axis, keepdims=True) - least) / (high - low)
        scale[scale == 0] = 1
        return least - low * scale, scale
    if method == "norm":
        return 0, vecnorm(np.where(np.isnan(array), 0, array), kind, axis + 1)
    if method == "medianiqr":
        return "median", "iqr"
    return ("mean", "std") if as_choice(kind, "the type", ("std", "robust")) == "std" else ("median", "mad")


@builtin(outputs="several")
def normalize(x: Any, *options: Any, DataVariables: Any = ":") -> Outputs:
    """[N, C, S] = normalize(x, dim, method, type): 'zscore', 'range', 'norm', 'center', 'scale' or 'medianiqr'.

    For a table, 'DataVariables' picks the variables.
    """
    chosen = chosen_variables(x, DataVariables)
    if isinstance(x, Table):
        scaled, (numbers, *settings) = x.copy(), normalize(x.matlab_content(":", chosen), 1, *options, nargout=3)
        scaled.matlab_assign_content(":", chosen, value=numbers)
        return scaled, *settings
    dim, *method = options if options and not isinstance(options[0], str) else (None, *options)
    array, axis = with_axis(as_float(x), dim)
    centre, scale = (_statistic(array, axis, each) for each in _normalization(array, axis, *method))
    return simplify((array - centre) / scale), simplify(centre.copy()), simplify(scale.copy())


@builtin
def rescale(x: Any, low: Any = 0, high: Any = 1, *, InputMin: Any = None, InputMax: Any = None) -> Any:
    """rescale(x), rescale(x, low, high), rescale(..., 'InputMin', a, 'InputMax', b): mapped onto [0, 1]."""
    require_no_text(rescale, low, high)
    array = as_float(x)
    least = as_float(np.fmin.reduce(array, None) if InputMin is None else InputMin)
    most = as_float(np.fmax.reduce(array, None) if InputMax is None else InputMax)
    shares = (array.clip(least, most) - least) / np.where(most == least, 1, most - least)
    return in_class(as_float(low) + shares * (as_float(high) - as_float(low)), array.dtype)


@builtin
def tiedrank(x: Any) -> Any:
    """tiedrank(x): the ranks in each column, with ties given their mean."""
    from scipy.stats import rankdata

    array, axis = with_axis(as_float(x))
    return simplify(rankdata(array, axis=axis, nan_policy="omit"))
