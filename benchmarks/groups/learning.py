"""Maps, and the networks that learn sample by sample."""

from functools import partial

import numpy as np

from benchmarks.timing import Case, Units
from nntoolbox import (
    Cell,
    adapt,
    competlayer,
    ind2vec,
    linearlayer,
    lvqnet,
    newp,
    newsom,
    perceptron,
    selforgmap,
    train,
)
from nntoolbox.engine.rules.in_turn import presenter

MAP_EPOCHS = 20


def blobs(rows, samples):
    """Ten overlapping clusters, and each sample's cluster."""
    generator = np.random.default_rng(0)
    classes = generator.integers(10, size=samples)
    return generator.normal(size=(rows, 10))[:, classes] + 0.7 * generator.normal(size=(rows, samples)), classes


def our_map(side, x):
    net = selforgmap([side, side], MAP_EPOCHS // 2)
    net.trainParam.epochs = MAP_EPOCHS
    return lambda: train(net, x).IW[1, 1]


def minisom_map(side, x, mode):
    from minisom import MiniSom

    samples = np.ascontiguousarray(x.T)

    def job():
        som = MiniSom(side, side, len(x), random_seed=0)
        som.pca_weights_init(samples)
        if mode == "batch":
            som.train_batch_offline(samples, MAP_EPOCHS)
        else:
            som.train(samples, MAP_EPOCHS, use_epochs=True)
        return som.get_weights().reshape(-1, len(x))

    return job


def quantisation_error(weights, x):
    return np.sqrt(np.square(weights[:, :, None] - x).sum(axis=1).min(axis=0)).mean()


def per_sample(net, *data, is_long=False):
    net.trainParam.epochs, net.trainParam.show = 10, np.nan

    def job():
        presenter.turns = 10**9 * is_long  # As late in a long run, when numba has taken over.
        [_, tr] = train(net, *data)
        return Units(tr.num_epochs * data[0].shape[1])

    return job


def sklearn_perceptron(x, t):
    from sklearn.linear_model import Perceptron

    def job():
        Perceptron(max_iter=10, tol=None, shuffle=False).fit(x.T, t[0])
        return Units(10 * x.shape[1])

    return job


def adaptive_filter(steps):
    signal = np.random.default_rng(0).normal(size=steps)
    net, x, t = linearlayer([0, 1, 2]), Cell(signal), Cell(np.roll(signal, 1))

    def job():
        adapt(net, x, t, nargout=3)
        return Units(steps)

    return job


def one_call(function):
    net, x, t = newp([[0, 1], [0, 1]], 1), np.array([[0.0, 0, 1, 1], [0, 1, 0, 1]]), np.array([[0.0, 1, 1, 0]])
    net.trainParam.epochs, net.trainParam.show = 1, np.nan
    return lambda: function(net, x, t, nargout=2)


def cases():
    for side, rows, samples in ((8, 4, 150), (10, 16, 1500)):
        x, _ = blobs(rows, samples)
        peers = {f"MiniSom {mode}": partial(minisom_map, side, x, mode) for mode in ("batch", "online")}
        yield Case(f"batch map {side}x{side} on {rows}x{samples}", partial(our_map, side, x), peers, goal_ratio=2)
    x, classes = blobs(8, 1000)
    for kind, t in (("overlapping", classes[None] % 2.0), ("separable", 1.0 * (x[:1] > x[1]))):
        peers = {"scikit-learn": partial(sklearn_perceptron, x, t)}
        yield Case(f"perceptron, a sample, {kind}", partial(per_sample, perceptron(), x, t), peers)
    for name, *problem in [
        ("competitive layer", competlayer(10), x),
        ("LVQ", lvqnet(20), x, ind2vec(classes + 1)),
        ("sequential map", newsom([[-3, 3]] * 8, [6, 6]), x),
    ]:
        yield Case(f"{name}, a sample", partial(per_sample, *problem))
        yield Case(f"{name}, a sample, compiled", partial(per_sample, *problem, is_long=True))
    yield Case("adaptive filter, a step", partial(adaptive_filter, 5000))
    yield Case("one call of adapt", partial(one_call, adapt))
    yield Case("one call of trainc", partial(one_call, train))
