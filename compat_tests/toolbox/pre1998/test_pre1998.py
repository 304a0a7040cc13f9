"""The functions of toolbox 2."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn

P = np.linspace(-1, 1, 21)[None]
T = np.sin(3 * P)


def test_trainbp_is_the_loop_that_courses_write(capsys):
    [W1, b1, W2, b2] = nn.initff(P, 5, "tansig", T, "purelin")
    [*trained, epochs, errors] = nn.trainbp(W1, b1, "tansig", W2, b2, "purelin", P, T, [2, 5, 0, 0.01], nargout=6)
    for _ in range(5):
        [A1, A2] = nn.simuff(P, W1, b1, "tansig", W2, b2, "purelin")
        D2 = nn.deltalin(A2, T - A2)
        [dW1, db1] = nn.learnbp(P, nn.deltatan(A1, D2, W2), 0.01)
        [dW2, db2] = nn.learnbp(A1, D2, 0.01)
        W1, b1, W2, b2 = W1 + dW1, b1 + db1, W2 + dW2, b2 + db2
    for ours, theirs in zip(trained, (W1, b1, W2, b2)):
        assert_allclose(ours, theirs, rtol=1e-12)
    assert errors[-1] == pytest.approx(nn.sumsqr(T - nn.simuff(P, W1, b1, "tansig", W2, b2, "purelin")))
    lines = capsys.readouterr().out.splitlines()
    assert [line.split(" epochs")[0] for line in lines[:4]] == [f"TRAINBP: {epoch}/5" for epoch in (0, 2, 4, epochs)]
    assert lines[5] == "TRAINBP: Network error did not reach the error goal."


@pytest.mark.parametrize("name", ["trainbp", "trainbpm", "trainbpa", "trainbpx", "trainlm"])
def test_each_trainer_meets_its_goal(name):
    [W1, b1, W2, b2] = nn.initff(P, 5, "tansig", T, "purelin")
    [W1, b1, W2, b2] = getattr(nn, name)(W1, b1, "tansig", W2, b2, "purelin", P, T, [np.nan, 8000])
    assert nn.sumsqr(T - nn.simuff(P, W1, b1, "tansig", W2, b2, "purelin")) <= 0.02


def test_perceptron():
    p, t = [[-0.5, -0.5, 0.3, -0.1], [-0.5, 0.5, -0.5, 1]], [[1, 1, 0, 0]]
    [W, b] = nn.initp(p, t)
    [W, b] = nn.trainp(W, b, p, t, [10, 100])
    assert_array_equal(nn.simup(p, W, b), t)


def test_designed_layers():
    assert_allclose(nn.simulin(P, *nn.solvelin(P, 2 * P + 1, nargout=2)), 2 * P + 1, atol=1e-12)
    assert nn.sumsqr(nn.simurb(P, *nn.solverb(P, T, nargout=4)) - T) < 0.02


def test_simulation_takes_no_draws():
    nn.simuff(P, 1, 0, "tansig")
    assert nn.rand() == pytest.approx(0.8147, abs=5e-5)


def test_solvehop_stores_its_patterns():
    patterns = np.array([[1.0, -1], [-1, -1], [1, 1]])
    W, b = nn.solvehop(patterns)
    assert_array_equal(nn.simuhop(0.6 * patterns, W, b, 50), patterns)
