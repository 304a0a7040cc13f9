"""The operators that work element by element. Each has a short cut for doubles, where loops spend their time."""

import cmath
import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy import ndarray

from nntoolbox.errors import InvalidTypeError
from nntoolbox.runtime.state import is_silenced
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import (
    DOUBLE,
    arithmetic_class,
    as_logical,
    class_name,
    converted,
    defined,
    integer_result,
)
from nntoolbox.values.model import AnyArray, String, as_2d, as_numeric, simplify
from nntoolbox.values.protocol import Value
from nntoolbox.values.string_array import StringArray
from nntoolbox.values.subscripts import aligned

__all__ = [
    "and_", "eq", "ge", "gt", "ldivide", "le", "lt", "minus", "ne", "not_", "or_", "plus", "power", "rdivide", "times",
    "uminus", "uplus",
]  # fmt: skip

Binary = Callable[[Any, Any], Any]
NUMBERS = frozenset({float, int, bool})
_SCALARS = NUMBERS | {complex}
_SMALL_INTEGERS = frozenset({np.uint8, np.uint16, np.int8, np.int16})
_EXACTLY: dict[str, Binary] = {
    "+": operator.add,
    "-": operator.sub,
    ".*": operator.mul,
    "./": operator.truediv,
    ".^": lambda a, b: a**b if abs(b) <= 64 else float(a) ** float(b),  # Higher powers of a fraction are endless.
}
quietly = np.errstate(all="ignore")


def is_double_matrix(value: Any) -> bool:
    return type(value) is ndarray and value.dtype is DOUBLE and value.ndim == 2 and value.size != 1


def operand(value: Any, symbol: str) -> AnyArray:
    if as_2d(defined(value)).dtype.kind == "O":
        hint = " Take its contents with {}, or use cell2mat." if isinstance(value, Cell) else ""
        raise InvalidTypeError(f"the operator {symbol} needs numbers, not a {class_name(value)}.{hint}")
    return as_numeric(value)


def operated(symbol: str, *operands: Any) -> Any:
    """The result of an operator whose operands include a string or a `Value`; None if they do not."""
    owners = [each for each in operands if isinstance(each, Value | String)]
    if not owners:
        return None
    # `+` makes text of anything. In other operators the text is converted, as in `when > "2020-01-01"`.
    strings = [each for each in owners if isinstance(each, String | StringArray)]
    others = [each for each in owners if not isinstance(each, String | StringArray)]
    owner = StringArray() if strings and (symbol == "+" or not others) else others[0]
    return owner.matlab_operate(symbol, *operands)


@quietly
def _compute(function: Binary, symbol: str, a: Any, b: Any) -> Any:
    if (result := operated(symbol, a, b)) is not None:
        return result
    x, y = aligned(operand(a, symbol), operand(b, symbol), symbol)
    dtype = arithmetic_class(x.dtype, y.dtype)
    if dtype.kind in "iu":
        return simplify(integer_result(function(x.astype(float), y.astype(float)), _EXACTLY[symbol], x, y, dtype))
    return simplify(function(converted(x, dtype), converted(y, dtype)))


def _arithmetic(name: str, symbol: str, on_numbers: Binary, on_arrays: Binary) -> Binary:
    quiet = quietly(on_arrays)

    def apply(a: Any, b: Any) -> Any:
        try:
            if type(a) in NUMBERS:
                if type(b) in NUMBERS:
                    return on_numbers(float(a), b)
                if is_double_matrix(b):
                    return on_arrays(a, b) if is_silenced() else quiet(a, b)
            elif is_double_matrix(a) and (type(b) in NUMBERS or is_double_matrix(b)):
                return on_arrays(a, b) if is_silenced() else quiet(a, b)
            if type(a) in _SCALARS and type(b) in _SCALARS and cmath.isfinite(result := on_numbers(a, b)):
                return result if result.imag else result.real
        except (ArithmeticError, ValueError):
            pass  # The long way gives MATLAB's Inf, or its message.
        if symbol == "+" and type(a) is String and isinstance(b, str):
            return String(a + b)
        return _compute(on_arrays, symbol, a, b)

    return _named(apply, name, symbol)


def _named(function: Binary, name: str, symbol: str) -> Binary:
    return builtin(named(function, name, f"{name}(a, b): a {symbol} b."), bare=True)


