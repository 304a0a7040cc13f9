"""Finding and sorting."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.matlab.arrays.as_numbers import HOLDS_ELEMENTS, Ranks, by_rank, distinct_and_ranks, missing_elements
from nntoolbox.matlab.numeric_arguments import (
    Builtin,
    as_float,
    as_integers,
    as_vector,
    column,
    elements,
    plain_axis,
    rebuilt,
    require_no_text,
    with_axis,
)
from nntoolbox.values.arrays import as_count, is_empty
from nntoolbox.values.builtin import Outputs, builtin, named
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe
from nntoolbox.values.model import AnyArray, as_2d, as_numeric, shape_of, simplify
from nntoolbox.values.options import as_choice, full_name, split_flags
from nntoolbox.values.string_array import StringArray
from nntoolbox.values.table import Table, name_list
from nntoolbox.values.timetable import Timetable

__all__ = ["find", "issorted", "nonzeros", "sort", "sortrows"]


_SHORT = 200
_DIRECTIONS = ("ascend", "descend")


@builtin(outputs="several", returns="real", bare=True, size_varies=True, sign="positive")
def find(x: Any, *options: Any, nargout: int = 1) -> Outputs:
    """find(x), find(x, n), find(x, n, 'last'), [rows, columns, values] = find(...): where x is not zero."""
    array = as_2d(x)
    flat = (array if array.dtype.kind == "b" else as_numeric(x)).ravel("F")
    positions = flat.nonzero()[0]
    if options:
        counts, flags = split_flags(options, ("first", "last"))
        count = as_count(counts[0] if len(counts) == 1 else 0, "find's n", 1)
        positions = positions[-count:] if "last" in flags else positions[:count]
    if nargout <= 1 and len(positions) == 1:
        return (positions.item() + 1.0,)
    shape = (1, -1) if array.ndim == 2 and len(array) == 1 else (-1, 1)
    if not len(positions) and array.shape in ((0, 0), (1, 1)):
        shape = (0, 0)
    if nargout <= 1:
        return ((positions + 1.0).reshape(shape),)
    columns, rows = np.divmod(positions, len(array) or 1)
    return tuple(simplify(each.reshape(shape)) for each in (rows + 1.0, columns + 1.0, flat[positions]))


@builtin(size_varies=True)
def nonzeros(x: Any) -> Any:
    """nonzeros(x): the elements that are not zero, as a column."""
    return column(find(x, nargout=3)[2])


def sort_keys(array: AnyArray) -> AnyArray:
    """Real numbers that sort as the elements do: text by character codes, complex by magnitude and then angle."""
    if array.dtype.kind == "c":
        return np.unique(np.abs(array) + 1j * np.angle(array), return_inverse=True)[1].reshape(array.shape)
    if array.dtype.kind != "O":
        return array
    items = array.ravel().tolist()
    if len({isinstance(each, str) for each in items}) > 1 or not all(
        isinstance(each, str | float | int) for each in items
    ):
        raise InvalidTypeError(f"only a cell of text can be ordered or compared, not {describe(Cell.wrap(array))}")
    return distinct_and_ranks(array.ravel())[1].reshape(array.shape)


def stable_order(array: AnyArray, axis: int, descending: bool) -> AnyArray:
    """Stable in both directions. NaN counts as the largest."""
    keys = sort_keys(array)
    if not descending:
        return keys.argsort(axis, "stable")
    return np.asarray(keys.shape[axis] - 1 - np.flip(np.flip(keys, axis).argsort(axis, "stable"), axis))


def _sorted_with_missing(x: Any, options: Sequence[Any], placement: str) -> Outputs:
    ordered, order = sort(x, *options, nargout=2)
    if placement == "auto":
        return ordered, order
    is_missing, axis = with_axis(missing_elements(ordered), *split_flags(options, _DIRECTIONS)[0])
    moves = (is_missing if placement == "last" else ~is_missing).argsort(axis, "stable")
    return tuple(rebuilt(np.take_along_axis(as_2d(each), moves, axis), each) for each in (ordered, order))


def _sort_any(x: Any, *options: Any, MissingPlacement: Any = None, nargout: int = 1) -> Outputs:
    if isinstance(x, HOLDS_ELEMENTS):
        return by_rank(partial(sort, MissingPlacement=MissingPlacement), x, *options)
    if MissingPlacement is not None:
        return _sorted_with_missing(x, options, as_choice(MissingPlacement, "the placement", ("auto", "first", "last")))
    dims, flags = split_flags(options, _DIRECTIONS)
    array, axis = with_axis(elements(x), *dims)
    if nargout <= 1 and array.dtype.kind in "fiu":
        ascending = np.sort(array, axis)
        return (rebuilt(np.flip(ascending, axis) if "descend" in flags else ascending, x),)
    order = stable_order(array, axis, "descend" in flags)
    taken = array.take(order) if array.size == array.shape[axis] else np.take_along_axis(array, order, axis)
    return rebuilt(taken, x), simplify(order + 1.0)


@builtin(outputs="several", returns="real", sign="kept", options=["MissingPlacement"], bare=True)
def sort(x: Any, *options: Any, nargout: int = 1, **keywords: Any) -> Outputs:
    """[y, index] = sort(x), sort(x, dim), sort(..., 'descend'), sort(..., 'MissingPlacement', 'first' | 'last').

    It is stable, with NaN as the largest.
    """
    way = options[-1] if options and type(options[-1]) is str and options[-1] in _DIRECTIONS else None
    axis = plain_axis(x, options[:-1] if way else options)
    if keywords or axis is None or (nargout > 1 and x.size != x.shape[axis]):
        return _checked_sort(x, *options, nargout=nargout, **keywords)  # type: ignore[no-any-return]
    if nargout <= 1:
        return (
            np.sort(x, axis)[:: 1 if axis else -1, :: -1 if axis else 1].copy()
            if way == "descend"
            else np.sort(x, axis),
        )
    if x.size > _SHORT:  # With no ties and no NaN, a sort that is not stable does as well in a quarter of the time.
        order = (-x if way == "descend" else x).argsort(axis)
        run = (ordered := x.take(order)).ravel()
        if (run[1:] < run[:-1] if way == "descend" else run[1:] > run[:-1]).all():
            return ordered, order + 1.0
    if way == "descend":  # Reversed before and after, so that ties keep their order.
        order = x.size - 1 - x[::-1, ::-1].argsort(axis, "stable")[::-1, ::-1]
    else:
        order = x.argsort(axis, "stable")
    return x.take(order), order + 1.0


_checked_sort: Builtin = builtin(named(_sort_any, "sort", sort.__doc__ or ""))


def variable_keys(variable: Any) -> AnyArray:
    """Doubles that sort and compare as the rows of a table's variable do."""
    if isinstance(variable, HOLDS_ELEMENTS):
        return Ranks(variable).numbers[0]
    array = as_2d(variable)
    if array.dtype.kind in "iu":  # Doubles would lose the last digits of 64 bits.
        return np.unique(array, return_inverse=True)[1].reshape(array.shape) * 1.0
    return as_float(sort_keys(array) * 1.0 if array.dtype.kind in "Oc" else array).astype(float)


