"""`%%matlab`: a cell of MATLAB in a Python notebook, on the notebook's own variables."""

import builtins
import contextlib
import inspect
import keyword
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.console.command_window import CommandWindow
from nntoolbox.console.notebook_cells import MatlabError, run_cell
from nntoolbox.matlab.language.function_handles import isvarname
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.runtime.state import current_runtime
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import class_name
from nntoolbox.values.from_pandas import from_pandas
from nntoolbox.values.model import as_2d, simplify
from nntoolbox.values.struct import Struct


def _from_dict(value: dict[Any, Any]) -> Struct | None:
    fields = {name: _from_python(each) for name, each in value.items() if isvarname(name)}
    return Struct(fields) if len(fields) == len(value) and all(each is not None for each in fields.values()) else None


def _from_sequence(value: Sequence[Any]) -> Any:
    with contextlib.suppress(ValueError):  # It is ragged.
        if np.asarray(value).dtype.kind in "biufc":
            return simplify(as_2d(value))
    items = [_from_python(each) for each in value]
    return Cell(items) if all(each is not None for each in items) else None


def _from_numpy(value: Any) -> Any:
    if value.dtype.kind in "UO":
        return _from_python(value.tolist())
    if value.dtype.kind not in "biufc":
        return None
    return simplify(value.astype(float) if value.dtype == np.int64 else value)


def _from_python(value: Any) -> Any:
    """A Python value as MATLAB's, or None if it has no such form. Python's whole numbers are doubles."""
    if isinstance(value, dict):
        return _from_dict(value)
    if isinstance(value, list | tuple | range):
        return _from_sequence(value)
    if isinstance(value, np.ndarray | np.number | np.bool_):
        return _from_numpy(value)
    if isinstance(value, int | float | complex | str):
        return float(value) if type(value) is int else value
    if (pandas := sys.modules.get("pandas")) and isinstance(value, pandas.DataFrame | pandas.Series):
        return from_pandas(value)
    if inspect.isfunction(value):
        return value if value.__module__ == "__main__" else None  # What was imported is not the notebook's own.
    return value if type(value).__module__.startswith("nntoolbox.") and not inspect.isroutine(value) else None


def _is_same(first: Any, second: Any) -> bool:
    return class_name(first) == class_name(second) and bool(function_named("isequaln")(first, second))


def _is_reserved(name: str) -> bool:
    return keyword.iskeyword(name) or hasattr(builtins, name) or name in ("In", "Out")


class SharedCells:
    """Runs the `%%matlab` cells of one IPython."""

    def __init__(self) -> None:
        self.window = CommandWindow(Path.cwd())
        self._exported: dict[str, Any] = {}  # By Python's name. They are MATLAB's values already.
        self._folder = Path.cwd()

    def run(self, shell: Any, text: str) -> None:
        if self._folder != Path.cwd():  # Python has moved, as with %cd.
            self._folder = self.window.runtime.folder = Path.cwd()
        python_names = self._take(shell)
        given = dict(self.window.variables)
        try:
            run_cell(self.window, text, is_notebook=not hasattr(shell, "pt_app"))
        finally:
            self._give(shell.user_ns, given, python_names)

    def _take(self, shell: Any) -> dict[str, str]:
        """Make the notebook's variables the workspace. Returns Python's name for each."""
        self.window.variables, python_names = {}, {}
        for python_name, value in list(shell.user_ns.items()):
            name = python_name[:-1] if python_name.endswith("_") and _is_reserved(python_name[:-1]) else python_name
            if not isvarname(name) or shell.user_ns_hidden.get(python_name, self) is value:
                continue
            with contextlib.suppress(Exception):  # A value that has no MATLAB form must not stop every cell.
                if (value := value if self._exported.get(python_name) is value else _from_python(value)) is not None:
                    self.window.variables[name], python_names[name] = value, python_name
        return python_names

    def _give(self, namespace: dict[str, Any], given: dict[str, Any], python_names: dict[str, str]) -> None:
        """Only what the cell changed goes back, so a list that it merely read stays a list."""
        for name in given.keys() - self.window.variables.keys():
            self._exported.pop(python_names[name], None)
            if not inspect.isfunction(given[name]):
                del namespace[python_names[name]]
        for name, value in self.window.variables.items():
            is_converted = name in given and given[name] is not namespace[python_names[name]]
            # A cell works on copies of all that it might change, as with `eval`.
            if value is not given.get(name) and not (is_converted and _is_same(value, given[name])):
                python_name = python_names.get(name) or (f"{name}_" if _is_reserved(name) else name)
                # MATLAB's variables may share memory, and Python changes arrays in place.
                namespace[python_name] = self._exported[python_name] = copy_value(value)


def matlab_cell(line: str, cell: str) -> None:
    if line.strip():
        raise MatlabError("%%matlab takes no options: every variable is shared. Begin the code on the next line.")
    current_runtime().part(SharedCells).run(sys.modules["IPython"].get_ipython(), cell)