plus = _arithmetic("plus", "+", operator.add, np.add)
minus = _arithmetic("minus", "-", operator.sub, np.subtract)
times = _arithmetic("times", ".*", operator.mul, np.multiply)
rdivide = _arithmetic("rdivide", "./", operator.truediv, np.divide)


@builtin(bare=True)
def ldivide(a: Any, b: Any) -> Any:
    r"""ldivide(a, b): a .\ b."""
    return rdivide(b, a)


def _raise_to(x: AnyArray, y: AnyArray) -> Any:
    if x.dtype.kind == "f" and ((x < 0) & (np.floor(y) < y)).any():
        x = x * (1 + 0j)
    return np.power(x, y)


@builtin(bare=True)
def power(a: Any, b: Any) -> Any:
    """power(a, b): a .^ b, which is complex where a negative number has a fractional power."""
    if type(b) in NUMBERS:
        if type(a) in NUMBERS:
            try:
                return math.pow(a, b)
            except (OverflowError, ValueError):
                pass
        elif b % 1 == 0 and is_double_matrix(a):
            return a**b if is_silenced() else _whole_power(a, b)
        elif is_double_matrix(a) and not np.count_nonzero(a < 0):
            return _real_power(a, b)
    elif type(a) in NUMBERS and a >= 0 and is_double_matrix(b):
        return _real_power(a, b)
    return _compute(_raise_to, ".^", a, b)


_whole_power = quietly(operator.pow)
_real_power = quietly(np.power)


@builtin(bare=True)
def uminus(a: Any) -> Any:
    """uminus(a): -a."""
    if type(a) is float or is_double_matrix(a):
        return -a
    if isinstance(a, Value):
        return a.matlab_operate("-", a)
    x = operand(a, "-")
    return minus(0.0, x) if x.dtype.kind in "iu" else simplify(-x)


@builtin(bare=True)
def uplus(a: Any) -> Any:
    """uplus(a): +a, which makes doubles of chars and logicals."""
    return a.matlab_operate("+", a) if isinstance(a, Value) else simplify(operand(a, "+").copy())


def _comparison(name: str, symbol: str, compare: Binary) -> Binary:
    is_ordering = symbol not in ("==", "~=")

    def apply(a: Any, b: Any) -> Any:
        if type(b) in NUMBERS and (type(a) in NUMBERS or is_double_matrix(a)):
            return compare(a, b)
        if type(b) in NUMBERS and type(a) in _SMALL_INTEGERS:  # A pixel.
            return compare(int(a), b)
        if (result := operated(symbol, a, b)) is not None:
            return result
        if not is_ordering and any(map(_is_object, (a, b))):
            return compare(a, b)
        x, y = aligned(operand(a, symbol), operand(b, symbol), symbol)
        if {x.dtype.char, y.dtype.char} == {"f", "d"}:
            x, y = converted(x, np.dtype("f")), converted(y, np.dtype("f"))
        return simplify(compare(x.real, y.real) if is_ordering else compare(x, y))

    return _named(apply, name, symbol)


def _is_object(value: Any) -> bool:
    return hasattr(type(value), "matlab_class")


eq = _comparison("eq", "==", operator.eq)
ne = _comparison("ne", "~=", operator.ne)
lt = _comparison("lt", "<", operator.lt)
le = _comparison("le", "<=", operator.le)
gt = _comparison("gt", ">", operator.gt)
ge = _comparison("ge", ">=", operator.ge)


@builtin(bare=True)
def and_(a: Any, b: Any) -> Any:
    """and(a, b): a & b."""
    if type(a) is bool and type(b) is bool:
        return a and b
    if (result := operated("&", a, b)) is not None:
        return result
    return simplify(np.logical_and(*aligned(as_logical(a), as_logical(b), "&")))


@builtin(bare=True)
def or_(a: Any, b: Any) -> Any:
    """or(a, b): a | b."""
    if type(a) is bool and type(b) is bool:
        return a or b
    if (result := operated("|", a, b)) is not None:
        return result
    return simplify(np.logical_or(*aligned(as_logical(a), as_logical(b), "|")))


@builtin(bare=True)
def not_(a: Any) -> Any:
    """not(a): ~a."""
    if type(a) is bool:
        return not a
    return a.matlab_operate("~", a) if isinstance(a, Value) else simplify(~as_logical(a))
