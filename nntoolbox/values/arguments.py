"""MATLAB's ways of passing names, fields and optional arguments."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.arrays import is_empty
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe
from nntoolbox.values.model import simplify
from nntoolbox.values.struct import Struct


def _texts_in(value: Any) -> list[str]:
    """The rows of a char matrix, or the elements of a string array. Any other value has none."""
    if isinstance(value, ArrayValue) and value.matlab_class == "string":
        return [each or "" for each in value.array.ravel(order="F")]
    if not (isinstance(value, np.ndarray) and value.dtype.kind == "U"):
        return []
    if value.ndim == 2 and value.dtype == "U1":
        return [simplify(row).rstrip() for row in value]
    return [str(each) for each in value.ravel(order="F")]


def holds_names(value: Any) -> bool:
    """Whether `value` is a function or its name, or a list that starts with one."""
    if isinstance(value, Cell | list | tuple | set | frozenset):
        value = next(iter(value), None)
    return isinstance(value, str) or callable(value) or bool(_texts_in(value))


def as_text(value: Any, what: str) -> str:
    if isinstance(value, str):
        return str(value)
    if is_empty(value):
        return ""
    if len(texts := _texts_in(value)) == 1:
        return texts[0]
    raise InvalidTypeError(f"{what} must be text, not {describe(value)}")


def as_name(value: Any, what: str) -> str:
    """A function's name, given as text or as the function itself."""
    if callable(value) and hasattr(value, "__name__"):
        return str(value.__name__)
    if isinstance(value, Cell | list) and len(value) == 1:
        return as_name(next(iter(value)), what)
    return as_text(value, what).strip()


def as_names(value: Any, what: str) -> tuple[str, ...]:
    """A cell, list, string array or char matrix of names, or one name."""
    if isinstance(value, set | frozenset):
        raise InvalidTypeError(f"{what} is a Python set, which has no order; write MATLAB's {{'a', 'b'}} as ['a', 'b']")
    if is_empty(value):
        return ()
    names = value if isinstance(value, Cell | list | tuple) else _texts_in(value) or [value]
    return tuple(as_name(each, what) for each in names)


def as_fields(value: Any, what: str) -> dict[str, Any]:
    """The fields of a struct or dict, as a new dict."""
    if isinstance(value, Struct):
        return dict(vars(value))
    if isinstance(value, Mapping) and all(isinstance(name, str) for name in value):
        return dict(value)
    if is_empty(value):
        return {}
    raise InvalidTypeError(f"{what} must be a struct, not {describe(value)}")


def padded(function: str, arguments: Sequence[Any], defaults: Sequence[Any]) -> list[Any]:
    """Optional arguments, with defaults for those that are missing or empty."""
    if len(arguments) > len(defaults):
        raise InvalidTypeError(f"{function} was given {len(arguments) - len(defaults)} argument(s) too many")
    given = [default if is_empty(each) else each for each, default in zip(arguments, defaults)]
    return [*given, *defaults[len(arguments) :]]
