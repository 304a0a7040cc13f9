"""Splitting text, and cutting or inserting at a marker."""

import re
from typing import Any

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.characters.regexp import compile_pattern
from nntoolbox.matlab.characters.searching import any_of
from nntoolbox.matlab.language.control import truth
from nntoolbox.matlab.language.formatting import unescape
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe
from nntoolbox.values.model import as_2d
from nntoolbox.values.options import as_choice
from nntoolbox.values.string_array import StringArray
from nntoolbox.values.texts import (
    WHITESPACE,
    all_texts,
    as_cell,
    change_each,
    char_matrix,
    column_cell,
    is_char,
    is_strings,
    one_text,
    row_cell,
    same_kind,
)

__all__ = [
    "extractAfter", "extractBefore", "extractBetween", "insertAfter", "insertBefore", "split", "splitlines",
    "strsplit", "strtok",
]  # fmt: skip


def _split(pattern: re.Pattern[str], text: str) -> tuple[list[str], list[str]]:
    found = [match for match in pattern.finditer(text) if match[0]]
    spans = zip([0, *(match.end() for match in found)], [*(match.start() for match in found), len(text)])
    return [text[start:end] for start, end in spans], [match[0] for match in found]


@builtin(outputs="several", size_varies=True)
def strsplit(
    text: Any, delimiter: Any = None, *, CollapseDelimiters: Any = True, DelimiterType: Any = "Simple"
) -> tuple[Any, Any]:
    """[C, matches] = strsplit(text), strsplit(text, delimiter): the pieces between whitespace, or delimiters.

    Options
    -------
    CollapseDelimiters : default true
        Whether several delimiters in a row count as one.
    DelimiterType : 'Simple' or 'RegularExpression'
    """
    delimiters = list(WHITESPACE) if delimiter is None else all_texts(delimiter, "the delimiter")
    if as_choice(DelimiterType, "DelimiterType", ["Simple", "RegularExpression"]) == "Simple":
        delimiters = [re.escape(each) for each in sorted(map(unescape, delimiters), key=len, reverse=True)]
    pattern = f"(?:{'|'.join(delimiters)}){'+' if truth(CollapseDelimiters) else ''}"
    pieces, found = _split(compile_pattern(pattern), one_text(text, "strsplit's first argument"))
    return same_kind(row_cell(pieces), text), same_kind(row_cell(found), text)


@builtin(size_varies=True)
def split(text: Any, delimiter: Any = None, dim: Any = None) -> Any:
    """split(text), split(text, delimiter), split(text, delimiter, dim): the pieces of each text.

    They lie along dim: by default, a column for one text, and a row for each of a column of texts.
    """
    pattern = any_of(list(WHITESPACE) if delimiter is None else delimiter)
    cell = as_cell(text)
    rows = [
        _split(pattern, row)[0] if pattern.pattern else ["", *row, ""]
        for row in all_texts(text, "split's first argument")
    ]
    if len(set(map(len, rows))) > 1:
        raise ShapeError("split needs the same number of delimiters in every text; use regexp(..., 'split')")
    shape = [len(rows), 1] if cell is None else list(cell.shape)
    while shape and shape[-1] == 1:
        shape.pop()
    axis = len(shape) if dim is None else as_count(dim, "dim", 1) - 1
    shape += [1] * (max(axis + 1, 2) - len(shape))
    if shape[axis] != 1:
        raise ShapeError(f"split needs a dimension of length 1 for the pieces, and dimension {axis + 1} is longer")
    pieces = Cell([piece for column in zip(*rows) for piece in column], (*shape, len(rows[0]) if rows else 0))
    return same_kind(Cell.wrap(pieces.array.swapaxes(axis, -1)[..., 0]), text)


@builtin(size_varies=True)
def splitlines(text: Any) -> Any:
    """splitlines(text): a column of its lines."""
    return split(text, ["\r\n", "\n", "\r"])


