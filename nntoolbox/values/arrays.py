"""The door for numbers: whatever users pass becomes float64 once, here, and is never changed."""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.errors import InvalidIndexError, InvalidTypeError, InvalidValueError, ShapeError, TooLargeError
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe, size_text

Array = NDArray[np.float64]
_FLOAT = np.dtype(float)
_LARGEST_COUNT = 10**18  # Within the integers that NumPy indexes with.


def is_empty(value: Any) -> bool:
    """Whether `value` is one of the spellings of MATLAB's `[]`, `{}` or `''`."""
    if isinstance(value, np.ndarray):
        return value.size == 0
    return value is None or (isinstance(value, list | tuple | dict | str | Cell) and len(value) == 0)


def as_array(value: Any, what: str) -> Array:
    """`value` as a real float64 array of the same shape. It may share memory with `value`."""
    if type(value) is np.ndarray and value.dtype is _FLOAT:
        return value
    if isinstance(value, Cell):
        raise InvalidTypeError(f"{what} must be a matrix, not a Cell; join its elements with cell2mat")
    if isinstance(value, np.ma.MaskedArray):
        return np.asarray(as_array(value.data, what) + np.where(value.mask, np.nan, 0.0))
    if hasattr(type(value), "toarray"):
        value = value.toarray()
    if isinstance(value, dict) and not value:
        return np.empty((0, 0))
    try:
        array = np.asarray(value)
    except ValueError:
        raise ShapeError(f"the rows of {what} must all have the same length") from None
    if array.dtype.kind not in "biuf":
        _require_real(np.asarray(value, dtype=object), what)
        array = np.asarray(array.real)  # Newer NumPy gives a lone object back bare.
    try:
        return array.astype(float, copy=False)
    except OverflowError:
        raise InvalidValueError(f"{what} has a number too large for a double") from None


def _require_real(array: NDArray[Any], what: str) -> None:
    for position, element in np.ndenumerate(np.atleast_2d(array)):
        if not (isinstance(element, Real | np.bool_) or (isinstance(element, complex) and not element.imag)):
            place = f" in row {position[0] + 1}, column {position[1] + 1}" if array.ndim else ""
            raise InvalidTypeError(f"{what} must hold real numbers, but has {describe(element)}{place}")


def as_matrix(value: Any, what: str) -> Array:
    """`value` as a 2-D array; a 1-D one is a row."""
    array = as_array(value, what)
    if array.ndim > 2:
        raise ShapeError(f"{what} must be a matrix with one sample a column, not {size_text(array.shape)}")
    return array if array.ndim == 2 else array.reshape(1, -1)


def as_data(value: Any, what: str, rows: int | None = None, *, may_be_empty: bool = False) -> Array:
    """Samples in columns, with no Inf. With `rows`, a 1-D array that long is one sample.

    `may_be_empty` admits rows with no columns, which is what a set with no samples selects.
    """
    array = as_array(value, what)
    data = array[:, None] if array.ndim == 1 and len(array) == rows else as_matrix(array, what)
    if data.size == 0 and not (may_be_empty and array.ndim == 2 and len(data)):
        raise InvalidValueError(f"{what} is empty ({size_text(data.shape)}); give one sample a column")
    if np.count_nonzero(np.isinf(data)):
        row, column = np.argwhere(np.isinf(data))[0] + 1
        raise InvalidValueError(f"{what} has Inf in row {row}, column {column}; write NaN for unknown values")
    if rows is not None and len(data) != rows:
        hint = f" Samples are columns: transpose it ({what}.T)." if data.shape[1] == rows else ""
        raise ShapeError(f"{what} is {size_text(data.shape)}, but {rows} row(s) are expected.{hint}")
    return data


def shaped_like(result: Array, given: Any) -> Array:
    """1-D in gives 1-D out, when the result is a vector."""
    return result.reshape(-1) if 1 in result.shape and np.ndim(given) == 1 else result


def as_number(value: Any, what: str) -> float:
    if type(value) is float:
        return value
    array = as_array(value, what)
    if array.size != 1:
        raise ShapeError(f"{what} must be one number, not {describe(array)}")
    return float(array.item())


def as_count(value: Any, what: str, least: int = 0) -> int:
    if type(value) is int and least <= value <= _LARGEST_COUNT:
        return value
    number = as_number(value, what)
    if not (number >= least and number.is_integer()):
        raise InvalidValueError(f"{what} must be a whole number, {least} or more, not {describe(number)}")
    if number > _LARGEST_COUNT:
        raise TooLargeError(f"{what} is {describe(number)}, and the limit is {_LARGEST_COUNT:.0e}")
    return int(number)


def as_counts(value: Any, what: str, least: int = 0) -> tuple[int, ...]:
    return tuple(as_count(each, what, least) for each in as_array(value, what).ravel(order="F").tolist())


def as_positions(indices: Any, what: str, length: float = 2.0**53) -> NDArray[np.intp]:
    """MATLAB's index values, checked and counted from 0."""
    numbers = as_array(indices, what)
    valid = (numbers >= 1) & (numbers <= length) & (numbers == np.floor(numbers))
    if not valid.all():
        wrong = numbers[~valid][0]
        rule = f"must be at most {length:g}" if wrong > length else "must be whole numbers that start at 1"
        raise InvalidIndexError(f"{what} {rule}, as in MATLAB, but {describe(wrong)} was given")
    return numbers.astype(np.intp) - 1


@builtin
def ix(indices: Any) -> Any:
    """ix(indices): MATLAB's index values, which start at 1, as a NumPy index.

    >>> np.array([10, 20, 30])[ix([1, 3])]
    array([10, 30])
    """
    numbers = as_array(indices, "indices")
    if np.asarray(indices).dtype == bool:
        return np.ravel(indices, order="F")
    positions = as_positions(numbers, "indices")
    return positions.ravel(order="F") if positions.ndim else int(positions)


@builtin
def reshape(x: Any, *sizes: Any) -> Any:
    """reshape(x, m, n, ...), reshape(x, [m, n]), reshape(x, m, []): column by column, as MATLAB does.

    >>> reshape([1, 2, 3, 4], 2, [])
    array([[1., 3.],
           [2., 4.]])
    """
    if len(sizes) == 1:
        sizes = tuple(as_array(sizes[0], "the size").ravel())
    shape = [-1 if is_empty(each) or np.all(each == -1) else as_count(each, "a size") for each in sizes]
    array = x.array if isinstance(x, Cell) else x if isinstance(x, np.ndarray) else as_array(x, "x")
    known = math.prod(each for each in shape if each >= 0)
    fits = known > 0 and array.size % known == 0 if -1 in shape else known == array.size
    if len(shape) < 2 or shape.count(-1) > 1 or not fits:
        wanted = size_text(tuple(shape)).replace("-1", "[]")
        raise ShapeError(f"{array.size} elements cannot be reshaped to {wanted}; give two or more sizes that fit")
    while len(shape) > 2 and shape[-1] == 1:
        shape.pop()
    reshaped: Any = np.array(array, order="F").reshape(shape, order="F")
    return Cell.wrap(reshaped) if isinstance(x, Cell) else reshaped
