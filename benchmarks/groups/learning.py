"""Maps, and the networks that learn sample by sample."""

from functools import partial

import numpy as np

from benchmarks.peers import sklearn_model
from benchmarks.timing import Case, Units
from nntoolbox import (
    Cell,
    adapt,
    competlayer,
    ind2vec,
    linearlayer,
    lvqnet,
    newff,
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
        presenter.turns = 10**9 if is_long else -(10**9)  # Whether numba has taken over, as late in a long run.
        [_, tr] = train(net, *data)
        return Units(tr.num_epochs * data[0].shape[1])

    job()  # Compiling is not timed.
    return job


def sklearn_perceptron(x, t):
    from sklearn.linear_model import Perceptron

    samples, labels = x.T.copy(), t[0] if len(t) == 1 else t.argmax(axis=0)

    def job():
        Perceptron(max_iter=10, tol=None, shuffle=False).fit(samples, labels)
        return Units(10 * x.shape[1])

    return job


def adapting(net, steps):
    signal = np.random.default_rng(0).normal(size=steps)
    x, t = Cell(signal), Cell(np.roll(signal, 1))

    def job():
        adapt(net, x, t, nargout=3)
        return Units(steps)

    return job


def sklearn_online(sizes, steps):
    signal = np.random.default_rng(0).normal(size=(steps, 1))
    settings = {"solver": "sgd", "batch_size": 1, "shuffle": False, "max_iter": 1}
    return lambda: Units(steps * sklearn_model(sizes, signal, np.roll(signal, 1), **settings).n_iter_)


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
        ours = partial(per_sample, perceptron(), x, t)
        yield Case(f"perceptron, a sample, {kind}", ours, peers)
        yield Case(f"perceptron, a sample, {kind}, compiled", partial(ours, is_long=True), peers, goal_ratio=2)
    wide, kinds = blobs(64, 1800)
    wide, t = wide + 4 * np.random.default_rng(1).normal(size=wide.shape), ind2vec(kinds + 1)
    ours, peers = (
        partial(per_sample, perceptron(), wide, t, is_long=True),
        {"scikit-learn": partial(sklearn_perceptron, wide, t)},
    )
    yield Case("perceptron 64-10, a sample, compiled", ours, peers, goal_ratio=2)
    for name, *problem in [
        ("competitive layer", competlayer(10), x),
        ("LVQ", lvqnet(20), x, ind2vec(classes + 1)),
        ("LVQ2.1", lvqnet(20, 0.01, "learnlv2"), x, ind2vec(classes + 1)),
        ("sequential map", newsom([[-3, 3]] * 8, [6, 6]), x),
    ]:
        yield Case(f"{name}, a sample", partial(per_sample, *problem))
        yield Case(f"{name}, a sample, compiled", partial(per_sample, *problem, is_long=True))
    yield Case("adaptive filter, a step", partial(adapting, linearlayer([0, 1, 2]), 5000))
    peers = {"scikit-learn": partial(sklearn_online, (1, 8, 1), 2000)}
    yield Case(
        "adapt 1-8-1, a step",
        partial(adapting, newff([[-3, 3]], [8, 1], ["tansig", "purelin"]), 2000),
        peers,
        goal_ratio=2,
    )
    yield Case("one call of adapt", partial(one_call, adapt))
    yield Case("one call of trainc", partial(one_call, train))
