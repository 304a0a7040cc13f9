"""Networks with any wiring, and Hopfield's, which has no inputs."""

from typing import Any

import numpy as np

from nntoolbox.engine.dynamics.hopfield import hopfield_weights
from nntoolbox.errors import InvalidValueError, require_memory
from nntoolbox.toolbox.eras import CLASSIC, LATEST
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
    """network(numInputs, numLayers, biasConnect, inputConnect, layerConnect, outputConnect): a custom net.

    What is left out is 0, and can be assigned later. The classic form adds targetConnect.

    >>> net = network(1, 2, [1, 0], [1, 0], [[0, 0], [1, 0]], [0, 1])
    >>> net.inputs[1].size, net.layers[1].size, net.layers[2].size = 2, 3, 1
    >>> net.numWeightElements
    12
    """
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
    """net = newhop(T): a Hopfield net that is stable at each column of T, which holds 1 and -1.

    It has no inputs. Start it from the columns of A with sim(net, Cell([Q, TS]), {}, Cell([A])).

    >>> net = newhop([[1, -1], [-1, 1]])
    >>> sim(net, Cell([1, 20]), {}, Cell([[[0.4], [-0.1]]]))[-1].ravel()
    array([ 1., -1.])
    """
    points = as_data(T, "T")
    if not np.isfinite(points - points[:, -1:]).all():
        raise InvalidValueError("T has NaN or huge values; each column must be a pattern of 1 and -1")
    require_memory(5 * len(points) ** 2, f"a Hopfield net of {len(points):,} neurons", "Patterns are columns of T.")
    return nnt2hop(*hopfield_weights(points))


@builtin
def nnt2hop(W: Any, B: Any) -> Network:
    """net = nnt2hop(W, B): the Hopfield net with these weights and biases.

    >>> nnt2hop([[1, 0], [0, 1]], [0, 0]).numInputs
    0
    """
    net = network(0, 1, 1, [], 1, 1)
    net.layers[1].size, net.layers[1].transferFcn = len(as_matrix(W, "W")), "satlins"
    net.layerWeights[1, 1].delays = 1
    net.LW[1, 1], net.b[1] = as_matrix(W, "W"), B
    return net
