"""JᵀJ, one block of samples at a time, so that the whole Jacobian is never held.

For layers l and m with feeds x, x′ and per-output sensitivities s, s′, the block of JᵀJ is the sum
over samples of (x x′ᵀ) ⊗ (Σ over outputs of s s′ᵀ). With one output it is quicker to form the
block's rows of J and multiply; with more, summing over outputs first makes their number matter little.
"""

from functools import cache

import numpy as np

from nntoolbox.engine.arrays import Array, Indices
from nntoolbox.engine.passes import Pass, Stage

_SCRATCH_ELEMENTS = 1 << 22


def add_curvature(total: Array, block: Pass, weights: Array | None) -> None:
    """Add the JᵀJ of a block that has been through `forward`, its errors weighted by `weights`."""
    roots = np.ones((len(block.output), 1)) if weights is None else np.sqrt(weights)
    roots = np.broadcast_to(roots, block.output.shape)
    if len(block.output) == 1:
        _add_single_output(total, block, roots)
    else:
        _add_kronecker(total, block, roots)


def _add_single_output(total: Array, block: Pass, roots: Array) -> None:
    block.propagate(roots)
    jacobian = np.empty((len(total), block.width))
    for stage in block.stages:
        rows = jacobian[stage.span].reshape(len(stage.feed), stage.size, block.width)
        np.multiply(stage.feed[:, None], stage.sensitivity, rows)
    total += jacobian @ jacobian.T


def _add_kronecker(total: Array, block: Pass, roots: Array) -> None:
    last = block.stages[-1]
    # Where output o depends on neuron o of the last layer alone, that layer's s has one entry.
    is_diagonal = last.transfer.slope is not None
    dense = block.stages[:-1] if is_diagonal else block.stages
    sensitivities = [np.empty((last.size, stage.size, block.width)) for stage in dense]
    diagonal, seed = np.empty(roots.shape), np.zeros(roots.shape)
    for output in range(last.size):
        seed[output] = roots[output]
        block.propagate(seed)
        for stage, stack in zip(dense, sensitivities):
            stack[output] = stage.sensitivity
        diagonal[output] = last.sensitivity[output]
        seed[output] = 0.0
    for number, (stage, stack) in enumerate(zip(dense, sensitivities)):
        _add_own_block(total, stage, np.einsum("oiq,ojq->ijq", stack, stack))
        for other, other_stack in zip(dense[number + 1 :], sensitivities[number + 1 :]):
            _add_cross_block(total, stage, other, np.einsum("oiq,ojq->ijq", stack, other_stack))
        if is_diagonal:
            _add_cross_block(total, stage, last, stack.transpose(1, 0, 2) * diagonal)
    if is_diagonal:
        fan_in = len(last.feed)
        sums = _pair_sums(last.feed, np.square(diagonal))[_pair_numbers(fan_in)]
        neurons = np.arange(last.size)
        own = total[last.span, last.span].reshape(fan_in, last.size, fan_in, last.size)
        own[:, neurons, :, neurons] += sums.transpose(2, 0, 1)


def _add_own_block(total: Array, stage: Stage, coupling: Array) -> None:
    """A layer with itself: both factors are symmetric, so a quarter of the products suffice."""
    sums = _pair_sums(stage.feed, coupling[np.triu_indices(stage.size)])
    full = sums[_pair_numbers(len(stage.feed))[:, None, :, None], _pair_numbers(stage.size)[:, None, :]]
    total[stage.span, stage.span] += full.reshape(stage.matrix.size, stage.matrix.size)


def _add_cross_block(total: Array, first: Stage, second: Stage, coupling: Array) -> None:
    samples = coupling.shape[-1]
    feeds = (first.feed[:, None] * second.feed).reshape(-1, samples)
    sums = (feeds @ coupling.reshape(-1, samples).T).reshape(len(first.feed), len(second.feed), first.size, second.size)
    cross = sums.transpose(0, 2, 1, 3).reshape(first.matrix.size, second.matrix.size)
    total[first.span, second.span] += cross
    total[second.span, first.span] += cross.T


def _pair_sums(feed: Array, factors: Array) -> Array:
    """For each pair i ≤ j of feed rows and each row f of `factors`, the sum of feed[i] * feed[j] * f."""
    first, second = np.triu_indices(len(feed))
    step = max(_SCRATCH_ELEMENTS // feed.shape[1], 1)
    runs = [slice(start, start + step) for start in range(0, len(first), step)]
    return np.concatenate([(feed[first[run]] * feed[second[run]]) @ factors.T for run in runs])


@cache
def _pair_numbers(size: int) -> Indices:
    """Where the pair (i, j) stands in the upper triangle's list."""
    first, second = np.triu_indices(size)
    numbers = np.empty((size, size), np.intp)
    numbers[first, second] = numbers[second, first] = np.arange(len(first))
    return numbers
