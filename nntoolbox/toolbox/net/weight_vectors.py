"""All of a network's weights and biases as one vector."""

from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array, Indices
from nntoolbox.errors import ShapeError
from nntoolbox.runtime.advice import advise
from nntoolbox.toolbox.net.network import Network, as_network
from nntoolbox.toolbox.net.weight_cells import assign_grid, weight_grid
from nntoolbox.values.arrays import as_array
from nntoolbox.values.builtin import builtin

__all__ = ["formwb", "formx", "getwb", "getx", "separatewb", "setwb", "setx"]


def _as_vector(value: Any, count: int) -> Array:
    vector = as_array(value, "the weight vector").ravel(order="F")
    if len(vector) < count:
        raise ShapeError(f"the net has {count} weights and biases, but the weight vector has only {len(vector)}")
    if len(vector) > count:
        advise(
            f"the net has {count} weights and biases, so the last {len(vector) - count} element(s) of the weight "
            "vector are not used. A net gets its sizes from configure or train"
        )
    return vector[:count]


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


@builtin(returns="doubles")
def getwb(net: Network) -> Array:
    """wb = getwb(net): all the weights and biases, in one column.

    Layer by layer it has the bias, the input weights and the layer weights, each matrix column by column.

    Parameters
    ----------
    net : network

    Returns
    -------
    wb : net.numWeightElements-by-1 column

    See Also
    --------
    setwb, separatewb, formwb, getx

    Examples
    --------
    >>> net = newff([[0, 1]], [3, 1])
    >>> getwb(net).shape
    (10, 1)
    """
    return as_network(net, "getwb").weights[:, None].copy()


@builtin(returns="net")
def setwb(net: Network, wb: Any) -> Network:
    """net = setwb(net, wb): the net with the weights and biases of a vector.

    This is how a genetic algorithm or a swarm tries its candidates. A new net needs configure first, to have sizes.

    Parameters
    ----------
    net : network
    wb : vector
        The weights and biases in getwb's order. Elements beyond net.numWeightElements are not used.

    Returns
    -------
    net : network

    See Also
    --------
    getwb, separatewb, configure

    Examples
    --------
    >>> net = newff([[0, 1]], [1])
    >>> net = setwb(net, [5, 7])
    >>> net.IW[1, 1]
    array([[7.]])
    """
    return as_network(net, "setwb").with_weights(_as_vector(wb, len(net.weights)).copy())


@builtin(returns="doubles")
def formwb(net: Network, b: Any, IW: Any, LW: Any) -> Array:
    """wb = formwb(net, b, IW, LW): three cells of biases and weights as one column, in getwb's order.

    Parameters
    ----------
    net : network
    b, IW, LW : cells
        Biases, input weights and layer weights, of the sizes of net.b, net.IW and net.LW.

    Returns
    -------
    wb : column

    See Also
    --------
    separatewb, getwb, setwb

    Examples
    --------
    >>> net = newff([[0, 1]], [3, 1])
    >>> formwb(net, net.b, net.IW, net.LW).shape
    (10, 1)
    """
    return getwb(_with_cells(as_network(net, "formwb"), b, IW, LW))


@builtin(outputs="several")
def separatewb(net: Network, wb: Any) -> tuple[Any, ...]:
    """[b, IW, LW] = separatewb(net, wb): a vector of weights and biases, cut into the net's matrices.

    Parameters
    ----------
    net : network
    wb : vector
        The weights and biases in getwb's order. Elements beyond net.numWeightElements are not used.

    Returns
    -------
    b, IW, LW : cells
        Of the sizes of net.b, net.IW and net.LW.

    See Also
    --------
    formwb, getwb, setwb

    Examples
    --------
    >>> net = newff([[0, 1]], [1])
    >>> [b, IW, LW] = separatewb(net, [5, 7])
    >>> b[1]
    array([[5.]])
    """
    result = setwb(as_network(net, "separatewb"), wb)
    return tuple(weight_grid(result.structure, kind, result.blocks) for kind in ("b", "IW", "LW"))


@builtin(returns="doubles")
def getx(net: Network) -> Array:
    """x = getx(net): the weights and biases that learn, in one column, in the classic order.

    Layer by layer it has the input weights, the layer weights and then the bias.

    Parameters
    ----------
    net : network

    Returns
    -------
    x : column

    See Also
    --------
    setx, formx, getwb

    Examples
    --------
    >>> net = nnt2lin([[0, 1]], 7, 5)
    >>> getx(net)
    array([[7.],
           [5.]])
    """
    return as_network(net, "getx").weights[_classic_order(net), None]


@builtin(returns="net")
def setx(net: Network, x: Any) -> Network:
    """net = setx(net, x): the net with the weights and biases of a vector in the classic order.

    Parameters
    ----------
    net : network
    x : vector
        As from getx.

    Returns
    -------
    net : network

    See Also
    --------
    getx, formx, setwb

    Examples
    --------
    >>> net = newff([[0, 1]], [1])
    >>> net = setx(net, [7, 5])
    >>> net.b[1]
    array([[5.]])
    """
    result = as_network(net, "setx").copy()
    order = _classic_order(net)
    result.weights[order] = _as_vector(x, len(order))
    return result


@builtin(returns="doubles")
def formx(net: Network, B: Any, IW: Any, LW: Any) -> Array:
    """x = formx(net, b, IW, LW): three cells of biases and weights as one column, in getx's order.

    Parameters
    ----------
    net : network
    b, IW, LW : cells
        Biases, input weights and layer weights, of the sizes of net.b, net.IW and net.LW.

    Returns
    -------
    x : column

    See Also
    --------
    getx, setx, formwb

    Examples
    --------
    >>> net = newff([[0, 1]], [3, 1])
    >>> formx(net, net.b, net.IW, net.LW).shape
    (10, 1)
    """
    return getx(_with_cells(as_network(net, "formx"), B, IW, LW))
