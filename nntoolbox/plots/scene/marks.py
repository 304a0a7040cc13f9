"""How each kind of object becomes matplotlib artists. A painter returns them, the one for a legend first."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.plots.scene.handles import Handle
from nntoolbox.plots.scene.limits import arrows, bar_boxes, image_edges, mapped_values
from nntoolbox.plots.scene.properties import text_lines
from nntoolbox.plots.scene.tex import drawable
from nntoolbox.values.arrays import Array

_MARKERS = {"none": "", "*": (8, 2, 0), "square": "s", "diamond": "D", "pentagram": "*", "hexagram": (6, 1, 0)}
_ALIGNMENTS = {"middle": "center", "cap": "top"}
_MOST_FACETS = 150  # Along each side of a surface in 3-D; more would be finer than the picture.


class Canvas(NamedTuple):
    native: Any
    is_3d: bool
    shades: Any  # A ScalarMappable with the axes' colour map and limits.
    floor: float


def color(node: Handle, name: str, otherwise: Any = "k") -> Any:
    """A colour for matplotlib. `otherwise` stands in for 'auto', 'flat' and 'interp'."""
    value = node.value(name)
    return tuple(value[0]) if not isinstance(value, str) else value if value == "none" else otherwise


@cache
def _installed_fonts() -> set[str]:
    from matplotlib.font_manager import fontManager

    return {font.name for font in fontManager.ttflist}


def font(node: Handle, size: float = 10, weight: str = "normal") -> dict[str, Any]:
    weight = "bold" if node.values.get("FontWeight", weight) in ("bold", "demi") else "normal"
    look = {"size": min(node.values.get("FontSize", size), 200), "weight": weight, "style": node.value("FontAngle")}
    name = node.values.get("FontName")
    return look | ({"family": [name, "sans-serif"]} if isinstance(name, str) and name in _installed_fonts() else {})


def words(node: Handle, name: str = "String") -> str:
    return drawable("\n".join(text_lines(node.value(name))), node.value("Interpreter"))


def _stroke(node: Handle) -> dict[str, Any]:
    # MATLAB's half point is a whole pixel on screen.
    return {"linestyle": node.value("LineStyle"), "linewidth": max(node.value("LineWidth"), 0.9)}


def _line_look(node: Handle) -> dict[str, Any]:
    marker, line = node.value("Marker"), color(node, "Color")
    edge = color(node, "MarkerEdgeColor", line)
    look = {**_stroke(node), "color": line, "marker": _MARKERS.get(marker, marker), "markeredgecolor": edge}
    look |= {"markerfacecolor": edge if marker == "." else color(node, "MarkerFaceColor", "w")}
    look |= {"markersize": node.value("MarkerSize") * {".": 0.6, "pentagram": 1.4, "diamond": 0.85}.get(marker, 1)}
    if "MarkerIndices" in node.values:
        look["markevery"] = [int(each) - 1 for each in node.vector("MarkerIndices") if each <= node.value("YData").size]
    return look | {"markeredgewidth": 0.5 if marker == "." else look["linewidth"]}


def _points(node: Handle, canvas: Canvas) -> list[Array]:
    x, y, z = (node.vector(axis + "Data") for axis in "XYZ")
    if len(x) != len(y):
        raise ValueError(f"its XData has {len(x)} values and its YData {len(y)}")
    if canvas.native.name == "polar":
        return [x + np.pi * (y < 0), abs(y)]
    return [x, y, z if z.size else np.zeros(len(x))] if canvas.is_3d else [x, y]


def _joined(*ends: Array) -> Array:
    """Short paths as one broken line, which draws far faster than many lines."""
    return np.column_stack([*ends, np.full(len(ends[0]), np.nan)]).ravel()


def _line(node: Handle, canvas: Canvas) -> Any:
    steps = "steps-post" if node.kind == "stair" else "default"
    return canvas.native.plot(*_points(node, canvas), drawstyle=steps, **_line_look(node))


def _stem(node: Handle, canvas: Canvas) -> Any:
    tips, look, base = _points(node, canvas), _line_look(node), node.value("BaseValue")
    feet = [*tips[:-1], np.full(len(tips[0]), base)]
    stems = canvas.native.plot(*map(_joined, feet, tips), **look | {"markevery": slice(1, None, 3)})
    return stems if canvas.is_3d else [*stems, canvas.native.axhline(base, color="k", linewidth=0.6)]


def _errorbar(node: Handle, canvas: Canvas) -> Any:
    deltas = {
        f"{axis.lower()}err": np.abs([node.vector(axis + side + "Delta") for side in ("Negative", "Positive")])
        for axis in "XY"
        if node.vector(axis + "NegativeDelta").size
    }
    look = {**_line_look(node), "capsize": node.value("CapSize") / 2}
    return canvas.native.errorbar(*_points(node, canvas), **deltas, **look).get_children()


def _constantline(node: Handle, canvas: Canvas) -> Any:
    native, value, look = canvas.native, node.value("Value"), font(node) | {"color": color(node, "Color")}
    if node.value("InterceptAxis") == "x":
        place = {"x": value, "y": 0.98, "transform": native.get_xaxis_transform(), "rotation": 90, "va": "top"}
        return [native.axvline(value, **_line_look(node)), native.text(s=words(node, "Label"), **place, **look)]
    place = {"x": 0.98, "y": value, "transform": native.get_yaxis_transform(), "ha": "right", "va": "bottom"}
    return [native.axhline(value, **_line_look(node)), native.text(s=words(node, "Label"), **place, **look)]


def _quiver(node: Handle, canvas: Canvas) -> Any:
    tails = np.array(_points(node, canvas))
    shafts = np.array([*arrows(node), np.zeros(tails.shape[1])][: len(tails)])
    across = np.zeros_like(shafts)
    across[0], across[1] = -shafts[1], shafts[0]
    tips = tails + shafts
    barbs = [tips - 0.25 * shafts + side * across for side in (-0.08, 0.08)]
    return canvas.native.plot(*map(_joined, tails, tips, barbs[0], tips, barbs[1]), **_line_look(node))


def _own_colors(node: Handle, canvas: Canvas) -> Any:
    """CData as rows of RGB(A)."""
    values, data = mapped_values(node), node.value("CData")
    if values is not None:
        return canvas.shades.to_rgba(np.ravel(values, order="F").astype(float))
    return data.reshape(-1, 3, order="F") if data.size else "k"


def _scatter(node: Handle, canvas: Canvas) -> Any:
    from matplotlib.markers import MarkerStyle

    own, name = _own_colors(node, canvas), node.value("Marker")
    marker = MarkerStyle(_MARKERS.get(name, name))
    face, edge = color(node, "MarkerFaceColor", own), color(node, "MarkerEdgeColor", own)
    if name in tuple(".*+x_|"):  # These have one colour, whichever way it was given.
        face = edge = face if isinstance(edge, str) and edge == "none" else edge
    look = {"facecolors": face, "linewidths": _stroke(node)["linewidth"], "alpha": node.values.get("MarkerFaceAlpha")}
    look |= ({"edgecolors": edge} if marker.is_filled() else {}) | ({"depthshade": False} if canvas.is_3d else {})
    sizes = node.vector("SizeData") * (0.4 if name == "." else 1)
    return [canvas.native.scatter(*_points(node, canvas), s=sizes, marker=marker, **look)]


def _polygons(node: Handle, canvas: Canvas, corners: Any, own: Any) -> Any:
    """`corners` is polygons x corners x (2 or 3)."""
    from matplotlib.collections import PolyCollection
    from matplotlib.colors import to_rgba_array
    from mpl_toolkits.mplot3d.art3d import Poly3DCollection

    faces = to_rgba_array(color(node, "FaceColor", own))
    faces[:, 3] *= np.clip(node.value("FaceAlpha"), 0, 1)
    is_edged = node.value("LineStyle") != "none"
    look: dict[str, Any] = {"facecolors": faces, "edgecolors": color(node, "EdgeColor", own) if is_edged else "none"}
    look |= {"linewidths": node.value("LineWidth"), "linestyles": node.value("LineStyle") if is_edged else "-"}
    if not canvas.is_3d:
        return [canvas.native.add_collection(PolyCollection(corners[..., :2], **look), autolim=False)]
    corners = np.pad(corners, [(0, 0), (0, 0), (0, 3 - corners.shape[2])])
    return [canvas.native.add_collection(Poly3DCollection(corners, **look), autolim=False)]


def _bars(node: Handle, canvas: Canvas) -> Any:
    if node.kind == "bar":
        x, width, start, end = bar_boxes(node)
        left, right = x - width / 2, x + width / 2
    else:
        left, right, end = node.vector("BinEdges")[:-1], node.vector("BinEdges")[1:], node.vector("Values")
        start = np.zeros(len(end))
    sides = [np.column_stack([left, left, right, right]), np.column_stack([start, end, end, start])]
    corners = np.dstack(sides[::-1] if node.values.get("Horizontal") == "on" else sides)
    return _polygons(node, canvas, corners, _own_colors(node, canvas))


def _area(node: Handle, canvas: Canvas) -> Any:
    x, _, start, end = bar_boxes(node)
    outline = np.column_stack([np.r_[x, x[::-1]], np.r_[np.where(np.isnan(end), start, end), start[::-1]]])
    return _polygons(node, canvas, outline[None], _own_colors(node, canvas))


def _patch(node: Handle, canvas: Canvas) -> Any:
    arrays = [node.value(axis + "Data") for axis in "XYZ" if node.value(axis + "Data").size]
    if not arrays:
        return []
    corners = np.dstack([each.reshape(1, -1) if 1 in each.shape else each.T for each in arrays])
    own = _own_colors(node, canvas)
    if len(own) == corners[..., 0].size:  # A colour for each corner: the face takes their mean.
        own = own.reshape(*corners.shape[:2], -1).mean(axis=1)
    return _polygons(node, canvas, corners, own)


def _rectangle(node: Handle, canvas: Canvas) -> Any:
    corner, size = node.vector("Position").reshape(2, 2)
    curvature = node.vector("Curvature")
    radii = (curvature * size if len(curvature) == 2 else curvature[0] * size.min() * np.ones(2)) / 2
    angles = (np.linspace(0, 1, 25) + np.arange(4)[:, None]).ravel() * np.pi / 2
    centres = np.repeat([[1, 1], [-1, 1], [-1, -1], [1, -1]], 25, axis=0) * (size / 2 - radii) + corner + size / 2
    return _polygons(node, canvas, (centres + radii * np.column_stack([np.cos(angles), np.sin(angles)]))[None], "w")


def _grids(node: Handle) -> list[Array]:
    x, y, z = (node.value(axis + "Data") for axis in "XYZ")
    x, y = x.reshape(1, -1) if 1 in x.shape else x, y.reshape(-1, 1) if 1 in y.shape else y
    return list(np.broadcast_arrays(x, y, z))


def _heights_on_same_grid(node: Handle) -> list[Any]:
    own = _grids(node)[:2]
    others = [_grids(each) for each in node.parent.children if each.kind == "surface" and each.is_on("Visible")]
    return [z for x, y, z in others if np.array_equal((x, y), own)]


def _surface(node: Handle, canvas: Canvas) -> Any:
    points, data = np.dstack(_grids(node)), node.value("CData")
    shades = data if data.ndim == 3 else canvas.shades.to_rgba(data.astype(float))
    if not canvas.is_3d and color(node, "FaceColor", "own") == "own":
        look = {"edgecolors": color(node, "EdgeColor", "face"), "linewidth": node.value("LineWidth") / 2}
        return [canvas.native.pcolormesh(*points.transpose(2, 0, 1)[:2], shades[:-1, :-1], shading="flat", **look)]
    kept = np.ix_(*(np.unique(np.linspace(0, side - 1, _MOST_FACETS).round().astype(int)) for side in data.shape[:2]))
    points, shades = points[kept], shades[kept]
    corners = np.stack([points[:-1, :-1], points[:-1, 1:], points[1:, 1:], points[1:, :-1]], axis=2).reshape(-1, 4, 3)
    whole = np.isfinite(corners).all(axis=(1, 2))
    for heights in [] if canvas.is_3d else _heights_on_same_grid(node):  # From above, the highest hides the others.
        rise = heights[kept] - points[..., 2]
        whole &= ~(rise[:-1, :-1] + rise[:-1, 1:] + rise[1:, 1:] + rise[1:, :-1] > 0).ravel()
    return _polygons(node, canvas, corners[whole], shades[:-1, :-1].reshape(len(corners), -1)[whole])


def _contour(node: Handle, canvas: Canvas) -> Any:
    (x, y, z), levels, shades = _grids(node), np.unique(node.vector("LevelList")), canvas.shades
    offset = {"zero": 0.0, "zmin": canvas.floor, "levels": None}[node.value("ZLocation")]
    grid, look, artists = (x, y, np.ma.masked_invalid(z)), {"offset": offset} if canvas.is_3d else {}, []
    if not (levels.size and grid[2].count()):
        return []
    if node.is_on("Fill"):
        bounds = np.append(levels, max(grid[2].max(), levels[-1]) + 1e-9 * (1 + abs(levels[-1])))
        artists.append(canvas.native.contourf(*grid, bounds, colors=shades.to_rgba(levels), **look))
    own = color(node, "LineColor", None)
    if node.value("LineStyle") != "none" and own != "none":
        look |= {name + "s": value for name, value in _stroke(node).items()}
        artists.append(canvas.native.contour(*grid, levels, colors=[own] if own else shades.to_rgba(levels), **look))
        if node.is_on("ShowText") and not canvas.is_3d:
            artists[-1].clabel(fontsize=8, colors="k", fmt="%g")
    return artists


def _image(node: Handle, canvas: Canvas) -> Any:
    data, (across, down) = node.value("CData"), image_edges(node)
    look = {"extent": (*across, *down), "origin": "lower", "aspect": "auto"}
    if not data.size:
        return []
    if data.ndim == 3:
        data = data / np.iinfo(data.dtype).max if data.dtype.kind in "iu" else np.nan_to_num(data.astype(float))
        return [canvas.native.imshow(data.clip(0, 1), **look)]
    if node.value("CDataMapping") == "scaled":
        return [canvas.native.imshow(data, cmap=canvas.shades.cmap, norm=canvas.shades.norm, **look)]
    first = 1 if data.dtype.kind == "f" else 0  # The number that stands for the map's first row.
    return [canvas.native.imshow(data, cmap=canvas.shades.cmap, vmin=first, vmax=first + canvas.shades.cmap.N, **look)]


def text_look(node: Handle) -> dict[str, Any]:
    look = {**font(node), "color": color(node, "Color"), "rotation": node.value("Rotation")}
    upright = node.value("VerticalAlignment")
    look |= {"ha": node.value("HorizontalAlignment"), "va": _ALIGNMENTS.get(upright, upright)}
    return look | {"bbox": {"facecolor": color(node, "BackgroundColor"), "edgecolor": color(node, "EdgeColor")}}


def _text(node: Handle, canvas: Canvas) -> Any:
    native, place = canvas.native, node.vector("Position")
    if not np.isfinite(place).all():
        return []
    if node.value("Units") == "normalized":
        write = native.text2D if canvas.is_3d else native.text
        return [write(*place[:2], words(node), transform=native.transAxes, **text_look(node))]
    return [native.text(*place[: 2 + canvas.is_3d], words(node), **text_look(node))]


PAINTERS: dict[str, Callable[[Handle, Canvas], Any]] = {
    "line": _line,
    "stair": _line,
    "stem": _stem,
    "errorbar": _errorbar,
    "constantline": _constantline,
    "quiver": _quiver,
    "scatter": _scatter,
    "bar": _bars,
    "histogram": _bars,
    "area": _area,
    "patch": _patch,
    "rectangle": _rectangle,
    "surface": _surface,
    "contour": _contour,
    "image": _image,
    "text": _text,
}
