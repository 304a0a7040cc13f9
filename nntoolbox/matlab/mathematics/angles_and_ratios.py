"""Angles brought into range, and numbers as ratios."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import UnsupportedError
from nntoolbox.matlab.numeric_arguments import Builtin, as_float
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import Outputs, builtin, named
from nntoolbox.values.model import simplify

__all__ = ["rat", "wrapTo2Pi", "wrapTo180", "wrapTo360", "wrapToPi"]


def _wrapper(name: str, low: float, high: float) -> Builtin:
    def wrap(angles: Any) -> Any:
        array = as_float(angles)
        wrapped = (array - low) % (high - low) + low
        wrapped[(wrapped == low) & (array > low)] = high
        return simplify(np.where((array >= low) & (array <= high), array, wrapped))

    return builtin(named(wrap, name, f"{name}(angles): the same directions, from {low:g} to {high:g}."))


wrapToPi = _wrapper("wrapToPi", -math.pi, math.pi)
wrapTo2Pi = _wrapper("wrapTo2Pi", 0, 2 * math.pi)
wrapTo180 = _wrapper("wrapTo180", -180, 180)
wrapTo360 = _wrapper("wrapTo360", 0, 360)


def _ratio(x: float, tolerance: float) -> tuple[float, float]:
    if not math.isfinite(x):
        return float(np.nan_to_num(np.sign(x))), 0.0
    left, now, before = x, np.array([1.0, 0]), np.array([0.0, 1])
    while True:
        whole = math.copysign(math.floor(abs(left) + 0.5), left)
        now, before, left = whole * now + before, now, left - whole
        if not left or abs(x - now[0] / now[1]) <= max(tolerance, math.ulp(x)):
            return now[0] * np.sign(now[1]), abs(now[1])
        left = 1 / left


@builtin(outputs="several")
def rat(x: Any, tolerance: Any = None, *, nargout: int = 1) -> Outputs:
    """[n, d] = rat(x, tol): whole numbers whose ratio is within tol of x, by a continued fraction."""
    if nargout < 2:
        raise UnsupportedError("rat gives no text here; write [n, d] = rat(x)")
    array = as_float(x)
    reach = 1e-6 * np.abs(array[np.isfinite(array)]).sum() if tolerance is None else as_number(tolerance, "tol")
    return tuple(map(simplify, np.vectorize(_ratio, [float, float])(array, reach)))
