"""MATLAB's default generator: the Mersenne Twister, with a 256-level ziggurat for normal draws."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from nntoolbox.values.arrays import Array

DEFAULT_SEED = 5489
_TAIL_START = 3.6541528853610088


def bell(x: float) -> float:
    return math.exp(-0.5 * x * x)


def normal_tail(start: float, uniform: Callable[[], float]) -> float:
    """A normal draw beyond `start` (Marsaglia 1964)."""
    while True:
        step = math.log(uniform()) / start
        if -2 * math.log(uniform()) > step * step:
            return start - step


@cache
def _ziggurat_edges() -> Array:
    area = _TAIL_START * bell(_TAIL_START) + math.sqrt(math.pi / 2) * math.erfc(_TAIL_START / math.sqrt(2))
    edges = [area / bell(_TAIL_START), _TAIL_START]
    for _ in range(254):
        edges.append(math.sqrt(-2 * math.log(area / edges[-1] + bell(edges[-1]))))
    return np.array([*edges, 0.0][::-1])


class Twister:
    def __init__(self, seed: int) -> None:
        self._state = np.random.RandomState(seed)

    def uniform(self, count: int) -> Array:
        return self._state.random_sample(count)

    def normal(self, count: int) -> Array:
        draws = np.empty(count)
        filled = 0
        while filled < count:
            batch = self._normal_batch(min(count - filled, 1 << 15))
            draws[filled : filled + len(batch)] = batch
            filled += len(batch)
        return draws

    def _normal_batch(self, pairs: int) -> Array:
        """The draws that `pairs` pairs of words give. Each takes one pair or more, so none is overdrawn."""
        edges = _ziggurat_edges()
        words = np.frombuffer(self._state.bytes(8 * pairs), "<u4").astype(np.int64)
        first, second = words[::2], words[1::2]
        levels = (second >> 24) + 1
        draws = (((first >> 3 << 24) | (second & 0xFFFFFF)) * 2.0**-52 - 1) * edges[levels]
        accepted = np.abs(draws) <= edges[levels - 1]
        used = -1

        def uniform() -> float:
            nonlocal used
            used += 1
            if used >= pairs:
                return float(self._state.random_sample())
            accepted[used] = False
            return ((int(first[used]) >> 5 << 26) + (int(second[used]) >> 6)) * 2.0**-53

        for position in np.flatnonzero(~accepted).tolist():
            if position <= used:
                continue
            used, level, draw = position, levels[position], draws[position]
            if level == 256:
                draws[position] = math.copysign(normal_tail(_TAIL_START, uniform), draw)
                accepted[position] = True
            else:
                low, high = bell(edges[level]), bell(edges[level - 1])
                accepted[position] = low + uniform() * (high - low) < bell(draw)
        return np.asarray(draws[accepted])
