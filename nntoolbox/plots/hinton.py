"""Hinton diagrams: a square for each weight, green if positive and red if negative, whose area is its size."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.plots.figures import label, new_axes
from nntoolbox.plots.scene.objects import axes_for_toolbox_plot
from nntoolbox.plots.vectors import painted
from nntoolbox.toolbox.net.network import as_network
from nntoolbox.values.arrays import Array, as_data, as_number, as_positions, is_empty
from nntoolbox.values.builtin import builtin

_COLORS = {1: (0.0, 0.75, 0.0), -1: (0.85, 0.0, 0.0)}
_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * 0.47


def _squares(matrix: Array, largest: float, least: float = 0.0, root: float = 2.0) -> dict[int, Array]:
    """By sign, squares x corners x 2, centred on (column, row) counted from 1."""
    squares = {}
    for sign in _COLORS:
        rows, columns = np.nonzero(sign * matrix > least)
        sides = np.minimum(abs(matrix[rows, columns]) / largest, 1) ** (1 / root)
        squares[sign] = np.column_stack([columns, rows])[:, None] + 1 + sides[:, None, None] * _CORNERS
    return squares


def _hinton(matrix: Array, first: int, largest: Any, least: Any) -> Any:
    largest = np.nanmax(abs(matrix), initial=0) if is_empty(largest) else as_number(largest, "maxw")
    least = largest / 100 if is_empty(least) else as_number(least, "minw")
    axes = axes_for_toolbox_plot()
    for sign, squares in _squares(matrix, largest if largest > 0 else 1, least).items():
        x, y = squares.T
        axes.add("patch", {"XData": x + first - 1, "YData": y, "FaceColor": _COLORS[sign], "EdgeColor": "none"})
    for axis, start, count in (("X", first, matrix.shape[1]), ("Y", 1, len(matrix))):
        ticks = range(start, start + count, -(-count // 15))
        axes.update({axis + "Lim": [start - 0.5, start + count - 0.5], axis + "Tick": ticks})
    if not first:
        axes.add("constantline", {"Value": 0.5, "Color": "w"})
    axes.update({"YDir": "reverse", "Color": [0.5] * 3, "DataAspectRatio": [1, 1, 1]})
    return painted(axes, "", "Input", "Neuron")


@builtin(echoes=False, effects=["figures"])
def hintonw(W: Any, maxw: Any = None, minw: Any = None) -> Any:
    """hintonw(W), hintonw(W, maxw, minw): a Hinton diagram of weights.

    Each weight is a square whose area is its size, green if it is positive and red if negative.

    Parameters
    ----------
    W : S-by-R matrix
        The weights, a row for each neuron.
    maxw : number, default the largest weight
        The size of weight that fills a cell.
    minw : number, default maxw / 100
        Smaller weights are left out.

    Returns
    -------
    fig : figure

    See Also
    --------
    hintonwb, plotwb

    Examples
    --------
    >>> fig = hintonw([[1, -2], [3, 4]])
    """
    return _hinton(as_data(W, "W"), 1, maxw, minw)


@builtin(echoes=False, effects=["figures"])
def hintonwb(W: Any, B: Any, maxw: Any = None, minw: Any = None) -> Any:
    """hintonwb(W, B), hintonwb(W, B, maxw, minw): a Hinton diagram of weights, with the biases in column 0.

    Parameters
    ----------
    W : S-by-R matrix
        The weights, a row for each neuron.
    B : S-by-1 vector
        The biases.
    maxw : number, default the largest weight
        The size of weight that fills a cell.
    minw : number, default maxw / 100
        Smaller weights are left out.

    Returns
    -------
    fig : figure

    See Also
    --------
    hintonw, plotwb

    Examples
    --------
    >>> fig = hintonwb([[1, -2]], [3])
    """
    weights, biases = as_data(W, "W"), as_data(B, "B").reshape(-1, 1)
    if len(biases) != len(weights):
        raise ShapeError(f"B has {len(biases)} biases, but W has {len(weights)} rows")
    return _hinton(np.hstack([biases, weights]), 0, maxw, minw)


def _chosen(numbers: Any, name: str, count: int) -> list[int]:
    positions: list[int] = (
        as_positions(range(1, count + 1) if numbers is None else numbers, name, count).ravel().tolist()
    )
    return positions


def _draw_block(axes: Any, block: Array, corner: Array, largest: float, root: float) -> None:
    from matplotlib.collections import PolyCollection

    (left, top), (rows, columns) = corner + 0.5, block.shape
    axes.fill_between([left, left + columns], top, top + rows, color="0.9")
    for sign, squares in _squares(block, largest, root=root).items():
        axes.add_collection(PolyCollection(list(squares + corner), facecolors=_COLORS[sign], edgecolors="none"))


def _lay_out(sizes: Mapping[Any, int]) -> tuple[dict[Any, Any], list[float]]:
    """Where each of a run of blocks starts, with a gap after each, and their middles."""
    starts = np.cumsum([0, *sizes.values()]) + np.arange(len(sizes) + 1)
    return dict(zip(sizes, starts)), [start + (size + 1) / 2 for start, size in zip(starts, sizes.values())]


@builtin(echoes=False, effects=["figures"])
def plotwb(net: Any, *, toLayers: Any = None, fromInputs: Any = None, fromLayers: Any = None, root: Any = 2) -> Any:
    """plotwb(net), plotwb(net, name, value, ...): a Hinton diagram of all weights and biases.

    Each is a square, green if it is positive and red if negative.

    Parameters
    ----------
    net : network
        Configured or trained.
    toLayers : vector, default all
        The layers whose weights and biases are drawn.
    fromInputs : vector, default all
        The inputs that they come from.
    fromLayers : vector, default all
        The layers that they come from.
    root : number, default 2
        A square's side is this root of its weight's share of the largest.

    Returns
    -------
    fig : figure

    See Also
    --------
    hintonw, getwb, view

    Examples
    --------
    >>> fig = plotwb(newff([[0, 1]], [3, 1]))
    """
    net = as_network(net, "plotwb")
    layers = _chosen(toLayers, "toLayers", len(net.structure.layers))
    sources = [("b", 0), *(("IW", at) for at in _chosen(fromInputs, "fromInputs", len(net.structure.inputs)))]
    sources += [("LW", at) for at in _chosen(fromLayers, "fromLayers", len(net.structure.layers))]
    blocks = {
        key: block for key, block in net.blocks.items() if key[1] in layers and key[::2] in sources and block.size
    }
    if not blocks:
        raise InvalidValueError("there are no weights to draw; train or configure the net first")
    found = dict(sorted((key[::2], block.shape[1]) for key, block in blocks.items()))  # The widest of each source.
    widths = {source: found[source] for source in sources if source in found}
    heights = {layer: net.structure.layers[layer].size for layer in layers}
    (lefts, across), (tops, down) = _lay_out(widths), _lay_out(heights)
    largest, root = max(abs(each).max() for each in blocks.values()) or 1, max(as_number(root, "root"), 0.1)
    axes = new_axes("Weights and Biases (plotwb)")
    for key, block in blocks.items():
        _draw_block(axes, block, np.array([lefts[key[::2]], tops[key[1]]]), largest, root)
    names = [{"b": "Bias", "IW": f"Input {at + 1}", "LW": f"Layer {at + 1}"}[kind] for kind, at in widths]
    axes.set_xticks(across, names)
    axes.set_yticks(down, [f"Layer {at + 1}" for at in heights])
    axes.set(aspect="equal", frame_on=False, ylim=axes.get_ylim()[::-1])
    axes.tick_params(length=0)
    label(axes, "Weights and Biases", "From", "To")
    return axes.figure
