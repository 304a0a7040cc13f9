"""Bringing a matplotlib figure up to date with its handles."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.plots.figures import PIXELS_AN_INCH, drawing, style
from nntoolbox.plots.scene.handles import Handle
from nntoolbox.plots.scene.legends import paint_annotation, paint_colorbar, paint_legend
from nntoolbox.plots.scene.limits import Span, finite_span, reach
from nntoolbox.plots.scene.marks import PAINTERS, Canvas, color, font, words
from nntoolbox.plots.scene.properties import text_lines
from nntoolbox.plots.scene.tex import drawable
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import Array

if TYPE_CHECKING:
    from nntoolbox.plots.scene.objects import Axes, Figure

_INCHES = {"pixels": 1 / PIXELS_AN_INCH, "points": 1 / 72, "inches": 1, "centimeters": 1 / 2.54, "characters": 0.1}
_DEPTHS = {"contour": 1, "surface": 2, "patch": 2}  # In 3-D, lines lie over surfaces.


@contextmanager
def _forgiving(what: str) -> Iterator[None]:
    """As in MATLAB, one object that cannot be drawn costs a warning, and not the figure."""
    try:
        yield
    except (ValueError, TypeError, IndexError, AttributeError, NotImplementedError) as error:
        advise(f"{what} could not be drawn: {error}")


@np.errstate(all="ignore")
def paint_figure(figure: "Figure") -> None:
    native = figure.native
    with drawing():
        if "Color" in figure.values:
            native.set_facecolor(color(figure, "Color"))
        if "Name" in figure.values and native.canvas.manager:
            native.canvas.manager.set_window_title(" ".join(text_lines(figure.value("Name"))))
        current = native.gca().nntoolbox if figure.all_axes() else None
        for axes in figure.all_axes():
            with _forgiving("the axes"):
                _paint_axes(axes)
        if current is not None:
            native.sca(current.native)
        for node in figure.children:
            node.erase()
            with _forgiving("an annotation"):
                node.artists = paint_annotation(node, native) if node.kind == "annotation" else []
        if title := figure.parts.get("Title"):
            native.suptitle(words(title), color=color(title, "Color"), **font(title, 13))
    figure.is_stale = False


def resize(figure: "Figure", position: Array) -> None:
    size = position[2:] * _INCHES.get(figure.value("Units"), np.array([16.0, 9.0]))
    if np.isfinite(size).all() and size.min() > 0.5:
        figure.native.set_size_inches(size * min(1, 20 / size.max()))


def _place(axes: "Axes") -> Array:
    """The axes' box as shares of the figure, less the room that its labels and keys need."""
    inches, parts = axes.parent.native.get_size_inches(), axes.parts
    box = axes.vector("Position").reshape(2, 2).copy()
    if axes.value("Units") in _INCHES:
        box *= _INCHES[axes.value("Units")] / inches
    if "cell" in vars(axes) and "Title" in axes.parent.parts:
        box[:, 1] *= 0.94
    needs = np.zeros((2, 2))  # Inches wanted to the left and below, and to the right and above.
    if "cell" in vars(axes) and axes.is_on("Visible"):
        wanted = np.array([[0.4 + 0.25 * ("YLabel" in parts), 0.25 + 0.22 * ("XLabel" in parts)], [0, 0]])
        wanted[1] = 0.55 * ("right" in parts), 0.28 * ("Title" in parts)
        needs = np.maximum(wanted - axes.cell * inches, 0)
    elif not axes.values.keys() & {"Position", "OuterPosition"}:
        extra = [words(parts[name]).count("\n") if name in parts else 0 for name in ("YLabel", "XLabel", "Title")]
        needs.flat[[0, 1, 3]] = 0.2 * np.array(extra)
        needs[0, 1] += 0.5 * bool(axes.value("XTickLabelRotation"))
    needs[1, 1] += 0.25 * ("Title" in parts and (axes.is_polar or not axes.is_flat()))
    for name in ("colorbar", "legend"):
        if name in parts and (place := parts[name].value("Location")).endswith(("outside", "vert", "horiz")):
            is_level = place in ("northoutside", "southoutside", "horiz")
            is_far = not ("west" in place or place in ("southoutside", "horiz"))
            needs[int(is_far), int(is_level)] += 0.6 if is_level or name == "colorbar" else 1.1
    needs = np.minimum(needs / inches, 0.3 * box[1])
    return np.concatenate([box[0] + needs[0], box[1] - needs.sum(axis=0)])


