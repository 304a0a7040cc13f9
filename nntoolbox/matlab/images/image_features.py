"""Local statistics, gradients and projections of an image, as a network's inputs."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import ShapeError
from nntoolbox.matlab.images.filters import correlated, framed
from nntoolbox.matlab.images.image_classes import as_image, as_plane, in_class, size_pair, to_unit
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.matlab.numeric_arguments import as_float, as_switch, as_vector, column, row
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice

__all__ = [
    "colfilt", "entropyfilt", "extractHOGFeatures", "extractLBPFeatures", "imgradient", "imgradientxy", "nlfilter",
    "ordfilt2", "radon", "rangefilt", "stdfilt",
]  # fmt: skip

_ACROSS = {"sobel": np.outer([1, 2, 1], [-1, 0, 1]), "prewitt": np.outer([1, 1, 1], [-1, 0, 1])}


def _windows(image: AnyArray, shape: Any, filling: Any) -> AnyArray:
    require_memory(image.size * math.prod(shape), "so many neighbourhoods", "Use smaller ones.")
    return np.lib.stride_tricks.sliding_window_view(framed(image, shape, filling), shape, (0, 1))


def _neighbours(image: AnyArray, domain: Any, filling: Any = "symmetric", side: int = 3) -> AnyArray:
    """Each pixel's neighbours, along a new last axis."""
    chosen = np.ones((side, side), bool) if domain is None else as_plane(domain, "the neighbourhood") != 0
    return np.asarray(_windows(image, chosen.shape, filling)[..., chosen])


@builtin
def ordfilt2(image: Any, order: Any, domain: Any, filling: Any = "zeros") -> Any:
    """ordfilt2(A, k, domain, 'zeros' | 'symmetric'): the k-th smallest of each pixel's neighbours."""
    is_zeros = as_choice(filling, "the padding", ("zeros", "symmetric")) == "zeros"
    near, at = _neighbours(as_plane(image, "ordfilt2"), domain, 0 if is_zeros else "symmetric"), as_count(order, "k", 1)
    return simplify(np.partition(near, at - 1)[..., at - 1].copy())


@builtin
def stdfilt(image: Any, domain: Any = None) -> Any:
    """stdfilt(I), stdfilt(I, nhood): the standard deviation around each pixel."""
    around = _neighbours(as_image(image, "stdfilt").astype(float), domain)
    return simplify(around.std(-1, ddof=1) if around.shape[-1] > 1 else np.zeros(around.shape[:-1]))


@builtin
def rangefilt(image: Any, domain: Any = None) -> Any:
    """rangefilt(I), rangefilt(I, nhood): the greatest less the least value around each pixel."""
    array = as_image(image, "rangefilt")
    return in_class(np.ptp(_neighbours(array.astype(float), domain), -1), array.dtype)


@builtin
def entropyfilt(image: Any, domain: Any = None) -> Any:
    """entropyfilt(I), entropyfilt(I, nhood): the entropy of 256 grey levels around each pixel, by default 9 by 9."""
    levels = np.floor(255 * to_unit(as_image(image, "entropyfilt")).clip(0, 1) + 0.5).astype(np.uint8)
    near = np.sort(_neighbours(levels, domain, side=9))
    n = near.shape[-1]
    weighted = np.arange(n + 1) * np.log2(np.arange(n + 1).clip(1))
    run, total = np.ones(levels.shape, int), np.zeros(levels.shape)
    for at in range(1, n):
        run = run * (near[..., at] == near[..., at - 1]) + 1
        total += weighted[run] - weighted[run - 1]
    return simplify((math.log2(n) - total / n).clip(0))


def _function(given: Any) -> Any:
    return function_named(given) if isinstance(given, str) else given


