"""Each dynamic family learns what suits it, and loops, delays and states keep their meaning."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn
from nntoolbox import Cell, NNToolboxError, cell2mat, con2seq

u = np.random.default_rng(0).uniform(-1, 1, 150)
y = np.zeros(150)
for t in range(2, 150):
    y[t] = 0.6 * y[t - 1] - 0.2 * y[t - 2] + np.tanh(u[t - 1])
U, Y, WAVE = con2seq(u), con2seq(y), con2seq(np.sin(0.4 * np.arange(150)))
ECHO = con2seq(np.tanh(np.roll(u, 1) - np.roll(u, 2)) * (np.arange(150) > 1))
PR, TF = [[-1, 1]], ["tansig", "purelin"]


def unexplained(net, *series, epochs=40):
    """The share of the targets' variance that is left after training."""
    net.trainParam.epochs, net.trainParam.show = epochs, np.nan
    [X, Xi, Ai, T] = nn.preparets(net, *series)
    net = nn.train(net, X, T, Xi, Ai)
    return nn.perform(net, T, net(X, Xi, Ai)) / cell2mat(T).var()


@pytest.mark.parametrize(
    ("make", "series"),
    [
        (lambda: nn.timedelaynet([1, 2], 4), (U, ECHO)),
        (lambda: nn.distdelaynet(Cell([[0, 1], [0, 1]]), 4), (U, ECHO)),
        (lambda: nn.narnet([1, 2], 3), ({}, {}, WAVE)),
        (lambda: nn.narxnet(1, [1, 2], 4), (U, {}, Y)),
        (lambda: nn.narxnet(1, [1, 2], 4, "closed"), (U, {}, Y)),
        (lambda: nn.layrecnet(1, 4), (U, Y)),
        (lambda: nn.newlrn(PR, [4, 1], TF), (U, Y)),
        (lambda: nn.newlrn(U, Y, 4), (U, Y)),
        (lambda: nn.newfftd(PR, [1, 2], [4, 1], TF, "trainlm"), (U, ECHO)),
        (lambda: nn.newfftd(U, ECHO, [1, 2], 4), (U, ECHO)),
        (lambda: nn.newdtdnn(PR, [4, 1], Cell([[0, 1], [0, 1]]), TF), (U, ECHO)),
        (lambda: nn.newdtdnn(U, ECHO, 4, [[0, 1], [0, 1]]), (U, ECHO)),
        (lambda: nn.newnarx(PR, 1, [1, 2], [4, 1], TF), (U, {}, Y)),
        (lambda: nn.newnarx(U, Y, 1, [1, 2], 4), (U, {}, Y)),
        (lambda: nn.newnarxsp(Cell([PR, [[-2, 2]]]), 1, [1, 2], [4, 1], TF), (U, {}, Y)),
        (lambda: nn.newnarxsp(U, Y, 1, [1, 2], 4), (U, {}, Y)),
    ],
)
def test_each_family_learns(make, series):
    # A loop can start chaotic or end in a local minimum, so allow the restarts that users make.
    assert any(unexplained(make(), *series) < 0.02 for _ in range(3))


@pytest.mark.parametrize("make", [lambda: nn.elmannet(1, 8), lambda: nn.newelm(PR, [8, 1], TF)])
def test_an_elman_net_remembers_what_a_static_net_cannot(make):
    assert any(unexplained(make(), U, con2seq(np.roll(u, 1)), epochs=300) < 0.2 for _ in range(3))


TRAINERS = "gd gdm gda gdx rp cgf cgp cgb scg bfg oss lm br"


@pytest.mark.parametrize("trainer", TRAINERS.split())
def test_every_trainer_improves_a_closed_loop(trainer):
    net = nn.narxnet(1, [1, 2], 3, "closed", f"train{trainer}")
    net.trainParam.epochs = 15
    [X, Xi, Ai, T] = nn.preparets(net, U, {}, Y)
    [net, tr, outputs, *_] = nn.train(net, X, T, Xi, Ai, nargout=6)
    assert tr.best_perf < 0.8 * tr.perf[0]
    assert nn.perform(net, nn.gmultiply(T, tr.trainMask), outputs) == pytest.approx(tr.best_perf)


def test_a_closed_nar_net_trains_with_no_inputs():
    net = nn.narnet([1, 2], 3)
    [X, Xi, Ai, T] = nn.preparets(net, {}, {}, WAVE)
    net.trainParam.epochs = 30
    closed = nn.closeloop(nn.train(net, X, T, Xi, Ai))
    assert unexplained(closed, {}, {}, WAVE, epochs=5) < 1e-4


