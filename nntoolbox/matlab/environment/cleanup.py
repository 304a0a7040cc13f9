"""onCleanup: a function that is called when its variable goes."""

import weakref
from typing import Any

from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.runtime.state import Runtime, current_runtime
from nntoolbox.values.builtin import builtin
from nntoolbox.values.function_handle import Function, call
from nntoolbox.values.protocol import Value

__all__ = ["onCleanup"]


def _clean(task: Function, runtime: Runtime) -> None:
    if current_runtime() is runtime:  # Once its run has ended, its files and figures are closed anyway.
        call(task, nargout=0)


@builtin(effects=["calls"])
class onCleanup(Value):
    """c = onCleanup(f): call f when c is cleared or replaced, or when its function returns."""

    matlab_class = "onCleanup"

    def __init__(self, task: Any) -> None:
        weakref.finalize(self, _clean, function_named(task), current_runtime()).atexit = False
