"""A network as an ONNX model, in doubles, with a sample in each row."""

import json
from typing import Any

import numpy as np

from nntoolbox.export.graph import Graph, Node, translated
from nntoolbox.runtime.extras import import_extra

_OPSET, _IR_VERSION = 13, 7  # Of 2020, so that older runtimes load it too.
_OPERATIONS = {
    "Add": "Add", "Sub": "Sub", "Mult": "Mul", "Div": "Div", "USub": "Neg", "Lt": "Less", "Eq": "Equal",
    "if": "Where", "tanh": "Tanh", "exp": "Exp", "abs": "Abs", "isnan": "IsNaN",
}  # fmt: skip


class _Builder:
    """Every vector is a matrix with a row for each sample. A constant's one row serves for all."""

    def __init__(self, graph: Graph) -> None:
        self._onnx, self._graph = import_extra("onnx", "onnx"), graph
        self._operations: list[Any] = []
        self._tensors: list[Any] = []
        self._inputs = [name for name, node in graph.nodes.items() if node.kind == "input"]
        self._by_sample: set[str] = set()
        for name, node in graph.nodes.items():
            if node.kind in ("input", "pick") or self._by_sample.intersection(node.operands):
                self._by_sample.add(name)

    def model(self) -> Any:
        helper, graph = self._onnx.helper, self._graph
        for name, node in graph.nodes.items():
            if node.kind == "constant":
                self._tensor(node.detail.T, name)
            elif node.kind != "input":
                self._operations.append(helper.make_node("Identity", [self._value(node)], [name]))
        outputs = [name for name in ("y", "next_state") if name in graph.nodes]
        ends = [list(map(self._declared, names)) for names in (self._inputs, outputs)]
        model = helper.make_model(
            helper.make_graph(self._operations, graph.name, *ends, self._tensors),
            producer_name="nntoolbox",
            ir_version=_IR_VERSION,
            opset_imports=[helper.make_opsetid("", _OPSET)],
            doc_string=graph.net.settings.name,
        )
        columns = {"x": graph.input_names, "y": graph.output_names, "state": graph.state_names}
        helper.set_model_props(model, {name: json.dumps(names) for name, names in columns.items() if names})
        return model

    def _declared(self, name: str) -> Any:
        shape = ["samples", self._graph.nodes[name].size]
        return self._onnx.helper.make_tensor_value_info(name, self._onnx.TensorProto.DOUBLE, shape)

    def _tensor(self, value: Any, name: str = "") -> str:
        name = name or f"tensor_{len(self._tensors)}"
        self._tensors.append(self._onnx.numpy_helper.from_array(np.asarray(value), name))
        return name

    def _whole(self, numbers: Any) -> str:
        return self._tensor(np.array(numbers, np.int64))

    def _add(self, operation: str, *operands: str, **attributes: Any) -> str:
        name = f"{operation}_{len(self._operations)}"
        self._operations.append(self._onnx.helper.make_node(operation, operands, [name], **attributes))
        return name

    def _operation(self, name: str, *terms: Any) -> str:
        return self._tensor(terms[0]) if name == "number" else self._add(_OPERATIONS[name], *terms)

    def _value(self, node: Node) -> str:
        if node.kind == "formula":
            return translated(node.detail, node.operands, self._operation)
        if node.kind == "pick":
            joined = self._add("Concat", *map(self._for_each_sample, node.operands), axis=1)
            return self._add("Gather", joined, self._whole(node.detail), axis=1)
        if node.kind == "sum":
            return self._add("ReduceSum", node.operands[0], self._whole([1]))
        if node.kind == "max":
            return self._add("ReduceMax", node.operands[0], axes=[1])
        weights, signal = node.operands
        if node.kind == "product":
            return self._add("MatMul", signal, weights)
        gaps = self._add("Abs", self._add("Sub", self._add("Unsqueeze", signal, self._whole([2])), weights))
        if node.kind == "boxdist":
            return self._add("ReduceMax", gaps, axes=[1], keepdims=0)
        terms = gaps if node.kind == "mandist" else self._add("Mul", gaps, gaps)
        total = self._add("ReduceSum", terms, self._whole([1]), keepdims=0)
        return total if node.kind == "mandist" else self._add("Sqrt", total)

    def _for_each_sample(self, name: str) -> str:
        if name in self._by_sample or not self._inputs:
            return name
        samples = self._add("Gather", self._add("Shape", self._inputs[0]), self._whole([0]))
        return self._add("Expand", name, self._add("Concat", samples, self._whole([1]), axis=0))


def onnx_bytes(graph: Graph) -> bytes:
    return bytes(_Builder(graph).model().SerializeToString())
