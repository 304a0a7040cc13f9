"""The largest and the smallest elements."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError
from nntoolbox.matlab.arrays.as_numbers import HOLDS_ELEMENTS, TIMES, Ranks, by_rank, of_variables
from nntoolbox.matlab.arrays.sorting import sort_keys, stable_order
from nntoolbox.matlab.language.elementwise import is_double_matrix
from nntoolbox.matlab.numeric_arguments import (
    NAN_FLAGS,
    REALS,
    Builtin,
    aligned,
    in_class,
    plain_axis,
    result_class,
    to_reduce,
    with_axis,
)
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.arrays import as_count, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.formats import describe
from nntoolbox.values.model import AnyArray, as_2d, as_numeric, simplify
from nntoolbox.values.options import split_flags
from nntoolbox.values.string_array import StringArray
from nntoolbox.values.table import Table

__all__ = ["bounds", "max", "maxk", "min", "mink", "nanmax", "nanmin", "range_"]

_FLAGS = ("linear", *NAN_FLAGS)


def _includes_nan(flags: Sequence[str]) -> bool:
    return "includenan" in flags or "includemissing" in flags


def _comparable(x: Any) -> AnyArray:
    array = as_2d(x)
    return array if array.dtype == bool else as_numeric(x)


def _extreme_of_two(x: Any, y: Any, largest: bool, flags: Sequence[str]) -> Any:
    first, second = aligned(_comparable(x), _comparable(y))
    if "c" in (first.dtype.kind, second.dtype.kind):
        keys = sort_keys(np.stack(np.broadcast_arrays(first, second)))
        return simplify(np.where((keys[0] >= keys[1]) == largest, first, second))
    choices = (np.minimum, np.maximum) if _includes_nan(flags) else (np.fmin, np.fmax)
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
    with np.errstate(all="ignore"):
        return _extreme_of_any(name, x, options, nargout)


def _extreme_of_value(function: Builtin, x: Any, options: Sequence[Any], nargout: int) -> Outputs:
    """Of a table's variables, or of dates, durations or ordinal categories."""
    if isinstance(x, Table):
        return (of_variables(function, x, *options),)
    is_pair = bool(options) and not is_empty(options[0])
    ranks = Ranks(x, options[0]) if is_pair else Ranks(x)
    if isinstance(ranks.owner, StringArray) or not getattr(ranks.owner, "ordinal", True):
        raise InvalidTypeError(f"{function.__name__} needs numbers, dates or ordinal categories, not {describe(x)}")
    if is_pair:
        return (ranks.restored(function(*ranks.numbers, *options[1:], nargout=1)),)
    return by_rank(function, x, *options, nargout=nargout)


def _linear_indices(shape: tuple[int, ...], dims: Sequence[Any], positions: AnyArray) -> Any:
    indices, axis, _ = to_reduce(np.arange(math.prod(shape)).reshape(shape, order="F"), dims, _FLAGS)
    return simplify(np.take_along_axis(indices, positions, axis) + 1.0)


def _extreme_along(array: AnyArray, dims: Sequence[Any], largest: bool, nargout: int) -> Outputs:
    shape = array.shape
    if shape == (0, 0):
        return np.empty((0, 0)), np.empty((0, 0))
    array, axis, flags = to_reduce(array, dims, _FLAGS)
    if array.shape[axis] == 0:
        return simplify(array.copy()), np.empty(array.shape)
    keys, includes_nan = sort_keys(array), _includes_nan(flags)
    choices = (np.minimum, np.maximum) if includes_nan else (np.fmin, np.fmax)
    best = choices[largest].reduce(keys, axis, keepdims=True)
    if nargout <= 1 and keys is array:
        return (simplify(best),)
    positions = ((keys == best) | np.isnan(keys) if includes_nan else keys == best).argmax(axis, keepdims=True)
    indices = _linear_indices(shape, dims, positions) if "linear" in flags else simplify(positions + 1.0)
    return simplify(best if keys is array else np.take_along_axis(array, positions, axis)), indices


def _extreme_of_any(name: str, x: Any, options: Sequence[Any], nargout: int) -> Outputs:
    largest = name == "max"
    if isinstance(x, (Table, *HOLDS_ELEMENTS)) or (options and isinstance(options[0], ArrayValue)):
        return _extreme_of_value(max if largest else min, x, options, nargout)
    values, flags = split_flags(options, ("all", *_FLAGS))
    if len(values) == 1 and not (flags and is_empty(values[0])) and "all" not in flags:
        return (_extreme_of_two(x, values[0], largest, flags),)
    if options and not (values and is_empty(values[0])):
        raise InvalidTypeError(f"{name} takes a dimension or a flag as in {name}(x, [], 2) or {name}(x, [], 'all')")
    return _extreme_along(_comparable(x), options[1:], largest, nargout)


@builtin(outputs="several", returns="reduction", bare=True, sign="kept")
def max(x: Any, *options: Any, nargout: int = 1) -> Outputs:
    """[m, i] = max(x), max(x, [], dim), max(x, [], 'all' | 'linear'), max(a, b): no NaN, unless 'includenan'."""
    if len(options) == 1 and type(x) in REALS and type(options[0]) in REALS:
        return (options[0] if options[0] > x or x != x else x,)
    return _extreme("max", x, options, nargout)


@builtin(outputs="several", returns="reduction", bare=True, sign="kept")
def min(x: Any, *options: Any, nargout: int = 1) -> Outputs:
    """[m, i] = min(x), min(x, [], dim), min(x, [], 'all' | 'linear'), min(a, b): no NaN, unless 'includenan'."""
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
    smallest, largest = bounds(x if isinstance(x, TIMES) else as_numeric(x), *options, nargout=2)
    return largest - smallest


def _leading(x: Any, count: Any, dim: Any, descending: bool) -> Outputs:
    array, axis = with_axis(_comparable(x), dim)
    order = stable_order(array, axis, descending)
    nan_last = np.isnan(np.take_along_axis(array, order, axis)).argsort(axis, "stable")
    order = np.take_along_axis(order, nan_last, axis)[(slice(None),) * axis + (slice(as_count(count, "k")),)]
    return simplify(np.take_along_axis(array, order, axis)), simplify(order + 1.0)


@builtin(outputs="several")
def maxk(x: Any, count: Any, dim: Any = None) -> Outputs:
    """[values, index] = maxk(x, k), maxk(x, k, dim): the k largest."""
    return by_rank(maxk, x, count, dim) if isinstance(x, ArrayValue) else _leading(x, count, dim, True)


@builtin(outputs="several")
def mink(x: Any, count: Any, dim: Any = None) -> Outputs:
    """[values, index] = mink(x, k), mink(x, k, dim): the k smallest."""
    return by_rank(mink, x, count, dim) if isinstance(x, ArrayValue) else _leading(x, count, dim, False)
