"""Least squares with the answer that MATLAB's backslash gives."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.engine.linalg import lapack
from nntoolbox.engine.parallel import single_threaded_blas
from nntoolbox.errors import require_memory


def basic_solution(matrix: NDArray[Any], targets: NDArray[Any]) -> NDArray[Any]:
    """x that minimises |matrix x - targets|, using no more columns than the rank, chosen by pivoted QR.

    It differs from the least-norm solution whenever the columns are dependent.
    """
    require_memory(3 * matrix.shape[1] * targets.shape[1], "this least-squares fit", "Is a transpose missing?")
    lapack()
    from scipy.linalg import qr_multiply, solve_triangular

    solution = np.zeros((matrix.shape[1], targets.shape[1]), np.result_type(matrix, targets, float))
    if matrix.size and targets.size:
        with single_threaded_blas:
            projected, triangle, order = qr_multiply(matrix.astype(solution.dtype), targets.conj().T, pivoting=True)
            pivots = np.abs(np.diag(triangle))
            rank = np.count_nonzero(pivots > max(matrix.shape) * np.spacing(pivots[0]))
            if rank:
                solution[order[:rank]] = solve_triangular(
                    triangle[:rank, :rank], projected.conj().T[:rank], check_finite=False
                )
    return solution
