"""MATLAB text to Python: tokens, a tree, the roles and kinds of its names, and then Python text."""

from nntoolbox.porting.parsing.source import PortError, ScriptError
from nntoolbox.porting.running.evaluation import assignin, eval, evalc, evalin, exist, inline, run, str2func, str2num
from nntoolbox.porting.running.scripts import (
    finish_script,
    port_script,
    run_script,
    run_text,
    start_script,
    stop_script,
)

__all__ = [
    "PortError", "ScriptError", "assignin", "eval", "evalc", "evalin", "exist", "finish_script", "inline",
    "port_script", "run", "run_script", "run_text", "start_script", "stop_script", "str2func", "str2num",
]  # fmt: skip
