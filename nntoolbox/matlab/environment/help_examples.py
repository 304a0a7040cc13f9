"""The Python examples of docstrings, written as MATLAB for `help`."""

import ast
import re

_OPERATORS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: ".*", ast.Div: "./", ast.Pow: ".^", ast.MatMult: "*",
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "~=",
}  # fmt: skip
_CELLS = re.compile(r"d?(?:IW|LW|b)|inputs|layers|outputs|biases|inputWeights|layerWeights|processParams")
# These only shorten what Python prints.
_TIDYING = {"round", "item", "tolist", "ravel", "print", "float", "int", "bool", "array"}
_FUNCTIONS = {"len": "length", "column_stack": "horzcat", "Struct": "struct"}
_NUMPY = {"nan": "NaN", "inf": "Inf", "pi": "pi"}
_SAME_IN_NUMPY = {"linspace", "sin", "cos", "exp", "sqrt", "abs", "eye", "tanh", "isnan", "sort"}
_PLAIN_RESULT = re.compile(r"-?\d+(?:\.\d+)?|True|False|'[^']*'")
_SPELLED = {"True": "true", "False": "false"}


class _Untranslatable(Exception):
    pass


class _Example:
    def __init__(self, has_cells: bool) -> None:
        self.has_cells = has_cells  # Then a variable with a subscript is one.

    def listed(self, nodes: list[ast.expr]) -> str:
        return ", ".join(map(self.value, nodes))

    def operand(self, node: ast.expr) -> str:
        text = self.value(node)
        return f"({text})" if isinstance(node, ast.BinOp | ast.Compare) else text

    def value(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(value):
                return _constant(value)
            case ast.Name(name) if name != "getfixture":
                return "~" if name == "_" else name
            case ast.List(items) | ast.Tuple(items):
                return self.matrix(items)
            case ast.Dict([]):
                return "{}"
            case ast.UnaryOp(ast.USub(), operand):
                return f"-{self.operand(operand)}"
            case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
                return self.operation(left, operator, right)
            case ast.Attribute(owner, name):
                return self.attribute(owner, name)
            case ast.Subscript(owner, index):
                return self.subscript(owner, index)
            case ast.Call():
                return self.call(node)
            case ast.Lambda(parameters, body):
                return f"@({', '.join(each.arg for each in parameters.args)}) {self.value(body)}"
        raise _Untranslatable

    def matrix(self, items: list[ast.expr]) -> str:
        if any(isinstance(each, ast.Constant) and isinstance(each.value, str) for each in items):
            return f"{{{self.listed(items)}}}"
        rows = [each.elts for each in items if isinstance(each, ast.List)]
        if not rows:
            return f"[{self.listed(items)}]"
        if len(rows) < len(items) or len(set(map(len, rows))) > 1:
            raise _Untranslatable
        return f"[{'; '.join(map(self.listed, rows))}]"

    def operation(self, left: ast.expr, operator: ast.AST, right: ast.expr) -> str:
        sign = _OPERATORS.get(type(operator))
        if sign is None or (sign == ".*" and isinstance(left, ast.List)):
            raise _Untranslatable
        if isinstance(operator, ast.cmpop | ast.Add):
            return f"{self.value(left)} {sign} {self.value(right)}"
        if sign == ".*" and ast.Constant in (type(left), type(right)):
            sign = "*"
        return f"{self.operand(left)} {sign} {self.operand(right)}"

    def attribute(self, owner: ast.expr, name: str) -> str:
        if isinstance(owner, ast.Name) and owner.id == "np":
            return _NUMPY.get(name) or f"@{_numpys(name)}"
        if name == "T":
            return f"{self.operand(owner)}'"
        return f"size({self.value(owner)})" if name == "shape" else f"{self.operand(owner)}.{name.removesuffix('_')}"

    def subscript(self, owner: ast.expr, index: ast.expr) -> str:
        """Cells count from 1 in Python too, and arrays from 0."""
        parts = index.elts if isinstance(index, ast.Tuple) else [index]
        if isinstance(owner, ast.Call):
            raise _Untranslatable
        is_variable = isinstance(owner, ast.Name)
        if _CELLS.fullmatch(ast.unparse(owner).rpartition(".")[2]) or (is_variable and self.has_cells):
            return f"{self.value(owner)}{{{self.listed(parts)}}}"
        return f"{self.value(owner)}({', '.join(map(_from_one, parts))})"

    def call(self, node: ast.Call) -> str:
        name = node.func.attr if isinstance(node.func, ast.Attribute) else getattr(node.func, "id", "")
        is_method = isinstance(node.func, ast.Attribute) and ast.unparse(node.func.value) != "np"
        if name in _TIDYING and isinstance(node.func, ast.Attribute) and is_method:
            return self.operand(node.func.value)
        if name in _TIDYING and (len(node.args) == 1 or name == "round"):
            return self.value(node.args[0])
        if is_method:
            raise _Untranslatable
        if name == "Cell":
            return self.cell(node.args)
        pairs = [f"'{each.arg}', {self.value(each.value)}" for each in node.keywords if each.arg != "nargout"]
        arguments = ", ".join([*map(self.value, node.args), *pairs])
        return f"{_FUNCTIONS.get(name) or self.value(node.func).removeprefix('@')}({arguments})"

    def cell(self, arguments: list[ast.expr]) -> str:
        match arguments:
            case [ast.List(items)]:
                return f"{{{self.listed(items)}}}"
            case [ast.List(items), ast.Tuple([ast.Constant(int(rows)), _])]:
                return f"{{{'; '.join(self.listed(items[row::rows]) for row in range(rows))}}}"
        raise _Untranslatable

    def shown(self, node: ast.expr) -> str:
        """An expression whose result the example shows."""
        while isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr in _TIDYING:
            node = node.args[0] if ast.unparse(node.func.value) == "np" else node.func.value
        match node:
            case ast.Tuple(items):
                return self.listed(items)
            case ast.Subscript(ast.Call() as call, ast.Constant(int(place))) if _output_count(call):
                return f"[{'~, ' * place}result] = {self.value(call)}"
            case ast.Subscript(ast.Call() as call, ast.Constant()):
                return self.value(call)  # MATLAB cannot take a part of a result, so it shows the whole.
            case ast.Call() if count := _output_count(node):
                return f"[{', '.join(f'out{at + 1}' for at in range(count))}] = {self.value(node)}"
        return self.value(node)

    def lines(self, node: ast.stmt) -> list[str]:
        match node:
            case ast.Assign([ast.Name("_" | "fig")], value):
                return [f"{self.value(value)};"]
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                return [f"{self.value(target)} = {self.value(value)};" for target, value in zip(targets, values)]
            case ast.Assign([target], value):
                return [f"{self.value(target)} = {self.value(value)};"]
            case ast.Expr(value):
                return [self.shown(value)]
            case ast.With([ast.withitem(ast.Call(ast.Name("emulate")) as call)], body):
                return [self.value(call), *[line for each in body for line in self.lines(each)], "emulate()"]
            case ast.Import() | ast.ImportFrom():
                return []
        raise _Untranslatable


def _constant(value: object) -> str:
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    return "[]" if value is None else repr(value).lower()


def _numpys(function: str) -> str:
    if function not in _SAME_IN_NUMPY:
        raise _Untranslatable
    return function


def _from_one(index: ast.expr) -> str:
    text = ast.unparse(index)
    if text not in (":", "-1") and not text.isdigit():
        raise _Untranslatable
    return str(int(text) + 1) if text.isdigit() else text.replace("-1", "end")


def _output_count(call: ast.Call) -> int:
    return next((int(ast.unparse(each.value)) for each in call.keywords if each.arg == "nargout"), 0)


def as_matlab(examples: str) -> list[str]:
    """The lines of a doctest in MATLAB, with short results as comments. None at all if one has no such form.

    >>> as_matlab('>>> W = net.IW[1, 1].T\\n>>> len(W)\\n3')
    ["W = net.IW{1, 1}';", 'length(W)  % 3']
    """
    from doctest import DocTestParser

    writer = _Example(has_cells="Cell(" in examples or "con2seq(" in examples)
    lines = []
    try:
        for example in DocTestParser().get_examples(examples):
            written = [line for each in ast.parse(example.source).body for line in writer.lines(each)]
            if len(written) == 1 and _PLAIN_RESULT.fullmatch(result := example.want.strip()):
                written[0] += f"  % {_SPELLED.get(result, result.removesuffix('.0'))}"
            lines += written
    except _Untranslatable:
        return []
    return lines
