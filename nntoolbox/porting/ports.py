"""`port`: a script, or a folder of scripts and functions, as the Python that a person would write."""

import contextlib
import keyword
import os
import re
import sys
import time
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from nntoolbox.porting import report
from nntoolbox.porting.analysis.asked_outputs import settle_outputs
from nntoolbox.porting.analysis.inference import Inference
from nntoolbox.porting.analysis.program import Program
from nntoolbox.porting.analysis.reach import (
    analysed_together,
    called_by_name,
    reached_from,
    script_body,
    variable_names,
)
from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.analysis.seen import Seen
from nntoolbox.porting.compiling.translation import translate
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.parser import File, parse
from nntoolbox.porting.parsing.source import PortError, read_source
from nntoolbox.porting.parsing.tree import Statement
from nntoolbox.porting.readable.documents import Document, Written, write_all
from nntoolbox.porting.readable.forms import PortedModule
from nntoolbox.porting.readable.variables import PortedNames
from nntoolbox.porting.running.scripts import path_folders, script_path
from nntoolbox.porting.trial.checking import Examiner, Trial
from nntoolbox.porting.trial.named_files import seen_in_files
from nntoolbox.porting.trial.probes import Checking
from nntoolbox.porting.writing.code import Line
from nntoolbox.runtime.state import in_current_folder

SECONDS = 20.0  # For all trials and checks. One trial gets a third, and several get half.
_SHORTEST_TRIAL = 0.5
_LIBRARIES = {"matplotlib", "nntoolbox", "numpy", "pandas", "scipy", "sklearn"}


@dataclass
class Port:
    """A file's text, what was checked and assumed, and the names that were not found."""

    python: str
    report: list[str] = field(default_factory=list)
    unknowns: list[str] = field(default_factory=list)


def module_name(stem: str) -> str:
    """A file called random.py would hide Python's own from every import beside it."""
    name = re.sub(r"\W", "_", stem)
    is_taken = keyword.iskeyword(name) or name in sys.stdlib_module_names or name in _LIBRARIES
    return f"{name}_" if is_taken else name if name.isidentifier() else f"_{name}"


def _seen_from(start: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(folder, start)).as_posix()
    except ValueError:  # Another drive.
        return folder.as_posix()


