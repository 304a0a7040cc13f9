"""MATLAB text to Python: a tree, what is known of its values, and then Python text, which `run` executes."""

from nntoolbox.porting.parsing.source import PortError, ScriptError
from nntoolbox.porting.ports import port_script
from nntoolbox.porting.running.evaluation import assignin, eval, evalc, evalin, exist, inline, run, str2func, str2num
from nntoolbox.porting.running.runnable import finish_script, function_to_find, start_script, stop_script
from nntoolbox.porting.running.scripts import Run, run_script, run_text

__all__ = [
    "PortError", "Run", "ScriptError", "assignin", "eval", "evalc", "evalin", "exist", "finish_script",
    "function_to_find", "inline", "port_script", "run", "run_script", "run_text", "start_script", "stop_script",
    "str2func", "str2num",
]  # fmt: skip
