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


@builtin
def nnt2ff(PR: Any, W: Any, B: Any, TF: Any = (), *more: Any) -> Network:
    """nnt2ff(PR, Cell([W1, W2, ...]), Cell([B1, B2, ...]), TF, BTF, BLF, PF): `newff` with these weights.

    >>> nnt2ff([[0, 1]], Cell([2]), Cell([1]), ["purelin"])([3])
    array([7.])
    """
    if not (isinstance(W, Cell | list | tuple) and isinstance(B, Cell | list | tuple) and len(W) == len(B)):
        raise InvalidTypeError("nnt2ff needs a Cell of weight matrices and a Cell of as many biases")
    return _filled(newff(PR, list(map(_neurons, W)), ["tansig"] if is_empty(TF) else TF, *more), list(W), list(B))


@builtin
def nnt2elm(PR: Any, W1: Any, B1: Any, W2: Any, B2: Any, *more: Any) -> Network:
    """nnt2elm(PR, W1, B1, W2, B2, BTF, BLF, PF): `newelm` with these weights. W1 ends with the feedback weights.

    >>> nnt2elm([[0, 1]], [[2, 3]], 0, 1, 0).LW[1, 1]
    array([[3.]])
    """
    net = newelm(PR, [_neurons(W1), _neurons(W2)], ["tansig", "purelin"], *more)
    from_input, net.LW[1, 1] = np.hsplit(as_matrix(W1, "W1"), [net.input.size])
    return _filled(net, [from_input, W2], [B1, B2])


@builtin
def nnt2p(PR: Any, W: Any, B: Any, *more: Any) -> Network:
    """nnt2p(PR, W, B, TF, LF): `newp` with these weights.

    >>> nnt2p([[0, 1]], 2, -1)([0, 1])
    array([0., 1.])
    """
    return _filled(newp(PR, _neurons(W), *more), [W], [B])


@builtin
def nnt2lin(PR: Any, W: Any, B: Any, LR: Any = 0.01) -> Network:
    """nnt2lin(PR, W, B, LR): `newlin` with these weights.

    >>> nnt2lin([[0, 1]], 2, -1)([0, 1])
    array([-1.,  1.])
    """
    return _filled(newlin(PR, _neurons(W), 0, LR), [W], [B])


@builtin
def nnt2c(PR: Any, W: Any, *more: Any) -> Network:
    """nnt2c(PR, W, KLR, CLR): `newc` with these weights.

    >>> vec2ind(nnt2c([[0, 1]], [[0], [1]])([0.9, 0.2]))
    array([2., 1.])
    """
    return _filled(newc(PR, _neurons(W), *more), [W], [])


@builtin
def nnt2som(PR: Any, D: Any, W: Any, *more: Any) -> Network:
    """nnt2som(PR, D, W, OLR, OSTEPS, TLR, TND): `newsom` on a square grid, with these weights.

    >>> nnt2som([[0, 1]], [1, 2], [[0], [1]]).layers[1].topologyFcn
    'gridtop'
    """
    return _filled(newsom(PR, D, "gridtop", "linkdist", *more), [W], [])


@builtin
def nnt2lvq(PR: Any, W1: Any, W2: Any, *more: Any) -> Network:
    """nnt2lvq(PR, W1, W2, LR, LF): `newlvq` with these weights.

    >>> vec2ind(nnt2lvq([[0, 1]], [[0], [1]], [[0, 1], [1, 0]])([0.9, 0.2]))
    array([1., 2.])
    """
    classes = _neurons(W2)
    return _filled(newlvq(PR, _neurons(W1), np.ones(classes) / max(classes, 1), *more), [W1, W2], [])


@builtin
def nnt2rb(PR: Any, W1: Any, B1: Any, W2: Any, B2: Any) -> Network:
    """nnt2rb(PR, W1, B1, W2, B2): the radial basis net with these weights.

    >>> nnt2rb([[0, 1]], 0.5, 1, 2, 1)([0.5])
    array([3.])
    """
    net = network(1, 2, [1, 1], [1, 0], [[0, 0], [1, 0]], [0, 1])
    net.inputs[1].range, net.inputWeights[1, 1].weightFcn = PR, "dist"
    net.layers[1].size, net.layers[2].size = _neurons(W1), _neurons(W2)
    net.layers[1].netInputFcn, net.layers[1].transferFcn = "netprod", "radbas"
    return _filled(net, [W1, W2], [B1, B2])
