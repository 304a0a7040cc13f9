"""A whole script, with the functions that it calls, as one Python module."""

import warnings
from dataclasses import dataclass
from types import CodeType

from nntoolbox.matlab.language.control import allow_deep_calls
from nntoolbox.matlab.language.workspace import python_name
from nntoolbox.porting.analysis.flow import Scope, analyse
from nntoolbox.porting.analysis.program import Callee, Program
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.parser import File, parse
from nntoolbox.porting.parsing.source import PortError
from nntoolbox.porting.writing import literals
from nntoolbox.porting.writing.names import Names
from nntoolbox.porting.writing.statements import Line, StatementWriter


@dataclass
class Port:
    """`header` has the imports and functions, `body` the script itself, and `footer` shows its figures."""

    name: str
    header: list[Line]
    body: list[Line]
    footer: list[Line]
    workspace_name: str
    entry_name: str  # Of the first function, if the file is not a script.
    unknowns: list[str]

    @property
    def python(self) -> str:
        return "".join(each.text + "\n" for each in self.header + self.body + self.footer)

    def origin(self, line: int) -> tree.Statement | None:
        lines = self.header + self.body
        return lines[line - 1].origin if 0 < line <= len(lines) else None

    def compiled(self, filename: str) -> tuple[CodeType, CodeType]:
        """The header and the body, with the line numbers that they have in `python`."""
        header = "\n".join(each.text for each in self.header)
        body = "\n" * len(self.header) + "\n".join(each.text for each in self.body)
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", SyntaxWarning)
                return compile(header, filename, "exec"), compile(body, filename, "exec")
        except (SyntaxError, RecursionError, MemoryError) as problem:
            message = f"Python cannot express this ({getattr(problem, 'msg', 'it is nested too deeply')}); split it up"
            origin = self.origin(getattr(problem, "lineno", 0) or 0)
            raise PortError(
                origin.source.report(origin.line, message) if origin else f"{self.name}: {message}"
            ) from None


def _function_scopes(program: Program) -> list[Scope]:
    """Analysing one function may bring others in."""
    scopes: list[Scope] = []
    while len(scopes) < len(program.used):
        for callee in list(program.used)[len(scopes) :]:
            assert callee.definition
            given = tuple(name for name in dict.fromkeys(callee.definition.parameters) if name != "~")
            scope = analyse(Scope(callee.definition.body, callee, given), program)
            scope.variables.update(callee.definition.outputs)
            scopes.append(scope)
    return scopes


def _calling(entry: Callee) -> tree.Block:
    """Running a function file calls its first function with no arguments."""
    assert entry.definition
    statement = tree.Evaluate(tree.Name(entry.definition.name), echoes=True)
    statement.source, statement.line = entry.definition.source, entry.definition.line
    return [statement]


def _variable_names(scopes: list[Scope], program: Program) -> set[str]:
    for scope in scopes:
        for name in scope.variables:
            if name != python_name(name) and python_name(name) in scope.variables:
                program.refuse(scope.body[0], f"{name} is called {name}_ in Python, so one of the two must be renamed")
    lambdas = [each for scope in scopes for each in tree.walk(scope.body, tree.Lambda)]
    return set().union(*[each.variables for each in scopes], *[each.parameters for each in lambdas])


def _indented(lines: list[Line]) -> list[Line]:
    return [Line("    " + each.text, each.origin) for each in lines]


def port_file(
    file: File, program: Program, given: tuple[str, ...] = (), is_main: bool = True, is_open: bool = False
) -> Port:
    """`given` names the variables that exist already. Text for `eval` or `run` is not the main script.

    `is_open` says that the script's functions reach into its workspace.
    """
    allow_deep_calls()
    program.main = file.source
    own = program.add(file)
    program.used.update(dict.fromkeys(own))
    script = analyse(Scope(file.body if file.is_script else _calling(own[0]), given=given, is_open=is_open), program)
    scopes = _function_scopes(program)
    if not is_open and is_main and any(scope.mentioned & {"assignin", "evalin"} for scope in scopes):
        return port_file(parse(file.source), program.afresh(), given, is_open=True)
    names = Names(_variable_names([script, *scopes], program))
    entry_name = "" if file.is_script else names.function(own[0])
    functions: list[Line] = []
    for scope in scopes:
        assert scope.callee
        functions += [Line(""), Line(""), *StatementWriter(scope, program, names).function(scope.callee)]
    writer = StatementWriter(script, program, names)
    if not is_main:
        writer.assignments.changed_inside.update(script.variables)
    body = writer.block(script.body)
    if program.refusals:
        raise PortError("\n".join(dict.fromkeys(program.refusals)))
    workspace = names.fresh("workspace")
    start = f"{workspace} = {names.imported('nntoolbox.porting', 'start_script')}({names('globals')}())"
    footer = [Line(f"{names.imported('nntoolbox.porting', 'finish_script')}()")]
    if not file.is_script:
        body, footer = [Line('if __name__ == "__main__":'), *_indented(body)], _indented(footer)
    elif body and body[-1].text:
        body.append(Line(""))
    title = '""' + literals.quoted(f"Ported from {file.source.name}.".replace('"', "'")) + '""'
    header = [*map(Line, [title, "", *names.import_lines()]), *functions]
    header += map(Line, [""] * (2 if functions else 1) + [start, ""])
    return Port(file.source.name, header, body, footer, workspace, entry_name, list(program.unknowns.values()))
