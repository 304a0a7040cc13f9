"""What the files that a script names hold, where no trial came to read them."""

from collections.abc import Hashable
from typing import Any

from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.porting.analysis.program import Program
from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.analysis.seen import Seen
from nntoolbox.porting.parsing import tree
from nntoolbox.values.function_handle import call

_READERS = {"csvread", "dlmread", "importdata", "imread", "load", "readmatrix", "xlsread"}


def _seen(value: Any) -> Seen:
    seen = Seen()
    seen.add(value)
    return seen


def _read(statement: tree.Assign, scope: Scope, program: Program) -> dict[Hashable, Seen]:
    [target, *others], (name, arguments) = statement.targets, tree.call_parts(statement.value)
    callee = scope.callees.get(name) if name else None
    literals = [each.value for each in arguments if isinstance(each, tree.Text | tree.Number)]
    if callee and callee.module and callee.name in _READERS and len(literals) == len(arguments):
        with program.rehearsal():
            if isinstance(target, tree.Name) and not others:
                value = call(function_named(callee.name), *literals)
                return {statement.value: _seen(value), (target, "after"): _seen(value)}
    return {}


def seen_in_files(scopes: list[Scope], program: Program, seen: dict[Hashable, Seen]) -> dict[Hashable, Seen]:
    """`seen`, with the values of each `load` and each `x = xlsread('name')` that it does not have."""
    found: dict[Hashable, Seen] = {}
    for scope in scopes:
        for statement, variables in scope.loaded.items():
            found |= {(statement, name): _seen(value) for name, value in variables.items() if value is not None}
        for statement in tree.walk(scope.body, tree.Assign):
            found |= {} if statement.value in seen else _read(statement, scope, program)
    return found | seen
