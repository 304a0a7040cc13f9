"""Missing values."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, UnsupportedError
from nntoolbox.matlab.arrays.as_numbers import (
    HOLDS_ELEMENTS,
    TIMES,
    Ranks,
    as_times,
    chosen_variables,
    microseconds,
    missing_elements,
)
from nntoolbox.matlab.arrays.sets import ismember
from nntoolbox.matlab.mathematics.interpolation import METHODS, interpolated
from nntoolbox.matlab.numeric_arguments import as_float, as_vector, elements, rebuilt, require_no_text, with_axis
from nntoolbox.matlab.statistics.moving_statistics import movmean, movmedian
from nntoolbox.values.arrays import as_count, as_number
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.categorical import Categorical
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import class_name
from nntoolbox.values.model import AnyArray, String, as_2d, shape_of, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.string_array import StringArray, as_strings, string_elements
from nntoolbox.values.table import Table
from nntoolbox.values.timetable import Timetable

__all__ = ["fillmissing", "ismissing", "rmmissing", "standardizeMissing"]


MOVING = {"movmean": movmean, "movmedian": movmedian}
_COPYING = ("previous", "next", "nearest")  # The methods that suit text and categories.


def _is_indicated(x: Any, indicators: Any) -> AnyArray:
    if isinstance(x, Table):
        return np.column_stack([_is_indicated(each, indicators).any(1) for each in x.variables])
    marked, holds_text = np.zeros(shape_of(x), bool), isinstance(x, Cell | String | StringArray | Categorical)
    for each in indicators if isinstance(indicators, Cell) else [indicators]:
        if isinstance(each, str | StringArray) == holds_text and isinstance(each, TIMES) == isinstance(x, TIMES):
            marked |= as_2d(ismember(x, each, nargout=1))
            if not isinstance(each, str) and missing_elements(each).any():
                marked |= missing_elements(x)
    return marked


@builtin
def ismissing(x: Any, indicators: Any = None) -> Any:
    """ismissing(x), ismissing(x, indicators): which elements are NaN, NaT, undefined, missing or '' in a cell."""
    return simplify(missing_elements(x) if indicators is None else _is_indicated(x, indicators))


def chosen_data(x: Any, data_variables: Any) -> Any:
    index = chosen_variables(x, data_variables)
    return x.matlab_index(":", index) if isinstance(x, Table) else x


def without_marked(x: Any, marked: AnyArray, dim: Any, least: int = 1) -> Outputs:
    """Without the rows, or the columns, that hold at least so many marked elements."""
    axis = 0 if isinstance(x, Table) and dim is None else with_axis(marked, dim)[1]
    removed = marked.sum(1 - axis, keepdims=True) >= least
    if isinstance(x, Table):
        return (x.matlab_index(":", ~removed) if axis else x.matlab_index(~removed, ":")), simplify(removed)
    return rebuilt(elements(x).compress(~removed.ravel(), axis), x), simplify(removed)


@builtin(outputs="several", size_varies=True)
def rmmissing(x: Any, dim: Any = None, *, MinNumMissing: Any = 1, DataVariables: Any = ":") -> Outputs:
    """[y, removed] = rmmissing(x, dim, 'MinNumMissing', n, 'DataVariables', names): without incomplete rows."""
    marked = missing_elements(chosen_data(x, DataVariables))
    if isinstance(x, Timetable) and dim in (None, 1):
        marked |= x.row_times.is_missing()
    return without_marked(x, marked, dim, as_count(MinNumMissing, "MinNumMissing"))


def _estimates(values: AnyArray, places: AnyArray, method: str) -> AnyArray:
    """A value for each element of a vector, from those that are not NaN."""
    known = ~np.isnan(values)
    if known.sum() > 1:
        return interpolated(places[known], values[known, None], places, method)[:, 0]
    place = places[known].sum() if known.any() else math.nan
    reached: Any = {"previous": places >= place, "next": places <= place, "nearest": known.any()}.get(method, False)
    return np.where(reached, np.nansum(values), values)


def _filled_ends(values: AnyArray, estimates: AnyArray, places: AnyArray, ends: Any) -> AnyArray:
    """`estimates`, with the rule 'EndValues' before the first known value and after the last."""
    way = as_choice(ends, "EndValues", ("extrap", "none", *_COPYING)) if isinstance(ends, str) else None
    if way == "extrap":
        return estimates
    known = ~np.isnan(values)
    is_inside = (known.cumsum() > 0) & (known[::-1].cumsum()[::-1] > 0)
    if way is None:
        return np.where(is_inside, estimates, as_number(ends, "EndValues"))
    return np.where(is_inside, estimates, math.nan if way == "none" else _estimates(values, places, way))


def _filled_numbers(x: Any, method: str, options: Sequence[Any], points: Any, ends: Any) -> AnyArray:
    setting, dims = (None, options) if method in METHODS else (options[0], options[1:])
    array, axis = with_axis(as_float(x), *dims)
    places = np.arange(array.shape[axis], dtype=float)
    if points is not None:
        places = (microseconds(points) if isinstance(points, TIMES) else as_float(points)).ravel()
    if method in MOVING and np.ptp(np.diff(places)) > 1e-9 * np.ptp(places):
        raise UnsupportedError(f"{method!r} needs evenly spaced sample points here")
    if method in METHODS:
        fill = np.apply_along_axis(_estimates, axis, array, places, method) if array.size else array
    elif method == "constant":
        fill = np.expand_dims(as_vector(setting), axis) if array.ndim == 2 else as_float(setting)
    else:
        fill = MOVING[method](array, setting, axis + 1, "omitnan")
    result = np.where(np.isnan(array), fill, array).astype(array.dtype)
    lines, filled = np.moveaxis(array, axis, -1), np.moveaxis(result, axis, -1)
    for at in np.ndindex(lines.shape[:-1]):
        filled[at] = _filled_ends(lines[at], filled[at], places, ends)
    return result


def _filled(x: Any, method: str, options: Sequence[Any], points: Any, ends: Any) -> Any:
    if not missing_elements(x).any():
        return copy_value(x)
    if isinstance(x, Cell):
        texts = as_strings(np.where(missing_elements(x), np.array(None), x.array))
        filled = string_elements(_filled(texts, method, options, points, ends))
        return Cell([each or "" for each in filled.ravel("F")], x.shape)
    if not isinstance(x, HOLDS_ELEMENTS):
        return simplify(_filled_numbers(x, method, options, points, ends))
    if method == "constant":
        ranks = Ranks(x, options[0])
        return ranks.restored(_filled_numbers(ranks.numbers[0], method, [ranks.numbers[1], *options[1:]], points, ends))
    if isinstance(x, TIMES):
        return as_times(_filled_numbers(microseconds(x), method, options, points, ends), x)
    as_choice(method, f"the method for a {class_name(x)} array", ("constant", *_COPYING))
    ranks = Ranks(x)
    return ranks.restored(_filled_numbers(ranks.numbers[0], method, options, points, ends))


def _filled_table(table: Table, method: str, options: Sequence[Any], points: Any, ends: Any, chosen: Any) -> Table:
    variables, places = list(map(copy_value, table.variables)), table.columns_at(chosen_variables(table, chosen))
    if isinstance(table, Timetable):
        points = table.row_times
    elif isinstance(points, str):
        points = table.matlab_field(points)
    settings: list[Any] = [options] * len(places)
    if method == "constant" and math.prod(shape_of(options[0])) == len(places) and not isinstance(options[0], str):
        settings = [[each] for each in (options[0] if isinstance(options[0], Cell) else elements(options[0]).flat)]
    for at, setting in zip(places, settings):
        variables[at] = _filled(variables[at], method, [*setting, 1], points, ends)
    return table.with_variables(variables)


@builtin(outputs="several")
def fillmissing(
    x: Any, method: Any, *options: Any, EndValues: Any = "extrap", SamplePoints: Any = None, DataVariables: Any = ":"
) -> Outputs:
    """[y, filled] = fillmissing(x, 'constant', v), fillmissing(x, 'movmean' | 'movmedian', k), fillmissing(x, method).

    The other methods are interp1's, and a dimension may follow.

    Options
    -------
    EndValues : 'extrap', 'previous', 'next', 'nearest', 'none' or a number
    SamplePoints, DataVariables
    """
    method = as_choice(method, "the method", ("constant", *MOVING, *METHODS))
    if method not in METHODS and not options:
        raise InvalidTypeError(f"fillmissing needs {'a window' if method in MOVING else 'a value'} after {method!r}")
    require_no_text(fillmissing, *(options if method in METHODS else options[1:]))
    if isinstance(x, Table):
        result = _filled_table(x, method, options, SamplePoints, EndValues, DataVariables)
    else:
        result = _filled(chosen_data(x, DataVariables), method, options, SamplePoints, EndValues)
    return result, simplify(missing_elements(x) & ~missing_elements(result))


@builtin
def standardizeMissing(x: Any, indicators: Any) -> Any:
    """standardizeMissing(x, indicators): numbers, or a table's numeric variables, with NaN for those values."""
    if isinstance(x, Table):
        return x.with_variables([standardizeMissing(each, indicators) for each in x.variables])
    marked = _is_indicated(x, indicators)
    return simplify(np.where(marked, math.nan, as_float(x))) if marked.any() else copy_value(x)
