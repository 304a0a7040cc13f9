"""The plots of a sample and of what was fitted to it."""

from typing import Any

import numpy as np

from nntoolbox.engine.statistics import line_fit
from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.graphics.charts import bar
from nntoolbox.matlab.graphics.curves import errorbar, line, stairs
from nntoolbox.matlab.graphics.histograms import hist
from nntoolbox.matlab.graphics.plot_calls import chosen_axes, mismatch, numbers, show_grid
from nntoolbox.matlab.statistics.distribution_objects import fitdist
from nntoolbox.plots.scene.axes_object import Axes
from nntoolbox.plots.scene.handles import column
from nntoolbox.values.arrays import Array, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.struct import Struct

__all__ = ["cdfplot", "histfit", "lsline", "rcoplot"]

_TAIL = 0.0013498980316300933  # Beyond three standard deviations.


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


@builtin(outputs="several", echoes=False, effects=["figures"])
def cdfplot(values: Any) -> Outputs:
    """[h, stats] = cdfplot(x): the share of the values that are at most x."""
    x = sorted_sample("cdfplot", values)
    made = stairs(np.append(x[0], x), np.linspace(0, 1, len(x) + 1))
    show_grid(name_axes(made.parent, Title="Empirical CDF", XLabel="x", YLabel="F(x)"))
    facts = {"min": x[0], "max": x[-1], "mean": x.mean(), "median": np.median(x), "std": x.std(ddof=1)}
    return made, Struct({name: float(each) for name, each in facts.items()})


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
