"""`x = [x, more]`, at a cost that does not depend on the size of `x`."""

from typing import Any

import numpy as np
from numpy import ndarray

from nntoolbox.matlab.language.concatenation import cat, horzcat, join_cells
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import DOUBLE
from nntoolbox.values.model import as_2d
from nntoolbox.values.storing import appended
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray
from nntoolbox.values.table import Table

_CELL_PARTS = frozenset({Cell, str, float, int, bool, ndarray, Struct})
_NUMBERS = frozenset({float, int})


def extend(dimension: int, own: Any, *parts: Any) -> Any:
    """x = extend(2, x, a, b): x = [x, a, b]. The result shares with `x`, so it must take its place."""
    axis, kind = dimension - 1, type(own)
    if kind is str and axis == 1:
        return horzcat(own, *parts)
    if kind is ndarray and own.dtype is DOUBLE and _NUMBERS.issuperset(map(type, parts)) and axis == 1:
        longer = appended(own, np.array([parts], float), axis)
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
    """x = prepend(2, a, b, x): x = [a, b, x], where the elements of a cell or struct array `x` are not copied."""
    own, axis = parts[-1], dimension - 1
    if type(own) is Cell and _CELL_PARTS.issuperset(map(type, parts)):
        return join_cells(parts, axis, kept=len(parts) - 1)
    if type(own) is StructArray and len(parts) == 2 and _is_element(parts[0], own, axis):
        return StructArray(np.concatenate([as_2d(parts[0].copy()), own.array], axis), own.fields)
    return horzcat(*parts) if axis == 1 else cat(dimension, *parts)


def _is_element(part: Any, structs: StructArray, axis: int) -> bool:
    is_vector = structs.array.ndim == 2 and axis < 2 and structs.shape[axis] == len(structs) > 0
    return is_vector and type(part) is Struct and tuple(part) == structs.fields
