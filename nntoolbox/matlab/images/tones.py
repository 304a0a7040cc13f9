"""Histograms, thresholds, contrast and noise."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.images.image_classes import (
    as_image,
    as_plane,
    class_range,
    from_unit,
    im2gray,
    ind2gray,
    pair,
    to_unit,
)
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.catalog.parameters import FINITE_NOT_NEGATIVE, SHARE
from nntoolbox.toolbox.functions.randomness import rand, randn
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_count, as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.model import AnyArray, as_2d, as_numeric, simplify
from nntoolbox.values.options import as_choice

__all__ = ["entropy", "graythresh", "histeq", "im2bw", "imadjust", "imbinarize", "imnoise", "stretchlim"]


def _bins(image: AnyArray, count: int) -> AnyArray:
    return np.asarray(np.nan_to_num(to_unit(image)).clip(0, 1) * (count - 1) + 0.5, np.intp)


def _histogram(image: AnyArray, count: int = 256) -> AnyArray:
    require_memory(4 * count, "the histogram", "Use fewer bins.")
    return np.bincount(_bins(image, count).ravel(), minlength=count).astype(float)


def image_histogram(image: Any, bins: Any = None) -> tuple[Any, Any]:
    """The counts and the levels of imhist, as columns."""
    array = as_image(image, "imhist")
    count = (2 if array.dtype == bool else 256) if bins is None else as_count(bins, "the number of bins", 1)
    return simplify(_histogram(array, count)[:, None]), simplify(np.linspace(*class_range(array.dtype), count)[:, None])


@builtin(returns="number")
def entropy(image: Any) -> float:
    """entropy(I): the bits a pixel in the 256-bin histogram."""
    array = as_image(image, "entropy")
    shares = _histogram(array) / max(array.size, 1)
    return float(-(shares[shares > 0] * np.log2(shares[shares > 0])).sum()) + 0.0


@builtin(outputs="several")
def graythresh(image: Any) -> tuple[float, float]:
    """[level, effectiveness] = graythresh(I): Otsu's threshold, from 0 to 1."""
    counts, levels = _histogram(as_image(image, "graythresh")), np.arange(256.0)
    if np.count_nonzero(counts) < 2:
        return 0.0, 0.0
    below, moment, total = counts.cumsum(), (counts * levels).cumsum(), counts.sum()
    between = (moment[-1] * below / total - moment) ** 2 / np.where(
        below * (total - below) > 0, below * (total - below), np.inf
    )
    variance = counts @ (levels - moment[-1] / total) ** 2 / total
    return float(levels[between == between.max()].mean() / 255), float(between.max() / variance)


def _above(image: AnyArray, level: Any) -> Any:
    black, white = class_range(image.dtype)
    return simplify(image.copy() if image.dtype == bool else image > black + (white - black) * level)


@builtin
def im2bw(image: Any, *more: Any) -> Any:
    """im2bw(I, level), im2bw(RGB, level), im2bw(X, map, level): true where brighter than level, 0.5 by default."""
    if more and np.size(more[0]) > 1:
        image, more = ind2gray(image, more[0]), more[1:]
    [level] = padded("im2bw", more, [0.5])
    return _above(as_2d(im2gray(image)), SHARE(level, "the level"))


