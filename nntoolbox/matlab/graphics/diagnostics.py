"""The plots that judge residuals, clusters and searches."""

from typing import Any

import numpy as np

from nntoolbox.errors import ShapeError
from nntoolbox.matlab.graphics.charts import bar
from nntoolbox.matlab.graphics.curves import line, plot
from nntoolbox.matlab.graphics.labels import legend
from nntoolbox.matlab.graphics.plot_calls import numbers, show_grid
from nntoolbox.matlab.graphics.statistical_plots import name_axes, sorted_sample
from nntoolbox.matlab.graphics.windows import figure
from nntoolbox.matlab.statistics.descriptive import prctile
from nntoolbox.matlab.statistics.distributions import norminv
from nntoolbox.plots.scene.handles import column
from nntoolbox.plots.scene.objects import axes_for_plot
from nntoolbox.plots.scene.properties import text_lines
from nntoolbox.values.arrays import Array, as_count, as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.options import as_choice

__all__ = ["dendrogram", "gaplotbestf", "gaplotbestindiv", "normplot", "pareto", "probplot", "pswplotbestf", "qqplot"]

_SHARES = [0.001, 0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99, 0.999]


def _against_normal(function: str, values: Any) -> tuple[Array, Array, Array]:
    """The sorted values, their normal scores, and the values on the line through the quartiles."""
    x = sorted_sample(function, values)
    scores = np.ravel(norminv((np.arange(len(x)) + 0.5) / len(x)))
    low, high = np.ravel(prctile(x, [25, 75]))
    return x, scores, (low + high) / 2 + scores * (high - low) / (2 * norminv(0.75))


@builtin(echoes=False, effects=["figures"])
def normplot(values: Any) -> Any:
    """normplot(x): a plot on which normal data lie along a line."""
    x, scores, straight = _against_normal("normplot", values)
    made = plot(x, scores, "b+")
    made.parent.update({"YTick": norminv(_SHARES), "YTickLabel": [f"{each:g}" for each in _SHARES]})
    show_grid(name_axes(made.parent, Title="Normal Probability Plot", XLabel="Data", YLabel="Probability"))
    return column([made, line(straight, scores, "r-.")])


@builtin(echoes=False, effects=["figures"])
def qqplot(values: Any, others: Any = None) -> Any:
    """qqplot(x), qqplot(x, y): the quantiles of x against the standard normal's, or those of y against those of x."""
    if others is None:
        y, x, straight = _against_normal("qqplot", values)
        labels = {"XLabel": "Standard Normal Quantiles", "YLabel": "Quantiles of Input Sample"}
    else:
        samples = [sorted_sample("qqplot", each) for each in (values, others)]
        count = min(map(len, samples))
        x, y = (np.ravel(prctile(each, 100 * (np.arange(count) + 0.5) / count)) for each in samples)
        across, up = (np.ravel(prctile(each, [25, 75])) for each in samples)
        straight = up[0] + (x - across[0]) * np.ptp(up) / np.ptp(across)
        labels = {"XLabel": "X Quantiles", "YLabel": "Y Quantiles"}
    made = plot(x, y, "b+")
    name_axes(made.parent, **labels)
    return column([made, line(x, straight, "r-.")])


@builtin(echoes=False, effects=["figures"])
def probplot(first: Any, values: Any = None) -> Any:
    """probplot(x), probplot('normal', x): as normplot."""
    if values is not None:
        as_choice(first, "the distribution", ["normal"])
    return normplot(first if values is None else values)


@builtin(echoes=False, effects=["figures"])
def pareto(values: Any, names: Any = None) -> Any:
    """pareto(y), pareto(y, names): the largest values, at most 10 and up to 95% of the total, and their running sum."""
    y = numbers(values, "pareto").ravel()
    labels = text_lines(np.arange(1.0, len(y) + 1) if names is None else names)
    if len(labels) != len(y) or not len(y):
        raise ShapeError(f"pareto needs values with a name for each, not {len(y)} values and {len(labels)} names")
    order = np.argsort(-y, kind="stable")
    order = order[: min(10, y[order].cumsum().searchsorted(0.95 * y.sum()) + 1)]
    places = np.arange(1.0, len(order) + 1)
    bars = bar(places, y[order])
    bars.parent.update({"XTick": places, "XTickLabel": [labels[at] for at in order]})
    return column([bars, line(places, y[order].cumsum())])


