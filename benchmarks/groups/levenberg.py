"""One epoch of Levenberg-Marquardt."""

from functools import partial

import nntoolbox as nn
from benchmarks import peers
from benchmarks.problems import label, our_epochs
from benchmarks.timing import Case

_PYRENN_MOST_ERRORS = 1000  # It loops over samples in Python; beyond this it is far behind and very slow.


def case(sizes, samples, goal=None, trainer="trainlm", constructor=nn.newff):
    work = peers.weight_count(sizes) ** 2 * samples * sizes[-1]
    epochs = 20 if work < 1e8 else 5
    their_epochs = epochs if work < 2e10 else 1
    rivals = {"torch-lm": partial(peers.torch_levenberg, sizes, samples, their_epochs, constructor)}
    if samples * sizes[-1] <= _PYRENN_MOST_ERRORS and constructor is nn.newff:
        rivals["pyrenn"] = partial(peers.pyrenn_levenberg, sizes, samples, 5)
    name = f"{trainer} {'cascade ' * (constructor is nn.newcf)}{label(sizes, samples)}"
    ours = partial(our_epochs, sizes, samples, trainer, epochs, constructor)
    is_plain = sizes[-1] == 1 and constructor is nn.newff and work > 1e8 and samples > peers.weight_count(sizes)
    return Case(name, ours, rivals, goal, flops=work if is_plain else None)


def cases():
    yield case((1, 20, 1), 81, 12)
    yield case((13, 10, 1), 506, 12)
    yield case((8, 30, 1), 5000)
    yield case((10, 20, 1), 100_000)
    yield case((21, 15, 3), 7200, 15)
    yield case((16, 8, 16), 4096, 75)
    yield case((64, 16, 64), 1024, 100)
    yield case((8, 12, 8, 1), 2000, 5)
    yield case((6, 16, 12, 8, 2), 5000, 5)
    yield case((8, 10, 6, 1), 2000, 5, constructor=nn.newcf)
    yield case((13, 10, 1), 506, 5, "trainbr")
    yield case((8, 30, 1), 5000, 5, "trainbr")
    yield case((100, 20, 1), 150, 5)
    yield case((400, 10, 2), 60, 5)
