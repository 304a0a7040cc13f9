"""The summed loss of a network without delays over a set of samples, with its derivatives."""

from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from operator import iadd
from threading import get_ident

import numpy as np

from nntoolbox.engine.array_types import Array, Indices, aligned_step
from nntoolbox.engine.blocks import Block, filled_lanes
from nntoolbox.engine.curvature.dual import Dual
from nntoolbox.engine.curvature.factors import Factor, layer_factors
from nntoolbox.engine.curvature.plans import PlainPlan, cheapest_plan
from nntoolbox.engine.curvature.systems import Curvature
from nntoolbox.engine.lanes import THREADED_COST, buffer_rows, dealt
from nntoolbox.engine.losses import SQUARED
from nntoolbox.engine.parallel import even_slices, map_parts
from nntoolbox.engine.passes import Pass
from nntoolbox.engine.processing import Step
from nntoolbox.engine.targets import Targets

_KEPT_ELEMENTS = 1 << 23  # Beyond this no forward pass is kept, so memory stays near that of the data.
_LANE_MATRIX_ELEMENTS = 1 << 24
_LEAST_DUAL = 100  # Weights.
_DUAL_SHARE = 0.8  # Errors for each weight.


class StaticErrors:
    """An `ErrorModel`. Its blocks are summed in a fixed order. `for_curvature` says which work they are cut to suit."""

    @np.errstate(all="ignore")
    def __init__(
        self,
        inputs: Sequence[Array],
        input_steps: Sequence[Sequence[Step]],
        targets: Targets,
        columns: Indices,
        for_curvature: bool = False,
    ) -> None:
        self._architecture = architecture = targets.architecture
        self._loss = targets.loss
        self._weights = np.empty(architecture.weight_count)
        self._evaluated: Array | None = None
        self._held: set[Block] = set()
        self._buffers: dict[object, Pass] = {}
        self._matrices = architecture.matrices(self._weights)
        self._can_keep = buffer_rows(architecture) * len(columns) <= _KEPT_ELEMENTS
        runs = dealt(architecture, len(columns), is_even=for_curvature)
        self._lanes = filled_lanes(inputs, input_steps, targets, columns, runs)
        self._blocks = [block for lane in self._lanes for block in lane]
        self._samples = sum([block.width for block in self._blocks])
        self.count = sum([block.count for block in self._blocks])
        self._constant = sum([block.constant for block in self._blocks])
        self._only = self._blocks[0] if len(self._blocks) == 1 else None  # Then `map_parts` is not worth its cost.
        self._has_derivatives = False  # Never so for a validation set, whose passes need not be kept.

    def total(self, weights: Array) -> float:
        self._load(weights)
        if self._only:
            return self._forward(self._only) + self._constant
        map_parts(self._lane_forward, self._lanes)
        return self._summed()

    def total_and_gradient(self, weights: Array, scale: float) -> tuple[float, Array]:
        self._load(weights)
        scale *= self._loss.seed_factor
        self._has_derivatives = True
        if self._only:
            return self._forward(self._only) + self._constant, self._only.buffers.backward() * scale
        gradient = _added(map_parts(self._lane_gradient, self._lanes)) if self._lanes else np.zeros(len(weights))
        gradient *= scale
        return self._summed(), gradient

    def curvature(self, weights: Array) -> Curvature:
        self._load(weights)
        curvature = self._curvature(len(weights))
        self._held.clear()  # Their seeds were overwritten.
        return curvature

    def _curvature(self, size: int) -> Curvature:
        first = self._blocks[0]
        if self._is_dual:
            return Dual(self._all_factors(), size)
        if self._only:
            sums = self._block_sums(first, is_alone=True)
        else:
            parts = min(len(self._lanes), max(_LANE_MATRIX_ELEMENTS // size**2, 2))
            lanes = [self._lanes[each] for each in even_slices(len(self._lanes), parts)]
            sums = _added(map_parts(self._lane_sums, lanes))
        return self._plan.finish(sums, first.buffers, first.weights)

    def curvature_elements(self, needs_whole: bool) -> int:
        architecture, outputs = self._architecture, len(self._blocks[0].targets)
        neurons = sum(layer.size for layer in architecture.layers)
        if self._is_dual:
            errors = self._samples * outputs
            factors = errors * neurons + self._samples * sum(architecture.fan_ins)
            return 3 * errors**2 + 2 * factors
        plan = self._plan
        solving = plan.sum_elements + 3 * plan.system_elements(needs_whole)
        return plan.scratch_rows * self._chunk + max(3 * plan.sum_elements, solving)

    @cached_property
    def _is_dual(self) -> bool:
        """Whether JJᵀ, errors by errors, is the cheaper matrix."""
        size = self._architecture.weight_count
        return size >= _LEAST_DUAL and self._samples * len(self._blocks[0].targets) < _DUAL_SHARE * size

    @cached_property
    def _plan(self) -> PlainPlan:
        varying = any(block.weights is not None and block.weights.shape[1] == block.width for block in self._blocks)
        return cheapest_plan(self._architecture, self._samples, varying)

    @cached_property
    def _halves(self) -> int:
        """How many threads can share the JᵀJ of one block."""
        return 2 if self._only and self._samples * self._plan.sample_cost > THREADED_COST else 1

    @cached_property
    def _chunk(self) -> int:
        """The widest block is cut evenly, into whole cache lines."""
        width = max(block.width for block in self._blocks)
        return aligned_step(width, -(-width // (self._plan.chunk * self._halves)) * self._halves)

    def _load(self, weights: Array) -> None:
        if weights is not self._evaluated:
            self._weights[:] = self._evaluated = weights
            self._held.clear()

    def _summed(self) -> float:
        return sum(block.total for block in self._blocks) + self._constant

    def _forward(self, block: Block, keeps: bool = True) -> float:
        """A pass that may be wanted again is kept in the block's own buffers; others reuse the thread's warm ones."""
        if block not in self._held:
            owner = block if keeps and self._can_keep else (get_ident(), block.width)
            if owner not in self._buffers:
                self._buffers[owner] = Pass(self._architecture, self._matrices, block.width, self._loss is SQUARED)
            block.buffers = buffers = self._buffers[owner]
            buffers.forward(block.data)
            block.total = self._loss.total(buffers.output, block.targets, block.loss_weights, buffers.seed)
            if owner is block:
                self._held.add(block)
        return block.total

    def _lane_forward(self, lane: list[Block]) -> None:
        for block in lane:
            self._forward(block, keeps=self._has_derivatives)

    def _lane_gradient(self, lane: list[Block]) -> Array:
        gradient = self._gradient(lane[0]).copy()
        for block in lane[1:]:
            gradient += self._gradient(block)
        return gradient

    def _gradient(self, block: Block) -> Array:
        self._forward(block, keeps=block is self._only)
        return block.buffers.backward()

    def _lane_sums(self, lanes: list[list[Block]]) -> Array:
        return _added(self._block_sums(block, is_alone=False) for lane in lanes for block in lane)

    def _block_sums(self, block: Block, is_alone: bool) -> Array:
        self._forward(block)
        chunk, width = self._chunk, block.width
        summer = self._plan.summer(block.buffers, block.weights, chunk)
        chunks = [slice(start, min(start + chunk, width)) for start in range(0, width, chunk)]
        if not is_alone or len(chunks) == 1:
            return summer(chunks)
        halves = even_slices(len(chunks), min(self._halves, len(chunks)))
        return _added(map_parts(summer, [chunks[each] for each in halves]))

    def _all_factors(self) -> list[Factor]:
        by_block = []
        for block in self._blocks:
            self._forward(block)
            factors = layer_factors(block.buffers, block.weights)
            by_block.append([Factor(span, feed.copy(), sensitivity.copy()) for span, feed, sensitivity in factors])
        if self._only:
            return by_block[0]
        return [
            Factor(
                layer[0].span, np.hstack([each.feed for each in layer]), np.dstack([each.sensitivity for each in layer])
            )
            for layer in zip(*by_block)
        ]


def _added(terms: Iterable[Array]) -> Array:
    """New arrays, summed into the first."""
    return reduce(iadd, terms)
