"""Histograms, old and new."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.matlab.graphics.charts import add_group
from nntoolbox.matlab.graphics.curves import stem
from nntoolbox.matlab.graphics.plot_calls import matrices, numbers, read_call
from nntoolbox.matlab.images.tones import image_histogram
from nntoolbox.matlab.statistics.binning import histcounts
from nntoolbox.plots.scene.colors import color_map
from nntoolbox.plots.scene.handles import Handle
from nntoolbox.plots.scene.limits import finite_span
from nntoolbox.plots.scene.properties import property_name
from nntoolbox.plots.scene.scales import CategoryScale
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arrays import Array, as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.model import as_numeric, simplify

__all__ = ["hist", "histogram", "imhist", "polarhistogram"]

_RULES = ("NumBins", "BinWidth", "BinMethod", "BinEdges")  # Each of these settles the bins by itself.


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
    add_group(call.target(), "bar", [(centres, each) for each in counts], look)
    return ()


@builtin(outputs="several", effects=["figures"])
def imhist(image: Any, bins: Any = None, *, nargout: int = 1) -> tuple[Any, ...]:
    """[counts, levels] = imhist(I, n): an image's histogram. With no outputs, it is drawn."""
    counts, levels = image_histogram(image, bins)
    if nargout:
        return counts, levels
    stem(levels, counts, "Marker", "none")
    return ()


class _Histogram(Handle):
    """It counts again when its data or its rule for the bins is set."""

    rule: dict[str, Any]
    categories: Any = None

    def read(self, name: str) -> Any:
        edges = self.vector("BinEdges")
        if name == "NumBins":
            return len(edges) - 1.0
        if name == "BinWidth":
            return float(edges[1] - edges[0]) if np.allclose(np.diff(edges), edges[1] - edges[0]) else "nonuniform"
        if name == "Categories":
            return self.categories
        return edges[None, [0, -1]] if name == "BinLimits" else super().read(name)

    def write(self, name: str, value: Any) -> None:
        if name in (*_RULES, "BinLimits") and "Data" in self.values:
            kept = "BinLimits" if name != "BinEdges" else ""
            rule = {key: each for key, each in self.rule.items() if key == kept or (kept == name and key != "BinEdges")}
            self.count({**rule, name: value})
        elif name == "BinCounts":
            self.values.pop("Data", None)
        super().write(name, value)
        if name in ("Data", "BinCounts", "Normalization", *_RULES) and "BinEdges" in self.values:
            self.count(self.rule)

    def count(self, rule: dict[str, Any]) -> None:
        if "Data" in self.values:
            counts, edges = histcounts(self.value("Data"), **rule, nargout=2)
            self.values |= {"BinCounts": np.atleast_2d(counts), "BinEdges": edges}
        counts, widths = self.vector("BinCounts"), np.diff(self.vector("BinEdges"))
        if len(counts) != len(widths):
            raise ShapeError(f"{len(counts)} BinCounts need {len(counts) + 1} BinEdges, not {len(widths) + 1}")
        shares = counts / (self.value("Data").size if "Data" in self.values else counts.sum())
        heights = {"count": counts, "probability": shares, "percentage": 100 * shares, "countdensity": counts / widths}
        heights |= {"pdf": shares / widths, "cumcount": counts.cumsum(), "cdf": shares.cumsum()}
        self.rule, self.values["Values"] = rule, heights[self.value("Normalization")][None]


@builtin(echoes=False, effects=["figures"])
def histogram(*arguments: Any, **options: Any) -> Any:
    """histogram(x, nbins | edges, 'BinWidth' | 'Normalization' | ..., value): counts in bins, drawn."""
    call = read_call("histogram", arguments, options)
    look = {property_name("histogram", name) or name: value for name, value in call.properties.items()}
    rule = {name: look.pop(name) for name in (*_RULES, "BinLimits") if name in look}
    if len(call.data) > 2 or not (call.data or ("BinEdges" in rule and "BinCounts" in look)):
        raise InvalidTypeError("the call should be histogram(x), histogram(x, nbins) or histogram(x, edges)")
    node = _Histogram("histogram").update(look)
    along = "Y" if node.value("Orientation") == "horizontal" else "X"
    call.place(0, along)
    if isinstance(scale := call.scales.get(along), CategoryScale):
        node.categories, rule = Cell(scale.categories), {"BinEdges": np.arange(len(scale.categories) + 1) + 0.5}
        node.values.setdefault("BarWidth", 0.9)
    elif len(call.data) > 1:
        bins = numbers(call.data[1], "histogram")
        rule["NumBins" if bins.size == 1 else "BinEdges"] = simplify(bins)
    if call.data:
        is_paged = isinstance(call.data[0], np.ndarray) and call.data[0].ndim > 2
        node.values["Data"] = np.array(as_numeric(call.data[0]) if is_paged else numbers(call.data[0], "histogram"))
    else:
        node.values["BinEdges"] = numbers(rule["BinEdges"], "histogram").reshape(1, -1)
    node.count(rule)
    axes = call.target()
    node.series_color = axes.next_color()
    is_outline = node.value("DisplayStyle") == "stairs"
    node.values = {"FaceColor": "none" if is_outline else "auto", **node.values}
    if is_outline:
        node.values.setdefault("EdgeColor", "auto")
    return axes.adopt(node)


@builtin(echoes=False, effects=["figures"])
def polarhistogram(angles: Any, bins: Any = 12, *more: Any, **options: Any) -> Any:
    """polarhistogram(theta, nbins | edges, name, value): counts of angles, in polar axes."""
    bins, more = (12, (bins, *more)) if isinstance(bins, str) else (bins, more)
    edges = np.linspace(0, 2 * np.pi, as_count(bins, "nbins", 1) + 1) if np.size(bins) == 1 else np.ravel(bins)
    made = histogram((numbers(angles, "polarhistogram") - edges[0]) % (2 * np.pi) + edges[0], edges, *more, **options)
    made.parent.is_polar = True
    return made