def _descending(flags: Sequence[str], count: int) -> list[bool]:
    if len(flags) not in (1, count):
        raise ShapeError(f"sortrows needs one direction, or one for each of the {count} keys, not {len(flags)}")
    return [each == "descend" for each in (list(flags) * count)[:count]]


def _row_order(keys: Sequence[AnyArray], descending: Sequence[bool], count: int) -> AnyArray:
    """Each key is a matrix, whose earlier columns count for more."""
    columns = [(values, descends) for key, descends in zip(keys, descending) for values in key.T]
    if len(columns) > 2 and len(np.unique(sort_keys(columns[0][0][:, None]))) == count:  # No ties to settle.
        columns = columns[:1]
    order = np.arange(count)
    for values, descends in reversed(columns):
        order = order[stable_order(values[order], 0, descends)]
    return order


def _table_keys(table: Table, chosen: Any) -> tuple[list[Any], list[bool]]:
    """The variables to sort by, and which of them descend. A timetable goes by its times."""
    if is_empty(chosen):
        variables = [table.row_times] if isinstance(table, Timetable) else table.variables
        return variables, [False] * len(variables)
    if isinstance(chosen, str | Cell | StringArray):
        names = [table.label_name if each == "RowNames" else each for each in name_list(chosen, "the variables")]
        return [table.matlab_field(each) for each in names], [False] * len(names)
    numbers = as_2d(chosen)
    is_mask = numbers.dtype == bool
    places = table.columns_at(numbers if is_mask else np.abs(numbers))
    return [table.variables[at] for at in places], [False] * len(places) if is_mask else list(numbers.ravel() < 0)


def _directions(option: Any) -> list[str] | None:
    """'ascend', 'descend' or a list of them, if `option` is that."""
    if not isinstance(option, str | Cell | StringArray):
        return None
    found = [full_name(each, _DIRECTIONS) for each in name_list(option, "the directions")]
    return [each for each in found if each] if found and all(found) else None


@builtin(outputs="several")
def sortrows(x: Any, columns: Any = None, direction: Any = None) -> Outputs:
    """[B, index] = sortrows(A), sortrows(A, columns), sortrows(T, names), sortrows(..., 'descend').

    A negative column descends, and there may be a direction for each column.
    """
    is_variable = isinstance(x, Table) and isinstance(columns, str) and columns in x.names
    if direction is None and not is_variable and _directions(columns):
        columns, direction = None, columns
    if isinstance(x, Table):
        variables, descending = _table_keys(x, columns)
        keys = list(map(variable_keys, variables))
    else:
        require_no_text(sortrows, columns)
        array = Ranks(x).numbers[0] if isinstance(x, HOLDS_ELEMENTS) else as_2d(x)
        numbers = as_integers(range(1, array.shape[1] + 1) if is_empty(columns) else columns, "the columns")
        if not all(0 < abs(each) <= array.shape[1] for each in numbers):
            raise InvalidValueError(f"sortrows was given columns {numbers}, but there are {array.shape[1]}")
        keys, descending = [array[:, [abs(each) - 1]] for each in numbers], [each < 0 for each in numbers]
    if direction is not None:
        descending = _descending(
            _directions(direction) or [as_choice(direction, "the direction", _DIRECTIONS)], len(keys)
        )
    order = _row_order(keys, descending, shape_of(x)[0])
    ordered = x.matlab_index(order + 1.0, ":") if isinstance(x, Table) else rebuilt(elements(x)[order], x)
    return ordered, column(order + 1.0)


@builtin(returns="bool")
def issorted(x: Any, *options: Any) -> bool:
    """issorted(x), issorted(x, dim), issorted(..., 'descend' | 'strictascend' | 'strictdescend' | 'rows')."""
    dims, flags = split_flags(options, (*_DIRECTIONS, "strictascend", "strictdescend", "rows"))
    (way,) = flags or ["ascend"]
    if way == "rows" or isinstance(x, Table):
        return bool((np.diff(as_vector(sortrows(x, nargout=2)[1])) > 0).all())
    order, axis = with_axis(as_2d(sort(x, *dims, way.removeprefix("strict"), nargout=2)[1]), *dims)
    if way.startswith("strict") and not (np.abs(np.diff(variable_keys(x), axis=axis)) > 0).all():
        return False
    return bool((np.diff(order, axis=axis) > 0).all())
