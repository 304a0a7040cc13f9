"""Opening and closing feedback loops, and moving delays."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from nntoolbox.engine.processing import apply_steps, reverse_steps
from nntoolbox.errors import InvalidValueError
from nntoolbox.toolbox.net.feedback import set_feedback_mode
from nntoolbox.toolbox.net.network import Network, as_network
from nntoolbox.toolbox.net.property_access import braces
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
    """netc = closeloop(net) or [netc, Xic, Aic] = closeloop(net, Xi, Ai): feed the outputs back inside the net.

    The input that stood for past targets becomes a weight from the output layer, so the net can forecast many steps
    from its own predictions. The second form also converts delay states, so that a forecast goes on from where the open
    net stopped.

    Parameters
    ----------
    net : network
    Xi, Ai : cells, default zeros
        The open net's input and layer delay states, as sim returns them.

    Returns
    -------
    netc : network
    Xic, Aic : cells
        The same past, as states of the closed net.

    See Also
    --------
    openloop, narnet, narxnet, preparets

    Examples
    --------
    >>> net = narxnet([1, 2], [1, 2, 3], 4)
    >>> netc = closeloop(net)
    >>> netc.numLayerDelays
    3
    """
    closed = _switched(net, "closeloop", ["open"], "closed")
    return (closed, *_carried_states(net.structure, closed.structure, Xi, Ai)) if nargout > 1 else (closed,)


@builtin(outputs="several", returns="net")
def openloop(net: Network, Xi: Any = None, Ai: Any = None, *, nargout: int = 1) -> tuple[Any, ...]:
    """net = openloop(netc) or [net, Xi, Ai] = openloop(netc, Xic, Aic): the reverse of closeloop.

    Each output that was fed back inside the net gets an input, through which the true past values are given.

    Parameters
    ----------
    netc : network
    Xic, Aic : cells, default zeros
        The closed net's input and layer delay states.

    Returns
    -------
    net : network
    Xi, Ai : cells
        The same past, as states of the open net.

    See Also
    --------
    closeloop, noloop

    Examples
    --------
    >>> netc = narnet([1, 2], 4, "closed")
    >>> net = openloop(netc)
    >>> net.numInputs
    1
    """
    opened = _switched(net, "openloop", ["closed"], "open")
    return (opened, *_carried_states(net.structure, opened.structure, Xi, Ai)) if nargout > 1 else (opened,)


@builtin(returns="net")
def noloop(net: Network) -> Network:
    """net = noloop(net): the net with no output marked as fed back.

    The inputs that stood for outputs are removed, with their weights.

    Parameters
    ----------
    net : network

    Returns
    -------
    net : network

    See Also
    --------
    closeloop, openloop

    Examples
    --------
    >>> net = noloop(narxnet())
    >>> net.numInputs
    1
    """
    return _switched(net, "noloop", ["open", "closed"], "none")


@builtin(returns="net")
def sp2narx(net: Network) -> Network:
    """net = sp2narx(net): the parallel form of a series-parallel NARX net. It is closeloop's old name.

    Parameters
    ----------
    net : network
        As from newnarxsp: its second input stands for its output.

    Returns
    -------
    net : network

    See Also
    --------
    newnarxsp, closeloop

    Examples
    --------
    >>> net = newnarxsp(Cell([[[0, 1]], [[0, 1]]]), 1, 1, [3, 1])
    >>> net = sp2narx(net)
    >>> net.numInputs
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
                weight = braces("net.inputWeights", key[1] + 1, key[2] + 1)
                raise InvalidValueError(
                    f"{-change} delay(s) cannot be removed, because {weight} has a delay of {each.delays[0]}"
                )
            connections[key] = each._replace(delays=tuple(delay + change for delay in each.delays))
    outputs = {at: port._replace(feedbackDelay=port.feedbackDelay - change) for at, port in structure.outputs.items()}
    result.restructure(replace(structure, outputs=outputs, connections=connections))
    return result


@builtin(returns="net")
def removedelay(net: Network, n: Any = 1) -> Network:
    """net = removedelay(net, n): the net that gives the same outputs n steps earlier.

    Every input delay falls by n, so a net that gave y(t) from y(t-1) gives y(t+1) as soon as y(t) is known.

    Parameters
    ----------
    net : network
    n : whole number, default 1
        At most the shortest input delay.

    Returns
    -------
    net : network

    See Also
    --------
    adddelay, closeloop, preparets

    Examples
    --------
    >>> net = narnet([1, 2], 4)
    >>> net = removedelay(net)
    >>> net.inputWeights[1, 1].delays
    array([0., 1.])
    """
    return _with_input_delays_moved(net, "removedelay", -as_count(n, "the number of delays"))


@builtin(returns="net")
def adddelay(net: Network, n: Any = 1) -> Network:
    """net = adddelay(net, n): the net that gives the same outputs n steps later.

    Parameters
    ----------
    net : network
    n : whole number, default 1
        The steps that are added to every input delay.

    Returns
    -------
    net : network

    See Also
    --------
    removedelay

    Examples
    --------
    >>> net = timedelaynet([0, 1], 4)
    >>> net = adddelay(net)
    >>> net.numInputDelays
    2
    """
    return _with_input_delays_moved(net, "adddelay", as_count(n, "the number of delays"))
