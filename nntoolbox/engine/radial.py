"""A radial basis layer and the linear layer after it: their outputs, and their design."""

from collections.abc import Iterator

import numpy as np

from nntoolbox.engine.array_types import Array, aligned, aligned_slices
from nntoolbox.engine.connections import as_divisors
from nntoolbox.engine.distances import squared_euclidean
from nntoolbox.engine.least_squares import basic_fit
from nntoolbox.engine.parallel import map_parts

_PENDING_LIMIT = 64
_TRUSTED_SHRINKAGE = 1e-6  # A squared length that is only downdated loses its digits as it shrinks.
_MOST_CANCELLED = 1e4  # The largest terms of an exponent that may cancel: 12 digits of each activation are then left.
_TILE = 256  # Centres and samples, so that their activations stay in the cache.


def activations(centres: Array, sharpness: float | Array, inputs: Array) -> Array:
    exponents = squared_euclidean(centres, inputs)
    exponents *= -sharpness * sharpness
    return np.exp(exponents, out=exponents)


def weighted_means(centres: Array, sharpness: Array, targets: Array, inputs: Array) -> Array | None:
    """The mean of the centres' `targets` for each input, weighted by their `activations`.

    With |c - x|² expanded, the exponents are one matrix product. None where that would lose digits.
    """
    middle = centres.mean(axis=0)
    centres, inputs, gains = centres - middle, inputs - middle[:, None], np.square(sharpness)
    centre_squares, input_squares = np.vecdot(centres, centres)[:, None], np.vecdot(inputs.T, inputs.T)
    if not gains.max() * (centre_squares.max() + input_squares.max()) < _MOST_CANCELLED:
        return None
    left = np.hstack([2 * gains * centres, -gains * centre_squares, -gains])
    counted = np.vstack([targets, np.ones(len(centres))])

    def means(samples: slice) -> Array:
        width = samples.stop - samples.start
        right = np.vstack([inputs[:, samples], np.ones(width), input_squares[samples]])
        scratch, sums = aligned(_TILE, width), np.zeros((len(counted), width))
        for start in range(0, len(left), _TILE):
            tile = left[start : start + _TILE]
            exponents = np.matmul(tile, right, scratch[: len(tile)])
            sums += counted[:, start : start + _TILE].dot(np.exp(exponents, exponents))
        return sums[:-1] / as_divisors(sums[-1])

    return np.hstack(map_parts(means, aligned_slices(inputs.shape[1], -(-inputs.shape[1] // _TILE))))


def output_layer(hidden: Array, targets: Array) -> tuple[Array, Array]:
    """The least-squares weights, and bias column, on a layer's outputs."""
    return exact_layer(hidden, targets)[:2]


def exact_layer(hidden: Array, targets: Array) -> tuple[Array, Array, int, float]:
    """`output_layer`, followed by the rank of its system and the tolerance that decided it."""
    solution, rank, tolerance = basic_fit(np.vstack([hidden, np.ones((1, hidden.shape[1]))]).T, targets.T)
    return solution.T[:, :-1], solution.T[:, -1:], rank, tolerance


def forward_selection(candidates: Array, targets: Array) -> Iterator[tuple[int, float]]:
    """Orthogonal least squares (Chen, Cowan and Grant 1991) over the rows of `candidates`, which it overwrites.

    Yields each row picked, and the sum of squared errors of a fit on the rows so far plus a bias.
    The choice ignores the bias, as MATLAB's does. Candidates are orthogonalised in batches, and their
    lengths and correlations downdated between batches, so that a pick costs one pass over them.
    """
    count, samples = candidates.shape
    energies = np.square(targets).sum(axis=1)
    energies[energies == 0] = 1.0
    residuals = np.vstack([targets, np.ones((1, samples))])  # The last row is what is left of the bias.
    basis, overlaps = np.empty((_PENDING_LIMIT, samples)), np.empty((_PENDING_LIMIT, count))
    lengths = np.einsum("ij,ij->i", candidates, candidates)
    noise = lengths * (samples * np.finfo(float).eps) ** 2
    trusted, correlations = lengths * _TRUSTED_SHRINKAGE, residuals[:-1] @ candidates.T
    unused, useful, pending = np.ones(count, bool), np.ones(count, bool), 0
    for _ in range(count):
        if pending == _PENDING_LIMIT or (useful & (lengths < trusted)).any():
            candidates -= overlaps[:pending].T @ basis[:pending]
            lengths = np.einsum("ij,ij->i", candidates, candidates)
            trusted, correlations, pending = lengths * _TRUSTED_SHRINKAGE, residuals[:-1] @ candidates.T, 0
            useful &= lengths > noise
        if useful.any():
            shares = np.square(correlations) / (energies[:, None] * np.where(useful, lengths, 1.0))
            pick = int(np.where(useful, np.square(shares).sum(axis=0), -1.0).argmax())
            direction = candidates[pick] - overlaps[:pending, pick] @ basis[:pending]
            direction -= (basis[:pending] @ direction) @ basis[:pending]
            basis[pending] = direction / np.sqrt(direction @ direction)
            overlaps[pending] = candidates @ basis[pending]
            explained = residuals @ basis[pending]
            residuals -= np.outer(explained, basis[pending])
            correlations -= np.outer(explained[:-1], overlaps[pending])
            lengths -= np.square(overlaps[pending])
            pending += 1
        else:
            pick = int(unused.argmax())
        unused[pick] = useful[pick] = False
        yield pick, _error_with_bias(residuals[:-1], residuals[-1])


def _error_with_bias(residuals: Array, bias: Array) -> float:
    length = bias @ bias
    if length > len(bias) ** 3 * np.finfo(float).eps ** 2:
        residuals = residuals - np.outer(residuals @ bias / length, bias)
    return float(np.vdot(residuals, residuals))
