"""Gradient descent, with optional momentum and an optional adaptive learning rate.

Rumelhart, Hinton and Williams, "Learning representations by back-propagating errors", Nature 323, 1986:

    Δw(t) = -ε ∂E/∂w + α Δw(t - 1).

Δw is `step`, and α is `mc`. As in MATLAB, ε is (1 - `mc`) `lr`, so that momentum does not lengthen a steady step.
"""

from collections.abc import Iterator

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.loop import Iterate
from nntoolbox.engine.objective import Objective
from nntoolbox.engine.optimisers import Options, norm


def with_momentum(step: Array, gradient: Array, rate: float, momentum: float) -> Array:
    return momentum * step - (1 - momentum) * rate * gradient if momentum else -rate * gradient


def fixed_rate(objective: Objective, weights: Array, options: Options) -> Iterator[Iterate]:
    rate, momentum = options["lr"], options.get("mc", 0.0)
    value, gradient = objective.value_and_gradient(weights)
    step = -rate * gradient
    while True:
        yield Iterate(weights, value, norm(gradient))
        step = with_momentum(step, gradient, rate, momentum)
        weights = weights + step
        value, gradient = objective.value_and_gradient(weights)


def adaptive_rate(objective: Objective, weights: Array, options: Options) -> Iterator[Iterate]:
    """Vogl and others, "Accelerating the convergence of the back-propagation method", Biol. Cybernetics 59, 1988.

    Their rate η (`rate`) is multiplied by φ (`lr_inc`) when the error falls. When it rises too much the step is
    undone, the momentum is cleared, and η is multiplied by β (`lr_dec`). That still counts as an epoch.
    """
    rate, momentum = options["lr"], options.get("mc", 0.0)
    value, gradient = objective.value_and_gradient(weights)
    step = -rate * gradient
    while True:
        yield Iterate(weights, value, norm(gradient), {"lr": rate})
        step = with_momentum(step, gradient, rate, momentum)
        trial = weights + step
        trial_value, trial_gradient = objective.value_and_gradient(trial)
        if trial_value <= value * options["max_perf_inc"]:
            if trial_value < value:
                rate *= options["lr_inc"]
            weights, value, gradient = trial, trial_value, trial_gradient
        else:
            rate *= options["lr_dec"]
            step = -rate * gradient
