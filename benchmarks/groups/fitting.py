"""Time to a fixed test error, each library with its best trainer; and how cost grows with the samples."""

import warnings
from functools import partial
from time import perf_counter

import numpy as np

import nntoolbox as nn
from benchmarks.problems import our_epochs
from benchmarks.timing import Case, Seconds

_SEEDS = range(3)
_MOST_EPOCHS = 4096
_TRAINERS = ("trainlm", "trainbr", "trainscg", "trainbfg")


def _friedman(x):
    return 10 * np.sin(np.pi * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4]


def _ripple(x):
    return np.sin(6 * x[0]) * np.cos(5 * x[1])


def _arm(x):
    return np.hypot(*(wave(np.cumsum(np.pi / 2 * x, axis=0)).sum(axis=0) for wave in (np.sin, np.cos)))


def data(function, inputs, samples):
    """Standardised training and test sets, with noise of variance 0.0025."""
    generator = np.random.default_rng(1)
    x = generator.uniform(0, 1, (inputs, 2 * samples))
    t = nn.mapstd(function(x)) + 0.05 * generator.normal(size=2 * samples)
    x = 2 * x - 1
    return x[:, :samples], t[:samples], x[:, samples:], t[samples:]


def time_to_goal(fit, goal):
    """The median over seeds of the time of the shortest run, in a ladder of epoch limits, that meets the goal."""
    times = []
    for seed in _SEEDS:
        epochs = 2
        while True:
            started = perf_counter()
            error = fit(seed, epochs)
            elapsed = perf_counter() - started
            if error <= goal or epochs > _MOST_EPOCHS:  # A run that never gets there counts as if it had.
                break
            epochs = int(epochs * 1.5)
        times.append(elapsed)
    return Seconds(np.median(times))


def ours(problem, hidden, goal):
    x, t, test_x, test_t = data(*problem)

    def fit(trainer, seed, epochs):
        nn.rng(seed)
        net = nn.fitnet(hidden, trainer)
        net.divideFcn, net.trainParam.epochs = "", epochs
        return nn.mse(test_t, nn.train(net, x, t)(test_x))

    return lambda: min(time_to_goal(partial(fit, trainer), goal) for trainer in _TRAINERS)


def sklearn(problem, hidden, goal):
    """L-BFGS, which scikit-learn advises at these sizes."""
    from sklearn.neural_network import MLPRegressor

    x, t, test_x, test_t = data(*problem)

    def fit(seed, epochs):
        settings = {"activation": "tanh", "solver": "lbfgs", "tol": 0, "max_iter": epochs, "random_state": seed}
        with warnings.catch_warnings(action="ignore"):
            model = MLPRegressor(hidden_layer_sizes=hidden, **settings).fit(x.T, t)
        return np.mean((model.predict(test_x.T) - test_t) ** 2)

    return partial(time_to_goal, fit, goal)


def cases():
    for name, *settings in [
        ("Friedman 10-12-1 × 1,000", (_friedman, 10, 1000), 12, 0.005),
        ("ripple 2-20-1 × 1,000", (_ripple, 2, 1000), 20, 0.005),
        ("robot arm 6-15-1 × 3,000", (_arm, 6, 3000), 15, 0.005),
    ]:
        rivals = {"scikit-learn": partial(sklearn, *settings)}
        yield Case(f"to test MSE {settings[-1]}, {name}", partial(ours, *settings), rivals, goal_ratio=10)
    for samples in (100_000, 1_000_000):
        name = f"trainlm 10-20-1 × {samples:,}, {samples * 88 / 1e6:g} MB of data"
        yield Case(name, partial(our_epochs, (10, 20, 1), samples, "trainlm", 3))
