"""A cross-validated search over hidden sizes, beside scikit-learn's, at the same number of full-batch iterations."""

import warnings
from functools import partial

from threadpoolctl import threadpool_limits

import nntoolbox as nn
from benchmarks.problems import regression
from benchmarks.timing import Case
from nntoolbox.tuning import sweep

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


def cases():
    for samples, n_jobs in ((200, 1), (20_000, 1), (20_000, 2)):
        name = f"sweep of 15 nets × {samples:,}, n_jobs={n_jobs}"
        peers = {"GridSearchCV": partial(grid_search, samples)} if n_jobs == 1 else {}
        yield Case(name, partial(ours, samples, n_jobs), peers, goal_ratio=2 if peers else None)
