"""How MATLAB's values look in Python, and the conversions that every builtin starts and ends with.

| MATLAB | Python |
|---|---|
| double, logical or complex scalar | `float` or `int` (a whole double), `bool`, `complex` |
| single or integer scalar | a NumPy scalar of that type |
| any other numeric or logical array | an ndarray of two or more dimensions; a 1-D one or a list is a row |
| char row, string scalar | `str`, and its subclass `String` |
| char matrix | an ndarray of dtype `U1` |
| cell | `Cell` |
| string array | `StringArray` |
| struct, struct array | `Struct`, `StructArray` |
| function handle | a `FunctionHandle`, or any callable |
| any other class | a `Value` |

Builtins never change their arguments, and never return an array that shares memory with one.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.errors import InvalidTypeError
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe
from nntoolbox.values.protocol import Value
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray

AnyArray = NDArray[Any]
CHAR = np.dtype("U1")
_PYTHON_SCALARS = "bfcU"


class String(str):
    """Text in double quotes: `+` joins it, `==` compares it whole, and `[a, b]` keeps the two apart."""

    __slots__ = ()


def as_2d(value: Any) -> AnyArray:
    """Any value as an array of two or more dimensions, in its own class. It may share memory with `value`.

    Strings give an object array of their texts. Any other `Value` is one object, so that the numbers inside it
    cannot be taken for data.
    """
    if isinstance(value, np.ndarray):
        return np.asarray(value) if value.ndim > 1 else np.asarray(value).reshape(1, -1)
    if isinstance(value, str) and type(value) is not String:
        return np.array([[value]]).view(CHAR) if value else np.empty((0, 0), CHAR)
    if isinstance(value, Cell | StructArray):
        return value.array
    if isinstance(value, bool | float | complex | np.generic):
        return np.array([[value]])
    if isinstance(value, int):
        return np.array([[value]], float)
    if isinstance(value, list | tuple | range):
        array = np.array(value)
        return as_2d(array.astype(float) if array.dtype.kind == "i" else array) if array.size else np.empty((0, 0))
    if isinstance(value, Value) and value.matlab_class == "string":
        return value.array  # type: ignore[attr-defined, no-any-return]
    array = np.empty((1, 1), object)
    array[0, 0] = value
    return array


def as_numeric(value: Any) -> AnyArray:
    """As `as_2d`, with chars and logicals as doubles, ready for arithmetic."""
    array = as_2d(value)
    kind = array.dtype.kind
    if kind in "fciu":
        return array
    if kind == "O":
        if type(value) is String:
            raise InvalidTypeError(f'a numeric array is needed here, not the string "{value}"; convert it with double')
        raise InvalidTypeError(f"a numeric array is needed here, not {describe(value)}")
    return (np.ascontiguousarray(array, "U1").view(np.uint32) if kind == "U" else array).astype(float)


def simplify(array: Any) -> Any:
    """A NumPy result in the form of the table above. Object arrays need `like`."""
    array = as_2d(array)
    while array.ndim > 2 and array.shape[-1] == 1:
        array = array[..., 0]
    kind = array.dtype.kind
    if kind == "c" and not array.imag.any():
        array = array.real
    if kind == "U" and array.ndim == 2 and (len(array) == 1 or array.shape == (0, 0)):
        return array.astype("<U1", copy=False).tobytes().decode("utf-32-le", "surrogatepass")
    if array.size != 1:
        return array
    is_single = array.dtype in (np.float32, np.complex64)
    return array.item() if kind in _PYTHON_SCALARS and not is_single else array[0, 0]


def like(array: AnyArray, source: Any) -> Any:
    """`array`, which holds elements of `source`, as a value of the same class."""
    if isinstance(source, Value) and hasattr(source, "with_array") and array.dtype == source.array.dtype:  # type: ignore[attr-defined]
        return source.with_array(as_2d(array))
    if array.dtype != object:
        return simplify(array)
    array = as_2d(array)
    if isinstance(source, Cell):
        return Cell.wrap(array)
    if array.size == 1:
        return array.item()
    fields = source.fields if isinstance(source, StructArray) else tuple(source) if isinstance(source, Struct) else ()
    return StructArray(array, fields)


def first_long_axis(array: AnyArray) -> int:
    """The axis along which MATLAB's reductions work by default."""
    return next((axis for axis, length in enumerate(array.shape) if length != 1), 0)


def shape_of(value: Any) -> tuple[int, ...]:
    """What MATLAB's `size` says."""
    if type(value) is str:
        return (1, len(value)) if value else (0, 0)
    return value.shape if isinstance(value, Value) else as_2d(value).shape


def offers(value: Any, method: str) -> bool:
    """Whether the class of `value` has its own version of a method of the protocol."""
    own = getattr(type(value), method, None)
    return own is not None and own is not getattr(Value, method, None)


def is_object_array(value: Any) -> bool:
    """Whether one object holds a whole array, as a table or a categorical array does."""
    return offers(value, "matlab_index") and offers(value, "matlab_concatenate") and offers(value, "copy")
