"""Function handles in MATLAB's layout. Reading one builds nothing: it stays text until it is called."""

import inspect
import re
from collections.abc import Callable
from typing import Any

from nntoolbox.errors import UnsupportedError
from nntoolbox.values.builtin import declaration
from nntoolbox.values.function_handle import FunctionHandle

_NAMED_TYPES = ("simple", "classsimple", "scopedfunction")
_ANONYMOUS_PREFIX = re.compile(r"^sf%\d+")


class StoredHandle(FunctionHandle):
    """One that MATLAB saved. `original` is what the reader gave, to be written back as it was."""

    def __init__(self, text: str, captured: dict[str, Any], original: Any) -> None:
        super().__init__(text, captured)
        self.original = original


def handle_from(raw: Any, decode: Callable[[Any], Any]) -> StoredHandle:
    parts = raw["function_handle"].item()
    kind, text = decode(parts["type"].item()), decode(parts["function"].item())
    if kind in _NAMED_TYPES:
        return StoredHandle(text, {}, raw)
    if kind != "anonymous":
        raise UnsupportedError(f"it is a handle to the {kind} function {text}, which only MATLAB can rebuild")
    workspace = parts["workspace"].item()
    if not hasattr(workspace, "properties"):  # Only mat-io reads what it captured.
        raise UnsupportedError(decode(workspace).reason)
    captured = decode(workspace.properties["any"].flat[1])
    return StoredHandle(_ANONYMOUS_PREFIX.sub("", text), dict(vars(captured)), raw)


def named_handle_fields(name: str) -> dict[str, Any]:
    handle = {"function": name, "type": "simple", "file": ""}
    return {"matlabroot": "", "separator": "/", "sentinel": "@", "function_handle": handle}


def is_from_matlab(function: Any) -> bool:
    """Whether a name or a text will find the function again. Python's `sum` would come back as MATLAB's."""
    if isinstance(function, FunctionHandle) or declaration(function):
        return True
    names = getattr(inspect.unwrap(function), "__globals__", ())
    return "__port__" in names or "start_script" in names
