"""MATLAB's containers.Map."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np

from nntoolbox.errors import FieldError, InvalidTypeError, ShapeError
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import class_name, converted
from nntoolbox.values.formats import describe, same_value
from nntoolbox.values.model import as_2d, simplify
from nntoolbox.values.operable import text_array
from nntoolbox.values.options import as_choice, full_name, split_options
from nntoolbox.values.protocol import Value
from nntoolbox.values.texts import as_cell, is_char, one_text, row_cell

_OPTIONS = ("KeyType", "ValueType", "UniformValues")
_KEY_TYPES = ("char", "double", "single", "int32", "uint32", "int64", "uint64")
_VALUE_TYPES = ("any", "logical", *_KEY_TYPES, "int8", "uint8", "int16", "uint16")


def _listed(value: Any) -> Cell:
    """Keys or values, one in each element."""
    if (cell := as_cell(value)) is not None:
        return cell
    if (texts := text_array(value)) is not None:
        return Cell.wrap(texts)
    flat = (array := as_2d(value)).ravel(order="F")
    return Cell(flat.tolist() if flat.dtype in (float, bool) else list(flat), array.shape)


def _uniform_type(values: Sequence[Any]) -> str:
    if set(map(type, values)) == {float}:
        return "double"
    types = {"char" if is_char(each) else class_name(each) if as_2d(each).size == 1 else "any" for each in values}
    return types.pop() if len(types) == 1 and types <= {*_VALUE_TYPES} else "any"


@builtin
class Map(Value):
    """containers.Map(keys, values, 'UniformValues', false), containers.Map('KeyType', k, 'ValueType', v).

    A handle, with sorted keys. `m(key)` reads a value. In Python, `m[key]` reads and assigns, and `dict(m)` works.
    """

    matlab_class = "containers.Map"
    matlab_properties = ("Count", "KeyType", "ValueType", "keys", "values", "isKey", "remove", "length")

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        if len(arguments) == 1:
            raise InvalidTypeError("containers.Map needs both keys and values")
        is_option = bool(arguments) and len(str(name := full_name(arguments[0], _OPTIONS))) == len(str(arguments[0]))
        data = () if is_option and name else arguments[:2]
        surplus, options = split_options("containers.Map", arguments[len(data) :], keywords, _OPTIONS)
        if surplus:
            raise InvalidTypeError(f"containers.Map takes keys, values and options, not also {describe(surplus[0])}")
        keys, values = (list(_listed(each)) for each in data or (Cell(), Cell()))
        if len(keys) == 1 and (as_cell(data[1]) is None or len(values) != 1):
            values = [data[1]]
        if len(keys) != len(values):
            raise ShapeError(f"containers.Map was given {len(keys)} keys and {len(values)} values")
        key_type = "char" if not keys or isinstance(keys[0], str) else class_name(keys[0])
        self.KeyType = as_choice(
            options.get("KeyType", key_type if key_type in _KEY_TYPES else "double"), "KeyType", _KEY_TYPES
        )
        value_type = _uniform_type(values) if options.get("UniformValues", True) else "any"
        self.ValueType = as_choice(options.get("ValueType", value_type), "ValueType", _VALUE_TYPES)
        self.entries: dict[Any, Any] = {}
        for key, value in zip(keys, values):
            self[key] = value

    def _key(self, key: Any) -> Any:
        if type(key) in ((str,) if self.KeyType == "char" else (float, int)):
            return key
        what = f"a key of this map, whose KeyType is {self.KeyType},"
        if self.KeyType == "char":
            return str(one_text(key, what))
        return int(key) if isinstance(key, np.integer) else as_number(key, what)

    def _existing(self, key: Any) -> Any:
        if (known := self._key(key)) not in self.entries:
            raise FieldError(f"the map has no key {describe(key)}; test with isKey")
        return known

    def _stored(self, value: Any) -> Any:
        if self.ValueType == "any" or (self.ValueType == "double" and type(value) is float):
            return copy_value(value)
        is_number = not isinstance(value, str) and as_2d(value).size == 1 and as_2d(value).dtype.kind in "biufc"
        if self.ValueType == "char" and is_char(value):
            return str(value) if isinstance(value, str) else value.copy()
        if self.ValueType == "char" or not is_number:
            raise InvalidTypeError(
                f"a map whose ValueType is {self.ValueType} cannot hold {describe(value)}; "
                "make it with 'UniformValues', false"
            )
        return _as_class(value, self.ValueType)

    @property
    def Count(self) -> float:
        return float(len(self.entries))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.entries), 1

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.keys())

    def __contains__(self, key: Any) -> bool:
        return is_char(key) == (self.KeyType == "char") and self._key(key) in self.entries

    def __getitem__(self, key: Any) -> Any:
        return copy_value(self.entries[self._existing(key)])

    def __setitem__(self, key: Any, value: Any) -> None:
        self.entries[self._key(key)] = self._stored(value)

    __call__ = __getitem__

    def _only(self, subscripts: Sequence[Any]) -> Any:
        if len(subscripts) != 1:
            raise InvalidTypeError(f"a map takes one key between its brackets, not {len(subscripts)}")
        return subscripts[0]

    def matlab_index(self, *subscripts: Any) -> Any:
        return self[self._only(subscripts)]

    def matlab_assign(self, *subscripts: Any, value: Any) -> None:
        self[self._only(subscripts)] = value

    def matlab_concatenate(self, axis: int, parts: Sequence[Any]) -> "Map":
        if axis or not all(isinstance(part, Map) for part in parts):
            raise InvalidTypeError("a map is joined only to other maps, as in [first; second]")
        types = {part.ValueType for part in parts}
        joined = Map(KeyType=self.KeyType, ValueType=types.pop() if len(types) == 1 else "any")
        joined.entries = {joined._key(key): part[key] for part in parts for key in part.entries}
        return joined

    def length(self) -> float:
        return self.Count

    def keys(self) -> Cell:
        keys = sorted(self.entries)
        return row_cell(keys if self.KeyType == "char" else [_as_class(key, self.KeyType) for key in keys])

    def values(self, keys: Any = None) -> Cell:
        cell = self.keys() if keys is None else as_cell(keys)
        if cell is None:
            raise InvalidTypeError(f"values needs its keys in a cell, not {describe(keys)}")
        return Cell([self[key] for key in cell], cell.shape)

    def isKey(self, keys: Any) -> Any:
        if isinstance(keys, str | float | int):
            return keys in self
        cell = _listed(keys)
        return simplify(np.array([key in self for key in cell], bool).reshape(cell.shape, order="F"))

    def remove(self, keys: Any) -> "Map":
        for key in {self._existing(key) for key in _listed(keys)}:
            del self.entries[key]
        return self

    def matlab_equals(self, other: Any) -> bool:
        if not isinstance(other, Map) or other.entries.keys() != self.entries.keys():
            return False
        return all(same_value(value, other.entries[key]) for key, value in self.entries.items())

    def matlab_display(self) -> str:
        lines = f"Count: {len(self)}", f"KeyType: {self.KeyType}", f"ValueType: {self.ValueType}"
        return "  Map with properties:\n\n" + "".join(" " * (13 - line.index(":")) + line + "\n" for line in lines)

    def __repr__(self) -> str:
        return self.matlab_display().rstrip("\n")

    def saved_fields(self) -> dict[str, Any]:
        values = row_cell(self.entries[key] for key in sorted(self.entries))
        return {"keys": self.keys(), "values": values, "KeyType": self.KeyType, "ValueType": self.ValueType}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        return cls(fields["keys"], fields["values"], KeyType=fields["KeyType"], ValueType=fields["ValueType"])


def _as_class(number: Any, name: str) -> Any:
    if isinstance(number, complex) or (name == "double" and type(number) is float):
        return number
    if name == "double" and type(number) is int:
        return float(number)
    if type(number) is int and name.endswith("int64"):
        return np.dtype(name).type(number)  # By way of a double, a long key would lose digits.
    return simplify(converted(as_2d(number), np.dtype(bool if name == "logical" else name)))
