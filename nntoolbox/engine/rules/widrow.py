"""What can be said in closed form about the Widrow-Hoff rule: where it ends, and how fast it may go."""

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.least_squares import basic_solution

_MARGIN = 0.9999


def _with_ones(x: Array) -> Array:
    return np.concatenate([x, np.ones((1, x.shape[1]))])


def best_layer(x: Array, t: Array) -> Array:
    """[b W] with the least squared error."""
    return np.roll(basic_solution(_with_ones(x).T, t.T).T, 1, axis=1)


@np.errstate(all="ignore")
def fastest_rate(x: Array, has_bias: bool) -> float:
    x = _with_ones(x) if has_bias else x
    scale = np.abs(x).max(initial=0.0)
    if not scale:
        return np.inf
    x = np.divide(x, scale, order="C")
    return float(_MARGIN / np.linalg.eigvalsh(x @ x.T if len(x) <= x.shape[1] else x.T @ x)[-1] / scale / scale)
