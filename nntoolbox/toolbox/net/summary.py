"""What `print(net)` shows."""

from typing import TYPE_CHECKING, Any

from nntoolbox.toolbox.net.ports import Port
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.struct import Struct

if TYPE_CHECKING:
    from nntoolbox.toolbox.net.network import Network

_SECTIONS = {
    "dimensions": (
        "numInputs", "numLayers", "numOutputs", "numInputDelays", "numLayerDelays", "numFeedbackDelays",
        "numWeightElements", "sampleTime",
    ),
    "connections": ("biasConnect", "inputConnect", "layerConnect", "outputConnect"),
    "subobjects": ("inputs", "layers", "outputs", "biases", "inputWeights", "layerWeights"),
    "functions": (
        "adaptFcn", "adaptParam", "derivFcn", "divideFcn", "divideParam", "divideMode", "initFcn", "performFcn",
        "performParam", "plotFcns", "trainFcn", "trainParam",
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
    "IW": ("input weight matrix", "input weight matrices"),
    "LW": ("layer weight matrix", "layer weight matrices"),
    "b": ("bias vector", "bias vectors"),
}


def summary(net: "Network") -> str:
    """MATLAB's sections, and then the path of a signal, since its scaling is easily overlooked."""
    lines = ["    Neural Network", "", _line("name", describe(net.name)), _line("userdata", "(your custom info)")]
    for title, names in _SECTIONS.items():
        lines += ["", f"    {title}:", "", *(_line(name, _text(name, getattr(net, name))) for name in names)]
    structure = net.structure
    lines += ["", "    signal path:", ""]
    lines += [_line(f"input {at + 1}", _port_text(port, "")) for at, port in enumerate(structure.inputs)]
    lines += [_line(f"layer {at + 1}", f"{each.size} {each.transferFcn}") for at, each in enumerate(structure.layers)]
    lines += [
        _line(f"output {at + 1}", _port_text(port, "reverse of ")) for at, port in enumerate(structure.output_ports)
    ]
    return "\n".join(lines)


def _line(name: str, text: str) -> str:
    return f"{name:>18}: {text}"


def _text(name: str, value: Any) -> str:
    if name in _CONTENTS:
        count = sum(getattr(each, "shape", None) != (0, 0) for each in value)
        noun = _CONTENTS[name][count != 1]
        if name in ("IW", "LW", "b"):
            return f"{{{size_text(value.shape)} cell}} containing {count} {noun}"
        return f"{{{size_text(value.shape)} cell array of {count} {noun}}}"
    if isinstance(value, Struct):
        return ", ".join(f".{field}" for field in value) or "(none)"
    if isinstance(value, Cell):
        return "{" + ", ".join(map(repr, value)) + "}"
    return "(none)" if isinstance(value, str) and not value else describe(value)


def _port_text(port: Port, prefix: str) -> str:
    size = f"{port.size} row(s)" if port.size else "not configured"
    return f"{size}, " + (prefix + ", ".join(port.processFcns) if port.processFcns else "no processing")
