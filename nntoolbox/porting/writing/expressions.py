"""Expressions as Python text: Python's own operator where it means the same, and MATLAB's function elsewhere."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from nntoolbox.matlab.language.function_handles import isvarname
from nntoolbox.matlab.language.workspace import python_name
from nntoolbox.porting.analysis.flow import Scope
from nntoolbox.porting.analysis.kinds import COMPARISONS, NUMERIC, SCALARS, Kind, Kinds
from nntoolbox.porting.analysis.program import Callee, Program
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name, Role
from nntoolbox.porting.writing import literals
from nntoolbox.porting.writing.anonymous import anonymous_function
from nntoolbox.porting.writing.names import Names
from nntoolbox.values.struct import field_name

OR, AND, NOT, COMPARE, ADD, MULTIPLY, SIGN, ATOM = range(8)
_FUNCTIONS = {
    "+": "plus", "-": "minus", "*": "mtimes", ".*": "times", "/": "mrdivide", "./": "rdivide", "\\": "mldivide",
    ".\\": "ldivide", "^": "mpower", ".^": "power", "==": "eq", "~=": "ne", "<": "lt", "<=": "le", ">": "gt",
    ">=": "ge", "&": "and_", "|": "or_",
}  # fmt: skip
_UNARY_FUNCTIONS = {"-": "uminus", "+": "uplus", "~": "not_", "'": "ctranspose", ".'": "transpose"}
# Elsewhere `f(s.x)` is written as it stands, and stops with an error if `s` is an array of structs.
_TAKE_LISTS = {
    "cat",
    "horzcat",
    "vertcat",
    "deal",
    "sprintf",
    "fprintf",
    "strcat",
    "char",
    "strvcat",
    "isequal",
    "legend",
}
_BARE_METHODS = {"keys", "values", "length", "getReport"}
# Other functions take "abc" as they take 'abc'.
_KEEP_STRINGS = {
    "class", "isstring", "ischar", "isa", "plus", "eq", "horzcat", "vertcat", "struct", "deal", "repmat", "strcat",
    "append", "sprintf", "compose", "strjoin", "join", "split", "strsplit", "strrep", "replace", "fullfile", "table",
    "iscellstr", "feval", "size", "numel", "length", "isempty", "isscalar", "height", "width", "isrow", "iscolumn",
    "isvector",
}  # fmt: skip


class Code(NamedTuple):
    text: str
    precedence: int = ATOM

    def within(self, precedence: int) -> str:
        return self.text if self.precedence >= precedence else f"({self.text})"


class ExpressionWriter:
    def __init__(self, scope: Scope, program: Program, names: Names) -> None:
        self.scope, self.program, self.names = scope, program, names
        self.kinds = Kinds(scope)
        self.here: tree.Statement
        self.has_own_workspace = scope.callee is not None and scope.writes_workspace
        self._called_on: Expression | None = None  # The `m` of the `m.name(...)` that is being written.
        self._handles = _handle_variables(scope)
        self.ends: list[Callable[[], str]] = []  # What `end` means in each index that is being written.

    def call(self, helper: str, *arguments: str) -> Code:
        return Code(f"{self.names(helper)}({', '.join(arguments)})")

    def text(self, value: Expression) -> str:
        return self.code(value).text

    def variable(self, name: str) -> str:
        if name in self.kinds.hidden:
            return python_name(name)
        if word := self.scope.shared.get(name):
            owner = self.names("global_variables") if word == "global" else self.names.fresh("persistent")
            return f"{owner}.{python_name(name)}"
        return f"{self.names.fresh('local')}.{python_name(name)}" if self.has_own_workspace else python_name(name)

    def value_or_none(self, name: Name) -> str:
        if name.name in self.kinds.hidden or name.is_bound:
            return self.variable(name.name)
        if not name.may_exist:
            return "None"
        if self.scope.callee and not self.has_own_workspace:
            return f'{self.names("locals")}().get("{python_name(name.name)}")'
        return f'{self.workspace()}.get("{name.name}")'

    def workspace(self) -> str:
        if self.scope.callee and not self.has_own_workspace:
            return self.call("Workspace", f"{self.names('locals')}()").text
        return self.names.fresh("workspace")

    def code(self, value: Expression) -> Code:
        match value:
            case tree.Number(number):
                text = literals.number(number)
                return Code(text, SIGN if text.startswith("-") else ATOM)
            case tree.Text(text, is_string):
                return self.call("String", literals.quoted(text)) if is_string else Code(literals.quoted(text))
            case Name() | tree.Index():
                return self.applied(value)
            case tree.Brace(base, arguments):
                if self.is_part_of_net(value):
                    return Code(f"{self.text(base)}[{', '.join(map(self.text, arguments))}]")
                return self.call("content", self.text(base), *self.subscripts(self.text(base), arguments))
            case tree.Field(base, tree.Text(name)) if is_attribute(name) and self._is_plain_field(base, name):
                return Code(f"{self.code(base).within(ATOM + isinstance(base, tree.Number))}.{python_name(name)}")
            case tree.Field():
                return self.call("field", self.text(value.base), self.text(value.name))
            case tree.Unary():
                return self.unary(value)
            case tree.Binary():
                return self.binary(value)
            case tree.Range(limits):
                return self.call("colon", *map(self.text, limits))
            case tree.Matrix():
                return self.brackets(value)
            case tree.Lambda():
                return Code(anonymous_function(self, value))
            case tree.Handle(name):
                callee = self.scope.callees.get(value)
                return Code(self.names.function(callee)) if callee else self.call("undefined", f'"{name}"')
            case tree.Colon():
                return Code('":"')
            case tree.End() if self.ends:
                return Code(self.ends[-1]())
        word = "end has a meaning only inside an index" if isinstance(value, tree.End) else "~ needs a value after it"
        self.program.refuse(self.here, word)
        return Code("None")

    def _is_plain_field(self, base: Expression, name: str) -> bool:
        """Not a method called with no brackets, nor a property of a graphics handle that has become a number."""
        root = tree.root_and_steps(base)[0]
        may_be_method = name in _BARE_METHODS and self.kinds.of(base) is Kind.ANY and base is not self._called_on
        return not may_be_method and not (isinstance(root, Name) and root.name in self._handles)

    def is_part_of_net(self, value: Expression) -> bool:
        """Whether Python's `net.layers[1].size` means the same as the MATLAB."""
        root, steps = tree.root_and_steps(value)
        if not isinstance(root, Name) or self.kinds.of(root) is not Kind.NET:
            return False
        for step in steps:
            if isinstance(step, tree.Field):
                if not isinstance(step.name, tree.Text) or step.name.value.lower() == "userdata":
                    return False
            elif not (isinstance(step, tree.Brace) and isinstance(step.base, tree.Field) and self._counts(step)):
                return False
        return True

    def _counts(self, step: tree.Brace) -> bool:
        are_ints = all(self.kinds.of(each) is Kind.COUNT for each in step.arguments)
        return are_ints and bool(step.arguments) and not any(tree.walk(step.arguments, tree.End))

    def listed(self, value: Expression, spreads_fields: bool = True) -> str | None:
        """The text of a comma-separated list, unless `value` is surely one value."""
        if isinstance(value, tree.Brace) and not all(self.kinds.of(each) in SCALARS for each in value.arguments):
            base = self.text(value.base)
            return self.call("contents", base, *self.subscripts(base, value.arguments)).text
        if isinstance(value, tree.Field) and spreads_fields and not self.is_one(value.base):
            return self.call("fields", self.text(value.base), self.text(value.name)).text
        return None

    def is_one(self, value: Expression) -> bool:
        if isinstance(value, tree.Index) and all(self.kinds.of(each) in SCALARS for each in value.arguments):
            return True
        return self.kinds.of(value) is Kind.STRUCT or self.is_part_of_net(value)

    def items(self, values: list[Expression], spreads_fields: bool = True) -> list[str]:
        return [f"*{text}" if (text := self.listed(each, spreads_fields)) else self.text(each) for each in values]

    def _end(self, base: str, position: int, count: int, outer: Callable[[], str] | None) -> str:
        own = (self.call("end", base) if count == 1 else self.call("end", base, str(position), f"of={count}")).text
        return f"({own} if {base} is not None else {outer()})" if outer else own

    def subscripts(self, base: str, arguments: list[Expression], may_be_call: bool = False) -> list[str]:
        texts = []
        outer = self.ends[-1] if may_be_call and self.ends else None
        for position, argument in enumerate(arguments, 1):
            self.ends.append(partial(self._end, base, position, len(arguments), outer))
            if isinstance(argument, tree.Range):
                texts.append(self.call("span", *map(self.text, argument.limits)).text)
            else:
                texts += self.items([argument], spreads_fields=False)
            self.ends.pop()
        return texts

    def applied(self, value: Name | tree.Index, count: int | str = 1) -> Code:
        """A name or `base(...)`, asked for `count` outputs."""
        name, arguments = tree.call_parts(value)
        wanted = [] if count == 1 else [f"nargout={count}"]
        if name and name.role is Role.FUNCTION:
            return self.function_call(name, arguments, count)
        if name and name.role is Role.UNKNOWN:
            problem = self.program.unknowns[name.name]
            return self.call("undefined", f'"{name.name}"', *[literals.quoted(problem)] * problem.startswith("'"))
        if name and name.role is Role.EITHER:
            held = self.value_or_none(name)
            return self.call(
                "variable_or_function", held, f'"{name.name}"', *self.subscripts(held, arguments, True), *wanted
            )
        if isinstance(value, Name):
            return Code(self.variable(value.name))
        self._called_on = value.base.base if isinstance(value.base, tree.Field) else None
        base = self.text(value.base)
        if self.kinds.of(value.base) is Kind.NET and not any(tree.walk(value.arguments, tree.End)):
            return Code(f"{base}({', '.join(self.items(value.arguments, False) + wanted * isinstance(count, str))})")
        return self.call("index_or_call" if wanted else "index", base, *self.subscripts(base, value.arguments), *wanted)

    def function_call(self, name: Name, arguments: list[Expression], count: int | str) -> Code:
        if name.name == "mfilename":
            path = self.here.source.path
            return Code(literals.quoted("" if not path else str(path.with_suffix("")) if arguments else path.stem))
        callee = self.scope.callees[name]
        if callee.module and callee.name not in _KEEP_STRINGS:
            arguments = [tree.Text(each.value) if isinstance(each, tree.Text) else each for each in arguments]
        texts = self.items(arguments, callee.name in _TAKE_LISTS) + self.keywords(callee, arguments, count)
        function = self.names.function(callee)
        if callee.counts_outputs:
            is_stated = isinstance(count, str) or (count == 0 and (not callee.module or "nargout" in callee.keywords))
            texts += [f"nargout={count}"] * is_stated
        elif count not in (0, 1) or not (callee.module or callee.definition):
            return self.call("call", function, *texts, f"nargout={count}")
        return Code(f"{function}({', '.join(texts)})")

    def keywords(self, callee: Callee, arguments: list[Expression], count: int | str) -> list[str]:
        if not callee.module:
            return []
        if "workspace" in callee.keywords and not (callee.name == "load" and count != 0):
            return [f"workspace={self.workspace()}"]
        if callee.name in ("narginchk", "nargoutchk") and self.scope.callee:
            return [f"given={self.variable(callee.name.removesuffix('chk'))}"]
        if callee.name == "display" and len(arguments) == 1 and isinstance(arguments[0], Name):
            return [f'name="{arguments[0].name}"']
        return []

    def unary(self, value: tree.Unary) -> Code:
        operand, kind = self.code(value.operand), self.kinds.of(value.operand)
        if value.operator == "-" and kind in NUMERIC:
            return Code(f"-{operand.within(ATOM)}", SIGN)
        if value.operator == "~" and kind is Kind.BOOL:
            return Code(f"not {operand.within(ATOM)}", NOT)
        return self.call(_UNARY_FUNCTIONS[value.operator], operand.text)

    def binary(self, value: tree.Binary) -> Code:
        operator, kinds = value.operator, (self.kinds.of(value.left), self.kinds.of(value.right))
        if operator in ("&&", "||"):
            return _logical(operator, self.truth(value.left, "scalar_truth"), self.truth(value.right, "scalar_truth"))
        left, right = self.code(value.left), self.code(value.right)
        if kinds[0] in NUMERIC and kinds[1] in NUMERIC:
            if operator in COMPARISONS:
                return Code(f"{left.within(ADD)} {operator.replace('~', '!')} {right.within(ADD)}", COMPARE)
            if operator in ("+", "-"):
                return Code(f"{left.within(ADD)} {operator} {right.within(MULTIPLY)}", ADD)
            scales = operator == ".*" or (operator == "*" and (kinds[0] in SCALARS or kinds[1] in SCALARS))
            # Python refuses to divide by zero, where MATLAB gives Inf.
            divides = operator in ("/", "./") and isinstance(value.right, tree.Number) and value.right.value != 0
            if scales or divides:
                return Code(f"{left.within(MULTIPLY)} {operator[-1]} {right.within(SIGN)}", MULTIPLY)
        return self.call(_FUNCTIONS[operator], left.text, right.text)

    def truth(self, value: Expression, helper: str = "truth") -> Code:
        return self.code(value) if self.kinds.of(value) is Kind.BOOL else self.call(helper, self.text(value))

    def condition(self, value: Expression) -> Code:
        """The test of `if` or `while`, where even | and & stop at a scalar that decides."""
        if isinstance(value, tree.Binary) and value.operator in ("|", "&"):
            if self.kinds.of(value.left) is Kind.BOOL:
                return _logical(value.operator, self.condition(value.left), self.condition(value.right))
            return self.call("truth", self._lazily(value))
        return self.truth(value)

    def _lazily(self, value: Expression) -> str:
        if not isinstance(value, tree.Binary) or value.operator not in ("|", "&"):
            return self.text(value)
        left, right = self._lazily(value.left), self._lazily(value.right)
        if f"{self.names('locals')}()" in right:  # A lambda would see its own.
            return self.call(_FUNCTIONS[value.operator], left, right).text
        return self.call("either" if value.operator == "|" else "both", left, f"lambda: {right}").text

    def _plain_matrix(self, rows: list[list[Expression]]) -> Code | None:
        elements = [each for row in rows for each in row]
        if not elements:
            return self.call("empty")
        if len(elements) == 1:
            return self.code(elements[0]) if isinstance(elements[0], tree.Number | tree.Range) else None
        if any(len(row) != len(rows[0]) for row in rows) or any(
            self.kinds.of(each) not in SCALARS for each in elements
        ):
            return None
        table = [list(map(self.text, row)) for row in rows]
        is_literal = all(isinstance(each, tree.Number) for each in elements)
        nested = literals.nested_list(table) if is_literal else _list(list(map(_list, table)))
        return Code(f"{self.names('np')}.array({nested}, {self.names('float')})")

    def brackets(self, value: tree.Matrix) -> Code:
        rows = value.rows
        if not value.is_cell and (plain := self._plain_matrix(rows)):
            return plain
        texts = [self.items(row) for row in rows]
        if value.is_cell:
            return self.call("cell_array", *map(_list, texts))
        if len(rows) == 1:
            return self.call("horzcat", *texts[0])
        if all(len(row) == 1 and row[0][0] != "*" for row in texts):
            return self.call("vertcat", *[row[0] for row in texts])
        return self.call("matrix", *map(_list, texts))


def _handle_variables(scope: Scope) -> set[str]:
    names: set[str] = set()
    for statement in tree.walk(scope.body, tree.Assign):
        source = tree.root_and_steps(statement.value)[0]
        callee = scope.callees.get(source)
        if (callee and callee.draws) or (isinstance(source, Name) and source.name in names):
            roots = [tree.root_and_steps(each)[0] for each in statement.targets]
            names.update(each.name for each in roots if isinstance(each, Name))
    return names


def is_attribute(name: str) -> bool:
    """Whether Python's `s.name` reaches the field of that name."""
    return isvarname(name) and field_name(name) == name


def _list(texts: list[str]) -> str:
    return f"[{', '.join(texts)}]"


def _logical(operator: str, left: Code, right: Code) -> Code:
    word, precedence = ("and", AND) if "&" in operator else ("or", OR)
    return Code(f"{left.within(precedence)} {word} {right.within(precedence)}", precedence)
