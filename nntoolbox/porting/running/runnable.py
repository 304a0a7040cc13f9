"""Compiled ports, and what ported code calls at its start and its end."""

import builtins
import contextlib
import inspect
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

from nntoolbox.matlab.files.nearby import Nearby, Search, current_nearby
from nntoolbox.matlab.graphics.saveas import finish_figures
from nntoolbox.matlab.language.control import allow_deep_calls
from nntoolbox.matlab.language.lookup import FINDERS, SEARCHERS, UndefinedError, function_named
from nntoolbox.matlab.language.workspace import Variables, Workspace, bind_global_variables
from nntoolbox.porting.analysis.program import Program
from nntoolbox.porting.compiling.translation import translate
from nntoolbox.porting.writing.module import Translation
from nntoolbox.runtime.state import current_runtime, in_current_folder, silence_arithmetic
from nntoolbox.values.builtin import named
from nntoolbox.values.console import escape_unprintable
from nntoolbox.values.function_handle import Function, call
from nntoolbox.values.nargout import multiple_outputs


@dataclass
class Scripts:
    """What a run knows of the user's code."""

    encoding: str | None = None
    base: Variables | None = None  # The workspace of the script that started first.
    functions: dict[str, Function] = field(default_factory=dict)  # Those that were ported with a script.
    files: dict[str, tuple[Path, bytes, Function | None]] = field(default_factory=dict)  # Those found later, by name.
    elsewhere: dict[str, list[Path]] = field(default_factory=dict)  # What a search for each name found.


class _ScriptReturn(SystemExit):
    """`return` in a script."""


class Runnable:
    """A compiled port. Errors and advice find it again as `__port__`, among the globals of its frames."""

    def __init__(self, port: Translation) -> None:
        self.port = port
        self.header, self.body = port.compiled(f"<{port.name} as Python>")

    def prepare(self, name: str = "__main__") -> tuple[dict[str, Any], Workspace]:
        namespace: dict[str, Any] = {"__name__": name, "__port__": self}
        exec(self.header, namespace)
        bind_global_variables(namespace)
        return namespace, namespace[self.port.workspace_name]

    def place(self, line: int) -> tuple[str, int]:
        """The .m file and line behind a line of the Python."""
        origin = self.port.origin(line)
        return (origin.source.name, origin.line) if origin else (self.port.name, 1)

    def run(self, namespace: dict[str, Any]) -> None:
        with contextlib.suppress(_ScriptReturn):
            exec(self.body, namespace)


def current_program() -> Program:
    """What names mean from here: in the current folder, on the path, and among the functions that are running."""
    runtime = current_runtime()
    scripts = runtime.part(Scripts)
    program = Program(runtime.folder, scripts.encoding, scripts.functions.__contains__, list(runtime.search_path))
    program.nearby = current_nearby() or program.nearby
    return program


def start_in(folder: str | os.PathLike[str], *path: str | os.PathLike[str]) -> None:
    """Work from the script's folder, and find files as `run` does: there, in the folders of `path`, and nearby."""
    runtime = current_runtime()
    runtime.folder = in_current_folder(folder)
    runtime.part(Search).nearby = Nearby(runtime.folder)
    added = [Path(os.path.normpath(runtime.folder / each)) for each in path]
    runtime.search_path[:] = dict.fromkeys([*added, *runtime.search_path])


def start_script(namespace: dict[str, Any]) -> Workspace:
    """The first line of a ported script: Inf and NaN arise without a word, and `feval` knows its functions."""
    silence_arithmetic()
    allow_deep_calls()
    escape_unprintable()
    scripts = current_runtime().part(Scripts)
    workspace = Workspace(namespace, hides_present=True)
    if scripts.base is None:
        scripts.base = workspace
    if namespace.get("__name__") == "__main__" or "__port__" not in namespace:
        for name, value in namespace.items():
            if inspect.isfunction(value) and getattr(inspect.unwrap(value), "__globals__", None) is namespace:
                scripts.functions.setdefault(name.rstrip("_"), value)
    return workspace


