"""Writers whose code reports to `_trial`: the general code for a trial, and the port for its check."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property

from nntoolbox.porting.analysis.changes import root_of
from nntoolbox.porting.analysis.scope import assigned
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Block, Expression, Name, Role, Statement
from nntoolbox.porting.readable.numpy_statements import NumpyStatements
from nntoolbox.porting.writing import literals
from nntoolbox.porting.writing.assignments import AssignmentWriter
from nntoolbox.porting.writing.code import Code
from nntoolbox.porting.writing.expressions import ExpressionWriter, Module, attribute_name
from nntoolbox.porting.writing.statements import StatementWriter

_UNWATCHED = (tree.Number, tree.Text, tree.Colon, tree.End, tree.Lambda, tree.Handle)


class Places:
    """Numbers for expressions, statements and the like, since the worker has no tree."""

    def __init__(self) -> None:
        self.keys: list[Hashable] = []
        self._numbers: dict[Hashable, int] = {}

    def __call__(self, key: Hashable) -> int:
        if key not in self._numbers:
            self._numbers[key] = len(self.keys)
            self.keys.append(key)
        return self._numbers[key]


@dataclass
class WatchedModule(Module):
    places: Places = field(default_factory=Places)


class Recording(StatementWriter):
    """Records what each statement leaves, and lets long loops be cut."""

    @property
    def places(self) -> Places:
        return self.module.places  # type: ignore[attr-defined, no-any-return]

    def statement(self, statement: Statement) -> None:
        super().statement(statement)
        if isinstance(statement, tree.Assign):
            values = [self.recorded(each) for each in statement.targets if root_of(each)]
            is_whole = all(isinstance(each, Name | tree.Ignored) for each in statement.targets)
            self.add(f"_trial.record({', '.join([str(self.places(statement)), *values])}, with_size={is_whole})")
        elif isinstance(statement, tree.Evaluate):
            self.add(f"_trial.record({self.places(statement)})")

    def recorded(self, target: Expression) -> str:
        return self.writer.variable(root_of(target))

    def echo(self, label: str, text: str, value: Expression) -> str:
        """A port shows values in NumPy's layout, so that text is not compared."""
        super().echo(label, text, value)
        return text.removeprefix("*")

    def condition(self, test: Expression) -> str:
        return f"_trial.test({self.places((self.writer.here, test))}, {super().condition(test)})"

    def case(self, text: str, subject: Expression, case: Expression) -> str:
        return f"_trial.test({self.places((self.writer.here, case))}, {super().case(text, subject, case)})"

    def loop(self, statement: tree.For | tree.While) -> None:
        self.add(f"with _trial.loop({self.places(statement)}):")
        self.indent += "    "
        super().loop(statement)
        self.indent = self.indent[:-4]

    def loop_header(self, statement: tree.For | tree.While) -> str:
        header = super().loop_header(statement)
        if isinstance(statement, tree.While):
            return header.replace("while ", "while _trial.goes_on() and ", 1)
        start, values = header.split(" in ", 1)
        may_end_early = any(each.word != "continue" for each in tree.walk(statement.body, tree.Jump))
        return f"{start} in _trial.passes({values}, makes_last={not may_end_early})"


class Checking(Recording, NumpyStatements):
    def recorded(self, target: Expression) -> str:
        is_container = isinstance(target, Name) and target.name in self.module.new_containers[self.scope]
        if is_container or self.kinds.made.get(target) in self.module.replaced:
            return self.writer.np("empty", "0").text
        if isinstance(target, Name) and self.writer.holds_subscripts(self.kinds.made.get(target)):
            return f"{self.assignments.name_for(target)} + 1.0"
        return self.assignments.name_for(target) if isinstance(target, Name) else super().recorded(target)


