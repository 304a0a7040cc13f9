"""How each kind of object becomes matplotlib artists. A painter returns them, the one for a legend first."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.plots.scene.handles import Handle
from nntoolbox.plots.scene.limits import arrows, bar_boxes, grids, image_edges, is_horizontal, mapped_values
from nntoolbox.plots.scene.plot_objects import ForeignLine
from nntoolbox.plots.scene.properties import text_lines
from nntoolbox.plots.scene.tex import drawable
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import Array

_MARKERS = {"none": "", "*": (8, 2, 0), "square": "s", "diamond": "D", "pentagram": "*", "hexagram": (6, 1, 0)}
_MARKER_SCALES = {".": 0.6, "pentagram": 1.4, "diamond": 0.85}
_ALIGNMENTS = {"middle": "center", "cap": "top"}
_OPPOSITES = {
    "left": "right",
    "right": "left",
    "top": "bottom",
    "bottom": "top",
    "center": "center",
    "middle": "center",
}
_TIMES = ("Times New Roman", "Liberation Serif", "STIXGeneral")
_COURIER = ("Courier New", "Liberation Mono", "DejaVu Sans Mono")
# matplotlib knows fonts by their English names. The later ones of each row stand in for the first.
_LOOK_ALIKES: dict[str, tuple[str, ...]] = {
    "times new roman": _TIMES,
    "times": _TIMES,
    "helvetica": (),
    "宋体": ("SimSun",),
    "黑体": ("SimHei",),
}
_LOOK_ALIKES |= {"arial": ("Arial", "Liberation Sans", "DejaVu Sans"), "微软雅黑": ("Microsoft YaHei",)}
_LOOK_ALIKES |= {"楷体": ("KaiTi",), "仿宋": ("FangSong",)} | dict.fromkeys(
    ("courier", "courier new", "fixedwidth"), _COURIER
)
_THINNEST = 0.75  # MATLAB's half point is a whole pixel on screen.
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


def font(node: Handle) -> dict[str, Any]:
    from matplotlib import rcParams

    name, weight = node.value("FontName"), "bold" if node.value("FontWeight") in ("bold", "demi") else "normal"
    wanted = [each for each in _LOOK_ALIKES.get(name.lower(), (name,)) if each in _installed_fonts()]
    if not wanted and name.lower() not in ("helvetica", "default"):
        advise(f"the font {name!r} is not installed, so the default one is used")
    look = {"size": min(node.value("FontSize"), 200), "weight": weight, "style": node.value("FontAngle")}
    return look | {"family": [*wanted[:1], *rcParams["font.family"]]}


def words(node: Handle, name: str = "String") -> str:
    return drawable("\n".join(text_lines(node.value(name))), node.value("Interpreter"))


def stroke(node: Handle) -> dict[str, Any]:
    return {"linestyle": node.value("LineStyle"), "linewidth": max(node.value("LineWidth"), _THINNEST)}


def line_look(node: Handle) -> dict[str, Any]:
    marker, line = node.value("Marker"), color(node, "Color")
    edge = color(node, "MarkerEdgeColor", line)
    look = {**stroke(node), "color": line, "marker": _MARKERS.get(marker, marker), "markeredgecolor": edge}
    look |= {"markerfacecolor": edge if marker == "." else color(node, "MarkerFaceColor", "w")}
    look |= {"markersize": node.value("MarkerSize") * _MARKER_SCALES.get(marker, 1)}
    if "MarkerIndices" in node.values:
        look["markevery"] = [int(each) - 1 for each in node.vector("MarkerIndices") if each <= node.value("YData").size]
    return look | {"markeredgewidth": 0.5 if marker == "." else look["linewidth"]}


def foreign_line(native: Any, axes: Handle) -> Handle:
    """The handle of a line that matplotlib's own calls drew."""
    from matplotlib.colors import to_rgb

    if "nntoolbox" not in vars(native):
        node = native.nntoolbox = ForeignLine("line", axes)
        marker = next((name for name, code in _MARKERS.items() if code == native.get_marker()), native.get_marker())
        node.values |= {"XData": np.array([native.get_xdata(False)]), "YData": np.array([native.get_ydata(False)])}
        node.values |= {"Color": np.array([to_rgb(native.get_color())]), "LineWidth": float(native.get_linewidth())}
        node.values |= {"LineStyle": native.get_linestyle().lower(), "Marker": marker.replace("None", "none")}
        node.values |= {"MarkerSize": native.get_markersize() / _MARKER_SCALES.get(marker, 1)}
        node.values["DisplayName"] = "" if native.get_label().startswith("_") else native.get_label()
        if native.get_fillstyle() != "none":
            node.values["MarkerFaceColor"] = np.array([to_rgb(native.get_markerfacecolor())])
        node.native, node.is_stale = native, False
    found: Handle = native.nntoolbox
    return found


