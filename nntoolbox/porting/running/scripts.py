"""Running ported code, and tracing its errors back to the MATLAB lines."""

import contextlib
import inspect
import itertools
import os
import re
import sys
import traceback
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn
from weakref import WeakValueDictionary

from nntoolbox.errors import NNToolboxError, near_miss
from nntoolbox.matlab.graphics.saveas import finish_figures
from nntoolbox.matlab.language.control import allow_deep_calls
from nntoolbox.matlab.language.display import format
from nntoolbox.matlab.language.exceptions import forget_errors
from nntoolbox.matlab.language.function_handles import FINDERS, Function, library
from nntoolbox.matlab.language.workspace import Workspace, forget_shared
from nntoolbox.porting.analysis.program import Program
from nntoolbox.porting.parsing.parser import parse
from nntoolbox.porting.parsing.source import PortError, ScriptError, Source, from_text, read_source
from nntoolbox.porting.writing.module import Port, port_file
from nntoolbox.runtime.state import Runtime, silence_arithmetic
from nntoolbox.values.classes import class_name
from nntoolbox.values.console import escape_unprintable
from nntoolbox.values.struct import Struct, field_name

_MOST_CALLERS = 5
_UNSET = "a variable, argument or output is used here before it has a value"
_serial = itertools.count(1)
_ports: WeakValueDictionary[str, "Runnable"] = WeakValueDictionary()
running_functions: dict[str, Function] = {}
base_workspace: list[Workspace] = []  # That of the script that started first, if one is running.
_files: dict[tuple[str, str, bytes], Function | None] = {}


class _ScriptReturn(SystemExit):
    """`return` in a script."""


class Runnable:
    """A compiled port. Errors find it again by the file name of its code."""

    def __init__(self, port: Port) -> None:
        self.port, filename = port, f"<{port.name} as Python, {next(_serial)}>"
        self.header, self.body = port.compiled(filename)
        _ports[filename] = self

    def prepare(self, name: str = "__main__") -> tuple[dict[str, Any], Workspace]:
        namespace: dict[str, Any] = {"__name__": name, "__port__": self}
        exec(self.header, namespace)
        return namespace, namespace[self.port.workspace_name]

    def place(self, line: int) -> tuple[str, int]:
        """The .m file and line behind a line of the Python."""
        origin = self.port.origin(line)
        return (origin.source.name, origin.line) if origin else (self.port.name, 1)

    def run(self, namespace: dict[str, Any]) -> None:
        with contextlib.suppress(_ScriptReturn):
            exec(self.body, namespace)


def start_script(namespace: dict[str, Any]) -> Workspace:
    """The first line of a ported script: Inf and NaN arise without a word, and `feval` knows its functions."""
    silence_arithmetic()
    allow_deep_calls()
    escape_unprintable()
    for name, value in namespace.items():
        if inspect.isfunction(value) and getattr(inspect.unwrap(value), "__globals__", None) is namespace:
            running_functions.setdefault(name.rstrip("_"), value)
    workspace = Workspace(namespace, hides_present=True)
    base_workspace[:] = base_workspace or [workspace]
    return workspace


def finish_script(folder: str | None = None) -> None:
    """The last line of a ported script: show its figures until they are closed, or save them in a folder."""
    if "matplotlib" in sys.modules:
        finish_figures(folder)


def stop_script(namespace: dict[str, Any]) -> NoReturn:
    """`return` in a script. One that Python runs by itself still shows its figures."""
    if "__port__" not in namespace:
        finish_script()
    raise _ScriptReturn


def _users_function(name: str) -> Function | None:
    """A function of the running script, or one in a file of the current folder."""
    # genFunction may write the file again while the script runs.
    key = (os.getcwd(), name, Path(f"{name}.m").read_bytes() if os.path.isfile(f"{name}.m") else b"")
    if key not in _files and running_functions.get(name) in (None, *_files.values()):
        running_functions.pop(name, None)
        program = Program(Path.cwd())
        file = program.file(name) if name.isidentifier() else None
        _files[key] = None
        if file and not file.is_script:
            runnable = Runnable(port_file(parse(file.source), program, is_main=False))
            _files[key] = runnable.prepare(name)[0][runnable.port.entry_name]
    return running_functions.get(name) or _files[key]


FINDERS.append(_users_function)


