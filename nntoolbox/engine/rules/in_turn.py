"""The loops that learn from one sample after another.

NumPy runs them as they stand. Once there is enough work to repay it, numba, if installed, compiles them, to the same
bits. So every sum that counts is added in a stated order.
"""

from collections.abc import Callable
from functools import cache
from math import e as EULER
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.array_types import Array, Indices

_REPAYING_TURNS = 150_000  # They take NumPy about as long as it takes to import numba and load a loop.


def conscience_change(bias: Array, wins: Array, rate: float) -> Array:
    """After DeSieno 1988: a neuron's bias is e over a running average of how often it wins."""
    return EULER / (EULER * (1 - rate) / bias + rate * wins) - bias


def compete(
    weights: Array,
    bias: Array,
    samples: Array,
    order: Indices,
    rates: Array,
    radii: Array,
    distances: Array,
    verdicts: Array,
    classes: Indices,
    conscience_rate: float,
    window: float,
) -> Indices:
    """Changes `weights`, which has a column for each neuron, and `bias`. Returns each turn's winner.

    `rates` and `radii` are by turn, and only a map has `radii`. Only LVQ has `verdicts`: for each class and winner,
    whether each neuron's output should rise or fall. Only LVQ2.1 has a `window` that is not NaN.
    """
    winners = np.empty(len(order), np.intp)
    is_map, is_judged, has_conscience = len(radii) > 0, len(verdicts) > 0, conscience_rate >= 0
    has_window = not np.isnan(window)
    for turn in range(len(order)):
        sample, rate = order[turn], rates[turn]
        offsets = samples[sample] - weights
        net = bias - np.sqrt((offsets * offsets).sum(axis=0))
        winner = winners[turn] = net.argmax()
        is_wrong = is_judged and verdicts[classes[sample], winner, winner] < 0
        if is_map:
            shares = (distances[winner] < radii[turn]) * (rate / 2)
            shares[winner] += rate / 2
            weights += shares * offsets
        elif not has_window:
            weights[:, winner] += (-rate if is_wrong else rate) * offsets[:, winner]
        elif is_wrong:
            best, net[winner] = net[winner], -np.inf
            second = net.argmax()
            is_close = abs(best) * (1 + window) > abs(net[second]) * (1 - window)
            if is_close and verdicts[classes[sample], winner, second] > 0:
                weights[:, winner] -= rate * offsets[:, winner]
                weights[:, second] += rate * offsets[:, second]
        if has_conscience:
            wins = np.zeros(len(bias))
            wins[winner] = 1.0
            bias += conscience_change(bias, wins, conscience_rate)
    return winners


def correct(
    weights: Array,
    samples: Array,
    directions: Array,
    targets: Array,
    outputs: Array,
    low: float,
    margin: float,
    order: Indices,
) -> None:
    """Moves each neuron's row of `weights` by its error times the sample's direction, and notes its `outputs`.

    The other matrices have a row for each sample. A neuron steps from `low` to 1, or is linear if `low` is NaN.
    Beyond `margin`, the order of summing cannot change what it gives.
    """
    is_linear = low != low
    for sample in order:
        for neuron in range(len(weights)):
            output = _dot(weights, neuron, samples, sample)
            if not abs(output) > margin:
                output = (weights[neuron] * samples[sample]).cumsum()[-1]
            if not is_linear and output == output:
                output = 1.0 if output >= 0 else low
            outputs[sample, neuron] = output
            error = targets[sample, neuron] - output
            if error != 0:
                _add_multiple(weights, neuron, error, directions, sample)


def _dot(left: Array, row: int, right: Array, other: int) -> float:
    return float(left[row].dot(right[other]))


def _add_multiple(left: Array, row: int, factor: float, right: Array, other: int) -> None:
    changed = left[row]
    changed += factor * right[other]


# Compiled, those two would spend most of their time calling BLAS and allocating. These take their place.
def _dot_by_elements(left: Array, row: int, right: Array, other: int) -> float:
    total = 0.0
    for column in range(left.shape[1]):
        total += left[row, column] * right[other, column]
    return total


def _add_multiple_by_elements(left: Array, row: int, factor: float, right: Array, other: int) -> None:
    for column in range(left.shape[1]):
        left[row, column] += factor * right[other, column]


class Loops(NamedTuple):
    compete: Callable[..., Indices]
    correct: Callable[..., None]


PLAIN = Loops(compete, correct)


@cache
def _compiled() -> Loops:
    try:
        from numba import njit
        from numba.extending import overload, register_jitable

        untyped: Any = overload
        register_jitable(conscience_change)
        untyped(_dot, {"fastmath": {"reassoc"}}, strict=False)(lambda *types: _dot_by_elements)
        untyped(_add_multiple, strict=False)(lambda *types: _add_multiple_by_elements)
        return Loops(njit(cache=True)(compete), njit(cache=True)(correct))
    except (ImportError, RuntimeError):  # numba is optional, and refuses where no folder can hold its cache.
        return PLAIN


class _Presenter:
    """The count is for the process, since a cross-validation trains many nets, each too briefly to repay compiling."""

    def __init__(self) -> None:
        self.turns = 0

    def loops_for(self, turns: int) -> Loops:
        self.turns += turns
        return _compiled() if self.turns > _REPAYING_TURNS else PLAIN


presenter = _Presenter()
