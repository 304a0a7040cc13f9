"""Calls inside a kernel: of builtins, handles and anonymous functions."""

import math
from abc import abstractmethod
from dataclasses import replace
from typing import Any

from nntoolbox.matlab.language.function_handles import isvarname
from nntoolbox.porting.analysis.program import Callee
from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.compiling import kernel_builtins, kernel_classes, slabs
from nntoolbox.porting.compiling.callees import callee_of, function_or_none, lambda_of
from nntoolbox.porting.compiling.kernel_draws import size_given
from nntoolbox.porting.compiling.kernel_expressions import (
    Closure,
    ExpressionKernel,
    Frame,
    NewCell,
    NewStruct,
    Pack,
    Value,
)
from nntoolbox.porting.compiling.kernel_places import field_list, is_listed, is_local
from nntoolbox.porting.compiling.kernel_text import Uncovered, add, at_most, times
from nntoolbox.porting.compiling.kernel_variables import Part
from nntoolbox.porting.compiling.nests import CALL
from nntoolbox.porting.compiling.operands import (
    Operand,
    as_scalar,
    cells,
    constant,
    in_buffer,
    number,
    reusable,
    stored,
    whole,
)
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression
from nntoolbox.porting.writing.expressions import free_variables

_EXPANDING = ("plus", "minus", "times", "rdivide", "power", "max", "min")
_MOST_ARGUMENTS = 16
_CLASS_TESTS = {"isstruct": ("struct", "structs"), "iscell": ("cell",), "ischar": ("char",)}


def _class_of(value: Operand | str) -> str:
    return "char" if isinstance(value, str) else value.kind


def _is_number(value: Value) -> bool:
    return isinstance(value, Operand) and value.is_scalar


