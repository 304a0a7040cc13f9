"""Expressions inside a kernel."""

import contextlib
import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from nntoolbox.porting.analysis.program import Callee
from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.compiling import kernel_classes, kernel_complex, kernel_operators, slabs
from nntoolbox.porting.compiling.call_outs import called_out
from nntoolbox.porting.compiling.kernel_places import INTEGERS, LIST_STEPS, PAGES, is_listed, is_shared
from nntoolbox.porting.compiling.kernel_reductions import as_column, folded
from nntoolbox.porting.compiling.kernel_storing import Variables
from nntoolbox.porting.compiling.kernel_text import Length, Uncovered, add, at_most, times
from nntoolbox.porting.compiling.kernel_variables import Part, View
from nntoolbox.porting.compiling.nests import NODE, Nest
from nntoolbox.porting.compiling.operands import (
    Operand,
    as_logical,
    as_scalar,
    as_whole,
    bare,
    constant,
    literal_of,
    number,
    stored,
    whole,
)
from nntoolbox.porting.compiling.picking import Subscript
from nntoolbox.porting.compiling.steps import root_named
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name, Role
from nntoolbox.porting.writing.expressions import free_variables


@dataclass(frozen=True)
class Pack:
    """The `varargin` of a call."""

    values: list["Value"]


@dataclass(frozen=True)
class NewStruct:
    """What `struct(...)` gives, until it is assigned."""

    fields: dict[str, "Value"]


@dataclass(frozen=True)
class NewCell:
    """What `cell(m, n)` or `{}` gives, until it is assigned."""

    rows: Length
    columns: Length


@dataclass(frozen=True)
class Closure:
    """An anonymous function, with the variables that it has captured."""

    node: tree.Lambda
    scope: Scope
    captured: dict[str, "Value"]


# A `Part` is a struct, a cell or a function handle.
Value = Operand | slabs.Slab | Part | Pack | NewStruct | NewCell | Closure | Callee | str
_ARRAY_OPERATION = 6  # What the general code takes over small arrays, in operations on numbers.
_MATRIX_OPERATORS = {"*": "mtimes", "\\": "mldivide", "/": "mrdivide", "^": "mpower"}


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
    given: set[str] = field(default_factory=set)  # The parameters that have arguments.
    assigned: set[str] = field(default_factory=set)  # The variables that may have values by this line.
    returned: str = ""  # The flag that `return` sets inside a loop.


