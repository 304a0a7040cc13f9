"""Calls in a port: their arguments, their counts of outputs, and the forms of what they give."""

from nntoolbox.porting.analysis.kinds import COLUMN, SCALAR, VECTOR
from nntoolbox.porting.analysis.program import Callee
from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Expression, Name, Role
from nntoolbox.porting.readable.forms import (
    ARRAY,
    FLOAT,
    INT,
    NUMBER,
    ONE_D,
    SINGLE,
    TWO_D,
    PortedModule,
    as_seen,
    loose,
)
from nntoolbox.porting.readable.numpy_brackets import Brackets
from nntoolbox.porting.readable.variables import VariableWriter
from nntoolbox.porting.writing import literals
from nntoolbox.porting.writing.code import ATOM, Code, as_list


def counts_outputs(callee: Callee) -> bool:
    """Whether a port's function needs the decorator. Otherwise it returns a plain tuple."""
    if not callee.definition:
        return callee.counts_outputs
    return callee.counts_outputs and (
        callee.is_handled or callee.reads_count or "varargout" in callee.definition.outputs
    )


class CallWriter(VariableWriter):
    def __init__(self, scope: Scope, module: PortedModule) -> None:
        super().__init__(scope, module)
        self.arrays = Brackets(self)
        self.gives_flat_rows: set[Expression] = set()  # Calls of the toolbox that were given a 1-D array.
        self.called: Expression  # The call whose function is being written.

    def _is_call(self, value: Expression) -> bool:
        name, _ = tree.call_parts(value)
        return name is not None and name.role in (Role.FUNCTION, Role.UNKNOWN)

    def _is_unknown(self, base: Expression) -> bool:
        return isinstance(base, Name) and base.role is not Role.VARIABLE

    def form_given(self, call: Expression, target: Expression | None = None, position: int = 0) -> int:
        """The forms of what a function or a helper gives: its value, or its output for `target`."""
        callee = self.kinds.callee(call)
        if final := self.kinds.final_definition(callee, position):
            return self.form_at(final)
        if isinstance(call, tree.Unary | tree.Binary | tree.Range | tree.Matrix):
            return FLOAT | TWO_D
        kind, place = (self.kinds.of_target(target), (target, "after")) if target else (self.kinds.of(call), call)
        events = self.events(place)
        if not callee or not callee.declared or callee.has("calls") or callee.name == "deal":
            return loose(kind, events)
        is_toolbox = callee.module == "nntoolbox"
        form = as_seen(events, INT if kind.is_count else FLOAT if is_toolbox else INT | FLOAT)
        may_flatten = is_toolbox and callee.declared.returns != "filled"
        if may_flatten and (call in self.gives_flat_rows or not self.was_seen(place)):
            return form | ONE_D | TWO_D | (SINGLE if kind.shape & SCALAR and not kind.is_scalar else 0)
        return form

    def _anonymous_body(self, body: Expression, defaults: list[str]) -> str:
        if (callee := self.kinds.callee(body)) and callee.definition:
            callee.is_handled = True
        return super()._anonymous_body(body, defaults)

    def applied(self, value: Name | tree.Index, count: int | str = 1) -> Code:
        is_called = isinstance(value, tree.Index) and not self._is_unknown(value.base) and not self.is_kept
        if is_called and isinstance(value, tree.Index) and not isinstance(count, str):
            called = self.kinds.of(value.base).class_name
            if called in ("function_handle", "network"):
                texts = (
                    self._toolbox_arguments(value, value.arguments)
                    if called == "network"
                    else self.items(value.arguments)
                )
                function = self.indexed(value.base)
                return Code(f"{function}({', '.join(texts)})", ATOM, loose(self.kinds.of(value), self.events(value)))
        self.called = value
        return super().applied(value, count)

    def unknown_call(self, name: Name, arguments: list[Expression], wanted: list[str]) -> Code:
        is_counted = wanted != ["nargout=nargout"]
        return super().unknown_call(name, arguments, [] if is_counted else wanted)

    def _gives_a_column(self, call: Expression) -> bool:
        targets = self.here.targets if isinstance(self.here, tree.Assign) and self.here.value is call else []
        results = list(map(self.kinds.of_target, targets)) if len(targets) > 1 else [self.kinds.of(call)]
        return any(each.is_numeric and each.shape & COLUMN for each in results)

    def _toolbox_arguments(self, call: Expression, arguments: list[Expression]) -> list[str]:
        """The toolbox gives a vector back with one dimension if it was given one, which a column must not lose."""
        keeps_2d, texts = self._gives_a_column(call), []
        for each in arguments:
            if self.listed(each):
                texts += self.items([each])
                continue
            code = self.literal(each, is_flat=not keeps_2d) or self.code(each)
            if code.flat and code.form == FLOAT:
                code = Code(code.flat.text)  # It takes an array of one element as it is.
            elif code.form & ONE_D and self.kinds.of(each).is_numeric:
                code = self.as_matrix(code) if keeps_2d else code
                self.gives_flat_rows.update([] if keeps_2d else [call])
            texts.append(code.text)
        return texts

    def _plot_arguments(self, arguments: list[Expression]) -> list[str]:
        """Vectors that are plotted against each other need not stay columns."""
        shapes = [kind for kind in map(self.kinds.of, arguments) if kind.is_numeric and not kind.is_scalar]
        is_curve = len(shapes) > 1 and all(each.fits(VECTOR) for each in shapes)
        texts = []
        for each in arguments:
            code = None if self.listed(each) else self.literal(each, is_flat=True) or self.code(each)
            code = code.flat if code and code.flat and is_curve and code.form & ARRAY else code
            texts.append(code.text if code else self.items([each])[0])
        return texts

    def literal(self, value: Expression, is_flat: bool) -> Code | None:
        """Brackets as a Python list, which the toolbox and the plots take."""
        if isinstance(value, tree.Text):
            return Code(literals.quoted(value.value))
        if not isinstance(value, tree.Matrix) or self.is_kept:
            return None
        parts = [each for row in value.rows for each in row]
        if not parts:
            return Code("[]")
        if value.is_cell:
            are_names = len(value.rows) == 1 and all(isinstance(each, tree.Text) for each in parts)
            return Code(as_list([literals.quoted(getattr(each, "value", "")) for each in parts])) if are_names else None
        table = self.arrays.table(value, is_flat) if len(parts) > 1 else None
        return Code(table, ATOM, ONE_D if len(value.rows) == 1 and is_flat else TWO_D) if table else None

    def function_call(self, name: Name, arguments: list[Expression], count: int | str) -> Code:
        callee, call = self.scope.callees.get(name), self.called
        if callee is None or isinstance(count, str) or self.own_file(name, arguments):
            return super().function_call(name, arguments, count)
        if callee.definition:
            return self._own_call(callee, callee.definition, arguments, count)
        texts = self._builtin_arguments(callee, call, arguments, count) + self.keywords(callee, arguments, count)
        if count == 0 and callee.reads_count and self.keeps_answer(call):
            texts.append("nargout=0")
        return Code(f"{self.names.function(callee)}({', '.join(texts)})")

    def _builtin_arguments(
        self, callee: Callee, call: Expression, arguments: list[Expression], count: int
    ) -> list[str]:
        if callee.module == "nntoolbox":
            return self._toolbox_arguments(call, arguments)
        if callee.has("figures"):
            return self._plot_arguments(arguments)
        if callee.has("reads", "writes", "creates") or (count == 0 and callee.module):
            return [
                literals.quoted(each.value) if isinstance(each, tree.Text) else self.items([each])[0]
                for each in arguments
            ]
        return self.items(arguments)

    def _own_call(self, callee: Callee, definition: tree.Function, arguments: list[Expression], count: int) -> Code:
        texts = self.items(arguments)
        self._note_arguments(callee, definition, arguments)
        if count == 0 and (callee.reads_count or "varargout" in definition.outputs):
            texts.append("nargout=0")
        text = f"{self.names.function(callee)}({', '.join(texts)})"
        gives_tuple = callee.counts_outputs and not counts_outputs(callee)
        return Code(f"{text}[0]" if count == 1 and gives_tuple else text)

    def keywords(self, callee: Callee, arguments: list[Expression], count: int | str) -> list[str]:
        """Asking for a file, or for a number, needs no workspace."""
        is_of_files = callee.name == "exist" and tree.literal_texts(arguments[1:]) in (("file",), ("dir",))
        if callee.module and (is_of_files or callee.name == "input") and not self.scope.is_open:
            return []
        return super().keywords(callee, arguments, count)

    def keeps_answer(self, value: Expression) -> bool:
        """Whether a statement's value must become `ans`. A builtin sees by itself that a result is dropped."""
        return "ans" in self.scope.mentioned and (self.was_seen(value) or value not in self.kinds.seen)

    def _note_arguments(self, callee: Callee, definition: tree.Function, arguments: list[Expression]) -> None:
        is_spread = any(map(self.listed, arguments))
        for parameter, argument in zip(definition.parameters, arguments):
            self.module.note_argument(callee, parameter, NUMBER | ARRAY if is_spread else self.code(argument).form)
        for parameter in definition.parameters if is_spread else ():
            self.module.note_argument(callee, parameter, NUMBER | ARRAY)
