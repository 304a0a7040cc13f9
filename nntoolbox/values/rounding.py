"""Rounding as MATLAB does it, where Python and NumPy take halves to the even neighbour."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

FLINTMAX = 2.0**53  # Doubles hold every whole number up to this one.
_JUST_UNDER_HALF = 0.49999999999999994  # Adding 0.5 itself would round this very number up.


def round_number(x: float) -> float:
    """Halves go away from zero."""
    return float(math.trunc(x + math.copysign(_JUST_UNDER_HALF, x)))


def round_array(x: NDArray[Any]) -> NDArray[Any]:
    """Halves go away from zero."""
    rounded = np.trunc(np.copysign(_JUST_UNDER_HALF, x, dtype=float) + x)
    return np.asarray(rounded, x.dtype)
