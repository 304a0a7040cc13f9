"""Matrix products over many samples, cut to the sizes that BLAS does best.

With AVX-512, OpenBLAS multiplies small matrices where they lie, and first copies larger ones into its own layout.
For a layer's few neurons that copy costs half as much again as the arithmetic.

A product is first planned, as a list of calls, since training repeats it in the same buffers. Between those calls a
thread then holds the interpreter lock so briefly that others seldom have to sleep for it.
"""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from nntoolbox.engine.array_types import SMALL_BLOCK, Array, aligned
from nntoolbox.engine.parallel import single_threaded_blas

_MOST_PRODUCTS = 1_000_000  # OpenBLAS's limit for a small matrix, in multiplications,
_MOST_SUMS = 1200  # and in elements of the result where the second factor is transposed.
_SMALL_MATRIX = _MOST_PRODUCTS // SMALL_BLOCK
_FEW_PRODUCTS = 300_000  # Planning would cost more than it saves.
_SMALL_OUTER = 6000  # Elements. Up to here BLAS makes an outer product sooner than NumPy starts to broadcast.
_TILE_STEP = 32  # Samples.
_STRIP_STEP = 4  # Rows.

Calls = list[Callable[[], object]]


def run(calls: Calls) -> None:
    for call in calls:
        call()


def product(matrix: Array, samples: Array) -> Array:
    """matrix @ samples, at once and as a new array."""
    if matrix.size * samples.shape[1] <= _FEW_PRODUCTS and len(samples) > 1:
        return matrix.dot(samples)  # type: ignore[no-any-return]
    run(for_each_sample(matrix, samples, out := aligned(len(matrix), samples.shape[1])))
    return out


def for_each_sample(matrix: Array, samples: Array, out: Array) -> Calls:
    """out = matrix @ samples."""
    rows, width = samples.shape
    if rows == 1:
        is_small = out.size <= _SMALL_OUTER and out.flags.c_contiguous
        return [partial(matrix.dot, samples, out) if is_small else partial(np.multiply, matrix, samples, out)]
    if ((width <= SMALL_BLOCK and matrix.size <= _SMALL_MATRIX) or len(out) == 1) and out.flags.c_contiguous:
        return [partial(matrix.dot, samples, out)]
    tile = _tile(matrix.size, width)
    if not (tile and single_threaded_blas.has_small_kernels):
        return [partial(np.matmul, matrix, samples, out)]
    calls: Calls = []
    if rest := width % tile:
        calls.append(partial(np.matmul, matrix, samples[:, -rest:], out[:, -rest:]))
        samples, out = samples[:, :-rest], out[:, :-rest]
    tiles = samples.reshape(rows, -1, tile).swapaxes(0, 1), out.reshape(len(out), -1, tile).swapaxes(0, 1)
    return [*calls, partial(np.matmul, matrix, *tiles)]


def summed_over_samples(left: Array, right: Array, out: Array) -> Calls:
    """out = left @ right.T. It prefers dot, since matmul keeps the interpreter lock when its result is small."""
    (rows, width), columns = left.shape, len(right)
    strip = _strip(rows, columns, width)
    if not (strip and single_threaded_blas.has_small_kernels):
        return [partial(left.dot, right.T, out)]
    calls: Calls = []
    if rest := rows % strip:
        calls.append(partial(left[-rest:].dot, right.T, out[-rest:]))
        left, out = left[:-rest], out[:-rest]
    return [*calls, partial(np.matmul, left.reshape(-1, strip, width), right.T, out.reshape(-1, strip, columns))]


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
