"""Bars, histograms, areas, pies and scatter plots."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.graphics.get_set import set
from nntoolbox.matlab.graphics.plot_calls import (
    coordinates,
    is_names,
    leading_axes,
    matrices,
    mismatch,
    numbers,
    raise_to_3d,
    read_call,
    series,
    show_grid,
    vectors,
)
from nntoolbox.plots.scene.axes_object import Axes
from nntoolbox.plots.scene.colors import as_color
from nntoolbox.plots.scene.handles import column
from nntoolbox.plots.scene.limits import finite_span, widened
from nntoolbox.plots.scene.objects import axes_for_plot
from nntoolbox.plots.scene.properties import text_lines
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import Array, as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.categorical import Categorical
from nntoolbox.values.cell import Cell
from nntoolbox.values.model import simplify
from nntoolbox.values.string_array import StringArray

__all__ = [
    "area",
    "bar",
    "bar3",
    "barh",
    "bubblechart",
    "pie",
    "pie3",
    "polarscatter",
    "scatter",
    "scatter3",
    "swarmchart",
]

_MOST_TICKED_BARS = 15
_GOLDEN_SHARE = 0.618034
_BUBBLE_POINTS = (3, 50)
_CUBE = np.array([[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]])


def add_group(axes: Axes, kind: str, columns: Sequence[Any], properties: Mapping[str, Any]) -> Any:
    """Bars or areas that stand beside or on one another."""
    colors = [axes.next_color() for _ in columns]
    group = [axes.add(kind, {**coordinates(xy), "FaceColor": own, **properties}) for xy, own in zip(columns, colors)]
    for node, own in zip(group, colors):
        node.group, node.series_color = group, own
    return simplify(np.array([group], float)) if len(group) != 1 else group[0]


def _bars(name: str, along: str, arguments: Sequence[Any], options: Mapping[str, Any]) -> Any:
    call = read_call(name, arguments, options, ("grouped", "stacked", "histc", "hist"))
    if len(call.data) > 1 and isinstance(call.data[0], Cell | list) and all(isinstance(x, str) for x in call.data[0]):
        call.data[0] = StringArray(text_lines(call.data[0]))
    call.place(0, along)
    arrays, spec = matrices(name, call, (1, 2, 3))
    has_width = len(arrays) == 3 or (len(arrays) == 2 and arrays[1].size == 1 and arrays[0].size > 1)
    look: dict[str, Any] = {
        "BarWidth": arrays.pop() if has_width else 1.0 if {"histc", "hist"} & {*call.flags} else 0.8
    }
    look |= {"Horizontal": along == "Y", "BarLayout": "stacked" if "stacked" in call.flags else "grouped"}
    if "Color" in spec:
        look["FaceColor"] = spec["Color"]
    columns, axes = series(name, arrays), call.target()
    if columns and not (axes.holds() or call.scales):
        _tick_each_bar(axes, along, np.unique(columns[0][0]))
    return add_group(axes, "bar", columns, look | call.properties)


def _tick_each_bar(axes: Axes, along: str, places: Array) -> None:
    if len(places) <= _MOST_TICKED_BARS and np.all(places % 1 == 0):
        axes.set(along + "Tick", places)


@builtin(echoes=False, effects=["figures"])
def bar(*arguments: Any, **options: Any) -> Any:
    """bar(y), bar(x, y, width, 'grouped' | 'stacked', colour, name, value): upright bars."""
    return _bars("bar", "X", arguments, options)


@builtin(echoes=False, effects=["figures"])
def barh(*arguments: Any, **options: Any) -> Any:
    """barh(y), barh(x, y, width, 'grouped' | 'stacked', colour, name, value): level bars."""
    return _bars("barh", "Y", arguments, options)


@builtin(echoes=False, effects=["figures"])
def bar3(*arguments: Any, **options: Any) -> Any:
    """bar3(Z), bar3(y, Z, width): a block for each element."""
    call = read_call("bar3", arguments, options, ("detached", "grouped", "stacked"))
    arrays, spec = matrices("bar3", call, (1, 2, 3))
    if {"grouped", "stacked"} & {*call.flags}:
        advise(f"bar3 cannot draw its bars {call.flags[0]}, and draws them detached")
    width = arrays.pop().item() if len(arrays) > 1 and arrays[-1].size == 1 else 0.8
    columns, axes = series("bar3", arrays), call.target()
    raise_to_3d(axes)
    show_grid(axes.update({"YDir": "reverse"}))
    made = []
    for x, points in enumerate(columns, 1):
        y, z = (each[:, None, None] for each in points)
        sides = x + width * (_CUBE % 2 - 0.5), y + width * (_CUBE // 2 % 2 - 0.5), z * (_CUBE // 4)
        faces = coordinates([each.reshape(-1, 4).T for each in np.broadcast_arrays(*sides)])
        look = {"CData": np.full(6 * len(y), x), "FaceColor": spec.get("Color", "flat")}
        made.append(axes.add("patch", {**faces, **look, **call.properties}))
    return np.transpose(column(made)) if len(made) != 1 else made[0]


@builtin(echoes=False, effects=["figures"])
def area(*arguments: Any, **options: Any) -> Any:
    """area(y), area(x, y, base, name, value): filled curves, stacked."""
    call = read_call("area", arguments, options)
    call.place(0, "X")
    arrays, _ = matrices("area", call, (1, 2, 3))
    base = arrays.pop() if len(arrays) > 1 and arrays[-1].size == 1 else 0.0
    columns = series("area", arrays)
    return add_group(call.target(), "area", columns, {"BaseValue": base, **call.properties})


def _pie_parts(given: Sequence[Any]) -> tuple[Array, Array, list[str]]:
    """Each slice's share, whether it is set off, and its label."""
    texts = [each for each in given[1:] if is_names(each) or isinstance(each, str)]
    data, prefixes = [each for each in given if not any(each is text for text in texts)], None
    if data and isinstance(kinds := data[0], Categorical):
        prefixes, data[0] = (
            kinds.categories,
            (kinds.codes.reshape(-1, 1) == np.arange(len(kinds.categories)) + 1).sum(0),
        )
    arrays = vectors("pie", [numbers(each, "pie") for each in data])
    if not arrays or not (arrays[0] > 0).any() or not np.isfinite(arrays[0]).all():
        raise InvalidValueError("pie needs finite values, with at least one above 0")
    shares = arrays[0].clip(0) / max(arrays[0].clip(0).sum(), 1)
    names = _pie_labels(shares, texts[0] if texts else None, prefixes)
    if len(names) != len(shares):
        raise ShapeError(f"pie was given {len(shares)} values and {len(names)} labels")
    return shares, arrays[1] != 0 if len(arrays) > 1 else np.zeros(len(shares)), names


