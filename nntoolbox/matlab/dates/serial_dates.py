"""Timers and dates."""

import re
import time
from datetime import datetime as DateTime
from datetime import timedelta
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError, UnsupportedError
from nntoolbox.matlab.language.function_handles import call
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import describe
from nntoolbox.values.model import AnyArray, as_numeric, simplify
from nntoolbox.values.texts import all_texts, as_cell, char_matrix, is_char, name_values, one_text

__all__ = [
    "clock", "cputime", "date", "datenum", "datestr", "datetime", "datevec", "eomday", "etime", "now", "tic", "timeit",
    "toc", "weekday",
]  # fmt: skip

_DAY_OF_1970, _SECONDS_A_DAY = 719529, 86400
_NUMBERED_FORMS = (
    "dd-mmm-yyyy HH:MM:SS|dd-mmm-yyyy|mm/dd/yy|mmm|m|mm|mm/dd|dd|ddd|d|yyyy|yy|mmmyy|HH:MM:SS|HH:MM:SS PM|HH:MM|"
    "HH:MM PM|QQ-YY|QQ|dd/mm|dd/mm/yy|mmm.dd,yyyy HH:MM:SS|mmm.dd,yyyy|mm/dd/yyyy|dd/mm/yyyy|yy/mm/dd|yyyy/mm/dd|"
    "QQ-YYYY|mmmyyyy|yyyy-mm-dd|yyyymmddTHHMMSS|yyyy-mm-dd HH:MM:SS"
)
_FIELDS = {"yyyy": "%Y", "YYYY": "%Y", "yy": "%y", "YY": "%y", "mmmm": "%B", "mmm": "%b", "mm": "%m", "dddd": "%A"}
_FIELDS |= {"ddd": "%a", "dd": "%d", "DD": "%d", "HH": "%H", "hh": "%H", "MM": "%M", "SS": "%S", "ss": "%S"}
_FIELDS |= {"FFF": "%f", "AM": "%p", "PM": "%p"}
_GUESSED_DAYS = ("%d-%b-%Y", "%Y-%m-%d", "%Y/%m/%d", "%m/%d/%Y", "%b.%d,%Y", "%b %d, %Y")
_GUESSED_TIMES = ("", " %H:%M:%S", " %H:%M", " %I:%M:%S %p", " %I:%M %p")

_started: dict[str, int] = {}


@builtin(outputs="several")
def tic(*, nargout: int = 1) -> tuple[Any, ...]:
    """tic, id = tic: start the stopwatch."""
    start = time.perf_counter_ns()
    # `id = tic` leaves a script's stopwatch alone. Python's bare tic() looks the same, and must start its own.
    _started["statement" if nargout == 0 else "value"] = start
    return (np.uint64(start),) if nargout else ()


@builtin(outputs="several")
def toc(timer: Any = None, *, nargout: int = 1) -> tuple[Any, ...]:
    """toc, seconds = toc, toc(id)."""
    if timer is None and not _started:
        raise InvalidValueError("toc needs a tic before it")
    start = (_started.get("statement") or _started["value"]) if timer is None else int(as_numeric(timer).item())
    seconds = (time.perf_counter_ns() - start) / 1e9
    if not nargout:
        print(f"Elapsed time is {seconds:.6f} seconds.")
    return (seconds,) if nargout else ()


@builtin
def timeit(function: Any, outputs: Any = 0) -> float:
    """timeit(f), timeit(f, numOutputs): the median time of a call."""
    times = []
    for _ in range(5):
        start = time.perf_counter()
        call(function, nargout=as_count(outputs, "the number of outputs"))
        times.append(time.perf_counter() - start)
    return float(np.median(times))


@builtin
def cputime() -> float:
    """cputime: the processor seconds used so far."""
    return time.process_time()


def _vector(moment: DateTime) -> list[float]:
    return [*moment.timetuple()[:5], moment.second + moment.microsecond / 1e6]


@builtin
def clock() -> AnyArray:
    """clock: [year month day hour minute seconds]."""
    return np.array([_vector(DateTime.now())])


