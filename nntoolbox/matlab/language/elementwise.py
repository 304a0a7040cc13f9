"""The operators that work element by element. Each has a short cut for doubles, where loops spend their time."""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy import ndarray

from nntoolbox.errors import InvalidTypeError, ShapeError, require_memory
from nntoolbox.runtime.state import is_silenced
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import DOUBLE, arithmetic_class, as_logical, class_name, converted, defined
from nntoolbox.values.formats import short_number, size_text
from nntoolbox.values.model import AnyArray, String, as_2d, as_numeric, simplify

__all__ = [
    "and_", "eq", "ge", "gt", "ldivide", "le", "lt", "minus", "ne", "not_", "or_", "plus", "power", "rdivide", "times",
    "uminus", "uplus",
]  # fmt: skip

Binary = Callable[[Any, Any], Any]
NUMBERS = frozenset({float, int, bool})
_SMALL_INTEGERS = frozenset({np.uint8, np.uint16, np.int8, np.int16})
quietly = np.errstate(all="ignore")


def is_double_matrix(value: Any) -> bool:
    return type(value) is ndarray and value.dtype is DOUBLE and value.ndim == 2 and value.size != 1


def operand(value: Any, symbol: str) -> AnyArray:
    if as_2d(defined(value)).dtype.kind == "O":
        hint = " Take its contents with {}, or use cell2mat." if isinstance(value, Cell) else ""
        raise InvalidTypeError(f"the operator {symbol} needs numbers, not a {class_name(value)}.{hint}")
    return as_numeric(value)


def _aligned(x: AnyArray, y: AnyArray, symbol: str) -> tuple[AnyArray, AnyArray]:
    """MATLAB pads a shape with ones at its end, where NumPy pads at its start."""
    if x.shape == y.shape:
        return x, y
    shapes = [each.shape + (1,) * (max(x.ndim, y.ndim) - each.ndim) for each in (x, y)]
    if any(m != n and 1 not in (m, n) for m, n in zip(*shapes)):
        hint = " Transpose one of them." if x.shape == y.shape[::-1] else ""
        raise ShapeError(f"the sizes {size_text(x.shape)} and {size_text(y.shape)} do not agree for {symbol}.{hint}")
    require_memory(math.prod(map(max, *shapes)), f"the result of {symbol}", "Is one a row and the other a column?")
    return x.reshape(shapes[0]), y.reshape(shapes[1])


@quietly
def _compute(function: Binary, symbol: str, a: Any, b: Any) -> Any:
    x, y = _aligned(operand(a, symbol), operand(b, symbol), symbol)
    dtype = arithmetic_class(x.dtype, y.dtype)
    if dtype.kind in "iu":
        return simplify(converted(function(x.astype(float), y.astype(float)), dtype))
    return simplify(function(converted(x, dtype), converted(y, dtype)))


def _is_string(value: Any) -> bool:
    if isinstance(value, Cell):
        return len(value) > 0 and all(isinstance(each, String) for each in value)
    return isinstance(value, String)


def _on_strings(function: Binary, symbol: str, a: Any, b: Any) -> AnyArray:
    def texts(value: Any) -> AnyArray:
        if isinstance(value, str | Cell):
            return as_2d(value if isinstance(value, Cell) else Cell([value]))
        found: AnyArray = np.frompyfunc(lambda x: str(x).lower() if type(x) is bool else short_number(x), 1, 1)(
            as_2d(value)
        )
        return found

    result: AnyArray = np.frompyfunc(function, 2, 1)(*_aligned(texts(a), texts(b), symbol))
    return result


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
        except (ArithmeticError, ValueError):
            pass  # The long way gives MATLAB's Inf, or its message.
        if symbol == "+" and (_is_string(a) or _is_string(b)):
            joined = _on_strings(lambda x, y: String(x + y), symbol, a, b)
            return joined.item() if joined.size == 1 else Cell.wrap(joined)
        return _compute(on_arrays, symbol, a, b)

    return _named(apply, name, symbol)


def _named(function: Binary, name: str, symbol: str) -> Binary:
    function.__name__ = function.__qualname__ = name
    function.__doc__ = f"{name}(a, b): a {symbol} b."
    return function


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
    x = operand(a, "-")
    return simplify(converted(-x.astype(float), x.dtype) if x.dtype.kind in "iu" else -x)


@builtin(bare=True)
def uplus(a: Any) -> Any:
    """uplus(a): +a, which makes doubles of chars and logicals."""
    return simplify(operand(a, "+").copy())


def _comparison(name: str, symbol: str, compare: Binary) -> Binary:
    is_ordering = symbol not in ("==", "~=")

    def apply(a: Any, b: Any) -> Any:
        if type(b) in NUMBERS and (type(a) in NUMBERS or is_double_matrix(a)):
            return compare(a, b)
        if type(b) in NUMBERS and type(a) in _SMALL_INTEGERS:  # A pixel.
            return compare(int(a), b)
        if _is_string(a) or _is_string(b):
            return simplify(_on_strings(compare, symbol, a, b).astype(bool))
        if not is_ordering and any(map(_is_object, (a, b))):
            return compare(a, b)
        x, y = _aligned(operand(a, symbol), operand(b, symbol), symbol)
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
    return simplify(np.logical_and(*_aligned(as_logical(a), as_logical(b), "&")))


@builtin(bare=True)
def or_(a: Any, b: Any) -> Any:
    """or(a, b): a | b."""
    if type(a) is bool and type(b) is bool:
        return a or b
    return simplify(np.logical_or(*_aligned(as_logical(a), as_logical(b), "|")))


@builtin(bare=True)
def not_(a: Any) -> Any:
    """not(a): ~a."""
    return not a if type(a) is bool else simplify(~as_logical(a))
