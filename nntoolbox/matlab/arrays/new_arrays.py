"""New arrays: filled, spaced, gridded and special."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import ShapeError
from nntoolbox.matlab.arrays.as_numbers import TIMES, as_times, microseconds
from nntoolbox.matlab.arrays.numeric_classes import dtype_named
from nntoolbox.matlab.numeric_arguments import (
    FLOAT,
    REALS,
    Builtin,
    as_float,
    as_integer,
    as_vector,
    is_vector,
    rearrangeable,
    rebuilt,
    row,
)
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.functions.randomness import as_shape
from nntoolbox.values.arrays import as_number, as_positions
from nntoolbox.values.builtin import Outputs, builtin, named
from nntoolbox.values.formats import size_text
from nntoolbox.values.model import AnyArray, as_2d, as_numeric, simplify

__all__ = [
    "Inf", "NaN", "blkdiag", "diag", "eye", "false", "full", "hadamard", "hankel", "hilb", "inf", "linspace",
    "logspace", "magic", "meshgrid", "nan", "ndgrid", "ones", "pascal", "peaks", "sparse", "spdiags", "speye", "spones",
    "toeplitz", "true", "vander", "zeros",
]  # fmt: skip


_SMALL = 1 << 12  # Fewer rows and columns than this need no check of memory.


def _shape_and_class(arguments: Sequence[Any], dtype: Any = FLOAT) -> tuple[tuple[int, ...], Any]:
    if 0 < len(arguments) <= 2:
        rows, columns = arguments[0], arguments[-1]
        if type(rows) in REALS and type(columns) in REALS and 0 <= rows < _SMALL and 0 <= columns < _SMALL:
            shape = int(rows), int(columns)
            if shape == (rows, columns):
                return shape, dtype
    named_at = next((at for at, each in enumerate(arguments) if isinstance(each, str)), len(arguments))
    sizes, names = arguments[:named_at], arguments[named_at:]
    return as_shape(sizes) if sizes else (1, 1), dtype_named(*names) if names else dtype


def _filled(name: str, value: float) -> Builtin:
    usual = np.dtype(type(value))
    forms = f"{name}(n), {name}(m, n, ...), {name}([m n]), {name}(..., class), {name}(..., 'like', x): all {value}."

    def fill(*arguments: Any) -> Any:
        if not arguments:
            return value
        shape, dtype = _shape_and_class(arguments, usual)
        array = np.full(shape, value, dtype) if value else np.zeros(shape, dtype)
        return simplify(array) if array.size == 1 else array

    named(fill, name, forms)
    return builtin(fill, returns="filled", sign="positive", bare=True) if usual is FLOAT else builtin(fill, bare=True)


zeros = _filled("zeros", 0.0)
ones = _filled("ones", 1.0)
Inf = inf = _filled("Inf", math.inf)
NaN = nan = _filled("NaN", math.nan)
true = _filled("true", True)
false = _filled("false", False)


@builtin(returns="filled", sign="positive")
def eye(*arguments: Any) -> Any:
    """eye(n), eye(m, n), eye([m n]), eye(..., class): the identity matrix."""
    (rows, columns), dtype = _shape_and_class(arguments)
    return simplify(np.eye(rows, columns, dtype=dtype))


@builtin(returns="real")
def linspace(start: Any, stop: Any, count: Any = 100) -> Any:
    """linspace(a, b), linspace(a, b, n): a row of n evenly spaced points."""
    if isinstance(start, TIMES):
        return as_times(linspace(microseconds(start), microseconds(stop, start), count), start)
    first = float(start) if type(start) in REALS else as_float(start).item()
    last = float(stop) if type(stop) in REALS else as_float(stop).item()
    points = max(math.floor(count if type(count) in REALS else as_number(count, "the number of points")), 0)
    require_memory(points, "linspace", "Ask for fewer points.")
    values = first + np.arange(float(points)) * (last - first) / max(points - 1, 1)
    values[-1:] = last
    return values[None] if points > 1 and values.dtype is FLOAT else row(values)


@builtin(returns="real")
def logspace(start: Any, stop: Any, count: Any = 50) -> Any:
    """logspace(a, b), logspace(a, b, n): n points from 10^a to 10^b, or to pi if b is pi."""
    return simplify(np.power(10.0, linspace(start, math.log10(stop) if stop == math.pi else stop, count)))


def _grids(vectors: Sequence[Any], count: int, indexing: Any) -> Outputs:
    axes = [as_numeric(each).ravel(order="F") for each in vectors] * (max(count, 2) if len(vectors) == 1 else 1)
    require_memory(len(axes) * math.prod(map(len, axes)), "this grid", "Use a larger step.")
    return tuple(map(simplify, np.meshgrid(*axes, indexing=indexing)))


@builtin(outputs="several")
def meshgrid(*vectors: Any, nargout: int = 1) -> Outputs:
    """[X, Y] = meshgrid(x, y), meshgrid(x), [X, Y, Z] = meshgrid(x, y, z): x varies along the rows."""
    return _grids(vectors, nargout, "xy")


@builtin(outputs="several")
def ndgrid(*vectors: Any, nargout: int = 1) -> Outputs:
    """[X1, X2, ...] = ndgrid(x1, x2, ...), ndgrid(x): x1 varies down the columns."""
    return _grids((vectors[0], 1) if len(vectors) == 1 and nargout <= 1 else vectors, nargout, "ij")


@builtin(returns="real", sign="kept")
def diag(x: Any, offset: Any = 0) -> Any:
    """diag(v), diag(v, k): a matrix with that diagonal. diag(A), diag(A, k): that diagonal, as a column."""
    array, k = as_2d(x), as_integer(offset, "the diagonal")
    if is_vector(array):
        require_memory((array.size + abs(k)) ** 2, "this diagonal matrix", "Multiply with .* instead.")
        return simplify(np.diag(array.ravel(), k))
    return rebuilt(array if array.shape == (0, 0) else np.diag(array, k)[:, None], x)


@builtin
def blkdiag(*blocks: Any) -> Any:
    """blkdiag(A, B, ...): the blocks along a diagonal."""
    from scipy.linalg import block_diag

    return simplify(block_diag(*map(as_numeric, blocks)))


def _magic(n: int) -> AnyArray:
    rows, columns = np.indices((n, n)) + 1
    if n % 2:
        return np.asarray(n * ((rows + columns - (n + 3) // 2) % n) + (rows + 2 * columns - 2) % n + 1)
    if n % 4 == 0:
        counting = (rows - 1) * n + columns
        return np.where(rows % 4 // 2 == columns % 4 // 2, n * n + 1 - counting, counting)
    # Strachey's method: four odd squares, with some columns exchanged between the upper and the lower two.
    half, band = n // 2, (n - 2) // 4
    square = np.tile(_magic(half), (2, 2)) + np.kron([[0, 2], [3, 1]], np.full((half, half), half * half))
    exchanged = (columns <= band) | (columns > n - band + 1)
    exchanged[band::half, 0], exchanged[band::half, band] = False, True
    return np.where(exchanged, np.roll(square, half, 0), square) if n > 2 else np.array([[4, 3], [1, 2]])


@builtin
def magic(n: Any) -> Any:
    """magic(n): a square whose rows, columns and diagonals have equal sums."""
    order = as_shape([math.floor(as_number(n, "n"))])[0]
    return simplify(_magic(order).astype(float) if order else [])


@builtin
def hilb(n: Any) -> Any:
    """hilb(n): the Hilbert matrix."""
    return simplify(1 / (np.indices(as_shape([n])).sum(0) + 1))


@builtin
def pascal(n: Any) -> Any:
    """pascal(n): Pascal's triangle as a symmetric matrix."""
    from scipy import linalg

    return simplify(linalg.pascal(as_shape([n])[0]).astype(float))


