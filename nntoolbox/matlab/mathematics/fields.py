"""Values on a grid: interpolation in any number of dimensions, and derivatives of a vector field."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError
from nntoolbox.matlab.numeric_arguments import aligned, as_float, as_vector, is_vector, with_axis
from nntoolbox.values.arrays import as_count, as_number
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice

__all__ = ["curl", "divergence", "interp3", "interpft", "interpn"]


def _ticks(grid: AnyArray, axis: int) -> AnyArray:
    """The places along one axis, from a vector of them or a full grid."""
    return grid.ravel() if is_vector(grid) else np.moveaxis(grid, axis, 0).reshape(grid.shape[axis], -1)[:, 0]


def _interpolator(ticks: list[AnyArray], values: AnyArray, method: str, outside: Any) -> Any:
    from scipy import interpolate
    from scipy.sparse.linalg import spsolve

    fill = as_number(outside[0], "the value outside") if outside else None if method == "spline" else math.nan
    way: dict[str, Any] = {"method": "cubic", "solver": spsolve} if method == "spline" else {"method": method}
    return interpolate.RegularGridInterpolator(ticks, values, bounds_error=False, fill_value=fill, **way)


def _on_grid(function: str, arguments: tuple[Any, ...], is_meshgrid: bool) -> Any:
    end = next((at for at, each in enumerate(arguments) if isinstance(each, str)), len(arguments))
    arrays, (method, *outside) = [as_float(each) for each in arguments[:end]], arguments[end:] or ["linear"]
    method = as_choice(method, "the method", ("linear", "nearest", "spline"))
    has_grid = len(arrays) % 2 == 1 and arrays[0].ndim != len(arrays) - 1
    n = len(arrays) // 2 if has_grid else len(arrays) - 1
    if n < 2 or arrays[-n - 1].ndim != n:
        raise InvalidTypeError(f"{function} needs V, perhaps after its grid, and then a query for each dimension")
    values, queries, order = arrays[-n - 1], arrays[-n:], [1, 0, *range(2, n)] if is_meshgrid else list(range(n))
    ticks = [_ticks(arrays[order[at]], at) if has_grid else np.arange(1.0, values.shape[at] + 1) for at in range(n)]
    if len({each.shape for each in queries if each.size > 1}) > 1 and all(map(is_vector, queries)):
        queries = list(np.meshgrid(*queries, indexing="xy" if is_meshgrid else "ij"))
    table = _interpolator(ticks, values, method, outside)
    return simplify(table(tuple(np.broadcast_arrays(*aligned(*(queries[at] for at in order))))))


@builtin
def interp3(*arguments: Any) -> Any:
    """interp3(X, Y, Z, V, Xq, Yq, Zq), interp3(V, Xq, Yq, Zq), interp3(..., 'nearest' | 'spline', outside)."""
    return _on_grid("interp3", arguments, is_meshgrid=True)


@builtin
def interpn(*arguments: Any) -> Any:
    """interpn(X1, X2, ..., V, Xq1, Xq2, ..., 'nearest' | 'spline', outside): as interp3, on ndgrid's grid."""
    return _on_grid("interpn", arguments, is_meshgrid=False)


@builtin
def interpft(x: Any, count: Any, dim: Any = None) -> Any:
    """interpft(x, n), interpft(x, n, dim): a periodic signal at n evenly spaced points, by Fourier's method."""
    from scipy.signal import resample

    (array, axis), n = with_axis(as_float(x), dim), as_count(count, "n", 1)
    step = math.ceil(array.shape[axis] / n)
    return simplify(resample(array, n * step, axis=axis).take(range(0, n * step, step), axis))


def _planar(function: str, arguments: tuple[Any, ...]) -> list[Any]:
    """The slopes of U and of V, each down and across."""
    if len(arguments) not in (2, 4):
        raise InvalidTypeError(f"{function} takes a field in a plane here: (U, V) or (X, Y, U, V)")
    *grid, u, v = map(as_float, arguments)
    ticks = [as_vector(_ticks(each, axis)) for axis, each in enumerate(grid[::-1])]
    return [np.gradient(each, *ticks) for each in (u, v)]


@builtin
def divergence(*arguments: Any) -> Any:
    """divergence(U, V), divergence(X, Y, U, V): of a field in a plane."""
    u, v = _planar("divergence", arguments)
    return u[1] + v[0]


@builtin(outputs="several")
def curl(*arguments: Any, nargout: int = 1) -> Outputs:
    """[curlz, rate] = curl(X, Y, U, V), rate = curl(U, V): the curl of a field in a plane, and half of it."""
    u, v = _planar("curl", arguments)
    return (v[1] - u[0], (v[1] - u[0]) / 2)[nargout < 2 :]
