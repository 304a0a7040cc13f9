"""Writing into, growing, shrinking and joining arrays, whatever they hold."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np

from nntoolbox.errors import InvalidIndexError, ShapeError, require_memory
from nntoolbox.values.formats import size_text
from nntoolbox.values.model import AnyArray
from nntoolbox.values.subscripts import Subscript, folded, numpy_key, require_inside, trimmed, vector_view

Filler = Callable[[], Any] | None
_DIRECTIONS = {0: "stacked: they need as many columns", 1: "put side by side: they need as many rows"}


class _Room(np.ndarray[Any, Any]):
    """Zeros behind an array that has grown, so that appending in a loop does not copy it every time."""


def _with_room(array: AnyArray, shape: tuple[int, ...], order: Literal["C", "F"]) -> AnyArray:
    size, room = shape[0] * shape[1], array.base
    is_in_order = array.flags.c_contiguous if order == "C" else array.flags.f_contiguous
    if type(room) is _Room and size <= room.size and is_in_order:
        return np.ndarray(shape, array.dtype, room, order=order)
    room = _Room(max(size, 2 * array.size), array.dtype)
    room[...] = np.zeros((), array.dtype)
    larger: AnyArray = np.ndarray(shape, array.dtype, room, order=order)
    larger[: len(array), : array.shape[1]] = array
    return larger


def grown(array: AnyArray, shape: tuple[int, ...], filler: Filler = None) -> AnyArray:
    """`array` in the corner of a larger one. `filler` makes each new element, where that is not zero."""
    if math.prod(shape) > 1 << 20:
        require_memory(math.prod(shape), f"a {size_text(shape)} array", "Check the index.")
    if array.size and len(shape) == array.ndim == 2 and filler is None and array.dtype.kind != "O":
        if shape[0] == len(array):
            return _with_room(array, shape, "F")
        if shape[1] == array.shape[1]:
            return _with_room(array, shape, "C")
    larger = np.zeros(shape, array.dtype)
    is_new = np.ones(shape, bool)
    if array.size:
        corner = tuple(map(slice, folded(array.shape, len(shape))))
        larger[corner] = array.reshape(folded(array.shape, len(shape)))
        is_new[corner] = False
    if filler:
        for place in zip(*is_new.nonzero()):
            larger[place] = filler()
    return larger


def _store_linear(array: AnyArray, value: Any, source: AnyArray, filler: Filler) -> AnyArray:
    subscript = Subscript(value, array.size)
    if source.size not in (1, subscript.count):
        raise ShapeError(f"{subscript.count} element(s) cannot be assigned a {size_text(source.shape)} array")
    if subscript.highest > array.size:
        if array.ndim == 2 and len(array) <= 1:
            array = grown(array, (1, subscript.highest), filler)
        elif array.shape[1:] == (1,):
            array = grown(array, (subscript.highest, 1), filler)
        else:
            raise InvalidIndexError(
                f"index {subscript.highest} is past the end of a {size_text(array.shape)} array, "
                "which one index cannot grow; give a row and a column"
            )
    flat = vector_view(array)
    if flat is None:
        array[np.unravel_index(subscript.positions(), array.shape, order="F")] = source.ravel(order="F")
    else:
        flat[subscript.key] = source.ravel(order="F")
    return array


def _open_lengths(values: Sequence[Any], source: AnyArray) -> list[int]:
    """What each colon stands for when the array is still `[]`: a length of the right side."""
    subscripts = [Subscript(each, 0) for each in values]
    places = [at for at, each in enumerate(subscripts) if each.is_colon or each.count != 1]
    if len(places) == len(values) or len(places) == source.ndim:
        sizes = list(source.shape)
    else:
        sizes = [length for length in source.shape if length != 1]
    lengths = [1] * len(values)
    for at, length in zip(places, sizes):
        lengths[at] = length
    return lengths


def store(array: AnyArray, values: Sequence[Any], source: AnyArray, filler: Filler = None) -> AnyArray:
    """`array(values) = source`, in place unless the array has to grow."""
    if not values:
        raise InvalidIndexError("an assignment needs an index between its brackets")
    if len(values) == 1:
        return _store_linear(array, values[0], source, filler)
    shape = folded(array.shape, len(values))
    subscripts = list(map(Subscript, values, shape if any(array.shape) else _open_lengths(values, source)))
    counts = tuple([each.count for each in subscripts])
    if source.size != 1 and [n for n in counts if n != 1] != [n for n in source.shape if n != 1]:
        if not source.size and not math.prod(counts):
            return array
        raise ShapeError(f"the left side is {size_text(counts)}, but the right side is {size_text(source.shape)}")
    wanted = tuple([max(length, each.highest) for length, each in zip(shape, subscripts)])
    if wanted != shape:
        if len(values) < array.ndim:
            raise InvalidIndexError(f"a {size_text(array.shape)} array cannot grow through {len(values)} indices")
        array = grown(array, wanted, filler)
    target = array if array.shape == wanted else array.reshape(wanted, order="F")
    target[numpy_key(subscripts)] = source.reshape(counts if source.size != 1 else (1,) * len(counts), order="F")
    return trimmed(target if len(values) >= array.ndim else target.reshape(array.shape, order="F"))


def without(array: AnyArray, values: Sequence[Any]) -> AnyArray:
    """`array(values) = []`."""
    if not values:
        raise InvalidIndexError("a deletion needs an index between its brackets")
    shape = folded(array.shape, len(values))
    subscripts = list(map(Subscript, values, shape))
    if len(values) == 1:
        [subscript] = subscripts
        require_inside(subscripts, array.shape)
        if subscript.is_colon or not subscript.count:
            return np.empty((0, 0), array.dtype) if subscript.is_colon else array
        kept = np.delete(array.ravel(order="F"), subscript.key)
        return kept[:, None] if array.shape[1:] == (1,) and len(array) > 1 else kept[None]
    chosen = [at for at, each in enumerate(subscripts) if not each.is_colon]
    partial = [at for at in chosen if not np.array_equal(np.unique(subscripts[at].positions()), np.arange(shape[at]))]
    if len(partial) > 1:
        if not all(each.count for each in subscripts):
            return array
        raise InvalidIndexError("only whole rows or columns can be deleted: every index but one must be ':'")
    require_inside(subscripts, array.shape)
    axis = (partial or chosen or [0])[0]
    return trimmed(np.delete(array.reshape(shape, order="F"), subscripts[axis].key, axis))


def concatenated(arrays: list[AnyArray], axis: int) -> AnyArray:
    """Empty arrays that do not fit are left out, as in MATLAB."""
    dimensions = max(axis + 1, *(each.ndim for each in arrays))
    arrays = [each for each in arrays if each.shape != (0, 0)] or arrays[: 1 if axis < 2 else None]
    padded = [each.reshape(each.shape + (1,) * (dimensions - each.ndim)) for each in arrays]

    def across(array: AnyArray) -> tuple[int, ...]:
        return array.shape[:axis] + array.shape[axis + 1 :]

    model = next((each for each in padded if each.size), padded[0])
    for each in padded:
        if each.size and across(each) != across(model):
            how = _DIRECTIONS.get(axis, f"joined along dimension {axis + 1}")
            raise ShapeError(f"a {size_text(model.shape)} array and a {size_text(each.shape)} one cannot be {how}")
    return np.concatenate([each for each in padded if across(each) == across(model)], axis)
