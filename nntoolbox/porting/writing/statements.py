"""Statements and functions as lines of Python, each of which remembers the MATLAB line that it came from."""

from typing import NamedTuple

from nntoolbox.matlab.language.workspace import python_name
from nntoolbox.porting.analysis.flow import Scope
from nntoolbox.porting.analysis.kinds import NUMERIC, SCALARS
from nntoolbox.porting.analysis.program import Callee, Program
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.tree import Block, Expression, Name, Role, Statement
from nntoolbox.porting.writing import literals
from nntoolbox.porting.writing.anonymous import parameter_names
from nntoolbox.porting.writing.assignments import AssignmentWriter
from nntoolbox.porting.writing.expressions import ADD, ExpressionWriter
from nntoolbox.porting.writing.names import Names

# Given arguments, these do something and have nothing to show.
_COMMANDS = {"load", "fprintf", "rng", "axis", "xlim", "ylim", "zlim", "colormap"}


class Line(NamedTuple):
    text: str
    origin: Statement | None = None


class StatementWriter:
    def __init__(self, scope: Scope, program: Program, names: Names) -> None:
        self.scope, self.names = scope, names
        self.writer = ExpressionWriter(scope, program, names)
        self.assignments = AssignmentWriter(self.writer)
        self.lines: list[Line] = []
        self.indent = ""

    def add(self, *texts: str) -> None:
        for text in texts:
            self.lines += [Line((self.indent + line).rstrip(), self.writer.here) for line in text.split("\n")]

    def block(self, body: Block) -> list[Line]:
        for statement in body:
            self.writer.here = statement
            self.unset(statement.unset)
            start = len(self.lines)
            self.statement(statement)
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
        self.block(_trimmed(body))
        if not any(map(_is_code, self.lines[start:])):
            self.add("pass")
        self.indent = self.indent[:-4]

    def statement(self, statement: Statement) -> None:
        writer = self.writer
        match statement:
            case tree.Comment(None):
                if self.lines and self.lines[-1].text:
                    self.add("")
            case tree.Comment(str(text)):
                self.add(*literals.comment_lines(text))
            case tree.Assign():
                self.add(*self.assignments.lines(statement))
            case tree.Evaluate():
                self.evaluate(statement)
            case tree.If():
                self.branches(statement)
            case tree.For(variable, values, body):
                self.suite(f"for {writer.variable(variable.name)} in {self.iterable(variable, values)}", body)
            case tree.While(test, body):
                self.suite(f"while {writer.condition(test).text}", body)
            case tree.Try(body, variable, handler):
                self.suite("try", body)
                problem = self.names.fresh("_problem")
                first = (f"{writer.variable(variable.name)} = " if variable else "") + writer.call(
                    "caught", problem
                ).text
                self.suite(f"except {self.names('Exception')} as {problem}", handler, first)
            case tree.Jump("return") if self.scope.callee:
                self.add(self.returning())
            case tree.Jump("return"):
                self.add(f"{self.names.imported('nntoolbox.porting', 'stop_script')}({self.names('globals')}())")
            case tree.Jump(word):
                self.add(word)
            case tree.Declare(word, names) if writer.has_own_workspace or not self.scope.callee:
                if word == "global":
                    self.add(f"{writer.workspace()}.declare_global({', '.join(map(literals.quoted, names))})")

    def evaluate(self, statement: tree.Evaluate) -> None:
        writer, value = self.writer, statement.value
        name, arguments = tree.call_parts(value)
        if isinstance(value, Name) and value.role is Role.VARIABLE:
            text = writer.variable(value.name)
            return self.add(writer.call("echo", f'"{value.name}"', text).text if statement.echoes else text)
        callee = self.scope.callees.get(name) if name and name.role is Role.FUNCTION else None
        if callee and statement in self.scope.cleared and self.scope.callee and not writer.has_own_workspace:
            self.unset([each for each in self.scope.cleared[statement] if each not in ("nargin", "nargout")])
            return self.add(*[f'{self.names.function(callee)}("all")'] * (tree.literal_texts(arguments) == ("all",)))
        if statement.echoes and not callee and (values := writer.listed(value)):
            return self.add(writer.call("echo", '"ans"', f"*{values}").text)
        text = (writer.applied(value, 0) if isinstance(value, Name | tree.Index) else writer.code(value)).text
        if loaded := self.scope.loaded.get(statement):
            relied_on = [
                each for each in loaded if each in self.scope.mentioned and writer.kinds.variables[each] in NUMERIC
            ]
            pairs = [f"{python_name(each)}={writer.variable(each)}" for each in relied_on]
            return self.add(text, *([writer.call("expect_doubles", *pairs).text] if pairs else []))
        if callee and callee.is_silent:
            return self.add(text)
        if "ans" in self.scope.mentioned:
            result, ans = self.names.fresh("_result"), writer.variable("ans")
            self.add(f"if ({result} := {text}) is not None:", f"    {ans} = {writer.call('copy', result).text}")
            return self.add(*["    " + writer.call("echo", '"ans"', ans).text] * statement.echoes)
        label = f'"{value.name}"' if isinstance(value, Name) and value.role is Role.EITHER else '"ans"'
        is_command = callee is not None and (callee.name == "clc" or (bool(arguments) and callee.name in _COMMANDS))
        return self.add(writer.call("echo", label, text).text if statement.echoes and not is_command else text)

    def branches(self, statement: tree.If) -> None:
        writer, subject = self.writer, ""
        if statement.subject:
            subject = writer.text(statement.subject)
            if not subject.isidentifier():
                self.add(f"{self.names.fresh('_subject')} = {subject}")
                subject = self.names.fresh("_subject")
        for position, clause in enumerate(statement.clauses):
            writer.here = clause
            if clause.test is None:
                header = "else" if position else "if True"
            else:
                if statement.subject is None:
                    test = writer.condition(clause.test).text
                elif all(writer.kinds.of(each) in SCALARS for each in (statement.subject, clause.test)):
                    test = f"{subject} == {writer.code(clause.test).within(ADD)}"
                else:
                    test = writer.call("matches", subject, writer.text(clause.test)).text
                header = f"{'elif' if position else 'if'} {test}"
            self.suite(header, clause.body)

    def iterable(self, variable: Name, values: Expression) -> str:
        writer = self.writer
        if not isinstance(values, tree.Range):
            text = writer.text(values)
            is_changed = variable.name in self.assignments.changed_inside
            return writer.call("columns", writer.call("copy", text).text if is_changed else text).text
        if not writer.kinds.counts(values.limits):
            return writer.call("steps", *map(writer.text, values.limits)).text
        first, *step, last = values.limits
        beyond = -1 if step and isinstance(step[0], tree.Number) and step[0].value.real < 0 else 1
        if isinstance(last, tree.Number):
            stop = str(int(last.value.real) + beyond)
        elif (
            isinstance(last, tree.Binary)
            and beyond == 1
            and last.operator == "-"
            and getattr(last.right, "value", 0) == 1
        ):
            stop = writer.text(last.left)
        else:
            stop = f"{writer.code(last).within(ADD)} {'+' if beyond > 0 else '-'} 1"
        return writer.call("range", writer.text(first), stop, *map(writer.text, step)).text

    def returning(self) -> str:
        callee = self.scope.callee
        assert callee and callee.definition
        outputs = [self.writer.variable(name) for name in callee.definition.outputs]
        if callee.definition.outputs[-1:] == ["varargout"]:
            outputs[-1] = f"*({outputs[-1]} or ())"
        if callee.counts_outputs and len(outputs) < 2:
            return f"return ({''.join(outputs)}{',' * len(outputs)})"
        return f"return {', '.join(outputs)}".rstrip()

    def function(self, callee: Callee) -> list[Line]:
        definition, scope, writer = callee.definition, self.scope, self.writer
        assert definition
        writer.here = definition
        names = parameter_names(definition.parameters)
        is_flexible = scope.mentioned & {"nargin", "narginchk", "exist"} or callee.fewest_arguments < len(names)
        signature = [f"{name}=None" if is_flexible and name[0] != "*" else name for name in names]
        if "nargout" in callee.keywords:
            signature += ["*"] * ("*varargin" not in names) + ["nargout=1"]
        self.add(*[f"@{self.names('multiple_outputs')}"] * callee.counts_outputs)
        self.add(f"def {self.names.function(callee)}({', '.join(signature)}):")
        self.indent, start = "    ", len(self.lines)
        self.opening(definition, names)
        self.block(_trimmed(scope.body))
        writer.here = definition
        is_empty = not any(map(_is_code, self.lines[start:]))
        if definition.outputs or callee.counts_outputs or is_empty:
            self.add(self.returning())
        return self.lines

    def opening(self, definition: tree.Function, names: list[str]) -> None:
        """What a function does before its first statement: count its arguments, and copy those that it changes."""
        scope, writer = self.scope, self.writer
        counts = [name for name in ("nargin", "nargout") if name in scope.variables and name not in scope.given]
        counts = [name for name in counts if scope.mentioned & {name, name + "chk"}]
        if "nargin" in counts:
            self.add(f"nargin = {writer.call('count_given', *names).text}")
        if "*varargin" in names:
            self.add(f"varargin = {writer.call('Cell', 'varargin').text}")
        for name in scope.given:
            if name in self.assignments.changed or name in definition.outputs or scope.is_open:
                self.add(f"{python_name(name)} = {writer.call('copy_value', python_name(name)).text}")
        if "persistent" in scope.shared.values():
            owner = literals.quoted(f"{definition.source.name.removesuffix('.m')}>{definition.name}")
            self.add(f"{self.names.fresh('persistent')} = {writer.call('persistent_variables', owner).text}")
        if writer.has_own_workspace:
            local, given = self.names.fresh("local"), [python_name(name) for name in (*scope.given, *counts)]
            self.add(f"{local} = {writer.call('Locals', *[f'{name}={name}' for name in given]).text}")
            self.add(f"{writer.workspace()} = {writer.call('Workspace', writer.call('vars', local).text).text}")
        self.unset([name for name in definition.outputs if name in scope.unsure_outputs and name not in scope.given])


def _is_code(line: Line) -> bool:
    return line.text.lstrip()[:1] not in ("", "#")


def _trimmed(body: Block) -> Block:
    kept = [at for at, each in enumerate(body) if not (isinstance(each, tree.Comment) and each.text is None)]
    return body[kept[0] : kept[-1] + 1] if kept else []
