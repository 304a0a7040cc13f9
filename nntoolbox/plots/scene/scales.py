"""Dates, durations and categories along an axis: their places as numbers, and their ticks."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError
from nntoolbox.plots.scene.limits import Span, round_step
from nntoolbox.plots.scene.properties import text_lines
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.arrays import Array
from nntoolbox.values.categorical import Categorical
from nntoolbox.values.cell import Cell
from nntoolbox.values.datetimes import Datetime, Duration
from nntoolbox.values.formats import describe

DATENUM_OF_1970 = 719529  # Places count days from 1970, as matplotlib's do.
_MICROSECONDS_A_DAY = 86400e6
_SECOND_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200, 86400)


def is_time(value: Any) -> bool:
    return isinstance(value, Datetime | Duration)


def days_of(value: Any) -> Array:
    clock = value.local() if isinstance(value, Datetime) else value.array
    return np.where(value.is_missing(), np.nan, clock.astype(np.int64) / _MICROSECONDS_A_DAY)


def _matplotlib_dates() -> Any:
    from matplotlib import dates

    return dates


def date_ticks(span: Span, most: int) -> Array:
    """Round dates within a span."""
    dates = _matplotlib_dates()
    locator = dates.AutoDateLocator("UTC", minticks=min(3, most - 1), maxticks=max(most, 4))
    ticks = np.asarray(locator.tick_values(*dates.num2date(span, "UTC")))
    return ticks[(ticks >= span[0] - 1e-9) & (ticks <= span[1] + 1e-9)]


def _date_labels(ticks: Array) -> tuple[list[str], str]:
    """Short labels, and what they leave out, such as the year."""
    dates = _matplotlib_dates()
    formatter = dates.ConciseDateFormatter(
        dates.AutoDateLocator(),
        "UTC",
        formats=["%Y", "%b %Y", "%b %d", "%H:%M", "%H:%M", "%S.%f"],
        zero_formats=["%Y", "%b %Y", "%b %d", "%b %d", "%H:%M", "%H:%M"],
        offset_formats=["", "", "%Y", "%b %d, %Y", "%b %d, %Y", "%b %d, %Y %H:%M"],
    )
    return (formatter.format_ticks(list(ticks)), formatter.get_offset()) if len(ticks) else ([], "")


class TimeScale:
    def __init__(self, sample: Any) -> None:
        self.sample = sample.with_array(sample.array[:0].copy())  # For its class and its display format.
        self.has_dates = isinstance(sample, Datetime)

    def places_of(self, value: Any) -> Array:
        if not isinstance(value, type(self.sample)):
            raise InvalidTypeError(f"this axis holds {self.sample.matlab_class} values, not {describe(value)}")
        return days_of(value)

    def values_at(self, places: Array) -> Any:
        ticks = np.round(np.atleast_2d(places) * _MICROSECONDS_A_DAY).astype("m8[us]")
        return (
            self.sample.with_local(ticks + np.datetime64(0, "us")) if self.has_dates else self.sample.with_array(ticks)
        )

    def ticks(self, span: Span, most: int) -> Array:
        if self.has_dates:
            return date_ticks(span, most)
        seconds = (span[1] - span[0]) * 86400
        if seconds < most or seconds > 86400 * most:
            step = round_step(seconds, most) / 86400 if seconds < most else round_step(span[1] - span[0], most)
        else:
            step = next(each for each in _SECOND_STEPS if seconds <= each * most) / 86400
        first, last = math.ceil(span[0] / step - 1e-9), math.floor(span[1] / step + 1e-9)
        return np.array([step * each for each in range(first, last + 1)])

    def labels(self, ticks: Array) -> tuple[list[str], str]:
        return _date_labels(ticks) if self.has_dates else (text_lines(self.values_at(ticks)), "")

    def formatted(self, ticks: Array, form: str) -> tuple[list[str], str]:
        """The labels that xtickformat asks for."""
        values = self.values_at(ticks)
        values.Format = form
        return text_lines(values), ""


class CategoryScale:
    """Categories lie at 1, 2, 3 ..., and new ones are added at the end."""

    def __init__(self) -> None:
        self.categories: list[str] = []

    def places_of(self, value: Any) -> Array:
        if is_time(value) or not isinstance(value, ArrayValue | Cell):
            raise InvalidTypeError(f"this axis holds categories, not {describe(value)}")
        names = text_lines(value)
        offered = value.categories if isinstance(value, Categorical) else filter(None, names)
        self.categories = list(dict.fromkeys([*self.categories, *offered]))
        places = {name: at for at, name in enumerate(self.categories, 1)}
        return np.array([places.get(name, np.nan) for name in names], float).reshape(value.shape, order="F")

    def values_at(self, places: Array) -> Any:
        return Categorical(np.round(np.atleast_2d(places)).clip(1, len(self.categories)), self.categories)

    def ticks(self, span: Span, most: int) -> Array:
        places = np.arange(1.0, len(self.categories) + 1)
        return places[(places >= span[0]) & (places <= span[1])]

    def labels(self, ticks: Array) -> tuple[list[str], str]:
        names = dict(enumerate(self.categories, 1))
        return [names.get(each, "") for each in ticks.tolist()], ""


def scale_for(value: Any) -> TimeScale | CategoryScale:
    return TimeScale(value) if is_time(value) else CategoryScale()
