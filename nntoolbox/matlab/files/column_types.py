"""The class that a file's column gets in a table: numbers, text, dates, durations, logicals or categories."""

import datetime
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.files import sheets
from nntoolbox.matlab.files.delimited import Quoted, Value, has_comma_number, value_of
from nntoolbox.runtime.advice import advise
from nntoolbox.values import date_texts
from nntoolbox.values.categorical import Categorical
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import converted
from nntoolbox.values.datetimes import Datetime, Duration
from nntoolbox.values.formats import format_number
from nntoolbox.values.model import AnyArray
from nntoolbox.values.options import as_choice
from nntoolbox.values.string_array import as_strings

NUMERIC_TYPES = ("double", "single", *(f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)))
_TYPES = (*NUMERIC_TYPES, "char", "string", "categorical", "datetime", "duration", "logical")
_IDENTIFIER = re.compile(r"0[0-9]+|[0-9]{16,}")  # As a number, it would lose digits.
_AMONG_TEXT = re.compile(r"[-+]?[.,]?[0-9]+(?:[.,][0-9]+)*(?:[eE][-+]?[0-9]+)?")
_LONGEST_MARK = max(map(len, sheets.MISSING_MARKS))
_TRUTHS = {"true": 1.0, "false": 0.0}
_UNITS = {name: unit for unit, names in date_texts.UNIT_NAMES.items() for name in names}
_SHOWN_DAYS = ("uuuu-MM-dd", "uuuu/MM/dd", "uuuu/M/d", "MM/dd/uuuu", "dd/MM/uuuu", "M/d/uuuu", "dd.MM.uuuu")
_SHOWN_TIMES = ("", " HH:mm", " H:mm", " HH:mm:ss", " HH:mm:ss.SSS", "'T'HH:mm:ss")


def cell_text(cell: Any) -> str:
    return "" if cell is None else format_number(cell, ".15g") if isinstance(cell, float) else str(cell)


def cell_texts(cells: AnyArray) -> list[str]:
    listed: list[Any] = cells.tolist()
    return listed if set(map(type, listed)) == {str} else list(map(cell_text, listed))


def _is_identifier(cell: Any) -> bool:
    return type(cell) is Quoted and bool(_IDENTIFIER.fullmatch(cell))


def is_numeric(values: AnyArray, stored: AnyArray) -> bool:
    """Most of its cells decide, except that numbers marked as text are text beside words or an identifier."""
    is_number, is_text = sheets.holds(values, float), sheets.holds(values, str)
    if not is_number.any():
        return not is_text.any() or sum(map(has_comma_number, values[is_text])) > int(sheets.words(values).sum())
    word_count = sheets.words(values).sum()
    if set(map(type, stored[is_number])) == {Quoted}:
        return not (word_count > sheets.STRAY_SHARE * is_number.sum() or any(map(_is_identifier, stored)))
    return bool(word_count <= is_number.sum())


def _unmarked(texts: Sequence[str]) -> list[str]:
    if min(map(len, texts), default=0) > _LONGEST_MARK:
        return list(texts)
    return ["" if len(each) <= _LONGEST_MARK and each.lower() in sheets.MISSING_MARKS else each for each in texts]


