"""Convex quadratic programs, by Mehrotra's predictor and corrector (Nocedal and Wright, 2006, section 16.6)."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.linalg import factorise, shifted
from nntoolbox.matlab.numeric_arguments import Builtin
from nntoolbox.matlab.optimisation.quadratic_programs import Program
from nntoolbox.values.model import AnyArray

_MOST_STEPS = 80  # A problem that has a solution takes 10 to 30.
_RIDGE = 1e-11  # Keeps the equations solvable where H is singular, or an equality is repeated.
_RESIDUAL = 1e-9
_LEAST_GAP = 1e-10  # Relative to the objective. Nearer the bounds, rounding spoils the equations.
_AT_BOUND = 1e-11  # A variable this near is put on it, since scripts pick support vectors by alpha > 0.
_SHARE_OF_STEP = 0.995  # Of the way to a bound.


class Inequalities:
    """A * x <= b and the finite bounds, as G * x <= limits. The bounds' rows of G are never built."""

    def __init__(self, a: AnyArray, b: AnyArray, lower: AnyArray, upper: AnyArray) -> None:
        self.a, bounds = a[b < np.inf], np.concatenate([-lower, upper])
        finite = np.flatnonzero(bounds < np.inf)
        self.places, self.signs = finite % len(lower), np.where(finite < len(lower), -1.0, 1.0)
        self.limits = np.concatenate([b[b < np.inf], bounds[finite]])

    def times(self, x: AnyArray) -> AnyArray:
        return np.concatenate([self.a @ x, self.signs * x[self.places]])

    def transposed_times(self, z: AnyArray) -> AnyArray:
        rows, count = self.a.shape
        return np.asarray(z[:rows] @ self.a + np.bincount(self.places, self.signs * z[rows:], count))

    def weighted_square(self, weights: AnyArray) -> AnyArray:
        """G' * diag(weights) * G."""
        rows, count = self.a.shape
        return np.asarray(self.a.T * weights[:rows] @ self.a + np.diag(np.bincount(self.places, weights[rows:], count)))


class Step(NamedTuple):
    x: AnyArray
    is_solution: bool


def _longest_step(values: AnyArray, changes: AnyArray) -> float:
    """The step, of at most 1, that keeps the values from going below 0."""
    return 1 / float(np.max(-changes / values, initial=1))


def _is_convex(h: AnyArray) -> bool:
    rounding = _RESIDUAL * (np.abs(h).max() or 1)
    return bool(np.isfinite(h).all()) and factorise(shifted(h, 1.0, rounding)) is not None


def _newton_step(factors: Any, g: Inequalities, s: AnyArray, z: AnyArray, errors: Any, aim: Any) -> list[AnyArray]:
    """The changes of x, y, s and z that would remove the errors, and bring s .* z to `aim`."""
    from scipy.linalg.lapack import dgetrs

    of_gradient, of_equalities, of_slacks = errors
    pull = (aim + z * of_slacks) / s - z
    right = -np.concatenate([of_gradient + g.transposed_times(pull), of_equalities])
    dx, dy = np.split(dgetrs(*factors[:2], right)[0], [len(of_gradient)])
    moved = g.times(dx)
    return [dx, dy, -of_slacks - moved, pull + z / s * moved]


def _steps(program: Program, tolerance: float) -> Iterator[Step]:
    """y and z are the multipliers of the equalities and the inequalities, and s the inequalities' slacks."""
    from scipy.linalg.lapack import dgetrf

    h, f, lower, upper = program.h, program.f, program.lower, program.upper
    is_fixed = lower == upper  # Such bounds have no inside, so they become equalities.
    a, b = np.vstack([program.a_equal, np.eye(len(h))[is_fixed]]), np.append(program.b_equal, lower[is_fixed])
    g = Inequalities(program.a, program.b, np.where(is_fixed, -np.inf, lower), np.where(is_fixed, np.inf, upper))
    x, y, s = np.zeros(len(h)), np.zeros(len(a)), np.maximum(np.abs(g.limits), 1)
    z = 1 / s
    while np.isfinite(x).all():
        forces = h @ x, f, y @ a, g.transposed_times(z)
        errors = sum(forces), a @ x - b, g.times(x) + s - g.limits
        sizes = np.abs(forces).max() + _RESIDUAL, 1 + np.abs(a) @ np.abs(x), 1 + np.abs(g.limits) + s
        is_feasible = all((np.abs(error) <= _RESIDUAL * size).all() for error, size in zip(errors, sizes))
        gap, small_gap = s @ z, max(tolerance, _LEAST_GAP) * (abs(x @ forces[0]) + abs(x @ f) + _RESIDUAL)
        is_solution = is_feasible and gap <= small_gap
        yield Step(x, is_solution)
        curvature = h + g.weighted_square(z / s) + _RIDGE * np.eye(len(h))
        factors = dgetrf(np.block([[curvature, a.T], [a, -_RIDGE * np.eye(len(a))]]))
        _, _, ds, dz = _newton_step(factors, g, s, z, errors, 0)
        length = min(_longest_step(s, ds), _longest_step(z, dz))
        next_gap = gap * ((s + length * ds) @ (z + length * dz) / (gap or 1)) ** 3
        if not is_solution:  # Closing the gap before the errors are gone would jam the steps against the bounds.
            next_gap = max(next_gap, small_gap / 2)
        dx, dy, ds, dz = _newton_step(factors, g, s, z, errors, next_gap / max(len(s), 1) - ds * dz)
        length = min(_longest_step(_SHARE_OF_STEP * s, ds), _longest_step(_SHARE_OF_STEP * z, dz))
        x, y, s, z = x + length * dx, y + length * dy, s + length * ds, z + length * dz


def interior_solution(program: Program, tolerance: float, most_steps: float, report: Builtin | None) -> Any:
    """Of a balanced program, as SciPy would give it. None if it is not convex, or no solution was found.

    A small gap in the objective can hide a large error in x, so the steps go on while x moves and stays a solution.
    """
    from scipy.optimize import OptimizeResult

    if not _is_convex(program.h):
        return None
    best, count = None, 0
    for x, is_solution in islice(_steps(program, tolerance), int(min(most_steps, _MOST_STEPS)) + 1):
        if best is not None and (not is_solution or np.abs(x - best).max() <= tolerance * np.abs(x).max(initial=1)):
            break
        if report:
            report(x)
        if is_solution:
            best = x
        count += 1
    if best is None:
        return None
    lower, upper = bounds = program.lower, program.upper
    x = np.select([best - lower < _AT_BOUND, upper - best < _AT_BOUND], bounds, best)
    return OptimizeResult(x=x, success=True, nit=count - 1, nfev=count, message="the optimality conditions hold.")
