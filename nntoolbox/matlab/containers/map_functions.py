"""containers.Map."""

from typing import Any

from nntoolbox.errors import InvalidTypeError
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe
from nntoolbox.values.map import Map

__all__ = ["Map", "isKey", "keys", "remove", "values"]


def _map(value: Any, function: str) -> Map:
    if not isinstance(value, Map):
        raise InvalidTypeError(f"{function} needs a containers.Map, not {describe(value)}")
    return value


@builtin
def keys(entries: Any) -> Cell:
    """keys(map): its keys in a cell, sorted."""
    return _map(entries, "keys").keys()


@builtin
def values(entries: Any, wanted: Any = None) -> Cell:
    """values(map), values(map, {keys}): its values in a cell, in the order of the keys."""
    return _map(entries, "values").values(wanted)


@builtin
def isKey(entries: Any, wanted: Any) -> Any:
    """isKey(map, key), isKey(map, {keys}): whether it has each key."""
    return _map(entries, "isKey").isKey(wanted)


@builtin
def remove(entries: Any, unwanted: Any) -> Map:
    """remove(map, key), remove(map, {keys}): take entries out of the map itself."""
    return _map(entries, "remove").remove(unwanted)
