"""Smoothing: by moving means and medians, and by local polynomials."""

import math
from typing import Any

import numpy as np

from nntoolbox.matlab.arrays.reductions import mean_along
from nntoolbox.matlab.numeric_arguments import NAN_FLAGS, as_float, as_vector, column, with_axis
from nntoolbox.matlab.statistics.moving_statistics import movmax, movmean, movmedian
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_count, as_number
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import split_flags
from nntoolbox.values.table import Table

__all__ = ["medfilt1", "sgolayfilt", "smooth", "smoothdata"]

_DEGREES = {"lowess": 1, "loess": 2, "rlowess": 1, "rloess": 2, "sgolay": 2}
_ROBUST_PASSES = 5
_CUTOFF_TIMES_LENGTH = 0.44294  # Of a moving mean, at half power, in cycles a sample.


def _local_fits(x: AnyArray, y: AnyArray, span: int, degree: int, method: str) -> AnyArray:
    """A polynomial through the points nearest to each of the rising `x`.

    They have tricube weights, but for 'sgolay'. The methods that start with r then weigh down large residuals, five
    times (Cleveland, 1979).
    """
    places = np.flatnonzero(~np.isnan(y))
    if (span := min(span, len(places))) < 2:
        return y.copy()
    require_memory(8 * len(y) * span, "this smoothing", "Use a shorter span.")
    starts = ((x[places[:-span]] + x[places[span:]]) / 2).searchsorted(x)
    nearest = places[starts[:, None] + np.arange(span)]
    offsets = x[nearest] - x[:, None]
    offsets = np.nan_to_num(offsets / np.abs(offsets).max(1, keepdims=True))
    tricube = np.ones_like(offsets) if method == "sgolay" else (1 - np.abs(offsets) ** 3) ** 1.5
    terms = np.dstack([np.polynomial.polynomial.polyvander(offsets, degree), y[nearest]])

    def fit(roots: AnyArray) -> AnyArray:
        triangle: Any = np.linalg.qr(roots[..., None] * terms, "r")  # The same problem, in a few rows.
        return np.asarray((np.linalg.pinv(triangle[..., :-1])[:, 0] * triangle[..., -1]).sum(1))

    fitted = fit(tricube)
    for _ in range(_ROBUST_PASSES if method.startswith("r") else 0):
        errors = (y - fitted)[nearest]
        scale = np.maximum(6 * np.median(np.abs(errors), 1, keepdims=True), 1e-8 * np.abs(y[places]).max() or 1)
        roots = tricube * (1 - (errors / scale) ** 2).clip(0)
        fitted = np.where(np.count_nonzero(roots, axis=1) > degree, fit(roots), fitted)
    return fitted


def _centred_means(values: AnyArray, reach: int) -> AnyArray:
    """Near the ends the window shrinks on both sides: the second value is the mean of the first three."""
    means = as_vector(movmean(column(values), 2 * reach + 1, "omitnan"))
    for line, result in ((values, means), (values[::-1], means[::-1])):
        first = line[: 2 * reach]
        result[:reach] = (np.nancumsum(first) / np.cumsum(~np.isnan(first)))[::2]
    return means


