"""An output's feedback: open (through an input that stands for it), closed (through layer weights) or none."""

from collections.abc import Mapping
from dataclasses import replace

from nntoolbox.errors import InvalidValueError
from nntoolbox.toolbox.net.inputs_outputs import Port
from nntoolbox.toolbox.net.network_state import NetworkState
from nntoolbox.toolbox.net.structure import Key, Structure

FEEDBACK_MODES = ("open", "closed", "none")


def set_feedback_mode(net: NetworkState, layer: int, mode: str) -> None:
    """Rewire a net in place. Weights move with their connections, unchanged."""
    structure, port = net.structure, net.structure.outputs[layer]
    if mode == port.feedbackMode:
        return
    inputs, moves = list(structure.inputs), {key: key for key in structure.connections}
    shift, feedback = 0, None
    if mode == "open":
        shift, feedback = -port.feedbackDelay, len(inputs)
        inputs.append(Port(port.name, feedback=layer).with_processing_of(port))
        for (kind, target, source), connection in structure.connections.items():
            if kind == "LW" and source == layer and min(connection.delays, default=1) >= max(port.feedbackDelay, 1):
                moves[kind, target, source] = ("IW", target, feedback)
    elif port.feedback is not None:
        shift = port.feedbackDelay
        del inputs[port.feedback]
        moves = _without_input(structure, port.feedback, layer if mode == "closed" else None)
    connections = {}
    for old, new in moves.items():
        each = structure.connections[old]
        connections[new] = each if old[0] == new[0] else each._replace(delays=tuple(d + shift for d in each.delays))
    outputs = {**structure.outputs, layer: port._replace(feedback=feedback, feedbackMode=mode)}
    for number, source_port in enumerate(inputs):
        if source_port.feedback is not None:
            outputs[source_port.feedback] = outputs[source_port.feedback]._replace(feedback=number)
    rewired = replace(structure, inputs=tuple(inputs), outputs=outputs, connections=connections)
    _ = rewired.architecture.order  # Raises for a loop with no delay.
    _move_weights(net, rewired, moves)


def _without_input(structure: Structure, removed: int, stand_in: int | None) -> dict[Key, Key]:
    """Where each connection goes when an input is removed, and layer `stand_in`, if any, takes its place."""
    moves = {}
    for key in structure.connections:
        kind, target, source = key
        if kind != "IW" or source != removed:
            moves[key] = (kind, target, source - (kind == "IW" and source > removed))
        elif ("LW", target, stand_in) in structure.connections:
            raise InvalidValueError(
                f"the loop cannot be closed, because layer {target + 1} already has a weight from the output layer"
            )
        elif stand_in is not None:
            moves[key] = ("LW", target, stand_in)
    return moves


def _move_weights(net: NetworkState, structure: Structure, moves: Mapping[Key, Key]) -> None:
    blocks, initial = net.blocks, net.initial
    net.restructure(structure)
    for old, new in moves.items():
        net.blocks[new][...] = blocks[old]
    net.set_initial({new: initial[old] for old, new in moves.items() if old in initial})
