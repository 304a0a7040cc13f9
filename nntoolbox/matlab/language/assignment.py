"""Assigning and deleting with (). Each function changes its target in place if it can, and returns it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray

from nntoolbox.errors import InvalidTypeError
from nntoolbox.matlab.language.concatenation import DOUBLES
from nntoolbox.matlab.language.indexing import as_arguments
from nntoolbox.matlab.language.shortcuts import block_at, element_at, listed_at, slice_at
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import DOUBLE, arithmetic_class, class_name, converted, defined, is_blank
from nntoolbox.values.model import CHAR, AnyArray, String, as_2d, like, offers, simplify
from nntoolbox.values.storing import appended, grown, grown_by_one, store, without, without_end
from nntoolbox.values.string_array import StringArray, as_array_value, as_strings
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray
from nntoolbox.values.subscripts import select
from nntoolbox.values.texts import is_char, texts_as_numbers

_SHORT_VECTOR = 32  # Up to here, a copy costs no more than a view.
_ELEMENTS = {"?": (bool,), "D": (complex, float, int)}  # What an array of each dtype takes as it is.


class Uncopied(NamedTuple):
    """A value for a field or a cell's element that replaces the only one with which it shares anything."""

    value: Any


def empty() -> Any:
    """MATLAB's []."""
    return np.empty((0, 0))


def copy(value: Any) -> Any:
    """MATLAB's assignment: a value that shares nothing changeable with this one."""
    if type(value) is float:
        return value
    return value.value if type(value) is Uncopied else copy_value(defined(value))


def copies(values: list[Any]) -> list[Any]:
    return list(map(copy, values))


def copy_fields(value: Any) -> Any:
    """As `copy`, for a struct whose fields will be replaced whole, if at all."""
    return Struct(value) if type(value) is Struct else copy_value(value)


def assign(target: Any, *arguments: Any) -> Any:
    """x = assign(x, i, ":", value): x(i, :) = value. A target of None does not exist yet."""
    subscripts, value = arguments[:-1], arguments[-1]
    if type(target) is ndarray and target.dtype is DOUBLE:
        if type(value) is float or type(value) is int:
            if place := element_at(target, subscripts):
                target[place] = value
                return target
            return _assign_number(target, subscripts, value)
        if type(value) is ndarray and value.dtype is DOUBLE:
            return _assign_alike(target, subscripts, value)
    elif type(target) is ndarray:
        return _assign_to_other_class(target, subscripts, value)
    elif type(target) is type(value) is str:
        return _assign_text(target, subscripts, value)
    elif type(target) in (Cell, StructArray):
        is_done = (_assign_cell if type(target) is Cell else _assign_struct)(target, subscripts, value)
        return target if is_done else assign_generally(target, subscripts, value)
    elif type(value) in DOUBLES:
        return _begin_row(target, subscripts, value)
    return assign_generally(target, subscripts, value)


def _begin_row(target: Any, subscripts: Sequence[Any], number: float) -> Any:
    """The first two passes of a loop that fills a new variable."""
    if target is None and subscripts and all(_is_only([each], 1) for each in subscripts):
        return float(number)
    if type(target) in DOUBLES and _is_only(subscripts, 2):
        return np.array([[target, number]], float)
    return assign_generally(target, subscripts, number)


def _is_only(subscripts: Sequence[Any], number: int) -> bool:
    return len(subscripts) == 1 and type(subscripts[0]) in DOUBLES and subscripts[0] == number


def _assign_to_other_class(target: AnyArray, subscripts: Sequence[Any], value: Any) -> Any:
    if target.size < 2 or not target.flags.writeable:
        return assign_generally(target, subscripts, value)
    if type(value) in _ELEMENTS.get(target.dtype.char, ()):
        place = element_at(target, subscripts)
        # Only the loss of an imaginary part calls for a search for any others.
        if place and (value.imag or not target.item(place).imag):
            target[place] = value
            return target
        if type(value) is bool or value.imag or _one_longer(target, subscripts):
            return _assign_number(target, subscripts, value)
    elif type(value) is str and target.dtype == CHAR and len(value) > 1 and len(target) > 1:
        return _assign_alike(target, subscripts, as_2d(value))
    return assign_generally(target, subscripts, value)


def _assign_text(target: str, subscripts: Sequence[Any], value: str) -> Any:
    at = subscripts[0] if len(value) == len(subscripts) == 1 else None
    if isinstance(at, int | float) and type(at) is not bool and 0 < at <= len(target) + 1 and at == int(at):
        return target[: int(at) - 1] + value + target[int(at) :]
    return assign_generally(target, subscripts, value)