def _points(node: Handle, canvas: Canvas) -> list[Array]:
    x, y, z = (node.vector(axis + "Data") for axis in "XYZ")
    if len(x) != len(y):
        raise ValueError(f"its XData has {len(x)} values and its YData {len(y)}")
    if canvas.native.name == "polar" and "YLim" not in node.parent.values:
        return [x + np.pi * (y < 0), abs(y)]
    return [x, y, z if z.size else np.zeros(len(x))] if canvas.is_3d else [x, y]


def _joined(*ends: Array) -> Array:
    """Short paths as one broken line, which draws far faster than many lines."""
    return np.column_stack([*ends, np.full(len(ends[0]), np.nan)]).ravel()


def _line(node: Handle, canvas: Canvas) -> Any:
    steps = "steps-post" if node.kind == "stair" else "default"
    return canvas.native.plot(*_points(node, canvas), drawstyle=steps, **line_look(node))


def _stem(node: Handle, canvas: Canvas) -> Any:
    tips, look, base = _points(node, canvas), line_look(node), node.value("BaseValue")
    feet = [*tips[:-1], np.full(len(tips[0]), base)]
    stems = canvas.native.plot(*map(_joined, feet, tips), **look | {"markevery": slice(1, None, 3)})
    return (
        stems
        if canvas.is_3d or not node.is_on("ShowBaseLine")
        else [*stems, canvas.native.axhline(base, color="k", linewidth=0.6)]
    )


def _errorbar(node: Handle, canvas: Canvas) -> Any:
    deltas = {
        f"{axis.lower()}err": np.abs([node.vector(axis + side + "Delta") for side in ("Negative", "Positive")])
        for axis in "XY"
        if node.vector(axis + "NegativeDelta").size
    }
    look = {**line_look(node), "capsize": node.value("CapSize") / 2}
    return canvas.native.errorbar(*_points(node, canvas), **deltas, **look).get_children()


def _constantline(node: Handle, canvas: Canvas) -> Any:
    native, value, ink = canvas.native, node.value("Value"), color(node, "Color")
    side, height = node.value("LabelHorizontalAlignment"), node.value("LabelVerticalAlignment")
    look = {**stroke(node), "color": ink, "alpha": node.value("Alpha")}
    if node.value("InterceptAxis") == "x":
        made = native.axvline(value, **look)
        place = {"x": value, "y": {"top": 0.98, "middle": 0.5, "bottom": 0.02}[height], "ha": _OPPOSITES[side]}
        place |= {"va": _ALIGNMENTS.get(height, height), "transform": native.get_xaxis_transform()}
        place["rotation"] = 90 if node.value("LabelOrientation") == "aligned" else 0
    else:
        made = native.axhline(value, **look)
        place = {"x": {"right": 0.98, "center": 0.5, "left": 0.02}[side], "y": value, "ha": side}
        place |= {"va": _OPPOSITES[height], "transform": native.get_yaxis_transform()}
    return [made, native.text(s=words(node, "Label"), color=ink, **place, **font(node))]


def _quiver(node: Handle, canvas: Canvas) -> Any:
    tails = np.array(_points(node, canvas))
    shafts = np.array([*arrows(node), np.zeros(tails.shape[1])][: len(tails)])
    across = np.zeros_like(shafts)
    across[0], across[1] = -shafts[1], shafts[0]
    tips = tails + shafts
    barbs = [tips - 0.25 * shafts + side * across for side in (-0.08, 0.08)]
    path = [tails, tips, barbs[0], tips, barbs[1]] if node.is_on("ShowArrowHead") else [tails, tips]
    return canvas.native.plot(*map(_joined, *path), **line_look(node), markevery=len(path) + 1)


def _own_colors(node: Handle, canvas: Canvas) -> Any:
    """CData as rows of RGB(A)."""
    values, data = mapped_values(node), node.value("CData")
    if values is not None:
        return canvas.shades.to_rgba(np.ravel(values, order="F").astype(float))
    return data.reshape(-1, 3, order="F") if data.size else "k"


