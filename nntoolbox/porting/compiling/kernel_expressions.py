"""Expressions inside a kernel. Calls of the user's functions are written out where they are made."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from nntoolbox.matlab.language.lookup import library_function
from nntoolbox.porting.analysis.flow import Scope
from nntoolbox.porting.analysis.program import Callee, library_callee
from nntoolbox.porting.compiling import arithmetic, formulas
from nntoolbox.porting.compiling.kernel_text import Length, Uncovered, add, times
from nntoolbox.porting.compiling.nests import Nest
from nntoolbox.porting.compiling.operands import (
    Operand,
    as_logical,
    as_scalar,
    as_whole,
    constant,
    number,
    reusable,
    whole,
)
from nntoolbox.porting.compiling.picking import Subscript, indexed
from nntoolbox.porting.compiling.places import is_listed
from nntoolbox.porting.compiling.reductions import as_column, folded
from nntoolbox.porting.compiling.steps import root_named
from nntoolbox.porting.compiling.variables import Part, Variables
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name, Role
from nntoolbox.porting.writing.expressions import free_variables

Value = Operand | Part | Callee | str  # A `Part` is a struct, a cell or a function handle.
_ARRAY_OPERATION = 4  # What the general code takes over small arrays, in operations on numbers.


@dataclass
class Frame:
    """The nest's own scope, or one call. `aliases` are the names that stand for one value throughout."""

    scope: Scope
    owner: Any = "own"
    aliases: dict[str, Value] = field(default_factory=dict)
    callers: tuple[Any, ...] = ()  # The functions that it is inside.
    settled: set[tree.Statement] = field(default_factory=set)  # The assignments that make aliases.
    returned: str = ""  # The flag that `return` sets inside a loop.


