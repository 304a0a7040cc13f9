"""Eigenvalues and the decompositions of a matrix, from LAPACK."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.linear_algebra.matrix_functions import as_square, count_significant
from nntoolbox.matlab.numeric_arguments import as_float, as_vector, column, require_no_text, row
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.options import as_choice, split_flags

__all__ = ["chol", "eig", "eigs", "hess", "lu", "null", "qr", "rref", "schur", "svd", "svds"]


def _eigenpairs(matrix: AnyArray, weight: AnyArray | None = None) -> tuple[AnyArray, AnyArray]:
    from scipy import linalg

    is_hermitian = all(each is None or np.array_equal(each, each.conj().T) for each in (matrix, weight))
    if is_hermitian and (weight is None or np.linalg.eigvalsh(weight)[0] > 0):
        values, vectors = linalg.eigh(matrix, weight, lower=False, driver="evd" if weight is None else "gvd")
        return values, vectors
    values, vectors = linalg.eig(matrix, weight)
    return values, vectors if weight is None else vectors / (np.abs(vectors.real) + np.abs(vectors.imag)).max(0)


@builtin(outputs="several")
def eig(x: Any, *options: Any, nargout: int = 1) -> Outputs:
    """e = eig(A), [V, D, W] = eig(A), eig(A, B), eig(..., 'vector' | 'matrix'): W holds the left eigenvectors."""
    weights, flags = split_flags(options, ("vector", "matrix", "balance", "chol"))
    values, vectors = _eigenpairs(as_square(x), *map(as_square, weights))
    is_vector = "vector" in flags or (nargout <= 1 and "matrix" not in flags)
    result = column(values) if is_vector else simplify(np.diag(values))
    if nargout <= 2:
        return (result,) if nargout <= 1 else (simplify(vectors), result)
    left = np.linalg.inv(as_square(weights[0]) @ vectors if weights else vectors).conj().T
    return simplify(vectors), result, simplify(left / np.linalg.norm(left, axis=0))


@builtin(outputs="several", options=["Tolerance", "MaxIterations", "SubspaceDimension", "Display"])
def eigs(
    x: Any, count: Any = 6, which: Any = "largestabs", settings: Any = None, *, nargout: int = 1, **tuning: Any
) -> Outputs:
    """eigs(A), eigs(A, k), [V, D] = eigs(A, k, 'largestabs' | 'smallestabs' | 'largestreal' | 'smallestreal').

    A number in place of the text asks for the eigenvalues nearest to it. They are exact, so a struct of options
    changes nothing, nor do Tolerance, MaxIterations, SubspaceDimension and Display.
    """
    require_no_text(eigs, settings)
    values, vectors = _eigenpairs(as_square(x))
    keys = {
        "largestabs": -abs(values),
        "smallestabs": abs(values),
        "largestreal": -values.real,
        "smallestreal": values.real,
    }
    keys |= dict(zip(("lm", "sm", "la", "sa"), keys.values()))
    key = keys[as_choice(which, "the eigenvalues", keys)] if isinstance(which, str) else abs(values - which)
    order = key.argsort(kind="stable")[: as_count(count, "k")]
    return (column(values[order]),) if nargout <= 1 else (simplify(vectors[:, order]), simplify(np.diag(values[order])))


@builtin(outputs="several")
def svd(x: Any, *options: Any, nargout: int = 1) -> Outputs:
    """s = svd(A), [U, S, V] = svd(A), svd(A, 'econ'), svd(A, 0): A is U * S * V'."""
    array = as_float(x)
    zero, flags = split_flags(options, ("econ",))
    if nargout <= 1:
        return (column(np.linalg.svd(array, compute_uv=False)),)
    left, values, right = np.linalg.svd(array, full_matrices=not (flags or (zero and len(array) > array.shape[1])))
    middle = np.zeros((left.shape[1], len(right)), values.dtype)
    np.fill_diagonal(middle, values)
    return simplify(left), simplify(middle), simplify(right.conj().T)


@builtin(outputs="several")
def svds(x: Any, count: Any = 6, *, nargout: int = 1) -> Outputs:
    """s = svds(A, k), [U, S, V] = svds(A, k): the k largest singular values."""
    left, values, right = np.linalg.svd(as_float(x), full_matrices=False)
    k = as_count(count, "k")
    if nargout <= 1:
        return (column(values[:k]),)
    return simplify(left[:, :k]), simplify(np.diag(values[:k])), simplify(right[:k].conj().T)


