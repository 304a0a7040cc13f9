"""A script with the files that it calls, and what each name that is not a variable refers to."""

import contextlib
import itertools
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from nntoolbox.errors import NNToolboxError
from nntoolbox.matfile import variable_names
from nntoolbox.matlab.files.file_names import folders_meant, located
from nntoolbox.matlab.files.nearby import Nearby, Search, distinct
from nntoolbox.matlab.files.search_path import folder_names, genpath
from nntoolbox.matlab.language.lookup import library, library_function, unknown_name
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.parser import File, parse
from nntoolbox.porting.parsing.source import PortError, Source, read_source
from nntoolbox.runtime.advice import Warnings
from nntoolbox.runtime.state import Runtime
from nntoolbox.values.builtin import Declaration, Effect, declaration

_MOST_FILES_LISTED = 200
_GIVES_WAY = re.compile(r"The MathWorks|\bmex[A-Z]\w*\s*\(|\A(?:\s*%.*+)*+\s*\Z")  # The last is a file of help alone.
_COMPILED = (".p", ".mexw64", ".mexw32", ".mexa64", ".mexmaci64")
_EXTENSIONS = (".m", ".mlx")  # Of two files with one name, MATLAB takes the live one.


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
    fewest_written: int = 999  # Of the calls that the text shows, as opposed to those through a handle.
    fewest_outputs: int = 0  # That any call asks for, where all calls are known.
    unsure_outputs: set[str] = field(default_factory=set)  # It may return without having set them.
    unlikely_outputs: set[str] = field(default_factory=set)  # Even if each of its loops makes a pass.
    checks_outputs: bool = False  # It fails if it is asked for one that it has not set.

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


