"""bwmorph: rules on each pixel's eight neighbours, which prepare characters for recognition."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.matlab.images.image_classes import as_plane
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice

__all__ = ["bwmorph"]

_Rule = Callable[[AnyArray, AnyArray], Any]
_FROM_THE_EAST = ((1, 2), (0, 2), (0, 1), (0, 0), (1, 0), (2, 0), (2, 1), (2, 2))


def _neighbours(shapes: AnyArray) -> AnyArray:
    framed, (height, width) = np.pad(shapes, 1), shapes.shape
    return np.array([framed[row : row + height, column : column + width] for row, column in _FROM_THE_EAST])


def _groups(around: AnyArray) -> Any:
    """How many runs of connected neighbours there are (Hilditch's crossing number)."""
    return (~around[::2] & (around[1::2] | np.roll(around[::2], -1, 0))).sum(0)


def _runs(around: AnyArray) -> Any:
    return (around & ~np.roll(around, 1, 0)).sum(0)


def _without_spurs(pixels: AnyArray, around: AnyArray) -> Any:
    """Of two ends that touch, one stays."""
    ends = pixels & (around.sum(0) == 1)
    return pixels & ~(ends & ~_neighbours(ends)[:4].any(0))


def _without_bars(pixels: AnyArray, around: AnyArray) -> Any:
    """Those that join the two sides of an H."""
    is_bar = (around[0] == around[4]) & (around[2] == around[6]) & (around[0] != around[2])
    return pixels & ~(is_bar & around[1::2].all(0))


def _thinned(pixels: AnyArray, around: AnyArray) -> Any:
    """One side's pass of Guo and Hall's thinning (1989)."""
    sides, corners = around[::2], around[1::2]
    following = np.roll(sides, -1, 0)
    count = np.minimum((sides | corners).sum(0), (corners | following).sum(0))
    is_inner = (around[1] | around[2] | ~around[7]) & around[0]
    return pixels & ~((_groups(around) == 1) & (count >= 2) & (count <= 3) & ~is_inner)


def _dilated(pixels: AnyArray, around: AnyArray) -> Any:
    return pixels | around.any(0)


def _eroded(pixels: AnyArray, around: AnyArray) -> Any:
    return pixels & around.all(0)


_THINNING: list[_Rule] = [_thinned, lambda pixels, around: _thinned(pixels, np.roll(around, 4, 0))]
_PASSES: dict[str, list[_Rule]] = {
    "thin": _THINNING,
    "skeleton": _THINNING,
    "spur": [_without_spurs],
    "hbreak": [_without_bars],
    "bridge": [lambda pixels, around: pixels | (_groups(around) > 1)],
    "endpoints": [lambda pixels, around: pixels & (_runs(around) <= 1) & ~around.all(0)],
    "branchpoints": [lambda pixels, around: pixels & (_runs(around) > 2)],
    "clean": [lambda pixels, around: pixels & around.any(0)],
    "fill": [lambda pixels, around: pixels | around[::2].all(0)],
    "remove": [lambda pixels, around: pixels & ~around[::2].all(0)],
    "majority": [lambda pixels, around: around.sum(0) + pixels >= 5],
    "dilate": [_dilated],
    "erode": [_eroded],
    "open": [_eroded, _dilated],
    "close": [_dilated, _eroded],
}


@builtin
def bwmorph(image: Any, operation: Any, times: Any = 1) -> Any:
    """bwmorph(BW, operation, n | Inf): 'thin', 'clean', 'fill', 'remove', 'majority', 'spur', 'bridge' ...

    'skel' is 'thin' here, and so has fewer branches than MATLAB's.
    """
    shapes, passes = as_plane(image, "bwmorph") != 0, _PASSES[as_choice(operation, "the operation", _PASSES)]
    most = min(as_number(times, "n"), shapes.size)  # A majority can swing for ever.
    for done in itertools.count():
        before = shapes
        for rule in passes if done < most else ():
            shapes = rule(shapes, _neighbours(shapes))
        if np.array_equal(before, shapes):
            break
    return simplify(shapes)
