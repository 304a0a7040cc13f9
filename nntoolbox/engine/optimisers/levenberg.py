"""Levenberg-Marquardt, plain and with Bayesian regularisation.

Hagan and Menhaj, "Training feedforward networks with the Marquardt algorithm", IEEE Trans. Neural Networks 5, 1994:
with errors e, their Jacobian J and the damping μ (`mu`), the weights x move by

    Δx = -(JᵀJ + μI)⁻¹ Jᵀe.

A step that lowers the error is taken, and μ is multiplied by `mu_dec`. Otherwise μ is multiplied by `mu_inc` and the
step is solved again. The paper has one factor β for both.
"""

from collections.abc import Iterator
from itertools import count

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.curvature.systems import Curvature
from nntoolbox.engine.lapack import load_lapack
from nntoolbox.engine.loop import Iterate, Stop
from nntoolbox.engine.objective import Objective
from nntoolbox.engine.optimisers import Options, norm
from nntoolbox.engine.parallel import map_parts, single_threaded_blas
from nntoolbox.runtime.memory import require_memory

_LEAST_DAMPING = 1e-20
_MOST_DAMPING = 1e300  # Ends the search for a step where mu_max is Inf.
_LEAST_PAIRED = 180  # The order from which solving a system repays waking a thread.


class _Damping:
    """μ, which is raised after each step that fails and lowered after one that is taken."""

    def __init__(self, options: Options) -> None:
        load_lapack()
        self.mu: float = options["mu"]
        self._most = min(options["mu_max"], _MOST_DAMPING)
        self._increase, self._decrease = options["mu_inc"], options["mu_dec"]
        self._has_failure = False  # In the latest epoch.

    @property
    def stop(self) -> Stop | None:
        return Stop.DAMPING if self.mu > self._most else None

    def lower(self) -> None:
        self.mu = max(self.mu * self._decrease, _LEAST_DAMPING)

    def steps(self, curvature: Curvature, scale: float, ridge: float, unit: float, vector: Array) -> Iterator[Array]:
        """Solutions of (scale JᵀJ + (ridge + μ / unit) I) x = vector for ever higher μ, until the caller takes one.

        After a failure more are likely, so a spare thread then solves for the next μ beforehand.
        """

        def solve(mu: float) -> Array | None:
            return curvature.solve(scale, ridge + mu / unit, vector)

        can_pair = curvature.order >= _LEAST_PAIRED and single_threaded_blas.allowed_threads() > 1
        had_failure, self._has_failure = self._has_failure, False
        ready: list[Array | None] = []
        while self.mu <= self._most:
            raised = max(self.mu * self._increase, _LEAST_DAMPING)
            if not ready:
                is_pair = can_pair and (had_failure or self._has_failure)
                ready = map_parts(solve, [self.mu, raised]) if is_pair else [solve(self.mu)]
            if (step := ready.pop(0)) is not None:
                yield step
            self.mu, self._has_failure = raised, True


def levenberg_marquardt(objective: Objective, weights: Array, options: Options) -> Iterator[Iterate]:
    """With the option `damps_sums`, μ is added to JᵀJ as in the paper; without, to JᵀJ/N for N errors."""
    _require_room(objective, weights, inverts=False)
    divisor = objective.divisor if options["damps_sums"] else 1
    reported, damping = _gradient_factor(objective, options), _Damping(options)
    value, gradient = objective.value_and_gradient(weights)
    while True:
        yield Iterate(weights, value, reported * norm(gradient), {"mu": damping.mu}, damping.stop)
        curvature = objective.curvature(weights)
        for step in damping.steps(curvature, 2 * objective.scale, 2 * objective.ridge, divisor / 2, gradient):
            if objective.value(trial := weights - step) < value:
                damping.lower()
                weights, (value, gradient) = trial, objective.value_and_gradient(trial)
                break
        del curvature  # Frees its memory for the next one.


def bayesian(objective: Objective, weights: Array, options: Options) -> Iterator[Iterate]:
    """Foresee and Hagan, "Gauss-Newton approximation to Bayesian learning", ICNN 1997.

    Each epoch takes one step on F = β E_D + α E_W (`cost`), where E_D is the sum of the n squared errors and E_W
    (`squares`) that of the N squared weights. Then γ (`effective`, the number of weights that the data determine),
    α and β are estimated afresh:

        γ = N - α tr((β JᵀJ + αI)⁻¹),   α = γ / 2E_W,   β = (n - γ) / 2E_D.
    """
    _require_room(objective, weights, inverts=True)
    divisor = objective.divisor  # E_D is this many times the objective's value.
    reported, damping = _gradient_factor(objective, options), _Damping(options)
    value, gradient = objective.value_and_gradient(weights)
    effective, alpha, beta = float(len(weights)), 0.0, 0.0
    for epoch in count():
        curvature = objective.curvature(weights)
        if epoch and not damping.stop:
            effective = len(weights) - alpha * curvature.inverse_trace(beta, alpha)
        squares = float(weights.dot(weights))
        alpha = effective / (2 * squares) if squares and effective > 0 else 1.0
        beta = (objective.count - effective) / (2 * divisor * value) if value else 0.0
        if not beta > 0:  # As with fewer errors than weights. MATLAB then weighs the performance itself by 1.
            beta = 1 / divisor
        states = {"mu": damping.mu, "gamk": effective, "ssX": squares}
        yield Iterate(weights, value, reported * norm(gradient), states, damping.stop)
        cost = beta * divisor * value + alpha * squares
        half_cost_gradient = beta * divisor / 2 * gradient + alpha * weights
        for step in damping.steps(curvature, beta, alpha, 1, half_cost_gradient):
            trial = weights - step
            if beta * divisor * objective.value(trial) + alpha * trial.dot(trial) < cost:
                damping.lower()
                weights, (value, gradient) = trial, objective.value_and_gradient(trial)
                break
        del curvature  # Frees its memory for the next one.


def _gradient_factor(objective: Objective, options: Options) -> float:
    """With the option `reports_sums`, the gradient that is reported is ‖Jᵀe‖ and not the objective's own."""
    return objective.divisor / 2 if options["reports_sums"] else 1.0


def _require_room(objective: Objective, weights: Array, inverts: bool) -> None:
    require_memory(
        objective.curvature_elements(inverts),
        f"Levenberg-Marquardt on {len(weights):,} weights and {objective.count:,} errors",
        "Use trainscg, which needs no square matrix, or a smaller network.",
    )
