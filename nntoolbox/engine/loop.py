"""The one training loop. It owns stopping, validation and the record."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum, auto
from math import isfinite, nan
from time import perf_counter
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.parallel import broadcast_in_place, single_threaded_blas


class Stop(Enum):
    GOAL = auto()
    EPOCHS = auto()
    TIME = auto()
    GRADIENT = auto()
    STEP = auto()
    DAMPING = auto()
    VALIDATION = auto()
    DIVERGED = auto()
    USER = auto()


class Iterate(NamedTuple):
    """What an optimiser yields: first its starting point, then the result of each epoch.

    `performance` and `gradient` (a norm) are None for a method that has none. `stop` says why the
    optimiser cannot go on.
    """

    weights: Array
    performance: float | None
    gradient: float | None
    states: Mapping[str, float] = MappingProxyType({})
    stop: Stop | None = None


class Limits(NamedTuple):
    epochs: float
    goal: float
    seconds: float
    least_gradient: float
    failures: float
    validates: bool  # Otherwise the validation error is only recorded.
    keeps_best: bool  # With no validation set, whether the lowest performance wins or the last epoch.


class Epoch(NamedTuple):
    number: int
    seconds: float
    performance: float
    validation: float
    test: float
    gradient: float
    failures: int
    states: Mapping[str, float]


class History:
    """The epochs so far. It is whole at any moment, so an interrupted run can be read."""

    def __init__(self, weights: Array) -> None:
        self.epochs: list[Epoch] = []
        self.best: tuple[int, Array] = (0, weights)
        self.stop: Stop | None = None


class Listener:
    def on_epoch(self, history: History) -> None:
        """An epoch was recorded."""

    def on_stop(self, history: History) -> None:
        """Training ended, for any reason."""


Measure = Callable[[Array], float]


class _Judge:
    """Says whether each epoch is the best so far, and counts the validation failures since the best."""

    def __init__(self, limits: Limits, has_validation_set: bool) -> None:
        self._validates = limits.validates and has_validation_set
        self._keeps_last = not (self._validates or limits.keeps_best)
        self._best_score = nan
        self.failures = 0

    def is_best(self, performance: float, validation: float) -> bool:
        score = validation if self._validates else performance
        if self._keeps_last or score < self._best_score or not isfinite(self._best_score):
            self._best_score, self.failures = score, 0
            return True
        if self._validates and score != self._best_score:
            self.failures += 1
        return False


def run_epochs(
    iterates: Iterator[Iterate],
    limits: Limits,
    history: History,
    validate: Measure | None = None,
    test: Measure | None = None,
    listeners: Sequence[Listener] = (),
) -> None:
    """Fill `history` until exactly one reason stops the run."""
    started = perf_counter()
    judge = _Judge(limits, validate is not None)
    try:
        with single_threaded_blas, np.errstate(all="ignore"):
            broadcast_in_place()
            for number, (weights, performance, gradient, states, stop) in enumerate(iterates):
                is_finite = isfinite((performance or 0.0) + (gradient or 0.0))
                if number and not is_finite:
                    history.stop = Stop.DIVERGED
                    break
                performance = nan if performance is None else performance
                gradient = nan if gradient is None else gradient
                validation = validate(weights) if validate else nan
                is_best = judge.is_best(performance, validation)
                seconds = perf_counter() - started
                tested = test(weights) if test else nan
                epoch = Epoch(number, seconds, performance, validation, tested, gradient, judge.failures, states)
                history.epochs.append(epoch)
                if is_best:
                    history.best = (number, weights)
                history.stop = _reason(epoch, limits, stop) if is_finite else Stop.DIVERGED
                for listener in listeners:
                    listener.on_epoch(history)
                if history.stop:
                    break
    finally:
        if history.epochs:
            history.stop = history.stop or Stop.USER
            for listener in listeners:
                listener.on_stop(history)


def _reason(epoch: Epoch, limits: Limits, optimiser_stop: Stop | None) -> Stop | None:
    if epoch.performance <= limits.goal:
        return Stop.GOAL
    if epoch.number >= limits.epochs:
        return Stop.EPOCHS
    if epoch.seconds > limits.seconds:
        return Stop.TIME
    if epoch.gradient <= limits.least_gradient:
        return Stop.GRADIENT
    return optimiser_stop or (Stop.VALIDATION if epoch.failures >= limits.failures else None)
