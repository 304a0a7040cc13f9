"""JᵀJ block by block: for layers with feeds x, x′ it is the sum over samples of (x x′ᵀ) ⊗ (Σ over outputs of s s′ᵀ).

Summing over outputs first makes their number matter little. For a layer with itself both factors are
symmetric, so a quarter of the products suffice.
"""

from functools import lru_cache
from itertools import accumulate, pairwise
from math import prod

import numpy as np

from nntoolbox.engine.array_types import Array, Indices
from nntoolbox.engine.curvature.row_sums import Sums, pair_numbers, pair_places
from nntoolbox.engine.curvature.systems import Bordered, Curvature, Dense

Shapes = tuple[tuple[int, int], ...]  # Each layer's fan-in and size.
_ZERO = np.zeros(1)
_MOST_LISTED = 500  # Weights. Up to here it is quickest to list where each entry of JᵀJ comes from.
_LEAST_BORDER = 200  # Below this many weights in the last layer, one Cholesky is quicker than eliminating them.


def plan_block_sums(sums: Sums) -> None:
    """For each pair of layers, the distinct entries of its block.

    The inputs are each layer's feed and sensitivity, of which the last is compressed.
    """
    *hidden, (last_feed, diagonal) = zip(sums.inputs[::2], sums.inputs[1::2])
    for number, (feed, sensitivity) in enumerate(hidden):
        sums.add(sums.pairs(feed), sums.pairs(sensitivity))
        for other_feed, other_sensitivity in hidden[number + 1 :]:
            sums.add(sums.outer(feed, other_feed), sums.outer(sensitivity, other_sensitivity))
        sums.add(sums.outer(feed, last_feed), sums.each(sensitivity, diagonal))
    sums.add(sums.pairs(last_feed), sums.each(diagonal, diagonal))


def plan_shallow_sums(sums: Sums) -> None:
    """For one hidden layer under a linear one, whose weights then stand outside the sums: see `with_outputs`."""
    feed, slopes, last_feed = sums.inputs
    sums.add(sums.pairs(feed), sums.pairs(slopes))
    sums.add(last_feed[0], sums.outer(feed, slopes))
    sums.add(last_feed[0], sums.copy(last_feed[0]))  # BLAS is slower at a small matrix times its own transpose.


def with_outputs(sums: list[Array], last_weights: Array, row_weights: Array) -> list[Array]:
    """The shallow sums, as block sums."""
    own, cross, last = sums
    weighted = row_weights * last_weights
    neurons = last_weights.shape[1]
    coupling = (last_weights.T @ weighted).ravel()[pair_places(neurons)]
    cross = np.multiply(cross.reshape(len(last), -1, 1, neurons).transpose(1, 0, 2, 3), weighted, order="C")
    return [own * coupling, cross, last.ravel()[pair_places(len(last)), None] * row_weights.T]


def has_border(shapes: Shapes) -> bool:
    """Whether `assemble` keeps the last layer's neurons apart, as a `Bordered` system."""
    *hidden, (last_fan_in, outputs) = shapes
    return outputs > 1 and bool(hidden) and last_fan_in * outputs >= _LEAST_BORDER


def assemble(sums: list[Array], shapes: Shapes) -> Curvature:
    """JᵀJ from the block sums, for layers that lie in order in the weight vector."""
    if has_border(shapes) or sum(fan_in * size for fan_in, size in shapes) > _MOST_LISTED:
        return _arranged(sums, shapes)
    entries = np.concatenate([_ZERO, *sums], axis=None)
    return Dense(entries.take(_sources(shapes, tuple([each.shape for each in sums])), mode="clip"))


@lru_cache(maxsize=4)
def _sources(shapes: Shapes, sum_shapes: tuple[tuple[int, ...], ...]) -> Indices:
    """Found by arranging the entries' own numbers, counted from 1."""
    edges = list(accumulate(map(prod, sum_shapes), initial=1))
    numbers = [np.arange(*ends, dtype=float).reshape(shape) for ends, shape in zip(pairwise(edges), sum_shapes)]
    arranged = _arranged(numbers, shapes)
    assert isinstance(arranged, Dense)
    return arranged.upper.astype(np.intp)


def _arranged(sums: list[Array], shapes: Shapes) -> Curvature:
    *hidden, (last_fan_in, outputs) = shapes
    edges = np.cumsum([0, *(fan_in * size for fan_in, size in hidden)]).tolist()
    corner_size, last_size = edges[-1], last_fan_in * outputs
    is_bordered = has_border(shapes)
    upper = np.zeros((corner_size + (0 if is_bordered else last_size),) * 2)
    if is_bordered:
        borders = np.empty((outputs, last_fan_in, corner_size))
    else:
        borders = upper[:corner_size, corner_size:].reshape(corner_size, last_fan_in, outputs).T
    pieces = iter(sums)
    for number, (fan_in, size) in enumerate(hidden):
        span = slice(edges[number], edges[number + 1])
        rows = next(pieces).take(pair_numbers(size), axis=1).reshape(-1, size)
        upper[span, span] = rows.take(_own_rows(fan_in, size), axis=0).reshape(fan_in * size, -1)
        for later, (other_fan_in, other_size) in enumerate(hidden[number + 1 :], number + 1):
            cross = upper[span, edges[later] : edges[later + 1]].reshape(fan_in, size, other_fan_in, other_size)
            cross[...] = next(pieces).reshape(fan_in, other_fan_in, size, other_size).transpose(0, 2, 1, 3)
        border = borders[..., span].reshape(outputs, last_fan_in, fan_in, size)
        border[...] = next(pieces).reshape(fan_in, last_fan_in, outputs, size).transpose(2, 1, 0, 3)
    blocks = next(pieces).T.take(pair_numbers(last_fan_in), axis=1)
    if is_bordered:
        return Bordered(upper, borders, blocks)
    each = np.arange(outputs)
    upper[corner_size:, corner_size:].reshape(last_fan_in, outputs, last_fan_in, outputs)[:, each, :, each] = blocks
    return Dense(upper)


@lru_cache(maxsize=8)
def _own_rows(fan_in: int, size: int) -> Indices:
    return pair_numbers(fan_in)[:, None] * size + np.arange(size)[:, None]
