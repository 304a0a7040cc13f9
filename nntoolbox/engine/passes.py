"""The forward and backward pass over one block of samples, in buffers that are allocated once."""

from functools import cached_property, partial
from itertools import accumulate

import numpy as np

from nntoolbox.engine.architecture import Architecture, Layer
from nntoolbox.engine.array_types import Array, aligned
from nntoolbox.engine.matrix_products import Calls, for_each_sample, run, summed_over_samples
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
    With `spends_output`, a linear layer's `output` is also the `seed`, which leaves more of the cache for the rest.
    """

    def __init__(
        self, architecture: Architecture, matrices: list[Array], width: int, spends_output: bool = False
    ) -> None:
        self.width = width
        self.gradient = np.empty(architecture.weight_count)
        stages = list(
            map(Stage, architecture.layers, matrices, architecture.matrices(self.gradient), architecture.spans)
        )
        self.stages = [stages[number] for number in architecture.order]
        input_edges = list(accumulate(architecture.input_sizes, initial=1))
        for number in reversed(architecture.order):
            stage, layer = stages[number], architecture.layers[number]
            feeds_nothing = not stage.output_copies and stage is not self.stages[-1]
            self._allocate(stage, spends_output and stage is self.stages[-1])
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
        self.seed = self.stages[-1].delta  # A derivative with respect to the output, for the caller to fill.
        self._data = np.empty(0)
        self._forwards: dict[int, Calls] = {}  # By the data's id, as are
        self._sums: dict[int, Calls] = {}  # the products that give the gradient.
        self._planned: list[Array] = []  # So that no id is used twice.

    def _allocate(self, stage: Stage, spends_output: bool) -> None:
        """A layer writes straight into the feed of one reader, and is copied to the others."""
        shape = (stage.size, self.width)
        stage.output = stage.output_copies.pop() if stage.output_copies else aligned(*shape)
        stage.net = aligned(*shape) if stage.transfer.needs_net else stage.output
        stage.delta = stage.output if spends_output and stage.is_linear else aligned(*shape)
        stage.sensitivity = stage.delta if stage.is_linear else aligned(*shape)

    def forward(self, data: Array) -> None:
        if data is not self._data:
            self._take(data)
        run(self._forwards[id(data)])

    def propagate(self) -> None:
        """Fill each stage's sensitivity from `seed`."""
        for _, to_net, to_sources in self._propagation:
            run(to_net)
            run(to_sources)

    def backward(self) -> Array:
        """The gradient that `seed` leads to. The next call overwrites it."""
        calls = self._sums.get(id(self._data))
        if calls is None:
            calls = self._sums[id(self._data)] = []
            for stage, to_net, to_sources in self._propagation:  # Each sum is made while its factors are in the cache.
                calls += to_net + summed_over_samples(stage.feed, stage.sensitivity, stage.gradient) + to_sources
        run(calls)
        return self.gradient

    def _take(self, data: Array) -> None:
        self._data = data
        for stage in self.stages:
            if stage.is_fed_by_data:
                stage.feed = data
        if id(data) in self._forwards:
            return
        self._planned.append(data)
        calls = self._forwards[id(data)] = []
        for stage in self.stages:
            calls += [partial(np.copyto, destination, data[rows]) for destination, rows in stage.input_copies]
            calls += for_each_sample(stage.weights, stage.feed, stage.net)
            if not stage.is_linear:
                calls.append(partial(stage.transfer.apply, stage.net, stage.output))
            calls += [partial(np.copyto, destination, stage.output) for destination in stage.output_copies]

    @cached_property
    def _propagation(self) -> list[tuple[Stage, Calls, Calls]]:
        """From the last stage back: the calls that give its sensitivity, and those that pass it to its sources."""
        steps: list[tuple[Stage, Calls, Calls]] = []
        for stage in reversed(self.stages):
            to_net = partial(stage.transfer.backward, stage.delta, stage.net, stage.output, stage.sensitivity)
            to_sources: Calls = []
            for source, weights, is_first in stage.sources:
                share = source.delta if is_first else aligned(*source.delta.shape)
                to_sources += for_each_sample(weights, stage.sensitivity, share)
                if not is_first:
                    to_sources.append(partial(np.add, source.delta, share, source.delta))
            steps.append((stage, [] if stage.is_linear else [to_net], to_sources))
        return steps
