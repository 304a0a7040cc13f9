"""The same elements in another order, shape or number, for arrays of any class."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.numeric_arguments import (
    as_integer,
    as_integers,
    is_vector,
    padded_to,
    rearrangeable,
    rebuilt,
    with_axis,
)
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arrays import as_array, as_positions, reshape
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.formats import describe
from nntoolbox.values.model import AnyArray, as_2d, as_numeric, simplify

__all__ = [
    "buffer", "circshift", "fftshift", "flip", "flipdim", "fliplr", "flipud", "ifftshift", "ind2sub", "ipermute",
    "perms", "permute", "repelem", "repmat", "reshape", "rot90", "shiftdim", "squeeze", "sub2ind", "tril", "triu",
]  # fmt: skip


@builtin(returns="real", sign="kept")
def repmat(x: Any, *counts: Any) -> Any:
    """repmat(x, n), repmat(x, m, n, ...), repmat(x, [m n]): copies of x, side by side."""
    times = [max(each, 0) for count in counts for each in as_integers(count, "the number of copies")]
    times *= 2 if len(times) == 1 else 1
    array = padded_to(rearrangeable(x), len(times))
    require_memory(array.size * math.prod(times), "repmat", "One count n means n by n copies.")
    for axis, count in enumerate(times):
        if count != 1:
            shape = (*array.shape[:axis], count * array.shape[axis], *array.shape[axis + 1 :])
            array = array[(slice(None),) * axis + (None,)].repeat(count, axis).reshape(shape)
    return rebuilt(array, x)


@builtin
def repelem(x: Any, *counts: Any) -> Any:
    """repelem(v, n), repelem(A, r1, r2, ...): each element repeated."""
    array = padded_to(rearrangeable(x), len(counts))
    if len(counts) == 1:
        if not is_vector(array):
            raise ShapeError("repelem(v, n) needs a vector; for a matrix write repelem(A, rows, columns)")
        counts = (1, *counts) if len(array) == 1 else counts
    for axis, count in enumerate(counts):
        times = as_integers(count, "the number of copies")
        require_memory(array.size * sum(times) / max(len(times), 1), "repelem", "Ask for fewer copies.")
        array = np.repeat(array, times, axis)
    return rebuilt(array, x)


def _axes(order: Any, ndim: int) -> list[int]:
    axes = [each - 1 for each in as_integers(order, "the order")]
    if sorted(axes) != list(range(max(len(axes), ndim))):
        raise InvalidValueError(f"the order must list each of {ndim} or more dimensions once, not {describe(order)}")
    return axes


@builtin(returns="real")
def permute(x: Any, order: Any) -> Any:
    """permute(x, order): the dimensions in that order."""
    axes = _axes(order, rearrangeable(x).ndim)
    return rebuilt(padded_to(rearrangeable(x), len(axes)).transpose(axes), x)


@builtin
def ipermute(x: Any, order: Any) -> Any:
    """ipermute(x, order): undoes permute."""
    return permute(x, np.argsort(_axes(order, rearrangeable(x).ndim)) + 1.0)


@builtin(bare=True)
def squeeze(x: Any) -> Any:
    """squeeze(x): without the dimensions of length 1; a matrix is unchanged."""
    array = rearrangeable(x)
    return rebuilt(padded_to(array.squeeze(), 2) if array.ndim > 2 else array, x)


@builtin(outputs="several")
def shiftdim(x: Any, count: Any = None) -> Outputs:
    """shiftdim(x, n): the dimensions rotated left. [y, n] = shiftdim(x): without leading dimensions of length 1."""
    array, leading = with_axis(rearrangeable(x))
    n = leading if count is None else as_integer(count, "n")
    if n < 0:
        return rebuilt(array.reshape((1,) * -n + array.shape), x), n
    return rebuilt(array.transpose(np.roll(range(array.ndim), -n)), x), n


@builtin(returns="real", sign="kept")
def flip(x: Any, dim: Any = None) -> Any:
    """flip(x), flip(x, dim): in reverse order along a dimension."""
    return rebuilt(np.flip(*with_axis(rearrangeable(x), dim)), x)


flipdim = flip


@builtin(returns="real", bare=True, sign="kept")
def fliplr(x: Any) -> Any:
    """fliplr(x): the columns in reverse order."""
    return rebuilt(rearrangeable(x)[:, ::-1], x)


@builtin(returns="real", bare=True, sign="kept")
def flipud(x: Any) -> Any:
    """flipud(x): the rows in reverse order."""
    return rebuilt(rearrangeable(x)[::-1], x)


@builtin
def rot90(x: Any, turns: Any = 1) -> Any:
    """rot90(x), rot90(x, k): turned anticlockwise."""
    return rebuilt(np.rot90(rearrangeable(x), as_integer(turns, "k")), x)


@builtin(returns="real")
def circshift(x: Any, shifts: Any, dim: Any = None) -> Any:
    """circshift(x, k), circshift(x, k, dim), circshift(x, [k1 k2 ...]): shifted, wrapping round."""
    steps = as_integers(shifts, "the shift", None if dim is None else 1)
    array, axis = with_axis(padded_to(rearrangeable(x), len(steps)), dim)
    return rebuilt(np.roll(array, steps, axis if len(steps) == 1 else tuple(range(len(steps)))), x)


@builtin
def fftshift(x: Any, dim: Any = None) -> Any:
    """fftshift(x), fftshift(x, dim): the zero frequency moved to the middle."""
    array, axis = with_axis(rearrangeable(x), dim)
    return rebuilt(np.fft.fftshift(array, None if dim is None else axis), x)


@builtin
def ifftshift(x: Any, dim: Any = None) -> Any:
    """ifftshift(x), ifftshift(x, dim): undoes fftshift."""
    array, axis = with_axis(rearrangeable(x), dim)
    return rebuilt(np.fft.ifftshift(array, None if dim is None else axis), x)


def _plain(x: Any) -> AnyArray:
    """Numbers, logicals or characters, in their own class."""
    return as_numeric(x) if as_2d(x).dtype == object else as_2d(x)


@builtin
def tril(x: Any, offset: Any = 0) -> Any:
    """tril(A), tril(A, k): the part on and below a diagonal."""
    return simplify(np.tril(_plain(x), as_integer(offset, "the diagonal")))


@builtin
def triu(x: Any, offset: Any = 0) -> Any:
    """triu(A), triu(A, k): the part on and above a diagonal."""
    return simplify(np.triu(_plain(x), as_integer(offset, "the diagonal")))


def _folded(size: Any, count: int) -> list[int]:
    shape = as_integers(size, "the size") + [1] * count
    return [*shape[: count - 1], math.prod(shape[count - 1 :])]


@builtin
def sub2ind(size: Any, *subscripts: Any) -> Any:
    """sub2ind(size, rows, columns, ...): linear indices."""
    shape = _folded(size, len(subscripts))
    positions = [as_positions(as_numeric(each), "subscripts", end) for each, end in zip(subscripts, shape)]
    if len({each.shape for each in positions if each.size != 1}) > 1:
        raise ShapeError("sub2ind's subscripts must all have the same size; transpose the one that differs")
    return simplify(np.ravel_multi_index(positions, shape, order="F") + 1.0)


@builtin(outputs="several")
def ind2sub(size: Any, indices: Any, *, nargout: int = 1) -> Outputs:
    """[rows, columns, ...] = ind2sub(size, indices)."""
    rest, subscripts = as_positions(as_array(indices, "indices"), "indices"), []
    for length in _folded(size, max(nargout, 1))[:-1]:
        rest, subscript = np.divmod(rest, length)
        subscripts.append(subscript)
    return tuple(simplify(each + 1.0) for each in (*subscripts, rest))


@builtin
def perms(x: Any) -> Any:
    """perms(v): every ordering, one a row, in reverse lexicographic order of position."""
    from itertools import permutations

    values = rearrangeable(x).ravel(order="F")
    require_memory(math.factorial(min(len(values), 20)) * len(values) * 3, "perms", "Use randperm for a sample.")
    return rebuilt(values[np.array(list(permutations(range(len(values))[::-1])), np.intp)], x)


@builtin
def buffer(x: Any, length: Any, overlap: Any = 0) -> Any:
    """buffer(x, n), buffer(x, n, overlap): frames of n samples, one a column, padded with zeros."""
    values, n, shared = as_numeric(x).ravel(), as_integer(length, "n"), as_integer(overlap, "the overlap")
    if not 0 <= shared < n:
        raise InvalidValueError(f"buffer's overlap must be from 0 to n - 1, not {shared}")
    starts = np.arange(0, len(values), n - shared)
    return simplify(np.pad(values, (shared, n))[np.arange(n)[:, None] + starts])
