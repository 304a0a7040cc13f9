"""Losses: weighted sums over every element of the outputs."""

from collections.abc import Callable
from math import isnan
from typing import NamedTuple

import numpy as np

from nntoolbox.engine.array_types import Array

_TINY, _NEARLY_ONE = np.array(np.finfo(float).eps), np.array(1 - np.finfo(float).eps)


class Loss(NamedTuple):
    """`total(outputs, targets, weights, seed)` returns the sum and fills `seed`.

    `seed_factor * seed` is the sum's derivative with respect to the outputs. When errors are
    multiplied by c the sum is multiplied by c**`degree`; a degree of 0 says there is no such law.
    """

    total: Callable[[Array, Array, Array | None, Array], float]
    seed_factor: float
    degree: int


def _squared(outputs: Array, targets: Array, weights: Array | None, seed: Array) -> float:
    if weights is None:
        np.subtract(targets, outputs, seed)
        return float(np.vdot(seed, seed))
    errors = targets - outputs
    np.multiply(errors, weights, seed)
    return float(np.vdot(seed, errors))


def _absolute(outputs: Array, targets: Array, weights: Array | None, seed: Array) -> float:
    errors = targets - outputs
    np.sign(errors, seed)
    if weights is not None:
        seed *= weights
    return float(np.vdot(seed, errors))


def _cross_entropy(outputs: Array, targets: Array, weights: Array | None, seed: Array) -> float:
    chances = outputs.clip(_TINY, _NEARLY_ONE)
    weighted = targets if weights is None else targets * weights
    np.divide(weighted, chances, seed)
    return -float(np.vdot(weighted, np.log(chances, chances)))


def _binary_cross_entropy(outputs: Array, targets: Array, weights: Array | None, seed: Array) -> float:
    other_seed = np.empty_like(seed)
    total = _cross_entropy(outputs, targets, weights, seed)
    total += _cross_entropy(1 - outputs, 1 - targets, weights, other_seed)
    seed -= other_seed
    return total


SQUARED = Loss(_squared, -2.0, 2)
ABSOLUTE = Loss(_absolute, -1.0, 1)
CROSS_ENTROPY = Loss(_cross_entropy, -1.0, 0)
BINARY_CROSS_ENTROPY = Loss(_binary_cross_entropy, -1.0, 0)


@np.errstate(all="ignore")
def known_total(loss: Loss, outputs: Array, targets: Array, weights: Array | None) -> tuple[float, int]:
    """The loss over the elements whose output and target are both known, and their number."""
    seed = np.empty(outputs.shape)
    if not isnan(total := loss.total(outputs, targets, weights, seed)):
        return total, seed.size
    known = ~(np.isnan(outputs) | np.isnan(targets))
    outputs, targets = np.where(known, outputs, 0.5), np.where(known, targets, 0.5)
    weights = np.where(known, 1.0 if weights is None else weights, 0.0)
    return loss.total(outputs, targets, weights, seed), int(np.count_nonzero(known))
