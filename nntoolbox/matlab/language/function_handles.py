"""The builtins for function handles and for names."""

import re
from typing import Any

from nntoolbox.errors import InvalidTypeError
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import class_name
from nntoolbox.values.function_handle import BUILDERS, Function, as_function_handle, call, handle_text, is_function
from nntoolbox.values.struct import Struct

__all__ = ["feval", "func2str", "functions", "iskeyword", "isvarname"]

KEYWORDS = frozenset(
    "break case catch classdef continue else elseif end for function global if otherwise parfor persistent "  # noqa: SIM905
    "return spmd switch try while".split()
)


def _built(text: str, captured: dict[str, Any]) -> Function:
    if not text.startswith("@"):
        return function_named(text)
    return function_named(function_named("eval")(text, workspace=captured, nargout=1))


BUILDERS.append(_built)


@builtin(outputs="several", effects=["calls"])
def feval(function: Any, *arguments: Any, nargout: int = 1) -> tuple[Any, ...]:
    """feval(name, ...), feval(handle, ...): call a function."""
    result = call(function_named(function), *arguments, nargout=nargout)
    return tuple(result) if nargout > 1 else (result,)


@builtin(returns="text")
def func2str(function: Any) -> str:
    """func2str(handle): its name, or the text of an anonymous function."""
    return handle_text(function_named(function))


@builtin
def functions(function: Any) -> Struct:
    """functions(handle): a struct with its text, its type and, if it is anonymous, the variables that it captured."""
    if not is_function(function):
        raise InvalidTypeError(f"functions needs a function handle, not a {class_name(function)}")
    text = handle_text(function)
    if not text.startswith("@"):
        return Struct(function=text, type="simple", file="")
    captured = Struct(as_function_handle(function).captured).copy()
    return Struct(function=text, type="anonymous", file="", workspace=Cell([captured]), within_file_path="")


@builtin(returns="bool")
def iskeyword(name: Any) -> bool:
    """iskeyword(name): whether the word is part of MATLAB's syntax."""
    return isinstance(name, str) and name in KEYWORDS


@builtin(returns="bool")
def isvarname(name: Any) -> bool:
    """isvarname(name): whether the text can name a variable."""
    return isinstance(name, str) and bool(re.fullmatch("[A-Za-z][A-Za-z0-9_]{0,62}", name)) and name not in KEYWORDS