class _Porter:
    """Ports files of one folder together, since each function is written once for all its callers."""

    def __init__(self, files: list[File], program: Program, is_split: bool, seconds: float) -> None:
        self.files, self.program, self.is_split = files, program, is_split
        self.examiner = Examiner(program)
        self.bodies = [script_body(each, program) for each in files]
        self.seconds, self.deadline = seconds, time.monotonic() + seconds
        self.trials: dict[int, Trial] = {}
        self.verdicts: dict[int, Statement | bool] = {}
        self.kept: set[Statement] = set()
        self.may_round, self._time_to_write = True, 0.0
        self.scopes = self._analysed([])

    def _analysed(self, found_by_name: list[str]) -> list[Scope]:
        """One for each file's script, and then the functions'."""
        scopes = analysed_together(list(zip(self.files, self.bodies)), self.program)
        while called_by_name(scopes, self.program, found_by_name):
            scopes = analysed_together(list(zip(self.files, self.bodies)), self.program)
        settle_outputs(scopes, is_port=True)
        return scopes

    def reached(self, at: int) -> list[Scope]:
        return reached_from(self.scopes[at], self.scopes, self.program)

    def statements(self, at: int) -> set[Statement]:
        return {each for scope in self.reached(at) for each in tree.walk(scope.body, Statement)}

    def is_runnable(self, at: int) -> bool:
        return self.files[at].is_script or not self.files[at].functions[0].parameters

    def try_out(self) -> None:
        waiting = [at for at in range(len(self.files)) if self.is_runnable(at)]
        end = time.monotonic() + self.seconds / (3 if len(waiting) == 1 else 2)
        for done, at in enumerate(waiting):
            left = end - time.monotonic()
            seconds = max(left / (len(waiting) - done), min(left, 4 * _SHORTEST_TRIAL))
            if seconds >= _SHORTEST_TRIAL and (trial := self.examiner.try_out(self.reached(at), seconds)):
                self.trials[at] = trial
        self.examiner.teach_program()
        self.scopes = self._analysed([name for each in self.trials.values() for name in each.findings.found_by_name])

    @cached_property
    def _seen(self) -> dict[Hashable, Seen]:
        """Ask only once the trials are over."""
        return seen_in_files(self.scopes, self.program, self.examiner.seen)

    def new_module(self, is_notebook: bool = False) -> PortedModule:
        names = PortedNames(variable_names(self.scopes, self.program))
        kinds = Inference(self.scopes, self._seen, follows_calls=True)
        module = PortedModule(self.program, kinds, names, bool(self.trials), self.kept, is_notebook=is_notebook)
        module.may_round = self.may_round and bool(self.trials)
        module.reached = {each for trial in self.trials.values() for each in trial.reached}
        module.survey(self.scopes, self.is_split)
        return module

    def _time_left(self) -> float:
        """For checks. The port itself is still to be written."""
        return self.deadline - time.monotonic() - self._time_to_write

    def check(self) -> None:
        """A statement that leaves other numbers goes back to its helpers. If that is no cure, so do all."""
        for at, trial in self.trials.items():
            while self._time_left() > _SHORTEST_TRIAL:
                start, module = time.monotonic(), self.new_module()
                module.places = self.examiner.places  # type: ignore[attr-defined]
                document = Document("", self.reached(at), write_all(self.scopes, module, Checking), module)
                lines = document.lines([Line(f"{module.names.fresh('main')}()")])
                self._time_to_write = time.monotonic() - start
                verdict = self.examiner.check(lines, trial, max(self._time_left(), _SHORTEST_TRIAL))
                statements = self.statements(at)
                if isinstance(verdict, bool) or statements <= self.kept:
                    self.verdicts[at] = verdict
                    break
                if any(module.rounded.values()):
                    self.may_round = False
                elif verdict not in self.kept:
                    self.kept.add(verdict)
                elif self.examiner.forget_chance(trial, self._time_left()):
                    self.kept.remove(verdict)
                else:
                    self.kept.update(statements)
            self.may_round &= self.verdicts.get(at) is True

    def said(self, at: int, written: Written, module: PortedModule) -> list[str]:
        scopes = self.reached(at)
        if at in self.trials:
            lines = report.checked(scopes, self.trials[at], self.verdicts.get(at, False))
        elif self.is_runnable(at) and self.seconds > _SHORTEST_TRIAL and self.is_split:
            lines = ["There was no time for its trial, so it was not checked. Port it alone for a better result."]
        else:
            is_unchecked = self.is_runnable(at) or not self.trials
            lines = ["It was written from the text alone, and not checked."] if is_unchecked else []
        own = [each for each in scopes if self._source(each) is self.files[at].source] if self.is_split else scopes
        return lines + report.assumed(scopes, module) + report.helpers(own or scopes[:1], written, module)

    def _source(self, scope: Scope) -> object:
        return (
            scope.callee.definition.source
            if scope.callee and scope.callee.definition
            else self.files[self.scopes.index(scope)].source
        )

    def document(self, at: int, written: Written, module: PortedModule, output: Path | None) -> Document:
        file, reached = self.files[at], self.reached(at)
        document = Document(file.source.name, reached if self.is_runnable(at) else reached[1:], written, module)
        folder = self.program.folder.resolve()
        # A notebook has no file name to start from, and its cells may be run again from the folder that they led to.
        is_relative = output and not (module.is_notebook and output.resolve().parent != folder)
        document.folder = _seen_from(output.resolve().parent, folder) if output and is_relative else folder.as_posix()
        document.path = [_seen_from(folder, each) for each in self.examiner.path]
        return document

    def unknowns(self) -> list[str]:
        return [*self.program.unknowns.values(), *self.program.doubts.values()]


def _prepared(files: list[File], program: Program, seconds: float, is_split: bool) -> _Porter:
    porter = _Porter(files, program, is_split, seconds)
    with contextlib.closing(porter.examiner.sandbox):
        if seconds > _SHORTEST_TRIAL:
            porter.try_out()
            porter.check()
    return porter


def _readable(path: Path, encoding: str | None, folders: list[Path]) -> File:
    """The file, if `run` could translate it."""
    source = read_source(path, encoding)
    program = Program(path.parent, encoding, folders=list(folders))
    program.nearby.is_quiet = True
    translate(parse(source), program).compiled(path.name)
    return parse(source)