@builtin(outputs="several")
def qr(x: Any, *options: Any, nargout: int = 1) -> Outputs:
    """R = qr(A), [Q, R] = qr(A), [Q, R, P] = qr(A), qr(A, 'econ' | 0 | 'vector'): A * P is Q * R."""
    from scipy import linalg

    zero, flags = split_flags(options, ("econ", "vector", "matrix"))
    q, r, *orders = linalg.qr(as_float(x), mode="economic" if zero or "econ" in flags else "full", pivoting=nargout > 2)
    pivots = [row(each + 1.0) if zero or "vector" in flags else np.eye(len(each))[:, each] for each in orders]
    return tuple(map(simplify, (r,) if nargout <= 1 else (q, r, *pivots)))


@builtin(outputs="several")
def lu(x: Any, form: Any = "matrix", *, nargout: int = 1) -> Outputs:
    """[L, U] = lu(A), [L, U, P] = lu(A), lu(A, 'vector'): P * A is L * U."""
    from scipy import linalg

    array = as_float(x)
    permutation, lower, upper = linalg.lu(array)
    if nargout <= 1:
        packed = np.zeros_like(array)
        packed[: len(upper)] = upper
        packed[:, : len(upper)] += np.tril(lower, -1)
        return (simplify(packed),)
    order = (
        permutation.T if as_choice(form, "the form", ("matrix", "vector")) == "matrix" else permutation.argmax(0) + 1.0
    )
    return simplify(permutation @ lower if nargout == 2 else lower), simplify(upper), simplify(order)


@builtin(outputs="several")
def chol(x: Any, triangle: Any = "upper", *, nargout: int = 1) -> Outputs:
    """chol(A), chol(A, 'lower'), [R, p] = chol(A): A is R' * R; p is 0 if A is positive definite."""
    from scipy.linalg import get_lapack_funcs

    array = as_square(x)
    factor, failed = get_lapack_funcs("potrf", (array,))(
        array, as_choice(triangle, "the triangle", ("upper", "lower")) == "lower"
    )
    if failed and nargout <= 1:
        raise InvalidValueError("chol needs a positive definite matrix; [R, p] = chol(A) tests for one")
    return simplify(factor[: failed - 1, : failed - 1] if failed else factor), float(failed)


@builtin(outputs="several")
def schur(x: Any, form: Any = "real", *, nargout: int = 1) -> Outputs:
    """T = schur(A), [U, T] = schur(A), schur(A, 'complex'): A is U * T * U'."""
    from scipy import linalg

    triangle, unitary = map(simplify, linalg.schur(as_square(x), as_choice(form, "the form", ("real", "complex"))))
    return (triangle,) if nargout <= 1 else (unitary, triangle)


@builtin(outputs="several")
def hess(x: Any, *, nargout: int = 1) -> Outputs:
    """H = hess(A), [P, H] = hess(A): the Hessenberg form; A is P * H * P'."""
    from scipy import linalg

    form, unitary = map(simplify, linalg.hessenberg(as_square(x).copy(), calc_q=True))
    return (form,) if nargout <= 1 else (unitary, form)


@builtin(outputs="several")
def rref(x: Any, tolerance: Any = None) -> Outputs:
    """[R, pivots] = rref(A), rref(A, tol): the reduced row echelon form."""
    array = as_float(x).copy()
    if tolerance is None:
        tolerance = max(array.shape) * np.spacing(np.abs(array).sum(1).max(initial=0))
    pivots: list[float] = []
    for across in range(array.shape[1]):
        down = len(pivots)
        sizes = np.abs(array[down:, across])
        if sizes.max(initial=0) <= tolerance:
            array[down:, across] = 0
            continue
        best = down + sizes.argmax()
        pivot_row = array[best] / array[best, across]
        array[best] = array[down]
        array -= np.outer(array[:, across], pivot_row)
        array[down] = pivot_row
        pivots.append(across + 1.0)
    return simplify(array), row(pivots)


@builtin(size_varies=True)
def null(x: Any, tolerance: Any = None) -> Any:
    """null(A), null(A, tol): an orthonormal basis of the null space. null(A, 'r'): the basis that rref gives."""
    array = as_float(x)
    if not isinstance(tolerance, str):
        _, values, right = np.linalg.svd(array)
        return simplify(right[count_significant(values, array.shape, tolerance) :].conj().T)
    as_choice(tolerance, "the kind of basis", ("rational",))
    reduced, pivots = rref(array, nargout=2)
    bound, basis = as_vector(pivots).astype(np.intp) - 1, np.eye(array.shape[1], dtype=array.dtype)
    basis[bound] -= as_2d(reduced)[: len(bound)]
    return simplify(np.delete(basis, bound, 1))
