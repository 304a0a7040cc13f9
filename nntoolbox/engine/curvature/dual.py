"""With more weights than errors, JJᵀ is the smaller matrix, and the Woodbury identity solves through it."""

from functools import cached_property

import numpy as np

from nntoolbox.engine import linalg
from nntoolbox.engine.array_types import Array, Indices
from nntoolbox.engine.curvature.factors import Factor


class Dual:
    """A `Curvature`. It takes over `factors`."""

    def __init__(self, factors: list[Factor], size: int) -> None:
        self._factors, self._size = factors, size

    @property
    def order(self) -> int:
        return len(self._kernel)

    @cached_property
    def _kernel(self) -> Array:
        """JJᵀ."""
        outputs, _, samples = self._factors[0].sensitivity.shape
        kernel = np.zeros((outputs * samples,) * 2)
        for _, feed, sensitivity in self._factors:
            columns = sensitivity.transpose(1, 0, 2).reshape(-1, outputs * samples)
            term = columns.T.dot(columns)
            term.reshape(outputs, samples, outputs, samples)[...] *= feed.T.dot(feed)[:, None]
            kernel += term
        return kernel

    def solve(self, scale: float, shift: float, vector: Array) -> Array | None:
        factor = linalg.factorise(linalg.shifted(self._kernel, scale, shift))
        if factor is None or not shift:
            return None

        def woodbury(right_side: Array) -> Array:
            inner = linalg.solve_factorised(factor, self._times(right_side))
            return (right_side - scale * self._transpose_times(inner)) / shift

        # The identity cancels digits when the shift is small; one round of refinement restores them.
        solution = woodbury(vector)
        return solution + woodbury(vector - shift * solution - scale * self._transpose_times(self._times(solution)))

    def inverse_trace(self, scale: float, shift: float) -> float:
        return (self._size - len(self._kernel)) / shift + linalg.shifted_inverse_trace(self._kernel, scale, shift)

    def restricted(self, free: Indices) -> "Dual":
        is_free = np.zeros(self._size, bool)
        is_free[free] = True
        factors = []
        for span, feed, sensitivity in self._factors:
            free_rows = is_free[span].reshape(len(feed), sensitivity.shape[1]).any(axis=1)
            start, stop = free.searchsorted([span.start, span.stop])
            factors.append(Factor(slice(start, stop), feed[free_rows], sensitivity))
        return Dual(factors, len(free))

    def _times(self, vector: Array) -> Array:
        product = np.zeros(len(self._kernel))
        for span, feed, sensitivity in self._factors:
            changes = vector[span].reshape(len(feed), sensitivity.shape[1]).T.dot(feed)
            product += np.einsum("oiq,iq->oq", sensitivity, changes).ravel()
        return product

    def _transpose_times(self, errors: Array) -> Array:
        product = np.empty(self._size)
        for span, feed, sensitivity in self._factors:
            summed = np.einsum("oiq,oq->iq", sensitivity, errors.reshape(len(sensitivity), -1))
            product[span] = feed.dot(summed.T).ravel()
        return product
