"""Matrix products over many samples, cut to the sizes that BLAS does best.

With AVX-512, OpenBLAS multiplies small matrices where they lie, and first copies larger ones into its own layout.
For a layer's few neurons that copy costs half as much again as the arithmetic.
"""

from functools import lru_cache

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.parallel import single_threaded_blas

_MOST_PRODUCTS = 1_000_000  # OpenBLAS's limit for a small matrix, in multiplications,
_MOST_SUMS = 1200  # and in elements of the result where the second factor is transposed.
_TILE_STEP = 32  # Samples.
_STRIP_STEP = 4  # Rows.


def for_each_sample(matrix: Array, samples: Array, out: Array) -> None:
    """out = matrix @ samples."""
    rows, width = samples.shape
    tile = _tile(matrix.size, width)
    if not (tile and single_threaded_blas.has_small_kernels):
        np.matmul(matrix, samples, out)
        return
    if rest := width % tile:
        np.matmul(matrix, samples[:, -rest:], out[:, -rest:])
        samples, out = samples[:, :-rest], out[:, :-rest]
    np.matmul(matrix, samples.reshape(rows, -1, tile).swapaxes(0, 1), out.reshape(len(out), -1, tile).swapaxes(0, 1))


def summed_over_samples(left: Array, right: Array, out: Array) -> None:
    """out = left @ right.T. It prefers dot, since matmul keeps the interpreter lock when its result is small."""
    (rows, width), columns = left.shape, len(right)
    strip = _strip(rows, columns, width)
    if not (strip and single_threaded_blas.has_small_kernels):
        left.dot(right.T, out)
        return
    if rest := rows % strip:
        left[-rest:].dot(right.T, out[-rest:])
        left, out = left[:-rest], out[:-rest]
    np.matmul(left.reshape(-1, strip, width), right.T, out.reshape(-1, strip, columns))


@lru_cache
def _tile(weights: int, width: int) -> int:
    return weights and _even_part(width, _MOST_PRODUCTS // weights, _TILE_STEP)


@lru_cache
def _strip(rows: int, columns: int, width: int) -> int:
    return columns and width and _even_part(rows, min(_MOST_SUMS, _MOST_PRODUCTS // width) // columns, _STRIP_STEP)


def _even_part(count: int, most: int, step: int) -> int:
    """A multiple of `step`, up to `most`, that cuts `count` into few and even parts. 0 if no cut is needed or fits."""
    if not step <= most < count:
        return 0
    parts = -(-count // (most - most % step))
    return -(-count // (parts * step)) * step
