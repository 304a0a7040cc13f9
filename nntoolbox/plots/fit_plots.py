"""How closely outputs follow targets."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.engine.statistics import line_fit
from nntoolbox.errors import InvalidValueError
from nntoolbox.plots.figures import label, legend, new_axes, new_figure, new_panels, style
from nntoolbox.plots.groups import chosen_row, read_groups, set_color
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.functions.analysis import read_pair
from nntoolbox.toolbox.net.network import as_network
from nntoolbox.toolbox.net.simulation import sim
from nntoolbox.toolbox.network_data import read_series
from nntoolbox.values.arrays import Array, as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import short_number

ERROR_COLOR = "#ff9900"


@builtin(echoes=False, effects=["figures"])
def plotregression(*arguments: Any) -> Any:
    """plotregression(t, y), plotregression(t1, y1, 'name1', t2, y2, 'name2', ...): outputs against targets.

    All rows are pooled. The least-squares line is drawn beside y = t, and the title gives the correlation R.

    Parameters
    ----------
    t : matrix or cell array
        The targets. NaN is left out.
    y : matrix or cell array
        The outputs, of the same size.
    name : text, optional
        The set's name, such as 'Test'. Each further set gets a panel of its own.

    Returns
    -------
    fig : figure

    See Also
    --------
    regression, postreg, plotfit

    Examples
    --------
    >>> fig = plotregression([1, 2, 3], [2, 4, 6], "Test")
    """
    groups = [(read_pair(*data), name) for data, name in read_groups("plotregression(t, y, 'name')", arguments, 2)]
    panels = new_panels("Regression (plotregression)", len(groups))
    for position, (axes, ((t, y), name)) in enumerate(zip(panels, groups)):
        t, y = t.ravel(), y.ravel()
        r, slope, offset = line_fit(t, y)
        ends = known_range(np.concatenate([t, y]))
        axes.plot(t, y, "ko", fillstyle="none", markeredgewidth=0.7, label="Data")
        axes.plot(ends, slope * ends + offset, color=set_color(position), linewidth=2, label="Fit")
        axes.plot(ends, ends, "k:", linewidth=1, label="Y = T")
        axes.set(xlim=ends, ylim=ends, box_aspect=1)
        title = (f"{name}: " if name else "") + f"R={short_number(round(r, 12))}"
        label(axes, title, "Target", f"Output ~= {slope:.2g}*Target + {offset:.2g}")
        legend(axes, "upper left")
    return panels[0].figure


def known_range(values: Array) -> Array:
    """The least and greatest finite value, moved apart if they are equal."""
    values = values[np.isfinite(values)]
    low, high = (values.min(), values.max()) if values.size else (0.0, 1.0)
    if high - low == np.inf:
        raise InvalidValueError(f"values from {low:g} to {high:g} are too far apart to draw; scale them")
    margin = 0.0 if high - low > 1e-12 * abs(high) else max(1.0, 1e-3 * abs(high))
    return np.array([low - margin, high + margin])


def strokes(x: Any, start: Any, end: Any) -> tuple[Array, Array]:
    """Upright strokes as one broken line, which draws far faster than many lines."""
    x, start, end = np.broadcast_arrays(x, start, end)
    return np.repeat(x, 3), np.column_stack([start, end, np.full(len(x), np.nan)]).ravel()


def draw_responses(name: str, sets: Sequence[tuple[Array, Array, Array, str]]) -> tuple[Any, Any]:
    """Each set's (x, targets, outputs, name) above, and its errors below."""
    upper, lower = map(style, new_figure(name).subplots(2, sharex=True, height_ratios=[3, 1]))
    for position, (x, t, y, name) in enumerate(sets):
        color = set_color(position)
        upper.plot(x, t, ".", color=color, label=f"{name} Targets".strip())
        upper.plot(x, y, "+", color=color, label=f"{name} Outputs".strip())
        lower.plot(x, t - y, ".", color=color, label="" if position else "Targets - Outputs")
    x, t, y = (np.concatenate(part) for part in list(zip(*sets))[:3])
    upper.plot(*strokes(x, t, y), color=ERROR_COLOR, linewidth=1, label="Errors", zorder=1)
    lower.plot(*strokes(x, 0, t - y), color=ERROR_COLOR, linewidth=1, zorder=1)
    lower.axhline(0, color="k", linewidth=0.8)
    lower.set_xlim(known_range(x))
    legend(lower, "upper right")
    return upper, lower


