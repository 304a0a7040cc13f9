"""One sample, or one time step, as a list of operations on vectors of known sizes. For C, ONNX and workbooks."""

import ast
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.errors import UnsupportedError
from nntoolbox.export.forward_code import Program
from nntoolbox.toolbox.net.inputs_outputs import Port
from nntoolbox.toolbox.net.named_data import names_of
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.structure import Key

Term = TypeVar("Term")
# Of one element of each operand, a to d. NaN passes through them, as it does in `sim`.
FORMULAS = {
    "tansig": "tanh(a)",
    "logsig": "0 if a < -700 else 1 / (1 + exp(-a))",  # In a workbook, an overflow is an error.
    "poslin": "0 if a < 0 else a",
    "satlin": "0 if a < 0 else 1 if 1 < a else a",
    "satlins": "-1 if a < -1 else 1 if 1 < a else a",
    "hardlim": "a if isnan(a) else 0 if a < 0 else 1",
    "hardlims": "a if isnan(a) else -1 if a < 0 else 1",
    "netinv": "1 / a",
    "radbas": "exp(-a * a)",
    "tribas": "0 if 1 < abs(a) else 1 - abs(a)",
    "elliotsig": "a / (1 + abs(a))",
    "elliot2sig": "a * abs(a) / (1 + a * a)",
    "rescale": "(a - b) * c + d",
    "unscale": "(a - d) / c + b",
}
DISTANCES = ("dist", "mandist", "boxdist")


class Node(NamedTuple):
    """A vector. `kind` says how it follows from the nodes that `operands` name.

    - input, constant: it is given, or is `detail`, a matrix.
    - formula: `detail`, element by element. An operand of one element serves for all.
    - product, and each of DISTANCES: of each row of the first operand with the second.
    - sum, max: of its operand's elements.
    - pick: the elements `detail` of its operands, laid end to end.
    """

    kind: str
    size: int
    operands: tuple[str, ...] = ()
    detail: Any = None


