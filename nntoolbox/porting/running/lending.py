"""Handing a line the variables that it needs, so that it costs the same however large the workspace is."""

import sys
from collections import ChainMap
from typing import Any

import numpy as np

from nntoolbox.matlab.language.workspace import Workspace
from nntoolbox.porting.analysis.program import Program, library_callee
from nntoolbox.porting.analysis.scope import Scope, assigned
from nntoolbox.porting.parsing import tree
from nntoolbox.porting.parsing.parser import File
from nntoolbox.values.cell import copy_value
from nntoolbox.values.struct import Struct


class WholeWorkspace(ChainMap[str, Any]):
    """What `evalin` sees: the variables that the line was lent, and then the rest."""

    def __delitem__(self, name: str) -> None:
        for each in self.maps:
            each.pop(name, None)


def needed(file: File, program: Program, variables: dict[str, Any]) -> tuple[str, ...]:
    """The variables that the text names; or all, if it may reach others, as a script, `save` or `eval` does."""
    if not variables or file.source.path:
        return tuple(variables)
    names = [each.name for each in tree.walk(file.body) if isinstance(each, tree.Name | tree.Handle)]
    names += [name for each in tree.walk(file.body, tree.Declare) for name in each.names]
    own = {*assigned(file.body), *(name for each in tree.walk(file.body, tree.Lambda) for name in each.parameters)}
    if any(name not in variables and _may_reach_others(name, name in own, program) for name in set(names)):
        return tuple(variables)
    return tuple(name for name in dict.fromkeys([*names, "ans"]) if name in variables)


def _may_reach_others(name: str, is_assigned: bool, program: Program) -> bool:
    if file := program.file(name):
        return file.is_script
    callee = library_callee(name)
    return callee.takes_workspace if callee else not is_assigned


def _holders(values: dict[str, Any], name: str) -> int:
    return sys.getrefcount(values[name])


_ONE_HOLDER = _holders({"": object()}, "")


def _unshare(values: dict[str, Any], name: str) -> None:
    """Copy the value, unless it is certain that nothing else holds any of its memory."""
    is_alone = _holders(values, name) == _ONE_HOLDER
    value = values[name]
    if is_alone and type(value) is Struct:
        for field in value:
            _unshare(vars(value), field)
    elif not (is_alone and type(value) is np.ndarray and value.flags.owndata and value.flags.writeable):
        values[name] = copy_value(value)


def lend(variables: dict[str, Any], workspace: Workspace, script: Scope) -> None:
    """Move the script's variables to its workspace. Those that it changes may share memory since an earlier line."""
    evaluates = any(each.has("creates") and each.has("calls") for each in script.callees.values())
    for name in script.given if evaluates else assigned(script.body):
        if name in variables:
            _unshare(variables, name)
    for name in script.given:
        workspace[name] = variables[name]
        del variables[name]
