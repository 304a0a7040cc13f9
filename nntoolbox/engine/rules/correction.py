"""A lone layer that learns from its errors, one sample at a time: a perceptron, or an adaptive linear filter."""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from nntoolbox.engine.array_types import Array, Indices
from nntoolbox.engine.rules.in_turn import PLAIN, correct, presenter
from nntoolbox.engine.rules.presentations import Frame
from nntoolbox.engine.rules.stages import Stage
from nntoolbox.engine.rules.weight_changes import DIRECTIONS
from nntoolbox.engine.transfers import LINEAR, SIGNED_STEP, STEP

_LOWS = {STEP: 0.0, SIGNED_STEP: -1.0, LINEAR: np.nan}
_EPSILON = np.finfo(float).eps
_MOST_LINEAR = 3  # Neurons. Each changes at every sample, so with more, NumPy is quicker at the general rules.
_MANY_NEURONS = 3  # From here on, one call for them all can beat one for each mistake.
_CHUNK_ELEMENTS = 1 << 17
_RUN_ELEMENTS = 1 << 13  # Scored at once, but
_SHORTEST_RUN, _LONGEST_RUN = 16, 96  # within these numbers of samples.
_COMMON_MISTAKES = 0.25  # With this share of them, looking ahead costs more than it saves.


def is_correction(stages: Sequence[Stage]) -> bool:
    stage, layer = stages[0], stages[0].layer
    if len(stages) > 1 or stage.taps or not (layer.is_affine and stage.learners and stage.matrix.size):
        return False
    suits = layer.size <= _MOST_LINEAR if layer.transfer is LINEAR else layer.transfer in _LOWS
    return suits and all(rule in DIRECTIONS for rule, _, _ in stage.learners)


class Correction:
    """Teaches `stage` the columns of `frame`, which has no NaN."""

    def __init__(self, stage: Stage, frame: Frame) -> None:
        self._weights, self._low = stage.matrix, _LOWS[stage.layer.transfer]
        self._samples, self._targets = (np.array(each.T, order="C") for each in frame[:2])
        self._outputs = np.empty(self._targets.shape)
        rules, feed = {synapse: rule for rule, synapse, _ in stage.learners}, self._samples.T
        parts = [
            DIRECTIONS[rules[synapse]](synapse, feed[rows]) if synapse in rules else np.zeros(feed[rows].shape)
            for synapse, rows in stage.parts
        ]
        self._directions = np.ascontiguousarray((parts[0] if len(parts) == 1 else np.concatenate(parts)).T)
        self._is_linear, self._step = stage.layer.transfer is LINEAR, stage.layer.transfer.apply
        self._longest_sample = _longest(self._samples)
        self._longest_change = _longest(self._directions) * (1 + np.abs(self._targets).max())

    def learn(self, order: Indices) -> None:
        chunk = max(_CHUNK_ELEMENTS // self._weights.shape[1], _LONGEST_RUN)
        margin = np.inf if self._is_linear else self._most_rounding(len(order))
        for start in range(0, len(order), chunk):
            part = order[start : start + chunk]
            looks_ahead = not self._is_linear and (len(part) >= _SHORTEST_RUN or len(self._weights) >= _MANY_NEURONS)
            loops = presenter.loops_for(0 if looks_ahead else len(part))
            if loops is PLAIN and looks_ahead:
                self._learn_from_mistakes(part, margin)
            else:
                arrays = self._weights, self._samples, self._directions, self._targets, self._outputs
                loops.correct(*arrays, self._low, margin, part)

    def outputs_in_time(self) -> Array:
        """Learn from the samples in their own order, and give the stage's output for each."""
        self._outputs[...] = self._targets  # For those that are passed over.
        self.learn(np.arange(len(self._samples)))
        return self._outputs.T.copy()

    def _learn_from_mistakes(self, order: Indices, margin: float) -> None:
        """A right answer changes nothing, so runs of samples are scored at once, and the clearly right passed over."""
        shown, targets = self._samples[order], self._targets[order].T
        sides = (targets == 1).astype(float) - (targets == self._low)
        run = min(max(_RUN_ELEMENTS // shown.shape[1], _SHORTEST_RUN), _LONGEST_RUN)
        at_first = self._weights.dot(shown.T) * sides > margin
        if len(at_first) >= _MANY_NEURONS and at_first.size - np.count_nonzero(at_first) > len(order) / 2:
            self._learn_side_by_side(order, shown, margin)
            return
        for neuron in np.flatnonzero(~at_first.all(axis=1)).tolist():
            own, weights, side = slice(neuron, neuron + 1), self._weights[neuron], sides[neuron]
            arrays = self._weights[own], self._samples, self._directions, self._targets[:, own], self._outputs[:, own]
            start = int(at_first[neuron].argmin())
            while start < len(order):
                stop = start + run
                is_right = shown[start:stop].dot(weights) * side[start:stop] > margin
                doubts = len(is_right) - np.count_nonzero(is_right)
                if doubts:
                    start += int(is_right.argmin())
                    stop = stop if doubts > _COMMON_MISTAKES * run else start + 1
                    correct(*arrays, self._low, margin, order[start:stop])
                presenter.turns += stop - start if doubts else 1
                start = stop

    def _learn_side_by_side(self, order: Indices, shown: Array, margin: float) -> None:
        """What `correct` does, for all neurons at once: among many, most samples bring a mistake."""
        weights, outputs = self._weights, np.empty((len(order), len(self._weights)))
        turns = zip(shown, self._directions[order, None], self._targets[order], outputs)
        for sample, direction, targets, output in turns:
            sizes = abs(net := weights.dot(sample))
            if not sizes[sizes.argmin()] > margin:
                net = (weights * sample).cumsum(axis=1)[:, -1]
            self._step(net, output)
            if np.count_nonzero(errors := targets - output):
                weights += errors[:, None].dot(direction)
        self._outputs[order] = outputs
        presenter.turns += len(order)

    def _most_rounding(self, turns: int) -> float:
        """How far the order of summing can move a net input, whatever is learnt in so many turns."""
        longest_weights = sqrt(np.vdot(self._weights, self._weights)) + turns * self._longest_change
        return float(2 * self._weights.shape[1] * _EPSILON * longest_weights * self._longest_sample)


def _longest(rows: Array) -> float:
    return sqrt(np.vecdot(rows, rows).max())