class Graph(Program):
    """`nodes` lead from "x" and "state" to "y" and "next_state", in order. Those of no size are left out.

    The state has the past values of each input, and then each layer, that a delay reads, oldest first.
    """

    first_index, runs_series = 0, False
    phrases = {"netsum": "a + b", "netprod": "a * b"}  # noqa: RUF012

    def __init__(self, net: Network, name: str) -> None:
        self.nodes: dict[str, Node] = {}
        self.state_names: list[str] = []
        self._values: dict[str, str] = {}  # The node that each of the description's variables now holds.
        self._past: dict[tuple[str, int], list[str]] = {}
        super().__init__(net, name)
        self.input_names = _row_names(net.structure.inputs, "x")
        self.output_names = _row_names(net.structure.output_ports, "y")
        needed = {"x", "state", "y", "next_state"}
        for each, node in reversed(self.nodes.items()):
            needed.update(node.operands if each in needed else ())
        self.nodes = {each: node for each, node in self.nodes.items() if each in needed and node.size}

    def picked(self, node: Node) -> list[tuple[str, int]]:
        """The operand and the element behind each element of a pick."""
        elements = [(each, row) for each in node.operands for row in range(self.nodes[each].size)]
        return [elements[at] for at in node.detail]

    def _statements(self) -> Iterator[str]:
        structure = self.net.structure
        self.nodes["x"] = Node("input", sum(structure.input_sizes))
        inputs = self._pieces("x", structure.input_sizes)
        self._read_state()
        for at, signal in enumerate(inputs, 1):
            yield self._set(f"p{at}", signal)
            yield from self._processing(f"p{at}", at)
        for (kind, source), past in self._past.items():
            for lag, signal in enumerate(reversed(past), 1):
                yield self._set(name := f"{'p' if kind == 'IW' else 'a'}{source + 1}-{lag}", signal)
                yield from self._processing(name, source + 1) if kind == "IW" else ()
        yield from self._layers()
        for at, layer in enumerate(structure.output_layers, 1):
            yield self._set(f"y{at}", f"a{layer + 1}")
            yield from self._restoring(f"y{at}", at)
        self._pick(self.outputs, name="y")
        newest = {key: inputs[key[1]] if key[0] == "IW" else f"a{key[1] + 1}" for key in self._past}
        self._pick([each for key, past in self._past.items() for each in (*past[1:], newest[key])], name="next_state")

    def _read_state(self) -> None:
        structure = self.net.structure
        sources = sorted({(key[0], key[2]) for key, each in structure.connections.items() if any(each.delays)})
        slots = []
        for kind, source in sources:
            letter, sizes, depth = (
                ("x", structure.input_sizes, self.input_delays)
                if kind == "IW"
                else ("a", structure.layer_sizes, self.layer_delays)
            )
            for lag in range(depth, 0, -1):
                slots.append(((kind, source), sizes[source]))
                self.state_names += [f"{letter}{source + 1}({row + 1}) at t-{lag}" for row in range(sizes[source])]
        self.nodes["state"] = Node("input", len(self.state_names))
        for (key, _), piece in zip(slots, self._pieces("state", [size for _, size in slots])):
            self._past.setdefault(key, []).append(piece)

    def _pieces(self, whole: str, sizes: Sequence[int]) -> list[str]:
        ends = np.cumsum(sizes, dtype=int).tolist()
        return [self._pick([whole], range(end - size, end)) for size, end in zip(sizes, ends)]

    def _tapped(self, key: Key, signal: str) -> str:
        return self._pick([f"{signal}-{lag}" if lag else signal for lag in self.net.structure.connections[key].delays])

    def _set(self, name: str, value: str) -> str:
        self._values[name] = self._node(value)
        return ""

    def _constant(self, name: str, value: Array) -> str:
        self.nodes[name] = Node("constant", len(value), (), value)
        return name

    def _rows(self, positions: Sequence[int] | Array) -> str:
        return self._column(positions)

    def say(self, phrase: str, *words: Any) -> str:
        if phrase in ("zeros", "ones"):
            return self._column(np.full(words[0], float(phrase == "ones")))
        if phrase == "rows":
            return self._pick(words[:1], self._positions(words[1]))
        return self._weighed("product", *words) if phrase == "product" else self._formula(self.phrases[phrase], *words)

    def call(self, helper: str, *arguments: Any) -> str:
        if helper in FORMULAS:
            operands = [each if self._node(each) in self.nodes else self._column([float(each)]) for each in arguments]
            return self._formula(FORMULAS[helper], *operands, label=helper)
        if helper in DISTANCES:
            return self._weighed(helper, *arguments)
        composites: dict[str, Callable[..., str]] = {
            "negdist": lambda w, p: self._formula("-a", self._weighed("dist", w, p)),
            "normprod": lambda w, p: self._formula(
                "0 if b == 0 else a / b", self._weighed("product", w, p), self._over("sum", p)
            ),
            "softmax": self._softmax,
            "radbasn": lambda n: self._softmax(self._formula("-a * a", n)),
            "compet": self._compet,
            "restore_rows": self._restore_rows,
            "flag_unknowns": self._flag_unknowns,
            "restore_unknowns": self._restore_unknowns,
        }
        if helper not in composites:
            raise UnsupportedError(f"genFunction cannot write the function {helper!r}")
        return composites[helper](*arguments)

    def _softmax(self, n: str) -> str:
        shares = self._formula("exp(a - b)", n, self._over("max", n))
        return self._formula("a / b", shares, self._over("sum", shares), label="softmax")

    def _compet(self, n: str) -> str:
        """The first of the greatest elements wins."""
        ranks = self._column(range(self._size(n), 0, -1))
        leaders = self._formula("c if a == b else 0", n, self._over("max", n), ranks)
        first, total = self._over("max", leaders), self._over("sum", n)
        return self._formula("c if isnan(c) else 1 if a == b else 0", ranks, first, total, label="compet")

    def _restore_rows(self, y: str, kept: str, constants: str) -> str:
        rows = self._size(y) + np.arange(self._size(constants))
        rows[self._positions(kept)] = range(self._size(y))
        return self._pick([y, constants], rows.tolist())

    def _flag_unknowns(self, x: str, flagged: str, means: str) -> str:
        size, marked = self._size(x), set(self._positions(flagged))
        parts = [x, self._formula("b if isnan(a) else a", x, means), self._formula("0 if isnan(a) else 1", x)]
        rows = [[size + row, 2 * size + row] if row in marked else [row] for row in range(size)]
        return self._pick(parts, [row for each in rows for row in each])

    def _restore_unknowns(self, y: str, flagged: str) -> str:
        size, marked = self._size(y), self._positions(flagged)
        flags = [row + earlier + 1 for earlier, row in enumerate(marked)]
        values = sorted(set(range(size)) - set(flags))
        known = self._pick([y, self._column([1.0])], [row + 1 if row + 1 in flags else size for row in values])
        return self._formula("b / b if b == 0 else a", self._pick([y], values), known)  # 0 / 0 is NaN.

    def _node(self, name: str) -> str:
        return self._values.get(name, name)

    def _size(self, name: str) -> int:
        return self.nodes[self._node(name)].size

    def _positions(self, name: str) -> list[int]:
        return [int(each) for each in self.nodes[name].detail.ravel()]

    def _column(self, values: Any) -> str:
        return self._constant(f"constant_{len(self.nodes)}", np.array(values, float).reshape(-1, 1))

    def _add(self, kind: str, size: int, operands: Sequence[str], detail: Any = None, label: str = "") -> str:
        name = f"{label or kind}_{len(self.nodes)}"
        self.nodes[name] = Node(kind, size, tuple(map(self._node, operands)), detail)
        return name

    def _formula(self, formula: str, *operands: str, label: str = "n") -> str:
        sizes = list(map(self._size, operands))
        return self._add("formula", max(sizes) if all(sizes) else 0, operands, formula, label)

    def _computed(self, name: str) -> str:
        """A constant is stored as a column, and a workbook needs a signal along its row."""
        is_constant = self.nodes[self._node(name)].kind == "constant"
        return self._pick([name], name=f"rows_{len(self.nodes)}") if is_constant else name

    def _over(self, kind: str, signal: str) -> str:
        return self._add(kind, 1, [self._computed(signal)]) if self._size(signal) else self._column([0.0])

    def _weighed(self, kind: str, weights: str, signal: str) -> str:
        size, signal = self._size(weights), self._computed(signal)
        return self._add(kind, size, [weights, signal]) if self._size(signal) else self._column(np.zeros(size))

    def _pick(self, parts: Sequence[str], rows: Sequence[int] | None = None, name: str = "") -> str:
        parts = [self._node(each) for each in parts if self._size(each)]
        whole = list(range(sum(map(self._size, parts))))
        rows = whole if rows is None else list(rows)
        if len(parts) == 1 and rows == whole and not name:
            return parts[0]
        name = name or f"rows_{len(self.nodes)}"
        self.nodes[name] = Node("pick", len(rows), tuple(parts), rows)
        return name


def _row_names(ports: Sequence[Port], letter: str) -> list[str]:
    return list(names_of(ports)) or [f"{letter}{row + 1}" for row in range(sum(port.size for port in ports))]


def translated(formula: str, operands: Sequence[Term], apply: Callable[..., Term]) -> Term:
    """A formula in another language, which gives `apply(operation, *terms)` and `apply("number", value)`.

    The operations are Add, Sub, Mult, Div, USub, Lt, Eq, if, tanh, exp, abs and isnan.
    """

    def term(node: ast.expr) -> Term:
        match node:
            case ast.Name(letter):
                return operands["abcd".index(letter)]
            case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
                return apply(type(operator).__name__, term(left), term(right))
            case ast.UnaryOp(_, operand):
                return apply("USub", term(operand))
            case ast.IfExp(test, body, otherwise):
                return apply("if", term(test), term(body), term(otherwise))
            case ast.Call(ast.Name(function), [operand]):
                return apply(function, term(operand))
        return apply("number", float(ast.literal_eval(node)))

    return term(ast.parse(formula, mode="eval").body)
