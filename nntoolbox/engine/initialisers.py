"""Initial weights. Matrices take their draws column by column."""

import numpy as np

from nntoolbox.engine.array_types import Array, RandomStream
from nntoolbox.engine.processing import LEAST_RANGE


def symmetric(stream: RandomStream, rows: int, columns: int) -> Array:
    """Uniform in [-1, 1]."""
    return (2 * stream.uniform(rows * columns) - 1).reshape(columns, rows).T


def unit_rows(matrix: Array) -> Array:
    """Each row scaled to length 1. A row of zeros has no direction, and gets equal entries."""
    lengths = np.sqrt(np.square(matrix).sum(axis=1, keepdims=True))
    if not lengths.all():
        return unit_rows(np.where(lengths == 0, 1.0, matrix)) if matrix.size else matrix
    return np.asarray(matrix / lengths)


def finite_ranges(ranges: Array) -> Array:
    """Ranges with each unbounded or unknown one taken as [-1, 1]."""
    finite = np.isfinite(ranges)
    return ranges if finite.all() else np.where(finite.all(axis=1, keepdims=True), ranges, (-1.0, 1.0))


@np.errstate(all="ignore")
def nguyen_widrow(
    stream: RandomStream, size: int, ranges: Array, active_range: tuple[float, float]
) -> tuple[Array, Array]:
    """Weights and a bias column that spread the neurons' active regions over the inputs' ranges.

    Nguyen and Widrow 1990. A layer with no bounded active region gets uniform values.
    """
    half_width = (active_range[1] - active_range[0]) / 2
    if half_width == np.inf:
        return symmetric(stream, size, len(ranges)), symmetric(stream, size, 1)
    low, high = finite_ranges(ranges).T
    varies = high - low > LEAST_RANGE
    low, high = low[varies], high[varies]
    weights = np.zeros((size, len(ranges)))
    if not (size and len(low)):
        return weights, np.zeros((size, 1))
    length = 0.7 * size ** (1 / len(low))
    directions = length * unit_rows(symmetric(stream, size, len(low)))
    spread = np.arange(size) * (2 / (size - 1)) - 1 if size > 1 else 0.0
    bias = half_width * length * spread * np.sign(directions[:, 0]) + sum(active_range) / 2
    directions *= half_width
    gain = 2 / (high - low)
    weights[:, varies] = directions * gain
    return weights, (bias + directions @ (1 - high * gain))[:, None]


def small_net_inputs(stream: RandomStream, size: int, ranges: Array) -> tuple[Array, Array]:
    """Weights and a bias column whose net inputs are centred on 0, and at most 0.5 to 1 in size, over `ranges`."""
    low, high = finite_ranges(ranges).T
    directions = symmetric(stream, size, len(ranges)) * (high > low)
    reach = np.abs(directions).sum(axis=1, keepdims=True)
    peaks = 0.5 + stream.uniform(size)[:, None] / 2
    weights = directions * peaks / np.where(reach > 0, reach, 1.0) * 2 / np.where(high > low, high - low, 1.0)
    return weights, -weights @ (low + high)[:, None] / 2
