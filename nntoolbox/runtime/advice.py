"""Advice: in the caller's language, and pointing at the caller's line."""

import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from nntoolbox.errors import NNToolboxWarning
from nntoolbox.runtime.state import current_runtime

_filters_lock = threading.RLock()


@dataclass
class Warnings:
    """What `warning` has switched off, what `lastwarn` says, and the advice that this run has shown."""

    switched_off: set[str] = field(default_factory=set)
    last: tuple[str, str] = ("", "")
    shown: dict[Any, Any] = field(default_factory=dict)
    are_raised: bool = False  # While a hot loop calls a builtin. Only the general code knows the caller's line.


def spelled(*, matlab: str, python: str) -> str:
    """Whichever of two spellings the caller writes, for a message: X' in a script, X.T in Python."""
    return matlab if current_runtime().speaks_matlab else python


def is_users(frame: FrameType) -> bool:
    """Whether a frame runs the user's own code, and not ours or a library's."""
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    is_installed = "-packages" in str(frame.f_globals.get("__file__"))
    return not (package == "nntoolbox" or package in sys.stdlib_module_names or is_installed)


def _callers_place() -> tuple[str, int]:
    frame = sys._getframe(1)
    while frame.f_back and not is_users(frame):
        frame = frame.f_back
    if script := frame.f_globals.get("__port__"):
        return script.place(frame.f_lineno)  # type: ignore[no-any-return]
    return frame.f_code.co_filename, frame.f_lineno


def advise(message: str) -> None:
    """Warn. Python's default filter shows each message once for each line, however long the user's loop."""
    state = current_runtime().part(Warnings)
    if "all" not in state.switched_off:
        if state.are_raised:
            raise NNToolboxWarning(message)
        with _filters_lock:
            warnings.warn_explicit(message, NNToolboxWarning, *_callers_place(), "nntoolbox", state.shown)


@contextmanager
def caught_warnings() -> Iterator[list[warnings.WarningMessage]]:
    """Collect a library's warnings. Python's filters belong to the process, so threads take turns."""
    with _filters_lock, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        yield caught
