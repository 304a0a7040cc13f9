"""Bars, histograms, areas, pies and scatter plots."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError, require_memory
from nntoolbox.matlab.containers.categoricals import Labels
from nntoolbox.matlab.graphics.plot_calls import (
    coordinates,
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
from nntoolbox.matlab.statistics.grouping import histcounts
from nntoolbox.plots.scene.colors import as_color, color_map
from nntoolbox.plots.scene.handles import column
from nntoolbox.plots.scene.limits import finite_span
from nntoolbox.plots.scene.objects import Axes, axes_for_plot
from nntoolbox.plots.scene.properties import text_lines
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import Array, as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.model import simplify

__all__ = ["area", "bar", "bar3", "barh", "hist", "histogram", "pie", "pie3", "scatter", "scatter3"]

_BINNING = ("BinWidth", "BinLimits", "BinMethod", "Normalization", "NumBins", "BinEdges")
_CUBE = np.array([[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]])


def _add_group(axes: Axes, kind: str, columns: Sequence[Any], properties: Mapping[str, Any]) -> Any:
    group = [axes.add(kind, {**coordinates(each), "FaceColor": axes.next_color(), **properties}) for each in columns]
    for node in group:
        node.group = group
    return simplify(np.array([group], float)) if len(group) != 1 else group[0]


def _bars(name: str, arguments: Sequence[Any], options: Mapping[str, Any]) -> Any:
    call = read_call(name, arguments, options, ("grouped", "stacked", "histc"))
    names = text_lines(call.data.pop(0)) if len(call.data) > 1 and isinstance(call.data[0], Cell) else None
    if call.data and isinstance(call.data[0], Labels):
        names = [call.data[0].names[int(code) - 1] for code in np.unique(call.data[0].codes) if code > 0]
    arrays, spec = matrices(name, call, (1, 2, 3))
    has_width = len(arrays) == 3 or (len(arrays) == 2 and arrays[1].size == 1 and arrays[0].size > 1)
    look: dict[str, Any] = {"BarWidth": arrays.pop() if has_width else 1.0 if "histc" in call.flags else 0.8}
    look |= {"Horizontal": name == "barh", "BarLayout": "stacked" if "stacked" in call.flags else "grouped"}
    look |= {"FaceColor": spec["Color"]} if "Color" in spec else {}
    columns, axes = series(name, arrays), axes_for_plot(call.axes)
    if columns and not axes.holds() and len(places := np.unique(columns[0][0])) <= (15 if names is None else np.inf):
        letter = "Y" if name == "barh" else "X"
        if np.all(places % 1 == 0):
            axes.update({letter + "Tick": places} | ({letter + "TickLabel": names} if names else {}))
    return _add_group(axes, "bar", columns, look | call.properties)


@builtin(echoes=False, effects=["figures"])
def bar(*arguments: Any, **options: Any) -> Any:
    """bar(y), bar(x, y, width, 'grouped' | 'stacked', colour, name, value): upright bars."""
    return _bars("bar", arguments, options)


@builtin(echoes=False, effects=["figures"])
def barh(*arguments: Any, **options: Any) -> Any:
    """barh(y), barh(x, y, width, 'grouped' | 'stacked', colour, name, value): level bars."""
    return _bars("barh", arguments, options)


@builtin(echoes=False, effects=["figures"])
def bar3(*arguments: Any, **options: Any) -> Any:
    """bar3(Z), bar3(y, Z, width): a block for each element."""
    call = read_call("bar3", arguments, options, ("detached", "grouped", "stacked"))
    arrays, _ = matrices("bar3", call, (1, 2, 3))
    width = arrays.pop().item() if len(arrays) > 1 and arrays[-1].size == 1 else 0.8
    columns, axes = series("bar3", arrays), axes_for_plot(call.axes)
    blocks = np.array([(x, *point) for x, each in enumerate(columns, 1) for point in zip(*each)]).reshape(-1, 3, 1, 1)
    x, y, z = (
        blocks[:, 0] + width * (_CUBE % 2 - 0.5),
        blocks[:, 1] + width * (_CUBE // 2 % 2 - 0.5),
        blocks[:, 2] * (_CUBE // 4),
    )
    raise_to_3d(axes)
    show_grid(axes.update({"YDir": "reverse"}))
    faces = coordinates([each.reshape(-1, 4).T for each in (x, y, z)])
    return axes.add("patch", {**faces, "CData": np.repeat(blocks[:, 0].ravel(), 6)})


@builtin(echoes=False, effects=["figures"])
def area(*arguments: Any, **options: Any) -> Any:
    """area(y), area(x, y, base, name, value): filled curves, stacked."""
    call = read_call("area", arguments, options)
    arrays, _ = matrices("area", call, (1, 2, 3))
    base = arrays.pop() if len(arrays) > 1 and arrays[-1].size == 1 else 0.0
    columns = series("area", arrays)
    return _add_group(axes_for_plot(call.axes), "area", columns, {"BaseValue": base, **call.properties})


def _centres_and_edges(values: Array, bins: Array) -> tuple[Array, Array]:
    if bins.size != 1:
        centres = bins.ravel()
        if not centres.size or (np.diff(centres) < 0).any():
            raise InvalidValueError("hist needs a number of bins, or their centres in increasing order")
        return centres, centres[:-1] + np.diff(centres) / 2
    count = as_count(np.floor(bins), "the number of bins", 1)
    require_memory(8 * count, "the histogram", "Use fewer bins.")
    low, high = finite_span([values]) or (0.0, 0.0)
    if low == high:
        low, high = low - count // 2 - 0.5, high + (count + 1) // 2 - 0.5
    edges = low + (high - low) / count * np.arange(count + 1)
    return edges[:-1] + (high - low) / count / 2, edges[1:-1]


@builtin(outputs="several", effects=["figures"])
def hist(*arguments: Any, nargout: int = 1) -> tuple[Any, ...]:
    """[counts, centres] = hist(y, n | centres): counts in bins. With no outputs, they are drawn."""
    call = read_call("hist", arguments, {})
    values, bins = [*matrices("hist", call, (1, 2))[0], np.array(10.0)][:2]
    centres, edges = _centres_and_edges(values, bins)
    is_vector = min(values.shape) <= 1
    # A value on an edge belongs to the bin below it.
    places = [
        np.searchsorted(edges, each[~np.isnan(each)]) for each in (values.reshape(1, -1) if is_vector else values.T)
    ]
    counts = np.array([np.bincount(each, minlength=len(centres)) for each in places], float)
    if nargout:
        return (simplify(counts), simplify(centres)) if is_vector else (simplify(counts.T), simplify(centres[:, None]))
    look = {"BarWidth": 1.0, "FaceColor": color_map("parula")[0]} if is_vector else {}
    _add_group(axes_for_plot(call.axes), "bar", [(centres, each) for each in counts], look)
    return ()


@builtin(echoes=False, effects=["figures"])
def histogram(*arguments: Any, **options: Any) -> Any:
    """histogram(x, nbins | edges, 'BinWidth' | 'Normalization' | ..., value): counts in bins, drawn."""
    call = read_call("histogram", arguments, options)
    binning = {name: value for name in _BINNING if (value := call.take(name)) is not None}
    bins = [*call.data[1:], *(binning.pop(name) for name in ("NumBins", "BinEdges") if name in binning)]
    counts = call.take("BinCounts")
    if not (call.data or (bins and counts is not None)):
        raise InvalidTypeError("histogram needs data, as in histogram(x)")
    edges: Any = bins[0] if counts is not None else None
    names = call.data[0].names if call.data and isinstance(call.data[0], Labels) else None
    if names:
        call.data[0], bins = call.data[0].codes, [np.arange(len(names) + 1) + 0.5]
    if counts is None:
        pairs = [each for pair in binning.items() for each in pair]
        counts, edges = histcounts(call.data[0], *bins[:1], *pairs, nargout=2)
    axes, sides = axes_for_plot(call.axes), np.ravel(edges)
    look = {"Values": counts, "BinEdges": edges, "NumBins": np.size(counts), "FaceColor": axes.next_color()}
    node = axes.add("histogram", {**look, "FaceAlpha": 0.6, **call.properties})
    axes.update({"XTick": sides[1:] - 0.5, "XTickLabel": names} if names else {})
    node.values["BinWidth"] = float(sides[1] - sides[0])
    return node


@builtin(echoes=False, effects=["figures"])
def pie(*arguments: Any) -> Any:
    """pie(x), pie(x, explode, labels): slices; a sum below 1 leaves a gap."""
    chosen, given = leading_axes(arguments)
    names = next((text_lines(each) for each in given[1:] if isinstance(each, Cell)), None)
    arrays = vectors("pie", [numbers(each, "pie") for each in given if not isinstance(each, Cell | str)])
    if not arrays or not (arrays[0] > 0).any() or not np.isfinite(arrays[0]).all():
        raise InvalidValueError("pie needs finite values, with at least one above 0")
    shares = arrays[0].clip(0) / max(arrays[0].clip(0).sum(), 1)
    if names is not None and len(names) != len(shares):
        raise ShapeError(f"pie was given {len(shares)} values and {len(names)} labels")
    axes, made = axes_for_plot(chosen), []
    for at, (share, end) in enumerate(zip(shares, np.cumsum(shares))):
        rim = np.exp(2j * np.pi * (np.linspace(end - share, end, 101) + 0.25))
        outline = np.append(0, rim) + 0.1 * rim[50] * (len(arrays) > 1 and arrays[1][at] != 0)
        place, words = outline[0] + 1.2 * rim[50], names[at] if names else f"{share:.0%}" if share >= 0.01 else "< 1%"
        made.append(axes.add("patch", {"XData": outline.real, "YData": outline.imag, "CData": at + 1.0}))
        made.append(axes.add("text", {"Position": [place.real, place.imag], "String": words, "Horiz": "center"}))
    axes.update({"XLim": [-1.3, 1.3], "YLim": [-1.3, 1.3], "DataAspectRatio": [1, 1, 1], "Visible": "off"})
    return np.array([made], float)


pie3 = pie


def _scatter(name: str, size: int, arguments: Sequence[Any], options: Mapping[str, Any]) -> Any:
    call = read_call(name, arguments, options, ("filled",))
    arrays, spec = matrices(name, call, range(size, size + 3))
    sizes, colors = padded(name, arrays[size:], [np.array(36.0), None])
    is_alike = len({each.size for each in arrays[:size]}) == 1
    columns = [vectors(name, arrays[:size])] if is_alike else series(name, arrays[:size])
    count = len(columns[0][0]) if columns else 0
    if sizes.size not in (1, count) or not (colors is None or colors.size in (1, 3, count, 3 * count)):
        raise mismatch(name, arrays)
    axes = axes_for_plot(call.axes)
    if size == 3:
        raise_to_3d(axes)
        show_grid(axes)
    look = {"Marker": spec.get("Marker", "o"), "SizeData": sizes, "MarkerEdgeColor": "none" if call.flags else "flat"}
    look["MarkerFaceColor"] = "flat" if call.flags else "none"
    made = []
    for points in columns:
        own = as_color(spec["Color"]) if "Color" in spec else axes.next_color() if colors is None else colors
        if own.shape == (1, 3) and (colors is None or count != 3 or own.max() <= 1):
            own = np.repeat(own, 3, axis=0) if count == 3 else own  # Three points could also take three values.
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