@builtin
def smooth(y: Any, *options: Any) -> Any:
    """smooth(y), smooth(y, span, method), smooth(y, span, 'sgolay', degree), smooth(x, y, ...): as a column.

    The method is 'moving', 'lowess', 'loess', 'rlowess', 'rloess' or 'sgolay'. A span below 1 is a share.
    """
    numbers, methods = split_flags(options, ("moving", *_DEGREES))
    x = np.arange(np.size(y), dtype=float)
    if numbers and np.size(numbers[0]) > 1:
        x, y, options = as_vector(y), numbers.pop(0), options[1:]
    if options and isinstance(options[0], str):
        numbers.insert(0, None)
    order, (span, degree) = np.argsort(x, kind="stable"), padded("smooth", numbers, (5, None))
    x, values, span = x[order], as_vector(y)[order], as_number(span, "the span")
    is_even = np.allclose(np.diff(x), np.diff(x)[:1], atol=0)
    (method,) = methods or ["moving" if is_even else "lowess"]
    length = math.floor(math.ceil(span * len(values)) if span < 1 else span)
    if not values.size:
        return column(values)
    if method == "moving":
        result = _centred_means(values, min((length - 1) // 2, (len(values) - 1) // 2))
    else:
        degree = _DEGREES[method] if degree is None else as_count(degree, "the degree")
        result = _local_fits(x, values, length - (method == "sgolay" and length % 2 == 0), degree, method)
    return column(result[np.argsort(order)])


def _usual_window(array: AnyArray, axis: int, factor: float) -> float:
    """The moving mean whose cut-off lies where that share of the energy is left above it."""
    lines, n = np.moveaxis(array - mean_along(array, axis, True), axis, -1), array.shape[axis]
    energy = (np.abs(np.fft.rfft(np.nan_to_num(lines), 2 * n)) ** 2).reshape(-1, n + 1).sum(0).cumsum()
    if not (factor and energy[-1]):
        return 1.0
    cutoff = max(np.argmax(energy >= (1 - factor) * energy[-1]), 1) / (2 * n)
    return float(math.ceil(math.hypot(_CUTOFF_TIMES_LENGTH / cutoff, 1)))


def _gaussian_means(array: AnyArray, axis: int, length: int) -> AnyArray:
    from scipy.ndimage import correlate1d

    require_memory(length, "this window", "Use a shorter one.")
    weights, is_known = np.exp(-(((np.arange(length) - length // 2) * 5 / length) ** 2) / 2), ~np.isnan(array)
    sums = correlate1d(np.where(is_known, array, 0), weights, axis, mode="constant")
    return np.asarray(sums / correlate1d(is_known.astype(array.real.dtype), weights, axis, mode="constant"))


@builtin(outputs="several")
def smoothdata(x: Any, *options: Any, SmoothingFactor: Any = 0.25, Degree: Any = None) -> Outputs:
    """[y, window] = smoothdata(x), smoothdata(x, dim, method, window, 'includenan', 'Degree', n).

    The method is 'movmean', 'movmedian', 'gaussian' or one of smooth's. With no window, one is chosen that removes
    about 'SmoothingFactor' of the energy; MATLAB may choose another.
    """
    if isinstance(x, Table):
        settings = {"SmoothingFactor": SmoothingFactor, "Degree": Degree, "nargout": 1}
        return (x.with_variables([smoothdata(each, *options, **settings) for each in x.variables]),)
    dims = [each for each in options[:1] if not isinstance(each, str)]
    windows, flags = split_flags(options[len(dims) :], ("movmean", "movmedian", "gaussian", *_DEGREES, *NAN_FLAGS))
    (method,), nan_flag = [each for each in flags if each not in NAN_FLAGS] or ["movmean"], "omitnan"
    nan_flag = next((each for each in flags if each in NAN_FLAGS), nan_flag)
    array, axis = with_axis(as_float(x), *dims)
    (window,) = windows or [_usual_window(array, axis, as_number(SmoothingFactor, "SmoothingFactor"))]
    if method.startswith("mov"):
        return (movmean if method == "movmean" else movmedian)(x, window, *dims, nan_flag), window
    length = as_count(window, "the window", 1)
    if method == "gaussian":
        result = _gaussian_means(array, axis, length)
    else:
        result = np.apply_along_axis(lambda line: as_vector(smooth(line, length, method, Degree)), axis, array)
    return simplify(np.where(np.isnan(movmax(x, window, *dims, nan_flag)), math.nan, result)), window


@builtin
def medfilt1(x: Any, *options: Any) -> Any:
    """medfilt1(x, n), medfilt1(x, n, [], dim), medfilt1(..., 'zeropad' | 'truncate'): the moving median."""
    numbers, flags = split_flags(options, ("zeropad", "truncate"))
    length, _, dim = padded("medfilt1", numbers, (3, None, None))
    return movmedian(x, length, dim, Endpoints="shrink" if "truncate" in flags else 0)


@builtin
def sgolayfilt(x: Any, degree: Any, length: Any) -> Any:
    """sgolayfilt(x, order, framelen): Savitzky-Golay smoothing."""
    from scipy.signal import savgol_filter

    array, axis = with_axis(as_float(x))
    return simplify(
        savgol_filter(array, as_count(length, "the frame length"), as_count(degree, "the order"), axis=axis)
    )
