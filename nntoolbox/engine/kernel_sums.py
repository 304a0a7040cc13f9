"""Generalized regression and probabilistic nets on many samples, without holding their radial layer's outputs.

With |c - x|² expanded, the exponents for centres c and samples x are one matrix product. Both nets need only the ratios
of sums of activations, so all exponents are raised alike, out of the range where exp underflows and is slow.
"""

from collections.abc import Callable
from math import exp

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.array_types import Array, Indices, aligned, aligned_slices
from nntoolbox.engine.connections import as_divisors
from nntoolbox.engine.distances import squared_euclidean
from nntoolbox.engine.parallel import map_parts

_RAISE = 60.0
_FLOOR = -690.0  # A raised exponent below this stands for an activation that is 0 in float64.
_FAINT = exp(_RAISE - 670)  # A smaller sum may hang on how its terms underflow.
_MOST_CANCELLED = 1e4  # The largest terms of an exponent that may cancel: 12 digits of each activation are then left.
_MOST_SIFTED = 1e12  # Up to this size they still show which activations are 0.
_FEW_NEAR = 0.1  # The share of pairs that is quicker to pick out than to compute with the rest.
_TIE = 1e-9
_TILE_SAMPLES = 256
_TILE_ELEMENTS = 1 << 16  # They stay in the cache.

# From centres, their sharpness, the next layer's weights and the inputs: outputs, and the samples left in doubt.
Shortcut = Callable[[Array, Array, Array, Array], tuple[Array, Indices]]


def weighted_means(centres: Array, sharpness: Array, targets: Array, inputs: Array) -> tuple[Array, Indices]:
    """The mean of the centres' `targets` for each input, weighted by their activations."""
    sums = _sums(centres, sharpness, np.vstack([targets, np.ones(len(centres))]), inputs)
    return sums[:-1] / as_divisors(sums[-1]), np.flatnonzero(_is_doubtful(sums[-1]))


def likeliest(centres: Array, sharpness: Array, classes: Array, inputs: Array) -> tuple[Array, Indices]:
    """1 for the class whose centres are the most active. No element of `classes` is negative."""
    sums = _sums(centres, sharpness, classes, inputs)
    most = sums.max(axis=0)
    winners = sums >= (1 - _TIE) * most
    winners[1:, most == 0] = False
    return winners.astype(float), np.flatnonzero(_is_doubtful(most) | (winners.sum(axis=0) != 1))


def _is_doubtful(sums: Array) -> NDArray[np.bool_]:
    return np.asarray((sums != 0) & ~(sums > _FAINT))  # NaN is, too.


def _sums(centres: Array, sharpness: Array, weights: Array, inputs: Array) -> Array:
    """A multiple of weights @ activations, or NaN for a sample that is too far out."""
    middle, gains = centres.mean(axis=0)[:, None], np.square(sharpness[:, 0])
    left = np.empty((len(middle) + 2, len(centres)))
    moved = np.subtract(centres.T, middle, left[:-2])
    squares = np.einsum("ij,ij->j", moved, moved)
    moved *= 2 * gains
    left[-2], left[-1] = _RAISE - gains * squares, -gains
    most_gain, most_square = gains.max(), squares.max()

    def of_samples(samples: slice) -> Array:
        x, width = inputs[:, samples], samples.stop - samples.start
        right = np.ones((len(left), width))
        np.subtract(x, middle, right[:-2])
        np.einsum("ij,ij->j", right[:-2], right[:-2], out=right[-1])
        largest = most_gain * (most_square + right[-1].max())
        if not largest < _MOST_SIFTED:
            return np.full((len(weights), width), np.nan)
        height = _TILE_ELEMENTS // width
        scratch, sums = aligned(min(height, len(centres)), width), np.zeros((len(weights), width))
        for start in range(0, len(centres), height):
            rows = slice(start, min(start + height, len(centres)))
            tile = np.matmul(left[:, rows].T, right, scratch[: rows.stop - start])
            if largest > _MOST_CANCELLED:
                _refine(tile, centres[rows], gains[rows], x)
            sums += weights[:, rows].dot(_exp(tile) if 2 * largest > _RAISE - _FLOOR else np.exp(tile, tile))
        return sums

    return np.hstack(map_parts(of_samples, aligned_slices(inputs.shape[1], -(-inputs.shape[1] // _TILE_SAMPLES))))


def _refine(exponents: Array, centres: Array, gains: Array, x: Array) -> None:
    """Compute again, from differences, the exponents that count."""
    near = np.flatnonzero(exponents > _FLOOR)
    if len(near) > _FEW_NEAR * exponents.size:
        exponents[...] = _RAISE - gains[:, None] * squared_euclidean(centres, x)
    elif len(near):
        rows, columns = np.divmod(near, x.shape[1])
        offsets = centres.T.take(rows, axis=1) - x.take(columns, axis=1)
        exponents.ravel()[near] = _RAISE - gains[rows] * np.einsum("ij,ij->j", offsets, offsets)


def _exp(exponents: Array) -> Array:
    """In place, and exactly 0 below the floor."""
    exponents.clip(_FLOOR, np.inf, exponents)
    np.exp(exponents, exponents)
    exponents -= np.exp(_FLOOR)
    return exponents
