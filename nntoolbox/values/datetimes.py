"""MATLAB's datetime and duration arrays, to the microsecond."""

import datetime as python_dates
from typing import Any, Self

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.runtime.extras import import_extra
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values import date_texts, gregorian
from nntoolbox.values.classes import is_blank
from nntoolbox.values.gregorian import DATENUM_OF_1970, DAY, EPOCH, MICROSECONDS, MOMENT, SPAN, counted, spans
from nntoolbox.values.model import AnyArray, as_2d, as_numeric, simplify
from nntoolbox.values.operable import Operable, as_columns, is_missing_mark, pages_text, text_array
from nntoolbox.values.subscripts import aligned
from nntoolbox.values.texts import one_text

DATE_FORMAT, FULL_FORMAT = "dd-MMM-uuuu", "dd-MMM-uuuu HH:mm:ss"
PART_NAMES = ("year", "month", "day", "hour", "minute", "second")


def single(array: AnyArray) -> Any:
    if array.size != 1:
        raise ShapeError("the ends and the step of a range of dates or durations must each be one value")
    if array.dtype.kind in "mM" and np.isnat(array).any():
        raise InvalidValueError("a range of dates or durations cannot have NaT or NaN for an end or a step")
    return array.flat[0]


def _stepped(first: AnyArray, step: AnyArray, last: AnyArray) -> AnyArray:
    start, stride, stop = single(first), single(step), single(last)
    count = max(int((stop - start) // stride) + 1, 0) if stride else 0
    require_memory(count, "the range", "Check its step.")
    return np.asarray(start + np.arange(count)[None] * stride)


def _from_numpy(value: Any, kind: str, python_class: type) -> AnyArray | None:
    if isinstance(value, python_class) or (isinstance(value, np.ndarray | np.generic) and value.dtype.kind == kind):
        return np.atleast_2d(np.asarray(value, f"{kind}8[us]"))
    return None


class _Times(Operable):
    missing_text: str

    def is_missing(self) -> AnyArray:
        return np.asarray(np.isnat(self.array))

    def shown(self) -> AnyArray:
        return np.where(self.is_missing(), self.missing_text, self.texts())

    def matlab_display(self) -> str:
        widest = max(map(len, (texts := self.shown()).flat), default=0)
        return pages_text(texts, lambda row: "".join(f"   {text:>{widest}}" for text, _ in row))


class Duration(_Times):
    """Lengths of time. `array` is timedelta64, and a plain number that meets one counts days, as in MATLAB.

    >>> Duration.of(90, "m") / Duration.of(1, "h")
    1.5
    """

    matlab_class = "duration"
    matlab_properties = ("Format",)
    missing, missing_text = np.timedelta64("NaT", "us"), "NaN"

    def __init__(self, array: Any, Format: str = "hh:mm:ss") -> None:
        self.array, self._format = as_columns(array, SPAN), str(Format)

    @classmethod
    def of(cls, numbers: Any, unit: str) -> Self:
        """So many of 'y', 'd', 'h', 'm' or 's'."""
        return cls(spans(as_numeric(numbers), MICROSECONDS[unit]), unit)

    def in_units(self, unit: str) -> AnyArray:
        return counted(self.array, MICROSECONDS[unit])

    @property
    def Format(self) -> str:
        return self._format

    @Format.setter
    def Format(self, form: Any) -> None:
        self._format = date_texts.duration_format(one_text(form, "Format"))

    def with_array(self, array: AnyArray) -> "Duration":
        return Duration(array, self._format)

    def elements_of(self, value: Any) -> AnyArray:
        if isinstance(value, Duration):
            return value.array
        if is_missing_mark(value):
            return np.full(value.shape, self.missing)
        if (lengths := _from_numpy(value, "m", python_dates.timedelta)) is not None:
            return lengths
        if (texts := text_array(value)) is not None:
            lengths = date_texts.parsed_durations(listed := texts.ravel().tolist())
            if wrong := date_texts.unread(listed, lengths):
                raise InvalidValueError(f"{wrong[0]!r} is not a duration such as '01:30:00'")
            return lengths.reshape(texts.shape)
        if as_2d(value).dtype.kind not in "biuf":
            self.refuse_element(value, "make a duration with hours, minutes or seconds")
        return spans(as_2d(value), DAY)

    def texts(self) -> AnyArray:
        return date_texts.formatted_durations(self.array, self._format)

    def matlab_operate(self, symbol: str, *operands: Any) -> Any:
        for each in operands:
            if isinstance(each, Operable) and not isinstance(each, Duration | Datetime):
                return each.matlab_operate(symbol, *operands)
        if dates := [each for each in operands if isinstance(each, Datetime)]:
            return dates[0].matlab_operate(symbol, *operands)
        if symbol == ":":
            first, *step, last = map(self.elements_of, operands)
            return self.with_array(_stepped(first, step[0] if step else spans([1], DAY), last))
        if symbol in ("+", "-"):
            first, second = map(self.elements_of, (0, *operands)[-2:])
            return self.with_array((np.add if symbol == "+" else np.subtract)(*aligned(first, second, symbol)))
        if symbol in ("*", ".*", "/", "./"):
            return self._scaled(symbol, *operands)
        return super().matlab_operate(symbol, *operands)

    @np.errstate(all="ignore")
    def _scaled(self, symbol: str, first: Any, second: Any) -> Any:
        x, y = (counted(each.array, 1) if isinstance(each, Duration) else as_numeric(each) for each in (first, second))
        is_ratio = isinstance(first, Duration) and isinstance(second, Duration)
        if symbol.endswith("*") and not is_ratio:
            is_matrix_product = symbol == "*" and x.size != 1 and y.size != 1
            return self.with_array(spans(x @ y if is_matrix_product else np.multiply(*aligned(x, y, symbol)), 1))
        if symbol.endswith("*") or not isinstance(first, Duration) or (symbol == "/" and y.size != 1):
            self.refuse_operands(symbol, first, second)
        quotient = np.divide(*aligned(x, y, symbol))
        return simplify(quotient) if is_ratio else self.with_array(spans(quotient, 1))

    def saved_fields(self) -> dict[str, Any]:
        return {"microseconds": self.array.astype(np.int64), "Format": self._format}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        return cls(as_2d(fields["microseconds"]).astype(np.int64), one_text(fields["Format"], "Format"))

    def to_pandas(self) -> Any:
        """A `pandas.TimedeltaIndex`."""
        return import_extra("pandas", "files").TimedeltaIndex(self.as_column())


def _part_property(name: str) -> property:
    def read(self: "Datetime") -> Any:
        return simplify(self.part(name))

    def write(self: "Datetime", value: Any) -> None:
        numbers = as_numeric(value)
        if numbers.size != 1 and numbers.shape != self.shape:
            raise ShapeError(f"{name.title()} takes one number, or one for each date")
        parts = [numbers if each == name else self.part(each) for each in PART_NAMES]
        self.array = self.with_local(gregorian.moments(*parts)).array

    return property(read, write)


class Datetime(_Times):
    """Dates and times. `array` is datetime64; with a `TimeZone` it is in UTC, and `local()` is what clocks show.

    >>> Datetime(["2024-02-28"]) + Duration.of(2, "d")
       01-Mar-2024
    """

    matlab_class = "datetime"
    matlab_properties = ("Format", "TimeZone", "Year", "Month", "Day", "Hour", "Minute", "Second")
    missing, missing_text = gregorian.NOT_A_TIME, "NaT"
    Year, Month, Day, Hour, Minute, Second = map(_part_property, PART_NAMES)

    def __init__(self, array: Any, Format: str = "", TimeZone: str = "") -> None:
        self.array, self._format, self._zone = as_columns(array, MOMENT), Format, TimeZone

    @classmethod
    def from_datenums(cls, numbers: Any) -> Self:
        """To a tenth of a millisecond, since a serial date number is good only to ten microseconds."""
        days = as_numeric(numbers).astype(float)
        return cls(EPOCH + spans(np.rint((days - DATENUM_OF_1970) * (DAY // 100)), 100))

    def datenums(self) -> AnyArray:
        days = (local := self.local()).astype("M8[D]")
        return np.asarray(counted(days - EPOCH, DAY) + DATENUM_OF_1970 + counted(local - days, DAY))

    def local(self) -> AnyArray:
        if not self._zone:
            return self.array
        return np.asarray(self.array + gregorian.zone_offsets(self.array, self._zone, are_local=False))

    def with_local(self, clock: AnyArray) -> "Datetime":
        """The dates at which this zone's clocks show `clock`."""
        clock = clock.astype(MOMENT, copy=False)
        return self.with_array(
            clock - gregorian.zone_offsets(clock, self._zone, are_local=True) if self._zone else clock
        )

    def part(self, name: str) -> AnyArray:
        return gregorian.part(self.local(), name)

    @property
    def Format(self) -> str:
        """Until one is set, times are shown only if some date has one."""
        if self._format:
            return self._format
        local = self.local()
        return FULL_FORMAT if (local > local.astype("M8[D]")).any() else DATE_FORMAT

    @Format.setter
    def Format(self, form: Any) -> None:
        text = str(one_text(form, "Format"))
        text = {"default": "", "defaultdate": DATE_FORMAT}.get(text, text)
        date_texts.fields_of(text)
        self._format = text

    @property
    def TimeZone(self) -> str:
        return self._zone

    @TimeZone.setter
    def TimeZone(self, zone: Any) -> None:
        """From one zone to another the instant stays. To or from none, the clock's reading does."""
        name = str(one_text(zone, "TimeZone"))
        moved = Datetime(self.array, "", name).with_local(self.local())
        self.array, self._zone = self.array if name and self._zone else moved.array, name

    def with_array(self, array: AnyArray) -> "Datetime":
        return Datetime(array, self._format, self._zone)

    def elements_of(self, value: Any) -> AnyArray:
        if isinstance(value, Datetime):
            if bool(value._zone) != bool(self._zone) and not value.is_missing().all():
                raise InvalidValueError("a datetime with a time zone cannot be combined with one without; set TimeZone")
            return value.array
        if is_missing_mark(value):
            return np.full(value.shape, self.missing)
        if (dates := _from_numpy(value, "M", python_dates.date)) is not None:
            return dates
        if (texts := text_array(value)) is not None:
            return self.with_local(self._read(texts.ravel().tolist()).reshape(texts.shape)).array
        if not is_blank(value):
            self.refuse_element(value, "convert one side with datetime or datenum")
        return np.empty(as_2d(value).shape, MOMENT)

    def _read(self, texts: list[str]) -> AnyArray:
        dates = date_texts.parsed_dates(texts, self._format or FULL_FORMAT)
        if not (wrong := date_texts.unread(texts, dates)):
            return dates
        if (guessed := date_texts.guessed_dates(texts)) is None:
            raise InvalidValueError(f"{wrong[0]!r} is not a date in a usual format; convert it with datetime")
        return guessed

    def texts(self) -> AnyArray:
        local = self.local()
        return date_texts.formatted_dates(local, self.Format, local - self.array if self._zone else None)

    def matlab_operate(self, symbol: str, *operands: Any) -> Any:
        for each in operands:
            if getattr(each, "matlab_class", "") == "calendarDuration":
                return each.matlab_operate(symbol, *operands)
        if symbol == ":":
            first, *step, last = operands
            stride = _DURATIONS.elements_of(step[0] if step else 1)
            return self.with_array(_stepped(self.elements_of(first), stride, self.elements_of(last)))
        if symbol not in ("+", "-") or len(operands) != 2:
            return super().matlab_operate(symbol, *operands)
        first, second = operands
        if symbol == "+":
            lengths = _DURATIONS.elements_of(second if first is self else first)
            return self.with_array(np.add(*aligned(self.array, lengths, symbol)))
        if isinstance(second, Datetime | python_dates.date | np.datetime64) or text_array(second) is not None:
            return Duration(np.subtract(*aligned(self.elements_of(first), self.elements_of(second), symbol)))
        return self.with_array(np.subtract(*aligned(self.array, _DURATIONS.elements_of(second), symbol)))

    def saved_fields(self) -> dict[str, Any]:
        return {"microseconds": self.array.astype(np.int64), "Format": self._format, "TimeZone": self._zone}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        form, zone = (one_text(fields[name], name) for name in ("Format", "TimeZone"))
        return cls(as_2d(fields["microseconds"]).astype(np.int64), form, zone)

    def to_pandas(self) -> Any:
        """A `pandas.DatetimeIndex`."""
        index = import_extra("pandas", "files").DatetimeIndex(self.as_column())
        if not self._zone:
            return index
        return index.tz_localize("UTC").tz_convert(gregorian.zone_named(self._zone) or "tzlocal()")


_DURATIONS = Duration([])
