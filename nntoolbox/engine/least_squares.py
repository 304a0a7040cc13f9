"""Least squares with the answer that MATLAB's backslash gives."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.lapack import load_lapack
from nntoolbox.engine.parallel import single_threaded_blas
from nntoolbox.runtime.memory import require_memory


class Fit(NamedTuple):
    solution: NDArray[Any]
    rank: int
    tolerance: float  # Pivots up to this size count as 0.


def basic_solution(matrix: NDArray[Any], targets: NDArray[Any]) -> NDArray[Any]:
    return basic_fit(matrix, targets).solution


def basic_fit(matrix: NDArray[Any], targets: NDArray[Any]) -> Fit:
    """x that minimises |matrix x - targets|, using no more columns than the rank, chosen by pivoted QR.

    It differs from the least-norm solution whenever the columns are dependent.
    """
    require_memory(3 * matrix.shape[1] * targets.shape[1], "this least-squares fit", "Is a transpose missing?")
    load_lapack()
    from scipy.linalg import qr_multiply, solve_triangular

    solution = np.zeros((matrix.shape[1], targets.shape[1]), np.result_type(matrix, targets, float))
    rank, tolerance = 0, 0.0
    if matrix.size and targets.size:
        with single_threaded_blas:
            projected, triangle, order = qr_multiply(matrix.astype(solution.dtype), targets.conj().T, pivoting=True)
            pivots = np.abs(np.diag(triangle))
            tolerance = float(max(matrix.shape) * np.spacing(pivots[0]))
            rank = int(np.count_nonzero(pivots > tolerance))
            if rank:
                solution[order[:rank]] = solve_triangular(
                    triangle[:rank, :rank], projected.conj().T[:rank], check_finite=False
                )
    return Fit(solution, rank, tolerance)
