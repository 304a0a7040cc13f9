"""Choosing, by cost, how to sum JᵀJ over the samples."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import combinations
from operator import iadd
from threading import get_ident

import numpy as np

from nntoolbox.engine.architecture import Architecture
from nntoolbox.engine.array_types import Array
from nntoolbox.engine.curvature import kronecker
from nntoolbox.engine.curvature.factors import layer_factors, plain_gram
from nntoolbox.engine.curvature.row_sums import Sums
from nntoolbox.engine.curvature.systems import Curvature, Dense
from nntoolbox.engine.passes import Pass
from nntoolbox.engine.transfers import LINEAR

# Costs are counted in floating-point operations of a matrix product.
_ELEMENT_COST = 16
_GRAM_COST = 1.2  # BLAS multiplies a matrix by its own transpose at a lower rate.
_CALL_COST = 100_000
_SCRATCH_ELEMENTS = 1 << 17
_LEAST_CHUNK = 256

Summer = Callable[[Sequence[slice]], Array]  # From chunks of one block to their sums, in a new array.


class PlainPlan:
    """`summer` readies a block that has been through `forward`; `finish` takes the sums over all samples.

    Chunks are at most `width` samples long, and that is the same in every call.
    """

    def __init__(self, architecture: Architecture) -> None:
        self.size = architecture.weight_count
        self.shapes = tuple((architecture.fan_ins[at], architecture.layers[at].size) for at in architecture.order)
        self.outputs = self.shapes[-1][1]
        self.scratch_rows = self.size * self.outputs
        self.sample_cost = self.scratch_rows * (_GRAM_COST * self.size + 2 * _ELEMENT_COST)
        self.fixed_cost = 0
        self.sum_elements = self.size**2

    def system_elements(self, needs_whole: bool) -> int:
        """The size of what `finish` returns."""
        return self.size**2

    @property
    def chunk(self) -> int:
        """How many samples to take at once."""
        return max(_SCRATCH_ELEMENTS // max(self.scratch_rows, 1), _LEAST_CHUNK // max(self.outputs, 1), 1)

    def summer(self, block: Pass, weights: Array | None, width: int) -> Summer:
        factors = layer_factors(block, weights)

        def gram(chunk: slice) -> Array:
            return plain_gram([each.of_samples(chunk) for each in factors], self.size)

        return lambda chunks: reduce(iadd, map(gram, chunks))

    def finish(self, sums: Array, block: Pass, weights: Array | None) -> Curvature:
        return Dense(sums)


class KroneckerPlan(PlainPlan):
    def __init__(self, architecture: Architecture) -> None:
        super().__init__(architecture)
        *hidden, (last_fan_in, outputs) = self.shapes
        # Each block's rows of feed products, its rows of couplings, and how many outputs a coupling sums.
        blocks = [(_pairs(fan_in), _pairs(size), outputs) for fan_in, size in hidden]
        blocks += [(a[0] * b[0], a[1] * b[1], outputs) for a, b in combinations(hidden, 2)]
        blocks += [(fan_in * last_fan_in, size * outputs, 1) for fan_in, size in hidden]
        self._count([*blocks, (_pairs(last_fan_in), outputs, 1)])

    def _count(self, blocks: list[tuple[int, int, int]]) -> None:
        self._sums: dict[int, Sums] = {}  # Each thread's.
        self.scratch_rows = max(feeds + couplings for feeds, couplings, _ in blocks)
        self.sample_cost = sum(2 * a * b + _ELEMENT_COST * (a + b * (2 * summed - 1)) for a, b, summed in blocks)
        self.fixed_cost = 8 * _CALL_COST * len(blocks) + 2 * _ELEMENT_COST * self.size**2
        self.sum_elements = sum(feeds * couplings for feeds, couplings, _ in blocks)

    def system_elements(self, needs_whole: bool) -> int:
        if needs_whole or not kronecker.has_border(self.shapes):
            return self.size**2
        last_fan_in, outputs = self.shapes[-1]
        return (self.size - last_fan_in * outputs) * self.size + outputs * last_fan_in**2

    @property
    def chunk(self) -> int:
        return max(_SCRATCH_ELEMENTS // self.scratch_rows, _LEAST_CHUNK)

    def summer(self, block: Pass, weights: Array | None, width: int) -> Summer:
        factors = layer_factors(block, weights, compresses_last=True)
        arrays = [array for _, feed, sensitivity in factors for array in (feed[None], sensitivity)]
        return partial(self._summed, kronecker.plan_block_sums, arrays, width)

    def _summed(self, plan: Callable[[Sums], None], arrays: list[Array], width: int, chunks: Sequence[slice]) -> Array:
        sums = self._sums.get(get_ident())
        if sums is None:
            plan(sums := self._sums.setdefault(get_ident(), Sums(arrays, width, self.sum_elements)))
        return sums.over(arrays, chunks)

    def finish(self, sums: Array, block: Pass, weights: Array | None) -> Curvature:
        return kronecker.assemble(self._split(sums), self.shapes)

    def _split(self, sums: Array) -> list[Array]:
        return next(iter(self._sums.values())).split(sums)  # Every thread has the same plan.


class ShallowPlan(KroneckerPlan):
    """The usual net: one hidden layer, a linear output, and error weights that are alike for all samples."""

    def __init__(self, architecture: Architecture) -> None:
        PlainPlan.__init__(self, architecture)
        (fan_in, size), (last_fan_in, _) = self.shapes
        self._count([(_pairs(fan_in), _pairs(size), 1), (fan_in * size, last_fan_in, 1), (last_fan_in, last_fan_in, 1)])

    def summer(self, block: Pass, weights: Array | None, width: int) -> Summer:
        hidden, last = block.stages
        assert hidden.transfer.slope is not None
        hidden.transfer.slope(hidden.net, hidden.output, hidden.sensitivity)
        arrays = [hidden.feed[None], hidden.sensitivity[None], last.feed[None]]
        return partial(self._summed, kronecker.plan_shallow_sums, arrays, width)

    def finish(self, sums: Array, block: Pass, weights: Array | None) -> Curvature:
        last_weights = block.stages[1].weights[:, -self.shapes[0][1] :]
        row_weights = np.ones((self.outputs, 1)) if weights is None else weights
        return kronecker.assemble(kronecker.with_outputs(self._split(sums), last_weights, row_weights), self.shapes)


def _pairs(count: int) -> int:
    return count * (count + 1) // 2


def cheapest_plan(architecture: Architecture, samples: int, has_sample_weights: bool) -> PlainPlan:
    plans = [PlainPlan(architecture)]
    layers, order = architecture.layers, architecture.order
    if order == sorted(order) and layers[-1].transfer.slope and all(map(all, plans[0].shapes)):
        is_shallow = (
            len(layers) == 2
            and layers[0].transfer.slope
            and layers[1].transfer is LINEAR
            and layers[1].links
            and not layers[1].links[-1].from_input
        )
        plans.append((ShallowPlan if is_shallow and not has_sample_weights else KroneckerPlan)(architecture))
    return min(plans, key=lambda plan: plan.fixed_cost + samples * plan.sample_cost)
