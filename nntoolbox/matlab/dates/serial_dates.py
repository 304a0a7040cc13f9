"""Serial date numbers, date vectors and their texts."""

import re
import time
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.values import date_texts, gregorian
from nntoolbox.values.arrays import as_count, as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.datetimes import PART_NAMES, Datetime, Duration
from nntoolbox.values.formats import describe
from nntoolbox.values.gregorian import DATENUM_OF_1970, DAY, EPOCH, MICROSECONDS, counted, month_starts, spans
from nntoolbox.values.model import AnyArray, as_numeric, simplify
from nntoolbox.values.operable import text_array
from nntoolbox.values.options import as_choice
from nntoolbox.values.texts import char_matrix, is_char, one_text

__all__ = ["addtodate", "clock", "date", "datenum", "datestr", "datevec", "eomday", "etime", "now", "weekday"]

_SECONDS_A_DAY = 86400
_FIRST_DAY, _LAST_DAY, _START_OF_1970 = 367, 3652425, datetime(1970, 1, 1)  # Python's dates: the years 1 to 9999.
_NUMBERED_FORMS = (
    "dd-mmm-yyyy HH:MM:SS|dd-mmm-yyyy|mm/dd/yy|mmm|m|mm|mm/dd|dd|ddd|d|yyyy|yy|mmmyy|HH:MM:SS|HH:MM:SS PM|HH:MM|"
    "HH:MM PM|QQ-YY|QQ|dd/mm|dd/mm/yy|mmm.dd,yyyy HH:MM:SS|mmm.dd,yyyy|mm/dd/yyyy|dd/mm/yyyy|yy/mm/dd|yyyy/mm/dd|"
    "QQ-YYYY|mmmyyyy|yyyy-mm-dd|yyyymmddTHHMMSS|yyyy-mm-dd HH:MM:SS"
)
# datestr's fields as datetime's, the longest first. Only months and minutes differ by their case.
_FIELDS = {"yyyy": "uuuu", "yy": "yy", "mmmm": "MMMM", "mmm": "MMM", "mm": "MM", "m": "MMMMM", "dddd": "eeee"}
_FIELDS |= {
    "ddd": "eee",
    "dd": "dd",
    "d": "eeeee",
    "hh": "HH",
    "ss": "ss",
    "fff": "SSS",
    "qq": "QQQ",
    "am": "a",
    "pm": "a",
}
_FIELD = re.compile(
    r"yyyy|yy|m{3,4}|(?-i:mm|MM|m)|d{2,4}|(?-i:d)|hh|ss|fff|qq|[ap]m|([a-z'])", re.IGNORECASE | re.ASCII
)
_SHORT_FORMS = ("mm/dd/yy", "mm/dd/yy HH:MM:SS", "mm/dd/yy HH:MM", "dd-mmm-yy", "mm/dd", "HH:MM:SS", "HH:MM:SS.FFF",
                "HH:MM:SS PM", "HH:MM", "HH:MM PM")  # fmt: skip
_BLANK_FOR_ZERO = "\0"  # Marks an hour of the twelve-hour clock, which datestr pads with a blank.


def current_time() -> Datetime:
    return Datetime(datetime.fromtimestamp(time.time()))


def _vectors(dates: Datetime) -> AnyArray:
    return np.stack([dates.part(name).ravel(order="F") for name in PART_NAMES], 1)


@builtin(effects=["asks"], returns="doubles")
def clock() -> AnyArray:
    """clock: [year month day hour minute seconds]."""
    moment = datetime.fromtimestamp(time.time())
    return np.array([[*moment.timetuple()[:5], moment.second + moment.microsecond / 1e6]])


def _days(year: AnyArray, month: AnyArray, day: AnyArray) -> AnyArray:
    starts = month_starts((year - 1970) * 12 + np.maximum(month, 1) - 1)
    return np.asarray(counted(starts - EPOCH, DAY) + DATENUM_OF_1970 + day - 1)


def _seconds(vectors: AnyArray) -> AnyArray:
    return np.asarray(vectors[:, 3:] @ np.array([3600.0, 60.0, 1.0])[: vectors.shape[1] - 3])


def _numbers(vectors: AnyArray) -> AnyArray:
    return np.asarray(_days(*vectors.T[:3]) + _seconds(vectors) / _SECONDS_A_DAY)[:, None]


@builtin(returns="doubles")
def etime(end: Any, start: Any) -> Any:
    """etime(t2, t1): the seconds between two clock vectors."""
    later, earlier = as_numeric(end), as_numeric(start)
    if later.shape[1:] != (6,) or earlier.shape[1:] != (6,):
        raise ShapeError(f"etime needs two vectors from clock, not {describe(end)} and {describe(start)}")
    days = _days(*later.T[:3]) - _days(*earlier.T[:3])
    return simplify((days * _SECONDS_A_DAY + _seconds(later) - _seconds(earlier))[:, None])


