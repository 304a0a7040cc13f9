"""Reading with (), {} and the dot."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy import ndarray

from nntoolbox.errors import InvalidIndexError, InvalidTypeError
from nntoolbox.matlab.language.classes import DOUBLE, class_name, defined
from nntoolbox.matlab.language.handles import call
from nntoolbox.matlab.language.ranges import colon
from nntoolbox.matlab.language.subscripts import Subscript, folded, numpy_key, require_inside, trimmed, vector_view
from nntoolbox.matlab.model import AnyArray, String, as_2d, like
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray

_REALS = frozenset({int, float})


def _select_linear(array: AnyArray, value: Any) -> AnyArray:
    subscript = Subscript(value, array.size)
    require_inside([subscript], array.shape)
    flat = vector_view(array)
    if flat is not None:
        found = flat[subscript.key].copy()
    elif subscript.is_colon:
        found = array.flatten("F")
    else:
        found = array[np.unravel_index(subscript.positions(), array.shape, order="F")]
    shape = subscript.shape
    # A vector indexed by a vector keeps its own direction.
    is_vector = array.size != 1 and sum([length != 1 for length in array.shape]) == 1
    if is_vector and not subscript.is_colon and len(shape) == 2 and 1 in shape:
        shape = tuple([1 if length == 1 else subscript.count for length in array.shape])
    return found.reshape(shape, order="F")


def select(array: AnyArray, values: Sequence[Any]) -> AnyArray:
    """A new array of the elements that the subscripts pick."""
    if len(values) < 2:
        return trimmed(_select_linear(array, values[0])) if values else array.copy()
    shape = folded(array.shape, len(values))
    subscripts = list(map(Subscript, values, shape))
    require_inside(subscripts, array.shape)
    found = array.reshape(shape, order="F")[numpy_key(subscripts)]
    return trimmed(found if found.base is None else found.copy("K"))


def _as_argument(value: Any) -> Any:
    return colon(value.start, value.step, value.stop - np.sign(value.step).item()) if type(value) is range else value


def element_at(array: AnyArray, subscripts: Sequence[Any]) -> tuple[int, int] | None:
    """The place of the one element of a matrix that plain numbers pick, if they do."""
    if array.ndim != 2 or not 0 < len(subscripts) < 3:
        return None
    rows, columns = array.shape
    i = subscripts[0]
    if type(i) is not int:
        if type(i) is not float or not i.is_integer():
            return None
        i = int(i)
    if len(subscripts) == 1:
        return ((i - 1) % rows, (i - 1) // rows) if 0 < i <= rows * columns else None
    j = subscripts[1]
    if type(j) is not int:
        if type(j) is not float or not j.is_integer():
            return None
        j = int(j)
    return (i - 1, j - 1) if 0 < i <= rows and 0 < j <= columns else None


def line_at(array: AnyArray, subscripts: Sequence[Any]) -> AnyArray | None:
    """A view of the whole row or column that `(i, :)` or `(:, j)` picks, if the subscripts are such."""
    if len(subscripts) == 2 and array.ndim == 2:
        i, j = subscripts
        if type(j) is str:
            if j == ":" and type(i) in _REALS and 0 < i <= len(array) and i == (row := int(i)):
                return array[row - 1 : row]
        elif type(i) is str and i == ":" and type(j) in _REALS and 0 < j <= array.shape[1] and j == (column := int(j)):
            return array[:, column - 1 : column]
    return None


def index(value: Any, *subscripts: Any) -> Any:
    """index(x, i, ":"): x(i, :). A network or a function handle is called."""
    if type(value) is ndarray:
        if value.dtype is DOUBLE:
            if len(subscripts) == 2 and value.ndim == 2:
                i, j = subscripts
                if type(i) is type(j) is int and 0 < i <= len(value) and 0 < j <= value.shape[1]:
                    return value.item(i - 1, j - 1)
                if (line := line_at(value, subscripts)) is not None and line.size != 1:
                    return line.copy()
            if place := element_at(value, subscripts):
                return value.item(place)
    elif type(value) is StructArray:
        if place := element_at(value.array, subscripts):
            return value.array[place]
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


def fields(value: Any, name: Any) -> list[Any]:
    """fields(s, "x"): the comma-separated list s.x."""
    if not isinstance(name, str):
        raise InvalidTypeError(f"the name of a field must be text, not a {class_name(name)}")
    if isinstance(value, Struct):
        return [value[name]]
    if isinstance(value, StructArray):
        return [each[name] for each in value]
    if isinstance(defined(value), ndarray | Cell | str | float | int | complex | np.generic) or name.startswith("_"):
        raise InvalidTypeError(f"a {class_name(value)} has no field {name!r}; only structs and objects have fields")
    return [getattr(value, name)]


def field(value: Any, name: Any) -> Any:
    """field(s, name): s.(name)."""
    return only(fields(value, name))


def end(value: Any, position: int = 1, of: int = 1) -> int:
    """end(x, 2, of=3): what `end` means in x(i, end, k)."""
    if type(value) is ndarray and of == 1:
        return value.size
    if value is None:
        return 0
    shape = value.shape if hasattr(type(value), "matlab_index") and hasattr(value, "shape") else as_2d(value).shape
    return folded(shape, of)[position - 1]
