"""Networks from bare weights and biases, which is how the toolbox kept them before 1998."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError
from nntoolbox.toolbox.families.competitive import newc, newlvq, newsom
from nntoolbox.toolbox.families.custom_wiring import network
from nntoolbox.toolbox.families.feedforward import newff
from nntoolbox.toolbox.families.linear import newlin, newp
from nntoolbox.toolbox.families.old_time_series import newelm
from nntoolbox.toolbox.net.network import Network
from nntoolbox.values.arrays import as_matrix, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell

__all__ = ["nnt2c", "nnt2elm", "nnt2ff", "nnt2lin", "nnt2lvq", "nnt2p", "nnt2rb", "nnt2som"]


def _neurons(W: Any) -> int:
    return len(as_matrix(W, "each weight matrix"))


def _filled(net: Network, weights: list[Any], biases: list[Any]) -> Network:
    """Each layer's weights from the one before it, or from the input."""
    for layer, W in enumerate(weights, 1):
        (net.LW if layer > 1 else net.IW)[layer, max(layer - 1, 1)] = W
    for layer, B in enumerate(biases, 1):
        net.b[layer] = B
    return net


@builtin(effects=["random"], returns="net")
def nnt2ff(PR: Any, W: Any, B: Any, TF: Any = (), *more: Any) -> Network:
    """net = nnt2ff(PR, {W1 W2 ...}, {B1 B2 ...}, TF, BTF, BLF, PF): the net of newff, with these weights.

    Parameters
    ----------
    PR : R-by-2 matrix
        The least and greatest value of each of R inputs, as from minmax(P).
    W, B : cells
        Each layer's weight matrix, and its column of biases.
    TF : cell of text, default 'tansig' for each layer
        The transfer functions.
    BTF : text, default 'trainlm'
        The training function.
    BLF : text, default 'learngdm'
        The learning function, which adapt uses and backpropagation training does not.
    PF : text, default 'mse'
        The performance function.

    Returns
    -------
    net : network

    See Also
    --------
    newff, initff, setwb

    Examples
    --------
    >>> net = nnt2ff([[0, 1]], Cell([2]), Cell([1]), ["purelin"])
    >>> net([3])
    array([7.])
    """
    if not (isinstance(W, Cell | list | tuple) and isinstance(B, Cell | list | tuple) and len(W) == len(B)):
        raise InvalidTypeError("nnt2ff needs a cell of weight matrices and a cell of as many biases")
    return _filled(newff(PR, list(map(_neurons, W)), ["tansig"] if is_empty(TF) else TF, *more), list(W), list(B))


@builtin(effects=["random"], returns="net")
def nnt2elm(PR: Any, W1: Any, B1: Any, W2: Any, B2: Any, *more: Any) -> Network:
    """net = nnt2elm(PR, W1, B1, W2, B2, BTF, BLF, PF): the net of newelm, with these weights.

    The first R columns of W1 weigh the inputs, and the rest the hidden layer's own last output.

    Parameters
    ----------
    PR : R-by-2 matrix
        The least and greatest value of each of R inputs, as from minmax(P).
    W1, B1, W2, B2 : matrices and columns
        The weights and the biases of the two layers.
    BTF : text, default 'traingdx'
        The training function.
    BLF : text, default 'learngdm'
        The learning function, which adapt uses and backpropagation training does not.
    PF : text, default 'mse'
        The performance function.

    Returns
    -------
    net : network

    See Also
    --------
    newelm

    Examples
    --------
    >>> net = nnt2elm([[0, 1]], [[2, 3]], 0, 1, 0)
    >>> net.LW[1, 1]
    array([[3.]])
    """
    net = newelm(PR, [_neurons(W1), _neurons(W2)], ["tansig", "purelin"], *more)
    from_input, net.LW[1, 1] = np.hsplit(as_matrix(W1, "W1"), [net.input.size])
    return _filled(net, [from_input, W2], [B1, B2])


@builtin(returns="net")
def nnt2p(PR: Any, W: Any, B: Any, *more: Any) -> Network:
    """net = nnt2p(PR, W, B, TF, LF): the perceptron of newp, with these weights.

    Parameters
    ----------
    PR : R-by-2 matrix
        The least and greatest value of each of R inputs, as from minmax(P).
    W, B : S-by-R matrix and S-by-1 column
        The weights and the biases.
    TF : text, default 'hardlim'
        The transfer function; 'hardlims' suits targets of 1 and -1.
    LF : text, default 'learnp'
        The learning function; 'learnpn' is less swayed by very large samples.

    Returns
    -------
    net : network

    See Also
    --------
    newp

    Examples
    --------
    >>> net = nnt2p([[0, 1]], 2, -1)
    >>> net([0, 1])
    array([0., 1.])
    """
    return _filled(newp(PR, _neurons(W), *more), [W], [B])


