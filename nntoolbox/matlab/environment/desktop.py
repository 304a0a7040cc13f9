"""What scripts ask about MATLAB itself, and the commands that only concern its desktop."""

import os
import sys
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np

from nntoolbox.errors import UnsupportedError
from nntoolbox.runtime.advice import advise
from nntoolbox.runtime.state import current_runtime
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.cell import copy_value
from nntoolbox.values.model import shape_of
from nntoolbox.values.struct import Struct
from nntoolbox.values.texts import one_text

__all__ = [
    "audioplayer", "beep", "canUseGPU", "clc", "closeAllViews", "commandwindow", "computer", "copygraphics", "dbclear",
    "dbstop", "dos", "echo", "edit", "exit", "feature", "gather", "gcp", "getenv", "gpuArray", "gpuDeviceCount", "home",
    "isdeployed", "ismac", "ispc", "isunix", "matlabpool", "maxNumCompThreads", "more", "nntwarn", "openvar", "pack",
    "parpool", "play", "playblocking", "profile", "quit", "rehash", "savepath", "setenv", "snapnow", "sound", "soundsc",
    "system", "unix", "usejava", "wavplay", "web", "winopen",
]  # fmt: skip


def _idle(name: str, reason: str) -> Callable[..., Any]:
    def idle(*arguments: Any) -> None:
        pass

    return builtin(named(idle, name, f"{name}(...): does nothing, since {reason}."))


def _refused(name: str) -> Callable[..., Any]:
    def refuse(*arguments: Any) -> NoReturn:
        raise UnsupportedError(f"{name} is refused: a script may not start other programs; run the command yourself")

    return builtin(named(refuse, name, f"{name}(...): refused, since a script may not start other programs."))


def _no_pool(name: str) -> Callable[..., Any]:
    def pool(*arguments: Any) -> Any:
        return 0.0 if any(isinstance(each, str) and each == "size" for each in arguments) else np.empty((0, 0))

    return builtin(named(pool, name, f"{name}(...): [], or a size of 0, since parfor runs as for."), echoes=False)


clc, home, echo, more, commandwindow = (
    _idle(name, "the terminal is the user's") for name in ("clc", "home", "echo", "more", "commandwindow")
)
web, edit, winopen, openvar = (
    _idle(name, "a script opens no windows of other programs") for name in ("web", "edit", "winopen", "openvar")
)
beep, sound, soundsc, wavplay, play, playblocking = (
    _idle(name, "nothing is played") for name in ("beep", "sound", "soundsc", "wavplay", "play", "playblocking")
)
snapnow, savepath, closeAllViews, copygraphics = (
    _idle(name, "it is for MATLAB's desktop") for name in ("snapnow", "savepath", "closeAllViews", "copygraphics")
)
pack, rehash, dbstop, dbclear, nntwarn = (
    _idle(name, "it tunes MATLAB itself") for name in ("pack", "rehash", "dbstop", "dbclear", "nntwarn")
)
system, dos, unix = map(_refused, ("system", "dos", "unix"))
parpool, gcp, matlabpool = map(_no_pool, ("parpool", "gcp", "matlabpool"))


@builtin
def audioplayer(signal: Any, rate: Any, bits: Any = 16) -> Struct:
    """audioplayer(y, Fs, bits): a struct that describes the sound, for play, which plays nothing."""
    return Struct(SampleRate=rate, BitsPerSample=bits, TotalSamples=float(max(shape_of(signal))), Running="off")


@builtin
def profile(action: Any = "on", *options: Any) -> None:
    """profile on, profile off: nothing is measured, and asking for the results says so."""
    if one_text(action, "profile's action") in ("info", "status"):
        raise UnsupportedError("profile measures nothing here; time the code with tic and toc")
    if action in ("viewer", "report"):
        advise("profile measures nothing here; time the code with tic and toc")


@builtin(outputs="several")
def feature(name: Any, *settings: Any, nargout: int = 1) -> tuple[Any, ...]:
    """feature('numcores'): the number of processors. Other features tune MATLAB itself, and cannot be read."""
    text = one_text(name, "the feature").lower()
    if text == "numcores":
        return (float(os.cpu_count() or 1),)
    if text == "defaultcharacterset":
        if settings and one_text(settings[0], "the encoding").upper().replace("-", "") != "UTF8":
            advise("feature does not change how files are read or written; give the encoding to fopen or 'Encoding'")
        return ("UTF-8",) if nargout or not settings else ()
    if nargout and not settings:
        raise UnsupportedError(f"the feature {name!r} belongs to MATLAB itself, and has no value here")
    return (np.empty((0, 0)),) if nargout else ()


class Exit(SystemExit):
    """What `exit` raises. A run ends there, and the program that started it goes on."""


@builtin(effects=["asks"])
def exit(*arguments: Any) -> None:
    """exit, quit, exit(status): leave the prompt, or end the script. 'force' changes nothing."""
    statuses = [each for each in arguments if not (isinstance(each, str) and each == "force")]
    status = statuses[0] if statuses else 0
    raise Exit(as_count(int(status) if isinstance(status, str) and status.isdecimal() else status, "the status"))


quit = exit


@builtin(returns="bool")
def ispc() -> bool:
    """ispc: whether this is Windows."""
    return sys.platform == "win32"


@builtin(returns="bool")
def ismac() -> bool:
    """ismac: whether this is macOS."""
    return sys.platform == "darwin"


@builtin(returns="bool")
def isunix() -> bool:
    """isunix: whether this is Linux or macOS."""
    return not ispc()


@builtin(returns="bool")
def isdeployed() -> bool:
    """isdeployed: false."""
    return False


@builtin(returns="bool")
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


@builtin(returns="bool")
def canUseGPU() -> bool:
    """canUseGPU: false."""
    return False


@builtin(returns="number")
def maxNumCompThreads(count: Any = None) -> float:
    """maxNumCompThreads, maxNumCompThreads(n): the number of processors. Results here do not depend on n."""
    return float(os.cpu_count() or 1)


@builtin(returns="text")
def computer() -> str:
    """computer: PCWIN64, MACI64 or GLNXA64."""
    return "PCWIN64" if ispc() else "MACI64" if ismac() else "GLNXA64"


class Environment(dict[str, str]):
    """What `setenv` has set in this run, in front of the process's variables."""


@builtin(returns="text")
def getenv(name: Any) -> str:
    """getenv(name): an environment variable, or '' if there is none."""
    text = one_text(name, "the name")
    return current_runtime().part(Environment).get(text, os.environ.get(text, ""))


@builtin
def setenv(name: Any, value: Any = "") -> None:
    """setenv(name, value): set an environment variable, for `getenv` in this run."""
    current_runtime().part(Environment)[one_text(name, "the name")] = str(one_text(value, "the value"))
