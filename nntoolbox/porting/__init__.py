"""MATLAB text to Python: a tree, what is known of its values, and then Python text, which `run` executes."""

import os
from typing import TYPE_CHECKING, Any

from nntoolbox.porting.parsing.source import PortError, ScriptError
from nntoolbox.porting.running.evaluation import assignin, eval, evalc, evalin, exist, inline, run, str2func, str2num
from nntoolbox.porting.running.runnable import (
    finish_script,
    function_to_find,
    know_functions,
    start_in,
    start_script,
    stop_script,
    workspace_of,
)
from nntoolbox.porting.running.scripts import Run, run_script, run_text

if TYPE_CHECKING:
    from nntoolbox.porting.ports import Port

__all__ = [
    "PortError",
    "Run",
    "ScriptError",
    "assignin",
    "eval",
    "evalc",
    "evalin",
    "exist",
    "finish_script",
    "function_to_find",
    "inline",
    "know_functions",
    "port_script",
    "run",
    "run_script",
    "run_text",
    "start_in",
    "start_script",
    "stop_script",
    "str2func",
    "str2num",
    "workspace_of",
]  # fmt: skip


def port_script(path: str | os.PathLike[str], encoding: str | None = None, **options: Any) -> "Port":
    """The script as Python (`.python`). `ports.port_script` has the options; `run` need not import all that."""
    from nntoolbox.porting import ports

    return ports.port_script(path, encoding, **options)
