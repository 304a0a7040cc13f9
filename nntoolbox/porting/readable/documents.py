"""The files of a port: a script as a module or a notebook, and a function file as a module."""

import ast
import json
import os
import re
from collections.abc import Mapping
from typing import Any

from nntoolbox.porting.analysis.program import Callee
from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.source import PortError
from nntoolbox.porting.readable.forms import PortedModule
from nntoolbox.porting.readable.numpy_statements import NumpyStatements
from nntoolbox.porting.readable.wrapping import WIDTH, prose, width, wrapped
from nntoolbox.porting.writing import literals
from nntoolbox.porting.writing.code import Line, indented

_FREE_ROUNDS = 10  # After these, forms only widen, so that the rounds end.
Written = dict[Scope, list[Line]]


def write_all(scopes: list[Scope], module: PortedModule, writer: type[NumpyStatements] = NumpyStatements) -> Written:
    """Each script and each function but the nested ones, which their parents write."""
    nested = {
        inner for each in scopes if each.callee and each.callee.definition for inner in each.callee.definition.nested
    }
    outer = [each for each in scopes if not each.callee or each.callee.definition not in nested]
    last: Any = None
    for number in range(len(scopes) + 4 * _FREE_ROUNDS):
        module.start_round(widens_only=number >= _FREE_ROUNDS, may_tidy=number < _FREE_ROUNDS - 2)
        written = {
            each: writer(each, module).function() if each.callee else writer(each, module).script() for each in outer
        }
        if (state := (written, dict(module.forms), dict(module.arguments), module.noted())) == last:
            break
        last = state
    if module.program.refusals:
        raise PortError("\n".join(dict.fromkeys(module.program.refusals)))
    return written


def _uses(scopes: list[Scope], *effects: Any) -> bool:
    return any(callee.has(*effects) for scope in scopes for callee in scope.callees.values())


class Document:
    """One file. `reached` are the scopes that it can run, the script's first if it has one."""

    def __init__(self, title: str, reached: list[Scope], written: Written, module: PortedModule) -> None:
        self.title, self.reached, self.written, self.module, self.names = title, reached, written, module, module.names
        self.script = None if reached[0].callee else reached[0]
        self.own = [each for each in reached if each.callee and each in written]
        self.homes: Mapping[Callee, str] = {}  # The modules of the functions that are not written here.
        self.folder: str | None = None  # The script's, as seen from this file. None leaves the current one.
        self.path: list[str] = []  # The folders of --path, as seen from the script's.

    def _preparations(self) -> list[str]:
        names, lines = self.names, []
        needs_folder = _uses(self.reached, "reads", "writes", "creates") or bool(names.missing_lines())
        if self.folder is not None and (needs_folder or self.module.calls_by_name):
            folder = literals.quoted(self.folder)
            if not (self.module.is_notebook or os.path.isabs(self.folder)):
                here = f"{names.imported('pathlib', 'Path')}(__file__).resolve().parent"
                folder = here if self.folder == "." else f"{here} / {folder}"
            folders = ", ".join([folder, *map(literals.quoted, self.path)])
            lines.append(f"{names.imported('nntoolbox.porting', 'start_in')}({folders})  # Where its files are.")
        by_name = [
            names.function(each.callee)
            for each in self.reached
            if each.callee and each.callee.is_handled and each in self.written
        ]
        if by_name and self.module.calls_by_name:
            lines.append(f"{names.imported('nntoolbox.porting', 'know_functions')}({', '.join(by_name)})")
        if self.script and self.script.is_open:
            workspace_of = names.imported("nntoolbox.porting", "workspace_of")
            lines.append(f"{names.fresh('workspace')} = {workspace_of}({names('globals')}(), is_base=True)")
        return lines

    def _main(self, script: Scope) -> list[Line]:
        body = self.written[script]
        declared = next((at for at, each in enumerate(body) if not each.text.startswith("global ")), len(body))
        first = [*body[:declared], *map(Line, self._preparations())]
        result = self.names.fresh("workspace") if script.is_open else f"{self.names('locals')}()"
        lines = [*first, *[Line("")] * bool(first), *body[declared:], Line(""), Line(f"return {result}")]
        return [Line(f"def {self.names.fresh('main')}():"), *indented(lines)]

    def _guard(self) -> list[Line]:
        calls = [f"{self.names.fresh('main')}()"]
        if _uses(self.reached, "figures"):
            calls.append(f"{self.names.imported('nntoolbox.porting', 'finish_script')}()")
        return [Line('if __name__ == "__main__":'), *indented(list(map(Line, calls)))]

    def _head(self, rest: list[Line]) -> list[Line]:
        """The imports that `rest` needs, and what else stands before the functions."""
        names = self.names
        shared = {name for scope in self.reached for name, word in scope.shared.items() if word == "global"}
        empty = f"{names('np')}.empty((0, 0))"
        start = [f"{names.variable(name)} = {empty}" for name in sorted(shared) if self.module.has_plain_globals]
        start = names.missing_lines(_names_in([each.text for each in rest])) + start
        used = _names_in([*start, *[each.text for each in rest]])
        groups = [names.import_lines(used), self._siblings(used, are_late=False), start]
        return [Line(line) for group in groups if group for text in [*group, ""] for line in text.split("\n")][:-1]

    def _siblings(self, used: set[str], are_late: bool) -> list[str]:
        """Imports from the other modules. One that imports this module in turn must wait for its end."""
        own = {each.callee for each in self.own}
        return [
            f"from {home} import {name}" + ("  # noqa: E402" if are_late else "")
            for callee, home in sorted(self.homes.items(), key=lambda each: each[1])
            if (name := self.names.function(callee)) in used
            and callee not in own
            and self._imports_this(home) == are_late
        ]

    def _imports_this(self, home: str) -> bool:
        functions = self.module.kinds.functions
        found: set[str] = set()
        waiting = [home]
        while waiting:
            current = waiting.pop()
            called = [
                one for each, its in self.homes.items() if its == current for one in functions[each].callees.values()
            ]
            new = {self.homes[each] for each in called if each in self.homes} - found - {current}
            found |= new
            waiting += new
        return any(self.homes.get(each.callee) in found for each in self.own if each.callee)

    def lines(self, guard: list[Line] | None = None) -> list[Line]:
        blocks = [self.written[each] for each in self.own]
        if late := self._siblings(_names_in([line.text for block in blocks for line in block]), are_late=True):
            blocks.append(list(map(Line, late)))
        if self.script:
            blocks += [self._main(self.script), self._guard() if guard is None else guard]
        rest = [line for block in blocks for line in (Line(""), Line(""), *block)]
        head = self._head(rest)
        return [Line(literals.docstring([f"Ported from {self.title}."])), *[Line("")] * bool(head), *head, *rest]

    def module_text(self) -> str:
        return laid_out(self.lines()) + "\n"

    def notebook_text(self) -> str:
        """A cell for each %% section, after one with the imports and one for each function."""
        assert self.script
        functions, body = [self.written[each] for each in self.own], self.written[self.script]
        preparations = list(map(Line, self._preparations()))
        head = self._head([line for block in (*functions, preparations, body) for line in block])
        cells = [("code", laid_out(block)) for block in (head, *functions, preparations)]
        cells += map(_as_cell, _sections(body))
        return _notebook([(sort, text.strip("\n")) for sort, text in cells if text.strip()])


