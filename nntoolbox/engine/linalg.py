"""Symmetric positive definite systems, by Cholesky."""

from functools import cache
from typing import Any

import numpy as np

from nntoolbox.engine.arrays import Array
from nntoolbox.engine.parallel import single_threaded_blas


@cache
def lapack() -> Any:
    """SciPy's LAPACK, which is slow to import and brings a BLAS of its own."""
    from scipy.linalg import lapack

    single_threaded_blas.adopt_new_libraries()
    return lapack


def _shifted(matrix: Array, scale: float, shift: float) -> Array:
    shifted = np.multiply(matrix, scale, order="C")
    shifted.ravel()[:: len(shifted) + 1] += shift
    return shifted.T  # Column-major, so that LAPACK works in place.


def solve_shifted(matrix: Array, scale: float, shift: float, vector: Array) -> Array | None:
    """x with (scale * matrix + shift * I) x = vector, or None if that is not positive definite."""
    _, solution, failed = lapack().dposv(_shifted(matrix, scale, shift), vector, 1, 1)
    return None if failed else solution


def shifted_inverse_trace(matrix: Array, scale: float, shift: float) -> float:
    """The trace of the inverse of scale * matrix + shift * I, for a semidefinite matrix."""
    factor, failed = lapack().dpotrf(_shifted(matrix, scale, shift), 1, 1, 1)
    if failed:  # The shift is lost in the matrix's rounding errors.
        return float(np.sum(1 / (scale * np.linalg.eigvalsh(matrix).clip(0) + shift)))
    inverse = lapack().dtrtri(factor, lower=1, overwrite_c=1)[0].T
    return float(np.vdot(inverse, inverse))
