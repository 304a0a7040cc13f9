"""Reversible maps that prepare rows of data, and the statistics that fit them. NaN means unknown."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from nntoolbox.engine.array_types import Array, Indices
from nntoolbox.engine.parallel import single_threaded_blas

LEAST_RANGE = 1e-300  # A narrower row counts as constant, since the gain that it needs would overflow.


class Step(Protocol):
    """Each method returns a new array."""

    def apply(self, x: Array) -> Array: ...

    def reverse(self, y: Array) -> Array: ...

    def reverse_change(self, change: Array) -> Array:
        """What a change in processed values amounts to in original ones."""


class Rescale(NamedTuple):
    """y = (x - offset) * gain + base, with a column of offsets and of gains."""

    offset: Array
    gain: Array
    base: float

    def apply(self, x: Array) -> Array:
        y = x - self.offset
        y *= self.gain
        y += self.base
        return y

    def reverse(self, y: Array) -> Array:
        x = y - self.base
        x /= self.gain
        x += self.offset
        return x

    def reverse_change(self, change: Array) -> Array:
        return change / self.gain


class KeepRows(NamedTuple):
    """Drops rows. They come back from `filler`, a column with a value for every original row."""

    keep: Indices
    filler: Array

    def apply(self, x: Array) -> Array:
        return x[self.keep]

    def reverse(self, y: Array) -> Array:
        x = np.repeat(self.filler, y.shape[1], axis=1)
        x[self.keep] = y
        return x

    def reverse_change(self, change: Array) -> Array:
        return KeepRows(self.keep, np.zeros_like(self.filler)).reverse(change)


class Project(NamedTuple):
    transform: Array
    inverse: Array

    def apply(self, x: Array) -> Array:
        return self.transform @ np.ascontiguousarray(x)

    def reverse(self, y: Array) -> Array:
        return self.inverse @ np.ascontiguousarray(y)

    def reverse_change(self, change: Array) -> Array:
        return self.reverse(change)


class FlagUnknowns(NamedTuple):
    """Replaces NaN by the row's mean, and follows each `flagged` row with one that is 1 where known."""

    flagged: Indices
    means: Array

    @property
    def value_rows(self) -> Indices:
        rows = np.arange(len(self.means))
        return rows + np.searchsorted(self.flagged, rows)

    def apply(self, x: Array) -> Array:
        unknown = np.isnan(x[self.flagged])
        filled = x.copy()
        filled[self.flagged] = np.where(unknown, self.means[self.flagged], x[self.flagged])
        return np.insert(filled, self.flagged + 1, ~unknown, axis=0)

    def reverse(self, y: Array) -> Array:
        x = y[self.value_rows]
        x[self.flagged] = np.where(y[self.value_rows[self.flagged] + 1] == 0, np.nan, x[self.flagged])
        return x

    def reverse_change(self, change: Array) -> Array:
        return change[self.value_rows]


def apply_steps(steps: Sequence[Step], x: Array) -> Array:
    for step in steps:
        x = step.apply(x)
    return x


def reverse_steps(steps: Sequence[Step], y: Array) -> Array:
    for step in reversed(steps):
        y = step.reverse(y)
    return y


def row_ranges(x: Array) -> Array:
    """Each row's least and greatest known value."""
    ranges = np.empty((len(x), 2))
    np.fmin.reduce(x, axis=1, out=ranges[:, 0], initial=np.nan)
    np.fmax.reduce(x, axis=1, out=ranges[:, 1], initial=np.nan)
    return ranges


def row_moments(x: Array) -> tuple[Array, Array]:
    """Columns of each row's mean and sample deviation. A constant row's deviation is exactly 0."""
    x = np.ascontiguousarray(x)  # Rounding depends on the layout.
    known = ~np.isnan(x)
    counts = np.count_nonzero(known, axis=1, keepdims=True)
    means = np.sum(x, axis=1, keepdims=True, where=known) / np.maximum(counts, 1)
    squares = np.sum(np.square(x - means), axis=1, keepdims=True, where=known)
    ranges = row_ranges(x)
    return means, np.where(ranges[:, 1:] > ranges[:, :1], np.sqrt(squares / np.maximum(counts - 1, 1)), 0.0)


def rescaling(offset: Array, spread: Array, base: float, new_spread: float) -> Rescale:
    """The map that takes `offset` to `base` and `spread` to `new_spread`. Constant rows pass unchanged."""
    varies = (spread > LEAST_RANGE) & (spread < np.inf)
    return Rescale(np.where(varies, offset, base), new_spread / np.where(varies, spread, new_spread), base)


def principal_axes(x: Array, least_share: float) -> Array:
    """As rows, the axes of centred data that carry at least `least_share` of its variance."""
    x = x[:, ~np.isnan(x).any(axis=0)]
    with single_threaded_blas:
        axes, singular_values, _ = np.linalg.svd(x, full_matrices=False)
    variances = singular_values**2
    return np.asarray(axes[:, variances >= least_share * variances.sum()].T)
