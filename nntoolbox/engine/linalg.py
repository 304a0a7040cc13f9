"""Symmetric positive definite systems, by Cholesky. Only a matrix's upper triangle is read.

LAPACK is handed transposes, which are column-major, so that it works in place.
"""

from functools import cache
from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.parallel import single_threaded_blas


@cache
def lapack() -> Any:
    """SciPy's LAPACK, which is slow to import and brings a BLAS of its own."""
    from scipy.linalg import lapack

    single_threaded_blas.adopt_new_libraries()
    return lapack


def _blas() -> Any:
    lapack()
    from scipy.linalg import blas

    return blas


def shifted(matrix: Array, scale: float, shift: float) -> Array:
    """scale * matrix + shift * I, as a new array."""
    result = np.multiply(matrix, scale, order="C")
    result.ravel()[:: len(result) + 1] += shift
    return result


def solve(matrix: Array, vector: Array) -> Array | None:
    """x with matrix x = vector, or None if the matrix, which is overwritten, is not positive definite."""
    _, solution, failed = lapack().dposv(matrix.T, vector, 1, 1)
    return None if failed else solution


def factorise(matrix: Array) -> Array | None:
    """The lower Cholesky factor, in the matrix's own memory."""
    factor, failed = lapack().dpotrf(matrix.T, 1, 1, 1)
    return None if failed else factor


def solve_factorised(factor: Array, vector: Array) -> Array:
    return np.asarray(lapack().dpotrs(factor, vector, 1)[0])


def divide_by_factor(factor: Array, rows: Array) -> None:
    """Replace `rows` by the lower triangular `factor`'s inverse times them."""
    _blas().dtrsm(1.0, factor.T, rows.T, side=1, lower=0, overwrite_b=1)


def subtract_gram(matrix: Array, rows: Array) -> None:
    """matrix -= rowsᵀ rows."""
    _blas().dsyrk(-1.0, rows.T, 1.0, matrix.T, lower=1, overwrite_c=1)


def shifted_inverse_trace(matrix: Array, scale: float, shift: float) -> float:
    """The trace of the inverse of scale * matrix + shift * I, for a semidefinite matrix."""
    factor = factorise(shifted(matrix, scale, shift))
    if factor is None:  # The shift is lost in the matrix's rounding errors.
        return float(np.sum(1 / (scale * np.linalg.eigvalsh(matrix, "U").clip(0) + shift)))
    inverse = lapack().dtrtri(factor, lower=1, overwrite_c=1)[0].T
    return float(np.vdot(inverse, inverse))
