"""Elman's network as loose matrices. W1 holds the weights from the inputs, and then those from its own last output."""

from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.errors import ShapeError
from nntoolbox.toolbox.eras import CLASSIC
from nntoolbox.toolbox.families.nnt2 import nnt2elm
from nntoolbox.toolbox.functions.process_functions import minmax
from nntoolbox.toolbox.net.inputs_outputs import unbounded
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.pre1998.loose_weights import initff
from nntoolbox.toolbox.pre1998.trainbp import positional_parameters, trained_matrices
from nntoolbox.toolbox.series.conversions import con2seq
from nntoolbox.toolbox.session import Session, separate_session
from nntoolbox.values.arrays import as_count, as_data, as_matrix, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell

__all__ = ["initelm", "simuelm", "trainelm"]

_DEFAULTS = {
    "show": 5, "epochs": 500, "goal": 0.01, "lr": 0.001, "lr_inc": 1.05, "lr_dec": 0.7, "mc": 0.95,
    "max_perf_inc": 1.04,
}  # fmt: skip


def _elman_net(W1: Any, b1: Any, W2: Any, b2: Any) -> Network:
    neurons, columns = as_matrix(W1, "W1").shape
    if columns <= neurons:
        raise ShapeError(f"W1 needs a column for each input and then for each of its {neurons} row(s), as from initelm")
    with separate_session(Session(CLASSIC)):
        return nnt2elm(unbounded(columns - neurons), W1, b1, W2, b2)


@builtin(outputs="several", effects=["random"])
def initelm(P: Any, S1: Any, S2: Any) -> tuple[Array, ...]:
    """[W1, b1, W2, b2] = initelm(P, S1, S2): initial weights for an Elman network, of tansig and linear neurons.

    Parameters
    ----------
    P : R-by-Q matrix
        Inputs, or their ranges.
    S1, S2 : whole numbers
        The layers' sizes. The targets may stand for S2.

    Returns
    -------
    W1, b1, W2, b2 : matrices
        W1 is S1-by-(R + S1).

    See Also
    --------
    trainelm, simuelm, elmannet

    Examples
    --------
    >>> initelm([0, 1], 3, 1).shape
    (3, 4)
    """
    ranges = np.vstack([minmax(as_data(P, "P")), np.full((as_count(S1, "S1", 1), 2), (-1.0, 1.0))])
    return tuple(initff(ranges, S1, "tansig", S2, "purelin", nargout=4))


@builtin(outputs="several")
def simuelm(P: Any, W1: Any, b1: Any, W2: Any, b2: Any, A1: Any = None, *, nargout: int = 1) -> tuple[Array, ...]:
    """A2 = simuelm(P, W1, b1, W2, b2, A1) or [A1, A2] = simuelm(...): the outputs of an Elman network.

    Parameters
    ----------
    P : R-by-Q matrix
        A column for each time step.
    W1, b1, W2, b2 : matrices
    A1 : S1-by-1 matrix, default zeros
        The first layer's output before the first step.

    Returns
    -------
    A1, A2 : matrices
        Each layer's output at each step.

    See Also
    --------
    initelm, trainelm

    Examples
    --------
    >>> simuelm([1, 0], [[1, 1]], 0, 1, 0).round(3)
    array([[0.762, 0.642]])
    """
    net = _elman_net(W1, b1, W2, b2)
    net.outputConnect = [1, 1]
    before = None if is_empty(A1) else Cell([as_data(A1, "A1", net.layers[1].size)[:, -1:], []], (2, 1))
    first, second = (np.hstack(row) for row in net(con2seq(as_data(P, "P", net.input.size)), None, before).array)
    return (first, second) if nargout > 1 else (second,)


@builtin(outputs="several")
def trainelm(W1: Any, b1: Any, W2: Any, b2: Any, P: Any, T: Any, tp: Any = ()) -> tuple[Any, ...]:
    """[W1, b1, W2, b2, epochs, tr] = trainelm(W1, b1, W2, b2, P, T, tp): train an Elman network, as trainbpx would.

    Parameters
    ----------
    W1, b1, W2, b2 : matrices
    P, T : matrices
        The inputs and the targets, with a column for each time step.
    tp : [show epochs goal lr lr_inc lr_dec mc max_perf_inc], default [5 500 0.01 0.001 1.05 0.7 0.95 1.04]

    Returns
    -------
    W1, b1, W2, b2 : matrices
    epochs : number
    tr : matrix
        The sum of squared errors at each epoch, and under it the learning rate.

    See Also
    --------
    initelm, simuelm, trainbpx

    Examples
    --------
    >>> [W1, b1, W2, b2] = trainelm([[1, 1]], 0, 1, 0, [1, 0], [0, 1], [500, 500])
    TRAINELM: 0/500 epochs, ...
    """
    net = _elman_net(W1, b1, W2, b2)
    net.trainFcn, net.derivFcn = "traingdx", "staticderiv"
    P, T = con2seq(as_data(P, "P")), con2seq(as_data(T, "T"))
    recurrent, from_input, *others = trained_matrices("trainelm", net, P, T, positional_parameters(tp, _DEFAULTS))
    return np.hstack([from_input, recurrent]), *others
