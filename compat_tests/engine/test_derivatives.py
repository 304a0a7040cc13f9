"""Every derivative against central differences, over the tables of functions."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from nntoolbox import cascadeforwardnet, configure, feedforwardnet, getwb, perform, rand, randn, setwb
from nntoolbox.toolbox.catalog.layers import TRANSFERS
from nntoolbox.toolbox.catalog.performances import PERFORMANCES
from nntoolbox.toolbox.catalog.processes import PROCESSES
from nntoolbox.toolbox.training.data import divide, read_data
from nntoolbox.toolbox.training.objectives import Objectives


def differences(function, w, step=1e-6):
    """One column for each weight."""
    return np.column_stack([np.ravel(function(w + d) - function(w - d)) / (2 * step) for d in step * np.eye(len(w))])


def prepared(net, x, t):
    net.divideFcn = ""
    net = configure(net, x, t)
    return setwb(net, 0.5 * randn(net.numWeightElements, 1))


def check_against_sim(net, x, t, ew=None):
    """The training objective must be `perform` of `sim`, and its derivatives theirs."""
    data = read_data(net, x, t, ew)
    objectives = Objectives(net, data)
    objective, w = objectives.on(divide(net, data, True)[0]), objectives.start

    def performance(weights):
        changed = objectives.net_with(weights)
        return np.array(perform(changed, t, changed(x), ew))

    value, gradient = objective.value_and_gradient(w)
    assert value == pytest.approx(performance(w), rel=1e-12)
    assert_allclose(gradient, differences(performance, w)[0], rtol=1e-5, atol=1e-7 * (1 + np.abs(gradient).max()))
    if net.performFcn in ("mse", "sse") and net.performParam.normalization == "none":
        roots = np.sqrt(1.0 if ew is None else ew) * ~np.isnan(t)
        jacobian = np.nan_to_num(differences(lambda weights: roots * objectives.net_with(weights)(x), w))
        expected = jacobian.T @ jacobian
        probe = np.arange(1.0, len(w) + 1)
        shift = 1e-2 * expected.max() + 1e-2
        curvature, damped = objective.curvature(w), 2 * (expected + shift * np.eye(len(w)))
        assert_allclose(damped @ curvature.solve(2.0, 2 * shift, probe), probe, rtol=1e-4)
        assert curvature.inverse_trace(2.0, 2 * shift) == pytest.approx(np.trace(np.linalg.inv(damped)), rel=1e-6)


@pytest.mark.parametrize("outputs", [1, 3])
@pytest.mark.parametrize("layer", [1, 2])
@pytest.mark.parametrize("name", TRANSFERS)
def test_transfer_functions(name, layer, outputs):
    x, t = randn(2, 9), 5 * randn(outputs, 9)
    net = prepared(feedforwardnet(4), x, t)
    net.layers[layer].transferFcn = name
    check_against_sim(net, x, t)


@pytest.mark.parametrize("outputs", [1, 3])
@pytest.mark.parametrize("variant", ["plain", "regularized", "standard", "percent", "weighted", "unknowns"])
@pytest.mark.parametrize("name", PERFORMANCES)
def test_performance_functions(name, variant, outputs):
    x, t = randn(2, 9), 0.1 + 0.8 * rand(outputs, 9)
    net = feedforwardnet(3)
    net.layers[2].transferFcn = "tansig"
    net.performFcn = name
    net = prepared(net, x, t)
    if variant == "regularized":
        net.performParam.regularization = 0.3
    elif variant in ("standard", "percent"):
        net.performParam.normalization = variant
    elif variant == "unknowns":
        t[0, 2] = x[1, 4] = np.nan
    check_against_sim(net, x, t, rand(outputs, 9) if variant == "weighted" else None)


@pytest.mark.parametrize("name", PROCESSES)
def test_output_processing(name):
    x, t = randn(2, 9), randn(3, 9) * [[1], [10], [name != "removeconstantrows"]] + 3
    net = feedforwardnet(3)
    net.output.processFcns = [name, "mapstd"]
    check_against_sim(prepared(net, x, t), x, t)


@pytest.mark.parametrize("samples", [5, 40, 9000])
@pytest.mark.parametrize("outputs", [1, 2, 6])
@pytest.mark.parametrize("hidden", [[], [4], [4, 3], [3, 2, 3]])
@pytest.mark.parametrize("constructor", [feedforwardnet, cascadeforwardnet])
def test_shapes(constructor, hidden, outputs, samples):
    x, t = randn(3, samples), randn(outputs, samples)
    check_against_sim(prepared(constructor(hidden), x, t), x, t)


def test_rewired_net_with_fixed_weights():
    x, t = randn(2, 12), randn(2, 12)
    net = prepared(feedforwardnet([3, 3]), x, t)
    net.biasConnect = [0, 1, 0]
    net.layerConnect[2, 0] = 1
    net.outputConnect = [0, 1, 1]
    net.layerWeights[2, 1].learn = False
    net = setwb(net, randn(len(getwb(net)), 1))
    check_against_sim(net, x, randn(5, 12))


@pytest.mark.parametrize("variant", ["plain", "weighted", "logsig", "softmax", "fixed", "unbiased"])
@pytest.mark.parametrize(
    ("inputs", "hidden", "outputs", "samples"),
    [(12, [9], 1, 700), (12, [9], 2, 15), (3, [9], 21, 90), (3, [4, 8], 24, 40), (6, [7, 6], 1, 1500)],
)
@pytest.mark.parametrize("constructor", [feedforwardnet, cascadeforwardnet])
def test_every_form_of_the_gauss_newton_system(constructor, inputs, hidden, outputs, samples, variant):
    """Shapes on which the Kronecker, shallow, bordered and dual forms are each the cheapest."""
    x, t = randn(inputs, samples), randn(outputs, samples)
    net = prepared(constructor(hidden), x, t)
    if variant in ("logsig", "softmax"):
        net.layers[-1].transferFcn = variant
    elif variant == "fixed":
        net.biases[1].learn = False
    elif variant == "unbiased":
        net.biasConnect = np.zeros(net.numLayers)
    check_against_sim(net, x, t, rand(outputs, samples) if variant == "weighted" else None)
