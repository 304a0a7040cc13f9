"""What an optimiser sees: a function of a flat weight vector, and its derivatives."""

from typing import Protocol

import numpy as np

from nntoolbox.engine.array_types import Array, Indices
from nntoolbox.engine.curvature.systems import Curvature, Dense


class ErrorModel(Protocol):
    """A loss summed over `count` known target elements.

    A model may reuse its work when given the same array object again, so weights that have been
    evaluated are never changed in place.
    """

    count: int

    def total(self, weights: Array) -> float: ...

    def total_and_gradient(self, weights: Array, scale: float) -> tuple[float, Array]:
        """The sum, and `scale` times its gradient."""

    def curvature(self, weights: Array) -> Array | Curvature:
        """JᵀJ, where J holds the derivatives of the weighted errors. For squared errors only."""

    def curvature_elements(self, needs_whole: bool) -> int:
        """About how many numbers `curvature` and a solve hold at once. `needs_whole` rules out a bordered system."""


class Objective:
    """`scale` * (summed loss) + `ridge` * (sum of squared weights).

    When `free` is given, the optimiser's vector holds just those entries of `all_weights`.
    """

    def __init__(
        self, errors: ErrorModel, is_mean: bool, regularization: float, all_weights: Array, free: Indices | None = None
    ) -> None:
        self._errors, self._all_weights, self._free = errors, all_weights, free
        self._expanded = (np.empty(0), all_weights)
        self.count = errors.count
        self.divisor = max(errors.count, 1) if is_mean else 1
        self.scale = (1 - regularization) / self.divisor
        size = len(all_weights if free is None else free)
        self.ridge = regularization / (max(size, 1) if is_mean else 1)

    def value(self, weights: Array) -> float:
        value = self.scale * self._errors.total(weights if self._free is None else self.expand(weights))
        return value + self.ridge * float(weights.dot(weights)) if self.ridge else value

    def value_and_gradient(self, weights: Array) -> tuple[float, Array]:
        if self._free is None:
            total, gradient = self._errors.total_and_gradient(weights, self.scale)
        else:
            total, gradient = self._errors.total_and_gradient(self.expand(weights), self.scale)
            gradient = gradient[self._free]
        if not self.ridge:
            return self.scale * total, gradient
        penalty = self.ridge * float(weights.dot(weights))
        return self.scale * total + penalty, gradient + 2 * self.ridge * weights

    def gradient(self, weights: Array) -> Array:
        return self.value_and_gradient(weights)[1]

    def curvature(self, weights: Array) -> Curvature:
        """JᵀJ. Half the objective's Hessian is about `scale` * JᵀJ + `ridge` * I."""
        found = self._errors.curvature(self.expand(weights))
        curvature = Dense(found) if isinstance(found, np.ndarray) else found
        return curvature if self._free is None else curvature.restricted(self._free)

    def curvature_elements(self, inverts: bool) -> int:
        """About how many numbers it takes to make `curvature` and solve with it, or if `inverts` to invert it."""
        return self._errors.curvature_elements(inverts or self._free is not None)

    def expand(self, weights: Array) -> Array:
        """The optimiser's vector with the fixed weights put back."""
        if self._free is None:
            return weights
        if weights is not self._expanded[0]:
            expanded = self._all_weights.copy()
            expanded[self._free] = weights
            self._expanded = (weights, expanded)
        return self._expanded[1]