@builtin(outputs="several", echoes=False, effects=["figures"])
def dendrogram(
    tree: Any, leaves: Any = 30, *, Labels: Any = None, Orientation: Any = "top", ColorThreshold: Any = 0
) -> tuple[Any, ...]:
    """[H, T, order] = dendrogram(Z, leaves): linkage's tree, with 30 leaves at most unless 0. T has each point's leaf.

    The options are 'Labels', 'Orientation' and 'ColorThreshold'.
    """
    from scipy.cluster import hierarchy

    merges = numbers(tree, "dendrogram")
    if merges.shape[1] == 3:
        merges = np.column_stack([merges - [1, 1, 0], np.zeros(len(merges))])
    if merges.shape[1] != 4 or not hierarchy.is_valid_linkage(merges):
        raise ShapeError("dendrogram needs the tree that linkage gives")
    sizes = [1.0] * (len(merges) + 1)
    for left, right in merges[:, :2].astype(int):
        sizes.append(sizes[left] + sizes[right])
    merges = np.column_stack([merges[:, :3], sizes[len(merges) + 1 :]])
    side = as_choice(Orientation, "Orientation", ("top", "bottom", "left", "right"))
    cut = 0.7 * merges[:, 2].max() if isinstance(ColorThreshold, str) else as_number(ColorThreshold, "ColorThreshold")
    drawn = hierarchy.dendrogram(merges, as_count(leaves, "the number of leaves"), "lastp", cut, no_plot=True)
    names, axes = text_lines(np.arange(1.0, len(merges) + 2) if Labels is None else Labels), axes_for_plot()
    nodes = hierarchy.to_tree(merges, rd=True)[1]
    members = [nodes[leaf].pre_order() for leaf in drawn["leaves"]]
    order, leaf_of = np.argsort(np.argsort([min(each) for each in members])) + 1.0, np.zeros((len(merges) + 1, 1))
    for number, each in zip(order, members):
        leaf_of[each] = number
    ticks = [names[leaf] if leaf < len(names) else "" for leaf in drawn["leaves"]]
    along, up = "XY" if side in ("top", "bottom") else "YX"
    axes.update(
        {along + "Tick": range(1, len(ticks) + 1), along + "TickLabel": ticks, along + "Lim": [0, len(ticks) + 1]}
    )
    axes.set(up + "Dir", "reverse" if side in ("bottom", "left") else "normal")
    links = zip(drawn["icoord"], drawn["dcoord"], drawn["color_list"])
    lines = column(
        axes.add("line", {along + "Data": np.array(x) / 10 + 0.5, up + "Data": y, "Color": "brgmck"[int(group[1]) % 6]})
        for x, y, group in links
    )
    return lines, leaf_of, order[None]


@builtin(effects=["figures"])
def gaplotbestf(options: Any, state: Any, flag: Any) -> None:
    """optimoptions('ga', 'PlotFcn', @gaplotbestf): the best and mean values, drawn when the search ends."""
    figure()
    rounds = np.arange(state.Generation + 1.0)
    axes = plot(rounds, state.Best, "k.").parent
    line(rounds, state.Mean, "b.")
    legend(name_axes(axes, Title=f"Best: {np.ravel(state.Best)[-1]:g}", YLabel="Value"), "Best", "Mean", nargout=1)


pswplotbestf = gaplotbestf


@builtin(effects=["figures"])
def gaplotbestindiv(options: Any, state: Any, flag: Any) -> None:
    """optimoptions('ga', 'PlotFcn', @gaplotbestindiv): the best member's variables, drawn when the search ends."""
    figure()
    best = np.atleast_2d(state.Population)[np.argmin(state.Score)]
    name_axes(bar(best).parent, Title="Current best individual", XLabel="Variable", YLabel="Value")
