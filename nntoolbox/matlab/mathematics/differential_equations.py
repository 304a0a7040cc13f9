"""Ordinary differential equations."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.mathematics.solver_options import ODE_OPTIONS, as_function, given_options
from nntoolbox.matlab.numeric_arguments import Builtin, as_vector, column, row
from nntoolbox.values.arrays import as_positions
from nntoolbox.values.builtin import Outputs, builtin, named
from nntoolbox.values.formats import describe
from nntoolbox.values.model import as_2d, simplify
from nntoolbox.values.struct import Struct

__all__ = ["deval", "ode15s", "ode23", "ode23s", "ode45", "ode113"]


def _ode(name: str, method: str, refine: int = 1) -> Builtin:
    def solve(function: Any, span: Any, start: Any, options: Any = None, *extra: Any, nargout: int = 1) -> Outputs:
        from scipy.integrate import solve_ivp

        given, times, f = given_options(options, ODE_OPTIONS), as_vector(span), as_function(function, *extra)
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
    return builtin(named(solve, name, forms), outputs="several", effects=["calls"])


ode45 = _ode("ode45", "RK45", 4)
ode23 = _ode("ode23", "RK23")
ode113 = _ode("ode113", "LSODA")
ode15s = _ode("ode15s", "BDF")
ode23s = _ode("ode23s", "Radau")


@builtin
def deval(solution: Any, times: Any, rows: Any = None) -> Any:
    """deval(sol, t), deval(sol, t, rows): the solution of an ODE at those times, one a column."""
    if isinstance(times, Struct):
        solution, times = times, solution
    if not (isinstance(solution, Struct) and "interpolant" in vars(solution)):
        raise InvalidTypeError(f"deval takes the result of sol = ode45(...), not {describe(solution)}")
    at, known = as_vector(times), as_2d(solution.x)
    if at.min() < known.min() or at.max() > known.max():
        raise InvalidValueError(f"the solution is known only from {known.min():g} to {known.max():g}")
    values = solution.interpolant(at)
    return simplify(values if rows is None else values[as_positions(as_vector(rows), "the rows", len(values))])
