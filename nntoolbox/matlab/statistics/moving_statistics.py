"""movmean and its family: a statistic of each element's window."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.numeric_arguments import NAN_FLAGS, Builtin, as_float, as_integers, omits_nan, with_axis
from nntoolbox.matlab.statistics.descriptive import quantiles_along, weight_flag
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import split_flags

__all__ = ["movmax", "movmean", "movmedian", "movmin", "movprod", "movstd", "movsum", "movvar"]

_MOST_SORTED = 2**20  # Elements in all the windows of one line. Beyond this a running median is quicker.


def _reach(window: Any) -> tuple[int, int]:
    """How many elements come before and after. `window` is a length, or [before, after]."""
    reach = as_integers(window, "the window")
    before, after = reach if len(reach) == 2 else (reach[0] // 2, (reach[0] - 1) // 2)
    if min(before, after) < 0:
        raise InvalidValueError(f"the window must be a length, 1 or more, or [before, after], not {reach}")
    return before, after


def _padded_lines(array: AnyArray, axis: int, window: Any, fill: float) -> tuple[AnyArray, int]:
    """The array with `axis` last, and `fill` past both of its ends; and the window's length."""
    lines, (before, after) = np.moveaxis(array, axis, -1), _reach(window)
    require_memory(array.size + math.prod(lines.shape[:-1]) * (before + after), "this window", "Use a shorter one.")
    widths = [(0, 0)] * (lines.ndim - 1) + [(before, after)]
    return np.pad(lines, widths, constant_values=fill), before + after + 1


def moving_windows(array: AnyArray, axis: int, window: Any) -> AnyArray:
    """Each element's window, along a new last axis, with NaN past the ends."""
    lines, length = _padded_lines(array, axis, window, math.nan)
    require_memory(array.size * length, "this moving window", "Use a shorter one.")
    return np.moveaxis(np.lib.stride_tricks.sliding_window_view(lines, length, -1), -2, axis)


def _merged(merge: Callable[[AnyArray, AnyArray], AnyArray], runs: AnyArray, length: int) -> AnyArray:
    """Each window as a merger of runs of 1, 2, 4 ... elements, so a long one costs little more than a short one.

    Nothing is subtracted, as a running sum would, so a huge value spoils only the windows that hold it.
    """
    count, result, size = runs.shape[-1] - length + 1, None, 1
    while size <= length:
        if size > 1:
            runs = merge(runs[..., : -size // 2], runs[..., size // 2 :])
        if length & size:
            start = length % size  # The shorter runs cover the window up to here.
            run = runs[..., start : start + count]
            result = run if result is None else merge(result, run)
        size *= 2
    return np.asarray(result)


def _sums(lines: AnyArray, length: int) -> AnyArray:
    return _merged(np.add, np.where(np.isnan(lines), 0, lines), length)


def _products(lines: AnyArray, length: int) -> AnyArray:
    return _merged(np.multiply, np.where(np.isnan(lines), 1, lines), length)


def _means(lines: AnyArray, length: int) -> AnyArray:
    return np.asarray(_sums(lines, length) / _merged(np.add, (~np.isnan(lines)).astype(lines.real.dtype), length))


def _pooled(first: AnyArray, second: AnyArray) -> AnyArray:
    """Each holds counts, means, and sums of squared deviations (Chan, Golub and LeVeque, 1979)."""
    count, gap = first[0] + second[0], second[1] - first[1]
    shift = gap * (second[0] / np.maximum(count, 1))
    return np.stack([count, first[1] + shift, first[2] + second[2] + first[0] * gap.conj() * shift])


def _variances(lines: AnyArray, length: int, weight: Any = 0) -> AnyArray:
    is_known = ~np.isnan(lines)
    values = np.where(is_known, lines, 0)
    count, _, squares = _merged(_pooled, np.stack([is_known, values, 0 * abs(values)]), length).real
    return np.asarray(squares / (count - (count > 1) * (not weight_flag(weight))))


def _long_medians(line: AnyArray, length: int) -> AnyArray:
    """By SciPy's running rank filter, which takes no NaN.

    They become -Inf and Inf by turns, so that the median of the rest stays within one rank of the window's middle.
    """
    from scipy.ndimage import rank_filter

    filled, gaps = line.copy(), np.flatnonzero(np.isnan(line))
    filled[gaps[::2]], filled[gaps[1::2]] = -np.inf, np.inf
    totals = np.zeros((2, len(line) + 1), np.intp)
    totals[0, gaps + 1] = totals[1, gaps[::2] + 1] = 1
    totals = totals.cumsum(1)
    missing, below = totals[:, length:] - totals[:, :-length]
    ranks = below + (length - missing - [[1], [0]]) // 2
    middles = np.full(ranks.shape, math.nan, line.dtype)
    for rank in range(max(ranks.min(), 0), min(ranks.max() + 1, length)):
        ranked = rank_filter(filled, rank, length)[length // 2 :][: len(missing)]
        np.copyto(middles, ranked, where=(ranks == rank) & (missing < length))
    low, high = middles
    return np.asarray(np.where(low == high, low, low / 2 + high / 2))


def _medians(lines: AnyArray, length: int) -> AnyArray:
    if lines.shape[-1] * length > _MOST_SORTED and lines.dtype.kind == "f":
        return np.apply_along_axis(_long_medians, -1, lines, length)
    require_memory(lines.size * length, "this moving window", "Use a shorter one.")
    return quantiles_along(np.lib.stride_tricks.sliding_window_view(lines, length, -1), 0.5, lines.ndim)[..., 0]


def _moving(name: str, statistic: Builtin, weighted: bool = False, skips_nan: bool = False) -> Builtin:
    """`statistic` takes padded lines and the window's length. It leaves out NaN, which is what lies past the ends."""

    def moving(x: Any, window: Any, *options: Any, Endpoints: Any = "shrink") -> Any:
        values, flags = split_flags(options, NAN_FLAGS)
        weights, dims = (values[:1], values[1:]) if weighted else ([], values)
        array, axis = with_axis(as_float(x), *dims)
        numbers, ends = split_flags([Endpoints], ("shrink", "discard", "fill"))
        outside = as_number(numbers[0], "Endpoints") if numbers else math.nan
        lines, length = _padded_lines(array, axis, window, outside)
        if not array.size:
            return as_float(x).copy()
        result = statistic(lines, length, *weights)
        if not (omits_nan(flags) or (skips_nan and not flags)) and ("fill" in ends or np.isnan(array).any()):
            is_missing, _ = _padded_lines(np.isnan(array), axis, window, "fill" in ends)
            result[_merged(np.logical_or, is_missing, length)] = math.nan
        if "discard" in ends:
            before, after = _reach(window)
            result = result.take(range(before, array.shape[axis] - after), -1)
        return simplify(np.moveaxis(result, -1, axis))

    forms = f"{name}(x, k), {name}(x, [before after], {'w, ' if weighted else ''}dim, 'omitnan', 'Endpoints', e)"
    return builtin(named(moving, name, f"{forms}: e is 'shrink', 'discard', 'fill' or a number."))


movsum = _moving("movsum", _sums)
movprod = _moving("movprod", _products)
movmean = _moving("movmean", _means)
movmedian = _moving("movmedian", _medians)
movmax = _moving("movmax", partial(_merged, np.fmax), skips_nan=True)
movmin = _moving("movmin", partial(_merged, np.fmin), skips_nan=True)
movvar = _moving("movvar", _variances, weighted=True)
movstd = _moving("movstd", lambda *arguments: np.sqrt(_variances(*arguments)), weighted=True)
