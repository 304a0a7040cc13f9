"""Layers that are solved for, as loose matrices."""

from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.toolbox.eras import CLASSIC
from nntoolbox.toolbox.families.custom_wiring import newhop, nnt2hop
from nntoolbox.toolbox.families.linear import newlind
from nntoolbox.toolbox.families.radial_basis import newrb, newrbe
from nntoolbox.toolbox.net.simulation import sim
from nntoolbox.toolbox.pre1998.loose_weights import matrices_of, net_of
from nntoolbox.toolbox.pre1998.trainbp import positional_parameters
from nntoolbox.toolbox.session import Session, separate_session
from nntoolbox.values.arrays import as_count, as_matrix
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell

__all__ = ["simuhop", "simurb", "solvehop", "solvelin", "solverb", "solverbe"]


@builtin(outputs="several")
def solvelin(P: Any, T: Any) -> tuple[Array, ...]:
    """[W, b] = solvelin(P, T): the linear layer with the least squared error.

    Parameters
    ----------
    P : R-by-Q matrix
        The inputs, one sample a column.
    T : S-by-Q matrix
        The targets.

    Returns
    -------
    W : S-by-R matrix
        The weights.
    b : S-by-1 vector
        The biases.

    See Also
    --------
    newlind, simulin, trainwh

    Examples
    --------
    >>> solvelin([1, 2], [3, 5]).round(6)
    array([[2.]])
    """
    return matrices_of(newlind(P, T))


@builtin(outputs="several")
def solverb(P: Any, T: Any, dp: Any = ()) -> tuple[Any, ...]:
    """[W1, b1, W2, b2, neurons, tr] = solverb(P, T, dp): design a radial basis network, a neuron at a time.

    Each new neuron is centred on the sample that lowers the error most (Chen, Cowan and Grant 1991).

    Parameters
    ----------
    P : R-by-Q matrix
        The inputs, one sample a column.
    T : S-by-Q matrix
        The targets.
    dp : [show most goal spread], default [25 100 0.02 1]
        Neurons between lines of the log, the most neurons, the sum of squared errors to reach, and the distance
        from its centre at which a neuron gives 0.5. NaN takes the default.

    Returns
    -------
    W1, b1 : matrices
        The radial layer: a centre in each row, and 0.8326 / spread for each.
    W2, b2 : matrices
        The linear layer.
    neurons : number
    tr : row
        The sum of squared errors with 0, 1, 2 ... neurons.

    Notes
    -----
    The log is newrb's, and nothing is plotted.

    See Also
    --------
    newrb, solverbe, simurb

    Examples
    --------
    >>> solverb([1, 2, 3], [0, 1, 0], [0]).shape
    (1, 1)
    """
    show, most, goal, spread = positional_parameters(dp, {"show": 25, "most": 100, "goal": 0.02, "spread": 1}).values()
    with separate_session(Session(CLASSIC)):
        net, tr = newrb(P, T, goal, spread, most, show, nargout=2)
    return *matrices_of(net), len(tr.perf) - 1, tr.perf


@builtin(outputs="several")
def solverbe(P: Any, T: Any, spread: Any = 1.0) -> tuple[Array, ...]:
    """[W1, b1, W2, b2] = solverbe(P, T, spread): an exact radial basis network, with a neuron for each sample.

    Parameters
    ----------
    P : R-by-Q matrix
        The inputs, one sample a column.
    T : S-by-Q matrix
        The targets.
    spread : number, default 1
        The distance from its centre at which a neuron gives 0.5.

    Returns
    -------
    W1, b1 : matrices
        The radial layer: a centre in each row, and 0.8326 / spread for each.
    W2, b2 : matrices
        The linear layer.

    See Also
    --------
    newrbe, solverb, simurb

    Examples
    --------
    >>> solverbe([1, 2, 3], [0, 1, 0]).shape
    (3, 1)
    """
    return matrices_of(newrbe(P, T, spread))


@builtin
def simurb(P: Any, W1: Any, b1: Any, W2: Any, b2: Any) -> Any:
    """A = simurb(P, W1, b1, W2, b2): the output of a radial basis layer and a linear one.

    A = W2 * radbas(dist(W1, P) .* b1) + b2.

    Parameters
    ----------
    P : R-by-Q matrix
        The inputs, one sample a column.
    W1, b1 : matrices
        The radial layer: a centre in each row, and 0.8326 / spread for each.
    W2, b2 : matrices
        The linear layer.

    Returns
    -------
    A : S-by-Q matrix
        The outputs.

    See Also
    --------
    solverb, solverbe, sim

    Examples
    --------
    >>> simurb([2], 2, 1, 3, 1)
    array([4.])
    """
    net = net_of("simurb", (W1, b1, "radbas", W2, b2, "purelin"))
    net.inputWeights[1, 1].weightFcn, net.layers[1].netInputFcn = "dist", "netprod"
    return net(P)


@builtin(outputs="several")
def solvehop(T: Any) -> tuple[Array, ...]:
    """[W, b] = solvehop(T): a Hopfield layer that has the given stable points.

    The design is that of Li, Michel and Porod (1989).

    Parameters
    ----------
    T : S-by-Q matrix
        A point in each column, of 1 and -1.

    Returns
    -------
    W : S-by-S matrix
        The weights.
    b : S-by-1 vector
        The biases.

    See Also
    --------
    newhop, simuhop

    Examples
    --------
    >>> solvehop([[1, -1], [-1, 1]]).shape
    (2, 2)
    """
    return matrices_of(newhop(T))


@builtin(outputs="several")
def simuhop(A: Any, W: Any, b: Any, steps: Any = 1) -> tuple[Array, Array]:
    """[A, path] = simuhop(A, W, b, steps): where a Hopfield layer leads from A.

    Each step is A = satlins(W * A + b).

    Parameters
    ----------
    A : S-by-Q matrix
        The first states.
    W, b : matrices
        The layer, from solvehop.
    steps : whole number, default 1

    Returns
    -------
    A : S-by-Q matrix
        The last states.
    path : matrix
        All the states side by side, from the first on.

    See Also
    --------
    solvehop, newhop

    Examples
    --------
    >>> simuhop([[0.25]], 2, 0, 3, nargout=2)[1]
    array([[0.25, 0.5 , 1.  , 1.  ]])
    """
    start = as_matrix(A, "A")
    shape = Cell([start.shape[1], as_count(steps, "the number of steps", 1)])
    states = sim(nnt2hop(W, b), shape, {}, Cell([start]), nargout=1)
    return states[-1], np.hstack([start, *states])
