"""How a layer combines what feeds it: weight functions and net input functions."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from nntoolbox.engine import distances
from nntoolbox.engine.arrays import Array


class WeightFunction(NamedTuple):
    """`apply(weights, inputs)` turns S×R weights and R×Q inputs into a new S×Q array."""

    apply: Callable[[Array, Array], Array]


class NetInput(NamedTuple):
    """`combine` joins the weighted inputs and the bias, two at a time."""

    combine: np.ufunc


DOT_PRODUCT = WeightFunction(np.dot)
NORMALISED_PRODUCT = WeightFunction(lambda weights, inputs: weights @ inputs / inputs.sum(axis=0))
DISTANCE = WeightFunction(distances.euclidean)
NEGATIVE_DISTANCE = WeightFunction(lambda weights, inputs: -distances.euclidean(weights, inputs))
MANHATTAN_DISTANCE = WeightFunction(distances.manhattan)
BOX_DISTANCE = WeightFunction(distances.box)
SUM = NetInput(np.add)
PRODUCT = NetInput(np.multiply)
