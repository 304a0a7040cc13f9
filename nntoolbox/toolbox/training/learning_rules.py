"""A network and its data, restated for the engine's learning rules."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.loop import Iterate, Measure
from nntoolbox.engine.processing import apply_steps, reverse_steps
from nntoolbox.engine.rules.learner import Learner
from nntoolbox.engine.rules.presentations import Lesson, lesson_of
from nntoolbox.engine.rules.schedules import Schedule, at_random, iterates, with_replacement
from nntoolbox.engine.rules.stages import Learning
from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.runtime.advice import advise, spelled
from nntoolbox.toolbox.catalog.learning import LEARNING_RULES
from nntoolbox.toolbox.catalog.performances import PERFORMANCES
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.parts import distances_of
from nntoolbox.toolbox.net.scoring import normalized_weights, score
from nntoolbox.toolbox.net.states import sequences
from nntoolbox.toolbox.net.structure import Connection, Structure
from nntoolbox.toolbox.session import current_session
from nntoolbox.toolbox.training.data import NO_TARGETS, Data, Subset
from nntoolbox.values.arrays import is_empty


def rule_names(structure: Structure) -> set[str]:
    """The learning functions that are in force."""
    return {each.learnFcn for each in structure.connections.values() if each.learn and each.learnFcn}


def targets_for_rules(net: Network, T: Any, function: str) -> Any:
    """T, or the mark that there is none if the net's rules can do without."""
    if not is_empty(T):
        return T
    if needy := sorted(name for name in rule_names(net.structure) if LEARNING_RULES[name].is_supervised):
        raise InvalidTypeError(f"{needy[0]} needs targets: {function}(net, X, T)")
    if 0 in net.structure.output_sizes:
        raise InvalidTypeError(f"the net's output has no size yet; give targets, as in {function}(net, X, T)")
    return NO_TARGETS


def has_targets(data: Data) -> bool:
    return bool(data.targets.signals and len(data.targets.signals[0]))


def _learning(connection: Connection) -> Learning | None:
    if not (connection.learn and connection.learnFcn):
        return None
    rule = LEARNING_RULES[connection.learnFcn]
    parameters = {**rule.parameters, **connection.learnParam}
    return Learning(rule.change, parameters, rule.is_columnwise, "gA" in rule.reads, "gW" in rule.reads)


def _distances(structure: Structure) -> dict[int, Array]:
    """For each layer whose rule works on neighbourhoods."""
    distances = {}
    for (_, number, _), each in structure.connections.items():
        if each.learn and each.learnFcn and "D" in LEARNING_RULES[each.learnFcn].reads:
            distances[number] = distances_of(structure.layers[number])
            if not distances[number].size:
                layer = spelled(matlab=f"layers{{{number + 1}}}", python=f"layers[{number + 1}]")
                raise InvalidValueError(
                    f"{each.learnFcn} needs the distances between neurons; set net.{layer}.topologyFcn "
                    "and .distanceFcn, as to 'hextop' and 'linkdist'"
                )
    return distances


def _check_rules(net: Network) -> None:
    structure = net.structure
    if not rule_names(structure):
        weight = spelled(matlab="inputWeights{1,1}", python="inputWeights[1, 1]")
        advise(
            "no weight of the net has a learning function, so nothing is learnt; "
            f"set one, as in net.{weight}.learnFcn = 'learngd'"
        )
    for key, each in structure.connections.items():
        layer = key[1]
        reads = LEARNING_RULES[each.learnFcn].reads if each.learn and each.learnFcn else ()
        if "E" in reads and layer not in structure.outputs:
            raise InvalidValueError(
                f"{each.learnFcn} needs its layer's own errors, but layer {layer + 1} is hidden and has no targets; "
                "use learngd or learngdm there"
            )
        if structure.layers[layer].transferFcn == "compet" and not net.blocks[key].size:
            raise InvalidValueError(f"competitive layer {layer + 1} has no weights; check its size, inputs and delays")


