"""The operators of linear algebra."""

from typing import Any

import numpy as np
from numpy import ndarray

from nntoolbox.engine.least_squares import basic_solution
from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.matlab.language.elementwise import NUMBERS, operand, operated, power, quietly, rdivide, times
from nntoolbox.runtime.advice import advise
from nntoolbox.runtime.memory import require_memory
from nntoolbox.runtime.state import is_silenced
from nntoolbox.values.builtin import builtin
from nntoolbox.values.classes import DOUBLE, arithmetic_class, converted, defined
from nntoolbox.values.formats import size_text
from nntoolbox.values.model import AnyArray, String, as_2d, is_object_array, like, simplify

__all__ = ["ctranspose", "mldivide", "mpower", "mrdivide", "mtimes", "transpose"]

_product = quietly(np.dot)
_SMALL = 10_000
_FEW_UNKNOWNS = 32  # For those, an inverse tells the condition, which spares the half second of importing SciPy.


def _is_scalar(value: Any) -> bool:
    return type(value) in NUMBERS or as_2d(value).size == 1


def _matrices(a: Any, b: Any, symbol: str) -> tuple[AnyArray, AnyArray]:
    x, y = operand(a, symbol), operand(b, symbol)
    if x.ndim > 2 or y.ndim > 2:
        raise ShapeError(f"{symbol} needs matrices, not {size_text(x.shape)} and {size_text(y.shape)}; use .{symbol}")
    dtype = arithmetic_class(x.dtype, y.dtype)
    if dtype.kind in "iu":
        raise InvalidTypeError(f"{symbol} of two matrices does not take {dtype}; convert them with double")
    return converted(x, dtype), converted(y, dtype)


@builtin(bare=True)
def mtimes(a: Any, b: Any) -> Any:
    """mtimes(a, b): a * b, the matrix product unless one is a scalar."""
    if type(a) in NUMBERS:
        if type(b) in NUMBERS:
            return float(a) * b
        if type(b) is ndarray:
            return times(a, b)
    if type(a) is type(b) is ndarray and a.dtype is b.dtype is DOUBLE and a.ndim == b.ndim == 2 and len(a) < _SMALL:
        try:
            product = a.dot(b) if is_silenced() else _product(a, b)
            return product.item() if product.size == 1 else product
        except ValueError:
            pass  # The long way gives the message.
    if (type(a) is ndarray and type(b) in NUMBERS) or complex in (type(a), type(b)):
        return times(a, b)
    if (result := operated("*", a, b)) is not None:
        return result
    if _is_scalar(b) or _is_scalar(a):
        return times(a, b)
    x, y = _matrices(a, b, "*")
    if x.shape[1] != len(y):
        hint = "For a product element by element, use .*" if x.shape == y.shape else "Is a transpose missing?"
        raise ShapeError(f"a {size_text(x.shape)} matrix cannot be multiplied by a {size_text(y.shape)} one. {hint}")
    require_memory(len(x) * y.shape[1], "this product", "Is a transpose missing?")
    return simplify(_product(x, y))


def _is_well_conditioned(x: AnyArray) -> bool:
    try:
        return bool(np.abs(x).sum() * np.abs(np.linalg.inv(x)).sum() * np.finfo(x.dtype).eps < 1)
    except np.linalg.LinAlgError:
        return False


@quietly
def _solve(x: AnyArray, y: AnyArray) -> AnyArray:
    if 0 < len(x) == x.shape[1] <= _FEW_UNKNOWNS and _is_well_conditioned(x):
        return np.linalg.solve(x, y)
    from scipy import linalg

    solution = np.zeros((x.shape[1], y.shape[1]), x.dtype)
    if not solution.size or not x.size:
        return solution
    if not np.isfinite(x).all():
        return solution + np.nan
    epsilon = np.finfo(x.dtype).eps
    if len(x) == x.shape[1]:
        factor, estimate, solve = linalg.get_lapack_funcs(("getrf", "gecon", "getrs"), (x,))
        factors, pivots, _ = factor(x)
        if not estimate(factors, np.abs(x).sum(axis=0).max())[0] >= epsilon:
            advise("the matrix is singular or nearly so, and the result of the division may be inaccurate")
        return np.asarray(solve(factors, pivots, y)[0])
    return basic_solution(x, y).astype(x.dtype)


