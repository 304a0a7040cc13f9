"""Targets, restated so that training compares them with one layer's raw output.

Errors count in the targets' original units. Where the output processing only rescales and drops rows,
the targets are processed and the units become error weights. Otherwise (a rotation, several outputs, a
loss that does not scale) a fixed linear layer is appended, which undoes the processing.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nntoolbox.engine.architecture import Architecture, Layer, Link
from nntoolbox.engine.array_types import Array, Indices, aligned, columns_of
from nntoolbox.engine.losses import Loss, known_total
from nntoolbox.engine.processing import Step, reverse_steps
from nntoolbox.engine.transfers import LINEAR


@dataclass
class Targets:
    """`architecture` has one output; its weights are the network's followed by `fixed_weights`."""

    architecture: Architecture
    fixed_weights: Array
    loss: Loss
    values: Array  # In original units, with NaN for unknown.
    weights: Array | None  # One column, or one for each sample.
    rows: Indices  # The row of `values` that each output neuron answers for.
    origin: Array  # What `values` would be if every neuron gave 0.
    units: Array  # How far a neuron's change of 1 moves its row.

    def __post_init__(self) -> None:
        self.has_unknowns = bool(np.count_nonzero(np.isnan(self.values)))
        moves = np.count_nonzero(self.origin) or np.count_nonzero(self.units != 1)
        self.is_plain = not moves and self.rows.tolist() == list(range(len(self.values)))

    def select(self, columns: Indices) -> tuple[Array, Array | None]:
        """Targets and error weights for some samples, in the neurons' units, with no NaN."""
        values = columns_of(self.values, columns)
        if not self.is_plain:
            values = np.subtract(values[self.rows], self.origin[self.rows], aligned(len(self.rows), len(columns)))
            values /= self.units
        weights = np.abs(self.units) ** self.loss.degree
        if self.weights is not None:
            weights = weights * self._weights_of(columns)[self.rows]
        if self.has_unknowns and (unknown := np.isnan(values)).any():
            values, weights = np.where(unknown, 0.0, values), weights * ~unknown
        return values, None if (weights == 1).all() else np.ascontiguousarray(weights)

    def constant_total(self, columns: Indices) -> float:
        """The loss in rows that the processing removed, which no weight can change."""
        if len(self.rows) == len(self.values):
            return 0.0
        removed = np.setdiff1d(np.arange(len(self.values)), self.rows)
        values = self.values[np.ix_(removed, columns)]
        weights = None if self.weights is None else self._weights_of(columns)[removed]
        return known_total(self.loss, np.broadcast_to(self.origin[removed], values.shape), values, weights)[0]

    def count_known(self, columns: Indices) -> int:
        unknown = int(np.count_nonzero(np.isnan(columns_of(self.values, columns)))) if self.has_unknowns else 0
        return len(self.values) * len(columns) - unknown

    def _weights_of(self, columns: Indices) -> Array:
        assert self.weights is not None
        return self.weights if self.weights.shape[1] == 1 else columns_of(self.weights, columns)


@np.errstate(all="ignore")
def restate_targets(
    architecture: Architecture, output_steps: Sequence[Sequence[Step]], loss: Loss, values: Array, weights: Array | None
) -> Targets:
    """`values` stacks the targets of every output, and `weights` has as many rows."""
    sizes = [architecture.layers[layer].size for layer in architecture.outputs]
    origin = np.concatenate([reverse_steps(steps, np.zeros((size, 1))) for steps, size in zip(output_steps, sizes)])
    origin[np.isnan(origin)] = 0.0
    slopes = np.zeros((len(values), sum(sizes)))
    row = column = 0
    for steps, size in zip(output_steps, sizes):
        slope = np.eye(size)
        for step in reversed(steps):
            slope = step.reverse_change(slope)
        slopes[row : row + len(slope), column : column + size] = slope
        row, column = row + len(slope), column + size
    rows, neurons = np.nonzero(slopes)
    units = slopes[rows, neurons][:, None]
    is_rescaling = neurons.tolist() == list(range(column)) and len(set(rows.tolist())) == column
    is_last = architecture.outputs == (architecture.order[-1],)
    if is_last and is_rescaling and (loss.degree or ((units == 1).all() and not origin[rows].any())):
        return Targets(architecture, np.empty(0), loss, values, weights, rows, origin, units)
    links = tuple(Link(False, layer, size) for layer, size in zip(architecture.outputs, sizes))
    layers = (*architecture.layers, Layer(row, LINEAR, True, links))
    extended = Architecture(architecture.input_sizes, layers, (len(layers) - 1,))
    extended.order = [*architecture.order, len(layers) - 1]
    fixed = np.hstack([origin, slopes]).ravel(order="F")
    return Targets(extended, fixed, loss, values, weights, np.arange(row), np.zeros((row, 1)), np.ones((row, 1)))
