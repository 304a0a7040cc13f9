"""A MATLAB random stream: the generator behind `rand` and the one behind `randn`."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from nntoolbox.errors import InvalidValueError
from nntoolbox.values.arrays import Array
from nntoolbox.values.legacy_generators import Congruential, ShiftRegisterZiggurat, SubtractWithBorrow
from nntoolbox.values.lookahead import Kind, Lookahead
from nntoolbox.values.options import as_choice
from nntoolbox.values.protocol import Value
from nntoolbox.values.twister import DEFAULT_SEED, Twister

UNIFORM_GENERATORS: dict[str, Any] = {"twister": Twister, "state": SubtractWithBorrow, "seed": Congruential}
NORMAL_GENERATORS: dict[str, Any] = {"state": ShiftRegisterZiggurat, "seed": Congruential}


def _restored(generators: dict[str, Any], name: Any, state: Any) -> Any:
    generator = generators[as_choice(name, "a saved generator", generators)](1)
    words = [int(each) for each in np.ravel(state)]  # All are below 2**53, so doubles hold them.
    if len(words) != len(generator.state()):
        raise InvalidValueError("the saved state of the random stream is damaged")
    generator.restore(words)
    return generator


def _settled(generator: Any) -> Any:
    return generator.settled() if isinstance(generator, Lookahead) else generator


class Stream(Value):
    """Starts as `rng(seed)` does, with one generator for both kinds of draw."""

    matlab_class = "RandomState"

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

    def ahead(self, with_normals: bool) -> tuple[Lookahead, Lookahead]:
        """What stands in for the two generators from now on. Unless the mode is an old one, they are the same."""
        kind: Kind = "pairs" if with_normals and not self.is_legacy else "uniform"
        if not isinstance(self._uniform, Lookahead) or self._uniform.kind not in (kind, "pairs"):
            self._uniform = Lookahead(_settled(self._uniform), kind)
        if not self.is_legacy:
            self._normal = self._uniform
        elif not isinstance(self._normal, Lookahead):
            self._normal = Lookahead(self._normal, "normal")
        return self._uniform, self._normal

    def saved_fields(self) -> dict[str, Any]:
        self._uniform, self._normal = _settled(self._uniform), _settled(self._normal)
        fields: dict[str, Any] = {"seed": self.seed}
        kinds = [("uniform", self._uniform, UNIFORM_GENERATORS), ("normal", self._normal, NORMAL_GENERATORS)]
        for kind, generator, names in kinds if self.is_legacy else kinds[:1]:
            fields[kind] = next(name for name, each in names.items() if isinstance(generator, each))
            fields[f"{kind}_state"] = np.array([generator.state()], float)
        return fields

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        stream = cls(int(fields["seed"]))
        stream._uniform = stream._normal = _restored(UNIFORM_GENERATORS, fields["uniform"], fields["uniform_state"])
        if "normal" in fields:
            stream.is_legacy = True
            stream._normal = _restored(NORMAL_GENERATORS, fields["normal"], fields["normal_state"])
        return stream
