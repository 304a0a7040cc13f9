"""Plots of several variables, with the samples in groups."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from nntoolbox.errors import ShapeError
from nntoolbox.matlab.graphics.curves import line
from nntoolbox.matlab.graphics.get_set import handles
from nntoolbox.matlab.graphics.histograms import histogram
from nntoolbox.matlab.graphics.labels import legend, text, xlabel, ylabel
from nntoolbox.matlab.graphics.plot_calls import (
    coordinates,
    matrices,
    numbers,
    raise_to_3d,
    read_call,
    show_grid,
    switch,
    vectors,
)
from nntoolbox.matlab.graphics.statistical_plots import name_axes
from nntoolbox.matlab.graphics.subplots import subplot
from nntoolbox.matlab.graphics.windows import clf, select_axes
from nntoolbox.matlab.statistics.correlation import corr
from nntoolbox.matlab.statistics.grouping import groups_of
from nntoolbox.plots.scene.handles import column
from nntoolbox.plots.scene.objects import axes_for_plot, current_figure
from nntoolbox.plots.scene.properties import text_lines
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import Array, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.table import Table

__all__ = ["biplot", "corrplot", "gplotmatrix", "gscatter", "parallelcoords", "plotmatrix"]

_MOST_PANELS = 20  # Along each side.


def grouped(function: str, labels: Any, count: int) -> tuple[list[str], Any]:
    """The groups' names, and the name of each element's group. A cell may hold several ways of grouping."""
    if isinstance(labels, Cell) and len(labels) != count and not any(isinstance(each, str) for each in labels):
        ways = [grouped(function, each, count) for each in labels]
        own = np.array([",".join(each) for each in zip(*(members for _, members in ways))])
        return [name for name in map(",".join, product(*(names for names, _ in ways))) if name in own], own
    numbers_, found = groups_of(np.ones(count) if is_empty(labels) else labels)
    if len(numbers_) != count:
        raise ShapeError(f"{function} was given {count} values and {len(numbers_)} group labels")
    names = text_lines(list(found.flat))
    return names, np.array(["", *names])[np.nan_to_num(numbers_).astype(int)]


@builtin(echoes=False, effects=["figures"])
def gscatter(x: Any, y: Any, groups: Any, *more: Any) -> Any:
    """gscatter(x, y, groups, colours, markers, sizes, legend, xname, yname): a scatter plot by group."""
    colors, markers, sizes, has_legend, *titles = padded("gscatter", more, [None, ".", None, "on", "", ""])
    points = vectors("gscatter", [numbers(x, "gscatter"), numbers(y, "gscatter")])
    names, labels = grouped("gscatter", groups, len(points[0]))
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


def _panels(function: str, x: Array, y: Array | None, draw: Callable[[Array, Array], Any]) -> Outputs:
    """Each column of y against each of x. Without y, the diagonal has histograms."""
    across, down = x.T, (x if y is None else y).T
    if across.shape[1] != down.shape[1] or max(len(across), len(down)) > _MOST_PANELS:
        raise ShapeError(f"{function} needs a row for each sample in both matrices, and at most {_MOST_PANELS} columns")
    whole = clf().new_axes().update({"Visible": "off"})
    whole.outer = None
    points, panels, bars = [], np.zeros((len(down), len(across))), []
    for row, place in np.ndindex(panels.shape):
        panels[row, place] = axes = current_figure().new_axes()
        subplot(*panels.shape, row * len(across) + place + 1, axes)
        if row == place and y is None:
            bars.append(histogram(across[place]))
        else:
            points.append(draw(across[place], down[row]))
        axes.set("FontSize", 7)
        axes.update({"XTick": []} if row < len(down) - 1 else {}).update({"YTick": []} if place else {})
    return column(handles(points)), panels, select_axes(whole), column(bars), panels.diagonal()[None]


@builtin(outputs="several", echoes=False, effects=["figures"])
def plotmatrix(*arguments: Any) -> Outputs:
    """[S, AX, whole, H, HAX] = plotmatrix(X), plotmatrix(X, Y, spec): each column against each other."""
    arrays, spec = matrices("plotmatrix", read_call("plotmatrix", arguments, {}), (1, 2))
    look = spec or {"Marker": ".", "LineStyle": "none"}
    return _panels("plotmatrix", arrays[0], arrays[1] if len(arrays) > 1 else None, partial(line, **look))


@builtin(outputs="several", echoes=False, effects=["figures"])
def gplotmatrix(X: Any, Y: Any = None, groups: Any = None, *more: Any) -> Outputs:
    """[h, AX, whole] = gplotmatrix(X, Y, groups, colours, markers, sizes, legend, 'hist', xnames, ynames): by group."""
    colors, markers, sizes, has_legend, _, across, down = padded("gplotmatrix", more, [None, ".", 8, "on", "", [], []])

    def draw(x: Array, y: Array) -> Any:
        return gscatter(x, y, groups, colors, markers, sizes, "off")

    y = None if is_empty(Y) else numbers(Y, "gplotmatrix")
    points, panels, whole, *_ = _panels("gplotmatrix", numbers(X, "gplotmatrix"), y, draw)
    for axes, name in zip(panels[-1], text_lines(across)):
        xlabel(axes, name)
    for axes, name in zip(panels[:, 0], text_lines(down) or text_lines(across)):
        ylabel(axes, name)
    if has_legend == "on" and not is_empty(groups):
        legend(panels[0, -1], nargout=1)
    return points, panels, whole


@builtin(outputs="several", echoes=False, effects=["figures"])
def corrplot(data: Any, *, Type: Any = "Pearson", VarNames: Any = (), TestR: Any = "off") -> Outputs:
    """[R, p] = corrplot(X | T, 'Type', t, 'VarNames', names, 'TestR', 'on'): scatter plots, with their correlations."""
    x = numbers(data.matlab_content(":", ":") if isinstance(data, Table) else data, "corrplot")
    names, (r, p) = text_lines(VarNames) or getattr(data, "names", []), corr(x, Type=Type, Rows="pairwise", nargout=2)
    panels = gplotmatrix(x, [], [], "b", ".", 6, "off", "hist", names, nargout=2)[1]
    for at in zip(*np.nonzero(~np.eye(len(r), dtype=bool))):
        ink = "r" if switch("corrplot", [TestR], False) and p[at] < 0.05 else "k"
        text(panels[at], 0.05, 0.88, f"{r[at]:.2f}", Units="normalized", FontWeight="bold", Color=ink)
    return r, p


@builtin(echoes=False, effects=["figures"])
def parallelcoords(X: Any, *, Group: Any = None, Labels: Any = None, Standardize: Any = "off", **look: Any) -> Any:
    """parallelcoords(X, 'Group', g, 'Labels', names, 'Standardize', 'on'): a line across the variables for each row."""
    values = numbers(X, "parallelcoords")
    if switch("parallelcoords", [Standardize], False):
        values = (values - np.nanmean(values, 0)) / np.nanstd(values, 0, ddof=1)
    names, labels = grouped("parallelcoords", Group, len(values))
    axes, places, made = axes_for_plot(), np.arange(values.shape[1]) + 1.0, []
    for name in names:
        rows = np.pad(values[labels == name], [(0, 0), (0, 1)], constant_values=np.nan)
        points = coordinates([np.tile(np.append(places, np.nan), len(rows)), rows.ravel()])
        made.append(axes.add("line", {**points, "Color": axes.next_color(), "DisplayName": name, **look}))
    axes.update({"XTick": places, "XTickLabel": places if Labels is None else Labels})
    if Group is not None:
        legend(axes, nargout=1)
    return column(made)


@builtin(echoes=False, effects=["figures"])
def biplot(coefficients: Any, *, Scores: Any = None, VarLabels: Any = (), **look: Any) -> Any:
    """biplot(coeff, 'Scores', S, 'VarLabels', names): two or three principal components, with the samples scaled in."""
    tips = numbers(coefficients, "biplot")
    if tips.shape[1] not in (2, 3):
        raise ShapeError(f"biplot needs two or three components, not {tips.shape[1]}")
    signs = np.sign(tips[abs(tips).argmax(0), range(tips.shape[1])])
    axes, tips = axes_for_plot(), tips * signs
    made = [axes.add("line", coordinates([[0, end] for end in tip]) | {"Color": "b", **look}) for tip in tips]
    made += [text(*tip, name) for tip, name in zip(tips, text_lines(VarLabels))]
    if Scores is not None:
        points = numbers(Scores, "biplot") * signs
        points *= np.linalg.norm(tips, axis=1).max() / abs(points).max()
        made.append(axes.add("line", coordinates(list(points.T)) | {"Color": "r", "Marker": ".", "LineStyle": "none"}))
    if tips.shape[1] == 3:
        raise_to_3d(axes)
    show_grid(name_axes(axes, **{f"{axis}Label": f"Component {at}" for at, axis in enumerate("XYZ", 1)}))
    return column(made)
