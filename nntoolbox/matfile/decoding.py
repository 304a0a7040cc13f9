"""From what SciPy or mat-io read to our values: scalars, text, arrays, cells, structs, networks and class objects."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.errors import NNToolboxError
from nntoolbox.matfile.net_reading import NETWORK_FIELDS, network_from
from nntoolbox.matfile.problems import Unreadable, has_matio
from nntoolbox.matfile.records import is_record, record_from
from nntoolbox.matfile.stored_handles import handle_from
from nntoolbox.matfile.tagged_values import FIELDS, TAG, untagged
from nntoolbox.runtime.extras import install_command
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.cell import Cell
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray

_MOST_DENSE_ELEMENTS = 1 << 24
_EMPTY_STRUCT_WORDS = 20
_REPLACEMENT, _LAST_SINGLE_UNIT = "\ufffd", "\uffff"
_NOTHING = np.empty((0, 0))
_MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)
_NETWORK_PARTS = {"nnetInput", "nnetLayer", "nnetBias", "nnetOutput", "nnetWeight"}


class Decoder:
    """The two readers give like values of unlike classes, so classes are told by name."""

    def __init__(self, header: str, from_matio: bool) -> None:
        self._header, self._from_matio = header, from_matio
        self.has_split_characters = False  # SciPy decodes a char matrix down its columns, which halves each emoji.

    @staticmethod
    def class_object() -> Unreadable:
        if has_matio():
            return Unreadable("it is a MATLAB class object that mat-io could not read")
        return Unreadable(f"MATLAB class objects need mat-io; run: {install_command('files')}")

    def variable(self, raw: Any, kind: str = "") -> Any:
        """`kind` is what the file's directory says, where SciPy does not tell two kinds apart."""
        if isinstance(raw, str):  # The readers' way to report an error.
            return Unreadable(raw)
        if kind == "struct" and type(raw) is np.ndarray and not raw.dtype.names:
            return fieldless(raw.shape)
        if kind == "logical" and hasattr(type(raw), "toarray"):
            raw = raw.astype(bool)
        try:
            return self._value(raw)
        except RecursionError:
            return Unreadable("its cells or structs are nested too deeply")

    def _value(self, raw: Any) -> Any:
        if type(raw) is not np.ndarray:
            return self._special(raw)
        dtype = raw.dtype
        kind = dtype.char
        if kind in "d?D" and dtype.isnative:  # These are Python's own scalars.
            return raw.item() if raw.size == 1 else raw
        if kind == "U":
            return self._text(raw) if raw.size else ""
        if kind == "O":
            return self._cell(raw)
        if kind == "V" and dtype.hasobject:
            return self._structs(raw)
        if not dtype.isnative:
            return self._value(raw.astype(dtype.newbyteorder("=")))
        return raw.flat[0] if raw.size == 1 else raw

    def _text(self, rows: Any) -> Any:
        width = rows.itemsize >> 2
        if rows.shape == (1,):
            text: str = rows.item()
            return text if self._from_matio else text.ljust(width, "\0")
        characters = np.ascontiguousarray(rows).view("U1").reshape(*rows.shape, width)
        if not self._from_matio:
            self.has_split_characters |= _REPLACEMENT in characters
            return characters
        # An emoji is two characters in MATLAB and one here, so its row comes out short.
        if (characters > _LAST_SINGLE_UNIT).any():
            characters = np.where(np.arange(width) < np.char.str_len(rows)[..., None], characters, " ")
        return np.moveaxis(characters, -1, 1)

    def _cell(self, raw: Any) -> Any:
        if raw.size and raw.item(0) is None:  # SciPy's struct with no fields.
            return fieldless(raw.shape)
        return Cell.wrap(_objects(map(self._value, raw.flat), raw.shape))

    def _structs(self, raw: Any, class_name: str = "") -> Any:
        names = raw.dtype.names
        if raw.size == 1:
            return self._struct(names, raw.item(), class_name)
        structs = (self._struct(names, each, class_name) for each in raw.ravel().tolist())
        return StructArray(_objects(structs, raw.shape), names)

    def _struct(self, names: Any, values: Any, class_name: str = "") -> Any:
        if class_name == "network" or ("biasConnect" in names and NETWORK_FIELDS.issubset(names)):
            # `hint` is MATLAB's cache of function handles.
            return self._network({name: self._value(each) for name, each in zip(names, values) if name != "hint"})
        fields = dict(zip(names, map(self._value, values)))
        if TAG in fields and tuple(names) == FIELDS:
            return _built(lambda: _own_value(fields), "value", fields)
        return (
            record_from(fields)
            if ("epoch" in fields or "timesteps" in fields) and is_record(fields)
            else _struct_over(fields)
        )

    def _network(self, fields: dict[str, Any]) -> Any:
        return _built(lambda: network_from(fields, self._header), "network", fields)

    def _special(self, raw: Any) -> Any:
        kind = type(raw).__name__
        if kind == "MatlabCanonicalEmpty":
            return _NOTHING
        if kind == "EmptyMatStruct":
            return fieldless(raw.shape)
        class_name = str(getattr(raw, "classname", ""))
        if kind == "MatlabOpaqueProperty":
            return raw.item()
        if kind == "MatlabFunction":
            return _built(lambda: handle_from(raw, self._value), "function handle", None, self._original(raw))
        if kind == "MatlabOpaque" and isinstance(raw, np.ndarray):
            return self.class_object()
        if kind == "MatlabObject" and raw.dtype.names:
            contents = self._structs(np.asarray(raw), class_name)
            return contents if class_name == "network" else self._foreign(raw, contents)
        if kind == "MatlabOpaque" and isinstance(raw.properties, dict):
            return self._class_object(raw, class_name, raw.properties)
        if kind in ("MatlabObject", "MatlabOpaque", "MatlabOpaqueArray", "MatlabEnumerationArray"):
            return self._foreign(raw)
        if hasattr(type(raw), "toarray") and math.prod(raw.shape) <= _MOST_DENSE_ELEMENTS:
            dense = raw.toarray()
            # SciPy leaves a sparse matrix in the type that it was stored in.
            return self._value(dense.astype(float) if dense.dtype.kind in "iu" else dense)
        return raw  # A large sparse matrix, or an `Unreadable`.

    def _class_object(self, raw: Any, class_name: str, properties: dict[str, Any]) -> Any:
        if class_name == "network" and "any" in properties:  # Beside it are only the class's defaults.
            return self._structs(properties["any"], class_name)
        if class_name in ("nnetParam", "nnetSetting"):
            return self._value(properties.get("values", _NOTHING))
        if class_name == "network" or class_name in _NETWORK_PARTS:
            return self._struct(list(properties), properties.values(), class_name)
        from nntoolbox.matfile.class_objects import READERS

        if class_name not in READERS:
            return self._foreign(raw)
        fields = {name: self._value(each) for name, each in properties.items()}
        return _built(lambda: READERS[class_name](fields), class_name, fields, raw)

    def _original(self, raw: Any) -> Any:
        """What SciPy read of a class object is only a number in the file's store, so it cannot be written back."""
        return raw if self._from_matio else None

    def _foreign(self, raw: Any, contents: Any = None) -> Unreadable:
        reason = f"it is an object of MATLAB's class {raw.classname}, which nntoolbox lacks"
        return Unreadable(reason, contents, self._original(raw))


