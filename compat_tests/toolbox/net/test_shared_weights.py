"""convwf and scalprod as the weightFcn of a net."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from nntoolbox import adapt, configure, convwf, feedforwardnet, genFunction, getwb, layrecnet, rng, setwb, train
from nntoolbox.engine.dynamics.gradient import backpropagate
from nntoolbox.engine.dynamics.jacobian import Jacobian
from nntoolbox.engine.dynamics.sequences import Sequences
from nntoolbox.engine.dynamics.trajectory import Trajectory
from nntoolbox.errors import ShapeError, UnsupportedError

X = np.random.default_rng(0).uniform(-1, 1, (5, 40))
T = np.tanh(convwf([[0.3], [-0.5], [0.2]], X)).sum(0, keepdims=True)


def filtering(neurons, function):
    rng(0)
    net = feedforwardnet(neurons)
    net.inputs[1].processFcns = net.outputs[2].processFcns = []
    net.inputWeights[1, 1].weightFcn = function
    return configure(net, X, T)


def test_the_neurons_share_one_filter():
    net = setwb(filtering(3, "convwf"), [0, 0, 0, 0.3, -0.5, 0.2, 0, 1, 1, 1])
    assert_allclose(net.IW[1, 1], [[0.3], [-0.5], [0.2]])
    assert_allclose(net(X), T)
    net = setwb(filtering(5, "scalprod"), [0, 0, 0, 0, 0, 2, 0, 1, 1, 1, 1, 1])
    assert_allclose(net(X), np.tanh(2 * X).sum(0, keepdims=True))


def test_training_finds_the_filter():
    net = setwb(filtering(3, "convwf"), [0, 0, 0, 0.1, 0.1, 0.1, 0, 0.5, 0.5, 0.5])
    net.divideFcn = "dividetrain"
    net = train(net, X, T, nargout=1)
    assert_allclose(abs(net.IW[1, 1]), [[0.3], [0.5], [0.2]], atol=1e-3)


def test_derivatives_through_a_loop_match_differences():
    rng(0)
    net = layrecnet([1, 2], 3)
    net.inputWeights[1, 1].weightFcn = net.layerWeights[1, 1].weightFcn = "convwf"
    net = configure(net, X, T)
    architecture, weights = net.structure.architecture, getwb(net).ravel()
    data = Sequences([X[:, :6]], [np.zeros((3, 2)), np.zeros((1, 2))], 6, 1)

    def outputs(at):
        return Trajectory(architecture, at, data).output(1)[0]

    slopes = np.array([outputs(weights + h) - outputs(weights - h) for h in 1e-6 * np.eye(len(weights))]) / 2e-6
    course, ones = Trajectory(architecture, weights, data), np.ones((1, 6))
    assert_allclose(backpropagate(course, {1: ones}, True), slopes.sum(1), atol=1e-7)
    assert_allclose(Jacobian(course, 1, True).curvature(ones), slopes @ slopes.T, atol=1e-6)


def test_what_cannot_work_is_refused(tmp_path):
    for neurons, function in (3, "scalprod"), (6, "convwf"):
        with pytest.raises(ShapeError, match="as many values as neurons"):
            filtering(neurons, function)(X)
    with pytest.raises(UnsupportedError, match="learning rules"):
        adapt(filtering(3, "convwf"), X, T)
    for name in "filtered.m", "filtered.py", "filtered.c":
        with pytest.raises(UnsupportedError, match="convwf"):
            genFunction(filtering(3, "convwf"), str(tmp_path / name))