@pytest.fixture
def narx():
    return nn.configure(nn.narxnet([1, 2, 3], [1, 2], 3), nn.catsignals(U, Y), Y)


def run(net, *series):
    return cell2mat(net(*nn.preparets(net, *series, nargout=3)))


def test_a_closed_loop_is_the_open_net_fed_its_own_outputs(narx):
    [X, Xi, Ai] = nn.preparets(narx, U, {}, Y)
    [closed, Xic, Aic] = nn.closeloop(narx, Xi, Ai)
    outputs = closed(nn.getsignals(X, 1), Xic, Aic)
    assert_allclose(cell2mat(narx(nn.setsignals(X, 2, outputs), Xi, Ai)), cell2mat(outputs), atol=1e-9)
    assert_allclose(run(closed, U, {}, Y), cell2mat(outputs))
    [opened, Xio, _] = nn.openloop(closed, Xic, Aic)
    assert_allclose(cell2mat(opened(X, Xio)), cell2mat(narx(X, Xi)), atol=1e-12)
    assert_array_equal(nn.getwb(nn.revert(opened)), nn.getwb(narx))


@pytest.mark.parametrize("mode", ["open", "closed"])
def test_removedelay_gives_the_same_outputs_a_step_early(narx, mode):
    early = nn.removedelay(narx)
    narx.outputs[2].feedbackMode = early.outputs[2].feedbackMode = mode
    assert_allclose(run(early, U, {}, Y)[:, :-1], run(narx, U, {}, Y), atol=1e-12)
    assert_array_equal(cell2mat(nn.preparets(early, U, {}, Y, nargout=4)[3]), [[*y[3:], np.nan]])
    assert_array_equal(run(nn.adddelay(early), U, {}, Y), run(narx, U, {}, Y))


def test_final_states_continue_a_run():
    net = nn.configure(nn.distdelaynet([[0, 3], [1, 2]], 3), U, Y)
    Xi = Ai = None
    pieces = []
    for steps in (range(1, 2), range(2, 4), range(4, 151)):
        [piece, Xi, Ai] = net(U[steps], Xi, Ai)
        pieces += piece
    assert_allclose(np.hstack(pieces), cell2mat(net(U)), atol=1e-12)


def test_sequences_of_different_lengths_train_together():
    net = nn.narxnet(1, [1, 2], 4, "closed")
    inputs, targets = (nn.catsamples(each[range(1, 61)], each[range(61, 151)], "pad") for each in (U, Y))
    [X, Xi, Ai, T] = nn.preparets(net, inputs, {}, targets)
    net.trainParam.epochs = 40
    [net, tr] = nn.train(net, X, T, Xi, Ai)
    assert tr.best_perf < 0.01
    assert nn.numnan(net(X, Xi, Ai)) == 29


def test_both_ends_of_an_open_loop_share_their_processing():
    net = nn.narxnet()
    net.inputs[2].processFcns = ["mapstd"]
    assert list(net.outputs[2].processFcns) == ["mapstd"]
    net = nn.configure(net, Cell([[1, 2], [3, 4]], (2, 1)), Cell([[4, 9]]))
    assert net.inputs[2].range.tolist() == net.outputs[2].range.tolist() == [[3, 9]]
    net.numInputs = 1
    assert net.outputs[2].feedbackMode == "none"


def test_elman_nets_keep_their_approximation_in_a_file(tmp_path):
    net = nn.newelm(PR, [3, 1], TF)
    net.trainParam.epochs, net.trainParam.show = 3, np.nan
    nn.save(tmp_path / "elman.mat", net=net)
    expected = nn.getwb(nn.train(net, U, Y))
    for copy in (nn.load(tmp_path / "elman.mat").net, pickle.loads(pickle.dumps(net))):
        assert_array_equal(nn.getwb(nn.train(copy, U, Y)), expected)
    net.derivFcn = "defaultderiv"
    assert not np.allclose(nn.getwb(nn.train(net, U, Y)), expected)


PATTERNS = np.sign(np.random.default_rng(1).normal(size=(30, 3)))


