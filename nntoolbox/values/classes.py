"""MATLAB's classes: their names, which one a mixture takes, and conversion between them."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.values.cell import Cell
from nntoolbox.values.model import AnyArray, String, as_2d, as_numeric
from nntoolbox.values.protocol import Value
from nntoolbox.values.rounding import FLINTMAX, round_array
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray

DOUBLE = np.dtype(float)
_NAMES = {"float64": "double", "complex128": "double", "float32": "single", "complex64": "single", "bool": "logical"}
_limits = cache(np.iinfo)


def class_name(value: Any) -> str:
    """What MATLAB's `class` says."""
    if isinstance(value, Cell | Struct | StructArray):
        return "cell" if isinstance(value, Cell) else "struct"
    if isinstance(value, Value):
        return value.matlab_class
    if isinstance(value, String):
        return "string"
    dtype = as_2d(value).dtype
    if dtype.kind != "O":
        return "char" if dtype.kind == "U" else _NAMES.get(dtype.name, dtype.name)
    is_function = callable(value) and not hasattr(value, "property_names")
    return str(getattr(value, "matlab_class", "function_handle" if is_function else type(value).__name__.lower()))


def defined(value: Any) -> Any:
    """`value`, unless it is the None that stands for a variable with no value yet."""
    if value is None:
        raise InvalidValueError("a variable, argument or output is used here before it has a value")
    return value


def is_blank(value: Any) -> bool:
    """Whether `value` is undefined or `[]`, and so can become a cell or a struct."""
    return value is None or (isinstance(value, np.ndarray | str | list) and as_2d(value).size == 0)


def saturate(array: Any, dtype: Any) -> AnyArray:
    """Doubles as integers: rounded with halves away from zero, clipped to the range, and NaN as 0."""
    limits = _limits(np.dtype(dtype))
    if np.size(array) == 1 and limits.min <= (number := np.asarray(array).item()) < limits.max:
        return np.full(np.shape(array), int(number) + int(2 * (number - int(number))), dtype)
    whole = round_array(np.nan_to_num(np.asarray(array, float)))
    # The largest 64-bit integers are not doubles, so they are put in after the conversion.
    is_high = whole >= float(limits.max)
    inside = np.where(is_high, 0, np.maximum(whole, limits.min)).astype(dtype)
    return np.where(is_high, np.array(limits.max, dtype), inside)


def converted(array: AnyArray, dtype: np.dtype[Any]) -> AnyArray:
    """`array` in another class. It is returned itself if it has that class already."""
    if array.dtype == dtype:
        return array
    numbers = as_numeric(array)
    if dtype.kind in "iu" and numbers.dtype.kind in "iu":  # Not through doubles, which lose the last digits of 64 bits.
        own, limits = _limits(numbers.dtype), _limits(dtype)
        return np.clip(numbers, max(limits.min, own.min), min(limits.max, own.max)).astype(dtype)
    if dtype.kind in "iu":
        return saturate(numbers.real, dtype)
    if dtype.kind == "U":
        return saturate(numbers.real, np.uint16).astype(np.uint32).view("U1")
    if dtype.kind == "b":
        return as_logical(numbers)
    with np.errstate(over="ignore"):
        return numbers.astype(np.result_type(dtype, np.complex64) if numbers.dtype.kind == "c" else dtype)


def integer_result(
    in_doubles: AnyArray, exactly: Callable[[Any, Any], Any], x: AnyArray, y: AnyArray, dtype: np.dtype[Any]
) -> AnyArray:
    """A result `in_doubles` as integers. Where doubles lose digits of 64 bits, it is worked `exactly` on fractions."""
    result = converted(in_doubles, dtype)
    if dtype.itemsize < 8 or "c" in (x.dtype.kind, y.dtype.kind):
        return result
    x, y = np.broadcast_arrays(x, y)
    largest = np.abs([in_doubles, x, y]).max(0)
    is_in_range = np.abs(in_doubles) <= 2.0**65
    limits = _limits(dtype)
    for at in zip(*np.nonzero((largest >= FLINTMAX) & np.isfinite(largest) & is_in_range)):
        exact = Fraction(exactly(Fraction(x[at].item()), Fraction(y[at].item())))
        whole = math.floor(abs(exact) + Fraction(1, 2)) * (-1 if exact < 0 else 1)
        result[at] = min(max(whole, limits.min), limits.max)
    return result


def as_logical(value: Any) -> AnyArray:
    array = as_2d(defined(value))
    if array.dtype.kind == "b":
        return array
    numbers = as_numeric(value)
    if np.isnan(numbers).any():
        raise InvalidValueError("NaN is neither true nor false; test for it with isnan")
    return np.not_equal(numbers, 0)


def arithmetic_class(first: np.dtype[Any], second: np.dtype[Any]) -> np.dtype[Any]:
    """Integers win over single, and single over double."""
    if first.kind in "iu" and second.kind in "iu" and first != second:
        raise InvalidTypeError(f"{first} and {second} cannot be combined; convert one of them, or both to double")
    for each in (first, second):
        if each.kind in "iu":
            return each
    is_single = first.char in "fF" or second.char in "fF"
    is_complex = "c" in (first.kind, second.kind)
    return np.dtype(("F" if is_complex else "f") if is_single else ("D" if is_complex else "d"))
