"""`x = [x, more]`, `x = [more, x]` and `x = x(2:end)`, at a cost that does not depend on the size of `x`."""

from typing import Any

import numpy as np
from numpy import ndarray

from nntoolbox.matlab.language.concatenation import DOUBLES, cat, horzcat, join_cells
from nntoolbox.matlab.language.indexing import index
from nntoolbox.matlab.language.shortcuts import block_at
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import DOUBLE
from nntoolbox.values.model import AnyArray, as_2d, like
from nntoolbox.values.storing import appended, grown_by_one
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray
from nntoolbox.values.table import Table

_CELL_PARTS = frozenset({Cell, str, float, int, bool, ndarray, Struct})
_LONG = 1024  # Elements. A shorter array is copied in less time than it takes to spare that.


class _RoomInFront(ndarray[Any, Any]):
    """Spare memory before an array. Only the array that fills all of `used` may grow into it."""

    used: int


def extend(dimension: int, own: Any, *parts: Any) -> Any:
    """x = extend(2, x, a, b): x = [x, a, b]. The result shares with `x`, so it must take its place."""
    axis, kind = dimension - 1, type(own)
    longer: Any
    if kind is str and axis == 1:
        return horzcat(own, *parts)
    if kind is ndarray and axis < 2 and own.ndim == 2 and own.dtype is DOUBLE and DOUBLES.issuperset(map(type, parts)):
        if len(parts) == 1 == own.shape[1 - axis] and own.size:
            longer = grown_by_one(own, (1, own.size + 1) if axis else (own.size + 1, 1))
            longer[-1, -1] = parts[0]
            return longer
        longer = appended(own, np.array([parts], float) if axis else np.array([parts], float).T, axis)
    elif kind is Cell and _CELL_PARTS.issuperset(map(type, parts)):
        return join_cells([own, *parts], axis, kept=0)
    else:
        longer = own
        for part in parts:
            if (longer := _with_part(longer, part, axis)) is None:
                break
    return cat(dimension, own, *parts) if longer is None else longer


def _with_part(own: Any, part: Any, axis: int) -> Any:
    """None where the class changes or the sizes differ, which the general rule deals with."""
    kind = type(own)
    if kind is ndarray:
        is_plain = type(part) in (ndarray, float, int, bool, str) or isinstance(part, np.generic)
        return appended(own, as_2d(part), axis) if is_plain and own.ndim > 1 and own.dtype.kind in "biufU" else None
    if kind is StructArray and type(part) in (Struct, StructArray):
        return _with_structs(own, part, axis)
    if isinstance(own, Table):
        return own.with_more_rows(part) if axis == 0 else None
    if isinstance(own, ArrayValue) and (kind is type(part) or isinstance(part, str)):
        return own.with_more(part, axis)
    return None


def _with_structs(own: StructArray, part: Any, axis: int) -> StructArray | None:
    names = own.fields
    if names != (tuple(part) if type(part) is Struct else part.fields):
        return None
    array = appended(own.array, as_2d(copy_value(part)), axis)
    return None if array is None else StructArray(array, names)


def prepend(dimension: int, *parts: Any) -> Any:
    """x = prepend(2, a, b, x): x = [a, b, x]. The result shares with `x`, so it must take its place."""
    own, axis = parts[-1], dimension - 1
    if type(own) is Cell and _CELL_PARTS.issuperset(map(type, parts)):
        longer = _with_front(own.array, join_cells(parts[:-1], axis).array, axis) if len(own) > _LONG else None
        return join_cells(parts, axis, kept=len(parts) - 1) if longer is None else Cell.wrap(longer)
    if type(own) is StructArray and len(parts) == 2 and _is_element(parts[0], own, axis):
        first = as_2d(parts[0].copy())
        longer = _with_front(own.array, first, axis)
        return StructArray(np.concatenate([first, own.array], axis) if longer is None else longer, own.fields)
    is_long = type(own) is ndarray and own.size > _LONG and len(parts) == 2 and type(parts[0]) in (ndarray, float, int)
    if is_long and (longer := _with_front(own, as_2d(parts[0]), axis)) is not None:
        return longer
    return horzcat(*parts) if axis == 1 else cat(dimension, *parts)


def _with_front(own: AnyArray, front: AnyArray, axis: int) -> AnyArray | None:
    """None unless the two fit as they are."""
    if not (own.ndim == front.ndim == 2 and axis < 2 and own.dtype == front.dtype and front.size):
        return None
    if own.shape[1 - axis] != front.shape[1 - axis]:
        return None
    order: Any = "F" if axis else "C"
    size, room = own.size + front.size, getattr(own.base, "base", None)
    if type(room) is _RoomInFront and room.used == own.size and size <= room.size and own.flags[order]:
        flat = own.base[-size:]  # type: ignore[index]
    else:
        room = _RoomInFront(size * 3 // 2, own.dtype)
        flat = room.view(ndarray)[-size:]
        flat[front.size :] = own.ravel(order)
    room.used, flat[: front.size] = size, front.ravel(order)
    return flat.reshape((len(own), -1) if axis else (-1, own.shape[1]), order=order)


def shortened(own: Any, *subscripts: Any) -> Any:
    """x = shortened(x, span(2, end(x))): x = x(2:end). The result shares with `x`, so it must take its place."""
    array = own.array if type(own) in (Cell, StructArray) else own
    if type(array) is ndarray and array.size > _LONG:
        block = block_at(array, subscripts)
        if block is not None and 2 * block.size > array.size:  # A small part would keep all the memory.
            return like(block, own)
    return index(own, *subscripts)


def _is_element(part: Any, structs: StructArray, axis: int) -> bool:
    is_vector = structs.array.ndim == 2 and axis < 2 and structs.shape[axis] == len(structs) > 0
    return is_vector and type(part) is Struct and tuple(part) == structs.fields