@builtin
def imbinarize(image: Any, level: Any = "global", *, Sensitivity: Any = 0.5, ForegroundPolarity: Any = "bright") -> Any:
    """imbinarize(I), imbinarize(I, level): true where brighter than level, which by default is Otsu's.

    imbinarize(I, 'adaptive', 'Sensitivity', s, 'ForegroundPolarity', 'dark') compares with the mean around each pixel.
    """
    from scipy.ndimage import uniform_filter

    array = as_image(image, "imbinarize")
    if not isinstance(level, str):
        levels = as_numeric(level)
    elif as_choice(level, "the method", ("global", "adaptive")) == "global":
        levels = as_numeric(graythresh(array, nargout=1))
    else:
        is_dark = as_choice(ForegroundPolarity, "ForegroundPolarity", ("bright", "dark")) == "dark"
        share = SHARE(Sensitivity, "Sensitivity")
        means = uniform_filter(to_unit(array), [side // 16 * 2 + 1 for side in array.shape], mode="nearest")
        levels = (means * (0.4 + share if is_dark else 1.6 - share)).clip(0, 1)
    if levels.size != 1 and levels.shape != array.shape:
        raise ShapeError("imbinarize needs one level, or one for each pixel")
    return _above(array, levels)


@builtin(outputs="several")
def histeq(image: Any, levels: Any = 64) -> tuple[Any, ...]:
    """[J, T] = histeq(I, n), histeq(I, hgram): a flat histogram of n levels, or one like hgram."""
    array = as_image(image, "histeq")
    if np.size(levels) == 1:
        require_memory(1024 * (count := as_count(levels, "the number of levels", 2)), "histeq", "Use fewer levels.")
        wanted = np.ones(count)
    else:
        wanted = as_numeric(levels).astype(float).ravel()
    if not ((wanted >= 0).all() and wanted.sum() > 0):
        raise InvalidValueError("histeq's histogram must have counts of 0 or more, and not only 0")
    counts = _histogram(array)
    # Each grey goes to the first level that has room for all darker pixels and half of its own.
    reached = counts.cumsum() - np.pad(counts[1:-1], 1) / 2 - array.size * np.sqrt(np.finfo(float).eps)
    transform = np.searchsorted(wanted.cumsum() * array.size / wanted.sum(), reached) / (len(wanted) - 1)
    return from_unit(transform[_bins(array, 256)], array.dtype), transform[None]


@builtin
def stretchlim(image: Any, tolerance: Any = 0.01) -> Any:
    """stretchlim(I, tol): for each channel, the limits that leave the share tol of the pixels outside each."""
    array, (low, high) = np.atleast_3d(as_image(image, "stretchlim")), pair(tolerance)
    high = 1 - low if np.size(tolerance) == 1 else high
    count, limits = 256 if array.dtype == np.uint8 else 65536, []
    for plane in np.moveaxis(array, 2, 0):
        shares = _histogram(plane, count).cumsum() / max(plane.size, 1)
        first, last = np.argmax(shares > low), np.argmax(shares >= high)
        limits.append([first / (count - 1), last / (count - 1)] if first < last else [0.0, 1.0])
    return np.array(limits).T


def _limits(value: Any, channels: int) -> AnyArray:
    limits = as_numeric(value).astype(float)
    if not (limits.size == 2 or limits.shape == (2, channels)) or not ((limits >= 0) & (limits <= 1)).all():
        raise InvalidValueError("imadjust's limits are [low; high], from 0 to 1, with one column or one a channel")
    return limits.reshape(2, -1)


@builtin
def imadjust(image: Any, *more: Any) -> Any:
    """imadjust(I), imadjust(I, [low high], [bottom top], gamma): stretch the contrast."""
    array = as_image(image, "imadjust") if more else as_plane(image, "imadjust")
    given, wanted, gamma = padded("imadjust", more or [stretchlim(array)], [[0, 1], [0, 1], 1])
    channels = np.atleast_3d(array).shape[2]
    (low, high), (bottom, top), powers = _limits(given, channels), _limits(wanted, channels), as_numeric(gamma).ravel()
    if (low >= high).any() or (powers < 0).any() or len(powers) not in (1, channels):
        raise InvalidValueError("imadjust needs low below high, and one gamma of 0 or more, or one a channel")
    stretched = ((to_unit(array).clip(low, high) - low) / (high - low)) ** powers
    return from_unit(stretched * (top - bottom) + bottom, array.dtype)


@builtin(effects=["random"])
def imnoise(image: Any, kind: Any = "gaussian", *more: Any) -> Any:
    """imnoise(I, 'gaussian', mean, variance), imnoise(I, 'salt & pepper', density), imnoise(I, 'speckle', variance)."""
    array = as_image(image, "imnoise")
    values, name = to_unit(array), as_choice(kind, "the kind of noise", ("gaussian", "salt & pepper", "speckle"))
    if name == "gaussian":
        mean, variance = padded("imnoise", more, [0, 0.01])
        values += FINITE_NOT_NEGATIVE(variance, "the variance") ** 0.5 * randn(array.shape) + as_number(
            mean, "the mean"
        )
    else:
        amount = FINITE_NOT_NEGATIVE(padded("imnoise", more, [0.05])[0], "the amount of noise")
        draws = rand(array.shape)
        speckled = values + (12 * amount) ** 0.5 * values * (draws - 0.5)
        values = speckled if name == "speckle" else np.where(draws < amount, draws >= amount / 2, values)
    return from_unit(values.clip(0, 1), array.dtype)
