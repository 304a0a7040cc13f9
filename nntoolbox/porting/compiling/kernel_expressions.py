"""Expressions inside a kernel. Calls of the user's functions are written out where they are made."""

import contextlib
import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from nntoolbox.porting.analysis.program import Callee
from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.compiling import kernel_builtins, kernel_classes, kernel_complex, kernel_operators, slabs
from nntoolbox.porting.compiling.call_outs import called_out
from nntoolbox.porting.compiling.callees import callee_of, function_or_none, lambda_of
from nntoolbox.porting.compiling.kernel_places import PAGES, field_list, is_listed, is_local
from nntoolbox.porting.compiling.kernel_reductions import as_column, folded
from nntoolbox.porting.compiling.kernel_text import Length, Uncovered, add, times
from nntoolbox.porting.compiling.kernel_variables import Part, Variables, View
from nntoolbox.porting.compiling.nests import CALL, NODE, Nest
from nntoolbox.porting.compiling.operands import (
    Operand,
    as_logical,
    as_scalar,
    as_whole,
    bare,
    constant,
    number,
    reusable,
    stored,
    whole,
)
from nntoolbox.porting.compiling.picking import Subscript
from nntoolbox.porting.compiling.steps import root_named
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name, Role
from nntoolbox.porting.writing.expressions import free_variables

Value = Operand | slabs.Slab | Part | Callee | str  # A `Part` is a struct, a cell or a function handle.
_ARRAY_OPERATION = 4  # What the general code takes over small arrays, in operations on numbers.
_MATRIX_OPERATORS = {"*": "mtimes", "\\": "mldivide", "/": "mrdivide", "^": "mpower"}
_EXPANDING = ("plus", "minus", "times", "rdivide", "power", "max", "min")


@dataclass
class Frame:
    """The nest's own scope, or one call. `aliases` are the names that stand for one value throughout."""

    scope: Scope
    owner: Any = "own"
    aliases: dict[str, Value] = field(default_factory=dict)
    callers: tuple[Any, ...] = ()  # The functions that it is inside.
    counted: dict[str, tree.For] = field(default_factory=dict)  # The latest loop over each name.
    settled: set[tree.Statement] = field(default_factory=set)  # The assignments that make aliases.
    borrowed: dict[str, Part] = field(default_factory=dict)  # Arguments that it changes where its caller has them.
    returned: str = ""  # The flag that `return` sets inside a loop.


def _is_number(value: Value) -> bool:
    return isinstance(value, Operand) and value.is_scalar


