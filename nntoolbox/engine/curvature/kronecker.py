"""JᵀJ block by block: for layers with feeds x, x′ it is the sum over samples of (x x′ᵀ) ⊗ (Σ over outputs of s s′ᵀ).

Summing over outputs first makes their number matter little. For a layer with itself both factors are
symmetric, so a quarter of the products suffice.
"""

from functools import lru_cache

import numpy as np

from nntoolbox.engine.array_types import Array, Indices, aligned
from nntoolbox.engine.curvature.factors import Factor
from nntoolbox.engine.curvature.systems import Bordered, Curvature, Dense
from nntoolbox.engine.matrix_products import summed_over_samples

_LEAST_BORDER = 200  # Below this many weights in the last layer, one Cholesky is quicker than eliminating them.


def block_sums(factors: list[Factor]) -> list[Array]:
    """For each pair of layers, the distinct entries of its block. The last factor is compressed."""
    *hidden, last = factors
    diagonal = last.sensitivity
    sums = []
    for number, (_, feed, sensitivity) in enumerate(hidden):
        sums.append(_summed(_pairs(feed[None]), _pairs(sensitivity)))
        for other in hidden[number + 1 :]:
            sums.append(_summed(_outer(feed[None], other.feed[None]), _outer(sensitivity, other.sensitivity)))
        coupling = (sensitivity * diagonal).reshape(-1, feed.shape[1])
        sums.append(_summed(_outer(feed[None], last.feed[None]), coupling))
    sums.append(_summed(_pairs(last.feed[None]), np.square(diagonal[:, 0])))
    return sums


def shallow_sums(feed: Array, slopes: Array, last_feed: Array) -> list[Array]:
    """For one hidden layer under a linear one, whose weights then stand outside the sums: see `with_outputs`."""
    own = _summed(_pairs(feed[None]), _pairs(slopes[None]))
    last_feed = np.ascontiguousarray(last_feed)
    return [own, _summed(last_feed, _outer(feed[None], slopes[None])), last_feed.dot(last_feed.T)]


def with_outputs(sums: list[Array], last_weights: Array, row_weights: Array) -> list[Array]:
    """`shallow_sums` as `block_sums` would have given them."""
    own, cross, last = sums
    weighted = row_weights * last_weights
    neurons = last_weights.shape[1]
    coupling = (last_weights.T @ weighted).ravel()[_pair_places(neurons)]
    cross = np.multiply(cross.reshape(len(last), -1, 1, neurons).transpose(1, 0, 2, 3), weighted, order="C")
    return [own * coupling, cross, last.ravel()[_pair_places(len(last)), None] * row_weights.T]


def has_border(shapes: list[tuple[int, int]]) -> bool:
    """Whether `assemble` keeps the last layer's neurons apart, as a `Bordered` system."""
    *hidden, (last_fan_in, outputs) = shapes
    return outputs > 1 and bool(hidden) and last_fan_in * outputs >= _LEAST_BORDER


def assemble(sums: list[Array], shapes: list[tuple[int, int]]) -> Curvature:
    """JᵀJ from `block_sums`, for layers of the given fan-ins and sizes that lie in order in the weight vector."""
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
        rows = next(pieces).take(_pair_numbers(size), axis=1).reshape(-1, size)
        upper[span, span] = rows.take(_own_rows(fan_in, size), axis=0).reshape(fan_in * size, -1)
        for later, (other_fan_in, other_size) in enumerate(hidden[number + 1 :], number + 1):
            cross = upper[span, edges[later] : edges[later + 1]].reshape(fan_in, size, other_fan_in, other_size)
            cross[...] = next(pieces).reshape(fan_in, other_fan_in, size, other_size).transpose(0, 2, 1, 3)
        border = borders[..., span].reshape(outputs, last_fan_in, fan_in, size)
        border[...] = next(pieces).reshape(fan_in, last_fan_in, outputs, size).transpose(2, 1, 0, 3)
    blocks = next(pieces).T.take(_pair_numbers(last_fan_in), axis=1)
    if is_bordered:
        return Bordered(upper, borders, blocks)
    each = np.arange(outputs)
    upper[corner_size:, corner_size:].reshape(last_fan_in, outputs, last_fan_in, outputs)[:, each, :, each] = blocks
    return Dense(upper)


def _summed(first: Array, second: Array) -> Array:
    """first @ second.T. The factor with more rows is the one to cut into strips."""
    if len(first) < len(second):
        return _summed(second, first).T
    product = np.empty((len(first), len(second)))
    summed_over_samples(first, second, product)
    return product


def _outer(first: Array, second: Array) -> Array:
    """Row (i, j) is first[:, i] * second[:, j], summed over the leading axis."""
    outputs, rows, samples = first.shape
    product = aligned(rows * second.shape[1], samples)
    if outputs == 1:
        np.multiply(first[0, :, None], second[0], product.reshape(rows, -1, samples))
    else:
        np.einsum("oiq,ojq->ijq", first, second, out=product.reshape(rows, -1, samples))
    return product


def _pairs(rows: Array) -> Array:
    """As `_outer` of `rows` with itself, but each pair once: row i meets i, then i + 1, and on round the circle."""
    outputs, count, samples = rows.shape
    circle = np.concatenate([rows, rows[:, : count // 2]], axis=1)
    across, down, along = circle.strides
    shifted: Array = np.ndarray(
        (outputs, count // 2 + 1, count, samples), float, circle, 0, (across, down, down, along)
    )
    product = aligned(shifted.shape[1] * count, samples)
    if outputs == 1:
        np.multiply(shifted[0], shifted[0, 0], product.reshape(-1, count, samples))
    else:
        np.einsum("okiq,oiq->kiq", shifted, shifted[:, 0], out=product.reshape(-1, count, samples))
    return product[: count * (count + 1) // 2]


@lru_cache(maxsize=32)
def _pair_places(count: int) -> Indices:
    """Where each row of `_pairs` lies in the flattened square."""
    shift, row = np.divmod(np.arange(count * (count + 1) // 2), count)
    return np.asarray(row * count + (row + shift) % count)


@lru_cache(maxsize=32)
def _pair_numbers(count: int) -> Indices:
    """The reverse: which row of `_pairs` holds each entry of the square."""
    first, second = np.divmod(_pair_places(count), count)
    numbers = np.empty((count, count), np.intp)
    numbers[first, second] = numbers[second, first] = np.arange(len(first))
    return numbers


@lru_cache(maxsize=8)
def _own_rows(fan_in: int, size: int) -> Indices:
    return _pair_numbers(fan_in)[:, None] * size + np.arange(size)[:, None]
