"""Calls inside a kernel: of builtins, handles and anonymous functions."""

import math
from abc import abstractmethod
from dataclasses import replace
from typing import Any

from nntoolbox.porting.analysis.program import Callee
from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.compiling import kernel_builtins, kernel_classes, slabs
from nntoolbox.porting.compiling.callees import callee_of, function_or_none, lambda_of
from nntoolbox.porting.compiling.kernel_expressions import ExpressionKernel, Frame, Pack, Value
from nntoolbox.porting.compiling.kernel_places import field_list, is_listed, is_local
from nntoolbox.porting.compiling.kernel_text import Uncovered
from nntoolbox.porting.compiling.kernel_variables import Part
from nntoolbox.porting.compiling.nests import CALL
from nntoolbox.porting.compiling.operands import Operand, constant, reusable
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression
from nntoolbox.porting.writing.expressions import free_variables

_EXPANDING = ("plus", "minus", "times", "rdivide", "power", "max", "min")
_MOST_ARGUMENTS = 16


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
        self.text.require(kind == "cell" and math.prod(shape) <= _MOST_ARGUMENTS)
        return [self.loaded(Part((*holder.path, "{}"), at)) for at in range(math.prod(shape))]

    def _called(self, function: Value | None, call: Expression, arguments: list[Value], count: int) -> list[Value]:
        if isinstance(function, Part):
            kind, *found = self.variables.assumed(function.path)
            if kind == "anonymous":
                return self._anonymous(function, call, arguments, count)
            function = callee_of(found[0], self.scopes) if kind == "function" else None
        elif isinstance(function, Callee) and not (function.definition or function.declared):
            function = self.named(function.name)
        if not isinstance(function, Callee):
            raise Uncovered
        if function.definition or not all(map(_is_number, arguments)):
            self.text.count(CALL)
        if function.definition:
            return self.inlined(function, call, arguments, count)
        if function.name == "feval" and arguments:
            first = self.named(arguments[0]) if isinstance(arguments[0], str) else arguments[0]
            return self._called(first, call, arguments[1:], count)
        if function.name == "bsxfun" and len(arguments) == 3 and getattr(arguments[0], "name", "") in _EXPANDING:
            return self._called(arguments[0], call, arguments[1:], count)
        return self._builtin(function.name, call, arguments, count)

    def _builtin(self, name: str, call: Expression, arguments: list[Value], count: int) -> list[Value]:
        if count and arguments and isinstance(pack := arguments[0], Pack) and name in ("numel", "length", "isempty"):
            return [*kernel_builtins.sizes(self.text, name, count, [len(pack.values), 1], *arguments[1:])]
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
        return self.computed(call, name, count, plain, lambda: kernel_classes.outputs(self.text, name, count, plain))

    def named(self, name: str) -> Callee | None:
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
