"""Radial basis networks."""

from functools import partial

import numpy as np

import nntoolbox as nn
from benchmarks.problems import regression
from benchmarks.timing import Case


def design(function, samples, *settings):
    return partial(function, *regression((4, 1), samples), *settings)


def simulation(samples):
    x, t = regression((4, 1), samples)
    return partial(nn.sim, nn.newgrnn(x, t, 0.2), x)


def sklearn_kernel(samples):
    from sklearn.metrics.pairwise import rbf_kernel

    x, t = regression((4, 1), samples)

    def job():
        kernels = (rbf_kernel(block, x.T, np.log(2) / 0.2**2) for block in np.array_split(x.T, samples // 100))
        return np.concatenate([kernel @ t[0] / kernel.sum(axis=1) for kernel in kernels])

    return job


def cases():
    yield Case("newrb, 20 neurons from 100 samples", partial(design, nn.newrb, 100, 0, 1, 20, np.inf))
    yield Case("newrb, 400 neurons from 2,000", partial(design, nn.newrb, 2000, 0, 1, 400, np.inf), goal_seconds=2)
    yield Case("newrbe, 2,000 samples", partial(design, nn.newrbe, 2000, 0.3))
    for samples in (500, 20_000):
        rivals = {"scikit-learn": partial(sklearn_kernel, samples)}
        yield Case(f"sim newgrnn, {samples:,} × {samples:,}", partial(simulation, samples), rivals, goal_ratio=2)
