"""Perceptrons, linear layers, `adapt` and the rule trainers. Figures are from the toolbox's User's Guide."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.io import loadmat

import nntoolbox
from compat_tests.support import SHARED, needs_shared
from nntoolbox import (
    Cell,
    Struct,
    adapt,
    emulate,
    getwb,
    init,
    learngd,
    learngdm,
    learnh,
    learnhd,
    learnis,
    learnk,
    learnos,
    learnp,
    learnpn,
    learnwh,
    linearlayer,
    load,
    maxlinlr,
    mse,
    newcf,
    newff,
    newlin,
    newlind,
    newp,
    perceptron,
    rand,
    randn,
    train,
    trainb,
    trainc,
)
from nntoolbox.errors import InvalidTypeError, InvalidValueError, NNToolboxWarning, ShapeError

P = np.array([[1.0, 2, 2, 3], [2, 1, 3, 1]])
T = np.array([[4.0, 5, 7, 7]])
CORNERS = np.array([[2.0, 1, -2, -1], [2, -2, 2, 1]])
CLASSES = np.array([[0.0, 1, 0, 1]])


def steps(matrix):
    return Cell(column[:, None] for column in np.atleast_2d(matrix).T)


def joined(cell):
    return np.hstack(list(cell)).squeeze()


def test_a_linear_layer_built_by_hand():
    net = linearlayer()
    net.inputs[1].size = 2
    net.layers[1].dimensions = 1
    net.IW[1, 1] = [1, 2]
    assert_array_equal(net(P), [[5, 4, 8, 5]])


@pytest.mark.parametrize("make", [lambda: linearlayer(0, 0.1), lambda: newlin([[-1, 1], [-1, 1]], 1, 0, 0.1)])
def test_adapt_updates_after_each_step(make):
    net = make()
    [_, a, e, _, _, tr] = adapt(net, steps(P), steps(T))
    assert_allclose(joined(a), [0, 2, 6, 5.8])
    assert_allclose(joined(e), [4, 3, 1, 1.2])
    assert_allclose(tr.perf, joined(e) ** 2)
    assert not getwb(net).any()


@pytest.mark.parametrize("learn", [adapt, train])
def test_a_batch_sums_its_changes(learn):
    net = linearlayer(0, 0.01)
    net.trainParam.epochs = 1
    assert_allclose(getwb(learn(net, P, T)).ravel(), [0.23, 0.49, 0.41])


def test_a_filter_adapts_and_trains_from_its_delay_states():
    net = linearlayer([0, 1], 0.1)
    net.biasConnect = 0
    [_, a, e, pf] = adapt(net, Cell([2, 3, 4]), Cell([3, 5, 7]), Cell([1]))
    assert_allclose(joined(a), [0, 2.4, 7.98])
    assert_allclose(joined(e), [3, 2.6, -0.98])
    assert joined(pf) == 4
    net.inputWeights[1, 1].learnParam.lr = 0.02
    net.trainParam.epochs = 1
    assert_allclose(train(net, Cell([2, 3, 4]), Cell([3, 5, 6]), Cell([1])).IW[1, 1], [[0.9, 0.62]])


def test_ten_passes_of_an_adaptive_filter():
    net = newlin([[0, 10]], 1, [0, 1, 2])
    net.IW[1, 1] = [7, 8, 9]
    x, xi = Cell([3, 4, 5, 6]), Cell([1, 2])
    assert_array_equal(joined(net(x, xi)), [46, 70, 94, 118])
    net.adaptParam.passes = 10
    [net, y, _, pf] = adapt(net, x, Cell([10, 20, 30, 40]), xi)
    assert_allclose(getwb(net).ravel(), [-1.5993, 0.5059, 3.1053, 5.7046], atol=5e-5)
    assert_allclose(joined(y), [11.8558, 20.7735, 29.6679, 39.0036], atol=5e-5)
    assert_array_equal(joined(pf), [5, 6])


def test_trainb_and_its_log(capsys):
    net = newlin([[-2, 2], [-2, 2]], 1)
    net.trainParam.goal = 0.1
    [net, tr] = train(net, CORNERS, CLASSES)
    assert_allclose(getwb(net).ravel(), [0.5899, -0.0615, -0.2194], atol=5e-5)
    assert_allclose(net(CORNERS), [[0.0282, 0.9672, 0.2741, 0.4320]], atol=5e-5)
    assert tr.num_epochs == 64
    assert capsys.readouterr().out == (
        "TRAINB, Epoch 0/100, MSE 0.5/0.1.\nTRAINB, Epoch 25/100, MSE 0.181122/0.1.\n"
        "TRAINB, Epoch 50/100, MSE 0.111233/0.1.\nTRAINB, Epoch 64/100, MSE 0.0999066/0.1.\n"
        "TRAINB, Performance goal met.\n\n"
    )


def test_trainc_on_a_perceptron(capsys):
    net = perceptron()
    net.trainParam.epochs = 1
    assert_array_equal(getwb(train(net, CORNERS, CLASSES)).ravel(), [0, -3, -1])
    net = train(newp([[-2, 2], [-2, 2]], 1), CORNERS, CLASSES)
    assert_array_equal(getwb(net).ravel(), [1, -2, -3])
    assert capsys.readouterr().out == "TRAINC, Epoch 0/100\nTRAINC, Epoch 2/100\nTRAINC, Performance goal met.\n\n"


@needs_shared
def test_a_perceptron_that_matlab_trained():
    path = SHARED / "data/networks/perceptron_segments.mat"
    data, saved = loadmat(path, variable_names=["p", "t"]), load(path).net1
    with emulate("R2022a"):
        net = newp([[-2, 2]] * 4, 7)
    net.trainParam.epochs = 20
    assert_array_equal(getwb(train(net, data["p"], data["t"])), getwb(saved))
    assert list(net.trainParam.items()) == list(saved.trainParam.items())


def test_newlind():
    assert_allclose(newlind([1, 2, 3], [2.0, 4.1, 5.9])([1, 2, 3]), [2.05, 4, 5.95])
    x, xi = Cell([1, 2, 1, 3, 3, 2]), Cell([1, 3])
    y = newlind(x, Cell([5, 6, 4, 20, 7, 8]), xi)(x, xi)
    assert_allclose(joined(y), [2.7297, 10.5405, 5.0090, 14.9550, 10.7838, 5.9820], atol=5e-5)


def test_newlind_with_several_inputs_and_outputs():
    x = Cell([rand(2, 9), rand(1, 9)], (2, 1))
    t = Cell([x[1][:1] - 2 * x[2], x[1] + 1], (2, 1))
    for y, expected in zip(newlind(x, t)(x), t):
        assert_allclose(y, expected)


def test_maxlinlr_is_the_edge_of_monotone_descent():
    assert round(maxlinlr(np.arange(-5, 6)), 4) == 0.0091
    x = randn(3, 40)
    t = np.array([[1, -2, 3]]) @ x + 4
    assert_allclose(getwb(train(linearlayer(0, maxlinlr(x, "bias")), x, t)).ravel(), [4, 1, -2, 3])
    with pytest.warns(NNToolboxWarning, match="learnParam.lr"):
        assert np.isfinite(getwb(train(linearlayer(0, 9 * maxlinlr(x, "bias")), x, t))).all()


@pytest.mark.parametrize("learnFcn", ["learnp", "learnpn"])
@pytest.mark.parametrize("transferFcn", ["hardlim", "hardlims"])
@pytest.mark.parametrize("trainFcn", ["trainb", "trainc", "trainr", "trains"])
def test_perceptrons_separate_what_can_be_separated(trainFcn, transferFcn, learnFcn):
    x = randn(3, 60)
    margin = np.array([[1, -1, 2], [0, 1, 1]]) @ x - 0.3
    clear = (abs(margin) > 0.3).all(axis=0)
    x, t = x[:, clear], getattr(nntoolbox, transferFcn)(margin[:, clear])
    net = perceptron(transferFcn, learnFcn)
    net.trainFcn = trainFcn
    assert_array_equal(train(net, x, t)(x), t)


@pytest.mark.parametrize("noise", [0.05, 3])
def test_skipping_right_answers_changes_nothing(noise):
    x = randn(3, 400)
    t = 1.0 * (x[:1] + noise * randn(1, 400) > 0.2)
    net = perceptron()
    net.trainParam.epochs = net.adaptParam.passes = 4
    assert_allclose(getwb(train(net, x, t)), getwb(adapt(net, steps(x), steps(t))))


@pytest.mark.parametrize("performFcn", ["mse", "sse", "mae"])
@pytest.mark.parametrize(("learnFcn", "trainFcn"), [("learngd", "traingd"), ("learngdm", "traingdm")])
def test_gradient_rules_in_batch_are_gradient_descent(learnFcn, trainFcn, performFcn):
    x, t = rand(2, 12), 3 * rand(2, 12)
    net = newcf(x, t, [4, 3], ["tansig", "logsig"], trainFcn, learnFcn, performFcn)
    net.divideFcn = "divideint"
    net.trainParam.epochs = 5
    weights = rand(1, 12)
    [descended, expected] = train(net, x, t, [], [], weights)
    net.trainFcn = "trainb"
    net.trainParam.epochs = 5
    [net, tr] = train(net, x, t, [], [], weights)
    assert_allclose(getwb(net), getwb(descended), atol=1e-12)
    assert_allclose([tr.perf, tr.vperf, tr.tperf], [expected.perf, expected.vperf, expected.tperf])


def test_a_multilayer_net_adapts():
    x = np.linspace(-1, 1, 21)
    net = newff([[-1, 1]], [5, 1], ["tansig", "purelin"], "traingd", "learngd")
    net.adaptParam.passes = 800
    [_, _, e] = adapt(net, steps(x), steps(x**2))
    assert mse(e) < 0.01


def recurrent_net():
    net = newff([[-1, 1]], [3, 1], ["tansig", "purelin"], "trainb", "learngd")
    net.layerConnect = [[1, 0], [1, 0]]
    net.layerWeights[1, 1].delays = [1, 2]
    net.layerWeights[1, 1].learnFcn = "learngd"
    net.inputWeights[1, 1].delays = [0, 1]
    net.trainParam.show = np.nan
    return init(net)


def test_adapt_carries_layer_states_from_call_to_call():
    net, x, t = recurrent_net(), rand(1, 8), rand(1, 8)
    [whole, y] = adapt(net, steps(x), steps(t))
    [half, _, _, pf, af] = adapt(net, steps(x[:, :5]), steps(t[:, :5]))
    [half, rest] = adapt(half, steps(x[:, 5:]), steps(t[:, 5:]), pf, af)
    assert_allclose(getwb(half), getwb(whole))
    assert_allclose(joined(rest), joined(y)[5:])
    assert not np.allclose(whole.LW[1, 1], net.LW[1, 1])


def test_rules_on_a_recurrent_net_follow_the_static_gradient():
    net = recurrent_net()
    x, t = Cell(rand(1, 3) for _ in range(6)), Cell(rand(1, 3) for _ in range(6))
    net.trainParam.epochs = 3
    by_rules = train(net, x, t)
    net.trainFcn, net.derivFcn = "traingd", "staticderiv"
    net.trainParam.epochs, net.trainParam.show = 3, np.nan
    assert_allclose(getwb(by_rules), getwb(train(net, x, t)), atol=1e-12)
    [_, tr] = trainc(net, x, t)
    assert tr.perf[-1] < tr.perf[0]


@pytest.mark.parametrize("trainFcn", ["trainb", "trainc"])
def test_unknown_values_teach_nothing(trainFcn):
    net = linearlayer()
    net.trainFcn = trainFcn
    net.trainParam.epochs = 5
    x, t = np.hstack([P, [[np.nan, 1], [1, 1]]]), np.hstack([T, [[1, np.nan]]])
    assert_allclose(getwb(train(net, x, t)), getwb(train(net, P, T)))
    assert_allclose(getwb(adapt(net, steps(x), steps(t))), getwb(adapt(net, steps(P), steps(T))))
    with pytest.raises(InvalidValueError, match="every training sample"):
        train(net, P, T * np.nan)


def test_a_weight_that_does_not_learn_stays():
    net = newlin(P, T)
    net.biases[1].learn = False
    assert_allclose(getwb(adapt(net, P, T)).ravel(), [0, 0.49, 0.41])


def test_mistakes_are_named():
    with pytest.raises(InvalidTypeError, match="learnp needs targets"):
        train(perceptron(), P)
    with pytest.raises(InvalidTypeError, match="learnwh needs targets"):
        adapt(linearlayer(), P)
    with pytest.raises(ShapeError, match="transpose"):
        adapt(newp([[0, 1], [0, 1]], 1), P.T, T.T)
    with pytest.warns(NNToolboxWarning, match="no weight of the net has a learning function"):
        assert_array_equal(getwb(trainb(newlind(P, T), P, T)), getwb(newlind(P, T)))
    with pytest.raises(InvalidValueError, match="number of neurons"):
        newp([[0, 1]], 0)


def call(rule, **given):
    names = ("W", "P", "Z", "N", "A", "T", "E", "gW", "gA", "D", "LP", "LS")
    return rule(*(given.get(name, []) for name in names), nargout=2)


def test_learnp_directly():
    assert_array_equal(learnp([1, -0.8], [[1], [2]], [], [], [], [], 1, [], [], []), [[1, 2]])
    [dw, db] = learnp(P, T)
    assert_array_equal(np.hstack([dw, db]), [[49, 41, 23]])


def test_each_rule_follows_its_formula():
    w, p, a, e, lp = rand(3, 2), rand(2, 1), rand(3, 1), rand(3, 1), Struct(lr=0.5, dr=0.05)
    for rule, expected in {
        learnpn: e @ p.T / np.sqrt(1 + p.T @ p),
        learnwh: 0.5 * e @ p.T,
        learngd: 0.5 * w,
        learnh: 0.5 * a @ p.T,
        learnhd: 0.5 * a @ p.T - 0.05 * w,
        learnis: 0.5 * a * (p.T - w),
        learnos: 0.5 * (a - w) * p.T,
        learnk: 0.5 * (p.T - w),
    }.items():
        assert_allclose(call(rule, W=w, P=p, A=a, E=e, gW=w, LP=lp)[0], expected)
    assert_allclose(learnhd(w, p.ravel(), a.ravel(), 0.5, 0.05), 0.5 * a @ p.T - 0.05 * w)
    assert_allclose(learnk(w, p, 2, 0.5), [[0], [0.5], [0]] * (p.T - w))
    assert_allclose(learnwh(p, e, 0.5, nargout=2)[1], 0.5 * e)
    with pytest.raises(ShapeError, match="do not fit"):
        call(learnk, W=w, P=a, A=a)


def test_learngdm_keeps_its_last_step():
    lp = Struct(lr=0.5, mc=0.8)
    first, state = call(learngdm, gW=[[2.0]], LP=lp)
    assert first == 1
    assert call(learngdm, gW=[[4.0]], LP=lp, LS=state)[0] == pytest.approx(0.8 + 0.2 * 2)