class ExpressionKernel(ABC):
    def __init__(self, nest: Nest, variables: Variables) -> None:
        self.nest, self.variables, self.text = nest, variables, variables.text
        self.frame = Frame(nest.scope)
        self.ends: list[Length] = []

    @abstractmethod
    def inlined(self, callee: Callee, call: Expression, arguments: list[Value], count: int) -> list[Value]: ...

    def operand(self, node: Expression) -> Operand:
        value = self.value(node)
        if not isinstance(value, Operand):
            raise Uncovered
        return value

    def value(self, node: Expression) -> Value:
        value = self.values(node, 1)[0]
        if self.text.is_compiled:
            self.text.work += _ARRAY_OPERATION if isinstance(value, Operand) and not value.is_scalar else 1
        return value

    def values(self, node: Expression, count: int) -> list[Value]:
        name, arguments = tree.call_parts(node)
        found: list[Value]
        if name and name.role is Role.FUNCTION:
            found = self._called(self.frame.scope.callees.get(name), node, self._arguments(arguments), count)
        elif isinstance(node, tree.Index):
            found = self._indexed(node, count)
        else:
            found = [self._single(node)]
        if len(found) < count:
            raise Uncovered
        return found

    def _single(self, node: Expression) -> Value:
        match node:
            case tree.Number(float(value)):
                return constant(value)
            case tree.Text(text, False):
                return text
            case Name() | tree.Field() | tree.Brace():
                return self.loaded(self.reference(node))
            case tree.End() if self.ends:
                return whole(self.ends[-1])
            case tree.Unary(symbol, operand):
                return arithmetic.unary(self.text, symbol, self.operand(operand))
            case tree.Binary("&&" | "||" as symbol, left, right):
                return self._lazily(symbol[0], self._truth(left), lambda: self._truth(right))
            case tree.Binary(symbol, left, right):
                return arithmetic.binary(self.text, symbol, self.operand(left), self.operand(right))
            case tree.Range(limits):
                return arithmetic.colon(self.text, list(map(self.operand, limits)))
            case tree.Matrix(rows, False):
                self.text.require_small(sum(map(len, rows)))
                return arithmetic.brackets(self.text, [list(map(self.operand, row)) for row in rows])
            case tree.Handle() if node in self.frame.scope.callees:
                return self.frame.scope.callees[node]
        raise Uncovered

    def root(self, name: str) -> Part:
        root = root_named(name, self.frame.scope, self.frame.owner)
        if root[0] == "nested" or (root[0] == "persistent" and self.frame.callers):
            raise Uncovered
        return Part(root)

    def reference(self, node: Expression) -> Value:
        """What the expression stands for. A variable or a part of one is not read yet."""
        match node:
            case Name(name) if node.role in (Role.VARIABLE, Role.EITHER):
                return self.frame.aliases[name] if name in self.frame.aliases else self.root(name)
            case tree.Field(base, tree.Text(name)):
                holder = self.reference(base)
                is_struct = isinstance(holder, Part) and self.variables.assumed(holder.path) == ("struct",)
                if isinstance(holder, Part) and is_struct and self.variables.has_field(holder, name):
                    return holder.then(name)
                raise Uncovered
            case tree.Brace(base, arguments):
                return self.element(self.reference(base), "cell", arguments)
            case tree.Field() | Name(role=Role.UNKNOWN):
                raise Uncovered
        return self.value(node)

    def loaded(self, value: Value, takes_hint: bool = True) -> Value:
        if not isinstance(value, Part):
            return value
        found = self.variables.assumed(value.path)
        if found is None:
            return self.variables.read(value, takes_hint)
        return str(found[1]) if found[0] == "text" else value

    def element(self, holder: Value, kind: str, arguments: list[Expression]) -> Part:
        """One element of a cell or a struct array."""
        found = self.variables.assumed(holder.path) if isinstance(holder, Part) else None
        if not (isinstance(holder, Part) and found and found[0] == kind and len(arguments) in (1, 2)):
            raise Uncovered
        rows, columns = found[1:]
        lengths = [rows, columns] if len(arguments) == 2 else [rows * columns]
        places = []
        for subscript, length in zip(self.subscripts(arguments, rows, columns), lengths):
            if subscript is None or subscript.is_logical or is_listed(holder.path) or not length:
                raise Uncovered
            places.append(add(as_whole(self.text, subscript, 1, length), -1))
        position = self.text.length(add(places[0], times(places[1], rows)) if places[1:] else places[0])
        return Part((*holder.path, "{}" if kind == "cell" else "()"), position)

    def subscripts(self, arguments: list[Expression], rows: Length, columns: Length) -> list[Subscript]:
        if len(arguments) > 2:
            raise Uncovered
        found: list[Subscript] = []
        for argument, length in zip(arguments, [rows, columns] if len(arguments) == 2 else [times(rows, columns)]):
            outer, self.ends = self.ends, [length]
            try:
                found.append(None if isinstance(argument, tree.Colon) else self.operand(argument))
            finally:
                self.ends = outer
        return found

    def _indexed(self, node: tree.Index, count: int) -> list[Value]:
        base = self.loaded(self.reference(node.base), takes_hint=False)
        if isinstance(base, Operand):
            return [indexed(self.text, base, self.subscripts(node.arguments, base.rows, base.columns))]
        if isinstance(base, Part) and self.variables.assumed(base.path)[0] == "structs":
            return [self.loaded(self.element(base, "structs", node.arguments))]
        if isinstance(base, str):
            raise Uncovered
        outer, self.ends = self.ends, []
        try:
            return self._called(base, node, self._arguments(node.arguments), count)
        finally:
            self.ends = outer

    def _arguments(self, nodes: list[Expression]) -> list[Value]:
        return list(map(self.value, nodes))

    def _called(self, function: Value | None, call: Expression, arguments: list[Value], count: int) -> list[Value]:
        if isinstance(function, Part):
            kind, *_ = self.variables.assumed(function.path)
            if kind == "anonymous":
                return self._anonymous(function, call, arguments, count)
            function = self._callee_of(self.variables.assumed(function.path)[1]) if kind == "function" else None
        if not isinstance(function, Callee):
            raise Uncovered
        if function.definition:
            return self.inlined(function, call, arguments, count)
        if not function.declared or not count:
            raise Uncovered
        if function.name == "feval" and arguments:
            return self._called(self._named(arguments[0]), call, arguments[1:], count)
        if function.name in formulas.SIZES and arguments and isinstance(arguments[0], Part):
            kind, *shape = self.variables.assumed(arguments[0].path)
            rows, columns = shape if kind in ("cell", "structs") else (1, 1)
            return [*formulas.sizes(self.text, function.name, count, rows, columns, *arguments[1:])]
        if any(isinstance(each, Part | Callee) for each in arguments):
            raise Uncovered
        return [*formulas.outputs(self.text, function.name, count, arguments)]  # type: ignore[arg-type]

    def _functions(self) -> list[Callee]:
        return list(self.nest.nests.module.kinds.functions)

    def _named(self, function: Value) -> Value | None:
        if not isinstance(function, str):
            return function
        named = [each for each in self._functions() if each.name == function]
        return named[0] if len(named) == 1 else None

    def _callee_of(self, function: Any) -> Callee | None:
        names, namespace = self.nest.writer.names, self.variables.homes["module"]
        for callee in self._functions():
            if namespace.get(names.function(callee)) is function:
                return callee
        name = function.__name__.removesuffix("_")
        return library_callee(name) if library_function(name) is function else None

    def _anonymous(self, handle: Part, call: Expression, arguments: list[Value], count: int) -> list[Value]:
        value = self.variables.homes.values_at(handle.path)[0]
        port = self.nest.nests.port
        if getattr(value.function.__globals__.get("__port__"), "port", None) is not port:
            raise Uncovered
        origin = port.origin(value.function.__code__.co_firstlineno)
        node = next(
            (each for each in tree.walk([origin] if origin else [], tree.Lambda) if each.text == value.__name__), None
        )
        scopes = self.nest.nests.module.kinds.definitions
        scope = next((each for each in scopes if origin in tree.walk(each.body, tree.Statement)), None)
        if not (node and scope) or len(arguments) != len(node.parameters) or "varargin" in node.parameters:
            raise Uncovered
        aliases: dict[str, Value] = {name: handle.then(f"@{name}") for name in free_variables(node)}
        aliases.update(zip(node.parameters, map(self.passed, arguments)))
        outer = self.frame, self.ends
        self.frame, self.ends = self.new_frame(scope, node, call, aliases), []
        try:
            return self.values(node.body, count)
        finally:
            self.frame, self.ends = outer

    def new_frame(self, scope: Scope, function: Any, call: Expression, aliases: dict[str, Value]) -> Frame:
        if self.frame.callers.count(function) > isinstance(function, tree.Lambda):
            raise Uncovered
        return Frame(scope, (self.frame.owner, call, function), aliases, (*self.frame.callers, function))

    def passed(self, value: Value) -> Value:
        """An argument is computed once."""
        return reusable(self.text, value) if isinstance(value, Operand) else value

    def _truth(self, node: Expression) -> Operand:
        return as_logical(self.text, as_scalar(self.text, self.operand(node)))

    def _lazily(self, symbol: str, first: Operand, second: Callable[[], Operand]) -> Operand:
        text = self.text
        if first.constant is not None:
            return first if bool(first.constant) == (symbol == "|") else second()
        mark = text.mark()
        result = text.variable(first.text)
        with text.block(f"if {'not ' if symbol == '|' else ''}{result}"):
            other = second()
            is_simple = len(text.lines) == mark[0] + 2
            text.assign(result, other.text)
        if not is_simple:
            return number(result, is_logical=True)
        del text.lines[mark[0] :]
        word = symbol if text.is_compiled else "or" if symbol == "|" else "and"
        return number(f"({first.text} {word} {other.text})", is_logical=True)

    def condition(self, node: Expression) -> Operand:
        """The test of `if` or `while`: not empty, and with no zero."""
        value = self._stopping_early(node)
        if value.is_scalar:
            return value
        every = folded(self.text, "&", as_column(value))
        return number(f"({every.text} & ({value.size} > 0))", is_logical=True)

    def _stopping_early(self, node: Expression) -> Operand:
        if not isinstance(node, tree.Binary) or node.operator not in ("|", "&"):
            return as_logical(self.text, self.operand(node))
        left = self._stopping_early(node.left)
        if left.is_scalar or isinstance(left.size, str):
            first = as_scalar(self.text, left)
            return self._lazily(node.operator, first, lambda: as_scalar(self.text, self._stopping_early(node.right)))
        return arithmetic.binary(self.text, node.operator, left, self._stopping_early(node.right))
