"""Forms of JᵀJ that can be damped and solved."""

from typing import Protocol

import numpy as np

from nntoolbox.engine import linalg
from nntoolbox.engine.array_types import Array, Indices


class Curvature(Protocol):
    @property
    def order(self) -> int:
        """That of the largest matrix that `solve` factorises."""

    def solve(self, scale: float, shift: float, vector: Array) -> Array | None:
        """x with (scale * JᵀJ + shift * I) x = vector, or None when rounding prevents it."""

    def inverse_trace(self, scale: float, shift: float) -> float:
        """The trace of that matrix's inverse."""

    def restricted(self, free: Indices) -> "Curvature":
        """The system of some weights alone. They are given in rising order, and make up whole biases and links."""


class Dense:
    """JᵀJ itself, of which only the upper triangle need be filled."""

    def __init__(self, upper: Array) -> None:
        self.upper, self.order = upper, len(upper)

    def solve(self, scale: float, shift: float, vector: Array) -> Array | None:
        return linalg.solve(linalg.shifted(self.upper, scale, shift), vector)

    def inverse_trace(self, scale: float, shift: float) -> float:
        return linalg.shifted_inverse_trace(self.upper, scale, shift)

    def restricted(self, free: Indices) -> Curvature:
        return Dense(self.upper[np.ix_(free, free)])


class Bordered:
    """With many outputs: the last layer's neurons do not interact, so each is eliminated on its own.

    `corner` is JᵀJ of the other weights. For each neuron, `blocks` has its own fan-in square and
    `borders` its rows against the corner.
    """

    def __init__(self, corner: Array, borders: Array, blocks: Array) -> None:
        self._corner, self._borders, self._blocks = corner, borders, blocks
        self.order = len(corner)

    def solve(self, scale: float, shift: float, vector: Array) -> Array | None:
        neurons, fan_in, size = self._borders.shape
        try:
            factors = np.linalg.cholesky(scale * self._blocks + shift * np.eye(fan_in))
        except np.linalg.LinAlgError:
            return None
        borders = np.multiply(self._borders, scale, order="C")
        for factor, border in zip(factors, borders):
            linalg.divide_by_factor(factor.T.copy(), border)
        borders = borders.reshape(-1, size)
        own = np.linalg.solve(factors, vector[size:].reshape(fan_in, neurons).T[..., None]).ravel()
        complement = linalg.shifted(self._corner, scale, shift)
        linalg.subtract_gram(complement, borders)
        first = linalg.solve(complement, vector[:size] - own @ borders)
        if first is None:
            return None
        last = np.linalg.solve(factors.transpose(0, 2, 1), (own - borders @ first).reshape(neurons, fan_in, 1))
        return np.concatenate([first, last.T.ravel()])

    def inverse_trace(self, scale: float, shift: float) -> float:
        return self._dense().inverse_trace(scale, shift)

    def restricted(self, free: Indices) -> Curvature:
        return self._dense().restricted(free)

    def _dense(self) -> Dense:
        neurons, fan_in, size = self._borders.shape
        upper = np.zeros((size + neurons * fan_in,) * 2)
        upper[:size, :size] = self._corner
        upper[:size, size:] = self._borders.T.reshape(size, -1)
        each = np.arange(neurons)
        upper[size:, size:].reshape(fan_in, neurons, fan_in, neurons)[:, each, :, each] = self._blocks
        return Dense(upper)
