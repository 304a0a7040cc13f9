"""Conjugate-gradient and quasi-Newton methods: a rule for the next direction, and a line search along it.

In the formulas, g is the new gradient and g₀ the old one, d is the direction just searched, s is the step made along
it, and y = g - g₀: `gradient`, `old_gradient`, `direction`, `step` and `change`.
"""

from collections.abc import Callable, Iterator
from itertools import count
from math import isfinite
from typing import NamedTuple

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.loop import Iterate, Stop
from nntoolbox.engine.objective import Objective
from nntoolbox.engine.optimisers import Options, norm
from nntoolbox.engine.optimisers.line import Line, LineSearch
from nntoolbox.runtime.memory import require_memory

_MOST_OVERLAP = 0.2  # Of successive gradients, before Powell's method restarts.


class Move(NamedTuple):
    """The epoch just made. `is_fresh` says that its direction was plain steepest descent."""

    direction: Array
    step: Array
    old_gradient: Array
    gradient: Array
    is_fresh: bool


Rule = Callable[[Move], Array]


def _search_along(
    objective: Objective, weights: Array, options: Options, rule: Rule, *, normalises: bool, restarts: bool
) -> Iterator[Iterate]:
    """`options` has the line `search`, and `recalls_drop`: whether each epoch's fall guides the next."""
    search: LineSearch = options["search"]
    value, gradient = objective.value_and_gradient(weights)
    direction, is_fresh, stop = -gradient, True, None
    step, drop = 0.0, value if normalises or options["recalls_drop"] else 0.0
    was_parabola = False
    for epoch in count(1):
        reach = step or options["delta"]
        states = {"a": step if epoch > 1 else float(normalises), "dperf": float(gradient.dot(direction))}
        # MATLAB's record has these two under each other's names.
        states |= {"tol": reach, "delta": reach / options["scale_tol"]}
        yield Iterate(weights, value, norm(gradient), states, stop)
        along = direction / norm(direction) if normalises else direction
        line = Line(objective, (weights, value, gradient), along, step, drop)
        if normalises and step:  # A unit direction says nothing about how far to go.
            line.full_step = 3 * step
        line.follows_parabola = was_parabola
        point = search(line, options)
        was_parabola = line.is_parabola_to(point)
        move = Move(direction, point.weights - weights, gradient, point.gradient, is_fresh)
        step, drop = point.step, value - point.value if options["recalls_drop"] else 0.0
        weights, value, gradient = point.weights, point.value, point.gradient
        stop = Stop.STEP if step == 0 and is_fresh else None
        is_fresh = step == 0 or (restarts and epoch % len(weights) == 0)
        if not is_fresh:
            direction = rule(move)
            slope = gradient.dot(direction)
            is_fresh = not (slope < 0 and isfinite(slope))
        if is_fresh:
            direction = -gradient


def fletcher_reeves(objective: Objective, weights: Array, options: Options) -> Iterator[Iterate]:
    """Fletcher and Reeves, Computer Journal 7, 1964: -g + β d, with β = gᵀg / g₀ᵀg₀."""

    def rule(move: Move) -> Array:
        new, old = move.gradient, move.old_gradient
        return np.asarray(new.dot(new) / old.dot(old) * move.direction - new)

    return _search_along(objective, weights, options, rule, normalises=True, restarts=True)


def polak_ribiere(objective: Objective, weights: Array, options: Options) -> Iterator[Iterate]:
    """Polak and Ribière, Revue française d'informatique 3, 1969: -g + β d, with β = gᵀy / g₀ᵀg₀."""

    def rule(move: Move) -> Array:
        new, old = move.gradient, move.old_gradient
        return np.asarray(new.dot(new - old) / old.dot(old) * move.direction - new)

    return _search_along(objective, weights, options, rule, normalises=True, restarts=True)


def powell_beale(objective: Objective, weights: Array, options: Options) -> Iterator[Iterate]:
    """Powell, "Restart procedures for the conjugate gradient method", Math. Programming 12, 1977.

    -g + β d + γ dₜ, with β = gᵀy / dᵀy and γ = gᵀyₜ / dₜᵀyₜ. The pair dₜ, yₜ (`restart`) is renewed, and γ is 0,
    whenever |g₀ᵀg| ≥ 0.2 gᵀg. As in MATLAB, the paper's extra test of descent is left out.
    """
    restart: tuple[Array, Array] | None = None

    def rule(move: Move) -> Array:
        nonlocal restart
        new, change = move.gradient, move.gradient - move.old_gradient
        direction: Array = new.dot(change) / move.direction.dot(change) * move.direction - new
        if abs(move.old_gradient.dot(new)) >= _MOST_OVERLAP * new.dot(new):
            restart = move.direction, change
        elif restart is not None and not move.is_fresh:
            direction += new.dot(restart[1]) / restart[0].dot(restart[1]) * restart[0]
        return direction

    return _search_along(objective, weights, options, rule, normalises=True, restarts=False)


def one_step_secant(objective: Objective, weights: Array, options: Options) -> Iterator[Iterate]:
    """Battiti, "First- and second-order methods for learning", Neural Computation 4, 1992.

    The BFGS direction, had the previous Hessian been the identity: -g + A s + B y, with B = sᵀg / sᵀy and
    A = gᵀy / sᵀy - (1 + yᵀy / sᵀy) B.
    """

    def rule(move: Move) -> Array:
        new, step, change = move.gradient, move.step, move.gradient - move.old_gradient
        curvature = step.dot(change)
        of_change = step.dot(new) / curvature
        of_step = change.dot(new) / curvature - (1 + change.dot(change) / curvature) * of_change
        return np.asarray(of_step * step + of_change * change - new)

    return _search_along(objective, weights, options, rule, normalises=False, restarts=True)


def bfgs(objective: Objective, weights: Array, options: Options) -> Iterator[Iterate]:
    """Broyden, Fletcher, Goldfarb and Shanno, 1970: -H g, where H (`inverse`) estimates the inverse Hessian.

    With ρ = 1 / sᵀy, H becomes (I - ρ s yᵀ) H (I - ρ y sᵀ) + ρ s sᵀ (Nocedal and Wright, "Numerical Optimization",
    6.17). Multiplied out, that adds s vᵀ + v sᵀ, where v (`other`) is ρ (1 + ρ yᵀH y) s / 2 - ρ H y.
    """
    way_out = "Use trainoss or trainscg, which need no square matrix, or a smaller network."
    require_memory(2 * len(weights) ** 2, f"BFGS on {len(weights):,} weights", way_out)
    inverse = np.empty((0, 0))

    def rule(move: Move) -> Array:
        nonlocal inverse
        if move.is_fresh:
            inverse = np.eye(len(weights))
        step, change = move.step, move.gradient - move.old_gradient
        curvature = step.dot(change)
        mapped = inverse @ change / curvature
        other = (1 / curvature + change.dot(mapped) / curvature) / 2 * step - mapped
        inverse += np.array([step, other]).T @ np.array([other, step])
        return np.asarray(-(inverse @ move.gradient))

    return _search_along(objective, weights, options, rule, normalises=False, restarts=False)
