"""What stands beside a plot: legends, colour bars and annotations."""

from collections.abc import Sequence
from typing import Any

from nntoolbox.plots.scene.handles import Handle
from nntoolbox.plots.scene.marks import color, font, text_look, words
from nntoolbox.plots.scene.properties import text_lines
from nntoolbox.plots.scene.tex import drawable

_BAR_BOXES = {"right": (1.04, 0, 0.04, 1), "left": (-0.15, 0, 0.04, 1), "top": (0, 1.03, 1, 0.05)}
_BAR_BOXES["bottom"] = (0, -0.18, 1, 0.05)


def listed(nodes: Sequence[Handle]) -> list[Handle]:
    """The objects that a legend can name."""
    return [
        node for node in nodes if node.kind not in ("text", "image", "rectangle") and node.is_on("HandleVisibility")
    ]


def _sample(node: Handle) -> Any:
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch

    artist = node.artists[0]
    if node.kind == "stem":
        return Line2D([], [], color=artist.get_color(), marker=artist.get_marker(), fillstyle="none")
    if isinstance(artist, Line2D) or node.kind == "scatter":
        return artist
    faces, edges = artist.get_facecolor(), artist.get_edgecolor()
    return Patch(facecolor=faces[len(faces) // 2] if len(faces) else "w", edgecolor=edges[0] if len(edges) else "none")


def _placement(legend: Handle, native: Any) -> dict[str, Any]:
    if legend.vector("Position").size == 4:
        return {
            "loc": "center",
            "bbox_to_anchor": tuple(legend.vector("Position")),
            "bbox_transform": native.figure.transFigure,
        }
    place = legend.value("Location").replace("bestoutside", "northeastoutside")
    row = "upper" if "north" in place else "lower" if "south" in place else "center"
    side = "right" if "east" in place else "left" if "west" in place else "center"
    if not place.endswith("outside"):
        return {"loc": "best" if row == side else f"{row} {side}"}
    if side == "center":
        return {
            "loc": "lower center" if row == "upper" else "upper center",
            "bbox_to_anchor": (0.5, 1.05 if row == "upper" else -0.12),
        }
    anchor = (1.01 if side == "right" else -0.1, {"upper": 1, "center": 0.5, "lower": 0}[row])
    return {"loc": f"{row} {'left' if side == 'right' else 'right'}", "bbox_to_anchor": anchor}


def paint_legend(legend: Handle, native: Any, nodes: Sequence[Handle]) -> None:
    legend.erase()
    nodes = [node for node in vars(legend).get("entries") or listed(nodes) if node.artists]
    named = [node for node in nodes if node.value("DisplayName") != ""]
    if not (named and legend.is_on("Visible")):
        return
    title = legend.parts.get("Title")
    drawn = native.legend(
        [_sample(node) for node in named],
        [drawable("\n".join(text_lines(node.value("DisplayName"))), legend.value("Interpreter")) for node in named],
        prop=font(legend, 9),
        ncols=len(named) if legend.value("Orientation") == "horizontal" else int(legend.value("NumColumns")),
        title=words(title) if title else None,
        labelcolor=color(legend, "TextColor"),
        facecolor=color(legend, "Color"),
        edgecolor=color(legend, "EdgeColor"),
        frameon=legend.is_on("Box"),
        fancybox=False,
        framealpha=1,
        **_placement(legend, native),
    )
    drawn.get_frame().set_linewidth(0.6)
    legend.artists = [drawn]


def paint_colorbar(bar: Handle, native: Any, shades: Any) -> None:
    bar.erase()
    sides = {"sout": "bottom", "hori": "bottom", "nort": "top", "west": "left"}
    side = sides.get(bar.value("Location")[:4], "right")
    strip = native.inset_axes(_BAR_BOXES[side])
    drawn = native.figure.colorbar(shades, cax=strip, location=side)
    bar.artists = [strip]
    if "Ticks" in bar.values:
        names = text_lines(bar.values.get("TickLabels", []))
        drawn.set_ticks(bar.vector("Ticks"), labels=names if len(names) == bar.vector("Ticks").size else None)
    for name, part in bar.parts.items():
        if part.kind == "text":
            (strip.set_title if name == "Title" else drawn.set_label)(words(part), **font(part))


def paint_annotation(node: Handle, figure: Any) -> list[Any]:
    """Its `box` is the start and the extent, as shares of the figure."""
    from matplotlib.patches import Ellipse, FancyArrowPatch, Rectangle

    (x, y, width, height), shape = node.box, node.value("Shape")
    look = {"transform": figure.transFigure, "linestyle": node.value("LineStyle"), "edgecolor": color(node, "Color")}
    if shape == "textbox":
        return [figure.text(x, y + height, words(node), **text_look(node) | {"va": "top"})]
    if shape == "rectangle":
        return [figure.add_artist(Rectangle((x, y), width, height, facecolor=color(node, "FaceColor"), **look))]
    if shape == "ellipse":
        centre = (x + width / 2, y + height / 2)
        return [figure.add_artist(Ellipse(centre, width, height, facecolor=color(node, "FaceColor"), **look))]
    heads = {"line": "-", "doublearrow": "<|-|>"}.get(shape, "-|>")
    look |= {"arrowstyle": heads, "mutation_scale": 14, "facecolor": look["edgecolor"]}
    caption = figure.text(x, y, words(node), **text_look(node) | {"ha": "right" if width > 0 else "left"})
    return [figure.add_artist(FancyArrowPatch((x, y), (x + width, y + height), **look)), caption]
