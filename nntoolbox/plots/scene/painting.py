"""Bringing a matplotlib figure up to date with its handles."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from nntoolbox.plots import figures
from nntoolbox.plots.fonts import apply_cjk_font
from nntoolbox.plots.scene.axes_object import Axes
from nntoolbox.plots.scene.handles import Handle
from nntoolbox.plots.scene.layout import make_room, place
from nntoolbox.plots.scene.legends import paint_annotation, paint_colorbar, paint_legend
from nntoolbox.plots.scene.limits import Span, finite_span, reach
from nntoolbox.plots.scene.marks import PAINTERS, Canvas, color, line_look, text_look, words
from nntoolbox.plots.scene.properties import text_lines
from nntoolbox.plots.scene.ticks import paint_ruler
from nntoolbox.runtime.advice import advise

_DEPTHS = {"contour": 1, "surface": 2, "patch": 2}  # In 3-D, lines lie over surfaces.
_TEXT_PROPERTIES = ("String", "DisplayName", "Label", "Labels", "Format")
_TITLE_GAP = 5  # Points.


@contextmanager
def _forgiving(what: str) -> Iterator[None]:
    """As in MATLAB, one object that cannot be drawn costs a warning, and not the figure."""
    try:
        yield
    except (ValueError, TypeError, IndexError, AttributeError, NotImplementedError) as error:
        advise(f"{what} could not be drawn: {error}")


@np.errstate(all="ignore")
def paint_figure(figure: Any) -> None:
    native = figure.native
    with figures.drawing():
        figure.is_stale = False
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
                node.artists = paint_annotation(node, native) if node.is_on("Visible") else []
        for name, write in (("Title", native.suptitle), ("XLabel", native.supxlabel), ("YLabel", native.supylabel)):
            if label := figure.parts.get(name):
                _paint_label(label, write(""))
        if _has_foreign_letters(figure):
            apply_cjk_font(native)
        with _forgiving("the layout"):
            make_room(figure)


def _has_foreign_letters(handle: Handle) -> bool:
    """This is far quicker than a search of matplotlib's texts."""
    texts = [value for name, value in handle.values.items() if name.endswith(_TEXT_PROPERTIES)]
    is_plain = not vars(handle).get("scales") and all(line.isascii() for each in texts for line in text_lines(each))
    return not is_plain or any(map(_has_foreign_letters, (*handle.members(), *handle.parts.values())))


def _project(axes: Axes) -> None:
    """Swap the matplotlib axes for another kind, when a plot or `view` has changed the dimensions."""
    old, figure = axes.native, axes.parent.native
    wanted = "polar" if axes.is_polar else "rectilinear" if axes.is_flat() else "3d"
    if old.name == wanted or (axes.is_foreign and wanted == "rectilinear" and "View" not in axes.values):
        return
    for node in (*axes.children, *axes.parts.values()):
        node.erase()
    options = {"computed_zorder": False, "proj_type": "ortho"} if wanted == "3d" else {}
    axes.native = figures.style(figure.add_axes(old.get_position(original=True), projection=wanted, **options))
    axes.native.nntoolbox, axes.painted_with = axes, None
    figure.delaxes(old)


def _paint_axes(axes: Axes) -> None:
    from matplotlib.cm import ScalarMappable
    from matplotlib.colors import ListedColormap, Normalize

    if axes.is_foreign:
        _restyle_foreign_lines(axes)
        if not (axes.children or axes.values or axes.parts):
            return
    _project(axes)
    native, colors, is_3d = axes.native, axes.colormap(), axes.native.name == "3d"
    if axes.primary is axes and (not axes.is_foreign or "Position" in axes.values):
        place(axes)
    shades = ScalarMappable(Normalize(*axes.limits("C")), ListedColormap(colors.clip(0, 1)))
    limits = {axis: axes.limits(axis) for axis in ("XYZ" if is_3d else "XY")}
    _paint_plots(axes, Canvas(native, is_3d, shades, limits["Z"][0] if is_3d else 0.0), limits)
    _paint_frame(axes)
    for axis, span in limits.items():
        if axis != "X" or axes.primary is axes:
            paint_ruler(axes, axis, span)
    _paint_labels(axes)
    if "colorbar" in axes.parts:
        paint_colorbar(axes.parts["colorbar"], native, shades)
    if axes is axes.sides()[-1] and "legend" in axes.primary.parts:
        with _forgiving("a legend"):
            paint_legend(axes.primary.parts["legend"], native)


def _restyle_foreign_lines(axes: Axes) -> None:
    changed = [line.nntoolbox for line in axes.native.lines if "nntoolbox" in vars(line) and line.nntoolbox.is_stale]
    for node in changed:
        node.native.set(data=(node.vector("XData"), node.vector("YData")), visible=node.is_on("Visible"))
        node.native.set(label=node.value("DisplayName") or "_", fillstyle="full", **line_look(node))
        node.is_stale = False
    if changed and (legend := axes.native.get_legend()) and "legend" not in axes.parts:
        figures.legend(axes.native, legend._loc)