@builtin
def hadamard(n: Any) -> Any:
    """hadamard(n): a Hadamard matrix, for n a power of 2."""
    from scipy import linalg

    return simplify(linalg.hadamard(as_shape([n])[0], float))


@builtin
def vander(v: Any) -> Any:
    """vander(v): the powers of v, the highest first."""
    return simplify(np.vander(as_vector(v)))


@builtin
def toeplitz(first: Any, first_row: Any = None) -> Any:
    """toeplitz(r), toeplitz(c, r): constant along each diagonal."""
    from scipy import linalg

    values = as_vector(first)
    return simplify(linalg.toeplitz(values).T if first_row is None else linalg.toeplitz(values, as_vector(first_row)))


@builtin
def hankel(first_column: Any, last_row: Any = None) -> Any:
    """hankel(c), hankel(c, r): constant along each antidiagonal."""
    from scipy import linalg

    return simplify(linalg.hankel(as_vector(first_column), None if last_row is None else as_vector(last_row)))


@builtin(outputs="several")
def peaks(first: Any = 49, second: Any = None, *, nargout: int = 1) -> Outputs:
    """Z = peaks(n), peaks(v), peaks(X, Y), [X, Y, Z] = peaks(...): the sample surface."""
    if second is None:
        first, second = _grids([linspace(-3, 3, first) if np.size(first) == 1 else first], 2, "xy")
    x, y = as_float(first), as_float(second)
    z = 3 * (1 - x) ** 2 * np.exp(-(x**2) - (y + 1) ** 2) - 10 * (x / 5 - x**3 - y**5) * np.exp(-(x**2) - y**2)
    z = simplify(z - np.exp(-((x + 1) ** 2) - y**2) / 3)
    return (z,) if nargout <= 1 else (rebuilt(x, x), rebuilt(y, y), z)


@builtin
def full(x: Any) -> Any:
    """full(x): x itself, since every matrix is stored in full."""
    return simplify(x.toarray()) if hasattr(type(x), "toarray") else rebuilt(rearrangeable(x), x)


@builtin
def sparse(*arguments: Any) -> Any:
    """sparse(A), sparse(m, n), sparse(i, j, s), sparse(i, j, s, m, n): stored in full; repeated places add up."""
    if len(arguments) < 3:
        return full(*arguments) if len(arguments) < 2 else zeros(*arguments)
    rows, columns, values = np.broadcast_arrays(*map(as_vector, arguments[:3]))
    needed = rows.max(initial=0), columns.max(initial=0)
    array = np.zeros(as_shape(arguments[3:5] or needed), values.dtype)
    if needed[0] > array.shape[0] or needed[1] > array.shape[1]:
        raise ShapeError(f"sparse was given an index outside its {size_text(array.shape)} matrix")
    np.add.at(array, (as_positions(rows, "the rows"), as_positions(columns, "the columns")), values)
    return simplify(array)


@builtin
def speye(*sizes: Any) -> Any:
    """speye(n), speye(m, n): as eye."""
    return eye(*sizes)


@builtin
def spones(x: Any) -> Any:
    """spones(A): 1 where A is not zero."""
    return simplify((as_numeric(x) != 0).astype(float))


@builtin
def spdiags(columns: Any, offsets: Any, m: Any, n: Any) -> Any:
    """spdiags(B, d, m, n): an m by n matrix with B's columns on the diagonals d, stored in full."""
    array, values = np.zeros(as_shape([m, n])), as_float(columns)
    rows, across = np.indices(array.shape)
    for diagonal, offset in zip(values.T, as_vector(offsets), strict=True):
        on = across - rows == offset
        array[on] = diagonal[(across if m >= n else rows)[on]]
    return simplify(array)