def _faded(colors: Any, alpha: float) -> Any:
    from matplotlib.colors import to_rgba_array

    return colors if isinstance(colors, str) and colors == "none" else to_rgba_array(colors) * [1, 1, 1, alpha]


def _scatter(node: Handle, canvas: Canvas) -> Any:
    from matplotlib.markers import MarkerStyle

    own, name = _own_colors(node, canvas), node.value("Marker")
    marker = MarkerStyle(_MARKERS.get(name, name))
    face, edge = color(node, "MarkerFaceColor", own), color(node, "MarkerEdgeColor", own)
    if name in tuple(".*+x_|"):  # These have one colour, whichever way it was given.
        face = edge = face if isinstance(edge, str) and edge == "none" else edge
    face, edge = _faded(face, node.value("MarkerFaceAlpha")), _faded(edge, node.value("MarkerEdgeAlpha"))
    look = {"facecolors": face, "linewidths": max(node.value("LineWidth"), _THINNEST)}
    look |= ({"edgecolors": edge} if marker.is_filled() else {}) | ({"depthshade": False} if canvas.is_3d else {})
    sizes = node.vector("SizeData") * (0.4 if name == "." else 1)
    return [canvas.native.scatter(*_points(node, canvas), s=sizes, marker=marker, **look)]


def _polygons(node: Handle, canvas: Canvas, corners: Any, own: Any) -> Any:
    """`corners` is polygons x corners x (2 or 3)."""
    from matplotlib.collections import PolyCollection
    from mpl_toolkits.mplot3d.art3d import Poly3DCollection

    faces = _faded(color(node, "FaceColor", own), node.value("FaceAlpha"))
    edges = _faded(color(node, "EdgeColor", own), node.value("EdgeAlpha"))
    is_edged = node.value("LineStyle") != "none"
    look: dict[str, Any] = {"facecolors": faces, "edgecolors": edges if is_edged else "none"}
    look |= {"linewidths": node.value("LineWidth"), "linestyles": node.value("LineStyle") if is_edged else "-"}
    if not canvas.is_3d:
        return [canvas.native.add_collection(PolyCollection(corners[..., :2], **look), autolim=False)]
    corners = np.pad(corners, [(0, 0), (0, 0), (0, 3 - corners.shape[2])])
    return [canvas.native.add_collection(Poly3DCollection(corners, **look), autolim=False)]


def _boxes(node: Handle, left: Array, right: Array, start: Array, end: Array) -> Array:
    sides = [np.column_stack([left, left, right, right]), np.column_stack([start, end, end, start])]
    return np.dstack(sides[::-1] if is_horizontal(node) else sides)


def _bars(node: Handle, canvas: Canvas) -> Any:
    x, width, start, end = bar_boxes(node)
    return _polygons(node, canvas, _boxes(node, x - width / 2, x + width / 2, start, end), _own_colors(node, canvas))


def _histogram(node: Handle, canvas: Canvas) -> Any:
    edges, heights = node.vector("BinEdges"), node.vector("Values")
    gaps = np.diff(edges) * (1 - node.value("BarWidth")) / 2
    corners = _boxes(node, edges[:-1] + gaps, edges[1:] - gaps, np.zeros(len(heights)), heights)
    if node.value("DisplayStyle") == "stairs":
        corners = np.vstack([corners[:1, 0], *corners[:, 1:3], corners[-1:, 3]])[None]
    return _polygons(node, canvas, corners, node.series_color)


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


def _heights_on_same_grid(node: Handle) -> list[Any]:
    own = grids(node)[:2]
    others = [grids(each) for each in node.parent.children if each.kind == "surface" and each.is_on("Visible")]
    return [z for x, y, z in others if np.array_equal((x, y), own)]