def _pie_labels(shares: Array, given: Any, categories: list[str] | None) -> list[str]:
    if given is not None:
        return [given % (100 * share) for share in shares] if isinstance(given, str) else text_lines(given)
    names = [f"{share:.0%}" if share >= 0.01 else "< 1%" for share in shares]
    return [f"{category} ({name})" for category, name in zip(categories, names)] if categories else names


@builtin(echoes=False, effects=["figures"])
def pie(*arguments: Any) -> Any:
    """pie(x), pie(x, explode, labels | format), pie3(...): flat slices; a sum below 1 leaves a gap."""
    chosen, given = leading_axes(arguments)
    shares, are_set_off, names = _pie_parts(given)
    axes, made = axes_for_plot(chosen), []
    for at, (share, end) in enumerate(zip(shares, np.cumsum(shares))):
        rim = np.exp(2j * np.pi * (np.linspace(end - share, end, 101) + 0.25))
        outline = np.append(0, rim) + 0.1 * rim[50] * are_set_off[at]
        place = outline[0] + 1.1 * rim[50]
        side = "left" if place.real > 0.2 else "right" if place.real < -0.2 else "center"
        label = {"Position": [place.real, place.imag], "String": names[at], "HorizontalAlignment": side}
        made.append(axes.add("patch", {"XData": outline.real, "YData": outline.imag, "CData": at + 1.0}))
        made.append(axes.add("text", label))
    axes.update({"XLim": [-1.3, 1.3], "YLim": [-1.3, 1.3], "DataAspectRatio": [1, 1, 1], "Visible": "off"})
    return np.array([made], float)


