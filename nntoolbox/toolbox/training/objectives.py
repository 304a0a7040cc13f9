"""The engine's objective for a network on a set of samples."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from nntoolbox.engine.architecture import Architecture
from nntoolbox.engine.array_types import Array, Indices
from nntoolbox.engine.dynamics.sequence_errors import Runner, SequenceErrors
from nntoolbox.engine.dynamics.sequences import without_delays
from nntoolbox.engine.objective import ErrorModel, Objective
from nntoolbox.engine.static_errors import StaticErrors
from nntoolbox.engine.targets import Targets, restate_targets
from nntoolbox.toolbox.catalog.performances import PERFORMANCES
from nntoolbox.toolbox.catalog.trainers import TRAINERS
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.scoring import normalized_weights, suitable_targets
from nntoolbox.toolbox.net.states import sequences
from nntoolbox.toolbox.training.data import Data, Subset


class _Problem(NamedTuple):
    """`errors(targets, columns)` scores some columns of one set of inputs against targets for `architecture`."""

    architecture: Architecture
    errors: Callable[[Targets, Indices], ErrorModel]


def _problem(net: Network, data: Data) -> _Problem:
    """The static model wherever it applies, since it is several times faster."""
    structure = net.structure
    architecture = structure.architecture
    is_affine = all(layer.is_affine for layer in architecture.layers)
    trainer = TRAINERS.get(net.settings.trainFcn)
    static_errors = partial(StaticErrors, for_curvature=bool(trainer and trainer.needs_squared_errors))
    if is_affine and not architecture.has_delays:
        return _Problem(architecture, partial(static_errors, data.inputs.signals, structure.input_steps))
    signals = sequences(structure, data.inputs, data.states)
    if is_affine and (static := without_delays(architecture, signals)):
        return _Problem(static[0], partial(static_errors, static[1], [[] for _ in static[1]]))
    runners: list[Runner] = []

    def errors(targets: Targets, columns: Indices) -> ErrorModel:
        if not runners:
            runners.append(Runner(targets.architecture, signals, net.settings.derivFcn != "staticderiv"))
        return SequenceErrors(runners[0], targets, columns)

    return _Problem(architecture, errors)


class Objectives:
    """Makes objectives that share one vector of free weights, which starts as `start`."""

    def __init__(self, net: Network, data: Data) -> None:
        self._net, self._data = net, data
        self._performance = PERFORMANCES[net.settings.performFcn]
        self._problem = _problem(net, data)
        self.targets = self._restate(self._problem, data)
        self._all_weights, self._free = net.weights, net.structure.learning_positions()
        if len(self.targets.fixed_weights):
            self._all_weights = np.concatenate([net.weights, self.targets.fixed_weights])
            self._free = np.arange(len(net.weights)) if self._free is None else self._free
        self.start = net.weights if self._free is None else net.weights[self._free]

    def on(self, subset: Subset) -> Objective:
        problem = self._problem if subset.data.inputs is self._data.inputs else _problem(self._net, subset.data)
        targets = self.targets if subset.data is self._data else self._restate(problem, subset.data)
        errors = problem.errors(targets, subset.columns)
        regularization = self._performance.regularization(self._net.settings.performParam)
        return Objective(errors, self._performance.is_mean, regularization, self._all_weights, self._free)

    def net_with(self, free_weights: Array) -> Network:
        net = self._net.copy()
        net.weights[slice(None) if self._free is None else self._free] = free_weights
        return net

    def _restate(self, problem: _Problem, data: Data) -> Targets:
        net, performance = self._net, self._performance
        structure, steps = net.structure, net.structure.output_steps
        values = suitable_targets(performance, data.targets.stacked)
        normalization = net.settings.performParam.get("normalization", "none")
        weights = normalized_weights(data.weights, performance, normalization, structure, values)
        return restate_targets(problem.architecture, steps, performance.loss_for(len(values)), values, weights)
