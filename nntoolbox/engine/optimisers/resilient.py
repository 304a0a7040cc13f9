"""Resilient backpropagation, with no undoing of steps.

Riedmiller and Braun, "A direct adaptive method for faster backpropagation learning: the RPROP algorithm", ICNN 1993.
Each weight moves against the sign of its gradient by its own Δ (`sizes`), which starts as Δ₀ (`delta0`). Δ is
multiplied by η⁺ (`delt_inc`), up to Δmax (`deltamax`), while the sign holds, and by η⁻ (`delt_dec`) when it turns.
"""

from collections.abc import Iterator

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.loop import Iterate
from nntoolbox.engine.objective import Objective
from nntoolbox.engine.optimisers import Options, norm


def resilient(objective: Objective, weights: Array, options: Options) -> Iterator[Iterate]:
    factors = np.array([1.0, options["delt_inc"], options["delt_dec"]])  # Indexed by the product of signs: 0, 1, -1.
    sizes = np.full(len(weights), float(options["delta0"]))
    value, gradient = objective.value_and_gradient(weights)
    signs = np.sign(gradient)
    while True:
        yield Iterate(weights, value, norm(gradient))
        old_signs, signs = signs, np.sign(gradient)
        sizes = np.minimum(sizes * factors[(signs * old_signs).astype(np.intp)], options["deltamax"])
        weights = weights - sizes * signs
        value, gradient = objective.value_and_gradient(weights)
