"""Edge detection."""

import math
from typing import Any

import numpy as np

from nntoolbox.matlab.images.filters import correlated, fspecial
from nntoolbox.matlab.images.image_classes import as_plane, pair, to_unit
from nntoolbox.toolbox.catalog.parameters import NOT_NEGATIVE, POSITIVE
from nntoolbox.values.arguments import padded
from nntoolbox.values.builtin import builtin
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice

__all__ = ["edge"]

_METHODS = ("sobel", "prewitt", "roberts", "log", "canny")
_WORDS = (*_METHODS, "horizontal", "vertical", "both", "thinning", "nothinning")
_CANNY_QUIET_SHARE = 0.7
_CANNY_LOW_RATIO = 0.4


@builtin(outputs="several")
def edge(image: Any, *more: Any) -> tuple[Any, ...]:
    """[BW, threshold] = edge(I, 'sobel' | 'prewitt' | 'roberts' | 'log' | 'canny', threshold, sigma | direction)."""
    values = to_unit(as_plane(image, "edge"))
    words = [as_choice(each, "an option of edge", _WORDS) for each in more if isinstance(each, str)]
    method = next((each for each in words if each in _METHODS), "sobel")
    numbers = [each for each in more if not isinstance(each, str)]
    threshold, sigma = padded("edge", numbers, [None, 2.0 if method == "log" else math.sqrt(2)])
    if method in ("canny", "log"):
        found, used = (_canny if method == "canny" else _zero_crossings)(values, threshold, POSITIVE(sigma, "sigma"))
    else:
        found, used = _gradient_peaks(values, method, threshold, words)
    return simplify(found), simplify(np.array(used))


def _neighbour(array: AnyArray, down: int, across: int) -> AnyArray:
    rows, columns = array.shape
    return np.pad(array, 1)[1 + down : 1 + down + rows, 1 + across : 1 + across + columns]


def _gradient_peaks(values: AnyArray, method: str, threshold: Any, words: list[str]) -> tuple[AnyArray, Any]:
    if method == "roberts":
        kernels, scale = [np.array([[1, 0], [0, -1]]) / 2, np.array([[0, 1], [-1, 0]]) / 2], 6
    else:
        down = fspecial(method) / np.abs(fspecial(method)).sum()
        kernels, scale = [down.T, down], 4
    across, down = (np.abs(correlated(values, kernel, "replicate")) for kernel in kernels)
    across, down = across * ("horizontal" not in words), down * ("vertical" not in words)
    power = across**2 + down**2
    cutoff = scale * power.mean() if threshold is None else NOT_NEGATIVE(threshold, "the threshold") ** 2
    found = power > cutoff
    if "nothinning" not in words:
        margin = 100 * np.finfo(float).eps
        is_row_peak = (power >= _neighbour(power, 0, -1)) & (power > _neighbour(power, 0, 1))
        is_column_peak = (power >= _neighbour(power, -1, 0)) & (power > _neighbour(power, 1, 0))
        found &= (is_row_peak & (across >= down - margin)) | (is_column_peak & (down >= across - margin))
    return found, math.sqrt(cutoff)


def _zero_crossings(values: AnyArray, threshold: Any, sigma: float) -> tuple[AnyArray, Any]:
    """Marr and Hildreth 1980. The edge is marked on the negative side."""
    bend = correlated(values, fspecial("log", 2 * math.ceil(3 * sigma) + 1, sigma), "replicate")
    least = 0.75 * np.abs(bend).mean() if threshold is None else NOT_NEGATIVE(threshold, "the threshold")
    highest = np.max([_neighbour(bend, *step) for step in ((0, 1), (0, -1), (1, 0), (-1, 0))], axis=0)
    return _without_frame((bend < 0) & (highest > 0) & (highest - bend > max(least, 1e-12))), least


def _canny(values: AnyArray, threshold: Any, sigma: float) -> tuple[AnyArray, Any]:
    """Canny 1986: ridges of the smoothed gradient, kept where they lead to a strong one."""
    from scipy import ndimage

    down, across = (ndimage.gaussian_filter(values, sigma, order, mode="nearest") for order in ((1, 0), (0, 1)))
    slope = np.hypot(down, across)
    strength = slope / slope.max() if slope.max() > 1e-12 else np.zeros_like(slope)
    if threshold is None:
        high = (math.floor(np.quantile(strength, _CANNY_QUIET_SHARE) * 63 + 0.5) + 1) / 64
        low = _CANNY_LOW_RATIO * high
    else:
        low, high = pair(threshold)
        low = _CANNY_LOW_RATIO * high if np.size(threshold) == 1 else low
    step, places = (
        np.array([down, across]) / np.maximum(np.abs([down, across]).max(axis=0), 1e-300),
        np.indices(slope.shape),
    )
    ahead, behind = (ndimage.map_coordinates(strength, places + sign * step, order=1) for sign in (1, -1))
    weak = _without_frame((strength > low) & (strength >= ahead) & (strength >= behind))
    return ndimage.binary_propagation(weak & (strength > high), np.ones((3, 3)), weak), [low, high]


def _without_frame(found: AnyArray) -> AnyArray:
    found[[0, -1]] = found[:, [0, -1]] = False
    return found
