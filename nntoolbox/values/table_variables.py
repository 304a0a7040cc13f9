"""A table's variable, of whatever class: its size, its rows, and joining it to others."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import arithmetic_class, class_name, converted
from nntoolbox.values.model import String, as_2d, like, shape_of, simplify
from nntoolbox.values.protocol import Value
from nntoolbox.values.storing import appended, concatenated, grown, store
from nntoolbox.values.string_array import StringArray, as_array_value
from nntoolbox.values.subscripts import select
from nntoolbox.values.texts import column_cell


def _indexable(variable: Any) -> Any:
    return as_array_value(variable) if isinstance(variable, String) else variable


def _empty() -> Any:
    return np.empty((0, 0))


def part_of(variable: Any, rows: Any, columns: Any = ":") -> Any:
    """variable(rows, columns, :, ...), which shares nothing with it."""
    variable = _indexable(variable)
    subscripts = (rows, columns, *[":" for _ in shape_of(variable)[2:]])
    if isinstance(variable, Value):
        return variable.matlab_index(*subscripts)
    part = like(found := select(as_2d(variable), subscripts), variable)
    return copy_value(part) if found.dtype == object else part


def with_rows(variable: Any, rows: Any, value: Any) -> Any:
    """variable(rows, :) = value, in place where it can be."""
    variable = _indexable(variable)
    if isinstance(variable, Value):
        variable.matlab_assign(rows, ":", value=value)
        return variable
    if isinstance(variable, Cell):
        source = value if isinstance(value, Cell) else Cell([value])
        return Cell.wrap(store(variable.array, (rows, ":"), source.copy().array, _empty))
    array, numbers = as_2d(variable), as_2d(value)
    is_text = isinstance(value, str) and array.dtype.kind != "U"
    if is_text or (numbers.dtype == object) != (array.dtype == object):
        raise InvalidTypeError(f"a {class_name(value)} cannot go into a table's {class_name(variable)} variable")
    dtype = arithmetic_class(array.dtype, numbers.dtype) if numbers.dtype.kind == "c" else array.dtype
    return like(store(converted(array, dtype), (rows, ":"), converted(numbers, dtype)), variable)


def lengthened(variable: Any, height: int) -> Any:
    """With zeros, empty or missing values added below, to `height` rows."""
    variable, shape = _indexable(variable), shape_of(variable)
    if shape[0] >= height:
        return variable
    shape = (height, *shape[1:]) if any(shape) else (height, 1)
    if isinstance(variable, ArrayValue):
        return variable.with_array(grown(variable.array, shape, lambda: variable.missing))
    if isinstance(variable, Cell):
        return Cell.wrap(grown(variable.array, shape, _empty))
    if as_2d(variable).dtype == object:
        raise InvalidTypeError(f"a table's {class_name(variable)} variable has no default for new rows; assign them")
    return simplify(grown(as_2d(variable), shape))


def new_variable(like: Any, width: int, height: int) -> Any:
    """Zeros, empty or missing values, in the class that can hold `like`."""
    like = Cell() if type(like) is str else like
    return lengthened(part_of(lengthened(like, 1), _empty(), np.ones((1, width))), height)


def joined(variables: Sequence[Any], axis: int) -> Any:
    """[a; b] or [a, b], as a new value."""
    if len(variables) < 2:
        return copy_value(variables[0]) if variables else _empty()
    parts = list(map(_indexable, variables))
    if values := [each for each in parts if isinstance(each, Value)]:
        leader = next((each for each in values if not isinstance(each, StringArray)), values[0])
        return leader.matlab_concatenate(axis, parts)
    arrays = [as_2d(each) for each in parts]
    if all(each.dtype.kind in "biufc" for each in arrays):
        dtype = reduce(arithmetic_class, dtypes) if len(dtypes := {a.dtype for a in arrays}) > 1 else arrays[0].dtype
        return simplify(concatenated([converted(each, dtype) for each in arrays], axis))
    if len(classes := sorted(set(map(class_name, parts)))) > 1:
        raise InvalidTypeError(f"a table's {classes[0]} and {classes[1]} variables cannot be joined")
    return copy_value(like(concatenated(arrays, axis), parts[0]))


def with_more_rows(variable: Any, more: Any) -> Any:
    """[variable; more], which may share with `variable`."""
    longer: Any = None
    if type(variable) is Cell and type(more) is Cell:
        array = appended(variable.array, more.copy().array, 0)
        longer = None if array is None else Cell.wrap(array)
    elif type(variable) is np.ndarray and variable.dtype.kind in "biuf":
        longer = appended(variable, as_2d(more), 0)
    elif isinstance(variable, ArrayValue) and type(variable) is type(_indexable(more)):
        longer = variable.with_more(more, 0)
    return joined([variable, more], 0) if longer is None else longer


def stacked(values: Sequence[Any]) -> Any:
    """One variable from a value for each row: an array if they are rows of one kind, and otherwise a cell."""
    types = set(map(type, values))
    if types <= {float, int} and values:
        return simplify(np.array(values, float)[:, None])
    if values and not types & {str, Cell} and len(shapes := set(map(shape_of, values))) == 1:
        is_numeric = all(isinstance(each, int | float | complex | np.ndarray | np.generic) for each in values)
        if shapes.pop()[0] == 1 and (is_numeric or len(types) == 1):
            return joined(values, 0)
    if types == {Cell} and all(each.shape == (1, 1) for each in values):
        return joined(values, 0)
    return column_cell(map(copy_value, values))


def row_values(variable: Any) -> list[Any]:
    """A value for each row, out of its cell if it is alone in one."""
    if isinstance(variable, Cell) and variable.shape[1:] == (1,):
        return list(variable.copy())
    if type(variable) is np.ndarray and variable.shape[1:] == (1,) and variable.dtype in (float, bool):
        return list(variable[:, 0].tolist())
    return [part_of(variable, row + 1) for row in range(shape_of(variable)[0])]


def rows_or_missing(variable: Any, rows: Any) -> Any:
    """The rows at these positions, counted from 0, with a missing value where the position is -1."""
    height = shape_of(variable)[0]
    longer = lengthened(variable, height + 1)
    if isinstance(longer, Cell) and all(isinstance(each, str) for each in variable):
        longer.array[-1] = ""
    elif isinstance(longer, np.ndarray | float) and as_2d(longer).dtype.kind in "fc":
        longer = with_rows(longer, height + 1, np.nan)
    return part_of(longer, np.where(rows < 0, height, rows) + 1.0)
