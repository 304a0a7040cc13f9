"""Loose weight matrices: initialising and simulating them, and making a network of them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.errors import InvalidTypeError
from nntoolbox.toolbox.catalog.layers import TRANSFERS
from nntoolbox.toolbox.eras import CLASSIC
from nntoolbox.toolbox.families.feedforward import newff
from nntoolbox.toolbox.functions.process_functions import minmax
from nntoolbox.toolbox.net.inputs_outputs import unbounded
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.parts import as_size
from nntoolbox.toolbox.net.simulation import sim
from nntoolbox.toolbox.session import Session, current_session, separate_session
from nntoolbox.values.arrays import as_array, as_count, as_matrix
from nntoolbox.values.builtin import builtin

__all__ = ["initff", "initlin", "initp", "nwlog", "nwtan", "simuff", "simulin", "simup"]


def net_of(function: str, layers: Sequence[Any]) -> Network:
    """The net whose layers are given as W1, b1, 'f1', W2, b2, 'f2' ..."""
    if not layers or len(layers) % 3 or not all(isinstance(name, str) for name in layers[2::3]):
        raise InvalidTypeError(f"{function} takes each layer as three arguments: W, b, 'transfer function'")
    weights = [as_matrix(each, f"W{number}") for number, each in enumerate(layers[::3], 1)]
    with separate_session(Session(CLASSIC)):  # Its draws are overwritten, and must not be the user's.
        net = newff(unbounded(weights[0].shape[1]), [len(each) for each in weights], list(layers[2::3]))
    net.IW[1, 1], net.b = weights[0], list(layers[1::3])
    for number, matrix in enumerate(weights[1:], 2):
        net.LW[number, number - 1] = matrix
    return net


def matrices_of(net: Network) -> tuple[Array, ...]:
    """W1, b1, W2, b2 ..."""
    return tuple(net.blocks[key].copy() for keys in net.structure.keys for key in reversed(keys))


def _size(S: Any) -> int:
    """A layer's size, or the targets that decide it."""
    return as_count(S, "a layer size", 1) if as_array(S, "a layer size").size == 1 else len(as_matrix(S, "T"))


def _unit_ranges(R: Any) -> Array:
    return np.full((as_size(as_count(R, "R", 1), "R"), 2), (-1.0, 1.0))


def _drawn(ranges: Any, sizes: list[int], transfers: list[Any]) -> tuple[Array, ...]:
    with separate_session(Session(CLASSIC, current_session().stream)):
        return matrices_of(newff(ranges, sizes, transfers))


@builtin(outputs="several", effects=["random"])
def initff(P: Any, *layers: Any) -> tuple[Array, ...]:
    """[W1, b1, W2, b2] = initff(P, S1, 'f1', S2, 'f2'): initial weights for a feed-forward network.

    There may be any number of layers. Sigmoid neurons are spread over the inputs (Nguyen and Widrow 1990).

    Parameters
    ----------
    P : R-by-Q matrix
        Inputs, or just the least and greatest value of each.
    S1, S2 ... : whole numbers
        The layers' sizes. The last may be the targets, T.
    f1, f2 ... : text
        Their transfer functions.

    Returns
    -------
    W1, b1, W2, b2 ... : matrices
        Each layer's weights and biases.

    Notes
    -----
    The draws are those of newff in MATLAB R13, so a seed need not give the weights of before 1998.

    See Also
    --------
    newff, simuff, trainbp

    Examples
    --------
    >>> [W1, b1, W2, b2] = initff([0, 1, 2], 5, "tansig", [3, 1, 4], "purelin")
    >>> W1.shape, W2.shape
    ((5, 1), (1, 5))
    """
    if not layers or len(layers) % 2:
        raise InvalidTypeError("initff takes each layer as two arguments: its size and 'transfer function'")
    return _drawn(minmax(P), [_size(S) for S in layers[::2]], list(map(TRANSFERS.name, layers[1::2])))


@builtin(outputs="several", effects=["random"])
def initp(P: Any, S: Any) -> tuple[Array, ...]:
    """[W, b] = initp(P, S) or initp(P, T): weights between -1 and 1 for a perceptron layer.

    Parameters
    ----------
    P : R-by-Q matrix
        Inputs, or just the least and greatest value of each.
    S : whole number or matrix
        The number of neurons, or targets with a row for each.

    Returns
    -------
    W : S-by-R matrix
        The weights.
    b : S-by-1 vector
        The biases.

    Notes
    -----
    The draws are those of newff in MATLAB R13, so a seed need not give the weights of before 1998.

    See Also
    --------
    newp, simup, trainp

    Examples
    --------
    >>> initp([[0, 1], [0, 1]], 3).shape
    (3, 2)
    """
    return _drawn(minmax(P), [_size(S)], ["purelin"])


