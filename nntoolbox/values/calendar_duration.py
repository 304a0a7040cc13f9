"""MATLAB's calendarDuration: months and days, whose length depends on the date that they are added to."""

import math
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.datetimes import Datetime, Duration, single
from nntoolbox.values.formats import format_number
from nntoolbox.values.gregorian import DAY, SECOND, counted, months_later, spans
from nntoolbox.values.model import AnyArray, as_2d, as_numeric
from nntoolbox.values.operable import Operable, pages_text
from nntoolbox.values.subscripts import aligned

_PARTS = ("months", "days", "seconds")
_RECORD = np.dtype([(name, float) for name in _PARTS])
_SECONDS_A_MONTH = 2629746  # On average.


def _text(months: float, days: float, seconds: float) -> str | None:
    if math.isnan(months + days + seconds):
        return None
    counts = {"y": math.trunc(months / 12), "mo": math.fmod(months, 12), "d": days}
    pieces = [f"{count:.0f}{unit}" for unit, count in counts.items() if count]
    if seconds:
        hours, minutes = int(seconds / 3600), int(math.fmod(seconds, 3600) / 60)
        pieces.append(f"{hours}h {minutes}m {format_number(math.fmod(seconds, 60), '.5g')}s")
    return " ".join(pieces) or "0d"


class CalendarDuration(Operable):
    """`array` holds records of months, days and seconds."""

    matlab_class = "calendarDuration"
    missing = np.array((np.nan,) * 3, _RECORD)[()]

    def __init__(self, array: AnyArray) -> None:
        self.array = array

    @classmethod
    def of(cls, months: Any = 0, days: Any = 0, seconds: Any = 0) -> Self:
        parts = np.broadcast_arrays(*map(as_2d, (months, days, seconds)))
        if (parts[0] % 1 > 0).any() or (parts[1] % 1 > 0).any() or np.isinf(parts).any():
            raise InvalidValueError("calendar months and days must be whole numbers; for fractions use days or years")
        array = np.empty(parts[0].shape, _RECORD)
        for name, numbers in zip(_PARTS, parts):
            array[name] = numbers
        return cls(array)

    def with_array(self, array: AnyArray) -> "CalendarDuration":
        return CalendarDuration(array)

    def elements_of(self, value: Any) -> AnyArray:
        if isinstance(value, CalendarDuration):
            return value.array
        return self.of(seconds=counted(Duration([]).elements_of(value), SECOND)).array

    def is_missing(self) -> AnyArray:
        return np.asarray(np.isnan(sum(self.array[name] for name in _PARTS)))

    def texts(self) -> AnyArray:
        return np.array([_text(*each) for each in self.array.ravel().tolist()], object).reshape(self.shape)

    def shown(self) -> AnyArray:
        return np.where(self.is_missing(), "NaN", self.texts())

    def matlab_display(self) -> str:
        return pages_text(self.shown(), lambda row: "".join(f"   {text:>{width}}" for text, width in row))

    def times(self, factors: Any) -> "CalendarDuration":
        records, numbers = aligned(self.array, as_numeric(factors), ".*")
        return self.of(*(records[name] * numbers for name in _PARTS))

    def added_to(self, dates: Datetime) -> Datetime:
        clock, records = aligned(dates.local(), self.array, "+")
        later = dates.with_local(months_later(clock, records["months"]) + spans(records["days"], DAY))
        return later.with_array(later.array + spans(records["seconds"], SECOND))

    def _range(self, first: Datetime, last: Any) -> Datetime:
        months, days, seconds = single(self.array).tolist()
        stride = months * _SECONDS_A_MONTH + days * (DAY // SECOND) + seconds
        stop = single(first.elements_of(last))
        most = float(counted(stop - single(first.array), SECOND)) / stride + 2 if abs(stride) > 0 else 0
        require_memory(most, "the range", "Check its step.")
        dates = self.times(np.arange(max(int(most), 0), dtype=float)).added_to(first).array
        return first.with_array(dates[dates <= stop if stride > 0 else dates >= stop][None])

    def _sum(self, symbol: str, operands: Sequence[Any]) -> Any:
        first, second = (0, *operands)[-2:]
        if isinstance(second, Datetime) and symbol == "+":
            return self.added_to(second)
        if isinstance(second, Datetime):
            self.refuse_operands(symbol, *operands)
        change = self.with_array(self.elements_of(second)).times(1 if symbol == "+" else -1)
        if isinstance(first, Datetime):
            return change.added_to(first)
        x, y = aligned(self.elements_of(first), change.array, symbol)
        return self.of(*(x[name] + y[name] for name in _PARTS))

    def matlab_operate(self, symbol: str, *operands: Any) -> Any:
        if symbol in ("+", "-"):
            return self._sum(symbol, operands)
        if symbol in ("*", ".*"):
            return self.times(operands[1] if operands[0] is self else operands[0])
        if symbol == ":" and len(operands) == 3 and isinstance(operands[0], Datetime) and operands[1] is self:
            return self._range(operands[0], operands[2])
        if symbol not in ("==", "~="):
            self.refuse_operands(symbol, *operands)
        return super().matlab_operate(symbol, *operands)

    def saved_fields(self) -> dict[str, Any]:
        return {name: self.array[name].copy() for name in _PARTS}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        return cls.of(*(fields[name] for name in _PARTS))
