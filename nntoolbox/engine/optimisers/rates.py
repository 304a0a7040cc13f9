"""Gradient descent with other ways of setting the learning rate."""

from collections.abc import Iterator

import numpy as np

from nntoolbox.engine.array_types import Array, RandomStream
from nntoolbox.engine.loop import Iterate
from nntoolbox.engine.objective import Objective
from nntoolbox.engine.optimisers import Options, norm
from nntoolbox.engine.optimisers.descent import with_momentum

_LEAST_HEAT = 0.01


def decaying_rate(objective: Objective, weights: Array, options: Options) -> Iterator[Iterate]:
    """The rate falls geometrically from `lr` towards `lr_min`."""
    rate, least = options["lr"], min(options["lr_min"], options["lr"])
    while True:
        value, gradient = objective.value_and_gradient(weights)
        yield Iterate(weights, value, norm(gradient), {"lr": rate})
        weights = weights - rate * gradient
        rate = least + (rate - least) * options["lr_decay"]


def angle_driven_rate(objective: Objective, weights: Array, options: Options) -> Iterator[Iterate]:
    """After Chan and Fallside 1987: the rate grows while successive gradients agree, and shrinks when they turn.

    Their η(n) = η(n - 1) (1 + ½ cos θ) has `angle_gain` for ½, and θ is here the angle between the gradients.
    A step that raises the value too much is undone, and halves the rate.
    """
    rate = options["lr"]
    value, gradient = objective.value_and_gradient(weights)
    step = -rate * gradient
    while True:
        yield Iterate(weights, value, norm(gradient), {"lr": rate})
        step = with_momentum(step, gradient, rate, options["mc"])
        trial = weights + step
        trial_value, trial_gradient = objective.value_and_gradient(trial)
        if trial_value <= value * options["max_perf_inc"]:
            cosine = gradient.dot(trial_gradient) / (norm(gradient) * norm(trial_gradient) or 1.0)
            rate = min(rate * (1 + options["angle_gain"] * cosine), options["lr_max"])
            weights, value, gradient = trial, trial_value, trial_gradient
        else:
            rate /= 2
            step = -rate * gradient


def delta_bar_delta(objective: Objective, weights: Array, options: Options) -> Iterator[Iterate]:
    """Jacobs, "Increased rates of convergence through learning rate adaptation", Neural Networks 1, 1988.

    A weight's rate ε (`rates`) gains κ (`kappa`) while its gradient δ has the sign of δ̄ (`mean`), and loses the share
    φ (`phi`) when it has the other. δ̄ becomes (1 - θ) δ + θ δ̄. The recorded rate is the mean over the weights.
    """
    rates, mean = np.full(len(weights), float(options["lr"])), np.zeros(len(weights))
    while True:
        value, gradient = objective.value_and_gradient(weights)
        yield Iterate(weights, value, norm(gradient), {"lr": float(rates.sum()) / max(len(rates), 1)})
        agreement = mean * gradient
        rates = rates + options["kappa"] * (agreement > 0) - options["phi"] * rates * (agreement < 0)
        weights = weights - rates * gradient
        mean = options["theta"] * mean + (1 - options["theta"]) * gradient


def annealed_rate(objective: Objective, weights: Array, options: Options) -> Iterator[Iterate]:
    """Momentum descent that, once stalled, may heat its rate and momentum to leave a local minimum."""
    stream: RandomStream = options["stream"]
    heat, stalled = 0.0, 0
    value, gradient = objective.value_and_gradient(weights)
    step, reference = -options["lr"] * gradient, value
    while True:
        rate = options["lr"] * options["lr_boost"] ** heat
        momentum = options["mc"] + heat * (options["mc_max"] - options["mc"])
        yield Iterate(weights, value, norm(gradient), {"lr": rate})
        step = with_momentum(step, gradient, rate, momentum)
        trial = weights + step
        trial_value, trial_gradient = objective.value_and_gradient(trial)
        if heat and not trial_value <= options["max_perf_inc"] * reference:  # Too hot: undo, and cool at once.
            heat, step = heat / 2 if heat > _LEAST_HEAT else 0.0, np.zeros_like(step)
            continue
        weights, value, gradient = trial, trial_value, trial_gradient
        heat, stalled = heat * options["cooling"], stalled + 1
        if value < reference * (1 - options["stall_drop"]):
            reference, stalled = value, 0
        elif stalled >= options["stall_epochs"]:
            reference, stalled = value, 0
            if stream.uniform(1)[0] < options["jump_prob"]:
                heat = 1.0
