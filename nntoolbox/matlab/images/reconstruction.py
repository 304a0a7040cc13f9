"""Measures of binary images, and the morphology that grows a marker under a mask."""

import heapq
import itertools
from functools import partial
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.images.image_classes import as_plane, in_class
from nntoolbox.matlab.images.morphology import bwlabel
from nntoolbox.matlab.numeric_arguments import as_vector, column
from nntoolbox.values.arrays import as_count, as_number, as_positions
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.options import as_choice, split_flags
from nntoolbox.values.struct import Struct
from nntoolbox.values.texts import column_cell, row_cell

__all__ = [
    "bwarea", "bwboundaries", "bwconncomp", "bwdist", "bweuler", "imclearborder", "imextendedmax", "imextendedmin",
    "imfill", "imhmax", "imhmin", "imreconstruct", "imregionalmax", "imregionalmin", "poly2mask", "watershed",
]  # fmt: skip

_CLOCKWISE = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))


def _steps(neighbours: Any) -> tuple[tuple[int, int], ...]:
    if (count := as_number(neighbours, "the connectivity")) not in (4, 8):
        raise InvalidValueError(f"the connectivity must be 4 or 8, not {count:g}")
    return _CLOCKWISE[:: 8 // int(count)]


def _footprint(neighbours: Any) -> AnyArray:
    return np.array([[(i, j) in ((0, 0), *_steps(neighbours)) for j in (-1, 0, 1)] for i in (-1, 0, 1)])


def _labels(shapes: Any, neighbours: Any) -> AnyArray:
    return as_2d(bwlabel(shapes, neighbours, nargout=1)).astype(int)


def _grown(marker: AnyArray, mask: AnyArray, neighbours: Any) -> AnyArray:
    """Sweeps down, up, right and left carry each value as far as it goes, so few passes are needed."""
    if mask.dtype == bool:  # The shapes that the marker touches.
        labels = _labels(mask, neighbours)
        return np.asarray(mask & np.isin(labels, labels[marker > 0]), float)
    result, has_diagonals = np.minimum(marker, mask, dtype=float), len(_steps(neighbours)) == 8
    turned_masks = [np.rot90(mask, turn).astype(float, order="C") for turn in range(1, 5)]
    while True:
        before = result
        for limits in turned_masks:
            result = np.rot90(result).copy()  # Each line then lies together in memory.
            for above, line, limit in zip(result, result[1:], limits[1:]):
                np.maximum(line, above, out=line)
                if has_diagonals:
                    np.maximum(line[1:], above[:-1], out=line[1:])
                    np.maximum(line[:-1], above[1:], out=line[:-1])
                np.minimum(line, limit, out=line)
        if np.array_equal(result, before, equal_nan=True):
            return np.asarray(result)


@builtin
def imreconstruct(marker: Any, mask: Any, neighbours: Any = 8) -> Any:
    """imreconstruct(marker, mask, 4 | 8): the marker, dilated again and again but never above the mask."""
    seeds, limits = as_plane(marker, "imreconstruct"), as_plane(mask, "imreconstruct")
    if seeds.shape != limits.shape:
        raise ShapeError("imreconstruct needs a marker and a mask of one size")
    return in_class(_grown(seeds, limits, neighbours), limits.dtype)


@builtin
def imclearborder(image: Any, neighbours: Any = 8) -> Any:
    """imclearborder(I, 4 | 8): without the bright shapes that touch the border."""
    array = as_plane(image, "imclearborder")
    marker = array.astype(float)
    marker[1:-1, 1:-1] = -np.inf
    return in_class(array - _grown(marker, array, neighbours), array.dtype)


@builtin
def imfill(image: Any, *more: Any) -> Any:
    """imfill(I, 'holes'), imfill(I, 4 | 8, 'holes'), imfill(BW, [row column]): fill hollows, or flood from pixels."""
    from scipy.ndimage import binary_fill_holes

    array, (given, holes) = as_plane(image, "imfill"), split_flags(more, ["holes"])
    if given and not holes and array.dtype == bool:
        places = as_positions(given[0], "the pixels")
        labels = _labels(~array, given[1] if len(given) > 1 else 4)
        seeds = labels[tuple(places.T)] if places.shape[1] == 2 else labels.ravel("F")[places]
        return simplify(array | np.isin(labels, seeds))
    if array.dtype == bool:  # Far quicker than growing a marker.
        return simplify(binary_fill_holes(array, _footprint(given[0] if given else 4)))
    depths = -array.astype(float)
    marker = depths.copy()
    marker[1:-1, 1:-1] = -np.inf
    return in_class(0 - _grown(marker, depths, given[0] if given else 4), array.dtype)


@builtin
def imhmax(image: Any, height: Any, neighbours: Any = 8) -> Any:
    """imhmax(I, h, 4 | 8): with every peak lowered by h, so that lesser ones go."""
    array = as_plane(image, "imhmax")
    return in_class(_grown(array - np.float64(as_number(height, "h")), array, neighbours), array.dtype)


@builtin
def imhmin(image: Any, depth: Any, neighbours: Any = 8) -> Any:
    """imhmin(I, h, 4 | 8): with every hollow raised by h, so that lesser ones go."""
    array = as_plane(image, "imhmin")
    return in_class(-as_2d(imhmax(-array.astype(float), depth, neighbours)), array.dtype)


@builtin
def imregionalmax(image: Any, neighbours: Any = 8) -> Any:
    """imregionalmax(I, 4 | 8): the flat regions that are higher than all around them."""
    from scipy.ndimage import maximum_filter

    array = as_plane(image, "imregionalmax")
    ranks = np.unique(array, return_inverse=True)[1].reshape(array.shape)
    highest_near = partial(maximum_filter, footprint=_footprint(neighbours), mode="nearest")
    is_top = ranks == highest_near(ranks)
    is_shelf = ranks == highest_near(np.where(is_top, -1, ranks))  # Its flat region touches a higher pixel.
    labels = _labels(is_top, neighbours)
    return simplify(is_top & ~np.isin(labels, labels[is_shelf]))


@builtin
def imregionalmin(image: Any, neighbours: Any = 8) -> Any:
    """imregionalmin(I, 4 | 8): the flat regions that are lower than all around them."""
    return imregionalmax(-as_plane(image, "imregionalmin").astype(float), neighbours)


@builtin
def imextendedmax(image: Any, height: Any, neighbours: Any = 8) -> Any:
    """imextendedmax(I, h, 4 | 8): the regional maxima of imhmax."""
    return imregionalmax(imhmax(image, height, neighbours), neighbours)


@builtin
def imextendedmin(image: Any, depth: Any, neighbours: Any = 8) -> Any:
    """imextendedmin(I, h, 4 | 8): the regional minima of imhmin."""
    return imregionalmin(imhmin(image, depth, neighbours), neighbours)


def _quads(image: Any, function: str) -> tuple[AnyArray, float]:
    """How many 2-by-2 blocks have 0 to 4 pixels set, and how many have two on a diagonal (Gray, 1971)."""
    b = np.pad(as_plane(image, function) != 0, 1).astype(int)
    counts = b[:-1, :-1] + b[1:, :-1] + b[:-1, 1:] + b[1:, 1:]
    return np.bincount(counts.ravel(), minlength=5), float(np.sum((counts == 2) & (b[:-1, :-1] == b[1:, 1:])))


@builtin
def bwarea(image: Any) -> float:
    """bwarea(BW): the area of the shapes, allowing for their slanted edges."""
    counts, diagonal = _quads(image, "bwarea")
    return float(counts @ [0, 1 / 4, 1 / 2, 7 / 8, 1] + diagonal / 4)


@builtin
def bweuler(image: Any, neighbours: Any = 8) -> float:
    """bweuler(BW, 4 | 8): the number of shapes less the number of holes."""
    counts, diagonal = _quads(image, "bweuler")
    return float(counts[1] - counts[3] + (2 if len(_steps(neighbours)) == 4 else -2) * diagonal) / 4


@builtin
def bwdist(image: Any, method: Any = "euclidean") -> Any:
    """bwdist(BW, 'euclidean' | 'cityblock' | 'chessboard'): each pixel's distance to the nearest that is set."""
    from scipy import ndimage

    empty, method = (
        as_plane(image, "bwdist") == 0,
        as_choice(method, "the method", ("euclidean", "cityblock", "chessboard")),
    )
    found = (
        ndimage.distance_transform_edt(empty)
        if method == "euclidean"
        else ndimage.distance_transform_cdt(empty, method)
    )
    return in_class(np.where(empty.all(), np.inf, found), np.float32)


@builtin
def bwconncomp(image: Any, neighbours: Any = 8) -> Struct:
    """bwconncomp(BW, 4 | 8): the connected regions, as NumObjects and PixelIdxList."""
    labels = _labels(image, neighbours)
    _, *regions, _ = np.split(labels.ravel("F").argsort(kind="stable") + 1.0, np.bincount(labels.ravel()).cumsum())
    return Struct(
        Connectivity=float(len(_steps(neighbours))),
        ImageSize=np.array([labels.shape], float),
        NumObjects=float(len(regions)),
        PixelIdxList=row_cell(map(column, regions)),
    )


def rim_of(shape: AnyArray, steps: tuple[tuple[int, int], ...] = _CLOCKWISE) -> AnyArray:
    """Clockwise from the top of the first column, and back to it. `shape` has an empty frame."""
    j, i = divmod(int(shape.T.argmax()), len(shape))
    way, count = 0, len(steps)
    walk: dict[tuple[int, int, int], None] = {}
    while True:
        ways = ((way + turn - count // 4) % count for turn in range(count))
        way = next((each for each in ways if shape[i + steps[each][0], j + steps[each][1]]), -1)
        if way < 0 or (i, j, way) in walk:
            return np.array([*([each[:2] for each in walk] or [(i, j)]), (i, j)], float)
        walk[i, j, way] = None
        i, j = i + steps[way][0], j + steps[way][1]


@builtin(outputs="several", size_varies=True)
def bwboundaries(image: Any, *options: Any) -> Outputs:
    """[B, L, count] = bwboundaries(BW, 4 | 8, 'noholes'): the rim of each shape and then each hole, as [row column]."""
    from scipy import ndimage

    numbers, flags = split_flags(options, ("holes", "noholes"))
    (neighbours,), shapes = numbers or [8], as_plane(image, "bwboundaries") != 0
    labels, rims, other = _labels(shapes, neighbours), [], 12 - len(_steps(neighbours))
    count = labels.max()
    if "noholes" not in flags:
        holes = _labels(ndimage.binary_fill_holes(shapes, _footprint(other)) & ~shapes, other)
        labels = np.where(holes, holes + count, labels)
    for number, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
        rim = rim_of(np.pad(labels[rows, columns] == number, 1), _steps(neighbours))
        rims.append(rim + np.array([rows.start, columns.start]))
    return column_cell(rims), simplify(labels * 1.0), float(count)


@builtin
def poly2mask(x: Any, y: Any, rows: Any, columns: Any) -> Any:
    """poly2mask(x, y, m, n): the pixels whose centres are in the polygon. On its edge, MATLAB may choose otherwise."""
    down, across = np.ogrid[1 : as_count(rows, "m") + 1, 1 : as_count(columns, "n") + 1]
    mask, corners = np.zeros((down.size, across.size), bool), np.column_stack([as_vector(x), as_vector(y)])
    for (x0, y0), (x1, y1) in zip(corners, np.roll(corners, 1, 0)):
        mask ^= ((y0 < down) != (y1 < down)) & (across > x0 + (down - y0) * (x1 - x0) / (y1 - y0))
    return simplify(mask)


@builtin
def watershed(image: Any, neighbours: Any = 8) -> Any:
    """L = watershed(I, 4 | 8): the number of each basin, and 0 on the ridges between them, by Meyer's flooding."""
    plane = as_plane(image, "watershed").astype(float)
    if np.isnan(plane).any():
        raise InvalidValueError("watershed needs an image with no NaN")
    seeds = np.pad(_labels(imregionalmin(plane, neighbours), neighbours), 1)
    labels, heights = seeds.ravel("F").tolist(), np.pad(plane, 1).ravel("F").tolist()
    is_waiting = (np.pad(np.ones(plane.shape, bool), 1) & (seeds == 0)).ravel("F").tolist()
    steps, turns = sorted(down + across * len(seeds) for down, across in _steps(neighbours)), itertools.count()
    shore: list[tuple[float, int, int]] = []

    def spread(place: int, level: float) -> None:
        for step in steps:
            if is_waiting[near := place + step]:
                is_waiting[near] = False
                heapq.heappush(shore, (max(heights[near], level), next(turns), near))

    for place in np.flatnonzero(labels).tolist():
        spread(place, heights[place])
    while shore:
        level, _, place = heapq.heappop(shore)
        if len(basins := {labels[place + step] for step in steps} - {0}) == 1:
            labels[place] = basins.pop()
            spread(place, level)
    return simplify(
        np.array(labels, np.min_scalar_type(seeds.max())).reshape(seeds.shape, order="F")[1:-1, 1:-1].copy()
    )
