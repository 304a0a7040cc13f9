"""The sub-objects of a network: `net.inputs[1]`, `net.layers[2]`, `net.biases[1]` and so on."""

from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.errors import InvalidValueError, PropertyError, ShapeError, near_miss, require_memory
from nntoolbox.toolbox.arguments import as_names
from nntoolbox.toolbox.catalog.initialisers import LAYER_INITIALISERS, WEIGHT_INITIALISERS
from nntoolbox.toolbox.catalog.layers import NET_INPUTS, TRANSFERS, WEIGHT_FUNCTIONS
from nntoolbox.toolbox.catalog.learning import LEARNING_RULES, learn_defaults
from nntoolbox.toolbox.catalog.parameters import flag, updated
from nntoolbox.toolbox.catalog.processes import PROCESSES
from nntoolbox.toolbox.net.ports import Port, unbounded
from nntoolbox.toolbox.net.properties import (
    Field,
    HasProperties,
    Property,
    function_fields,
    name_field,
    text_field,
    userdata_field,
)
from nntoolbox.toolbox.net.structure import Connection, Key, Layer
from nntoolbox.values.arrays import Array, as_count, as_counts, as_data, as_matrix
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import size_text

if TYPE_CHECKING:
    from nntoolbox.toolbox.net.network import Network

_NOTHING = np.empty((0, 0))


def as_ranges(value: Any, what: str) -> Array:
    ranges = as_matrix(value, what)
    if ranges.shape[1] != 2:
        raise ShapeError(f"{what} must have a [min, max] row for each input, not be {size_text(ranges.shape)}")
    if not (ranges[:, 0] <= ranges[:, 1]).all():
        row = np.argmin(ranges[:, 0] <= ranges[:, 1])
        raise InvalidValueError(f"row {row + 1} of {what} must be [min, max], not {ranges[row].tolist()}")
    return ranges.copy()


def as_delays(value: Any, what: str) -> tuple[int, ...]:
    delays = as_counts(value, what)
    if list(delays) != sorted(set(delays)):
        raise InvalidValueError(f"{what} must increase, as in [0, 1, 2], not be {list(delays)}")
    return delays


def as_size(value: Any, what: str) -> int:
    size = as_count(value, what)
    require_memory(4 * size, f"{what} = {size}", "Check the size.")
    return size


class _PartView(HasProperties):
    __slots__ = ("_net", "_place")
    _net: "Network"
    _place: Any

    def __init__(self, net: "Network", place: Any) -> None:
        object.__setattr__(self, "_net", net)
        object.__setattr__(self, "_place", place)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._net, self._place)


class _PortView(_PartView):
    __slots__ = ()

    def store(self, port: Port) -> None:
        raise NotImplementedError

    def update(self, **changes: Any) -> None:
        self.store(self.record()._replace(**changes))

    def _write_functions(self, value: Any, what: str) -> None:
        self.store(self.record().with_processing(tuple(map(PROCESSES.name, as_names(value, what)))))

    def _write_parameters(self, value: Any, what: str) -> None:
        port = self.record()
        if not isinstance(value, Cell | list | tuple) or len(value) != len(port.processFcns):
            raise ShapeError(f"{what} must hold one struct for each of {list(port.processFcns)}")
        parameters = tuple(updated(old, new, what) for old, new in zip(port.processParams, value))
        for old, new in zip(port.processParams, parameters):
            if unknown := min(new.keys() - old.keys(), default=None):
                raise PropertyError(f"{what} has no property {unknown!r} there.{near_miss(unknown, old)}")
        self.store(port._replace(processParams=parameters).refitted())

    def _write_size(self, value: Any, what: str) -> None:
        if as_size(value, what) != self.record().size:
            self.store(self.record().with_range(unbounded(as_size(value, what))))

    def _read_example(self) -> Array:
        example: Array | None = self.record().example
        return _NOTHING if example is None else example

    def _write_example(self, value: Any, what: str) -> None:
        self.store(self.record()._replace(example=as_data(value, what).copy()).refitted())

    def _read_feedback(self) -> Any:
        return _NOTHING if self.record().feedback is None else self.record().feedback + 1

    name = text_field()
    processFcns = Property(lambda view: view.record().processFcns, _write_functions)
    processParams = Property(lambda view: view.record().processParams, _write_parameters)
    processSettings = Field()
    processedRange = Field()
    processedSize = Field()
    range = Property(
        lambda view: view.record().range,
        lambda view, value, what: view.store(view.record().with_range(as_ranges(value, what))),
    )
    size = Property(lambda view: view.record().size, _write_size)


