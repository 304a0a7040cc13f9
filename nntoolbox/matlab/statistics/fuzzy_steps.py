"""The steps of fuzzy c-means (Bezdek, 1981), from which scripts build their own variants of fcm."""

from typing import Any

import numpy as np

from nntoolbox.matlab.numeric_arguments import as_float
from nntoolbox.toolbox.functions.randomness import rand
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import simplify

__all__ = ["distfcm", "initfcm", "stepfcm"]


@builtin(effects=["random"])
def initfcm(clusters: Any, count: Any) -> Any:
    """initfcm(c, n): random memberships of n points in c clusters. Each column adds up to 1."""
    draws = as_float(rand(clusters, count))
    return simplify(draws / draws.sum(0))


@builtin
def distfcm(centres: Any, data: Any) -> Any:
    """distfcm(centres, data): the distance from each centre, a row, to each point, a column."""
    from scipy.spatial.distance import cdist

    return simplify(cdist(as_float(centres), as_float(data)))


@builtin(outputs="several")
def stepfcm(data: Any, memberships: Any, clusters: Any, exponent: Any) -> Outputs:
    """[U, centres, objective] = stepfcm(data, U, c, exponent): one iteration of fcm."""
    power = as_number(exponent, "the exponent")
    weights = as_float(memberships) ** power
    centres = weights @ as_float(data) / weights.sum(1, keepdims=True)
    squares = as_float(distfcm(centres, data)) ** 2
    nearness = squares ** (-1 / (power - 1))
    return simplify(nearness / nearness.sum(0)), simplify(centres), float(np.sum(squares * weights))
