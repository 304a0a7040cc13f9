"""Moving windows."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, UnsupportedError, require_memory
from nntoolbox.matlab.arrays.reductions import mean_along
from nntoolbox.matlab.numeric_arguments import (
    NAN_FLAGS,
    Builtin,
    as_float,
    as_integers,
    as_vector,
    column,
    omits_nan,
    with_axis,
)
from nntoolbox.matlab.statistics.descriptive import quantiles_along, variance_along
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_count, as_number
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import split_flags

__all__ = [
    "medfilt1", "movmax", "movmean", "movmedian", "movmin", "movprod", "movstd", "movsum", "movvar", "sgolayfilt",
    "smooth", "smoothdata",
]  # fmt: skip


def _reach(window: Any) -> tuple[int, int]:
    """How many elements come before and after. `window` is a length, or [before, after]."""
    reach = as_integers(window, "the window")
    before, after = reach if len(reach) == 2 else (reach[0] // 2, (reach[0] - 1) // 2)
    if min(before, after) < 0:
        raise InvalidValueError(f"the window must be a length, 1 or more, or [before, after], not {reach}")
    return before, after


def moving_windows(array: AnyArray, axis: int, window: Any, fill: float = math.nan) -> AnyArray:
    """Each element's window, along a new last axis."""
    before, after = _reach(window)
    require_memory(array.size * (before + after + 1), "this moving window", "Use a shorter one, or filter.")
    widths = [(before, after) if each == axis else (0, 0) for each in range(array.ndim)]
    padded = np.pad(array, widths, constant_values=fill)
    return np.lib.stride_tricks.sliding_window_view(padded, before + after + 1, axis)


def _moving(name: str, statistic: Builtin, weighted: bool = False, skips_nan: bool = False) -> Builtin:
    """`statistic` leaves out NaN, which is what lies past the ends."""

    def moving(x: Any, window: Any, *options: Any, Endpoints: Any = "shrink") -> Any:
        values, flags = split_flags(options, NAN_FLAGS)
        weights, dims = (values[:1], values[1:]) if weighted else ([], values)
        array, axis = with_axis(as_float(x), *dims)
        numbers, ends = split_flags([Endpoints], ("shrink", "discard", "fill"))
        outside = as_number(numbers[0], "Endpoints") if numbers else math.nan
        result = statistic(moving_windows(array, axis, window, outside), array.ndim, *weights).reshape(array.shape)
        if not (omits_nan(flags) or (skips_nan and not flags)) and ("fill" in ends or np.isnan(array).any()):
            result[np.isnan(moving_windows(array, axis, window, math.nan if "fill" in ends else 0)).any(-1)] = math.nan
        if "discard" in ends:
            before, after = _reach(window)
            result = result.take(range(before, array.shape[axis] - after), axis)
        return simplify(result)

    forms = f"{name}(x, k), {name}(x, [before after], {'w, ' if weighted else ''}dim, 'omitnan', 'Endpoints', e)"
    return builtin(named(moving, name, f"{forms}: e is 'shrink', 'discard', 'fill' or a number."))


movsum = _moving("movsum", np.nansum)
movprod = _moving("movprod", np.nanprod)
movmean = _moving("movmean", lambda windows, axis: mean_along(windows, axis, True))
movmedian = _moving("movmedian", lambda windows, axis: quantiles_along(windows, 0.5, axis))
movmax = _moving("movmax", np.fmax.reduce, skips_nan=True)
movmin = _moving("movmin", np.fmin.reduce, skips_nan=True)
movvar = _moving("movvar", lambda windows, axis, weight=0: variance_along(windows, axis, weight, True), True)
movstd = _moving("movstd", lambda windows, axis, weight=0: variance_along(windows, axis, weight, True) ** 0.5, True)


