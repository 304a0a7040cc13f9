import numpy as np
import pytest

import nntoolbox as nn
from nntoolbox.engine import populations
from nntoolbox.runtime.state import Runtime
from nntoolbox.tuning import evolve

X = np.random.default_rng(0).uniform(-3, 5, (3, 60))
T = np.vstack([np.sin(X[0]) + X[1], 100 * X[2] ** 2])
CLASSES = np.eye(3)[X.argmax(axis=0)].T
GAPS = np.where(np.arange(60) % 7 == 0, np.nan, 1.0)


def evolved(net, *data, seed=0, **options):
    nn.rng(seed)
    net.trainParam.epochs = 2
    return evolve(net, *data, nargout=3, **{"population": 12, "generations": 8, **options})


def regularised():
    net = nn.fitnet(3, "trainscg")
    net.performParam = {"regularization": 0.2, "normalization": "standard"}
    return net


def with_fixed_layer():
    net = nn.configure(nn.fitnet(3), X, T)
    net.inputWeights[1, 1].learn = False
    return net


@pytest.mark.parametrize("method", ["ga", "pso"])
@pytest.mark.parametrize(
    ("make", "data"),
    [
        (lambda: nn.fitnet(3), (X, T)),
        (lambda: nn.cascadeforwardnet([3, 2]), (X * GAPS, T * GAPS[::-1])),
        (lambda: nn.patternnet(3), (X, CLASSES)),
        (lambda: nn.newff(nn.minmax(X), [3, 2], ["logsig", "purelin"]), (X, T)),
        (lambda: nn.fitnet(3), (X, np.vstack([T, np.ones(60)]), [], [], np.arange(60.0)[None])),
        (regularised, (X, T)),
        (with_fixed_layer, (X, T)),
        (lambda: nn.timedelaynet([1, 2], 2), (nn.con2seq(X), nn.con2seq(T))),
    ],
)
def test_training_starts_from_the_best_error_of_the_search(make, data, method):
    _, tr, search = evolved(make(), *data, method=method)
    assert tr.perf[0] == pytest.approx(search.best[-1], rel=1e-10)
    assert search.generation.tolist() == list(range(9))
    assert (np.diff(search.best) <= 0).all() and search.best[-1] < search.best[0]


@pytest.mark.parametrize("method", ["ga", "pso"])
def test_the_test_samples_change_nothing(method):
    net, tr, search = evolved(nn.fitnet(3), X, T, method=method)
    x, t = X.copy(), T.copy()
    x[:, nn.ix(tr.testInd)], t[:, nn.ix(tr.testInd)] = 1e3, -1e6
    other, _, again = evolved(nn.fitnet(3), x, t, method=method)
    assert len(tr.testInd) == 9 and again == search
    np.testing.assert_array_equal(other(X), net(X))


def test_a_population_is_simulated_as_each_member_is():
    net = nn.cascadeforwardnet([3, 2])
    net.input.processFcns = net.output.processFcns = []
    net = nn.configure(net, X, T)
    members = np.random.default_rng(1).normal(size=(4, len(net.weights)))
    together = populations.population_outputs(net.structure.architecture, members, [X])
    np.testing.assert_allclose(together, [net.with_weights(each)(X) for each in members])


def test_limits():
    net = nn.fitnet(3)
    net.trainParam.epochs = 0
    assert np.abs(nn.getwb(evolve(net, X, T, bound=0.25, generations=5))).max() <= 0.25
    with Runtime().active() as runtime:
        runtime.most_iterations = 2
        assert len(evolved(net, X, T)[2].best) == 3
    with pytest.raises(ValueError, match="backpropagation"):
        evolve(nn.perceptron(), X, CLASSES)
