"""`check`: which scripts can run, and what each lacks, from their text alone."""

import contextlib
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from nntoolbox.matlab.files.file_names import files_elsewhere, resolve
from nntoolbox.matlab.files.nearby import Listing, Nearby
from nntoolbox.matlab.files.workbooks import EXTENSIONS
from nntoolbox.matlab.language.left_out import left_out
from nntoolbox.porting.analysis.needs import sure_calls, surely_left_out
from nntoolbox.porting.analysis.program import Program
from nntoolbox.porting.analysis.reach import analysed, script_body
from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.parser import File, parse
from nntoolbox.porting.parsing.source import MOST_BYTES, PortError, Source, read_source
from nntoolbox.porting.running.scripts import path_folders, script_path
from nntoolbox.runtime.advice import Warnings
from nntoolbox.runtime.state import Runtime, in_current_folder
from nntoolbox.toolbox.samples.datasets import is_sample

_TABLES = (".txt", ".dat", ".csv", *EXTENSIONS)
# The builtins that must find the file that they are given first, and the extensions that they try.
_READERS: dict[str, tuple[str, ...]] = {
    "load": (".mat",), "xlsread": (*EXTENSIONS, ".csv"), "audioread": (".wav",), "wavread": (".wav",),
    "run": (".m", ".mlx"), **dict.fromkeys(["readtable", "readmatrix", "readcell", "readtimetable"], _TABLES),
    **dict.fromkeys(["csvread", "dlmread", "fileread", "importdata", "imread", "readlines", "textread"], ()),
}  # fmt: skip
_NOT_A_SCRIPT = re.compile(r"(?:\s|%.*)*+(?:classdef\b|function\b[^(\n%]*\([ \t]*[^)\s])")
_NAME_ALONE = re.compile(rb"^[ \t]*([A-Za-z]\w*+)[ \t]*+(?:[;,%\r]|$)", re.MULTILINE)
_CLEARS = re.compile(rb"\bclear(?: all)?[ \t]*(?:[;,%\r]|$)", re.MULTILINE)
_MOST_LISTED = 10


@dataclass
class Verdict:
    """What one script lacks. Each function and file has True if the run surely comes to it."""

    name: str
    faults: list[str] = field(default_factory=list)
    functions: dict[str, bool] = field(default_factory=dict)
    files: dict[str, bool] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    caller: str = ""  # The script that it is a part of, and is checked with.

    @property
    def outlook(self) -> str:
        if self.caller:
            return "is a part"
        lacks = [*self.functions.values(), *self.files.values()]
        return "cannot run" if self.faults or any(lacks) else "may stop" if lacks else "can run"

    def __str__(self) -> str:
        lines = [f"of {self.caller}"] if self.caller else list(self.faults)
        for is_sure, verb in ((True, "lacks"), (False, "may need")):
            for what, lacks in (("functions or variables", self.functions), ("files", self.files)):
                if names := [name for name in lacks if lacks[name] == is_sure]:
                    lines.append(f"{verb} {what}: {_listed(names)}")
        return "\n    ".join([f"{self.outlook:<10}  {self.name}", *lines, *self.notes])


def _listed(names: list[str]) -> str:
    return ", ".join(names[:_MOST_LISTED]) + (f" and {len(names) - _MOST_LISTED} more" if names[_MOST_LISTED:] else "")


def _first_line(message: object) -> str:
    return str(message).partition("\n")[0]


def _calls(scopes: list[Scope]) -> Iterator[tuple[tree.Index, str, bool]]:
    """Each call of a builtin, with its name and whether it writes files."""
    for scope in scopes:
        for call in tree.walk(scope.body, tree.Index):
            if (callee := scope.callees.get(call.base)) and callee.declared:
                yield call, callee.name, callee.has("writes") and callee.name not in ("cd", "addpath")


def _stem(name: str) -> str:
    return Path(name.replace("\\", "/")).stem.casefold()


def _is_there(name: str, extensions: tuple[str, ...], program: Program) -> bool:
    with program.rehearsal():
        return is_sample(name) or bool(resolve(name, *extensions))
    return False


def _note_files(verdict: Verdict, scopes: list[Scope], program: Program, sure: Iterable[tree.Node]) -> None:
    calls = list(_calls(scopes))
    written = {_stem(each.value) for call, _, writes in calls if writes for each in tree.walk([call], tree.Text)}
    moves = any(name in ("cd", "addpath") for _, name, _ in calls)  # Then only the run can tell where it looks.
    for call, reader, _ in calls:
        named = [each for each in call.arguments if not (isinstance(each, tree.Text) and each.value.startswith("-"))]
        if reader not in _READERS or not named or not isinstance(named[0], tree.Text):
            continue
        name = named[0].value
        if _stem(name) not in written and not _is_there(name, _READERS[reader], program):
            others: list[Path] = []
            with program.rehearsal():
                others = files_elsewhere(name, *_READERS[reader])
            is_sure = call.base in sure and not (moves and others)
            if others and name not in verdict.files:
                verdict.notes.append(f"{name}:{program.nearby.choices(others)}")
            verdict.files[name] = verdict.files.get(name, False) or is_sure