@builtin(effects=["calls"])
def nlfilter(image: Any, size: Any, function: Any) -> Any:
    """nlfilter(A, [m n], fun): the number that fun gives for the block around each pixel."""
    blocks, function = _windows(as_plane(image, "nlfilter"), size_pair(size), 0), _function(function)
    return simplify(np.array([[np.ravel(call(function, each.copy()))[0] for each in line] for line in blocks]))


@builtin(effects=["calls"])
def colfilt(image: Any, size: Any, kind: Any, function: Any) -> Any:
    """colfilt(A, [m n], 'sliding', fun): as nlfilter, but fun is given every block at once, as columns."""
    as_choice(kind, "the kind of block", ["sliding"])
    array = as_plane(image, "colfilt")
    blocks = _windows(array, size_pair(size), 0).transpose(2, 3, 0, 1).reshape(-1, array.size, order="F")
    return simplify(np.reshape(call(_function(function), blocks), array.shape, order="F"))


@builtin(outputs="several")
def imgradientxy(image: Any, method: Any = "sobel") -> Outputs:
    """[Gx, Gy] = imgradientxy(I, 'sobel' | 'prewitt' | 'central' | 'intermediate'): the slopes across and down."""
    array, method = (
        as_plane(image, "imgradientxy").astype(float),
        as_choice(method, "the method", (*_ACROSS, "central", "intermediate")),
    )
    if method in _ACROSS:
        return tuple(simplify(correlated(array, each, "replicate")) for each in (_ACROSS[method], _ACROSS[method].T))
    if method == "central":
        return tuple(np.gradient(array)[::-1])
    return np.diff(array, axis=1, append=array[:, -1:]), np.diff(array, axis=0, append=array[-1:])


@builtin(outputs="several")
def imgradient(image: Any, method: Any = "sobel") -> Outputs:
    """[magnitude, degrees] = imgradient(I, method), imgradient(Gx, Gy): the methods are imgradientxy's."""
    across, down = map(as_float, imgradientxy(image, method, nargout=2) if isinstance(method, str) else (image, method))
    return simplify(np.hypot(across, down)), simplify(np.degrees(np.arctan2(-down, across)))


@builtin(outputs="several")
def radon(image: Any, degrees: Any = None) -> Outputs:
    """[R, xp] = radon(I, theta): the image's projection at each angle. Each pixel counts as four points."""
    array = as_plane(image, "radon").astype(float)
    centre = (np.array(array.shape) - 1) // 2
    reach, (down, across) = math.ceil(np.linalg.norm(array.shape - centre - 1)) + 1, np.nonzero(array)
    x, y = (
        (across - centre[1] + [[-0.25], [0.25]] * 2).ravel(),
        (centre[0] - down + np.repeat([[-0.25], [0.25]], 2, 0)).ravel(),
    )
    masses, length, projections = np.tile(array[down, across] / 4, 4), 2 * reach + 1, []
    for angle in np.radians(np.arange(180) if degrees is None else as_vector(degrees)):
        places = x * math.cos(angle) + y * math.sin(angle) + reach
        bins = places.astype(int)
        passed_on = masses * (places - bins)
        projections.append(np.bincount(bins, masses - passed_on, length) + np.bincount(bins + 1, passed_on, length))
    return simplify(np.transpose(projections)), column(np.arange(-reach, reach + 1.0))


def _shares(count: int, width: int) -> AnyArray:
    """How much of each pixel of a block goes to each of its cells, along one side."""
    return np.asarray((1 - np.abs((np.arange(count * width) + 0.5) / width - 0.5 - np.arange(count)[:, None])).clip(0))