@builtin(returns="net")
def nnt2lin(PR: Any, W: Any, B: Any, LR: Any = 0.01) -> Network:
    """net = nnt2lin(PR, W, B, LR): the linear layer of newlin, with these weights.

    Parameters
    ----------
    PR : R-by-2 matrix
        The least and greatest value of each of R inputs, as from minmax(P).
    W, B : S-by-R matrix and S-by-1 column
        The weights and the biases.
    LR : number, default 0.01
        The learning rate.

    Returns
    -------
    net : network

    See Also
    --------
    newlin

    Examples
    --------
    >>> net = nnt2lin([[0, 1]], 2, -1)
    >>> net([0, 1])
    array([-1.,  1.])
    """
    return _filled(newlin(PR, _neurons(W), 0, LR), [W], [B])


@builtin(returns="net")
def nnt2c(PR: Any, W: Any, *more: Any) -> Network:
    """net = nnt2c(PR, W, KLR, CLR): the competitive layer of newc, with these weights.

    Parameters
    ----------
    PR : R-by-2 matrix
        The least and greatest value of each of R inputs, as from minmax(P).
    W : S-by-R matrix
        A row for each neuron.
    KLR : number, default 0.01
        The Kohonen rate: the share of the way to a sample that the winner moves.
    CLR : number, default 0.001
        The conscience rate, at which biases come to favour neurons that seldom win.

    Returns
    -------
    net : network

    See Also
    --------
    newc

    Examples
    --------
    >>> net = nnt2c([[0, 1]], [[0], [1]])
    >>> vec2ind(net([0.9, 0.2]))
    array([2., 1.])
    """
    return _filled(newc(PR, _neurons(W), *more), [W], [])


@builtin(returns="net")
def nnt2som(PR: Any, D: Any, W: Any, *more: Any) -> Network:
    """net = nnt2som(PR, D, W, OLR, OSTEPS, TLR, TND): the map of newsom on a square grid, with these weights.

    Parameters
    ----------
    PR : R-by-2 matrix
        The least and greatest value of each of R inputs, as from minmax(P).
    D : row of whole numbers
        The map's size along each of its dimensions.
    W : prod(D)-by-R matrix
        A row for each neuron.
    OLR, OSTEPS : numbers, default 0.9 and 1000
        The first learning rate of the ordering phase, and its length in samples.
    TLR, TND : numbers, default 0.02 and 1
        The learning rate and the neighbourhood's radius in the tuning phase that follows.

    Returns
    -------
    net : network

    See Also
    --------
    newsom

    Examples
    --------
    >>> net = nnt2som([[0, 1]], [1, 2], [[0], [1]])
    >>> net.layers[1].topologyFcn
    'gridtop'
    """
    return _filled(newsom(PR, D, "gridtop", "linkdist", *more), [W], [])


@builtin(returns="net")
def nnt2lvq(PR: Any, W1: Any, W2: Any, *more: Any) -> Network:
    """net = nnt2lvq(PR, W1, W2, LR, LF): the net of newlvq, with these weights.

    Parameters
    ----------
    PR : R-by-2 matrix
        The least and greatest value of each of R inputs, as from minmax(P).
    W1 : S1-by-R matrix
        A row for each prototype.
    W2 : matrix of 0 and 1
        A row for each class, with 1 in the columns of its prototypes.
    LR : number, default 0.01
        The learning rate.
    LF : text, default 'learnlv1'
        The learning function; 'learnlv2' refines a net that is already trained.

    Returns
    -------
    net : network

    See Also
    --------
    newlvq

    Examples
    --------
    >>> net = nnt2lvq([[0, 1]], [[0], [1]], [[0, 1], [1, 0]])
    >>> vec2ind(net([0.9, 0.2]))
    array([1., 2.])
    """
    classes = _neurons(W2)
    return _filled(newlvq(PR, _neurons(W1), np.ones(classes) / max(classes, 1), *more), [W1, W2], [])


@builtin(returns="net")
def nnt2rb(PR: Any, W1: Any, B1: Any, W2: Any, B2: Any) -> Network:
    """net = nnt2rb(PR, W1, B1, W2, B2): the radial basis net with these weights.

    It computes W2 * radbas(dist(W1, p) .* B1) + B2.

    Parameters
    ----------
    PR : R-by-2 matrix
        The least and greatest value of each of R inputs, as from minmax(P).
    W1, B1, W2, B2 : matrices and columns
        The weights and the biases of the two layers.

    Returns
    -------
    net : network

    See Also
    --------
    newrb, newrbe

    Examples
    --------
    >>> net = nnt2rb([[0, 1]], 0.5, 1, 2, 1)
    >>> net([0.5])
    array([3.])
    """
    net = network(1, 2, [1, 1], [1, 0], [[0, 0], [1, 0]], [0, 1])
    net.inputs[1].range, net.inputWeights[1, 1].weightFcn = PR, "dist"
    net.layers[1].size, net.layers[2].size = _neurons(W1), _neurons(W2)
    net.layers[1].netInputFcn, net.layers[1].transferFcn = "netprod", "radbas"
    return _filled(net, [W1, W2], [B1, B2])
