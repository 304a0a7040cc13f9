"""A sheet or a text file as one grid of values, and where its header ends."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, require_memory
from nntoolbox.matlab.files.cell_ranges import Block
from nntoolbox.matlab.files.delimited import (
    SAMPLE_LINES,
    Value,
    has_comma_number,
    padded_rows,
    split_fields,
    text_of,
    value_of,
)
from nntoolbox.values.arrays import Array
from nntoolbox.values.model import AnyArray

MISSING_MARKS = frozenset(["?", "-", "--", ".", "na", "n/a", "#n/a", "null", "none", "missing"])
LIKE_A_TIME = re.compile(r"\d+[-/.:]\w+[-/.:]\d+")
_type_of = np.frompyfunc(type, 1, 1)


def as_grid(rows: list[list[Any]]) -> AnyArray:
    """An object array, from rows of one length."""
    grid = np.empty((len(rows), len(rows[0]) if rows else 0), object)
    if grid.size:
        grid[:] = rows
    return grid


def converter(thousands: str = "", decimal: str = ".") -> Callable[[str], Value]:
    """`value_of`, for numbers with these separators."""

    def localised(field: str) -> Value:
        number = value_of((field.replace(thousands, "") if thousands else field).replace(decimal, "."))
        is_number = type(number) is float and (decimal == "." or thousands == "." or "." not in field)
        return number if is_number else field.strip() or None

    return value_of if not thousands and decimal == "." else localised


def each_of(function: Callable[[Any], Any], grid: AnyArray) -> AnyArray:
    return np.fromiter(map(function, grid.ravel().tolist()), object, grid.size).reshape(grid.shape)


def converted(texts: AnyArray, convert: Callable[[str], Value] = value_of) -> AnyArray:
    """The values that texts spell. None stays."""
    return each_of(lambda text: text and convert(text), texts)


def text_grid(lines: list[str], delimiter: str, path: Path) -> AnyArray:
    rows = [list(map(text_of, row)) for row in split_fields(lines, delimiter)]
    return converted(as_grid(padded_rows(rows, path.name)))


def cut(grid: AnyArray, block: Block) -> AnyArray:
    """The cells of a range, which may reach past the data."""
    part = grid[block.rows, block.columns]
    shape = [part.shape[0] if block.bottom is None else block.bottom - block.top]
    shape += [part.shape[1] if block.right is None else block.right - block.left]
    require_memory(shape[0] * shape[1], "the range", "Give a smaller one.")
    whole = np.empty(shape, object)
    whole[: len(part), : part.shape[1]] = part
    return whole


def holds(grid: AnyArray, kind: type) -> AnyArray:
    """Which cells hold that type."""
    return np.asarray(_type_of(grid) == np.array(kind, object), bool)


def filled(grid: AnyArray) -> AnyArray:
    return ~holds(grid, type(None))


def bounds(mask: AnyArray) -> tuple[slice, slice]:
    """The smallest block that has every true element."""
    rows, columns = np.flatnonzero(mask.any(1)), np.flatnonzero(mask.any(0))
    return (slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)) if rows.size else (slice(0), slice(0))


def numbers_of(grid: AnyArray) -> Array:
    """NaN for every cell that is not a number."""
    return np.where(holds(grid, float), grid, np.nan).astype(float)


def is_word(value: Value) -> bool:
    """Text that is neither a mark for a missing value nor a number with commas."""
    return isinstance(value, str) and value.strip().lower() not in MISSING_MARKS and not has_comma_number(value)


def words(grid: AnyArray) -> AnyArray:
    found = holds(grid, str)
    found[found.copy()] = list(map(is_word, grid[found]))
    return found


def numeric_columns(grid: AnyArray) -> AnyArray:
    """The columns that have no more words than numbers."""
    return np.asarray(words(grid).sum(0) <= holds(grid, float).sum(0))


def header_length(grid: AnyArray) -> int:
    """The leading rows that are empty, or have words or nothing where the rows below have numbers."""
    sample = grid[:SAMPLE_LINES]
    if not sample.size:
        return 0
    is_number, is_text, is_filled = holds(sample, float), words(sample), filled(sample)
    body = int(np.argmax(is_number.any(1)))
    is_numeric = numeric_columns(sample[body:]) & is_number.any(0)
    if not is_numeric.any():
        return int(np.argmax(is_filled.any(1)))
    has_names = False
    for at in range(len(sample)):
        misfits, numbers, width = (is_text[at] & is_numeric).sum(), is_number[at].sum(), is_filled[at].sum()
        is_names = misfits > numbers or (misfits == numbers > 0 and width < is_numeric.sum())
        is_units = has_names and not is_text[at].any()
        is_title = not has_names and width == is_text[at].sum() == 1
        if width and not is_names and (numbers or not (is_units or is_title)):
            return at
        has_names = has_names or is_names
    raise InvalidValueError("no row has numbers in most of the numeric columns; give 'NumHeaderLines'")
