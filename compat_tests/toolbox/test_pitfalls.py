"""The mistakes that users really make, and the right response to each."""

import runpy

import numpy as np
import pytest
from matplotlib.text import Text
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import (
    Cell,
    NNToolboxError,
    NNToolboxWarning,
    con2seq,
    configure,
    feedforwardnet,
    fixunknowns,
    genFunction,
    getwb,
    ind2vec,
    mapminmax,
    mapstd,
    minmax,
    mse,
    narxnet,
    newff,
    preparets,
    rand,
    rng,
    sim,
    train,
    view,
)
from nntoolbox.engine.loop import History, Iterate, Limits, Stop, run_epochs
from nntoolbox.porting import run_text
from nntoolbox.toolbox.catalog.trainers import TRAINERS

P = [[-1, -1, 2, 2], [0, 5, 0, 5]]
T = [0, 0, 1, 1]


def quiet_classic(p, sizes, transfers, trainer, **parameters):
    net = newff(minmax(p), sizes, transfers, trainer)
    net.trainParam = {"show": np.nan, **parameters}
    return net


def test_spreadsheet_columns():
    with pytest.raises(NNToolboxError, match=r"250x1.*250x2.*transpose"):
        train(feedforwardnet(), rand(250, 1), rand(250, 2))


def test_two_columns_are_one_sample():
    x, y = rand(300, 1), rand(300, 1)
    with pytest.warns(NNToolboxWarning, match="Samples are columns"):
        net = train(feedforwardnet(), x, y)
    assert net.inputs[1].size == 300
    assert_allclose(net(x), y)


def test_one_sample_given_as_a_row():
    net = newff(minmax(rand(100, 5)), [2, 1])
    with pytest.raises(NNToolboxError, match="transpose"):
        sim(net, rand(1, 100))
    assert sim(net, np.ones(100)).shape == (1,)


def test_integer_data():
    x = np.array([[0, 128, 255]], np.uint8)
    assert_allclose(mapminmax(x), [[-1, 0.0039, 1]], atol=5e-5)
    nets = []
    for data in (x, x.astype(float)):
        rng(1)
        nets.append(getwb(train(feedforwardnet(2), data, data)))
    assert_array_equal(*nets)


def test_a_column_has_constant_rows():
    assert_array_equal(mapminmax([[1], [2], [3]]), [[1], [2], [3]])


def test_settings_of_another_size():
    [_, ps] = mapstd(rand(3, 8))
    with pytest.raises(NNToolboxError, match="3 row"):
        mapstd("apply", rand(2, 8), ps)
    with pytest.warns(NNToolboxWarning, match="settings are for 3 rows"):
        assert mapstd("apply", rand(1, 8), ps).shape == (3, 8)


def test_constant_input_rows():
    net = configure(feedforwardnet(4), [[1, 2, 3], [5, 5, 5], [0, 1, 0]], [1, 2, 3])
    assert (net.IW[1, 1].shape, net.inputs[1].size) == ((4, 2), 3)
    with pytest.warns(NNToolboxWarning, match="every input row is constant"):
        train(feedforwardnet(4), [[5, 5, 5]], [1, 2, 3])


def test_empty_range():
    assert np.isfinite(getwb(newff([[1, 1]], [3, 1]))).all()


def test_logsig_output_with_scaled_targets():
    net = newff(P, T, 3, ["tansig", "logsig"])
    net.divideFcn = ""
    with pytest.warns(NNToolboxWarning, match="mapminmax maps the targets"):
        assert_allclose(train(net, P, T)(P), [[0.5, 0.5, 1, 1]], atol=1e-3)
    classic = quiet_classic(P, [3, 1], ["tansig", "logsig"], "trainlm")
    assert_allclose(train(classic, P, T)(P), [T], atol=1e-3)


def test_unknown_targets():
    assert mse([1, np.nan, 3], [0, 0, 0]) == 5
    assert_array_equal(fixunknowns([1, np.nan, 3]), [[1, 2, 3], [1, 0, 1]])


def test_unknown_inputs():
    x, t = [1, 2, np.nan, 4, 5], [2, 4, 100, 8, 10]
    net = feedforwardnet(2)
    net.divideFcn = ""
    [net, tr] = train(net, x, t)
    assert np.isnan(net(x)).tolist() == [False, False, True, False, False]
    assert tr.best_perf < 1e-6


@pytest.mark.parametrize(
    ("x", "message"),
    [
        ([[1, 2], [3, np.inf]], "Inf in row 2, column 2"),
        ([[1, 2j], [3, 4]], "row 1, column 2"),
        ([[1, 2], ["n/a", 4]], "'n/a' in row 2, column 1"),
        ([[1, None]], "row 1, column 2"),
        ([[1, 2], [3]], "same length"),
        ([], "empty"),
    ],
)
def test_unusable_data(x, message):
    with pytest.raises(NNToolboxError, match=message):
        train(feedforwardnet(), x, [1, 2])


def test_xor_with_the_default_split():
    with pytest.warns(NNToolboxWarning, match="2/1/1.*divideFcn = ''"):
        train(feedforwardnet(2), [[0, 0, 1, 1], [0, 1, 0, 1]], [0, 1, 1, 0])


