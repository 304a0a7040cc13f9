"""From what SciPy or mat-io read to our values: scalars, text, arrays, cells, structs, records and networks."""

import math
from importlib.util import find_spec
from typing import Any

import numpy as np

from nntoolbox.errors import NNToolboxError
from nntoolbox.matfile.net_reading import NETWORK_FIELDS, network_from
from nntoolbox.matfile.problems import Unreadable
from nntoolbox.matfile.records import is_record, record_from
from nntoolbox.toolbox import functions
from nntoolbox.toolbox.catalog.layers import TRANSFERS
from nntoolbox.values.cell import Cell
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray

_MOST_DENSE_ELEMENTS = 1 << 24
_NOTHING = np.empty((0, 0))
_NETWORK_PARTS = {"nnetInput", "nnetLayer", "nnetBias", "nnetOutput", "nnetWeight"}


def _handle_name(raw: Any) -> str:
    """The function that a handle names, or '' if it is anonymous, someone's local function or damaged."""
    try:
        handle = raw["function_handle"].item()
        return str(handle["function"].item().item()) if handle["type"].item().item() == "simple" else ""
    except (ValueError, LookupError, AttributeError, TypeError):
        return ""


class _TransferHandle(Unreadable):
    """A handle such as @tansig, which hand-written nets save beside their weights. Calling it calls ours."""

    __slots__ = ()

    def __call__(self, *arguments: Any) -> Any:
        return getattr(functions, _handle_name(self.original))(*arguments)


class Decoder:
    """The two readers give like values of unlike classes, so classes are told by name."""

    def __init__(self, header: str, from_matio: bool) -> None:
        self._header, self._from_matio = header, from_matio

    @staticmethod
    def class_object() -> Unreadable:
        if find_spec("matio") is not None:
            return Unreadable("it is a MATLAB class object that mat-io could not read")
        return Unreadable('MATLAB class objects need mat-io; in the nntoolbox folder, run: pip install ".[files]"')

    def variable(self, raw: Any) -> Any:
        if isinstance(raw, str):  # The readers' way to report an error.
            return Unreadable(raw)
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
        if kind == "T":
            strings = Cell.wrap(np.atleast_2d(raw).astype(object))
            return strings[1] if raw.size == 1 else strings
        if not dtype.isnative:
            return self._value(raw.astype(dtype.newbyteorder("=")))
        return raw.flat[0] if raw.size == 1 else raw

    def _text(self, rows: Any) -> Any:
        width = rows.itemsize >> 2
        if rows.shape == (1,):
            text: str = rows.item()
            return text if self._from_matio else text.ljust(width, "\0")
        characters = np.ascontiguousarray(rows).view("U1").reshape(*rows.shape, width)
        return np.moveaxis(characters, -1, 1) if self._from_matio else characters

    def _cell(self, raw: Any) -> Any:
        if raw.size and raw.item(0) is None:  # SciPy's struct with no fields.
            return _fieldless(raw.shape)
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
        return (
            record_from(fields)
            if ("epoch" in fields or "timesteps" in fields) and is_record(fields)
            else _struct_over(fields)
        )

    def _network(self, fields: dict[str, Any]) -> Any:
        try:
            return network_from(fields, self._header)
        except NNToolboxError as error:
            return Unreadable(str(error), Struct(fields))
        except (KeyError, IndexError, TypeError, ValueError, AttributeError) as error:
            return Unreadable(f"the network is not laid out as MATLAB lays one out ({error!r})", Struct(fields))

    def _special(self, raw: Any) -> Any:
        kind = type(raw).__name__
        if kind == "MatlabCanonicalEmpty":
            return _NOTHING
        if kind == "EmptyMatStruct":
            return _fieldless(raw.shape)
        class_name = str(getattr(raw, "classname", ""))
        if kind == "MatlabOpaqueProperty":
            return raw.item()
        if kind == "MatlabFunction":
            kind_of_handle = _TransferHandle if _handle_name(raw) in TRANSFERS else Unreadable
            return kind_of_handle("it is a function handle, and loading never runs code", original=raw)
        if kind == "MatlabOpaque" and isinstance(raw, np.ndarray):
            return self.class_object()
        if kind == "MatlabObject" and raw.dtype.names:
            contents = self._structs(np.asarray(raw), class_name)
            return contents if class_name == "network" else self._foreign(raw, contents)
        if kind == "MatlabOpaque" and isinstance(raw.properties, dict):
            return self._class_object(raw, class_name, raw.properties)
        if kind in ("MatlabObject", "MatlabOpaque", "MatlabOpaqueArray", "MatlabEnumerationArray"):
            return self._foreign(raw)
        if kind == "MatlabContainerMap":
            return {key: self._value(each) for key, each in raw.items()}
        if hasattr(type(raw), "toarray") and math.prod(raw.shape) <= _MOST_DENSE_ELEMENTS:
            dense = raw.toarray()
            # SciPy leaves a sparse matrix in the type that it was stored in.
            return self._value(dense.astype(float) if dense.dtype.kind in "iu" else dense)
        return raw  # A table, a large sparse matrix, or an `Unreadable`.

    def _class_object(self, raw: Any, class_name: str, properties: dict[str, Any]) -> Any:
        if class_name == "network" and "any" in properties:  # Beside it are only the class's defaults.
            return self._structs(properties["any"], class_name)
        if class_name in ("nnetParam", "nnetSetting"):
            return self._value(properties.get("values", _NOTHING))
        if class_name == "network" or class_name in _NETWORK_PARTS:
            return self._struct(list(properties), properties.values(), class_name)
        return self._foreign(raw)

    def _foreign(self, raw: Any, contents: Any = None) -> Unreadable:
        reason = f"it is an object of MATLAB's class {raw.classname}, which nntoolbox lacks"
        return Unreadable(reason, contents, raw if self._from_matio else None)


def _objects(items: Any, shape: tuple[int, ...]) -> Any:
    return np.fromiter(items, object, math.prod(shape)).reshape(shape)


def _struct_over(fields: dict[str, Any]) -> Struct:
    """Without the constructor's copy: a net has dozens of small structs."""
    struct = Struct.__new__(Struct)
    object.__setattr__(struct, "__dict__", fields)
    return struct


def _fieldless(shape: tuple[int, ...]) -> Any:
    if shape == (1, 1):
        return _struct_over({})
    return StructArray(_objects((Struct() for _ in range(math.prod(shape))), shape))
