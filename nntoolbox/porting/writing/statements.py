"""Statements and functions as lines of Python, each of which remembers the MATLAB line that it came from."""

from nntoolbox.matlab.language.workspace import python_name
from nntoolbox.porting.analysis import rules
from nntoolbox.porting.analysis.changes import root_of
from nntoolbox.porting.analysis.program import Callee
from nntoolbox.porting.analysis.scope import Scope, assigned
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Block, Expression, Name, Role, Statement
from nntoolbox.porting.writing import literals
from nntoolbox.porting.writing.assignments import AssignmentWriter
from nntoolbox.porting.writing.code import ADD, Line, indented
from nntoolbox.porting.writing.expressions import ExpressionWriter, Module


class StatementWriter:
    subject_name = "_subject"  # For the value that a `switch` tests.

    def __init__(self, scope: Scope, module: Module) -> None:
        self.scope, self.module, self.kinds, self.names = scope, module, module.kinds, module.names
        self.writer, self.assignments = self.writers()
        self.lines: list[Line] = []
        self.indent = ""

    def writers(self) -> tuple[ExpressionWriter, AssignmentWriter]:
        writer = ExpressionWriter(self.scope, self.module)
        return writer, AssignmentWriter(writer)

    def add(self, *texts: str) -> None:
        for text in texts:
            self.lines += [Line((self.indent + line).rstrip(), self.writer.here) for line in text.split("\n")]

    def block(self, body: Block) -> list[Line]:
        for statement in body:
            self.writer.here = statement
            self.unset(statement.unset)
            start = len(self.lines)
            self.statement(statement)
            start = next((at for at in range(start, len(self.lines)) if self.lines[at].text), len(self.lines))
            if statement.comment and start < len(self.lines):
                comment = " ".join(literals.comment_lines(statement.comment))
                self.lines[start] = Line(f"{self.lines[start].text}  {comment}", statement)
        return self.lines

    def unset(self, names: tuple[str, ...] | list[str]) -> None:
        if own := [self.writer.variable(name) for name in names if name not in self.scope.shared]:
            self.add(" = ".join([*own, "None"]))

    def suite(self, header: str, body: Block, first: str = "") -> None:
        self.add(header + ":")
        self.indent, start = self.indent + "    ", len(self.lines)
        if first:
            self.add(first)
        self.block(trimmed(body))
        if not any(each.is_code for each in self.lines[start:]):
            self.add("pass")
        self.indent = self.indent[:-4]

    def statement(self, statement: Statement) -> None:
        match statement:
            case tree.Comment(None):
                if self.lines and self.lines[-1].text:
                    self.add("")
            case tree.Comment(str(text)):
                self.add(*literals.comment_lines(text))
            case tree.Assign():
                self.assign(statement)
            case tree.Evaluate():
                self.evaluate(statement)
            case tree.If():
                self.branches(statement)
            case tree.For() | tree.While():
                self.loop(statement)
            case tree.Try():
                self.attempt(statement)
            case tree.Jump("return"):
                self.leave()
            case tree.Jump(word):
                self.add(word)
            case tree.Declare():
                self.declare(statement)

    def assign(self, statement: tree.Assign) -> None:
        self.add(*self.assignments.lines(statement))
        for target in statement.targets if statement.echoes else ():
            if name := root_of(target):
                self.add(self.echo(name, self.writer.variable(name), target))

    def echo(self, label: str, text: str, _value: Expression) -> str:
        return self.writer.call("echo", f'"{label}"', text).text

    def declare(self, statement: tree.Declare) -> None:
        if statement.word == "global" and (self.writer.has_own_workspace or not self.scope.callee):
            self.add(f"{self.writer.workspace()}.declare_global({', '.join(map(literals.quoted, statement.names))})")

    def loop(self, statement: tree.For | tree.While) -> None:
        self.suite(self.loop_header(statement), statement.body)

    def loop_header(self, statement: tree.For | tree.While) -> str:
        if isinstance(statement, tree.While):
            return f"while {self.condition(statement.test)}"
        values = self.iterable(statement)
        return f"for {self.writer.variable(statement.variable.name)} in {values}"

    def condition(self, test: Expression) -> str:
        return self.writer.condition(test).text

    def attempt(self, statement: tree.Try) -> None:
        self.suite("try", statement.body)
        problem = self.names.fresh("_problem")
        first = self.writer.call("caught", problem).text
        if statement.variable:
            first = f"{self.writer.variable(statement.variable.name)} = {first}"
        self.suite(f"except {self.names('Exception')} as {problem}", statement.handler, first)

    def evaluate(self, statement: tree.Evaluate) -> None:
        writer, value = self.writer, statement.value
        callee = self.kinds.callee(value)
        if isinstance(value, Name) and value.role is Role.VARIABLE:
            text = writer.variable(value.name)
            self.add(self.echo(value.name, text, value) if statement.echoes else text)
        elif callee and statement in self.scope.cleared and self.scope.callee and not writer.has_own_workspace:
            self.unset([each for each in self.scope.cleared[statement] if each not in ("nargin", "nargout")])
            if tree.literal_texts(tree.call_parts(value)[1]) == ("all",):
                self.add(f'{self.names.function(callee)}("all")')
        elif values := writer.listed(value):
            self.add(self.echo("ans", f"*{values}", value) if statement.echoes else values)
        else:
            code = writer.applied(value, 0) if isinstance(value, Name | tree.Index) else writer.code(value)
            self.answer(statement, code.text, is_silent=bool(callee and callee.is_silent))

    def answer(self, statement: tree.Evaluate, text: str, is_silent: bool) -> None:
        """A value that is not assigned becomes `ans`, if there is one."""
        value = statement.value
        if "ans" in self.scope.mentioned and not is_silent:
            result, ans = self.names.fresh("_result"), self.writer.variable("ans")
            self.add(f"if ({result} := {text}) is not None:", f"    {ans} = {self.writer.call('copy', result).text}")
            if statement.echoes:
                self.add("    " + self.echo("ans", ans, value))
        elif statement.echoes and not is_silent:
            self.add(
                self.echo(value.name if isinstance(value, Name) and value.role is Role.EITHER else "ans", text, value)
            )
        else:
            self.add(text)

    def branches(self, statement: tree.If) -> None:
        subject = ""
        if statement.subject:
            subject = self.writer.text(statement.subject)
            if not subject.isidentifier():
                self.add(f"{self.names.fresh(self.subject_name)} = {subject}")
                subject = self.names.fresh(self.subject_name)
        for position, clause in enumerate(statement.clauses):
            self.writer.here = clause
            if clause.test is None:
                header = "else" if position else "if True"
            else:
                test = (
                    self.case(subject, statement.subject, clause.test)
                    if statement.subject
                    else self.condition(clause.test)
                )
                header = f"{'elif' if position else 'if'} {test}"
            self.suite(header, clause.body)

    def case(self, text: str, subject: Expression, case: Expression) -> str:
        if self.kinds.of(subject).is_number and self.kinds.of(case).is_number:
            return f"{text} == {self.writer.code(case).within(ADD)}"
        return self.writer.call("matches", text, self.writer.text(case)).text

    def iterable(self, loop: tree.For) -> str:
        writer, values = self.writer, loop.values
        if not isinstance(values, tree.Range):
            text = writer.text(values)
            mentioned = {each.name for each in tree.walk([values], Name)}
            is_changed = not writer.changes.inside.isdisjoint({loop.variable.name, *mentioned}) or self.scope.is_open
            return writer.call("columns", writer.call("copy", text).text if is_changed else text).text
        if not rules.is_counting(values, [self.kinds.of(each) for each in values.limits]):
            return writer.call("steps", *map(writer.text, values.limits)).text
        first, *step, last = values.limits
        beyond = "- 1" if step and (rules.literal(step[0]) or 0) < 0 else "+ 1"
        stop = f"{writer.code(last).within(ADD)} {beyond}"
        return writer.call("range", writer.text(first), stop, *map(writer.text, step)).text

    def leave(self) -> None:
        self.add(self.returning())

    def returning(self) -> str:
        callee = self.scope.callee
        if not (callee and callee.definition):
            return f"{self.names.imported('nntoolbox.porting', 'stop_script')}({self.names('globals')}())"
        outputs = [self.output(name) for name in callee.definition.outputs]
        if callee.definition.outputs[-1:] == ["varargout"]:
            outputs[-1] = f"*({outputs[-1]} or ())"
        if callee.checks_outputs:
            names = literals.quoted(" ".join(callee.definition.outputs))
            return f"return {self.writer.call('outputs_set', 'nargout', names, *outputs).text}"
        if self.counts_outputs(callee) and len(outputs) < 2:
            return f"return ({outputs[0]},)" if outputs else "return ()"
        return f"return {', '.join(outputs)}".rstrip()

    def output(self, name: str) -> str:
        variable = self.writer.variable(name)
        return self.writer.call("copy_value", variable).text if name in self.scope.shared else variable

    def counts_outputs(self, callee: Callee) -> bool:
        return callee.counts_outputs

    def signature(self, callee: Callee, definition: tree.Function) -> list[str]:
        names = self.names.parameters(definition.parameters)
        is_flexible = self.scope.mentioned & {"nargin", "narginchk", "exist"} or callee.fewest_arguments < len(names)
        signature = [f"{name}=None" if is_flexible and name[0] != "*" else name for name in names]
        keywords = ["nargout=1"] if callee.reads_count else []
        keywords += self.more_keywords()
        return signature + (["*"] if keywords and "*varargin" not in names else []) + keywords

    def more_keywords(self) -> list[str]:
        return [f"{self.names.fresh('given_up')}=()"] if self.scope.given else []

    def function(self) -> list[Line]:
        callee = self.scope.callee
        assert callee and callee.definition
        definition = self.writer.here = callee.definition
        if self.counts_outputs(callee):
            self.add(f"@{self.names('multiple_outputs')}")
        self.add(f"def {self.names.function(callee)}({', '.join(self.signature(callee, definition))}):")
        self.indent, start = "    ", len(self.lines)
        body = self.heading(trimmed(self.scope.body))
        self.opening(definition)
        for inner in map(self.module.program.own, definition.nested):
            self.lines += [
                Line(""),
                *indented(type(self)(self.kinds.functions[inner], self.module).function()),
                Line(""),
            ]
        self.block(body)
        self.writer.here = definition
        if definition.outputs or self.counts_outputs(callee) or not any(each.is_code for each in self.lines[start:]):
            self.leave()
        return self.lines

    def heading(self, body: Block) -> Block:
        """Write what comes first in a function, and give the statements that remain."""
        return body

    def opening(self, definition: tree.Function) -> None:
        """What a function does before its first statement: count its arguments, and copy those that it changes."""
        scope, writer, names = self.scope, self.writer, self.names.parameters(definition.parameters)
        if rebound := sorted(definition.inherits & set(assigned(scope.body))):
            self.add(f"nonlocal {', '.join(map(self.names.variable, rebound))}")
        counts = [name for name in ("nargin", "nargout") if name in scope.variables and name not in scope.given]
        counts = [name for name in counts if scope.mentioned & {name, name + "chk"}]
        if "nargin" in counts:
            self.add(f"nargin = {self.count_given(names)}")
        if "*varargin" in names:
            self.add(f"varargin = {writer.call('Cell', 'varargin').text}")
        for name in scope.given:
            if writer.changes.is_changed(name) or name in definition.outputs:
                self.copy_argument(name)
        if "persistent" in scope.shared.values():
            owner = literals.quoted(f"{definition.source.name.removesuffix('.m')}>{definition.name}")
            self.add(f"{self.names.fresh('persistent')} = {writer.call('persistent_variables', owner).text}")
        if writer.has_own_workspace:
            local = self.names.fresh("local")
            given = [f"{python_name(name)}={self.names.variable(name)}" for name in (*scope.given, *counts)]
            self.add(f"{local} = {writer.call('Locals', *given).text}")
            self.add(f"{writer.workspace()} = {writer.call('Workspace', writer.call('vars', local).text).text}")
        if shared := sorted(definition.shares - definition.inherits - set(scope.given)):
            self.add(" = ".join([*map(self.names.variable, shared), "None"]))
        self.unset([name for name in self.optional_outputs() if name in scope.unbound_outputs - set(scope.given)])

    def optional_outputs(self) -> list[str]:
        """Those that start as None, since a caller may not ask for them."""
        assert self.scope.callee and self.scope.callee.definition
        return self.scope.callee.definition.outputs

    def count_given(self, names: list[str]) -> str:
        return self.writer.call("count_given", *names).text

    def copy_argument(self, name: str) -> None:
        own = self.names.variable(name)
        self.add(f'if "{name}" not in {self.names.fresh("given_up")}:')
        helper = "copy_fields" if self.writer.changes.has_only_fields_replaced(name) else "copy_value"
        self.add(f"    {own} = {self.writer.call(helper, own).text}")


def trimmed(body: Block) -> Block:
    kept = [at for at, each in enumerate(body) if not (isinstance(each, tree.Comment) and each.text is None)]
    return body[kept[0] : kept[-1] + 1] if kept else []
