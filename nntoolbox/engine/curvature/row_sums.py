"""Sums over the samples of products of rows, planned once and then made for one chunk of samples after another."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Literal

import numpy as np

from nntoolbox.engine.array_types import Array, Indices, aligned
from nntoolbox.engine.matrix_products import Calls, run, summed_over_samples


class Sums:
    """`inputs` holds a chunk of each of `arrays`, which are outputs by rows by samples.

    `over` computes the sums, which have `size` elements in all. The later methods plan what it does with each chunk.
    """

    def __init__(self, arrays: Sequence[Array], width: int, size: int) -> None:
        self._width = width
        self.inputs = [aligned(each[..., 0].size, width).reshape(*each.shape[:2], width) for each in arrays]
        self._calls: Calls = []
        self._results, self._filled = np.empty(size), 0
        self._places: list[tuple[slice, tuple[int, int], Literal["C", "F"]]] = []  # Of each sum, among the results.
        self._spare: list[Array] = []  # Buffers are used again as soon as can be, to stay in the cache.
        self._taken: list[Array] = []

    def over(self, arrays: Sequence[Array], chunks: Sequence[slice]) -> Array:
        """The planned sums, end to end in a new array. No chunk is longer than the width."""
        for chunk in chunks:
            count = chunk.stop - chunk.start
            for buffer, array in zip(self.inputs, arrays):
                buffer[..., :count] = array[..., chunk]
                if count < self._width:
                    buffer[..., count:] = 0.0
            run(self._calls)
            if chunk is chunks[0]:
                total = self._results.copy()
            else:
                total += self._results
        return total

    def split(self, total: Array) -> list[Array]:
        """What `over` gave, as a matrix for each sum."""
        return [total[span].reshape(shape, order=order) for span, shape, order in self._places]

    def add(self, first: Array, second: Array) -> None:
        """A further sum: first @ second.T. Rows that were made for it are then given up."""
        is_turned = len(first) < len(second)  # The factor with more rows is the one to cut into strips.
        left, right = (second, first) if is_turned else (first, second)
        span = slice(self._filled, self._filled + len(left) * len(right))
        self._calls += summed_over_samples(left, right, self._results[span].reshape(len(left), len(right)))
        self._places.append((span, (len(first), len(second)), "F" if is_turned else "C"))
        self._filled = span.stop
        self._spare += self._taken
        self._taken = []

    def copy(self, rows: Array) -> Array:
        self._calls.append(partial(np.copyto, copied := self._rows(len(rows)), rows))
        return copied

    def outer(self, first: Array, second: Array) -> Array:
        """Row (i, j) is first[:, i] * second[:, j], summed over the leading axis."""
        return self._multiplied(first[:, :, None], second[:, None])

    def each(self, first: Array, second: Array) -> Array:
        """Row (o, i) is first[o, i] * second[o, 0]."""
        return self._multiplied(first[None], second[None])

    def pairs(self, rows: Array) -> Array:
        """As `outer` of `rows` with itself, but each pair once: row i meets i, then i + 1, and on round the circle."""
        outputs, count, width = rows.shape
        circle = self._rows(outputs * (count + count // 2)).reshape(outputs, -1, width)
        self._calls.append(partial(np.concatenate, [rows, rows[:, : count // 2]], 1, circle))
        across, down, along = circle.strides
        shape, strides = (outputs, count // 2 + 1, count, width), (across, down, down, along)
        shifted: Array = np.ndarray(shape, float, circle, 0, strides)
        return self._multiplied(shifted, shifted[:, :1])[: count * (count + 1) // 2]

    def _multiplied(self, first: Array, second: Array) -> Array:
        rows, columns = map(max, first.shape[1:3], second.shape[1:3])
        product = self._rows(rows * columns)
        out = product.reshape(rows, columns, self._width)
        if len(first) == 1:
            self._calls.append(partial(np.multiply, first[0], second[0], out))
        else:
            self._calls.append(partial(np.einsum, "oijq,oijq->ijq", first, second, out=out))
        return product

    def _rows(self, count: int) -> Array:
        self._spare.sort(key=len)
        fitting = [at for at, buffer in enumerate(self._spare) if len(buffer) >= count]
        self._taken.append(self._spare.pop(fitting[0]) if fitting else aligned(count, self._width))
        return self._taken[-1][:count]


@lru_cache(maxsize=32)
def pair_places(count: int) -> Indices:
    """Where each row of `Sums.pairs` lies in the flattened square."""
    shift, row = np.divmod(np.arange(count * (count + 1) // 2), count)
    return np.asarray(row * count + (row + shift) % count)


@lru_cache(maxsize=32)
def pair_numbers(count: int) -> Indices:
    """The reverse: which row of `Sums.pairs` holds each entry of the square."""
    first, second = np.divmod(pair_places(count), count)
    numbers = np.empty((count, count), np.intp)
    numbers[first, second] = numbers[second, first] = np.arange(len(first))
    return numbers