class ExpressionKernel(ABC):
    def __init__(self, nest: Nest, variables: Variables) -> None:
        self.nest, self.variables, self.text = nest, variables, variables.text
        self.frame = Frame(nest.scope)
        self.scopes = dict(nest.writer.kinds.functions)
        self.ends: list[Length] = []

    @abstractmethod
    def inlined(self, callee: Callee, call: Expression, arguments: list[Value], count: int) -> list[Value]: ...

    def operand(self, node: Expression) -> Operand:
        """Doubles or logicals."""
        value = self.array(node)
        self.text.require(value.kind in ("", "complex"))
        return bare(self.text, value)

    def array(self, node: Expression) -> Operand:
        """An operand of any kind."""
        return self.as_array(self.value(node))

    def as_array(self, value: Value) -> Operand:
        if isinstance(value, str):
            return kernel_classes.characters(self.text, value)
        if not isinstance(value, Operand):
            raise Uncovered
        return value

    def number(self, node: Expression) -> Operand:
        """An operand for which `true` is as good as 1."""
        if isinstance(node, Name) and node.role is Role.VARIABLE:
            part = self.reference(node)
            if isinstance(part, Part) and not self.variables.assumed(part.path):
                self.text.count(NODE)
                return self.variables.read(part, is_any_class=True)
        return self.array(node)

    def value(self, node: Expression) -> Value:
        value = self.values(node, 1)[0]
        self.text.count(_ARRAY_OPERATION if isinstance(value, Operand) and not value.is_scalar else NODE)
        return value

    def values(self, node: Expression, count: int) -> list[Value]:
        name, arguments = tree.call_parts(node)
        found: list[Value]
        if name and name.role is Role.FUNCTION:
            found = self._called(self.frame.scope.callees.get(name), node, self._arguments(arguments), count)
        elif name and name.role is Role.UNKNOWN:
            found = self._called(self._named(name.name), node, self._arguments(arguments), count)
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
            case tree.Number(value):
                return kernel_complex.literal(value)
            case tree.Text(text, False):
                return text
            case Name() | tree.Field() | tree.Brace():
                return self.loaded(self.reference(node))
            case tree.End() if self.ends:
                return whole(self.ends[-1])
            case tree.Unary(symbol, operand):
                return kernel_classes.unary(self.text, symbol, (self.number if symbol == "~" else self.array)(operand))
            case tree.Binary("&&" | "||" as symbol, left, right):
                return self._lazily(symbol[0], self._truth(left), lambda: self._truth(right))
            case tree.Binary(symbol, left, right):
                return self._binary(node, symbol, self.number(left), self.number(right))
            case tree.Range(limits):
                return kernel_operators.colon(self.text, list(map(self.operand, limits)))
            case tree.Matrix(rows, False):
                self.text.require_small(sum(map(len, rows)))
                return kernel_classes.brackets(self.text, [list(map(self.array, row)) for row in rows])
            case tree.Handle() if node in self.frame.scope.callees:
                return self.frame.scope.callees[node]
        raise Uncovered

    def root(self, name: str) -> Part:
        if name in self.frame.borrowed:
            return self.frame.borrowed[name]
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
        if is_listed(holder.path):
            raise Uncovered
        places = list(map(self._one_place, self.subscripts(arguments, rows, columns), lengths))
        position = self.text.length(add(places[0], times(places[1], rows)) if places[1:] else places[0])
        return Part((*holder.path, "{}" if kind == "cell" else "()"), position)

    def paged_subscripts(self, holder: Part, arguments: list[Expression]) -> list[Subscript]:
        lengths = self.variables.assumed(holder.path)[1:]
        if is_listed(holder.path) or len(arguments) != len(lengths):
            raise Uncovered
        return [self.subscripts([argument], length, 1)[0] for argument, length in zip(arguments, lengths)]

    @staticmethod
    def is_one_page(subscripts: list[Subscript]) -> bool:
        return all(each and (each.is_scalar or isinstance(each.size, str)) for each in subscripts[2:])

    def page(self, holder: Part, subscripts: list[Subscript]) -> Part:
        """That of `x(i, j, k)`."""
        lengths, position = self.variables.assumed(holder.path)[3:], add(0)
        for at, (subscript, length) in enumerate(zip(subscripts[2:], lengths)):
            position = add(position, times(self._one_place(subscript, length), math.prod(lengths[:at])))
        return Part((*holder.path, PAGES), self.text.length(position))

    def all_pages(self, holder: Part) -> tuple[View, list[int]]:
        """The elements as one column, and the array's size."""
        _, *shape = self.variables.assumed(holder.path)
        place = self.variables.place((*holder.path, PAGES))
        self.variables.require_present(place)
        return View(place, 0, math.prod(shape), 1), shape

    def _one_place(self, subscript: Subscript, length: int) -> Length:
        if subscript is None or subscript.is_logical or not length:
            raise Uncovered
        return add(as_whole(self.text, subscript, 1, length), -1)

    def subscripts(self, arguments: list[Expression], rows: Length, columns: Length) -> list[Subscript]:
        if len(arguments) > 2:
            raise Uncovered
        found: list[Subscript] = []
        for argument, length in zip(arguments, [rows, columns] if len(arguments) == 2 else [times(rows, columns)]):
            outer, self.ends = self.ends, [length]
            try:
                found.append(None if isinstance(argument, tree.Colon) else bare(self.text, self._subscript(argument)))
            finally:
                self.ends = outer
        return found

    def _subscript(self, node: Expression) -> Operand:
        value = self.array(node)
        self.text.require(value.kind != "char")  # It may be ':'.
        return value

    def _indexed(self, node: tree.Index, count: int) -> list[Value]:
        holder = self.reference(node.base)
        base = self.loaded(holder, takes_hint=False)
        if isinstance(base, str):
            base = self.variables.read(holder, False) if isinstance(holder, Part) else self.as_array(base)
        if isinstance(base, Operand):
            part = kernel_classes.indexed(self.text, base, self.subscripts(node.arguments, base.rows, base.columns))
            is_exposed = isinstance(holder, Part) and holder.path in self.variables.experience.changed_by_calls
            return [stored(self.text, part) if is_exposed else part]
        if isinstance(base, Part) and self.variables.assumed(base.path)[0] == "structs":
            return [self.loaded(self.element(base, "structs", node.arguments))]
        if isinstance(base, Part) and self.variables.assumed(base.path)[0] == "paged":
            return [self._from_pages(base, self.paged_subscripts(base, node.arguments))]
        outer, self.ends = self.ends, []
        try:
            return self._called(base, node, self._arguments(node.arguments), count)
        finally:
            self.ends = outer

    def _from_pages(self, holder: Part, subscripts: list[Subscript]) -> Value:
        if self.is_one_page(subscripts):
            return kernel_classes.indexed(self.text, self.variables.read(self.page(holder, subscripts)), subscripts[:2])
        view, shape = self.all_pages(holder)
        self.text.require(view.place.layout.kind != "complex")
        slab = slabs.picked(self.text, view.operand, shape, subscripts)
        return slab._replace(elements=replace(slab.elements, kind=view.place.layout.kind))

    def _arguments(self, nodes: list[Expression]) -> list[Value]:
        return list(map(self.value, nodes))

    def _called(self, function: Value | None, call: Expression, arguments: list[Value], count: int) -> list[Value]:
        if isinstance(function, Part):
            kind, *found = self.variables.assumed(function.path)
            if kind == "anonymous":
                return self._anonymous(function, call, arguments, count)
            function = callee_of(found[0], self.scopes) if kind == "function" else None
        elif isinstance(function, Callee) and not (function.definition or function.declared):
            function = self._named(function.name)
        if not isinstance(function, Callee):
            raise Uncovered
        if function.definition or not all(map(_is_number, arguments)):
            self.text.count(CALL)
        if function.definition:
            return self.inlined(function, call, arguments, count)
        if function.name == "feval" and arguments:
            first = self._named(arguments[0]) if isinstance(arguments[0], str) else arguments[0]
            return self._called(first, call, arguments[1:], count)
        if function.name == "bsxfun" and len(arguments) == 3 and getattr(arguments[0], "name", "") in _EXPANDING:
            return self._called(arguments[0], call, arguments[1:], count)
        return self._builtin(function.name, call, arguments, count)

    def _builtin(self, name: str, call: Expression, arguments: list[Value], count: int) -> list[Value]:
        if count and arguments and isinstance(arguments[0], Part):
            kind, *shape = self.variables.assumed(arguments[0].path)
            if name in kernel_builtins.SIZES:
                shape = shape if kind in ("cell", "structs", "paged") else [1, 1]
                return [*kernel_builtins.sizes(self.text, name, count, shape, *arguments[1:])]
            if name == "isfield" and kind == "struct" and len(arguments) == 2 and isinstance(arguments[1], str):
                fields = None if is_local(arguments[0].path) else self.variables.assumed(arguments[0].path, field_list)
                return [] if fields is None else [constant(arguments[1] in fields)]
        if arguments and isinstance(slab := arguments[0], slabs.Slab):
            first = replace(slabs.as_argument(slab, name, len(arguments)), kind=slab.elements.kind)
            arguments = [first, *arguments[1:]]
        if name == "squeeze" and len(arguments) == count == 1:
            return [self.as_array(arguments[0])]
        plain = [each for each in arguments if isinstance(each, Operand | str)]
        if not count or len(plain) < len(arguments):
            raise Uncovered
        return self._computed(call, name, count, plain, lambda: kernel_classes.outputs(self.text, name, count, plain))

    def _binary(self, node: Expression, symbol: str, left: Operand, right: Operand) -> Value:
        def write() -> list[Operand]:
            return [kernel_classes.binary(self.text, symbol, left, right)]

        if symbol in _MATRIX_OPERATORS:
            return self._computed(node, _MATRIX_OPERATORS[symbol], 1, [left, right], write)[0]
        return write()[0]

    def _computed(
        self, call: Expression, name: str, count: int, arguments: list[Any], write: Callable[[], list[Operand]]
    ) -> list[Value]:
        """By the kernel itself if it can, or else by the builtin."""
        mark = self.text.mark()
        with contextlib.suppress(Uncovered):
            if len(found := write()) >= count:
                return [*found]
        self.text.undo(mark)
        return [
            *called_out(self.text, self.variables.experience, (self.frame.owner, call, name), name, count, arguments)
        ]

    def _named(self, name: str) -> Callee | None:
        """A function that is looked for when it is called. Its file may change, so the kernel checks each time."""
        function = self.variables.named[name] = function_or_none(name)
        return callee_of(function, self.scopes) if function else None

    def _anonymous(self, handle: Part, call: Expression, arguments: list[Value], count: int) -> list[Value]:
        value = self.variables.homes.values_at(handle.path)[0]
        node, scope = lambda_of(value, self.scopes)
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
        self.text.require(not isinstance(value, slabs.Slab))
        return reusable(self.text, value) if isinstance(value, Operand) else value

    def _truth(self, node: Expression) -> Operand:
        return as_logical(self.text, as_scalar(self.text, bare(self.text, self.number(node))))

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
            return as_logical(self.text, bare(self.text, self.number(node)))
        left = self._stopping_early(node.left)
        if left.is_scalar or isinstance(left.size, str):
            first = as_scalar(self.text, left)
            return self._lazily(node.operator, first, lambda: as_scalar(self.text, self._stopping_early(node.right)))
        return kernel_operators.binary(self.text, node.operator, left, self._stopping_early(node.right))
