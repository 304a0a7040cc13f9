"""A script with the files that it calls, and what each name that is not a variable refers to."""

import contextlib
import copy
import itertools
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from nntoolbox.errors import NNToolboxError
from nntoolbox.matfile import variable_names
from nntoolbox.matlab.files.search_path import genpath
from nntoolbox.matlab.language.lookup import library, library_function
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.parser import File, parse
from nntoolbox.porting.parsing.source import PortError, Source, read_source
from nntoolbox.values.builtin import Declaration, Effect, declaration

_MOST_FILES_LISTED = 200


@dataclass(eq=False)
class Callee:
    """A builtin (`declared`), one of the user's functions (`definition`), or one that is looked up at run time."""

    name: str
    module: str = ""
    attribute: str = ""
    declared: Declaration | None = None
    definition: tree.Function | None = None
    counts_outputs: bool = False
    reads_count: bool = False  # It is told `nargout`.
    is_silent: bool = False
    is_handled: bool = False  # The text makes a handle of it, or names it to another function.
    fewest_arguments: int = 999

    def has(self, *effects: Effect) -> bool:
        return bool(self.declared and not self.declared.effects.isdisjoint(effects))

    @property
    def takes_workspace(self) -> bool:
        return bool(self.declared and "workspace" in self.declared.supplied)


@cache
def library_callee(name: str) -> Callee | None:
    if not (function := library_function(name)):
        return None
    declared = declaration(function) or Declaration()
    counts, reads_count = declared.outputs == "several", "nargout" in declared.supplied
    return Callee(name, *library()[name], declared, None, counts, reads_count, not declared.echoes)


def _user_callee(definition: tree.Function, name: str) -> Callee:
    outputs = definition.outputs
    names = {each.name for each in tree.walk(definition.body, tree.Name)}
    reads_count = bool(names & {"nargout", "nargoutchk"}) and "nargout" not in definition.parameters
    counts = len(outputs) > 1 or outputs == ["varargout"] or reads_count
    return Callee(name, definition=definition, counts_outputs=counts, reads_count=reads_count, is_silent=not outputs)


@dataclass
class Program:
    folder: Path
    encoding: str | None = None
    is_running: Callable[[str], bool] = lambda name: False
    folders: list[Path] = field(default_factory=list)
    used: dict[Callee, None] = field(default_factory=dict)
    refusals: list[str] = field(default_factory=list)
    unknowns: dict[str, str] = field(default_factory=dict)
    main: Source | None = None
    may_have_saved: bool = False  # From then on, a file may not hold what it holds at port time.
    variables: set[str] = field(default_factory=set)  # Of the scopes analysed so far.
    # What a trial run found out: the variables that each `load` made, and what each doubtful name was.
    loads: dict[tree.Statement, dict[str, Any]] = field(default_factory=dict)
    text_loads: set[tree.Statement] = field(default_factory=set)  # Those that read one matrix from a text file.
    roles: dict[tree.Name, tree.Role] = field(default_factory=dict)
    named: dict[Callee | Source, dict[Callee, None]] = field(default_factory=dict)  # By the texts of each caller.
    doubts: dict[str, str] = field(default_factory=dict)  # Names that only a missing data file could explain.
    _own: dict[Source, dict[str, Callee]] = field(default_factory=dict)
    _generated: set[str] = field(default_factory=set)  # A file of that name may be left from an earlier run.
    _files: dict[str, File | None] = field(default_factory=dict)
    _listings: dict[Path, dict[str, Path]] = field(default_factory=dict)

    def forget_findings(self) -> None:
        """Before the text is analysed again."""
        self.may_have_saved, self.doubts, self.refusals = False, {}, []
        self.unknowns = {name: problem for name, problem in self.unknowns.items() if problem.startswith("'")}

    def refuse(self, statement: tree.Statement, reason: str) -> None:
        self.refusals.append(statement.source.report(statement.line, reason))

    def add(self, file: File) -> list[Callee]:
        """Know the file's own functions, those that it will write, and the folders that it adds to the path."""
        if file.source in self._own:
            return list(self._own[file.source].values())
        own = self._own[file.source] = {each.name: _user_callee(each, each.name) for each in file.functions}
        for statement in tree.walk([*file.body, *file.functions], tree.Evaluate):
            name, arguments = tree.call_parts(statement.value)
            if name and name.name == "genFunction":
                path = next((each.value for each in arguments[1:2] if isinstance(each, tree.Text)), "neural_function")
                self._generated.add(Path(path).stem)
            if name and name.name == "addpath":
                texts = [each.value.replace("\\", "/") for each in tree.walk(arguments, tree.Text)]
                roots = [path for text in texts if (path := self.folder / text).is_dir()] or [self.folder]
                is_deep = any(each.name == "genpath" for each in tree.walk(arguments, tree.Name))
                self.folders += roots + [each for root in roots if is_deep for each in _subfolders(root)]
        return list(own.values())

    def _path(self, name: str) -> Path | None:
        for folder in (self.folder / "private", self.folder, *self.folders):
            if folder not in self._listings:
                paths = sorted(folder.glob("*.[mM]"))
                self._listings[folder] = {each.stem.lower(): each for each in paths} | {
                    each.stem: each for each in paths
                }
            listing = self._listings[folder]
            path = listing.get(name) or (None if library_callee(name) else listing.get(name.lower()))
            if path and (path.stem == name or not library_callee(name)) and path.is_file():
                return path
        return None

    def file(self, name: str) -> File | None:
        """The .m file of that name beside the script. A copy of one of MATLAB's own gives way to ours."""
        if name not in self._files:
            self._files[name] = None
            if path := self._path(name):
                try:
                    source = read_source(path, self.encoding)
                    if not ("The MathWorks" in source.text and library_callee(name)):
                        self._files[name] = file = parse(source)
                        self.add(file)
                except PortError as problem:
                    # MATLAB would meet the fault only if the run came to this call.
                    self.unknowns[name] = f"{name!r} cannot be called: {problem}"
        return self._files[name]

    def script(self, name: str) -> tree.Block | None:
        file = self.file(name)
        if file is None or not file.is_script or (self.main and file.source.path == self.main.path):
            return None
        return copy.deepcopy(file.body, {id(file.source): file.source})

    def own_functions(self, source: Source) -> list[Callee]:
        return list(self._own.get(source, {}).values())

    def own(self, definition: tree.Function) -> Callee:
        return self._own[definition.source][definition.name]

    @cached_property
    def stored_names(self) -> set[str]:
        """The variables that a `load` of an unknown file of this folder could make."""
        names = set()
        for path in itertools.islice(self.folder.glob("*.*"), _MOST_FILES_LISTED):
            names.add(path.stem if path.suffix.lower() not in (".m", ".mat") else "")
            if path.suffix.lower() == ".mat":
                with contextlib.suppress(NNToolboxError):
                    names.update(variable_names(path))
        return names

    def callee(self, name: str, source: Source) -> Callee | None:
        if found := self._own.get(source, {}).get(name):
            return found
        if self.is_running(name) or name in self._generated:
            return Callee(name)
        file = self.file(name)
        if file is None or file.is_script:
            return None if name in self.unknowns else library_callee(name)
        found = self._own[file.source][file.functions[0].name]
        found.name = file.source.path.stem if file.source.path and file.source.path.stem.isidentifier() else name
        return found


def _subfolders(root: Path) -> list[Path]:
    return [Path(each) for each in genpath(str(root)).split(os.pathsep)[1:] if each]