def know_functions(*functions: Function) -> None:
    """Let `feval`, `eval` and their like find a port's functions by their MATLAB names."""
    current_runtime().part(Scripts).functions.update({each.__name__.removesuffix("_"): each for each in functions})


class _PortedWorkspace(Workspace):
    """A port's variable is `sum_` where MATLAB's is `sum`, so that it hides nothing of Python's."""

    def _own(self, name: str) -> str:
        return f"{name}_" if hasattr(builtins, name) and name not in self.global_names else name

    def get(self, name: str, default: Any = None) -> Any:
        return super().get(self._own(name), default)

    def __setitem__(self, name: str, value: Any) -> None:
        super().__setitem__(self._own(name), value)

    def __delitem__(self, name: str) -> None:
        super().__delitem__(self._own(name))

    def __iter__(self) -> Iterator[str]:
        return (
            name[:-1] if name.endswith("_") and hasattr(builtins, name[:-1]) else name for name in super().__iter__()
        )


def workspace_of(namespace: dict[str, Any], is_base: bool = False) -> Workspace:
    """A port's variables by their MATLAB names, for `save`, `eval` and their like."""
    is_shared = is_base or "__builtins__" in namespace
    workspace = _PortedWorkspace(namespace, hides_present=is_base)
    if is_base:
        current_runtime().part(Scripts).base = workspace
    elif is_shared:  # A notebook's, which also has its imports and IPython's own names.
        values = {
            name: each
            for name, each in namespace.items()
            if not (inspect.ismodule(each) or inspect.isroutine(each) or inspect.isclass(each))
        }
        return _PortedWorkspace(
            {name: each for name, each in values.items() if name not in ("In", "Out", "exit", "quit")}
        )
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


def function_to_find(name: str) -> Function:
    """Stands for a function that was not found when the script was ported. It looks again when it is called."""

    def find_and_call(*arguments: Any, nargout: int = 1) -> tuple[Any, ...]:
        result = call(function_named(name), *arguments, nargout=nargout)
        return tuple(result) if nargout > 1 else (result,)

    return multiple_outputs(named(find_and_call, name, ""), counts_statements=True)


def _function_in(path: Path, name: str) -> Function | None:
    scripts = current_runtime().part(Scripts)
    text = path.read_bytes()  # genFunction may write the file again while the script runs.
    if scripts.files.get(name, ())[:2] != (path, text):
        program, function = current_program(), None
        program.found_at(name, path)
        if (file := program.file(name)) and not file.is_script:
            runnable = Runnable(translate(file, program, is_main=False))
            function = runnable.prepare(name)[0][runnable.port.entry_name]
        scripts.files[name] = path, text, function
    return scripts.files[name][2]


def _is_function_name(name: str) -> bool:
    return all(map(str.isidentifier, name.split(".")))


def _users_function(name: str) -> Function | None:
    """A function of the running script, or one in a file of the current folder or the path."""
    runtime = current_runtime()
    if function := runtime.part(Scripts).functions.get(name):
        return function
    *packages, stem = name.split(".")
    inside = "".join(f"+{each}/" for each in packages) + stem
    for folder in (runtime.folder, *runtime.search_path) if _is_function_name(name) else ():
        for extension in (".mlx", ".m"):
            if os.path.isfile(path := in_current_folder(folder / f"{inside}{extension}")):
                return _function_in(path, name)
    return None


def _function_elsewhere(name: str) -> Function | None:
    """The function in the only file of that name near the script."""
    nearby, scripts = current_nearby(), current_runtime().part(Scripts)
    if not nearby or not _is_function_name(name):
        return None
    if name not in scripts.elsewhere:
        scripts.elsewhere[name] = current_program().elsewhere(name)
        if len(scripts.elsewhere[name]) == 1:
            nearby.use_function(name, scripts.elsewhere[name][0])
    if len(paths := scripts.elsewhere[name]) > 1 or (not paths and current_program().compiled(name)):
        raise UndefinedError(current_program().unknown(name))
    return _function_in(paths[0], name) if paths else None


FINDERS.append(_users_function)
SEARCHERS.append(_function_elsewhere)
