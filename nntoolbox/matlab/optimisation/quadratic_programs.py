"""quadprog's problem: its arguments, the units that suit a solver, and whether it has a solution."""

from typing import Any, NamedTuple

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.numeric_arguments import as_float, as_vector
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import is_empty
from nntoolbox.values.formats import size_text
from nntoolbox.values.model import AnyArray

_INFEASIBLE = 2  # The status from SciPy's linprog.
_LEAST_SLOPE = 1e-9


class Program(NamedTuple):
    """The least x' * H * x / 2 + f' * x with A * x <= b, Aeq * x = beq and lower <= x <= upper."""

    h: AnyArray
    f: AnyArray
    a: AnyArray
    b: AnyArray
    a_equal: AnyArray
    b_equal: AnyArray
    lower: AnyArray
    upper: AnyArray

    @property
    def has_room(self) -> bool:
        """Whether some number lies between each lower bound and its upper."""
        return bool(((self.lower <= self.upper) & (self.lower < np.inf) & (self.upper > -np.inf)).all())

    def value(self, x: AnyArray) -> float:
        return float(x @ self.h @ x / 2 + self.f @ x)


def _vector(given: Any, name: str, length: int, default: float | None = None) -> AnyArray:
    values = as_vector([default] if is_empty(given) and default is not None else given).astype(float)
    if len(values) not in (1, length):
        raise ShapeError(f"quadprog's {name} must have {length} element(s), not {len(values)}")
    return np.broadcast_to(values, length)


def _constraints(matrix: Any, sides: Any, names: tuple[str, str], count: int) -> tuple[AnyArray, AnyArray]:
    if is_empty(matrix):
        return np.zeros((0, count)), np.zeros(0)
    rows = as_float(matrix).astype(float)
    if rows.shape[1:] != (count,):
        raise ShapeError(f"quadprog's {names[0]} must have {count} column(s) as H has, not be {size_text(rows.shape)}")
    return rows, _vector(sides, names[1], len(rows))


def as_program(hessian: Any, slopes: Any, limits: Any) -> Program:
    a, b, a_equal, b_equal, lower, upper = padded("quadprog", limits, [None] * 6)
    h = as_float(hessian).astype(float)
    if h.shape != (count := len(h), count):
        raise ShapeError(f"quadprog's H must be square, not {size_text(h.shape)}")
    program = Program(
        (h + h.T) / 2,
        _vector(slopes, "f", count, 0),
        *_constraints(a, b, ("A", "b"), count),
        *_constraints(a_equal, b_equal, ("Aeq", "beq"), count),
        _vector(lower, "lb", count, -np.inf),
        _vector(upper, "ub", count, np.inf),
    )
    for name, values in zip(("H", "f", "A", "b", "Aeq", "beq", "lb", "ub"), program):
        if np.isnan(values).any():
            raise InvalidValueError(f"quadprog's {name} has NaN in it")
    return program


def _power_of_two(sizes: Any) -> AnyArray:
    """Near each size, and 1 for 0 or Inf. Scaling by it changes no digit."""
    return np.asarray(2.0 ** np.frexp(sizes)[1])


def _largest(*arrays: AnyArray) -> float:
    return float(np.abs(np.concatenate(arrays)).max(initial=0))


def balanced(program: Program) -> tuple[Program, AnyArray]:
    """The same problem with its numbers near 1, since solvers' tolerances assume that; and each variable's unit."""
    h, f, a, b, a_equal, b_equal, lower, upper = program
    curvatures = np.abs(h.diagonal())
    units = 1 / _power_of_two(np.sqrt(np.where(curvatures > 0, curvatures, curvatures.max())))
    rows, equal_rows = (_power_of_two(np.abs(each * units).max(1)) for each in (a, a_equal))
    # The solution lies as far from 0 as f pulls it within the bounds, or as the constraints push it.
    pulled = np.where(curvatures > 0, -f * units, 0).clip(lower / units, upper / units)
    size = _power_of_two(_largest(pulled, (b / rows).clip(max=0), b_equal / equal_rows))
    units, rows, equal_rows = units * size, rows * size, equal_rows * size
    h, f = h * units * units[:, None], f * units
    cost = _power_of_two(_largest(h.ravel(), f))
    a, a_equal = a * units / rows[:, None], a_equal * units / equal_rows[:, None]
    return Program(h / cost, f / cost, a, b / rows, a_equal, b_equal / equal_rows, lower / units, upper / units), units


def why_unsolvable(program: Program) -> tuple[float, str] | None:
    """MATLAB's exit flag and the reason, if linear programs show that a balanced program has no solution."""
    from scipy.optimize import linprog

    h, f, a, b, a_equal, b_equal, lower, upper = program
    if not all(np.isfinite(each).all() for each in (h, f, a, a_equal, b_equal)):
        return None
    a, b = a[b < np.inf], b[b < np.inf]
    if -np.inf in b or linprog(0 * f, a, b, a_equal, b_equal, np.column_stack([lower, upper])).status == _INFEASIBLE:
        return -2.0, "no point meets the constraints."
    # Look for a direction in which the objective is a falling line, and which no constraint blocks.
    level, box = np.vstack([h, a_equal]), np.column_stack([-1.0 * np.isinf(lower), np.isinf(upper)])
    steepest = linprog(f, a, 0 * b, level, np.zeros(len(level)), box)
    return (-3.0, "the objective falls without end.") if steepest.success and steepest.fun < -_LEAST_SLOPE else None
