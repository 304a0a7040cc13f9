"""containers.Map."""

from typing import Any

import numpy as np

from nntoolbox.errors import FieldError, InvalidTypeError, ShapeError
from nntoolbox.matlab.containers.cells import elements_of
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.formats import describe
from nntoolbox.values.model import as_2d, simplify
from nntoolbox.values.texts import as_cell, is_char, name_values, one_text, row_cell

__all__ = ["Map", "isKey", "keys", "remove", "values"]

_OPTIONS = ("KeyType", "ValueType", "UniformValues")


def _listed(value: Any) -> list[Any]:
    cell = as_cell(value)
    return list(cell) if cell is not None else [value] if is_char(value) else elements_of(value)


@builtin
class Map:
    """containers.Map(keys, values), containers.Map('KeyType', k, 'ValueType', v): a handle, with sorted keys.

    `m(key)` reads a value. In Python, `m[key]` reads and assigns.
    """

    matlab_class = "containers.Map"

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        has_data = bool(arguments) and not (isinstance(arguments[0], str) and arguments[0] in _OPTIONS)
        if len(arguments) == 1:
            raise InvalidTypeError("containers.Map needs both keys and values")
        options = name_values("containers.Map", arguments[2 * has_data :], keywords, _OPTIONS)
        keys = _listed(arguments[0]) if has_data else []
        is_single = len(keys) == 1 and as_cell(arguments[0]) is None and as_cell(arguments[1]) is None
        values = [] if not has_data else [arguments[1]] if is_single else _listed(arguments[1])
        if len(keys) != len(values):
            raise ShapeError(f"containers.Map was given {len(keys)} keys and {len(values)} values")
        types = set(map(type, values)) if options.get("UniformValues", True) else set()
        uniform = "any" if not types else "double" if types <= {float, int} else "char" if types == {str} else "any"
        self.KeyType = options.get("KeyType", "double" if keys and not is_char(keys[0]) else "char")
        self.ValueType = options.get("ValueType", uniform)
        self._entries = {self._key(key): copy_value(value) for key, value in zip(keys, values)}

    def _key(self, key: Any) -> Any:
        what = f"a key of this map, whose KeyType is {self.KeyType},"
        return str(one_text(key, what)) if self.KeyType == "char" else as_number(key, what)

    def _existing(self, key: Any) -> Any:
        if self._key(key) not in self._entries:
            raise FieldError(f"the map has no key {describe(key)}; test with isKey")
        return self._key(key)

    @property
    def Count(self) -> float:
        return float(len(self._entries))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self._entries), 1

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, key: Any) -> Any:
        return copy_value(self._entries[self._existing(key)])

    def __setitem__(self, key: Any, value: Any) -> None:
        self._entries[self._key(key)] = copy_value(value)

    __call__ = matlab_index = __getitem__

    def matlab_assign(self, key: Any, *, value: Any) -> None:
        self[key] = value

    def matlab_concatenate(self, axis: int, parts: list["Map"]) -> "Map":
        joined = Map(KeyType=self.KeyType, ValueType=self.ValueType)
        joined._entries = {joined._key(key): part[key] for part in parts for key in part._entries}
        return joined

    def length(self) -> float:
        return self.Count

    def keys(self) -> Cell:
        return row_cell(sorted(self._entries))

    def values(self, keys: Any = None) -> Cell:
        cell = self.keys() if keys is None else as_cell(keys)
        if cell is None:
            raise InvalidTypeError(f"values needs its keys in a cell, not {describe(keys)}")
        return Cell([self[key] for key in cell], cell.shape)

    def isKey(self, keys: Any) -> Any:
        cell = Cell([keys]) if as_cell(keys) is None else as_cell(keys)
        found = [is_char(key) == (self.KeyType == "char") and self._key(key) in self._entries for key in _listed(cell)]
        return simplify(np.array(found, bool).reshape(as_2d(cell).shape, order="F"))

    def remove(self, keys: Any) -> "Map":
        for key in {self._existing(key) for key in _listed(keys)}:
            del self._entries[key]
        return self

    def __repr__(self) -> str:
        lines = f"Count: {len(self)}", f"KeyType: {self.KeyType}", f"ValueType: {self.ValueType}"
        return "  Map with properties:\n\n" + "\n".join(" " * (13 - line.index(":")) + line for line in lines)


def _map(value: Any, function: str) -> Map:
    if not isinstance(value, Map):
        raise InvalidTypeError(f"{function} needs a containers.Map, not {describe(value)}")
    return value


@builtin
def keys(entries: Any) -> Cell:
    """keys(map)."""
    return _map(entries, "keys").keys()


@builtin
def values(entries: Any, wanted: Any = None) -> Cell:
    """values(map), values(map, {keys})."""
    return _map(entries, "values").values(wanted)


@builtin
def isKey(entries: Any, wanted: Any) -> Any:
    """isKey(map, key), isKey(map, {keys})."""
    return _map(entries, "isKey").isKey(wanted)


@builtin
def remove(entries: Any, unwanted: Any) -> Map:
    """remove(map, key), remove(map, {keys})."""
    return _map(entries, "remove").remove(unwanted)
