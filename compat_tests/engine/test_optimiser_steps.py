"""Single steps that are worked by hand from the papers, for the branches that ordinary runs seldom take."""

from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose

import nntoolbox as nn
from nntoolbox.engine.optimisers.resilient import resilient
from nntoolbox.engine.optimisers.scaled_conjugate import scaled_conjugate


class Scripted:
    """A function of one weight, whose value and gradient need not agree."""

    def __init__(self, value, gradient):
        self._value, self.gradient = value, gradient

    def value_and_gradient(self, weights):
        return self._value(weights[0]), self.gradient(weights)


def first_steps(optimiser, objective, options, count=2):
    return np.diff([each.weights[0] for each in islice(optimiser(objective, np.zeros(1), options), count + 1)])


@pytest.mark.parametrize(("agreement", "damping"), [(0.76, 0.25), (0.74, 1), (0.26, 1), (0.24, 1.76)])
def test_scaled_conjugate_damping_follows_the_agreement(agreement, damping):
    """With a constant gradient of 1 the step is -1/λ, and the value's slope sets Møller's Δ."""
    objective = Scripted(lambda w: agreement / 2 * w, np.ones_like)
    assert_allclose(first_steps(scaled_conjugate, objective, {"sigma": 1e-4, "lambda": 1}), [-1, -1 / damping])


def test_scaled_conjugate_makes_a_negative_curvature_positive():
    """The curvature is -3 and λ is 1, so δ becomes 3 and λ 6. Then the gradient is 2, and δ is (6 - 3) 2²."""
    objective = Scripted(lambda w: w / 4, lambda w: 1 - 3 * w)
    assert_allclose(first_steps(scaled_conjugate, objective, {"sigma": 1e-4, "lambda": 1}), [-1 / 3, -2 / 3])


def test_a_gradient_of_zero_leaves_a_resilient_step_size_alone():
    gradients = iter([1.0, 0.0, 1.0, 1.0])
    objective = Scripted(lambda w: w, lambda w: np.array([next(gradients)]))
    assert_allclose(first_steps(resilient, objective, nn.trainrp("pdefaults"), 3), [-0.084, 0, -0.084])


def test_the_record_has_the_length_of_each_conjugate_step():
    net = nn.newff([[0, 1]], [1], ["purelin"], "traincgf")
    net.trainParam.epochs = 1
    [trained, tr] = nn.train(net, [0, 0.5, 1], [1, 0, 2])
    assert_allclose(tr.a, [1, np.linalg.norm(nn.getwb(trained) - nn.getwb(net))])


def test_mu_never_falls_below_its_floor():
    net = nn.newff([[0, 1]], [1], ["purelin"], "trainlm")
    net.trainParam = {"mu": 2e-20, "epochs": 1}
    assert nn.train(net, [0, 0.5, 1], [1, 0, 2], nargout=2)[1].mu[1] == 1e-20
