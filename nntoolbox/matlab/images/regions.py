"""The sizes and shapes of an image's regions."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from nntoolbox.matlab.containers.tables import struct2table
from nntoolbox.matlab.images.image_classes import as_plane
from nntoolbox.matlab.images.morphology import bwlabel
from nntoolbox.matlab.images.reconstruction import bweuler, imfill, rim_of
from nntoolbox.matlab.numeric_arguments import as_integers, column
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arguments import as_names
from nntoolbox.values.arrays import as_positions
from nntoolbox.values.builtin import builtin
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray

__all__ = ["regionprops"]

_BASIC_PROPERTIES = ("Area", "Centroid", "BoundingBox")


def _ellipse(shape: AnyArray) -> tuple[float, ...]:
    """That with the region's second moments. A pixel's own is 1/12."""
    if not shape.any():
        return 0.0, 0.0, 0.0, 0.0
    moments = np.cov(np.nonzero(shape), bias=True) + np.eye(2) / 12
    minor, major = (4 * np.sqrt(np.linalg.eigvalsh(moments))).tolist()
    angle = math.atan2(0 - 2 * moments[0, 1], moments[1, 1] - moments[0, 0]) / 2
    return major, minor, math.sqrt(1 - (minor / major) ** 2), math.degrees(angle)


def _perimeter(shape: AnyArray) -> float:
    """A walk round the rim, whose steps and corners are weighed as by Vossepoel and Smeulders (1982)."""
    steps = np.abs(np.diff(rim_of(np.pad(shape, 1)), axis=0))
    if not steps.any():
        return 0.0
    corners = (steps != np.roll(steps, 1, 0)).any(1).sum()
    return float(np.where(steps.all(1), 1.406, 0.980).sum() - 0.091 * corners)


def _convex_area(shape: AnyArray) -> float:
    """The pixels whose centres lie in the hull of the middles of the region's pixels' sides."""
    from scipy.spatial import ConvexHull

    if not shape.any():
        return 0.0
    sides = np.argwhere(shape)[:, None] + [[0.5, 0], [-0.5, 0], [0, 0.5], [0, -0.5]]
    is_inside, rows, columns = np.ones(shape.shape, bool), np.arange(len(shape))[:, None], np.arange(shape.shape[1])
    for down, across, offset in ConvexHull(sides.reshape(-1, 2)).equations:
        is_inside &= down * rows + across * columns + offset < 1e-9
    return float(is_inside.sum())


class _Region:
    """Its capitalised attributes are the properties. Each is worked out when it is first read."""

    def __init__(self, labels: AnyArray, number: int, box: Any, tones: Any) -> None:
        rows, columns = box or (slice(0, 0), slice(0, 0))
        self.shape, self.corner = labels[rows, columns] == number, np.array([[columns.start, rows.start]])
        self.height, self.tones = len(labels), None if tones is None else tones[rows, columns].T[self.shape.T]

    ellipse = cached_property(lambda self: _ellipse(self.shape))
    Area = cached_property(lambda self: float(self.shape.sum()))
    Centroid = property(lambda self: self.PixelList.sum(0, keepdims=True) / (self.Area or np.nan))
    BoundingBox = property(lambda self: np.append(self.corner + 0.5, self.shape.shape[::-1])[None])
    MajorAxisLength = property(lambda self: self.ellipse[0])
    MinorAxisLength = property(lambda self: self.ellipse[1])
    Eccentricity = property(lambda self: self.ellipse[2])
    Orientation = property(lambda self: self.ellipse[3])
    ConvexArea = cached_property(lambda self: _convex_area(self.shape))
    Circularity = property(lambda self: float(np.divide(4 * math.pi * self.Area, self.Perimeter**2)))
    Image = property(lambda self: simplify(self.shape))
    FilledImage = property(lambda self: imfill(self.shape, 8, "holes") if self.Area else self.shape)
    FilledArea = property(lambda self: float(np.sum(self.FilledImage)))
    EulerNumber = property(lambda self: bweuler(self.shape) if self.Area else 0.0)
    EquivDiameter = property(lambda self: math.sqrt(4 * self.Area / math.pi))
    Solidity = property(lambda self: self.Area / (self.ConvexArea or math.nan))
    Extent = property(lambda self: self.Area / (self.shape.size or math.nan))
    PixelIdxList = property(lambda self: simplify((self.PixelList[:, :1] - 1) * self.height + self.PixelList[:, 1:]))
    PixelList = cached_property(lambda self: np.argwhere(self.shape.T) + self.corner + 1.0)
    Perimeter = cached_property(lambda self: _perimeter(self.shape))
    PixelValues = property(lambda self: column(self.tones))
    MeanIntensity = property(lambda self: float(self.tones.sum(dtype=float) / (self.Area or np.nan)))


_PROPERTIES = [name for name in vars(_Region) if name[0].isupper()]
_OF_TONES = ("PixelValues", "MeanIntensity")


def _labels_of(image: Any) -> AnyArray:
    if isinstance(image, Struct):  # From bwconncomp.
        labels = np.zeros(as_integers(image.ImageSize, "ImageSize")[::-1], int)
        for number, pixels in enumerate(image.PixelIdxList, 1):
            labels.flat[as_positions(pixels, "the pixels", labels.size).ravel()] = number
        return labels.T
    array = as_plane(image, "regionprops")
    return np.nan_to_num(as_2d(bwlabel(array, nargout=1)) if array.dtype == bool else array).astype(int).clip(0)


@builtin
def regionprops(first: Any, *more: Any) -> Any:
    """regionprops(BW | L | CC, 'Area', 'Centroid', 'Solidity' ... | 'basic' | 'all'): a struct for each region.

    regionprops(BW, I, 'MeanIntensity') measures I too, and regionprops('table', BW, ...) gives a table.
    """
    from scipy.ndimage import find_objects

    is_table = isinstance(first, str) and as_choice(first, "the output", ("struct", "table")) == "table"
    image, *names = more if isinstance(first, str) else (first, *more)
    labels = _labels_of(image)
    tones = as_plane(names.pop(0), "regionprops") if names and np.shape(names[0]) == labels.shape else None
    require_memory(64 * labels.max(), "so many regions", "Give a logical image, or labels from bwlabel.")
    known = [name for name in _PROPERTIES if tones is not None or name not in _OF_TONES]
    asked = {
        as_choice(name, "a property", (*known, "basic", "all"))
        for each in names
        for name in as_names(each, "a property")
    }
    asked |= set(known if "all" in asked else _BASIC_PROPERTIES if "basic" in asked or not asked else ())
    fields = tuple(name for name in known if name in asked)
    regions = np.empty((labels.max(), 1), object)
    for at, box in enumerate(find_objects(labels)):
        region = _Region(labels, at + 1, box, tones)
        regions[at, 0] = Struct({name: getattr(region, name) for name in fields})
    if is_table:
        return struct2table(StructArray(regions, fields))
    return regions.item() if regions.size == 1 else StructArray(regions, fields)
