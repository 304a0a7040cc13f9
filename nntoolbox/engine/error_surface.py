"""The error of one neuron with one input, over a grid of weights and biases."""

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.transfers import Transfer


@np.errstate(all="ignore")
def error_surface(inputs: Array, targets: Array, weights: Array, biases: Array, transfer: Transfer) -> Array:
    """Sums of squared errors, with a row for each bias and a column for each weight."""
    weighted = np.outer(weights, inputs)
    rows = [np.square(targets - transfer.output((weighted + bias)[:, None])[:, 0]).sum(axis=1) for bias in biases]
    return np.array(rows)