def _built(build: Callable[[], Any], what: str, fields: dict[str, Any] | None, original: Any = None) -> Any:
    """The value, or an `Unreadable` that says why there is none and keeps its fields."""
    try:
        return build()
    except NNToolboxError as error:
        reason = str(error)
    except _MALFORMED as error:
        reason = f"the {what} is not laid out as expected ({error!r})"
    return Unreadable(reason, None if fields is None else Struct(fields), original)


def _own_value(stored: dict[str, Any]) -> Any:
    name, version, fields = stored.values()
    if name != "struct":
        return untagged(name, version, dict(vars(fields)))
    shape = tuple(map(int, fields.size.flat))
    require_memory(_EMPTY_STRUCT_WORDS * math.prod(shape), "the struct array", "The file may be damaged.")
    return fieldless(shape)


def _objects(items: Any, shape: tuple[int, ...]) -> Any:
    return np.fromiter(items, object, math.prod(shape)).reshape(shape)


def _struct_over(fields: dict[str, Any]) -> Struct:
    """Without the constructor's copy: a net has dozens of small structs."""
    struct = Struct.__new__(Struct)
    object.__setattr__(struct, "__dict__", fields)
    return struct


def fieldless(shape: tuple[int, ...]) -> Any:
    if shape == (1, 1):
        return _struct_over({})
    return StructArray(_objects((Struct() for _ in range(math.prod(shape))), shape))