def _days(year: AnyArray, month: AnyArray, day: AnyArray) -> AnyArray:
    months = (year - 1970) * 12 + np.maximum(month, 1) - 1
    is_known = np.abs(months) < 1e9
    starts = np.where(is_known, months, 0).astype(np.int64).astype("M8[M]").astype("M8[D]").astype(float)
    return np.where(is_known, starts + _DAY_OF_1970 + day - 1, np.nan)


def _seconds(vectors: AnyArray) -> AnyArray:
    return np.asarray(vectors[:, 3:] @ np.array([3600.0, 60.0, 1.0])[: vectors.shape[1] - 3])


def _numbers(vectors: AnyArray) -> AnyArray:
    return np.asarray(_days(*vectors.T[:3]) + _seconds(vectors) / _SECONDS_A_DAY)[:, None]


@builtin
def etime(end: Any, start: Any) -> Any:
    """etime(t2, t1): the seconds between two clock vectors."""
    later, earlier = as_numeric(end), as_numeric(start)
    if later.shape[1:] != (6,) or earlier.shape[1:] != (6,):
        raise ShapeError(f"etime needs two vectors from clock, not {describe(end)} and {describe(start)}")
    days = _days(*later.T[:3]) - _days(*earlier.T[:3])
    return simplify((days * _SECONDS_A_DAY + _seconds(later) - _seconds(earlier))[:, None])


@builtin
def now() -> float:
    """now: the date and time as a serial date number."""
    return float(_numbers(clock()).item())


@builtin
def date() -> Any:
    """date: today, as in 01-Mar-2024."""
    return datestr(now(), 1)


def _form(form: Any) -> str:
    if is_char(form):
        return one_text(form, "the date format")
    number = as_count(form, "the date format")
    if number > 31:
        raise InvalidValueError(f"numbered date formats run from 0 to 31, not {number}")
    return _NUMBERED_FORMS.split("|")[number]


def _directive(field: str, form: str) -> str:
    return "%I" if _FIELDS[field] == "%H" and re.search("[AP]M", form) else _FIELDS[field]


def _parsed(text: str, form: Any) -> DateTime:
    forms = [day + hour for day in _GUESSED_DAYS for hour in _GUESSED_TIMES]
    if form is not None:
        forms = [re.sub("|".join(_FIELDS), lambda match: _directive(match[0], match.string), _form(form))]
    for each in forms:
        try:
            moment = DateTime.strptime(text.strip(), each)
        except (ValueError, re.error):
            continue
        return moment if "%y" in each.lower() else moment.replace(year=DateTime.now().year)
    raise InvalidValueError(f"{text!r} is not a date in that format; give its format, as in 'dd/mm/yyyy'")


@builtin
def datenum(*parts: Any) -> Any:
    """datenum(Y, M, D), datenum(Y, M, D, H, MN, S), datenum(vectors), datenum(text, format)."""
    if len(parts) in (3, 6):
        arrays = np.broadcast_arrays(*map(as_numeric, parts))
        return simplify(_numbers(np.stack([each.ravel() for each in arrays], 1).astype(float)).reshape(arrays[0].shape))
    if len(parts) not in (1, 2):
        raise InvalidValueError(f"datenum takes 1, 2, 3 or 6 arguments, not {len(parts)}")
    if isinstance(parts[0], Moment):
        return parts[0].number
    if is_char(parts[0]) or as_cell(parts[0]) is not None:
        moments = [_parsed(text, (*parts, None)[1]) for text in all_texts(parts[0], "the dates")]
        return simplify(_numbers(np.array([_vector(each) for each in moments]).reshape(-1, 6)))
    array = as_numeric(parts[0]).astype(float)
    return simplify(_numbers(array) if array.shape[1] in (3, 6) and (array[:, 0] < 10000).all() else array)


def _moments(numbers: Any) -> list[DateTime]:
    """To the millisecond. A time of day alone, which is in year 0, gets a year with the same calendar."""
    days = as_numeric(numbers).ravel(order="F").tolist()
    if not all(0 <= each < 3.6e6 for each in days):
        raise InvalidValueError(f"{describe(numbers)} is not a serial date number")
    days = [each - _DAY_OF_1970 + 146097 * (each < 367) for each in days]
    return [DateTime(1970, 1, 1) + timedelta(milliseconds=round(each * _SECONDS_A_DAY * 1000)) for each in days]