@builtin(bare=True)
def mldivide(a: Any, b: Any) -> Any:
    r"""mldivide(A, B): A \ B, the solution of A * X = B, by least squares if A is not square."""
    if (result := operated("\\", a, b)) is not None:
        return result
    if _is_scalar(a):
        return rdivide(b, a)
    x, y = _matrices(a, b, "\\")
    if len(x) != len(y):
        raise ShapeError(f"A \\ B needs as many rows in both, not {size_text(x.shape)} and {size_text(y.shape)}")
    return simplify(_solve(x, y))


@builtin(bare=True)
def mrdivide(a: Any, b: Any) -> Any:
    """mrdivide(B, A): B / A, the solution of X * A = B unless A is a scalar."""
    if type(a) in NUMBERS and type(b) in NUMBERS and b:
        return float(a) / b
    if type(a) is ndarray and type(b) in NUMBERS:
        return rdivide(a, b)
    if (result := operated("/", a, b)) is not None:
        return result
    if _is_scalar(b):
        return rdivide(a, b)
    x, y = _matrices(a, b, "/")
    if x.shape[1] != y.shape[1]:
        sizes = f"{size_text(x.shape)} and {size_text(y.shape)}"
        raise ShapeError(f"B / A needs as many columns in both, not {sizes}. To divide element by element, use ./")
    return simplify(_solve(y.T, x.T).T)


@builtin(bare=True)
def mpower(a: Any, b: Any) -> Any:
    """mpower(a, b): a ^ b, of two scalars or of a scalar and a square matrix."""
    if type(a) in NUMBERS and type(b) in NUMBERS:
        return power(a, b)
    if (result := operated("^", a, b)) is not None:
        return result
    if _is_scalar(a) and _is_scalar(b):
        return power(a, b)
    x, y = _matrices(a, b, "^")
    matrix = y if x.size == 1 else x
    if len(matrix) != matrix.shape[1] or 1 not in (x.size, y.size):
        sizes = f"{size_text(x.shape)} and {size_text(y.shape)}"
        raise ShapeError(f"^ needs a scalar and a square matrix, not {sizes}. For a power of each element, use .^")
    with np.errstate(all="ignore"):
        if y.size == 1 and not y.item().imag and y.item().real % 1 == 0:
            count = int(y.item().real)
            base = x if count >= 0 else _solve(x, np.eye(len(x), dtype=x.dtype))
            return simplify(np.linalg.matrix_power(base, abs(count)).copy())
        if not np.isfinite(matrix).all():
            return matrix * np.nan
        values, vectors = np.linalg.eig(matrix)
        raised = power(a, values) if x.size == 1 else power(values, b)
        return simplify(_solve(vectors.T.astype(complex), (vectors * raised).T.astype(complex)).T)


@builtin(bare=True)
def transpose(a: Any) -> Any:
    """transpose(a): a.'"""
    if type(a) in NUMBERS or isinstance(a, String):
        return a
    if is_object_array(a):
        if not hasattr(type(a), "T"):
            raise ShapeError(f"a {a.matlab_class} has no transpose; take its contents first, as in T{{:, :}}'")
        return a.T
    array = as_2d(defined(a))
    if array.ndim > 2:
        raise ShapeError(f"a {size_text(array.shape)} array has no transpose; use permute")
    return like(array.T.copy("K"), a)


@builtin(bare=True)
def ctranspose(a: Any) -> Any:
    """ctranspose(a): a', which also conjugates."""
    if type(a) is ndarray and a.dtype is DOUBLE and a.ndim == 2:
        return a.T.copy("K")
    result = transpose(a)
    is_complex = isinstance(result, complex | np.generic | ndarray) and np.iscomplexobj(result)
    return result.conjugate() if is_complex else result