@builtin(effects=["asks"], returns="number")
def now() -> float:
    """now: the date and time as a serial date number."""
    return float(current_time().datenums().item())


@builtin(effects=["asks"], returns="text")
def date() -> Any:
    """date: today, as in 01-Mar-2024."""
    return datestr(now(), 1)


def _translated(form: Any, padding: str = "") -> str:
    """A format of datestr's, or its number, in datetime's letters."""
    if not is_char(form):
        if (number := as_count(form, "the date format")) > 31:
            raise InvalidValueError(f"numbered date formats run from 0 to 31, not {number}")
        form = _NUMBERED_FORMS.split("|")[number]
    return _translated_text(one_text(form, "the date format"), padding)


@lru_cache(maxsize=256)
def _translated_text(text: str, padding: str) -> str:
    has_noon = any(match[0].lower() in ("am", "pm") for match in _FIELD.finditer(text))
    fields = _FIELDS | ({"hh": padding + "hh"} if has_noon else {})

    def field(match: re.Match[str]) -> str:
        if match[1]:
            return "''" if match[1] == "'" else f"'{match[1]}'"
        return "mm" if match[0] == "MM" else fields[match[0].lower()]

    return _FIELD.sub(field, text)


def _parsed(texts: list[str], extras: Sequence[Any]) -> Datetime:
    """`extras` are a format, the first year of the century for two-digit years, or both."""
    forms = [each for each in extras if is_char(each)]
    pivot = next((as_count(each, "the pivot year") for each in extras if not is_char(each)), None)
    if pivot is not None and pivot <= 31:
        forms, pivot = [pivot], None
    if not forms and (dates := date_texts.guessed_dates(texts)) is not None:
        return Datetime(dates)
    new_year, wrong = date_texts.today().replace(month=1, day=1), texts
    for form in forms or _SHORT_FORMS:
        dates = date_texts.parsed_dates(texts, _translated(form), pivot, new_year)
        if not (wrong := date_texts.unread(texts, dates)):
            return Datetime(dates)
    if not forms and (dates := date_texts.guessed_dates(texts, allow_unread=True)) is not None:
        wrong = date_texts.unread(texts, dates)
    raise InvalidValueError(f"{wrong[0]!r} is not a date in that format; give its format, as in 'dd/mm/yyyy'")


def as_dates(value: Any, *extras: Any) -> Datetime:
    """Datetimes, texts or serial date numbers, as datetimes."""
    if isinstance(value, Datetime):
        return value
    if (texts := text_array(value)) is not None:
        return _parsed(texts.ravel(order="F").tolist(), extras)
    return Datetime.from_datenums(value.in_units("d") if isinstance(value, Duration) else value)


def _to_milliseconds(dates: Datetime) -> Datetime:
    return Datetime(EPOCH + spans(np.rint(counted(dates.local() - EPOCH, 1000)), 1000))


