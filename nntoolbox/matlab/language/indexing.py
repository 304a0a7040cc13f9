"""Reading with (), {} and the dot."""

from types import MethodType
from typing import Any

import numpy as np
from numpy import ndarray

from nntoolbox.errors import InvalidIndexError, InvalidTypeError
from nntoolbox.matlab.language.function_handles import call
from nntoolbox.matlab.language.ranges import colon
from nntoolbox.matlab.language.shortcuts import block_at, element_at, listed_at
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import DOUBLE, class_name, defined
from nntoolbox.values.model import String, as_2d, like
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray
from nntoolbox.values.subscripts import folded, select


def _as_argument(value: Any) -> Any:
    return colon(value.start, value.step, value.stop - np.sign(value.step).item()) if type(value) is range else value


def index(value: Any, *subscripts: Any) -> Any:
    """index(x, i, ":"): x(i, :). A network or a function handle is called."""
    if type(value) is ndarray:
        if value.dtype is DOUBLE:
            if len(subscripts) == 2 and value.ndim == 2:
                i, j = subscripts
                rows, columns = value.shape
                if type(j) is int and 0 < j <= columns:
                    if type(i) is int and 0 < i <= rows:
                        return value.item(i - 1, j - 1)
                    if type(i) is str and i == ":" and rows != 1:
                        return value[:, j - 1 : j].copy()
            elif len(subscripts) == 1 and value.ndim == 2:
                [i] = subscripts
                if type(i) is int and 0 < i <= value.size:
                    return value.T.item(i - 1)
                if type(i) is str and i == ":" and value.size != 1:
                    return value.flatten("F")[:, None]
            if type(subscripts[-1] if subscripts else "") is not str and (place := element_at(value, subscripts)):
                return value.item(place)
            if (block := block_at(value, subscripts)) is not None:
                return block.copy() if block.size != 1 else block.item()
            if listed := listed_at(value, subscripts):
                part = value[listed[0]]
                return part if part.size != 1 else part.item()
        elif value.dtype.kind in "biu" and (place := element_at(value, subscripts)):
            return value.item(place) if value.dtype.kind == "b" else value[place]
    elif type(value) is float and len(subscripts) == 1 and type(subscripts[0]) is int and subscripts[0] == 1:
        return value
    elif type(value) is StructArray:
        if place := element_at(value.array, subscripts):
            return value.array[place]
    elif type(value) is str and len(subscripts) == 1 and type(at := subscripts[0]) is int and 0 < at <= len(value):
        return value[at - 1]
    elif type(value) is String:
        return index(Cell([value]), *subscripts)
    elif hasattr(type(value), "matlab_index"):
        return value.matlab_index(*map(_as_argument, subscripts))
    elif callable(value):
        return call(value, *map(_as_argument, subscripts))
    found = select(as_2d(defined(value)), subscripts)
    if isinstance(value, Cell) and found.size == 1 and isinstance(found.item(), String):
        return found.item()
    return like(found, value)


def index_or_call(value: Any, *subscripts: Any, nargout: int = 1) -> Any:
    """As `index`, where a function handle or a network would be asked for no output, or for several."""
    if nargout > 1 and not callable(value):
        raise InvalidTypeError(f"indexing a {class_name(defined(value))} gives one output, not {nargout}")
    if callable(value) and not hasattr(type(value), "matlab_index"):
        return call(value, *map(_as_argument, subscripts), nargout=nargout)
    return index(value, *subscripts)


def contents(value: Any, *subscripts: Any) -> list[Any]:
    """contents(c, i, ":"): the comma-separated list c{i, :}."""
    if isinstance(value, Cell):
        if place := element_at(value.array, subscripts):
            return [value.array[place]]
        return list(select(value.array, subscripts).ravel(order="F"))
    if hasattr(type(value), "matlab_content"):
        return [value.matlab_content(*map(_as_argument, subscripts))]
    if isinstance(value, String):
        return [str(each) for each in contents(Cell([value]), *subscripts)]
    raise InvalidTypeError(f"{{}} can index only a cell, and this is a {class_name(defined(value))}; use ()")


def only(values: list[Any]) -> Any:
    if len(values) != 1:
        raise InvalidIndexError(f"this gives {len(values)} values where one is needed; pick one, or join them with [ ]")
    return values[0]


def content(value: Any, *subscripts: Any) -> Any:
    """content(c, i, j): c{i, j}."""
    return only(contents(value, *subscripts))


def leading(values: list[Any], count: int) -> Any:
    """The first values of a comma-separated list, as in `[a, b] = c{:}`."""
    if len(values) < count:
        raise InvalidIndexError(f"{count} value(s) are assigned, but the right side gives {len(values)}")
    return values[0] if count == 1 else list(map(copy_value, values[:count]))


def field_named(value: Any, number: Any) -> str:
    """The name that `value.(number)` stands for, which only a table has."""
    if class_name(value) != "table":
        raise InvalidTypeError(f"the name of a field must be text, not a {class_name(number)}")
    return str(content(value.Properties.VariableNames, number))


def fields(value: Any, name: Any) -> list[Any]:
    """fields(s, "x"): the comma-separated list s.x."""
    if not isinstance(name, str):
        name = field_named(value, name)
    if isinstance(value, Struct):
        return [value[name]]
    if isinstance(value, StructArray):
        return [each[name] for each in value]
    if type(value) is float:
        from nntoolbox.plots.scene.objects import live_handle

        if (handle := live_handle(value)) is not None and not name.startswith("_"):
            return [getattr(handle, name)]
    if (
        isinstance(defined(value), ndarray | Cell | str | int | complex | np.generic)
        or type(value) is float
        or name.startswith("_")
    ):
        raise InvalidTypeError(f"a {class_name(value)} has no field {name!r}; only structs and objects have fields")
    found = getattr(value, name)
    return [found() if isinstance(found, MethodType) else found]


def field(value: Any, name: Any) -> Any:
    """field(s, name): s.(name)."""
    return only(fields(value, name))


def end(value: Any, position: int = 1, of: int = 1) -> int:
    """end(x, 2, of=3): what `end` means in x(i, end, k)."""
    if type(value) is ndarray and of == 1:
        return value.size
    if value is None:
        return 0
    if type(value) is String:
        return 1
    shape = value.shape if hasattr(type(value), "matlab_index") and hasattr(value, "shape") else as_2d(value).shape
    return folded(shape, of)[position - 1]
