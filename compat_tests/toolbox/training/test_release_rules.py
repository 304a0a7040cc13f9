"""Rules of training and splitting that MATLAB's saved runs settle, and that differ from the plain reading."""

import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn
from nntoolbox.engine.optimisers.bracketing import charalambous
from nntoolbox.engine.optimisers.line import Line
from nntoolbox.runtime.state import Runtime

X = np.linspace(-1, 1, 8)[None]
T = X**2


def line(release, trainer, **parameters):
    """A net of one linear neuron at zero, whose Jacobian is [1 x]."""
    nn.emulate(release)
    net = nn.setwb(nn.newff([[-1, 1]], [1], ["purelin"], trainer), [0, 0])
    net.trainParam = {"epochs": 1, "show": np.nan, **parameters}
    return net


@pytest.mark.parametrize(
    ("release", "damping", "gradient_factor", "min_grad"),
    [
        ("R13", 1, 1, 1e-10),
        ("R2009a", 1, 1, 1e-10),
        ("R2010b", 1, 2 / 8, 1e-5),
        ("R2012a", 1, 2 / 8, 1e-5),
        ("R2012b", 8, 2 / 8, 1e-7),
    ],
)
def test_trainlm_damps_and_reports_as_its_release_did(release, damping, gradient_factor, min_grad):
    [net, tr] = nn.train(line(release, "trainlm", mu=1), X, T + X)
    jacobian, errors = np.vstack([np.ones(8), X]).T, (T + X).T
    assert_allclose(nn.getwb(net), np.linalg.solve(jacobian.T @ jacobian + damping * np.eye(2), jacobian.T @ errors))
    assert tr.gradient[0] == pytest.approx(gradient_factor * np.linalg.norm(jacobian.T @ errors))
    assert net.trainParam.min_grad == min_grad


def test_toolbox_6_prints_the_outputs_of_a_forum_thread():
    """stackoverflow.com/questions/9056484. They need errors in the targets' own units."""
    nn.emulate("R2009a")
    nn.rand(1, 894)
    p, t = [[1, 2, 3, 4, 5, 0, 1, 2, 5], [1, 2, 3, 4, 5, 1, 1, 1, 1]], [2, 4, 6, 8, 10, 0, 2, 3, 6]
    y = nn.train(nn.newfit(p, t, 15), p, t)([[1, 4, 4, 2, 3], [4, 4, 1, 2, 3]])
    assert_allclose(np.ravel(y), [12.1028, 8.0, 3.0397, 5.1659, 10.3024], rtol=0, atol=5e-5)


@pytest.mark.parametrize("release", ["R2009a", "R2024b"])
@pytest.mark.parametrize("as_given", [np.asarray, nn.con2seq])
def test_toolbox_6_returns_the_training_errors_alone(release, as_given):
    nn.emulate(release)
    net = nn.newff(X, 50 * T, 2)
    net.divideMode = "sampletime"
    [net, tr, _, E] = nn.train(net, as_given(X), as_given(50 * T))
    errors, trained = 50 * T - net(X), nn.ix(tr.trainInd)
    assert tr.best_perf == pytest.approx(np.mean(errors[:, trained] ** 2))
    if release == "R2009a":
        errors[:, np.setdiff1d(range(8), trained)] = np.nan
    assert_allclose(nn.cell2mat(E) if isinstance(E, nn.Cell) else E, errors, atol=1e-12)


def test_trainbr_with_no_more_errors_than_weights_starts_from_the_mean_squared_error():
    x, t = np.array([[-0.5, 1.0]]), np.array([[1.0, 3.0]])
    start = np.array([[1.0], [2.0]])
    net = nn.train(nn.setwb(line("R2024b", "trainbr"), start), x, t)
    jacobian = np.vstack([np.ones(2), x]).T
    alpha, beta = 2 / (2 * np.sum(start**2)), 1 / 2
    matrix = beta * jacobian.T @ jacobian + (alpha + 0.005) * np.eye(2)
    step = np.linalg.solve(matrix, beta * jacobian.T @ (t.T - jacobian @ start) - alpha * start)
    assert_allclose(nn.getwb(net), start + step)


