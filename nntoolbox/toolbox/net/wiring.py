"""A network's counts and connection masks (`numLayers`, `inputConnect` ...), read and assigned."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.errors import InvalidValueError, ShapeError, TooLargeError
from nntoolbox.toolbox.eras import Era
from nntoolbox.toolbox.net.inputs_outputs import Port, unbounded
from nntoolbox.toolbox.net.structure import Connection, Layer, Structure
from nntoolbox.values.arrays import as_array, as_count
from nntoolbox.values.formats import size_text

MOST_PARTS = 2000


def grid_shape(structure: Structure, kind: str) -> tuple[int, int]:
    """The shape of `net.IW`, `net.LW` or `net.b`, and of the mask that goes with it."""
    layers = len(structure.layers)
    return layers, {"IW": len(structure.inputs), "LW": layers, "b": 1}[kind]


def mask(structure: Structure, kind: str) -> NDArray[np.bool_]:
    connected = np.zeros(grid_shape(structure, kind), bool)
    for key in structure.connections:
        if key[0] == kind:
            connected[key[1:]] = True
    return connected


def output_mask(structure: Structure) -> NDArray[np.bool_]:
    return np.array([[layer in structure.outputs for layer in range(len(structure.layers))]], bool)


def with_mask(structure: Structure, kind: str, value: Any, what: str) -> Structure:
    connections = {key: each for key, each in structure.connections.items() if key[0] != kind}
    for layer, source in _connected(value, grid_shape(structure, kind), what):
        connections[kind, layer, source] = structure.connections.get((kind, layer, source), Connection())
    return replace(structure, connections=connections)


def with_output_mask(structure: Structure, value: Any, what: str) -> Structure:
    outputs = {
        layer: structure.outputs.get(layer) or Port("Output").with_range(unbounded(structure.layers[layer].size))
        for _, layer in _connected(value, (1, len(structure.layers)), what)
    }
    return _without_broken_loops(replace(structure, outputs=outputs))


def with_targets(structure: Structure, value: Any, what: str) -> Structure:
    """A layer that is given a target becomes an output."""
    outputs = output_mask(structure)
    for _, layer in _connected(value, outputs.shape, what):
        outputs[0, layer] = True
    return with_output_mask(structure, outputs, what)


def with_input_count(structure: Structure, value: Any, what: str, era: Era) -> Structure:
    count = _part_count(value, what)
    blank = Port("Input").with_range(np.full((_blank_size(era), 2), (0.0, 1.0)))
    inputs = (*structure.inputs, *[blank] * count)[:count]
    connections = {key: each for key, each in structure.connections.items() if key[0] != "IW" or key[2] < count}
    return _without_broken_loops(replace(structure, inputs=inputs, connections=connections))


def with_layer_count(structure: Structure, value: Any, what: str, era: Era) -> Structure:
    count = _part_count(value, what)
    resized = Structure(
        structure.inputs,
        (*structure.layers, *[Layer(dimensions=(_blank_size(era),))] * count)[:count],
        {layer: port for layer, port in structure.outputs.items() if layer < count},
        {
            key: each
            for key, each in structure.connections.items()
            if key[1] < count and (key[0] != "LW" or key[2] < count)
        },
    )
    return _without_broken_loops(resized)


def _blank_size(era: Era) -> int:
    """Before `configure` existed, new inputs and layers had a size."""
    return int(era.train_defaults != "modern")


def _without_broken_loops(structure: Structure) -> Structure:
    """An open loop that has lost one end is no loop."""
    inputs = [port if port.feedback in structure.outputs else port._replace(feedback=None) for port in structure.inputs]
    outputs = {
        layer: port._replace(feedback=None, feedbackMode="none")
        for layer, port in structure.outputs.items()
        if port.feedback is not None and port.feedback >= len(inputs)
    }
    return replace(structure, inputs=tuple(inputs), outputs={**structure.outputs, **outputs})


def _part_count(value: Any, what: str) -> int:
    count = as_count(value, what)
    if count > MOST_PARTS:
        raise TooLargeError(f"{what} can be at most {MOST_PARTS}, not {count}")
    return count


def _connected(value: Any, shape: tuple[int, int], what: str) -> list[list[int]]:
    given = as_array(value, what)
    if given.size == shape[0] * shape[1] and (given.size == 0 or (given.ndim < 2 and 1 in shape)):
        given = given.reshape(shape)
    if given.shape != shape:
        raise ShapeError(f"{what} must be {size_text(shape)}, not {size_text(np.atleast_2d(given).shape)}")
    if not np.isin(given, (0, 1)).all():
        raise InvalidValueError(f"{what} must hold only 0 and 1")
    positions: list[list[int]] = np.argwhere(given).tolist()
    return positions
