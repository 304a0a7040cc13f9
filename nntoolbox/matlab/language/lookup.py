"""Finding the function that a name stands for."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from nntoolbox.errors import InvalidTypeError, UnsupportedError, near_miss
from nntoolbox.matlab.language.left_out import left_out
from nntoolbox.values.builtin import declaration
from nntoolbox.values.classes import class_name
from nntoolbox.values.function_handle import Function

# Named, and not imported, since each is a layer above this one. Of two with one name, the later wins.
_LIBRARIES = ("nntoolbox.tuning", "nntoolbox", "nntoolbox.matlab", "nntoolbox.porting")
# The porter adds the finder of the user's own functions, which lives in a layer above this one.
FINDERS: list[Callable[[str], Function | None]] = []
SEARCHERS: list[Callable[[str], Function | None]] = []  # These look beyond the path, so the library comes first.


class UndefinedError(UnsupportedError):
    """A name is neither a variable nor a function that nntoolbox has."""


def _is_for_scripts(package: ModuleType, name: str) -> bool:
    value = getattr(package, name)
    return bool(declaration(value)) or not (isinstance(value, type) or package.__name__ == "nntoolbox.porting")


@cache
def library() -> dict[str, tuple[str, str]]:
    """Each function that scripts can call, by its MATLAB name: its package, and its name there."""
    names = {
        name.removesuffix("_"): (package.__name__, name)
        for package in map(import_module, _LIBRARIES)
        for name in package.__all__
        # All of base MATLAB is for scripts, and looking at a name there would import its module.
        if package.__name__ == "nntoolbox.matlab" or _is_for_scripts(package, name)
    }
    names["containers.Map"] = names["Map"]
    del names["ix"], names["run_script"]  # For Python alone.
    return names


def library_function(name: str) -> Function | None:
    place = library().get(name)
    return getattr(import_module(place[0]), place[1]) if place else None


def unknown_name(name: str) -> str:
    return left_out(name) or (
        f"{name!r} is not a variable, a file beside the script or a function of nntoolbox.{near_miss(name, library())}"
    )


def undefined(name: str, reason: str = "") -> Any:
    raise UndefinedError(reason or unknown_name(name))


def function_named(name: Any) -> Function:
    """The function that a name or a handle stands for."""
    if callable(name):
        return name  # type: ignore[no-any-return]
    if not isinstance(name, str):
        raise InvalidTypeError(f"a function handle or a function's name is needed, not a {class_name(name)}")
    for find in (*FINDERS, library_function, *SEARCHERS):
        if function := find(name):
            return function
    raise UndefinedError(unknown_name(name))
