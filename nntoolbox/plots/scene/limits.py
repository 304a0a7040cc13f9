"""Where each object lies, and the round limits that MATLAB would put about them."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from nntoolbox.plots.scene.handles import Handle
from nntoolbox.values.arrays import Array

Span = tuple[float, float]


def round_step(span: float, most: int = 10) -> float:
    """The least of 1, 2, 5, 10, 20 ... that cuts `span` into at most `most` parts."""
    unit = 10.0 ** math.floor(math.log10(span / most))
    return next(unit * each for each in (1, 2, 5, 10) if span <= most * unit * each * (1 + 1e-9))


def finite_span(arrays: Iterable[Any], positive: bool = False) -> Span | None:
    parts = [np.ravel(each) for each in arrays]
    values = parts[0] if len(parts) == 1 else np.concatenate([np.empty(0), *parts])
    if values.size and not positive:
        low, high = float(values.min()), float(values.max())
        if math.isfinite(high - low):
            return low, high
    values = values[np.isfinite(values) & (values > 0) if positive else np.isfinite(values)]
    return (float(values.min()), float(values.max())) if values.size else None


def widened(span: Span) -> Span:
    low, high = span
    margin = 0.0 if high - low > 1e-13 * abs(high) + 1e-290 else max(1.0, 1e-6 * abs(high))
    return low - margin, high + margin


def rounded(span: Span | None, is_log: bool, method: str) -> Span:
    if span is None:
        return (0.1, 1.0) if is_log else (0.0, 1.0)
    low, high = widened((math.log10(span[0]), math.log10(span[1])) if is_log else span)
    if method == "padded":
        low, high = low - 0.07 * (high - low), high + 0.07 * (high - low)
    elif method == "tickaligned" and math.isfinite(high - low):
        step = 1.0 if is_log else round_step(high - low)
        low, high = (float(f"{k * step:.15g}") for k in (math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)))
    return (10.0 ** max(low, -307), 10.0 ** min(high, 308)) if is_log else (low, high)


def bar_boxes(bar: Handle) -> tuple[Array, float, Array, Array]:
    """The centres, width, starts and ends of one series' bars or area, among the others of its group."""
    x, y, group = bar.vector("XData"), bar.vector("YData"), vars(bar).get("group", [bar])
    place, start = group.index(bar), np.full(len(y), bar.value("BaseValue"))
    gaps = np.diff(np.unique(x[np.isfinite(x)]))
    width = float(gaps.min()) if gaps.size else 1.0
    if bar.kind == "area" or bar.value("BarLayout") == "stacked":
        if place:
            below = np.nan_to_num([each.vector("YData") for each in group[:place]])
            start = (below if bar.kind == "area" else below * ((below < 0) == (y < 0))).sum(axis=0)
            y = start + y
    elif len(group) > 1:
        width *= min(0.8, len(group) / (len(group) + 1.5)) / len(group)
        x = x + (place - (len(group) - 1) / 2) * width
    return x, width * bar.values.get("BarWidth", 0.8), start, y


def image_edges(image: Handle) -> list[Span]:
    edges = []
    for name, pixels in zip(("XData", "YData"), image.value("CData").shape[1::-1]):
        centres = image.vector(name) if image.vector(name).size else np.ones(1)
        step = (centres[-1] - centres[0]) / max(pixels - 1, 1) or 1.0
        edges.append((centres[0] - step / 2, centres[0] + step * (pixels - 0.5)))
    return edges


def arrows(quiver: Handle) -> list[Array]:
    """Each arrow's extent along x, y and z, scaled so that they do not overlap."""
    parts = [quiver.vector(name) for name in ("UData", "VData", "WData") if quiver.vector(name).size]
    longest = finite_span([np.sqrt(sum(each**2 for each in parts))]) if parts else None
    if not (quiver.is_on("AutoScale") and longest and longest[1]):
        return parts
    spans = [finite_span([quiver.vector(name)]) or (0, 0) for name in ("XData", "YData")]
    spacing = math.hypot(*(high - low for low, high in spans)) / math.sqrt(len(parts[0])) or longest[1]
    return [each * quiver.value("AutoScaleFactor") * spacing / longest[1] for each in parts]


def reach(node: Handle, axis: str) -> list[Any]:
    """Arrays that hold an object's least and greatest coordinate along 'X', 'Y' or 'Z'."""
    kind, index = node.kind, "XYZ".index(axis)
    if kind == "text":
        return []
    if kind in ("bar", "area", "histogram", "image", "rectangle", "constantline"):
        return [] if axis == "Z" else _flat_reach(node, index)
    data = node.vector(axis + "Data")
    if kind == "stem" and axis == ("Z" if node.vector("ZData").size else "Y"):
        return [data, node.value("BaseValue")]
    if kind == "contour" and axis == "Z" and node.value("ZLocation") != "levels":
        return []
    if kind == "quiver" and data.size:
        return [data, data + arrows(node)[index]]
    if kind == "errorbar" and axis != "Z" and node.vector(axis + "NegativeDelta").size == data.size:
        return [data - abs(node.vector(axis + "NegativeDelta")), data + abs(node.vector(axis + "PositiveDelta"))]
    return [data]


def is_horizontal(node: Handle) -> bool:
    return node.values.get("Horizontal") == "on" or node.values.get("Orientation") == "horizontal"


def _flat_reach(node: Handle, index: int) -> list[Any]:
    if node.kind == "image":
        return [image_edges(node)[index]]
    if node.kind == "rectangle":
        return [np.cumsum(node.vector("Position")[index::2])]
    if node.kind == "constantline":
        return [node.value("Value")] if node.value("InterceptAxis") == "xy"[index] else []
    is_along_bars = (index == 0) == is_horizontal(node)
    if node.kind == "histogram":
        return [node.vector("Values"), 0.0] if is_along_bars else [node.vector("BinEdges")]
    x, width, start, end = bar_boxes(node)
    if is_along_bars:
        return [start, end]
    return [x - 0.8 * width, x + 0.8 * width] if node.kind == "bar" else [x]


def mapped_values(node: Handle) -> Any:
    """The numbers that an object shows through the colour map, or None if it gives its colours outright."""
    if node.kind == "contour":
        return node.vector("LevelList")
    data = node.values.get("CData")
    if data is None or data.ndim == 3 or not data.size or node.values.get("CDataMapping") == "direct":
        return None
    is_rgb = data.shape[1] == 3 and (len(data) > 1 or node.kind == "bar" or node.vector("XData").size != 3)
    return None if node.kind in ("scatter", "bar") and is_rgb else data


def grids(node: Handle) -> list[Array]:
    """A surface's or a contour's x, y and z, as matrices of one size."""
    x, y, z = (node.value(axis + "Data") for axis in "XYZ")
    x, y = x.reshape(1, -1) if 1 in x.shape else x, y.reshape(-1, 1) if 1 in y.shape else y
    return list(np.broadcast_arrays(x, y, z))


def contour_levels(heights: Array, step: float = 0) -> Array:
    """Round heights within the range of a surface."""
    low, high = widened(finite_span([heights]) or (0.0, 1.0))
    step = step or round_step(high - low)
    return np.array([k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)], float)
