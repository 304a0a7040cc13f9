"""Writing into, growing, shrinking and joining arrays, whatever they hold."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np

from nntoolbox.errors import InvalidIndexError, ShapeError
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.formats import size_text
from nntoolbox.values.model import AnyArray
from nntoolbox.values.subscripts import Subscript, folded, numpy_key, require_inside, trimmed, vector_view

Filler = Callable[[], Any] | None
_SURELY_FITS = 1 << 20
_DIRECTIONS = {0: "stacked: they need as many columns", 1: "put side by side: they need as many rows"}


class _Room(np.ndarray[Any, Any]):
    """Spare memory behind an array that has grown, so that appending in a loop does not copy it every time.

    Only an array that fills all of `used` may grow into it, so no two arrays ever claim the same new elements.
    """

    used: int


def _room_of(array: AnyArray) -> _Room | None:
    room = getattr(array.base, "base", None)
    return room if type(room) is _Room and room.used == array.size and room.dtype == array.dtype else None


def _with_room(array: AnyArray, shape: tuple[int, ...], axis: int) -> AnyArray:
    """`array`, longer along its first or last axis. The new elements are not set."""
    size, room = math.prod(shape), _room_of(array)
    order: Literal["C", "F"] = "F" if axis else "C"
    if room is not None and size <= room.size and array.flags[order]:
        room.used = size
        return array.base[:size].reshape(shape, order=order)  # type: ignore[index]
    if size > _SURELY_FITS:
        require_memory(size, f"a {size_text(shape)} array", "Check the index.")
    room = _Room(max(size, array.size * 3 // 2 + 8), array.dtype)
    room.used = size
    larger = room.view(np.ndarray)[:size].reshape(shape, order=order)
    larger[tuple(map(slice, array.shape))] = array
    return larger


def appended(array: AnyArray, more: AnyArray, axis: int) -> AnyArray | None:
    """The two joined, or None unless they fit as they are. The result may share memory with `array`."""
    if array.ndim != more.ndim or axis >= array.ndim:
        array, more = (each.reshape(folded(each.shape, max(axis + 1, array.ndim, more.ndim))) for each in (array, more))
    old, new = array.shape, more.shape
    if not array.size or not more.size or array.dtype != more.dtype:
        return None
    if axis == 0 and old[1:] == new[1:]:
        larger = _with_room(array, (old[0] + new[0], *old[1:]), axis)
        larger[old[0] :] = more
    elif axis == len(old) - 1 and old[:-1] == new[:-1]:
        larger = _with_room(array, (*old[:-1], old[-1] + new[-1]), axis)
        larger[..., old[-1] :] = more
    else:
        return None
    return larger


def without_end(matrix: AnyArray, axis: int, is_last: bool) -> AnyArray:
    """A view without the first or last row or column, for stacks and queues. `matrix` is given up."""
    kept = slice(-1) if is_last else slice(1, None)
    shorter = matrix[:, kept] if axis else matrix[kept]
    if is_last and (room := _room_of(matrix)) is not None and matrix.flags["F" if axis else "C"]:
        room.used = shorter.size
    return shorter


def grown(array: AnyArray, shape: tuple[int, ...], filler: Filler = None) -> AnyArray:
    """`array` in the corner of a larger one. `filler` makes each new element, where that is not zero."""
    if array.size and array.ndim != len(shape):
        array = array.reshape(folded(array.shape, len(shape)))
    if array.size and shape[:-1] == array.shape[:-1]:
        larger = _with_room(array, shape, len(shape) - 1)
        _fill(larger[..., array.shape[-1] :], filler)
    elif array.size and shape[1:] == array.shape[1:]:
        larger = _with_room(array, shape, 0)
        _fill(larger[len(array) :], filler)
    else:
        require_memory(math.prod(shape), f"a {size_text(shape)} array", "Check the index.")
        larger = np.zeros(shape, array.dtype)
        if filler:
            _fill(larger, filler)
        if array.size:
            larger[tuple(map(slice, array.shape))] = array
    return larger


def grown_by_one(vector: AnyArray, shape: tuple[int, int]) -> AnyArray:
    """As `grown`, but the new element is not set."""
    room, size = _room_of(vector), vector.size + 1
    if room is not None and size <= room.size and vector.flags.forc:
        room.used = size
        return vector.base[:size].reshape(shape)  # type: ignore[index]
    return _with_room(vector, shape, int(shape[0] == 1)) if vector.size else np.empty(shape, vector.dtype)


def _fill(part: AnyArray, filler: Filler) -> None:
    if filler is None:
        part.fill("" if part.dtype.kind == "U" else 0)
    else:
        part[...] = np.fromiter((filler() for _ in range(part.size)), part.dtype, part.size).reshape(part.shape)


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
