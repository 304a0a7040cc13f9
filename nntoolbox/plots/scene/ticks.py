"""Painting each axis: its scale, limits, ticks, their labels and its grid."""

from typing import Any

import numpy as np

from nntoolbox.plots.figures import drawing, plain_numbers
from nntoolbox.plots.scene.limits import Span
from nntoolbox.plots.scene.marks import color, font
from nntoolbox.plots.scene.properties import text_lines
from nntoolbox.plots.scene.scales import TimeScale
from nntoolbox.plots.scene.tex import drawable
from nntoolbox.values.arrays import Array

_NAMED_FORMATS = {"usd": "$%.2f", "eur": "€%.2f", "gbp": "£%.2f", "jpy": "¥%d", "degrees": "%g°", "percentage": "%g%%"}
_COMPASS = {"right": "E", "top": "N", "left": "W", "bottom": "S"}
_INCHES_A_DATE = 0.65


def shown_ticks(ruler: Any, span: Span) -> tuple[Array, list[str]]:
    """The ticks of a painted matplotlib axis that lie within its limits, and their labels."""
    if ruler is None:
        return np.array([0, 0.5, 1]), ["0", "0.5", "1"]
    with drawing():
        ticks, slack = np.asarray(ruler.get_majorticklocs(), float), 1e-9 * (span[1] - span[0])
        labels = ruler.get_major_formatter().format_ticks(ticks)
    kept = [at for at, each in enumerate(ticks) if span[0] - slack <= each <= span[1] + slack]
    plain = [labels[at].replace("−", "-").replace("$\\mathdefault{", "").replace("}$", "") for at in kept]
    return np.array([float(f"{ticks[at]:.15g}") for at in kept]), plain


def paint_ruler(axes: Any, axis: str, span: Span) -> None:
    from matplotlib.ticker import MaxNLocator

    native, letter, values = axes.native, axis.lower(), axes.values
    ruler = getattr(native, letter + "axis")
    if native.name == "polar":
        (_paint_angles if axis == "X" else _paint_radii)(axes, span)
        _paint_tick_looks(axes, axis, ruler)
        _paint_grid(axes, axis, ruler)
        return
    if not axes.is_foreign or axis + "Scale" in values:
        getattr(native, f"set_{letter}scale")(axes.value(axis + "Scale"))
        if axes.value(axis + "Scale") == "linear":
            ruler.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], min_n_ticks=3))
            ruler.set_major_formatter(plain_numbers(axes.ruler(axis).values.get("Exponent")))
    if not axes.is_foreign or axes.children or values.keys() & {axis + "Lim", axis + "Dir"}:
        was_reversed = axes.is_foreign and ruler.get_inverted()
        is_reversed = values.get(axis + "Dir", "reverse" if was_reversed else "") == "reverse"
        getattr(native, f"set_{letter}lim")(span[::-1] if is_reversed else span)
    _paint_ticks(axes, axis, ruler, span)
    _paint_tick_looks(axes, axis, ruler)
    _paint_grid(axes, axis, ruler)


def _paint_angles(axes: Any, span: Span) -> None:
    native, angles = axes.native, axes.read("XTick").ravel()
    names = np.resize(text_lines(axes.read("XTickLabel")) or [""], len(angles))
    is_shown = (span[0] <= angles) & (angles <= span[1]) & (angles < span[0] + 360)
    native.set_thetagrids(
        angles[is_shown], [drawable(each, axes.value("TickLabelInterpreter")) for each in names[is_shown]]
    )
    native.set_thetalim(*np.radians(span))
    native.set_theta_zero_location(_COMPASS[axes.value("ThetaZeroLocation")])
    native.set_theta_direction(axes.value("ThetaDir"))


def _paint_radii(axes: Any, span: Span) -> None:
    from matplotlib.ticker import MaxNLocator

    native = axes.native
    native.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    native.yaxis.set_major_formatter(plain_numbers())
    native.set_rlim(*span)
    native.set_rlabel_position(axes.value("RAxisLocation"))
    _paint_ticks(axes, "Y", native.yaxis, span)


def _paint_ticks(axes: Any, axis: str, ruler: Any, span: Span) -> None:
    from matplotlib import ticker

    scale, form, note = axes.scale(axis), axes.value(axis + "TickLabelFormat"), ""
    ticks: Any = axes.vector(axis + "Tick") if axis + "Tick" in axes.values else None
    if ticks is None and scale:
        inches = axes.native.bbox.size[int(axis != "X")] / axes.native.figure.dpi
        ticks = scale.ticks(span, max(3, int(inches / _INCHES_A_DATE) + 1))
    if axis + "TickLabel" in axes.values:
        ticks = shown_ticks(ruler, span)[0] if ticks is None else ticks
        names = text_lines(axes.values[axis + "TickLabel"])
        names = (names[0].split("|") if len(names) == 1 else names) or [""]
        names = [names[at % len(names)] for at in range(len(ticks))]
    elif scale:
        names, note = scale.formatted(ticks, form) if form and isinstance(scale, TimeScale) else scale.labels(ticks)
    if ticks is not None:
        ruler.set_major_locator(ticker.FixedLocator(list(ticks)))
    if scale or axis + "TickLabel" in axes.values:
        labels = ticker.FixedFormatter([drawable(each, axes.value("TickLabelInterpreter")) for each in names])
        labels.set_offset_string(note)
        ruler.set_major_formatter(labels)
    elif form:
        form = _NAMED_FORMATS.get(form, form.replace("%,", "%"))
        form % 1.0  # A bad format fails here, and not in the middle of drawing.
        ruler.set_major_formatter(ticker.FormatStrFormatter(form))


def _paint_tick_looks(axes: Any, axis: str, ruler: Any) -> None:
    own = axes.ruler(axis)
    is_styled = own.values or any(name.startswith(("Font", axis + "Color", axis + "TickLabel")) for name in axes.values)
    if axes.is_foreign and not is_styled:
        return
    look = font(own if own.values or axes.primary is axes else axes.primary)
    ink = color(axes, axis + "Color")
    ruler.set_tick_params(labelsize=look["size"], labelfontfamily=look["family"], colors=ink)
    ruler.set_tick_params(labelrotation=axes.value(axis + "TickLabelRotation"))
    ruler.get_offset_text().set(color=ink, **look)
    ruler.set_visible(own.is_on("Visible"))
    turn = axes.value(axis + "TickLabelRotation") % 180
    if look["weight"] != "normal" or look["style"] != "normal" or turn % 90:
        for each in ruler.get_ticklabels():
            each.set(**look)
            if axis == "X" and turn % 90:  # So that each label ends at its tick.
                each.set_ha("right" if (turn < 90) == (axes.value("XAxisLocation") != "top") else "left")


def _paint_grid(axes: Any, axis: str, ruler: Any) -> None:
    from matplotlib import ticker

    if axes.values.keys() & {axis + "MinorTick", axis + "MinorGrid"} and ruler.get_scale() == "linear":
        has_minor = axes.is_on(axis + "MinorTick") or axes.is_on(axis + "MinorGrid")
        ruler.set_minor_locator(ticker.AutoMinorLocator() if has_minor else ticker.NullLocator())
    for name, which in (("Grid", "major"), ("MinorGrid", "minor")):
        if axes.is_on(axis + name):
            look = {"alpha": axes.value(name + "Alpha"), "linestyle": axes.value(name + "LineStyle")}
            look |= {"linewidth": axes.value("GridLineWidth")} if "GridLineWidth" in axes.values else {}
            ruler.grid(True, which, color=color(axes, name + "Color"), **look)
        elif axis + name in axes.values:
            ruler.grid(False, which)
