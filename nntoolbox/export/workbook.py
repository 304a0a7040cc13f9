"""A network as a workbook of live formulas. Each row is a sample or, for a net with delays, a time step."""

import io
import math
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter

from nntoolbox.engine.array_types import Array
from nntoolbox.errors import TooLargeError
from nntoolbox.export.graph import DISTANCES, Graph, Node, translated
from nntoolbox.toolbox.catalog.layers import WEIGHT_FUNCTIONS

_MOST_COLUMNS = 16_384  # Excel's limit.
_EXAMPLES = 5
_INPUT_FILL, _OUTPUT_FILL = PatternFill("solid", fgColor="FFF2CC"), PatternFill("solid", fgColor="E2EFDA")
# Each operation as a formula, and in NumPy for the values that are stored beside the formulas.
_OPERATIONS: dict[str, tuple[str, Callable[..., Any]]] = {
    "Add": ("({}+{})", np.add), "Sub": ("({}-{})", np.subtract), "Mult": ("({}*{})", np.multiply),
    "Div": ("({}/{})", np.divide), "USub": ("(-{})", np.negative), "Lt": ("({}<{})", np.less),
    "Eq": ("({}={})", np.equal), "if": ("IF({},{},{})", np.where), "tanh": ("TANH({})", np.tanh),
    "exp": ("EXP({})", np.exp), "abs": ("ABS({})", np.abs), "isnan": ("ISERROR({})", np.isnan),
    "number": ("{:g}", float),
}  # fmt: skip
_OVER_RANGES = {
    "product": "SUMPRODUCT({},{})", "dist": "SQRT(SUMXMY2({},{}))", "mandist": "SUMPRODUCT(ABS({}-{}))",
    "boxdist": "SUMPRODUCT(MAX(ABS({}-{})))", "sum": "SUM({})", "max": "MAX({})",
}  # fmt: skip


class _Layout:
    """On the first sheet, the typed inputs, the outputs and then each node in turn. Constants are on the second."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.columns, self.rows = graph, dict[str, int](), dict[str, int]()
        column, row = len(graph.input_names) + 1, 1
        for name in sorted(graph.nodes, key=lambda name: name != "y"):
            size = graph.nodes[name].size
            if graph.nodes[name].kind == "constant":
                self.rows[name], row = row + 1, row + size + 2
            else:
                self.columns[name], column = column, column + size
        if column - 1 > _MOST_COLUMNS:
            raise TooLargeError(
                f"this net needs {column - 1:,} columns, and a sheet has {_MOST_COLUMNS:,}; write .c, .onnx or .py"
            )

    def cell(self, name: str, at: int, row: int) -> str:
        at = at if self.graph.nodes[name].size > 1 else 0
        if name in self.rows:
            return f"Weights!$A${self.rows[name] + at}"
        return f"{get_column_letter(self.columns[name] + at)}{row}"

    def span(self, name: str, at: int, row: int) -> str:
        """A whole vector, or row `at` of a matrix of weights."""
        node = self.graph.nodes[name]
        if name in self.rows:
            return f"{self.cell(name, at, row)}:${get_column_letter(node.detail.shape[1])}${self.rows[name] + at}"
        return f"{self.cell(name, 0, row)}:{self.cell(name, node.size - 1, row)}"

    def formulas(self, name: str, node: Node, row: int) -> Iterator[str]:
        picked = self.graph.picked(node) if node.kind == "pick" else []
        for at in range(node.size):
            if name == "x":  # A blank or a text is unknown, where a formula would take it for 0.
                typed = f"{get_column_letter(at + 1)}{row}"
                yield f"IF(ISNUMBER({typed}),{typed},NA())"
            elif name == "state":
                yield self.cell("next_state", at, row - 1)
            elif node.kind == "pick":
                yield self.cell(*picked[at], row)
            elif node.kind == "formula":
                yield translated(node.detail, [self.cell(each, at, row) for each in node.operands], _as_formula)
            else:
                yield _OVER_RANGES[node.kind].format(*(self.span(each, at, row) for each in node.operands))


def _as_formula(operation: str, *terms: Any) -> str:
    return _OPERATIONS[operation][0].format(*terms)


def _as_numbers(operation: str, *terms: Any) -> Any:
    return _OPERATIONS[operation][1](*terms)


def _evaluated(graph: Graph, x: Array, state: Array) -> dict[str, Array]:
    """Each node as a column."""
    values = {"x": x, "state": state}
    for name, node in graph.nodes.items():
        operands = [values[each] for each in node.operands]
        if node.kind == "constant":
            values[name] = node.detail
        elif node.kind == "formula":
            values[name] = translated(node.detail, operands, _as_numbers)
        elif node.kind == "pick":
            values[name] = np.vstack(operands)[node.detail]
        elif node.kind in ("sum", "max"):
            values[name] = (np.sum if node.kind == "sum" else np.max)(operands[0], keepdims=True)
        elif node.kind != "input":
            values[name] = WEIGHT_FUNCTIONS[node.kind if node.kind in DISTANCES else "dotprod"].apply(*operands)
    return values


def _example_inputs(graph: Graph) -> Array:
    """Samples that lead across each input's range."""
    ranges = np.vstack([np.empty((0, 2)), *(port.range for port in graph.net.structure.inputs)])
    ranges = np.where(np.isfinite(ranges), ranges, [0.0, 1.0])
    return np.asarray(np.linspace(ranges[:, 0], ranges[:, 1], _EXAMPLES))


