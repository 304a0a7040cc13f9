"""Expressions as Python text: names, subscripts, calls, brackets and anonymous functions."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from nntoolbox.matlab.language.dot import is_plain_attribute
from nntoolbox.matlab.language.function_handles import isvarname
from nntoolbox.matlab.language.workspace import python_name
from nntoolbox.porting.analysis.changes import BORROWS, Changes, root_of
from nntoolbox.porting.analysis.inference import Inference
from nntoolbox.porting.analysis.kinds import NEGATIVE
from nntoolbox.porting.analysis.places import is_same_place
from nntoolbox.porting.analysis.program import Callee, Program
from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name, Role
from nntoolbox.porting.writing import literals
from nntoolbox.porting.writing.code import ATOM, SIGN, Code, as_list
from nntoolbox.porting.writing.names import Names
from nntoolbox.porting.writing.operators import OperatorWriter


@dataclass
class Module:
    """What the writers of one Python module share."""

    program: Program
    kinds: Inference
    names: Names


class ExpressionWriter(OperatorWriter):
    """What it writes is right for any data."""

    def __init__(self, scope: Scope, module: Module) -> None:
        self.scope, self.program, self.kinds, self.names = scope, module.program, module.kinds, module.names
        self.changes = Changes(scope, module.kinds)
        self.here: tree.Statement
        self.has_own_workspace = scope.callee is not None and scope.writes_workspace
        self.hidden: list[str] = []  # The names that the anonymous functions being written have bound.
        self.ends: list[Callable[[], str]] = []  # What `end` means in each index that is being written.

    @property
    def is_anonymous(self) -> bool:
        """Whether the statement has an anonymous function, which may be called for no output."""
        return any(tree.walk([each for each in tree.children(self.here) if isinstance(each, Expression)], tree.Lambda))

    def variable(self, name: str) -> str:
        own, word = self.names.variable(name), self.scope.shared.get(name)
        if name in self.hidden or word == "nested":
            return own
        if word:
            owner = self.names("global_variables") if word == "global" else self.names.fresh("persistent")
            return f"{owner}.{python_name(name)}"
        return f"{self.names.fresh('local')}.{python_name(name)}" if self.has_own_workspace else own

    def value_or_none(self, name: Name) -> str:
        if name.name in self.hidden or name.is_bound:
            return self.variable(name.name)
        if not name.may_exist:
            return "None"
        if self.scope.callee and not self.has_own_workspace:
            return f'{self.names("locals")}().get("{self.names.variable(name.name)}")'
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
            case tree.Brace() | tree.Field():
                return self.part(value)
            case tree.Unary():
                return self.unary(value)
            case tree.Binary():
                return self.binary(value)
            case tree.Range(limits):
                return self.call("colon", *map(self.text, limits))
            case tree.Matrix():
                return self.brackets(value)
            case tree.Lambda():
                return self.anonymous(value)
            case tree.Handle(name):
                callee = self.scope.callees.get(value)
                return Code(self.names.function(callee) if callee else self.names.missing(name))
            case tree.Colon():
                return Code('":"')
            case tree.End() if self.ends:
                return Code(self.ends[-1]())
        word = "end has a meaning only inside an index" if isinstance(value, tree.End) else "~ needs a value after it"
        self.program.refuse(self.here, word)
        return Code("None")

    def part(self, value: tree.Brace | tree.Field) -> Code:
        base = self.code(value.base)
        if isinstance(value, tree.Brace):
            if self.is_part_of_net(value):
                return Code(f"{base.text}[{', '.join(map(self.text, value.arguments))}]")
            return self.call("content", base.text, *self.subscripts(base.text, value.arguments))
        if (name := attribute_name(value)) and (self.kinds.of(value.base).is_struct or self.is_part_of_net(value)):
            return Code(f"{base.within(ATOM)}.{name}")
        return self.call("field", base.text, self.text(value.name))

    def is_part_of_net(self, value: Expression) -> bool:
        """Whether Python's `net.layers[1].size` means the same as the MATLAB."""
        root, steps = tree.root_and_steps(value)
        if not isinstance(root, Name) or self.kinds.of(root).class_name != "network":
            return False
        for step in steps:
            if isinstance(step, tree.Field):
                if attribute_name(step).lower() in ("", "userdata"):
                    return False
            elif not (isinstance(step, tree.Brace) and isinstance(step.base, tree.Field) and self._counts(step)):
                return False
        return True

    def _counts(self, step: tree.Brace) -> bool:
        are_ints = all(
            self.kinds.of(each).is_count and not self.kinds.of(each).marks & NEGATIVE for each in step.arguments
        )
        return are_ints and bool(step.arguments) and not any(tree.walk(step.arguments, tree.End))

    def listed(self, value: Expression) -> str | None:
        """The text of a comma-separated list, unless `value` is surely one value."""
        if isinstance(value, tree.Brace) and not self.picks_one(value):
            base = self.text(value.base)
            return self.call("contents", base, *self.subscripts(base, value.arguments)).text
        if isinstance(value, tree.Field) and not self.is_one(value.base):
            return self.call("fields", self.text(value.base), self.text(value.name)).text
        return None

    def picks_one(self, value: tree.Index | tree.Brace) -> bool:
        return all(self.kinds.of(each).is_number for each in value.arguments)

    def is_one(self, value: Expression) -> bool:
        if isinstance(value, tree.Index) and self.kinds.of(value.base).class_name == "struct" and self.picks_one(value):
            return True
        return self.kinds.of(value).is_struct or self.is_part_of_net(value)

    def items(self, values: list[Expression]) -> list[str]:
        return [f"*{text}" if (text := self.listed(each)) else self.text(each) for each in values]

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
                texts += self.items([argument])
            self.ends.pop()
        return texts

    def applied(self, value: Name | tree.Index, count: int | str = 1) -> Code:
        """A name or `base(...)`, asked for `count` outputs."""
        name, arguments = tree.call_parts(value)
        wanted = [] if count == 1 else [f"nargout={count}"]
        if name and name.role is Role.FUNCTION:
            return self.function_call(name, arguments, count)
        if name and name.role is Role.UNKNOWN:
            return self.unknown_call(name, arguments, wanted)
        if name and name.role is Role.EITHER:
            held = self.value_or_none(name)
            subscripts = self.subscripts(held, arguments, may_be_call=True)
            return self.call("variable_or_function", held, f'"{name.name}"', *subscripts, *wanted)
        if isinstance(value, Name):
            return self.read(value)
        base = self.indexed(value.base)
        if self.kinds.of(value.base).class_name == "network" and not any(tree.walk(value.arguments, tree.End)):
            return Code(
                f"{base}({', '.join(self.items(value.arguments) + (wanted if isinstance(count, str) else []))})"
            )
        return self.call("index_or_call" if wanted else "index", base, *self.subscripts(base, value.arguments), *wanted)

    def read(self, name: Name) -> Code:
        """A whole variable. A function that the same statement calls may change a shared one meanwhile."""
        variable = self.variable(name.name)
        if name.name in self.scope.shared and name.name not in self.hidden and self._calls_users_code():
            return self.call("copy_value", variable)
        return self.checked(name, variable)

    def checked(self, name: Name, variable: str) -> Code:
        """A variable that starts as None must not pass for a value."""
        if not (name.is_bound and name in self.kinds.reaching and self.kinds.may_be_unset(name)):
            return Code(variable)
        failure = self.call("undefined", f'"{name.name}"', literals.quoted(f"{name.name!r} has no value here"))
        return Code(f"({variable} if {variable} is not None else {failure.text})")

    def _calls_users_code(self) -> bool:
        parts = [each for each in tree.children(self.here) if isinstance(each, Expression)]
        for node in tree.walk(parts, Expression):
            callee = None if isinstance(node, tree.Handle) else self.scope.callees.get(node)
            if callee and (not callee.declared or callee.has("calls")):
                return True
            if isinstance(node, tree.Index) and self.kinds.of(node.base).class_name == "function_handle":
                return True
        return False

    def indexed(self, base: Expression) -> str:
        """The `x` of `x(...)`."""
        if isinstance(base, Name):
            return self.variable(base.name)
        if isinstance(base, tree.Field) and not (self.kinds.of(base.base).is_struct or self.is_part_of_net(base)):
            return self.call("member", self.text(base.base), self.text(base.name)).text
        return self.text(base)

    def unknown_call(self, name: Name, arguments: list[Expression], wanted: list[str]) -> Code:
        """The path may gain the function while the script runs."""
        problem = self.program.unknowns[name.name]
        if problem.startswith("'"):
            return self.call("undefined", f'"{name.name}"', literals.quoted(problem))
        function = self.names.missing(name.name)
        texts = (
            self.subscripts(f"{function}()", arguments)
            if any(tree.walk(arguments, tree.End))
            else self.items(arguments)
        )
        return Code(f"{function}({', '.join(texts + wanted)})")

    def own_file(self, name: Name, arguments: list[Expression]) -> Code | None:
        """`mfilename` and `which(mfilename)`, which only the text can tell."""
        path, callee = self.here.source.path, self.scope.callees.get(name)
        if name.name == "mfilename":
            return Code(literals.quoted("" if not path else str(path.with_suffix("")) if arguments else path.stem))
        is_asked = callee and callee.module and callee.name == "which" and tree.same(arguments, [Name("mfilename")])
        return Code(literals.quoted(str(path))) if is_asked and path else None

    def function_call(self, name: Name, arguments: list[Expression], count: int | str) -> Code:
        if own := self.own_file(name, arguments):
            return own
        callee = self.scope.callees[name]
        texts = self._apart(arguments) + self.keywords(callee, arguments, count)
        function = self.names.function(callee)
        if callee.definition and callee.is_silent and count == 1 and not self.is_anonymous:
            return self.call("undefined", f'"{name.name}"', f'"{name.name} gives no output, but one was asked for"')
        if callee.counts_outputs:
            if isinstance(count, str) or (count == 0 and (not callee.module or callee.reads_count)):
                texts.append(f"nargout={count}")
        elif count not in (0, 1) or not (callee.module or callee.definition):
            return self.call("call", function, *texts, f"nargout={count}")
        return Code(f"{function}({', '.join(texts)})")

    def _apart(self, arguments: list[Expression]) -> list[str]:
        """In `s = f(s, s.n)`, the function changes `s` in place, so the field must not share with it."""
        texts, statement = self.items(arguments), self.here
        if statement in self.changes.given_up and isinstance(statement, tree.Assign):
            for at, each in enumerate(arguments):
                is_replaced = any(is_same_place(each, target) for target in statement.targets)
                if (
                    isinstance(each, tree.Field)
                    and root_of(each) in map(root_of, statement.targets)
                    and not is_replaced
                ):
                    values = texts[at][1:] if texts[at][0] == "*" else f"[{texts[at]}]"
                    texts[at] = f"*{self.call('copies', values).text}"
        return texts

    def keywords(self, callee: Callee, arguments: list[Expression], count: int | str) -> list[str]:
        if callee.definition and getattr(getattr(self.here, "value", None), "arguments", None) is arguments:
            given_up = [BORROWS] if self.here in self.changes.borrowing else self.changes.given_up.get(self.here)
            is_direct = count == 1 or callee.counts_outputs
            return [f"{self.names.fresh('given_up')}={tuple(given_up)!r}"] if given_up and is_direct else []
        if not callee.module:
            return []
        if callee.takes_workspace and not (callee.name == "load" and count != 0):
            return [f"workspace={self.workspace()}"]
        if callee.name in ("narginchk", "nargoutchk") and self.scope.callee:
            return [f"given={self.variable(callee.name.removesuffix('chk'))}"]
        if callee.name == "display" and len(arguments) == 1 and isinstance(arguments[0], Name):
            return [f'name="{arguments[0].name}"']
        return []

    def _plain_matrix(self, rows: list[list[Expression]]) -> Code | None:
        elements = [each for row in rows for each in row]
        if not elements:
            return self.call("empty")
        if len(elements) == 1:
            return self.code(elements[0]) if isinstance(elements[0], tree.Number | tree.Range) else None
        if any(len(row) != len(rows[0]) for row in rows) or not all(self.kinds.of(each).is_number for each in elements):
            return None
        table = [list(map(self.text, row)) for row in rows]
        nested = as_list(list(map(as_list, table)))
        return Code(f"{self.names('np')}.array({nested}, {self.names('float')})")

    def brackets(self, value: tree.Matrix) -> Code:
        rows = value.rows
        if not value.is_cell and (plain := self._plain_matrix(rows)):
            return plain
        texts = [self.items(row) for row in rows]
        if value.is_cell:
            return self.call("cell_array", *map(as_list, texts))
        if len(rows) == 1:
            return self.call("horzcat", *texts[0])
        if all(len(row) == 1 and row[0][0] != "*" for row in texts):
            return self.call("vertcat", *[row[0] for row in texts])
        return self.call("matrix", *map(as_list, texts))

    def anonymous(self, value: tree.Lambda) -> Code:
        """MATLAB fixes a function's variables when it is made, as default arguments do."""
        captured, defaults = free_variables(value), []
        for name, node in captured.items():
            held = self.value_or_none(node)
            fixed = held if self.kinds.of(node).is_number else self.call("copy_value", held).text
            defaults.append(f"{self.names.variable(name)}={fixed}")
        outer = self.hidden, self.ends
        self.hidden, self.ends = [*self.hidden, *value.parameters, *captured], []
        body = self._anonymous_body(value.body, defaults)
        self.hidden, self.ends = outer
        parameters = self.names.parameters(value.parameters)
        if "*varargin" in parameters:
            body = f"(lambda varargin: {body})({self.names('Cell')}(varargin))"
        elif defaults:
            parameters.append("*")
        header = f"lambda {', '.join(parameters + defaults)}".rstrip()
        return self.call("Anonymous", f"{header}: {body}", literals.quoted(value.text))

    def _anonymous_body(self, body: Expression, defaults: list[str]) -> str:
        callee = self.kinds.callee(body)
        if isinstance(body, tree.Index) and (callee is None or callee.counts_outputs):
            defaults.append("nargout=1")
            return self.applied(body, "nargout").text
        text = self.text(body)
        return self.call("copy", text).text if isinstance(body, Name | tree.Field | tree.Brace) and not callee else text


def free_variables(value: Expression) -> dict[str, Name]:
    if isinstance(value, Name):
        return {value.name: value} if value.role in (Role.VARIABLE, Role.EITHER) else {}
    own = value.parameters if isinstance(value, tree.Lambda) else ()
    return {
        name: node for each in tree.children(value) for name, node in free_variables(each).items() if name not in own
    }


def attribute_name(value: tree.Field) -> str:
    """The field's name if Python's `s.name` reaches it, and otherwise ''."""
    name = value.name.value if isinstance(value.name, tree.Text) else ""
    return name if isvarname(name) and is_plain_attribute(name) else ""
