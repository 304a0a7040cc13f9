"""Scaled conjugate gradient. A failed step counts as an epoch.

Møller, "A scaled conjugate gradient algorithm for fast supervised learning", Neural Networks 6, 1993. In place of a
line search, the curvature along the direction is measured by a difference of gradients, and damped as in
Levenberg-Marquardt. The numbered comments are the steps of the paper's algorithm, and its symbols are:

    p   direction     r   -gradient     σₖ  probe             δ   curvature
    λ   damping       μ   descent       λ̄   applied_damping   Δ   agreement      β   kept
"""

from collections.abc import Iterator
from itertools import count

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.loop import Iterate
from nntoolbox.engine.objective import Objective
from nntoolbox.engine.optimisers import Options, norm

_MOST_DAMPING = 1e100


def scaled_conjugate(objective: Objective, weights: Array, options: Options) -> Iterator[Iterate]:
    # Scalars stay NumPy's, so that a division by zero gives a failed step and no exception.
    value, gradient = objective.value_and_gradient(weights)
    direction = -gradient
    damping, applied_damping, succeeded, curvature = options["lambda"], 0.0, True, np.float64(0)
    for iteration in count():
        yield Iterate(weights, value, norm(gradient))
        length2 = direction.dot(direction)
        if succeeded:  # 2. Measure the curvature.
            probe = options["sigma"] / np.sqrt(length2)
            curvature = direction.dot(objective.gradient(weights + probe * direction) - gradient) / probe
        curvature += (damping - applied_damping) * length2  # 3. Damp it.
        if curvature <= 0:  # 4. Make it positive.
            applied_damping = 2 * (damping - curvature / length2)
            curvature = damping * length2 - curvature
            damping = applied_damping
        descent = -direction.dot(gradient)  # 5. The step is μ/δ.
        trial = weights + descent / curvature * direction
        trial_value, trial_gradient = objective.value_and_gradient(trial)
        agreement = 2 * curvature * (value - trial_value) / descent**2  # 6. The fall, over the parabola's.
        succeeded = agreement >= 0
        if succeeded:  # 7. Take the step, and choose the next direction.
            if iteration % len(weights) == 0:
                direction = -trial_gradient
            else:
                kept = (trial_gradient.dot(trial_gradient) - trial_gradient.dot(gradient)) / descent
                direction = kept * direction - trial_gradient
            weights, value, gradient, applied_damping = trial, trial_value, trial_gradient, 0.0
            if agreement >= 0.75:
                damping /= 4
        else:
            applied_damping = damping
        if agreement < 0.25:  # 8. Trust the parabola less.
            damping = min(damping + curvature * (1 - agreement) / direction.dot(direction), _MOST_DAMPING)