@builtin(outputs="several", effects=["random"])
def initlin(P: Any, S: Any) -> tuple[Array, ...]:
    """[W, b] = initlin(P, S) or initlin(P, T): weights between -1 and 1 for a linear layer.

    Parameters
    ----------
    P : R-by-Q matrix
        Inputs, or just the least and greatest value of each.
    S : whole number or matrix
        The number of neurons, or targets with a row for each.

    Returns
    -------
    W : S-by-R matrix
        The weights.
    b : S-by-1 vector
        The biases.

    Notes
    -----
    The draws are those of newff in MATLAB R13, so a seed need not give the weights of before 1998.

    See Also
    --------
    newlin, simulin, trainwh

    Examples
    --------
    >>> initlin([[0, 1], [0, 1]], 3).shape
    (3, 2)
    """
    return _drawn(minmax(P), [_size(S)], ["purelin"])


@builtin(outputs="several", effects=["random"])
def nwtan(S: Any, R: Any) -> tuple[Array, ...]:
    """[W, b] = nwtan(S, R): initial weights for a tansig layer whose inputs lie in [-1, 1].

    The neurons' steep parts are spread evenly over the inputs (Nguyen and Widrow 1990).

    Parameters
    ----------
    S, R : whole numbers
        The numbers of neurons and of inputs.

    Returns
    -------
    W : S-by-R matrix
        The weights.
    b : S-by-1 vector
        The biases.

    Notes
    -----
    The draws are those of newff in MATLAB R13, so a seed need not give the weights of before 1998.

    See Also
    --------
    nwlog, initff, initnw

    Examples
    --------
    >>> abs(nwtan(2, 1)).ravel()
    array([2.8, 2.8])
    """
    return _drawn(_unit_ranges(R), [as_count(S, "S", 1)], ["tansig"])


@builtin(outputs="several", effects=["random"])
def nwlog(S: Any, R: Any) -> tuple[Array, ...]:
    """[W, b] = nwlog(S, R): initial weights for a logsig layer whose inputs lie in [-1, 1].

    The neurons' steep parts are spread evenly over the inputs (Nguyen and Widrow 1990).

    Parameters
    ----------
    S, R : whole numbers
        The numbers of neurons and of inputs.

    Returns
    -------
    W : S-by-R matrix
        The weights.
    b : S-by-1 vector
        The biases.

    Notes
    -----
    The draws are those of newff in MATLAB R13, so a seed need not give the weights of before 1998.

    See Also
    --------
    nwtan, initff, initnw

    Examples
    --------
    >>> abs(nwlog(2, 1)).ravel()
    array([5.6, 5.6])
    """
    return _drawn(_unit_ranges(R), [as_count(S, "S", 1)], ["logsig"])


@builtin(outputs="several")
def simuff(P: Any, *layers: Any, nargout: int = 1) -> tuple[Any, ...]:
    """A = simuff(P, W1, b1, 'f1', W2, b2, 'f2'): the output of a feed-forward network.

    [A1, A2] = simuff(...) gives each layer's output. There may be any number of layers.

    Parameters
    ----------
    P : R-by-Q matrix
        The inputs, one sample a column.
    W1, b1, f1 ... : two matrices and text
        Each layer's weights, biases and transfer function.

    Returns
    -------
    A : matrix
        The last layer's outputs.

    See Also
    --------
    initff, trainbp, sim

    Examples
    --------
    >>> simuff([0, 1], 2, 1, "purelin", 3, 0, "purelin")
    array([3., 9.])
    """
    net = net_of("simuff", layers)
    depths = range(3, len(layers) + 1, 3)
    return tuple(sim(net_of("simuff", layers[:end]), P, nargout=1) for end in depths) if nargout > 1 else (net(P),)


@builtin
def simup(P: Any, W: Any, b: Any) -> Any:
    """A = simup(P, W, b): the output of a perceptron layer, hardlim(W * P + b).

    Parameters
    ----------
    P : R-by-Q matrix
        The inputs, one sample a column.
    W : S-by-R matrix
        The weights.
    b : S-by-1 vector
        The biases.

    Returns
    -------
    A : S-by-Q matrix
        The outputs.

    See Also
    --------
    initp, trainp, sim

    Examples
    --------
    >>> simup([-1, 1], 1, 0)
    array([0., 1.])
    """
    return simuff(P, W, b, "hardlim", nargout=1)


@builtin
def simulin(P: Any, W: Any, b: Any) -> Any:
    """A = simulin(P, W, b): the output of a linear layer, W * P + b.

    Parameters
    ----------
    P : R-by-Q matrix
        The inputs, one sample a column.
    W : S-by-R matrix
        The weights.
    b : S-by-1 vector
        The biases.

    Returns
    -------
    A : S-by-Q matrix
        The outputs.

    See Also
    --------
    initlin, solvelin, trainwh, sim

    Examples
    --------
    >>> simulin([0, 1], 2, 1)
    array([1., 3.])
    """
    return simuff(P, W, b, "purelin", nargout=1)