pie3 = pie


def _point_colors(colors: Array, count: int) -> Array:
    """Three points could also take three values, so one colour is repeated for them."""
    return np.repeat(colors, 3, axis=0) if count == 3 and colors.shape == (1, 3) and colors.max() <= 1 else colors


def _jitter(x: Array, y: Array, width: float) -> Array:
    """Points that share an x are spread the wider, the denser they lie. The random stream is left alone."""
    offsets = np.zeros(len(x))
    for place in np.unique(x):
        own = (x == place) & np.isfinite(y)
        counts, edges = np.histogram(y[own], "sqrt")
        density = np.interp(y[own], (edges[1:] + edges[:-1]) / 2, counts / counts.max(initial=1))
        offsets[own] = width * density * (np.arange(own.sum()) * _GOLDEN_SHARE % 1 - 0.5)
    return x + offsets


def _scatter(name: str, size: int, arguments: Sequence[Any], options: Mapping[str, Any]) -> Any:
    call = read_call(name, arguments, options, ("filled",))
    for at in range(size):
        call.place(at, "XYZ"[at])
    arrays, spec = matrices(name, call, range(size, size + 3))
    sizes, colors = padded(name, arrays[size:], [np.array(36.0), None])
    is_alike = len({each.size for each in arrays[:size]}) == 1
    columns: list[Any] = [vectors(name, arrays[:size])] if is_alike else series(name, arrays[:size])
    count = len(columns[0][0]) if columns else 0
    if sizes.size not in (1, count) or not (colors is None or colors.size in (1, 3, count, 3 * count)):
        raise mismatch(name, arrays)
    if name == "swarmchart":
        width = as_number(call.take("XJitterWidth", 0.9), "XJitterWidth")
        columns = [(_jitter(x, y, width), y) for x, y in columns]
    axes = call.target()
    axes.is_polar |= name == "polarscatter"
    if size == 3:
        raise_to_3d(axes)
        show_grid(axes)
    look = {"Marker": spec.get("Marker", "o"), "SizeData": sizes, "MarkerEdgeColor": "none" if call.flags else "flat"}
    look["MarkerFaceColor"] = "flat" if call.flags else "none"
    colors, made = as_color(spec["Color"]) if "Color" in spec else colors, []
    for points in columns:
        own = _point_colors(axes.next_color() if colors is None else colors, count)
        made.append(axes.add("scatter", {**coordinates(points), **look, "CData": own, **call.properties}))
    return column(made)


@builtin(echoes=False, effects=["figures"])
def scatter(*arguments: Any, **options: Any) -> Any:
    """scatter(x, y, sizes, colours, 'filled', marker, name, value): a marker at each point."""
    return _scatter("scatter", 2, arguments, options)


@builtin(echoes=False, effects=["figures"])
def scatter3(*arguments: Any, **options: Any) -> Any:
    """scatter3(x, y, z, sizes, colours, 'filled', marker, name, value): markers in space."""
    return _scatter("scatter3", 3, arguments, options)


@builtin(echoes=False, effects=["figures"])
def polarscatter(*arguments: Any, **options: Any) -> Any:
    """polarscatter(theta, r, sizes, colours, 'filled', marker, name, value): markers in polar axes."""
    return _scatter("polarscatter", 2, arguments, options)


@builtin(echoes=False, effects=["figures"])
def swarmchart(*arguments: Any, **options: Any) -> Any:
    """swarmchart(x, y, sizes, colours, 'filled', 'XJitterWidth', w): markers, spread sideways where they are dense."""
    return _scatter("swarmchart", 2, arguments, options)


@builtin(echoes=False, effects=["figures"])
def bubblechart(x: Any, y: Any, sizes: Any, *more: Any, **options: Any) -> Any:
    """bubblechart(x, y, sizes, colours, name, value): markers whose areas grow with the sizes."""
    values = numbers(sizes, "bubblechart")
    areas = np.interp(values, widened(finite_span([values]) or (0, 1)), np.square(_BUBBLE_POINTS))
    made = scatter(x, y, areas, *more, **options)
    set(made, "MarkerFaceColor", "flat", "MarkerFaceAlpha", 0.6)
    return made
