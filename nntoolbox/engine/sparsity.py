"""A sparse autoencoder's loss (Ng, "Sparse autoencoder", CS294A notes, 2011)."""

from typing import NamedTuple, NoReturn

import numpy as np

from nntoolbox.engine.architecture import Architecture
from nntoolbox.engine.array_types import Array, Indices
from nntoolbox.engine.objective import Objective
from nntoolbox.errors import UnsupportedError

_EDGE = np.finfo(float).eps  # A neuron that is always 0 or always 1 would cost Inf.


class Penalties(NamedTuple):
    decay: float  # λ, on half the sum of the squared weights, biases apart.
    strength: float  # β, on the divergence of each first-layer neuron's mean output from `proportion`.
    proportion: float


class SparseErrors:
    """An `ErrorModel`: `factor` times the value of `errors`, plus the penalties.

    `x` is the processed input, which alone feeds the first layer. `free` is as in `Objective`.
    """

    def __init__(
        self,
        errors: Objective,
        factor: float,
        architecture: Architecture,
        x: Array,
        penalties: Penalties,
        free: Indices | None,
    ) -> None:
        self._errors, self._factor, self._architecture, self._penalties = errors, factor, architecture, penalties
        self._free = slice(architecture.weight_count) if free is None else free
        self.count = errors.count
        x = x[:, ~np.isnan(x).any(axis=0)]
        self._feed = np.vstack([np.ones((1, x.shape[1])), x]) if architecture.layers[0].has_bias else x
        self._decays = np.full(architecture.weight_count, penalties.decay)
        for layer, matrix in zip(architecture.layers, architecture.matrices(self._decays)):
            matrix[: int(layer.has_bias)] = 0.0

    def total(self, weights: Array) -> float:
        return self._factor * self._errors.value(weights) + self._penalty(weights, None)

    def total_and_gradient(self, weights: Array, scale: float) -> tuple[float, Array]:
        value, gradient = self._errors.value_and_gradient(weights)
        slopes = np.empty(self._architecture.weight_count)
        penalty = self._penalty(weights, slopes)
        return self._factor * value + penalty, scale * (self._factor * gradient + slopes[self._free])

    def _penalty(self, free_weights: Array, slopes: Array | None) -> float:
        """Its gradient is written into `slopes`."""
        architecture, (_, strength, wanted) = self._architecture, self._penalties
        weights = self._errors.expand(free_weights)[: architecture.weight_count]
        transfer = architecture.layers[0].transfer
        net = architecture.matrices(weights)[0].T @ self._feed
        output = transfer.output(net)
        means = np.clip(output.mean(axis=1, keepdims=True), _EDGE, 1 - _EDGE)
        wanted = min(max(wanted, _EDGE), 1 - _EDGE)
        divergence = wanted * np.log(wanted / means) + (1 - wanted) * np.log((1 - wanted) / (1 - means))
        decayed = self._decays * weights
        if slopes is not None:
            by_output = strength * ((1 - wanted) / (1 - means) - wanted / means) / net.shape[1]
            by_net = np.empty(net.shape)
            transfer.backward(np.broadcast_to(by_output, net.shape), net, output, by_net)
            slopes[:] = decayed
            architecture.matrices(slopes)[0] += self._feed @ by_net.T
        return float(decayed.dot(weights) / 2 + strength * divergence.sum())

    def curvature(self, weights: Array) -> NoReturn:
        raise UnsupportedError("msesparse is no sum of squares; train with trainscg")

    def curvature_elements(self, needs_whole: bool) -> int:
        return 0
