"""Adding neurons to a hidden layer and taking them out, with all other weights kept."""

from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Indices
from nntoolbox.errors import InvalidValueError, UnsupportedError
from nntoolbox.toolbox.net.configuration import isconfigured
from nntoolbox.toolbox.net.initialisation import init
from nntoolbox.toolbox.net.network import Network, as_network
from nntoolbox.toolbox.net.structure import Key
from nntoolbox.toolbox.network_data import read_series
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arrays import as_count, as_positions
from nntoolbox.values.builtin import builtin

_RIDGE = 1e-10
_JOINT_TRANSFERS = ("softmax", "compet", "radbasn")  # Each neuron's output depends on the others.


def hidden_layer(net: Network, layer: Any) -> int:
    """The position, from 0, of a layer whose neurons can come and go."""
    structure, number = net.structure, as_count(layer, "the layer's number", 1) - 1
    hidden = [each + 1 for each in range(len(structure.layers)) if each not in structure.outputs]
    if number + 1 not in hidden:
        raise InvalidValueError(f"layer {number + 1} is not a hidden layer; the net's hidden layers are {hidden}")
    architecture = structure.architecture
    if (
        architecture.has_delays
        or any(link.is_filter for link in architecture.layers[number].links)
        or structure.layers[number].transferFcn in _JOINT_TRANSFERS
        or not all(architecture.layers[key[1]].is_affine for key in _outgoing(net, number))
    ):
        raise UnsupportedError("neurons can be added and removed only in a plain feed-forward layer, with no delays")
    return number


@builtin(returns="net", effects=["random"])
def add_neurons(net: Network, count: int = 1, layer: int = 1) -> Network:
    """net = add_neurons(net, count, layer): a wider copy with the same outputs.

    The new neurons' incoming weights are drawn as init draws them, and their outgoing ones are 0.

    Parameters
    ----------
    net : network
    count : count, default 1
    layer : number of a hidden layer, default 1

    Returns
    -------
    net : network

    See Also
    --------
    grow, remove_neurons

    Examples
    --------
    >>> net = newff([[0, 1]], [3, 1])
    >>> wider = add_neurons(net, 2)
    >>> wider.layers[1].size, bool(np.allclose(wider([0.3]), net([0.3])))
    (5, True)
    """
    number = configured_layer(net, layer, "add_neurons")
    size = net.structure.layers[number].size
    wider = _resized(net, number, size + as_count(count, "the number of neurons"))
    # The Nguyen-Widrow rule spreads biases by position, so the last neurons would always sit at one end.
    drawn = init(wider).blocks
    chosen = current_session().stream.permutation(wider.structure.layers[number].size)[size:]
    for key in net.structure.keys[number]:
        wider.blocks[key][...] = np.vstack([net.blocks[key], drawn[key][chosen]])
    for key in _outgoing(net, number):
        wider.blocks[key][:, :size] = net.blocks[key]
    return wider


@builtin(returns="net")
def remove_neurons(net: Network, neurons: Any, layer: int = 1) -> Network:
    """net = remove_neurons(net, neurons, layer): a copy with those neurons, counted from 1, knocked out.

    Nothing makes up for them; prune does that.

    Parameters
    ----------
    net : network
    neurons : vector of numbers
    layer : number of a hidden layer, default 1

    Returns
    -------
    net : network

    See Also
    --------
    prune, add_neurons

    Examples
    --------
    >>> remove_neurons(newff([[0, 1]], [5, 1]), [1, 4]).LW[2, 1].shape
    (1, 3)
    """
    number = configured_layer(net, layer, "remove_neurons")
    size = net.structure.layers[number].size
    kept = np.setdiff1d(np.arange(size), as_positions(neurons, "the neurons' numbers", size))
    if not len(kept):
        raise InvalidValueError(f"that would remove all {size} neurons of layer {number + 1}; leave at least one")
    return _keeping(net, number, kept)


class Redundancy:
    """How well each neuron's output on X is a linear mix of the others' outputs and a constant."""

    def __init__(self, net: Network, number: int, X: Any) -> None:
        self._net, self._number, self._outgoing = net, number, _outgoing(net, number)
        inputs = read_series(X, "X", net.structure.input_sizes)
        with np.errstate(all="ignore"):
            signals = net.simulator.signals(inputs.signals, inputs.steps * inputs.samples)
        outputs = signals[len(inputs.signals) + number]
        outputs = outputs[:, np.isfinite(outputs).all(axis=0)]
        self._size, samples = outputs.shape
        self._has_biases = all(("b", key[1], 0) in net.blocks for key in self._outgoing)
        if self._has_biases:
            outputs = np.vstack([outputs, np.ones(samples)])
        moments = outputs @ outputs.T
        # Row i of the inverse holds the regression of output i on the rest, and 1 / its residual.
        self._inverse = np.linalg.inv(moments + _RIDGE * (moments.diagonal().max() or 1.0) * np.eye(len(moments)))
        heard = sum((np.square(net.blocks[key]).sum(axis=0) for key in self._outgoing), np.zeros(self._size))
        self.costs = heard / self._inverse.diagonal()[: self._size]

    def without(self, neuron: int) -> Network:
        """A copy in which the others take over the neuron's part."""
        net, mix = self._net.copy(), -self._inverse[neuron] / self._inverse[neuron, neuron]
        for key in self._outgoing:
            shares = np.outer(net.blocks[key][:, neuron], mix)
            net.blocks[key][...] += shares[:, : self._size]
            if self._has_biases:
                net.blocks["b", key[1], 0][...] += shares[:, self._size :]
        return _keeping(net, self._number, np.delete(np.arange(self._size), neuron))


def configured_layer(net: Any, layer: Any, function: str) -> int:
    if not isconfigured(as_network(net, function), nargout=1):
        raise InvalidValueError(f"{function} needs a net with weights; train or configure it first")
    return hidden_layer(net, layer)


def _outgoing(net: Network, number: int) -> list[Key]:
    return [key for key in net.structure.connections if key[0] == "LW" and key[2] == number]


def _resized(net: Network, number: int, size: int) -> Network:
    result = net.copy()
    result.layers[number + 1].size = size
    return result


def _keeping(net: Network, number: int, kept: Indices) -> Network:
    smaller = _resized(net, number, len(kept))
    for key in net.structure.keys[number]:
        smaller.blocks[key][...] = net.blocks[key][kept]
    for key in _outgoing(net, number):
        smaller.blocks[key][...] = net.blocks[key][:, kept]
    return smaller
