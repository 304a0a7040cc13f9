"""Values between known points, in one dimension and two."""

import itertools
import math
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.matlab.arrays.as_numbers import TIMES, as_times, microseconds
from nntoolbox.matlab.mathematics.coordinates import needing_a_plane
from nntoolbox.matlab.numeric_arguments import Builtin, as_float, as_vector, is_vector, row
from nntoolbox.values.arrays import as_count, as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin, named
from nntoolbox.values.formats import describe
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

__all__ = ["griddata", "interp1", "interp1q", "interp2", "makima", "mkpp", "pchip", "ppval", "spline"]


METHODS = ("linear", "nearest", "previous", "next", "spline", "pchip", "cubic", "makima")


def _sorted_samples(x: AnyArray, y: AnyArray) -> tuple[AnyArray, AnyArray]:
    if len(x) != len(y):
        raise ShapeError(f"there must be one value for each of the {len(x)} sample points, not {len(y)}")
    order = x.argsort()
    if len(x) < 2 or not (np.diff(x[order]) > 0).all():
        raise InvalidValueError("interpolation needs two or more sample points, all different and none NaN; see unique")
    return x[order], y[order]


def _cubic(x: AnyArray, y: AnyArray, method: str) -> Any:
    from scipy import interpolate

    if method == "makima":
        return interpolate.Akima1DInterpolator(x, y, method="makima")
    return interpolate.CubicSpline(x, y) if method == "spline" else interpolate.PchipInterpolator(x, y)


def interpolated(x: AnyArray, y: AnyArray, queries: AnyArray, method: str) -> AnyArray:
    """A row of values for each query, from the rows of `y`. It extrapolates too."""
    x, y = _sorted_samples(x, y)
    if method not in METHODS[:4]:
        known = ~np.isnan(y).any(1)
        return np.asarray(_cubic(x[known], y[known], method)(queries, extrapolate=True))
    left = (x.searchsorted(queries, "right") - 1).clip(0, len(x) - 2)
    share = ((queries - x[left]) / (x[left + 1] - x[left]))[:, None]
    low, high = y[left], y[left + 1]
    if method == "linear":
        return np.asarray(np.where(share == 0, low, np.where(share == 1, high, low + share * (high - low))))
    takes_high = {"nearest": share >= 0.5, "previous": share >= 1, "next": share > 0}[method]
    is_unknown = np.isnan(share) | ((share < 0) & (method == "previous")) | ((share > 1) & (method == "next"))
    return np.asarray(np.where(is_unknown, math.nan, np.where(takes_high, high, low)))


def _split_at_method(arguments: Sequence[Any], methods: Collection[str]) -> tuple[Sequence[Any], str, Sequence[Any]]:
    """The arguments before the method, the method, and what follows it. Old scripts write '*linear'."""
    for at, each in enumerate(arguments):
        if isinstance(each, str):
            return arguments[:at], as_choice(each.lstrip("*") or "linear", "the method", methods), arguments[at + 1 :]
    return arguments, "linear", ()


@builtin
def interp1(*arguments: Any) -> Any:
    """interp1(x, v, xq), interp1(v, xq), interp1(..., method), interp1(..., method, 'extrap' | value)."""
    if len(arguments) == 5 and is_empty(arguments[3]):
        arguments = (*arguments[:3], "linear", arguments[4])
    (*points, values, queries), method, rest = _split_at_method(arguments, (*METHODS, "v5cubic"))
    method = method.removeprefix("v5")
    if points and isinstance(points[0], TIMES):
        points, queries = [microseconds(points[0])], microseconds(queries, points[0])
    if isinstance(values, TIMES):
        return as_times(interp1(*points, microseconds(values), queries, method, *rest), values)
    (outside,) = rest or [math.nan if method in METHODS[:4] else "extrap"]
    y, at = as_float(values), as_vector(queries)
    y = y.T if len(y) == 1 else y
    x = as_vector(*points) if points else np.arange(1.0, len(y) + 1)
    if method == "cubic" and np.allclose(np.diff(x, 2), 0, atol=1e-9 * np.ptp(x)) and len(x) > 2:
        result, outside = _convolved(x, y, at), outside if rest else math.nan
    else:
        result = interpolated(x, y, at, method)
    if isinstance(outside, str):
        as_choice(outside, "the value outside the samples", ("extrap",))
    else:
        result[(at < x.min()) | (at > x.max())] = outside
    shape = as_2d(queries).shape
    return simplify(
        result if y.shape[1] > 1 and is_vector(as_2d(queries)) else result.reshape((*shape, y.shape[1]), order="F")
    )


