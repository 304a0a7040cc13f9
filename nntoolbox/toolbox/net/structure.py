"""A network's parts and how they connect. Records never change, so copies of a net share them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine import architecture as engine
from nntoolbox.engine.array_types import Array, Indices
from nntoolbox.engine.processing import Step
from nntoolbox.toolbox.catalog.layers import NET_INPUTS, TRANSFERS, WEIGHT_FUNCTIONS
from nntoolbox.toolbox.net.inputs_outputs import Port, unbounded

# ("IW", layer, input), ("LW", layer, source layer) or ("b", layer, 0), counted from 0.
Key = tuple[str, int, int]
_KIND_ORDER = {"b": 0, "IW": 1, "LW": 2}


class Layer(NamedTuple):
    name: str = "Layer"
    dimensions: tuple[int, ...] = (0,)
    transferFcn: str = "purelin"
    netInputFcn: str = "netsum"
    initFcn: str = "initwb"
    topologyFcn: str = ""
    distanceFcn: str = ""
    userdata: Any = None
    positions: Array | None = None  # Kept only when they do not follow from `topologyFcn`.

    @property
    def size(self) -> int:
        return math.prod(self.dimensions)

    @property
    def range(self) -> Array:
        return np.full((self.size, 2), TRANSFERS[self.transferFcn].output_range)


class Connection(NamedTuple):
    """An input weight, a layer weight or a bias."""

    learnFcn: str = ""
    learnParam: Mapping[str, Any] = {}
    initFcn: str = ""
    learn: bool = True
    delays: tuple[int, ...] = (0,)
    weightFcn: str = "dotprod"
    userdata: Any = None
    initSettings: Mapping[str, Any] = {}


@dataclass(frozen=True, eq=False, repr=False)
class Structure:
    inputs: tuple[Port, ...]
    layers: tuple[Layer, ...]
    outputs: Mapping[int, Port]  # By layer.
    connections: Mapping[Key, Connection]

    def __reduce__(self) -> tuple[Any, ...]:
        return Structure, tuple(getattr(self, field.name) for field in fields(self))

    def with_input(self, number: int, port: Port) -> "Structure":
        """An output whose open loop the input closes follows it."""
        changed = replace(self, inputs=_with_item(self.inputs, number, port))
        if port.feedback is None:
            return changed
        return changed.with_output(port.feedback, self.outputs[port.feedback].with_processing_of(port))

    def with_output(self, layer: int, port: Port) -> "Structure":
        """The layer takes the size of the processed output, and a feedback input follows it."""
        inputs, layers = self.inputs, self.layers
        if port.feedback is not None:
            inputs = _with_item(inputs, port.feedback, inputs[port.feedback].with_processing_of(port))
        if layers[layer].size != port.processedSize:
            layers = _with_item(layers, layer, layers[layer]._replace(dimensions=(port.processedSize,)))
        return replace(self, inputs=inputs, layers=layers, outputs={**self.outputs, layer: port})

    def with_open_feedback(self, number: int, layer: int) -> "Structure":
        """Input `number` comes to stand for a layer's output."""
        marked = replace(self, inputs=_with_item(self.inputs, number, self.inputs[number]._replace(feedback=layer)))
        return marked.with_output(layer, self.outputs[layer]._replace(feedback=number, feedbackMode="open"))

    def with_layer(self, number: int, layer: Layer) -> "Structure":
        """An output follows its layer's size."""
        changed = replace(self, layers=_with_item(self.layers, number, layer))
        if number in self.outputs and self.outputs[number].processedSize != layer.size:
            changed = changed.with_output(number, self.outputs[number].with_range(unbounded(layer.size)))
            return replace(changed, layers=_with_item(self.layers, number, layer))
        return changed

    def with_connection(self, key: Key, connection: Connection) -> "Structure":
        return replace(self, connections={**self.connections, key: connection})

    def source_ranges(self, key: Key) -> Array:
        """The range of the value that each column of a weight matrix multiplies."""
        kind, _, source = key
        if kind == "b":
            return np.ones((1, 2))
        ranges = self.inputs[source].processedRange if kind == "IW" else self.layers[source].range
        taps = len(self.connections[key].delays)
        return ranges if taps == 1 else np.tile(ranges, (taps, 1))

    @cached_property
    def keys(self) -> list[list[Key]]:
        """Each layer's connections, in the order of the weight vector."""
        keys: list[list[Key]] = [[] for _ in self.layers]
        for key in sorted(self.connections, key=lambda key: (_KIND_ORDER[key[0]], key[2])):
            keys[key[1]].append(key)
        return keys

    @cached_property
    def output_layers(self) -> tuple[int, ...]:
        return tuple(sorted(self.outputs))

    @cached_property
    def output_ports(self) -> list[Port]:
        return [self.outputs[layer] for layer in self.output_layers]

    @cached_property
    def input_sizes(self) -> tuple[int, ...]:
        return tuple(port.size for port in self.inputs)

    @cached_property
    def output_sizes(self) -> tuple[int, ...]:
        return tuple(port.size for port in self.output_ports)

    @cached_property
    def layer_sizes(self) -> tuple[int, ...]:
        return tuple(layer.size for layer in self.layers)

    @cached_property
    def input_depth(self) -> int:
        return self.longest_delay("IW")

    @cached_property
    def layer_depth(self) -> int:
        return self.longest_delay("LW")

    @cached_property
    def input_steps(self) -> list[list[Step]]:
        return [port.steps() for port in self.inputs]

    @cached_property
    def output_steps(self) -> list[list[Step]]:
        return [port.steps() for port in self.output_ports]

    @cached_property
    def architecture(self) -> engine.Architecture:
        layers = tuple(
            engine.Layer(
                layer.size,
                TRANSFERS[layer.transferFcn],
                ("b", number, 0) in self.connections,
                tuple(self._link(key) for key in self.keys[number] if key[0] != "b"),
                NET_INPUTS[layer.netInputFcn],
            )
            for number, layer in enumerate(self.layers)
        )
        return engine.Architecture(tuple(port.processedSize for port in self.inputs), layers, self.output_layers)

    def _link(self, key: Key) -> engine.Link:
        kind, _, source = key
        connection = self.connections[key]
        rows = self.inputs[source].processedSize if kind == "IW" else self.layers[source].size
        function = WEIGHT_FUNCTIONS[connection.weightFcn]
        return engine.Link(kind == "IW", source, rows * len(connection.delays), connection.delays, function)

    def blocks(self, weights: Array) -> dict[Key, Array]:
        """Each connection's matrix, as a view of the flat vector."""
        blocks: dict[Key, Array] = {}
        architecture = self.architecture
        for number, (keys, matrix) in enumerate(zip(self.keys, architecture.matrices(weights))):
            bias = [matrix[:1].T] if architecture.layers[number].has_bias else []
            blocks.update(zip(keys, bias + architecture.link_weights(weights, number)))
        return blocks

    def learning_positions(self) -> Indices | None:
        """Where the weights that may change lie in the flat vector; None when all may."""
        if all(connection.learn for connection in self.connections.values()):
            return None
        learns = np.zeros(self.architecture.weight_count)
        for key, block in self.blocks(learns).items():
            block[...] = self.connections[key].learn
        return np.flatnonzero(learns)

    def longest_delay(self, kind: str) -> int:
        delays = [max(each.delays, default=0) for key, each in self.connections.items() if key[0] == kind]
        return max(delays, default=0)


def _with_item(items: tuple[Any, ...], number: int, item: Any) -> tuple[Any, ...]:
    return (*items[:number], item, *items[number + 1 :])
