"""`Run`: scripts and lines of MATLAB, run one after another on one workspace."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from nntoolbox.errors import MissingFileError, TrainingInterrupted
from nntoolbox.matlab.environment.desktop import Exit
from nntoolbox.matlab.files.file_names import files_elsewhere, find_anywhere, several
from nntoolbox.matlab.files.nearby import Nearby, Search, current_nearby
from nntoolbox.matlab.language.workspace import Workspace
from nntoolbox.porting.analysis.needs import surely_left_out
from nntoolbox.porting.compiling.translation import translate
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.parser import parse
from nntoolbox.porting.parsing.source import PortError, ScriptError, Source, from_text, read_source
from nntoolbox.porting.running.lending import WholeWorkspace, lend, needed
from nntoolbox.porting.running.locating import located, statements_running
from nntoolbox.porting.running.runnable import Runnable, Scripts, current_program
from nntoolbox.porting.writing.module import with_globals
from nntoolbox.runtime.state import Runtime, current_runtime, in_current_folder
from nntoolbox.values.struct import Struct


class Run:
    """A workspace with its runtime. `variables` has what the code left, even if it failed or was interrupted.

    >>> with Run(Path.cwd()) as run:
    ...     run.text("x = 2;")
    ...     run.text("y = x + 1;")
    >>> run.variables["y"] == 3
    True
    """

    keeps_answer = False  # Whether `ans` is set even where the text does not read it.

    def __init__(self, folder: Path, encoding: str | None = None, path: Iterable[str | os.PathLike[str]] = ()) -> None:
        self.runtime = Runtime(folder, speaks_matlab=True)
        self.runtime.search_path = path_folders(path)
        self.runtime.part(Scripts).encoding = self.encoding = encoding
        self.variables: dict[str, Any] = {}
        self.exit_status: int | None = None  # Once the code has called `exit`.
        self._global_names: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        with self.runtime.active():
            self.runtime.close()

    def script(self, path: str | os.PathLike[str]) -> None:
        found = script_path(path)
        with self.runtime.active():
            self.execute(read_source(found, self.encoding))

    def text(self, text: str, name: str = "<text>") -> None:
        self.execute(replace(from_text(text, name), variables=self.variables))

    def execute(self, source: Source) -> None:
        with self.runtime.active():
            self._execute(source)

    def _execute(self, source: Source) -> None:
        scripts = self.runtime.part(Scripts)
        scripts.base, scripts.functions, scripts.elsewhere = None, {}, {}  # Files may have changed since the last line.
        self.runtime.part(Search).nearby = Nearby(self.runtime.folder)
        file = with_globals(parse(source), self._global_names)
        program = current_program()
        program.keeps_answer = self.keeps_answer
        runnable = Runnable(translate(file, program, needed(file, program, self.variables)))
        functions = [scope for callee, scope in program.scopes.items() if callee]
        if reason := surely_left_out([runnable.port.script, *functions], program):
            raise PortError(reason)
        namespace, workspace = runnable.prepare()
        workspace.declare_global(*self._global_names)
        if len(self.variables) > len(runnable.port.script.given):
            scripts.base = WholeWorkspace(workspace, self.variables)
        with self._explaining():
            try:
                lend(self.variables, workspace, runnable.port.script)
                runnable.run(namespace)
            finally:
                self._take_back(workspace, runnable.port.script.body)

    def _take_back(self, workspace: Workspace, body: tree.Block) -> None:
        self.variables.update(workspace)
        self._global_names = workspace.global_names
        if not any(tree.walk(body, tree.Lambda)):  # Those still read the values that they were made with.
            for name in workspace.keys() - self._global_names:
                del workspace[name]

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except Exit as request:
            self.exit_status = request.args[0]
        except TrainingInterrupted as interruption:
            self.variables.update(zip(_names_for(interruption), (interruption.net, interruption.tr)))
            raise
        except Exception as problem:
            raise ScriptError(located(problem)) from problem


def _names_for(interruption: TrainingInterrupted) -> list[str]:
    """The variables that an interrupted `train` would have assigned, or new ones if it ran inside a function."""
    match statements_running(interruption):
        case [tree.Assign(targets, tree.Index(tree.Name("train")))] if all(
            isinstance(each, tree.Name) for each in targets
        ):
            return [each.name for each in tree.walk(targets, tree.Name)]
    return ["interrupted_net", "interrupted_tr"]


def script_path(path: str | os.PathLike[str]) -> Path:
    given = in_current_folder(path)
    found = next((each for ending in ("", ".m", ".mlx") if (each := Path(f"{given}{ending}")).is_file()), None)
    is_called = current_nearby() is not None  # By another script, which may have come from another computer.
    if found := found or (find_anywhere(path, ".m", ".mlx") if is_called else None):
        return found
    hint = ": it is a folder" if given.is_dir() else f".{several(files_elsewhere(path, '.m', '.mlx'))}"
    raise PortError(f"there is no script {os.fspath(path)!r}{hint}")


def path_folders(names: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """The folders that --path names, made absolute."""
    folders = [Path(os.path.normpath(in_current_folder(os.path.expanduser(name)))) for name in names]
    if missing := next((each for each in folders if not each.is_dir()), None):
        raise MissingFileError(f"there is no folder {str(missing)!r} to put on the path")
    return folders


def run_script(path: str | os.PathLike[str], encoding: str | None = None, /, **variables: Any) -> Struct:
    """run_script(path), run_script(path, encoding, name=value, ...): run a .m file from its folder.

    The named values are in the workspace when it starts. Returns the variables that it leaves, as a Struct.
    """
    with Run(script_path(path).parent, encoding) as run:
        run.variables.update(vars(Struct(variables).copy()))
        run.script(path)
    return Struct(run.variables)


def run_text(text: str, /, **variables: Any) -> Struct:
    """run_text(text), run_text(text, name=value, ...): as `run_script`, for MATLAB code in a string.

    >>> run_text("y = sum(x(2:end));", x=[1, 2, 3]).y
    5.0
    """
    with Run(current_runtime().folder) as run:
        run.variables.update(vars(Struct(variables).copy()))
        run.text(text)
    return Struct(run.variables)
