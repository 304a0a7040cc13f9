"""From a function that a running script holds, back to its MATLAB text."""

import inspect
from typing import Any

from nntoolbox.errors import NNToolboxError
from nntoolbox.matlab.language.lookup import function_named, library_function
from nntoolbox.porting.analysis.program import Callee, library_callee
from nntoolbox.porting.analysis.scope import Scope
from nntoolbox.porting.compiling.nests import Nests
from nntoolbox.porting.parsing import tree
from nntoolbox.values.function_handle import Anonymous, Function


def function_or_none(name: str) -> Function | None:
    try:
        return function_named(name)
    except (NNToolboxError, NameError):
        return None


def _module_of(function: Any) -> tuple[Nests | None, dict[str, Any]]:
    namespace = getattr(inspect.unwrap(function), "__globals__", {})
    return (namespace["__port__"].port.nests if "__port__" in namespace else None), namespace


def callee_of(function: Any, scopes: dict[Callee, Scope]) -> Callee | None:
    """`scopes` gains those of the function's module."""
    nests, namespace = _module_of(function)
    if nests:
        scopes.update(nests.module.kinds.functions)
        names, own = nests.module.names, nests.module.kinds.functions
        return next((each for each in own if namespace.get(names.function(each)) is function), None)
    name = getattr(function, "__name__", "").removesuffix("_")
    return library_callee(name) if library_function(name) is function else None


def lambda_of(handle: Anonymous, scopes: dict[Callee, Scope]) -> tuple[tree.Lambda | None, Scope | None]:
    nests, _ = _module_of(handle.function)
    origin = nests and nests.port.origin(handle.function.__code__.co_firstlineno)
    if not (nests and origin):
        return None, None
    alike = [each for each in tree.walk([origin], tree.Lambda) if each.text == handle.__name__]
    scopes.update(nests.module.kinds.functions)
    around = [each for each in nests.module.kinds.definitions if origin in tree.walk(each.body, tree.Statement)]
    return (alike[0], around[0]) if alike and around else (None, None)
