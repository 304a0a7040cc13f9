"""Networks with any wiring, and Hopfield's, which has no inputs."""

from typing import Any

import numpy as np

from nntoolbox.engine.dynamics.hopfield import hopfield_weights
from nntoolbox.errors import InvalidValueError
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.eras import CLASSIC, LATEST
from nntoolbox.toolbox.families.autoencoders import Autoencoder
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.settings import Settings
from nntoolbox.toolbox.net.structure import Structure
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_data, as_matrix
from nntoolbox.values.builtin import builtin

__all__ = ["network", "newhop", "nnt2hop"]

_PROPERTIES = (
    "numInputs",
    "numLayers",
    "biasConnect",
    "inputConnect",
    "layerConnect",
    "outputConnect",
    "targetConnect",
)


@builtin(returns="net")
def network(*arguments: Any, **options: Any) -> Network:
    """net = network(numInputs, numLayers, biasConnect, inputConnect, layerConnect, outputConnect): a custom net.

    What is left out is 0, and can be assigned later, as can the layers' sizes and functions. The old form has a
    seventh argument, targetConnect. network(autoenc) is the net inside an autoencoder.

    Parameters
    ----------
    numInputs, numLayers : whole numbers, default 0
        How many inputs and layers there are. Each input is a whole vector.
    biasConnect : numLayers-by-1 logical
        Which layers have a bias.
    inputConnect : numLayers-by-numInputs logical
        Element (i, j) says that layer i reads input j.
    layerConnect : numLayers-by-numLayers logical
        Element (i, j) says that layer i reads layer j.
    outputConnect, targetConnect : 1-by-numLayers logical
        Which layers are outputs, and which have targets.

    Returns
    -------
    net : network

    Notes
    -----
    Every output has a target here, so a layer that is named in targetConnect becomes an output.

    See Also
    --------
    feedforwardnet, configure, init, view

    Examples
    --------
    >>> net = network(1, 2, [[1], [0]], [[1], [0]], [[0, 0], [1, 0]], [0, 1])
    >>> net.inputs[1].size = 2
    >>> net.layers[1].size = 3
    >>> net.layers[2].size = 1
    >>> net.numWeightElements
    12
    """
    if len(arguments) == 1 and isinstance(arguments[0], Autoencoder):
        return arguments[0].network()
    era = current_session().era or (CLASSIC if len(arguments) == len(_PROPERTIES) else LATEST)
    net = Network(Structure((), (), {}, {}), Settings(), era)
    for name, value in (
        dict(zip(_PROPERTIES, padded("network", arguments, [None] * len(_PROPERTIES)))) | options
    ).items():
        if value is not None:
            setattr(net, name, value)
    return net


@builtin(returns="net")
def newhop(T: Any) -> Network:
    """net = newhop(T): a Hopfield net that is stable at each column of T.

    It has no inputs. sim(net, {Q TS}, {}, {A}) starts it from the Q columns of A, and runs TS steps, in which each
    settles towards a stable point. The design is that of Li, Michel and Porod (1989); it may add stable points of its
    own.

    Parameters
    ----------
    T : S-by-Q matrix of 1 and -1
        The patterns to remember, one in each column.

    Returns
    -------
    net : network

    See Also
    --------
    sim, satlins, nnt2hop

    Examples
    --------
    >>> net = newhop([[1, -1], [-1, 1]])
    >>> Y = sim(net, Cell([1, 20]), [], Cell([[[0.4], [-0.1]]]))
    >>> Y[20]
    array([[ 1.],
           [-1.]])
    """
    points = as_data(T, "T")
    if not np.isfinite(points - points[:, -1:]).all():
        raise InvalidValueError("T has NaN or huge values; each column must be a pattern of 1 and -1")
    require_memory(5 * len(points) ** 2, f"a Hopfield net of {len(points):,} neurons", "Patterns are columns of T.")
    return nnt2hop(*hopfield_weights(points))


@builtin(returns="net")
def nnt2hop(W: Any, B: Any) -> Network:
    """net = nnt2hop(W, B): the Hopfield net with these weights and biases.

    Each step computes a = satlins(W*a + B).

    Parameters
    ----------
    W : S-by-S matrix
        The weights from the layer to itself.
    B : S-by-1 column
        The biases.

    Returns
    -------
    net : network

    See Also
    --------
    newhop

    Examples
    --------
    >>> net = nnt2hop([[1, 0], [0, 1]], [[0], [0]])
    >>> net.numInputs
    0
    """
    net = network(0, 1, 1, [], 1, 1)
    net.layers[1].size, net.layers[1].transferFcn = len(as_matrix(W, "W")), "satlins"
    net.layerWeights[1, 1].delays = 1
    net.LW[1, 1], net.b[1] = as_matrix(W, "W"), B
    return net