def _cubic_taps(x: AnyArray, queries: AnyArray) -> list[tuple[AnyArray, AnyArray]]:
    """The index and the weight of each of the four samples that `_convolved` uses for a query. `x` rises."""
    count = min(len(x), 4)
    first = (x.searchsorted(queries, "right") - 2).clip(0, len(x) - count)
    # A series that is 1 at every fourth sample is 1 at just one of the four, so it gives that one's weight.
    weights = _convolved(x, np.eye(count)[np.arange(len(x)) % count], queries)
    return [(first + (tap - first) % count, weights[..., tap]) for tap in range(count)]


def _convolved(x: AnyArray, y: AnyArray, queries: AnyArray) -> AnyArray:
    """Cubic convolution (Keys 1981), which on even spacing is the Hermite spline with central slopes."""
    from scipy.interpolate import CubicHermiteSpline

    x, y = _sorted_samples(x, y)
    return np.asarray(CubicHermiteSpline(x, y, np.gradient(y, x, axis=0, edge_order=2))(queries))


def _piecewise(name: str) -> Builtin:
    def piecewise(x: Any, y: Any, queries: Any = None) -> Any:
        points, values = as_vector(x), as_float(y)
        values = values.reshape(-1, 1) if is_vector(values) else values.T
        if name == "spline" and len(values) == len(points) + 2:
            from scipy.interpolate import CubicSpline

            curve = CubicSpline(*_sorted_samples(points, values[1:-1]), bc_type=((1, values[0]), (1, values[-1])))
        else:
            curve = _cubic(*_sorted_samples(points, values), name)
        pieces = mkpp(curve.x, curve.c.reshape(4, -1).T, values.shape[1])
        return pieces if queries is None else ppval(pieces, queries)

    return builtin(named(piecewise, name, f"{name}(x, y, xq), pp = {name}(x, y): piecewise cubic interpolation."))


spline = _piecewise("spline")
pchip = _piecewise("pchip")
makima = _piecewise("makima")


@builtin
def mkpp(breaks: Any, coefficients: Any, dim: Any = 1) -> Struct:
    """mkpp(breaks, coefs), mkpp(breaks, coefs, d): a piecewise polynomial."""
    ends, table = as_vector(breaks).copy(), as_float(coefficients).copy()
    return Struct(
        form="pp", breaks=row(ends), coefs=simplify(table), pieces=len(ends) - 1, order=table.shape[1], dim=dim
    )


@builtin
def ppval(pieces: Struct, queries: Any) -> Any:
    """ppval(pp, xq): the value of a piecewise polynomial."""
    from scipy.interpolate import PPoly

    if not (isinstance(pieces, Struct) and {"breaks", "coefs", "order", "dim"} <= set(vars(pieces))):
        raise InvalidTypeError(f"ppval takes what spline, pchip or mkpp gives, not {describe(pieces)}")
    dim = as_count(pieces.dim, "dim")
    values = PPoly(as_float(pieces.coefs).T.reshape(int(pieces.order), -1, dim), as_vector(pieces.breaks))(
        as_float(queries)
    )
    return simplify(values[..., 0] if dim == 1 else values.reshape(-1, dim).T)


