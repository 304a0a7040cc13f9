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
        if samples.start is None:
            return self
        return Factor(self.span, self.feed[:, samples], self.sensitivity[..., samples])


def layer_factors(block: Pass, weights: Array | None, compresses_last: bool = False) -> list[Factor]:
    """The factors, in the order of the layers, of a block that has been through `forward`.

    With `compresses_last`, output o depends on neuron o of the last layer alone, and that layer's
    sensitivity keeps just that entry.
    """
    roots = np.ones(block.output.shape)
    if weights is not None:
        np.sqrt(weights, roots)
    if len(roots) == 1:
        block.propagate(roots)
        return [Factor(stage.span, stage.feed, stage.sensitivity[None]) for stage in block.stages]
    last = block.stages[-1]
    sizes = [1 if compresses_last and stage is last else stage.size for stage in block.stages]
    stacks = [np.empty((last.size, size, block.width)) for size in sizes]
    seed = np.zeros(roots.shape)
    for output in range(last.size):
        seed[output] = roots[output]
        block.propagate(seed)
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
