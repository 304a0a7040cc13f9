"""Counting by bin."""

import itertools
import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError, UnsupportedError
from nntoolbox.matlab.arrays.as_numbers import TIMES, microseconds
from nntoolbox.matlab.numeric_arguments import (
    as_float,
    as_vector,
    elements,
    rebuilt,
    require_no_text,
    row,
    shaped_as,
    with_axis,
)
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.categorical import Categorical
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import short_number
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.table import name_list
from nntoolbox.values.texts import row_cell

__all__ = ["discretize", "histc", "histcounts"]

_MOST_INTEGER_BINS = 50


def _bins(values: AnyArray, edges: AnyArray) -> AnyArray:
    """The bin of each value, from 1, or 0 outside. A value on the last edge has a bin of its own."""
    if (np.diff(edges) < 0).any():
        raise InvalidValueError("the edges of the bins must not decrease; sort them")
    return np.where(values <= edges[-1], edges.searchsorted(values, "right"), 0)


@builtin(outputs="several")
def histc(x: Any, edges: Any, dim: Any = None) -> Outputs:
    """[n, bin] = histc(x, edges), histc(x, edges, dim): n(k) counts edges(k) <= x < edges(k + 1)."""
    (array, axis), ends = with_axis(as_float(x), dim), as_vector(edges)
    bins = _bins(array, ends)
    if array.size <= 1 and dim is None:
        return row(np.bincount(bins.ravel(), minlength=len(ends) + 1)[1:] * 1.0), simplify(bins * 1.0)
    counts = np.apply_along_axis(np.bincount, axis, bins, minlength=len(ends) + 1)
    return simplify(np.delete(counts, 0, axis) * 1.0), simplify(bins * 1.0)


def _round_edges(low: float, high: float, width: float, count: int | None) -> AnyArray:
    """Edges at round numbers that cover low to high: about `width` apart, or exactly `count` bins."""
    if high - low <= max(math.sqrt(math.ulp(max(abs(low), abs(high)))), 1e-300):
        span = count or 1
        start = math.floor(2 * (low - span / 4)) / 2
        return np.linspace(start, math.ceil(2 * (high + span / 4)) / 2, span + 1)
    power = 10.0 ** math.floor(math.log10(width))
    if count is None:
        width = power * (1, 2, 3, 5, 10)[int(np.searchsorted([1.5, 2.5, 4, 7.5], width / power, "right"))]
        start = min(width * math.floor(low / width), low)
        count = max(math.ceil((high - start) / width), 1)
    else:
        width = power * math.floor(width / power)
        start = min(width * math.floor(low / width), low)
        width = (high - start) / count
        step = 10.0 ** math.floor(math.log10(width / (count - 1))) if count > 1 else power
        width = step * math.ceil(width / step)
    edges = start + width * np.arange(count + 1)
    edges[-1] = max(edges[-1], high)
    return edges


def _edges_of_width(low: float, high: float, width: float, is_limited: bool) -> AnyArray:
    require_memory((high - low) / width, "these bins", "Ask for fewer.")
    start = low if is_limited else width * math.floor(low / width)
    edges = start + width * np.arange(max(math.ceil((high - start) / width), 1) + 1)
    return np.asarray(np.minimum(edges, high) if is_limited else edges)


def _edges_by_rule(values: AnyArray, low: float, high: float, method: str, count: int | None, is_limited: bool) -> Any:
    are_few_integers = len(values) and high - low <= _MOST_INTEGER_BINS and not (values % 1).any()
    if count is None and (method == "integers" or (method == "auto" and are_few_integers)):
        edges = np.arange(round(low) - 0.5, round(high) + 1)
        return edges.clip(low, high) if is_limited else edges
    n = max(len(values), 1)
    wanted = count or {"sturges": math.ceil(math.log2(n) + 1), "sqrt": math.ceil(math.sqrt(n))}.get(method)
    width = (high - low) / wanted if wanted else 3.5 * (values.std(ddof=1) if n > 1 else 0) / n ** (1 / 3)
    if is_limited:
        return np.linspace(low, high, (wanted or math.ceil((high - low) / (width or high - low))) + 1)
    return _round_edges(low, high, width, count)


def _edges(values: AnyArray, count: Any, width: Any, limits: Any, method: Any) -> Any:
    is_limited = limits is not None
    if is_limited:
        low, high = as_vector(limits)
        values = values[(values >= low) & (values <= high)]
    else:
        values = values[np.isfinite(values)]
        low, high = (values.min(), values.max()) if len(values) else (0.5, 0.5)
    method = as_choice(method, "BinMethod", ("auto", "scott", "integers", "sturges", "sqrt"))
    if width:
        return _edges_of_width(low, high, width, is_limited)
    count = None if count is None else as_count(count, "the number of bins", 1)
    require_memory(count or 0, "these bins", "Ask for fewer.")
    return _edges_by_rule(values, low, high, method, count, is_limited)


