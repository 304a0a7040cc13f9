"""Distances between each row of a weight matrix and each column of the inputs."""

import numpy as np

from nntoolbox.engine.array_types import Array

_FEW_TERMS = 1 << 12


def _between(weights: Array, inputs: Array, metric: str) -> Array:
    from scipy.spatial.distance import cdist

    return np.asarray(cdist(weights, inputs.T, metric))


def squared_euclidean(weights: Array, inputs: Array) -> Array:
    """From differences, since expanding the square would lose the distances that matter most: the small."""
    if inputs.shape[1] > 1 and weights.size * inputs.shape[1] > _FEW_TERMS:
        return _between(weights, inputs, "sqeuclidean")
    differences = np.subtract(weights.T[:, :, None], inputs[:, None, :], order="C")  # It fixes the order of summing.
    return np.asarray(np.add.reduce(np.square(differences, differences)))


def euclidean(weights: Array, inputs: Array) -> Array:
    squares = squared_euclidean(weights, inputs)
    return np.sqrt(squares, out=squares)


def manhattan(weights: Array, inputs: Array) -> Array:
    return _between(weights, inputs, "cityblock")


def box(weights: Array, inputs: Array) -> Array:
    return _between(weights, inputs, "chebyshev")