def test_srchcha_takes_an_acceptable_extension_at_once():
    """The error is (b - 0.0315)², so of the trials 0.01 and 0.03 the second is flat enough, though not the minimum."""

    class Parabola:
        def value_and_gradient(self, b):
            return (b[0] - 0.0315) ** 2, 2 * (b - 0.0315)

    start = np.zeros(1)
    along = Line(Parabola(), (start, *Parabola().value_and_gradient(start)), np.ones(1), 0.0, 0.0)
    assert charalambous(along, nn.traincgf("pdefaults")).step == pytest.approx(0.03)


@pytest.mark.parametrize("trainer", ["trainc", "trainr", "trains"])
def test_learning_sample_by_sample_never_stops_on_validation(trainer):
    x, t = nn.rand(3, 50), (nn.rand(1, 50) > 0.5) * 1.0
    net = nn.perceptron()
    net.trainFcn = trainer
    net.trainParam = {"epochs": 20, "max_fail": 1}
    nn.rng(1)
    alone = nn.train(net, x[:, :40], t[:, :40])
    net.divideFcn = "divideblock"
    net.divideParam = {"trainRatio": 0.8, "valRatio": 0.2, "testRatio": 0}
    nn.rng(1)
    [net, tr] = nn.train(net, x, t)
    assert (tr.num_epochs, tr.best_epoch) == (20, 20)
    assert_array_equal(nn.getwb(net), nn.getwb(alone))
    assert np.isfinite(tr.vperf).all()


@pytest.mark.parametrize("release", ["R2009a", "R2010b"])
def test_trainr_once_drew_with_replacement(release):
    """With one-hot inputs, Hebb's rule counts how often each sample is shown."""
    nn.emulate(release)
    net = nn.newp(np.tile([0, 1], (6, 1)), 1)
    net.trainFcn, net.inputWeights[1, 1].learnFcn, net.biases[1].learn = "trainr", "learnh", False
    net.trainParam.epochs, net.inputWeights[1, 1].learnParam.lr = 1, 1
    nn.rng(4)
    drawn = np.bincount((nn.rand(1, 6).ravel() * 6).astype(int), minlength=6)
    nn.rng(4)
    shown = nn.train(net, np.eye(6), np.zeros((1, 6))).IW[1, 1].ravel()
    assert_array_equal(shown, drawn if release == "R2009a" else np.ones(6))


@pytest.mark.parametrize("dimensions", [[2, 5], [5, 2]])
def test_a_maps_first_dimension_starts_along_the_widest_axis(dimensions):
    x = [[-9, 9, 0, 0], [0, 0, -1, 1]]
    weights = nn.configure(nn.selforgmap(dimensions, 100, 3, "gridtop"), x).IW[1, 1]
    assert [len(np.unique(column.round(6))) for column in weights.T] == dimensions


def test_divideint_gives_each_sample_to_the_set_that_lacks_most():
    """The sizes and indices are those of a record that MATLAB saved."""
    [training, validation, test] = nn.divideint(18015, 0.7, 0.15, 0.15)
    assert (len(training), len(validation), len(test)) == (12610, 2703, 2702)
    assert_array_equal([validation[:6], test[:6]], [[2, 8, 15, 22, 28, 35], [4, 10, 17, 24, 30, 37]])
    assert_array_equal(nn.divideint(40, 70, 15, 15, nargout=2)[1], validation[:6])
    assert not len(nn.divideint(1000, 0.2, 0, 0.1, nargout=2)[1])


@pytest.mark.parametrize(
    ("count", "ratios", "sizes"),
    [(750, (0.85, 0.15, 0), [638, 112, 0]), (10, (0.5, 0.25, 0.25), [5, 3, 2]), (3, (2, 2, 2), [1, 1, 1])],
)
def test_divideblock_rounds_where_each_set_ends(count, ratios, sizes):
    sets = nn.divideblock(count, *ratios, nargout=3)
    assert list(map(len, sets)) == sizes
    assert_array_equal(np.concatenate(sets), np.arange(1, count + 1))