def _formatted(moment: DateTime, form: str) -> str:
    own = {"FFF": f"{moment.microsecond // 1000:03d}", "QQ": f"Q{(moment.month + 2) // 3}"}
    own |= {"m": f"{moment:%b}"[0], "d": f"{moment:%a}"[0]}

    def field(match: re.Match[str]) -> str:
        text = own.get(match[0]) or moment.strftime(_directive(match[0], form))
        return text.lstrip("0").rjust(2) if match[0] == "HH" and _directive("HH", form) == "%I" else text

    return re.sub("|".join([*_FIELDS, *own]), field, form)


@builtin
def datestr(dates: Any, form: Any = None) -> Any:
    """datestr(dates), datestr(dates, format): the format is a number from 0 to 31, or text such as 'yyyy-mm-dd'."""
    is_triple = isinstance(dates, np.ndarray) and not is_char(dates) and dates.shape[1:] == (3,)
    numbers = as_numeric(dates if is_triple else datenum(dates))
    if form is None:
        form = 1 if not (numbers % 1).any() else 16 if (numbers < 1).all() else 0
    return char_matrix([_formatted(each, _form(form)) for each in _moments(numbers)])


@builtin(outputs="several")
def datevec(dates: Any, *form: Any, nargout: int = 1) -> tuple[Any, ...]:
    """vectors = datevec(dates, format), [Y, M, D, H, MN, S] = datevec(...)."""
    numbers = as_numeric(datenum(dates, *form) if is_char(dates) or as_cell(dates) is not None else dates)
    vectors = np.array([_vector(each) for each in _moments(numbers)]).reshape(-1, 6)
    vectors[:, 0] -= 400 * (numbers.ravel(order="F") < 367)
    if nargout <= 1:
        return (vectors,)
    return tuple(simplify(column.reshape(numbers.shape, order="F").copy()) for column in vectors.T)


@builtin
def weekday(dates: Any) -> Any:
    """weekday(dates): 1 is Sunday."""
    numbers = as_numeric(datenum(dates) if is_char(dates) or as_cell(dates) is not None else dates)
    return simplify((np.floor(numbers) - 2) % 7 + 1)


@builtin
def eomday(year: Any, month: Any) -> Any:
    """eomday(Y, M): the last day of the month."""
    years, months, first = as_numeric(year), as_numeric(month), np.ones(1)
    return simplify(_days(years, months + 1, first) - _days(years, months, first))


class Moment:
    """What datetime gives: one date and time, to be shown, formatted, or given to datestr and datenum."""

    matlab_class = "datetime"
    shape = (1, 1)

    def __init__(self, number: float, form: str) -> None:
        self.number, self.Format = number, form

    def copy(self) -> "Moment":
        return Moment(self.number, self.Format)

    def texts(self) -> list[str]:
        """datetime's letters for months and minutes are the reverse of datestr's."""
        if re.sub(r"yyyy|yy|M{2,4}|dd|HH|mm|ss|SSS|[^A-Za-z']", "", self.Format):
            raise UnsupportedError(f"the Format {self.Format!r} can only have yyyy, MM, MMM, dd, HH, mm, ss and SSS")
        return [datestr(self.number, self.Format.replace("SSS", "FFF").translate(str.maketrans("Mm", "mM")))]

    def __repr__(self) -> str:
        return "   " + self.texts()[0]


@builtin
def datetime(*arguments: Any, **keywords: Any) -> Moment:
    """datetime, datetime('now' | 'today'), datetime(Y, M, D, H, MI, S), datetime(..., 'Format', f): one moment."""
    count = next((at for at, each in enumerate(arguments) if at and isinstance(each, str)), len(arguments))
    options, parts = name_values("datetime", arguments[count:], keywords, ["Format"]), arguments[:count] or ("now",)
    is_now = isinstance(parts[0], str) and parts[0] in ("now", "today")
    number = datenum(*parts) if not is_now else now() if parts[0] == "now" else now() // 1
    if not isinstance(number, float):
        raise UnsupportedError("arrays of datetime are not supported; use datenum and datestr")
    return Moment(number, options.get("Format", "dd-MMM-yyyy HH:mm:ss" if number % 1 else "dd-MMM-yyyy"))
