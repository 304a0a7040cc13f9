"""What a trial run saw at one place in the text."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from nntoolbox.porting.analysis.kinds import UNSEEN, Kind, joined, kind_of, size_of
from nntoolbox.values.rounding import FLINTMAX

# What happened there at least once, as bits.
ZERO, FRACTION, HUGE = 1, 2, 4  # HUGE is past 2^53, or not finite.
UNSET = 8  # There was no value.
GREW = 16  # An assignment made its array larger.
SEVERAL = 32  # A comma-separated list did not have exactly one value.
ONE_DIMENSIONAL, TWO_DIMENSIONAL, SINGLE_IN_ARRAY = 64, 128, 256
NO_ARRAY = 1024
BELOW_ZERO = 4096
LARGE = 2048  # Past 100, which is on the way to overflowing `exp`.
ATTRIBUTE = 512  # Python's own dot gives the same as MATLAB's.
_LARGE = 100


@dataclass
class Seen:
    kind: Kind = UNSEEN
    events: int = 0
    size: tuple[int | None, ...] = ()  # Each length, where it was always the same.
    _last_layout: Any = None

    def add(self, value: Any) -> None:
        layout: Any = type(value)
        if value is None:
            self.events |= UNSET
            return
        if layout is np.ndarray:
            layout = value.shape, value.dtype
        elif layout is float or layout is int or layout is np.float64:
            self._add_number(value)
        else:
            layout = None
        if layout is None or layout != self._last_layout:
            self._last_layout = layout
            self._add_layout(value)

    def _add_number(self, value: float) -> None:
        if value > _LARGE:
            self.events |= LARGE
        elif value < 0:
            self.events |= BELOW_ZERO
        if not -FLINTMAX < value < FLINTMAX:
            self.events |= HUGE
        elif value % 1:
            self.events |= FRACTION
        elif not value:
            self.events |= ZERO

    def _add_layout(self, value: Any) -> None:
        self.kind = joined(self.kind, kind_of(value))
        size = (1, 1, *size_of(value))[-max(len(size_of(value)), 2) :]
        if not self.size or len(size) != len(self.size):
            self.size = (None, None) if self.size else size
        else:
            self.size = tuple(new if new == old else None for new, old in zip(size, self.size))
        if not isinstance(value, np.ndarray):
            self.events |= NO_ARRAY
        else:
            self.events |= ONE_DIMENSIONAL if value.ndim == 1 else TWO_DIMENSIONAL
            self.events |= SINGLE_IN_ARRAY if value.size == 1 else 0
            if value.size == 1 and value.dtype == float:
                self._last_layout = None
                self._add_number(value.item())

    def merge(self, other: "Seen") -> None:
        """Add what another run saw at the same place."""
        self.kind, self.events = joined(self.kind, other.kind), self.events | other.events
        if self.size and other.size:
            self.size = tuple(mine if mine == theirs else None for mine, theirs in zip(self.size, other.size))
        self.size = self.size or other.size
