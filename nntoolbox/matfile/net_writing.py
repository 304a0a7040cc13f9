"""A network as the fields of MATLAB's version 8 object, in MATLAB's order."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nntoolbox.matfile.net_reading import GRIDS, default_userdata
from nntoolbox.matfile.stamp import stamped
from nntoolbox.toolbox.net import wiring
from nntoolbox.toolbox.net.inputs_outputs import Port
from nntoolbox.toolbox.net.named_data import names_of
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.parts import distances_of, positions_of
from nntoolbox.toolbox.net.structure import Key, Layer, Structure
from nntoolbox.values.cell import Cell

_NOTHING = np.empty((0, 0))
_COUNTS = (
    "numInputs", "numLayers", "numOutputs", "numInputDelays", "numLayerDelays", "numFeedbackDelays",
    "numWeightElements", "sampleTime",
)  # fmt: skip


def network_fields(net: Network) -> dict[str, Any]:
    structure, settings = net.structure, net.settings
    parts = {key: _connection(net, key) for key in structure.connections}
    names = names_of(structure.inputs), names_of(structure.output_ports)
    outputs = [
        _port(structure.outputs[layer], "Output") if layer in structure.outputs else _NOTHING
        for layer in range(len(structure.layers))
    ]
    return {
        "version": "8",
        "name": settings.name,
        "efficiency": settings.efficiency,
        "userdata": stamped(_userdata(settings.userdata, "network"), net.era, *names),
        **{name: getattr(net, name) for name in _COUNTS},
        **{mask: wiring.mask(structure, kind) for kind, (mask, _) in GRIDS.items()},
        "outputConnect": wiring.output_mask(structure),
        "inputs": _row([_port(port, "Input") for port in structure.inputs]).T,
        "layers": _row([_layer(layer) for layer in structure.layers]).T,
        "biases": _grid(structure, "b", parts),
        "outputs": _row(outputs),
        "inputWeights": _grid(structure, "IW", parts),
        "layerWeights": _grid(structure, "LW", parts),
        **_picked(settings, "adaptFcn", "adaptParam", "divideFcn", "divideParam", "divideMode", "initFcn"),
        **_picked(settings, "performFcn", "performParam"),
        "plotFcns": _row(settings.plotFcns),
        "plotParams": _row(settings.plot_parameters),
        **_picked(settings, "derivFcn", "trainFcn", "trainParam"),
        **_weights(structure, net.blocks),
        "revert": _weights(structure, net.initial),
        "gradientFcn": settings.derivFcn,
        "gradientParam": {},
    }


def _picked(record: Any, *names: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}


def _row(items: Any) -> Cell:
    return Cell(items, (1, len(items)))


def _userdata(userdata: Any, kind: str) -> Any:
    return default_userdata(kind) if userdata is None else userdata


def _weights(structure: Structure, blocks: Mapping[Key, Any]) -> dict[str, Cell]:
    return {kind: _grid(structure, kind, blocks) for kind in ("IW", "LW", "b")}


def _grid(structure: Structure, kind: str, items: Mapping[Key, Any]) -> Cell:
    """It grows where `items` come from an earlier layout."""
    grid = Cell(shape=wiring.grid_shape(structure, kind))
    for (own_kind, layer, source), item in items.items():
        if own_kind == kind:
            grid[layer + 1, source + 1] = item
    return grid


def _port(port: Port, side: str) -> dict[str, Any]:
    partner = _NOTHING if port.feedback is None else port.feedback + 1
    feedback = {"feedbackInput": partner, **_picked(port, "feedbackDelay", "feedbackMode")}
    return {
        "name": port.name,
        **({"feedbackOutput": partner} if side == "Input" else feedback),
        **{name: _row(getattr(port, name)) for name in ("processFcns", "processParams", "processSettings")},
        **_picked(port, "processedRange", "processedSize", "range", "size"),
        "userdata": _userdata(port.userdata, side.lower()),
        f"example{side}": _NOTHING if port.example is None else port.example,
    }


def _layer(layer: Layer) -> dict[str, Any]:
    return {
        "dimensions": np.array([layer.dimensions], float),
        "distanceFcn": layer.distanceFcn,
        "distanceParam": {},
        "distances": distances_of(layer),
        **_picked(layer, "initFcn", "name", "netInputFcn"),
        "netInputParam": {},
        "positions": positions_of(layer),
        **_picked(layer, "range", "size", "topologyFcn", "transferFcn"),
        "transferParam": {},
        "userdata": _userdata(layer.userdata, "layer"),
    }


def _connection(net: Network, key: Key) -> dict[str, Any]:
    connection, shape = net.structure.connections[key], net.blocks[key].shape
    learning = _picked(connection, "learnFcn", "learnParam")
    if key[0] == "b":
        userdata = _userdata(connection.userdata, "bias")
        return {**_picked(connection, "initFcn", "learn"), **learning, "size": shape[0], "userdata": userdata}
    return {
        "delays": np.array([connection.delays], float),
        "initFcn": connection.initFcn,
        "initSettings": _init_settings(net.structure, key),
        "learn": float(connection.learn),
        **learning,
        "size": np.array([shape], float),
        "userdata": _userdata(connection.userdata, "weight"),
        "weightFcn": connection.weightFcn,
        "weightParam": {},
    }


@np.errstate(invalid="ignore")
def _init_settings(structure: Structure, key: Key) -> dict[str, Any]:
    """MATLAB keeps the ranges of one tap, not of all."""
    connection, ranges = structure.connections[key], structure.source_ranges(key)
    if connection.initSettings:
        return dict(connection.initSettings)
    if connection.initFcn == "midpoint":
        return {"midpoint": ranges.mean(axis=1, keepdims=True)}
    return {"range": ranges[: len(ranges) // max(len(connection.delays), 1)]}
