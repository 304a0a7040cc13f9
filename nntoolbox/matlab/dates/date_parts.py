"""The parts of dates, and moving dates to the start or end of a part."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.dates.datetime_arrays import as_datetime
from nntoolbox.matlab.dates.serial_dates import as_dates
from nntoolbox.values import gregorian
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.cell import Cell
from nntoolbox.values.date_texts import WEEKDAYS, formatted_dates
from nntoolbox.values.datetimes import Datetime, Duration
from nntoolbox.values.formats import describe
from nntoolbox.values.gregorian import DAY, MICROSECONDS, MOMENT, months_later, spans
from nntoolbox.values.model import AnyArray, as_numeric, simplify
from nntoolbox.values.options import as_choice

__all__ = [
    "dateshift", "day", "hms", "hour", "isweekend", "minute", "month", "quarter", "second", "timeofday", "week",
    "year", "ymd",
]  # fmt: skip

UNITS = ("year", "quarter", "month", "week", "day", "hour", "minute", "second")
_MONTHS_IN = {"year": 12, "quarter": 3, "month": 1}
_LENGTHS = {"week": 7 * DAY, "day": DAY} | {unit: MICROSECONDS[unit[0]] for unit in ("hour", "minute", "second")}
_STEPS = {"current": 0, "next": 1, "previous": -1, "nearest": 0}
Reader = Callable[[Datetime], Any]


def _names(form: str) -> Reader:
    return lambda dates: Cell.wrap(np.where(dates.is_missing(), "", formatted_dates(dates.local(), form)))


def _number(name: str) -> Reader:
    return lambda dates: simplify(dates.part(name))


def _part_function(name: str, usual: str, others: Mapping[str, Reader]) -> Callable[..., Any]:
    readers = {usual: _number(name), **others}

    def read(dates: Any, kind: Any = usual) -> Any:
        if isinstance(dates, Duration):
            raise InvalidTypeError(f"{name} needs dates; for a duration use hours, minutes, seconds or hms")
        return readers[as_choice(kind, f"the kind of {name}", readers)](as_dates(dates))

    forms = f", {name}(t, {' | '.join(map(repr, others))})" if others else ""
    return builtin(named(read, name, f"{name}(t){forms}: the {name} of each datetime, date number or date text."))


def _iso_weekday(dates: Datetime) -> Any:
    return simplify((dates.part("dayofweek") - 2) % 7 + 1)


def _iso_week(dates: Datetime) -> Any:
    thursday = dates.local() + spans(4 - _iso_weekday(dates), DAY)
    return simplify((gregorian.part(thursday, "dayofyear") - 1) // 7 + 1)


def _second_of_day(dates: Datetime) -> Any:
    return simplify(timeofday(dates).in_units("s"))


def _week_of_month(dates: Datetime) -> Any:
    return simplify((dates.part("day") - dates.part("dayofweek") + 6) // 7 + 1)


year = _part_function("year", "iso", {})
quarter = _part_function("quarter", "quarterofyear", {})
month = _part_function("month", "monthofyear", {"name": _names("MMMM"), "shortname": _names("MMM")})
week = _part_function("week", "weekofyear", {"weekofmonth": _week_of_month, "iso-weekofyear": _iso_week})
day = _part_function("day", "dayofmonth", {
    "dayofweek": _number("dayofweek"), "iso-dayofweek": _iso_weekday, "dayofyear": _number("dayofyear"),
    "name": _names("eeee"), "shortname": _names("eee"),
})  # fmt: skip
hour = _part_function("hour", "hourofday", {})
minute = _part_function("minute", "minuteofhour", {})
second = _part_function("second", "secondofminute", {"secondofday": _second_of_day})


@builtin(outputs="several", returns="doubles")
def ymd(dates: Any) -> tuple[Any, ...]:
    """[y, m, d] = ymd(t): the years, months and days."""
    return tuple(simplify(as_datetime(dates, "ymd").part(name)) for name in ("year", "month", "day"))


@builtin(outputs="several", returns="doubles")
def hms(times: Any) -> tuple[Any, ...]:
    """[h, m, s] = hms(t): the hours, minutes and seconds of datetimes or durations."""
    if not isinstance(times, Duration):
        return tuple(simplify(as_datetime(times, "hms").part(name)) for name in ("hour", "minute", "second"))
    seconds = times.in_units("s")
    parts = np.trunc(seconds / 3600), np.trunc(np.fmod(seconds, 3600) / 60), np.fmod(seconds, 60)
    return tuple(map(simplify, parts))


@builtin
def timeofday(dates: Any) -> Duration:
    """timeofday(t): the time since midnight."""
    dates = as_datetime(dates, "timeofday")
    return Duration(dates.array - dates.with_local(start_of(dates.local(), "day")).array)


@builtin
def isweekend(dates: Any) -> Any:
    """isweekend(t): which dates are Saturdays or Sundays."""
    return simplify(np.isin(as_datetime(dates, "isweekend").part("dayofweek"), (1, 7)))


def start_of(clock: AnyArray, unit: str) -> AnyArray:
    """The first moment of the year, week or other unit that each date is in."""
    if unit in _MONTHS_IN:
        return months_later(
            clock.astype("M8[M]").astype(MOMENT), -((gregorian.part(clock, "month") - 1) % _MONTHS_IN[unit])
        )
    if unit == "week":
        return np.asarray(clock.astype("M8[D]") - spans(gregorian.part(clock, "dayofweek") - 1, DAY))
    return clock.astype(f"M8[{'D' if unit == 'day' else unit[0]}]").astype(MOMENT)


def units_later(clock: AnyArray, count: Any, unit: str) -> AnyArray:
    if unit in _MONTHS_IN:
        return months_later(clock, count * _MONTHS_IN[unit])
    return np.asarray(clock + spans(count, _LENGTHS[unit]))


def _to_boundary(clock: AnyArray, is_end: bool, unit: str, count: Any, is_nearest: bool) -> AnyArray:
    # A day ends at the next midnight, but a longer unit at the start of its last day.
    back = spans(is_end and unit in ("week", *_MONTHS_IN), DAY)
    start = start_of(clock, unit)
    if not is_nearest:
        return np.asarray(units_later(start, count + is_end, unit) - back)
    before, after = start - back, units_later(start, 1, unit) - back
    return np.where(clock - before < after - clock, before, after)


def _to_weekday(clock: AnyArray, wanted: Any, rule: Any) -> AnyArray:
    if isinstance(wanted, str):
        wanted = WEEKDAYS.index(as_choice(wanted, "the day of the week", WEEKDAYS)) + 1
    if not np.isin(as_numeric(wanted), range(1, 8)).all():
        raise InvalidValueError(f"a day of the week is a name, or a number from 1 to 7, not {describe(wanted)}")
    ahead = as_numeric(wanted) - gregorian.part(clock, "dayofweek")
    if isinstance(rule, str) and rule in ("current", "nearest"):
        return np.asarray(clock + spans(ahead if rule == "current" else (ahead + 3) % 7 - 3, DAY))
    count = _STEPS[rule] if isinstance(rule, str) else as_numeric(rule)
    days = np.select([count > 0, count < 0], [ahead % 7 + 7 * (count - 1), -(-ahead % 7) + 7 * (count + 1)], ahead)
    return np.asarray(clock + spans(days, DAY))


@builtin
def dateshift(value: Any, place: Any, unit: Any, rule: Any = None) -> Datetime:
    """dateshift(t, 'start' | 'end', unit, rule), dateshift(t, 'dayofweek', day, rule): move each date there.

    The unit is 'year', 'quarter', 'month', 'week', 'day', 'hour', 'minute' or 'second'. The rule is 'current', 'next',
    'previous', 'nearest' or a count; without one, it is the current unit, or the next such day.
    """
    dates, place = as_datetime(value, "dateshift"), as_choice(place, "where to shift", ("start", "end", "dayofweek"))
    if rule is None or isinstance(rule, str):
        rule = as_choice(rule or ("next" if place == "dayofweek" else "current"), "the rule", _STEPS)
    if place == "dayofweek":
        return dates.with_local(_to_weekday(dates.local(), unit, rule))
    count, is_nearest = (_STEPS[rule], rule == "nearest") if isinstance(rule, str) else (as_numeric(rule), False)
    unit = as_choice(unit, "the unit", UNITS)
    return dates.with_local(_to_boundary(dates.local(), place == "end", unit, count, is_nearest))
