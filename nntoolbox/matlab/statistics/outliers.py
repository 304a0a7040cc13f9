"""Outliers: finding, removing and replacing them."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.matlab.arrays.as_numbers import chosen_variables
from nntoolbox.matlab.arrays.reductions import mean_along
from nntoolbox.matlab.mathematics.interpolation import METHODS
from nntoolbox.matlab.numeric_arguments import as_float, as_vector, with_axis
from nntoolbox.matlab.statistics.cleaning import MOVING, chosen_data, fillmissing, without_marked
from nntoolbox.matlab.statistics.descriptive import quantiles_along, variance_along
from nntoolbox.matlab.statistics.moving_statistics import moving_windows, movmean, movstd
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.cell import copy_value
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.options import as_choice, split_flags
from nntoolbox.values.table import Table

__all__ = ["filloutliers", "isoutlier", "rmoutliers"]

_MAD_TO_SIGMA = 1.482602218505602


def _grubbs_limits(values: AnyArray, alpha: float) -> list[float]:
    """The farthest value is left out, again and again, while Grubbs's test rejects it."""
    from scipy.special import stdtrit

    values = values[np.isfinite(values)]
    while (n := len(values)) > 2:
        t, centre = stdtrit(n - 2, alpha / (2 * n)), values.mean()
        reach = values.std(ddof=1) * (n - 1) / math.sqrt(n * (1 + (n - 2) / t**2))
        if abs(values - centre).max() <= reach:
            return [centre - reach, centre + reach, centre]
        values = np.delete(values, abs(values - centre).argmax())
    return [-math.inf, math.inf, values.mean()]


def _median_and_spread(array: AnyArray, axis: int) -> tuple[AnyArray, AnyArray]:
    centre = quantiles_along(array, 0.5, axis)
    return centre, _MAD_TO_SIGMA * quantiles_along(np.abs(array - centre), 0.5, axis)


def _limits(array: AnyArray, axis: int, method: str, setting: Any, factor: Any) -> tuple[Any, Any, Any]:
    """The lower and the upper threshold, and the centre."""
    if method == "grubbs":
        alpha = as_number(0.05 if factor is None else factor, "ThresholdFactor")
        return tuple(np.split(np.apply_along_axis(_grubbs_limits, axis, array, alpha), 3, axis))  # type: ignore[return-value]
    times = as_number((1.5 if method == "quartiles" else 3) if factor is None else factor, "ThresholdFactor")
    if method in ("quartiles", "percentiles"):
        shares = (0.25, 0.75) if method == "quartiles" else as_vector(setting) / 100
        low, high = (quantiles_along(array, share, axis) for share in shares)
        reach = times * (high - low) if method == "quartiles" else 0
        return low - reach, high + reach, (low + high) / 2
    if method == "movmean":
        centre = as_2d(movmean(array, setting, axis + 1, "omitnan"))
        spread = as_2d(movstd(array, setting, 0, axis + 1, "omitnan"))
        centre = np.where((spread == 0) & ~np.isnan(array), array, centre)  # A level window's mean may be rounded.
    elif method == "mean":
        centre, spread = mean_along(array, axis, True), np.sqrt(variance_along(array, axis, 0, True))
    elif method == "movmedian":
        windows = moving_windows(array, axis, setting)
        centre, spread = (each[..., 0] for each in _median_and_spread(windows, array.ndim))
    else:
        centre, spread = _median_and_spread(array, axis)
    return centre - times * spread, centre + times * spread, centre


def _outlier_arguments(options: Sequence[Any]) -> tuple[str, Any, Any]:
    """The method, its window or percentiles, and the dimension."""
    numbers, methods = split_flags(options, ("median", "mean", "quartiles", "grubbs", "percentiles", *MOVING))
    (method,) = methods or ["median"]
    setting = numbers.pop(0) if method in ("percentiles", *MOVING) else None
    (dim,) = numbers or [None]
    return method, setting, dim


@builtin(outputs="several")
def isoutlier(x: Any, *options: Any, ThresholdFactor: Any = None, DataVariables: Any = ":") -> Outputs:
    """[found, low, high, centre] = isoutlier(x, method, dim, 'ThresholdFactor', f, 'DataVariables', names).

    The method is 'median', 'mean', 'quartiles', 'grubbs', 'percentiles' with [low high], or 'movmedian' or 'movmean'
    with a window.
    """
    (method, setting, dim), data = _outlier_arguments(options), chosen_data(x, DataVariables)
    if isinstance(x, Table):
        data, dim = data.matlab_content(":", ":"), 1
    array, axis = with_axis(as_float(data), dim)
    low, high, centre = _limits(array, axis, method, setting, ThresholdFactor)
    found = (array < low) | (array > high)
    if isinstance(x, Table):
        found, of_chosen = np.zeros(x.shape, bool), found
        found[:, x.columns_at(chosen_variables(x, DataVariables))] = of_chosen
    return tuple(map(simplify, (found, low, high, centre)))


@builtin(outputs="several", size_varies=True)
def rmoutliers(x: Any, *options: Any, ThresholdFactor: Any = None, DataVariables: Any = ":") -> Outputs:
    """[y, removed] = rmoutliers(x, ...): without the elements, or rows, that isoutlier finds with these arguments."""
    method, setting, dim = _outlier_arguments(options)
    way = [method] if setting is None else [method, setting]
    found = isoutlier(x, *way, ThresholdFactor=ThresholdFactor, DataVariables=DataVariables, nargout=1)
    return without_marked(x, as_2d(found), dim)


@builtin(outputs="several")
def filloutliers(x: Any, fill: Any, *options: Any, ThresholdFactor: Any = None, DataVariables: Any = ":") -> Outputs:
    """[y, found, low, high, centre] = filloutliers(x, fill, ...): replace what isoutlier finds with those arguments.

    The fill is a number, 'center', 'clip' or a method of interp1. 'ThresholdFactor' and 'DataVariables' are taken.
    """
    found, low, high, centre = isoutlier(
        x, *options, ThresholdFactor=ThresholdFactor, DataVariables=DataVariables, nargout=4
    )
    if isinstance(x, Table):
        variables = list(map(copy_value, x.variables))
        for at in x.columns_at(chosen_variables(x, DataVariables)):
            variables[at] = filloutliers(variables[at], fill, *options, ThresholdFactor=ThresholdFactor, nargout=1)
        return x.with_variables(variables), found, low, high, centre
    array, axis = with_axis(as_float(x), _outlier_arguments(options)[2])
    way = as_choice(fill, "the fill", ("center", "clip", *METHODS)) if isinstance(fill, str) else None
    if way in METHODS:
        fill = fillmissing(np.where(found, math.nan, array), way, axis + 1, nargout=1)
    else:
        fill = as_number(fill, "the fill") if way is None else centre if way == "center" else array.clip(low, high)
    return simplify(np.where(found, fill, array)), found, low, high, centre
