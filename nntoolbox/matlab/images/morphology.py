"""Shapes in an image: dilation, erosion and connected regions."""

import itertools
import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, UnsupportedError
from nntoolbox.matlab.images.filters import framed
from nntoolbox.matlab.images.geometry import padded
from nntoolbox.matlab.images.image_classes import as_image, as_plane, class_range, in_class, size_pair
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.catalog.parameters import FINITE
from nntoolbox.values.arrays import as_count, as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.protocol import Value

__all__ = [
    "bwareafilt", "bwareaopen", "bwlabel", "bwperim", "getnhood", "imbothat", "imclose", "imdilate", "imerode",
    "imopen", "imtophat", "strel",
]  # fmt: skip

# The length of the diagonal lines whose sum best stands for a disk of radius 1 (Adams 1993).
_DIAGONAL_SHARE = math.sqrt(2) / (1 / math.tan(math.pi / 8) + 1 / math.sin(math.pi / 8))


@dataclass(frozen=True, eq=False)
class StructuringElement(Value):
    Neighborhood: AnyArray
    matlab_class = "strel"
    matlab_properties = ("Neighborhood",)

    def __str__(self) -> str:
        rows = ("    " + " ".join(map(str, 1 * row)) for row in self.Neighborhood)
        return "\n".join(["  strel with Neighborhood:", *rows])

    def matlab_display(self) -> str:
        return f"{self}\n"

    def saved_fields(self) -> dict[str, Any]:
        return {"Neighborhood": self.Neighborhood}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        return cls(as_2d(fields["Neighborhood"]) != 0)


