"""Assigning with (), {} and the dot. Each function changes its target in place if it can, and returns it."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy import ndarray

from nntoolbox.errors import InvalidIndexError, InvalidTypeError
from nntoolbox.matlab.language.indexing import content, contents, field, field_named, index
from nntoolbox.matlab.language.shortcuts import block_at, element_at, listed_at
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import DOUBLE, arithmetic_class, class_name, converted, defined, is_blank
from nntoolbox.values.model import String, as_2d, like, simplify
from nntoolbox.values.storing import grown, store, without
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray
from nntoolbox.values.subscripts import Subscript, folded, select

# A step of a path is a tuple for (), a list for {} and a name for the dot.
Step = tuple[Any, ...] | list[Any] | str
_DELETE = object()


def empty() -> Any:
    """MATLAB's []."""
    return np.empty((0, 0))


def copy(value: Any) -> Any:
    """MATLAB's assignment: a value that shares nothing changeable with this one."""
    return value if type(value) is float else copy_value(defined(value))


def assign(target: Any, *arguments: Any) -> Any:
    """x = assign(x, i, ":", value): x(i, :) = value. A target of None does not exist yet."""
    subscripts, value = arguments[:-1], arguments[-1]
    if type(target) is ndarray and target.dtype is DOUBLE:
        if type(value) is float or type(value) is int:
            if place := element_at(target, subscripts):
                target[place] = value
                return target
            if _appends_element(target, subscripts):
                target = grown(target, (1, target.size + 1))
                target[0, -1] = value
                return target
            if (block := block_at(target, subscripts)) is not None:
                block[...] = value
                return target
            if _picks_nothing(target, subscripts):
                return target
            if listed := listed_at(target, subscripts):
                target[listed[0]] = value
                return target
        elif type(value) is ndarray and value.dtype is DOUBLE:
            if _appends_row(target, subscripts, value):
                target = grown(target, (len(target) + 1, value.size))
                target[-1] = value
                return target
            if (block := block_at(target, subscripts)) is not None and _fits(value, block.shape):
                block[...] = value if value.shape == block.shape else value.T
                return target
            if (listed := listed_at(target, subscripts)) and value.shape == listed[1]:
                target[listed[0]] = value
                return target
    elif type(target) is ndarray and target.dtype == complex and type(value) in (complex, float, int):
        place = element_at(target, subscripts)
        # Only the loss of an imaginary part calls for a search for any others.
        if place and (value.imag or not target[place].imag):
            target[place] = value
            return target
    if hasattr(type(target), "matlab_assign"):
        target.matlab_assign(*subscripts, value=copy(value))
        return target
    if isinstance(target, Cell) or isinstance(value, Cell) or (isinstance(value, String) and is_blank(target)):
        return _assign_cells(target, subscripts, value)
    if isinstance(target, String):
        return _assign_cells(Cell([target]), subscripts, String(value))
    if isinstance(target, Struct | StructArray) or isinstance(value, Struct | StructArray):
        return _assign_structs(target, subscripts, value)
    return _assign_elements(target, subscripts, value)


def _fits(value: Any, shape: tuple[int, ...]) -> bool:
    """A row fits a column too."""
    return bool(value.shape == shape or (1 in shape and value.shape == shape[::-1]))


def _picks_nothing(target: Any, subscripts: Sequence[Any]) -> bool:
    """As in `v(i, find(v(i, :) > top)) = top`, most of the time."""
    if not subscripts or type(subscripts[-1]) is not ndarray or subscripts[-1].size or len(subscripts) > 2:
        return False
    return len(subscripts) == 1 or (type(subscripts[0]) is int and 0 < subscripts[0] <= len(target))


def _appends_element(row: Any, subscripts: Sequence[Any]) -> bool:
    return len(subscripts) == 1 and type(subscripts[0]) in (int, float) and row.shape == (1, subscripts[0] - 1)


def _appends_row(target: Any, subscripts: Sequence[Any], row: Any) -> bool:
    is_next = len(subscripts) == 2 and type(subscripts[0]) is int and subscripts[0] == len(target) + 1
    return is_next and type(subscripts[1]) is str and subscripts[1] == ":" and row.shape == (1, *target.shape[1:])


def _mismatch(target: Any, value: Any) -> InvalidTypeError:
    hint = " Use {} on the side that is a cell." if isinstance(target, Cell) or isinstance(value, Cell) else ""
    return InvalidTypeError(f"a {class_name(value)} cannot be assigned to part of a {class_name(target)}.{hint}")


