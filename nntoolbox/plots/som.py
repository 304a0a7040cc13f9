"""Self-organising maps, drawn as their grid of neurons."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.plots.figures import label, new_axes, new_panels
from nntoolbox.plots.vectors import links
from nntoolbox.toolbox.net.network import Network, as_network
from nntoolbox.toolbox.net.simulation import sim
from nntoolbox.toolbox.network_data import read_series
from nntoolbox.values.arrays import Array, is_empty
from nntoolbox.values.builtin import builtin

_NEURON, _EDGE = "#666699", "#cccccc"
_HITS = "#a9b4e0"  # Light enough for black numbers, which small cells leave partly on white.
_MOST_PLANES = 100


def _weights(net: Network, function: str) -> Array:
    weights = net.blocks.get(("IW", 0, 0))
    if weights is None or not weights.size:
        raise InvalidValueError(f"{function} needs the map's weights, and it has none yet; train or configure it")
    return weights


def _neighbours(net: Network) -> tuple[Any, ...]:
    if not net.structure.layers[0].distanceFcn:
        return np.empty(0, int), np.empty(0, int)
    return np.nonzero(np.triu(np.asarray(net.layers[1].distances) <= 1.001, 1))


class _Grid:
    def __init__(self, net: Any, function: str) -> None:
        self.net = as_network(net, function)
        if not self.net.structure.layers:
            raise InvalidValueError(f"{function} needs a map, such as selforgmap makes, but the net has no layers")
        layer = self.net.structure.layers[0]
        positions = np.array(self.net.layers[1].positions, float, ndmin=2) if layer.topologyFcn else np.empty((0, 0))
        if not positions.size:  # A plain competitive layer is shown as a row.
            positions = np.arange(float(layer.size))[None]
        if len(positions) > 2:
            raise InvalidValueError(f"{function} draws maps of one or two dimensions, not {len(positions)}")
        self.centres = np.pad(positions, [(0, 2 - len(positions)), (0, 0)])
        sides = 6 if layer.topologyFcn in ("hextop", "tritop") else 4
        angles = (2 * np.arange(sides) + 1) * np.pi / sides
        self.outline = 0.5 / np.cos(np.pi / sides) * np.column_stack([np.cos(angles), np.sin(angles)])

    def draw(self, axes: Any, sizes: Any = 1.0, **look: Any) -> None:
        _fill(axes, self.centres.T[:, None] + np.reshape(sizes, (-1, 1, 1)) * self.outline, **look)
        low, high = self.centres.min(axis=1) - 1, self.centres.max(axis=1) + 1
        axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")


def _fill(axes: Any, corners: Array, **look: Any) -> None:
    from matplotlib.collections import PolyCollection

    axes.add_collection(PolyCollection(list(corners), **{"edgecolors": _EDGE, "linewidths": 0.6, **look}))


@builtin(echoes=False, effects=["figures"])
def plotsomtop(net: Any, *unused: Any) -> Any:
    """plotsomtop(net): the layout of a map's neurons.

    Parameters
    ----------
    net : network
        A self-organising map, as selforgmap or newsom makes.

    Returns
    -------
    fig : figure

    See Also
    --------
    plotsomnc, plotsomhits, selforgmap

    Examples
    --------
    >>> fig = plotsomtop(selforgmap([2, 3]))
    """
    grid, axes = _Grid(net, "plotsomtop"), new_axes("SOM Topology (plotsomtop)")
    grid.draw(axes, facecolors=_NEURON)
    label(axes, "SOM Topology")
    return axes.figure


@builtin(echoes=False, effects=["figures"])
def plotsomnc(net: Any, *unused: Any) -> Any:
    """plotsomnc(net): which of a map's neurons are neighbours.

    A red line joins neurons that are at most 1 apart by the layer's distance function.

    Parameters
    ----------
    net : network
        A self-organising map, as selforgmap or newsom makes.

    Returns
    -------
    fig : figure

    See Also
    --------
    plotsomnd, plotsomtop

    Examples
    --------
    >>> fig = plotsomnc(selforgmap([2, 3]))
    """
    grid, axes = _Grid(net, "plotsomnc"), new_axes("SOM Neighbor Connections (plotsomnc)")
    axes.plot(*links(grid.centres, *_neighbours(grid.net)), "r", linewidth=1, zorder=0)
    grid.draw(axes, 0.3, facecolors=_NEURON)
    label(axes, "SOM Neighbor Connections")
    return axes.figure


@builtin(echoes=False, effects=["figures"])
def plotsomnd(net: Any, *unused: Any) -> Any:
    """plotsomnd(net): how far apart the weights of neighbouring neurons are.

    The patch between two neighbours is yellow where they are near and black where far, so dark bands part clusters.

    Parameters
    ----------
    net : network
        A self-organising map, as selforgmap or newsom makes.

    Returns
    -------
    fig : figure

    See Also
    --------
    plotsomnc, plotsomhits

    Examples
    --------
    >>> x = rand(2, 20)
    >>> net = train(selforgmap([2, 3]), x)
    >>> fig = plotsomnd(net)
    """
    grid = _Grid(net, "plotsomnd")
    weights, (first, second) = _weights(grid.net, "plotsomnd"), _neighbours(grid.net)
    start, end = grid.centres.T[first], grid.centres.T[second]
    middle, across = (start + end) / 2, (end - start)[:, ::-1] * [-1, 1] * np.tan(np.pi / len(grid.outline)) / 2
    axes = new_axes("SOM Neighbor Distances (plotsomnd)")
    shades = _heat(-np.linalg.norm(weights[first] - weights[second], axis=1))
    _fill(axes, np.stack([start, middle + across, end, middle - across], axis=1), facecolors=shades, edgecolors="none")
    axes.plot(*links(grid.centres, first, second), "r", linewidth=0.6, zorder=1)
    grid.draw(axes, 0.3, facecolors=_NEURON, zorder=2)
    label(axes, "SOM Neighbor Weight Distances")
    return axes.figure


def _heat(values: Array) -> Array:
    """From black through red to yellow."""
    shares = (values - values.min()) / (np.ptp(values) or 1) if values.size else values
    return np.nan_to_num(np.column_stack([2 * shares, 2 * shares - 1, 0 * shares])).clip(0, 1)


@builtin(echoes=False, effects=["figures"])
def plotsomhits(net: Any, X: Any) -> Any:
    """plotsomhits(net, X): how many of the samples each neuron wins.

    Each neuron's cell has its count, and is filled in proportion to it.

    Parameters
    ----------
    net : network
        A self-organising map, as selforgmap or newsom makes.
    X : R-by-Q matrix
        The samples.

    Returns
    -------
    fig : figure

    See Also
    --------
    plotsomnd, plotsompos

    Examples
    --------
    >>> x = rand(2, 20)
    >>> net = train(selforgmap([2, 3]), x)
    >>> fig = plotsomhits(net, x)
    """
    grid = _Grid(net, "plotsomhits")
    _weights(grid.net, "plotsomhits")
    hits = np.nansum(read_series(sim(grid.net, X, nargout=1), "the outputs").stacked, axis=1)
    if len(hits) != grid.centres.shape[1]:
        raise InvalidValueError("plotsomhits needs a net whose outputs are those of its map")
    axes = new_axes("SOM Sample Hits (plotsomhits)")
    grid.draw(axes, facecolors="w")
    grid.draw(axes, np.sqrt(hits / max(hits.max(), 1)), facecolors=_HITS)
    size = min(11, 110 / (np.ptp(grid.centres) + 2))
    for centre, count in zip(grid.centres.T, hits if size > 3 else ()):
        axes.text(*centre, f"{count:.0f}", ha="center", va="center", size=size, in_layout=False)
    label(axes, "Hits")
    return axes.figure


@builtin(echoes=False, effects=["figures"])
def plotsompos(net: Any, X: Any = None) -> Any:
    """plotsompos(net), plotsompos(net, X): each neuron's first two weights, among the samples.

    Red lines join neighbours.

    Parameters
    ----------
    net : network
        A self-organising map, as selforgmap or newsom makes.
    X : R-by-Q matrix, optional
        The samples, drawn as green dots.

    Returns
    -------
    fig : figure

    See Also
    --------
    plotsom, plotsomhits

    Examples
    --------
    >>> x = rand(2, 20)
    >>> net = train(selforgmap([2, 3]), x)
    >>> fig = plotsompos(net, x)
    """
    net = as_network(net, "plotsompos")
    layers = [_weights(net, "plotsompos").T, *([] if is_empty(X) else [read_series(X, "X").stacked])]
    weights, *samples = (np.pad(each[:2], [(0, 2 - len(each[:2])), (0, 0)]) for each in layers)
    axes = new_axes("SOM Weight Positions (plotsompos)")
    for each in samples:
        axes.plot(*each, ".", color="#00cc00")
    axes.plot(*links(weights, *_neighbours(net)), "r", linewidth=1)
    axes.plot(*weights, "o", color=_NEURON)
    label(axes, "SOM Weight Positions", "Weight 1", "Weight 2")
    return axes.figure


@builtin(echoes=False, effects=["figures"])
def plotsomplanes(net: Any, *unused: Any) -> Any:
    """plotsomplanes(net): each input's weights over the map, from black (least) to yellow.

    Inputs whose panels look alike are correlated.

    Parameters
    ----------
    net : network
        A self-organising map, as selforgmap or newsom makes.

    Returns
    -------
    fig : figure

    Notes
    -----
    Only the first 100 inputs are drawn.

    See Also
    --------
    plotsomnd, plotsompos

    Examples
    --------
    >>> x = rand(2, 20)
    >>> net = train(selforgmap([2, 3]), x)
    >>> fig = plotsomplanes(net)
    """
    grid = _Grid(net, "plotsomplanes")
    planes = _weights(grid.net, "plotsomplanes").T
    panels = new_panels("SOM Input Planes (plotsomplanes)", min(len(planes), _MOST_PLANES))
    for number, (axes, weights) in enumerate(zip(panels, planes), 1):
        grid.draw(axes, facecolors=_heat(weights))
        label(axes, f"Weights from Input {number}")
    if len(planes) > _MOST_PLANES:
        panels[0].figure.suptitle(f"The first {_MOST_PLANES} of {len(planes)} inputs")
    return panels[0].figure
