"""L-BFGS (Nocedal 1980), with a line search for the weak Wolfe conditions, which suits rectifiers' kinks."""

from collections import deque
from collections.abc import Iterator
from math import inf

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.loop import Iterate, Stop
from nntoolbox.engine.objective import Objective
from nntoolbox.engine.optimisers import Options, norm

_SUFFICIENT_DECREASE, _CURVATURE = 1e-4, 0.9
_MOST_TRIALS = 50


def _direction(gradient: Array, pairs: deque[tuple[Array, Array, float]]) -> Array:
    """The two-loop recursion over steps, changes of gradient and their products."""
    direction, shares = -gradient, []
    if not pairs:
        return direction / max(norm(gradient), 1.0)
    for step, change, product in reversed(pairs):
        shares.append(step.dot(direction) / product)
        direction -= shares[-1] * change
    direction *= pairs[-1][2] / pairs[-1][1].dot(pairs[-1][1])
    for (step, change, product), share in zip(pairs, reversed(shares)):
        direction += (share - change.dot(direction) / product) * step
    return direction


def _searched(
    objective: Objective, weights: Array, direction: Array, value: float, slope: float
) -> tuple[Array, float, Array] | None:
    low, high, length, found = 0.0, inf, 1.0, None
    for _ in range(_MOST_TRIALS):
        trial = weights + length * direction
        reached, gradient = objective.value_and_gradient(trial)
        if reached < value + _SUFFICIENT_DECREASE * length * slope:
            low, found = length, (trial, reached, gradient)
            if gradient.dot(direction) >= _CURVATURE * slope:
                break
        else:
            high = length
        length = 2 * low if high == inf else (low + high) / 2
    return found


def limited_memory_bfgs(objective: Objective, weights: Array, options: Options) -> Iterator[Iterate]:
    """`options["memory"]` steps are kept. The gradient that it reports is the largest element's size."""
    pairs: deque[tuple[Array, Array, float]] = deque(maxlen=options["memory"])
    value, gradient = objective.value_and_gradient(weights)
    yield Iterate(weights, value, float(np.abs(gradient).max()), {"step": inf})
    while True:
        direction = _direction(gradient, pairs)
        if (found := _searched(objective, weights, direction, value, float(gradient.dot(direction)))) is None:
            yield Iterate(weights, value, float(np.abs(gradient).max()), {"step": 0.0}, Stop.STEP)
            return
        step, change = found[0] - weights, found[2] - gradient
        if (product := float(step.dot(change))) > 0:
            pairs.append((step, change, product))
        weights, value, gradient = found
        yield Iterate(weights, value, float(np.abs(gradient).max()), {"step": norm(step)})
