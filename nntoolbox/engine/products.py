"""Matrix products over many samples, cut to the sizes that BLAS does best.

With AVX-512, OpenBLAS multiplies small matrices where they lie, and first copies larger ones into its own layout.
For a layer's few neurons that copy costs half as much again as the arithmetic.
"""

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.parallel import single_threaded_blas

_MOST_PRODUCTS = 1_000_000  # OpenBLAS's limit for a small matrix, in multiplications,
_MOST_SUMS = 1200  # and in elements of the result where the second factor is transposed.
_TILE_STEP = 32  # Samples.
_STRIP_STEP = 4  # Rows.


def for_each_sample(matrix: Array, samples: Array, out: Array) -> None:
    """out = matrix @ samples."""
    width, most = samples.shape[1], _MOST_PRODUCTS // (matrix.size or 1)
    if not _TILE_STEP <= most < width or not single_threaded_blas.has_small_kernels:
        np.matmul(matrix, samples, out)
        return
    tile = _even_part(width, most, _TILE_STEP)
    whole = width - width % tile
    np.matmul(matrix, _tiles(samples[:, :whole], tile), _tiles(out[:, :whole], tile))
    if whole < width:
        np.matmul(matrix, samples[:, whole:], out[:, whole:])


def summed_over_samples(left: Array, right: Array, out: Array) -> None:
    """out = left @ right.T. It prefers dot, since matmul keeps the interpreter lock when its result is small."""
    rows, width = left.shape
    most = min(_MOST_SUMS, _MOST_PRODUCTS // (width or 1)) // (len(right) or 1)
    if not _STRIP_STEP <= most < rows or not single_threaded_blas.has_small_kernels:
        left.dot(right.T, out)
        return
    strip = _even_part(rows, most, _STRIP_STEP)
    whole = rows - rows % strip
    np.matmul(left[:whole].reshape(-1, strip, width), right.T, out[:whole].reshape(-1, strip, len(right)))
    if whole < rows:
        left[whole:].dot(right.T, out[whole:])


def _even_part(count: int, most: int, step: int) -> int:
    """The shortest multiple of `step` that cuts `count` into as few parts as any up to `most` would."""
    parts = -(-count // (most - most % step))
    return -(-count // (parts * step)) * step


def _tiles(matrix: Array, tile: int) -> Array:
    """A view of the columns as a stack of matrices."""
    return matrix.reshape(len(matrix), -1, tile).transpose(1, 0, 2)
