"""What is known of a value: its class, the shapes that it may have, and a few facts about its numbers."""

from collections.abc import Callable, Iterable
from functools import cache, reduce
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import class_name
from nntoolbox.values.model import String
from nntoolbox.values.struct_array import StructArray

# Shapes, as bits. A row or a column has any length but 1, and a matrix has no dimension of length 1.
SCALAR, ROW, COLUMN, MATRIX, NOTHING, PAGED, DEEPER = (1 << bit for bit in range(7))
VECTOR = SCALAR | ROW | COLUMN
FLAT = VECTOR | MATRIX | NOTHING  # Two dimensions. NOTHING is 0x0, and PAGED has three.
ANY_SHAPE = FLAT | PAGED | DEEPER

# What may be true of the numbers, as bits.
NEGATIVE = 1
PYTHON_INT = 2  # Held as a Python int, whose arithmetic never rounds.
PYTHON_FLOAT = 4
VARYING = 8  # Depends on the data's values, and not only on literals and sizes.
ANY_MARKS = NEGATIVE | PYTHON_INT | PYTHON_FLOAT | VARYING

LARGEST_COUNT = 2**20  # A larger literal is written as a float.
INTEGER_CLASSES = frozenset(f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64))


class Kind(NamedTuple):
    """`class_name` is MATLAB's, except that "double" is real, "complex" is not, and "any" is unknown."""

    class_name: str
    shape: int = ANY_SHAPE
    marks: int = ANY_MARKS

    def fits(self, shapes: int) -> bool:
        """Whether it surely has one of these shapes."""
        return bool(self.shape) and not self.shape & ~shapes

    @property
    def is_scalar(self) -> bool:
        return self.shape == SCALAR

    @property
    def is_double(self) -> bool:
        return self.class_name == "double"

    @property
    def is_real(self) -> bool:
        """Whether arithmetic on it is in real doubles."""
        return self.class_name in ("double", "logical")

    @property
    def is_numeric(self) -> bool:
        """Whether it is held as a NumPy array, or as one element of it."""
        return self.class_name in ("double", "logical", "complex", "single") or self.class_name in INTEGER_CLASSES

    @property
    def is_number(self) -> bool:
        return self.class_name == "double" and self.shape == SCALAR

    @property
    def is_count(self) -> bool:
        """Whether `run` holds it as a Python int, small enough for a double to hold exactly."""
        return self.is_number and self.marks & (PYTHON_INT | PYTHON_FLOAT) == PYTHON_INT

    @property
    def is_bool(self) -> bool:
        return self.class_name == "logical" and self.shape == SCALAR

    @property
    def is_text(self) -> bool:
        """Whether it is held as a `str`."""
        return self.class_name == "char" and self.fits(SCALAR | ROW | NOTHING)

    @property
    def is_struct(self) -> bool:
        return self.class_name == "struct" and self.shape == SCALAR


UNSEEN = Kind("", 0, 0)  # No value has reached it yet.
ANYTHING = Kind("any")
COUNT = Kind("double", SCALAR, PYTHON_INT)
BOOL = Kind("logical", SCALAR, VARYING)
NETWORK = Kind("network", SCALAR)


def joined(first: Kind, second: Kind) -> Kind:
    """What holds for a value that is one or the other."""
    if first is second or not second.class_name:
        return first
    if not first.class_name:
        return second
    shared = first.class_name if first.class_name == second.class_name else "any"
    return Kind(shared, first.shape | second.shape, first.marks | second.marks)


def join_all(kinds: Iterable[Kind]) -> Kind:
    return reduce(joined, kinds, UNSEEN)


def shape_of(size: tuple[int, ...]) -> int:
    if len(size) > 2:
        return PAGED if len(size) == 3 else DEEPER
    rows, columns = (1, 1, *size)[-2:]
    return NOTHING if rows == columns == 0 else with_lengths(rows == 1, columns == 1)


def with_lengths(has_one_row: bool, has_one_column: bool) -> int:
    if has_one_row:
        return SCALAR if has_one_column else ROW
    return COLUMN if has_one_column else MATRIX


def size_of(value: Any) -> tuple[int, ...]:
    if isinstance(value, str):
        return (1, 1) if isinstance(value, String) else (min(len(value), 1), len(value))
    if isinstance(value, np.ndarray | Cell | StructArray) or hasattr(type(value), "matlab_class"):
        return tuple(value.shape) if hasattr(type(value), "shape") else (1, 1)
    return (min(len(value), 1), len(value)) if isinstance(value, list | tuple | range) else (1, 1)


def kind_of(value: Any) -> Kind:
    """The class and shape of a value. Nothing is said of its numbers, since those change."""
    if type(value) is int:
        return Kind("double", SCALAR, NEGATIVE | VARYING | PYTHON_INT)
    if isinstance(value, float) and not isinstance(value, np.generic) and type(value) is not float:
        return Kind("graphics", SCALAR)
    is_complex = isinstance(value, complex) or (isinstance(value, np.ndarray) and value.dtype == complex)
    return Kind("complex" if is_complex else class_name(value), shape_of(size_of(value)), ANY_MARKS & ~PYTHON_INT)


def each_shape(shapes: int) -> list[int]:
    return [1 << bit for bit in range(shapes.bit_length()) if shapes >> bit & 1]


def for_each_pair(rule: Callable[[int, int], int]) -> Callable[[int, int], int]:
    """A rule for two flat shapes, as one for any two sets of shapes. `rule` gives 0 where MATLAB gives an error."""

    @cache
    def combined(first: int, second: int) -> int:
        if (first | second) & ~FLAT:
            return ANY_SHAPE
        shapes = 0
        for one in each_shape(first):
            for other in each_shape(second):
                shapes |= rule(one, other)
        return shapes or FLAT

    return combined


def has_one_row(shape: int) -> bool:
    return bool(shape & (SCALAR | ROW))


def has_one_column(shape: int) -> bool:
    return bool(shape & (SCALAR | COLUMN))


@for_each_pair
def _expanded(first: int, second: int) -> int:
    if NOTHING in (first, second):
        return NOTHING
    return with_lengths(has_one_row(first) and has_one_row(second), has_one_column(first) and has_one_column(second))


def expanded(first: int, second: int) -> int:
    """The shapes of `a + b`."""
    return second if first == SCALAR else first if second == SCALAR else _expanded(first, second)


@for_each_pair
def _multiplied(first: int, second: int) -> int:
    if SCALAR in (first, second):
        return second if first == SCALAR else first
    if has_one_column(first) != has_one_row(second):
        return 0
    return NOTHING if first == second == NOTHING else with_lengths(has_one_row(first), has_one_column(second))


def multiplied(first: int, second: int) -> int:
    """The shapes of `a * b`."""
    return second if first == SCALAR else first if second == SCALAR else _multiplied(first, second)


def transposed(shapes: int) -> int:
    return shapes & ~(ROW | COLUMN) | (COLUMN if shapes & ROW else 0) | (ROW if shapes & COLUMN else 0)


@for_each_pair
def side_by_side(first: int, second: int) -> int:
    """The shapes of `[a, b]`. A part that is not a scalar may be empty, and is then left out."""
    if NOTHING in (first, second):
        return second if first == NOTHING else first
    if has_one_row(first) and has_one_row(second):
        return ROW if first == second else ROW | SCALAR
    if has_one_row(first) or has_one_row(second):
        return first | second
    return MATRIX if first == second else MATRIX | COLUMN


def stacked(first: int, second: int) -> int:
    """The shapes of `[a; b]`."""
    return transposed(side_by_side(transposed(first), transposed(second)))
