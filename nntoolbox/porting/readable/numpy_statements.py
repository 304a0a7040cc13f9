"""A port's statements and functions."""

from nntoolbox.porting.analysis.changes import root_of
from nntoolbox.porting.analysis.kinds import ROW, SCALAR, Kind
from nntoolbox.porting.analysis.program import Callee
from nntoolbox.porting.analysis.scope import Scope, assigned
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Block, Expression, Name, Statement
from nntoolbox.porting.readable.forms import FLOAT, INT, NUMPY_NUMBER, TWO_D, PortedModule, loose
from nntoolbox.porting.readable.numpy_assignments import NumpyAssignments
from nntoolbox.porting.readable.numpy_brackets import is_empty_brackets
from nntoolbox.porting.readable.numpy_calls import counts_outputs
from nntoolbox.porting.readable.numpy_expressions import NumpyExpressions
from nntoolbox.porting.readable.origins import can_count_from_0
from nntoolbox.porting.readable.ported_parameters import Parameters
from nntoolbox.porting.readable.workspace_commands import WorkspaceCommands
from nntoolbox.porting.writing import literals
from nntoolbox.porting.writing.code import ATOM, BIT_OR, Line
from nntoolbox.porting.writing.statements import StatementWriter, trimmed


class NumpyStatements(StatementWriter):
    module: PortedModule
    writer: NumpyExpressions
    assignments: NumpyAssignments
    subject_name = "choice"

    def __init__(self, scope: Scope, module: PortedModule) -> None:
        super().__init__(scope, module)
        self.definitions = self.kinds.definitions[scope]
        self.commands, self.parameters = WorkspaceCommands(self.assignments), Parameters(self.assignments)
        self.start = 0  # Where the lines go that must come first.
        module.new_containers[scope] = self._new_containers()

    def writers(self) -> tuple[NumpyExpressions, NumpyAssignments]:
        writer = NumpyExpressions(self.scope, self.module)
        return writer, NumpyAssignments(writer)

    def _new_containers(self) -> dict[str, str]:
        """The cells and structs that are made by assigning their parts. They start empty, and not as None or `[]`."""
        statements = list(tree.walk(self.scope.body, tree.Assign))
        blank = {root_of(each.targets[0]) for each in statements if is_empty_brackets(each)}
        unset = {name for each in self.writer.changes.order for name in each.unset}
        sorts: dict[str, set[str]] = {}
        for statement in [each for each in statements if not is_empty_brackets(each)]:
            for target in statement.targets:
                first = next(iter(tree.root_and_steps(target)[1]), None)
                sort = {tree.Brace: "Cell", tree.Field: "Struct"}.get(type(first), "")
                sorts.setdefault(root_of(target), set()).add("" if statement in self.module.kept else sort)
        barred = self.writer.asked_for.union(
            self.scope.shared, self.scope.given, *self.scope.cleared.values(), *self.scope.loaded.values()
        )
        return {
            name: sort
            for name in sorted((blank | unset) - barred)
            for sort in sorts.get(name, ())
            if sort and len(sorts[name]) == 1 and not (name in blank and self._is_read_blank(name))
        }

    def _is_read_blank(self, name: str) -> bool:
        roots = {tree.root_and_steps(each)[0] for each in self.definitions.made}
        reads = [each for each in self.definitions.reaching if each.name == name and each not in roots]
        return self.scope.is_open or any(self.kinds.of(each).class_name not in ("cell", "struct") for each in reads)

    def unset(self, names: tuple[str, ...] | list[str]) -> None:
        """What a loop will grow starts empty where NumPy or a Cell can grow it, and otherwise as None."""
        here = self.writer.here
        if names is not here.unset:
            return super().unset(names)
        made = {root_of(each.base) for each in self.assignments.preallocation.before(here)}
        cells, arrays = self.module.new_containers[self.scope], self.module.new_arrays.get(self.scope, {})
        for name in names:
            if name in cells or (name in arrays and name not in made):
                empty = self.writer.call(cells[name]) if name in cells else self.writer.np("empty", arrays[name])
                self.add(f"{self.writer.variable(name)} = {empty.text}")
        needed = set(names if self.scope.is_open else self.module.needs_none.get(self.scope, ())) - {
            *made,
            *cells,
            *arrays,
        }
        return super().unset([name for name in names if name in needed])

    def echo(self, label: str, text: str, value: Expression) -> str:
        kind = self.kinds.of(value) if label == "ans" or value in self.kinds.reaching else self.kinds.of_target(value)
        if isinstance(value, Name) and value in self.kinds.reaching:
            self.writer.use(value)
        self.writer.read_names.add(label)
        if (kind.is_scalar and kind.class_name != "network" and kind.class_name != "struct") or kind.is_text:
            return self.writer.call("print", f'"{label} ="', text).text
        return self.writer.call("print", f'"{label} ="', text, r'sep="\n"').text

    def declare(self, statement: tree.Declare) -> None:
        if not self.module.has_plain_globals and self.scope.is_open:
            super().declare(statement)

    def evaluate(self, statement: tree.Evaluate) -> None:
        value, callee = statement.value, self.kinds.callee(statement.value)
        if callee and callee.module and (lines := self._command(statement, callee)) is not None:
            self.add(*lines)
        elif isinstance(value, Name) and value.role is tree.Role.VARIABLE:
            self.add(*[self.echo(value.name, self.writer.text(value), value)] if statement.echoes else [])
        elif self.writer.keeps_answer(value) or self.writer.listed(value) or not isinstance(value, Name | tree.Index):
            super().evaluate(statement)
        else:
            self.add(self._unassigned(value, callee, statement.echoes))

    def _unassigned(self, value: Name | tree.Index, callee: Callee | None, echoes: bool) -> str:
        writer = self.writer
        may_give_nothing = value not in self.kinds.seen and callee and callee.definition and counts_outputs(callee)
        if echoes and may_give_nothing:
            return writer.call("echo", '"ans"', writer.applied(value, 0).text).text
        if echoes and self._shows_a_value(value, callee):
            return self.echo("ans", writer.text(value), value)
        is_call = callee or writer.is_kept or not self.kinds.of(getattr(value, "base", value)).is_numeric
        return writer.applied(value, 0).text if is_call else writer.text(value)

    def _is_preamble(self, statement: Statement) -> bool:
        """Whether it stands at the top of the script, before anything has made a variable."""
        body = self.scope.body
        if self.scope.callee or statement not in body:
            return False
        earlier = [each for each in body[: body.index(statement)] if not isinstance(each, tree.Comment)]
        callees = [self.kinds.callee(each.value) if isinstance(each, tree.Evaluate) else None for each in earlier]
        return all(each and each.module and not each.has("creates") for each in callees)

    def _command(self, statement: tree.Evaluate, callee: Callee) -> list[str] | None:
        """The lines for a builtin that Python spells otherwise, or does without."""
        arguments = tree.call_parts(statement.value)[1]
        if callee.name == "clc" or (callee.name == "clear" and self._is_preamble(statement)):
            return []
        if callee.takes_workspace:
            return None if self.scope.is_open else self.commands.lines(statement, callee, arguments)
        line = None if self.writer.is_kept else self.writer.printing.statement(callee.name, arguments)
        return [line] if line else None

    def _shows_a_value(self, value: Expression, callee: Callee | None) -> bool:
        if callee and callee.is_silent:
            return False
        if value in self.kinds.seen:
            return self.writer.was_seen(value)
        name, _ = tree.call_parts(value)
        if name and name.role is tree.Role.UNKNOWN:
            return False
        return not (callee and callee.reads_count and not (callee.declared and callee.declared.returns))

    def loop(self, statement: tree.For | tree.While) -> None:
        self.add(*self.assignments.preparations(statement))
        super().loop(statement)

    def assign(self, statement: tree.Assign) -> None:
        self.add(*self.assignments.preparations(statement))
        if self.kinds.made.get(statement.targets[0]) in self.module.replaced and not statement.echoes:
            self.module.note(self.kinds.made[statement.targets[0]], 0)
        else:
            super().assign(statement)

    def iterable(self, loop: tree.For) -> str:
        writer, values, kind = self.writer, loop.values, self.kinds.of(loop.values)
        definition = self.kinds.made.get(loop.variable)
        from_0 = definition is not None and can_count_from_0(definition) and definition not in self.module.valued
        arguments = (
            writer.ranges.arguments(values.limits, -from_0)
            if isinstance(values, tree.Range) and not writer.is_kept
            else None
        )
        if arguments:
            text, form = (
                writer.call(
                    "range", *(arguments[1:] if arguments[0] == "0" and len(arguments) == 2 else arguments)
                ).text,
                INT,
            )
        else:
            text, form = self._elements(loop, kind)
        if definition:
            self.module.note(definition, form)
            self.module.valued.update([] if arguments else [definition])
        return text

    def _elements(self, loop: tree.For, kind: Kind) -> tuple[str, int]:
        writer, values = self.writer, loop.values
        if isinstance(values, tree.Range):
            code = None if writer.is_kept else writer.ranges.row(values)
            return (
                (code.text, NUMPY_NUMBER)
                if code
                else (writer.call("steps", *map(writer.text, values.limits)).text, INT | FLOAT)
            )
        if writer.is_kept or not kind.is_numeric or not kind.fits(ROW | SCALAR):
            return super().iterable(loop), loose(self.kinds.of_target(loop.variable))
        if (
            isinstance(values, tree.Matrix)
            and len(values.rows) == 1
            and (table := writer.arrays.table(values, is_flat=True))
        ):
            return table, INT if all(map(writer.is_int, values.rows[0])) else FLOAT | INT
        code = writer.flattened(writer.code(values))
        is_changed = code.view_of in assigned(loop.body, only_parts=True)
        return f"{code.within(ATOM)}.copy()" if is_changed else code.text, NUMPY_NUMBER

    def case(self, text: str, subject: Expression, case: Expression) -> str:
        kind = self.kinds.of(subject)
        choices = (
            [each for row in case.rows for each in row] if isinstance(case, tree.Matrix) and case.is_cell else [case]
        )
        kinds = [self.kinds.of(each) for each in choices]
        are_numbers = all(each.is_real and each.is_scalar for each in (kind, *kinds))
        if self.writer.is_kept or not choices or not (are_numbers or all(each.is_text for each in (kind, *kinds))):
            return super().case(text, subject, case)
        texts = [self.writer.code(each).within(BIT_OR) for each in choices]
        return f"{text} == {texts[0]}" if len(texts) == 1 else f"{text} in ({', '.join(texts)})"

    def attempt(self, statement: tree.Try) -> None:
        if statement.variable and statement.variable in self.kinds.made:
            self.module.note(self.kinds.made[statement.variable], TWO_D)
            self.writer.read_names.add(statement.variable.name)
        super().attempt(statement)

    def returning(self) -> str:
        if self.scope.callee or self.module.is_notebook:
            return super().returning()
        return f"return {self.writer.workspace()}" if self.scope.is_open else f"return {self.names('locals')}()"

    def output(self, name: str) -> str:
        self.writer.read_names.add(name)
        self.writer.may_read_unset(name, name in self.optional_outputs())
        if final := self.definitions.at_end.get(name):
            self.module.valued.update(final.leaves())
        return super().output(name)

    def counts_outputs(self, callee: Callee) -> bool:
        return counts_outputs(callee)

    def more_keywords(self) -> list[str]:
        return []

    def signature(self, callee: Callee, definition: tree.Function) -> list[str]:
        needed = self.parameters.count_needed(callee, definition) if callee.is_handled else 0
        signature = super().signature(callee, definition)
        return [each.removesuffix("=None") for each in signature[:needed]] + signature[needed:]

    def optional_outputs(self) -> list[str]:
        callee, outputs = self.scope.callee, super().optional_outputs()
        is_plain = callee and not callee.checks_outputs and not self.scope.is_open and "varargout" not in outputs
        return outputs[callee.fewest_outputs :] if callee and is_plain else outputs

    def leave(self) -> None:
        """Python objects by itself to returning a variable with no value, unless it started as None to be grown."""
        callee = self.scope.callee
        if callee and callee.definition and not callee.checks_outputs:
            may_be_none = callee.unlikely_outputs & self.module.needs_none.get(self.scope, set())
            for name in [each for each in callee.definition.outputs if each not in self.optional_outputs()]:
                if name in self.scope.never_set.get(self.writer.here, ()):
                    self.add(f'raise ValueError("the output {name} was not set")')
                    return
                if name in may_be_none:
                    self.add(f'assert {self.writer.variable(name)} is not None, "the output {name} was not set"')
        super().leave()

    def heading(self, body: Block) -> Block:
        """The comments that open a function are its help text."""
        count = next((at for at, each in enumerate(body) if not isinstance(each, tree.Comment)), len(body))
        comments = [each.text for each in body[:count] if isinstance(each, tree.Comment)]
        count = comments.index(None) if None in comments else count
        if text := literals.docstring([each or "" for each in comments[:count]]):
            self.add(text)
        self.start = len(self.lines)
        return trimmed(body[count:] if text else body)

    def opening(self, definition: tree.Function) -> None:
        assert self.scope.callee
        lines = self.parameters.settled(self.scope.callee)
        super().opening(definition)
        self.add(*lines)

    def count_given(self, names: list[str]) -> str:
        named = [each for each in names if each[0] != "*"]
        terms = (
            [f"sum(each is not None for each in ({', '.join(named)}{',' if len(named) == 1 else ''}))"] if named else []
        )
        return " + ".join(terms + (["len(varargin)"] if "*varargin" in names else [])) or "0"

    def copy_argument(self, name: str) -> None:
        if copy := self.parameters.copy(name):
            self.add(f"{self.names.variable(name)} = {copy}")

    def _declarations(self) -> list[str]:
        scope, lines = self.scope, []
        if scope.is_open and not scope.callee:
            outer = sorted(scope.variables - scope.shared.keys())
        else:
            declared = [
                name for name, word in scope.shared.items() if word == "global" and self.module.has_plain_globals
            ]
            outer = [name for name in declared if name in assigned(scope.body)]
        if outer and (scope.callee or not self.module.is_notebook):
            lines += literals.global_lines(list(map(self.names.variable, outer)))
        if unbound := sorted(self.writer.unbound - {*scope.given, *scope.shared}):
            lines.append(" = ".join([*map(self.names.variable, unbound), "None"]))
        return lines

    def finish(self) -> list[Line]:
        """Add what must stand first, now that the rest is known."""
        scope = self.scope
        self.lines[self.start : self.start] = [Line(self.indent + each) for each in self._declarations()]
        if scope.callee and not scope.is_open:
            counters = [each.variable.name for each in tree.walk(scope.body, tree.For)]
            needed = {*self.writer.read_names, *scope.shared, *scope.given, *counters}
            self.module.unread[scope] = set(assigned(scope.body)) - needed
        return self.lines

    def function(self) -> list[Line]:
        super().function()
        return self.finish()

    def script(self) -> list[Line]:
        self.writer.here = tree.Comment(None)
        self.block(trimmed(self.scope.body))
        return self.finish()