class InputView(_PortView):
    __slots__ = ()
    feedbackOutput = Property(_PortView._read_feedback)
    userdata = userdata_field("input")
    exampleInput = Property(_PortView._read_example, _PortView._write_example)

    def record(self) -> Port:
        port: Port = self._net.structure.inputs[self._place]
        return port

    def store(self, port: Port) -> None:
        self._net.restructure(self._net.structure.with_input(self._place, port))

    def path(self) -> str:
        return f"net.inputs[{self._place + 1}]"


class OutputView(_PortView):
    __slots__ = ()
    feedbackInput = Property(_PortView._read_feedback)
    feedbackDelay = Field(as_count)
    feedbackMode = Field()
    userdata = userdata_field("output")
    exampleOutput = Property(_PortView._read_example, _PortView._write_example)

    def record(self) -> Port:
        return self._net.structure.outputs[self._place]

    def store(self, port: Port) -> None:
        self._net.restructure(self._net.structure.with_output(self._place, port))

    def path(self) -> str:
        return f"net.outputs[{self._place + 1}]"


class LayerView(_PartView):
    __slots__ = ()
    name = text_field()
    dimensions = Property(
        lambda view: np.array(view.record().dimensions, float),
        lambda view, value, what: view.update(dimensions=as_counts(value, what) or (0,)),
    )
    distanceFcn = Field()
    initFcn = name_field(LAYER_INITIALISERS, may_be_empty=True)
    netInputFcn = name_field(NET_INPUTS)
    netInputParam = Property(lambda view: {})
    range = Field()
    size = Property(
        lambda view: view.record().size, lambda view, value, what: view.update(dimensions=(as_size(value, what),))
    )
    topologyFcn = Field()
    transferFcn = name_field(TRANSFERS)
    transferParam = Property(lambda view: {})
    userdata = userdata_field("layer")

    def record(self) -> Layer:
        layer: Layer = self._net.structure.layers[self._place]
        return layer

    def update(self, **changes: Any) -> None:
        self._net.restructure(self._net.structure.with_layer(self._place, self.record()._replace(**changes)))

    def path(self) -> str:
        return f"net.layers[{self._place + 1}]"


class _ConnectionView(_PartView):
    __slots__ = ()
    _place: Key
    initFcn = name_field(WEIGHT_INITIALISERS, may_be_empty=True)
    learn = Field(flag)
    learnFcn, learnParam = function_fields("learn", LEARNING_RULES, lambda view, name: learn_defaults(name))

    def record(self) -> Connection:
        return self._net.structure.connections[self._place]

    def update(self, **changes: Any) -> None:
        self._net.restructure(self._net.structure.with_connection(self._place, self.record()._replace(**changes)))


class BiasView(_ConnectionView):
    __slots__ = ()
    size = Property(lambda view: len(view._net.blocks[view._place]))
    userdata = userdata_field("bias")

    def path(self) -> str:
        return f"net.biases[{self._place[1] + 1}]"


class WeightView(_ConnectionView):
    __slots__ = ()
    delays = Property(
        lambda view: np.array(view.record().delays, float),
        lambda view, value, what: view.update(delays=as_delays(value, what)),
    )
    initSettings = Property(lambda view: {"range": view._net.structure.source_ranges(view._place)})
    size = Property(lambda view: np.array(view._net.blocks[view._place].shape, float))
    userdata = userdata_field("weight")
    weightFcn = name_field(WEIGHT_FUNCTIONS)
    weightParam = Property(lambda view: {})

    def path(self) -> str:
        kind, layer, source = self._place
        return f"net.{'input' if kind == 'IW' else 'layer'}Weights[{layer + 1}, {source + 1}]"
