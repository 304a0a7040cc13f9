"""The nets that `in_turn` can teach: a competitive layer or a map on its own, and LVQ's two layers."""

from collections.abc import Callable, Sequence

import numpy as np

from nntoolbox.engine.array_types import Array, Indices
from nntoolbox.engine.rules.in_turn import presenter
from nntoolbox.engine.rules.presentations import Frame
from nntoolbox.engine.rules.stages import Stage
from nntoolbox.engine.rules.weight_changes import conscience, kohonen, lvq1, lvq2, map_schedule, sequential_map

_MOST_VERDICT_ELEMENTS = 1 << 22


def is_competition(stages: Sequence[Stage]) -> bool:
    first, *others = stages
    if not first.competes or first.taps:
        return False
    rules = [(rule, synapse) for stage in stages for rule, synapse, _ in stage.learners]
    if rules[:1] == [(conscience, first.synapses[0])] and first.layer.has_bias and rules[0][1].rate >= 0:
        del rules[0]
    if len(rules) != 1 or rules[0][1] is not first.synapses[-1]:
        return False
    if not others:
        return rules[0][0] in (kohonen, sequential_map)
    last = others[-1]
    reads_winners = last.taps == [(first, 0)] and len(last.layer.links) == 1 and not last.layer.has_bias
    return len(others) == 1 and reads_winners and rules[0][0] in (kohonen, lvq1, lvq2)


class Competition:
    """Teaches `stage` the columns of `frame`, which has no NaN, one at a time."""

    def __init__(self, stage: Stage, frame: Frame) -> None:
        self._stage = stage
        self._samples = np.array(frame[0][int(stage.layer.has_bias) :].T[:, :, None], order="C")
        self._verdicts, self._classes = np.empty((0, 0, 0)), np.empty(0, np.intp)

    def find_verdicts(self, marks: Frame, judge: Callable[[Array, Frame], Array]) -> bool:
        """For LVQ, where a wrong winner is pushed away. `judge` gives the stage's delta for some outputs and marks.

        Each neuron's win is judged once against each distinct target. False if those are too many.
        """
        size = self._stage.layer.size
        _, firsts, classes = np.unique(np.concatenate(marks), axis=1, return_index=True, return_inverse=True)
        if size * size * len(firsts) > _MOST_VERDICT_ELEMENTS:
            return False
        wins = np.tile(np.eye(size), len(firsts))
        judged = judge(wins, tuple(each[:, firsts.repeat(size)] for each in marks))
        self._verdicts = np.ascontiguousarray(judged.T).reshape(-1, size, size)
        self._classes = classes.ravel()
        return True

    def learn(self, order: Indices) -> None:
        stage = self._stage
        rule, synapse, _ = stage.learners[-1]
        bias = stage.synapses[0].weights[:, 0] if stage.layer.has_bias else np.zeros(stage.layer.size)
        radii, rates = np.empty(0), np.full(len(order), float(synapse.rate))
        if rule is sequential_map:
            radii, rates = map_schedule(synapse, stage.distances, len(order))
        weights = np.array(synapse.weights.T, order="C")
        self._winners = presenter.loops_for(len(order)).compete(
            weights,
            bias,
            self._samples,
            np.array(order, np.intp),
            rates,
            radii,
            np.array(stage.distances, float, order="C"),
            self._verdicts,
            self._classes,
            float(stage.synapses[0].rate) if len(stage.learners) > 1 else -1.0,
            float(synapse.parameters["window"]) if rule is lvq2 else np.nan,
        )
        synapse.weights[...] = weights.T

    def outputs_in_time(self) -> Array:
        """Learn from the samples in their own order, and give the stage's output for each."""
        self.learn(np.arange(len(self._samples)))
        return np.equal.outer(np.arange(self._stage.layer.size), self._winners).astype(float)