def test_divideind_drops_indices_past_the_end():
    net = nn.fitnet(2)
    net.divideFcn = "divideind"
    net.divideParam = {"trainInd": range(1, 7), "valInd": range(7, 11), "testInd": [11, 12]}
    tr = nn.train(net, X, T, nargout=2)[1]
    assert (list(tr.valInd), list(tr.testInd)) == ([7, 8], [])


def advice_on(net, x=X, t=T):
    with warnings.catch_warnings(record=True, action="always") as caught:
        nn.train(net, x, t)
    return [str(each.message) for each in caught]


def test_the_parameters_of_other_trainers_draw_no_advice():
    assert advice_on(line("R2024b", "trainlm", lr=0.1, mc=0.9, lr_inc=1.05, mem_reduc=2, note="mine")) == []
    assert advice_on(line("R2024b", "trainlm", max_fails=3)) == [
        "trainlm does not use trainParam.max_fails, so it has no effect. Did you mean 'max_fail'?"
    ]


def test_a_stray_parameter_may_hold_anything():
    assert line("R2024b", "trainlm", mc=1.5, lr="fast").trainParam.mc == 1.5
    with pytest.raises(nn.NNToolboxError, match="mc must be between 0 and 1"):
        line("R2024b", "traingdm", mc=1.5)


def test_a_misspelt_ratio_is_kept_and_named():
    net = nn.fitnet(2)
    net.divideParam.trainRation = 1
    assert "divideParam.trainRation, so it has no effect. Did you mean 'trainRatio'" in advice_on(net)[0]


def test_indices_that_a_random_split_ignores_draw_advice():
    net = nn.fitnet(2)
    net.divideParam.trainInd = [1, 2]
    assert any("net.divideFcn = 'divideind'" in message for message in advice_on(net))


@pytest.mark.parametrize(
    ("speaks_matlab", "transposed", "cleared"),
    [(True, "X' and T'", "net.outputs{2}.processFcns = {}"), (False, "X.T and T.T", "net.outputs[2].processFcns = []")],
)
def test_advice_speaks_the_callers_language(speaks_matlab, transposed, cleared):
    with Runtime(speaks_matlab=speaks_matlab).active():
        assert advice_on(nn.newff(np.tile([-1, 1], (8, 1)), [8], ["purelin"]), X.T, T.T)[0].endswith(transposed)
        assert advice_on(nn.newff(X, T, 2, ["tansig", "logsig"]))[-1].endswith(cleared)


@pytest.mark.parametrize(
    ("trainer", "limit"),
    [
        ("trainlm", "mu_max"),
        ("trainbr", "mu_max"),
        ("trainrp", "deltamax"),
        ("traingdx", "max_perf_inc"),
        ("trainoss", "max_step"),
        ("traincgf", "bmax"),
    ],
)
def test_a_limit_may_be_infinite(trainer, limit):
    net = line("R2024b", trainer, epochs=400, min_grad=0, **{limit: np.inf})
    assert_allclose(nn.getwb(nn.train(net, X, 2 * X + 1 + 1e-3 * T)).ravel(), [1, 2], atol=0.02)


def test_adapt_takes_error_weights():
    net = line("R2024b", "traingd")
    x, t = nn.Cell([1, -1]), nn.Cell([2, 5])
    [weighted, *_, tr] = nn.adapt(net, x, t, {}, {}, nn.Cell([0, 1]), nargout=6)
    assert_allclose(tr.perf, [0, 25])
    assert nn.getwb(weighted)[1] < 0 < nn.getwb(weighted)[0]


def test_a_range_may_be_mapped_backwards():
    assert_allclose(np.ravel(nn.mapminmax([2, 3, 6], 1, 0)), [1, 0.75, 0])


@pytest.mark.parametrize("trainer", ["trainlm", "trainc"])
def test_a_runtime_can_cap_the_epochs(trainer):
    net = nn.newff(X, T, 2, [], trainer)
    with Runtime().active() as runtime:
        runtime.most_iterations = 2
        assert nn.train(net, X, T, nargout=2)[1].num_epochs == 2
