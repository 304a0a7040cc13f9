"""MATLAB's cell array, counted from 1."""

import copy
import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from nntoolbox.errors import InvalidIndexError, InvalidTypeError, ShapeError
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.formats import describe, same_value, size_text
from nntoolbox.values.rounding import FLINTMAX

_UNCHANGING = (float, str, int)
_FEW = 20  # Elements, above which a look at their types is quicker than copying each.


class Cell:
    """A cell array. `c[1, 2]` is MATLAB's `c{1,2}`, `c[-1]` is `c{end}` and `c[[1, 3]]` is `c([1 3])`.

    `Cell(items)` is one row. `Cell(items, shape)` fills that shape column by column, and
    `Cell(shape=(2, 3))` holds empty matrices. `array` is the NumPy object array behind it.

    >>> c = Cell([10, 20, 30])
    >>> c[1], c[-1], len(c)
    (10, 30, 3)
    """

    __slots__ = ("array",)
    array: NDArray[np.object_]

    def __init__(self, items: Iterable[Any] = (), shape: tuple[int, ...] | None = None) -> None:
        if isinstance(items, str | set | frozenset) or not np.iterable(items):
            raise InvalidTypeError(f"Cell takes a list of its elements, as in Cell([a, b]), not {items!r}")
        elements = list(items)
        if shape is None:
            shape = items.shape if isinstance(items, Cell) else (min(len(elements), 1), len(elements))
        elif not (isinstance(shape, tuple | list) and len(shape) > 1 and all(map(_is_length, shape))):
            raise ShapeError(f"the shape of a Cell is two or more whole numbers, as in (2, 3), not {describe(shape)}")
        if not elements:
            self.array = _empties(shape)
        elif len(elements) == math.prod(shape):
            self.array = np.fromiter(elements, object, len(elements)).reshape(shape, order="F")
        else:
            raise ShapeError(f"{len(elements)} elements cannot fill a {size_text(shape)} cell")

    @staticmethod
    def wrap(array: NDArray[np.object_]) -> "Cell":
        """The cell over an object array of two or more dimensions, which it shares."""
        cell = Cell.__new__(Cell)
        cell.array = array
        return cell

    @property
    def shape(self) -> tuple[int, ...]:
        return self.array.shape

    @property
    def T(self) -> "Cell":
        return Cell.wrap(self.array.T.copy())

    def copy(self) -> "Cell":
        """MATLAB's assignment: a cell that shares nothing changeable with this one."""
        array = self.array
        if array.size > _FEW and set(map(type, array.flat)).issubset(_UNCHANGING):  # Such as a table's column of texts.
            return Cell.wrap(array.copy())
        return Cell.wrap(np.fromiter(map(copy_value, array.flat), object, array.size).reshape(array.shape))

    def __len__(self) -> int:
        return self.array.size

    def __iter__(self) -> Iterator[Any]:
        return iter(self.array.ravel(order="F"))

    def __reversed__(self) -> Iterator[Any]:
        return iter(self.array.ravel(order="F")[::-1])

    def __getitem__(self, key: Any) -> Any:
        found = self.array[self.locate(key)]
        if _is_single(key):
            return found
        if found.ndim > 1:
            return Cell.wrap(found)
        as_column = isinstance(key, slice) or (self.shape[0] > 1 and self.shape[1] == 1)
        return Cell.wrap(found[:, None] if as_column else found[None, :])

    def __setitem__(self, key: Any, value: Any) -> None:
        self._grow(key)
        if _is_single(key):
            self.array[self.locate(key)] = value
            return
        where = self.locate(key)
        shape = self.array[where].shape
        if not isinstance(value, Cell) or len(value) not in (1, math.prod(shape)):
            raise ShapeError(f"{math.prod(shape)} elements need a Cell of as many, not {describe(value)}")
        self.array[where] = value.array.reshape(shape if len(value) != 1 else -1, order="F")

    def __delitem__(self, key: Any) -> NoReturn:
        raise InvalidTypeError("a Cell's elements cannot be deleted in place; pick those to keep, as in c = c[[1, 3]]")

    def locate(self, key: Any) -> Any:
        """The NumPy index into `array` that MATLAB's index `key` stands for."""
        if not isinstance(key, tuple):
            return np.unravel_index(_positions(key, len(self)), self.shape, order="F")
        if len(key) != self.array.ndim:
            raise InvalidIndexError(f"a {size_text(self.shape)} cell cannot take {len(key)} indices")
        positions = tuple(_positions(each, length) for each, length in zip(key, self.shape))
        return positions if _is_single(key) else np.ix_(*map(np.atleast_1d, positions))

    def _grow(self, key: Any) -> None:
        shape = self.shape
        if isinstance(key, tuple):
            if len(key) != len(shape):
                return
            wanted = tuple(max(length, _highest(each)) for each, length in zip(key, shape))
        elif _highest(key) <= len(self):
            return
        elif shape[0] <= 1:
            wanted = (1, _highest(key))
        else:
            wanted = (_highest(key), 1) if shape[1:] == (1,) else shape
        if wanted != shape:
            grown = _empties(wanted)
            if len(self):
                grown[tuple(map(slice, shape))] = self.array
            self.array = grown

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Cell) and other.shape != self.shape:
            return False
        if not isinstance(other, Cell | list | tuple):
            return NotImplemented
        return len(other) == len(self) and all(map(same_value, self, other))

    __hash__ = None  # type: ignore[assignment]

    def __array__(self, *args: Any, **options: Any) -> NoReturn:
        raise InvalidTypeError("a Cell is not a numeric array; join its elements with cell2mat(c)")

    def __reduce__(self) -> tuple[Any, ...]:
        return Cell, (list(self), self.shape)

    def __repr__(self) -> str:
        if self.array.ndim > 2 or not 0 < len(self) <= 24:
            return f"{{{size_text(self.shape)} cell}}"
        return "{" + "; ".join(", ".join(map(describe, row)) for row in self.array) + "}"


