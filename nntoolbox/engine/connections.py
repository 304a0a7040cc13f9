"""How a layer combines what feeds it: weight functions and net input functions, with their derivatives."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nntoolbox.engine import distances
from nntoolbox.engine.array_types import Array


class WeightFunction(NamedTuple):
    """`apply(weights, inputs)` turns S×R weights and R×Q inputs into a new S×Q array.

    `partials(weights, inputs)` gives how element (s, q) of that moves with weight (s, r), and with input
    (r, q), as two arrays that broadcast to S×R×Q.

    Where all neurons share one filter, `filter_length(S, R)` is its length K, and the weights are K×1. The first
    of the partials is then S×K×Q.
    """

    apply: Callable[[Array, Array], Array]
    partials: Callable[[Array, Array], tuple[Array, Array]]
    filter_length: Callable[[int, int], int] | None = None


class NetInput(NamedTuple):
    """`combine` joins the weighted inputs and the bias, two at a time.

    `partials(parts, rows, columns)` gives the derivative with respect to each part; None stands for ones.
    """

    combine: np.ufunc
    partials: Callable[[Sequence[Array], int, int], list[Array]] | None = None

    def joined(self, parts: Sequence[Array], rows: int, columns: int) -> Array:
        net = np.full((rows, columns), float(self.combine.identity))
        for part in parts:
            self.combine(net, part, net)
        return net


def _normalised_product(weights: Array, inputs: Array) -> Array:
    return np.asarray(weights @ inputs / as_divisors(inputs.sum(axis=0)))


def as_divisors(sums: Array) -> Array:
    """A column that sums to 0 has no shares, and gives 0."""
    return np.where(sums == 0, np.inf, sums)


def _normalised_partials(weights: Array, inputs: Array) -> tuple[Array, Array]:
    sums = as_divisors(inputs.sum(axis=0))
    return (inputs / sums)[None], (weights[:, :, None] - _normalised_product(weights, inputs)[:, None]) / sums


def _distance(apply: Callable[[Array, Array], Array], slope: Callable[[Array], Array]) -> WeightFunction:
    """A function of weights minus inputs. `slope` is its derivative with respect to those differences."""

    def partials(weights: Array, inputs: Array) -> tuple[Array, Array]:
        slopes = slope(weights[:, :, None] - inputs)
        return slopes, -slopes

    return WeightFunction(apply, partials)


def _directions(differences: Array) -> Array:
    lengths = np.sqrt(np.square(differences).sum(axis=1, keepdims=True))
    return differences / np.where(lengths > 0, lengths, 1.0)


def _sign_of_largest(differences: Array) -> Array:
    largest = np.abs(differences).argmax(axis=1, keepdims=True)
    return np.asarray(np.sign(differences) * (np.arange(differences.shape[1])[:, None] == largest))


def _convolved(weights: Array, inputs: Array) -> Array:
    return np.asarray(sliding_window_view(inputs, weights.size, axis=0) @ weights.ravel())


def _convolution_partials(weights: Array, inputs: Array) -> tuple[Array, Array]:
    windows = sliding_window_view(inputs, weights.size, axis=0)
    return windows.transpose(0, 2, 1), _convolved(weights, np.eye(len(inputs)))[:, :, None]


def _products_of_others(parts: Sequence[Array], rows: int, columns: int) -> list[Array]:
    return [PRODUCT.joined([*parts[:at], *parts[at + 1 :]], rows, columns) for at in range(len(parts))]


DOT_PRODUCT = WeightFunction(np.dot, lambda weights, inputs: (inputs[None], weights[:, :, None]))
NORMALISED_PRODUCT = WeightFunction(_normalised_product, _normalised_partials)
DISTANCE = _distance(distances.euclidean, _directions)
NEGATIVE_DISTANCE = _distance(
    lambda weights, inputs: -distances.euclidean(weights, inputs), lambda differences: -_directions(differences)
)
MANHATTAN_DISTANCE = _distance(distances.manhattan, np.sign)
BOX_DISTANCE = _distance(distances.box, _sign_of_largest)
CONVOLUTION = WeightFunction(_convolved, _convolution_partials, lambda neurons, inputs: max(inputs - neurons + 1, 0))
SCALAR_PRODUCT = WeightFunction(_convolved, _convolution_partials, lambda neurons, inputs: 1)
SUM = NetInput(np.add)
PRODUCT = NetInput(np.multiply, _products_of_others)