def _assign_elements(target: Any, subscripts: Sequence[Any], value: Any) -> Any:
    """The target keeps its class, as in MATLAB; Octave's would take the value's."""
    source = as_2d(defined(value))
    array = np.empty((0, 0), source.dtype) if target is None else as_2d(target)
    if "O" in (source.dtype.kind, array.dtype.kind):
        return like(store(array.astype(object), subscripts, as_2d(copy(value)), empty), None)
    if source.dtype.kind == "c" and array.dtype.kind == "f":
        array = converted(array, arithmetic_class(array.dtype, np.dtype(complex)))
    elif type(target) is not ndarray or not array.flags.writeable:
        array = array.copy()
    return simplify(store(array, subscripts, converted(source, array.dtype)))


def _updated(cell: Any, array: Any) -> Any:
    if type(cell) is not Cell:
        return Cell.wrap(array)
    cell.array = array
    return cell


def _own_elements(cell: Any) -> Any:
    """A network's cells are changed on a copy, which then goes to the property's setter."""
    return cell.array if type(cell) is Cell else np.empty((0, 0), object) if is_blank(cell) else cell.copy().array


def _assign_cells(target: Any, subscripts: Sequence[Any], value: Any) -> Any:
    if not (isinstance(target, Cell) or is_blank(target)):
        raise _mismatch(target, value)
    source = copy(value) if isinstance(value, Cell) else Cell([copy(value)])
    array = store(_own_elements(target), subscripts, source.array, empty)
    return _updated(target, _separate(array, subscripts) if len(source) == 1 else array)


def _separate(array: Any, subscripts: Sequence[Any]) -> Any:
    """Give each place that was assigned the same object a copy of its own."""
    if element_at(array, subscripts):
        return array
    return store(array, subscripts, Cell.wrap(select(array, subscripts)).copy().array)


def _field_names(value: Any) -> tuple[str, ...]:
    return tuple(value) if isinstance(value, Struct) else value.fields if isinstance(value, StructArray) else ()


def _assign_structs(target: Any, subscripts: Sequence[Any], value: Any, may_add_fields: bool = False) -> Any:
    if not isinstance(value, Struct | StructArray) or not (
        isinstance(target, Struct | StructArray) or is_blank(target)
    ):
        raise _mismatch(target, value)
    array = np.empty((0, 0), object) if is_blank(target) else as_2d(target)
    old, new = _field_names(target), _field_names(value)
    if old and set(old) != set(new) and not may_add_fields:
        raise InvalidTypeError(f"a struct with fields ({', '.join(new)}) cannot join structs with ({', '.join(old)})")
    names = list(dict.fromkeys(old + new))
    if len(names) > len(old):
        for each in array.flat:
            for name in names:
                vars(each).setdefault(name, empty())
    source = as_2d(value).copy()
    for at, each in np.ndenumerate(source):
        source[at] = Struct({name: copy_value(each[name]) for name in names})
    array = store(array, subscripts, source, lambda: Struct({name: empty() for name in names}))
    return like(_separate(array, subscripts) if source.size == 1 else array, value)


def delete(target: Any, *subscripts: Any) -> Any:
    """x = delete(x, i, ":"): x(i, :) = []."""
    if hasattr(type(target), "matlab_delete"):
        target.matlab_delete(*subscripts)
        return target
    return like(without(as_2d(defined(target)), subscripts), target)


def _picks(target: Any, subscripts: Sequence[Any]) -> tuple[int, bool]:
    """How many elements the subscripts pick, and whether they all exist."""
    shape = folded((0, 0) if target is None else as_2d(target).shape, len(subscripts))
    parsed = list(map(Subscript, subscripts, shape))
    return int(np.prod([each.count for each in parsed])), all(s.highest <= n for s, n in zip(parsed, shape))


def _through_field(target: Any, name: str, rest: Sequence[Any], value: Any) -> Any:
    if is_blank(target):
        target = Struct()
    elif isinstance(target, float):
        from nntoolbox.plots.scene.objects import live_handle

        if (handle := live_handle(target)) is not None and not name.startswith("_"):
            setattr(handle, name, _through_borrowed(getattr(handle, name) if rest else None, rest, value))
            return target
    if type(target) is Struct:
        vars(target)[name] = _through(vars(target).get(name), rest, value)
    elif isinstance(target, StructArray):
        raise InvalidIndexError(f"this is an array of {len(target)} structs; pick one, as in s(1).{name} = ...")
    elif isinstance(target, ndarray | Cell | str | float | int | np.generic) or name.startswith("_"):
        raise InvalidTypeError(f"a {class_name(target)} cannot be given the field {name!r}; clear the variable first")
    elif isinstance(target, Struct) and rest and name.lower() not in map(str.lower, target):
        target[name] = _through(None, rest, value)
    elif not rest:
        setattr(target, name, copy(value))
    else:
        part = field(target, name)
        if (changed := _through_borrowed(part, rest, value)) is not part or type(part) in (Cell, Struct):
            setattr(target, name, changed)
    return target


