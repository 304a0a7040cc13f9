"""Variables by name, for `load`, `save`, `clear` and `eval`; and those that outlive a call."""

import keyword
import re
from collections.abc import Iterator, Mapping, MutableMapping
from fnmatch import fnmatchcase
from typing import Any

import numpy as np

from nntoolbox import matfile
from nntoolbox.errors import InvalidValueError, UnsupportedError
from nntoolbox.matlab.language.concatenation import vertcat
from nntoolbox.matlab.language.indexing import index_or_call
from nntoolbox.matlab.language.lookup import function_named, library
from nntoolbox.runtime.state import current_runtime
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import class_name
from nntoolbox.values.formats import size_text
from nntoolbox.values.model import as_2d, shape_of
from nntoolbox.values.struct import Struct, field_name
from nntoolbox.values.struct_array import StructArray

__all__ = ["clear", "clearvars", "who", "whos"]

_NUMBERS = (float, int, np.ndarray)
WORDS_FOR_ALL = ("all", "variables", "classes")  # As the first word of `clear`.
Variables = MutableMapping[str, Any]


def python_name(name: str) -> str:
    return name + "_" if keyword.iskeyword(name) else name


class Shared:
    """The `global` variables, or one function's `persistent` ones. Each starts as []."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return np.empty((0, 0))


class SharedVariables:
    """One run's global variables, and the persistent ones of each function."""

    def __init__(self) -> None:
        self.globals = Shared()
        self.persistents: dict[str, Shared] = {}


def _shared() -> SharedVariables:
    return current_runtime().part(SharedVariables)


