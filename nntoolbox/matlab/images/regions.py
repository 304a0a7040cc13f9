"""The sizes and shapes of an image's regions."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import require_memory
from nntoolbox.matlab.images.image_classes import as_plane
from nntoolbox.matlab.images.morphology import bwlabel
from nntoolbox.values.arguments import as_names
from nntoolbox.values.builtin import builtin
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray

__all__ = ["regionprops"]

_BASIC_PROPERTIES = ("Area", "Centroid", "BoundingBox")
_AXES = ("MajorAxisLength", "MinorAxisLength", "Eccentricity", "Orientation")
_CLOCKWISE = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))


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
    pixels = set(map(tuple, np.argwhere(shape).tolist()))
    place, way = min(pixels, default=(0, 0)), 0
    walk: dict[tuple[Any, int], None] = {}
    while True:
        ways = ((way + turn) % 8 for turn in range(-2, 6))
        way = next((at for at in ways if (place[0] + _CLOCKWISE[at][0], place[1] + _CLOCKWISE[at][1]) in pixels), -1)
        if way < 0 or (place, way) in walk:
            break
        walk[place, way] = None
        place = place[0] + _CLOCKWISE[way][0], place[1] + _CLOCKWISE[way][1]
    steps = np.abs(np.array([_CLOCKWISE[way] for _, way in walk]).reshape(-1, 2))
    corners = (steps != np.roll(steps, 1, 0)).any(1).sum()
    return float(np.where(steps.all(1), 1.406, 0.980).sum() - 0.091 * corners)


@builtin
def regionprops(image: Any, *names: Any) -> Any:
    """regionprops(BW | L, 'Area', 'Centroid', 'Perimeter', 'Eccentricity' ...): a struct for each region."""
    from scipy.ndimage import find_objects

    array = as_plane(image, "regionprops")
    known = (*_BASIC_PROPERTIES, *_AXES, "Image", "EquivDiameter", "Extent", "PixelIdxList", "PixelList", "Perimeter")
    labels = np.nan_to_num(as_2d(bwlabel(array, nargout=1)) if array.dtype == bool else array).astype(int).clip(0)
    require_memory(64 * labels.max(), "so many regions", "Give a logical image, or labels from bwlabel.")
    asked = {
        as_choice(name, "a property", (*known, "basic")) for each in names for name in as_names(each, "a property")
    }
    asked |= set(_BASIC_PROPERTIES if "basic" in asked or not asked else ())
    fields = tuple(name for name in known if name in asked)
    regions = np.empty((labels.max(), 1), object)
    for number, box in enumerate(find_objects(labels)):
        rows, columns = box or (slice(0, 0), slice(0, 0))
        shape = labels[rows, columns] == number + 1
        area, corner = float(shape.sum()), np.array([[columns.start, rows.start]])
        facts = {
            "Area": area,
            "Centroid": corner + 1 + np.argwhere(shape).sum(axis=0)[::-1] / (area or np.nan),
            "BoundingBox": np.append(corner + 0.5, shape.shape[::-1])[None],
            "Image": simplify(shape),
            "Extent": area / (shape.size or np.nan),
            "EquivDiameter": math.sqrt(4 * area / math.pi),
        }
        if asked.intersection(_AXES):
            facts |= zip(_AXES, _ellipse(shape))
        if asked.intersection(("PixelIdxList", "PixelList")):
            pixels = np.argwhere(shape.T) + corner + 1.0
            facts |= {"PixelList": pixels, "PixelIdxList": simplify((pixels[:, :1] - 1) * len(labels) + pixels[:, 1:])}
        if "Perimeter" in asked:
            facts["Perimeter"] = _perimeter(shape)
        regions[number, 0] = Struct({name: facts[name] for name in fields})
    return regions.item() if regions.size == 1 else StructArray(regions, fields)
