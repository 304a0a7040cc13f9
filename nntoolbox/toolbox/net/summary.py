"""The displays of a network and of its parts."""

import textwrap
from collections.abc import Mapping
from typing import Any

import numpy as np

from nntoolbox.toolbox.net.inputs_outputs import Port
from nntoolbox.toolbox.net.structure import Structure
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.struct import Struct

_SECTIONS = {
    "dimensions": (
        "numInputs", "numLayers", "numOutputs", "numInputDelays", "numLayerDelays", "numFeedbackDelays",
        "numWeightElements", "sampleTime",
    ),
    "connections": ("biasConnect", "inputConnect", "layerConnect", "outputConnect"),
    "subobjects": ("inputs", "layers", "outputs", "biases", "inputWeights", "layerWeights"),
    "functions": (
        "adaptFcn", "adaptParam", "derivFcn", "divideFcn", "divideParam", "divideMode", "initFcn", "performFcn",
        "performParam", "plotFcns", "plotParams", "trainFcn", "trainParam",
    ),
    "weight and bias values": ("IW", "LW", "b"),
}  # fmt: skip
_CONTENTS = {
    "inputs": ("input", "inputs"),
    "layers": ("layer", "layers"),
    "outputs": ("output", "outputs"),
    "biases": ("bias", "biases"),
    "inputWeights": ("weight", "weights"),
    "layerWeights": ("weight", "weights"),
    "plotParams": ("param", "params"),
    "processParams": ("param", "params"),
    "processSettings": ("setting", "settings"),
    "IW": ("input weight matrix", "input weight matrices"),
    "LW": ("layer weight matrix", "layer weight matrices"),
    "b": ("bias vector", "bias vectors"),
}
_METHODS = {
    "adapt": "Learn from each sample as it arrives",
    "configure": "Fit sizes and scaling to data",
    "init": "Draw new weights and biases",
    "perform": "Score outputs against targets",
    "sim": "Compute outputs from inputs",
    "train": "Learn from a set of samples",
    "view": "Draw the layers and their connections",
    "unconfigure": "Forget sizes and scaling",
}
_NAME_WIDTH, _LIST_WIDTH = 18, 50


def network_display(net: Any) -> str:
    """MATLAB's sections, and then the path of a signal, since its scaling is easily overlooked."""
    lines = ["    Neural Network", "", *(_line(name, _text(name, getattr(net, name))) for name in ("name", "userdata"))]
    for title, names in _SECTIONS.items():
        lines += ["", f"    {title}:", ""]
        if title == "subobjects":
            lines += _shorthands(net.structure)
        lines += [_line(name, _text(name, getattr(net, name))) for name in names]
    lines += ["", "    methods:", "", *map(_line, _METHODS, _METHODS.values())]
    return "\n".join([*lines, "", "    signal path:", "", *_signal_path(net.structure)])


def part_display(matlab_class: str, properties: Mapping[str, Any]) -> str:
    """A layer, an input, an output, a weight or a bias."""
    names = sorted(properties, key=lambda name: (name != "name", name == "userdata", name))
    lines = [_line(name, _text(name, properties[name])) for name in names]
    return "\n".join([f"    Neural Network {matlab_class.removeprefix('nnet')}", "", *lines])


def _shorthands(structure: Structure) -> list[str]:
    lines = []
    if len(structure.inputs) == 1:
        lines.append(_line("input", "Equivalent to inputs{1}"))
    if len(structure.outputs) == 1:
        lines.append(_line("output", f"Equivalent to outputs{{{structure.output_layers[0] + 1}}}"))
    return [*lines, ""] if lines else []


def _signal_path(structure: Structure) -> list[str]:
    inputs, layers, outputs = structure.inputs, structure.layers, structure.output_ports
    return [
        *(_line(f"input {number}", _port_text(port, "")) for number, port in enumerate(inputs, 1)),
        *(_line(f"layer {number}", f"{each.size} {each.transferFcn}") for number, each in enumerate(layers, 1)),
        *(_line(f"output {number}", _port_text(port, "reverse of ")) for number, port in enumerate(outputs, 1)),
    ]


def _line(name: str, text: str) -> str:
    return f"{name:>{_NAME_WIDTH}}: {text}"


def _wrapped(text: str) -> str:
    return ("\n" + " " * (_NAME_WIDTH + 2)).join(textwrap.wrap(text, _LIST_WIDTH))


def _text(name: str, value: Any) -> str:
    if name == "userdata":
        return "(your custom info)"
    if name in _CONTENTS:
        count = sum(getattr(each, "shape", None) != (0, 0) for each in value)
        noun = _CONTENTS[name][count != 1]
        if name in ("IW", "LW", "b"):
            return f"{{{size_text(value.shape)} cell}} containing {count} {noun}"
        return f"{{{size_text(value.shape)} cell array of {count} {noun}}}"
    if isinstance(value, Struct):
        return _wrapped(", ".join(f".{field}" for field in value)) or "(none)"
    if isinstance(value, Cell):
        return _wrapped("{" + ", ".join(map(repr, value)) + "}")
    if isinstance(value, np.ndarray) and value.size == 1:
        return describe(value.item())
    return "(none)" if isinstance(value, str) and not value else describe(value)


def _port_text(port: Port, prefix: str) -> str:
    size = f"{port.size} row(s)" if port.size else "not configured"
    return f"{size}, " + (prefix + ", ".join(port.processFcns) if port.processFcns else "no processing")
