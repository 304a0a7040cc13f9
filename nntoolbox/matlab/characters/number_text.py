"""Numbers to text and back."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.language.formatting import format_values
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.classes import class_name
from nntoolbox.values.formats import describe, format_number, short_number
from nntoolbox.values.model import AnyArray, String, as_2d, as_numeric, simplify
from nntoolbox.values.options import split_flags
from nntoolbox.values.string_array import StringArray
from nntoolbox.values.texts import all_texts, char_matrix, is_char, one_text, texts_as_numbers, trimmed_matrix

__all__ = [
    "base2dec", "bin2dec", "dec2base", "dec2bin", "dec2hex", "hex2dec", "int2str", "mat2str", "num2str", "str2double",
]  # fmt: skip

_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def _matrix(value: Any) -> AnyArray:
    array = as_numeric(value)
    return array.reshape(len(array), -1, order="F") if array.ndim > 2 else array


def _complex_text(value: complex, form: str) -> str:
    sign = "-" if value.imag < 0 else "+"
    return f"{format_number(value.real, form)}{sign}{format_number(abs(value.imag), form)}i"


def _columns(matrix: AnyArray, precision: Any) -> tuple[int, str, int]:
    """The significant digits, the conversion and the width that `num2str` gives each column."""
    parts = np.stack([matrix.real, matrix.imag]).astype(float)
    finite = parts[np.isfinite(parts)]
    largest = np.abs(finite).max(initial=0)
    magnitude = math.floor(math.log10(largest)) + 1 if largest else 1
    if precision is None and not (finite % 1).any() and (magnitude < 16 or matrix.dtype.kind in "iu"):
        return 20, "d", max(magnitude, len("NaN") if finite.size < parts.size else 0) + 2
    digits = min(max(magnitude + 4, 5), 16) if precision is None else as_count(precision, "the precision")
    return digits, f".{digits}g", digits + 7


@builtin
def num2str(x: Any, form: Any = None) -> Any:
    """num2str(A), num2str(A, precision), num2str(A, format): numbers as text."""
    if form is None and type(x) in (float, int):
        return short_number(x)
    if isinstance(x, StringArray):
        return char_matrix(all_texts(x, "A"))
    if is_char(x):
        return str(x) if isinstance(x, str) else x.copy()
    matrix = _matrix(x)
    if not matrix.size:
        return ""
    if is_char(form):
        return trimmed_matrix([format_values(one_text(form, "the format"), (row,)) for row in matrix])
    digits, kind, width = _columns(matrix, form)
    if matrix.dtype.kind != "c":
        return trimmed_matrix(format_values(f"%{width}{kind}" * matrix.shape[1] + "\n", (matrix.T,)).splitlines())
    texts = [[_complex_text(each, f".{digits}g") for each in row] for row in matrix.tolist()]
    width = max(len(text) for row in texts for text in row) + 3
    return trimmed_matrix(["".join(text.rjust(width) for text in row) for row in texts])


@builtin
def int2str(x: Any) -> Any:
    """int2str(A): rounded to whole numbers."""
    matrix = _matrix(x).real
    if matrix.dtype.kind == "f":
        fraction, whole = np.modf(matrix)
        matrix = whole + np.trunc(2 * fraction)
    return num2str(matrix)


def _string_literal(text: str | None) -> str:
    return "string(missing)" if text is None else '"' + text.replace('"', '""') + '"'


def _numbers_literal(array: AnyArray, form: str) -> str:
    kind = array.dtype.kind

    def element(value: Any) -> str:
        if kind in "biu":
            return str(value).lower()
        return _complex_text(value, form) if kind == "c" else format_number(value, form)

    if not array.size:
        return f"{'false' if kind == 'b' else 'zeros'}({len(array)},{array.shape[1]})"
    text = ";".join(" ".join(map(element, row)) for row in array.tolist())
    return text if array.size == 1 else f"[{text}]"


@builtin(returns="text")
def mat2str(x: Any, *options: Any) -> str:
    """mat2str(A), mat2str(A, precision), mat2str(..., 'class'): A as a MATLAB expression."""
    array = as_2d(x)
    if array.ndim == 2 and isinstance(x, String | StringArray):
        text = ";".join(" ".join(map(_string_literal, row)) for row in array.tolist())
        return text if array.size == 1 else f"[{text}]" if array.size else f"strings({len(array)},{array.shape[1]})"
    if array.ndim > 2 or array.dtype.kind == "O":
        raise InvalidTypeError(f"mat2str needs a 2-D numeric, logical or char array, not {describe(x)}")
    if array.dtype.kind == "U":
        rows = ["'" + row.replace("'", "''") + "'" for row in all_texts(x, "A")]
        return rows[0] if len(rows) == 1 else f"[{';'.join(rows)}]"
    precision, names_class = split_flags(options, ["class"])
    text = _numbers_literal(array, f".{as_count(precision[0], 'the precision') if precision else 15}g")
    return f"{class_name(x)}({text})" if names_class and array.dtype.kind != "b" else text


@builtin
def str2double(text: Any) -> Any:
    """str2double(text), str2double(cell), str2double(strings): NaN for whatever is not one number."""
    return texts_as_numbers(text)


def _base(base: Any) -> int:
    radix = as_count(base, "the base", 2)
    if radix > len(_DIGITS):
        raise InvalidValueError(f"the base must be between 2 and 36, not {radix}")
    return radix


@builtin
def dec2base(numbers: Any, base: Any, digits: Any = 1) -> Any:
    """dec2base(D, base), dec2base(D, base, minDigits): one row for each number."""
    radix, values = _base(base), as_numeric(numbers).real.ravel(order="F").tolist()
    if not all(0 <= each < math.inf for each in values):
        raise InvalidValueError(f"only finite numbers that are not negative have digits, not {describe(numbers)}")
    rows = [format(int(each), "b") if radix == 2 else np.base_repr(int(each), radix) for each in values]
    width = max([as_count(digits, "the number of digits"), *map(len, rows)])
    return char_matrix([row.zfill(width) for row in rows])


def _twos_complement(numbers: Any) -> Any:
    values = as_numeric(numbers)
    lowest = values.real.min(initial=0)
    bits = next((bits for bits in (8, 16, 32) if 0 > lowest >= -(2 ** (bits - 1))), 0)
    return np.where(values < 0, np.floor(values) + 2.0**bits, values) if bits else values


@builtin
def dec2bin(numbers: Any, digits: Any = 1) -> Any:
    """dec2bin(D), dec2bin(D, minDigits): binary digits."""
    return dec2base(_twos_complement(numbers), 2, digits)


@builtin
def dec2hex(numbers: Any, digits: Any = 1) -> Any:
    """dec2hex(D), dec2hex(D, minDigits): hexadecimal digits."""
    return dec2base(_twos_complement(numbers), 16, digits)


@builtin
def base2dec(text: Any, base: Any) -> Any:
    """base2dec(text, base): a column, with one number for each row or element."""
    radix = _base(base)
    rows = [row.replace(" ", "").upper() for row in all_texts(text, "the digits")]
    for row in rows:
        if row.strip(_DIGITS[:radix]) or len(row) > 1023 / math.log2(radix):
            raise InvalidValueError(f"{describe(row)} is not a number in base {radix}")
    return simplify(np.array([int(row or "0", radix) for row in rows], float)[:, None]) if any(rows) else as_2d([])


@builtin
def bin2dec(text: Any) -> Any:
    """bin2dec(text): the numbers that binary digits stand for."""
    return base2dec(text, 2)


@builtin
def hex2dec(text: Any) -> Any:
    """hex2dec(text): the numbers that hexadecimal digits stand for."""
    return base2dec(text, 16)
