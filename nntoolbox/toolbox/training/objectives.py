"""The engine's objective for a network on a set of samples."""

import numpy as np

from nntoolbox.engine.arrays import Array
from nntoolbox.engine.objective import Objective
from nntoolbox.engine.processing import apply_steps
from nntoolbox.engine.static_errors import StaticErrors
from nntoolbox.engine.targets import Targets, restate_targets
from nntoolbox.errors import UnsupportedError
from nntoolbox.toolbox.catalog.performances import PERFORMANCES
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.scoring import normalized_weights, require_suitable_targets
from nntoolbox.toolbox.training.data import Data, Subset


class Objectives:
    """Makes objectives that share one vector of free weights, which starts as `start`."""

    def __init__(self, net: Network, data: Data) -> None:
        self._net, self._data = net, data
        self._performance = PERFORMANCES[net.settings.performFcn]
        architecture = net.structure.architecture
        if architecture.has_delays or not all(layer.is_affine for layer in architecture.layers):
            raise UnsupportedError("only networks of dotprod and netsum layers with no delays can be trained")
        self._targets = self._restate(data)
        self._all_weights, self._free = net.weights, net.structure.learning_positions()
        if len(self._targets.fixed_weights):
            self._all_weights = np.concatenate([net.weights, self._targets.fixed_weights])
            self._free = np.arange(len(net.weights)) if self._free is None else self._free
        self.start = net.weights if self._free is None else net.weights[self._free]

    def on(self, subset: Subset) -> Objective:
        targets = self._targets if subset.data is self._data else self._restate(subset.data)
        errors = StaticErrors(subset.data.inputs.signals, self._net.structure.input_steps, targets, subset.columns)
        regularization = self._performance.regularization(self._net.settings.performParam)
        return Objective(errors, self._performance.is_mean, regularization, self._all_weights, self._free)

    def net_with(self, free_weights: Array) -> Network:
        net = self._net.copy()
        net.weights[slice(None) if self._free is None else self._free] = free_weights
        return net

    def _restate(self, data: Data) -> Targets:
        net, performance = self._net, self._performance
        structure, values, steps = net.structure, data.targets.stacked, net.structure.output_steps
        require_suitable_targets(performance, values)
        normalization = net.settings.performParam.get("normalization", "none")
        weights = normalized_weights(data.weights, performance, normalization, structure, values)
        if net.era.scores_scaled_targets and weights is None and any(steps):
            values = np.concatenate(list(map(apply_steps, steps, data.targets.signals)))
            steps = [[] for _ in steps]
        return restate_targets(structure.architecture, steps, performance.loss_for(len(values)), values, weights)