@builtin(echoes=False, effects=["figures"])
def plotfit(net: Any, *arguments: Any, outputIndex: Any = 1) -> Any:
    """plotfit(net, x, t), plotfit(net, x1, t1, 'name1', ..., 'outputIndex', i): a one-input net's function.

    The function is drawn over the range of x, with the targets and outputs, and the errors below.

    Parameters
    ----------
    net : network
        With one input element and no delays. For any other, the figure says so.
    x : 1-by-Q matrix
        The inputs.
    t : N-by-Q matrix
        The targets.
    name : text, optional
        The set's name. Each set has a colour of its own.
    outputIndex : integer, default 1
        Which element of the outputs to draw.

    Returns
    -------
    fig : figure

    See Also
    --------
    plotregression, ploterrhist

    Examples
    --------
    >>> x = np.linspace(0, 3, 20)
    >>> [net, tr] = train(fitnet(2), x, np.sin(x))
    >>> fig = plotfit(net, x, np.sin(x))
    """
    net = as_network(net, "plotfit")
    groups = read_groups("plotfit(net, x, t, 'name')", arguments, 2)
    structure = net.structure
    if sum(structure.input_sizes) > 1 or structure.longest_delay("IW") or structure.longest_delay("LW"):
        axes = new_axes("Fit (plotfit)")  # MATLAB also says so in the figure, and goes on.
        axes.text(0.5, 0.5, "plotfit needs a net with one input element and no delays.", ha="center")
        axes.set_axis_off()
        return axes.figure
    sets = []
    for (inputs, targets), name in groups:
        x = read_series(inputs, "x").stacked
        t, y = (chosen_row(each, outputIndex, "outputIndex") for each in read_pair(targets, sim(net, x, nargout=1)))
        sets.append((x[0], t, y, name))
    upper, lower = draw_responses("Fit (plotfit)", sets)
    low, high = lower.get_xlim()
    x = np.linspace(low, high, 1000)
    upper.plot(x, chosen_row(sim(net, x[None], nargout=1), outputIndex, "outputIndex"), "k", linewidth=1.5, label="Fit")
    label(upper, f"Function Fit for Output Element {int(outputIndex)}", y="Output and Target")
    label(lower, x="Input", y="Error")
    legend(upper)
    return upper.figure


@builtin(echoes=False, effects=["figures"])
def ploterrhist(*arguments: Any, bins: Any = 20) -> Any:
    """ploterrhist(e), ploterrhist(e1, 'name1', e2, 'name2', ..., 'bins', n): a histogram of errors.

    The bins are of equal width, from the least error to the greatest. Several sets are stacked.

    Parameters
    ----------
    e : matrix or cell array
        The errors, targets less outputs. NaN is left out.
    name : text, optional
        The set's name.
    bins : integer, default 20
        The number of bins.

    Returns
    -------
    fig : figure

    See Also
    --------
    plotregression, ploterrcorr

    Examples
    --------
    >>> fig = ploterrhist([-1, 0, 0.5, 1], "bins", 4)
    """
    groups = read_groups("ploterrhist(e, 'name')", arguments, 1)
    errors, bins = [read_series(data[0], "e").stacked.ravel() for data, _ in groups], as_count(bins, "bins", 1)
    if all(np.isnan(each).all() for each in errors):
        raise InvalidValueError("every error is NaN, so there is nothing to count")
    require_memory(1e5 * bins, f"a histogram of {bins:,} bins", "Use fewer bins.")
    low, high = known_range(np.concatenate(errors))
    edges = np.linspace(low, high, bins + 1)
    centres, below = (edges[:-1] + edges[1:]) / 2, np.zeros(bins)
    axes = new_axes("Error Histogram (ploterrhist)")
    for position, (values, (_, name)) in enumerate(zip(errors, groups)):
        counts = np.histogram(values, edges)[0]
        axes.bar(centres, counts, 0.8 * np.diff(edges), below, color=set_color(position), edgecolor="k", label=name)
        below = below + counts
    axes.axvline(0, color=ERROR_COLOR, linewidth=2, label="Zero Error")
    shown = centres[:: -(-bins // 30)]
    axes.set_xticks(shown, [f"{each:.4g}" for each in shown], rotation=90)
    axes.set_ylim(0, 1.1 * below.max())
    axes.yaxis.get_major_locator().set_params(integer=True)
    label(axes, f"Error Histogram with {bins} Bins", "Errors = Targets - Outputs", "Instances")
    legend(axes, "upper right")
    return axes.figure
