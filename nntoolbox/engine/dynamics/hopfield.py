"""A Hopfield network with given stable points (Li, Michel and Porod 1989)."""

import numpy as np

from nntoolbox.engine.array_types import Array

_STEP = 0.15  # Of time, when the continuous system is sampled.
_DECAY = 10.0  # Towards the affine span of the points.


def hopfield_weights(points: Array) -> tuple[Array, Array]:
    """The weights and bias column of a saturating layer whose equilibria include each column of `points`."""
    last = points[:, -1:]
    axes, lengths, _ = np.linalg.svd(points - last, full_matrices=False)
    axes = axes[:, lengths > max(points.shape) * np.finfo(float).eps * lengths[0]]
    along = axes @ axes.T
    across = np.eye(len(points)) - along
    shrink = np.exp(-_DECAY * _STEP)
    return np.exp(_STEP) * along + shrink * across, (1 - shrink) * (1 + _DECAY) / _DECAY * across @ last