def port_script(
    path: str | os.PathLike[str],
    encoding: str | None = None,
    *,
    run: bool = True,
    output: str | os.PathLike[str] | None = None,
    folders: Iterable[str | os.PathLike[str]] = (),
) -> Port:
    """The script as Python, with the functions that it calls.

    Unless `run` is false, a trial run shows the classes and shapes of its values, and the port is checked against it.
    `output` is where the text will be kept, so that it can find the script's data. An .ipynb is a notebook.
    `folders` are put on the path.
    """
    found, target = script_path(path), in_current_folder(output) if output else None
    program = Program(found.parent, encoding, folders=path_folders(folders), is_port=True)
    porter = _prepared([_readable(found, encoding, program.folders)], program, SECONDS if run else 0, is_split=False)
    is_notebook = target is not None and target.suffix.lower() == ".ipynb"
    if is_notebook and not porter.is_runnable(0):
        raise PortError(f"{found.name} is a function that needs arguments, so it makes a module and not a notebook")
    module = porter.new_module(is_notebook)
    written = write_all(porter.scopes, module)
    document = porter.document(0, written, module, target)
    text = document.notebook_text() if is_notebook else document.module_text()
    return Port(text, porter.said(0, written, module), porter.unknowns())


def _port_folder(program: Program, output: Path, seconds: float) -> tuple[dict[Path, Port], list[str]]:
    """A module for each file of the folder, and for each function that they call, with what could not be ported."""
    files, problems = [], []
    for path in _matlab_files(program.folder):
        try:
            checked = _readable(path, program.encoding, program.folders)
            files.append(program.file(path.stem) or checked)
        except PortError as problem:
            problems.append(str(problem))
    if not files:
        return {}, problems
    porter = _prepared(files, program, seconds, is_split=True)
    module = porter.new_module()
    written = write_all(porter.scopes, module)
    functions = [each for each in porter.scopes if each.callee and each.callee.definition and each in written]
    homes = {
        each.callee: module_name(Path(each.callee.definition.source.name).stem)
        for each in functions
        if each.callee and each.callee.definition
    }
    ports = {}
    for at, file in enumerate(files):
        target = output / f"{module_name(Path(file.source.name).stem)}.py"
        document = porter.document(at, written, module, target)
        document.own, document.homes = [each for each in functions if porter._source(each) is file.source], homes
        ports[target] = Port(document.module_text(), porter.said(at, written, module))
    for home in {*homes.values()} - {each.stem for each in ports}:  # Functions from other folders.
        own = [each for each in functions if each.callee and homes[each.callee] == home]
        document = Document(getattr(porter._source(own[0]), "name", ""), own, written, module)
        document.homes = homes
        ports[output / f"{home}.py"] = Port(document.module_text(), report.helpers(own, written, module))
    return ports, problems + porter.unknowns()


def _matlab_files(folder: Path) -> list[Path]:
    return sorted(each for each in folder.iterdir() if each.suffix.lower() in (".m", ".mlx") and each.is_file())


def port_folders(
    top: Path, output: Path, encoding: str | None = None, *, run: bool = True, path: Iterable[str] = ()
) -> tuple[dict[Path, Port], list[str]]:
    """Each file in and below `top` as a module in the like place below `output`, and what could not be ported."""
    below = [each for each in sorted(top.rglob("*")) if each.is_dir()]
    folders = [
        each for each in (top, *below) if not any(map(_is_private, each.relative_to(top).parts)) and _matlab_files(each)
    ]
    ports, problems, deadline = {}, [], time.monotonic() + (SECONDS if run else 0)
    for done, folder in enumerate(folders):
        left = deadline - time.monotonic()
        seconds = max(left / (len(folders) - done), min(left, SECONDS / 3))
        program = Program(folder, encoding, folders=path_folders(path), is_port=True)
        found, refused = _port_folder(program, output / folder.relative_to(top), seconds)
        ports.update(found)
        problems += refused
    return ports, list(dict.fromkeys(problems))


def _is_private(name: str) -> bool:
    """Such a folder's functions are ported with the files that call them."""
    return name == "private" or name.startswith((".", "@", "+"))
