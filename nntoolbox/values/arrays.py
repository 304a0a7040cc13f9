"""The door for numbers: whatever users pass becomes float64 once, here, and is never changed."""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.errors import InvalidIndexError, InvalidTypeError, InvalidValueError, ShapeError, TooLargeError
from nntoolbox.runtime.advice import spelled
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.model import String, as_2d, like, simplify
from nntoolbox.values.protocol import Value
from nntoolbox.values.rounding import FLINTMAX
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray

Array = NDArray[np.float64]
_FLOAT = np.dtype(float)
_LARGEST_COUNT = 10**18  # Within the integers that NumPy indexes with.


def is_empty(value: Any) -> bool:
    """Whether `value` is one of the spellings of MATLAB's `[]`, `{}` or `''`."""
    if isinstance(value, np.ndarray):
        return value.size == 0
    if isinstance(value, ArrayValue):
        return value.array.size == 0
    return value is None or (isinstance(value, list | tuple | dict | str | Cell) and len(value) == 0)


def as_array(value: Any, what: str) -> Array:
    """`value` as a real float64 array of the same shape. It may share memory with `value`."""
    if type(value) is np.ndarray and value.dtype is _FLOAT:
        return value
    if isinstance(value, Cell):
        raise InvalidTypeError(f"{what} must be a matrix, not a cell; join its elements with cell2mat")
    if isinstance(value, Value) and not hasattr(value, "__array__"):
        hint = "; take its numbers with table2array" if value.matlab_class.endswith("table") else ""
        raise InvalidTypeError(f"{what} must hold real numbers, not be a {value.matlab_class}{hint}")
    if hasattr(value, "_mask") and isinstance(value, np.ma.MaskedArray):  # Naming np.ma imports it, which is slow.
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


def transposed(name: str) -> str:
    """For a message: the transpose of a variable, as the caller would write it."""
    return spelled(matlab=f"{name}'", python=f"{name}.T")


def as_data(
    value: Any, what: str, rows: int | None = None, *, for_fitting: bool = True, may_be_empty: bool = False
) -> Array:
    """Samples in columns. With `rows`, a 1-D array that long is one sample.

    Nothing can be fitted to Inf, so it is refused unless the data is not `for_fitting`.
    `may_be_empty` admits rows with no columns, which is what a set with no samples selects.
    """
    array = as_array(value, what)
    data = array[:, None] if array.ndim == 1 and len(array) == rows else as_matrix(array, what)
    if data.size == 0 and not (may_be_empty and array.ndim == 2 and len(data)):
        raise InvalidValueError(f"{what} is empty ({size_text(data.shape)}); give one sample a column")
    if for_fitting and np.count_nonzero(np.isinf(data)):
        row, column = np.argwhere(np.isinf(data))[0] + 1
        raise InvalidValueError(f"{what} has Inf in row {row}, column {column}; write NaN for unknown values")
    if rows is not None and len(data) != rows:
        hint = f" Samples are columns: transpose it ({transposed(what)})." if data.shape[1] == rows else ""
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


def as_positions(indices: Any, what: str, length: float = FLINTMAX) -> NDArray[np.intp]:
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

    It is for Python programs. Functions such as randperm and dividerand count from 1, and NumPy from 0.

    Parameters
    ----------
    indices : whole numbers from 1, or logicals
        A matrix is read column by column.

    Returns
    -------
    index : the same places, counted from 0

    See Also
    --------
    randperm, dividerand, vec2ind

    Examples
    --------
    >>> x = np.array([10, 20, 30])
    >>> x[ix([1, 3])]
    array([10, 30])
    """
    numbers = as_array(indices, "indices")
    if np.asarray(indices).dtype == bool:
        return np.ravel(indices, order="F")
    positions = as_positions(numbers, "indices")
    return positions.ravel(order="F") if positions.ndim else int(positions)


def _new_shape(count: int, sizes: tuple[Any, ...]) -> tuple[int, ...]:
    if len(sizes) == 2 and type(sizes[0]) is type(sizes[1]) is int and sizes[0] > 0 and sizes[0] * sizes[1] == count:
        return sizes
    if len(sizes) == 1:
        sizes = tuple(as_array(sizes[0], "the size").ravel())
    shape = [-1 if is_empty(each) or as_number(each, "a size") == -1 else as_count(each, "a size") for each in sizes]
    known = math.prod(each for each in shape if each >= 0)
    if shape.count(-1) == 1 and (count == 0 or (known and count % known == 0)):
        shape[shape.index(-1)] = count // max(known, 1)
    if len(shape) < 2 or -1 in shape or math.prod(shape) != count:
        wanted = size_text(tuple(shape)).replace("-1", "[]")
        raise ShapeError(f"{count} elements cannot be reshaped to {wanted}; give two or more sizes that fit")
    while len(shape) > 2 and shape[-1] == 1:
        shape.pop()
    return tuple(shape)


def _reshaped(array: NDArray[Any], sizes: tuple[Any, ...]) -> NDArray[Any]:
    return np.array(array, order="F").reshape(_new_shape(array.size, sizes), order="F")


@builtin(returns="real", sign="kept")
def reshape(x: Any, *sizes: Any) -> Any:
    """reshape(x, m, n, ...), reshape(x, [m n]), reshape(x, m, []): the same elements in another size.

    Elements are taken, and laid out, column by column.

    Parameters
    ----------
    x : array
        Numbers, characters, strings, categories or dates, or a cell or struct array.
    m, n, ... : whole numbers
        The new size. One of them may be [], and is then worked out.

    Returns
    -------
    y : array of the class of x

    See Also
    --------
    ix

    Examples
    --------
    >>> reshape([1, 2, 3, 4], 2, [])
    array([[1., 3.],
           [2., 4.]])
    """
    if isinstance(x, np.ndarray):
        return simplify(_reshaped(x, sizes)) if x.dtype.kind == "U" else _reshaped(x, sizes)
    if isinstance(x, ArrayValue):
        return x.with_array(_reshaped(x.array, sizes))
    if isinstance(x, Cell | Struct | StructArray):
        array = _reshaped(as_2d(x), sizes)
        return like(np.fromiter(map(copy_value, array.flat), object, array.size).reshape(array.shape), x)
    if isinstance(x, Value):
        x.refuse("reshaped")
    if isinstance(x, String):
        _new_shape(1, sizes)
        return x
    if isinstance(x, str | complex | float | bool | np.generic):
        return simplify(_reshaped(as_2d(x), sizes))
    array = _reshaped(as_array(x, "x"), sizes)
    return array.item() if isinstance(x, int) else array
