"""`save`: our values as the writers take them."""

import re
from collections.abc import Mapping
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, TooLargeError, advise
from nntoolbox.matfile.directory import read_directory
from nntoolbox.matfile.net_writing import network_fields
from nntoolbox.matfile.paths import as_path, replacing
from nntoolbox.matfile.problems import Unreadable
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.properties import HasProperties
from nntoolbox.values.cell import Cell
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,62}")
_MOST_ARRAY_BYTES = 2**31


def save(path: Any, variables: Any = None, /, **named: Any) -> None:
    """save(path, net=net, tr=tr, ...) or save(path, S): write variables, or the fields of S, to a .mat file.

    The old file stays whole until the new one is complete.

    >>> path = getfixture("tmp_path") / "work.mat"
    >>> save(path, {"lambda": 0.1}, P=[[1, 2], [3, 4]])
    >>> list(load(path))
    ['lambda', 'P']
    """
    target = as_path(path, ".mat")
    if not isinstance(variables, Struct | Mapping) and (variables is not None or not named):
        raise InvalidTypeError("save needs each value with its name, as in save(path, net=net), or a Struct of them")
    given = {**(vars(variables) if isinstance(variables, Struct) else variables or {}), **vars(Struct(**named))}
    encoded = {}
    for name, value in given.items():
        try:
            encoded[_checked_name(name, "a variable")] = _encode(value, name)
        except RecursionError:
            raise InvalidValueError(f"{name} cannot be saved: it contains itself, or is nested too deeply") from None
    with replacing(target) as scratch:
        _write(scratch, encoded)
        directory = read_directory(scratch)
        for name in directory.names:
            directory.require_room(target, [name])


def _write(path: Path, encoded: dict[str, Any]) -> None:
    from scipy.io import savemat
    from scipy.io.matlab import MatWriteError

    try:
        with path.open("wb") as file:
            savemat(file, encoded, long_field_names=True, do_compression=True, oned_as="row")
    except (MatWriteError, OverflowError):
        raise TooLargeError("a variable is too large for a .mat file; save it in parts of under 2 GB") from None
    except UnicodeEncodeError as error:
        raise InvalidValueError(f"the text {error.object[:40]!r} cannot be saved: it is not valid Unicode") from None


def _checked_name(name: Any, what: str) -> str:
    if not (isinstance(name, str) and _NAME.fullmatch(name)):
        raise InvalidValueError(
            f"{name!r} cannot name {what} in a .mat file: MATLAB takes a letter from A to Z, "
            "and then up to 62 letters, digits or underscores"
        )
    return name


def _encode(value: Any, where: str) -> Any:
    if isinstance(value, str):
        if "\0" in value:
            advise(f"the NUL characters in {where} are saved as spaces")
        return np.array([value.replace("\0", " ")])
    if isinstance(value, np.ndarray | np.generic | bool | complex):
        return _array(np.asanyarray(value), where)
    if isinstance(value, Real):
        return _number(value, where)
    if isinstance(value, Struct | Mapping):
        fields = vars(value) if isinstance(value, Struct) else value
        return _structs(tuple(fields), [fields], (1, 1), where)
    if isinstance(value, Cell):
        return _cell(value.array, where)
    if isinstance(value, StructArray):
        return _structs(value.fields, [vars(each) for each in value.array.flat], value.shape, where)
    if isinstance(value, Network):
        from scipy.io.matlab import MatlabObject

        return MatlabObject(_encode(network_fields(value), where), "network")
    if isinstance(value, HasProperties):
        return _encode(value.copy(), where)
    if isinstance(value, list | tuple | range):
        return _sequence(value, where)
    if value is None:
        return np.empty((0, 0))
    if hasattr(type(value), "tocsc"):
        return value.astype(float) if value.dtype.kind in "iu" else value.copy()
    if isinstance(value, Unreadable):
        raise InvalidTypeError(f"{where} cannot be saved, since it was not loaded: {value.reason}. Leave it out.")
    raise InvalidTypeError(
        f"{where} cannot be saved: a .mat file holds numbers, text, arrays, cells, structs and networks, "
        f"not a {type(value).__name__}. Convert it, or leave it out."
    )


def _number(value: Any, where: str) -> Any:
    if not isinstance(value, int) or abs(value) <= 2**53:
        return np.array([[float(value)]])
    if not -(2**63) <= value < 2**64:
        raise InvalidValueError(f"{where} has too many digits for any MATLAB class; save float({where})")
    return np.array([[value]], np.int64 if value < 2**63 else np.uint64)


def _array(array: Any, where: str) -> Any:
    kind = array.dtype.kind
    if isinstance(array, np.ma.MaskedArray) and kind in "biuf":
        array = array.astype(float).filled(np.nan)
    array = np.asarray(array) if array.ndim > 1 else np.asarray(array).reshape(1, -1)
    if array.nbytes >= _MOST_ARRAY_BYTES:
        raise TooLargeError(f"{where} takes {array.nbytes / 2**30:.1f} GB, and a .mat variable holds under 2 GB")
    if kind in "biufc":
        return array
    if kind == "U" and array.dtype.itemsize == 4:  # A char matrix, which the writers take row by row.
        if not array.size:
            return np.array([""])
        rows = np.ascontiguousarray(np.where(array == "", " ", array))
        return rows.view(f"U{array.shape[-1]}")[..., 0]
    if kind in "OUT":
        return _cell(array.astype(object), where)
    raise InvalidTypeError(f"{where} cannot be saved: a .mat file has no class for NumPy's {array.dtype}")


def _sequence(items: Any, where: str) -> Any:
    """Numbers make a matrix, and anything else a cell."""
    if not len(items):
        return np.empty((0, 0))
    try:
        array = np.array(items)
    except (ValueError, TypeError, NotImplementedError):
        return _cell(Cell(items).array, where)
    if array.dtype.kind in "iu" and np.abs(array.astype(float)).max(initial=0) < 2**53:
        array = array.astype(float)
    return _array(array, where) if array.dtype.kind in "biufc" else _cell(Cell(items).array, where)


def _cell(array: Any, where: str) -> Any:
    items = (_encode(each, f"an element of {where}") for each in array.ravel().tolist())
    return np.fromiter(items, object, array.size).reshape(array.shape)


def _structs(names: tuple[str, ...], elements: list[Any], shape: tuple[int, ...], where: str) -> Any:
    if not names:
        return {} if len(elements) == 1 else np.empty(shape, object) if not elements else _no_fields(where)
    structs = np.empty(len(elements), [(_checked_name(name, f"a field of {where}"), object) for name in names])
    for name in names:
        column = structs[name]
        for at, fields in enumerate(elements):
            if len(fields) != len(names) or name not in fields:
                raise InvalidValueError(f"{where} cannot be saved: its elements do not all have the same fields")
            column[at] = _encode(fields[name], f"{where}.{name}")
    return structs.reshape(shape)


def _no_fields(where: str) -> Any:
    raise InvalidValueError(f"{where} cannot be saved: it is an array of structs that have no fields")
