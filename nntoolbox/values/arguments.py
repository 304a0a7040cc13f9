"""MATLAB's ways of passing names, fields and optional arguments."""

from collections.abc import Mapping, Sequence
from typing import Any

from nntoolbox.errors import InvalidTypeError
from nntoolbox.values.arrays import is_empty
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe
from nntoolbox.values.struct import Struct


def as_text(value: Any, what: str) -> str:
    if isinstance(value, str):
        return str(value)
    if is_empty(value):
        return ""
    raise InvalidTypeError(f"{what} must be text, not {describe(value)}")


def as_name(value: Any, what: str) -> str:
    """A function's name, given as text or as the function itself."""
    if callable(value) and hasattr(value, "__name__"):
        return str(value.__name__)
    if isinstance(value, Cell | list) and len(value) == 1:
        return as_name(next(iter(value)), what)
    return as_text(value, what).strip()


def as_names(value: Any, what: str) -> tuple[str, ...]:
    """A cell or list of names, or one name."""
    if isinstance(value, set | frozenset):
        raise InvalidTypeError(f"{what} is a Python set, which has no order; write MATLAB's {{'a', 'b'}} as ['a', 'b']")
    if is_empty(value):
        return ()
    return tuple(as_name(each, what) for each in (value if isinstance(value, Cell | list | tuple) else [value]))


def as_fields(value: Any, what: str) -> dict[str, Any]:
    """The fields of a struct or dict, as a new dict."""
    if isinstance(value, Struct):
        return dict(vars(value))
    if isinstance(value, Mapping) and all(isinstance(name, str) for name in value):
        return dict(value)
    if is_empty(value):
        return {}
    raise InvalidTypeError(f"{what} must be a Struct or a dict with names as keys, not {describe(value)}")


def padded(function: str, arguments: Sequence[Any], defaults: Sequence[Any]) -> list[Any]:
    """Optional arguments, with defaults for those that are missing or empty."""
    if len(arguments) > len(defaults):
        raise InvalidTypeError(f"{function} was given {len(arguments) - len(defaults)} argument(s) too many")
    given = [default if is_empty(each) else each for each, default in zip(arguments, defaults)]
    return [*given, *defaults[len(arguments) :]]
