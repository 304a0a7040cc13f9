"""A competitive layer's rules for one sample after another, as one loop.

NumPy runs it as it stands. Once there is enough work to repay it, numba, if installed, compiles it, to the same bits.
"""

from collections.abc import Callable
from functools import cache
from math import e as EULER

import numpy as np

from nntoolbox.engine.array_types import Array, Indices

_REPAYING_SAMPLES = 200_000  # A second of NumPy's time. Importing numba and loading the loop take about half that.


def conscience_change(bias: Array, wins: Array, rate: float) -> Array:
    """After DeSieno 1988: a neuron's bias is e over a running average of how often it wins."""
    return EULER / (EULER * (1 - rate) / bias + rate * wins) - bias


def _present(
    weights: Array,
    bias: Array,
    samples: Array,
    order: Indices,
    rates: Array,
    radii: Array,
    distances: Array,
    signs: Array,
    classes: Indices,
    conscience_rate: float,
) -> Indices:
    """Changes `weights`, which has a column for each neuron, and `bias`. Returns each turn's winner.

    `rates` and `radii` are by turn. With no `radii` the winner alone moves, the way that `signs` says for the sample's
    class and that neuron.
    """
    winners = np.empty(len(order), np.intp)
    is_map, has_conscience = len(radii) > 0, conscience_rate >= 0
    for turn in range(len(order)):
        sample = order[turn]
        offsets = samples[sample] - weights
        winner = winners[turn] = (bias - np.sqrt((offsets * offsets).sum(axis=0))).argmax()
        if is_map:
            shares = (distances[winner] < radii[turn]) * (rates[turn] / 2)
            shares[winner] += rates[turn] / 2
            weights += shares * offsets
        else:
            moved = weights[:, winner]
            moved += rates[turn] * signs[classes[sample], winner] * offsets[:, winner]
        if has_conscience:
            wins = np.zeros(len(bias))
            wins[winner] = 1.0
            bias += conscience_change(bias, wins, conscience_rate)
    return winners


@cache
def _compiled() -> Callable[..., Indices]:
    try:
        from numba import njit
        from numba.extending import register_jitable

        register_jitable(conscience_change)
        return njit(cache=True)(_present)
    except (ImportError, RuntimeError):  # numba is optional, and refuses where no folder can hold its cache.
        return _present


class _Presenter:
    """The count is for the process, since a cross-validation trains many nets, each too briefly to repay compiling."""

    def __init__(self) -> None:
        self.shown = 0

    def for_more(self, samples: int) -> Callable[..., Indices]:
        self.shown += samples
        return _compiled() if self.shown > _REPAYING_SAMPLES else _present


presenter = _Presenter()