def _is_matlabs(name: str) -> bool:
    """Old MATLAB took Select.m for `select` where it had no function of its own, and it had no third party's."""
    function = library_function(name)
    return bool(function) and not function.__module__.startswith(("nntoolbox.matlab.third_party", "nntoolbox.tuning"))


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
    only_reading: dict[tree.Name, set[str]] = field(default_factory=dict)  # Each `eval` that set nothing: its words.
    roles: dict[tree.Name, tree.Role] = field(default_factory=dict)
    named: dict[Callee | Source, dict[Callee, None]] = field(default_factory=dict)  # By the texts of each caller.
    doubts: dict[str, str] = field(default_factory=dict)  # Names that only a missing data file could explain.
    guesses: dict[str, tree.Statement] = field(default_factory=dict)  # Names taken for variables that no text shows.
    scopes: dict[Callee | None, Any] = field(default_factory=dict)  # The latest `Scope` of each function.
    keeps_answer: bool = False  # A later line may read `ans`.
    is_port: bool = False  # People will read the code.
    is_survey: bool = False  # Nothing will run, so only names matter.
    # These two may be shared by the programs of one folder tree.
    parsed: dict[Path, File | PortError | None] = field(default_factory=dict)
    listings: dict[Path, dict[str, Path]] = field(default_factory=dict)
    _own: dict[Source, dict[tree.Function, Callee]] = field(default_factory=dict)
    _by_name: dict[Source, dict[str, Callee]] = field(default_factory=dict)  # Those that the whole file sees.
    _parents: dict[tree.Function, tree.Function] = field(default_factory=dict)  # Of nested functions.
    _generated: set[str] = field(default_factory=set)  # A file of that name may be left from an earlier run.
    _searched: dict[tuple[str, Source | None], Path] = field(default_factory=dict)  # By name and caller.
    _paths: dict[tuple[str, Source | None, int], Path | None] = field(default_factory=dict)
    _visited: list[Path] = field(default_factory=list)  # By `cd`.
    _may_wander: bool = False

    def forget_findings(self) -> None:
        """Before the text is analysed again."""
        self.may_have_saved, self.doubts, self.refusals = False, {}, []
        self.unknowns = {name: problem for name, problem in self.unknowns.items() if problem.startswith("'")}

    def refuse(self, statement: tree.Statement, reason: str) -> None:
        self.refusals.append(statement.source.report(statement.line, reason))

    def add(self, file: File) -> list[Callee]:
        """Know the file's own functions, those that it will write, and the folders that it adds to the path."""
        if file.source in self._own:
            return self.own_functions(file.source)
        own = self._own[file.source] = {each: _user_callee(each, each.name) for each in file.functions}
        self._parents |= {inner: each for each in file.functions for inner in each.nested}
        self._by_name[file.source] = {each.name: own[each] for each in own if each not in self._parents}
        for statement in tree.walk([*file.body, *file.functions], tree.Evaluate):
            name, arguments = tree.call_parts(statement.value)
            if name and name.name == "genFunction":
                path = next((each.value for each in arguments[1:2] if isinstance(each, tree.Text)), "neural_function")
                self._generated.add(Path(path).stem)
            if name and name.name in ("addpath", "cd", "path") and arguments:
                self._follow(name.name, arguments)
        return list(own.values())

    @cached_property
    def nearby(self) -> Nearby:
        return Nearby(self.folder)

    @contextlib.contextmanager
    def rehearsal(self) -> Iterator[None]:
        """A silent runtime in the script's folder, in which builtins show what they will find."""
        quiet = Runtime(self.folder, speaks_matlab=True)
        quiet.search_path = self.folders
        quiet.part(Warnings).switched_off.add("all")
        quiet.part(Search).nearby = replace(self.nearby, is_quiet=True)
        with contextlib.suppress(Exception), quiet.active():
            yield

    def _follow(self, command: str, arguments: list[tree.Expression]) -> None:
        """Guess where `addpath` or `cd` will lead."""
        called = {each.name for each in tree.walk(arguments, tree.Name)}
        is_computed, roots = bool(called - {"genpath"}), []
        self._may_wander |= is_computed
        with self.rehearsal():
            for text in folder_names(each.value for each in tree.walk(arguments, tree.Text)):
                found = [each for each in [located(text)] if each.is_dir()] if is_computed else folders_meant(text)
                roots += found if len(found) == 1 else []
        if command == "cd":
            self._visited += roots
        elif command == "addpath":
            roots = roots or ([self.folder] if is_computed else [])
            roots += [each for root in roots if "genpath" in called for each in _subfolders(root)]
            self.folders += [each for each in dict.fromkeys(roots) if each not in self.folders]

    def _in_folders(self, name: str, folders: Iterable[Path]) -> Path | None:
        *packages, stem = name.split(".")
        for parent in folders:
            folder = parent.joinpath(*[f"+{each}" for each in packages]) if packages else parent
            if folder not in self.listings:
                self.listings[folder] = _code_files(folder)
            listing = self.listings[folder]
            path = listing.get(stem) or listing.get(stem.lower())
            if path and (path.stem == stem or not _is_matlabs(name)) and path.is_file():
                return path
        return None

    def _path(self, name: str, caller: Source | None) -> Path | None:
        key = name, caller, len(self.folders)
        if key not in self._paths:
            home = caller.path.parent if caller and caller.path else self.folder
            private = home if home.name == "private" else home / "private"
            self._paths[key] = self._in_folders(name, (private, self.folder / "private", self.folder, *self.folders))
        return self._paths[key]

    def elsewhere(self, name: str, caller: Source | None = None) -> list[Path]:
        """The files off the path that the name may mean. The caller's own folder was on its author's path."""
        beside = [caller.path.parent] if caller and caller.path else []
        if path := self._in_folders(name, (*beside, *self._visited)):
            return [path]
        root, dot, _ = name.partition(".")
        entries = [f"+{root}/"] if dot else [name + each for each in _EXTENSIONS]
        folders = dict.fromkeys(each.parent for entry in entries for each in self.nearby.named(entry))
        found = [
            self._in_folders(name, [each])
            for each in folders
            if each.name != "private" and each.name[:1] not in ("@", "+")
        ]
        paths = [each for each in found if each and each.stem == name.rpartition(".")[2]]
        # With a folder that only the run will tell, the nearest is not surely the right one.
        return distinct(paths) if self._may_wander else self.nearby.likeliest(paths)

    def search(self, name: str, caller: Source | None = None) -> bool:
        """Let a name that nothing else explains mean the only such file near the script, if there is one."""
        if (name, caller) in self._searched:
            return True
        if self._path(name, caller) or len(paths := self.elsewhere(name, caller)) != 1:
            return False
        self._searched[name, caller] = paths[0]
        if paths[0].parent not in self._visited:
            self.nearby.use_function(name, paths[0])
        return True

    def found_at(self, name: str, path: Path) -> None:
        self._searched[name, None] = path

    def compiled(self, name: str) -> Path | None:
        return next((each for ending in _COMPILED for each in self.nearby.named(name + ending)), None)

    def unknown(self, name: str, caller: Source | None = None) -> str:
        """What to say of a name that was not found."""
        if len(paths := self.elsewhere(name, caller)) > 1:
            return f"{name!r} is not on the path.{self.nearby.choices(paths)}"
        if path := self.compiled(name):
            return f"{name!r} is only in {self.nearby.shown(path)}, which MATLAB alone can run; its .m file is needed"
        return f"{name} is unknown" if self.is_survey else unknown_name(name)

    def has_package(self, root: str) -> bool:
        folders = (self.folder, *self.folders)
        return any(os.path.isdir(each / f"+{root}") for each in folders) or bool(self.nearby.named(f"+{root}/"))

    def has_packaged(self, name: str) -> bool:
        return not library_callee(name) and bool(self._path(name, None) or self.elsewhere(name))

    def file(self, name: str, caller: Source | None = None) -> File | None:
        """The file of that name on the path. A copy of MATLAB's own, or a front for a MEX file, gives way to ours."""
        if not (path := self._searched.get((name, caller)) or self._path(name, caller)):
            return None
        if path not in self.parsed:
            try:
                source = read_source(path, self.encoding)
                self.parsed[path] = None if library_callee(name) and _GIVES_WAY.search(source.text) else parse(source)
            except PortError as problem:
                self.parsed[path] = problem
        file = self.parsed[path]
        if isinstance(file, PortError):  # MATLAB would meet the fault only if the run came to this call.
            self.unknowns[name] = f"{name!r} cannot be called: {file}"
            return None
        if file:
            self.add(file)
        return file

    def script(self, name: str, caller: Source | None = None) -> tree.Block | None:
        file = self.file(name, caller)
        if file is None or not file.is_script or (self.main and file.source.path == self.main.path):
            return None
        return file.body

    def own_functions(self, source: Source) -> list[Callee]:
        return list(self._own.get(source, {}).values())

    def own(self, definition: tree.Function) -> Callee:
        return self._own[definition.source][definition]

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

    def callee(self, name: str, source: Source, within: tree.Function | None = None) -> Callee | None:
        while within:
            if inner := next((each for each in within.nested if each.name == name), None):
                return self.own(inner)
            within = self._parents.get(within)
        if found := self._by_name.get(source, {}).get(name):
            return found
        if self.is_running(name) or name in self._generated:
            return Callee(name)
        file = self.file(name, source)
        if file is None or file.is_script:
            return None if name in self.unknowns else library_callee(name)
        found = self.own(file.functions[0])
        stem = file.source.path.stem if file.source.path else ""
        found.name = stem if stem.isidentifier() and "." not in name else name
        return found


def _code_files(folder: Path) -> dict[str, Path]:
    """By their stems, as written and in lower case."""
    try:
        names = sorted(os.listdir(folder))
    except OSError:
        return {}
    paths = [folder / name for extension in _EXTENSIONS for name in names if name.lower().endswith(extension)]
    return {each.stem.lower(): each for each in paths} | {each.stem: each for each in paths}


def _subfolders(root: Path) -> list[Path]:
    return [Path(each) for each in genpath(str(root)).split(os.pathsep)[1:] if each]
