"""Large convex quadratic programs, by Mehrotra's predictor and corrector (Nocedal and Wright, 2006, section 16.6)."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.values.model import AnyArray

_MOST_STEPS = 80  # A problem that has a solution takes 10 to 30.
_RIDGE = 1e-11  # Keeps the equations solvable where H is singular, or an equality is repeated.
_RESIDUAL = 1e-9
_LEAST_GAP = 1e-10  # Relative to the objective. Nearer the bounds, rounding spoils the equations.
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
    from scipy.linalg.lapack import dpotrf

    return bool(np.isfinite(h).all() and dpotrf(h + _RESIDUAL * np.eye(len(h)))[1] == 0)


def _newton_step(factors: Any, g: Inequalities, s: AnyArray, z: AnyArray, errors: Any, aim: Any) -> list[AnyArray]:
    """The changes of x, y, s and z that would remove the errors, and bring s .* z to `aim`."""
    from scipy.linalg.lapack import dgetrs

    of_gradient, of_equalities, of_slacks = errors
    pull = (aim + z * of_slacks) / s - z
    right = -np.concatenate([of_gradient + g.transposed_times(pull), of_equalities])
    dx, dy = np.split(dgetrs(*factors[:2], right)[0], [len(of_gradient)])
    moved = g.times(dx)
    return [dx, dy, -of_slacks - moved, pull + z / s * moved]


def interior_steps(
    h: AnyArray, f: AnyArray, g: Inequalities, a: AnyArray, b: AnyArray, tolerance: float
) -> Iterator[Step]:
    """Towards the least x' * H * x / 2 + f' * x with A * x = b. There are none if H is not convex.

    y and z are the multipliers of the equalities and the inequalities, and s the inequalities' slacks.
    """
    from scipy.linalg.lapack import dgetrf

    scale = float(np.abs(h).max()) or 1.0
    h, f = h / scale, f / scale
    if not _is_convex(h):
        return
    x, y = np.zeros(len(h)), np.zeros(len(a))
    s = np.maximum(np.abs(g.limits), 1)
    z = np.full(len(s), max(np.abs(f).max(), 1))
    for _ in range(_MOST_STEPS):
        forces = h @ x, f, y @ a, g.transposed_times(z)
        errors = sum(forces), a @ x - b, g.times(x) + s - g.limits
        sizes = np.abs(forces).max() + _RESIDUAL, 1 + np.abs(a) @ np.abs(x), 1 + np.abs(g.limits) + s
        is_feasible = all((np.abs(error) <= _RESIDUAL * size).all() for error, size in zip(errors, sizes))
        gap, small_gap = s @ z, max(tolerance, _LEAST_GAP) * (abs(x @ forces[0]) + abs(x @ f) + _RESIDUAL)
        yield Step(x, is_feasible and gap <= small_gap)
        curvature = h + g.weighted_square(z / s) + _RIDGE * np.eye(len(h))
        factors = dgetrf(np.block([[curvature, a.T], [a, -_RIDGE * np.eye(len(a))]]))
        _, _, ds, dz = _newton_step(factors, g, s, z, errors, 0)
        length = min(_longest_step(s, ds), _longest_step(z, dz))
        next_gap = max(gap * ((s + length * ds) @ (z + length * dz) / (gap or 1)) ** 3, small_gap / 2)
        dx, dy, ds, dz = _newton_step(factors, g, s, z, errors, next_gap / max(len(s), 1) - ds * dz)
        length = min(_longest_step(_SHARE_OF_STEP * s, ds), _longest_step(_SHARE_OF_STEP * z, dz))
        x, y, s, z = x + length * dx, y + length * dy, s + length * ds, z + length * dz
        if not np.isfinite(x).all():
            return