def _note_functions(verdict: Verdict, program: Program, sure: Iterable[tree.Name]) -> None:
    surely = {each.name for each in sure if each.role is tree.Role.UNKNOWN}
    # Beside a missing file, a name that nothing explains is most likely one of its variables.
    guesses = [name for name in program.guesses if name not in program.doubts]
    for name in (*program.unknowns, *guesses):
        if not (verdict.faults and left_out(name)):  # The fault has said so.
            verdict.functions[name] = name in surely
        problem = program.unknowns.get(name, "")
        if problem.startswith("'"):
            verdict.notes.append(_first_line(problem))
        elif len(others := program.elsewhere(name)) > 1:
            verdict.notes.append(f"{name}:{program.nearby.choices(others)}")
    if not verdict.faults:
        verdict.notes += [left_out(name) for name in program.unknowns if left_out(name)][:1]


class _Checker:
    """Scripts of one folder tree share what has been listed and parsed."""

    def __init__(self, encoding: str | None, path: list[Path]) -> None:
        self.encoding, self.path = encoding, path
        self.callers: dict[Path, dict[str, str]] = {}
        self.trees: dict[Path, Listing] = {}
        self.listings: dict[Path, dict[str, Path]] = {}
        self.parsed: dict[Path, File | PortError | None] = {}

    def _program(self, source: Source, folder: Path) -> Program:
        program = Program(folder, self.encoding, folders=list(self.path), main=source, is_survey=True)
        program.parsed, program.listings = self.parsed, self.listings
        program.nearby = Nearby(folder, is_quiet=True, listings=self.trees)
        return program

    def verdict(self, path: Path, name: str, is_named: bool) -> Verdict | None:
        """None for a class, or a function that needs arguments, unless the user named that very file."""
        try:
            source = read_source(path, self.encoding)
            if not is_named and _NOT_A_SCRIPT.match(source.text) and "gui_mainfcn" not in source.text:
                return None
            if path.parent not in self.callers:
                self.callers[path.parent] = {} if is_named else _callers(path.parent)
            if caller := self.callers[path.parent].get(path.stem):
                return Verdict(name, caller=caller)
            program = self._program(source, path.parent)
            scopes = analysed(script_body(parse(source), program), program)
        except PortError as problem:
            return Verdict(name, [_first_line(problem)])
        faults = [*map(_first_line, dict.fromkeys(program.refusals)), surely_left_out(scopes, program)]
        verdict, sure = Verdict(name, list(filter(None, faults))), sure_calls(scopes)
        _note_functions(verdict, program, sure)
        _note_files(verdict, scopes, program, sure)
        return verdict


def _callers(folder: Path) -> dict[str, str]:
    """For each script that works on the variables of another beside it, that other's name."""
    calls, parts = {}, set()
    for path in sorted(folder.glob("*.m")):
        with contextlib.suppress(OSError), path.open("rb") as file:
            text = file.read(MOST_BYTES)
            calls[path.stem] = set(map(bytes.decode, _NAME_ALONE.findall(text)))
            if not _CLEARS.search(text):
                parts.add(path.stem)
    return {part: f"{name}.m" for name in calls for part in calls[name] & parts if name not in calls[part]}


def _matlab_files(top: Path) -> Iterator[Path]:
    for folder, inner, names in os.walk(top):
        inner[:] = sorted(name for name in inner if name[0] not in ".@+" and name not in ("private", "__MACOSX"))
        paths = [Path(folder, name) for name in sorted(names) if name.lower().endswith((".m", ".mlx", ".mlapp"))]
        yield from filter(os.path.isfile, paths)


def check_scripts(
    place: str | os.PathLike[str], encoding: str | None = None, path: Iterable[str | os.PathLike[str]] = ()
) -> Iterator[Verdict]:
    """A verdict on the script, or on each script in and below the folder."""
    top = Path(os.path.normpath(in_current_folder(place)))
    checker, is_named = _Checker(encoding, path_folders(path)), not top.is_dir()
    quiet = Runtime(speaks_matlab=True)
    quiet.part(Warnings).switched_off.add("all")
    for each in [script_path(top)] if is_named else _matlab_files(top):
        with quiet.active():
            verdict = checker.verdict(each, each.name if is_named else each.relative_to(top).as_posix(), is_named)
        if verdict:
            yield verdict


def summary(verdicts: list[Verdict]) -> str:
    counts = Counter(each.outlook for each in verdicts)
    if not verdicts:
        return "There are no scripts here."
    return f"\n{counts['can run']} can run, {counts['may stop']} may stop, and {counts['cannot run']} cannot run."
