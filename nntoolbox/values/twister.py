"""MATLAB's default generator: the Mersenne Twister, with a 256-level ziggurat for normal draws."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.errors import InvalidValueError
from nntoolbox.values.arrays import Array

DEFAULT_SEED = 5489
_TAIL_START = 3.6541528853610088
_LEVELS = 256
_FEW = 8  # Normal draws that are quicker one by one.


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


@cache
def _edge_list() -> list[float]:
    return list(_ziggurat_edges().tolist())


def _candidates(first: Any, second: Any, edges: Any) -> tuple[Any, Any, Any]:
    """From two words, or two arrays of them: the draw, its level, and whether it is surely under the bell."""
    level = (second >> 24) + 1
    draw = (((first >> 3 << 24) | (second & 0xFFFFFF)) * 2.0**-52 - 1) * edges[level]
    return draw, level, abs(draw) <= edges[level - 1]


def _is_under(draw: Any, level: Any, uniform: Any, edges: Any, exp: Callable[[Any], Any]) -> Any:
    """Whether a doubtful candidate is accepted, or which of an array of them are."""
    outer, inner = edges[level], edges[level - 1]
    low, high = exp(-0.5 * outer * outer), exp(-0.5 * inner * inner)
    return low + uniform * (high - low) < exp(-0.5 * draw * draw)


def _settled(draw: float, level: int, uniform: Callable[[], float]) -> float | None:
    """A doubtful candidate, tried with further uniform draws. None if it is rejected."""
    if level == _LEVELS:
        return math.copysign(normal_tail(_TAIL_START, uniform), draw)
    return draw if _is_under(draw, level, uniform(), _edge_list(), math.exp) else None


def uniforms_from(pairs: NDArray[np.int64]) -> Array:
    draws: Array = ((pairs[:, 0] >> 5 << 26) + (pairs[:, 1] >> 6)) * 2.0**-53
    return draws


def normals_from(pairs: NDArray[np.int64], uniforms: Array) -> tuple[Array, NDArray[np.int64]]:
    """For each pair of words and for the end: the normal draw that would start there, and where it would end."""
    count = len(pairs)
    draws, levels, is_sure = _candidates(pairs[:, 0], pairs[:, 1], _ziggurat_edges())
    draws, after = np.append(draws, 0.0), np.arange(1, count + 2)
    doubtful = np.flatnonzero(~is_sure)
    in_tail = levels[doubtful] == _LEVELS
    for start in doubtful[in_tail].tolist():
        following = uniforms[start + 1 :].flat
        try:
            draws[start] = math.copysign(normal_tail(_TAIL_START, following.__next__), draws[start])
            after[start] = start + 1 + following.index
        except StopIteration:
            after[start] = count + 1
    tried = doubtful[~in_tail]
    after[tried] += 1
    tried = tried[tried + 1 < count]
    is_rejected = np.zeros(count + 1, bool)
    is_rejected[tried] = ~_is_under(draws[tried], levels[tried], uniforms[tried + 1], _ziggurat_edges(), np.exp)
    rejected = tried[is_rejected[tried]]
    retried = rejected + 2
    while (again := is_rejected[retried]).any():
        retried[again] += 2
    draws[rejected], after[rejected] = draws[retried], after[retried]
    return draws, after


class Twister:
    def __init__(self, seed: int) -> None:
        self._words = np.random.MT19937()
        self._state = np.random.RandomState(self._words)
        self._state.seed(seed)

    def state(self) -> list[int]:
        _, words, position, *_ = self._state.get_state()
        return [*map(int, words), int(position)]

    def restore(self, state: list[int]) -> None:
        if not 0 <= state[-1] < len(state):
            raise InvalidValueError("the saved state of the random stream is damaged")
        self._state.set_state(("MT19937", np.array(state[:-1], np.uint32), state[-1], 0, 0.0))

    def uniform(self, count: int) -> Array:
        return self._state.random_sample(count)

    def pairs(self, count: int) -> NDArray[np.int64]:
        """The words behind that many uniform draws."""
        words: NDArray[np.int64] = self._words.random_raw(2 * count).view(np.int64).reshape(-1, 2)
        return words

    def normal(self, count: int) -> Array:
        if count <= _FEW:
            return np.array([self._one_normal() for _ in range(count)])
        draws = np.empty(count)
        filled = 0
        while filled < count:
            batch = self._normal_batch(min(count - filled, 1 << 15))
            draws[filled : filled + len(batch)] = batch
            filled += len(batch)
        return draws

    def _one_normal(self) -> float:
        while True:
            draw, level, is_sure = _candidates(self._words.random_raw(), self._words.random_raw(), _edge_list())
            if (found := draw if is_sure else _settled(draw, level, self._state.random_sample)) is not None:
                return float(found)

    def _normal_batch(self, pairs: int) -> Array:
        """The draws that `pairs` pairs of words give. Each takes one pair or more, so none is overdrawn."""
        first, second = self.pairs(pairs).T
        draws, levels, accepted = _candidates(first, second, _ziggurat_edges())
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
            used = position
            if (found := _settled(draws[position], levels[position], uniform)) is not None:
                draws[position], accepted[position] = found, True
        return np.asarray(draws[accepted])
