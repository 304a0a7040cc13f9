"""Structs and their fields."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from nntoolbox.errors import FieldError, InvalidTypeError, InvalidValueError, ShapeError, UnsupportedError, near_miss
from nntoolbox.matlab.language.assignment import assign
from nntoolbox.matlab.language.dot import field, object_of, set_property
from nntoolbox.matlab.language.function_handles import isvarname
from nntoolbox.matlab.language.indexing import index
from nntoolbox.values.arrays import as_count, as_positions, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import class_name
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.model import as_2d, simplify
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray
from nntoolbox.values.table import Table
from nntoolbox.values.texts import all_texts, as_cell, column_cell, is_char, one_text

__all__ = [
    "cell2struct", "fieldnames", "getfield", "isfield", "isobject", "isprop", "isstruct", "orderfields", "rmfield",
    "setfield", "struct", "struct2cell",
]  # fmt: skip


def field_names(value: Any, function: str) -> list[str]:
    if isinstance(value, StructArray):
        return list(value.fields)
    if isinstance(value, Struct):
        return list(value)
    raise InvalidTypeError(f"{function} needs a struct, not {describe(value)}")


def structs_of(names: Sequence[str], rows: Sequence[Sequence[Any]], shape: tuple[int, ...]) -> Any:
    """A struct for each row of values, which are copied."""
    structs = [Struct(dict(zip(map(str, names), map(copy_value, row)))) for row in rows]
    return structs[0] if len(structs) == 1 else StructArray(Cell(structs, shape).array, names)


def _values(value: Any, names: Sequence[str]) -> list[list[Any]]:
    return [[each[name] for name in names] for each in as_2d(value).ravel(order="F")]


def _opened(value: Any) -> Any:
    """A network or a part of one, as plain structs and cells."""
    if hasattr(type(value), "property_names"):
        return Struct({name: _opened(getattr(value, name)) for name in value.property_names.values()})
    if isinstance(value, Cell):
        return Cell(map(_opened, value), value.shape)
    if isinstance(value, Struct):
        return Struct({name: _opened(each) for name, each in value.items()})
    return copy_value(value)


@builtin
def struct(*pairs: Any, **fields: Any) -> Any:
    """struct('name', value, ...): cells as values make a struct array."""
    if not (fields or len(pairs) % 2) and _are_plain(pairs):
        made = Struct.__new__(Struct)  # Loops make one in each pass.
        vars(made).update(zip(pairs[::2], map(copy_value, pairs[1::2])))
        return made
    if len(pairs) == 1 and is_empty(pairs[0]):
        return StructArray(np.empty((0, 0), object))
    if len(pairs) == 1 and isinstance(pairs[0], Struct | StructArray):
        return copy_value(pairs[0])
    if len(pairs) == 1 and class_name(pairs[0]) == "network":
        return _opened(pairs[0].copy())
    if len(pairs) == 1 and isobject(pairs[0]):
        raise UnsupportedError(f"struct cannot open a {class_name(pairs[0])}; read its properties by name")
    if len(pairs) % 2:
        raise InvalidTypeError(f"struct needs names and values in pairs, and {describe(pairs[-1])} is left over")
    fields = {one_text(name, "a field name"): value for name, value in zip(pairs[::2], pairs[1::2])} | fields
    return _struct_of(fields)


def _are_plain(pairs: tuple[Any, ...]) -> bool:
    for name, value in zip(pairs[::2], pairs[1::2]):
        if type(name) is not str or isinstance(value, Cell) or not _is_name(name):
            return False
    return True


_is_name = lru_cache(1024)(isvarname)


def _struct_of(fields: dict[str, Any]) -> Any:
    if not any(isinstance(each, Cell) for each in fields.values()) and all(map(isvarname, fields)):
        return Struct(fields).copy()
    cells = [each if isinstance(each, Cell) else Cell([each]) for each in fields.values()]
    shapes = {each.shape for each in cells} - {(1, 1)}
    if len(shapes) > 1:
        raise ShapeError(f"the cells given to struct must have one size, not {' and '.join(map(size_text, shapes))}")
    shape = shapes.pop() if shapes else (1, 1)
    columns = [np.broadcast_to(each.array, shape).ravel(order="F") for each in cells]
    return structs_of(list(fields), list(zip(*columns)) if cells else [()], shape)


@builtin(returns="bool")
def isstruct(value: Any) -> bool:
    """isstruct(A): whether A is a struct."""
    return isinstance(value, Struct | StructArray)


@builtin
def fieldnames(value: Any) -> Cell:
    """fieldnames(S). For a network or a table, the names of its properties."""
    return column_cell(_property_names(value) if isobject(value) else field_names(value, "fieldnames"))


def _property_names(value: Any) -> list[str]:
    if isinstance(value, Table):
        return [*value.names, "Properties", *value.Properties.DimensionNames]
    if hasattr(type(value), "property_names"):  # A network, or a part of one.
        return list(value.property_names.values())
    known = getattr(value, "matlab_properties", ())
    return [name for name in known if not callable(getattr(type(value), name, None))]


@builtin(returns="bool")
def isobject(value: Any) -> bool:
    """isobject(A): a network, a table, a map and the like."""
    return as_2d(value).dtype == object and class_name(value) not in ("cell", "struct", "function_handle")


@builtin(returns="bool")
def isprop(value: Any, name: Any) -> bool:
    """isprop(object, name): whether it has that property."""
    if (handle := object_of(value)) is not None:
        return hasattr(handle, text := one_text(name, "the name")) and text[:1].isupper()
    return isobject(value) and one_text(name, "the name") in _property_names(value)


@builtin
def isfield(value: Any, names: Any) -> Any:
    """isfield(S, name), isfield(S, {names}): whether it has each field."""
    if type(value) is Struct and type(names) is str:
        return names in value
    known = field_names(value, "isfield") if isinstance(value, Struct | StructArray) else []
    cell = as_cell(names) or Cell([names])
    found = [is_char(name) and one_text(name, "the name") in known for name in cell]
    return simplify(np.array(found, bool).reshape(cell.shape, order="F"))


def _require_fields(names: Sequence[str], known: Sequence[str]) -> None:
    for name in names:
        if name not in known:
            raise FieldError(f"the struct has no field {name!r}.{near_miss(name, known)}")


@builtin
def rmfield(value: Any, names: Any) -> Any:
    """rmfield(S, name), rmfield(S, {names}): S without those fields."""
    known, removed = field_names(value, "rmfield"), [name.rstrip() for name in all_texts(names, "the field names")]
    _require_fields(removed, known)
    kept = [name for name in known if name not in removed]
    return structs_of(kept, _values(value, kept), as_2d(value).shape)


@builtin(outputs="several")
def orderfields(value: Any, order: Any = None) -> tuple[Any, Any]:
    """[S, permutation] = orderfields(S), orderfields(S, S2 | {names} | permutation): reorder the fields."""
    known = field_names(value, "orderfields")
    if order is None:
        names = sorted(known)
    elif isinstance(order, Struct | StructArray):
        names = field_names(order, "orderfields")
    elif as_cell(order) is not None:
        names = all_texts(order, "the order")
    else:
        names = [known[at] for at in as_positions(order, "the order", len(known)).ravel()]
    if sorted(names) != sorted(known):
        raise InvalidValueError(f"the order must name each of {', '.join(known)} once")
    permutation = np.array([known.index(name) + 1.0 for name in names])[:, None]
    return structs_of(names, _values(value, names), as_2d(value).shape), simplify(permutation)


def _step(value: Any, step: Any) -> Any:
    return index(value, *step) if isinstance(step, Cell) else field(value, str(one_text(step, "a field name")))


@builtin
def getfield(value: Any, *steps: Any) -> Any:
    """getfield(S, 'a', {i}, 'b' ...): S.a(i).b."""
    for step in steps:
        value = _step(value, step)
    return copy_value(value)


@builtin
def setfield(value: Any, *steps: Any) -> Any:
    """setfield(S, 'a', {i}, 'b', ..., new): a copy of S, with S.a(i).b = new."""
    if len(steps) < 2:
        raise InvalidTypeError("setfield needs a struct, a field name and a value")
    step, *rest = steps
    value = Struct() if is_empty(value) and not isinstance(step, Cell) else copy_value(value)
    is_new = isinstance(value, Struct) and not isinstance(step, Cell) and step not in value
    new = copy_value(rest[0]) if len(rest) == 1 else setfield(np.empty((0, 0)) if is_new else _step(value, step), *rest)
    if isinstance(step, Cell):
        return assign(value, *step, new)
    if isinstance(value, str | float | int | np.ndarray | Cell | StructArray):
        raise InvalidTypeError(f"setfield needs one struct, not {describe(value)}")
    if isinstance(value, Struct):
        value[str(one_text(step, "a field name"))] = new
    else:
        set_property(value, str(one_text(step, "a field name")), new)
    return value


@builtin
def struct2cell(value: Any) -> Cell:
    """struct2cell(S): one row for each field."""
    names, shape = field_names(value, "struct2cell"), as_2d(value).shape
    contents = [copy_value(each) for row in _values(value, names) for each in row]
    return Cell(contents, (len(names), *(shape[:1] if shape[1:] == (1,) else shape)))


@builtin
def cell2struct(cell: Any, fields: Any, dim: Any = 1) -> Any:
    """cell2struct(C, fields, dim): dimension dim of C runs over the fields."""
    names, axis = [name.rstrip() for name in all_texts(fields, "the field names")], as_count(dim, "dim", 1) - 1
    if not isinstance(cell, Cell) or cell.shape[axis : axis + 1] != (len(names),):
        raise ShapeError(f"cell2struct needs a cell that is {len(names)} long in dimension {axis + 1}")
    lines = np.moveaxis(cell.array, axis, -1)
    shape = (*lines.shape[:-1], 1)[: max(lines.ndim - 1, 2)]
    return structs_of(names, lines.reshape(-1, len(names), order="F").tolist(), shape)
