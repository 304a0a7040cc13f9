"""A cross-validated search beside scikit-learn's, and `evolve` beside a hand-written GA, each at the same work."""

import warnings
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

import nntoolbox as nn
from benchmarks.problems import regression
from benchmarks.timing import Case
from nntoolbox.tuning import evolve, sweep

HIDDEN, FOLDS, EPOCHS = [4, 8, 16], 5, 50


def ours(samples, n_jobs):
    x, t = regression((5, 1), samples)
    net = nn.fitnet(10, "trainscg")
    net.divideFcn = ""
    net.trainParam = {"epochs": EPOCHS, "min_grad": 0}
    return lambda: sweep(net, x, t, hidden=HIDDEN, folds=FOLDS, repeats=1, n_jobs=n_jobs)


def grid_search(samples):
    from sklearn.model_selection import GridSearchCV
    from sklearn.neural_network import MLPRegressor

    x, t = regression((5, 1), samples)
    model = MLPRegressor(activation="tanh", solver="lbfgs", max_iter=EPOCHS, tol=0)
    search = GridSearchCV(model, {"hidden_layer_sizes": HIDDEN}, cv=FOLDS, refit=False)

    def job():
        with warnings.catch_warnings(action="ignore"), threadpool_limits(1):  # One BLAS thread is its fastest.
            search.fit(x.T, t[0])

    return job


def evolved(samples):
    x, t = regression((5, 1), samples)
    net = nn.fitnet(10)
    net.divideFcn = ""
    net.trainParam.epochs = 0
    return lambda: evolve(net, x, t, population=50, generations=100)


def hand_written_ga(samples):
    """The same steps, with a forward pass for each member."""
    (x, t), random = regression((5, 1), samples), np.random.default_rng(0)

    def error(w):
        return np.mean((w[60:70] @ np.tanh(w[:50].reshape(10, 5) @ x + w[50:60, None]) + w[70] - t) ** 2)

    def job():
        members, shares = random.uniform(-1, 1, (50, 71)), np.arange(1, 51) ** -0.5
        scores = np.array([error(each) for each in members])
        for _ in range(100):
            order = scores.argsort()
            mothers, fathers, mutants = np.split(members[random.choice(order, 85, p=shares / shares.sum())], [38, 76])
            children = np.where(random.random(mothers.shape) < 0.5, mothers, fathers)
            new = np.vstack([children, mutants + random.normal(0, 0.2, mutants.shape)]).clip(-1, 1)
            members = np.vstack([members[order[:3]], new])
            scores = np.append(scores[order[:3]], [error(each) for each in new])

    return job


def cases():
    for samples in (100, 2000):
        peers = {"hand-written NumPy": partial(hand_written_ga, samples)}
        yield Case(f"evolve, 50 members × 100 generations × {samples:,}", partial(evolved, samples), peers)
    for samples, n_jobs in ((200, 1), (20_000, 1), (20_000, 2)):
        name = f"sweep of 15 nets × {samples:,}, n_jobs={n_jobs}"
        peers = {"GridSearchCV": partial(grid_search, samples)} if n_jobs == 1 else {}
        yield Case(name, partial(ours, samples, n_jobs), peers, goal_ratio=2 if peers else None)
