"""Comparing, finding and replacing text."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.language.control import truth
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.model import String, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.string_array import StringArray
from nntoolbox.values.texts import (
    all_texts,
    as_cell,
    change_each,
    is_char,
    is_strings,
    measure_each,
    number_row,
    one_text,
    rows_of,
    same_kind,
)

__all__ = [
    "contains", "count", "endsWith", "erase", "findstr", "matches", "replace", "startsWith", "strcmp", "strcmpi",
    "strfind", "strmatch", "strncmp", "strncmpi", "strrep", "validatestring",
]  # fmt: skip


def _keys(value: Any, keyed: Callable[[Any], list[str] | None]) -> list[Any]:
    """What each element of a cell or each row of a text is compared by. None equals nothing."""
    if isinstance(value, StringArray) or as_cell(value) is not None:
        return list(map(keyed, value))
    return [[row] for row in keyed(value) or ()] or [None]


def _compare(first: Any, second: Any, key: Callable[[str], str]) -> Any:
    def keyed(value: Any) -> list[str] | None:
        if type(value) is str:
            return [key(value)]
        return [key(row) for row in rows_of(value)] if is_char(value) else None

    cells = [cell for cell in (as_cell(first), as_cell(second)) if cell is not None]
    if not cells:
        return is_char(first) and keyed(first) == keyed(second)
    sides = [_keys(value, keyed) for value in (first, second)]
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
    """strcmp(s1, s2): whether texts, strings or the elements of cells are the same. Other classes never are."""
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


@builtin(size_varies=True)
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


@builtin(size_varies=True)
def findstr(first: Any, second: Any) -> Any:
    """findstr(s1, s2): where the shorter occurs in the longer."""
    return strfind(*sorted([one_text(first, "s1"), one_text(second, "s2")], key=len, reverse=True))


@builtin(size_varies=True)
def strmatch(text: Any, candidates: Any, exact: Any = None) -> Any:
    """strmatch(text, list), strmatch(text, list, 'exact'): the rows that begin with the text."""
    wanted, rows = one_text(text, "the text"), all_texts(candidates, "the list")
    is_exact = exact is not None and as_choice(exact, "the flag", ["exact"])
    found = [row.rstrip(" ") == wanted.rstrip(" ") if is_exact else row.startswith(wanted) for row in rows]
    return simplify(np.flatnonzero(found)[:, None] + 1.0)


def any_of(patterns: Any, flags: int = 0) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, all_texts(patterns, "the pattern"))) or "(?!)", flags)


def _searcher(function: str, form: str, dtype: type, doc: str) -> Callable[..., Any]:
    def search(text: Any, pattern: Any, *, IgnoreCase: Any = False) -> Any:
        compiled = re.compile(form.format(any_of(pattern).pattern), re.IGNORECASE if truth(IgnoreCase) else 0)
        return measure_each(lambda row: len(compiled.findall(row)), text, f"{function}'s first argument", dtype)

    forms = f"{function}(text, pattern), {function}(..., 'IgnoreCase', true)"
    return builtin(named(search, function, f"{forms}: {doc}."))


contains = _searcher("contains", "{}", bool, "whether any of the patterns occurs")
startsWith = _searcher("startsWith", r"\A(?:{})", bool, "whether it starts with any of the patterns")
endsWith = _searcher("endsWith", r"(?:{})\Z", bool, "whether it ends with any of the patterns")
matches = _searcher("matches", r"\A(?:{})\Z", bool, "whether it is one of the patterns")
count = _searcher("count", "{}", float, "the number of occurrences")


@builtin
def strrep(text: Any, old: Any, new: Any) -> Any:
    """strrep(text, old, new): overlapping occurrences are each replaced."""
    pattern, replacement = one_text(old, "the old text"), one_text(new, "the new text")
    may_overlap = not pattern or pattern[0] in pattern[1:]

    def replaced(row: str) -> str:
        if not may_overlap:
            return row.replace(pattern, replacement)
        starts = _starts(row, pattern)
        kept = zip([0, *(start + len(pattern) for start in starts)], [*starts, len(row)])
        return replacement.join(row[start:end] for start, end in kept)

    return same_kind(change_each(replaced, text, "strrep's first argument"), old, new)


@builtin
def replace(text: Any, old: Any, new: Any) -> Any:
    """replace(text, old, new): old and new may be cells."""
    olds, news = all_texts(old, "the old text"), all_texts(new, "the new text")
    if len(news) not in (1, len(olds)):
        raise ShapeError(f"{len(olds)} old texts need one new text or as many, not {len(news)}")
    table, pattern = dict(zip(olds, news * len(olds))), any_of(old)
    return change_each(lambda row: pattern.sub(lambda match: table[match[0]], row), text, "replace's first argument")


@builtin
def erase(text: Any, pattern: Any) -> Any:
    """erase(text, pattern): without the occurrences of the pattern."""
    return replace(text, pattern, "")


@builtin
def validatestring(text: Any, choices: Any, *names: Any) -> Any:
    """validatestring(text, choices, ...): the one choice that starts with the text, ignoring case."""
    start, known = one_text(text, "the text").lower(), all_texts(choices, "the choices")
    found = sorted((each for each in known if each.lower().startswith(start)), key=len)
    if found and all(each.lower().startswith(found[0].lower()) for each in found):
        return String(found[0]) if is_strings(choices) else found[0]
    where = "".join(f"{name}: " for name in names if isinstance(name, str))
    raise InvalidValueError(f"{where}{describe(text)} must match exactly one of: {', '.join(known)}")