def _paint_plots(axes: Axes, canvas: Canvas, limits: dict[str, Span]) -> None:
    needs = (axes.colormap().tobytes(), canvas.shades.get_clim(), canvas.floor)
    for order, node in enumerate(axes.children):
        if node.is_stale or needs != axes.painted_with or "group" in vars(node):
            node.erase()
            with _forgiving(f"a {node.kind}"):
                node.artists = list(PAINTERS[node.kind](node, canvas)) if node.is_on("Visible") else []
            node.is_stale = False
        depth = _DEPTHS.get(node.kind, 3) if canvas.is_3d else 3 if node.kind == "text" else 2
        is_clipped = node.kind == "image" or node.is_on("Clipping")
        if node.values.get("Marker", "none") != "none" and _lies_within(node, limits):
            is_clipped = False  # A marker on the frame is drawn whole.
        for artist in node.artists:
            artist.set_zorder(depth + order / len(axes.children) / 4)
            artist.set_clip_on(is_clipped)
    axes.painted_with = needs


def _lies_within(node: Handle, limits: dict[str, Span]) -> bool:
    spans = {axis: finite_span(reach(node, axis)) or limits[axis] for axis in limits}
    return all(limits[axis][0] <= low and high <= limits[axis][1] for axis, (low, high) in spans.items())


def _paint_label(label: Any, shown: Any) -> None:
    """Only what was set is changed, since matplotlib aligns each label to suit its side."""
    look = text_look(label)
    for key, name in (("rotation", "Rotation"), ("ha", "HorizontalAlignment"), ("va", "VerticalAlignment")):
        if name not in label.values:
            del look[key]
    shown.set(text=words(label), visible=label.is_on("Visible"), **look)
    label.shown = shown


def _paint_labels(axes: Axes) -> None:
    native, gap = axes.native, _TITLE_GAP
    if subtitle := axes.parts.get("Subtitle"):
        subtitle.erase()
        subtitle.artists = [native.annotate("", (0.5, 1), (0, gap), "axes fraction", "offset points", ha="center")]
        _paint_label(subtitle, subtitle.artists[0])
        gap += 1.3 * subtitle.value("FontSize") * (1 + words(subtitle).count("\n"))
    if title := axes.parts.get("Title"):
        is_placed = "Position" in title.values
        # matplotlib's search for the title's height is slow, and is needed only where ticks lie above the axes.
        is_clear = native.name == "rectilinear" and axes.value("XAxisLocation") != "top"
        _paint_label(title, native.set_title("", pad=gap, x=0.5, y=1 if is_placed or is_clear else None))
        if is_placed:
            title.shown.set(position=title.vector("Position")[:2], transform=title.transform())
    for axis in "XYZ" if native.name == "3d" else "XY":
        if label := axes.parts.get(axis + "Label"):
            ruler = getattr(native, axis.lower() + "axis")
            _paint_label(label, ruler.label)
            if "Position" in label.values and native.name != "3d":
                ruler.set_label_coords(*label.vector("Position")[:2], label.transform())


def _paint_frame(axes: Axes) -> None:
    native, values = axes.native, axes.values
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
        elif "PlotBoxAspectRatio" in values:
            native.set_box_aspect(axes.vector("PlotBoxAspectRatio"))
    elif native.name == "rectilinear":
        if not axes.is_foreign or values.keys() & {"DataAspectRatio", "PlotBoxAspectRatio"}:
            data, box = axes.vector("DataAspectRatio"), axes.vector("PlotBoxAspectRatio")
            native.set_aspect(data[0] / data[1] if "DataAspectRatio" in values else "auto")
            if len(axes.sides()) == 1:
                native.set_box_aspect(box[1] / box[0] if "PlotBoxAspectRatio" in values else None)
        if axes.primary is not axes:
            native.spines[:].set_visible(False)
            native.tick_params(which="both", direction=_tick_direction(axes.primary))
        elif not axes.is_foreign or values.keys() & {"Box", "LineWidth", "TickDir", "XColor", "YColor"}:
            _paint_box(axes)


def _tick_direction(axes: Axes) -> str:
    return str(axes.value("TickDir")).replace("both", "inout")


def _paint_box(axes: Axes) -> None:
    native, is_boxed, sides = axes.native, axes.is_on("Box"), axes.sides()
    native.set_axisbelow(axes.value("Layer") == "bottom")
    native.tick_params(which="both", direction=_tick_direction(axes))
    if "TickLength" in axes.values:
        native.tick_params(length=axes.vector("TickLength")[0] * native.bbox.size.max() * 72 / native.figure.dpi)
    for axis, near, far in (("X", "bottom", "top"), ("Y", "left", "right")):
        where, own, ruler = axes.value(axis + "AxisLocation"), axes.ruler(axis), getattr(native, axis.lower() + "axis")
        is_far, is_twinned = where == far, axis == "Y" and len(sides) > 1
        is_framed = own.is_on("Visible") and not axes.is_frameless
        is_doubled = is_boxed and where != "origin"
        width = max(own.values.get("LineWidth", axes.value("LineWidth")), 0.6)
        for edge, is_shown in ((near, is_doubled or not is_far), (far, is_doubled or is_far or is_twinned)):
            ink = color(sides[-1] if edge == "right" else axes, axis + "Color")
            native.spines[edge].set(visible=is_shown and is_framed, linewidth=width, edgecolor=ink)
        marks = {near: is_doubled or not is_far, far: (is_doubled and not is_twinned) or is_far}
        ruler.set_tick_params(which="both", width=width, **marks)
        ruler.set_tick_params(**{"label" + near: not is_far, "label" + far: is_far})
        ruler.set_label_position(far if is_far else near)
        if where == "origin":
            native.spines[near].set_position(("data", np.clip(0, *axes.limits("Y" if axis == "X" else "X"))))
