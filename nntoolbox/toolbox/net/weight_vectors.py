"""All of a network's weights and biases as one vector."""

from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array, Indices
from nntoolbox.toolbox.net.network import Network, as_network
from nntoolbox.toolbox.net.weight_cells import as_weights, assign_grid, weight_grid
from nntoolbox.values.arrays import as_array
from nntoolbox.values.builtin import builtin

__all__ = ["formwb", "formx", "getwb", "getx", "separatewb", "setwb", "setx"]


def _as_vector(value: Any, count: int) -> Array:
    vector = as_array(value, "the weight vector")
    return as_weights(vector.reshape(-1) if 1 in vector.shape else vector, (count,), "the weight vector")


def _with_cells(net: Network, b: Any, IW: Any, LW: Any) -> Network:
    result = net.copy()
    for kind, cell in (("b", b), ("IW", IW), ("LW", LW)):
        assign_grid(result, kind, cell, kind)
    return result


def _classic_order(net: Network) -> Indices:
    """Layer by layer: input weights, layer weights, then the bias; those that learn only."""
    structure = net.structure
    positions = structure.blocks(np.arange(len(net.weights), dtype=float))
    keys = [key for keys in structure.keys for key in sorted(keys, key=lambda key: key[0] == "b")]
    runs = [positions[key].ravel(order="F") for key in keys if structure.connections[key].learn]
    return np.concatenate([np.empty(0), *runs]).astype(np.intp)


@builtin
def getwb(net: Network) -> Array:
    """wb = getwb(net): a column of each layer's bias, input weights and layer weights, in turn.

    >>> getwb(newff([[0, 1]], [3, 1])).shape
    (10, 1)
    """
    return as_network(net, "getwb").weights[:, None].copy()


@builtin(returns="net")
def setwb(net: Network, wb: Any) -> Network:
    """net = setwb(net, wb): a copy with the weights of a vector in `getwb`'s order.

    >>> setwb(newff([[0, 1]], [1]), [5, 7]).IW[1, 1]
    array([[7.]])
    """
    return as_network(net, "setwb").with_weights(_as_vector(wb, len(net.weights)).copy())


@builtin
def formwb(net: Network, b: Any, IW: Any, LW: Any) -> Array:
    """wb = formwb(net, b, IW, LW): three cells as one vector in `getwb`'s order.

    >>> net = newff([[0, 1]], [3, 1])
    >>> formwb(net, net.b, net.IW, net.LW).shape
    (10, 1)
    """
    return getwb(_with_cells(as_network(net, "formwb"), b, IW, LW))


@builtin(outputs="several")
def separatewb(net: Network, wb: Any) -> tuple[Any, ...]:
    """[b, IW, LW] = separatewb(net, wb): the reverse of `formwb`.

    >>> [b, IW, LW] = separatewb(newff([[0, 1]], [1]), [5, 7])
    >>> b[1]
    array([[5.]])
    """
    result = setwb(as_network(net, "separatewb"), wb)
    return tuple(weight_grid(result.structure, kind, result.blocks) for kind in ("b", "IW", "LW"))


@builtin
def getx(net: Network) -> Array:
    """x = getx(net): the classic vector, in which each layer's bias follows its weights.

    >>> getx(setwb(newff([[0, 1]], [1]), [5, 7])).ravel()
    array([7., 5.])
    """
    return as_network(net, "getx").weights[_classic_order(net), None]


@builtin
def setx(net: Network, x: Any) -> Network:
    """net = setx(net, x): a copy with the weights of a vector in `getx`'s order.

    >>> setx(newff([[0, 1]], [1]), [7, 5]).b[1]
    array([[5.]])
    """
    result = as_network(net, "setx").copy()
    order = _classic_order(net)
    result.weights[order] = _as_vector(x, len(order))
    return result


@builtin
def formx(net: Network, B: Any, IW: Any, LW: Any) -> Array:
    """x = formx(net, B, IW, LW): three cells as one vector in `getx`'s order.

    >>> net = newff([[0, 1]], [3, 1])
    >>> formx(net, net.b, net.IW, net.LW).shape
    (10, 1)
    """
    return getx(_with_cells(as_network(net, "formx"), B, IW, LW))
