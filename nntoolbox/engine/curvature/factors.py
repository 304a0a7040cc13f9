"""The two factors of each layer's part of the Jacobian."""

from typing import NamedTuple

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.passes import Pass


class Factor(NamedTuple):
    span: slice
    feed: Array  # Fan-in by samples.
    sensitivity: Array  # Outputs by neurons by samples.

    def of_samples(self, samples: slice) -> "Factor":
        if samples.stop - samples.start == self.feed.shape[1]:
            return self
        return Factor(self.span, self.feed[:, samples], self.sensitivity[..., samples])


def layer_factors(block: Pass, weights: Array | None, compresses_last: bool = False) -> list[Factor]:
    """The factors, in the order of the layers, of a block that has been through `forward`. Its seed is lost.

    With `compresses_last`, output o depends on neuron o of the last layer alone, and that layer's
    sensitivity keeps just that entry.
    """
    seed, last = block.seed, block.stages[-1]
    roots = np.ones((last.size, 1)) if weights is None else np.sqrt(weights)
    if last.size == 1:
        seed[...] = roots
        block.propagate()
        return [Factor(stage.span, stage.feed, stage.sensitivity[None]) for stage in block.stages]
    sizes = [1 if compresses_last and stage is last else stage.size for stage in block.stages]
    stacks = [np.empty((last.size, size, block.width)) for size in sizes]
    seed.fill(0.0)
    for output in range(last.size):
        seed[output] = roots[output]
        block.propagate()
        for stage, stack in zip(block.stages, stacks):
            stack[output] = stage.sensitivity[output if compresses_last and stage is last else slice(None)]
        seed[output] = 0.0
    return [Factor(stage.span, stage.feed, stack) for stage, stack in zip(block.stages, stacks)]


def plain_gram(factors: list[Factor], size: int) -> Array:
    """JᵀJ from these samples' rows of J. It takes the fewest calls, so it suits small problems."""
    outputs, _, samples = factors[0].sensitivity.shape
    jacobian = np.empty((size, outputs * samples))
    for span, feed, sensitivity in factors:
        rows = jacobian[span].reshape(len(feed), sensitivity.shape[1], outputs, samples)
        np.multiply(feed[:, None, None], sensitivity.transpose(1, 0, 2), rows)
    return np.asarray(jacobian.dot(jacobian.T))
