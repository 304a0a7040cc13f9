"""The sub-objects of a network: `net.layers[2]`, `net.biases[1]` and the weights."""

from functools import lru_cache
from math import prod
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.catalog.init_functions import LAYER_INITIALISERS, WEIGHT_INITIALISERS
from nntoolbox.toolbox.catalog.layers import NET_INPUTS, TRANSFERS, WEIGHT_FUNCTIONS
from nntoolbox.toolbox.catalog.learning import LEARNING_RULES, learn_defaults
from nntoolbox.toolbox.catalog.map_layouts import DISTANCES, TOPOLOGIES, distances_between
from nntoolbox.toolbox.catalog.parameters import flag
from nntoolbox.toolbox.net.network_state import NetworkState
from nntoolbox.toolbox.net.property_access import (
    Field,
    HasProperties,
    Property,
    braces,
    function_fields,
    name_field,
    no_parameters,
    text_field,
    userdata_field,
)
from nntoolbox.toolbox.net.structure import Connection, Key, Layer
from nntoolbox.values.arrays import Array, as_count, as_counts, as_matrix
from nntoolbox.values.formats import size_text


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


def as_dimensions(value: Any, what: str, least: int = 0) -> tuple[int, ...]:
    dimensions = as_counts(value, what, least) or (as_count(0, what, least),)
    require_memory(4.0 * len(dimensions) * min(prod(dimensions), 2**62), f"{what} = {list(dimensions)}", "Check them.")
    return dimensions


def arranged(layer: Layer) -> Layer:
    """After a change of shape or topology. Random positions are drawn once, and kept."""
    return layer._replace(positions=TOPOLOGIES["randtop"](layer.dimensions) if layer.topologyFcn == "randtop" else None)


def positions_of(layer: Layer) -> Array:
    if layer.positions is not None and layer.positions.shape == (len(layer.dimensions), layer.size):
        return layer.positions
    if not layer.topologyFcn:
        return np.empty((0, 0))
    # Only a layer that was resized by its targets is random and has no positions.
    return TOPOLOGIES["hextop" if layer.topologyFcn == "randtop" else layer.topologyFcn](layer.dimensions)


def distances_of(layer: Layer) -> Array:
    positions = positions_of(layer)
    if not (layer.distanceFcn and positions.size):
        return np.empty((0, 0))
    return _remembered_distances(positions.tobytes(), len(positions), layer.distanceFcn)


@lru_cache(maxsize=2)
def _remembered_distances(positions: bytes, rows: int, function: str) -> Array:
    """Scripts train a map for one epoch and plot it, hundreds of times."""
    return distances_between(np.frombuffer(positions).reshape(rows, -1), function)


class PartView(HasProperties):
    __slots__ = ("_net", "_place")
    _net: NetworkState
    _place: Any

    def __init__(self, net: NetworkState, place: Any) -> None:
        object.__setattr__(self, "_net", net)
        object.__setattr__(self, "_place", place)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._net, self._place)


class LayerView(PartView):
    __slots__ = ()
    matlab_class = "nnetLayer"
    name = text_field()
    dimensions = Property(
        lambda view: np.array(view.record().dimensions, float),
        lambda view, value, what: view.update(dimensions=as_dimensions(value, what)),
    )
    distanceFcn = name_field(DISTANCES, may_be_empty=True)
    distanceParam = no_parameters()
    distances = Property(lambda view: distances_of(view.record()))
    initFcn = name_field(LAYER_INITIALISERS, may_be_empty=True)
    netInputFcn = name_field(NET_INPUTS)
    netInputParam = no_parameters()
    positions = Property(lambda view: positions_of(view.record()))
    range = Field()
    size = Property(
        lambda view: view.record().size, lambda view, value, what: view.update(dimensions=(as_size(value, what),))
    )
    topologyFcn = name_field(TOPOLOGIES, may_be_empty=True)
    transferFcn = name_field(TRANSFERS)
    transferParam = no_parameters()
    userdata = userdata_field("layer")

    def record(self) -> Layer:
        layer: Layer = self._net.structure.layers[self._place]
        return layer

    def update(self, **changes: Any) -> None:
        layer = self.record()._replace(**changes)
        if changes.keys() & {"dimensions", "topologyFcn"}:
            layer = arranged(layer)
        self._net.restructure(self._net.structure.with_layer(self._place, layer))

    def path(self) -> str:
        return braces("net.layers", self._place + 1)


class _ConnectionView(PartView):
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
    matlab_class = "nnetBias"
    size = Property(lambda view: len(view._net.blocks[view._place]))
    userdata = userdata_field("bias")

    def path(self) -> str:
        return braces("net.biases", self._place[1] + 1)


class WeightView(_ConnectionView):
    __slots__ = ()
    matlab_class = "nnetWeight"
    delays = Property(
        lambda view: np.array(view.record().delays, float),
        lambda view, value, what: view.update(delays=as_delays(value, what)),
    )
    initSettings = Property(
        lambda view: dict(view.record().initSettings) or {"range": view._net.structure.source_ranges(view._place)}
    )
    size = Property(lambda view: np.array(view._net.blocks[view._place].shape, float))
    userdata = userdata_field("weight")
    weightFcn = name_field(WEIGHT_FUNCTIONS)
    weightParam = no_parameters()

    def path(self) -> str:
        kind, layer, source = self._place
        return braces("net.inputWeights" if kind == "IW" else "net.layerWeights", layer + 1, source + 1)
