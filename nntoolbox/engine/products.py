"""Matrix products over many samples, cut to the sizes that BLAS does best.

With AVX-512, OpenBLAS multiplies small matrices where they lie, and first copies larger ones into its own layout.
For a layer's few neurons that copy costs half as much again as the arithmetic.
"""

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.parallel import even_slices, single_threaded_blas

_MOST_PRODUCTS = 1_000_000  # OpenBLAS's limit for a small matrix, in multiplications,
_MOST_SUMS = 1200  # and in elements of the result where the second factor is transposed.
_TILE_STEP = 32  # Samples.
_LEAST_STRIP = 10  # Rows. With fewer, the copy is the cheaper way.


def for_each_sample(matrix: Array, samples: Array, out: Array) -> None:
    """out = matrix @ samples."""
    width, most = samples.shape[1], _MOST_PRODUCTS // (matrix.size or 1)
    if not _TILE_STEP <= most < width or not single_threaded_blas.has_small_kernels:
        np.matmul(matrix, samples, out)
        return
    tiles = -(-width // (most - most % _TILE_STEP))
    tile = -(-width // (tiles * _TILE_STEP)) * _TILE_STEP
    whole = width - width % tile
    np.matmul(matrix, _tiles(samples[:, :whole], tile), _tiles(out[:, :whole], tile))
    if whole < width:
        np.matmul(matrix, samples[:, whole:], out[:, whole:])


def summed_over_samples(left: Array, right: Array, out: Array) -> None:
    """out = left @ right.T. It uses dot, since matmul keeps the interpreter lock when its result is small."""
    most = min(_MOST_SUMS, _MOST_PRODUCTS // (left.shape[1] or 1)) // (len(right) or 1)
    if not _LEAST_STRIP <= most < len(left) or not single_threaded_blas.has_small_kernels:
        left.dot(right.T, out)
        return
    for rows in even_slices(len(left), -(-len(left) // most)):
        left[rows].dot(right.T, out[rows])


def _tiles(matrix: Array, tile: int) -> Array:
    """A view of the columns as a stack of matrices."""
    return matrix.reshape(len(matrix), -1, tile).transpose(1, 0, 2)
