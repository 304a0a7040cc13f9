"""Assigning through a path of (), {} and dots, as in `s(i).c{j} = value`."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy import ndarray

from nntoolbox.errors import FieldError, InvalidIndexError, InvalidTypeError, PropertyError
from nntoolbox.matlab.language.assignment import (
    assign,
    assign_cells,
    assign_structs,
    copy,
    delete,
    empty,
    field_names,
    own_elements,
    place_in,
    settled,
    updated_cell,
)
from nntoolbox.matlab.language.dot import are_objects, field, object_of, set_property
from nntoolbox.matlab.language.indexing import as_arguments, content, contents, index
from nntoolbox.matlab.language.shortcuts import element_at
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import class_name, is_blank
from nntoolbox.values.model import String, offers, shape_of
from nntoolbox.values.storing import store
from nntoolbox.values.string_array import StringArray
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray
from nntoolbox.values.subscripts import Subscript, folded

# A step of a path is a tuple for (), a list for {} and a name for the dot.
Step = tuple[Any, ...] | list[Any] | str
_HOLDERS: dict[type, Any] = {tuple: StructArray, list: Cell}
_DELETE = object()


def _picks(target: Any, subscripts: Sequence[Any]) -> tuple[int, bool]:
    """How many elements the subscripts pick, and whether they all exist."""
    shape = folded((0, 0) if target is None else shape_of(target), len(subscripts))
    parsed = list(map(Subscript, subscripts, shape))
    return int(np.prod([each.count for each in parsed])), all(s.highest <= n for s, n in zip(parsed, shape))


def _through_field(target: Any, name: Any, rest: Sequence[Any], value: Any) -> Any:
    if type(target) is not Struct and (is_blank(target) or (type(target) is Cell and not len(target))):
        target = Struct()
    if type(target) is Struct and isinstance(name, str):
        vars(target)[str(name)] = _through(vars(target).get(name), rest, value)
    elif isinstance(target, Struct):
        _through_parameters(target, name, rest, value)
    elif isinstance(target, StructArray):
        raise InvalidIndexError(f"this is an array of {len(target)} structs; pick one, as in s(1).{name} = ...")
    elif isinstance(target, ndarray | Cell | str | float | int | np.generic) and object_of(target) is None:
        raise InvalidTypeError(f"a {class_name(target)} cannot be given the field {name!r}; clear the variable first")
    elif not rest:
        set_property(target, name, copy(value))
    elif offers(target, "matlab_change_field"):  # A table, whose variable may be new, or grow.
        target.matlab_change_field(name, rest[0], value, lambda part: _through(part, rest, value))
    else:
        part = field(target, name)
        changed = _through_borrowed(part, rest, value)
        if changed is not part or type(part) in (Cell, Struct) or offers(part, "matlab_assign"):
            set_property(target, name, changed)
    return target


def _property_or_none(target: Any, name: Any) -> Any:
    """None where the assignment makes a new one, as `T.x(1) = 5` may in a table."""
    if offers(target, "matlab_assign_field") and isinstance(name, str):
        try:
            return field(target, name)
        except (PropertyError, FieldError):
            return None
    return field(target, name)


def _through_parameters(target: Struct, name: Any, rest: Sequence[Any], value: Any) -> None:
    """A struct that belongs to a network ignores the case of names, and checks what it is given."""
    if not rest or (isinstance(name, str) and name.lower() not in map(str.lower, target)):
        target[name] = _through(None, rest, value)
        return
    part = target[name]
    if (changed := _through_borrowed(part, rest, value)) is not part or type(part) in (Cell, Struct):
        target[name] = changed


def _through_borrowed(part: Any, rest: Sequence[Any], value: Any) -> Any:
    """Change a part of an object. Its arrays are changed on a copy; its other parts write through by themselves."""
    return _through(np.array(part) if isinstance(part, ndarray) else part, rest, value)


def _through_braces(target: Any, subscripts: Sequence[Any], rest: Sequence[Any], value: Any) -> Any:
    if type(target) is Cell and (place := element_at(target.array, subscripts)):
        target.array[place] = _through(target.array[place], rest, value)
        return target
    if type(target) is Cell and not rest:
        stored = copy(value)
        if place := place_in(target, subscripts):
            target.array[place] = stored
            return target
    if isinstance(target, String):
        target = StringArray([target])
    if offers(target, "matlab_assign_content"):
        part = copy(content(target, *subscripts)) if rest else None
        target.matlab_assign_content(*as_arguments(subscripts), value=_through(part, rest, value))
        return settled(target)
    if not (isinstance(target, Cell) or is_blank(target)):
        raise InvalidTypeError(f"{{}} can assign only to a cell, and this is a {class_name(target)}; use ()")
    return _through_cell(target, subscripts, rest, value)


def _through_cell(target: Any, subscripts: Sequence[Any], rest: Sequence[Any], value: Any) -> Any:
    count, exists = _picks(target, subscripts)
    if count > 1 and exists and rest and type(target) is not Cell:  # A net's own rule: net.layers{:}.initFcn = f.
        for part in contents(target, *subscripts):
            if not is_blank(part):
                _through(part, rest, value)
        return target
    if count != 1 and (exists or count):
        if exists and not count and is_blank(target):
            return assign_cells(target, subscripts, Cell([_through(None, rest, value)]))
        raise InvalidIndexError(f"{{}} picks {count} elements, but is assigned one value; use () and a cell")
    part = content(target, *subscripts) if exists and rest else None
    changed = _through_borrowed(part, rest, value)
    if changed is part and type(target) is not Cell and type(part) not in (Cell, Struct):
        return target
    return updated_cell(target, store(own_elements(target), subscripts, Cell([changed]).array, empty))


def _set_in_element(target: StructArray, subscripts: Sequence[Any], rest: Sequence[Any], value: Any) -> bool:
    """`s(k).name... = value`, for a field that exists. False where the general rule is needed."""
    name = rest[0]
    if place := element_at(target.array, subscripts):
        if is_known := name in vars(target.array[place]):
            _through(target.array[place], rest, value)
        return is_known
    if name in (names := target.fields):
        stored = _through(empty(), rest[1:], value)
        if place := place_in(target, subscripts):
            target.array[place] = Struct({each: stored if each == name else empty() for each in names})
            return True
    return False


def _through_parentheses(target: Any, subscripts: Sequence[Any], rest: Sequence[Any], value: Any) -> Any:
    if not rest:
        return delete(target, *subscripts) if value is _DELETE else assign(target, *subscripts, value)
    if type(target) is StructArray and isinstance(rest[0], str) and _set_in_element(target, subscripts, rest, value):
        return target
    if offers(target, "matlab_assign"):
        return assign(target, *subscripts, _through(index(target, *subscripts), rest, value))
    part = index(target, *subscripts) if target is not None and _picks(target, subscripts)[1] else None
    if part is None and isinstance(rest[0], str):
        part = Struct({name: empty() for name in field_names(target)})
    changed = _through(copy(part) if isinstance(part, Struct) else part, rest, value)
    if isinstance(changed, Struct):
        return assign_structs(target, subscripts, changed, may_add_fields=True)
    return assign(target, *subscripts, changed)


def _through(target: Any, path: Sequence[Any], value: Any) -> Any:
    if not path:
        return copy(value)
    step, rest = path[0], path[1:]
    if type(step) is tuple:
        return _through_parentheses(target, step, rest, value)
    if type(step) is list:
        return _through_braces(target, step, rest, value)
    if type(target) is not Struct or type(step) is not str:
        return _through_field(target, step, rest, value)
    fields = target.__dict__
    fields[step] = _through(fields.get(step), rest, value)
    return target


def assign_part(target: Any, *arguments: Any) -> Any:
    """s = assign_part(s, (i,), "c", [j], value): s(i).c{j} = value."""
    return _through(target, arguments[:-1], arguments[-1])


def delete_part(target: Any, *path: Step) -> Any:
    """s = delete_part(s, "x", (i,)): s.x(i) = []."""
    return _through(target, path, _DELETE)


def part_or_none(target: Any, *path: Step) -> Any:
    """What the path leads to, or None if an assignment would have to create it."""
    for step in path:
        if type(target) is Struct and isinstance(step, str):
            target = vars(target).get(step)
        elif type(target) is _HOLDERS.get(type(step)) and (place := element_at(target.array, step)):
            target = target.array[place]
        elif is_blank(target):
            return None
        elif not isinstance(step, tuple | list):
            target = _property_or_none(target, step)
        elif offers(target, "matlab_index") or _picks(target, step)[1]:
            target = content(target, *step) if isinstance(step, list) else index(target, *step)
        else:
            return None
    return target


def assign_list(target: Any, *arguments: Any) -> Any:
    """c = assign_list(c, [span(1, 2)], lambda count: f(nargout=count)): [c{1:2}] = f(), and likewise [s.x] = f()."""
    *start, last, outputs = arguments
    name = (last,) if isinstance(last, str) else ()
    if name:
        last = start.pop() if start and isinstance(start[-1], tuple) else (":",)
    part = part_or_none(target, *start)
    if name and last == (":",) and not (isinstance(part, StructArray) or are_objects(part)):
        return _through(target, [*start, *name], outputs(1))
    shape = folded((0, 0) if part is None else shape_of(part), len(last))
    numbers = [(Subscript(each, length).positions() + 1).tolist() for each, length in zip(last, shape)]
    places = [type(last)(each[::-1]) for each in itertools.product(*numbers[::-1])]
    values = outputs(len(places))
    for place, value in zip(places, values if len(places) > 1 else [values]):
        target = _through(target, [*start, place, *name], value)
    return target