class ExpressionKernel(ABC):
    def __init__(self, nest: Nest, variables: Variables) -> None:
        self.nest, self.variables, self.text = nest, variables, variables.text
        self.frame = Frame(nest.scope)
        self.scopes = dict(nest.writer.kinds.functions)
        self.ends: list[Length] = []

    @abstractmethod
    def called(self, function: "Value | None", call: Expression, count: int) -> list[Value]: ...

    @abstractmethod
    def named(self, name: str) -> Callee | None: ...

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
        is_slow = isinstance(value, Operand) and (value.kind in INTEGERS or not value.is_scalar)
        self.text.count(_ARRAY_OPERATION if is_slow else NODE)
        return value

    def values(self, node: Expression, count: int) -> list[Value]:
        name, _ = tree.call_parts(node)
        found: list[Value]
        if name and name.role is Role.FUNCTION:
            found = self.called(self.frame.scope.callees.get(name), node, count)
        elif name and name.role is Role.UNKNOWN:
            found = self.called(self.named(name.name), node, count)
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
                return self._range(node, list(map(self.operand, limits)))
            case tree.Matrix(rows, False):
                self.text.require_small(sum(map(len, rows)))
                return kernel_classes.brackets(self.text, [list(map(self._bracketed, row)) for row in rows])
            case tree.Matrix([], True):
                return NewCell(0, 0)
            case tree.Lambda():
                return Closure(node, self.frame.scope, {name: self._captured(name) for name in free_variables(node)})
            case tree.Handle() if node in self.frame.scope.callees:
                return self.frame.scope.callees[node]
        raise Uncovered

    def _captured(self, name: str) -> Value:
        """A call's own variable may change later. Those of the nest cannot, since it is not assigned to them."""
        value = self.reference(Name(name))
        if not isinstance(value, Part) or name in self.frame.aliases:
            return value
        self.text.require(not is_shared(value.path))
        return stored(self.text, self.as_array(self.loaded(value))) if self.frame.callers else value

    def _range(self, node: Expression, limits: list[Operand]) -> Value:
        return self.computed(node, "colon", 1, limits, lambda: [kernel_operators.colon(self.text, node, limits)])[0]

    def _bracketed(self, node: Expression) -> Operand:
        """In `[pop.cost]`, one field of all the structs, side by side as they lie in their buffer."""
        match node:
            case tree.Field(Name(role=Role.VARIABLE) as base, tree.Text(name)):
                holder = self.reference(base)
                found = self.variables.assumed(holder.path) if isinstance(holder, Part) else None
                if isinstance(holder, Part) and found and found[0] == "structs":
                    return self.variables.side_by_side(holder.then("()"), name, times(*found[1:]))
        return self.array(node)

    def root(self, name: str) -> Part:
        if name in self.frame.borrowed:
            return self.frame.borrowed[name]
        root = root_named(name, self.frame.scope, self.frame.owner)
        if root[0] == "nested":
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
                holder = self.reference(base)
                if not isinstance(holder, Pack):
                    return self.element(holder, "cell", arguments)
                [position] = self.subscripts(arguments[:1], len(holder.values), 1)
                if len(arguments) > 1 or not position or position.is_logical:
                    raise Uncovered
                self.text.require(0 < literal_of(position) <= len(holder.values))
                return holder.values[literal_of(position) - 1]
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
        lengths = [rows, columns] if len(arguments) == 2 else [times(rows, columns)]
        if is_listed(holder.path):
            raise Uncovered
        places = list(map(self.one_place, self.subscripts(arguments, rows, columns), lengths))
        position = self.text.length(add(places[0], times(places[1], rows)) if places[1:] else places[0])
        return Part((*holder.path, LIST_STEPS[kind]), position)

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
            position = add(position, times(self.one_place(subscript, length), math.prod(lengths[:at])))
        return Part((*holder.path, PAGES), self.text.length(position))

    def all_pages(self, holder: Part) -> tuple[View, list[int]]:
        """The elements as one column, and the array's size."""
        _, *shape = self.variables.assumed(holder.path)
        place = self.variables.place((*holder.path, PAGES))
        self.variables.require_present(place)
        return View(place, 0, math.prod(shape), 1), shape

    def folded_pages(self, holder: Part, arguments: list[Expression]) -> View | None:
        """With one subscript or two, the pages stand side by side."""
        if len(arguments) not in (1, 2) or is_listed(holder.path):
            return None
        view, shape = self.all_pages(holder)
        return replace(view, rows=shape[0], columns=math.prod(shape[1:]))

    def one_place(self, subscript: Subscript, length: Length) -> Length:
        if subscript is None or subscript.is_logical or not length:
            raise Uncovered
        return add(as_whole(self.text, subscript, 1, length), -1)

    def subscripts(self, arguments: list[Expression], rows: Length, columns: Length) -> list[Subscript]:
        """Those of a matrix. Any after the second must pick its one page."""
        found: list[Subscript] = []
        lengths = [rows, columns, *[1] * len(arguments)] if len(arguments) > 1 else [times(rows, columns)]
        for argument, length in zip(arguments, lengths):
            outer, self.ends = self.ends, [length]
            try:
                found.append(None if isinstance(argument, tree.Colon) else bare(self.text, self._subscript(argument)))
            finally:
                self.ends = outer
        for each in filter(None, found[2:]):
            self.one_place(each, 1)
        self.text.require(not found[2:] or at_most(1, times(rows, columns)))
        return found[:2]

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
            subscripts = self.subscripts(node.arguments, base.rows, base.columns)
            self.text.site = self.frame.owner, node
            part = kernel_classes.indexed(self.text, base, subscripts)
            is_exposed = isinstance(holder, Part) and holder.path in self.variables.experience.changed_by_calls
            return [stored(self.text, part) if is_exposed else part]
        if isinstance(base, Part) and self.variables.assumed(base.path)[0] == "structs":
            return [self.loaded(self.element(base, "structs", node.arguments))]
        if isinstance(base, Part) and self.variables.assumed(base.path)[0] == "paged":
            if folded_view := self.folded_pages(base, node.arguments):
                subscripts = self.subscripts(node.arguments, folded_view.rows, folded_view.columns)
                self.text.require(len(subscripts) == 2 or all(each and each.is_scalar for each in subscripts))
                return [kernel_classes.indexed(self.text, folded_view.operand, subscripts)]
            return [self._from_pages(base, self.paged_subscripts(base, node.arguments))]
        outer, self.ends = self.ends, []
        try:
            return self.called(base, node, count)
        finally:
            self.ends = outer

    def _from_pages(self, holder: Part, subscripts: list[Subscript]) -> Value:
        if self.is_one_page(subscripts):
            return kernel_classes.indexed(self.text, self.variables.read(self.page(holder, subscripts)), subscripts[:2])
        view, shape = self.all_pages(holder)
        self.text.require(view.place.layout.kind != "complex")
        slab = slabs.picked(self.text, view.operand, shape, subscripts)
        return slab._replace(elements=replace(slab.elements, kind=view.place.layout.kind))

    def _binary(self, node: Expression, symbol: str, left: Operand, right: Operand) -> Value:
        def write() -> list[Operand]:
            return [kernel_classes.binary(self.text, symbol, left, right)]

        if symbol in _MATRIX_OPERATORS:
            return self.computed(node, _MATRIX_OPERATORS[symbol], 1, [left, right], write)[0]
        return write()[0]

    def computed(
        self, call: Expression, name: str, count: int, arguments: list[Any], write: Callable[[], list[Operand]]
    ) -> list[Value]:
        """By the kernel itself if it can, or else by the builtin."""
        mark, site = self.text.mark(), (self.frame.owner, call, name)
        self.text.site = site
        with contextlib.suppress(Uncovered):
            if len(found := write()) >= count:
                return [*found]
        self.text.undo(mark)
        return [*called_out(self.text, self.variables.experience, site, name, count, arguments)]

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