class CallKernel(ExpressionKernel):
    @abstractmethod
    def inlined(self, callee: Callee, call: Expression, arguments: list[Value], count: int) -> list[Value]: ...

    def called(self, function: Value | None, call: Expression, count: int) -> list[Value]:
        nodes = getattr(call, "arguments", [])
        return self._called(function, call, [value for each in nodes for value in self._listed(each)], count)

    def _listed(self, node: Expression) -> list[Value]:
        """An argument, or all that `c{:}` stands for."""
        if not (isinstance(node, tree.Brace) and [*map(type, node.arguments)] == [tree.Colon]):
            return [self.value(node)]
        holder = self.reference(node.base)
        if isinstance(holder, Pack):
            return holder.values
        if not isinstance(holder, Part) or is_listed(holder.path):
            raise Uncovered
        kind, *shape = self.variables.assumed(holder.path) or [""]
        self.text.require(kind == "cell" and holder.path not in self.variables.resized)
        self.text.require(math.prod(shape) <= _MOST_ARGUMENTS)
        return [self.loaded(Part((*holder.path, "{}"), at)) for at in range(math.prod(shape))]

    def _called(self, function: Value | None, call: Expression, arguments: list[Value], count: int) -> list[Value]:
        if isinstance(function, Closure):
            return self._anonymous(function, call, arguments, count)
        if isinstance(function, Part):
            kind, *found = self.variables.assumed(function.path)
            if kind == "anonymous":
                return self._anonymous(self._closure(function), call, arguments, count)
            function = callee_of(found[0], self.scopes) if kind == "function" else None
        elif isinstance(function, Callee) and not (function.definition or function.declared):
            function = self.named(function.name)
        if not isinstance(function, Callee):
            raise Uncovered
        if function.definition or not all(map(_is_number, arguments)):
            self.text.count(CALL)
        if function.definition:
            return self.inlined(function, call, arguments, count)
        found = self._through_function(function.name, call, arguments, count)
        found = found or self._about_variables(function.name, arguments, count)
        return found or self._builtin(function.name, call, arguments, count)

    def _through_function(self, name: str, call: Expression, arguments: list[Value], count: int) -> list[Value]:
        """The builtins that call a function which they are given."""
        if name == "feval" and arguments:
            first = self.named(arguments[0]) if isinstance(arguments[0], str) else arguments[0]
            return self._called(first, call, arguments[1:], count)
        if name == "bsxfun" and len(arguments) == 3 and getattr(arguments[0], "name", "") in _EXPANDING:
            return self._called(arguments[0], call, arguments[1:], count)
        if name == "arrayfun" and len(arguments) == 2 and count == 1 and not isinstance(arguments[0], str):
            return [self._for_each(arguments[0], call, self.as_array(arguments[1]))]
        return []

    def _about_variables(self, name: str, arguments: list[Value], count: int) -> list[Value]:
        """The builtins for structs, cells and other values that are no operands."""
        if not (count and arguments):
            return []
        first, *others = arguments
        if name == "struct":
            return [self._new_struct(arguments)]
        if name == "cell" and all(isinstance(each, Operand) and not each.kind for each in arguments):
            return [NewCell(*size_given(self.text, arguments))]  # type: ignore[arg-type]
        if name == "exist" and others == ["var"] and self.frame.callers:
            return [self._exists(first)]
        if isinstance(first, Pack) and name in ("numel", "length", "isempty"):
            return [*kernel_builtins.sizes(self.text, name, count, [len(first.values), 1], *others)]
        if name in _CLASS_TESTS and isinstance(first, Operand | str) and not others:
            stored(self.text, self.as_array(first))  # It may fail, or draw.
            return [constant(_class_of(first) in _CLASS_TESTS[name])]
        return self._about_part(name, first, others, count) if isinstance(first, Part) else []

    def _about_part(self, name: str, first: Part, others: list[Value], count: int) -> list[Value]:
        kind, *shape = self.variables.assumed(first.path)
        self.variables.require_list(first.path)
        if name in _CLASS_TESTS and kind != "paged" and first.path not in self.variables.resized and not others:
            return [constant(kind in _CLASS_TESTS[name])]
        if name in kernel_builtins.SIZES:
            shape = shape if kind in ("cell", "structs", "paged") else [1, 1]
            return [*kernel_builtins.sizes(self.text, name, count, shape, *others)]
        if name == "isfield" and kind == "struct" and [*map(type, others)] == [str] and not is_local(first.path):
            fields = self.variables.assumed(first.path, field_list)
            return [] if fields is None else [constant(others[0] in fields)]
        return []

    def _new_struct(self, arguments: list[Value]) -> NewStruct:
        names = [each for each in arguments[::2] if isinstance(each, str) and isvarname(each)]
        self.text.require(2 * len(set(names)) == len(arguments))
        values = [stored(self.text, self.as_array(each)) for each in arguments[1::2]]
        return NewStruct(dict(zip(names, values)))

    def _exists(self, name: Value) -> Operand:
        """Of a parameter, which was given or has yet to be assigned."""
        frame = self.frame
        self.text.require(name in frame.scope.given and isinstance(frame.callers[-1], Callee))
        self.text.require(name in frame.given or name not in frame.assigned)
        return whole(int(name in frame.given))

    def _builtin(self, name: str, call: Expression, arguments: list[Value], count: int) -> list[Value]:
        if arguments and isinstance(slab := arguments[0], slabs.Slab):
            first = replace(slabs.as_argument(slab, name, len(arguments)), kind=slab.elements.kind)
            arguments = [first, *arguments[1:]]
        if name in ("lower", "upper") and [*map(type, arguments)] == [str] and str(arguments[0]).isascii():
            return [getattr(arguments[0], name)()]
        if name == "squeeze" and len(arguments) == count == 1:
            return [self.as_array(arguments[0])]
        plain = [each for each in arguments if isinstance(each, Operand | str)]
        if not count or len(plain) < len(arguments):
            raise Uncovered
        return self.computed(call, name, count, plain, lambda: kernel_classes.outputs(self.text, name, count, plain))

    def named(self, name: str) -> Callee | None:
        """A function that is looked for when it is called. Its file may change, so the kernel checks each time."""
        function = self.variables.named[name] = function_or_none(name)
        return callee_of(function, self.scopes) if function else None

    def _closure(self, handle: Part) -> Closure:
        node, scope = lambda_of(self.variables.homes.values_at(handle.path)[0], self.scopes)
        if not (node and scope):
            raise Uncovered
        return Closure(node, scope, {name: handle.then(f"@{name}") for name in free_variables(node)})

    def _for_each(self, function: Value, call: Expression, array: Operand) -> Operand:
        """`arrayfun`, where each result is a double."""
        text = self.text
        text.require(not array.kind, at_most(1, array.size))
        array, buffer = stored(text, array), text.buffer(float, array.size)
        text.facts = {}  # The function may assign, as a loop's body does.
        with cells(text, array.rows, array.columns) as (row, column):
            element = stored(text, number(array.at(row, column), array.is_logical))
            result = self.as_array(next(iter(self._called(function, call, [element], 1)), ""))
            text.require(not (result.kind or result.is_logical))
            text.assign(f"{buffer}[{add(row, times(column, array.rows))}]", as_scalar(text, result).text)
        return in_buffer(buffer, array.rows, array.columns)

    def _anonymous(self, closure: Closure, call: Expression, arguments: list[Value], count: int) -> list[Value]:
        node, scope = closure.node, closure.scope
        self.text.require(len(arguments) == len(node.parameters), "varargin" not in node.parameters)
        aliases = closure.captured | dict(zip(node.parameters, map(self.passed, arguments)))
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
        self.text.require(not isinstance(value, slabs.Slab | NewCell))
        return reusable(self.text, value) if isinstance(value, Operand) else value
