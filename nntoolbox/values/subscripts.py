"""MATLAB's subscripts as NumPy's."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidIndexError, ShapeError
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.classes import class_name, defined
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.model import AnyArray, as_2d, as_numeric
from nntoolbox.values.rounding import FLINTMAX

EVERYTHING = slice(None)


class Subscript:
    """One subscript, counted from 0. `key` is a slice where that is possible, and otherwise a 1-D array."""

    __slots__ = ("count", "highest", "is_colon", "key", "shape")
    key: slice | AnyArray
    shape: tuple[int, ...]

    def __init__(self, value: Any, length: int) -> None:
        self.is_colon = isinstance(value, str) and value == ":"
        if self.is_colon:
            self.key, self.shape, self.count, self.highest = EVERYTHING, (length, 1), length, length
        elif (type(value) is int or (type(value) is float and value.is_integer())) and value > 0:
            self.highest = int(value)
            self.key, self.shape, self.count = slice(self.highest - 1, self.highest), (1, 1), 1
        elif type(value) is range and value and value.start > 0 and value.step > 0:
            self.count, self.highest = len(value), value[-1]
            self.key, self.shape = slice(value.start - 1, self.highest, value.step), (1, self.count)
        else:
            self.key, self.shape = _positions(value)
            self.count = len(self.key)
            self.highest = int(self.key.max()) + 1 if self.count else 0

    def positions(self) -> AnyArray:
        return np.arange(*self.key.indices(self.highest)) if isinstance(self.key, slice) else self.key


def _positions(value: Any) -> tuple[AnyArray, tuple[int, ...]]:
    array = np.arange(value.start, value.stop, value.step)[None] if type(value) is range else as_2d(defined(value))
    kind = array.dtype.kind
    if kind == "b":
        positions = array.ravel(order="F").nonzero()[0]
        if array.size == 1 or array.shape == (0, 0):
            return positions, (len(positions), len(positions))
        return positions, (1, len(positions)) if array.shape == (1, array.size) else (len(positions), 1)
    if kind in "Oc":
        raise InvalidIndexError(f"an index must be whole numbers or logicals, not a {class_name(value)}")
    numbers = as_numeric(array).ravel(order="F")
    if not numbers.size or (numbers.min() >= 1 and numbers.max() < FLINTMAX):
        positions = numbers.astype(np.intp)
        if not np.count_nonzero(positions != numbers):
            positions -= 1
            return positions, array.shape
    wrong = next(each for each in numbers.tolist() if not (1 <= each < FLINTMAX and each % 1 == 0))
    text = repr(wrong) if 0 < wrong % 1 < 1 else describe(wrong)
    raise InvalidIndexError(f"an index must be a whole number from 1, or a logical, but {text} was given")


def folded(shape: tuple[int, ...], count: int) -> tuple[int, ...]:
    """The shape that `count` subscripts see: the last one runs over all the remaining dimensions."""
    if count >= len(shape):
        return shape + (1,) * (count - len(shape))
    return (*shape[: count - 1], math.prod(shape[count - 1 :]))


def numpy_key(subscripts: Sequence[Subscript]) -> tuple[Any, ...]:
    keys = tuple([each.key for each in subscripts])
    if sum([type(each) is not slice for each in keys]) < 2:
        return keys
    return np.ix_(*[each.positions() for each in subscripts])


def require_inside(subscripts: Sequence[Subscript], shape: tuple[int, ...]) -> None:
    for place, (subscript, length) in enumerate(zip(subscripts, folded(shape, len(subscripts)))):
        if subscript.highest > length:
            where = f" in position {place + 1}" if len(subscripts) > 1 else ""
            raise InvalidIndexError(
                f"index {subscript.highest}{where} is past the end of a {size_text(shape)} array; "
                f"it can be at most {length}"
            )


def trimmed(array: AnyArray) -> AnyArray:
    """Without the dimensions of length one that follow the second."""
    while array.ndim > 2 and array.shape[-1] == 1:
        array = array[..., 0]
    return array


def vector_view(array: AnyArray) -> AnyArray | None:
    """The elements in MATLAB's order as a 1-D view, if their layout allows one."""
    if array.ndim == 2 and 1 in array.shape:
        return array[0] if len(array) == 1 else array[:, 0]
    return array.ravel(order="F") if array.flags.f_contiguous else None


def _select_linear(array: AnyArray, value: Any) -> AnyArray:
    subscript = Subscript(value, array.size)
    require_inside([subscript], array.shape)
    flat = vector_view(array)
    if flat is not None:
        found = flat[subscript.key].copy()
    elif subscript.is_colon:
        found = array.flatten("F")
    else:
        found = array[np.unravel_index(subscript.positions(), array.shape, order="F")]
    shape = subscript.shape
    # A vector indexed by a vector keeps its own direction.
    is_vector = array.size != 1 and sum([length != 1 for length in array.shape]) == 1
    if is_vector and not subscript.is_colon and len(shape) == 2 and 1 in shape:
        shape = tuple([1 if length == 1 else subscript.count for length in array.shape])
    return found.reshape(shape, order="F")


def select(array: AnyArray, values: Sequence[Any]) -> AnyArray:
    """A new array of the elements that the subscripts pick."""
    if len(values) < 2:
        return trimmed(_select_linear(array, values[0])) if values else array.copy()
    shape = folded(array.shape, len(values))
    subscripts = list(map(Subscript, values, shape))
    require_inside(subscripts, array.shape)
    found = array.reshape(shape, order="F")[numpy_key(subscripts)]
    return trimmed(found if found.base is None else found.copy("K"))


def aligned(x: AnyArray, y: AnyArray, symbol: str) -> tuple[AnyArray, AnyArray]:
    """MATLAB pads a shape with ones at its end, where NumPy pads at its start."""
    if x.shape == y.shape:
        return x, y
    shapes = [each.shape + (1,) * (max(x.ndim, y.ndim) - each.ndim) for each in (x, y)]
    if any(m != n and 1 not in (m, n) for m, n in zip(*shapes)):
        hint = " Transpose one of them." if x.shape == y.shape[::-1] else ""
        raise ShapeError(f"the sizes {size_text(x.shape)} and {size_text(y.shape)} do not agree for {symbol}.{hint}")
    require_memory(math.prod(map(max, *shapes)), f"the result of {symbol}", "Is one a row and the other a column?")
    return x.reshape(shapes[0]), y.reshape(shapes[1])