def test_divergence():
    with pytest.warns(NNToolboxWarning, match="no longer finite"):
        [net, tr] = train(quiet_classic(P, [3, 1], ["tansig", "purelin"], "traingd", lr=1e6), P, T)
    assert np.isfinite(getwb(net)).all() and np.isfinite(tr.perf).all()
    assert "not finite" in tr.stop
    assert mse(T - net(P)) == pytest.approx(tr.perf[-1])


def test_failed_solve_raises_mu():
    p = [[1, 2, 3], [1, 2, 3]]
    [_, tr] = train(quiet_classic(p, [10, 1], ["tansig", "purelin"], "trainlm", mu=1e-20), p, [1, 4, 9])
    assert tr.mu[1] > 1e-20
    assert tr.perf[-1] < 1e-15


def test_too_many_weights_for_trainlm():
    with pytest.raises(NNToolboxError, match=r"GB.*trainscg"):
        train(feedforwardnet(300), rand(400, 20000), rand(10, 20000))


@pytest.mark.parametrize("trainer", [name for name in TRAINERS if "gradient" in TRAINERS[name].states])
def test_regularization(trainer):
    net = feedforwardnet(3, trainer)
    net.performParam.regularization = 0.3
    net.trainParam.epochs = 20
    x = rand(2, 40)
    [_, tr] = train(net, x, x.sum(axis=0))
    assert tr.perf.min() < tr.perf[0]


def test_validation_stop():
    errors = [5, 4, 3, 4, 5, 6, 7, 8, 9, 10]
    iterates = (Iterate(np.array([epoch]), 1.0, 1.0) for epoch in range(10))
    history = History(np.array([0]))
    run_epochs(iterates, Limits(100, 0, np.inf, 0, 6, True, True), history, lambda weights: errors[weights[0]])
    assert (history.stop, history.epochs[-1].number, history.best[1][0]) == (Stop.VALIDATION, 8, 2)


@pytest.mark.parametrize(("trainer", "is_same"), [("traingd", True), ("trainlm", False)])
def test_ten_short_runs(trainer, is_same):
    x = rand(1, 30)
    stepped = quiet_classic(x, [3, 1], ["tansig", "purelin"], trainer, epochs=10)
    whole = train(stepped, x, np.sin(9 * x))
    stepped.trainParam.epochs = 1
    for _ in range(10):
        stepped = train(stepped, x, np.sin(9 * x))
    assert np.array_equal(getwb(whole), getwb(stepped)) == is_same


def test_labels_from_zero():
    with pytest.raises(NNToolboxError, match="start at 1"):
        ind2vec([0, 1, 2])


def test_preparets_on_a_flattened_matrix():
    scalars = Cell(rand(2, 100).ravel(order="F"), (2, 100))
    with pytest.raises(NNToolboxError, match="con2seq"):
        preparets(narxnet(), scalars, [], con2seq(rand(1, 100)))


def test_misspelt_names():
    with pytest.raises(NNToolboxError, match="'traingdx'"):
        newff(minmax(P), [3, 1], ["tansig", "purelin"], "traindx")
    with pytest.raises(NNToolboxError, match="'tansig'"):
        newff(minmax(P), [3, 1], ["tansg", "purelin"])
    with pytest.raises(NNToolboxError, match="set"):
        newff(minmax(P), [3, 1], {"tansig", "purelin"})


def test_hidden_scaling_is_shown(tmp_path):
    net = configure(feedforwardnet(), P, T)
    assert "reverse of mapminmax" in str(net)
    assert any("mapminmax" in text.get_text() for text in view(net).findobj(Text))
    genFunction(net, tmp_path / "formula.py")
    assert_allclose(runpy.run_path(str(tmp_path / "formula.py"))["formula"](np.array(P)), net(P))


def test_a_test_set_with_no_samples():
    found = run_text("""
        [x, ps] = mapminmax(rand(3, 40));  t = double([x(1, :) > 0; x(1, :) <= 0]);
        net = patternnet(2);  net.divideParam.testRatio = 0;  net.trainParam.epochs = 2;
        [net, tr] = train(net, x, t);
        y = net(mapminmax('apply', x(:, tr.testInd), ps));  t = t(:, tr.testInd);
        classes = vec2ind(y);  perf = perform(net, t, y);  [wrong, counts] = confusion(t, y);
    """)
    assert (found.y.shape, found.classes.size, found.counts.tolist()) == ((2, 0), 0, [[0, 0], [0, 0]])
    assert np.isnan([found.perf, found.wrong]).all()
    with pytest.raises(NNToolboxError, match="empty"):
        train(found.net, np.empty((3, 0)), [[1], [0]])
    with pytest.raises(NNToolboxError, match="3 row"):
        found.net(np.empty((2, 0)))


def test_class_numbers_as_targets():
    for call in ("train(patternnet(2), 1:4, [1 1 2 2]);", "newpnn([1 5], [1 2]);"):
        with pytest.warns(NNToolboxWarning, match="ind2vec"):
            run_text(call)
    with pytest.warns(NNToolboxWarning, match="below 0 as 0"):
        found = run_text("x = -20:20; y = sim(train(patternnet(2), x, 2 * (x > 0) - 1), [-15 15]);")
    assert np.sign(found.y).tolist() == [[-1, 1]]
