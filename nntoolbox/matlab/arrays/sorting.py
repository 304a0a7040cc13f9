"""Finding, sorting and extremes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.containers.tables import Table
from nntoolbox.matlab.language.elementwise import is_double_matrix
from nntoolbox.matlab.numeric_arguments import (
    NAN_FLAGS,
    REALS,
    aligned,
    as_integers,
    column,
    elements,
    in_class,
    plain_axis,
    rebuilt,
    result_class,
    to_reduce,
    with_axis,
)
from nntoolbox.values.arrays import as_count, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe
from nntoolbox.values.model import AnyArray, as_2d, as_numeric, simplify
from nntoolbox.values.options import split_flags

__all__ = [
    "bounds", "find", "issorted", "max", "maxk", "min", "mink", "nanmax", "nanmin", "nonzeros", "range_", "sort",
    "sortrows",
]  # fmt: skip


_DIRECTIONS = ("ascend", "descend")


@builtin(outputs="several", returns="real", bare=True, size_varies=True)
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
    ranks = {item: rank for rank, item in enumerate(sorted(set(items)))}
    return np.array([ranks[each] for each in items], np.intp).reshape(array.shape)


def _order(array: AnyArray, axis: int, descending: bool) -> AnyArray:
    """Stable in both directions. NaN counts as the largest."""
    keys = sort_keys(array)
    if not descending:
        return keys.argsort(axis, "stable")
    return np.asarray(keys.shape[axis] - 1 - np.flip(np.flip(keys, axis).argsort(axis, "stable"), axis))


@builtin(outputs="several", returns="real")
def sort(x: Any, *options: Any, nargout: int = 1) -> Outputs:
    """[y, index] = sort(x), sort(x, dim), sort(..., 'descend'): stable, with NaN as the largest."""
    way = options[-1] if options and type(options[-1]) is str and options[-1] in ("ascend", "descend") else None
    if (axis := plain_axis(x, options[:-1] if way else options)) is not None and x.size == x.shape[axis]:
        if nargout <= 1:
            return (np.sort(x, axis)[::-1, ::-1].copy() if way == "descend" else np.sort(x, axis),)
        if way == "descend":  # Reversed before and after, so that ties keep their order.
            order = x.size - 1 - x[::-1, ::-1].argsort(axis, "stable")[::-1, ::-1]
        else:
            order = x.argsort(axis, "stable")
        return x.take(order), order + 1.0
    dims, flags = split_flags(options, _DIRECTIONS)
    array, axis = with_axis(elements(x), *dims)
    if nargout <= 1 and array.dtype.kind in "fiu":
        ascending = np.sort(array, axis)
        return (rebuilt(np.flip(ascending, axis) if "descend" in flags else ascending, x),)
    order = _order(array, axis, "descend" in flags)
    taken = array.take(order) if array.size == array.shape[axis] else np.take_along_axis(array, order, axis)
    return rebuilt(taken, x), simplify(order + 1.0)


def _sorted_table(table: Table, options: Sequence[Any]) -> Outputs:
    names, keys = table.names, [sort_keys(elements(each)) for each in table.variables]
    if any(each.shape[1] != 1 for each in keys):
        raise InvalidTypeError("sortrows needs a table whose variables are one column each")
    named = [names.index(each) + 1 for each in options if isinstance(each, str) and each in names]
    others = [each for each in options if not (isinstance(each, str) and each in names)]
    order = sortrows(np.hstack(keys), *[named] * bool(named), *others, nargout=2)[1]
    return table.matlab_index(order, ":"), order


@builtin(outputs="several")
def sortrows(x: Any, *options: Any) -> Outputs:
    """[B, index] = sortrows(A), sortrows(A, columns), sortrows(..., 'descend'): a negative column descends."""
    spread = [each for option in options for each in (option if isinstance(option, Cell) else [option])]
    if isinstance(x, Table):
        return _sorted_table(x, spread)
    array = elements(x)
    given, flags = split_flags(spread, _DIRECTIONS)
    (columns,) = [as_integers(each, "the columns") for each in given or [range(1, array.shape[1] + 1)]]
    if not all(0 < abs(each) <= array.shape[1] for each in columns):
        raise InvalidValueError(f"sortrows was given columns {columns}, but there are {array.shape[1]}")
    if flags:
        directions = zip(columns, flags * len(columns) if len(flags) == 1 else flags, strict=True)
        columns = [-abs(each) if direction == "descend" else abs(each) for each, direction in directions]
    order = np.arange(len(array))
    for each in reversed(columns):
        order = order[_order(array[order, abs(each) - 1], 0, each < 0)]
    return rebuilt(array[order], x), column(order + 1.0)


@builtin(returns="bool")
def issorted(x: Any, direction: Any = "ascend") -> bool:
    """issorted(x), issorted(x, 'descend' | 'rows')."""
    order = as_2d((sortrows(x, nargout=2) if direction == "rows" else sort(x, direction, nargout=2))[1])
    return bool((np.diff(order, axis=with_axis(order)[1]) > 0).all())


def _comparable(x: Any) -> AnyArray:
    array = as_2d(x)
    return array if array.dtype == bool else as_numeric(x)


def _extreme_of_two(x: Any, y: Any, largest: bool, flags: Sequence[str]) -> Any:
    first, second = aligned(_comparable(x), _comparable(y))
    if "c" in (first.dtype.kind, second.dtype.kind):
        keys = sort_keys(np.stack(np.broadcast_arrays(first, second)))
        return simplify(np.where((keys[0] >= keys[1]) == largest, first, second))
    choices = (np.minimum, np.maximum) if "includenan" in flags else (np.fmin, np.fmax)
    result = choices[largest](first, second)
    return simplify(result) if result.dtype == bool else in_class(result, result_class(first, second))


def _extreme(name: str, x: Any, options: Sequence[Any], nargout: int) -> Outputs:
    largest = name == "max"
    if not options and is_double_matrix(x) and x.size and 1 in x.shape:
        position = x.argmax() if largest else x.argmin()
        value = x.item(position)
        if value == value:
            return value, int(position) + 1.0
    if nargout <= 1 and is_double_matrix(x):
        choose = np.fmax if largest else np.fmin
        second: Any = options[0] if options else None
        if len(options) == 1 and (type(second) in REALS or (is_double_matrix(second) and second.shape == x.shape)):
            return (choose(x, second),)
        if len(options) != 1 and is_empty(second) and (axis := plain_axis(x, options[1:])) is not None:
            return (simplify(choose.reduce(x, axis, keepdims=True)),)
    return _extreme_of_any(name, x, options, nargout)


@builtin
def _extreme_of_any(name: str, x: Any, options: Sequence[Any], nargout: int) -> Outputs:
    largest = name == "max"
    values, flags = split_flags(options, ("all", *NAN_FLAGS))
    if len(values) == 1 and not (flags and is_empty(values[0])) and "all" not in flags:
        return (_extreme_of_two(x, values[0], largest, flags),)
    if options and not (values and is_empty(values[0])):
        raise InvalidTypeError(f"{name} takes a dimension or a flag as in {name}(x, [], 2) or {name}(x, [], 'all')")
    array = _comparable(x)
    if array.shape == (0, 0):
        return np.empty((0, 0)), np.empty((0, 0))
    array, axis, _ = to_reduce(array, options[1:], NAN_FLAGS)
    if array.shape[axis] == 0:
        return simplify(array.copy()), np.empty(array.shape)
    keys = sort_keys(array)
    choices = (np.minimum, np.maximum) if "includenan" in flags else (np.fmin, np.fmax)
    best = choices[largest].reduce(keys, axis, keepdims=True)
    if nargout <= 1 and keys is array:
        return (simplify(best),)
    found = (keys == best) | np.isnan(keys) if "includenan" in flags else keys == best
    positions = found.argmax(axis, keepdims=True)
    return simplify(best if keys is array else np.take_along_axis(array, positions, axis)), simplify(positions + 1.0)


@builtin(outputs="several", returns="real", bare=True)
def max(x: Any, *options: Any, nargout: int = 1) -> Outputs:
    """[m, index] = max(x), max(x, [], dim), max(x, [], 'all'), max(a, b): NaN is left out, unless 'includenan'."""
    if len(options) == 1 and type(x) in REALS and type(options[0]) in REALS:
        return (options[0] if options[0] > x or x != x else x,)
    return _extreme("max", x, options, nargout)


@builtin(outputs="several", returns="real", bare=True)
def min(x: Any, *options: Any, nargout: int = 1) -> Outputs:
    """[m, index] = min(x), min(x, [], dim), min(x, [], 'all'), min(a, b): NaN is left out, unless 'includenan'."""
    if len(options) == 1 and type(x) in REALS and type(options[0]) in REALS:
        return (options[0] if options[0] < x or x != x else x,)
    return _extreme("min", x, options, nargout)


nanmax = max
nanmin = min


@builtin(outputs="several")
def bounds(x: Any, *options: Any) -> Outputs:
    """[smallest, largest] = bounds(x), bounds(x, dim), bounds(x, 'all')."""
    along: tuple[Any, ...] = ([], *options) if options else ()
    return min(x, *along, nargout=1), max(x, *along, nargout=1)


@builtin
def range_(x: Any, *options: Any) -> Any:
    """range(x), range(x, dim), range(x, 'all'): the largest less the smallest."""
    smallest, largest = bounds(as_numeric(x), *options, nargout=2)
    return largest - smallest


def _leading(x: Any, count: Any, dim: Any, descending: bool) -> Outputs:
    array, axis = with_axis(_comparable(x), dim)
    order = _order(array, axis, descending)
    nan_last = np.isnan(np.take_along_axis(array, order, axis)).argsort(axis, "stable")
    order = np.take_along_axis(order, nan_last, axis)[(slice(None),) * axis + (slice(as_count(count, "k")),)]
    return simplify(np.take_along_axis(array, order, axis)), simplify(order + 1.0)


@builtin(outputs="several")
def maxk(x: Any, count: Any, dim: Any = None) -> Outputs:
    """[values, index] = maxk(x, k), maxk(x, k, dim): the k largest."""
    return _leading(x, count, dim, True)


@builtin(outputs="several")
def mink(x: Any, count: Any, dim: Any = None) -> Outputs:
    """[values, index] = mink(x, k), mink(x, k, dim): the k smallest."""
    return _leading(x, count, dim, False)
