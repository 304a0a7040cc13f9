"""The plots of statistics: groups, distributions and tables."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.engine.statistics import line_fit
from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.matlab.graphics.charts import bar
from nntoolbox.matlab.graphics.curves import errorbar, line, stairs
from nntoolbox.matlab.graphics.histograms import hist
from nntoolbox.matlab.graphics.labels import legend, xlabel, ylabel
from nntoolbox.matlab.graphics.plot_calls import (
    chosen_axes,
    coordinates,
    line_spec,
    matrices,
    mismatch,
    numbers,
    read_call,
    series,
    show_grid,
    switch,
    vectors,
)
from nntoolbox.matlab.graphics.subplots import subplot
from nntoolbox.matlab.graphics.windows import clf
from nntoolbox.matlab.statistics.descriptive import prctile
from nntoolbox.matlab.statistics.distribution_objects import fitdist
from nntoolbox.matlab.statistics.grouping import groups_of
from nntoolbox.plots.scene.axes_object import Axes
from nntoolbox.plots.scene.handles import column
from nntoolbox.plots.scene.limits import finite_span
from nntoolbox.plots.scene.objects import axes_for_plot
from nntoolbox.plots.scene.properties import text_lines
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import Array, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.options import as_choice

__all__ = ["boxchart", "boxplot", "cdfplot", "gscatter", "histfit", "lsline", "plotmatrix", "rcoplot"]

_TAIL = 0.0013498980316300933  # Beyond three standard deviations.
_ORIENTATIONS = ("vertical", "horizontal")


def _grouped(function: str, labels: Any, count: int) -> tuple[list[str], Any]:
    """The groups' names, and the name of each element's group."""
    numbers_, found = groups_of(labels)
    if len(numbers_) != count:
        raise ShapeError(f"{function} was given {count} values and {len(numbers_)} group labels")
    names = text_lines(list(found.flat))
    return names, np.array(["", *names])[np.nan_to_num(numbers_).astype(int)]


def _box_samples(data: Sequence[Any]) -> tuple[list[Array], list[str]]:
    if not data:
        raise InvalidTypeError("boxplot needs data, as in boxplot(X)")
    values = numbers(data[0], "boxplot")
    samples = [y for _, y in series("boxplot", [values])]
    lines = text_lines(data[1]) if len(data) > 1 else []
    if len(lines) == len(samples) > 1:
        return samples, lines
    if len(lines) > 1:
        names, groups = _grouped("boxplot", data[1], values.size)
        return [values.ravel(order="F")[groups == name] for name in names], names
    return samples, [str(each + 1) for each in range(len(samples))]


def _box_lines(sample: Array, whisker: float, is_notched: bool) -> dict[str, tuple[Any, Any, str]]:
    """By MATLAB's tags, each line's places across (in half widths), its values and its style."""
    low, middle, high = np.ravel(prctile(np.append(sample, np.nan), [25, 50, 75]))
    is_far = (sample < low - whisker * (high - low)) | (sample > high + whisker * (high - low))
    least, most = finite_span([sample[~is_far]]) or (low, high)
    across, heights, waist = [-1.0, -1, 1, 1, -1], [low, high, high, low, low], 0.5 if is_notched else 1
    if is_notched:  # McGill, Tukey and Larsen's 95% interval for the median.
        notch = 1.57 * (high - low) / np.sqrt(np.isfinite(sample).sum())
        side = [low, middle - notch, middle, middle + notch, high]
        across, heights = [-1, -1, -waist, -1, -1, 1, 1, waist, 1, 1, -1], [*side, *side[::-1], low]
    return {
        "Upper Whisker": ([0, 0], [high, most], "k--"),
        "Lower Whisker": ([0, 0], [least, low], "k--"),
        "Upper Adjacent Value": ([-0.5, 0.5], [most] * 2, "k-"),
        "Lower Adjacent Value": ([-0.5, 0.5], [least] * 2, "k-"),
        "Box": (across, heights, "b-"),
        "Median": ([-waist, waist], [middle] * 2, "r-"),
        "Outliers": (np.zeros(is_far.sum()), sample[is_far], "r+"),
    }


@builtin(echoes=False, effects=["figures"])
def boxplot(*arguments: Any, **options: Any) -> Any:
    """boxplot(X), boxplot(x, groups, name, value): medians, quartiles and outliers.

    The options are 'Labels', 'Whisker', 'Notch', 'Symbol', 'OutlierSize', 'Colors', 'Widths', 'Positions' and
    'Orientation'. Any other gives a warning.
    """
    call = read_call("boxplot", arguments, options)
    samples, names = _box_samples(call.data)
    names, whisker = text_lines(call.take("Labels", names)), numbers(call.take("Whisker", 1.5), "boxplot").sum()
    places = numbers(call.take("Positions", np.arange(len(samples)) + 1.0), "boxplot").ravel()
    widths = np.resize(numbers(call.take("Widths", 0.5), "boxplot"), len(samples))
    along, up = "XY" if as_choice(call.take("Orientation", "v"), "Orientation", _ORIENTATIONS) == "vertical" else "YX"
    is_notched, colors = switch("boxplot", [call.take("Notch", "off")], False), call.take("Colors")
    symbol = call.take("Symbol", "r+")
    outliers = {**(line_spec(symbol) or {}), "MarkerSize": call.take("OutlierSize", 6), "Visible": bool(symbol)}
    for name in call.properties:
        advise(f"boxplot's option {name!r} is not drawn, so it has no effect")
    axes, made = call.target(), []
    for at, (sample, place, width) in enumerate(zip(samples, places, widths)):
        for tag, (across, values, spec) in _box_lines(sample, whisker, is_notched).items():
            look = {**(line_spec(spec) or {}), **(outliers if tag == "Outliers" else {}), "Tag": tag}
            if colors is not None and tag in ("Box", "Median"):
                look["Color"] = colors[at % len(colors)]
            points = {along + "Data": place + width / 2 * np.array(across), up + "Data": values}
            made.append(axes.add("line", points | look))
    axes.update({along + "Lim": [places.min() - 0.5, places.max() + 0.5], up + "LimitMethod": "padded"})
    axes.update({along + "Tick": places, along + "TickLabel": names})
    return np.array(made, float).reshape(-1, 7).T


@builtin(echoes=False, effects=["figures"])
def gscatter(x: Any, y: Any, groups: Any, *more: Any) -> Any:
    """gscatter(x, y, groups, colours, markers, sizes, legend, xname, yname): a scatter plot by group."""
    colors, markers, sizes, has_legend, *titles = padded("gscatter", more, [None, ".", None, "on", "", ""])
    points = vectors("gscatter", [numbers(x, "gscatter"), numbers(y, "gscatter")])
    names, labels = _grouped("gscatter", groups, len(points[0]))
    axes, made = axes_for_plot(), []
    for at, name in enumerate(names):
        marker = markers[at % len(markers)]
        look = {"Color": axes.next_color() if colors is None else colors[at % len(colors)], "Marker": marker}
        look["MarkerSize"] = (15 if marker == "." else 6) if sizes is None else np.resize(sizes, at + 1)[at]
        own = coordinates([each[labels == name] for each in points])
        made.append(axes.add("line", {**own, **look, "LineStyle": "none", "DisplayName": name}))
    if has_legend == "on":
        legend(axes, "Location", "best", nargout=1)
    for label, words in zip((xlabel, ylabel), titles):
        label(axes, words)
    return column(made)


@builtin(echoes=False, effects=["figures"])
def lsline(*arguments: Any) -> Any:
    """lsline: add the least-squares line through each set of markers."""
    axes, made = chosen_axes(arguments)[0], []
    x = np.array(axes.limits("X"))
    for node in list(axes.children):
        if node.kind == "scatter" or (node.kind == "line" and node.value("LineStyle") == "none"):
            _, slope, offset = line_fit(node.vector("XData"), node.vector("YData"))
            made.append(line(axes, x, slope * x + offset, "Color", node.values.get("Color", [0.5] * 3)))
    return column(made)


def sorted_sample(function: str, values: Any) -> Array:
    known = numbers(values, function).ravel()
    if np.isfinite(known).sum() < 2:
        raise InvalidValueError(f"{function} needs at least two finite values")
    return np.sort(known[np.isfinite(known)])


@builtin(echoes=False, effects=["figures"])
def histfit(values: Any, bins: Any = None, kind: Any = "normal") -> Any:
    """histfit(x, nbins, name): a histogram under the curve that fitdist fits to it, by default a normal one."""
    x = sorted_sample("histfit", values)
    law, (counts, centres) = fitdist(x, kind), hist(x, np.ceil(np.sqrt(len(x))) if is_empty(bins) else bins, nargout=2)
    bars, at = bar(centres, counts, "BarWidth", 1), np.linspace(law.icdf(_TAIL), law.icdf(1 - _TAIL), 100)
    at = np.unique(at.round()) if law.is_discrete else at
    return column([bars, line(at, len(x) * np.ptp(x) / np.size(counts) * law.pdf(at), "Color", "r", "LineWidth", 2)])


@builtin(echoes=False, effects=["figures"])
def boxchart(first: Any, *more: Any, **options: Any) -> Any:
    """boxchart(Y), boxchart(groups, y): drawn as boxplot draws it, and with boxplot's options."""
    is_grouped = bool(more) and not isinstance(more[0], str)
    return boxplot(*((more[0], first, *more[1:]) if is_grouped else (first, *more)), **options)