def _query_grid(x: Any, y: Any) -> list[AnyArray]:
    """A row and a column, whichever is which, span a grid with x across."""
    across, down = as_float(x), as_float(y)
    if across.shape[1:] == down.shape[:-1] == (1,) and min(across.size, down.size) > 1:
        across, down = across.T, down.T
    return list(np.broadcast_arrays(across, down))


@builtin
def interp2(*arguments: Any) -> Any:
    """interp2(X, Y, V, Xq, Yq), interp2(V, Xq, Yq), interp2(V, k), interp2(..., method, outside)."""
    from scipy.interpolate import RectBivariateSpline, RegularGridInterpolator

    given, method, rest = _split_at_method(arguments, ("linear", "nearest", "spline", "cubic", "bilinear", "bicubic"))
    method = method.removeprefix("bi")
    values = as_float(given[2 if len(given) == 5 else 0])
    y, x = (np.arange(1.0, length + 1) for length in values.shape)
    if len(given) == 5:
        x, y = as_float(given[0]), as_float(given[1])
        x, y = x.ravel() if is_vector(x) else x[0], y.ravel() if is_vector(y) else y[:, 0]
    if len(given) <= 2:
        step = 0.5 ** as_number(given[1] if given[1:] else 1, "k")
        given = [np.arange(1, len(x) + step / 2, step)[None], np.arange(1, len(y) + step / 2, step)[:, None]]
    xq, yq = _query_grid(*given[-2:])
    y, values = _sorted_samples(y, values)
    x, values = _sorted_samples(x, values.T)
    if method == "spline":
        box = min(x[0], xq.min()), max(x[-1], xq.max()), min(y[0], yq.min()), max(y[-1], yq.max())
        result = RectBivariateSpline(x, y, values, box, min(len(x) - 1, 3), min(len(y) - 1, 3)).ev(xq, yq)
    elif method == "cubic":
        taps = itertools.product(_cubic_taps(x, xq), _cubic_taps(y, yq))
        result = sum(across * down * values[i, j] for (i, across), (j, down) in taps)
    else:  # Mirrored, since SciPy's nearest takes the lower of two and MATLAB's the upper.
        result = RegularGridInterpolator((-x, -y), values, method, False, None)((-xq, -yq))
    (outside,) = rest or [result if method == "spline" else math.nan]
    return simplify(np.where((xq < x[0]) | (xq > x[-1]) | (yq < y[0]) | (yq > y[-1]), outside, result))


@builtin(outputs="several")
def griddata(x: Any, y: Any, v: Any, xq: Any, yq: Any, method: Any = "linear", *, nargout: int = 1) -> Outputs:
    """vq = griddata(x, y, v, xq, yq, 'linear' | 'nearest' | 'cubic' | 'v4'), [Xq, Yq, vq] = griddata(...)."""
    from scipy import interpolate

    if not is_vector(as_2d(v)) and is_vector(as_2d(x)):
        x, y = np.meshgrid(as_vector(x), as_vector(y))
    places, owners = np.unique(as_vector(x) + 1j * as_vector(y), return_inverse=True)
    values, (across, down) = np.bincount(owners, as_vector(v)) / np.bincount(owners), _query_grid(xq, yq)
    method = as_choice(method, "the method", ("linear", "nearest", "cubic", "v4"))
    if method == "v4":  # The biharmonic spline (Sandwell 1987).

        def green(points: AnyArray) -> AnyArray:
            distance = np.abs(points[..., None] - places)
            return np.where(distance > 0, distance**2 * (np.log(distance) - 1), 0)

        result = green(across + 1j * down) @ np.linalg.solve(green(places), values)
    else:
        with needing_a_plane("griddata"):
            result = interpolate.griddata((places.real, places.imag), values, (across, down), method)
    return tuple(map(simplify, (result,) if nargout <= 1 else (across.copy(), down.copy(), result)))


@builtin
def interp1q(x: Any, y: Any, queries: Any) -> Any:
    """interp1q(x, v, xq): linear interp1."""
    return interp1(x, y, queries)
