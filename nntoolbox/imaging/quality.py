"""How close a rebuilt image is to its original, in decibels."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.imaging.pictures import as_pixels, full_scale
from nntoolbox.imaging.stored_pixels import Pixels
from nntoolbox.toolbox.catalog.parameters import POSITIVE
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import size_text

_ROWS_AT_ONCE = 64


def decibels(signal: float, noise: float) -> float:
    return math.inf if noise == 0 else -math.inf if signal == 0 else 10 * math.log10(signal / noise)


def mean_squared_difference(first: Pixels, second: Pixels) -> float:
    if first.shape != second.shape:
        raise ShapeError(f"the images must be of one size, not {size_text(first.shape)} and {size_text(second.shape)}")
    total = 0.0
    for top in range(0, len(first), _ROWS_AT_ONCE):
        rows = slice(top, top + _ROWS_AT_ONCE)
        difference = np.subtract(first[rows], second[rows], dtype=float)
        total += float(np.square(difference, out=difference).sum())
    return total / first.size if first.size else math.nan


@builtin
def psnr(original: Any, rebuilt: Any, peak: float | None = None) -> float:
    """psnr(original, rebuilt, peak): 10·log10(peak² / mse).

    The peak is that of the original's type: 255 for uint8, 65535 for uint16 and 1 for floats.

    >>> psnr([[0.0, 1.0]], [[0.1, 0.9]])
    20.0
    """
    first = as_pixels(original, "the original")
    if peak is None:
        peak = full_scale(first.dtype)
        if first.max() > 1.5 * peak:
            raise InvalidValueError(f"the original is not uint8 and reaches {first.max():g}; state white, as peak=255")
    error = mean_squared_difference(first, as_pixels(rebuilt, "the rebuilt image"))
    return decibels(float(np.square(POSITIVE(peak, "the peak"))), error)


@builtin
def snr(original: Any, rebuilt: Any) -> float:
    """snr(original, rebuilt): 10·log10 of the original's energy over the error's.

    >>> round(snr([[3.0, 4.0]], [[3.0, 3.5]]), 6)
    20.0
    """
    first = as_pixels(original, "the original")
    energy = mean_squared_difference(first, np.broadcast_to(0.0, first.shape))
    return decibels(energy, mean_squared_difference(first, as_pixels(rebuilt, "the rebuilt image")))
