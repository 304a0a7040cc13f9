"""Tools for the only work that cannot be done for all steps at once: going round a loop.

Each operation is a lazy `map` over per-step views. Advancing them in lockstep runs no Python code
between NumPy's calls, which are all that a small network's step costs.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array, Indices


def in_lockstep(operations: Iterable[Iterable[Any]]) -> None:
    deque(zip(*operations), maxlen=0)


def by_step(signal: Array, samples: int) -> Array:
    """A copy shaped steps × rows × samples, in which consecutive steps are one matrix."""
    return signal.reshape(len(signal), signal.shape[1] // samples, samples).transpose(1, 0, 2).copy()


def by_row(steps: Array) -> Array:
    """The reverse of `by_step`."""
    return steps.transpose(1, 0, 2).reshape(steps.shape[1], len(steps) * steps.shape[2])


def windows(history: Array, delays: Sequence[int], steps: int) -> tuple[Array, Indices]:
    """For each of the last `steps`, a view of all the rows that `delays` span; and each tap's row in it."""
    _, size, samples = history.shape
    longest = delays[-1]
    shape = (steps, (longest - delays[0] + 1) * size, samples)
    strides = (size * samples * history.itemsize, samples * history.itemsize, history.itemsize)
    views = np.ndarray(shape, float, history, (len(history) - steps - longest) * strides[0], strides)
    return views, ((longest - np.array(delays))[:, None] * size + np.arange(size)).ravel()
