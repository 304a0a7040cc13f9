"""Optimisers. Each is a generator over a flat weight vector and an objective; none sees the network.

`options` holds the method's parameters under the names they have in the literature (`lr`, `mu`).
"""

from collections.abc import Callable, Iterator, Mapping
from math import sqrt
from typing import Any

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.loop import Iterate
from nntoolbox.engine.objective import Objective

Options = Mapping[str, Any]
Optimiser = Callable[[Objective, Array, Options], Iterator[Iterate]]


def norm(vector: Array) -> float:
    return sqrt(vector.dot(vector))