def _shown_as_written(dates: AnyArray, texts: Sequence[str]) -> Datetime:
    """With the format of the file, where that is a usual one and hides nothing."""
    at = int(np.argmax(np.fromiter(map(len, texts), int, len(texts)) * ~np.isnat(dates)))
    forms = (day + time for day in _SHOWN_DAYS for time in _SHOWN_TIMES)
    fitting = (form for form in forms if date_texts.formatted_dates(dates[at : at + 1], form)[0] == texts[at])
    sample = slice(None, None, len(texts) // 20 + 1)
    for form in fitting:
        shown = date_texts.formatted_dates(dates[sample], form)
        if all(each in (None, text) for each, text in zip(shown, texts[sample])):
            return Datetime(dates, form)
    return Datetime(dates)


def _durations(texts: Sequence[str], form: str = "") -> Duration:
    first = next((each for each in texts if each), "")
    if not form and (unit := first.rpartition(" ")[2]) in _UNITS:
        parts = [each.rpartition(" ") for each in texts]
        counts = [value_of(count) if _UNITS.get(name) == _UNITS[unit] else None for count, _, name in parts]
        return Duration.of(np.array([[each if isinstance(each, float) else np.nan] for each in counts]), _UNITS[unit])
    decimals = min(max(len(each.partition(".")[2]) for each in texts), 6) if texts else 0
    return Duration(date_texts.parsed_durations(texts, form), form or f"hh:mm:ss.{'S' * decimals}".rstrip("."))


def found_times(
    texts: Sequence[str], as_dates: bool = True, as_durations: bool = True, *, advises: bool = True
) -> Datetime | Duration | None:
    """The texts as dates or durations, if most are. The others are missing, and that is said."""
    first = next((each for each in texts if _unmarked([each])[0] not in ("", "NaT", "NaN")), "")
    if not any(map(str.isdigit, first)):
        return None
    texts = _unmarked(texts)
    times: Datetime | Duration
    if as_dates and (dates := date_texts.guessed_dates(texts, allow_unread=True)) is not None:
        times = _shown_as_written(dates, texts)
    elif as_durations and not _durations([first]).is_missing().all():
        times = _durations(texts)
    else:
        return None
    unread = date_texts.unread(texts, times.array.ravel())
    if len(unread) >= np.count_nonzero(~times.is_missing()):
        return None
    if unread and advises:
        advise(f"{unread[0]!r} stands among values such as {first!r}, and is read as missing")
    return times


def native_column(stored: AnyArray, as_dates: bool, as_durations: bool) -> Any:
    """A column that a workbook itself marks as dates, elapsed times or logicals; otherwise None."""
    if not set(map(type, stored)) & {bool, datetime.date, datetime.datetime, datetime.timedelta}:
        return None
    present = [None if isinstance(each, str) and not sheets.is_word(each) else each for each in stored]
    kinds = set(map(type, present)) - {type(None)}
    if kinds == {bool} and None not in present:
        return np.array(present)[:, None]
    if kinds and kinds <= {datetime.date, datetime.datetime} and as_dates:
        return Datetime(np.array(present, "datetime64[us]"))
    if kinds == {datetime.timedelta} and as_durations:
        return Duration(np.array(present, "timedelta64[us]"))
    return None


def _dates(texts: list[str], form: str) -> Datetime:
    if form:
        return Datetime(date_texts.parsed_dates(texts, form), form)
    dates = date_texts.guessed_dates(texts, allow_unread=True)
    return Datetime(np.full(len(texts), "NaT", "datetime64[us]") if dates is None else dates)


def times_of(texts: Sequence[str], kind: str, form: str, name: str) -> Datetime | Duration:
    """Texts that the caller says are of the `kind` datetime or duration. `name` is for messages."""
    texts = _unmarked(texts)
    times = _dates(texts, form) if kind == "datetime" else _durations(texts, form)
    if unread := date_texts.unread(texts, times.array.ravel()):
        problem = f"{unread[0]!r} in {name} is not a {kind} of {f'the format {form!r}' if form else 'a usual format'}"
        if times.is_missing().all():
            raise InvalidValueError(f"{problem}; give the format, as in setvaropts(opts, name, 'InputFormat', format)")
        advise(f"{problem}; it is read as missing")
    return times


def text_column(texts: Sequence[str], kind: str) -> Any:
    """As 'char', 'string' or 'categorical'. An empty string is missing."""
    if kind == "string":
        return as_strings(np.array([each or None for each in texts], object).reshape(-1, 1))
    cell = Cell.wrap(np.array(texts, object).reshape(-1, 1))
    return Categorical.of(cell) if kind == "categorical" else cell


def first_numbers(cells: AnyArray, convert: Callable[[str], Value]) -> AnyArray:
    """The number in each cell, whatever stands around it, as in '¥30' or '12 kg'."""
    found = (_AMONG_TEXT.search(each) for each in cell_texts(cells))
    values = [convert(each[0]) if each else None for each in found]
    if doubtful := next(filter(has_comma_number, values), None):
        raise InvalidValueError(f"{doubtful!r} has a comma; give 'DecimalSeparator' or 'ThousandsSeparator'")
    return sheets.numbers_of(np.array(values, object))


def typed_column(values: AnyArray, stored: AnyArray, kind: Any, form: str, name: str) -> Any:
    """A column as the `kind` that the caller names, with `form` for its dates or durations."""
    kind = as_choice(kind, "a variable's type", _TYPES)
    if kind in (*NUMERIC_TYPES, "logical"):
        if values.dtype == object:
            values = sheets.numbers_of(sheets.each_of(lambda each: _TRUTHS.get(str(each).lower(), each), values))
        numbers = values[:, None].copy()
        return np.nan_to_num(numbers) != 0 if kind == "logical" else converted(numbers, np.dtype(kind))
    if kind == "categorical" and values.dtype != object:
        return Categorical.of(values[:, None])
    texts = cell_texts(stored)
    if kind not in ("datetime", "duration"):
        return text_column(texts, kind)
    native = native_column(stored, kind == "datetime", kind == "duration")
    return native if isinstance(native, Datetime | Duration) else times_of(texts, kind, form, name)