class DeferredCell(Cell):
    """A costly cell that is made when it is first used. Until then, copies and pickles stay small."""

    __slots__ = ("_make",)

    def __init__(self, make: Callable[[], Cell]) -> None:
        self._make: Callable[[], Cell] | None = make

    def __getattr__(self, name: str) -> Any:
        if name == "array" and (make := self._make):
            self.array, self._make = make().array, None
        return object.__getattribute__(self, name)

    def copy(self) -> Cell:
        return DeferredCell(make) if (make := self._make) else super().copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return (DeferredCell, (make,)) if (make := self._make) else super().__reduce__()


def copy_value(value: Any) -> Any:
    """An independent copy of any value that a cell or struct may hold."""
    if isinstance(value, _UNCHANGING) or value is None:
        return value
    if isinstance(value, np.ndarray):
        return np.array(value)
    if isinstance(value, list | dict):
        return copy.deepcopy(value)
    own_copy = getattr(type(value), "copy", None)
    return own_copy(value) if own_copy else value


def _empties(shape: tuple[int, ...]) -> NDArray[np.object_]:
    require_memory(math.prod(shape), f"a {size_text(shape)} cell", "Check the size or index.")
    array = np.empty(shape, object)
    array.fill(np.empty((0, 0)))
    return array


def _is_length(value: Any) -> bool:
    return isinstance(value, int | np.integer) and bool(value >= 0)


def _is_single(key: Any) -> bool:
    if isinstance(key, tuple):
        return all(map(_is_single, key))
    return isinstance(key, int | float | np.number)


def _highest(index: Any) -> int:
    return 0 if isinstance(index, slice) else int(np.max(_whole_numbers(index), initial=0))


def _whole_numbers(index: Any) -> Any:
    if type(index) is int:
        return index
    try:
        numbers = np.asarray(index)
    except ValueError:
        raise InvalidIndexError(f"a cell index must be a whole number or a list of them, not {index!r}") from None
    if numbers.dtype.kind == "b" and numbers.ndim:
        return np.flatnonzero(numbers.ravel(order="F")) + 1
    if numbers.dtype.kind not in "iuf" or not (abs(numbers) < FLINTMAX).all() or (numbers % 1).any():
        raise InvalidIndexError(f"a cell index must be a whole number, not {index!r}")
    return int(numbers) if _is_single(index) else numbers.astype(np.intp).ravel(order="F")


def _positions(index: Any, length: int) -> Any:
    """MATLAB's index along one dimension, counted from 0."""
    if isinstance(index, slice):
        if index != slice(None):
            raise InvalidIndexError(
                "a cell takes no slice but ':', because MATLAB's a:b includes b and Python's does not; "
                "write c[range(a, b + 1)]"
            )
        return np.arange(length)
    numbers = _whole_numbers(index)
    for number in (numbers,) if isinstance(numbers, int) else numbers:
        if number == 0:
            raise InvalidIndexError("cells count from 1, as in MATLAB: c{1} is c[1], and c{end} is c[-1]")
        if abs(number) > length:
            raise InvalidIndexError(f"index {number} is past the end of the cell, which has {length} there")
    return numbers - 1 + (numbers < 0) * (length + 1)
