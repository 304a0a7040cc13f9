"""Linear and median filters."""

import math
from typing import Any

import numpy as np

from nntoolbox.matlab.images.geometry import PADDINGS, padded
from nntoolbox.matlab.images.image_classes import as_image, as_plane, from_unit, in_class, pair, size_pair, to_unit
from nntoolbox.matlab.numeric_arguments import padded_to
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.catalog.parameters import POSITIVE, SHARE
from nntoolbox.values import arguments
from nntoolbox.values.builtin import builtin
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice

__all__ = ["fspecial", "imfilter", "imgaussfilt", "medfilt2", "wiener2"]

_LARGE_KERNEL = 49  # Weights, from which two passes along lines beat one over the whole kernel.
_FILTER_WORDS = (*PADDINGS, "same", "full", "corr", "conv")


def framed(array: AnyArray, window: tuple[int, ...], filling: Any) -> AnyArray:
    """Padded so that the window, centred as MATLAB centres it, fits over every pixel."""
    return padded(array, [((side - 1) // 2, side // 2) for side in window], filling)


def inside(filtered: AnyArray, window: tuple[int, ...]) -> AnyArray:
    """The part of a scipy.ndimage result where the whole window fitted."""
    return filtered[tuple(slice(side // 2, length - (side - 1) // 2) for side, length in zip(window, filtered.shape))]


def _factors(kernel: AnyArray) -> list[AnyArray]:
    """A column and a row whose product is the kernel, if it is large and has such; otherwise the kernel alone."""
    if kernel.size >= _LARGE_KERNEL and 1 not in kernel.shape and kernel.any():
        i, j = np.unravel_index(np.abs(kernel).argmax(), kernel.shape)
        down, across = kernel[:, [j]], kernel[[i]] / kernel[i, j]
        if np.abs(down * across - kernel).max() <= 4 * np.spacing(abs(kernel[i, j])):
            return [across, down]
    return [kernel]


def correlated(array: AnyArray, kernel: AnyArray, filling: Any) -> AnyArray:
    from scipy.ndimage import correlate

    frame = framed(array.astype(float), kernel.shape, filling)
    # SciPy skips weights under eps, however small the others are. Scaling by a power of two changes no digit.
    scale = 2.0 ** min(np.frexp(np.abs(kernel).max(initial=0))[1], 0)
    for factor in _factors(kernel / scale):
        frame = inside(correlate(frame, padded_to(factor, frame.ndim)), factor.shape)
    return np.asarray(frame * scale)


@builtin
def imfilter(image: Any, kernel: Any, *more: Any) -> Any:
    """imfilter(A, h, value | 'replicate' | 'symmetric' | 'circular', 'same' | 'full', 'corr' | 'conv')."""
    if np.iscomplexobj(kernel) and as_image(image, "imfilter").dtype.kind == "f":  # Such as a Gabor filter.
        return imfilter(image, np.real(kernel), *more) + 1j * imfilter(image, np.imag(kernel), *more)
    array, weights = as_image(image, "imfilter"), as_plane(kernel, "imfilter's kernel").astype(float)
    words = [as_choice(each, "an option of imfilter", _FILTER_WORDS) for each in more if isinstance(each, str)]
    filling = next((each for each in (*more, *words) if not isinstance(each, str) or each in PADDINGS), 0)
    weights = np.flip(weights) if "conv" in words else weights
    if "full" in words:
        frame = padded(array, [(side - 1, side - 1) for side in weights.shape], filling)
        rows, columns = (length + side - 1 for length, side in zip(array.shape, weights.shape))
        top, left = ((side - 1) // 2 for side in weights.shape)
        return in_class(correlated(frame, weights, 0)[top : top + rows, left : left + columns], array.dtype)
    return in_class(correlated(array, weights, filling), array.dtype)


def _offsets(size: Any) -> tuple[AnyArray, AnyArray]:
    rows, columns = size_pair(size)
    require_memory(4 * rows * columns, "the filter", "Check its size.")
    return np.arange(rows)[:, None] - (rows - 1) / 2, np.arange(columns)[None] - (columns - 1) / 2


def _gaussian(size: Any, sigma: Any) -> AnyArray:
    (y, x), (down, across) = _offsets(size), (POSITIVE(each, "sigma") for each in pair(sigma))
    exponent = -((y / down) ** 2 + (x / across) ** 2) / 2
    bell = np.exp(exponent - exponent.max())
    bell[bell < np.finfo(float).eps] = 0
    return np.asarray(bell / bell.sum())


def _average(size: Any) -> AnyArray:
    y, x = _offsets(size)
    return np.full((y.size, x.size), 1 / (y.size * x.size))


def _laplacian(alpha: Any) -> AnyArray:
    corner = SHARE(alpha, "alpha")
    side = 1 - corner
    return np.asarray(np.array([[corner, side, corner], [side, -4, side], [corner, side, corner]]) / (corner + 1))


def _laplacian_of_gaussian(size: Any, sigma: Any) -> AnyArray:
    (y, x), variance = _offsets(size), POSITIVE(sigma, "sigma") ** 2
    kernel = _gaussian(size, sigma) * (x * x + y * y - 2 * variance) / variance**2
    return np.asarray(kernel - kernel.mean())


def _disk(radius: Any) -> AnyArray:
    """Each pixel's share of the disk, from the area that lies between the axes and each corner."""
    r = POSITIVE(radius, "the radius")
    y, x = (np.clip(each, -r, r) for each in _offsets(2 * math.ceil(r - 0.5) + 2))
    height, width = np.abs(y), np.abs(x)
    knee = np.minimum(np.sqrt(r * r - height**2), width)

    def under_arc(to: AnyArray) -> Any:
        return (to * np.sqrt(r * r - to**2) + r * r * np.arcsin(to / r)) / 2

    corners = np.sign(x) * np.sign(y) * (height * knee + under_arc(width) - under_arc(knee))
    areas = np.diff(np.diff(corners, axis=0), axis=1)
    areas[areas < 1e-12] = 0
    return np.asarray(areas / areas.sum())


_SPECIAL: dict[str, tuple[Any, list[Any]]] = {
    "average": (_average, [3]),
    "disk": (_disk, [5]),
    "gaussian": (_gaussian, [3, 0.5]),
    "laplacian": (_laplacian, [0.2]),
    "log": (_laplacian_of_gaussian, [5, 0.5]),
    "prewitt": (lambda: np.outer([1.0, 0, -1], [1, 1, 1]), []),
    "sobel": (lambda: np.outer([1.0, 0, -1], [1, 2, 1]), []),
    "unsharp": (lambda alpha: np.pad([[1.0]], 1) - _laplacian(alpha), [0.2]),
}


@builtin
def fspecial(kind: Any, *more: Any) -> Any:
    """fspecial('average' | 'disk' | 'gaussian' | 'laplacian' | 'log' | 'prewitt' | 'sobel' | 'unsharp', ...)."""
    make, defaults = _SPECIAL[as_choice(kind, "the kind of filter", _SPECIAL)]
    return simplify(make(*arguments.padded("fspecial", more, defaults)))


@builtin
def imgaussfilt(image: Any, sigma: Any = 0.5, *, FilterSize: Any = None, Padding: Any = "replicate") -> Any:
    """imgaussfilt(A, sigma, 'FilterSize', n, 'Padding', p): a Gaussian blur."""
    fitting = [2 * math.ceil(2 * POSITIVE(each, "sigma")) + 1 for each in pair(sigma)]
    return imfilter(image, _gaussian(fitting if FilterSize is None else FilterSize, sigma), Padding)


@builtin
def medfilt2(image: Any, *more: Any) -> Any:
    """medfilt2(A, [m n], 'zeros' | 'symmetric'): the median of each neighbourhood, 3 by 3 by default."""
    from scipy.ndimage import rank_filter

    array = as_plane(image, "medfilt2")
    window = size_pair(next((each for each in more if not isinstance(each, str)), 3))
    words = [as_choice(each, "the padding", ("zeros", "symmetric")) for each in more if isinstance(each, str)]
    frame, count = framed(array, window, "symmetric" if "symmetric" in words else 0), math.prod(window)
    middles = [inside(rank_filter(frame, rank, window), window) for rank in {(count - 1) // 2, count // 2}]
    return simplify(middles[0]) if count % 2 else in_class(np.mean(middles, axis=0, dtype=float), array.dtype)


@builtin(outputs="several")
def wiener2(image: Any, size: Any = 3, noise: Any = None) -> tuple[Any, ...]:
    """[J, noise] = wiener2(I, [m n], noise): smooth more where the local variance is low."""
    array, kernel = as_plane(image, "wiener2"), _average(size)
    values = to_unit(array)
    mean = correlated(values, kernel, 0)
    variance = correlated(values**2, kernel, 0) - mean**2
    power = float(variance.mean()) if noise is None else pair(noise)[0]
    gain = np.maximum(variance - power, 0) / np.maximum(variance, power or 1e-300)
    return from_unit(mean + gain * (values - mean), array.dtype), power
