"""Comparing, finding, replacing and splitting text."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.characters.regexp import compile_pattern
from nntoolbox.matlab.language.formatting import unescape
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.model import simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.texts import (
    WHITESPACE,
    all_texts,
    as_cell,
    change_each,
    char_matrix,
    column_cell,
    is_char,
    measure_each,
    name_values,
    number_row,
    one_text,
    row_cell,
    rows_of,
    same_kind,
)

__all__ = [
    "contains", "count", "endsWith", "erase", "extractAfter", "extractBefore", "extractBetween", "findstr",
    "insertAfter", "insertBefore", "matches", "replace", "split", "splitlines", "startsWith", "strcmp", "strcmpi",
    "strfind", "strmatch", "strncmp", "strncmpi", "strrep", "strsplit", "strtok", "validatestring",
]  # fmt: skip


def _compare(first: Any, second: Any, key: Callable[[str], str]) -> Any:
    def keyed(value: Any) -> list[str] | None:
        return [key(row) for row in rows_of(value)] if is_char(value) else None

    cells = [cell for cell in (as_cell(first), as_cell(second)) if cell is not None]
    if not cells:
        return is_char(first) and keyed(first) == keyed(second)
    sides: list[list[Any]] = [
        list(map(keyed, value)) if as_cell(value) is not None else [[row] for row in keyed(value) or ()] or [None]
        for value in (first, second)
    ]
    counts, shapes = set(map(len, sides)) - {1}, {cell.shape for cell in cells} - {(1, 1)}
    if len(counts) > 1 or len(shapes) > 1:
        sizes = " and ".join(size_text(cell.shape) for cell in cells)
        raise ShapeError(f"texts can be compared in cells of one size, or with a single text, not {sizes}")
    count = counts.pop() if counts else 1
    left, right = (side * count if len(side) == 1 else side for side in sides)
    same = np.array([one is not None and one == other for one, other in zip(left, right)], bool)
    return simplify(same.reshape(shapes.pop() if shapes else (count, 1), order="F"))


@builtin
def strcmp(first: Any, second: Any) -> Any:
    """strcmp(s1, s2): texts, or cells of them."""
    return first == second if type(first) is type(second) is str else _compare(first, second, str)


@builtin
def strcmpi(first: Any, second: Any) -> Any:
    """strcmpi(s1, s2): ignoring case."""
    return _compare(first, second, str.lower)


@builtin
def strncmp(first: Any, second: Any, length: Any) -> Any:
    """strncmp(s1, s2, n): the first n characters."""
    end = as_count(length, "n")
    return _compare(first, second, lambda text: text[:end])


@builtin
def strncmpi(first: Any, second: Any, length: Any) -> Any:
    """strncmpi(s1, s2, n): the first n characters, ignoring case."""
    end = as_count(length, "n")
    return _compare(first, second, lambda text: text[:end].lower())


def _starts(text: str, pattern: str) -> list[int]:
    """Every occurrence, overlapping ones too."""
    return [match.start() for match in re.finditer(f"(?={re.escape(pattern)})", text)] if pattern else []


@builtin
def strfind(text: Any, pattern: Any) -> Any:
    """strfind(text, pattern): where each occurrence starts. Rows of numbers can be searched too."""
    cell = as_cell(text)
    if cell is not None:
        return Cell([strfind(each, pattern) for each in cell], cell.shape)
    if is_char(text):
        return number_row([at + 1 for at in _starts(one_text(text, "the text"), one_text(pattern, "the pattern"))])
    row, wanted = np.ravel(text), np.ravel(pattern)
    if not 0 < len(wanted) <= len(row):
        return number_row([])
    windows = np.lib.stride_tricks.sliding_window_view(row, len(wanted))
    return number_row((np.flatnonzero((windows == wanted).all(axis=1)) + 1).tolist())


@builtin
def findstr(first: Any, second: Any) -> Any:
    """findstr(s1, s2): where the shorter occurs in the longer."""
    return strfind(*sorted([one_text(first, "s1"), one_text(second, "s2")], key=len, reverse=True))


@builtin
def strmatch(text: Any, candidates: Any, exact: Any = None) -> Any:
    """strmatch(text, list), strmatch(text, list, 'exact'): the rows that begin with the text."""
    wanted, rows = one_text(text, "the text"), all_texts(candidates, "the list")
    is_exact = exact is not None and as_choice(exact, "the flag", ["exact"])
    found = [row.rstrip(" ") == wanted.rstrip(" ") if is_exact else row.startswith(wanted) for row in rows]
    return simplify(np.flatnonzero(found)[:, None] + 1.0)


def _any_of(patterns: Any, flags: int = 0) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, all_texts(patterns, "the pattern"))) or "(?!)", flags)


def _searcher(function: str, form: str, dtype: type, doc: str) -> Callable[..., Any]:
    def search(text: Any, pattern: Any, *pairs: Any, **keywords: Any) -> Any:
        ignores_case = name_values(function, pairs, keywords, ["IgnoreCase"]).get("IgnoreCase")
        compiled = re.compile(form.format(_any_of(pattern).pattern), re.IGNORECASE if ignores_case else 0)
        return measure_each(lambda row: len(compiled.findall(row)), text, f"{function}'s first argument", dtype)

    search.__name__ = search.__qualname__ = function
    search.__doc__ = f"{function}(text, pattern), {function}(..., 'IgnoreCase', true): {doc}."
    return search


contains = _searcher("contains", "{}", bool, "whether any of the patterns occurs")
startsWith = _searcher("startsWith", r"\A(?:{})", bool, "whether it starts with any of the patterns")
endsWith = _searcher("endsWith", r"(?:{})\Z", bool, "whether it ends with any of the patterns")
matches = _searcher("matches", r"\A(?:{})\Z", bool, "whether it is one of the patterns")
count = _searcher("count", "{}", float, "the number of occurrences")


@builtin
def strrep(text: Any, old: Any, new: Any) -> Any:
    """strrep(text, old, new): overlapping occurrences are each replaced."""
    pattern, replacement = one_text(old, "the old text"), one_text(new, "the new text")

    def replaced(row: str) -> str:
        starts = _starts(row, pattern)
        kept = zip([0, *(start + len(pattern) for start in starts)], [*starts, len(row)])
        return replacement.join(row[start:end] for start, end in kept)

    return change_each(replaced, text, "strrep's first argument")


@builtin
def replace(text: Any, old: Any, new: Any) -> Any:
    """replace(text, old, new): old and new may be cells."""
    olds, news = all_texts(old, "the old text"), all_texts(new, "the new text")
    if len(news) not in (1, len(olds)):
        raise ShapeError(f"{len(olds)} old texts need one new text or as many, not {len(news)}")
    table, pattern = dict(zip(olds, news * len(olds))), _any_of(old)
    return change_each(lambda row: pattern.sub(lambda match: table[match[0]], row), text, "replace's first argument")


@builtin
def erase(text: Any, pattern: Any) -> Any:
    """erase(text, pattern)."""
    return replace(text, pattern, "")


def _split(pattern: re.Pattern[str], text: str) -> tuple[list[str], list[str]]:
    found = [match for match in pattern.finditer(text) if match[0]]
    spans = zip([0, *(match.end() for match in found)], [*(match.start() for match in found), len(text)])
    return [text[start:end] for start, end in spans], [match[0] for match in found]


@builtin(outputs="several")
def strsplit(text: Any, *arguments: Any, **keywords: Any) -> tuple[Any, Any]:
    """[C, matches] = strsplit(text, delimiter, 'CollapseDelimiters', tf, 'DelimiterType', type)."""
    given = len(arguments) % 2
    options = name_values("strsplit", arguments[given:], keywords, ["CollapseDelimiters", "DelimiterType"])
    delimiters = all_texts(arguments[0], "the delimiter") if given else list(WHITESPACE)
    if as_choice(options.get("DelimiterType", "Simple"), "DelimiterType", ["Simple", "RegularExpression"]) == "Simple":
        delimiters = [re.escape(each) for each in sorted(map(unescape, delimiters), key=len, reverse=True)]
    pattern = f"(?:{'|'.join(delimiters)}){'+' if options.get('CollapseDelimiters', True) else ''}"
    pieces, found = _split(compile_pattern(pattern), one_text(text, "strsplit's first argument"))
    return same_kind(row_cell(pieces), text), same_kind(row_cell(found), text)


@builtin
def split(text: Any, delimiter: Any = None) -> Any:
    """split(text), split(text, delimiter): a column for one text, and a row for each of several."""
    pattern = _any_of(list(WHITESPACE) if delimiter is None else delimiter)
    cell = as_cell(text)
    rows = [
        _split(pattern, row)[0] if pattern.pattern else ["", *row, ""]
        for row in all_texts(text, "split's first argument")
    ]
    if cell is None or len(rows) == 1:
        return same_kind(column_cell(rows[0]), text)
    if len(set(map(len, rows))) > 1:
        raise ShapeError("split needs the same number of delimiters in every text; use regexp(..., 'split')")
    shape = cell.shape[:1] if cell.shape[1:] == (1,) else cell.shape
    pieces = [piece for column in zip(*rows) for piece in column]
    return same_kind(Cell(pieces, (*shape, len(rows[0]) if rows else 0)), text)


@builtin
def splitlines(text: Any) -> Any:
    """splitlines(text)."""
    return split(text, ["\r\n", "\n", "\r"])


@builtin(outputs="several")
def strtok(text: Any, delimiters: Any = WHITESPACE + "\0") -> tuple[Any, Any]:
    """[token, remain] = strtok(text, delimiters)."""
    stops = "".join(all_texts(delimiters, "the delimiters"))
    rows = [row.lstrip(stops) for row in all_texts(text, "strtok's first argument")]
    ends = [next((at for at, each in enumerate(row) if each in stops), len(row)) for row in rows]
    tokens, remains = [row[:end] for row, end in zip(rows, ends)], [row[end:] for row, end in zip(rows, ends)]
    cell = as_cell(text)
    if cell is None:
        return char_matrix(tokens), char_matrix(remains)
    return Cell(tokens, cell.shape), Cell(remains, cell.shape)


def _span(row: str, marker: Any) -> tuple[int, int] | None:
    """Where a text first occurs, or the character at a position."""
    if is_char(marker) or isinstance(marker, Cell):
        match = _any_of(marker).search(row)
        return match.span() if match else None
    position = as_count(marker, "the position")
    if position > len(row) + 1:
        raise InvalidValueError(f"position {position} is past the end of {describe(row)}")
    return max(position - 1, 0), position


@builtin
def extractBefore(text: Any, marker: Any) -> Any:
    """extractBefore(text, pattern), extractBefore(text, position)."""
    return change_each(lambda row: row[: (_span(row, marker) or (0, 0))[0]], text, "the text")


@builtin
def extractAfter(text: Any, marker: Any) -> Any:
    """extractAfter(text, pattern), extractAfter(text, position)."""
    return change_each(lambda row: row[(_span(row, marker) or (0, len(row)))[1] :], text, "the text")


@builtin
def extractBetween(text: Any, start: Any, end: Any) -> Cell:
    """extractBetween(text, startPattern, endPattern), extractBetween(text, startPosition, endPosition)."""
    rows = all_texts(text, "the text")
    if is_char(start):
        pattern = re.compile(f"(?:{_any_of(start).pattern})(.*?)(?:{_any_of(end).pattern})", re.DOTALL)
        found = [pattern.findall(row) for row in rows]
    else:
        found = [[extractBefore(row, as_count(end, "the end") + 1)[as_count(start, "start", 1) - 1 :]] for row in rows]
    if len(set(map(len, found))) > 1:
        raise ShapeError("extractBetween needs the same number of matches in every text")
    if len(rows) <= 1:
        return column_cell(piece for pieces in found for piece in pieces)
    return Cell([piece for column in zip(*found) for piece in column], (len(rows), len(found[0])))


def _insert(text: Any, marker: Any, new: Any, side: int) -> Any:
    addition = one_text(new, "the new text")

    def inserted(row: str) -> str:
        if is_char(marker):
            return _any_of(marker).sub(lambda match: match[0] + addition if side else addition + match[0], row)
        at = (_span(row, marker) or (0, 0))[side]
        return row[:at] + addition + row[at:]

    return change_each(inserted, text, "the text")


@builtin
def insertBefore(text: Any, marker: Any, new: Any) -> Any:
    """insertBefore(text, pattern, new), insertBefore(text, position, new)."""
    return _insert(text, marker, new, 0)


@builtin
def insertAfter(text: Any, marker: Any, new: Any) -> Any:
    """insertAfter(text, pattern, new), insertAfter(text, position, new)."""
    return _insert(text, marker, new, 1)


@builtin
def validatestring(text: Any, choices: Any, *names: Any) -> str:
    """validatestring(text, choices, ...): the one choice that starts with the text, ignoring case."""
    start, known = one_text(text, "the text").lower(), all_texts(choices, "the choices")
    found = sorted((each for each in known if each.lower().startswith(start)), key=len)
    if found and all(each.lower().startswith(found[0].lower()) for each in found):
        return found[0]
    where = "".join(f"{name}: " for name in names if isinstance(name, str))
    raise InvalidValueError(f"{where}{describe(text)} must match exactly one of: {', '.join(known)}")
