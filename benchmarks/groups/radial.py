"""Radial basis networks."""

from functools import partial

import numpy as np

import nntoolbox as nn
from benchmarks.problems import regression
from benchmarks.timing import Case


def design(function, samples, *settings):
    return partial(function, *regression((4, 1), samples), *settings)


def simulation(design, samples, spread):
    x, t = regression((4, 1), samples)
    return partial(nn.sim, design(x, nn.ind2vec(1 + (t > 0)) if design is nn.newpnn else t, spread), x)


def sklearn_kernel(samples, spread):
    from sklearn.metrics.pairwise import rbf_kernel

    x, t = regression((4, 1), samples)

    def job():
        kernels = (rbf_kernel(block, x.T, np.log(2) / spread**2) for block in np.array_split(x.T, samples // 100))
        return np.concatenate([kernel @ t[0] / kernel.sum(axis=1) for kernel in kernels])

    return job


def cases():
    yield Case("newrb, 20 neurons from 100 samples", partial(design, nn.newrb, 100, 0, 1, 20, np.inf))
    yield Case("newrb, 400 neurons from 2,000", partial(design, nn.newrb, 2000, 0, 1, 400, np.inf), goal_seconds=2)
    yield Case("newrbe, 2,000 samples", partial(design, nn.newrbe, 2000, 0.3))
    for net, samples, spread in (
        (nn.newgrnn, 500, 0.2),
        (nn.newgrnn, 20_000, 0.2),
        (nn.newgrnn, 5000, 0.02),
        (nn.newpnn, 5000, 0.1),
    ):
        yield Case(
            f"sim {net.__name__}, {samples:,} × {samples:,}, spread {spread}",
            partial(simulation, net, samples, spread),
            {"scikit-learn": partial(sklearn_kernel, samples, spread)},
            goal_ratio=2,
        )