class WatchingExpressions(ExpressionWriter):
    places: Places

    def seeing(self, key: Hashable, text: str) -> str:
        return f"_trial.see({self.places(key)}, {text})"

    def code(self, value: Expression) -> Code:
        code = super().code(value)
        if isinstance(value, _UNWATCHED):
            return code
        if isinstance(value, tree.Field) and isinstance(value.base, Name) and value.base.role is Role.VARIABLE:
            owner = self.variable(value.base.name)
            return Code(f'_trial.see_field({self.places(value)}, {owner}, "{attribute_name(value)}", {code.text})')
        return Code(self.seeing(value, code.text))

    def indexed(self, base: Expression) -> str:
        return self.seeing(base, super().indexed(base))

    def function_call(self, name: Name, arguments: list[Expression], count: int | str) -> Code:
        """The arguments of `load` and `eval` pass through the witness, so that they are computed only once."""
        callee = self.scope.callees.get(name)
        if callee and count == 0 and self.here in self.scope.loaded and callee.name == "load":
            witness, place = "see_load", self.places(self.here)
        elif callee and callee.module and callee.name == "eval" and len(arguments) == 1:
            witness, place = "see_code", self.places((name, "code"))
        else:
            return super().function_call(name, arguments, count)
        function, _, keywords = super().function_call(name, [], count).text.partition("(")
        given = f"*_trial.{witness}({', '.join([str(place), *self.items(arguments)])})"
        return Code(f"{function}({given}, {keywords}")

    def listed(self, value: Expression) -> str | None:
        text = super().listed(value)
        return text and f"_trial.see_list({self.places(value)}, {text})"

    def is_part_of_net(self, value: Expression) -> bool:
        return False

    def applied(self, value: Name | tree.Index, count: int | str = 1) -> Code:
        name, code = tree.call_parts(value)[0], super().applied(value, count)
        if name and name.role is Role.EITHER:
            held = self.seeing((name, "held"), self.value_or_none(name))
            return Code(f"({self.seeing(name, held) if name is not value else held}, {code.text})[1]")
        return code


class Watching(Recording):
    """Also notes the class and shape of every value."""

    writer: WatchingExpressions

    def writers(self) -> tuple[ExpressionWriter, AssignmentWriter]:
        writer = WatchingExpressions(self.scope, self.module)
        writer.places = self.places
        return writer, AssignmentWriter(writer)

    def statement(self, statement: Statement) -> None:
        is_attempted = self._goes_on and not self.indent and not isinstance(statement, tree.Comment | tree.Declare)
        if is_attempted:
            names = [literals.quoted(self.writer.variable(each)) for each in assigned([statement])]
            self.add(f"with _trial.attempt({', '.join([self.writer.call('globals').text, *names])}):", "    pass")
            self.indent = "    "
        super().statement(statement)
        self.indent = "" if is_attempted else self.indent

    @cached_property
    def _goes_on(self) -> bool:
        """After a failure. Not where a missing variable could be taken for a function, or was to be loaded."""
        roles = {each.role for each in tree.walk(self.scope.body, Name)}
        return not self.scope.callee and not self.scope.is_open and Role.EITHER not in roles

    def _parts(self, target: Expression) -> dict[Expression, str]:
        """Each container on the way to a target, and the target itself, if looking at them has no effect."""
        root, steps = tree.root_and_steps(target)
        if not isinstance(root, Name) or not steps:
            return {}
        held = self.writer.value_or_none(root)
        parts: dict[Expression, str] = {root: held}
        for count, step in enumerate(steps, 1):
            callees = [self.kinds.callee(each) for each in tree.walk(tree.children(step)[1:])]
            if any(each and not (each.declared and not each.declared.effects) for each in callees):
                break
            if step is not target or not isinstance(step, tree.Index):
                parts[step] = f"_trial.part({', '.join([held, *self.assignments.path(steps[:count])])})"
        return parts

    def assign(self, statement: tree.Assign) -> None:
        arrays = {}
        for target in statement.targets:
            parts = self._parts(target)
            self.add(*[self.writer.seeing(part, text) for part, text in parts.items()])
            if isinstance(target, tree.Index) and target.base in parts:
                self.add(f"_trial.size_before({self.places(target)}, {parts[target.base]})")
                own = isinstance(target.base, Name)
                arrays[target] = self.writer.variable(root_of(target)) if own else parts[target.base]
        super().assign(statement)
        self.add(*[f"_trial.size_after({self.places(target)}, {text})" for target, text in arrays.items()])
        for position, target in enumerate(statement.targets, 1):
            if name := root_of(target):
                self.add(self.writer.seeing((target, "after"), self.writer.variable(name)))
            if name and len(statement.targets) > 1 and not isinstance(target, Name):
                self.add(self.writer.seeing((target, "value"), self.names.fresh(f"_output{position}")))

    def answer(self, statement: tree.Evaluate, text: str, is_silent: bool) -> None:
        is_call = isinstance(statement.value, Name | tree.Index)
        super().answer(statement, self.writer.seeing(statement.value, text) if is_call else text, is_silent)
        if statement in self.scope.loaded:
            workspace = self.writer.workspace()
            for name in sorted(self.scope.variables & self.scope.mentioned):
                self.add(self.writer.seeing((statement, name), f'{workspace}.get("{name}")'))

    def suite(self, header: str, body: Block, first: str = "") -> None:
        if isinstance(loop := self.writer.here, tree.For) and header.startswith("for "):
            first = self.writer.seeing((loop.variable, "after"), self.writer.variable(loop.variable.name))
        super().suite(header, body, first)

    def opening(self, definition: tree.Function) -> None:
        super().opening(definition)
        self.add(*[self.writer.seeing((definition, name), self.writer.variable(name)) for name in self.scope.given])
