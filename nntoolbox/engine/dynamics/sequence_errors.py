"""The summed loss of any network over some of its time steps and samples, with its derivatives."""

import numpy as np

from nntoolbox.engine.architecture import Architecture
from nntoolbox.engine.array_types import Array, Indices
from nntoolbox.engine.dynamics.gradient import backpropagate
from nntoolbox.engine.dynamics.jacobian import Jacobian
from nntoolbox.engine.dynamics.sequences import Sequences
from nntoolbox.engine.dynamics.trajectory import Trajectory
from nntoolbox.engine.targets import Targets


class Runner:
    """Keeps the latest trajectory, which serves the training, validation and test sets alike."""

    def __init__(self, architecture: Architecture, data: Sequences, through_time: bool) -> None:
        self.through_time, self.output = through_time, architecture.outputs[0]
        self.is_known = np.ones(data.steps * data.samples, bool)
        if any(np.isnan(signal).any() for signal in (*data.inputs, *data.states)):
            # Outputs that an unknown value reaches do not count. Small weights show which, without overflow.
            probe = Trajectory(architecture, np.full(architecture.weight_count, 1e-6), data)
            self.is_known &= ~np.isnan(probe.output(self.output)).any(axis=0)
            inputs, states = ([np.nan_to_num(each, nan=1.0) for each in side] for side in (data.inputs, data.states))
            data = data._replace(inputs=inputs, states=states)
        self._architecture, self._data = architecture, data
        self._latest: tuple[Array, Trajectory] | None = None

    def run(self, weights: Array) -> Trajectory:
        if self._latest is None or not np.array_equal(weights, self._latest[0]):
            weights = weights.copy()
            self._latest = weights, Trajectory(self._architecture, weights, self._data)
        return self._latest[1]


class SequenceErrors:
    """An `ErrorModel`. The network runs through every step, and only `columns` are scored."""

    def __init__(self, runner: Runner, targets: Targets, columns: Indices) -> None:
        self._runner, self._loss = runner, targets.loss
        self._weight_count = targets.architecture.weight_count
        self._columns = columns = columns[runner.is_known[columns]]
        self._targets, self._error_weights = targets.select(columns)
        self._seed = np.empty(self._targets.shape)
        self.count, self._constant = targets.count_known(columns), targets.constant_total(columns)

    def total(self, weights: Array) -> float:
        outputs = self._runner.run(weights).output(self._runner.output).take(self._columns, axis=1)
        return self._loss.total(outputs, self._targets, self._error_weights, self._seed) + self._constant

    def total_and_gradient(self, weights: Array, scale: float) -> tuple[float, Array]:
        total, runner = self.total(weights), self._runner
        gradient = backpropagate(runner.run(weights), {runner.output: self._spread(self._seed)}, runner.through_time)
        return total, gradient * (scale * self._loss.seed_factor)

    def curvature(self, weights: Array) -> Array:
        runner = self._runner
        roots = self._spread(1.0 if self._error_weights is None else np.sqrt(self._error_weights))
        return Jacobian(runner.run(weights), runner.output, runner.through_time).curvature(roots)

    def curvature_elements(self, needs_whole: bool) -> int:
        return 2 * self._weight_count**2

    def _spread(self, values: Array | float) -> Array:
        """Values for the scored columns, among zeros for the others."""
        spread = np.zeros((len(self._targets), len(self._runner.is_known)))
        spread[:, self._columns] = values
        return spread
