"""The ways that text arrives (a row, a char matrix, a cell of rows, strings) and leaves."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.arrays import is_empty
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe
from nntoolbox.values.model import AnyArray, String, as_2d, as_numeric, simplify
from nntoolbox.values.numerals import parse_number
from nntoolbox.values.string_array import StringArray, as_strings, string_elements

WHITESPACE = " \t\n\v\f\r"
_ABSENT = {"categorical": "<undefined>", "datetime": "NaT", "duration": "NaN"}  # As `char` writes a missing element.


def is_char(value: Any) -> bool:
    return isinstance(value, str) or (isinstance(value, np.ndarray) and value.dtype.kind == "U")


def as_cell(value: Any) -> Cell | None:
    """`value` if it is a cell. A list of names or a string array stands for one, with '' for a missing string."""
    if isinstance(value, Cell):
        return value
    if isinstance(value, StringArray):
        return Cell(all_texts(value, "the strings"), value.shape)
    if isinstance(value, list | tuple) and value and isinstance(value[0], str):
        return Cell(value)
    return None


def to_chars(value: Any) -> AnyArray:
    """Character codes as an array of characters."""
    if is_char(value):
        return as_2d(str(value) if isinstance(value, String) else value)
    codes = as_numeric(value).real
    if not ((codes >= 0) & (codes <= 0x10FFFF)).all():
        raise InvalidValueError(f"character codes run from 0 to 1114111, and {describe(value)} is outside that")
    return np.ascontiguousarray(codes, np.uint32).view("U1")


def rows_of(value: Any) -> list[str]:
    """The rows of a char array, or of character codes."""
    if isinstance(value, str):
        return [str(value)]
    if isinstance(value, ArrayValue):
        return all_texts(value, "the text")
    chars = to_chars(value)
    return [simplify(row) if row.size else "" for row in chars.reshape(len(chars), -1)] if len(chars) else [""]


def one_text(value: Any, what: str) -> str:
    """One row of text, which may come in a cell of one, or as one category or date."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, ArrayValue) and value.array.size <= 1:
        return "".join(all_texts(value, what))
    if not isinstance(value, ArrayValue) and is_empty(value):
        return ""
    if isinstance(value, Cell) and len(value) == 1:
        return one_text(value[1], what)
    if is_char(value) and value.size in value.shape:
        return rows_of(value.reshape(1, -1))[0]
    raise InvalidTypeError(f"{what} must be one row of text, not {describe(value)}")


def all_texts(value: Any, what: str) -> list[str]:
    """The texts of a cell, column by column, or the rows of a char array. Categories and dates give theirs too."""
    if isinstance(value, ArrayValue):
        absent = _ABSENT.get(value.matlab_class, "")
        return [absent if each is None else each for each in value.texts().ravel(order="F").tolist()]
    cell = as_cell(value)
    if cell is not None:
        return [one_text(each, f"every element of {what}") for each in cell]
    return rows_of(value) if is_char(value) else [one_text(value, what)]


def char_matrix(rows: Sequence[str]) -> Any:
    """`rows`, padded with blanks to one width."""
    if len(rows) <= 1:
        return "".join(rows)
    width = max(map(len, rows))
    if not width:
        return np.empty((len(rows), 0), "U1")
    return np.array([row.ljust(width) for row in rows], f"U{width}").view("U1").reshape(len(rows), width)


def trimmed_matrix(rows: Sequence[str]) -> Any:
    """A char matrix without the blank columns at either side."""
    indent = min((len(row) - len(row.lstrip(WHITESPACE)) for row in rows if row.strip(WHITESPACE)), default=0)
    return char_matrix([row[indent:].rstrip(WHITESPACE) for row in rows])


def row_cell(items: Iterable[Any]) -> Cell:
    elements = list(items)
    return Cell(elements, (1, len(elements)))


def column_cell(items: Iterable[Any]) -> Cell:
    elements = list(items)
    return Cell(elements, (len(elements), 1))


def number_row(numbers: Sequence[float]) -> Any:
    return simplify(np.array([numbers], float)) if len(numbers) else np.empty((0, 0))


def is_strings(value: Any) -> bool:
    """Whether `value` is a string or an array of them, as opposed to characters."""
    return isinstance(value, String | StringArray)


def same_kind(result: Any, *sources: Any) -> Any:
    """`result`, a text or a cell of texts, as strings if any source is."""
    if not any(map(is_strings, sources)):
        return result
    strings = string_elements(result)
    for source in sources:  # What is made of a missing string is missing.
        if isinstance(source, StringArray) and source.shape in (strings.shape, (1, 1)):
            strings = np.where(source.is_missing(), np.array(None), strings)
    return as_strings(strings)


def change_each(change: Callable[[str], str], value: Any, what: str) -> Any:
    """`change` applied to a text, to each row of a char matrix, or to each element of a cell or string array."""
    if type(value) is str:
        return change(value)
    cell = as_cell(value)
    changed = [change(text) for text in all_texts(value, what)]
    return same_kind(char_matrix(changed) if cell is None else Cell(changed, cell.shape), value)


def measure_each(measure: Callable[[str], Any], value: Any, what: str, dtype: type = bool) -> Any:
    """One number or logical for a text, or an array of them for a cell."""
    cell = as_cell(value)
    results: AnyArray = np.array([measure(text) for text in all_texts(value, what)], dtype)
    results = results.reshape((-1, 1) if cell is None else cell.shape, order="F")
    if isinstance(value, StringArray):
        results[value.is_missing()] = False if dtype is bool else np.nan
    return simplify(results)


def texts_as_numbers(value: Any) -> Any:
    """What `str2double` gives, and `double` for strings: NaN for whatever is not one number."""
    cell = as_cell(value)
    if cell is None:
        return measure_each(parse_number, value, "the text", complex) if is_char(value) else np.nan
    numbers = [parse_number(each) if isinstance(each, str) else np.nan for each in cell]
    return simplify(np.array(numbers, complex).reshape(cell.shape, order="F")).copy() if len(cell) != 1 else numbers[0]
