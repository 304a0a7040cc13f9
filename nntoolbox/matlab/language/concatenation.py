"""Square and curly brackets."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy import ndarray

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.matlab.language.elementwise import is_double_matrix
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import DOUBLE, arithmetic_class, class_name, converted, defined, is_blank
from nntoolbox.values.model import AnyArray, String, as_2d, like, offers, simplify
from nntoolbox.values.storing import appended, concatenated
from nntoolbox.values.string_array import StringArray
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray

__all__ = ["cat", "horzcat", "vertcat"]

DOUBLES = frozenset({float, int})


def _common_class(arrays: list[AnyArray]) -> np.dtype[Any]:
    dtypes = [each.dtype for each in arrays]
    for kinds in ("U", "iu"):
        for dtype in dtypes:
            if dtype.kind in kinds:
                return dtype
    common = dtypes[0]
    for dtype in dtypes:
        common = common if dtype == common else arithmetic_class(common, dtype)
    return common


def _join_structs(parts: Sequence[Any], axis: int) -> Any:
    for part in parts:
        if not isinstance(part, Struct | StructArray):
            raise InvalidTypeError(f"a struct cannot be joined to a {class_name(part)}; use a cell, {{a, b}}")
    names = [tuple(part) if isinstance(part, Struct) else part.fields for part in parts if as_2d(part).size]
    if any(set(each) != set(names[0]) for each in names):
        raise InvalidTypeError("structs can be joined only if they have the same fields")
    joined = concatenated([as_2d(part) for part in parts], axis)
    for at, each in np.ndenumerate(joined):
        joined[at] = Struct({name: copy_value(each[name]) for name in names[0]})
    return like(joined, parts[0])


def _joiner(parts: Sequence[Any]) -> Any:
    """The part whose class decides. Text gives way to a date or a category."""
    owners = [each for each in parts if offers(each, "matlab_concatenate") and not isinstance(each, StringArray)]
    if owners:
        return owners[0]
    return StringArray() if any(isinstance(each, String | StringArray) for each in parts) else None


def _is_nothing(value: Any) -> bool:
    return isinstance(value, (ndarray, Cell)) and value.shape == (0, 0)


def join_cells(parts: Sequence[Any], axis: int, kept: int | None = None) -> Cell:
    """The elements are copied, but for those of the part at position `kept`, which the result replaces."""
    arrays = [
        each.array if at == kept else (each if isinstance(each, Cell) else Cell([each])).copy().array
        for at, each in enumerate(parts)
        if isinstance(each, str | Cell) or not is_blank(defined(each))
    ]
    if kept == 0 and len(arrays) > 1:
        longer: Any = arrays[0]
        for each in arrays[1:]:
            if (longer := appended(longer, each, axis)) is None:
                break
        else:
            return Cell.wrap(longer)
    return Cell.wrap(concatenated(arrays, axis))


def _join_objects(parts: Sequence[Any], axis: int) -> Any:
    if (joiner := _joiner(parts)) is not None:
        return joiner.matlab_concatenate(axis, [each for each in parts if not _is_nothing(each)])
    if any(isinstance(each, Cell) for each in parts):
        return join_cells(parts, axis)
    parts = [each for each in parts if not is_blank(each)]
    if any(isinstance(each, Struct | StructArray) for each in parts):
        return _join_structs(parts, axis)
    return like(concatenated([as_2d(copy_value(each)).astype(object) for each in parts], axis), None)


def _is_plain(value: Any) -> bool:
    return type(value) in DOUBLES or (type(value) is ndarray and value.dtype is DOUBLE and value.ndim == 2)


def _concatenate(parts: Sequence[Any], axis: int) -> Any:
    if not parts:
        return np.empty((0, 0))
    if axis < 2 and all(map(_is_plain, parts)):
        try:
            kept = [each if type(each) is ndarray else [[each]] for each in parts if not _is_nothing(each)]
            joined = np.concatenate(kept, axis, dtype=float)
            return joined.item() if joined.size == 1 else joined
        except ValueError:
            pass  # The long way leaves out empty arrays, or names the sizes.
    arrays = [as_2d(defined(each)) for each in parts]
    if any(each.dtype.kind == "O" for each in arrays):
        return _join_objects(parts, axis)
    dtype = _common_class(arrays)
    return simplify(concatenated([converted(each, dtype) for each in arrays], axis))


@builtin(bare=True)
def horzcat(*parts: Any) -> Any:
    """horzcat(a, b, ...): [a, b, ...]."""
    if len(parts) == 2 and type(parts[1]) in DOUBLES and is_double_matrix(row := parts[0]) and len(row) == 1:
        longer = np.empty((1, row.size + 1))  # `x = [x, v]`, the usual way to append.
        longer[:, :-1], longer[0, -1] = parts
        return longer if row.size else longer.item()
    types = set(map(type, parts))
    if len(parts) > 1 and types <= DOUBLES:
        return np.array([parts], float)
    return "".join(parts) if types == {str} else _concatenate(parts, 1)


@builtin(bare=True)
def vertcat(*parts: Any) -> Any:
    """vertcat(a, b, ...): [a; b; ...]."""
    return _concatenate(parts, 0)


@builtin(bare=True)
def cat(dimension: Any, *parts: Any) -> Any:
    """cat(dimension, a, b, ...): the arrays joined along that dimension."""
    axis = as_count(dimension, "the dimension of cat", 1) - 1
    if axis >= 32:
        raise ShapeError(f"an array has at most 32 dimensions, so cat cannot join along dimension {axis + 1}")
    return _concatenate(parts, axis)


def matrix(*rows: list[Any]) -> Any:
    """matrix([a, b], [c, d]): [a, b; c, d]."""
    return vertcat(*[row[0] if len(row) == 1 and type(row[0]) is ndarray else horzcat(*row) for row in rows])


def cell_array(*rows: list[Any]) -> Cell:
    """cell_array([a, b], [c, d]): {a, b; c, d}."""
    if not rows:
        return Cell()
    arrays = [np.fromiter([copy_value(defined(each)) for each in row], object, len(row))[None] for row in rows]
    return Cell.wrap(arrays[0] if len(rows) == 1 else concatenated(arrays, 0))
