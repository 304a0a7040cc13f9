"""Making, joining, trimming and classifying text."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.errors import ShapeError, require_memory
from nntoolbox.matlab.language.formatting import format_values, unescape
from nntoolbox.matlab.language.function_handles import KEYWORDS
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.formats import size_text
from nntoolbox.values.function_handle import handle_text, is_function
from nntoolbox.values.model import as_2d, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.string_array import as_strings, string_elements
from nntoolbox.values.texts import (
    WHITESPACE,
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
    same_kind,
    to_chars,
    trimmed_matrix,
)

__all__ = [
    "append", "blanks", "cellstr", "char", "compose", "convertCharsToStrings", "convertStringsToChars", "deblank",
    "iscellstr", "ischar", "isletter", "isspace", "isstr", "isstring", "isstrprop", "join", "lower", "makeValidName",
    "newline", "pad", "reverse", "setstr", "str2mat", "strcat", "string", "strings", "strip", "strjoin", "strjust",
    "strlength", "strtrim", "strvcat", "upper",
]  # fmt: skip

_SIDES = ("left", "right", "both")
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
    if hasattr(type(value), "texts") and not isinstance(value, ArrayValue):  # TRANSITION
        return list(value.texts())
    return [handle_text(value)] if is_function(value) else rows_of(value)


@builtin
def char(*values: Any) -> Any:
    """char(codes), char(cell), char(A1, ..., An): rows are padded with blanks."""
    if len(values) == 1 and isinstance(values[0], np.ndarray):
        return simplify(to_chars(values[0]).copy())
    return char_matrix([row for value in values for row in _rows(value)])


@builtin
def strvcat(*values: Any) -> Any:
    """strvcat(A1, ..., An): as char, leaving out empty texts."""
    return char_matrix([row for value in values for row in _rows(value) if row])


@builtin
def cellstr(value: Any) -> Cell:
    """cellstr(A): the rows of a char array, without trailing blanks."""
    cell = as_cell(value)
    if cell is not None:
        return Cell(map(str, all_texts(cell, "the cell")), cell.shape)
    if isinstance(value, ArrayValue):
        return Cell(all_texts(value, "cellstr's argument"), value.shape)
    if hasattr(type(value), "texts"):  # TRANSITION
        return Cell(value.texts(), value.shape)
    return column_cell(
        str(row) if is_strings(value) else row.rstrip(" \0") for row in all_texts(value, "cellstr's argument")
    )


@builtin
def string(value: Any) -> Any:
    """string(A): texts, numbers, categories or dates as strings. NaN, NaT and <undefined> become <missing>."""
    if hasattr(type(value), "texts") and not isinstance(value, ArrayValue):  # TRANSITION
        value = cellstr(value)
    return as_strings(string_elements(value).copy())


@builtin
def strings(*sizes: Any) -> Any:
    """strings(n), strings(m, n), strings([m, n]): empty strings."""
    shape = tuple(as_count(each, "a size") for size in sizes for each in as_2d(size).flat)
    cell = Cell(shape=shape * 2 if len(shape) == 1 else shape or (1, 1))
    cell.array.fill("")
    return as_strings(cell.array)


def _side_by_side(function: str, values: tuple[Any, ...], trim: bool) -> Any:
    cells = [cell for cell in map(as_cell, values) if cell is not None]
    columns = [
        all_texts(value, f"an argument of {function}")
        if as_cell(value) is not None
        else [row.rstrip(WHITESPACE) if trim else row for row in rows_of(value)]
        for value in values
    ]
    counts, shapes = {len(column) for column in columns} - {1}, {cell.shape for cell in cells} - {(1, 1)}
    if len(counts) > 1 or len(shapes) > 1:
        sizes = " and ".join(size_text(as_2d(value).shape) for value in values)
        raise ShapeError(f"{function} needs texts of one size, or single ones, not {sizes}")
    count = counts.pop() if counts else 1
    joined = ["".join(column[at % len(column)] for column in columns) for at in range(count)]
    return same_kind(Cell(joined, shapes.pop() if shapes else (count, 1)) if cells else char_matrix(joined), *values)


@builtin
def strcat(*values: Any) -> Any:
    """strcat(s1, ..., sN): char arguments lose their trailing whitespace, and cells keep theirs."""
    return _side_by_side("strcat", values, trim=not any(map(is_strings, values)))


@builtin
def append(*values: Any) -> Any:
    """append(s1, ..., sN): joined, with all whitespace kept."""
    return _side_by_side("append", values, trim=False)


def _interleaved(texts: list[str], delimiters: list[str]) -> str:
    if len(delimiters) == 1:
        return delimiters[0].join(texts)
    if len(delimiters) != len(texts) - 1:
        raise ShapeError(f"{len(texts)} texts need one delimiter or {len(texts) - 1}, not {len(delimiters)}")
    return "".join(text + delimiter for text, delimiter in zip(texts, [*delimiters, ""]))


@builtin
def strjoin(cell: Any, delimiter: Any = " ") -> Any:
    """strjoin(C), strjoin(C, delimiter)."""
    delimiters = [unescape(delimiter)] if isinstance(delimiter, str) else all_texts(delimiter, "the delimiter")
    return same_kind(_interleaved(all_texts(cell, "strjoin's first argument"), delimiters), cell)


@builtin
def join(texts: Any, delimiter: Any = " ", dim: Any = None) -> Any:
    """join(C), join(C, delimiter), join(C, dim), join(C, delimiter, dim)."""
    if isinstance(delimiter, int | float):
        delimiter, dim = " ", delimiter
    array = cellstr(texts).array
    axis = max((at for at, length in enumerate(array.shape) if length != 1), default=1)
    axis = axis if dim is None else as_count(dim, "dim", 1) - 1
    if axis >= array.ndim:
        return Cell.wrap(array)
    delimiters, lines = all_texts(delimiter, "the delimiter"), np.moveaxis(array, axis, -1)
    joined = np.empty(lines.shape[:-1], object)
    for index in np.ndindex(joined.shape):
        joined[index] = _interleaved(lines[index].tolist(), delimiters)
    return same_kind(Cell.wrap(np.expand_dims(joined, axis)), texts)


@builtin
def compose(form: Any, *values: Any) -> Any:
    """compose(format, A1, ..., An): one text for each row of the data, and for each use of the format."""
    text = one_text(form, "the format")
    if not values:
        return same_kind(Cell([unescape(text)]), form)
    arrays = [Cell([each]).array if isinstance(each, str) else as_2d(each).astype(object) for each in values]
    height = max(map(len, arrays))
    if {len(array) for array in arrays} - {1, height}:
        raise ShapeError("compose needs data with the same number of rows")
    data = np.hstack([np.broadcast_to(array, (height, array.shape[1])) for array in arrays])
    fields = max(text.replace("%%", "").count("%"), 1)
    starts = range(0, data.shape[1], fields)
    texts = [format_values(text, tuple(row[start : start + fields])) for start in starts for row in data]
    return same_kind(Cell(texts, (height, len(starts))), form)


@builtin
def blanks(count: Any) -> str:
    """blanks(n)."""
    length = as_count(count, "the number of blanks")
    require_memory(length, f"{length} blanks", "Check the number.")
    return " " * length


@builtin
def newline() -> str:
    """newline: the line-feed character."""
    return "\n"


def _change_case(change: Callable[[str], str], value: Any) -> Any:
    if is_char(value) or as_cell(value) is not None:
        return change_each(change, value, "the text")
    return simplify(as_2d(value).copy())


@builtin
def upper(text: Any) -> Any:
    """upper(text)."""
    return _change_case(str.upper, text)


@builtin
def lower(text: Any) -> Any:
    """lower(text)."""
    return _change_case(str.lower, text)


@builtin
def reverse(text: Any) -> Any:
    """reverse(text)."""
    return change_each(lambda row: row[::-1], text, "the text")


@builtin
def deblank(text: Any) -> Any:
    """deblank(text): without trailing whitespace."""
    return change_each(lambda row: row.rstrip(WHITESPACE + "\0"), text, "the text")


@builtin
def strtrim(text: Any) -> Any:
    """strtrim(text): without leading and trailing whitespace. A char matrix loses whole columns."""
    if isinstance(text, np.ndarray) and is_char(text):
        return trimmed_matrix(rows_of(text))
    return change_each(lambda row: row.strip(WHITESPACE), text, "the text")


def _side_and_character(options: tuple[Any, ...], side: str) -> tuple[str, str]:
    character = ""
    for option in options:
        text = one_text(option, "the side or character")
        side, character = (side, text) if len(text) == 1 else (as_choice(text, "the side", _SIDES), character)
    return side, character


@builtin
def strip(text: Any, *options: Any) -> Any:
    """strip(text), strip(text, side), strip(..., character)."""
    side, character = _side_and_character(options, "both")
    cut = {"left": str.lstrip, "right": str.rstrip, "both": str.strip}[side]
    return change_each(lambda row: cut(row, character or WHITESPACE), text, "the text")


def _aligned(row: str, width: int, side: str, character: str = " ") -> Any:
    missing = max(width - len(row), 0)
    before = {"left": missing, "right": 0, "both": missing // 2}[side]
    return character * before + row + character * (missing - before)


@builtin
def pad(text: Any, *options: Any) -> Any:
    """pad(text), pad(text, width), pad(..., side), pad(..., character)."""
    width = max(map(len, all_texts(text, "the text")), default=0)
    if options and not is_char(options[0]):
        width, options = len(blanks(options[0])), options[1:]
    side, character = _side_and_character(options, "right")
    return change_each(lambda row: _aligned(row, width, side, character or " "), text, "the text")


@builtin
def strjust(text: Any, side: Any = "right") -> Any:
    """strjust(text), strjust(text, 'left' | 'right' | 'center')."""
    padding = {"right": "left", "left": "right", "center": "both"}
    padded = padding[as_choice(side, "the side", padding)]
    return change_each(lambda row: _aligned(row.strip(" \0"), len(row), padded), text, "the text")


@builtin
def strlength(text: Any) -> Any:
    """strlength(text)."""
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
    """isspace(text)."""
    return _of_chars(text, "wspace")


@builtin
def isletter(text: Any) -> Any:
    """isletter(text)."""
    return _of_chars(text, "alpha")


@builtin
def iscellstr(value: Any) -> bool:
    """iscellstr(A)."""
    cell = as_cell(value)
    return cell is not None and not is_strings(value) and all(map(ischar, cell))


@builtin(returns="bool")
def ischar(value: Any) -> bool:
    """ischar(A)."""
    return is_char(value) and not is_strings(value)


@builtin
def isstring(value: Any) -> bool:
    """isstring(A)."""
    return is_strings(value)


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


@builtin
def convertCharsToStrings(value: Any) -> Any:
    """convertCharsToStrings(A): text as strings; anything else is unchanged."""
    return string(value) if is_char(value) or iscellstr(value) else copy_value(value)


@builtin
def convertStringsToChars(value: Any) -> Any:
    """convertStringsToChars(A): strings as characters; anything else is unchanged."""
    if not is_strings(value):
        return copy_value(value)
    return one_text(value, "the string") if as_2d(value).size == 1 else cellstr(value)


setstr = str2mat = char
isstr = ischar
