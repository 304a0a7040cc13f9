"""The generators of MATLAB 4 (`'seed'`) and MATLAB 5 (`'state'`)."""

import math
from functools import cache

import numpy as np

from nntoolbox.values.arrays import Array
from nntoolbox.values.twister import bell, normal_tail

_WORD = 0xFFFFFFFF
_MODULUS = 2**31 - 1


def _shift(word: int) -> int:
    word ^= word << 13 & _WORD
    word ^= word >> 17
    return word ^ (word << 5 & _WORD)


class Congruential:
    """Park and Miller's generator, with the polar method for normal draws."""

    def __init__(self, seed: int) -> None:
        self._word = (seed % 32768 * 65536 + (seed & 32768) + seed // 65536) % _MODULUS or 1144108930

    def state(self) -> list[int]:
        return [self._word]

    def restore(self, state: list[int]) -> None:
        self._word = state[0] % _MODULUS or 1

    def _next(self) -> float:
        self._word = self._word * 16807 % _MODULUS
        return self._word / _MODULUS

    def _next_normal(self) -> float:
        while True:
            a, b = 2 * self._next() - 1, 2 * self._next() - 1
            if (radius := a * a + b * b) <= 1:
                return a * math.sqrt(-2 * math.log(radius) / radius)

    def uniform(self, count: int) -> Array:
        return np.fromiter(iter(self._next, None), float, count)

    def normal(self, count: int) -> Array:
        return np.fromiter(iter(self._next_normal, None), float, count)


class SubtractWithBorrow:
    """`rand('state', s)`; see Moler, Numerical Computing with MATLAB, chapter 9."""

    def __init__(self, seed: int) -> None:
        self._word = word = seed or 2**31
        self._position = self._borrow = 0
        self._lags = [0] * 32
        for lag in range(32):
            for _ in range(53):
                word = _shift(word)
                self._lags[lag] = self._lags[lag] << 1 | word >> 19 & 1

    def state(self) -> list[int]:
        return [self._word, self._position, int(self._borrow), *self._lags]

    def restore(self, state: list[int]) -> None:
        self._word, self._position, self._borrow, *self._lags = state

    def uniform(self, count: int) -> Array:
        lags, position, borrow, word = self._lags, self._position, self._borrow, self._word
        fractions, masks = np.empty(count), np.empty(count, np.int64)
        for draw in range(count):
            difference = lags[position - 12] - lags[position - 27] - borrow
            borrow = difference < 0
            fractions[draw] = lags[position] = difference % 2**53
            position = position + 1 & 31
            low, word = word, _shift(word)
            masks[draw] = (word & 0xFFFFF) << 32 | low
        self._position, self._borrow, self._word = position, borrow, word
        return ((fractions * 2.0**-53).view(np.int64) ^ masks).view(float)


@cache
def _edges() -> list[float]:
    edges = [2.7769942] * 4
    for _ in range(61):
        height = bell(edges[-1]) + math.sqrt(math.pi / 2) / (64 * edges[-1])
        edges.append(math.sqrt(-2 * math.log(height)))
    return edges[::-1]


class ShiftRegisterZiggurat:
    """`randn('state', s)`; see Marsaglia and Tsang 1984. MATLAB's table has 7 decimals, ours is exact."""

    def __init__(self, seed: int) -> None:
        self._congruential, self._word = 362436069, seed or 521288629

    def state(self) -> list[int]:
        return [self._congruential, self._word]

    def restore(self, state: list[int]) -> None:
        self._congruential, self._word = state

    def _integer(self) -> int:
        self._congruential = 69069 * self._congruential + 1234567 & _WORD
        self._word = _shift(self._word)
        return (self._congruential + self._word + 2**31 & _WORD) - 2**31

    def _uniform(self) -> float:
        return 0.5 + self._integer() * 2.0**-32

    def _next(self) -> float:
        integer = self._integer()
        inner, outer = _edges()[integer & 63 : (integer & 63) + 2]
        draw = integer * 2.0**-31 * outer
        if abs(draw) <= inner:
            return draw
        x, y = (abs(draw) - inner) / (outer - inner), self._uniform()
        cap = math.copysign(0.4878992 * (1 - x), draw)
        if x + y > 1.301198:
            return cap
        if x + y <= 0.9689279:
            return draw
        if y > 12.67706 - 12.37586 * bell(cap):
            return cap
        if bell(outer) + 0.01958303 * y / outer <= bell(draw):
            return draw
        return math.copysign(normal_tail(2.776994, self._uniform), draw)

    def normal(self, count: int) -> Array:
        return np.fromiter(iter(self._next, None), float, count)