class _GlobalVariables:
    """What ported code reads and writes `global` variables through. They are those of the current run."""

    def __getattribute__(self, name: str) -> Any:
        return getattr(current_runtime().part(SharedVariables).globals, name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(current_runtime().part(SharedVariables).globals, name, value)

    def __delattr__(self, name: str) -> None:
        delattr(_shared().globals, name)


global_variables = _GlobalVariables()


def bind_global_variables(namespace: dict[str, Any]) -> None:
    """Code that lives only as long as this run need not look the run up at every use of a `global`."""
    for name in [name for name, value in namespace.items() if value is global_variables]:
        namespace[name] = _shared().globals


def persistent_variables(function: str) -> Shared:
    """Those of the function that is named as `file>function`."""
    persistents = _shared().persistents
    return persistents.get(function) or persistents.setdefault(function, Shared())


class Workspace(Variables):
    """The variables in a Python namespace, under their MATLAB names. None stands for no value.

    With `hides_present`, what the namespace holds already, such as imports, does not count as variables.
    """

    def __init__(self, namespace: dict[str, Any], hides_present: bool = False) -> None:
        self.namespace = namespace
        self.global_names: set[str] = set()
        self._taken = set(namespace if hides_present else ())
        self._displaced: dict[str, Any] = {}

    def _home(self, name: str) -> dict[str, Any]:
        if name in self.global_names:
            return vars(_shared().globals)
        is_taken = python_name(name) in self._taken or Workspace in type(self.namespace.get(name)).__mro__
        return self._displaced if is_taken else self.namespace

    def declare_global(self, *names: str) -> None:
        self.global_names.update(names)
        for name in names:
            self.setdefault(name, np.empty((0, 0)))

    def get(self, name: str, default: Any = None) -> Any:
        value = self.namespace.get(name)
        if type(value) not in _NUMBERS or name in self._taken or name in self.global_names:  # `eval` mostly has those.
            value = self._home(name).get(python_name(name))
        return default if value is None else value

    def __contains__(self, name: Any) -> bool:
        return self.get(name) is not None

    def __getitem__(self, name: str) -> Any:
        value = self.get(name)
        if value is None:
            raise KeyError(name)
        return value

    def __setitem__(self, name: str, value: Any) -> None:
        home = self._home(name)
        if home is self._displaced and name in library():
            raise UnsupportedError(
                f"the new variable {name!r} hides a function that this script was ported to call; "
                f"put `{name} = [];` before this line to make it a variable"
            )
        home[python_name(name)] = value

    def __delitem__(self, name: str) -> None:
        if name in self.global_names:
            self.global_names.remove(name)
        else:
            del self._home(name)[python_name(name)]

    def __iter__(self) -> Iterator[str]:
        names = dict.fromkeys(map(field_name, [*self.namespace, *self._displaced, *self.global_names]))
        return iter([name for name in names if not name.startswith("_") and name in self])

    def __len__(self) -> int:
        return sum(1 for _ in self)


class Locals:
    """The variables of a function that uses `load` or `eval`, which Python's own locals could not follow."""

    def __init__(self, **arguments: Any) -> None:
        vars(self).update(arguments)

    def __getattr__(self, name: str) -> Any:
        raise NameError(name, name=name)


def variable_or_function(value: Any, name: str, *arguments: Any, nargout: int = 1) -> Any:
    """`name(arguments)`, where only the run can tell whether `name` is a variable, whose value is then given."""
    if value is not None and not arguments:
        return value
    return index_or_call(function_named(name) if value is None else value, *arguments, nargout=nargout)


def chosen(words: tuple[str, ...], names: list[str]) -> list[str]:
    """The names that the words of `clear`, `clearvars` or `who` pick."""
    if "-except" in words:
        at = words.index("-except")
        kept = chosen(words[at + 1 :], names) if words[at + 1 :] else []
        return [name for name in chosen(words[:at], names) if name not in kept]
    patterns = [word for word in words if not word.startswith("-")]
    if "-regexp" in words:
        try:
            return [name for name in names if any(re.search(pattern, name) for pattern in patterns)]
        except re.error as problem:
            raise InvalidValueError(f"the pattern of -regexp is wrong: {problem}") from None
    if not patterns or patterns[0] in WORDS_FOR_ALL:
        return names
    return [name for name in names if any(fnmatchcase(name, pattern) for pattern in patterns)]


@builtin(effects=["clears"])
def clearvars(*words: str, workspace: Variables | None = None) -> None:
    """clearvars a b*, clearvars -except a: remove variables."""
    variables = {} if workspace is None else workspace
    are_names = words and all(map(str.isidentifier, words)) and words[0] not in WORDS_FOR_ALL
    for name in {each for each in words if each in variables} if are_names else chosen(words, list(variables)):
        del variables[name]


@builtin(effects=["clears"])
def clear(*words: str, workspace: Variables | None = None) -> None:
    """clear, clear a b*, clear all, clear global: remove variables."""
    first = words[0] if words else ""
    if first in ("global", "-global"):
        for name in chosen(words[1:], list(vars(_shared().globals))):
            delattr(global_variables, name)
        return
    clearvars(*words, workspace=workspace)
    if first == "all":
        vars(_shared().globals).clear()
    if first in ("all", "functions", "classes"):
        _shared().persistents.clear()
        current_session().has_called_patternnet = False
    for owner in [each for each in _shared().persistents if set(each.split(">")) & set(words)]:
        del _shared().persistents[owner]


def _listed(words: tuple[str, ...], workspace: Variables | None) -> dict[str, Any]:
    """The variables that the words of `who` or `whos` pick, in order."""
    variables: Mapping[str, Any] = workspace or {}
    if "-file" in words:
        file, words = _file_and_patterns(words)
        variables = vars(matfile.load(file))
    elif words[:1] == ("global",):
        variables, words = vars(_shared().globals), words[1:]
    return {name: variables[name] for name in sorted(chosen(words, list(variables)))}


def _file_and_patterns(words: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    at = words.index("-file")
    if at + 1 == len(words):
        raise InvalidValueError("-file must be followed by the name of a .mat file")
    return words[at + 1], words[:at] + words[at + 2 :]


@builtin(outputs="several", effects=["reads"])
def who(*words: str, workspace: Variables | None = None, nargout: int = 1) -> tuple[Any, ...]:
    """who, who a*, who global, who -file data.mat, names = who(...): the names of the variables."""
    if "-file" in words:
        file, patterns = _file_and_patterns(words)
        names = sorted(chosen(patterns, list(matfile.variable_names(file))))
    else:
        names = list(_listed(words, workspace))
    if nargout:
        return (Cell(names, (len(names), min(len(names), 1))),)
    print("\nYour variables are:\n\n" + "  ".join(names) + "\n")
    return ()


def _bytes(value: Any) -> float:
    """Of the data alone. MATLAB adds its own overhead for each element of a cell or a struct."""
    if isinstance(value, Struct):
        return sum(map(_bytes, vars(value).values()), 0.0)
    if isinstance(value, Cell | StructArray):
        return sum(map(_bytes, value), 0.0)
    array = value.array if isinstance(value, ArrayValue) else as_2d(value)
    return float(2 * array.size if array.dtype.kind == "U" else array.nbytes)


@builtin(outputs="several", effects=["reads"])
def whos(*words: str, workspace: Variables | None = None, nargout: int = 1) -> tuple[Any, ...]:
    """whos, whos a*, whos global, whos -file data.mat, s = whos(...): the names, sizes and classes of the variables."""
    rows = [
        Struct(name=name, size=np.array([shape_of(value)], float), bytes=_bytes(value), class_=class_name(value))
        for name, value in _listed(words, workspace).items()
    ]
    if nargout:
        return (vertcat(*rows),)
    print(f"  {'Name':<20}{'Size':<14}{'Bytes':>10}  Class\n")
    for row in rows:
        print(f"  {row.name:<20}{size_text(tuple(map(int, row.size[0]))):<14}{row.bytes:>10.0f}  {row.class_}")
    print()
    return ()
