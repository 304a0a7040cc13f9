"""Symmetric positive definite systems, by Cholesky. Only a matrix's upper triangle is read.

LAPACK takes a matrix for its transpose, so it is told of the lower triangle. A factor U, with UᵀU the matrix, is made
in the matrix's own upper triangle.
"""

from ctypes import byref, c_int64

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.lapack import address, double, integer, routine
from nntoolbox.engine.parallel import map_parts

_ONE = integer(1)
_STRIP = 64  # Columns.


def shifted(matrix: Array, scale: float, shift: float) -> Array:
    """scale * matrix + shift * I, as a new array."""
    result = np.multiply(matrix, scale, order="C")
    result.ravel()[:: len(result) + 1] += shift
    return result


def solve(matrix: Array, vector: Array) -> Array | None:
    """x with matrix x = vector, or None if the matrix, which is overwritten, is not positive definite."""
    return _solved("dposv", matrix, vector)


def factorise(matrix: Array) -> Array | None:
    size, step, failed = integer(len(matrix)), integer(len(matrix) or 1), c_int64()
    routine("dpotrf")(b"L", size, address(matrix), step, byref(failed))
    return None if failed else matrix


def solve_factorised(factor: Array, vector: Array) -> Array:
    return np.asarray(_solved("dpotrs", factor, vector))


def _solved(name: str, matrix: Array, vector: Array) -> Array | None:
    order, failed = len(matrix), c_int64()
    solution, step = np.array(vector, float).reshape(order), integer(order or 1)  # LAPACK would read past a short one.
    routine(name)(b"L", integer(order), _ONE, address(matrix), step, address(solution), step, byref(failed))
    return None if failed else solution


def divide_by_factor(factor: Array, rows: Array) -> None:
    """Replace `rows` by U⁻ᵀ rows."""
    _divide(b"T", factor, rows)


def subtract_gram(matrix: Array, rows: Array) -> None:
    """matrix -= rowsᵀ rows."""
    height, width = map(integer, rows.shape)
    routine("dsyrk")(b"L", b"N", width, height, double(-1), address(rows), width, double(1), address(matrix), width)


def shifted_inverse_trace(matrix: Array, scale: float, shift: float) -> float:
    """The trace of the inverse of scale * matrix + shift * I, for a semidefinite matrix."""
    factor = factorise(shifted(matrix, scale, shift))
    if factor is None:  # The shift is lost in the matrix's rounding errors.
        return float(np.sum(1 / (scale * np.linalg.eigvalsh(matrix, "U").clip(0) + shift)))

    def squares(start: int) -> float:
        """Of some columns of U⁻¹. LAPACK's own inverse of a triangle takes up to three times as long."""
        stop = min(start + _STRIP, len(factor))
        columns = np.eye(stop, stop - start, -start)
        _divide(b"N", factor, columns)
        return float(np.vdot(columns, columns))

    return sum(map_parts(squares, range(0, len(factor), _STRIP)[::-1]))


def _divide(turn: bytes, factor: Array, rows: Array) -> None:
    """`rows` becomes U⁻¹ rows, or U⁻ᵀ rows if `turn` is T. U is as much of the factor's first corner as fits them."""
    (height, width), step = map(integer, rows.shape), integer(len(factor))
    routine("dtrsm")(b"R", b"L", turn, b"N", width, height, double(1), address(factor), step, address(rows), width)
