"""Joining texts."""

from typing import Any

import numpy as np

from nntoolbox.errors import ShapeError
from nntoolbox.matlab.characters.building import cellstr
from nntoolbox.matlab.language.formatting import format_values, unescape
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import size_text
from nntoolbox.values.model import AnyArray, as_2d
from nntoolbox.values.string_array import StringArray, as_strings
from nntoolbox.values.texts import (
    WHITESPACE,
    all_texts,
    as_cell,
    char_matrix,
    column_cell,
    is_char,
    is_strings,
    one_text,
    rows_of,
    same_kind,
)

__all__ = [
    "append", "compose", "strcat", "strjoin",
]  # fmt: skip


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
    """strjoin(C), strjoin(C, delimiter): the texts as one."""
    delimiters = [unescape(delimiter)] if isinstance(delimiter, str) else all_texts(delimiter, "the delimiter")
    return same_kind(_interleaved(all_texts(cell, "strjoin's first argument"), delimiters), cell)


def join_texts(texts: Any, delimiter: Any = " ", dim: Any = None) -> Any:
    """`join`, for a cell or a string array."""
    if isinstance(delimiter, int | float):
        delimiter, dim = " ", delimiter
    array = cellstr(texts).array
    axis = max((at for at, length in enumerate(array.shape) if length != 1), default=1)
    axis = axis if dim is None else as_count(dim, "dim", 1) - 1
    if axis >= array.ndim:
        return same_kind(Cell.wrap(array), texts)
    delimiters, lines = all_texts(delimiter, "the delimiter"), np.moveaxis(array, axis, -1)
    joined = np.empty(lines.shape[:-1], object)
    for index in np.ndindex(joined.shape):
        joined[index] = _interleaved(lines[index].tolist(), delimiters)
    joined = np.expand_dims(joined, axis)
    if isinstance(texts, StringArray):
        joined[texts.is_missing().any(axis, keepdims=True)] = None
    return as_strings(joined) if is_strings(texts) else Cell.wrap(joined)


def _texts_or_numbers(value: Any) -> AnyArray:
    if is_char(value):
        return column_cell(rows_of(value)).array
    return cellstr(value).array if isinstance(value, ArrayValue) else as_2d(value).astype(object)


@builtin
def compose(form: Any, *values: Any) -> Any:
    """compose(format, A1, ..., An): one text for each row of the data, and for each use of the format."""
    text = one_text(form, "the format")
    if not values:
        return same_kind(Cell([unescape(text)]), form)
    arrays = [_texts_or_numbers(each) for each in values]
    height = max(map(len, arrays))
    if {len(array) for array in arrays} - {1, height}:
        raise ShapeError("compose needs data with the same number of rows")
    data = np.hstack([np.broadcast_to(array, (height, array.shape[1])) for array in arrays])
    fields = max(text.replace("%%", "").count("%"), 1)
    starts = range(0, data.shape[1], fields)
    texts = [format_values(text, tuple(row[start : start + fields])) for start in starts for row in data]
    return same_kind(Cell(texts, (height, len(starts))), form)
