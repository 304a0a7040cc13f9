"""From our values to what SciPy and mat-io write."""

import re
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, NNToolboxError, TooLargeError
from nntoolbox.matfile.net_writing import network_fields
from nntoolbox.matfile.problems import Unreadable
from nntoolbox.matfile.stored_handles import StoredHandle, is_from_matlab, named_handle_fields
from nntoolbox.matfile.tagged_values import tagged, tagged_value
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.property_access import HasProperties
from nntoolbox.values.cell import Cell
from nntoolbox.values.function_handle import FunctionHandle, as_function_handle
from nntoolbox.values.model import String
from nntoolbox.values.protocol import Value
from nntoolbox.values.rounding import FLINTMAX
from nntoolbox.values.string_array import StringArray
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,62}")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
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
    """Each method takes `where`, the value's name in a message.

    MATLAB's own classes take its form if `for_matio`. Otherwise they take ours, unless `prefers_matio`.
    With `salvage`, a value that cannot be saved is left out and noted in `losses`.
    """

    def __init__(self, for_matio: bool, salvage: bool = False, prefers_matio: bool = False) -> None:
        self.for_matio, self._salvage, self._prefers_matio = for_matio, salvage, prefers_matio
        self.losses: list[str] = []

    def variables(self, variables: Mapping[str, Any]) -> dict[str, Any]:
        encoded, problems = {}, []
        for name, value in variables.items():
            try:
                encoded[name] = self._variable(name, value)
            except NNToolboxError as error:
                if not self._salvage:
                    raise
                problems.append(error)
        if problems and not encoded:
            raise problems[0]
        self.losses += [f"{error}. The other variables were saved." for error in problems]
        return encoded

    def _variable(self, name: str, value: Any) -> Any:
        try:
            return self._value(value, checked_name(name, "a variable"))
        except RecursionError:
            raise InvalidValueError(f"{name} cannot be saved: it contains itself, or is nested too deeply") from None

    def _part(self, value: Any, where: str) -> Any:
        try:
            return self._value(value, where)
        except NNToolboxError as error:
            if not self._salvage:
                raise
            self.losses.append(f"{error}. It was saved as [].")
            return np.empty((0, 0))

    def _value(self, value: Any, where: str) -> Any:
        if isinstance(value, str):
            return self._text(value, where)
        if isinstance(value, np.ndarray | np.generic | bool | complex):
            return self._array(np.asanyarray(value), where)
        if isinstance(value, Real):
            return _number(value, where)
        if isinstance(value, Network):
            return self._object(self._value(network_fields(value), where), "network")
        if isinstance(value, Value):
            return self._unreadable(value, where) if isinstance(value, Unreadable) else self._classed(value, where)
        if isinstance(value, Struct | Mapping):
            fields = vars(value) if isinstance(value, Struct) else value
            return self._structs(tuple(fields), [fields], (1, 1), where)
        if isinstance(value, Cell):
            return self._cell(value.array, where)
        if isinstance(value, StructArray):
            return self._structs(value.fields, [vars(each) for each in value.array.flat], value.shape, where)
        if isinstance(value, HasProperties):
            return self._value(value.copy(), where)
        if isinstance(value, list | tuple | range):
            return self._sequence(value, where)
        return np.empty((0, 0)) if value is None else self._foreign(value, where)

    def _foreign(self, value: Any, where: str) -> Any:
        if hasattr(type(value), "tocsc"):
            return value.astype(float) if value.dtype.kind in "iu" else value.copy()
        if type(value).__name__ in ("DataFrame", "Categorical"):
            return self._from_pandas(value, where)
        if callable(value) and is_from_matlab(value):
            return self._classed(as_function_handle(value), where)
        kind = "a Python function" if callable(value) else f"the class {type(value).__name__}"
        raise InvalidTypeError(f"{where} cannot be saved: a .mat file has no form for {kind}")

    def _unreadable(self, value: Unreadable, where: str) -> Any:
        if value.original is not None:
            return self._as_read(value.original)
        if value.contents is None or not self._salvage:
            raise InvalidTypeError(f"{where} cannot be saved, since it was not loaded: {value.reason}")
        self.losses.append(f"{where} is saved as a struct of its fields, since it was not loaded: {value.reason}")
        return self._value(value.contents, where)

    def _from_pandas(self, value: Any, where: str) -> Any:
        from nntoolbox.values.from_pandas import from_pandas

        return self._value(from_pandas(value), where)

    def _as_read(self, original: Any) -> Any:
        if not self.for_matio:
            raise NeedsMatio
        from matio.utils.matclass import MatlabFunction

        # SciPy may have read a handle.
        return MatlabFunction(original) if type(original).__name__ == "MatlabFunction" else original

    def _classed(self, value: Value, where: str) -> Any:
        if self.for_matio or (self._prefers_matio):
            encoded = self._in_matlabs_form(value, where)
            if encoded is not None:
                return encoded
        try:
            fields = tagged_value(value)
        except NNToolboxError as error:
            raise InvalidTypeError(f"{where} cannot be saved: {error}") from None
        return self._value(fields, where)

    def _in_matlabs_form(self, value: Value, where: str) -> Any:
        from nntoolbox.matfile.class_objects import WRITERS

        if isinstance(value, StoredHandle):
            return self._as_read(value.original)
        if isinstance(value, FunctionHandle) and value.__name__.isidentifier():
            from scipy.io.matlab import MatlabFunction

            return self._as_read(MatlabFunction(self._value(named_handle_fields(value.__name__), where)))
        properties = WRITERS[type(value)](value) if type(value) in WRITERS else None
        if properties is None:
            return None
        if not self.for_matio:
            raise NeedsMatio
        from matio.utils.matclass import MatlabOpaque

        return MatlabOpaque({name: self._value(each, where) for name, each in properties.items()}, value.matlab_class)

    def _text(self, text: str, where: str) -> Any:
        if isinstance(text, String):
            return self._classed(StringArray([text]), where)
        if not text.isascii() and _LONE_SURROGATE.search(text):
            raise InvalidValueError(f"{where} cannot be saved: its text is not valid Unicode")
        return self._characters(np.array([list(text)], "U1"), where) if "\0" in text else np.array([text])

    def _characters(self, characters: Any, where: str) -> Any:
        """A char matrix, which the writers take row by row."""
        if not characters.size:
            return np.array([""])
        if _LONE_SURROGATE.search("".join(characters.flat)):
            raise InvalidValueError(f"{where} cannot be saved: its text is not valid Unicode")
        if (characters == "").any():
            self.losses.append(f"the NUL characters in {where} are saved as spaces")
        rows = np.ascontiguousarray(np.where(characters == "", " ", characters))
        return rows.view(f"U{characters.shape[-1]}")[..., 0]

    def _object(self, fields: Any, class_name: str) -> Any:
        if self.for_matio:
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
            return self._characters(np.moveaxis(array, 1, -1) if self.for_matio else array, where)
        if kind in "OUT":
            return self._cell(array.astype(object), where)
        if kind in "mM":
            return self._from_pandas(array, where)
        raise InvalidTypeError(f"{where} cannot be saved: a .mat file has no class for NumPy's {array.dtype}")

    def _sequence(self, items: Any, where: str) -> Any:
        """Numbers make a matrix, and anything else a cell."""
        if not len(items):
            return np.empty((0, 0))
        if any(isinstance(each, Value) for each in items):
            return self._cell(Cell(items).array, where)
        try:
            array = np.array(items)
        except (ValueError, TypeError, NotImplementedError):
            array = np.empty(0, object)
        if array.dtype.kind in "iu" and np.abs(array.astype(float)).max(initial=0) < FLINTMAX:
            array = array.astype(float)
        return self._array(array, where) if array.dtype.kind in "biufc" else self._cell(Cell(items).array, where)

    def _cell(self, array: Any, where: str) -> Any:
        inside = f"{where}{{:}}"
        items = (self._part(each, inside) for each in array.ravel().tolist())
        return np.fromiter(items, object, array.size).reshape(array.shape)

    def _structs(self, names: tuple[str, ...], elements: list[Any], shape: tuple[int, ...], where: str) -> Any:
        if not names:
            return self._fieldless(shape, where)
        structs = np.empty(len(elements), [(checked_name(name, f"a field of {where}"), object) for name in names])
        for name in names:
            column = structs[name]
            for at, fields in enumerate(elements):
                if len(fields) != len(names) or name not in fields:
                    raise InvalidValueError(f"{where} cannot be saved: its elements do not all have the same fields")
                column[at] = self._part(fields[name], f"{where}.{name}")
        return structs.reshape(shape)

    def _fieldless(self, shape: tuple[int, ...], where: str) -> Any:
        if shape != (1, 1):  # SciPy would write, and read, a cell.
            return self._value(tagged("struct", {"size": shape}), where)
        if not self.for_matio:
            return {}
        from matio.utils.matclass import EmptyMatStruct

        return EmptyMatStruct(np.empty(shape, object))


def _number(value: Any, where: str) -> Any:
    if not isinstance(value, int) or abs(value) <= FLINTMAX:
        return np.array([[float(value)]])
    if not -(2**63) <= value < 2**64:
        raise InvalidValueError(f"{where} has too many digits for any MATLAB class; save float({where})")
    return np.array([[value]], np.int64 if value < 2**63 else np.uint64)