def _project(axes: "Axes") -> None:
    """Swap the matplotlib axes for another kind, when a plot or `view` has changed the dimensions."""
    old, figure = axes.native, axes.parent.native
    wanted = "polar" if axes.is_polar else "rectilinear" if axes.is_flat() else "3d"
    if old.name == wanted or (axes.is_foreign and wanted == "rectilinear" and "View" not in axes.values):
        return
    for node in (*axes.children, *axes.parts.values()):
        node.erase()
    options = {"computed_zorder": False, "proj_type": "ortho"} if wanted == "3d" else {}
    axes.native = style(figure.add_axes(old.get_position(original=True), projection=wanted, **options))
    axes.native.nntoolbox, axes.painted_with = axes, None
    figure.delaxes(old)


def _paint_axes(axes: "Axes") -> None:
    from matplotlib.cm import ScalarMappable
    from matplotlib.colors import ListedColormap, Normalize

    if axes.is_foreign and not (axes.children or axes.values or axes.parts):
        return
    _project(axes)
    native, colors, is_3d = axes.native, axes.colormap(), axes.native.name == "3d"
    if not axes.is_foreign or "Position" in axes.values:
        box = _place(axes.primary)
        native.set_position(box + is_3d * np.array([-0.06, -0.04, 0.12, 0.08]) * np.tile(box[2:], 2))
    shades = ScalarMappable(Normalize(*axes.limits("C")), ListedColormap(colors.clip(0, 1)))
    canvas = Canvas(native, is_3d, shades, axes.limits("Z")[0] if is_3d else 0.0)
    needs = (colors.tobytes(), shades.get_clim(), canvas.floor)
    limits = {axis: axes.limits(axis) for axis in "XYZ"[: 2 + is_3d]}
    for place, node in enumerate(axes.children):
        if node.is_stale or needs != axes.painted_with or "group" in vars(node):
            node.erase()
            with _forgiving(f"a {node.kind}"):
                node.artists = list(PAINTERS[node.kind](node, canvas)) if node.is_on("Visible") else []
            node.is_stale = False
        depth = _DEPTHS.get(node.kind, 3) if is_3d else 3 if node.kind == "text" else 2
        is_inside = node.values.get("Marker", "none") != "none" and _lies_within(node, limits)
        for artist in node.artists:
            artist.set_zorder(depth + place / len(axes.children) / 4)
            if "Marker" in node.values:
                artist.set_clip_on(not is_inside)  # A marker on the frame is drawn whole.
    axes.painted_with = needs
    for axis, span in limits.items():
        _paint_ruler(axes, axis, span)
    _paint_frame(axes)
    if "colorbar" in axes.parts:
        paint_colorbar(axes.parts["colorbar"], native, shades)
    if axes is axes.sides()[-1] and "legend" in axes.primary.parts:
        with _forgiving("a legend"):
            paint_legend(axes.primary.parts["legend"], native, [n for side in axes.sides() for n in side.children])


def _lies_within(node: Handle, limits: dict[str, Span]) -> bool:
    spans = {axis: finite_span(reach(node, axis)) or limits[axis] for axis in limits}
    return all(limits[axis][0] <= low and high <= limits[axis][1] for axis, (low, high) in spans.items())


def _round_ticks() -> Any:
    from matplotlib.ticker import MaxNLocator

    return MaxNLocator("auto", steps=[1, 2, 5, 10], min_n_ticks=3)


