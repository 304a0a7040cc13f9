"""Drawing a network's weights, and going back to them."""

from typing import Any

import numpy as np

from nntoolbox.engine import maps
from nntoolbox.engine.processing import apply_steps
from nntoolbox.errors import InvalidIndexError
from nntoolbox.toolbox.catalog.init_functions import LAYER_INITIALISERS, WEIGHT_INITIALISERS
from nntoolbox.toolbox.catalog.layers import TRANSFERS, WEIGHT_FUNCTIONS
from nntoolbox.toolbox.net.network import Network, as_network
from nntoolbox.toolbox.net.parts import positions_of
from nntoolbox.toolbox.net.structure import Key, Structure
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arrays import Array, as_array, as_count, as_matrix
from nntoolbox.values.builtin import builtin

__all__ = ["init", "initlay", "initnw", "initwb", "revert"]


def initialise(net: Network) -> Network:
    """`init` in place, for a net that the caller owns."""
    if net.settings.initFcn:
        for number, layer in enumerate(net.structure.layers):
            _initialise_layer(net, number, layer.initFcn)
    remember_weights(net)
    return net


def remember_weights(net: Network) -> None:
    """Make the present weights the ones that `revert` goes back to."""
    net.set_initial(net.structure.blocks(net.weights.copy()))


def _initialise_layer(net: Network, number: int, function: str) -> None:
    structure, stream = net.structure, current_session().stream
    layer = structure.layers[number]
    if not function or not layer.size:
        return
    weight_keys = [key for key in structure.keys[number] if key[0] != "b"]
    bias_keys = [key for key in structure.keys[number] if key[0] == "b"]
    initialiser = LAYER_INITIALISERS[function]
    if initialiser is None:
        for key in weight_keys + bias_keys:
            if structure.connections[key].initFcn:
                net.blocks[key][...] = own_weights(structure, key)
        return
    if any(link.is_filter for link in structure.architecture.layers[number].links):
        # A layer's own method places each neuron apart from the others, which shared weights do not allow.
        for key in weight_keys + bias_keys:
            net.blocks[key][...] = WEIGHT_INITIALISERS["rands"](stream, *_rows_and_ranges(structure, key))
        return
    ranges = np.concatenate([np.empty((0, 2)), *map(structure.source_ranges, weight_keys)])
    weights, bias = initialiser(stream, layer.size, ranges, TRANSFERS[layer.transferFcn])
    matrix = structure.architecture.matrices(net.weights)[number]
    matrix[len(bias_keys) :] = weights.T
    matrix[: len(bias_keys)] = bias.T


def _rows_and_ranges(structure: Structure, key: Key) -> tuple[int, Array]:
    """The rows of a weight matrix, and the range of what each of its columns multiplies."""
    neurons, ranges = structure.layers[key[1]].size, structure.source_ranges(key)
    if length := WEIGHT_FUNCTIONS[structure.connections[key].weightFcn].filter_length:
        return length(neurons, len(ranges)), np.array([[ranges.min(initial=0), ranges.max(initial=0)]])
    return neurons, ranges


def own_weights(structure: Structure, key: Key) -> Array:
    connection, layer, ranges = structure.connections[key], structure.layers[key[1]], structure.source_ranges(key)
    settings = connection.initSettings
    if connection.initFcn == "initsompc" and len(ranges) and np.size(settings.get("posMean", ())) == len(ranges):
        mean, axes = as_array(settings["posMean"], "posMean"), as_matrix(settings["posBasis"], "posBasis")
        positions = positions_of(layer) if layer.topologyFcn else maps.grid(layer.dimensions)
        return maps.spread_over(mean.reshape(-1, 1), axes, positions)
    if connection.initFcn == "initlvq" and key[1] in structure.outputs:
        for processing in structure.outputs[key[1]].processSettings:
            if np.size(processing.get("classRatios", ())) == layer.size:
                return maps.class_blocks(as_array(processing["classRatios"], "classRatios").ravel(), len(ranges))
    return WEIGHT_INITIALISERS[connection.initFcn](current_session().stream, *_rows_and_ranges(structure, key))


