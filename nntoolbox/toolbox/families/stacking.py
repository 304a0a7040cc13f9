"""`stack`: encoders and a last network, joined into one."""

from typing import Any

import numpy as np

from nntoolbox.engine.processing import Rescale
from nntoolbox.errors import InvalidValueError, ShapeError, UnsupportedError
from nntoolbox.toolbox.families.autoencoders import as_autoencoder, chain_of, layer_of
from nntoolbox.toolbox.net.inputs_outputs import Port
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.structure import Layer
from nntoolbox.values.arrays import Array
from nntoolbox.values.builtin import builtin
from nntoolbox.values.classes import class_name

__all__ = ["stack"]


@builtin(returns="net")
def stack(first: Any, *more: Any) -> Network:
    """net = stack(autoenc1, autoenc2, ..., net1): the encoders, one after another, and then perhaps a network.

    The result gives what the parts give in turn, and takes its training settings from the last of them.

    Parameters
    ----------
    autoenc1, autoenc2 ... : Autoencoders
        Each takes what the one before it encodes.
    net1 : network
        Feed-forward layers, as from trainSoftmaxLayer.

    Returns
    -------
    net : network
        train tunes it as a whole.

    See Also
    --------
    trainAutoencoder, trainSoftmaxLayer

    Examples
    --------
    >>> X = rand(4, 30)
    >>> autoenc = trainAutoencoder(X, 3, "MaxEpochs", 5)
    >>> net = stack(autoenc, trainAutoencoder(encode(autoenc, X), 2, "MaxEpochs", 5))
    >>> net(X).shape
    (2, 30)
    """
    if class_name(first) in ("table", "timetable"):
        raise UnsupportedError("stack does not take a table here; reshape T{:, names}, and repmat the other variables")
    *front, last = first, *more
    nets = [as_autoencoder(each, "stack").encoder() for each in front]
    nets.append(last if isinstance(last, Network) else as_autoencoder(last, "stack").encoder())
    parts: list[tuple[Layer, Array, Array]] = []
    for number, net in enumerate(nets, 1):
        own = _chained_layers(net)
        if parts:
            if parts[-1][0].size != net.structure.input_sizes[0]:
                raise ShapeError(
                    f"part {number} takes {net.structure.input_sizes[0]} input(s), but the one before it gives "
                    f"{parts[-1][0].size}"
                )
            own[0] = _with_processing_inside(*own[0], net.structure.inputs[0])
        parts += own
    result = chain_of(parts, nets[0].structure.inputs[0], nets[-1].structure.output_ports[0], nets[-1].settings)
    result.name = "Stacked Network"
    if result.performFcn == "msesparse":
        result.performFcn = "mse"
    return result


def _chained_layers(net: Network) -> list[tuple[Layer, Array, Array]]:
    structure, count = net.structure, len(net.structure.layers)
    links = {key for key in structure.connections if key[0] != "b"}
    is_chain = links == {("IW", 0, 0), *(("LW", at, at - 1) for at in range(1, count))}
    is_plain = not structure.architecture.has_delays and all(each.is_affine for each in structure.architecture.layers)
    if not (is_chain and is_plain and structure.output_layers == (count - 1,) and all(structure.input_sizes)):
        raise InvalidValueError("stack needs a trained network in which each layer feeds only the next")
    return [layer_of(net, at) for at in range(count)]


def _with_processing_inside(layer: Layer, weights: Array, bias: Array, port: Port) -> tuple[Layer, Array, Array]:
    """Nothing can stand between two layers, so the weights take over the processing of an inner input."""
    if "fixunknowns" in port.processFcns and port.processedSize > port.size:
        raise InvalidValueError("stack cannot put fixunknowns between two layers")
    for step in reversed(port.steps()):
        if isinstance(step, Rescale):
            weights, bias = weights * step.gain.T, bias + weights @ (step.base - step.offset * step.gain)
        else:
            weights = weights @ step.apply(np.eye(len(step.reverse(weights.T))))
    return layer, weights, bias