@pytest.mark.parametrize("extent", [Cell([3, 40]), [3, 40], Cell([40]), Cell(shape=(0, 40))])
@pytest.mark.parametrize("as_cell", [True, False])
def test_hopfield_recalls_noisy_patterns(extent, as_cell):
    noisy = PATTERNS * np.where(np.arange(30) < 4, -1, 1)[:, None]
    [recalled, _, Af] = nn.sim(nn.newhop(PATTERNS), extent, {}, Cell([noisy]) if as_cell else noisy)
    assert recalled.shape == (1, 40)
    assert_array_equal(recalled[-1], PATTERNS)
    assert_array_equal(Af[1] if as_cell else Af, PATTERNS)


@pytest.mark.parametrize("extent", [3, [], np.empty((0, 3))])
def test_hopfield_patterns_are_stable_in_matrix_form(extent):
    [outputs, _, Af] = nn.newhop(PATTERNS)(extent, [], PATTERNS)
    assert_array_equal(outputs, PATTERNS)
    assert_array_equal(Af, PATTERNS)


def test_a_custom_net_with_two_inputs_and_outputs_learns():
    net = nn.network(2, 3, [1, 1, 1], [[1, 1], [0, 0], [0, 1]], [[0, 0, 0], [1, 0, 0], [1, 0, 0]], [0, 1, 1])
    net.layers[1].size, net.layers[1].transferFcn, net.layers[1].initFcn = 4, "tansig", "initnw"
    net.trainFcn, net.inputWeights[3, 2].learn = "trainlm", False
    net.trainParam.epochs = 60
    net = nn.train(net, X := Cell([u, y], (2, 1)), T := Cell([np.sin(u), u + y], (2, 1)))
    assert nn.perform(net, T, net(X)) < 1e-4
    assert not net.IW[3, 2].any()


def test_the_classic_custom_net_starts_with_sizes():
    net = nn.network(1, 2, [1, 1], [1, 0], [[0, 0], [1, 0]], [0, 1], [0, 1])
    assert (net.numWeightElements, net.numTargets, net.trainFcn) == (4, 1, "")


def test_constructors_take_name_value_pairs():
    assert nn.narnet([1, 2], 10, "trainFcn", "trainbr").trainFcn == nn.narnet(trainFcn="trainbr").trainFcn == "trainbr"


def test_preparets_shifts_error_weights():
    [*_, weights, shift] = nn.preparets(nn.timedelaynet([1, 2]), U, Y, {}, con2seq(range(150)), nargout=6)
    assert (shift, cell2mat(weights).tolist()) == (2, [list(range(2, 150))])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda net: nn.preparets(net, Cell(np.ones(200), (2, 100)), {}, Y), "con2seq"),
        (lambda net: nn.preparets(net, u, {}, y), "con2seq"),
        (lambda net: nn.preparets(net, U, Y), r"X, \{\}, T"),
        (lambda net: nn.preparets(net, U[[1, 2]], {}, Y[[1, 2]]), "delays need 3"),
        (lambda net: net(nn.catsignals(U, Y), Cell([1, 2])), "2x3 cell"),
        (lambda net: net(nn.catsignals(U, Y), nn.nndata([1, 1], 2, 3)), "1 sample"),
        (lambda net: nn.removedelay(net, 2), "has a delay of 1"),
        (lambda net: nn.closeloop(nn.narnet([0, 1])), "no delay"),
        (lambda net: nn.closeloop(nn.removedelay(net), nargout=3), "preparets"),
        (lambda net: nn.layrecnet([0, 1]), "1 or more"),
        (lambda net: nn.distdelaynet(Cell([1, 1, 1]), 4), "2 rows"),
        (lambda net: nn.sim(nn.newhop(PATTERNS), {3, 5}, {}, PATTERNS), r"Cell\(\[Q, TS\]\)"),
        (lambda net: nn.sim(nn.newhop(PATTERNS), PATTERNS), "no inputs"),
        (lambda net: nn.sim(nn.newhop(PATTERNS), Cell([3, 1e12]), {}, PATTERNS), "GB"),
    ],
)
def test_mistakes_are_explained(narx, call, message):
    with pytest.raises(NNToolboxError, match=message):
        call(narx)


def test_a_series_only_tells_a_closed_loop_how_long_to_run():
    net = nn.closeloop(nn.configure(nn.narnet([1, 2], 3), WAVE, WAVE))
    [X, Xi, Ai] = nn.preparets(net, {}, {}, WAVE)
    with pytest.warns(nn.NNToolboxWarning, match="not used"):
        forecast = net(con2seq([7, 8, 9]), Xi, Ai)
    assert_array_equal(cell2mat(forecast), cell2mat(net(X, Xi, Ai))[:, :3])
