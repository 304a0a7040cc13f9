"""Numeric classes: conversions between them, their limits and the constants."""

import builtins
import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, UnsupportedError
from nntoolbox.matlab.arrays.as_numbers import TIMES
from nntoolbox.matlab.numeric_arguments import FLOAT, Builtin, aligned, as_float
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.categorical import Categorical
from nntoolbox.values.classes import class_name, converted
from nntoolbox.values.model import AnyArray, String, as_2d, as_numeric, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.string_array import StringArray
from nntoolbox.values.texts import texts_as_numbers

__all__ = [
    "cast",
    "complex",
    "double",
    "eps",
    "flintmax",
    "i",
    "int8",
    "int16",
    "int32",
    "int64",
    "intmax",
    "intmin",
    "j",
    "logical",
    "pi",
    "realmax",
    "realmin",
    "single",
    "typecast",
    "uint8",
    "uint16",
    "uint32",
    "uint64",
]  # fmt: skip


DTYPES: dict[str, np.dtype[Any]] = {
    "double": FLOAT,
    "single": np.dtype(np.float32),
    "logical": np.dtype(bool),
    **{name: np.dtype(name) for bits in (8, 16, 32, 64) for name in (f"int{bits}", f"uint{bits}")},
}


def dtype_named(name: Any, example: Any = None) -> np.dtype[Any]:
    """The type for a class name, or for 'like' and an example."""
    return DTYPES[as_choice(class_name(example) if name == "like" else name, "the class", DTYPES)]


def _in_new_class(x: Any, dtype: np.dtype[Any]) -> Any:
    if isinstance(x, String | StringArray):
        x = texts_as_numbers(x)
    elif isinstance(x, TIMES):
        raise InvalidTypeError(f"a {x.matlab_class} is not a number; convert it with datenum, days or seconds")
    array = as_numeric(x.codes if isinstance(x, Categorical) else x)
    if array.dtype.kind == "c" and dtype.kind in "iu":
        raise UnsupportedError("complex integers are not supported; take real(x) or abs(x) first")
    return simplify(array.copy(order="K") if array.dtype == dtype else converted(array, dtype))


def _conversion(name: str) -> Builtin:
    def convert(x: Any) -> Any:
        if name == "double" and type(x) in (float, int, bool):
            return float(x)
        return _in_new_class(x, DTYPES[name])

    named(convert, name, f"{name}(x): x in class {name}; integers round and saturate.")
    return builtin(convert, returns="elementwise", sign="kept") if name == "double" else builtin(convert)


double = _conversion("double")
single = _conversion("single")
int8 = _conversion("int8")
int16 = _conversion("int16")
int32 = _conversion("int32")
int64 = _conversion("int64")
uint8 = _conversion("uint8")
uint16 = _conversion("uint16")
uint32 = _conversion("uint32")
uint64 = _conversion("uint64")


@builtin(bare=True)
def logical(x: Any) -> Any:
    """logical(x): true where x is not zero."""
    array = as_numeric(x)
    if array.dtype.kind == "c" or np.isnan(array).any():
        raise InvalidValueError("NaN and complex numbers cannot be converted to logical; compare, as in x ~= 0")
    return simplify(array != 0)


@builtin
def cast(x: Any, name: Any, example: Any = None) -> Any:
    """cast(x, class), cast(x, 'like', y)."""
    if name == "char":
        return simplify(as_numeric(x).astype(np.uint32).view("U1"))
    dtype = dtype_named(name, example)
    return logical(x) if dtype.kind == "b" else _in_new_class(x, dtype)


@builtin
def typecast(x: Any, name: Any) -> Any:
    """typecast(x, class): the same bytes, read as another class."""
    array = as_2d(x)
    values = array.flatten(order="F").view(dtype_named(name))
    return simplify(values[None] if len(array) == 1 else values[:, None])


@builtin
def complex(real: Any, imaginary: Any = 0) -> Any:
    """complex(a, b): a + bi."""
    first, second = np.broadcast_arrays(*aligned(as_float(real), as_float(imaginary)))
    result: AnyArray = first + 0j
    result.imag = second
    # Not simplified, since an imaginary part of zero stays until the next operation.
    return result.item() if result.size == 1 and result.dtype == np.complex128 else result


@builtin(bare=True, returns="number", sign="positive")
def pi() -> float:
    """pi: 3.14159..."""
    return math.pi


@builtin(bare=True)
def i() -> builtins.complex:
    """i, j: the imaginary unit."""
    return 1j


j = i


@builtin(returns="real", sign="positive")
def eps(x: Any = "double") -> Any:
    """eps, eps(x), eps(class): the distance from 1, or from abs(x), to the next larger number."""
    if isinstance(x, str):
        return math.ulp(1.0) if x == "double" else simplify(np.finfo(dtype_named(x)).eps)
    return simplify(np.spacing(np.abs(as_float(x))))


@builtin(returns="filled", sign="positive")
def realmax(name: Any = "double") -> Any:
    """realmax, realmax(class): the largest finite number."""
    return simplify(np.finfo(dtype_named(name)).max)


@builtin(returns="filled", sign="positive")
def realmin(name: Any = "double") -> Any:
    """realmin, realmin(class): the smallest normal number."""
    return simplify(np.finfo(dtype_named(name)).smallest_normal)


@builtin(returns="filled", sign="positive")
def flintmax(name: Any = "double") -> Any:
    """flintmax, flintmax(class): the end of the consecutive whole numbers."""
    return simplify(2 / np.finfo(dtype_named(name)).eps)


@builtin
def intmax(name: Any = "int32") -> Any:
    """intmax, intmax(class): the largest integer."""
    return dtype_named(name).type(np.iinfo(dtype_named(name)).max)


@builtin
def intmin(name: Any = "int32") -> Any:
    """intmin, intmin(class): the smallest integer."""
    return dtype_named(name).type(np.iinfo(dtype_named(name)).min)
