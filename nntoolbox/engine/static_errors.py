"""The summed loss of a network without delays over a set of samples, with its derivatives."""

from collections.abc import Sequence

import numpy as np

from nntoolbox.engine.arrays import Array, Indices
from nntoolbox.engine.gauss_newton import add_curvature
from nntoolbox.engine.parallel import even_slices, map_parts
from nntoolbox.engine.passes import Pass
from nntoolbox.engine.processing import Step, apply_steps
from nntoolbox.engine.targets import Targets

_BLOCK_ELEMENTS = 1 << 17  # A block's buffers should fit a core's own cache.
_LEAST_BLOCK = 512
_KEPT_ELEMENTS = 1 << 21  # Up to here every block keeps its forward pass; beyond, blocks share buffers.
_MOST_LANES = 8
_LANE_MATRIX_ELEMENTS = 1 << 24


class _Block:
    def __init__(self, data: Array, targets: Array, weights: Array | None, buffers: Pass) -> None:
        self.data, self.targets, self.weights, self.buffers = data, targets, weights, buffers
        self.total = 0.0


class StaticErrors:
    """An `ErrorModel`. Blocks are dealt into lanes by size alone, and summed in a fixed order."""

    def __init__(
        self, inputs: Sequence[Array], input_steps: Sequence[Sequence[Step]], targets: Targets, columns: Indices
    ) -> None:
        architecture = targets.architecture
        self._loss = targets.loss
        self._weights = np.empty(architecture.weight_count)
        self._evaluated: Array | None = None
        self._held: dict[Pass, _Block] = {}
        matrices = architecture.matrices(self._weights)
        data_rows = 1 + sum(architecture.input_sizes)
        rows = data_rows + 3 * sum(layer.size for layer in architecture.layers)
        blocks = -(-len(columns) // max(_BLOCK_ELEMENTS // rows, _LEAST_BLOCK))
        lanes = min(blocks, _MOST_LANES)
        runs = even_slices(len(columns), -(-blocks // lanes) * lanes)
        shares_buffers = rows * len(columns) > _KEPT_ELEMENTS
        self.count, self._constant = 0, 0.0
        self._lanes: list[list[_Block]] = []
        usable = []
        for lane in even_slices(len(runs), lanes):
            buffers: dict[int, Pass] = {}
            self._lanes.append([])
            for run in runs[lane]:
                chosen = columns[run]
                processed = [apply_steps(steps, x.take(chosen, axis=1)) for steps, x in zip(input_steps, inputs)]
                data = np.concatenate([np.ones((1, len(chosen))), *processed])
                unknown = np.isnan(data)
                if unknown.any():  # The outputs of such samples are unknown too, and do not count.
                    known = ~unknown.any(axis=0)
                    chosen, data = chosen[known], np.ascontiguousarray(data[:, known])
                usable.append(chosen)
                width = len(chosen)
                if width:
                    if not (shares_buffers and width in buffers):
                        buffers[width] = Pass(architecture, matrices, width)
                    self._lanes[-1].append(_Block(data, *targets.select(chosen), buffers[width]))
        columns = np.concatenate(usable)
        self.count, self._constant = targets.count_known(columns), targets.constant_total(columns)
        self._lanes = [lane for lane in self._lanes if lane]
        self._blocks = [block for lane in self._lanes for block in lane]
        self._only = self._blocks[0] if len(self._blocks) == 1 else None

    def total(self, weights: Array) -> float:
        self._load(weights)
        if self._only:
            return self._forward(self._only) + self._constant
        map_parts(self._lane_forward, self._lanes)
        return self._summed()

    def total_and_gradient(self, weights: Array, scale: float) -> tuple[float, Array]:
        self._load(weights)
        scale *= self._loss.seed_factor
        if self._only:
            return self._forward(self._only) + self._constant, self._only.buffers.backward() * scale
        gradient = np.add.reduce(map_parts(self._lane_gradient, self._lanes))
        return self._summed(), gradient * scale

    def curvature(self, weights: Array) -> Array:
        self._load(weights)
        size = len(weights)
        lanes = self._lanes
        if size * size * len(lanes) > _LANE_MATRIX_ELEMENTS:
            lanes = [self._blocks]
        total, *others = map_parts(self._lane_curvature, lanes)
        for other in others:
            total += other
        return total

    def _load(self, weights: Array) -> None:
        if weights is not self._evaluated:
            self._weights[:] = self._evaluated = weights
            self._held.clear()

    def _summed(self) -> float:
        return sum(block.total for block in self._blocks) + self._constant

    def _forward(self, block: _Block) -> float:
        buffers = block.buffers
        if self._held.get(buffers) is not block:
            buffers.forward(block.data)
            block.total = self._loss.total(buffers.output, block.targets, block.weights, buffers.seed)
            self._held[buffers] = block
        return block.total

    def _lane_forward(self, lane: list[_Block]) -> None:
        for block in lane:
            self._forward(block)

    def _lane_gradient(self, lane: list[_Block]) -> Array:
        gradient = np.zeros_like(self._weights)
        for block in lane:
            self._forward(block)
            gradient += block.buffers.backward()
        return gradient

    def _lane_curvature(self, lane: list[_Block]) -> Array:
        total = np.zeros((len(self._weights), len(self._weights)))
        for block in lane:
            self._forward(block)
            add_curvature(total, block.buffers, block.weights)
        return total
