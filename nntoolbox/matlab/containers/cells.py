"""Cells to arrays and back."""

import math
from itertools import pairwise
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.matlab.language.display import disp
from nntoolbox.values.arrays import as_counts, as_matrix
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.cell2mat import cell2mat
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.model import AnyArray, as_2d, like
from nntoolbox.values.string_array import as_array_value
from nntoolbox.values.table import Table

__all__ = ["cell", "cell2mat", "celldisp", "iscell", "mat2cell", "num2cell"]


@builtin
def cell(*sizes: Any) -> Cell:
    """cell(n), cell(m, n, ...), cell([m, n]): a cell of empty matrices."""
    shape = [count for size in sizes for count in as_counts(np.maximum(as_matrix(size, "a size"), 0), "a size")]
    while len(shape) > 2 and shape[-1] == 1:
        shape.pop()
    return Cell(shape=tuple(shape * 2 if len(shape) == 1 else shape or (0, 0)))


@builtin(returns="bool")
def iscell(value: Any) -> bool:
    """iscell(A): whether A is a cell."""
    return isinstance(value, Cell)


def _array(value: Any) -> AnyArray:
    """The elements of any array. A table has none."""
    if isinstance(value, Table):
        raise InvalidTypeError("a table cannot be taken apart by elements; use table2cell, varfun or rowfun")
    return values.array if (values := as_array_value(value)) is not None else as_2d(value)


def elements_of(value: Any) -> list[Any]:
    """`value(1)`, `value(2)` ..., which share their contents with `value`."""
    if isinstance(value, Cell):
        return [Cell([each]) for each in value]
    if (values := as_array_value(value)) is not None:
        return [values.with_array(each.copy()) for each in values.array.ravel(order="F").reshape(-1, 1, 1)]
    flat = _array(value).ravel(order="F")
    return list(flat) if flat.dtype.kind in "iu" or flat.dtype in (np.float32, np.complex64) else flat.tolist()


def _cut(value: Any, lengths: list[tuple[int, ...]]) -> Cell:
    array, source = _array(value), as_array_value(value)
    array = array.reshape(array.shape + (1,) * (len(lengths) - array.ndim))
    spans = [[slice(*ends) for ends in pairwise([0, *np.cumsum(each).tolist()])] for each in lengths]
    blocks = np.empty(tuple(map(len, spans)), object)
    for index in np.ndindex(blocks.shape):
        blocks[index] = copy_value(
            like(array[tuple(axis[at] for axis, at in zip(spans, index))], value if source is None else source)
        )
    while blocks.ndim > 2 and blocks.shape[-1] == 1:
        blocks = blocks[..., 0]
    return Cell.wrap(blocks)


@builtin
def num2cell(value: Any, dims: Any = None) -> Cell:
    """num2cell(A): one element in each cell. num2cell(A, dims): those dimensions stay whole."""
    shape = _array(value).shape
    if dims is None:
        elements = elements_of(value)
        return Cell(map(copy_value, elements) if as_2d(value).dtype == object else elements, shape)
    whole = as_counts(dims, "dims", 1)
    return _cut(value, [(length,) if axis in whole else (1,) * length for axis, length in enumerate(shape, 1)])


@builtin
def mat2cell(value: Any, *sizes: Any) -> Cell:
    """mat2cell(A, rowSizes, columnSizes, ...): A cut into blocks."""
    shape = _array(value).shape
    lengths = [as_counts(each, "a block size") for each in sizes] + [(length,) for length in shape[len(sizes) :]]
    totals = tuple(map(sum, lengths))
    if totals[: len(shape)] != shape or math.prod(totals[len(shape) :]) != 1:
        raise ShapeError(f"mat2cell's block sizes add up to {size_text(totals)}, but the array is {size_text(shape)}")
    return _cut(value, lengths)


@builtin
def celldisp(contents: Any, name: str = "ans") -> None:
    """celldisp(C), celldisp(C, name): show every element."""
    if not isinstance(contents, Cell):
        raise InvalidTypeError(f"celldisp needs a cell, not {describe(contents)}")
    for number, each in enumerate(contents):
        place = [number] if len(contents) in contents.shape else np.unravel_index(number, contents.shape, order="F")
        label = f"{name}{{{','.join(str(at + 1) for at in place)}}}"
        if isinstance(each, Cell):
            celldisp(each, label)
        else:
            print(f"\n{label} =\n")
            disp(each)