def _local_fits(values: AnyArray, span: int, degree: int) -> AnyArray:
    """Cleveland's local regression (1979): a polynomial through the nearest points, with tricube weights."""
    places = np.flatnonzero(~np.isnan(values))
    span = min(span, len(places))
    require_memory(8 * len(values) * span, "this smoothing", "Use a shorter span.")
    at = np.arange(len(values))
    nearest = places[(places.searchsorted(at) - span // 2).clip(0, len(places) - span)[:, None] + np.arange(span)]
    offsets = nearest - at[:, None]
    offsets = offsets / np.abs(offsets).max(1, keepdims=True).clip(1)
    roots = (1 - np.abs(offsets) ** 3) ** 1.5
    solvers = np.linalg.pinv(roots[..., None] * offsets[..., None] ** np.arange(degree + 1))
    return np.asarray((solvers[:, 0] * roots * values[nearest]).sum(1))


@builtin
def smooth(y: Any, *options: Any) -> Any:
    """smooth(y), smooth(y, span), smooth(y, span, 'moving' | 'lowess' | 'loess'), smooth(x, y, ...): as a column.

    x must be evenly spaced.
    """
    spans, methods = split_flags(options, ("moving", "lowess", "loess"))
    if spans and np.size(spans[0]) > 1:
        steps, y = np.diff(as_vector(y)), spans.pop(0)
        if not np.allclose(steps, steps[0], atol=0):
            raise UnsupportedError("smooth(x, y) needs evenly spaced x here; resample with interp1 first")
    values, (method,) = as_vector(y), methods or ["moving"]
    (span,) = [as_number(each, "the span") for each in spans or [5]]
    length = math.floor(math.ceil(span * len(values)) if span < 1 else span)
    if method != "moving":
        return column(_local_fits(values, length, 1 if method == "lowess" else 2))
    reach, places = (length - 1) // 2, np.arange(len(values))
    within = np.abs(np.arange(-reach, reach + 1)) <= np.minimum(places, places[::-1])[:, None]
    return column(mean_along(np.where(within, moving_windows(values, 0, 2 * reach + 1), math.nan), 1, True))


@builtin
def smoothdata(x: Any, *options: Any) -> Any:
    """smoothdata(x, method, window), smoothdata(x, dim, method, window, 'includenan').

    The method is 'movmean', 'movmedian' or 'gaussian'.
    """
    methods = ("movmean", "movmedian", "gaussian")
    numbers, flags = split_flags(options, (*methods, *NAN_FLAGS))
    if not numbers or not flags or flags[0] not in methods or isinstance(options[-len(flags)], str):
        raise InvalidValueError("smoothdata needs a method and a window here, as in smoothdata(x, 'movmean', 5)")
    (*dims, window), (method, nan_flag) = numbers, padded("smoothdata", flags, (None, "omitnan"))
    if method != "gaussian":
        return (movmean if method == "movmean" else movmedian)(x, window, *dims, nan_flag)
    length = as_count(window, "the window", 1)
    windows = moving_windows(*with_axis(as_float(x), *dims), length)
    weights = np.exp(-(((np.arange(length) - length // 2) * 5 / length) ** 2) / 2)
    result = np.nansum(windows * weights, -1) / (~np.isnan(windows) @ weights)
    return simplify(np.where(np.isnan(movmax(x, window, *dims, nan_flag)), math.nan, result))


@builtin
def medfilt1(x: Any, *options: Any) -> Any:
    """medfilt1(x, n), medfilt1(x, n, [], dim), medfilt1(..., 'zeropad' | 'truncate'): the moving median."""
    numbers, flags = split_flags(options, ("zeropad", "truncate"))
    length, _, dim = padded("medfilt1", numbers, (3, None, None))
    if "truncate" in flags:
        return movmedian(x, length, dim)
    return simplify(np.median(moving_windows(*with_axis(as_float(x), dim), length, 0), -1))


@builtin
def sgolayfilt(x: Any, degree: Any, length: Any) -> Any:
    """sgolayfilt(x, order, framelen): Savitzky-Golay smoothing."""
    from scipy.signal import savgol_filter

    array, axis = with_axis(as_float(x))
    return simplify(
        savgol_filter(array, as_count(length, "the frame length"), as_count(degree, "the order"), axis=axis)
    )
