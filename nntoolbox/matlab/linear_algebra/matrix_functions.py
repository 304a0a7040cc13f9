"""Norms, products, inverses and functions of a matrix."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.language.elementwise import is_double_matrix
from nntoolbox.matlab.language.matrix_operators import mldivide
from nntoolbox.matlab.numeric_arguments import aligned, as_float, in_class, is_vector, result_class, with_axis
from nntoolbox.runtime.advice import advise
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arguments import as_fields
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import size_text
from nntoolbox.values.model import AnyArray, as_numeric, simplify
from nntoolbox.values.options import as_choice, option_name

__all__ = [
    "cond", "cross", "det", "dot", "expm", "inv", "kron", "linsolve", "logm", "lsqminnorm", "norm", "orth",
    "pagemtimes", "pinv", "rank", "rcond", "sqrtm", "trace", "vecnorm",
]  # fmt: skip


def as_square(x: Any) -> AnyArray:
    array = as_float(x)
    if array.ndim > 2 or len(array) != array.shape[1]:
        raise ShapeError(f"a square matrix is needed here, not a {size_text(array.shape)} one")
    return array


def _singular_values(x: Any) -> AnyArray:
    return np.linalg.svd(as_float(x), compute_uv=False)


def _vector_norms(array: AnyArray, order: float, axis: int) -> AnyArray:
    """Scaled by a power of 2, so that squares neither overflow nor vanish."""
    scale = np.ldexp(1.0, np.frexp(np.abs(array).max(axis, keepdims=True, initial=0))[1] - 1).astype(array.real.dtype)
    return np.asarray(np.linalg.norm(array / scale, order, axis, keepdims=True) * scale)


@builtin(returns="real", sign="positive")
def norm(x: Any, order: Any = 2) -> Any:
    """norm(x), norm(x, p), norm(x, Inf), norm(x, 'fro'): of a vector or a matrix."""
    if order == 2 and is_double_matrix(x) and 1 in x.shape:
        square = np.vdot(x, x)
        if 1e-200 < square < math.inf or not np.count_nonzero(x):
            return math.sqrt(square)
    array = as_float(x)
    if isinstance(order, str):
        order = as_choice(order, "the norm", ("fro", "inf", "-inf"))
        array, order = (array.reshape(-1, 1), 2) if order == "fro" else (array, float(order))
    order = as_number(order, "the norm's p")
    if not array.size:
        return 0.0
    if is_vector(array):
        return simplify(_vector_norms(array.ravel(), order, 0))
    if order not in (1, 2, math.inf):
        raise InvalidValueError(f"a matrix has the norms 1, 2, Inf and 'fro', not {order:g}")
    return simplify(np.linalg.norm(array, order) if np.isfinite(array).all() else np.abs(array).sum())


@builtin
def vecnorm(x: Any, order: Any = 2, dim: Any = None) -> Any:
    """vecnorm(A), vecnorm(A, p), vecnorm(A, p, dim): the norm of each column, or along dim."""
    array, axis = with_axis(as_float(x), dim)
    return simplify(_vector_norms(array, as_number(order, "p"), axis))


def _pair(first: Any, second: Any, dim: Any) -> tuple[AnyArray, AnyArray]:
    a, b = as_float(first), as_float(second)
    if dim is None and is_vector(a) and is_vector(b) and a.size == b.size and a.shape != b.shape:
        return a.reshape(1, -1), b.reshape(1, -1)
    if a.shape != b.shape:
        raise ShapeError(f"both arrays must have one size, not {size_text(a.shape)} and {size_text(b.shape)}")
    return a, b


@builtin(returns="real")
def dot(first: Any, second: Any, dim: Any = None) -> Any:
    """dot(a, b), dot(A, B, dim): the scalar product of vectors, or of each pair of columns."""
    if dim is None and is_double_matrix(first) and is_double_matrix(second) and 1 in first.shape == second.shape:
        return float(np.vdot(first, second))
    a, b = _pair(first, second, dim)
    products, axis = with_axis(a.conj() * b, dim)
    return simplify(products.sum(axis, keepdims=True))


@builtin
def cross(first: Any, second: Any, dim: Any = None) -> Any:
    """cross(a, b), cross(A, B, dim): the vector product, along a dimension of length 3."""
    a, b = _pair(first, second, dim)
    axis = with_axis(a, dim)[1] if dim is not None or 3 not in a.shape else a.shape.index(3)
    if a.shape[axis] != 3:
        raise ShapeError(f"cross needs vectors of 3 elements, not {size_text(a.shape)} arrays")
    return simplify(np.cross(a, b, axis=axis))


@builtin(returns="real")
def kron(first: Any, second: Any) -> Any:
    """kron(A, B): the Kronecker product."""
    a, b = as_numeric(first), as_numeric(second)
    require_memory(a.size * b.size, "kron", "Use smaller matrices.")
    return in_class(np.kron(as_float(a), as_float(b)), result_class(a, b))


@builtin
def pagemtimes(first: Any, second: Any) -> Any:
    """pagemtimes(A, B): the matrix product of each pair of pages."""
    a, b = as_float(first), as_float(second)
    aligned(a[:1, :1], b[:1, :1])
    ndim = max(a.ndim, b.ndim)
    return simplify((with_axis(b, ndim)[0].T @ with_axis(a, ndim)[0].T).T)


@builtin(returns="real", sign="kept")
def trace(x: Any) -> Any:
    """trace(A): the sum of the diagonal."""
    return simplify(np.trace(as_square(x)))


@builtin(returns="real")
def det(x: Any) -> Any:
    """det(A): the determinant."""
    from scipy import linalg

    return simplify(linalg.det(as_square(x), check_finite=False))


@builtin(returns="real")
def inv(x: Any) -> Any:
    """inv(A): the inverse; all Inf, with a warning, if A is singular."""
    array = as_square(x)
    try:
        inverse = np.linalg.inv(array)
    except np.linalg.LinAlgError:
        inverse = np.full_like(array, math.inf)
    if not np.abs(array).max(initial=0) * np.abs(inverse).max(initial=0) * np.finfo(array.dtype).eps < 1:
        advise("the matrix is singular or nearly so, and its inverse may be inaccurate; pinv may suit better")
    return simplify(inverse)


def count_significant(values: AnyArray, shape: tuple[int, ...], tolerance: Any = None) -> int:
    least = max(shape) * np.spacing(values.max(initial=0)) if tolerance is None else as_number(tolerance, "tol")
    return int(np.count_nonzero(values > least))


@builtin(returns="count")
def rank(x: Any, tolerance: Any = None) -> int:
    """rank(A), rank(A, tol): the number of singular values that are not negligible."""
    return count_significant(_singular_values(x), as_float(x).shape, tolerance)


@builtin(returns="real")
def pinv(x: Any, tolerance: Any = None) -> Any:
    """pinv(A), pinv(A, tol): the Moore-Penrose pseudoinverse."""
    array = as_float(x)
    if not np.isfinite(array).all():
        return simplify(array.T * math.nan)
    left, values, right = np.linalg.svd(array, full_matrices=False)
    kept = count_significant(values, array.shape, tolerance)
    return simplify((right[:kept].conj().T / values[:kept]) @ left[:, :kept].conj().T)


@builtin(size_varies=True)
def orth(x: Any) -> Any:
    """orth(A): an orthonormal basis of the range."""
    left, values, _ = np.linalg.svd(as_float(x), full_matrices=False)
    return simplify(left[:, : count_significant(values, as_float(x).shape)])


@builtin
def cond(x: Any, order: Any = 2) -> Any:
    """cond(A), cond(A, p): the condition number."""
    return simplify(np.linalg.cond(as_float(x), math.inf if order == "inf" else order))


@builtin
def rcond(x: Any) -> Any:
    """rcond(A): the reciprocal of the condition number in the 1-norm."""
    return simplify(1 / np.linalg.cond(as_square(x), 1))


@builtin
def linsolve(matrix: Any, targets: Any, options: Any = None) -> Any:
    """linsolve(A, B), linsolve(A, B, options): the solution of A * X = B.

    The fields LT, UT and UHESS pick the part of A to use, and TRANSA solves with A'. The others only promise what A is.
    """
    known = ("LT", "UT", "UHESS", "TRANSA", "SYM", "POSDEF", "RECT")
    given = {option_name("linsolve", name, known) for name, value in as_fields(options, "options").items() if value}
    array = np.tril(as_float(matrix)) if "LT" in given else as_float(matrix)
    if given & {"UT", "UHESS"}:
        array = np.triu(array, 0 if "UT" in given else -1)
    return mldivide(array.conj().T if "TRANSA" in given else array, targets)


@builtin
def lsqminnorm(matrix: Any, targets: Any, tolerance: Any = None) -> Any:
    """lsqminnorm(A, B), lsqminnorm(A, B, tol): the least-squares solution of least norm."""
    return simplify(as_float(pinv(matrix, tolerance)) @ as_float(targets))


@builtin
def expm(x: Any) -> Any:
    """expm(A): the matrix exponential."""
    from scipy import linalg

    return simplify(linalg.expm(as_square(x)))


@builtin
def logm(x: Any) -> Any:
    """logm(A): the principal matrix logarithm."""
    from scipy import linalg

    return simplify(linalg.logm(as_square(x)))


@builtin
def sqrtm(x: Any) -> Any:
    """sqrtm(A): the principal matrix square root."""
    from scipy import linalg

    return simplify(linalg.sqrtm(as_square(x)))
