"""A whole script, with the functions that it calls, as one Python module."""

import warnings
from collections.abc import Collection
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.parser import File
from nntoolbox.porting.parsing.source import PortError
from nntoolbox.porting.writing.code import Line
from nntoolbox.porting.writing.expressions import Module
from nntoolbox.porting.writing.statements import StatementWriter


@dataclass
class Translation:
    """The Python that `run` executes. `header` has the imports and functions, and `body` the script itself."""

    name: str
    header: list[Line]
    body: list[Line]
    script: Scope
    workspace_name: str
    entry_name: str = ""  # Of the first function, if the file is not a script.
    nests: Any = None  # The loops that may become hot.
    later: list[Line] = field(default_factory=list)  # What was written for them while they ran.

    def origin(self, line: int) -> tree.Statement | None:
        lines = self.header + self.body + self.later
        return lines[line - 1].origin if 0 < line <= len(lines) else None

    def compiled(self, filename: str) -> tuple[CodeType, CodeType]:
        """The header and the body, numbered as one text."""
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


def function_lines(scopes: list[Scope], module: Module, writer: type[StatementWriter]) -> list[Line]:
    """Each function but the nested ones, which their parents write."""
    definitions = [scope.callee.definition for scope in scopes if scope.callee and scope.callee.definition]
    nested = {inner for each in definitions for inner in each.nested}
    outer = [scope for scope in scopes if scope.callee and scope.callee.definition not in nested]
    return [line for scope in outer for line in (Line(""), Line(""), *writer(scope, module).function())]


def written(name: str, scopes: list[Scope], module: Module, writer: type[StatementWriter]) -> Translation:
    """The first of `scopes` is the script's."""
    names = module.names
    functions = function_lines(scopes[1:], module, writer)
    body = writer(scopes[0], module).block(scopes[0].body)
    if module.program.refusals:
        raise PortError("\n".join(dict.fromkeys(module.program.refusals)))
    workspace = names.fresh("workspace")
    start = f"{workspace} = {names.imported('nntoolbox.porting', 'start_script')}({names('globals')}())"
    header = [*map(Line, "\n".join(names.import_lines() + names.missing_lines()).split("\n")), *functions, Line(start)]
    return Translation(name, header, body, scopes[0], workspace)


def with_globals(file: File, names: Collection[str]) -> File:
    """The file, as if it began by declaring what earlier code in the same workspace made global."""
    if not names or not file.is_script:
        return file
    declaration = tree.Declare("global", sorted(names))
    declaration.source, declaration.line = file.source, 1
    return file._replace(body=[declaration, *file.body])
