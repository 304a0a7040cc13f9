"""Matrices with known properties, and the equations of linear control."""

from typing import Any

import numpy as np

from nntoolbox.matlab.numeric_arguments import as_float, as_vector
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.model import simplify

__all__ = ["compan", "invhilb", "lyap", "normest", "subspace", "sylvester", "wilkinson"]


def _order(n: Any) -> int:
    require_memory(as_count(n, "n", 1) ** 2, "this matrix", "Use a smaller n.")
    return as_count(n, "n", 1)


@builtin
def compan(p: Any) -> Any:
    """compan(p): the companion matrix, whose eigenvalues are the polynomial's roots."""
    from scipy import linalg

    return simplify(linalg.companion(as_vector(p)))


@builtin
def invhilb(n: Any) -> Any:
    """invhilb(n): the inverse of hilb(n)."""
    from scipy import linalg

    return simplify(linalg.invhilbert(_order(n)))


@builtin
def wilkinson(n: Any) -> Any:
    """wilkinson(n): a tridiagonal matrix with pairs of nearly equal eigenvalues."""
    size = _order(n)
    return simplify(np.diag(np.abs(np.arange(size) - (size - 1) / 2)) + np.eye(size, k=1) + np.eye(size, k=-1))


@builtin
def normest(a: Any, tolerance: Any = None) -> float:
    """normest(A, tol): the 2-norm. It is exact, so it meets any tolerance."""
    return float(np.linalg.norm(as_float(a), 2))


@builtin
def subspace(a: Any, b: Any) -> float:
    """subspace(A, B): the angle between the spaces that their columns span."""
    from scipy import linalg

    return float(linalg.subspace_angles(as_float(a), as_float(b))[0])


@builtin
def sylvester(a: Any, b: Any, c: Any) -> Any:
    """sylvester(A, B, C): the X of A*X + X*B = C."""
    from scipy import linalg

    return simplify(linalg.solve_sylvester(as_float(a), as_float(b), as_float(c)))


@builtin
def lyap(a: Any, q: Any) -> Any:
    """lyap(A, Q): the X of A*X + X*A' + Q = 0."""
    return sylvester(a, as_float(a).conj().T, -as_float(q))
