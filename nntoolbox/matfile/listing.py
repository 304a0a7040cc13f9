"""A .mat file as tables, for `nntoolbox show`."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from nntoolbox.matfile.problems import Unreadable
from nntoolbox.matfile.reading import load
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.structure import Key, Structure
from nntoolbox.toolbox.training.record import TrainingRecord
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.function_handle import FunctionHandle
from nntoolbox.values.model import String
from nntoolbox.values.protocol import Value
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray
from nntoolbox.values.table import Table

_CLASSES = {"float64": "double", "float32": "single", "bool": "logical", "complex128": "complex double",
            "complex64": "complex single", "str32": "char"}  # fmt: skip
_WIDEST, _MOST_SHOWN = 60, 9


def describe_file(path: Any) -> str:
    """The variables, and then each net's layers, processing and training."""
    variables = load(path)
    if not len(variables):
        return "The file holds no variables."
    sections = [
        _table(("variable", "size", "class", "value"), [(name, *_summary(each)) for name, each in variables.items()])
    ]
    for name, value in variables.items():
        for place, net in _networks(name, value):
            sections += _network_tables(place, net)
    return "\n\n".join(sections)


def _table(headers: Sequence[str], rows: Sequence[Sequence[Any]]) -> str:
    from tabulate import tabulate

    return tabulate([[_printable(str(each)) for each in row] for row in rows], headers, disable_numparse=True)


def _printable(text: str) -> str:
    """Text from a file must not steer the terminal."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)


def _short(text: str) -> str:
    return text if len(text) <= _WIDEST else text[: _WIDEST - 3] + "..."


def _summary(value: Any) -> tuple[str, str, str]:
    if isinstance(value, Unreadable):
        return "", "not loaded", value.reason
    if isinstance(value, Network):
        return "1x1", "network", _short(value.settings.name)
    if isinstance(value, TrainingRecord):
        stop = vars(value).get("stop", "")
        epochs = f"{np.size(value.epoch) - 1} epochs" if "epoch" in value else ""
        return "1x1", "training record", "; ".join(filter(None, [epochs, str(stop)]))
    if isinstance(value, Value):
        return size_text(value.shape), value.matlab_class, _short(_gist(value))
    if isinstance(value, Struct):
        return "1x1", "struct", _short(", ".join(value))
    if isinstance(value, StructArray):
        return size_text(value.shape), "struct", _short(", ".join(value.fields))
    if isinstance(value, Cell):
        return size_text(value.shape), "cell", ""
    if isinstance(value, String):
        return "1x1", "string", _short(value)
    if isinstance(value, str):
        return f"{min(len(value), 1)}x{len(value)}", "char", _short(value)
    if hasattr(type(value), "toarray"):
        return size_text(value.shape), "sparse", ""
    array = np.atleast_2d(value)
    text = describe(value) if array.size <= _MOST_SHOWN and array.dtype.kind in "biuf" else ""
    return size_text(array.shape), _CLASSES.get(array.dtype.name, array.dtype.name), _short(text)


def _gist(value: Value) -> str:
    if isinstance(value, Table):
        return ", ".join(value.names)
    if isinstance(value, ArrayValue) and value.array.size <= _MOST_SHOWN:
        return ", ".join("missing" if each is None else each for each in value.texts().ravel(order="F"))
    return repr(value) if isinstance(value, FunctionHandle) else ""


def _networks(place: str, value: Any) -> Iterator[tuple[str, Network]]:
    if isinstance(value, Network):
        yield place, value
    elif isinstance(value, Struct):
        for name, each in vars(value).items():
            yield from _networks(f"{place}.{name}", each)
    elif isinstance(value, Cell | StructArray):
        for number, each in enumerate(value, 1):
            yield from _networks(f"{place}[{number}]", each)


def _network_tables(place: str, net: Network) -> list[str]:
    structure, settings = net.structure, net.settings
    layers = [
        (at + 1, size_text(layer.dimensions), layer.transferFcn, ", ".join(_source(structure, key) for key in keys))
        for at, (layer, keys) in enumerate(zip(structure.layers, structure.keys))
    ]
    ports = [(f"input {at + 1}", port) for at, port in enumerate(structure.inputs)]
    ports += [(f"output of layer {at + 1}", structure.outputs[at]) for at in structure.output_layers]
    signals = [(name, port.size or "not set", ", ".join(port.processFcns) or "none") for name, port in ports]
    functions = [
        (role, name, _parameters(parameters))
        for role, name, parameters in (
            ("trainFcn", settings.trainFcn, settings.trainParam),
            ("performFcn", settings.performFcn, settings.performParam),
            ("divideFcn", settings.divideFcn, settings.divideParam),
        )
        if name
    ]
    return [
        _printable(f"{place}: {settings.name or 'network'}, {len(net.weights):,} weights, as in {net.era.release}"),
        _table(("layer", "size", "transfer", "fed by"), layers),
        _table(("signal", "size", "processing"), signals),
        *([_table(("role", "function", "parameters"), functions)] if functions else []),
    ]


def _source(structure: Structure, key: Key) -> str:
    if key[0] == "b":
        return "bias"
    connection = structure.connections[key]
    notes = [] if connection.weightFcn == "dotprod" else [connection.weightFcn]
    if connection.delays != (0,):
        notes.append(f"delays {' '.join(map(str, connection.delays))}")
    return f"{'input' if key[0] == 'IW' else 'layer'} {key[2] + 1}" + (f" ({', '.join(notes)})" if notes else "")


def _parameters(parameters: Any) -> str:
    return ", ".join(f"{name}={describe(value)}" for name, value in parameters.items() if not name.startswith("show"))
