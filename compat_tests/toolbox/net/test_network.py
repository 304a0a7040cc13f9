"""The network object."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import (
    NNToolboxError,
    NNToolboxWarning,
    configure,
    emulate,
    feedforwardnet,
    getwb,
    getx,
    minmax,
    newcf,
    newff,
    patternnet,
    rand,
    randi,
    randn,
    run_script,
    sim,
    tansig,
)

P = np.array([[0.0, 1, 2, 3], [1, 5, 2, 8]])
T = np.array([[3.0, 1, 4, 1]])


@pytest.fixture
def net():
    return configure(feedforwardnet(3), P, T)


def test_call_form_picks_the_era():
    classic, newer = newff(minmax(P), [3, 1]), newff(minmax(P), T, 3)
    assert (classic.trainParam.epochs, classic.divideFcn, len(classic.input.processFcns)) == (100, "", 0)
    assert [layer.transferFcn for layer in classic.layers] == ["tansig", "tansig"]
    assert (newer.trainParam.epochs, newer.divideParam.valRatio, newer.numLayers) == (1000, 0.15, 2)
    with emulate("R2009a"):
        middle = newff(P, T, 3)
    assert middle.divideParam.valRatio == 0.2
    assert middle.input.processFcns == ["fixunknowns", "removeconstantrows", "mapminmax"]
    middle.trainFcn = "trainlm"
    assert middle.trainParam.min_grad == 1e-10


def test_sim_is_the_textbook_formula():
    net = newcf(minmax(P), [3, 1], ["tansig", "purelin"])
    hidden = tansig(net.IW[1, 1] @ P + net.b[1])
    assert_allclose(sim(net, P), net.LW[2, 1] @ hidden + net.IW[2, 1] @ P + net.b[2])


def test_large_inputs_simulate_as_small_ones(net):
    x = rand(2, 100_003)
    assert_allclose(net(x)[:, -7:], net(x[:, -7:]), rtol=1e-13)


def test_weight_vectors(net):
    b1, iw, b2, lw = (each.ravel(order="F") for each in (net.b[1], net.IW[1, 1], net.b[2], net.LW[2, 1]))
    assert_array_equal(getwb(net).ravel(), np.concatenate([b1, iw, b2, lw]))
    assert_array_equal(getx(net).ravel(), np.concatenate([iw, b1, lw, b2]))


def test_assigning_weights(net):
    earlier, other = net.IW[1, 1], net.copy()
    values = earlier.copy()
    net.iw[1, 1] = range(6)
    assert_array_equal(net.IW[1, 1], [[0, 3], [1, 4], [2, 5]])
    assert_array_equal(earlier, values)
    assert_array_equal(other.IW[1, 1], values)
    before = net(P)
    net.b[2][0, 0] += 2
    assert_allclose(net(P), before + 3)
    with pytest.raises(NNToolboxError, match="3x2, not 2x3"):
        net.IW[1, 1] = np.ones((2, 3))
    with pytest.raises(NNToolboxError, match="not connected"):
        net.IW[2, 1] = 1
    with pytest.raises(NNToolboxError, match="count from 1"):
        net.b[0]


def test_properties(net):
    net.trainparam.EPOCHS = 7
    assert net.trainParam.epochs == 7
    net.TrainFcn = "trainscg"
    assert (net.trainParam.epochs, net.trainParam.lambda_) == (1000, 5e-7)
    net.trainParam.lambda_ = 1
    assert net.trainParam["lambda"] == 1
    net.layers[1].size = 5
    assert (net.IW[1, 1].shape, net.LW[2, 1].shape, net.numWeightElements) == ((5, 2), (1, 5), 21)
    net.inputs[1].processParams[1].ymin = 0
    assert_array_equal(net.input.processedRange, [[0, 1], [0, 1]])
    assert {"trainParam", "IW"} <= set(dir(net))


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("net.trainFnc = 'trainlm'", "trainFcn"),
        ("net.layers[1].transferFunc = 'tansig'", "transferFcn"),
        ("net.numWeightElements = 3", "read-only"),
        ("net.trainParam.epochs = -1", "whole number"),
        ("net.trainParam.goal = 'low'", "real numbers"),
        ("net.biasConnect = [1, 1, 1]", "2x1"),
    ],
)
def test_bad_assignments_change_nothing(net, statement, message):
    before = pickle.dumps(net)
    with pytest.raises(NNToolboxError, match=message):
        exec(statement)
    assert pickle.dumps(net) == before


def test_copies_are_independent(net):
    net.userdata.values = np.zeros(2)
    other = net.copy()
    other.trainParam.goal = 1
    other.layers[1].transferFcn = "logsig"
    other.userdata.values[0] = 5
    assert (net.trainParam.goal, net.layers[1].transferFcn, net.userdata.values[0]) == (0, "tansig", 0)
    assert other.userdata.values[0] == 5


def test_pickle(net):
    net(P)
    assert_array_equal(pickle.loads(pickle.dumps(net))(P), net(P))


def test_patternnet_outputs():
    assert configure(patternnet(), P, [0, 1, 1, 0]).layers[2].transferFcn == "logsig"
    net = configure(patternnet(), P, [[0, 1, 1, 0], [1, 0, 0, 1]])
    assert_allclose(net(P).sum(axis=0), 1)


def test_unconfigured_net_says_what_to_do():
    with pytest.warns(NNToolboxWarning, match="configure"):
        assert feedforwardnet()([[1, 2, 3]]).shape == (0, 3)


def test_forms_that_matlab_runs(tmp_path):
    script = tmp_path / "forms.m"
    script.write_text(
        "x = 1:9; net = fitnet(2); net = net.configure(x, x); net.trainParam.epochs = 2;"
        "[net, tr] = net.train(x, x); same = isequal(net.sim(x), net(x)) && isequal(net.getwb, getwb(net));"
        "net.plotParams{3}.bins = 5; bins = net.plotParams{3}.bins; net.gradientFcn = 'calcjxfp';"
        "[y, ps] = mapminmax([]); shape = size(y);"
    )
    left = run_script(script)
    assert (left.same, left.tr.num_epochs, left.bins, left.net.derivFcn) == (True, 2, 5, "fpderiv")
    assert left.shape.tolist() == [[0, 0]]


@pytest.mark.parametrize("draw", [rand, randn, randi])
def test_random_functions_have_no_options(draw):
    with pytest.raises(NNToolboxError, match="foo"):
        draw(2, foo=1)
