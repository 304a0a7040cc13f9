"""A sheet or a text file as one grid of values, and where its header ends."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.files.cell_ranges import Block
from nntoolbox.matlab.files.delimited import (
    SAMPLE_LINES,
    Value,
    clean_numbers,
    has_comma_number,
    split_fields,
    text_of,
    value_of,
)
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arrays import Array
from nntoolbox.values.model import AnyArray

MISSING_MARKS = frozenset(["?", "-", "--", ".", "na", "n/a", "#n/a", "null", "none", "missing"])
STRAY_SHARE = 0.1  # Fewer words than this among quoted numbers are footers and slips.
_NO_UNITS = {"-", "--", None}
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
    return each_of({text: text and convert(text) for text in set(texts.flat)}.__getitem__, texts)


def field_grid(rows: list[list[str]], path: Path) -> AnyArray:
    """Rows of one length, without the empty columns that trailing delimiters make."""
    width = max(map(len, rows), default=0)
    require_memory(
        width * len(rows), f"the {len(rows)} rows of {path.name}, the longest of {width} fields,", "Check the file."
    )
    grid = as_grid([row if len(row) == width else row + [""] * (width - len(row)) for row in rows])
    while width and not any(map(str.strip, grid[:, width - 1])):
        width -= 1
    return grid[:, :width]


def field_values(fields: AnyArray, convert: Callable[[str], Value] = value_of) -> AnyArray:
    """Below the rows that may be a header, a column of plain numbers is converted at once."""
    values = np.empty(fields.shape, object)
    values[:SAMPLE_LINES] = each_of(convert, fields[:SAMPLE_LINES])
    for at, column in enumerate(fields[SAMPLE_LINES:].T):
        if convert is value_of and "_" not in "".join(column):  # Python reads 1_000 as a number.
            with suppress(ValueError):
                values[SAMPLE_LINES:, at] = column.astype(float)
                continue
        values[SAMPLE_LINES:, at] = each_of(convert, column)
    return values


def unguard(values: AnyArray) -> AnyArray:
    """Take the apostrophes that guard formulas off the texts, and say where the texts are."""
    is_text = holds(values, str)
    values[is_text] = [text_of(each) if each[0] == "'" else each for each in values[is_text]]
    return is_text


def text_grid(lines: list[str], delimiter: str, path: Path) -> AnyArray:
    """Where only numbers follow the rows that may be a header, NumPy reads those."""
    head, rest = lines[:SAMPLE_LINES], lines[SAMPLE_LINES:]
    numbers = clean_numbers(rest, delimiter)
    if numbers is not None and len(numbers) == len(rest):
        first = text_grid(head, delimiter, path)
        if first.shape == (len(head), numbers.shape[1]):
            return np.vstack([first, numbers], dtype=object)
    values = field_values(field_grid(split_fields(lines, delimiter), path))
    unguard(values)
    return values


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
    return np.asarray(np.not_equal(grid, np.array(None)), bool)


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
    texts = grid[found].tolist()
    found[found.copy()] = list(map({text: is_word(text) for text in set(texts)}.__getitem__, texts))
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
        is_units = has_names and set(sample[at]) <= _NO_UNITS
        is_title = not has_names and width == is_text[at].sum() == 1
        if width and not is_names and (numbers or not (is_units or is_title)):
            return at
        has_names = has_names or is_names
    raise InvalidValueError("no row has numbers in most of the numeric columns; give 'NumHeaderLines'")