def _assign_struct(target: Any, subscripts: Sequence[Any], value: Any) -> bool:
    """`s(k) = one`. False where the general rule is needed."""
    if type(value) is Struct and tuple(vars(value)) == target.fields and (place := place_in(target, subscripts)):
        target.array[place] = value.copy()
        return True
    return False


def place_in(target: Cell | StructArray, subscripts: Sequence[Any]) -> tuple[int, ...] | None:
    """As `element_at`, but a vector grows by the element just past its end, which the caller must then set."""
    array = target.array
    if len(subscripts) == 1 and type(at := subscripts[0]) is int and array.shape == (1, at - 1):  # `end + 1`
        target.array = grown_by_one(array, (1, at))
        return -1, -1
    if place := element_at(array, subscripts):
        return place
    if shape := _one_longer(array, subscripts):
        target.array = grown_by_one(array, shape)
        return -1, -1
    return None


def _assign_cell(target: Any, subscripts: Sequence[Any], value: Any) -> bool:
    """`c(k) = {x}` and `c(end + 1, :) = {x, y}`. False where the general rule is needed."""
    if type(value) is not Cell or value is target:
        return False
    if len(value) == 1 and (place := place_in(target, subscripts)):
        target.array[place] = copy_value(value.array.item())
        return True
    if _appends_row(target.array, subscripts, value.array):
        target.array = grown(target.array, (len(target.array) + 1, len(value)))
        target.array[-1:] = value.copy().array
        return True
    return False


def _assign_number(target: AnyArray, subscripts: Sequence[Any], number: float) -> Any:
    if shape := _one_longer(target, subscripts):
        target = grown_by_one(target, shape)
        target[-1, -1] = number
    elif target.shape == (0, 0) and _is_only(subscripts, 1):
        return float(number)
    elif target.ndim == 2 and target.size and [*map(type, subscripts)] == [int, int] and min(subscripts) > 0:
        target = grown(target, tuple(map(max, target.shape, subscripts)))
        target[subscripts[0] - 1, subscripts[1] - 1] = number
    elif (block := block_at(target, subscripts)) is not None:
        block[...] = number
    elif _picks_nothing(target, subscripts):
        pass
    elif listed := listed_at(target, subscripts):
        target[listed[0]] = number
    else:
        return _assign_elements(target, subscripts, number)
    return target


def _assign_alike(target: AnyArray, subscripts: Sequence[Any], value: AnyArray) -> Any:
    """An array of the target's own class."""
    if _appends_row(target, subscripts, value) and (longer := appended(target, value, 0)) is not None:
        return longer
    if _appends_row(target.T, subscripts[::-1], value.T) and (longer := appended(target, value, 1)) is not None:
        return longer
    if (block := block_at(target, subscripts)) is not None and _fits(value, block.shape):
        block[...] = value if value.shape == block.shape else value.T
    elif (listed := listed_at(target, subscripts)) and value.shape == listed[1]:
        target[listed[0]] = value
    else:
        return _assign_elements(target, subscripts, value)
    return target


def assign_generally(target: Any, subscripts: Sequence[Any], value: Any) -> Any:
    """The rule, which every short cut must agree with."""
    if isinstance(target, String):
        target = StringArray([target])
    elif is_blank(target):
        target = _empty_like(value, target)
    if offers(target, "matlab_assign"):
        target.matlab_assign(*as_arguments(subscripts), value=copy(value))
        return settled(target)
    if isinstance(target, Cell) or isinstance(value, Cell):
        return assign_cells(target, subscripts, value)
    if isinstance(target, Struct | StructArray) or isinstance(value, Struct | StructArray):
        return assign_structs(target, subscripts, value)
    if isinstance(value, String | StringArray):
        value = str(value) if is_char(target) and isinstance(value, String) else texts_as_numbers(value)
    elif isinstance(value, ArrayValue):
        raise _mismatch(target, value)
    return _assign_elements(target, subscripts, value)


def _empty_like(value: Any, blank: Any) -> Any:
    """What `[]` or an undefined variable becomes, so that it can take a part of the class of `value`."""
    if (elements := as_array_value(value)) is not None:
        return elements.with_array(np.empty((0, 0), elements.array.dtype))
    return value.matlab_index(empty(), ":") if offers(value, "matlab_assign_content") else blank


def settled(value: Any) -> Any:
    """A value that was changed in place, in its usual form: one string is a `String`."""
    return as_strings(value.array) if isinstance(value, StringArray) and len(value) == 1 else value


def _fits(value: Any, shape: tuple[int, ...]) -> bool:
    """A row fits a column too."""
    return bool(value.shape == shape or (1 in shape and value.shape == shape[::-1]))