@builtin(outputs="several")
def strtok(text: Any, delimiters: Any = WHITESPACE + "\0") -> tuple[Any, Any]:
    """[token, remain] = strtok(text, delimiters): the first word, and what follows it."""
    stops = "".join(all_texts(delimiters, "the delimiters"))
    rows = [row.lstrip(stops) for row in all_texts(text, "strtok's first argument")]
    ends = [next((at for at, each in enumerate(row) if each in stops), len(row)) for row in rows]
    tokens, remains = [row[:end] for row, end in zip(rows, ends)], [row[end:] for row, end in zip(rows, ends)]
    cell = as_cell(text)
    parts = [char_matrix(each) if cell is None else Cell(each, cell.shape) for each in (tokens, remains)]
    return same_kind(parts[0], text), same_kind(parts[1], text)


def _span(row: str, marker: Any) -> tuple[int, int] | None:
    """Where a text first occurs, or the character at a position."""
    if is_char(marker) or as_cell(marker) is not None:
        match = any_of(marker).search(row)
        return match.span() if match else None
    position = as_count(marker, "the position")
    if position > len(row) + 1:
        raise InvalidValueError(f"position {position} is past the end of {describe(row)}")
    return max(position - 1, 0), position


def _extract(text: Any, marker: Any, side: int) -> Any:
    """What lies before (0) or after (1) each text's marker. Where there is none, a string is missing."""
    rows, cell = all_texts(text, "the text"), as_cell(text)
    pieces = []
    for row, each in zip(rows, _one_for_each(marker, len(rows))):
        span = _span(row, each)
        pieces.append(None if span is None else row[span[1] :] if side else row[: span[0]])
    if is_strings(text):
        return same_kind(StringArray(pieces, as_2d(text).shape), text)
    texts = [each or "" for each in pieces]
    return char_matrix(texts) if cell is None else Cell(texts, cell.shape)


def _one_for_each(markers: Any, count: int) -> list[Any]:
    """Texts may share a marker, or each have its own."""
    if is_char(markers):
        return [markers] * count
    listed = list(as_cell(markers) or as_2d(markers).ravel(order="F"))
    if len(listed) not in (1, count):
        raise ShapeError(f"{count} text(s) need one pattern or position, or as many, not {len(listed)}")
    return listed if len(listed) == count else listed * count


@builtin(size_varies=True)
def extractBefore(text: Any, marker: Any) -> Any:
    """extractBefore(text, pattern), extractBefore(text, position): what comes before it."""
    return _extract(text, marker, 0)


@builtin(size_varies=True)
def extractAfter(text: Any, marker: Any) -> Any:
    """extractAfter(text, pattern), extractAfter(text, position): what comes after it."""
    return _extract(text, marker, 1)


@builtin(size_varies=True)
def extractBetween(text: Any, start: Any, end: Any) -> Any:
    """extractBetween(text, startPattern, endPattern), extractBetween(text, first, last): what lies between them."""
    rows = all_texts(text, "the text")
    if is_char(start):
        pattern = re.compile(f"(?:{any_of(start).pattern})(.*?)(?:{any_of(end).pattern})", re.DOTALL)
        found = [pattern.findall(row) for row in rows]
    else:
        found = [[extractBefore(row, as_count(end, "the end") + 1)[as_count(start, "start", 1) - 1 :]] for row in rows]
    if len(set(map(len, found))) > 1:
        raise ShapeError("extractBetween needs the same number of matches in every text")
    if len(rows) <= 1:
        return same_kind(column_cell(piece for pieces in found for piece in pieces), text)
    return same_kind(Cell([piece for column in zip(*found) for piece in column], (len(rows), len(found[0]))), text)


def _insert(text: Any, marker: Any, new: Any, side: int) -> Any:
    addition = one_text(new, "the new text")

    def inserted(row: str) -> str:
        if is_char(marker):
            return any_of(marker).sub(lambda match: match[0] + addition if side else addition + match[0], row)
        at = (_span(row, marker) or (0, 0))[side]
        return row[:at] + addition + row[at:]

    return change_each(inserted, text, "the text")


@builtin
def insertBefore(text: Any, marker: Any, new: Any) -> Any:
    """insertBefore(text, pattern, new), insertBefore(text, position, new): with new before it."""
    return _insert(text, marker, new, 0)


@builtin
def insertAfter(text: Any, marker: Any, new: Any) -> Any:
    """insertAfter(text, pattern, new), insertAfter(text, position, new): with new after it."""
    return _insert(text, marker, new, 1)
