"""The Python names of a ported module. The user's variables keep theirs, and whatever else collides gains a `_`."""

import keyword
import sys
import textwrap
from collections.abc import Container, Hashable, Iterable

from nntoolbox.matlab.language import syntax
from nntoolbox.matlab.language.workspace import python_name
from nntoolbox.porting.analysis.program import Callee

_SYNTAX = "nntoolbox.matlab.language.syntax"
_BUILTINS = {"Exception", "abs", "float", "globals", "int", "len", "locals", "max", "min", "print", "range", "vars"}
_ALIASES = {"numpy": "np"}
_WIDTH = 120


class Names:
    def __init__(self, variables: Iterable[str]) -> None:
        self._taken = set(map(self.variable, variables))
        self._missing: dict[str, str] = {}
        self._given: dict[Hashable, str] = {}
        self._imports: dict[str, dict[str, str]] = {}

    def variable(self, name: str) -> str:
        return python_name(name)

    def is_reserved(self, name: str) -> bool:
        return name in _BUILTINS

    def parameters(self, parameters: list[str]) -> list[str]:
        """Those that MATLAB ignores, `~` and the earlier of two that are alike, get a number."""
        names = [
            f"_{at}" if name == "~" or name in parameters[at:] else self.variable(name)
            for at, name in enumerate(parameters, 1)
        ]
        return [*names[:-1], "*varargin"] if names[-1:] == ["varargin"] else names

    def missing(self, name: str) -> str:
        """A function that is looked for when it is called."""
        self.imported("nntoolbox.porting", "function_to_find")
        return self._missing.setdefault(name, self.fresh(name.replace(".", "_"), "missing"))

    def missing_lines(self, used: Container[str] | None = None) -> list[str]:
        finder = self.fresh("function_to_find", "nntoolbox.porting")
        return [
            f'{local} = {finder}("{name}")' for name, local in self._missing.items() if used is None or local in used
        ]

    def fresh(self, name: str, owner: Hashable = None) -> str:
        """A name that is no variable's. The same owner gets the same one again."""
        key = (name, owner)
        if key not in self._given:
            while name in self._taken or keyword.iskeyword(name) or (self.is_reserved(name) and owner != "builtins"):
                name += "_"
            self._taken.add(name)
            self._given[key] = name
        return self._given[key]

    def imported(self, module: str, name: str) -> str:
        """With no name, the module itself."""
        local = self._imports.setdefault(module, {})[name] = self.fresh(name or _ALIASES.get(module, module), module)
        return local

    def __call__(self, name: str) -> str:
        """One of Python's builtins, a helper for MATLAB's syntax, or an operator's function."""
        if name == "np":
            return self.imported("numpy", "")
        return self.imported(
            "builtins" if name in _BUILTINS else _SYNTAX if name in syntax.__all__ else "nntoolbox.matlab", name
        )

    def function(self, callee: Callee) -> str:
        if callee.module:
            return self.imported(callee.module, callee.attribute)
        return self.fresh(callee.name.replace(".", "_"), callee) if callee.definition else self.missing(callee.name)

    def import_lines(self, used: Container[str] | None = None) -> list[str]:
        """In the groups and the order that Python's formatters want. With `used`, only for those names."""
        groups: dict[int, list[str]] = {}
        for module in sorted(self._imports):
            names = {name: local for name, local in self._imports[module].items() if used is None or local in used}
            group = 0 if module in sys.stdlib_module_names else 1 if module == "numpy" else 2
            groups.setdefault(group, []).extend(_import_lines(module, names))
        lines = [
            [*sorted(each, key=lambda line: not line.startswith("import")), ""]
            for _, each in sorted(groups.items())
            if each
        ]
        return [line for each in lines for line in each][:-1]


def _import_lines(module: str, names: dict[str, str]) -> list[str]:
    if "" in names:
        return [f"import {module}" if names[""] == module else f"import {module} as {names['']}"]
    parts = [name if name == local else f"{name} as {local}" for name, local in sorted(names.items())]
    parts = [each for each in parts if module != "builtins" or " " in each]
    line = f"from {module} import {', '.join(parts)}"
    if len(line) <= _WIDTH:
        return [line] if parts else []
    filled = textwrap.wrap(", ".join(each.replace(" ", "\0") for each in parts) + ",", _WIDTH - 4)
    return ["\n".join([f"from {module} import (", *[f"    {each}".replace("\0", " ") for each in filled], ")"])]