@builtin(echoes=False, effects=["figures"])
def cdfplot(values: Any) -> Any:
    """cdfplot(x): the share of the values that are at most x."""
    x = sorted_sample("cdfplot", values)
    made = stairs(np.append(x[0], x), np.linspace(0, 1, len(x) + 1))
    show_grid(name_axes(made.parent, Title="Empirical CDF", XLabel="x", YLabel="F(x)"))
    return made


def name_axes(axes: Axes, **labels: Any) -> Axes:
    for part, words in labels.items():
        axes.label(part).set("String", words)
    return axes


@builtin(echoes=False, effects=["figures"])
def rcoplot(residuals: Any, intervals: Any) -> Any:
    """rcoplot(r, rint): regress's residuals with their intervals, red where those miss 0."""
    r, spans = numbers(residuals, "rcoplot").ravel(), numbers(intervals, "rcoplot")
    if spans.shape != (len(r), 2):
        raise mismatch("rcoplot", [r[:, None], spans])
    cases, is_outlier = np.arange(1.0, len(r) + 1), spans.prod(axis=1) > 0
    made = errorbar(cases, r, r - spans[:, 0], spans[:, 1] - r, "o")
    line(np.append(cases[is_outlier], np.nan), np.append(r[is_outlier], np.nan), "ro", "MarkerFaceColor", "r")
    line([0, len(r) + 1], [0, 0], "Color", "k")
    name_axes(made.parent, Title="Residual Case Order Plot", XLabel="Case Number", YLabel="Residuals")
    return made


@builtin(echoes=False, effects=["figures"])
def plotmatrix(*arguments: Any) -> Any:
    """plotmatrix(X), plotmatrix(X, Y, spec): each column against each other."""
    arrays, spec = matrices("plotmatrix", read_call("plotmatrix", arguments, {}), (1, 2))
    across, down, made = arrays[0].T, arrays[-1].T, []
    if across.shape[1] != down.shape[1] or max(len(across), len(down)) > 20:
        raise ShapeError("plotmatrix needs a row for each sample in both matrices, and at most 20 columns")
    clf()
    for row, place in np.ndindex(len(down), len(across)):
        axes = subplot(len(down), len(across), row * len(across) + place + 1)
        if row == place and len(arrays) == 1:
            hist(across[place], nargout=0)
        else:
            made.append(line(across[place], down[row], **(spec or {"Marker": ".", "LineStyle": "none"})))
        axes.update(
            {"FontSize": 7}
            | {name: [] for name, is_inner in (("XTick", row < len(down) - 1), ("YTick", place)) if is_inner}
        )
    return column(made)
