"""Function handles, and calling any function with a stated number of outputs."""

import re
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from nntoolbox.errors import InvalidTypeError, UnsupportedError, near_miss
from nntoolbox.values.builtin import builtin, declaration
from nntoolbox.values.classes import class_name
from nntoolbox.values.nargout import multiple_outputs

__all__ = ["feval", "func2str", "iskeyword", "isvarname"]

Function = Callable[..., Any]
KEYWORDS = frozenset(
    "break case catch classdef continue else elseif end for function global if otherwise parfor persistent "  # noqa: SIM905
    "return spmd switch try while".split()
)
# The porter adds the finder of the user's own functions, which lives in a layer above this one.
FINDERS: list[Callable[[str], Function | None]] = []


class UndefinedError(UnsupportedError):
    """A name is neither a variable nor a function that nntoolbox has."""


def call(function: Function, *arguments: Any, nargout: int = 1) -> Any:
    """Call with MATLAB's output count: a tuple for several outputs, and perhaps None for none."""
    if getattr(function, "counts_outputs", False) or getattr(type(function).__call__, "counts_outputs", False):
        return function(*arguments, nargout=nargout)
    result = function(*arguments)
    if nargout > 1:
        name = getattr(function, "__name__", class_name(function))
        raise InvalidTypeError(f"{name} gives one output here, but {nargout} were asked for")
    return None if nargout == 0 and (declared := declaration(function)) and not declared.echoes else result


class Anonymous:
    """`@(x) ...`: a lambda, with the text that MATLAB shows for it."""

    matlab_class = "function_handle"

    def __init__(self, function: Function, text: str) -> None:
        self.function, self.__name__ = function, text
        self._passes_count = "nargout" in (function.__kwdefaults__ or ())

    @multiple_outputs
    def __call__(self, *arguments: Any, nargout: int = 1) -> tuple[Any, ...]:
        if nargout == 1 or not self._passes_count:
            return (self.function(*arguments),)
        result = self.function(*arguments, nargout=nargout)
        return tuple(result) if nargout > 1 else (result,)

    def __repr__(self) -> str:
        return self.__name__


@cache
def library() -> dict[str, tuple[str, str]]:
    """Each function that scripts can call, by its MATLAB name: its module, and its name there."""
    names = {}
    for module in map(import_module, ("nntoolbox", "nntoolbox.matlab")):
        for name in module.__all__:
            spelling = name.removesuffix("_")
            names[spelling] = (module.__name__, name)
    for name in names.keys() & {"containers_Map", "Map"}:
        names["containers.Map"] = names[name]
    for name in ("Cell", "Struct", "ix", "run_script"):
        names.pop(name, None)
    return names


def library_function(name: str) -> Function | None:
    place = library().get(name)
    return getattr(import_module(place[0]), place[1]) if place else None


def unknown_name(name: str) -> str:
    return (
        f"{name!r} is not a variable, a file beside the script or a function of nntoolbox.{near_miss(name, library())}"
    )


def undefined(name: str, reason: str = "") -> Any:
    raise UndefinedError(reason or unknown_name(name))


def function_named(name: Any) -> Function:
    """The function that a name or a handle stands for."""
    if callable(name):
        return name  # type: ignore[no-any-return]
    if not isinstance(name, str):
        raise InvalidTypeError(f"a function handle or a function's name is needed, not a {class_name(name)}")
    for find in (*FINDERS, library_function):
        if function := find(name):
            return function
    raise UndefinedError(unknown_name(name))


@builtin(outputs="several", effects=["calls"])
def feval(function: Any, *arguments: Any, nargout: int = 1) -> tuple[Any, ...]:
    """feval(name, ...), feval(handle, ...): call a function."""
    result = call(function_named(function), *arguments, nargout=nargout)
    return tuple(result) if nargout > 1 else (result,)


@builtin
def func2str(function: Any) -> str:
    """func2str(handle): its name, or the text of an anonymous function."""
    return str(function_named(function).__name__).removesuffix("_")


@builtin
def iskeyword(name: Any) -> bool:
    """iskeyword(name): whether the word is part of MATLAB's syntax."""
    return isinstance(name, str) and name in KEYWORDS


@builtin
def isvarname(name: Any) -> bool:
    """isvarname(name): whether the text can name a variable."""
    return isinstance(name, str) and bool(re.fullmatch("[A-Za-z][A-Za-z0-9_]{0,62}", name)) and name not in KEYWORDS
