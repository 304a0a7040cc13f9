"""Gradients, integrals and ordinary differential equations."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.language.function_handles import call, function_named
from nntoolbox.matlab.numeric_arguments import (
    Builtin,
    as_float,
    as_option,
    as_pairs,
    as_vector,
    column,
    is_vector,
    named,
    require_silence,
    row,
    with_axis,
)
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arguments import as_fields
from nntoolbox.values.arrays import as_number, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.struct import Struct

__all__ = [
    "cumtrapz",
    "dblquad",
    "del2",
    "deval",
    "gradient",
    "integral",
    "integral2",
    "ode15s",
    "ode23",
    "ode23s",
    "ode45",
    "ode113",
    "odeset",
    "optimset",
    "quad",
    "quadgk",
    "quadl",
    "quadv",
    "statset",
    "trapz",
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


def as_function(function: Any, *extra: Any) -> Builtin:
    """A handle or a name, as a function of one output that is also given the `extra` arguments."""
    found = function_named(function)
    return lambda *arguments: call(found, *arguments, *extra)


@builtin
def integral(function: Any, start: Any, stop: Any, *options: Any) -> Any:
    """integral(f, a, b), integral(..., 'AbsTol' | 'RelTol' | 'ArrayValued', v): by adaptive quadrature."""
    from scipy.integrate import quad_vec

    given, f = as_pairs(options, abstol=1e-10, reltol=1e-6, arrayvalued=False), as_function(function)
    ends = as_number(start, "a"), as_number(stop, "b")
    value, error = quad_vec(lambda x: as_float(f(float(x))), *ends, given["abstol"], given["reltol"] / 100, limit=650)
    if not error <= max(given["abstol"], given["reltol"] * np.linalg.norm(value)):
        advise(f"the integral may not exist: its error may be as large as {error:.1e}")
    return simplify(value)


quadgk = integral


@builtin(effects=["calls"], bare=True)
def quad(function: Any, start: Any, stop: Any, tolerance: Any = None) -> Any:
    """quad(f, a, b), quad(f, a, b, tol), and likewise quadl and quadv: the older forms of integral."""
    return integral(function, start, stop, *() if is_empty(tolerance) else ("AbsTol", tolerance))


quadl = quadv = quad


@builtin(bare=True)
def integral2(function: Any, left: Any, right: Any, bottom: Any, top: Any, *options: Any) -> Any:
    """integral2(f, xmin, xmax, ymin, ymax): a double integral; ymin and ymax may be functions of x."""

    def across(x: float) -> Any:
        ends = [call(end, x) if callable(end) else end for end in (bottom, top)]
        return integral(lambda y: call(function_named(function), x, y), ends[0], ends[1], *options)

    return integral(across, left, right, *options)


dblquad = integral2


def option_struct(name: str, known: str) -> Builtin:
    names = {each.lower(): each for each in known.split()}

    def options(*arguments: Any) -> Struct:
        skipped = len(arguments) % 2  # An older struct comes first, or the name of the solver.
        before = as_fields(arguments[0], "the options") if skipped and isinstance(arguments[0], Struct) else {}
        pairs = zip(arguments[skipped::2], arguments[skipped + 1 :: 2])
        given = Struct(before | {names[as_option(key, names)]: value for key, value in pairs})
        require_silence(vars(given).get("Display", "off"))
        return given

    return named(options, f"{name}('Name', value, ...), {name}(options, 'Name', value, ...): a solver's options.")


odeset = option_struct("odeset", "RelTol AbsTol MaxStep InitialStep Refine")
statset = option_struct("statset", "Display MaxIter")
# Algorithm and LargeScale choose the way to a minimum, and each solver here has one way.
SOLVER_OPTIONS = (
    "Display TolX TolFun MaxIter MaxFunEvals Algorithm LargeScale "
    "StepTolerance FunctionTolerance OptimalityTolerance MaxIterations MaxFunctionEvaluations"
)
optimset = option_struct("optimset", SOLVER_OPTIONS)


def _ode(name: str, method: str, refine: int = 1) -> Builtin:
    def solve(function: Any, span: Any, start: Any, options: Any = None, *extra: Any, nargout: int = 1) -> Outputs:
        from scipy.integrate import solve_ivp

        given, times, f = as_fields(options, "the options"), as_vector(span), as_function(function, *extra)
        solution = solve_ivp(
            lambda t, y: as_vector(f(float(t), column(y.copy()))),
            times[[0, -1]],
            as_vector(start),
            method,
            dense_output=True,
            rtol=given.get("RelTol", 1e-3),
            atol=as_vector(given.get("AbsTol", 1e-6)).squeeze(),
            max_step=given.get("MaxStep", abs(times[-1] - times[0]) / 10),
            first_step=given.get("InitialStep"),
        )
        if not solution.success or not math.isfinite(np.abs(solution.y).max()):
            raise InvalidValueError(f"{name} could not go past t = {solution.t[-1]:g}; the solution may be unbounded")
        if nargout <= 1:
            return (Struct(solver=name, x=row(solution.t), y=solution.y, interpolant=solution.sol),)
        if len(times) == 2:
            steps = len(solution.t) - 1
            places = np.linspace(0, steps, steps * int(given.get("Refine", refine)) + 1)
            times = np.interp(places, range(steps + 1), solution.t)
        return column(times.copy()), simplify(solution.sol(times).T)

    forms = f"{name}(f, tspan, y0, options): [t, y] for y' = f(t, y), or one struct for deval."
    return builtin(named(solve, forms), outputs="several")


ode45 = _ode("ode45", "RK45", 4)
ode23 = _ode("ode23", "RK23")
ode113 = _ode("ode113", "LSODA")
ode15s = _ode("ode15s", "BDF")
ode23s = _ode("ode23s", "Radau")


@builtin
def deval(solution: Struct, times: Any) -> Any:
    """deval(sol, t): the solution of an ODE at those times, one a column."""
    at, known = as_vector(times), as_2d(solution.x)
    if at.min() < known.min() or at.max() > known.max():
        raise InvalidValueError(f"the solution is known only from {known.min():g} to {known.max():g}")
    return simplify(solution.interpolant(at))


@builtin
def del2(x: Any, spacing: Any = 1) -> Any:
    """del2(U), del2(U, h): a quarter of the discrete Laplacian of a matrix, extrapolated to the edges."""
    array = as_float(x)
    total = np.zeros_like(array)
    for axis in np.flatnonzero(np.array(array.shape) > 2).tolist():
        edges = [(int(each == axis),) * 2 for each in range(array.ndim)]
        total += np.pad(np.diff(array, 2, axis), edges, "reflect", reflect_type="odd")
    return simplify(total / (2 * array.ndim * as_number(spacing, "h") ** 2))
