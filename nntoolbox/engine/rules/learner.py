"""A network that learns as it is shown data. Derivatives stop at delays, as in Elman's approximation."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from nntoolbox.engine.architecture import Architecture
from nntoolbox.engine.array_types import Array, RandomStream
from nntoolbox.engine.losses import SQUARED, Loss
from nntoolbox.engine.rules.competition import Competition, is_competition
from nntoolbox.engine.rules.correction import Correction, is_correction
from nntoolbox.engine.rules.presentations import Frame, Lesson
from nntoolbox.engine.rules.stages import Learning, Stage
from nntoolbox.engine.rules.weight_changes import batch_map
from nntoolbox.errors import UnsupportedError

_LEAST_TURNS = 8  # That repay setting up a `shortcut`.


class Learner:
    """`learning` has, for each layer, an entry for its bias and then one for each link."""

    def __init__(
        self,
        architecture: Architecture,
        weights: Array,
        learning: Sequence[Sequence[Learning | None]],
        distances: Mapping[int, Array],
        loss: Loss,
        is_mean: bool,
        stream: RandomStream,
    ) -> None:
        if architecture.filter_spans:
            raise UnsupportedError("learning rules cannot change convwf's or scalprod's weights; use trainlm")
        self.stream, self._loss, self._is_mean = stream, loss, is_mean
        parts = zip(architecture.layers, architecture.matrices(weights), architecture.link_rows, learning)
        self.stages = [Stage(number, *each, stream) for number, each in enumerate(parts)]
        for number, matrix in distances.items():
            self.stages[number].distances = matrix
        self._forwards = [self.stages[number] for number in architecture.order]
        self._outputs = [self.stages[number] for number in architecture.outputs]
        self._learners = [each for stage in self.stages for each in stage.learners]
        self._backwards: list[tuple[Stage, list[tuple[Stage, Array]]]] = []
        for stage in self._forwards:
            self._connect(stage, architecture.link_rows[stage.number])
        self.needs_delta = any(stage.needs_delta for stage in self.stages)
        self._remembers = False

    def _connect(self, stage: Stage, link_rows: Sequence[slice]) -> None:
        """Wire a stage to its sources, and note which of them need a derivative from it."""
        sources = []
        for link, rows in zip(stage.layer.links, link_rows):
            if not link.from_input:
                source = self.stages[link.source]
                stage.taps += [(source, delay) for delay in link.delays]
                if 0 in link.delays and source.needs_delta:
                    sources.append((source, stage.matrix[:, rows][:, : source.layer.size].T))
        if sources or stage.needs_gradient:
            if not stage.layer.is_affine:
                raise UnsupportedError(
                    f"learning rules take gradients only through dotprod and netsum, which layer {stage.number + 1} "
                    "does not use; train the net with a backpropagation function such as trainscg"
                )
            stage.needs_delta = True
            self._backwards.insert(0, (stage, sources))

    def skip_outputs(self) -> None:
        """Let a lone batch map find its winners without a neurons-by-samples matrix. Outputs are then unknown."""
        stage = self.stages[0]
        if len(self.stages) == 1 and stage.competes and not (stage.layer.has_bias or stage.taps):
            stage.needs_only_winners = [rule for rule, _, _ in self._learners] == [batch_map]

    def weights(self) -> Array:
        return np.concatenate([stage.matrix.ravel(order="F") for stage in self.stages])

    def start(self, lesson: Lesson) -> None:
        """Go back to the lesson's first time step."""
        self._remembers = bool(lesson.past)
        for stage, past in zip(self.stages, lesson.past):
            stage.past = deque(past.transpose(1, 0, 2), past.shape[1])

    def outputs(self, lesson: Lesson) -> list[Array]:
        """Each output at every step, with nothing learnt."""
        self.start(lesson)
        steps = []
        for frame in lesson.whole():
            for stage in self._forwards:
                stage.respond(frame[stage.number])
            self._remember()
            steps.append([stage.output for stage in self._outputs])
        return steps[0] if len(steps) == 1 else [np.concatenate(each, axis=1) for each in zip(*steps)]

    def shortcut(self, lesson: Lesson) -> Competition | Correction | None:
        """A quicker way to learn from the lesson's columns one at a time, if the net has one."""
        first, last = self.stages[0], self.stages[-1]
        if lesson.has_gaps or lesson.past or self._outputs != [last] or not np.isfinite(first.matrix).all():
            return None
        [frame] = lesson.whole()
        if is_correction(self.stages):
            return Correction(first, frame)
        if not is_competition(self.stages):
            return None

        def judge(wins: Array, marks: Frame) -> Array:
            first.net = first.output = wins
            last.respond(np.empty((0, wins.shape[1])))
            last.error = marks[0] - last.output
            self._propagate(marks, has_gaps=False, together=1)
            return first.delta

        competition = Competition(first, frame)
        return competition if not self.needs_delta or competition.find_verdicts(frame[2:], judge) else None

    def learn_in_time(self, lesson: Lesson) -> list[Array]:
        """Learn after each time step. Returns each output at every step, as it was before that step's change."""
        self.start(lesson)
        if lesson.samples == 1 and lesson.steps >= _LEAST_TURNS and (shortcut := self.shortcut(lesson)):
            first, last = self.stages[0], self.stages[-1]
            first.output = shortcut.outputs_in_time()
            if last is not first:
                last.respond(np.empty((0, lesson.steps)))
            return [last.output]
        seen: list[list[Array]] = []
        self.learn_each(lesson.by_step(), lesson.has_gaps, seen)
        return [np.concatenate(each, axis=1) for each in zip(*seen)]

    def learn_each(
        self, frames: Iterable[Frame], has_gaps: bool, seen: list[list[Array]] | None = None, together: int = 1
    ) -> None:
        """Apply the rules after each frame, adding its outputs to `seen`. A mean is over `together` frames."""
        forwards, learners, count = self._forwards, self._learners, len(self.stages)
        marked = list(enumerate(self._outputs, count))
        for frame in frames:
            for stage in forwards:
                stage.respond(frame[stage.number])
            if self._remembers:
                self._remember()
            if seen is not None:
                seen.append([stage.output for _, stage in marked])
            if len(frame) > count:
                for at, stage in marked:
                    stage.error = frame[at] - stage.output
                if self.needs_delta:
                    self._propagate(frame[count:], has_gaps, together)
            if has_gaps and not self._drop_unknowns():
                continue
            for rule, synapse, stage in learners:
                rule(synapse, stage)

    def learn_together(self, lesson: Lesson, frames: Sequence[Frame]) -> None:
        """Sum the changes over the frames, and apply them at the end."""
        self.start(lesson)
        if len(frames) == 1:
            self.learn_each(frames, lesson.has_gaps)
            return
        for _, synapse, _ in self._learners:
            synapse.sink = np.zeros(synapse.weights.shape)
        self.learn_each(frames, lesson.has_gaps, together=len(frames))
        for _, synapse, _ in self._learners:
            synapse.weights += synapse.sink
            synapse.sink = synapse.weights

    def _remember(self) -> None:
        if self._remembers:
            for stage in self.stages:
                stage.past.append(stage.output)

    def _propagate(self, marks: Frame, has_gaps: bool, together: int) -> None:
        outputs, count = self._outputs, 0
        deltas = {}
        for at, stage in enumerate(outputs):
            weights = marks[at + len(outputs)] if len(marks) > len(outputs) else None
            if self._loss is SQUARED and weights is None:
                seed = stage.error
            else:
                seed = np.empty(stage.error.shape)
                self._loss.total(stage.output, marks[at], weights, seed)
            count += seed.size
            if has_gaps:
                unknown = np.isnan(stage.error)
                seed, count = np.where(unknown, 0.0, seed), count - int(np.count_nonzero(unknown))
            deltas[stage] = seed
        scale = -self._loss.seed_factor / (max(count, 1) * together if self._is_mean else 1)
        for stage in self.stages:
            if stage in deltas:
                stage.delta = deltas[stage] = scale * deltas[stage]
            elif stage.needs_delta:
                stage.delta = np.zeros(stage.output.shape)
        for stage, sources in self._backwards:
            stage.find_sensitivity()
            for source, matrix in sources:
                source.delta += matrix.dot(stage.sensitivity)

    def _drop_unknowns(self) -> bool:
        """Leave out the samples with unknown inputs, and say whether any are left."""
        kept = ~np.any([np.isnan(stage.feed).any(axis=0) for stage in self.stages], axis=0)
        errors = [stage.error for stage in self._outputs if stage.error.size]
        if errors:
            kept &= ~np.isnan(np.concatenate(errors)).all(axis=0)
        for stage in self.stages:
            stage.error = np.where(np.isnan(stage.error), 0.0, stage.error)
            if not kept.all():
                stage.keep_samples(kept)
        return bool(kept.any())
