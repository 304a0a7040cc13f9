"""Training and `sim` on shapes that are drawn at random, so that nothing has been tuned to them."""

import numpy as np

from benchmarks import peers
from benchmarks.groups import gradients, levenberg, simulation

COUNT = 20
_MOST_WORK = 4e9  # Of JᵀJ. Beyond it the peer takes seconds for an epoch.


def shapes(seed):
    generator = np.random.default_rng(seed)

    def between(low, high):
        return round(low * (high / low) ** generator.random())

    while True:
        hidden = [between(4, 60) for _ in range(generator.choice([1, 1, 1, 2, 3]))]
        yield (between(1, 100), *hidden, 1 if generator.random() < 0.5 else between(2, 30)), between(50, 20_000)


def cases():
    drawn = shapes(2027)
    modest = (each for each in drawn if peers.weight_count(each[0]) ** 2 * each[0][-1] * each[1] < _MOST_WORK)
    for group, source in ((levenberg, modest), (gradients, drawn), (simulation, drawn)):
        for _ in range(COUNT):
            yield group.case(*next(source))