def _is_prose(line: Line) -> bool:
    return isinstance(line.origin, tree.Comment) and line.origin.is_prose and line.text.startswith("#")


def _sections(body: list[Line]) -> list[list[Line]]:
    """A section starts at each %%, and where a live script changes between prose and code."""
    sections: list[list[Line]] = [[]]
    is_in_prose = False
    for line in body:
        is_outermost = bool(line.text[:1].strip())
        if line.text.startswith("# %%") or (is_outermost and _is_prose(line) != is_in_prose):
            sections.append([])
            is_in_prose = _is_prose(line)
        sections[-1].append(line)
    return sections


def _as_cell(section: list[Line]) -> tuple[str, str]:
    paragraphs = dict.fromkeys(line.origin for line in section if _is_prose(line))
    if paragraphs:
        return "markdown", "\n\n".join(getattr(each, "text", "") for each in paragraphs)
    text = laid_out(section)
    return "code", "" if text.strip() == "# %%" else text


def _notebook(cells: list[tuple[str, str]]) -> str:
    listed: list[dict[str, Any]] = [
        {"cell_type": sort, "id": f"cell-{at}", "metadata": {}, "source": text.splitlines(keepends=True)}
        | ({"execution_count": None, "outputs": []} if sort == "code" else {})
        for at, (sort, text) in enumerate(cells)
    ]
    metadata = {"kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}}
    notebook = {"cells": listed, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _names_in(lines: list[str]) -> set[str]:
    text = "\n".join(lines)
    try:
        return {each.id for each in ast.walk(ast.parse(text)) if isinstance(each, ast.Name)}
    except (SyntaxError, RecursionError, MemoryError):
        return set(re.findall(r"\w+", text))


def laid_out(lines: list[Line]) -> str:
    result: list[str] = []
    is_in_docstring = False
    for text in [each.text for each in lines]:
        quotes = (
            len(re.findall(r'^\s*"""|(?<!\\)"""$', text)) if is_in_docstring or text.lstrip().startswith('"""') else 0
        )
        if (is_in_docstring or quotes) and width(text) > WIDTH:
            result += prose(text.lstrip(), text[: len(text) - len(text.lstrip())])
        else:
            result += [text] if is_in_docstring or quotes else wrapped(text)
        is_in_docstring ^= quotes == 1
    return re.sub(r"\n{3,}(?=    )", "\n\n", "\n".join(result))