def _normalized(counts: AnyArray, total: int, widths: Any, form: Any) -> Any:
    shares = counts / total
    forms = {"count": counts, "probability": shares, "percentage": 100 * shares, "countdensity": counts / widths}
    forms |= {"pdf": shares / widths, "cumcount": counts.cumsum(), "cdf": shares.cumsum()}
    return row(forms[as_choice(form, "Normalization", forms)])


def _category_counts(labels: Categorical, form: Any) -> Outputs:
    codes = np.nan_to_num(labels.codes).astype(np.intp).ravel()
    counts = np.bincount(codes, minlength=len(labels.categories) + 1)[1:] * 1.0
    return _normalized(counts, len(codes), 1, form), row_cell(labels.categories)


@builtin(outputs="several", size_varies=True)
def histcounts(
    x: Any,
    bins: Any = None,
    *,
    NumBins: Any = None,
    BinEdges: Any = None,
    BinWidth: Any = None,
    BinLimits: Any = None,
    BinMethod: Any = "auto",
    Normalization: Any = "count",
) -> Outputs:
    """[n, edges, bin] = histcounts(x), histcounts(x, nbins), histcounts(x, edges), histcounts(..., 'Name', value).

    Options
    -------
    NumBins, BinEdges, BinWidth, BinLimits, BinMethod, Normalization.
    """
    if isinstance(x, Categorical):
        return _category_counts(x if bins is None else x.with_categories(name_list(bins, "the bins")), Normalization)
    require_no_text(histcounts, bins)
    if isinstance(x, TIMES):
        edges = bins if BinEdges is None else BinEdges
        if not isinstance(edges, TIMES):
            raise UnsupportedError(f"give the edges of the bins of a {x.matlab_class} array, as in t(1):days(7):t(end)")
        counts, _, places = histcounts(microseconds(x), microseconds(edges, x), Normalization=Normalization, nargout=3)
        return counts, edges.with_array(edges.array.reshape(1, -1).copy()), places
    values = as_vector(x)
    if bins is not None:
        NumBins, BinEdges = (bins, None) if as_2d(bins).size == 1 else (None, bins)
    edges = _edges(values, NumBins, BinWidth, BinLimits, BinMethod) if BinEdges is None else as_vector(BinEdges)
    places = np.minimum(_bins(values, edges), len(edges) - 1)
    counts = np.bincount(places, minlength=len(edges))[1:] * 1.0
    return (
        _normalized(counts, len(values), np.diff(edges), Normalization),
        row(edges.copy()),
        shaped_as(places * 1.0, x),
    )


def _interval_names(edges: AnyArray, side: str) -> list[str]:
    pairs = [f"{short_number(low)}, {short_number(high)}" for low, high in itertools.pairwise(edges.tolist())]
    if side == "left":
        return [*[f"[{each})" for each in pairs[:-1]], f"[{pairs[-1]}]"]
    return [f"[{pairs[0]}]", *[f"({each}]" for each in pairs[1:]]]


@builtin(outputs="several")
def discretize(x: Any, bins: Any, values: Any = None, names: Any = None, *, IncludedEdge: Any = "left") -> Outputs:
    """[bin, edges] = discretize(x, edges | n), discretize(x, edges, values), discretize(..., 'categorical', names).

    The bin of each element, or NaN outside. With 'IncludedEdge', 'right', a bin holds its right edge.
    """
    _, edges, places = histcounts(x, bins, nargout=3)
    data, ends = (microseconds(each) if isinstance(each, TIMES) else as_float(each) for each in (x, edges))
    count, side = ends.size - 1, as_choice(IncludedEdge, "IncludedEdge", ("left", "right"))
    if side == "right":
        mirrored = histcounts(-data, -ends[:, ::-1], nargout=3)[2]
        places = np.where(mirrored, count + 1 - mirrored, 0)
    if isinstance(values, str):
        as_choice(values, "the kind of result", ("categorical",))
        if names is None and isinstance(x, TIMES):
            raise UnsupportedError("discretize needs the names of the categories of dates or durations here")
        texts = _interval_names(ends[0], side) if names is None else name_list(names, "the names")
        values = Categorical(np.arange(1.0, len(texts) + 1), texts, ordinal=True)
    elif names is not None:
        raise InvalidTypeError("discretize takes names only after 'categorical'")
    source = np.arange(1.0, count + 1) if values is None else values
    if elements(source).size != count:
        raise ShapeError(f"discretize needs a value for each of the {count} bins, not {elements(source).size}")
    none = source.missing if isinstance(source, ArrayValue) else "" if isinstance(source, Cell) else math.nan
    return rebuilt(
        np.append(np.array([none], object if isinstance(none, str) else None), elements(source))[
            as_2d(places).astype(np.intp)
        ],
        source,
    ), edges
