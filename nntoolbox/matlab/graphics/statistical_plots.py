"""The plots of statistics: groups, distributions and tables."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nntoolbox.engine.statistics import line_fit
from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.matlab.graphics.charts import bar, hist
from nntoolbox.matlab.graphics.curves import errorbar, line, stairs
from nntoolbox.matlab.graphics.labels import colorbar, legend, xlabel, ylabel
from nntoolbox.matlab.graphics.plot_calls import (
    chosen_axes,
    coordinates,
    matrices,
    mismatch,
    numbers,
    read_call,
    series,
    show_grid,
    vectors,
)
from nntoolbox.matlab.graphics.windows import clf, subplot
from nntoolbox.matlab.statistics.descriptive import prctile
from nntoolbox.matlab.statistics.grouping import confusionmat, groups_of
from nntoolbox.plots.scene.handles import Handle, column
from nntoolbox.plots.scene.limits import finite_span
from nntoolbox.plots.scene.objects import Axes, axes_for_plot
from nntoolbox.plots.scene.properties import text_lines
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import Array, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.model import as_2d
from nntoolbox.values.options import as_choice

__all__ = ["boxplot", "cdfplot", "confusionchart", "gscatter", "heatmap", "histfit", "lsline", "plotmatrix", "rcoplot"]

_MOST_NUMBERS = 900


def _grouped(function: str, labels: Any, count: int) -> tuple[list[str], Any]:
    """The groups' names, and the name of each element's group."""
    numbers_, found = groups_of(labels)
    if len(numbers_) != count:
        raise ShapeError(f"{function} was given {count} values and {len(numbers_)} group labels")
    names = text_lines(list(found.flat))
    return names, np.array(["", *names])[np.nan_to_num(numbers_).astype(int)]


@builtin(echoes=False, effects=["figures"])
def boxplot(*arguments: Any, **options: Any) -> Any:
    """boxplot(X), boxplot(x, groups, 'Labels', names, 'Whisker', w): medians, quartiles and outliers."""
    call = read_call("boxplot", arguments, options)
    if not call.data:
        raise InvalidTypeError("boxplot needs data, as in boxplot(X)")
    values = numbers(call.data[0], "boxplot")
    samples = [y for _, y in series("boxplot", [values])]
    names = [str(each + 1) for each in range(len(samples))]
    if len(call.data) > 1 and len(lines := text_lines(call.data[1])) == len(samples) > 1:
        names = lines
    elif len(call.data) > 1 and len(lines) > 1:
        names, groups = _grouped("boxplot", call.data[1], values.size)
        samples = [values.ravel(order="F")[groups == name] for name in names]
    names, whisker = text_lines(call.take("Labels", names)), numbers(call.take("Whisker", 1.5), "boxplot").sum()
    axes, made = axes_for_plot(call.axes), []
    for at, sample in enumerate(samples, 1):
        low, middle, high = np.ravel(prctile(np.append(sample, np.nan), [25, 50, 75]))
        is_near = (sample >= low - whisker * (high - low)) & (sample <= high + whisker * (high - low))
        least, most = finite_span([sample[is_near]]) or (low, high)
        parts: dict[str, tuple[Any, Any, str, str]] = {
            "Upper Whisker": ([0, 0], [high, most], "k", "--"),
            "Lower Whisker": ([0, 0], [least, low], "k", "--"),
            "Upper Adjacent Value": ([-0.5, 0.5], [most] * 2, "k", "-"),
            "Lower Adjacent Value": ([-0.5, 0.5], [least] * 2, "k", "-"),
            "Box": ([-1, -1, 1, 1, -1], [low, high, high, low, low], "b", "-"),
            "Median": ([-1, 1], [middle] * 2, "r", "-"),
            "Outliers": (np.zeros((~is_near).sum()), sample[~is_near], "r", "none"),
        }
        for tag, (x, y, color, dashes) in parts.items():
            look = {"Color": color, "LineStyle": dashes, "Marker": "+" if tag == "Outliers" else "none", "Tag": tag}
            made.append(axes.add("line", {"XData": at + 0.25 * np.array(x), "YData": y, **look}))
    axes.update({"XLim": [0.5, len(samples) + 0.6], "XTick": range(1, len(samples) + 1), "XTickLabel": names})
    axes.set("YLimitMethod", "padded")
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
    """histfit(x, nbins): a histogram under the normal curve that fits it."""
    as_choice(kind, "the distribution of histfit", ("normal",))
    x = sorted_sample("histfit", values)
    counts, centres = hist(x, np.ceil(np.sqrt(len(x))) if is_empty(bins) else bins, nargout=2)
    bars, z, spread = bar(centres, counts, "BarWidth", 1), np.linspace(-3, 3, 100), x.std(ddof=1)
    heights = len(x) * np.ptp(x) / np.size(counts) * np.exp(-(z**2) / 2) / (spread * np.sqrt(2 * np.pi))
    return column([bars, line(x.mean() + spread * z, heights, "Color", "r", "LineWidth", 2)])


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


class _Chart(Handle):
    """A table of numbers. Unlike axes, it takes its title and labels as plain properties."""

    def set(self, name: str, value: Any) -> None:
        if name in ("Title", "XLabel", "YLabel"):
            name_axes(self.parent, **{name: value})
        else:
            self.parent.set(name.replace("DisplayLabels", "TickLabel"), value)


def _table(values: Array, across: Any, down: Any, properties: Mapping[str, Any]) -> Handle:
    axes, (low, high) = axes_for_plot(), finite_span([values]) or (0, 1)
    blues = 1 - np.linspace(0.05, 1, 256)[:, None] * [1, 0.55, 0.26]
    axes.update({"YDir": "reverse", "Colormap": blues, "XTickLabel": across, "YTickLabel": down})
    axes.update({"XTick": range(1, values.shape[1] + 1), "YTick": range(1, len(values) + 1)})
    axes.add("image", {"CData": values, "CDataMapping": "scaled"})
    for (row, place), value in np.ndenumerate(values) if values.size <= _MOST_NUMBERS else ():
        look = {"Color": "w" if value > (low + high) / 2 else "k", "FontSize": min(10, 100 / max(values.shape))}
        axes.add(
            "text",
            {
                "Position": [place + 1, row + 1],
                "String": f"{value:.6g}" if value % 1 == 0 else f"{value:.3g}",
                "Horiz": "center",
                **look,
            },
        )
    axes.parts["chart"] = chart = _Chart("control", axes)
    return chart.update(properties)


@builtin(echoes=False, effects=["figures"])
def heatmap(*arguments: Any, **options: Any) -> Handle:
    """heatmap(C), heatmap(xnames, ynames, C, name, value): a matrix as shaded, numbered cells."""
    call = read_call("heatmap", arguments, options)
    if len(call.data) not in (1, 3):
        raise InvalidTypeError("the call should be heatmap(C) or heatmap(xnames, ynames, C)")
    values = numbers(call.data[-1], "heatmap")
    across, down = call.data[:-1] or [np.arange(1.0, side + 1) for side in values.shape[::-1]]
    chart = _table(values, across, down, call.properties)
    colorbar(chart.parent)
    return chart


@builtin(echoes=False, effects=["figures"])
def confusionchart(*arguments: Any, **options: Any) -> Handle:
    """confusionchart(actual, predicted), confusionchart(C, names): counts, with true classes in rows."""
    call = read_call("confusionchart", arguments, options)
    if len(call.data) == 2 and min(as_2d(getattr(call.data[0], "codes", call.data[0])).shape) == 1:
        call.data[:] = confusionmat(*call.data, nargout=2)
    if not call.data:
        raise InvalidTypeError("the call should be confusionchart(actual, predicted) or confusionchart(C)")
    counts = numbers(call.data[0], "confusionchart")
    names = call.data[1] if len(call.data) > 1 else np.arange(1.0, len(counts) + 1)
    return _table(counts, names, names, {"XLabel": "Predicted Class", "YLabel": "True Class", **call.properties})
