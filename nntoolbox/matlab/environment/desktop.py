"""What scripts ask about MATLAB itself, and the commands that only concern its desktop."""

import os
import sys
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np

from nntoolbox.errors import NNToolboxError, UnsupportedError
from nntoolbox.matlab.language.function_handles import function_named
from nntoolbox.runtime.advice import advise
from nntoolbox.toolbox.eras import LATEST
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import copy_value
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct
from nntoolbox.values.texts import one_text

__all__ = [
    "beep", "clc", "commandwindow", "computer", "dbclear", "dbstop", "diary", "doc", "dos", "echo", "edit", "feature",
    "gather", "gcp", "getenv", "gpuArray", "gpuDeviceCount", "help", "home", "isdeployed", "ismac", "ispc", "isunix",
    "license", "matlabpool", "more", "nntwarn", "openvar", "pack", "parpool", "profile", "rehash", "setenv", "sound",
    "soundsc", "system", "unix", "usejava", "ver", "verLessThan", "version", "web", "winopen",
]  # fmt: skip

_LATEST_NUMBER = "24.2"


def _named(function: Callable[..., Any], name: str, doc: str) -> Callable[..., Any]:
    function.__name__ = function.__qualname__ = name
    function.__doc__ = f"{name}(...): {doc}."
    return function


def _idle(name: str, reason: str) -> Callable[..., Any]:
    return _named(lambda *arguments: None, name, f"does nothing, since {reason}")


def _refused(name: str) -> Callable[..., Any]:
    def refuse(*arguments: Any) -> NoReturn:
        raise UnsupportedError(f"{name} is refused: a script may not start other programs; run the command yourself")

    return _named(refuse, name, "refused, since a script may not start other programs")


clc, home, echo, more, commandwindow = (
    _idle(name, "the terminal is the user's") for name in ("clc", "home", "echo", "more", "commandwindow")
)
web, doc, edit, winopen, openvar = (
    _idle(name, "a script opens no windows of other programs") for name in ("web", "doc", "edit", "winopen", "openvar")
)
beep, sound, soundsc = (_idle(name, "nothing is played") for name in ("beep", "sound", "soundsc"))
pack, rehash, profile, dbstop, dbclear, nntwarn = (
    _idle(name, "it tunes MATLAB itself") for name in ("pack", "rehash", "profile", "dbstop", "dbclear", "nntwarn")
)
feature = _idle("feature", "it tunes MATLAB itself")
system, dos, unix = map(_refused, ("system", "dos", "unix"))


@builtin
def diary(state: Any = "on") -> None:
    """diary(file), diary('off'): no file is written; redirect the output instead."""
    if one_text(state, "diary's argument") != "off":
        advise("diary writes no file here; keep the output with: nntoolbox run script.m > diary.txt")


def _no_pool(name: str) -> Callable[..., Any]:
    return builtin(_named(lambda *arguments: np.empty((0, 0)), name, "[], since parfor runs as for"), echoes=False)


parpool, gcp, matlabpool = map(_no_pool, ("parpool", "gcp", "matlabpool"))


@builtin
def help(topic: Any = "help") -> None:
    """help(name): print a function's description."""
    from inspect import getdoc

    try:
        print(getdoc(function_named(one_text(topic, "the topic"))) or "")
    except NNToolboxError:
        print(f"{topic} not found.")


def _release() -> str:
    return (current_session().era or LATEST).release


@builtin
def version(option: Any = None) -> str:
    """version, version('-release'): the MATLAB release whose behaviour is followed."""
    if option is not None and as_choice(option, "version's option", ["-release"]):
        return _release()[1:]
    return f"{_LATEST_NUMBER}.0 ({_release()})"


@builtin
def ver(product: Any = "MATLAB") -> Struct:
    """ver, ver(product)."""
    return Struct(Name=one_text(product, "the product"), Version=_LATEST_NUMBER, Release=f"({_release()})")


@builtin
def verLessThan(product: Any, number: Any) -> bool:
    """verLessThan(product, version): against the latest release that is followed, whose functions are all here."""
    wanted = [int(part) for part in one_text(number, "the version").split(".") if part.isdecimal()]
    return [*map(int, _LATEST_NUMBER.split(".")), 0] < wanted


@builtin
def license(*query: Any) -> Any:
    """license('test', feature): true, since none is needed."""
    return True if query else "none"


@builtin
def ispc() -> bool:
    """ispc."""
    return sys.platform == "win32"


@builtin
def ismac() -> bool:
    """ismac."""
    return sys.platform == "darwin"


@builtin
def isunix() -> bool:
    """isunix."""
    return not ispc()


@builtin
def isdeployed() -> bool:
    """isdeployed: false."""
    return False


@builtin
def usejava(feature: Any) -> bool:
    """usejava(feature): false."""
    return False


@builtin
def gather(value: Any) -> Any:
    """gather(A), gpuArray(A): A itself, since everything is computed on the CPU."""
    return copy_value(value)


gpuArray = gather


@builtin
def gpuDeviceCount(*kind: Any) -> float:
    """gpuDeviceCount: 0."""
    return 0.0


@builtin
def computer() -> str:
    """computer: PCWIN64, MACI64 or GLNXA64."""
    return "PCWIN64" if ispc() else "MACI64" if ismac() else "GLNXA64"


@builtin
def getenv(name: Any) -> str:
    """getenv(name)."""
    return os.environ.get(one_text(name, "the name"), "")


@builtin
def setenv(name: Any, value: Any = "") -> None:
    """setenv(name, value)."""
    os.environ[one_text(name, "the name")] = one_text(value, "the value")
