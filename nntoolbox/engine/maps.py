"""Where the neurons of a map lie, how far apart they are, and where their weights start."""

from math import prod, sqrt

import numpy as np

from nntoolbox.engine.array_types import Array, Indices, RandomStream
from nntoolbox.engine.distances import squared_euclidean
from nntoolbox.engine.parallel import even_slices, map_parts, single_threaded_blas

_LINK_LENGTH = 1.00001
_BLOCK_ELEMENTS = 1 << 16
_SPREAD = 2.5  # Standard deviations from the middle of a new map to its edge.


def grid(dimensions: tuple[int, ...]) -> Array:
    """A column for each neuron. The first dimension runs fastest."""
    neurons = np.arange(float(prod(dimensions)))
    return np.array([neurons // prod(dimensions[:axis]) % size for axis, size in enumerate(dimensions)])


def hexagons(dimensions: tuple[int, ...]) -> Array:
    """Every other row, plane ... lies over the gaps of the one before, at distance 1."""
    steps = grid(dimensions)
    positions = steps.copy()
    centre = np.array([0.5])
    for axis in range(1, len(dimensions)):
        height = sqrt(1 - centre.dot(centre))
        positions[:axis] += centre[:, None] * (steps[axis] % 2)
        positions[axis] *= height
        centre = np.append(centre, height - 0.5 / height)
    return positions


def triangles(dimensions: tuple[int, ...]) -> Array:
    """The centres of a tiling by triangles, so that each neuron has three neighbours at distance 1."""
    positions = grid(dimensions)
    if len(dimensions) > 1:
        positions[1] = 1.5 * positions[1] + 0.5 * ((positions[0] + positions[1]) % 2)
        positions[0] *= sqrt(3) / 2
    return positions


def scattered(dimensions: tuple[int, ...], stream: RandomStream) -> Array:
    """Hexagons, shaken and drawn closer so that most neighbours stay linked."""
    positions = hexagons(dimensions)
    noise = stream.uniform(positions.size).reshape(positions.shape, order="F")
    positions = 0.7 * positions + 0.4 * noise
    positions -= positions.min(axis=1, keepdims=True, initial=np.inf)
    return positions


def link_distances(positions: Array) -> Array:
    """The fewest steps of length 1 or less between neurons; their number where there is no way."""
    count = positions.shape[1]
    links = squared_euclidean(positions.T, positions) <= _LINK_LENGTH**2
    if count > 128:
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import dijkstra

        steps = dijkstra(csr_array(links), unweighted=True)
    else:  # Floyd and Warshall's method is done before SciPy would have loaded.
        steps = np.where(links, 1 - np.eye(count), np.inf)
        for through in steps:
            np.minimum(steps, through[:, None] + through, out=steps)
    return np.asarray(np.minimum(steps, count))


def principal_frame(x: Array) -> tuple[Array, Array]:
    """The mean of the known samples, and their principal axes as columns scaled to the data's spread."""
    x = x[:, ~np.isnan(x).any(axis=0)]
    if not x.size:
        return np.zeros((len(x), 1)), np.zeros((len(x), 0))
    mean = x.mean(axis=1, keepdims=True)
    with single_threaded_blas:
        _, gains, axes = np.linalg.svd((x - mean).T, full_matrices=False)
    return mean, axes.T * (_SPREAD * gains / sqrt(x.shape[1]))


def spread_over(mean: Array, axes: Array, positions: Array) -> Array:
    """Weights that lay each dimension of a map along the principal axis of the same number."""
    positions = positions[: axes.shape[1]]
    low, span = positions.min(axis=1, keepdims=True), np.ptp(positions, axis=1, keepdims=True)
    places = np.full((axes.shape[1], positions.shape[1]), -1.0)
    places[: len(positions)] += 2 * (positions - low) / np.where(span > 0, span, 1)
    return np.asarray((mean + axes @ places).T)


def class_blocks(shares: Array, neurons: int) -> Array:
    """A 0/1 matrix that gives each class a run of neurons, in proportion to its share."""
    ends = np.floor(np.cumsum(shares) / (shares.sum() or 1) * neurons + 1e-9)
    owners = np.searchsorted(ends, np.arange(neurons), side="right")
    return np.asarray(np.arange(len(shares))[:, None] == owners, float)


def nearest(weights: Array, x: Array) -> Indices:
    """The row of `weights` that is closest to each column of x. The caller holds BLAS to one thread."""
    centre = weights.mean(axis=0)  # Far from the origin, the expanded square would cancel.
    centred = weights - centre
    matrix = np.vstack([centred.T, -0.5 * np.vecdot(centred, centred)])

    def winners(block: slice) -> Indices:
        samples = np.ones((len(matrix), block.stop - block.start))
        np.subtract(x[:, block], centre[:, None], samples[:-1])
        found: Indices = (samples.T @ matrix).argmax(axis=1)
        return found

    width = max(_BLOCK_ELEMENTS // max(weights.shape), 64)
    return np.concatenate(map_parts(winners, even_slices(x.shape[1], -(-x.shape[1] // width))))
