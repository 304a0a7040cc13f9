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

    >>> solvelin([1, 2], [3, 5]).round(6)
    array([[2.]])
    """
    return matrices_of(newlind(P, T))


@builtin(outputs="several")
def solverb(P: Any, T: Any, dp: Any = ()) -> tuple[Any, ...]:
    """[W1, b1, W2, b2, neurons, tr] = solverb(P, T, [show, most neurons, goal, spread]): as `newrb`.

    >>> solverb([1, 2, 3], [0, 1, 0], [0]).shape
    (1, 1)
    """
    show, most, goal, spread = positional_parameters(
        "solverb", dp, {"show": 25, "most": 100, "goal": 0.02, "spread": 1}
    ).values()
    with separate_session(Session(CLASSIC)):
        net, tr = newrb(P, T, goal, spread, most, show, nargout=2)
    return *matrices_of(net), len(tr.perf) - 1, tr.perf


@builtin(outputs="several")
def solverbe(P: Any, T: Any, spread: Any = 1.0) -> tuple[Array, ...]:
    """[W1, b1, W2, b2] = solverbe(P, T, spread): as `newrbe`.

    >>> solverbe([1, 2, 3], [0, 1, 0]).shape
    (3, 1)
    """
    return matrices_of(newrbe(P, T, spread))


@builtin
def simurb(P: Any, W1: Any, b1: Any, W2: Any, b2: Any) -> Any:
    """A = simurb(P, W1, b1, W2, b2): the output of a radial basis layer and a linear one.

    >>> simurb([2], 2, 1, 3, 1)
    array([4.])
    """
    net = net_of("simurb", (W1, b1, "radbas", W2, b2, "purelin"))
    net.inputWeights[1, 1].weightFcn, net.layers[1].netInputFcn = "dist", "netprod"
    return net(P)


@builtin(outputs="several")
def solvehop(T: Any) -> tuple[Array, ...]:
    """[W, b] = solvehop(T): as `newhop`.

    >>> solvehop([[1, -1], [-1, 1]]).shape
    (2, 2)
    """
    return matrices_of(newhop(T))


@builtin(outputs="several")
def simuhop(A: Any, W: Any, b: Any, steps: Any = 1) -> tuple[Array, Array]:
    """[A, path] = simuhop(A, W, b, steps): where a Hopfield layer leads from A, and all its states from A on.

    >>> simuhop([[0.25]], 2, 0, 3, nargout=2)[1]
    array([[0.25, 0.5 , 1.  , 1.  ]])
    """
    start = as_matrix(A, "A")
    shape = Cell([start.shape[1], as_count(steps, "the number of steps", 1)])
    states = sim(nnt2hop(W, b), shape, {}, Cell([start]), nargout=1)
    return states[-1], np.hstack([start, *states])