def _paint_ruler(axes: "Axes", axis: str, span: Span) -> None:
    from matplotlib import ticker

    native, letter, values = axes.native, axis.lower(), axes.values
    if axis == "X" and axes.primary is not axes:
        return
    ruler, size = getattr(native, letter + "axis"), axes.value("FontSize")
    if label := axes.parts.get(axis + "Label"):
        ink = color(label, "Color") if "Color" in label.values else color(axes, axis + "Color")
        turn = {"rotation": label.values["Rotation"]} if "Rotation" in label.values else {}
        ruler.set_label_text(words(label) * label.is_on("Visible"), color=ink, **font(label, 1.1 * size), **turn)
    if native.name == "polar":
        native.set_rlim(0, max(map(abs, span)))
        native.yaxis.set_major_locator(ticker.MaxNLocator(5, steps=[1, 2, 5, 10]))
        return
    if not axes.is_foreign or axis + "Scale" in values:
        getattr(native, f"set_{letter}scale")(axes.value(axis + "Scale"))
        if axes.value(axis + "Scale") == "linear":
            ruler.set_major_locator(_round_ticks())
            ruler.set_major_formatter(ticker.ScalarFormatter(useOffset=False))
    if not axes.is_foreign or axes.children or values.keys() & {axis + "Lim", axis + "Dir"}:
        was_reversed = axes.is_foreign and ruler.get_inverted()
        is_reversed = values.get(axis + "Dir", "reverse" if was_reversed else "") == "reverse"
        getattr(native, f"set_{letter}lim")(span[::-1] if is_reversed else span)
    if axis + "Tick" in values:
        ruler.set_major_locator(ticker.FixedLocator(list(axes.vector(axis + "Tick"))))
    if axis + "TickLabel" in values:
        ticks, names = axes.vector(axis + "Tick"), text_lines(values[axis + "TickLabel"])
        ticks = ticks if axis + "Tick" in values else _visible_ticks(ruler, span)
        names = (names[0].split("|") if len(names) == 1 else names) or [""]
        shown = [drawable(names[at % len(names)], axes.value("TickLabelInterpreter")) for at in range(len(ticks))]
        ruler.set_major_locator(ticker.FixedLocator(list(ticks)))
        ruler.set_ticklabels(shown)
    elif form := axes.value(axis + "TickLabelFormat"):
        form % 1.0  # A bad format fails here, and not in the middle of drawing.
        ruler.set_major_formatter(ticker.FormatStrFormatter(form))
    if values.keys() & {axis + "MinorTick", axis + "MinorGrid"} and axes.value(axis + "Scale") == "linear":
        has_minor = axes.is_on(axis + "MinorTick") or axes.is_on(axis + "MinorGrid")
        ruler.set_minor_locator(ticker.AutoMinorLocator() if has_minor else ticker.NullLocator())
    if not axes.is_foreign or values.keys() & {"FontSize", axis + "Color", axis + "TickLabelRotation"}:
        ink, turn = color(axes, axis + "Color"), axes.value(axis + "TickLabelRotation")
        native.tick_params(axis=letter, labelsize=min(size, 100), colors=ink, labelrotation=turn)
    for name, which, dashes in (("Grid", "major", axes.value("GridLineStyle")), ("MinorGrid", "minor", ":")):
        if axes.is_on(axis + name):
            ruler.grid(True, which, color=color(axes, "GridColor"), alpha=axes.value("GridAlpha"), linestyle=dashes)
        elif axis + name in values:
            ruler.grid(False, which)


def _visible_ticks(ruler: Any, span: Span) -> Array:
    ticks, slack = np.asarray(ruler.get_majorticklocs(), float), 1e-9 * (span[1] - span[0])
    return np.array([float(f"{each:.15g}") for each in ticks if span[0] - slack <= each <= span[1] + slack])


def shown_ticks(axes: "Axes", axis: str) -> Array:
    axes.parent.paint()
    ruler = getattr(axes.native, axis.lower() + "axis", None)
    return np.array([0, 0.5, 1]) if ruler is None else _visible_ticks(ruler, axes.limits(axis))


def _paint_frame(axes: "Axes") -> None:
    native, values = axes.native, axes.values
    if title := axes.parts.get("Title"):
        look = font(title, 1.1 * axes.value("FontSize"), "bold")
        native.set_title(words(title) * title.is_on("Visible"), color=color(title, "Color"), **look)
    if "Visible" in values:
        (native.set_axis_on if axes.is_on("Visible") else native.set_axis_off)()
    if "Color" in values:
        native.set_facecolor(color(axes, "Color"))
    if native.name == "3d":
        turn, tilt = axes.vector("View")
        native.view_init(tilt, turn - 90)
        native.grid(axes.is_on("XGrid"))
        for ruler in (native.xaxis, native.yaxis, native.zaxis):
            ruler.set_pane_color("w")
        if "DataAspectRatio" in values:
            native.set_box_aspect([np.ptp(axes.limits(axis)) for axis in "XYZ"] / axes.vector("DataAspectRatio"))
    elif native.name == "rectilinear":
        _paint_box(axes)


def _paint_box(axes: "Axes") -> None:
    native, values = axes.native, axes.values
    if not axes.is_foreign or values.keys() & {"DataAspectRatio", "PlotBoxAspectRatio"}:
        data, box = axes.vector("DataAspectRatio"), axes.vector("PlotBoxAspectRatio")
        native.set_aspect(data[0] / data[1] if "DataAspectRatio" in values else "auto")
        if len(axes.sides()) == 1:
            native.set_box_aspect(box[1] / box[0] if "PlotBoxAspectRatio" in values else None)
    if axes.is_foreign or axes.primary is not axes:
        return
    is_boxed = axes.is_on("Box")
    native.set_axisbelow(True)
    native.spines[["top", "right"]].set_visible(is_boxed)
    native.spines[:].set_linewidth(max(axes.value("LineWidth"), 0.8))
    on_top, on_right = axes.value("XAxisLocation") == "top", axes.value("YAxisLocation") == "right"
    native.tick_params(which="both", direction=axes.value("TickDir").replace("both", "inout"), top=is_boxed or on_top)
    native.tick_params(which="both", right=(is_boxed and len(axes.sides()) == 1) or on_right)
    native.tick_params(labeltop=on_top, labelbottom=not on_top, labelright=on_right, labelleft=not on_right)
    native.xaxis.set_label_position("top" if on_top else "bottom")
    native.yaxis.set_label_position("right" if on_right else "left")
