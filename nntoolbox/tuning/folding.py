"""A trained net's processing, as one matrix and one column."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.processing import FlagUnknowns, Rescale, Step, apply_steps, reverse_steps
from nntoolbox.errors import InvalidValueError, UnsupportedError
from nntoolbox.toolbox.net.configuration import isconfigured
from nntoolbox.toolbox.net.network import Network, as_network


def as_static_net(value: Any, function: str) -> Network:
    net = as_network(value, function)
    if not isconfigured(net, nargout=1):
        raise InvalidValueError(f"{function} needs a net with weights; train or configure it first")
    if net.structure.architecture.has_delays:
        raise UnsupportedError(f"{function} needs a net with no delays; give the delayed values as inputs to a fitnet")
    return net


def applied(steps: Sequence[Step], size: int) -> tuple[Array, Array]:
    """M and c, such that known inputs x are processed to M x + c."""
    slopes = np.eye(size)
    for step in steps:
        if isinstance(step, Rescale):
            slopes = slopes * step.gain
        elif isinstance(step, FlagUnknowns):
            slopes = np.insert(slopes, step.flagged + 1, 0, axis=0)
        else:
            slopes = step.apply(slopes)
    return slopes, apply_steps(steps, np.zeros((size, 1)))


def undone(steps: Sequence[Step], size: int) -> tuple[Array, Array]:
    """M and c, such that a layer's output a is M a + c in the targets' units."""
    slopes = np.eye(size)
    for step in reversed(steps):
        slopes = step.reverse_change(slopes)
    return slopes, reverse_steps(steps, np.zeros((size, 1)))


def row_names(names: Sequence[str], letter: str, count: int) -> list[str]:
    """The names that the net has, or else x1, x2 ..."""
    return list(names) if len(names) == count else [f"{letter}{at + 1}" for at in range(count)]
