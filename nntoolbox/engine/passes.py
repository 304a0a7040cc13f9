"""The forward and backward pass over one block of samples, in buffers that are allocated once."""

from itertools import accumulate
from typing import Any

import numpy as np

from nntoolbox.engine.architecture import Architecture, Layer
from nntoolbox.engine.array_types import SMALL_BLOCK, Array, aligned
from nntoolbox.engine.matrix_products import for_each_sample, summed_over_samples
from nntoolbox.engine.transfers import LINEAR


class Stage:
    """One layer's buffers. `feed` stacks a row of ones, for the bias, on all that feeds the layer."""

    net: Array
    output: Array
    delta: Array  # The derivative with respect to the output, and
    sensitivity: Array  # with respect to the net input.

    def __init__(self, layer: Layer, matrix: Array, gradient: Array, span: slice) -> None:
        self.size, self.transfer, self.span = layer.size, layer.transfer, span
        self.matrix, self.weights, self.gradient = matrix, matrix.T, gradient
        self.is_linear = layer.transfer is LINEAR
        self.feed = np.empty(0)
        self.is_fed_by_data = False
        self.input_copies: list[tuple[Array, slice]] = []
        self.output_copies: list[Array] = []
        self.sources: list[tuple[Stage, Array, bool]] = []


class Pass:
    """Works on `data`: a row of ones over the stacked inputs, `width` samples wide.

    The architecture is affine, has no delays, and has one output, from the last layer in its order.
    """

    def __init__(self, architecture: Architecture, matrices: list[Array], width: int) -> None:
        self.width = width
        self.gradient = np.empty(architecture.weight_count)
        self._product: Any = np.ndarray.dot if width <= SMALL_BLOCK else for_each_sample
        stages = list(
            map(Stage, architecture.layers, matrices, architecture.matrices(self.gradient), architecture.spans)
        )
        self.stages = [stages[number] for number in architecture.order]
        self._backwards = self.stages[::-1]
        input_edges = list(accumulate(architecture.input_sizes, initial=1))
        for number in reversed(architecture.order):
            stage, layer = stages[number], architecture.layers[number]
            feeds_nothing = not stage.output_copies and stage is not self.stages[-1]
            self._allocate(stage)
            if feeds_nothing:
                stage.delta.fill(0.0)
            stage.is_fed_by_data = len(stage.matrix) == input_edges[-1] and all(
                link.from_input and rows.start == input_edges[link.source]
                for link, rows in zip(layer.links, architecture.link_rows[number])
            )
            if stage.is_fed_by_data:
                continue
            stage.feed = aligned(len(stage.matrix), width)
            stage.feed[:1] = 1.0
            for link, rows in zip(layer.links, architecture.link_rows[number]):
                if link.from_input:
                    start = input_edges[link.source]
                    stage.input_copies.append((stage.feed[rows], slice(start, start + link.width)))
                else:
                    source = stages[link.source]
                    stage.sources.append((source, stage.matrix[rows], not source.output_copies))
                    source.output_copies.append(stage.feed[rows])
        self.output = self.stages[-1].output
        self.seed = aligned(*self.output.shape)

    def _allocate(self, stage: Stage) -> None:
        """A layer writes straight into the feed of one reader, and is copied to the others."""
        shape = (stage.size, self.width)
        stage.output = stage.output_copies.pop() if stage.output_copies else aligned(*shape)
        stage.net = aligned(*shape) if stage.transfer.needs_net else stage.output
        stage.delta, stage.sensitivity = aligned(*shape), aligned(*shape)

    def forward(self, data: Array) -> None:
        product = self._product
        for stage in self.stages:
            if stage.is_fed_by_data:
                stage.feed = data
            for destination, rows in stage.input_copies:
                destination[...] = data[rows]
            (product if stage.size > 1 else np.ndarray.dot)(stage.weights, stage.feed, stage.net)
            if not stage.is_linear:
                stage.transfer.apply(stage.net, stage.output)
            for destination in stage.output_copies:
                destination[...] = stage.output

    def propagate(self, seed: Array) -> None:
        """Fill each stage's sensitivity, given a derivative with respect to the network's output."""
        self._backwards[0].delta = seed
        for stage in self._backwards:
            if stage.is_linear:
                stage.sensitivity = stage.delta
            else:
                stage.transfer.backward(stage.delta, stage.net, stage.output, stage.sensitivity)
            for source, weights, is_first in stage.sources:
                if not is_first:
                    source.delta += weights @ stage.sensitivity
                elif stage.size == 1:
                    np.multiply(weights, stage.sensitivity, source.delta)
                else:
                    self._product(weights, stage.sensitivity, source.delta)

    def backward(self) -> Array:
        """The gradient that `seed` leads to. The next call overwrites it."""
        self.propagate(self.seed)
        for stage in self.stages:
            summed_over_samples(stage.feed, stage.sensitivity, stage.gradient)
        return self.gradient
