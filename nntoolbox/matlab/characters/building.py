"""Making characters and strings, converting between them, and classifying them."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError
from nntoolbox.matlab.language.function_handles import KEYWORDS
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import class_name
from nntoolbox.values.function_handle import handle_text, is_function
from nntoolbox.values.model import as_2d, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.string_array import as_strings, string_elements
from nntoolbox.values.texts import (
    all_texts,
    as_cell,
    change_each,
    char_matrix,
    column_cell,
    is_char,
    is_strings,
    measure_each,
    one_text,
    rows_of,
    to_chars,
)

__all__ = [
    "blanks", "cellstr", "char", "convertCharsToStrings", "convertStringsToChars", "isStringScalar", "iscellstr",
    "ischar", "isletter", "isspace", "isstr", "isstring", "isstrprop", "makeValidName", "newline", "setstr",
    "str2mat", "string", "strings", "strlength", "strvcat",
]  # fmt: skip

_CATEGORIES: dict[str, Callable[[str], bool]] = {
    "alpha": str.isalpha,
    "alphanum": str.isalnum,
    "cntrl": lambda each: unicodedata.category(each) == "Cc",
    "digit": str.isdecimal,
    "graphic": lambda each: each.isprintable() and not each.isspace(),
    "lower": str.islower,
    "print": str.isprintable,
    "punct": lambda each: unicodedata.category(each)[0] == "P",
    "upper": str.isupper,
    "wspace": str.isspace,
    "xdigit": "0123456789abcdefABCDEF".__contains__,
}


def _rows(value: Any) -> list[str]:
    cell = as_cell(value)
    if cell is not None:
        return [row for each in cell for row in rows_of(each)]
    return [handle_text(value)] if is_function(value) else rows_of(value)


def _stacked(values: tuple[Any, ...], keeps_empty: bool) -> Any:
    """A char matrix that comes first is not taken apart, since loops add one row at a time."""
    top = values[0] if values else None
    if not (isinstance(top, np.ndarray) and is_char(top) and top.ndim == 2 and top.size):
        return char_matrix([row for value in values for row in _rows(value) if row or keeps_empty])
    rows = [row for value in values[1:] for row in _rows(value) if row or keeps_empty]
    stack = np.full((len(top) + len(rows), max([top.shape[1], *map(len, rows)])), " ")
    stack[: len(top), : top.shape[1]] = top
    for at, row in enumerate(rows, len(top)):
        stack[at, : len(row)] = list(row)
    return simplify(stack)


def _in_format(value: Any, form: Any) -> Any:
    """A date or a duration that shows itself in another format, if one is given."""
    if form is None:
        return value
    if not _has_format(value):
        raise InvalidTypeError(f"only a datetime or a duration takes a format, not a {class_name(value)}; use compose")
    shown = value.copy()
    shown.Format = one_text(form, "the format")
    return shown


def _has_format(value: Any) -> bool:
    return isinstance(value, ArrayValue) and "Format" in value.matlab_properties


@builtin
def char(*values: Any) -> Any:
    """char(codes), char(cell), char(A1, ..., An), char(dates, format): rows are padded with blanks."""
    if len(values) == 2 and _has_format(values[0]) and is_char(values[1]):
        values = (_in_format(*values),)
    if len(values) == 1 and isinstance(values[0], np.ndarray):
        return simplify(to_chars(values[0]).copy())
    return _stacked(values, keeps_empty=True)


@builtin
def strvcat(*values: Any) -> Any:
    """strvcat(A1, ..., An): as char, leaving out empty texts."""
    return _stacked(values, keeps_empty=False)


@builtin
def cellstr(value: Any, form: Any = None) -> Cell:
    """cellstr(A), cellstr(dates, format): a cell of texts. The rows of a char array lose their trailing blanks."""
    value = _in_format(value, form)
    cell = as_cell(value)
    if cell is not None:
        return Cell(map(str, all_texts(cell, "the cell")), cell.shape)
    if isinstance(value, ArrayValue):
        return Cell(all_texts(value, "cellstr's argument"), value.shape)
    return column_cell(
        str(row) if is_strings(value) else row.rstrip(" \0") for row in all_texts(value, "cellstr's argument")
    )


@builtin
def string(value: Any, form: Any = None) -> Any:
    """string(A), string(dates, format): A as strings. NaN, NaT and <undefined> become <missing>."""
    return as_strings(string_elements(_in_format(value, form)).copy())


@builtin
def strings(*sizes: Any) -> Any:
    """strings(n), strings(m, n), strings([m, n]): empty strings."""
    shape = tuple(as_count(each, "a size") for size in sizes for each in as_2d(size).flat)
    cell = Cell(shape=shape * 2 if len(shape) == 1 else shape or (1, 1))
    cell.array.fill("")
    return as_strings(cell.array)


@builtin
def blanks(count: Any) -> str:
    """blanks(n): n blanks."""
    length = as_count(count, "the number of blanks")
    require_memory(length, f"{length} blanks", "Check the number.")
    return " " * length


@builtin(returns="text")
def newline() -> str:
    """newline: the line-feed character."""
    return "\n"


@builtin
def strlength(text: Any) -> Any:
    """strlength(text): the number of characters in each text."""
    return measure_each(len, text, "the text", float)


@builtin
def isstrprop(text: Any, category: Any) -> Any:
    """isstrprop(text, 'alpha' | 'digit' | 'upper' | 'wspace' ...)."""
    cell = as_cell(text)
    if cell is not None:
        return Cell([isstrprop(each, category) for each in cell], cell.shape)
    test, chars = _CATEGORIES[as_choice(category, "the category", _CATEGORIES)], to_chars(text)
    return simplify(np.array([test(each or "\0") for each in chars.ravel().tolist()], bool).reshape(chars.shape))


def _of_chars(value: Any, category: str) -> Any:
    return isstrprop(value, category) if is_char(value) else simplify(np.zeros(as_2d(value).shape, bool))


@builtin
def isspace(text: Any) -> Any:
    """isspace(text): which characters are whitespace."""
    return _of_chars(text, "wspace")


@builtin
def isletter(text: Any) -> Any:
    """isletter(text): which characters are letters."""
    return _of_chars(text, "alpha")


@builtin(returns="bool")
def iscellstr(value: Any) -> bool:
    """iscellstr(A): whether A is a cell that holds only characters."""
    cell = as_cell(value)
    return cell is not None and not is_strings(value) and all(map(ischar, cell))


@builtin(returns="bool")
def ischar(value: Any) -> bool:
    """ischar(A): whether A is an array of characters. A string is not."""
    return is_char(value) and not is_strings(value)


@builtin(returns="bool")
def isstring(value: Any) -> bool:
    """isstring(A): whether A is a string, or an array of them."""
    return is_strings(value)


@builtin(returns="bool")
def isStringScalar(value: Any) -> bool:
    """isStringScalar(A): whether A is one string."""
    return is_strings(value) and as_2d(value).size == 1


def valid_name(text: str) -> str:
    """`text` as MATLAB turns it into a variable name."""
    name = re.sub(r"\s+([A-Za-z]?)", lambda match: match[1].upper(), text.strip())
    name = re.sub(r"\W", "_", name, flags=re.ASCII)
    if name in KEYWORDS:
        return "x" + name.capitalize()
    return (name if name[:1].isalpha() else "x" + name)[:63]


@builtin
def makeValidName(text: Any) -> Any:
    """matlab.lang.makeValidName(text): a valid variable name."""
    return change_each(valid_name, text, "the name")


@builtin(outputs="several")
def convertCharsToStrings(first: Any, *more: Any) -> tuple[Any, ...]:
    """[B1, ...] = convertCharsToStrings(A1, ...): text as strings; anything else is unchanged."""
    return tuple(string(each) if is_char(each) or iscellstr(each) else copy_value(each) for each in (first, *more))


def _strings_as_chars(value: Any) -> Any:
    if not is_strings(value):
        return copy_value(value)
    return one_text(value, "the string") if as_2d(value).size == 1 else cellstr(value)


@builtin(outputs="several")
def convertStringsToChars(first: Any, *more: Any) -> tuple[Any, ...]:
    """[B1, ...] = convertStringsToChars(A1, ...): strings as characters; anything else is unchanged."""
    return tuple(map(_strings_as_chars, (first, *more)))


setstr = str2mat = char
isstr = ischar
