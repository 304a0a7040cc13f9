"""The types that the engine computes with."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]


class RandomStream(Protocol):
    def uniform(self, count: int) -> Array: ...

    def normal(self, count: int) -> Array: ...

    def permutation(self, count: int) -> Indices: ...
