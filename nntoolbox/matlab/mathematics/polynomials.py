"""Polynomials, as rows of coefficients with the highest power first."""

from typing import Any

import numpy as np

from nntoolbox.engine.least_squares import basic_solution
from nntoolbox.errors import ShapeError
from nntoolbox.matlab.linear_algebra.matrix_functions import as_square
from nntoolbox.matlab.numeric_arguments import as_float, as_vector, column, is_vector, oriented_as, row
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import as_2d, simplify
from nntoolbox.values.struct import Struct

__all__ = ["deconv", "poly", "polyder", "polyfit", "polyint", "polyval", "polyvalm", "roots"]


@builtin(outputs="several")
def polyfit(x: Any, y: Any, degree: Any, *, nargout: int = 1) -> Outputs:
    """[p, S, mu] = polyfit(x, y, n): the least-squares polynomial; with mu, in (x - mu(1)) / mu(2)."""
    points, values, terms = as_vector(x), as_vector(y)[:, None], as_count(degree, "the degree") + 1
    if len(points) != len(values):
        raise ShapeError(f"polyfit needs as many x as y, not {len(points)} and {len(values)}")
    scaling = (points.mean(), points.std(ddof=1)) if nargout > 2 else (0, 1)
    powers = np.vander((points - scaling[0]) / scaling[1], terms)
    q, r = np.linalg.qr(powers)
    if not (np.isfinite(r).all() and np.isfinite(values).all()):
        coefficients = np.full((terms, 1), np.nan)
    elif len(np.unique(points)) < terms:
        advise("polyfit's polynomial is not unique: its degree is not below the number of different points")
        coefficients = basic_solution(r, q.conj().T @ values)
    else:
        coefficients = np.linalg.solve(r, q.conj().T @ values)
    misfit = float(np.linalg.norm(values - powers @ coefficients))
    return row(coefficients), Struct(R=simplify(r), df=max(len(points) - terms, 0), normr=misfit), column(scaling)


@builtin(outputs="several")
def polyval(p: Any, x: Any, fit: Any = None, scaling: Any = (0, 1), *, nargout: int = 1) -> Outputs:
    """polyval(p, x), [y, delta] = polyval(p, x, S), polyval(p, x, S, mu): the value, and its standard error."""
    (centre, scale), coefficients = as_vector(scaling).tolist(), as_vector(p)
    points = (as_float(x) - centre) / scale
    values = np.full(points.shape, coefficients[:1].sum())
    for coefficient in coefficients[1:]:
        values = values * points + coefficient
    if nargout <= 1 or not isinstance(fit, Struct):
        return (simplify(values),)
    leverage = np.linalg.solve(as_2d(fit.R).T, np.vander(points.ravel(), len(coefficients)).T) ** 2
    return simplify(values), simplify(np.sqrt((1 + leverage.sum(0)) / fit.df).reshape(points.shape) * fit.normr)


@builtin
def polyvalm(p: Any, x: Any) -> Any:
    """polyvalm(p, A): the polynomial of a square matrix."""
    matrix = as_square(x)
    values = np.zeros_like(matrix)
    for coefficient in as_vector(p):
        values = values @ matrix + coefficient * np.eye(len(matrix))
    return simplify(values)


@builtin(size_varies=True)
def roots(p: Any) -> Any:
    """roots(p): the roots, as a column."""
    found = np.roots(as_vector(p))
    zero_count = len(found) - len(np.trim_zeros(found, "b"))
    return column(np.roll(found, zero_count))


@builtin
def poly(x: Any) -> Any:
    """poly(r): the polynomial with those roots. poly(A): the characteristic polynomial."""
    array = as_float(x)
    return row(np.poly(array.ravel() if is_vector(array) or not array.size else array))


@builtin(outputs="several", size_varies=True)
def polyder(p: Any, q: Any = 1, *, nargout: int = 1) -> Outputs:
    """polyder(p), polyder(p, q), [n, d] = polyder(p, q): the derivative of p, of the product, or of p / q."""
    a, b = as_vector(p), as_vector(q)
    if nargout <= 1:
        results = [np.polyder(np.convolve(a, b))]
    else:
        results = [np.polysub(np.polymul(np.polyder(a), b), np.polymul(a, np.polyder(b))), np.convolve(b, b)]
    return tuple(row(np.trim_zeros(each, "f")) if each.any() else 0.0 for each in results)


@builtin
def polyint(p: Any, constant: Any = 0) -> Any:
    """polyint(p), polyint(p, k): the integral, with the constant k."""
    return row(np.polyint(as_vector(p), k=constant))


@builtin(outputs="several")
def deconv(dividend: Any, divisor: Any) -> Outputs:
    """[q, r] = deconv(b, a): polynomial division; b is conv(a, q) + r."""
    b, a = as_vector(dividend), as_vector(divisor)
    quotient = np.polydiv(b, a)[0]
    return oriented_as(quotient, dividend), oriented_as(b - np.convolve(a, quotient)[-len(b) :], dividend)