def _surface(node: Handle, canvas: Canvas) -> Any:
    points, data = np.dstack(grids(node)), node.value("CData")
    shades = data if data.ndim == 3 else canvas.shades.to_rgba(data.astype(float))
    is_plain = node.value("LineStyle") in ("-", "none") and "EdgeAlpha" not in node.values
    if is_plain and not canvas.is_3d and color(node, "FaceColor", "own") == "own":
        look = {"edgecolors": color(node, "EdgeColor", "face"), "linewidth": node.value("LineWidth") / 2}
        look |= {"edgecolors": "face"} if node.value("LineStyle") == "none" else {}
        look["alpha"] = node.values.get("FaceAlpha")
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
    (x, y, z), levels, shades = grids(node), np.unique(node.vector("LevelList")), canvas.shades
    offset = {"zero": 0.0, "zmin": canvas.floor, "levels": None}[node.value("ZLocation")]
    grid, look, artists = (x, y, np.ma.masked_invalid(z)), {"offset": offset} if canvas.is_3d else {}, []
    if not (levels.size and grid[2].count()):
        return []
    if node.is_on("Fill"):
        bounds = np.append(levels, max(grid[2].max(), levels[-1]) + 1e-9 * (1 + abs(levels[-1])))
        artists.append(canvas.native.contourf(*grid, bounds, colors=shades.to_rgba(levels), **look))
    own = color(node, "LineColor", None)
    if node.value("LineStyle") != "none" and own != "none":
        look |= {name + "s": value for name, value in stroke(node).items()}
        artists.append(canvas.native.contour(*grid, levels, colors=[own] if own else shades.to_rgba(levels), **look))
        if node.is_on("ShowText") and not canvas.is_3d:
            label = node.part("label", "text")
            named = levels[np.isin(levels, node.read("TextList"))]
            for each in artists[-1].clabel(
                named, fontsize=label.value("FontSize"), colors=[color(label, "Color")], fmt="%g"
            ):
                each.set(**font(label))
    return artists


def _image(node: Handle, canvas: Canvas) -> Any:
    data, (across, down) = node.value("CData"), image_edges(node)
    look: dict[str, Any] = {"extent": (*across, *down), "origin": "lower", "aspect": "auto"}
    if not data.size:
        return []
    opacity = node.value("AlphaData").clip(0, 1)
    if node.value("Interpolation") == "bilinear":
        look["interpolation"] = "bilinear"
    if data.ndim == 3:
        data = data / np.iinfo(data.dtype).max if data.dtype.kind in "iu" else np.nan_to_num(data.astype(float))
        data = np.dstack([data, np.broadcast_to(opacity, data.shape[:2])]) if "AlphaData" in node.values else data
        return [canvas.native.imshow(data.clip(0, 1), **look)]
    look["alpha"] = opacity.item() if opacity.size == 1 else opacity
    if node.value("CDataMapping") == "scaled":
        return [canvas.native.imshow(data, cmap=canvas.shades.cmap, norm=canvas.shades.norm, **look)]
    first = 1 if data.dtype.kind == "f" else 0  # The number that stands for the map's first row.
    return [canvas.native.imshow(data, cmap=canvas.shades.cmap, vmin=first, vmax=first + canvas.shades.cmap.N, **look)]


def text_look(node: Handle) -> dict[str, Any]:
    look = {**font(node), "color": color(node, "Color"), "rotation": node.value("Rotation")}
    upright = node.value("VerticalAlignment")
    look |= {"ha": node.value("HorizontalAlignment"), "va": _ALIGNMENTS.get(upright, upright)}
    frame = {"facecolor": color(node, "BackgroundColor"), "edgecolor": color(node, "EdgeColor"), **stroke(node)}
    is_framed = node.values.keys() & {"BackgroundColor", "EdgeColor"}
    return look | {"rotation_mode": "anchor", "bbox": {**frame, "pad": node.value("Margin")} if is_framed else None}


def _text(node: Any, canvas: Canvas) -> Any:
    native, place = canvas.native, node.vector("Position")
    if not np.isfinite(place).all():
        return []
    if node.value("Units") == "data":
        node.shown = native.text(*place[: 2 + canvas.is_3d], words(node), **text_look(node))
    else:
        write = native.text2D if canvas.is_3d else native.text
        node.shown = write(*place[:2], words(node), transform=node.transform(), **text_look(node))
    return [node.shown]


PAINTERS: dict[str, Callable[[Handle, Canvas], Any]] = {
    "line": _line,
    "animatedline": _line,
    "stair": _line,
    "stem": _stem,
    "errorbar": _errorbar,
    "constantline": _constantline,
    "quiver": _quiver,
    "scatter": _scatter,
    "bar": _bars,
    "histogram": _histogram,
    "area": _area,
    "patch": _patch,
    "rectangle": _rectangle,
    "surface": _surface,
    "contour": _contour,
    "image": _image,
    "text": _text,
}
