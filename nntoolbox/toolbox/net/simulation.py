"""`sim`."""

from typing import Any

from nntoolbox.toolbox.net.net_outputs import simulate
from nntoolbox.toolbox.net.network import Network, as_network
from nntoolbox.toolbox.net.resources import RESOURCE_OPTIONS
from nntoolbox.values.builtin import builtin

__all__ = ["sim"]


@builtin(outputs="several", returns="real", options=RESOURCE_OPTIONS, bare=True)
def sim(net: Network, X: Any, *more: Any, nargout: int = 1, **options: Any) -> tuple[Any, ...]:
    """Y = sim(net, X) or [Y, Xf, Af, E, perf] = sim(net, X, Xi, Ai, T): the network's outputs. net(X) is the same.

    Inputs pass through the net's processing, such as mapminmax, then through its layers; outputs are mapped back to the
    targets' units. A net with no inputs takes {Q TS} in place of X, and runs Q samples for TS steps.

    Parameters
    ----------
    net : network
    X : R-by-Q matrix, or cell
        One sample in each column. A cell has a row for each input and a column for each time step.
    Xi, Ai : cells, default zeros
        The inputs and the layers' outputs before the first step, as from preparets.
    T : matrix or cell, default zeros
        The targets, for E and perf.
    'showResources' : 'yes' or 'no', default 'no'
        Whether to print how many threads were used.

    Returns
    -------
    Y : matrix or cell, as X is
    Xf, Af : cells
        The delay states after the last step.
    E, perf : matrix or cell, and number
        T - Y, and the value of net.performFcn.

    Notes
    -----
    The options 'useParallel', 'useGPU' and 'reduction' are accepted and change nothing: the work is done on the CPU, on
    as many threads as help.

    See Also
    --------
    train, perform, preparets, genFunction

    Examples
    --------
    >>> net = newlin([[0, 2]], 1)
    >>> net.IW[1, 1] = 2
    >>> net.b[1] = 1
    >>> sim(net, [0, 1, 2])
    array([1., 3., 5.])
    """
    return simulate(as_network(net, "sim"), (X, *more), options, nargout)