@builtin
def extractHOGFeatures(
    image: Any,
    *,
    CellSize: Any = 8,
    BlockSize: Any = 2,
    BlockOverlap: Any = None,
    NumBins: Any = 9,
    UseSignedOrientation: Any = False,
) -> Any:
    """extractHOGFeatures(I, name, value): histograms of oriented gradients (Dalal and Triggs, 2005), as one row.

    The row is as long as MATLAB's, but its values may differ: train and test with features from the same program.

    Options
    -------
    CellSize, BlockSize, BlockOverlap, NumBins, UseSignedOrientation.
    """
    planes, bins = np.atleast_3d(as_image(image, "extractHOGFeatures").astype(float)), as_count(NumBins, "NumBins", 1)
    cell, block = np.array(size_pair(CellSize)), np.array(size_pair(BlockSize))
    step = cell * (block - (np.ceil(block / 2) if BlockOverlap is None else as_vector(BlockOverlap)).astype(int)).clip(
        1
    )
    if (planes.shape[:2] < cell * block).any():
        return np.empty((1, 0), np.float32)
    slopes = np.gradient(planes, axis=1) - 1j * np.gradient(planes, axis=0)
    slope = np.take_along_axis(slopes, np.abs(slopes).argmax(2)[..., None], 2)
    turn = 2 * math.pi if as_switch(UseSignedOrientation, "UseSignedOrientation") else math.pi
    apart = (np.angle(slope) / turn * bins - 0.5 - np.arange(bins) + bins / 2) % bins - bins / 2
    votes = np.abs(slope) * (1 - np.abs(apart)).clip(0)
    blocks = np.lib.stride_tricks.sliding_window_view(votes, tuple(cell * block), (0, 1))[:: step[0], :: step[1]]
    down, across = (_shares(n, w) * np.exp(-(np.linspace(-1, 1, n * w) ** 2) / 2) for n, w in zip(block, cell))
    found = (down @ blocks @ across.T).transpose(1, 0, 4, 3, 2).reshape(-1, bins * block.prod())
    for limit in (0.2, 1):
        found = np.minimum(found / (np.linalg.norm(found, axis=1, keepdims=True) + 1e-12), limit)
    return row(found.astype(np.float32))


@builtin
def extractLBPFeatures(
    image: Any,
    *,
    NumNeighbors: Any = 8,
    Radius: Any = 1,
    Upright: Any = True,
    CellSize: Any = None,
    Normalization: Any = "L2",
) -> Any:
    """extractLBPFeatures(I, name, value): histograms of uniform local binary patterns (Ojala and others, 2002).

    The row is as long as MATLAB's, but its order may differ: train and test with features from the same program.

    Options
    -------
    NumNeighbors, Radius, Upright, CellSize, Normalization.
    """
    from scipy.ndimage import shift

    array, n = as_plane(image, "extractLBPFeatures").astype(float), as_count(NumNeighbors, "NumNeighbors", 2)
    radius, circle = as_count(Radius, "Radius", 1), np.exp(2j * math.pi * np.arange(n) / n).round(12)
    bits = np.array([shift(array, (radius * z.imag, -radius * z.real), order=1) >= array - 1e-9 for z in circle])
    ones, starts = bits.sum(0), bits & ~np.roll(bits, 1, 0)
    is_upright = as_switch(Upright, "Upright")
    count = n * (n - 1) + 3 if is_upright else n + 2
    codes = ((ones - 1) * n + 1 + starts.argmax(0)).clip(0) if is_upright else ones
    codes = np.pad(
        np.where(starts.sum(0) > 1, count - 1, codes)[radius:-radius, radius:-radius], radius, constant_values=count
    )
    rows, columns = size_pair(array.shape if CellSize is None else CellSize)
    if rows > len(array) or columns > array.shape[1]:
        raise ShapeError("CellSize must be no larger than the image")
    cells = np.lib.stride_tricks.sliding_window_view(codes, (rows, columns))[::rows, ::columns].swapaxes(0, 1)
    found = np.array([np.bincount(each, minlength=count)[:count] for each in cells.reshape(-1, rows * columns)], float)
    if as_choice(Normalization, "Normalization", ("L2", "None")) == "L2":
        found /= np.linalg.norm(found, axis=1, keepdims=True).clip(1)
    return row(found.astype(np.float32))