@builtin
def strel(shape: Any, *more: Any) -> StructuringElement:
    """strel('disk', r, n), strel('square' | 'rectangle' | 'diamond' | 'octagon', size), strel(M),
    strel('line', length, angle): a structuring element.
    """
    if not isinstance(shape, str):
        shape, more = "arbitrary", (shape, *more)
    name = as_choice(shape, "the shape", ("disk", "square", "rectangle", "diamond", "octagon", "line", "arbitrary"))
    if len(more) not in {"disk": (1, 2), "line": (2,)}.get(name, (1,)):
        raise InvalidTypeError(f"strel('{name}', ...) cannot take {len(more)} more argument(s); see help strel")
    if name == "arbitrary":
        return StructuringElement(as_plane(more[0], "strel") != 0)
    require_memory(16 * np.max(more[0]) ** 2, "the structuring element", "Check its size.")
    if name in ("square", "rectangle"):
        return StructuringElement(np.ones(size_pair(more[0]), bool))
    if name == "line":
        return StructuringElement(_line(FINITE(more[0], "the length"), math.radians(FINITE(more[1], "the angle"))))
    radius = as_count(more[0], "the radius")
    lines = as_number(more[1], "n") if len(more) > 1 else 4
    if lines not in (0, 4):
        raise UnsupportedError(f"a disk can be exact (n = 0) or made of 4 lines, not of {lines:g}")
    is_octagon = name == "disk" and lines and radius >= 3
    y, x = np.abs(np.mgrid[-radius : radius + 1, -radius : radius + 1])
    if is_octagon:
        return StructuringElement((x + y <= 2 * (radius - 1 - math.floor(_DIAGONAL_SHARE * radius)))[1:-1, 1:-1])
    if name == "disk":
        return StructuringElement(x * x + y * y <= radius**2)
    return StructuringElement(x + y <= (radius if name == "diamond" else radius * 4 // 3))


def _line(length: float, angle: float) -> AnyArray:
    def nearest(values: Any) -> Any:
        return np.trunc(values + np.copysign(0.5, values)).astype(int)

    end = nearest(max(length - 1, 0) / 2 * np.array([-math.sin(angle), math.cos(angle)]))
    reach = np.abs(end)
    points = nearest(np.linspace(-end, end, 2 * reach.max() + 1)) + reach
    line = np.zeros(2 * reach + 1, bool)
    line[tuple(points.T)] = True
    return line


@builtin
def getnhood(element: Any) -> Any:
    """getnhood(se): a structuring element as a logical matrix."""
    return simplify((element if isinstance(element, StructuringElement) else strel(element)).Neighborhood.copy())


def _rectangles(footprint: AnyArray) -> list[tuple[int, int, int, int]]:
    """The width, height, top and left of rectangles that make up the footprint, the narrowest first."""
    rows, edges = np.diff(footprint.astype(np.int8), prepend=0, append=0).nonzero()
    runs = set(zip(rows[::2].tolist(), edges[::2].tolist(), edges[1::2].tolist()))
    rectangles = []
    for top, left, right in runs:
        if (top - 1, left, right) not in runs:
            height = next(count for count in itertools.count(1) if (top + count, left, right) not in runs)
            rectangles.append((right - left, height, top, left))
    return sorted(rectangles)


def _widened(extremes: AnyArray, length: int, wanted: int, axis: int, pick: Any) -> AnyArray:
    """From the extremes of runs of `length` pixels, those of `wanted` pixels. Each step can double the length."""
    extremes = extremes.swapaxes(0, axis)
    while length < wanted:
        step = min(length, wanted - length)
        extremes, length = pick(extremes[:-step], extremes[step:]), length + step
    return extremes.swapaxes(0, axis)


def _extreme(image: Any, element: Any, function: str, dilates: bool) -> Any:
    """The work grows with the element's side, not with its area."""
    array, footprint = as_image(image, function), as_2d(getnhood(element))
    # An even side is centred on the earlier of its two middles, so make it odd before it is reflected.
    footprint = padded(footprint, [(1 - side % 2, 0) for side in footprint.shape], 0)
    footprint = np.flip(footprint) if dilates else footprint
    low, high = (-np.inf, np.inf) if array.dtype.kind == "f" else class_range(array.dtype)
    pick, neutral = (np.maximum, low) if dilates else (np.minimum, high)
    result = np.full(array.shape, neutral, array.dtype)
    across, length = np.ascontiguousarray(framed(array, footprint.shape, neutral)), 1
    rows, columns = array.shape[:2]
    for width, height, top, left in _rectangles(footprint):
        across, length = _widened(across, length, width, 1, pick), width
        part = across[top : top + height - 1 + rows, left : left + columns]
        pick(result, _widened(part, 1, height, 0, pick), out=result)
    return simplify(result)


@builtin
def imdilate(image: Any, element: Any) -> Any:
    """imdilate(I, se): the greatest value under the element."""
    return _extreme(image, element, "imdilate", dilates=True)


@builtin
def imerode(image: Any, element: Any) -> Any:
    """imerode(I, se): the least value under the element."""
    return _extreme(image, element, "imerode", dilates=False)


@builtin
def imopen(image: Any, element: Any) -> Any:
    """imopen(I, se): erode, then dilate."""
    return imdilate(imerode(image, element), element)


@builtin
def imclose(image: Any, element: Any) -> Any:
    """imclose(I, se): dilate, then erode."""
    return imerode(imdilate(image, element), element)


@builtin
def imtophat(image: Any, element: Any) -> Any:
    """imtophat(I, se): what opening takes away."""
    array = as_image(image, "imtophat")
    return in_class(np.subtract(array, imopen(array, element), dtype=float), array.dtype)


@builtin
def imbothat(image: Any, element: Any) -> Any:
    """imbothat(I, se): what closing adds."""
    array = as_image(image, "imbothat")
    return in_class(np.subtract(imclose(array, element), array, dtype=float), array.dtype)


def _connectivity(neighbours: Any) -> AnyArray:
    if (count := as_number(neighbours, "the connectivity")) not in (4, 8):
        raise InvalidValueError(f"the connectivity must be 4 or 8, not {count:g}")
    return np.ones((3, 3), bool) if count == 8 else strel("diamond", 1).Neighborhood


def _labels(image: Any, neighbours: Any, function: str) -> tuple[AnyArray, int]:
    """Regions are numbered in the order in which they are met, column by column."""
    from scipy.ndimage import label

    labels, count = label(as_plane(image, function).T != 0, _connectivity(neighbours))
    return labels.T, count


@builtin(outputs="several")
def bwlabel(image: Any, neighbours: Any = 8) -> tuple[Any, ...]:
    """[L, count] = bwlabel(BW, 4 | 8): number the connected regions."""
    labels, count = _labels(image, neighbours, "bwlabel")
    return simplify(labels.astype(float)), float(count)


@builtin
def bwareaopen(image: Any, least: Any, neighbours: Any = 8) -> Any:
    """bwareaopen(BW, p, 4 | 8): without the regions of fewer than p pixels."""
    labels = _labels(image, neighbours, "bwareaopen")[0]
    return simplify((labels > 0) & (np.bincount(labels.ravel()) >= as_number(least, "the least area"))[labels])


@builtin
def bwareafilt(image: Any, wanted: Any, end: Any = "largest") -> Any:
    """bwareafilt(BW, n, 'largest' | 'smallest'), bwareafilt(BW, [least most]): n regions, or those of such areas."""
    labels = _labels(image, 8, "bwareafilt")[0]
    areas, limits = np.bincount(labels.ravel())[1:], as_2d(wanted).ravel()
    if len(limits) == 2:
        kept = np.flatnonzero((areas >= limits[0]) & (areas <= limits[1]))
    else:
        is_largest = as_choice(end, "the option", ("largest", "smallest")) == "largest"
        kept = np.argsort(-areas if is_largest else areas, kind="stable")[: as_count(wanted, "n")]
    return simplify(np.isin(labels, kept + 1))


@builtin
def bwperim(image: Any, neighbours: Any = 4) -> Any:
    """bwperim(BW, 4 | 8): the pixels on the rim of each region."""
    from scipy.ndimage import binary_erosion

    shapes = as_plane(image, "bwperim") != 0
    return simplify(shapes & ~binary_erosion(shapes, _connectivity(neighbours)))
