"""A radial basis layer and the linear layer after it: their outputs, and their design."""

from collections.abc import Iterator

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.distances import squared_euclidean
from nntoolbox.engine.least_squares import basic_fit

_PENDING_LIMIT = 64
_TRUSTED_SHRINKAGE = 1e-6  # A squared length that is only downdated loses its digits as it shrinks.


def activations(centres: Array, sharpness: float | Array, inputs: Array) -> Array:
    exponents = squared_euclidean(centres, inputs)
    exponents *= -sharpness * sharpness
    return np.exp(exponents, out=exponents)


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
