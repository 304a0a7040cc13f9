"""Durations, calendar durations, and the time between dates."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.dates.datetime_arrays import as_datetime
from nntoolbox.values import date_texts
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.calendar_duration import CalendarDuration
from nntoolbox.values.datetimes import Datetime, Duration
from nntoolbox.values.formats import describe
from nntoolbox.values.gregorian import DAY, MICROSECONDS, SECOND, counted, months_later, part, spans
from nntoolbox.values.model import AnyArray, as_numeric, first_long_axis, simplify
from nntoolbox.values.operable import text_array
from nntoolbox.values.options import as_choice
from nntoolbox.values.subscripts import aligned
from nntoolbox.values.texts import all_texts, one_text

__all__ = [
    "between", "caldays", "caldiff", "calendarDuration", "calmonths", "calquarters", "calweeks", "calyears", "days",
    "duration", "hours", "isbetween", "iscalendarduration", "isduration", "milliseconds", "minutes", "seconds", "years",
]  # fmt: skip

# Each calendar unit, as so many months or days.
_CALENDAR = {"years": ("months", 12), "quarters": ("months", 3), "months": ("months", 1)}
_CALENDAR |= {"weeks": ("days", 7), "days": ("days", 1)}
_INTERVALS = ("closed", "open", "openleft", "openright", "closedleft", "closedright")


def _unit_function(name: str, length: int, form: str) -> Callable[..., Any]:
    def convert(value: Any) -> Any:
        if isinstance(value, Duration):
            return simplify(counted(value.array, length))
        if isinstance(value, Datetime):
            raise InvalidTypeError(f"{name} needs numbers or durations; {name[:-1]} gives that part of a date")
        return Duration(spans(as_numeric(value), length), form)

    return builtin(named(convert, name, f"{name}(X): durations of so many {name}, or how many {name} durations last."))


years, days, hours, minutes, seconds = (
    _unit_function(name, MICROSECONDS[name[0]], name[0]) for name in ("years", "days", "hours", "minutes", "seconds")
)
milliseconds = _unit_function("milliseconds", 1000, "s")


def _calendar_function(unit: str) -> Callable[..., Any]:
    field, size = _CALENDAR[unit]

    def convert(value: Any) -> Any:
        if not isinstance(value, CalendarDuration):
            return CalendarDuration.of(**{field: as_numeric(value) * float(size)})
        if field == "days" and value.array["months"].any():
            raise InvalidValueError(f"months have no fixed number of {unit}; use between(t1, t2, '{unit}')")
        return simplify(np.trunc(value.array[field] / size))

    doc = f"cal{unit}(X): so many calendar {unit}, or how many whole {unit} calendar durations have."
    return builtin(named(convert, f"cal{unit}", doc))


calyears, calquarters, calmonths, calweeks, caldays = map(_calendar_function, _CALENDAR)


def _columns(parts: tuple[Any, ...]) -> list[AnyArray]:
    arrays = [as_numeric(each).astype(float) for each in parts]
    return [column[:, None] for column in arrays[0].T] if len(arrays) == 1 else arrays


@builtin
def duration(*parts: Any, Format: Any = None, InputFormat: Any = "") -> Duration:
    """duration(H, MI, S), duration(H, MI, S, MS), duration([H MI S]), duration(texts): lengths of time.

    'Format' is how they are shown, and 'InputFormat' how texts are read: 'hh:mm:ss', 'dd:hh:mm:ss', 'hh:mm' or 'mm:ss'.
    """
    if len(parts) == 1 and isinstance(parts[0], Duration):
        made = parts[0].copy()
    elif len(parts) == 1 and (texts := text_array(parts[0])) is not None:
        form = one_text(InputFormat, "InputFormat") and date_texts.duration_format(one_text(InputFormat, "InputFormat"))
        lengths = date_texts.parsed_durations(listed := texts.ravel().tolist(), form)
        if wrong := date_texts.unread(listed, lengths):
            raise InvalidValueError(
                f"{wrong[0]!r} is not a duration as in {form or 'hh:mm:ss'!r}; give its InputFormat"
            )
        made = Duration(lengths.reshape(texts.shape), form if form.startswith("dd") else "hh:mm:ss")
    elif len(arrays := _columns(parts or (0, 0, 0))) in (3, 4):
        made = Duration(spans(sum(each * unit for each, unit in zip(arrays, (3600, 60, 1, 1e-3))), SECOND))
    else:
        raise InvalidTypeError("duration takes hours, minutes and seconds, or texts such as '01:30:00'")
    made.Format = made.Format if Format is None else Format
    return made


@builtin
def calendarDuration(*parts: Any) -> CalendarDuration:
    """calendarDuration(Y, M, D), calendarDuration(Y, M, D, H, MI, S), calendarDuration(Y, M, D, T): a calendar time."""
    time: Any = parts[3].in_units("s") if len(parts) == 4 and isinstance(parts[3], Duration) else None
    arrays = _columns(parts if time is None else parts[:3])
    if len(arrays) not in (3, 6):
        raise InvalidTypeError("calendarDuration takes years, months and days, and perhaps a time")
    time = sum(each * unit for each, unit in zip(arrays[3:], (3600, 60, 1))) if time is None else time
    return CalendarDuration.of(12 * arrays[0] + arrays[1], arrays[2], time)


@builtin(returns="bool")
def isduration(value: Any) -> bool:
    """isduration(A): whether A is a duration array."""
    return isinstance(value, Duration)


@builtin(returns="bool")
def iscalendarduration(value: Any) -> bool:
    """iscalendarduration(A): whether A is an array of calendar durations."""
    return isinstance(value, CalendarDuration)


@builtin
def between(start: Any, end: Any, components: Any = None) -> CalendarDuration:
    """between(t1, t2), between(t1, t2, components): the calendar time from t1 to t2.

    The components are any of 'years', 'quarters', 'months', 'weeks', 'days' and 'time'.
    """
    model = as_datetime(start if isinstance(start, Datetime) else end, "between")
    first, last = (model.with_array(model.elements_of(each)).local() for each in (start, end))
    first, last = aligned(first, last, "between")
    names = ["months", "days", "time"] if components is None else all_texts(components, "the components")
    wanted = [as_choice(name, "a component", (*_CALENDAR, "time")) for name in names]
    sizes = dict(_CALENDAR[name] for name in _CALENDAR if name in wanted)  # The smallest of each kind comes last.
    months = days = np.zeros(np.broadcast_shapes(first.shape, last.shape))
    if "months" in sizes:
        months = 12 * (part(last, "year") - part(first, "year")) + part(last, "month") - part(first, "month")
        is_past = np.sign(months) * counted(months_later(first, months) - last, 1) > 0
        months = np.trunc((months - np.sign(months) * is_past) / sizes["months"]) * sizes["months"]
    rest = last - months_later(first, months)
    if "days" in sizes:
        days = np.trunc(counted(rest, DAY * sizes["days"])) * sizes["days"]
    return CalendarDuration.of(months, days, counted(rest - spans(days, DAY), SECOND) if "time" in wanted else 0)


@builtin
def caldiff(dates: Any, components: Any = None) -> CalendarDuration:
    """caldiff(t), caldiff(t, components): the calendar time from each date to the next."""
    array = as_datetime(dates, "caldiff").array
    earlier, later = (np.delete(array, end, first_long_axis(array)) for end in (slice(-1, None), slice(1)))
    return between(dates.with_array(earlier), dates.with_array(later), components)


def is_within(times: Any, lower: Any, upper: Any, interval: Any) -> Any:
    kind = as_choice(interval, "the kind of interval", _INTERVALS)
    above = times > lower if kind in ("open", "openleft", "closedright") else times >= lower
    below = times < upper if kind in ("open", "openright", "closedleft") else times <= upper
    return simplify(np.logical_and(above, below))


@builtin
def isbetween(times: Any, lower: Any, upper: Any, interval: Any = "closed") -> Any:
    """isbetween(t, lower, upper), isbetween(..., 'open' | 'openleft' | 'openright'): which are in the interval."""
    if not any(isinstance(each, Datetime | Duration) for each in (times, lower, upper)):
        if text_array(times) is not None:
            raise InvalidTypeError(f"isbetween needs dates, durations or numbers, not {describe(times)}")
        times, lower, upper = map(as_numeric, (times, lower, upper))
    return is_within(times, lower, upper, interval)
