"""Making datetime arrays, and converting them to other counts of time."""

import re
import time
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError, UnsupportedError
from nntoolbox.matlab.dates.serial_dates import current_time
from nntoolbox.runtime.advice import advise
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values import date_texts
from nntoolbox.values.arrays import as_count, as_counts, as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.categorical import Categorical
from nntoolbox.values.datetimes import Datetime
from nntoolbox.values.formats import describe
from nntoolbox.values.gregorian import DAY, EPOCH, MOMENT, NOT_A_TIME, SECOND, counted, moments, spans
from nntoolbox.values.model import AnyArray, as_numeric, simplify
from nntoolbox.values.operable import text_array
from nntoolbox.values.options import as_choice
from nntoolbox.values.texts import one_text

__all__ = ["NaT", "convertTo", "datetime", "exceltime", "isdatetime", "isnat", "juliandate", "posixtime", "yyyymmdd"]

_RELATIVE_DAYS = {"now": 0, "today": 0, "yesterday": -1, "tomorrow": 1}
# The serial date number at which each count of days is 0.
_ORIGINS = {"datenum": 0, "excel": 693960, "excel1904": 695422, "juliandate": -1721058.5, "modifiedjuliandate": 678942}
_IN_UTC = ("posixtime", "epochtime", "juliandate", "modifiedjuliandate")
_COUNTS = (*_ORIGINS, "posixtime", "epochtime", "yyyymmdd")
_EXCEL_LEAP_DAY = 60  # Excel has a 29 February 1900, which never was.


def as_datetime(value: Any, function: str) -> Datetime:
    if not isinstance(value, Datetime):
        raise InvalidTypeError(f"{function} needs a datetime array, not {describe(value)}; convert it with datetime")
    return value


def _from_parts(parts: Sequence[Any]) -> AnyArray:
    arrays = [as_numeric(each).astype(float) for each in parts]
    if len(arrays) == 1 and arrays[0].shape == (0, 0):
        return np.empty((0, 0), MOMENT)
    if len(arrays) == 1 and arrays[0].shape[1:] in ((3,), (6,)):
        arrays = [column[:, None] for column in arrays[0].T]
    if len(arrays) not in (3, 6, 7):
        raise InvalidTypeError(
            "datetime takes Y, M, D or Y, M, D, H, MI, S, or a matrix with those columns. "
            "For other numbers say what they count, as in datetime(x, 'ConvertFrom', 'datenum')"
        )
    if len({each.shape for each in arrays} - {(1, 1)}) > 1:
        raise ShapeError("datetime's years, months, days and times must have one size, or be single numbers")
    if any((each % 1 > 0).any() for each in arrays[:5]):
        raise InvalidValueError(
            "datetime's years, months, days, hours and minutes must be whole; for date numbers add 'ConvertFrom'"
        )
    return moments(*arrays[:6]) + spans(arrays[6], 1000) if len(arrays) == 7 else moments(*arrays)


