"""The types that the engine computes with."""

from ctypes import addressof, c_char
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]

SMALL_BLOCK = 256  # Samples. dot is cheaper to call than matmul, but clears its result first.
_LINE_ELEMENTS = 8
_SMALL_ELEMENTS = 1 << 12


def aligned(rows: int, columns: int) -> Array:
    """An empty matrix that, unless it is small, starts on a cache line: wide vector loads then never straddle two."""
    size = rows * columns
    if size < _SMALL_ELEMENTS:
        return np.empty((rows, columns))
    memory = np.empty(size + _LINE_ELEMENTS)
    start = -(addressof(c_char.from_buffer(memory.data)) // 8) % _LINE_ELEMENTS
    return memory[start : start + size].reshape(rows, columns)


def aligned_step(count: int, parts: int) -> int:
    """The fewest whole cache lines' worth of columns of which `parts` runs cover `count`."""
    return -(-count // (parts * _LINE_ELEMENTS)) * _LINE_ELEMENTS


def aligned_slices(count: int, parts: int) -> list[slice]:
    """`count` columns cut into at most `parts` runs of about equal length, each but the last of whole cache lines."""
    step = aligned_step(count, parts)
    return [slice(start, min(start + step, count)) for start in range(0, count, step or 1)]


def columns_of(matrix: NDArray[Any], columns: Indices) -> NDArray[Any]:
    """Rising columns: a view where they have no gaps. Otherwise taken row by row, since indexing would transpose."""
    is_run = len(columns) and columns[-1] - columns[0] == len(columns) - 1
    return matrix[:, columns[0] : columns[-1] + 1] if is_run else matrix.take(columns, axis=1)


class RandomStream(Protocol):
    def uniform(self, count: int) -> Array: ...

    def normal(self, count: int) -> Array: ...

    def permutation(self, count: int) -> Indices: ...
