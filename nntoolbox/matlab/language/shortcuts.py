"""The subscripts that loops mostly use, found quickly. Each function gives None where the general rule is needed."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy import ndarray

from nntoolbox.values.classes import DOUBLE
from nntoolbox.values.model import AnyArray
from nntoolbox.values.subscripts import EVERYTHING

_SHORT_LIST = 64  # Up to here Python checks numbers quicker than NumPy does.


def element_at(array: AnyArray, subscripts: Sequence[Any]) -> tuple[int, ...] | None:
    """The place of the one element that plain numbers pick, if they do."""
    if array.ndim != 2 or not 0 < len(subscripts) < 3:
        return _element_of_pages(array.shape, subscripts)
    rows, columns = array.shape
    i = subscripts[0]
    if type(i) is not int:
        if type(i) is not float or not i.is_integer():
            return None
        i = int(i)
    if len(subscripts) == 1:
        return ((i - 1) % rows, (i - 1) // rows) if 0 < i <= rows * columns else None
    j = subscripts[1]
    if type(j) is not int:
        if type(j) is not float or not j.is_integer():
            return None
        j = int(j)
    return (i - 1, j - 1) if 0 < i <= rows and 0 < j <= columns else None


def _element_of_pages(shape: tuple[int, ...], subscripts: Sequence[Any]) -> tuple[int, ...] | None:
    """The last subscript runs on through the dimensions that have none."""
    place = [int(each) - 1 for each in subscripts if type(each) is int or (type(each) is float and each.is_integer())]
    if not 0 < len(place) == len(subscripts) <= len(shape):
        return None
    for length in shape[len(place) - 1 : -1]:
        place[-1:] = divmod(place[-1], length or 1)[::-1]
    return tuple(place) if all(0 <= at < length for at, length in zip(place, shape)) else None


def slice_at(subscript: Any, length: int) -> slice | None:
    kind = type(subscript)
    if kind is str:
        return EVERYTHING if subscript == ":" else None
    if kind is int or (kind is float and subscript.is_integer()):
        return slice(int(subscript) - 1, int(subscript)) if 0 < subscript <= length else None
    if kind is range and subscript.step > 0 and 0 < subscript.start < subscript.stop <= length + 1:
        return slice(subscript.start - 1, subscript.stop - 1, subscript.step)
    return None


def block_at(array: AnyArray, subscripts: Sequence[Any]) -> AnyArray | None:
    """A view of the part of a matrix that plain numbers, ranges and colons pick, if the subscripts are such."""
    if array.ndim != 2 or not array.size:
        return None
    rows, columns = array.shape
    if len(subscripts) == 2:
        i, j = slice_at(subscripts[0], rows), slice_at(subscripts[1], columns)
        return array[i, j] if i and j else None
    if len(subscripts) == 1 and type(subscripts[0]) is range and (part := slice_at(subscripts[0], rows * columns)):
        return array[:, part] if rows == 1 else array[part] if columns == 1 else None
    return None


def masked(array: AnyArray, mask: Any) -> AnyArray | None:
    """What a mask of the vector's own shape picks."""
    if type(mask) is not ndarray or mask.dtype.kind != "b" or mask.shape != array.shape or mask.size < 2:
        return None
    if array.ndim != 2 or 1 not in array.shape:
        return None
    return array[mask][None] if len(array) == 1 else array[mask][:, None]


def _positions(subscript: Any, length: int) -> AnyArray | None:
    if subscript.ndim != 2 or 1 not in subscript.shape or subscript.size < 2:
        return None
    if subscript.dtype is DOUBLE and subscript.size <= _SHORT_LIST:
        found = [int(each) - 1 for each in subscript.ravel().tolist() if 0 < each <= length and each.is_integer()]
        return np.array(found, np.intp) if len(found) == subscript.size else None
    return subscript.ravel().nonzero()[0] if subscript.dtype == bool and subscript.size <= length else None


def listed_at(array: AnyArray, subscripts: Sequence[Any]) -> tuple[tuple[Any, Any], tuple[int, int]] | None:
    """NumPy's key for a part of a matrix, and its shape, where one subscript is a mask or a short list."""
    if array.ndim != 2 or not array.size:
        return None
    rows, columns = array.shape
    if len(subscripts) == 2:
        i, j = subscripts
    elif len(subscripts) == 1 and (rows == 1) != (columns == 1):
        i, j = (1, subscripts[0]) if rows == 1 else (subscripts[0], 1)
    else:
        return None
    if type(i) is ndarray:
        if (run := slice_at(j, columns)) and (positions := _positions(i, rows)) is not None:
            return (positions, run), (len(positions), len(range(columns)[run]))
    elif type(j) is ndarray and (run := slice_at(i, rows)) and (positions := _positions(j, columns)) is not None:
        return (run, positions), (len(range(rows)[run]), len(positions))
    return None
