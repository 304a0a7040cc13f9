"""Painting what stands beside a plot: legends, colour bars and annotations. The layout then makes room for them."""

from typing import Any

import numpy as np

from nntoolbox.plots.figures import plain_numbers
from nntoolbox.plots.scene.captions import Annotation, Colorbar, Legend
from nntoolbox.plots.scene.handles import Handle
from nntoolbox.plots.scene.marks import color, font, stroke, text_look, words
from nntoolbox.plots.scene.properties import text_lines
from nntoolbox.plots.scene.tex import drawable
from nntoolbox.values.arrays import Array

SIDES = {"east": "right", "west": "left", "north": "top", "south": "bottom"}
_INSIDE = {"east": (0.92, 0.04, 0.05, 0.92), "west": (0.03, 0.04, 0.05, 0.92)}
_INSIDE |= {"north": (0.04, 0.91, 0.92, 0.06), "south": (0.04, 0.03, 0.92, 0.06)}


def figure_shares(node: Handle) -> Array:
    """An object's Position, as shares of its figure."""
    return np.asarray(node.vector("Position") * node.unit_inches() / np.tile(node.whole_inches(), 2))


def _sample(node: Handle) -> Any:
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch

    artist = vars(node).get("native") or node.artists[0]
    if node.kind == "stem":
        return Line2D([], [], color=artist.get_color(), marker=artist.get_marker(), fillstyle="none")
    if isinstance(artist, Line2D) or node.kind == "scatter":
        return artist
    faces, edges = artist.get_facecolor(), artist.get_edgecolor()
    return Patch(facecolor=faces[len(faces) // 2] if len(faces) else "w", edgecolor=edges[0] if len(edges) else "none")


def _placement(legend: Legend, native: Any) -> dict[str, Any]:
    if "Position" in legend.values:
        return {"loc": "center", "bbox_to_anchor": figure_shares(legend), "bbox_transform": native.figure.transFigure}
    place = legend.value("Location").replace("bestoutside", "northeastoutside")
    row = "upper" if "north" in place else "lower" if "south" in place else "center"
    side = "right" if "east" in place else "left" if "west" in place else "center"
    if not place.endswith("outside"):
        return {"loc": "best" if row == side else f"{row} {side}"}
    facing = f"{row} {'left' if side == 'right' else 'right'}"
    if side == "center":
        facing = "lower center" if row == "upper" else "upper center"
    return {"loc": facing, "borderaxespad": 0}


def paint_legend(legend: Legend, native: Any) -> None:
    legend.erase()
    named = [node for node in legend.entries() if node.value("DisplayName") != ""]
    named = [node for node in named if node.artists or "native" in vars(node)]
    if not (named and legend.is_on("Visible")):
        return
    title, is_level = legend.parts.get("Title"), legend.value("Orientation") == "horizontal"
    drawn = native.legend(
        [_sample(node) for node in named],
        [drawable("\n".join(text_lines(node.value("DisplayName"))), legend.value("Interpreter")) for node in named],
        prop=font(legend),
        ncols=int(legend.values.get("NumColumns", len(named) if is_level else 1)),
        handlelength=legend.vector("ItemTokenSize")[0] / 15,
        labelcolor=color(legend, "TextColor"),
        frameon=legend.is_on("Box"),
        fancybox=False,
        **_placement(legend, native),
    )
    if title:
        drawn.set_title(words(title), font(title))
    frame = {"facecolor": color(legend, "Color"), "edgecolor": color(legend, "EdgeColor")}
    drawn.get_frame().set(linewidth=legend.value("LineWidth"), alpha=None, **frame)
    legend.artists = [drawn]


def paint_colorbar(bar: Colorbar, native: Any, shades: Any) -> None:
    bar.erase()
    if not bar.is_on("Visible"):
        return
    place = bar.value("Location")
    compass = place.removesuffix("outside").replace("manual", "east")
    side = SIDES[compass]
    if "Position" in bar.values:
        strip = native.inset_axes(figure_shares(bar), transform=native.figure.transFigure)
    else:
        strip = native.inset_axes(_INSIDE[compass])
        if place in SIDES:  # Inside the axes, its numbers face their middle.
            side = {"east": "left", "west": "right", "north": "bottom", "south": "top"}[place]
    drawn = native.figure.colorbar(shades, cax=strip, location=side)
    bar.artists, bar.ruler = [strip], strip.yaxis if side in ("left", "right") else strip.xaxis
    drawn.formatter = plain_numbers()
    if bar.values.keys() & {"Ticks", "TickLabels"}:
        ticks = bar.vector("Ticks") if "Ticks" in bar.values else bar.ruler.get_majorticklocs()
        names = [
            drawable(each, bar.value("TickLabelInterpreter")) for each in text_lines(bar.values.get("TickLabels", []))
        ]
        drawn.set_ticks(ticks, labels=[names[at % len(names)] for at in range(len(ticks))] if names else None)
    limits = bar.read("Limits")[0]
    (strip.set_ylim if bar.ruler is strip.yaxis else strip.set_xlim)(
        limits[::-1] if bar.value("Direction") == "reverse" else limits
    )
    look = font(bar)
    strip.tick_params(labelsize=look["size"], labelfontfamily=look["family"], colors=color(bar, "Color"))
    strip.tick_params(direction=bar.value("TickDirection"))
    for each in bar.ruler.get_ticklabels():
        each.set(**look)
    drawn.outline.set(linewidth=bar.value("LineWidth"), visible=bar.is_on("Box"))
    for name, part in bar.parts.items():
        if part.kind == "text":
            turn = {"rotation": part.values["Rotation"]} if "Rotation" in part.values else {}
            write = strip.set_title if name == "Title" else drawn.set_label
            write(words(part), color=color(part, "Color"), **font(part), **turn)


def paint_annotation(node: Annotation, figure: Any) -> list[Any]:
    from matplotlib.patches import Ellipse, FancyArrowPatch, Rectangle

    x, y, width, height = figure_shares(node)
    look = {"transform": figure.transFigure, "edgecolor": color(node, "Color"), **stroke(node)}
    if node.shape == "textbox":
        across = {"left": 0, "center": 0.5, "right": 1}[node.value("HorizontalAlignment")]
        up = {"top": 1, "cap": 1, "middle": 0.5}.get(node.value("VerticalAlignment"), 0)
        caption = figure.text(x + across * width, y + up * height, words(node), **text_look(node))
        if node.is_on("FitBoxToText"):
            return [caption]
        caption.set_bbox(None)
        look |= {"edgecolor": color(node, "EdgeColor"), "facecolor": color(node, "BackgroundColor")}
        return [caption, figure.add_artist(Rectangle((x, y), width, height, **look))]
    if node.shape in ("rectangle", "ellipse"):
        look["facecolor"] = (color(node, "FaceColor"), node.value("FaceAlpha"))
        if node.shape == "rectangle":
            return [figure.add_artist(Rectangle((x, y), width, height, **look))]
        return [figure.add_artist(Ellipse((x + width / 2, y + height / 2), width, height, **look))]
    heads = {"line": "-", "doublearrow": "<|-|>"}.get(node.shape, "-|>")
    look |= {"arrowstyle": heads, "mutation_scale": 14, "facecolor": look["edgecolor"]}
    beside = {
        "ha": "right" if width > 0 else "left",
        "color": color(node, "TextColor" if "TextColor" in node.values else "Color"),
    }
    caption = figure.text(x, y, words(node), **text_look(node) | beside)
    return [figure.add_artist(FancyArrowPatch((x, y), (x + width, y + height), **look)), caption]
