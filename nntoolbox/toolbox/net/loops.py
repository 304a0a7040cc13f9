"""Opening and closing feedback loops, and moving delays."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from nntoolbox.engine.processing import apply_steps, reverse_steps
from nntoolbox.errors import InvalidValueError
from nntoolbox.toolbox.net.feedback import set_feedback_mode
from nntoolbox.toolbox.net.network import Network, as_network
from nntoolbox.toolbox.net.states import filled_states, last_steps, read_states, samples_in
from nntoolbox.toolbox.net.structure import Structure
from nntoolbox.toolbox.network_data import Series
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin

__all__ = ["adddelay", "closeloop", "noloop", "openloop", "removedelay", "sp2narx"]


def _switched(net: Any, function: str, modes: Collection[str], mode: str) -> Network:
    result = as_network(net, function).copy()
    for layer, port in net.structure.outputs.items():
        if port.feedbackMode in modes:
            set_feedback_mode(result, layer, mode)
    return result


def _carried_states(old: Structure, new: Structure, Xi: Any, Ai: Any) -> tuple[Any, ...]:
    """The same past, for the rewired net. Steps that the old net did not keep, and the new never reads, are NaN."""
    samples = samples_in(Xi, old.input_sizes, old.input_depth) or samples_in(Ai, old.layer_sizes, old.layer_depth) or 1
    inputs, layers = filled_states(old, read_states(old, Xi, Ai, samples), samples)
    kept = [x for x, port in zip(inputs, old.inputs) if port.feedback is None or len(new.inputs) >= len(old.inputs)]
    for layer, port in old.outputs.items():
        if port.feedbackMode == new.outputs[layer].feedbackMode:
            continue
        if port.feedbackDelay:
            raise InvalidValueError("delay states cannot be converted after removedelay or adddelay; use preparets")
        if port.feedback is None:
            kept.append(reverse_steps(port.steps(), layers[layer]))
        else:
            layers[layer] = apply_steps(port.steps(), inputs[port.feedback])
    form = Series([], 1, samples, is_cell=True)
    return tuple(
        last_steps([np.hstack([np.full((len(each), depth * samples), np.nan), each]) for each in side], depth, form)
        for side, depth in ((kept, new.input_depth), (layers, new.layer_depth))
    )


@builtin(outputs="several", returns="net")
def closeloop(net: Network, Xi: Any = None, Ai: Any = None, *, nargout: int = 1) -> tuple[Any, ...]:
    """netc = closeloop(net) and [netc, Xic, Aic] = closeloop(net, Xi, Ai): feed outputs back inside the net.

    The second form also converts delay states, so that a forecast goes on from where the open net stopped.

    >>> netc = closeloop(narxnet([1, 2], [1, 2, 3], 4))
    >>> netc.numInputs, netc.numLayerDelays
    (1, 3)
    """
    closed = _switched(net, "closeloop", ["open"], "closed")
    return (closed, *_carried_states(net.structure, closed.structure, Xi, Ai)) if nargout > 1 else (closed,)


@builtin(outputs="several", returns="net")
def openloop(net: Network, Xi: Any = None, Ai: Any = None, *, nargout: int = 1) -> tuple[Any, ...]:
    """net = openloop(netc) and [net, Xi, Ai] = openloop(netc, Xic, Aic): the reverse of `closeloop`.

    >>> openloop(narnet([1, 2], 4, "closed")).numInputs
    1
    """
    opened = _switched(net, "openloop", ["closed"], "open")
    return (opened, *_carried_states(net.structure, opened.structure, Xi, Ai)) if nargout > 1 else (opened,)


@builtin
def noloop(net: Network) -> Network:
    """net = noloop(net): no output counts as fed back, and the inputs that stood for outputs are removed.

    >>> noloop(narxnet()).numInputs
    1
    """
    return _switched(net, "noloop", ["open", "closed"], "none")


@builtin
def sp2narx(net: Network) -> Network:
    """net = sp2narx(net): the parallel form of a net from `newnarxsp`. It is `closeloop`'s old name.

    >>> sp2narx(newnarxsp(Cell([[[0, 1]], [[0, 1]]]), 1, 1, [3, 1])).numInputs
    1
    """
    result = as_network(net, "sp2narx").copy()
    structure = result.structure
    if all(port.feedbackMode == "none" for port in structure.output_ports):  # Old files do not mark the loop.
        if structure.input_sizes[1:] != structure.output_sizes or len(structure.outputs) != 1:
            raise InvalidValueError("sp2narx needs a net whose second input is its own output, as from newnarxsp")
        result.restructure(structure.with_open_feedback(1, structure.output_layers[0]))
    return _switched(result, "sp2narx", ["open"], "closed")


def _with_input_delays_moved(net: Any, function: str, change: int) -> Network:
    result = as_network(net, function).copy()
    structure = result.structure
    connections = dict(structure.connections)
    for key, each in structure.connections.items():
        if key[0] == "IW":
            if min(each.delays, default=-change) < -change:
                raise InvalidValueError(
                    f"{-change} delay(s) cannot be removed, because net.inputWeights[{key[1] + 1}, {key[2] + 1}] "
                    f"has a delay of {each.delays[0]}"
                )
            connections[key] = each._replace(delays=tuple(delay + change for delay in each.delays))
    outputs = {at: port._replace(feedbackDelay=port.feedbackDelay - change) for at, port in structure.outputs.items()}
    result.restructure(replace(structure, outputs=outputs, connections=connections))
    return result


@builtin(returns="net")
def removedelay(net: Network, n: Any = 1) -> Network:
    """nets = removedelay(net, n): the same outputs, given n steps earlier.

    >>> removedelay(narnet([1, 2], 4)).inputWeights[1, 1].delays
    array([0., 1.])
    """
    return _with_input_delays_moved(net, "removedelay", -as_count(n, "the number of delays"))


@builtin(returns="net")
def adddelay(net: Network, n: Any = 1) -> Network:
    """net = adddelay(net, n): the same outputs, given n steps later.

    >>> adddelay(timedelaynet([0, 1], 4)).numInputDelays
    2
    """
    return _with_input_delays_moved(net, "adddelay", as_count(n, "the number of delays"))
