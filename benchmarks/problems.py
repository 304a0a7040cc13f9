"""The data and networks that every library is timed on."""

import numpy as np

import nntoolbox as nn
from benchmarks.timing import Units


def label(sizes, samples):
    return f"{'-'.join(map(str, sizes))} × {samples:,}"


def regression(sizes, samples):
    """Smooth targets with a little noise, so that no trainer finishes early. Samples are columns."""
    generator = np.random.default_rng(0)
    x = generator.uniform(-1, 1, (sizes[0], samples))
    mixing = generator.normal(size=(sizes[-1], sizes[0])) * 3 / np.sqrt(sizes[0])
    return x, np.sin(mixing @ x) + 0.05 * generator.normal(size=(sizes[-1], samples))


def our_net(sizes, x, trainer, constructor=nn.newff):
    nn.rng(0)
    net = constructor(nn.minmax(x), sizes[1:], ["tansig"] * (len(sizes) - 2) + ["purelin"], trainer)
    net.trainParam = {"show": np.nan, "min_grad": 0}
    return net


def our_epochs(sizes, samples, trainer, epochs, constructor=nn.newff):
    """A whole `train` call, set-up included, timed per epoch."""
    x, t = regression(sizes, samples)
    net = our_net(sizes, x, trainer, constructor)
    net.trainParam.epochs = epochs
    return lambda: Units(nn.train(net, x, t, nargout=2)[1].num_epochs)


def classification(sizes, samples):
    x, t = regression(sizes, samples)
    return x, (t == t.max(axis=0)).astype(float)


def our_classifying(sizes, samples, epochs):
    """As `our_epochs`, with patternnet's scaling, softmax and split."""
    x, t = classification(sizes, samples)
    net = nn.configure(nn.patternnet(sizes[1:-1], "traingd"), x, t)
    net.trainParam = {"epochs": epochs, "max_fail": epochs, "min_grad": 0}
    return lambda: Units(nn.train(net, x, t, nargout=2)[1].num_epochs)
