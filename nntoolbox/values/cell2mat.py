"""`cell2mat`, for the toolbox and base MATLAB alike."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.values.arrays import is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.model import AnyArray, as_2d, like, simplify
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray

_MIXED_IN_PYTHON = {np.dtype(float), np.dtype(int), np.dtype(bool)}


def _joined(blocks: list[AnyArray], axis: int) -> AnyArray:
    blocks = [block for block in blocks if block.size] or blocks[:1]
    ndim = max(axis + 1, *(block.ndim for block in blocks))
    blocks = [block.reshape(block.shape + (1,) * (ndim - block.ndim)) for block in blocks]
    try:
        return np.concatenate(blocks, axis)
    except ValueError:
        sizes = " and ".join(list(dict.fromkeys(size_text(block.shape) for block in blocks))[:4])
        raise ShapeError(f"cell2mat cannot join blocks of {sizes} along dimension {axis + 1}") from None


def _assembled(blocks: AnyArray) -> AnyArray:
    if blocks.ndim > 2:
        return _joined([_assembled(blocks[..., at]) for at in range(blocks.shape[-1])], blocks.ndim - 1)
    if blocks.shape[1] == 1:
        return _joined(blocks[:, 0].tolist(), 0)
    return _joined([_joined(row, 1) for row in blocks.tolist()], 0)


def _finished(joined: AnyArray) -> Any:
    """A series of one step stays a matrix, as a longer one is."""
    return joined if joined.shape == (1, 1) and joined.dtype == float else simplify(joined)


@builtin
def cell2mat(c: Any) -> Any:
    """A = cell2mat(C): the contents of a cell joined into one array, each at its place.

    Parameters
    ----------
    C : cell
        Matrices of one class. Those in a row of the cell have one height, and the rows come to one width.

    Returns
    -------
    A : matrix
        For a time series, the steps side by side.

    See Also
    --------
    con2seq, seq2con, nncell2mat

    Examples
    --------
    >>> cell2mat(Cell([[[1], [2]], [[3], [4]]]))
    array([[1., 3.],
           [2., 4.]])
    """
    if not isinstance(c, Cell):
        if is_empty(c):
            return np.empty((0, 0))
        raise InvalidTypeError(f"cell2mat needs a cell, and {describe(c)} is not one; use it as it is")
    contents = c.array.ravel().tolist()
    types = set(map(type, contents))
    if types <= {float, int, np.float64}:
        return simplify(c.array.astype(float)) if contents else np.empty((0, 0))
    if types == {np.ndarray} and len(contents) == c.shape[1] and contents[0].ndim == 2:
        try:  # A time sequence.
            return _finished(np.concatenate(contents, 1, casting="no"))
        except (ValueError, TypeError):
            pass
    if Cell in types:
        raise InvalidTypeError("cell2mat cannot join cells that hold cells; open the inner ones first")
    arrays = [as_2d(each) for each in contents]
    classes = {array.real.dtype for array in arrays if array.size}
    if np.dtype(float) in classes and classes <= _MIXED_IN_PYTHON:
        arrays = [array.astype(np.result_type(array, float)) for array in arrays]
    elif len(classes) > 1:
        raise InvalidTypeError(f"cell2mat needs contents of one class, not {' and '.join(sorted(map(str, classes)))}")
    joined = _assembled(np.fromiter(arrays, object, len(arrays)).reshape(c.shape))
    return copy_value(like(joined, contents[0])) if types & {Struct, StructArray} else _finished(joined)