def _heading(sheet: Any, row: int, column: int, text: str) -> None:
    cell = sheet.cell(row, column, ILLEGAL_CHARACTERS_RE.sub(" ", text))
    cell.data_type, cell.font = "s", Font(bold=True)  # A name that starts with = stays text.


def _write_weights(sheet: Any, layout: _Layout) -> None:
    for name, first in layout.rows.items():
        _heading(sheet, first - 1, 1, name)
        for row, numbers in enumerate(layout.graph.nodes[name].detail.tolist(), first):
            for column, number in enumerate(numbers, 1):
                sheet.cell(row, column, number if math.isfinite(number) else "#N/A")


def _write_model(sheet: Any, layout: _Layout) -> dict[str, float]:
    """Returns the value of each formula, by its cell."""
    graph, stored = layout.graph, {}
    titles = {"y": graph.output_names, "state": graph.state_names}
    headings = list(graph.input_names)
    for name in layout.columns:
        headings += titles.get(name) or [f"{name}({at + 1})" for at in range(graph.nodes[name].size)]
    for column, text in enumerate(headings, 1):
        _heading(sheet, 1, column, text)
    state = np.zeros((len(graph.state_names), 1))
    for row, sample in enumerate(_example_inputs(graph), 2):
        values = _evaluated(graph, sample[:, None], state)
        state = values.get("next_state", state)
        for column, number in enumerate(sample.tolist(), 1):
            sheet.cell(row, column, number).fill = _INPUT_FILL
        for name, first in layout.columns.items():
            for at, formula in enumerate(layout.formulas(name, graph.nodes[name], row)):
                cell = sheet.cell(row, first + at, f"={formula}")
                stored[cell.coordinate] = float(values[name][at, 0])
                if name == "y":
                    cell.fill = _OUTPUT_FILL
                elif name == "state" and row == 2:  # The past before the first step is typed in.
                    cell.value, cell.fill = 0, _INPUT_FILL
    sheet.freeze_panes = "A2"
    return stored


def _with_value(stored: dict[str, float], match: re.Match[str]) -> str:
    place, attributes, formula = match.groups()
    kind, value = ("", repr(stored[place])) if math.isfinite(stored[place]) else (' t="e"', "#N/A")
    return f'<c r="{place}"{attributes}{kind}>{formula}<v>{value}</v>'


def workbook_bytes(graph: Graph) -> bytes:
    book, layout = Workbook(), _Layout(graph)
    sheet = book.worksheets[0]
    sheet.title = "Model"
    stored = _write_model(sheet, layout)
    _write_weights(book.create_sheet("Weights"), layout)
    book.save(plain := io.BytesIO())
    # openpyxl writes a formula with no value, which only a spreadsheet program could then show.
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(result := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            text = source.read(name).decode()
            if name == "xl/worksheets/sheet1.xml":
                formulas = r'<c r="(\w+)"([^>]*)>(<f>[^<]*</f>)(?:<v ?/>|<v></v>)'
                text = re.sub(formulas, partial(_with_value, stored), text)
            target.writestr(name, text)
    return result.getvalue()
