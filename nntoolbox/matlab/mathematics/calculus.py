"""Gradients and integrals."""

from typing import Any

import numpy as np

from nntoolbox.errors import ShapeError
from nntoolbox.matlab.mathematics.solver_options import as_function
from nntoolbox.matlab.numeric_arguments import as_float, as_vector, is_vector, with_axis
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray, simplify

__all__ = [
    "cumtrapz", "dblquad", "del2", "gradient", "integral", "integral2", "quad", "quadgk", "quadl", "quadv", "trapz",
]  # fmt: skip


@builtin(outputs="several")
def gradient(x: Any, *spacings: Any) -> Outputs:
    """gradient(v), gradient(v, h), [dx, dy, ...] = gradient(F, hx, hy, ...): central differences."""
    array = as_float(x)
    axes = [with_axis(array)[1]] if is_vector(array) else [1, 0, *range(2, array.ndim)]
    slopes = []
    for axis, spacing in zip(axes, spacings if len(spacings) > 1 else (spacings or (1,)) * len(axes), strict=True):
        steps = np.gradient(as_vector(spacing)) if np.size(spacing) > 1 else as_vector(spacing)
        change = np.gradient(array, axis=axis) if array.shape[axis] > 1 else np.zeros(array.shape)
        slopes.append(simplify((change.swapaxes(axis, -1) / steps).swapaxes(axis, -1)))
    return tuple(slopes)


def _trapezoids(first: Any, second: Any = None, dim: Any = None) -> tuple[AnyArray, int]:
    """The area of each trapezoid, after a first one of 0."""
    if second is None or (dim is None and np.size(second) == 1):
        first, second, dim = 1, first, second
    (values, axis), x = with_axis(as_float(second), dim), as_float(first)
    y = values.swapaxes(axis, -1)
    if x.size > 1 and is_vector(x) and x.size != y.shape[-1]:
        raise ShapeError(f"there are {x.size} points x, but {y.shape[-1]} values y along that dimension")
    steps = x.item() if x.size == 1 else np.diff(x.ravel() if is_vector(x) else x.swapaxes(axis, -1))
    areas = steps * (y[..., 1:] + y[..., :-1]) / 2
    return np.concatenate([np.zeros_like(y[..., :1]), areas], -1).swapaxes(axis, -1), axis


@builtin
def trapz(*arguments: Any) -> Any:
    """trapz(y), trapz(x, y), trapz(..., dim): the integral by trapezoids."""
    areas, axis = _trapezoids(*arguments)
    return simplify(areas.sum(axis, keepdims=True))


@builtin
def cumtrapz(*arguments: Any) -> Any:
    """cumtrapz(y), cumtrapz(x, y), cumtrapz(..., dim): the running integral by trapezoids."""
    return simplify(np.cumsum(*_trapezoids(*arguments)))


@builtin(effects=["calls"])
def integral(
    function: Any,
    start: Any,
    stop: Any,
    *,
    AbsTol: Any = 1e-10,
    RelTol: Any = 1e-6,
    ArrayValued: Any = False,
    Waypoints: Any = (),
) -> Any:
    """integral(f, a, b, 'AbsTol', t, 'RelTol', t, 'Waypoints', x): by adaptive quadrature.

    f is given one point at a time, so 'ArrayValued' changes nothing.
    """
    from scipy.integrate import quad_vec

    f, ends = as_function(function), (as_number(start, "a"), as_number(stop, "b"))
    absolute, relative, points = as_number(AbsTol, "AbsTol"), as_number(RelTol, "RelTol"), as_vector(Waypoints)
    value, error = quad_vec(
        lambda x: as_float(f(float(x))), *ends, absolute, relative / 100, limit=650, points=points.tolist() or None
    )
    if not error <= max(absolute, relative * float(np.linalg.norm(value))):
        advise(f"the integral may not exist: its error may be as large as {error:.1e}")
    return simplify(value)


quadgk = integral


@builtin(effects=["calls"])
def quad(function: Any, start: Any, stop: Any, tolerance: Any = None, trace: Any = None, *extra: Any) -> Any:
    """quad(f, a, b), quad(f, a, b, tol, [], p1, ...), and likewise quadl and quadv: the older forms of integral."""
    if np.any(trace):
        advise("quad prints no trace of its steps here")
    return integral(as_function(function, *extra), start, stop, AbsTol=1e-10 if is_empty(tolerance) else tolerance)


quadl = quadv = quad


@builtin(effects=["calls"])
def integral2(
    function: Any, left: Any, right: Any, bottom: Any, top: Any, *, AbsTol: Any = 1e-10, RelTol: Any = 1e-6
) -> Any:
    """integral2(f, xmin, xmax, ymin, ymax, 'AbsTol', t, 'RelTol', t): ymin and ymax may be functions of x."""
    f = as_function(function)

    def across(x: float) -> Any:
        low, high = (call(end, x) if callable(end) else end for end in (bottom, top))
        return integral(lambda y: f(x, y), low, high, AbsTol=AbsTol, RelTol=RelTol)

    return integral(across, left, right, AbsTol=AbsTol, RelTol=RelTol)


@builtin(effects=["calls"])
def dblquad(function: Any, left: Any, right: Any, bottom: Any, top: Any, tolerance: Any = None) -> Any:
    """dblquad(f, xmin, xmax, ymin, ymax, tol): the older form of integral2."""
    return integral2(function, left, right, bottom, top, AbsTol=1e-10 if is_empty(tolerance) else tolerance)


@builtin
def del2(x: Any, spacing: Any = 1) -> Any:
    """del2(U), del2(U, h): a quarter of the discrete Laplacian of a matrix, extrapolated to the edges."""
    array = as_float(x)
    total = np.zeros_like(array)
    for axis in np.flatnonzero(np.array(array.shape) > 2).tolist():
        edges = [(int(each == axis),) * 2 for each in range(array.ndim)]
        total += np.pad(np.diff(array, 2, axis), edges, "reflect", reflect_type="odd")
    return simplify(total / (2 * array.ndim * as_number(spacing, "h") ** 2))