def _one_moment(value: Any, *extras: Any) -> datetime | None:
    """One ordinary date, to the millisecond, without the cost of arrays. None leaves it to the general rule."""
    if type(value) is str and len(extras) < 2 and all(type(each) is str and each for each in extras):
        return date_texts.one_date(value, *map(_translated, extras))
    if type(value) in (int, float) and not extras and _FIRST_DAY <= value < _LAST_DAY:
        milliseconds = round(round((value - DATENUM_OF_1970) * float(DAY // 100)) / 10)
        return _START_OF_1970 + timedelta(milliseconds=milliseconds)
    return None


def _one_number(parts: Sequence[Any]) -> float | None:
    """As `_one_moment`, for `datenum`."""
    if parts and type(parts[0]) is str and (moment := _one_moment(*parts)):
        parts = moment.timetuple()[:6]
    if len(parts) not in (3, 6) or not all(type(each) in (int, float) for each in parts):
        return None
    year, month, day, hour, minute, second = (*parts, 0, 0, 0)[:6]
    if not (1 <= year <= 9999 and 1 <= month <= 12 and year % 1 == month % 1 == 0):
        return None
    start = datetime(int(year), int(month), 1).toordinal() + _FIRST_DAY - 1
    return float(start + day - 1 + (hour * 3600 + minute * 60 + second) / _SECONDS_A_DAY)


@builtin(returns="doubles")
def datenum(*parts: Any) -> Any:
    """datenum(t), datenum(Y, M, D), datenum(Y, M, D, H, MN, S), datenum(vectors), datenum(text, format, pivotYear).

    Days since the year 0. Without a format, month comes before day where both would do.
    """
    if (number := _one_number(parts)) is not None:
        return number
    if 1 <= len(parts) <= 3 and text_array(parts[0]) is not None:
        return simplify(as_dates(*parts).datenums())
    if len(parts) in (3, 6):
        arrays = np.broadcast_arrays(*map(as_numeric, parts))
        return simplify(_numbers(np.stack([each.ravel() for each in arrays], 1).astype(float)).reshape(arrays[0].shape))
    if len(parts) == 2 and isinstance(parts[0], Datetime):  # A table's dates, which older releases read as text.
        parts = parts[:1]
    if len(parts) != 1:
        raise InvalidTypeError(f"datenum takes 1, 3 or 6 arrays of numbers, not {len(parts)}")
    if isinstance(parts[0], Datetime | Duration):
        return simplify(parts[0].datenums() if isinstance(parts[0], Datetime) else parts[0].in_units("d"))
    array = as_numeric(parts[0]).astype(float)
    return simplify(_numbers(array) if array.shape[1:] in ((3,), (6,)) and (array[:, 0] < 10000).all() else array)


def _one_text(value: Any, form: Any) -> str | None:
    """As `_one_moment`, for `datestr`."""
    if not (form is None or type(form) is str or (type(form) is int and form >= 0)):
        return None
    if not (moment := _one_moment(value)):
        return None
    if form is None:
        form = 1 if moment.time() == datetime.min.time() else 0
    text = date_texts.text_of_one(moment, _translated(form, _BLANK_FOR_ZERO))
    return text and _blanked(text)


@builtin
def datestr(dates: Any, form: Any = None, pivot: Any = None) -> Any:
    """datestr(dates), datestr(dates, format): the format is a number from 0 to 31, or text such as 'yyyy-mm-dd'."""
    if pivot is None and (text := _one_text(dates, form)):
        return text
    if isinstance(dates, np.ndarray) and not is_char(dates) and dates.shape[1:] == (6,):
        dates = datenum(dates)
    moments = _to_milliseconds(as_dates(dates, *([] if pivot is None else [pivot])))
    if moments.is_missing().any():
        raise InvalidValueError("datestr cannot write NaN or NaT; leave those out, or use string")
    if form is None or (not is_char(form) and as_number(form, "the date format") == -1):
        numbers = moments.datenums()
        form = 13 if isinstance(dates, Duration) else 1 if not (numbers % 1).any() else 16 if (numbers < 1).all() else 0
    texts = date_texts.formatted_dates(moments.array.ravel(order="F"), _translated(form, _BLANK_FOR_ZERO))
    return char_matrix(list(map(_blanked, texts)))


def _blanked(text: str) -> str:
    return text.replace(_BLANK_FOR_ZERO + "0", " ").replace(_BLANK_FOR_ZERO, "")


@builtin(outputs="several", returns="doubles")
def datevec(dates: Any, *form: Any, nargout: int = 1) -> tuple[Any, ...]:
    """vectors = datevec(dates), datevec(text, format, pivotYear), [Y, M, D, H, MN, S] = datevec(...)."""
    if one := _one_moment(dates, *form):
        vector = np.array([[*one.timetuple()[:5], (one.second * 10**6 + one.microsecond) / 10**6]])
        return (vector,) if nargout <= 1 else tuple(vector[0].tolist())
    moments = dates if isinstance(dates, Datetime) else _to_milliseconds(as_dates(dates, *form))
    vectors = _vectors(moments)
    days = moments.datenums().ravel(order="F")
    if isinstance(dates, Duration):
        vectors[:, :2], vectors[:, 2] = 0, np.floor(days)
    vectors[(days >= 0) & (days < 1), :3] = 0  # A time of day alone.
    if nargout <= 1:
        return (vectors,)
    return tuple(simplify(column.reshape(moments.shape, order="F").copy()) for column in vectors.T)


@builtin(outputs="several", returns="doubles")
def weekday(dates: Any, form: Any = "short", *, nargout: int = 1) -> tuple[Any, ...]:
    """[number, name] = weekday(dates), weekday(dates, 'long'): 1 is Sunday."""
    moments, is_long = as_dates(dates), as_choice(form, "weekday's form", ("short", "long")) == "long"
    numbers = simplify(moments.part("dayofweek"))
    return (numbers, datestr(moments, "dddd" if is_long else "ddd")) if nargout > 1 else (numbers,)


@builtin(returns="doubles")
def eomday(year: Any, month: Any) -> Any:
    """eomday(Y, M): the last day of the month."""
    years, months, first = as_numeric(year), as_numeric(month), np.ones(1)
    return simplify(_days(years, months + 1, first) - _days(years, months, first))


@builtin(returns="doubles")
def addtodate(dates: Any, count: Any, unit: Any) -> Any:
    """addtodate(number, count, unit): later by so many of 'year', 'month', 'day' ... or 'millisecond'."""
    unit = as_choice(unit, "the unit", (*PART_NAMES, "millisecond"))
    numbers, counts = as_numeric(dates), as_numeric(count)
    if unit not in ("year", "month"):
        return simplify(numbers + counts * (1000 if unit == "millisecond" else MICROSECONDS[unit[0]]) / DAY)
    days = Datetime.from_datenums(np.floor(numbers)).array
    later = Datetime(gregorian.months_later(days, counts * (12 if unit == "year" else 1)))
    return simplify(later.datenums() + numbers % 1)
