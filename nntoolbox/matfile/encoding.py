"""From our values to what SciPy and mat-io write."""

import re
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, TooLargeError
from nntoolbox.matfile.net_writing import network_fields
from nntoolbox.matfile.problems import Unreadable
from nntoolbox.runtime.advice import advise
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.property_access import HasProperties
from nntoolbox.values.cell import Cell
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,62}")
_MOST_ARRAY_BYTES = 2**31


class NeedsMatio(Exception):
    """A value is one of MATLAB's class objects, which SciPy cannot write."""


def checked_name(name: Any, what: str) -> str:
    if not (isinstance(name, str) and _NAME.fullmatch(name)):
        raise InvalidValueError(
            f"{name!r} cannot name {what}: MATLAB takes a letter from A to Z, "
            "and then up to 62 letters, digits or underscores"
        )
    return name


class Encoder:
    """Each method takes `where`, the value's name in an error."""

    def __init__(self, for_matio: bool) -> None:
        self._for_matio = for_matio

    def variables(self, variables: Mapping[str, Any]) -> dict[str, Any]:
        return {checked_name(name, "a variable"): self._value(value, name) for name, value in variables.items()}

    def _value(self, value: Any, where: str) -> Any:
        if isinstance(value, str):
            return _text(np.array([list(value)], "U1"), where) if "\0" in value else np.array([value])
        if isinstance(value, np.ndarray | np.generic | bool | complex):
            return self._array(np.asanyarray(value), where)
        if isinstance(value, Real):
            return _number(value, where)
        if isinstance(value, Struct | Mapping):
            fields = vars(value) if isinstance(value, Struct) else value
            return self._structs(tuple(fields), [fields], (1, 1), where)
        if isinstance(value, Cell):
            return self._cell(value.array, where)
        if isinstance(value, StructArray):
            return self._structs(value.fields, [vars(each) for each in value.array.flat], value.shape, where)
        if isinstance(value, Network):
            return self._object(self._value(network_fields(value), where), "network")
        if isinstance(value, HasProperties):
            return self._value(value.copy(), where)
        if isinstance(value, list | tuple | range):
            return self._sequence(value, where)
        return np.empty((0, 0)) if value is None else self._foreign(value, where)

    def _foreign(self, value: Any, where: str) -> Any:
        if hasattr(type(value), "tocsc"):
            return value.astype(float) if value.dtype.kind in "iu" else value.copy()
        if type(value).__name__ in ("DataFrame", "Categorical"):
            return self._class_object(value)
        if isinstance(value, Unreadable):
            if type(value.original).__name__ == "MatlabFunction" and self._for_matio:
                from matio.utils.matclass import MatlabFunction

                return MatlabFunction(value.original)  # SciPy may have read it.
            if value.original is not None:
                return self._class_object(value.original)
            raise InvalidTypeError(f"{where} cannot be saved, since it was not loaded: {value.reason}. Leave it out.")
        raise InvalidTypeError(
            f"{where} cannot be saved: a .mat file holds numbers, text, arrays, cells, structs, tables and "
            f"networks, not a {type(value).__name__}. Convert it, or leave it out."
        )

    def _class_object(self, value: Any) -> Any:
        if not self._for_matio:
            raise NeedsMatio
        return value

    def _object(self, fields: Any, class_name: str) -> Any:
        if self._for_matio:
            from matio.utils.matclass import MatlabObject
        else:
            from scipy.io.matlab import MatlabObject
        return MatlabObject(fields, class_name)

    def _array(self, array: Any, where: str) -> Any:
        kind = array.dtype.kind
        if isinstance(array, np.ma.MaskedArray) and kind in "biuf":
            array = np.ma.filled(array.astype(float), np.nan)
        array = np.asarray(array) if array.ndim > 1 else np.asarray(array).reshape(1, -1)
        if array.nbytes >= _MOST_ARRAY_BYTES:
            raise TooLargeError(f"{where} takes {array.nbytes / 2**30:.1f} GB, and a .mat variable holds under 2 GB")
        if kind in "biufc":
            return array
        if kind == "U" and array.dtype.itemsize == 4:
            return _text(np.moveaxis(array, 1, -1) if self._for_matio else array, where)
        if kind in "OUT":
            return self._cell(array.astype(object), where)
        if kind in "mM":
            return self._class_object(array)
        raise InvalidTypeError(f"{where} cannot be saved: a .mat file has no class for NumPy's {array.dtype}")

    def _sequence(self, items: Any, where: str) -> Any:
        """Numbers make a matrix, and anything else a cell."""
        if not len(items):
            return np.empty((0, 0))
        try:
            array = np.array(items)
        except (ValueError, TypeError, NotImplementedError):
            array = np.empty(0, object)
        if array.dtype.kind in "iu" and np.abs(array.astype(float)).max(initial=0) < 2**53:
            array = array.astype(float)
        return self._array(array, where) if array.dtype.kind in "biufc" else self._cell(Cell(items).array, where)

    def _cell(self, array: Any, where: str) -> Any:
        inside = f"{where}{{:}}"
        items = (self._value(each, inside) for each in array.ravel().tolist())
        return np.fromiter(items, object, array.size).reshape(array.shape)

    def _structs(self, names: tuple[str, ...], elements: list[Any], shape: tuple[int, ...], where: str) -> Any:
        if not names:
            return self._fieldless(shape)
        structs = np.empty(len(elements), [(checked_name(name, f"a field of {where}"), object) for name in names])
        for name in names:
            column = structs[name]
            for at, fields in enumerate(elements):
                if len(fields) != len(names) or name not in fields:
                    raise InvalidValueError(f"{where} cannot be saved: its elements do not all have the same fields")
                column[at] = self._value(fields[name], f"{where}.{name}")
        return structs.reshape(shape)

    def _fieldless(self, shape: tuple[int, ...]) -> Any:
        if self._for_matio:
            from matio.utils.matclass import EmptyMatStruct

            return EmptyMatStruct(np.empty(shape, object))
        if shape == (1, 1):
            return {}
        return np.empty(shape, object) if 0 in shape else self._class_object(None)


def _number(value: Any, where: str) -> Any:
    if not isinstance(value, int) or abs(value) <= 2**53:
        return np.array([[float(value)]])
    if not -(2**63) <= value < 2**64:
        raise InvalidValueError(f"{where} has too many digits for any MATLAB class; save float({where})")
    return np.array([[value]], np.int64 if value < 2**63 else np.uint64)


def _text(characters: Any, where: str) -> Any:
    """A char matrix, which the writers take row by row."""
    if not characters.size:
        return np.array([""])
    if (characters == "").any():
        advise(f"the NUL characters in {where} are saved as spaces")
    rows = np.ascontiguousarray(np.where(characters == "", " ", characters))
    return rows.view(f"U{characters.shape[-1]}")[..., 0]
