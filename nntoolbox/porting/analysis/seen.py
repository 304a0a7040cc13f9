"""What a trial run saw at one place in the text."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from nntoolbox.porting.analysis.kinds import UNSEEN, Kind, joined, kind_of, size_of

# What happened there at least once, as bits.
ZERO, FRACTION, HUGE, NOT_FINITE, UNSET, GREW, SEVERAL, ONE_DIMENSIONAL, SINGLE_IN_ARRAY = (
    1 << bit for bit in range(9)
)
_EXACT = 2**53


@dataclass
class Seen:
    kind: Kind = UNSEEN
    events: int = 0
    size: tuple[int | None, ...] = ()  # Each length, where it was always the same.
    last_size: tuple[int, ...] = ()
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
        if not -_EXACT < value < _EXACT:
            self.events |= HUGE if type(value) is int or math.isfinite(value) else HUGE | NOT_FINITE
        elif value % 1:
            self.events |= FRACTION
        elif not value:
            self.events |= ZERO

    def _add_layout(self, value: Any) -> None:
        self.kind = joined(self.kind, kind_of(value))
        size = self.last_size = (1, 1, *size_of(value))[-max(len(size_of(value)), 2) :]
        if not self.size or len(size) != len(self.size):
            self.size = (None, None) if self.size else size
        else:
            self.size = tuple(new if new == old else None for new, old in zip(size, self.size))
        if isinstance(value, np.ndarray):
            self.events |= (ONE_DIMENSIONAL if value.ndim == 1 else 0) | (SINGLE_IN_ARRAY if value.size == 1 else 0)
            if value.size == 1 and value.dtype == float:
                self._last_layout = None
                self._add_number(value.item())

    def merge(self, other: "Seen") -> None:
        """Add what another run saw at the same place."""
        self.kind, self.events = joined(self.kind, other.kind), self.events | other.events
        if self.size and other.size:
            self.size = tuple(mine if mine == theirs else None for mine, theirs in zip(self.size, other.size))
        self.size, self.last_size = self.size or other.size, other.last_size or self.last_size
