"""The Python names of a ported module. The user's variables keep theirs, and whatever else collides gains a `_`."""

import keyword
import textwrap
from collections.abc import Hashable, Iterable

from nntoolbox.matlab.language import syntax
from nntoolbox.matlab.language.workspace import python_name
from nntoolbox.porting.analysis.program import Callee

_SYNTAX = "nntoolbox.matlab.language.syntax"
_BUILTINS = {"range", "float", "globals", "locals", "vars", "Exception"}
_WIDTH = 120


class Names:
    def __init__(self, variables: Iterable[str]) -> None:
        self._taken = set(map(self.variable, variables))
        self._missing: dict[str, str] = {}
        self._given: dict[Hashable, str] = {}
        self._imports: dict[str, dict[str, str]] = {}

    def variable(self, name: str) -> str:
        return python_name(name)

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

    def missing_lines(self) -> list[str]:
        finder = self.fresh("function_to_find", "nntoolbox.porting")
        return [f'{local} = {finder}("{name}")' for name, local in self._missing.items()]

    def fresh(self, name: str, owner: Hashable = None) -> str:
        """A name that is no variable's. The same owner gets the same one again."""
        key = (name, owner)
        if key not in self._given:
            while name in self._taken or keyword.iskeyword(name) or (name in _BUILTINS and owner != "builtins"):
                name += "_"
            self._taken.add(name)
            self._given[key] = name
        return self._given[key]

    def imported(self, module: str, name: str) -> str:
        local = self._imports.setdefault(module, {})[name] = self.fresh(name, module)
        return local

    def __call__(self, name: str) -> str:
        """One of Python's builtins, a helper for MATLAB's syntax, or an operator's function."""
        if name == "np":
            return self.imported("numpy", name)
        return self.imported(
            "builtins" if name in _BUILTINS else _SYNTAX if name in syntax.__all__ else "nntoolbox.matlab", name
        )

    def function(self, callee: Callee) -> str:
        if callee.module:
            return self.imported(callee.module, callee.attribute)
        return self.fresh(callee.name.replace(".", "_"), callee) if callee.definition else self.missing(callee.name)

    def import_lines(self) -> list[str]:
        lines = []
        for module in sorted(self._imports, key=lambda each: (each.startswith("nntoolbox"), each)):
            pairs = sorted(self._imports[module].items())
            parts = [f"{a}\0as\0{b}" if a != b else a for a, b in pairs if a != b or module != "builtins"]
            line = f"import numpy as {pairs[0][1]}" if module == "numpy" else f"from {module} import {', '.join(parts)}"
            if len(line) > _WIDTH:
                wrapped = textwrap.wrap(", ".join(parts) + ",", _WIDTH, initial_indent="    ", subsequent_indent="    ")
                lines += [f"from {module} import (", *wrapped, ")"]
            elif parts:
                lines += [line] + [""] * (module == "numpy")
        return [each.replace("\0", " ") for each in lines]
