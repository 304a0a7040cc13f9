"""Random numbers that are drawn before they are asked for, so that a hot loop can read them from an array."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from nntoolbox.values.arrays import Array
from nntoolbox.values.twister import normals_from, uniforms_from

_FIRST_BATCH, _LARGEST_BATCH = 1 << 10, 1 << 16
Kind = Literal["uniform", "normal", "pairs"]  # The generator's method. Pairs of words give both kinds of draw.


class Lookahead:
    """Stands in for a generator, and gives the same draws in the same order.

    `position` counts those that are used. The normal draw that starts there is `normals[position]`, and ends at
    `after[position]`, which is past `ready` if it needs more than has been drawn.
    """

    def __init__(self, generator: Any, kind: Kind) -> None:
        self.generator, self.kind, self._batch = generator, kind, _FIRST_BATCH
        self._clear()

    def _clear(self) -> None:
        self.position = self.ready = 0
        self.uniforms = self.normals = np.zeros(1)
        self.after: NDArray[np.int64] = np.ones(1, np.int64)
        self._drawn = getattr(self.generator, self.kind)(0)
        self._marks: list[tuple[int, list[int]]] = []  # Positions, with the generator's state there.

    def fill(self) -> None:
        """Draw more, if few are left."""
        if self.ready - self.position > self._batch // 8:
            return
        passed = [at for at, (start, _) in enumerate(self._marks) if start <= self.position]
        marks = [*self._marks[max(passed, default=0) :], (self.ready, self.generator.state())]
        self._marks = [(start - self.position, state) for start, state in marks]
        self._batch = min(2 * self._batch, _LARGEST_BATCH)
        self._drawn = np.concatenate([self._drawn[self.position :], getattr(self.generator, self.kind)(self._batch)])
        self.position, self.ready = 0, len(self._drawn)
        if self.kind == "normal":
            self.normals, self.after = np.append(self._drawn, 0.0), np.arange(1, self.ready + 2)
        elif self.kind == "pairs":
            self.uniforms = uniforms_from(self._drawn)
            self.normals, self.after = normals_from(self._drawn, self.uniforms)
        else:
            self.uniforms = self._drawn

    def settled(self) -> Any:
        """The generator, as if nothing had been drawn ahead."""
        if self.position < self.ready:
            start, state = [each for each in self._marks if each[0] <= self.position][-1]
            self.generator.restore(state)
            getattr(self.generator, self.kind)(self.position - start)
        if self.ready - self.position > self._batch // 2:
            self._batch = _FIRST_BATCH
        if self.ready:
            self._clear()
        return self.generator

    def uniform(self, count: int) -> Array:
        draws = self.uniforms[self.position : min(self.position + count, self.ready)].copy()
        self.position += len(draws)
        return draws if len(draws) == count else np.concatenate([draws, self.settled().uniform(count - len(draws))])

    def normal(self, count: int) -> Array:
        draws: list[float] = []
        while self.kind != "uniform" and count <= _FIRST_BATCH and len(draws) < count:
            if (after := self.after.item(self.position)) > self.ready:
                break
            draws.append(self.normals.item(self.position))
            self.position = after
        rest = self.settled().normal(count - len(draws)) if len(draws) < count else []
        return np.concatenate([draws, rest]) if draws else np.asarray(rest, float)
