"""Numbers and values as MATLAB writes them."""

import math
from typing import Any

import numpy as np


def format_number(value: float, form: str = "g", exponent_digits: int = 2) -> str:
    """C's printf form, with MATLAB's Inf and NaN and the exponent padded to `exponent_digits`."""
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Inf" if value > 0 else "-Inf"
    mantissa, marker, exponent = format(value, form).partition("e")
    return f"{mantissa}e{exponent[0]}{abs(int(exponent)):0{exponent_digits}d}" if marker else mantissa


def short_number(value: float, exponent_digits: int = 2) -> str:
    """`num2str` of a real scalar: four decimals, and at least five significant digits."""
    if not math.isfinite(value):
        return format_number(value)
    if value == int(value) and abs(value) < 1e15:
        return str(int(value))
    digits = min(max(math.floor(math.log10(abs(value))) + 5, 5), 16)
    return format_number(value, f".{digits}g", exponent_digits)


def size_text(shape: tuple[int, ...]) -> str:
    """A shape as in `3x4`."""
    return "x".join(map(str, shape))


def describe(value: Any) -> str:
    """A value in a few characters, as MATLAB shows a field of a struct."""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, int) and value.bit_length() > 1023:
        return "a number too large for a double"
    if isinstance(value, int | float | np.integer | np.floating):
        return short_number(float(value))
    if isinstance(value, np.ndarray):
        matrix = np.atleast_2d(value)
        if matrix.size == 0:
            return "[]"
        if matrix.ndim == 2 and matrix.size <= 9 and matrix.dtype.kind in "biuf":
            return "[" + "; ".join(" ".join(map(short_number, row)) for row in matrix.astype(float)) + "]"
        return f"[{size_text(matrix.shape)} {'double' if matrix.dtype == float else matrix.dtype}]"
    text = repr(value)
    is_fit = getattr(type(value), "describes_itself", False) or (len(text) <= 100 and "\n" not in text)
    return text if is_fit else f"[{type(value).__name__}]"


def same_value(first: Any, second: Any) -> bool:
    """Equality of any two values, with NaN equal to itself."""
    for one, other in ((first, second), (second, first)):
        if hasattr(type(one), "matlab_equals"):
            return one is other or bool(one.matlab_equals(other))
    if isinstance(first, np.ndarray | float) and isinstance(second, np.ndarray | float | int | list):
        first, second = np.asarray(first), np.asarray(second)
        return np.array_equal(first, second, equal_nan=first.dtype.kind == second.dtype.kind == "f")
    return bool(np.all(first == second))