def _picks_nothing(target: Any, subscripts: Sequence[Any]) -> bool:
    """As in `v(i, find(v(i, :) > top)) = top`, most of the time."""
    if not subscripts or type(subscripts[-1]) is not ndarray or subscripts[-1].size or len(subscripts) > 2:
        return False
    return len(subscripts) == 1 or (type(subscripts[0]) is int and 0 < subscripts[0] <= len(target))


def _one_longer(vector: AnyArray, subscripts: Sequence[Any]) -> tuple[int, int] | None:
    """The shape that a vector grows to, if the subscripts pick the element just past its end."""
    if not 0 < len(subscripts) < 3 or type(subscripts[0]) not in DOUBLES or type(subscripts[-1]) not in DOUBLES:
        return None
    given, size = tuple(subscripts), vector.size
    if vector.shape == (1, size) and given in ((size + 1,), (1, size + 1)):
        return 1, size + 1
    return (size + 1, 1) if size and vector.shape == (size, 1) and given in ((size + 1,), (size + 1, 1)) else None


def _appends_row(target: Any, subscripts: Sequence[Any], row: Any) -> bool:
    is_next = len(subscripts) == 2 and type(subscripts[0]) is int and subscripts[0] == len(target) + 1
    is_row = is_next and type(subscripts[1]) is str and subscripts[1] == ":"
    return is_row and target.ndim == 2 and row.shape == (1, target.shape[1])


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


def updated_cell(cell: Any, array: Any) -> Any:
    if type(cell) is not Cell:
        return Cell.wrap(array)
    cell.array = array
    return cell


def own_elements(cell: Any) -> Any:
    """A network's cells are changed on a copy, which then goes to the property's setter."""
    return cell.array if type(cell) is Cell else np.empty((0, 0), object) if is_blank(cell) else cell.copy().array


def assign_cells(target: Any, subscripts: Sequence[Any], value: Any) -> Any:
    if not (isinstance(target, Cell) or is_blank(target)):
        raise _mismatch(target, value)
    if isinstance(value, StringArray) and len(value) > 1:
        value = Cell(list(value), value.shape)
    source = copy(value) if isinstance(value, Cell) else Cell([copy(value)])
    array = store(own_elements(target), subscripts, source.array, empty)
    return updated_cell(target, _separate(array, subscripts) if len(source) == 1 else array)


def _separate(array: Any, subscripts: Sequence[Any]) -> Any:
    """Give each place that was assigned the same object a copy of its own."""
    if element_at(array, subscripts):
        return array
    return store(array, subscripts, Cell.wrap(select(array, subscripts)).copy().array)


def field_names(value: Any) -> tuple[str, ...]:
    return tuple(value) if isinstance(value, Struct) else value.fields if isinstance(value, StructArray) else ()


def assign_structs(target: Any, subscripts: Sequence[Any], value: Any, may_add_fields: bool = False) -> Any:
    if not isinstance(value, Struct | StructArray) or not (
        isinstance(target, Struct | StructArray) or is_blank(target)
    ):
        raise _mismatch(target, value)
    array = np.empty((0, 0), object) if is_blank(target) else as_2d(target)
    old, new = field_names(target), field_names(value)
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
    is_text = type(target) is str and len(subscripts) == 1 and len(target) > 1
    if is_text and (run := slice_at(subscripts[0], len(target))) and run.stop == (run.start or 0) + 1:
        return target[: run.start] + target[run.stop :]
    if isinstance(target, String):
        target = StringArray([target])
    if type(target) is not ndarray and offers(target, "matlab_delete"):
        target.matlab_delete(*as_arguments(subscripts))
        return settled(target)
    array = as_2d(defined(target))
    if (shorter := _without_one(array, subscripts)) is None:
        shorter = without(array, subscripts)
    is_plain = type(target) is ndarray and shorter.dtype is DOUBLE and shorter.size > 1
    return shorter if is_plain else like(shorter, target)


def _without_one(array: AnyArray, subscripts: Sequence[Any]) -> AnyArray | None:
    """Without one row, one column or one element of a vector. None where the general rule is needed."""
    if array.ndim != 2 or array.size < 2:
        return None
    if len(subscripts) == 1 and 1 in array.shape:
        at, axis = subscripts[0], int(len(array) == 1)
    elif len(subscripts) == 2 and ":" in [each for each in subscripts if type(each) is str]:
        axis = int(type(subscripts[0]) is str)
        at = subscripts[axis]
    else:
        return None
    length = array.shape[axis]
    if type(at) not in DOUBLES or not 0 < at <= length or at % 1 or length == 1:
        return None
    if length > _SHORT_VECTOR and at in (1, length):
        return without_end(array, axis, is_last=at != 1)
    at = int(at)
    return np.concatenate((array[:, : at - 1], array[:, at:]) if axis else (array[: at - 1], array[at:]), axis)
