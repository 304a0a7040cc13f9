"""Levenberg-Marquardt (Hagan and Menhaj 1994), plain and with Bayesian regularisation."""

from collections.abc import Iterator
from itertools import count

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.loop import Iterate, Stop
from nntoolbox.engine.objective import Objective
from nntoolbox.engine.optimisers import Options, norm

_LEAST_DAMPING = 1e-20


def levenberg_marquardt(objective: Objective, weights: Array, options: Options) -> Iterator[Iterate]:
    """With the option `damps_sums`, mu is added to plain JᵀJ and the gradient reported is ‖Jᵀe‖."""
    mu, most_mu = options["mu"], options["mu_max"]
    divisor = objective.divisor if options["damps_sums"] else 1
    reported = divisor / 2 if options["damps_sums"] else 1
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


def bayesian(objective: Objective, weights: Array, options: Options) -> Iterator[Iterate]:
    """Foresee and Hagan 1997: minimise beta * (squared errors) + alpha * (squared weights)."""
    mu, most_mu = options["mu"], options["mu_max"]
    divisor = objective.divisor
    reported = divisor / 2 if options["damps_sums"] else 1
    value, gradient = objective.value_and_gradient(weights)
    effective, alpha, beta = float(len(weights)), 0.0, 0.0
    for epoch in count():
        curvature = objective.curvature(weights)
        if epoch and mu <= most_mu:
            effective = len(weights) - alpha * curvature.inverse_trace(beta, alpha)
        squares = float(weights.dot(weights))
        alpha = effective / (2 * squares) if squares and effective > 0 else 1.0
        beta = (objective.count - effective) / (2 * divisor * value) if value else 1.0
        beta = beta if beta > 0 else 1.0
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