def fit_initialisers(structure: Structure, number: int, x: Array) -> Structure:
    """Note what `initsompc` needs from the data of an input that was just configured."""
    for key, connection in structure.connections.items():
        if connection.initFcn == "initsompc" and (key[0], key[2]) == ("IW", number):
            samples = np.tile(apply_steps(structure.input_steps[number], x), (len(connection.delays), 1))
            mean, axes = maps.principal_frame(samples)
            settings = {
                "inputSize": len(samples), "sampleSize": x.shape[1], "numElements": samples.size,
                "posMean": mean, "posBasis": axes,
            }  # fmt: skip
            structure = structure.with_connection(key, connection._replace(initSettings=settings))
    return structure


def _with_layer_initialised(net: Any, layer: Any, function: str) -> Network:
    result, number = as_network(net, function).copy(), as_count(layer, "the layer's number", 1)
    if number > len(result.structure.layers):
        raise InvalidIndexError(f"the net has {len(result.structure.layers)} layer(s), so there is no layer {number}")
    _initialise_layer(result, number - 1, function)
    return result


@builtin(effects=["random"], returns="net")
def init(net: Network) -> Network:
    """net = init(net): the net with newly drawn weights and biases.

    Each layer is set by its own net.layers{i}.initFcn. Call it to train afresh, since train goes on from the present
    weights.

    Parameters
    ----------
    net : network

    Returns
    -------
    net : network

    See Also
    --------
    revert, configure, initnw, initwb, rng

    Examples
    --------
    >>> net = newp([[0, 1]], 1)
    >>> net.inputWeights[1, 1].initFcn = "rands"
    >>> net = init(net)
    >>> net.IW[1, 1].round(4)
    array([[0.6294]])
    """
    return initialise(as_network(net, "init").copy())


@builtin(effects=["random"], returns="net")
def initlay(net: Network) -> Network:
    """net = initlay(net): the net with each layer initialised by its own initFcn.

    It is the usual net.initFcn, which init calls.

    Parameters
    ----------
    net : network

    Returns
    -------
    net : network

    See Also
    --------
    init, initnw, initwb

    Examples
    --------
    >>> net = newff([[0, 1]], [3, 1])
    >>> net = initlay(net)
    >>> net.numWeightElements
    10
    """
    result = as_network(net, "initlay").copy()
    for number, layer in enumerate(result.structure.layers):
        _initialise_layer(result, number, layer.initFcn)
    return result


@builtin(effects=["random"], returns="net")
def initnw(net: Network, layer: Any) -> Network:
    """net = initnw(net, i): the net with layer i initialised by the Nguyen-Widrow rule.

    The neurons point in random directions, with their steep regions spread evenly over the range of their inputs
    (Nguyen and Widrow 1990). A layer with no steep region, such as a linear one, gets values uniform in [-1, 1].

    Parameters
    ----------
    net : network
    i : whole number
        The layer.

    Returns
    -------
    net : network

    See Also
    --------
    init, initwb, rands

    Examples
    --------
    >>> net = newff([[-1, 1]], [2, 1])
    >>> net = initnw(net, 1)
    >>> abs(net.b[1])
    array([[2.8],
           [2.8]])
    """
    return _with_layer_initialised(net, layer, "initnw")


@builtin(effects=["random"], returns="net")
def initwb(net: Network, layer: Any) -> Network:
    """net = initwb(net, i): the net with layer i's weights and bias set by their own initFcn.

    Those whose initFcn is empty keep their values.

    Parameters
    ----------
    net : network
    i : whole number
        The layer.

    Returns
    -------
    net : network

    See Also
    --------
    init, initnw, rands, initzero, midpoint

    Examples
    --------
    >>> net = newff([[0, 1]], [2, 1])
    >>> net.biases[1].initFcn = "initzero"
    >>> net = initwb(net, 1)
    >>> net.b[1]
    array([[0.],
           [0.]])
    """
    return _with_layer_initialised(net, layer, "initwb")


@builtin(effects=["random"], returns="net")
def revert(net: Network) -> Network:
    """net = revert(net): the net with the weights of its last initialisation.

    If its shape has changed since then, it is initialised anew.

    Parameters
    ----------
    net : network

    Returns
    -------
    net : network

    See Also
    --------
    init

    Examples
    --------
    >>> net = newp([[0, 1]], 1)
    >>> net.b[1] = 5
    >>> net = revert(net)
    >>> net.b[1]
    array([[0.]])
    """
    result = as_network(net, "revert").copy()
    if any(key not in net.initial or net.initial[key].shape != block.shape for key, block in net.blocks.items()):
        return initialise(result)
    for key, block in result.blocks.items():
        block[...] = net.initial[key]
    return result
