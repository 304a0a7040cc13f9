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
from nntoolbox.values.options import split_options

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
    """hintonw(W, maxw, minw): a Hinton diagram; maxw fills a cell and less than minw is left out.

    Returns the figure.

    >>> [len(each.get_paths()) for each in hintonw([[1, -2], [3, 4]]).axes[0].collections]
    [3, 1]
    """
    return _hinton(as_data(W, "W"), 1, maxw, minw)


@builtin(echoes=False, effects=["figures"])
def hintonwb(W: Any, B: Any, maxw: Any = None, minw: Any = None) -> Any:
    """hintonwb(W, B, maxw, minw): as hintonw, with the biases in column 0. Returns the figure.

    >>> hintonwb([[1, -2]], [3]).axes[0].get_xticks().tolist()
    [0.0, 1.0, 2.0]
    """
    weights, biases = as_data(W, "W"), as_data(B, "B").reshape(-1, 1)
    if len(biases) != len(weights):
        raise ShapeError(f"B has {len(biases)} biases, but W has {len(weights)} rows")
    return _hinton(np.hstack([biases, weights]), 0, maxw, minw)


def _chosen(options: Mapping[str, Any], name: str, count: int) -> list[int]:
    positions: list[int] = as_positions(options.get(name, range(1, count + 1)), name, count).ravel().tolist()
    return positions


@builtin(echoes=False, effects=["figures"])
def plotwb(net: Any, *arguments: Any, **options: Any) -> Any:
    """plotwb(net), plotwb(net, 'toLayers', i, 'fromInputs', j, 'fromLayers', k, 'root', 2): every weight and bias.

    Returns the figure.

    >>> [each.get_text() for each in plotwb(newff([[0, 1]], [3, 1])).axes[0].get_xticklabels()]
    ['Bias', 'Input 1', 'Layer 1']
    """
    from matplotlib.collections import PolyCollection

    net = as_network(net, "plotwb")
    _, chosen = split_options("plotwb", arguments, options, ("toLayers", "fromInputs", "fromLayers", "root"))
    layers = _chosen(chosen, "toLayers", len(net.structure.layers))
    sources = [("b", 0), *(("IW", at) for at in _chosen(chosen, "fromInputs", len(net.structure.inputs)))]
    sources += [("LW", at) for at in _chosen(chosen, "fromLayers", len(net.structure.layers))]
    blocks = {
        key: block for key, block in net.blocks.items() if key[1] in layers and key[::2] in sources and block.size
    }
    if not blocks:
        raise InvalidValueError("there are no weights to draw; train or configure the net first")
    widths = {
        source: max((b.shape[1] for key, b in blocks.items() if key[::2] == source), default=0) for source in sources
    }
    widths = {source: width for source, width in widths.items() if width}
    heights = {layer: net.structure.layers[layer].size for layer in layers}
    lefts, tops = (
        dict(zip(each, np.cumsum([0, *each.values()]) + np.arange(len(each) + 1))) for each in (widths, heights)
    )
    largest, root = max(abs(each).max() for each in blocks.values()) or 1, as_number(chosen.get("root", 2), "root")
    axes = new_axes("Weights and Biases (plotwb)")
    for key, block in blocks.items():
        corner = np.array([lefts[key[::2]], tops[key[1]]])
        axes.fill_between(
            corner[0] + np.array([0.5, block.shape[1] + 0.5]),
            corner[1] + 0.5,
            corner[1] + len(block) + 0.5,
            color="0.9",
        )
        for sign, squares in _squares(block, largest, root=max(root, 0.1)).items():
            axes.add_collection(PolyCollection(list(squares + corner), facecolors=_COLORS[sign], edgecolors="none"))
    names = [{"b": "Bias", "IW": f"Input {at + 1}", "LW": f"Layer {at + 1}"}[kind] for kind, at in widths]
    axes.set_xticks([lefts[each] + (widths[each] + 1) / 2 for each in widths], names)
    axes.set_yticks([tops[each] + (heights[each] + 1) / 2 for each in heights], [f"Layer {at + 1}" for at in heights])
    axes.set(aspect="equal", frame_on=False, ylim=axes.get_ylim()[::-1])
    axes.tick_params(length=0)
    label(axes, "Weights and Biases", "From", "To")
    return axes.figure
