"""Picking a timetable's rows by their times, and putting them on other times."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, Self

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.dates.date_parts import UNITS, start_of, units_later
from nntoolbox.matlab.dates.durations import caldays, calmonths, hours, is_within, minutes, seconds
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.classes import class_name
from nntoolbox.values.datetimes import Datetime, Duration
from nntoolbox.values.formats import describe
from nntoolbox.values.function_handle import call
from nntoolbox.values.gregorian import EPOCH, counted
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.operable import Operable
from nntoolbox.values.options import as_choice, full_name
from nntoolbox.values.table import Selector, Table
from nntoolbox.values.table_variables import joined, part_of, rows_or_missing
from nntoolbox.values.timetable import Timetable

__all__ = ["retime", "timerange"]

_STEPS = {
    "yearly": ("year", calmonths(12)), "quarterly": ("quarter", calmonths(3)), "monthly": ("month", calmonths(1)),
    "weekly": ("week", caldays(7)), "daily": ("day", caldays(1)), "hourly": ("hour", hours(1)),
    "minutely": ("minute", minutes(1)), "secondly": ("second", seconds(1)),
}  # fmt: skip
_NEIGHBOURS = ("fillwithmissing", "previous", "next", "nearest")
_SUMMARIES: dict[str, Callable[..., Any]] = {
    "sum": np.sum, "prod": np.prod, "count": len, "mean": np.mean, "median": np.median, "min": np.min, "max": np.max,
    "firstvalue": lambda x: x[0], "lastvalue": lambda x: x[-1],
}  # fmt: skip


def _as_timetable(value: Any, function: str) -> Timetable:
    if not isinstance(value, Timetable):
        raise InvalidTypeError(f"{function} needs a timetable, not {describe(value)}")
    return value


class TimeRange(Selector):
    matlab_class = "timerange"

    def __init__(self, start: Any, end: Any, interval: str) -> None:
        self.start, self.end, self.interval = start, end, interval

    def picks(self, table: Table) -> AnyArray:
        times, unit = _as_timetable(table, "timerange").row_times, self.interval.removesuffix("s")
        if unit not in UNITS:
            return as_2d(is_within(times, self._limit(self.start, times), self._limit(self.end, times), self.interval))
        if not isinstance(times, Datetime):
            raise InvalidTypeError(f"a range of whole {unit}s needs a timetable of dates")
        start, end = (
            start_of(times.with_array(times.elements_of(each)).local(), unit) for each in (self.start, self.end)
        )
        return np.asarray((times.local() >= start) & (times.local() < units_later(end, 1, unit)))

    @staticmethod
    def _limit(value: Any, times: Operable) -> Any:
        if isinstance(value, str | float) and str(value).lower() in ("inf", "-inf"):
            far = np.iinfo(np.int64).max * (-1 if str(value).startswith("-") else 1)
            return times.with_array(np.array([[far]]).astype(times.array.dtype))
        return value

    def saved_fields(self) -> dict[str, Any]:
        return {"start": self.start, "stop": self.end, "interval": self.interval}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        return cls(fields["start"], fields["stop"], str(fields["interval"]))


@builtin
def timerange(start: Any, end: Any, interval: Any = "openright") -> TimeRange:
    """timerange(start, end), timerange(start, end, 'closed' | 'open' | unit), timerange(t, unit): rows of a timetable.

    It holds its start and not its end. With a unit such as 'months', it holds the whole of each.
    """
    units = [unit + "s" for unit in UNITS]
    if unit := full_name(end, units):
        return TimeRange(start, start, unit)
    intervals = ("open", "closed", "openleft", "openright", "closedleft", "closedright")
    return TimeRange(start, end, as_choice(interval, "the kind of range", (*intervals, *units)))


def _regular_times(times: Datetime | Duration, unit: str, step: Any, covers_end: bool) -> Any:
    """Even steps from the start of the unit that holds the first time, to the last time or just past it."""
    first, last = (times.with_array(times.array[[end]]) for end in (0, -1))
    if isinstance(first, Datetime):
        start: Any = first.with_local(start_of(first.local(), unit))
    else:
        start = first.with_array(start_of(EPOCH + first.array, unit) - EPOCH)
        step = hours(24) if unit == "day" and not isinstance(step, Duration) else step
    if isinstance(step, Duration):
        start = start + step * float(np.floor((first - start) / step))
    grid = step.matlab_operate(":", start, step, last)
    if covers_end and grid.array[0, -1] < last.array[0, 0]:
        grid = step.matlab_operate(":", start, step, start + step * float(grid.array.size))
    return grid.T


def _unit_of(step: Any) -> str:
    if isinstance(step, Duration) and step > 0:
        return "day"
    if class_name(step) != "calendarDuration":
        raise InvalidTypeError(
            f"'regular' needs a TimeStep that is a positive duration, or a SampleRate, not {describe(step)}"
        )
    return "month" if step.array["months"].any() else "day"


def _numbers(variable: Any, name: str, method: str) -> AnyArray:
    array = as_2d(variable)
    if array.dtype.kind not in "biuf":
        raise InvalidTypeError(f"{method!r} needs numbers, and the variable {name!r} is a {class_name(variable)}")
    return array.astype(float)


def _present(variable: Any) -> AnyArray:
    if isinstance(variable, Operable):
        return np.flatnonzero(~variable.is_missing().all(1))
    array = as_2d(variable)
    return np.flatnonzero(~np.isnan(array).all(1)) if array.dtype.kind == "f" else np.arange(len(array))


def _neighbours(variable: Any, old: AnyArray, new: AnyArray, method: str) -> Any:
    rows = np.arange(len(old)) if method == "fillwithmissing" else _present(variable)
    known, rows = np.r_[-np.inf, old[rows], np.inf], np.r_[-1, rows, -1]
    before, after = np.searchsorted(known, new, "right") - 1, np.searchsorted(known, new, "left")
    if method == "nearest":
        return rows_or_missing(variable, rows[np.where(new - known[before] < known[after] - new, before, after)])
    exact = np.where(before == after, rows[before], -1)
    return rows_or_missing(variable, {"previous": rows[before], "next": rows[after]}.get(method, exact))


def _interpolated(column: AnyArray, old: AnyArray, new: AnyArray, method: str) -> AnyArray:
    from scipy import interpolate

    x, y = old[~np.isnan(column)], column[~np.isnan(column)]
    if len(x) < 2:
        return np.full(len(new), np.nan)
    if method == "linear":
        return np.asarray(interpolate.make_interp_spline(x, y, 1)(new))
    return np.asarray((interpolate.CubicSpline if method == "spline" else interpolate.PchipInterpolator)(x, y)(new))


def _summarised(column: AnyArray, starts: AnyArray, method: str) -> list[float]:
    bins = [each[~np.isnan(each)] for each in np.split(column, starts)[1:-1]]
    return [_SUMMARIES[method](each) if len(each) or method in ("sum", "prod", "count") else np.nan for each in bins]


def _resampled(variable: Any, name: str, old: AnyArray, new: AnyArray, starts: AnyArray, method: Any) -> Any:
    if callable(method):
        bins = [np.arange(start, stop) + 1.0 for start, stop in pairwise(starts)]
        results = [call(method, part_of(variable, rows)) for rows in bins]
        return joined([np.nan if as_2d(each).size == 0 else each for each in results], 0)
    if method in _NEIGHBOURS:
        return _neighbours(variable, old, new, method)
    if method in ("firstvalue", "lastvalue") and as_2d(variable).dtype == object:
        rows = starts[:-1] if method == "firstvalue" else starts[1:] - 1
        return rows_or_missing(variable, np.where(np.diff(starts) > 0, rows, -1))
    columns = _numbers(variable, name, method).T
    if method in _SUMMARIES:
        return simplify(np.array([_summarised(column, starts, method) for column in columns], float).T)
    return simplify(np.array([_interpolated(column, old, new, method) for column in columns]).T)


@builtin(effects=["calls"])
def retime(
    value: Any, times: Any, method: Any = "fillwithmissing", *, TimeStep: Any = None, SampleRate: Any = None
) -> Timetable:
    """retime(TT, 'daily', method), retime(TT, times, method), retime(TT, 'regular', method, 'TimeStep', dt).

    The steps run from 'yearly' to 'secondly'; 'SampleRate' may stand for 'TimeStep'. The method fills
    ('fillwithmissing', 'previous', 'next', 'nearest', 'linear', 'spline', 'pchip') or sums up each interval ('mean',
    'median', 'sum', 'prod', 'min', 'max', 'count', 'firstvalue', 'lastvalue', or a function).
    """
    stamps = _as_timetable(value, "retime").row_times.array[:, 0]
    if not len(stamps) or np.isnat(stamps).any():
        raise InvalidValueError("retime needs rows, each with a time; rmmissing takes out those that have none")
    table = value.matlab_index(np.argsort(stamps, kind="stable") + 1.0, ":")
    if not callable(method):
        method = as_choice(method, "the method", (*_NEIGHBOURS, "linear", "spline", "pchip", *_SUMMARIES))
    sums_up, is_stepped = callable(method) or method in _SUMMARIES, isinstance(times, str)
    if is_stepped:
        step = TimeStep if SampleRate is None else seconds(1 / as_number(SampleRate, "SampleRate"))
        name = as_choice(times, "the new times", (*_STEPS, "regular"))
        times = _regular_times(table.row_times, *(_STEPS.get(name) or (_unit_of(step), step)), not sums_up)
    wanted, origin = table.row_times.elements_of(times).ravel(order="F"), table.row_times.array[0, 0]
    old, new = counted(table.row_times.array[:, 0] - origin, 1), counted(wanted - origin, 1)
    if not (np.diff(new) > 0).all() or not (sums_up or np.diff(old).all()):
        raise InvalidValueError("the new times must rise, and a time can repeat only with a method such as 'mean'")
    # Each interval holds its start. Of times that the caller gave, the last has no interval but itself.
    starts = np.r_[np.searchsorted(old, new), len(old) if is_stepped else np.searchsorted(old, new[-1:], "right")]
    variables = [_resampled(each, name, old, new, starts, method) for name, each in zip(table.names, table.variables)]
    return Timetable(variables, table.names, table.row_times.with_array(wanted[:, None].copy()), table.label_name)
