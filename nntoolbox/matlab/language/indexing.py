"""Reading with () and {}."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy import ndarray

from nntoolbox.errors import InvalidIndexError, InvalidTypeError
from nntoolbox.matlab.language.ranges import colon
from nntoolbox.matlab.language.shortcuts import block_at, element_at, listed_at, masked, slice_at
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import DOUBLE, class_name, defined
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray, String, as_2d, like, offers, shape_of
from nntoolbox.values.string_array import StringArray, string_elements
from nntoolbox.values.struct_array import StructArray
from nntoolbox.values.subscripts import folded, select


def as_arguments(subscripts: Sequence[Any]) -> list[Any]:
    """The subscripts as a function or an object expects them, with no Python ranges."""
    return [
        colon(each.start, each.step, each.stop - np.sign(each.step).item()) if type(each) is range else each
        for each in subscripts
    ]


def index(value: Any, *subscripts: Any) -> Any:
    """index(x, i, ":"): x(i, :). A network or a function handle is called."""
    if type(value) is not ndarray or value.dtype is not DOUBLE:
        return _index_other(value, subscripts)
    # Loops spend their time here, so the commonest subscripts are read without another call.
    if len(subscripts) == 2 and value.ndim == 2:
        i, j = subscripts
        rows, columns = value.shape
        if type(j) is int and 0 < j <= columns:
            if type(i) is int and 0 < i <= rows:
                return value.item(i - 1, j - 1)
            if type(i) is str and i == ":" and rows != 1:
                return value[:, j - 1 : j].copy()
    elif len(subscripts) == 1:
        [i] = subscripts
        if type(i) is float and i.is_integer():
            i = int(i)
        if type(i) is int and 0 < i <= value.size:
            return value.T.item(i - 1)
        if type(i) is str and i == ":" and value.size != 1:
            return value.flatten("F")[:, None]
    return _index_doubles(value, subscripts)


def _index_doubles(array: AnyArray, subscripts: Sequence[Any]) -> Any:
    if len(subscripts) == 1 and (part := masked(array, subscripts[0])) is not None:
        return part if part.size != 1 else part.item()
    if subscripts and type(subscripts[-1]) is not str and (place := element_at(array, subscripts)):
        return array.item(place)
    if (block := block_at(array, subscripts)) is not None:
        return block.copy() if block.size != 1 else block.item()
    if listed := listed_at(array, subscripts):
        part = array[listed[0]]
        return part if part.size != 1 else part.item()
    return index_generally(array, subscripts)


def _index_other(value: Any, subscripts: Sequence[Any]) -> Any:
    kind = type(value)
    if kind is ndarray:
        if value.dtype.kind in "biu" and (place := element_at(value, subscripts)):
            return value.item(place) if value.dtype.kind == "b" else value[place]
    elif kind is float:
        at = subscripts[0] if len(subscripts) == 1 else None
        if at is False:
            return np.empty((0, 0))
        if type(at) in (int, bool) and at == 1:
            return value
    elif kind is str:
        if len(subscripts) == 1 and (part := _characters(value, subscripts[0])):
            return part
    elif kind is StructArray:
        if place := element_at(value.array, subscripts):
            return value.array[place]
    else:
        return _index_object(value, subscripts)
    return index_generally(value, subscripts)


def _characters(text: str, subscript: Any) -> str:
    """What a number or a range picks from a text, without an array of it all. Empty where the rule is needed."""
    if type(subscript) is int and subscript > 0:
        return text[subscript - 1 : subscript]
    run = None if isinstance(subscript, str) else slice_at(subscript, len(text))
    return text[run] if run else ""


def _index_object(value: Any, subscripts: Sequence[Any]) -> Any:
    if isinstance(value, String):
        value = StringArray([value])
    if offers(value, "matlab_index"):
        return value.matlab_index(*as_arguments(subscripts))
    return call(value, *as_arguments(subscripts)) if callable(value) else index_generally(value, subscripts)


def index_generally(value: Any, subscripts: Sequence[Any]) -> Any:
    """The rule, which every short cut must agree with."""
    return like(select(as_2d(defined(value)), subscripts), value)


def index_or_call(value: Any, *subscripts: Any, nargout: int = 1) -> Any:
    """As `index`, where a function handle or a network would be asked for no output, or for several."""
    if callable(value) and not offers(value, "matlab_index"):
        return call(value, *as_arguments(subscripts), nargout=nargout)
    if nargout > 1:
        raise InvalidTypeError(f"indexing a {class_name(defined(value))} gives one output, not {nargout}")
    return index(value, *subscripts)


def contents(value: Any, *subscripts: Any) -> list[Any]:
    """contents(c, i, ":"): the comma-separated list c{i, :}."""
    if isinstance(value, Cell):
        if place := element_at(value.array, subscripts):
            return [value.array[place]]
        return list(select(value.array, subscripts).ravel(order="F"))
    if isinstance(value, String | StringArray):
        picked = StringArray.wrap(select(string_elements(value), subscripts))
        return [picked.matlab_content(at + 1) for at in range(len(picked))]
    if offers(value, "matlab_content"):
        return [value.matlab_content(*as_arguments(subscripts))]
    raise InvalidTypeError(f"{{}} can index only a cell, and this is a {class_name(defined(value))}; use ()")


def only(values: list[Any]) -> Any:
    if len(values) != 1:
        raise InvalidIndexError(f"this gives {len(values)} values where one is needed; pick one, or join them with [ ]")
    return values[0]


def content(value: Any, *subscripts: Any) -> Any:
    """content(c, i, j): c{i, j}."""
    if type(value) is Cell and (place := element_at(value.array, subscripts)):
        return value.array[place]
    return only(contents(value, *subscripts))


def leading(values: list[Any], count: int) -> Any:
    """The first values of a comma-separated list, as in `[a, b] = c{:}` and `a = s.x`."""
    if len(values) < count:
        raise InvalidIndexError(f"{count} value(s) are assigned, but the right side gives {len(values)}")
    return values[0] if count == 1 else list(map(copy_value, values[:count]))


def end(value: Any, position: int = 1, of: int = 1) -> int:
    """end(x, 2, of=3): what `end` means in x(i, end, k)."""
    if type(value) is ndarray and of == 1:
        return value.size
    if type(value) in (Cell, StructArray) and of == 1:
        return int(value.array.size)
    return 0 if value is None else folded(shape_of(value), of)[position - 1]