def _from_count(value: Any, kind: str, epoch: Any, ticks: Any) -> AnyArray:
    numbers = as_numeric(value).astype(float)
    if kind == "yyyymmdd":
        return moments(numbers // 10000, numbers // 100 % 100, numbers % 100)
    if kind in ("posixtime", "epochtime"):
        return np.asarray(_epoch(epoch) + spans(numbers / as_number(ticks, "TicksPerSecond"), SECOND))
    if kind == "excel":
        numbers = numbers + (numbers < _EXCEL_LEAP_DAY)
    return Datetime.from_datenums(numbers + _ORIGINS[kind]).array


def _epoch(epoch: Any) -> Any:
    return EPOCH if epoch is None else datetime(epoch).array


def _from_texts(texts: list[str], form: str | None, shown_as: str, pivot: int | None) -> AnyArray:
    if form is not None:
        letters = {field[:1] for field, _ in date_texts.fields_of(form)}
        if {"m", "d"} <= letters and not letters & set("MHh"):
            advise(f"the format {form!r} has minutes (mm) and no month (MM); was {form.replace('m', 'M')!r} meant?")
        dates = date_texts.parsed_dates(texts, form, pivot)
    elif not shown_as or date_texts.unread(texts, dates := date_texts.parsed_dates(texts, shown_as, pivot)):
        guessed = date_texts.guessed_dates(texts, allow_unread=True)
        dates = date_texts.parsed_dates(texts, "HH:mm:ss") if guessed is None else guessed
    if wrong := date_texts.unread(texts, dates):
        expected = f"the format {form!r}" if form else "a usual format"
        if np.isnat(dates).all():
            raise InvalidValueError(
                f"{wrong[0]!r} is not a date in {expected}; give its own, as in 'InputFormat', 'dd/MM/yyyy HH:mm'"
            )
        advise(f"{len(wrong)} of {len(texts)} texts, such as {wrong[0]!r}, are not dates in {expected}, and became NaT")
    return dates


def _relative(word: str, zone: str) -> Datetime:
    instant = Datetime(EPOCH + spans([time.time()], SECOND), "", zone) if zone else current_time()
    return instant if word == "now" else instant.with_local(instant.local().astype("M8[D]") + _RELATIVE_DAYS[word])


def _require_english(locale: Any, form: str | None) -> None:
    has_names = form is None or re.search("MMM|eee|E|a", form)
    if locale is not None and has_names and not one_text(locale, "Locale").startswith(("en", "system")):
        raise UnsupportedError(
            "names of months and days are read only in English; a format of digits works in any Locale"
        )


@builtin(effects=["asks"])
def datetime(
    *parts: Any, InputFormat: Any = None, Format: Any = "", TimeZone: Any = None, ConvertFrom: Any = None,
    PivotYear: Any = None, Locale: Any = None, Epoch: Any = None, TicksPerSecond: Any = 1,
) -> Datetime:  # fmt: skip
    """datetime, datetime('today'), datetime(texts), datetime(Y, M, D), datetime(Y, M, D, H, MI, S), datetime(vectors).

    Dates and times, to the microsecond. Texts in a usual format need no 'InputFormat'; where day and month could be
    either way round the month comes first, with a warning. A text that does not fit becomes NaT, with a warning.

    Options
    -------
    InputFormat, Format : text such as 'yyyy-MM-dd HH:mm:ss'
        How the texts are read, and how the dates are shown.
    ConvertFrom : 'datenum', 'excel', 'excel1904', 'posixtime', 'yyyymmdd', 'juliandate', 'modifiedjuliandate'
        What the numbers count. With 'epochtime', Epoch and TicksPerSecond say so.
    TimeZone : text such as 'UTC', 'local', '+08:00' or 'Asia/Shanghai'
    PivotYear : number, default 50 years ago
        The start of the century in which years of two digits fall.
    Locale : text
        Names of months are English.
    """
    first, *others = parts or ("now",)
    zone, form = one_text(TimeZone, "TimeZone"), None if InputFormat is None else one_text(InputFormat, "InputFormat")
    shown_as = (form or "") if one_text(Format, "Format") == "preserveinput" else Format
    made = Datetime([], "", str(zone))
    made.Format = shown_as
    texts = np.where(first.is_missing(), "", first.texts()) if isinstance(first, Categorical) else text_array(first)
    if others and (texts is not None or isinstance(first, Datetime)):
        raise InvalidTypeError(f"datetime has no option {describe(others[0])}; a format follows 'InputFormat'")
    if isinstance(first, Datetime):
        made = first.copy()
        made.TimeZone = first.TimeZone if TimeZone is None else zone
    elif isinstance(first, str) and first.lower() in _RELATIVE_DAYS:
        made = _relative(first.lower(), zone)
    elif texts is not None:
        _require_english(Locale, form)
        pivot = None if PivotYear is None else as_count(PivotYear, "PivotYear")
        made = _read(made, texts, form, made.Format if shown_as else "", pivot)
    elif ConvertFrom is not None:
        kind = as_choice(ConvertFrom, "ConvertFrom", _COUNTS)
        made = (made.with_array if kind in _IN_UTC else made.with_local)(
            _from_count(first, kind, Epoch, TicksPerSecond)
        )
    else:
        made = made.with_local(_from_parts(parts))
    made.local()  # For its check of the time zone.
    if shown_as:
        made.Format = shown_as
    return made


def _read(model: Datetime, texts: AnyArray, form: str | None, shown_as: str, pivot: int | None) -> Datetime:
    has_offset = any(field[:1] in ("Z", "X", "x") for field, _ in date_texts.fields_of(form or ""))
    if has_offset and not model.TimeZone:
        raise InvalidValueError("texts with an offset from UTC need a TimeZone, as in 'TimeZone', 'UTC'")
    dates = _from_texts(texts.ravel().tolist(), form, shown_as, pivot).reshape(texts.shape)
    return model.with_array(dates) if has_offset else model.with_local(dates)


@builtin
def NaT(*sizes: Any, Format: Any = "", TimeZone: Any = None) -> Datetime:
    """NaT, NaT(n), NaT(m, n, ...): missing dates. Options: 'Format' and 'TimeZone'."""
    shape = [count for size in sizes for count in as_counts(size, "a size")] or [1]
    shape = shape * 2 if len(shape) == 1 else shape
    require_memory(np.prod(shape, dtype=float), "the array", "Check its size.")
    return datetime(Datetime(np.full(shape, NOT_A_TIME)), Format=Format, TimeZone=TimeZone)


@builtin(returns="bool")
def isdatetime(value: Any) -> bool:
    """isdatetime(A): whether A is a datetime array."""
    return isinstance(value, Datetime)


@builtin
def isnat(dates: Any) -> Any:
    """isnat(t): which dates are missing."""
    return simplify(as_datetime(dates, "isnat").is_missing())


@builtin(returns="doubles")
def convertTo(dates: Any, kind: Any) -> Any:
    """convertTo(t, kind): dates as numbers, of any kind that datetime's 'ConvertFrom' takes but 'epochtime'."""
    dates = as_datetime(dates, "converting dates")
    kind = as_choice(kind, "the kind of number", [each for each in _COUNTS if each != "epochtime"])
    if kind == "posixtime":
        return simplify(counted(dates.array - EPOCH, SECOND))
    if kind == "yyyymmdd":
        return simplify(dates.part("year") * 10000 + dates.part("month") * 100 + dates.part("day"))
    days = counted(
        (dates.array if kind in _IN_UTC else dates.local()) - Datetime.from_datenums(_ORIGINS[kind]).array, DAY
    )
    return simplify(days - (days <= _EXCEL_LEAP_DAY) if kind == "excel" else days)


@builtin(returns="doubles")
def posixtime(dates: Any) -> Any:
    """posixtime(t): the seconds since 1970 began in UTC."""
    return convertTo(dates, "posixtime")


@builtin(returns="doubles")
def exceltime(dates: Any, system: Any = "1900") -> Any:
    """exceltime(t), exceltime(t, '1904'): Excel's serial date numbers."""
    return convertTo(
        dates, "excel" if as_choice(system, "the date system", ("1900", "1904")) == "1900" else "excel1904"
    )


@builtin(returns="doubles")
def juliandate(dates: Any, kind: Any = "juliandate") -> Any:
    """juliandate(t), juliandate(t, 'modifiedjuliandate'): Julian days."""
    return convertTo(dates, as_choice(kind, "the kind of day", ("juliandate", "modifiedjuliandate")))


@builtin(returns="doubles")
def yyyymmdd(dates: Any) -> Any:
    """yyyymmdd(t): dates as numbers such as 20240301."""
    return convertTo(dates, "yyyymmdd")
