"""A network from the fields of MATLAB's object, in any of its generations."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError, UnsupportedError
from nntoolbox.matfile.problems import Unreadable
from nntoolbox.matfile.records import as_vector, parameters_from
from nntoolbox.matfile.stamp import stamped_names, suggested_era, unstamped
from nntoolbox.runtime.advice import advise
from nntoolbox.toolbox.catalog.divisions import DIVISIONS, divide_defaults
from nntoolbox.toolbox.catalog.function_table import Table
from nntoolbox.toolbox.catalog.layers import NET_INPUTS, TRANSFERS, WEIGHT_FUNCTIONS
from nntoolbox.toolbox.catalog.learning import LEARNING_RULES, learn_defaults
from nntoolbox.toolbox.catalog.map_layouts import DISTANCES, TOPOLOGIES
from nntoolbox.toolbox.catalog.performances import PERFORMANCES, perform_defaults
from nntoolbox.toolbox.catalog.processes import PROCESSES
from nntoolbox.toolbox.catalog.trainers import TRAINERS, train_defaults
from nntoolbox.toolbox.eras import Era
from nntoolbox.toolbox.net.inputs_outputs import Port, unbounded
from nntoolbox.toolbox.net.live import stored
from nntoolbox.toolbox.net.named_data import with_row_names
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.parts import as_delays, as_size, positions_of
from nntoolbox.toolbox.net.settings import PLOT_PARAMETERS, Settings
from nntoolbox.toolbox.net.structure import Connection, Key, Layer, Structure
from nntoolbox.values.arguments import as_text
from nntoolbox.values.arrays import Array, as_count, as_counts, as_matrix, as_number, is_empty
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import size_text
from nntoolbox.values.struct import Struct

Fields = Mapping[str, Any]
NETWORK_FIELDS = frozenset(
    ("biasConnect", "inputConnect", "layerConnect", "outputConnect", "inputs", "layers", "outputs", "IW", "LW", "b")
)
# For each kind of weight, the properties that hold its mask and its sub-objects.
GRIDS = {"b": ("biasConnect", "biases"), "IW": ("inputConnect", "inputWeights"), "LW": ("layerConnect", "layerWeights")}
_DEFAULTS = Settings()
# How we keep each fitted setting, whatever its size.
_VECTORS = {"keep", "remove", "keep_ind", "remove_ind", "ind", "unknown", "known", "shift"}
_MATRICES = {
    "xmax", "xmin", "xrange", "gain", "xoffset", "xmean", "xstd", "value", "constants", "xmeans", "transform",
    "inverseTransform", "classRatios", "posMean", "posBasis",
}  # fmt: skip


def network_from(fields: Fields, header: str) -> Network:
    userdata, era = unstamped(fields.get("userdata"))
    era = era or suggested_era(as_text(fields.get("version"), "the version"), header)
    structure = with_row_names(_structure(fields), *stamped_names(fields.get("userdata")))
    _ = structure.input_steps, structure.output_steps  # Incomplete settings show now, not at the first `sim`.
    net = Network(structure, _settings(fields, era, userdata), era)
    net.set_initial(_initial(fields, net.blocks))
    for (kind, layer, source), block in net.blocks.items():
        matrix = _matrix(fields[kind].array[layer, source], kind)
        if matrix.shape == block.shape:
            block[...] = matrix
        elif matrix.size or block.size:
            name = f"b{{{layer + 1}}}" if kind == "b" else f"{kind}{{{layer + 1},{source + 1}}}"
            raise ShapeError(f"net.{name} is {size_text(matrix.shape)}, but the layers need {size_text(block.shape)}")
    return net


def _structure(fields: Fields) -> Structure:
    layers = tuple(_layer(_part(each)) for each in fields["layers"])
    outputs = {
        layer: _port(_part(fields["outputs"].array.flat[layer]), "Output")
        for _, layer in _connected(fields["outputConnect"])
    }
    if any(layer not in outputs for _, layer in _connected(fields.get("targetConnect", False))):
        advise("the loaded net had targets for layers that are not outputs; train now takes one for each output")
    connections = {}
    for kind, (mask, parts) in GRIDS.items():
        for layer, source in _connected(fields[mask]):
            connections[kind, layer, source] = _connection(_part(fields[parts].array[layer, source]), kind)
    return Structure(tuple(_port(_part(each), "Input") for each in fields["inputs"]), layers, outputs, connections)


def _connected(mask: Any) -> list[tuple[int, int]]:
    rows = mask.tolist() if isinstance(mask, np.ndarray) else [[mask]]
    return [(row, column) for row, flags in enumerate(rows) for column, flag in enumerate(flags) if flag]


def _part(value: Any) -> Fields:
    if isinstance(value, Struct):
        return value.__dict__
    if isinstance(value, Unreadable):
        raise UnsupportedError(value.reason)
    return {} if is_empty(value) else vars(value)


def _matrix(value: Any, what: str) -> Array:
    return np.array(value, ndmin=2) if type(value) is float else as_matrix(value, what)


def _name(part: Fields, field: str) -> str:
    name = part.get(field)
    return name if type(name) is str else as_text(name, field)


def _names(part: Fields, field: str) -> tuple[str, ...]:
    names: Any = part.get(field)
    return () if is_empty(names) else tuple([as_text(name, field) for name in names.array.flat])


def _needed(name: str, table: Table[Any], parameters: Any = None) -> str:
    """A function without which the net cannot be simulated."""
    known = name if name in table else name.lower()
    if known not in table:
        hint = "; define it with register_transfer, and load again" if table is TRANSFERS else ""
        raise UnsupportedError(f"the net uses the {table.kind} {name!r}, which nntoolbox lacks{hint}")
    if _part(parameters):
        raise UnsupportedError(f"the net's {table.kind} {name!r} has the unknown parameters {list(parameters)}")
    return known


def _function(
    part: Fields, prefix: str, table: Table[Any], defaults: Callable[[str], Mapping[str, Any]]
) -> dict[str, Any]:
    """A function that only training needs. One that we lack keeps its name, and is refused when it is called."""
    name = _name(part, f"{prefix}Fcn")
    name = name.lower() if name.lower() in table else name
    given = _part(part.get(f"{prefix}Param"))
    return {
        f"{prefix}Fcn": name,
        f"{prefix}Param": parameters_from(given, f"{prefix}Param", defaults(name) if name in table else {}),
    }


@cache
def default_userdata(kind: str) -> dict[str, str]:
    return {"note": f"Put your custom {kind} information here."}


def _userdata(value: Any, kind: str) -> Any:
    if isinstance(value, Struct) and len(own := value.__dict__) == 1 and isinstance(note := own.get("note"), str):
        return None if note == default_userdata(kind)["note"] else {"note": note}
    return stored(value)


def _layer(part: Fields) -> Layer:
    size = as_size(part["size"], "a layer's size")
    layer = Layer(
        name=as_text(part.get("name", "Layer"), "a layer's name"),
        dimensions=(size,)
        if isinstance(part["dimensions"], float)
        else as_counts(part["dimensions"], "dimensions") or (size,),
        transferFcn=_needed(_name(part, "transferFcn"), TRANSFERS, part.get("transferParam")),
        netInputFcn=_needed(_name(part, "netInputFcn"), NET_INPUTS, part.get("netInputParam")),
        initFcn=_name(part, "initFcn"),
        topologyFcn=_name(part, "topologyFcn"),
        distanceFcn=_name(part, "distanceFcn"),
        userdata=_userdata(part.get("userdata"), "layer"),
    )
    # Version 6 left the dimensions behind when an output set the size.
    layer = layer if layer.size == size else layer._replace(dimensions=(size,))
    if layer.distanceFcn:
        layer = layer._replace(distanceFcn=_needed(layer.distanceFcn, DISTANCES))
    if is_empty(part.get("positions")):
        return layer
    positions = as_matrix(part["positions"], "positions")
    if positions.shape != (len(layer.dimensions), size) or _follow_from_topology(positions, layer):
        return layer
    return layer._replace(positions=positions)


def _follow_from_topology(positions: Array, layer: Layer) -> bool:
    is_regular = layer.topologyFcn in TOPOLOGIES and layer.topologyFcn != "randtop"
    return is_regular and np.array_equal(positions, positions_of(layer))


def _connection(part: Fields, kind: str) -> Connection:
    shared = _function(part, "learn", LEARNING_RULES, learn_defaults)
    shared.update(initFcn=_name(part, "initFcn"), learn=bool(part["learn"]))
    if kind == "b":
        return Connection(**shared, userdata=_userdata(part.get("userdata"), "bias"))
    function = _needed(_name(part, "weightFcn"), WEIGHT_FUNCTIONS, part.get("weightParam"))
    settings = _part(part.get("initSettings"))
    delays = part["delays"]
    return Connection(
        **shared,
        userdata=_userdata(part.get("userdata"), "weight"),
        delays=(0,) if isinstance(delays, float) and not delays else as_delays(delays, "a weight's delays"),
        weightFcn=function,
        initSettings={} if settings.keys() <= {"range", "midpoint"} else _fitted(settings),  # Those follow from ranges.
    )


def _ranges(value: Any, size: Any) -> Array:
    if isinstance(value, np.ndarray) and value.shape == (size, 2):
        return value.astype(float, copy=False)
    rows = as_size(size, "a size")
    if is_empty(value):
        return unbounded(rows)
    raise ShapeError(f"the range of {rows} row(s) is {size_text(np.shape(value))}")


def _port(part: Fields, side: str) -> Port:
    names = tuple(_needed(name, PROCESSES) for name in _names(part, "processFcns"))
    ranges = _ranges(part.get("range"), part["size"])
    parameters, settings = part.get("processParams", ()), part.get("processSettings", ())
    parameters = [None] * len(names) if is_empty(parameters) else parameters
    settings = (
        () if is_empty(settings) or not (len(ranges) and names) else tuple(_fitted(_part(each)) for each in settings)
    )
    if len(parameters) != len(names) or len(settings) != (len(names) if len(ranges) else 0):
        raise InvalidValueError(f"the net's processing, {', '.join(names)}, lacks its settings")
    feedback, example = part.get("feedbackOutput" if side == "Input" else "feedbackInput"), part.get(f"example{side}")
    return Port(
        name=as_text(part.get("name", side), "a name"),
        range=ranges,
        processFcns=names,
        processParams=tuple(
            _fitted(parameters_from(_part(given), name, PROCESSES[name].parameters))
            for name, given in zip(names, parameters)
        ),
        processSettings=settings,
        processedRange=_ranges(part["processedRange"], part["processedSize"]) if "processedRange" in part else ranges,
        example=None if is_empty(example) else _example(example),
        feedback=None if is_empty(feedback) else as_count(feedback, "a feedback index", 1) - 1,
        feedbackDelay=as_count(part.get("feedbackDelay", 0), "feedbackDelay"),
        feedbackMode=_name(part, "feedbackMode") or "none",
        userdata=_userdata(part.get("userdata"), side.lower()),
    )


def _example(value: Any) -> Array:
    if isinstance(value, Cell):
        return np.hstack([as_matrix(each, "the example data") for each in value])
    return as_matrix(value, "the example data")


def _fitted(given: Fields) -> dict[str, Any]:
    settings = dict(given)
    for name, value in settings.items():
        if name in _VECTORS:
            settings[name] = as_vector(value)
        elif name in _MATRICES:
            settings[name] = _matrix(value, name)
        elif name in ("xrows", "yrows"):
            settings[name] = as_size(value, name)
    return settings


def _settings(fields: Fields, era: Era, userdata: Any) -> Settings:
    plots = _names(fields, "plotFcns")
    plot_parameters = {}
    for plot, given in zip(plots, () if is_empty(fields.get("plotParams")) else fields["plotParams"]):
        if (own := _part(given)) and own != PLOT_PARAMETERS.get(plot):
            plot_parameters[plot] = parameters_from(own, "plotParams", {})
    texts: dict[str, Any] = {name: _name(fields, name) for name in ("derivFcn", "divideMode") if name in fields}
    return Settings(
        name=as_text(fields.get("name", _DEFAULTS.name), "the name"),
        initFcn=_name(fields, "initFcn"),
        plotFcns=plots,
        plotParams=plot_parameters,
        sampleTime=as_number(fields.get("sampleTime", 1.0), "sampleTime"),
        efficiency=parameters_from(_part(fields.get("efficiency")), "efficiency", _DEFAULTS.efficiency),
        userdata=_userdata(userdata, "network"),
        adaptFcn=_name(fields, "adaptFcn"),
        adaptParam=parameters_from(_part(fields.get("adaptParam")), "adaptParam", {}),
        **texts,
        **_function(fields, "divide", DIVISIONS, lambda name: divide_defaults(name, era)),
        **_function(fields, "perform", PERFORMANCES, perform_defaults),
        **_function(fields, "train", TRAINERS, lambda name: train_defaults(name, era)),
    )


def _initial(fields: Fields, blocks: Mapping[Key, Array]) -> dict[Key, Array]:
    """The weights for `revert`. They keep the layout of the last initialisation, which may not be the net's."""
    initial = {}
    for kind, grid in _part(fields.get("revert", fields.get("revertProps"))).items():
        for layer, row in enumerate(grid.array.tolist()):
            for source, value in enumerate(row):
                key, matrix = (kind, layer, source), _matrix(value, "revert")
                if matrix.shape != (0, 0) or (key in blocks and blocks[key].shape == (0, 0)):
                    initial[key] = matrix
    return initial