def _explained(problem: BaseException) -> str:
    if isinstance(problem, NNToolboxError):
        return str(problem)
    if isinstance(problem, NameError):
        name = field_name(problem.name or "".join(re.findall("'(.*?)'", str(problem))[:1]))
        return f"{name!r} has no value here, and is not a function either.{near_miss(name, library())}"
    if isinstance(problem, RecursionError):
        return "functions call each other too deeply; is a recursion without end?"
    if isinstance(problem, MemoryError):
        return "there is not enough memory for this"
    if shapes := re.search(r"broadcast together with shapes \((.*?),?\) \((.*?),?\)", str(problem)):
        first, second = (each.replace(",", "x") if "," in each else f"1x{each}" for each in shapes.groups())
        return f"the sizes {first} and {second} do not agree"
    if isinstance(problem, TypeError) and "NoneType" in str(problem):
        return _UNSET
    if isinstance(problem, TypeError) and (wrong := re.match(r"([\w.<>]+)\(\) (takes|missing) ", str(problem))):
        function = "the anonymous function" if "<lambda>" in wrong[1] else wrong[1].rpartition(".")[2].rstrip("_")
        return f"{function} was given too {'many' if wrong[2] == 'takes' else 'few'} arguments"
    if isinstance(problem, AttributeError) and problem.name and not inspect.ismodule(problem.obj):
        if problem.obj is None:
            return _UNSET
        return f"this {class_name(problem.obj)} has no field {field_name(problem.name)!r}"
    return str(problem) or type(problem).__name__


def _located(problem: Exception) -> str:
    """The innermost MATLAB line with the message, and then the lines that called it."""
    places = []
    for frame, line in traceback.walk_tb(problem.__traceback__):
        runnable = _ports.get(frame.f_code.co_filename)
        if runnable and (origin := runnable.port.origin(line)):
            places.append(origin)
    reports = [
        origin.source.report(origin.line, "called from here" if at else _explained(problem))
        for at, origin in enumerate(list(dict.fromkeys(places[::-1]))[:_MOST_CALLERS])
    ]
    return "\n".join(reports) or _explained(problem)


@contextlib.contextmanager
def _fresh_run(folder: Path) -> Iterator[None]:
    """A run leaves nothing behind in this process but its figures and the state of the random stream."""
    runtime = Runtime(speaks_matlab=True)
    try:
        with contextlib.chdir(folder), warnings.catch_warnings(), runtime.active():
            yield
    except Exception as problem:
        raise ScriptError(_located(problem)) from problem
    finally:
        runtime.close()
        for forget in (
            forget_shared,
            forget_errors,
            format,
            running_functions.clear,
            base_workspace.clear,
            _files.clear,
        ):
            forget()


def _run(source: Source, folder: Path, encoding: str | None, variables: dict[str, Any]) -> Struct:
    runnable = Runnable(port_file(parse(source), Program(folder, encoding), tuple(variables)))
    with _fresh_run(folder):
        namespace, workspace = runnable.prepare()
        workspace.update(vars(Struct(variables).copy()))
        runnable.run(namespace)
        return Struct(workspace)


def script_path(path: str | os.PathLike[str]) -> Path:
    given = Path(path)
    found = given if given.is_file() else Path(f"{given}.m")
    if not found.is_file():
        raise PortError(f"there is no script {str(given)!r}" + ": it is a folder" * given.is_dir())
    return found.absolute()


def port_script(path: str | os.PathLike[str], encoding: str | None = None) -> Port:
    """The script as Python (`.python`), with the names that are neither variables nor functions (`.unknowns`)."""
    found = script_path(path)
    port = port_file(parse(read_source(found, encoding)), Program(found.parent, encoding))
    port.compiled(found.name)
    return port


def run_script(path: str | os.PathLike[str], encoding: str | None = None, /, **variables: Any) -> Struct:
    """run_script(path), run_script(path, encoding, name=value, ...): run a .m file from its folder.

    The named values are in the workspace when it starts. Returns the variables that it leaves, as a Struct.
    """
    found = script_path(path)
    return _run(read_source(found, encoding), found.parent, encoding, variables)


def run_text(text: str, /, **variables: Any) -> Struct:
    """run_text(text), run_text(text, name=value, ...): as `run_script`, for MATLAB code in a string.

    >>> run_text("y = sum(x(2:end));", x=[1, 2, 3]).y
    5.0
    """
    return _run(from_text(text), Path.cwd(), None, variables)
