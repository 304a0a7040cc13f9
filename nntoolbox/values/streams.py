"""A MATLAB random stream: the generator behind `rand` and the one behind `randn`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.values.arrays import Array
from nntoolbox.values.legacy_generators import Congruential, ShiftRegisterZiggurat, SubtractWithBorrow
from nntoolbox.values.twister import DEFAULT_SEED, Twister

UNIFORM_GENERATORS: dict[str, Any] = {"twister": Twister, "state": SubtractWithBorrow, "seed": Congruential}
NORMAL_GENERATORS: dict[str, Any] = {"state": ShiftRegisterZiggurat, "seed": Congruential}


class Stream:
    """Starts as `rng(seed)` does, with one generator for both kinds of draw."""

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed
        self.is_legacy = False
        self._uniform: Any = Twister(seed or DEFAULT_SEED)
        self._normal: Any = self._uniform

    def seed_uniform(self, generator: str, seed: int) -> None:
        """`rand(generator, seed)`."""
        self._enter_legacy_mode()
        self._uniform = UNIFORM_GENERATORS[generator](seed)

    def seed_normal(self, generator: str, seed: int) -> None:
        """`randn(generator, seed)`."""
        self._enter_legacy_mode()
        self._normal = NORMAL_GENERATORS[generator](seed)

    def _enter_legacy_mode(self) -> None:
        if not self.is_legacy:
            self.is_legacy = True
            self._normal = ShiftRegisterZiggurat(0)

    def uniform(self, count: int) -> Array:
        draws: Array = self._uniform.uniform(count)
        return draws

    def normal(self, count: int) -> Array:
        draws: Array = self._normal.normal(count)
        return draws

    def permutation(self, count: int) -> NDArray[np.intp]:
        """`randperm`, counted from 0."""
        return self.uniform(count).argsort()