def _through_borrowed(part: Any, rest: Sequence[Any], value: Any) -> Any:
    """Change a part of an object. Its arrays are changed on a copy; its other parts write through by themselves."""
    return _through(np.array(part) if isinstance(part, ndarray) else part, rest, value)


def _through_braces(target: Any, subscripts: Sequence[Any], rest: Sequence[Any], value: Any) -> Any:
    if type(target) is Cell and (place := element_at(target.array, subscripts)):
        target.array[place] = _through(target.array[place], rest, value)
        return target
    if type(target) is Cell and _appends_element(target.array, subscripts):
        target.array = np.concatenate([target.array, Cell([_through(None, rest, value)]).array], axis=1)
        return target
    if hasattr(type(target), "matlab_assign_content"):
        part = copy(content(target, *subscripts)) if rest else None
        target.matlab_assign_content(*subscripts, value=_through(part, rest, value))
        return target
    if not (isinstance(target, Cell) or is_blank(target)):
        raise InvalidTypeError(f"{{}} can assign only to a cell, and this is a {class_name(target)}; use ()")
    count, exists = _picks(target, subscripts)
    if count > 1 and exists and rest and type(target) is not Cell:  # A net's own rule: net.layers{:}.initFcn = f.
        for part in contents(target, *subscripts):
            if not is_blank(part):
                _through(part, rest, value)
        return target
    if count != 1 and (exists or count):
        if exists and not count and is_blank(target):
            return _assign_cells(target, subscripts, Cell([_through(None, rest, value)]))
        raise InvalidIndexError(f"{{}} picks {count} elements, but is assigned one value; use () and a cell")
    part = content(target, *subscripts) if exists and rest else None
    changed = _through_borrowed(part, rest, value)
    if changed is part and type(target) is not Cell and type(part) not in (Cell, Struct):
        return target
    return _updated(target, store(_own_elements(target), subscripts, Cell([changed]).array, empty))


def _through_parentheses(target: Any, subscripts: Sequence[Any], rest: Sequence[Any], value: Any) -> Any:
    if not rest:
        return delete(target, *subscripts) if value is _DELETE else assign(target, *subscripts, value)
    if hasattr(type(target), "matlab_assign"):
        return assign(target, *subscripts, _through(index(target, *subscripts), rest, value))
    if type(target) is StructArray and (place := element_at(target.array, subscripts)):
        element = target.array[place]
        if isinstance(rest[0], str) and rest[0] in element:
            _through(element, rest, value)
            return target
    part = index(target, *subscripts) if target is not None and _picks(target, subscripts)[1] else None
    if part is None and isinstance(rest[0], str):
        part = Struct({name: empty() for name in _field_names(target)})
    changed = _through(copy(part) if isinstance(part, Struct) else part, rest, value)
    if isinstance(changed, Struct):
        return _assign_structs(target, subscripts, changed, may_add_fields=True)
    return assign(target, *subscripts, changed)


def _through(target: Any, path: Sequence[Any], value: Any) -> Any:
    if not path:
        return copy(value)
    step = path[0] if isinstance(path[0], str | tuple | list) else field_named(target, path[0])
    if isinstance(step, str):
        return _through_field(target, step, path[1:], value)
    return (_through_braces if isinstance(step, list) else _through_parentheses)(target, step, path[1:], value)


def assign_part(target: Any, *arguments: Any) -> Any:
    """s = assign_part(s, (i,), "c", [j], value): s(i).c{j} = value."""
    return _through(target, arguments[:-1], arguments[-1])


def delete_part(target: Any, *path: Step) -> Any:
    """s = delete_part(s, "x", (i,)): s.x(i) = []."""
    return _through(target, path, _DELETE)


def part_or_none(target: Any, *path: Step) -> Any:
    """What the path leads to, or None if an assignment would have to create it."""
    for step in path:
        if is_blank(target) or (isinstance(step, str) and type(target) is Struct and step not in target):
            return None
        if isinstance(step, str):
            target = field(target, step)
        elif hasattr(type(target), "matlab_index") or _picks(target, step)[1]:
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
    if name and last == (":",) and not isinstance(part, StructArray):
        return _through(target, [*start, *name], outputs(1))
    shape = folded((0, 0) if part is None else as_2d(part).shape, len(last))
    numbers = [(Subscript(each, length).positions() + 1).tolist() for each, length in zip(last, shape)]
    places = [type(last)(each[::-1]) for each in itertools.product(*numbers[::-1])]
    values = outputs(len(places))
    for place, value in zip(places, values if len(places) > 1 else [values]):
        target = _through(target, [*start, place, *name], value)
    return target
