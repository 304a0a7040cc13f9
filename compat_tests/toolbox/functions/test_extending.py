"""Users' own functions, `explain` and the sample data."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn
from compat_tests.support import needs_shared, read_samples

X = np.linspace(-1, 1, 21)[None]


def trained(transfer="tansig", trainer="traingd", performance="mse"):
    nn.rng(1)
    net = nn.newff(X, 3 * X**2, 3, [transfer], trainer, "learngd", performance)
    net.trainParam.epochs = 10
    return nn.getwb(nn.train(net, X, 3 * X**2))


def test_registered_twins_train_as_the_built_in_ones_do():
    def descent(objective, w, parameters):
        while True:
            w -= parameters.lr * objective.gradient(w)
            yield w

    nn.register_transfer("twin", np.tanh, lambda n, a: 1 - a * a, (-1, 1), (-2, 2))
    nn.register_performance("twin", lambda t, y: (t - y) ** 2, lambda t, y: 2 * (y - t))
    nn.register_trainer("twin", descent, lr=0.01)
    for kind in ("transfer", "trainer", "performance"):
        assert_allclose(trained(**{kind: "twin"}), trained(), rtol=1e-12)


def test_built_in_names_cannot_be_replaced():
    with pytest.raises(nn.NNToolboxError, match="built-in"):
        nn.register_transfer("tansig", np.sin, np.cos)


def test_explain_matches_the_textbook_example(capsys):
    """Hagan, Demuth and Beale, Neural Network Design, chapter 11."""
    net = nn.newff([[-2, 2]], [2, 1], ["logsig", "purelin"])
    net = nn.setwb(net, [-0.48, -0.13, -0.27, -0.41, 0.48, 0.09, -0.17])
    step = nn.explain(net, 1, 1 + np.sin(np.pi / 4), 0.1)
    assert_allclose(step.a[1].ravel(), [0.321, 0.368], atol=5e-4)
    assert_allclose([*step.s[1].ravel(), step.s[2].item()], [-0.0495, 0.0997, -2.522], atol=5e-4)
    assert "dLW{2,1}(:,2)" in capsys.readouterr().out


def test_explain_shows_the_step_that_traingd_takes():
    x, t = nn.rand(3, 9), 9 * nn.rand(2, 9)
    net = nn.configure(nn.cascadeforwardnet([3, 2], "traingd"), x, t)
    net.divideFcn, net.trainParam.epochs, net.trainParam.lr = "", 1, 1e-3
    step = nn.explain(net, x[:, 0], t[:, 0])
    after = nn.train(net, x[:, :1], t[:, :1])
    assert_allclose(nn.formwb(net, step.db, step.dIW, step.dLW), nn.getwb(after) - nn.getwb(net), atol=1e-14)


@needs_shared
def test_iris_is_the_copy_that_matlab_uses():
    [x, t] = nn.iris_dataset()
    assert_array_equal(np.vstack([x, nn.vec2ind(t)]), np.vstack(read_samples("iris")))


def test_letters_are_distinct():
    assert np.unique(nn.prprob(), axis=1).shape == (35, 26)