class Rules:
    """What `Objectives` is to backpropagation. Its measures read the learner as it stands."""

    def __init__(self, net: Network) -> None:
        self._net, self.start = net, net.weights
        structure = net.structure
        _check_rules(net)
        self._performance = performance = PERFORMANCES[net.settings.performFcn or "mse"]
        self._loss = performance.loss_for(sum(structure.output_sizes))
        learning = [[_learning(structure.connections[key]) for key in keys] for keys in structure.keys]
        self.learner = Learner(
            structure.architecture,
            net.weights,
            learning,
            _distances(structure),
            self._loss,
            performance.is_mean,
            current_session().stream,
        )

    def net_with(self, weights: Array) -> Network:
        return self._net.with_weights(weights.copy())

    @np.errstate(all="ignore")
    def lesson(self, data: Data) -> Lesson:
        structure, marks = self._net.structure, []
        if has_targets(data):
            marks = list(map(apply_steps, structure.output_steps, data.targets.signals))
            marks += self._error_weights(data) if self.learner.needs_delta else []
        return lesson_of(structure.architecture, sequences(structure, data.inputs, data.states), marks)

    def _error_weights(self, data: Data) -> list[Array]:
        """What each output neuron's error counts for, since performance is in the targets' own units."""
        net, t = self._net, data.targets.stacked
        normalization = net.settings.performParam.get("normalization", "none")
        given = normalized_weights(data.weights, self._performance, normalization, net.structure, t)
        if given is None and not any(net.structure.output_steps):
            return []
        by_output = data.targets.unstacked(np.broadcast_to(1.0 if given is None else given, t.shape))
        weights = []
        for port, steps, each in zip(net.structure.output_ports, net.structure.output_steps, by_output):
            slopes = np.eye(port.processedSize)
            for step in reversed(steps):
                slopes = step.reverse_change(slopes)
            weights.append((np.abs(slopes) ** self._loss.degree * (slopes != 0)).T @ each)
        return weights

    def outputs(self, raw: list[Array]) -> list[Array]:
        return list(map(reverse_steps, self._net.structure.output_steps, raw))

    def performance(self, t: Array, y: Array, error_weights: Array | None, weights: Array) -> float:
        net = self._net
        return score(self._performance, net.settings.performParam, t, y, error_weights, net.structure, weights)

    def measure(self, subset: Subset) -> Measure | None:
        if not (len(subset.columns) and has_targets(subset.data)):
            return None
        data = _within(subset)
        return None if np.isnan(data.targets.stacked).all() else self._measure(data, self.lesson(data))

    def _measure(self, data: Data, lesson: Lesson) -> Measure:
        t = data.targets.stacked

        def measure(weights: Array) -> float:
            y = np.concatenate(self.outputs(self.learner.outputs(lesson)))
            return self.performance(t, y, data.weights, weights)

        return measure

    def iterates(self, schedule: Schedule, subset: Subset) -> Iterator[Iterate]:
        data = _within(subset)
        lesson = self.lesson(data)
        if lesson.has_gaps and not lesson.teaches(len(self._net.structure.layers)):
            raise InvalidValueError("every training sample has NaN in its inputs or targets; see fixunknowns")
        if not has_targets(data):
            self.learner.skip_outputs()
        measure = self._measure(data, lesson) if has_targets(data) else None
        if schedule is at_random and self._net.era.draws_with_replacement:
            schedule = with_replacement
        return iterates(self.learner, schedule(self.learner, lesson), measure)


def _within(subset: Subset) -> Data:
    """The subset's samples alone. Where it holds only some of their time steps, the other targets are unknown."""
    data, columns = subset.data, subset.columns
    steps, count = data.targets.steps, data.targets.samples
    if len(columns) == steps * count:
        return data
    samples = np.unique(columns % count)
    inside = np.full(steps * count, np.nan)
    inside[columns] = 1.0

    def chosen(signal: Array) -> Array:
        length = signal.shape[1] // count
        return signal.reshape(len(signal), length, count)[:, :, samples].reshape(len(signal), length * len(samples))

    return Data(
        data.inputs._replace(signals=list(map(chosen, data.inputs.signals)), samples=len(samples)),
        data.targets._replace(signals=[chosen(t * inside) for t in data.targets.signals], samples=len(samples)),
        data.weights if data.weights is None or data.weights.shape[1] == 1 else chosen(data.weights),
        type(data.states)(*({at: chosen(each) for at, each in side.items()} for side in data.states)),
    )
