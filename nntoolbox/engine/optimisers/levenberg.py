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
from nntoolbox.engine.loop import Iterate, Stop
from nntoolbox.engine.objective import Objective
from nntoolbox.engine.optimisers import Options, norm
from nntoolbox.runtime.memory import require_memory

_LEAST_DAMPING = 1e-20
_MOST_DAMPING = 1e300  # Ends the search for a step where mu_max is Inf.


def levenberg_marquardt(objective: Objective, weights: Array, options: Options) -> Iterator[Iterate]:
    """With the option `damps_sums`, μ is added to JᵀJ as in the paper; without, to JᵀJ/N for N errors."""
    _require_room(objective, weights, inverts=False)
    mu, most_mu = options["mu"], min(options["mu_max"], _MOST_DAMPING)
    divisor = objective.divisor if options["damps_sums"] else 1
    reported = _gradient_factor(objective, options)
    value, gradient = objective.value_and_gradient(weights)
    while True:
        stop = Stop.DAMPING if mu > most_mu else None
        yield Iterate(weights, value, reported * norm(gradient), {"mu": mu}, stop)
        curvature = objective.curvature(weights)
        while mu <= most_mu:
            step = curvature.solve(2 * objective.scale, 2 * (objective.ridge + mu / divisor), gradient)
            if step is not None and objective.value(trial := weights - step) < value:
                weights, mu = trial, max(mu * options["mu_dec"], _LEAST_DAMPING)
                value, gradient = objective.value_and_gradient(weights)
                break
            mu = max(mu * options["mu_inc"], _LEAST_DAMPING)
        del curvature  # Frees its memory for the next one.


def bayesian(objective: Objective, weights: Array, options: Options) -> Iterator[Iterate]:
    """Foresee and Hagan, "Gauss-Newton approximation to Bayesian learning", ICNN 1997.

    Each epoch takes one step on F = β E_D + α E_W (`cost`), where E_D is the sum of the n squared errors and E_W
    (`squares`) that of the N squared weights. Then γ (`effective`, the number of weights that the data determine),
    α and β are estimated afresh:

        γ = N - α tr((β JᵀJ + αI)⁻¹),   α = γ / 2E_W,   β = (n - γ) / 2E_D.
    """
    _require_room(objective, weights, inverts=True)
    mu, most_mu = options["mu"], min(options["mu_max"], _MOST_DAMPING)
    divisor = objective.divisor  # E_D is this many times the objective's value.
    reported = _gradient_factor(objective, options)
    value, gradient = objective.value_and_gradient(weights)
    effective, alpha, beta = float(len(weights)), 0.0, 0.0
    for epoch in count():
        curvature = objective.curvature(weights)
        if epoch and mu <= most_mu:
            effective = len(weights) - alpha * curvature.inverse_trace(beta, alpha)
        squares = float(weights.dot(weights))
        alpha = effective / (2 * squares) if squares and effective > 0 else 1.0
        beta = (objective.count - effective) / (2 * divisor * value) if value else 0.0
        if not beta > 0:  # As with fewer errors than weights. MATLAB then weighs the performance itself by 1.
            beta = 1 / divisor
        states = {"mu": mu, "gamk": effective, "ssX": squares}
        yield Iterate(weights, value, reported * norm(gradient), states, Stop.DAMPING if mu > most_mu else None)
        cost = beta * divisor * value + alpha * squares
        half_cost_gradient = beta * divisor / 2 * gradient + alpha * weights
        while mu <= most_mu:
            step = curvature.solve(beta, mu + alpha, half_cost_gradient)
            if step is not None:
                trial = weights - step
                if beta * divisor * objective.value(trial) + alpha * trial.dot(trial) < cost:
                    weights, mu = trial, max(mu * options["mu_dec"], _LEAST_DAMPING)
                    value, gradient = objective.value_and_gradient(weights)
                    break
            mu = max(mu * options["mu_inc"], _LEAST_DAMPING)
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
