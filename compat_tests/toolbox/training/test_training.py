"""`train`: every trainer and line search, the record, the logs and the call forms."""

import io
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from threadpoolctl import threadpool_info, threadpool_limits

from nntoolbox import (
    Cell,
    NNToolboxWarning,
    Struct,
    TrainingInterrupted,
    configure,
    emulate,
    feedforwardnet,
    getwb,
    ix,
    minmax,
    mse,
    newff,
    rand,
    randn,
    rng,
    train,
    trainscg,
)
from nntoolbox.toolbox.catalog.searches import LINE_SEARCHES
from nntoolbox.toolbox.catalog.trainers import TRAINERS
from nntoolbox.toolbox.training import progress

X = np.linspace(-1, 1, 41)[None]
T = np.sin(3 * X)
BACKPROPAGATION = [name for name in TRAINERS if "gradient" in TRAINERS[name].states]


def curve_net(trainer, **parameters):
    net = newff(minmax(X), [5, 1], ["tansig", "purelin"], trainer)
    net.trainParam = parameters
    return net


@pytest.mark.parametrize("release", ["R13", "R2007b", "R2009a", "R2012a", "R2024b"])
@pytest.mark.parametrize("trainer", BACKPROPAGATION)
def test_every_trainer_learns_in_every_era(trainer, release):
    emulate(release)
    net = curve_net(trainer, epochs=300)
    before, x = getwb(net), X.copy()
    [trained, tr] = train(net, x, T)
    assert mse(T - trained(X)) < 0.25 * mse(T - net(X))
    assert all(len(tr[state]) == tr.num_epochs + 1 for state in tr.states)
    assert_array_equal(getwb(net), before)
    assert_array_equal(x, X)


@pytest.mark.parametrize("search", LINE_SEARCHES)
@pytest.mark.parametrize("trainer", [name for name in TRAINERS if "searchFcn" in TRAINERS[name].parameters])
def test_every_line_search_descends(trainer, search, capsys):
    [_, tr] = train(curve_net(trainer, searchFcn=search, epochs=1000, goal=5e-4), X, T)
    assert tr.stop == "Performance goal met."
    assert (np.diff(tr.perf) <= 0).all()
    assert capsys.readouterr().out.startswith(f"{trainer.upper()}-{search}, Epoch 0/1000, MSE ")


@pytest.mark.parametrize("trainer", BACKPROPAGATION)
def test_training_past_convergence_ends_cleanly(trainer):
    net = newff([[0, 1]], [1], ["purelin"], trainer)
    net.trainParam = {"min_grad": 0, "epochs": 300}
    [net, tr] = train(net, [0, 0.5, 1], [1, 0, 2])
    assert np.isfinite(getwb(net)).all()
    assert "diverged" not in tr.stop


@pytest.mark.parametrize(
    ("parameters", "classic", "modern"),
    [
        ({"goal": 100}, "Performance goal met.", "Met performance criterion"),
        ({"epochs": 2}, "Maximum epoch reached, performance goal was not met.", "Reached maximum number of epochs"),
        ({"time": 0}, "Maximum time elapsed, performance goal was not met.", "Reached maximum training time"),
        ({"min_grad": 1e9}, "Minimum gradient reached, performance goal was not met.", "Reached minimum gradient"),
        ({"mu_max": 1e-4}, "Maximum MU reached, performance goal was not met.", "Reached maximum mu"),
    ],
)
def test_stop_reasons(parameters, classic, modern):
    assert train(curve_net("trainlm", **parameters), X, T, nargout=2)[1].stop == classic
    emulate("R2024b")
    assert train(curve_net("trainlm", **parameters), X, T, nargout=2)[1].stop == f"Training finished: {modern}"


def test_record():
    [net, tr, y, e] = train(feedforwardnet(3), X, T + 0.1 * randn(1, 41))
    fields = """trainFcn trainParam performFcn performParam derivFcn divideFcn divideMode divideParam trainInd valInd
        testInd stop num_epochs trainMask valMask testMask best_epoch goal states epoch time perf vperf tperf mu
        gradient val_fail best_perf best_vperf best_tperf"""
    assert list(tr) == fields.split()
    assert_array_equal(y, net(X))
    assert mse(e[:, ix(tr.valInd)]) == pytest.approx(tr.best_vperf)
    assert mse(e * tr.testMask[1]) == pytest.approx(tr.best_tperf)
    with pytest.raises(IndexError):
        X[:, tr.trainInd]


def test_classic_validation_and_test_structs(capsys):
    validation, test = Struct(P=X + 0.02, T=-T), {"P": X[:, :5], "T": T[:, :5]}
    [net, tr] = train(curve_net("traingd"), X, T, [], [], validation, test)
    assert capsys.readouterr().out.endswith("TRAINGD, Validation stop.\n\n")
    assert tr.val_fail[-1] == 6
    assert mse(validation.T - net(validation.P)) == pytest.approx(tr.vperf.min())
    assert mse(test["T"] - net(test["P"])) == pytest.approx(tr.best_tperf)


def test_log_forms(capsys):
    train(curve_net("trainbr", epochs=1), X, T)
    number = r"[\d.e+-]+"
    line = rf"TRAINBR, Epoch 0/1, SSE {number}/0, SSW {number}, Grad {number}/1.00e-010, #Par 1.60e\+001/16\n"
    assert re.match(line, capsys.readouterr().out)
    with emulate(exponent_digits=1):
        train(curve_net("trainoss", epochs=0), X, T)
    assert "/1e-6\n" in capsys.readouterr().out
    with emulate("R2007a"):
        train(curve_net("trainlm", epochs=0), X, T)
    assert capsys.readouterr().out.startswith("TRAINLM-calcjx, Epoch 0/0")
    emulate("R2018b")
    net = feedforwardnet(2)
    net.trainParam = {"showCommandLine": True, "epochs": 1}
    train(net, X, T)
    lines = capsys.readouterr().out.splitlines()
    assert lines[2] == "Training Feed-Forward Neural Network with TRAINLM."
    fields = rf"Performance {number}/0, Gradient {number}/1e-07, Mu 0.001/10000000000, Validation Checks 0/6"
    assert re.fullmatch(rf"Epoch 0/1, Time {number}, {fields}", lines[3])
    assert lines[5] == "Training with TRAINLM completed: Maximum epoch reached."


def test_silence(capsys):
    for net in (curve_net("trainlm", show=np.nan), curve_net("trainlm", showWindow=False), feedforwardnet(2)):
        train(net, X, T)
    assert capsys.readouterr() == ("", "")


def test_progress_bar_on_a_terminal(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stderr", terminal)
    monkeypatch.setattr(progress, "PATIENCE_SECONDS", 0)
    train(feedforwardnet(2), X, T)
    assert "trainlm" in terminal.getvalue()


def test_stray_parameters_do_nothing_and_a_misspelt_one_warns_once():
    net = curve_net("traingd", epochs=5)
    plain = train(net, X, T)
    net.trainParam.mc = 0.9
    net.trainParam.epoch = 7
    with pytest.warns(NNToolboxWarning) as caught:
        assert_array_equal(getwb(train(net, X, T)), getwb(plain))
        train(net, X, T)
    assert len(caught) == 1
    assert "'epochs'" in str(caught[0].message)


def test_a_sequence_trains_as_its_matrix_does():
    net = curve_net("trainlm", epochs=5)
    stepped = train(net, Cell(X[0]), Cell(T[0]))
    assert_allclose(getwb(stepped), getwb(train(net, X, T)))
    assert stepped(Cell(X[0])).shape == (1, 41)


def test_error_weights_of_zero_remove_samples():
    net = curve_net("trainlm", epochs=5)
    net.performFcn = "sse"
    weighted = train(net, X, T, {}, {}, [1] * 20 + [0] * 21)
    assert_allclose(getwb(weighted), getwb(train(net, X[:, :20], T[:, :20])), rtol=1e-7)


def test_a_trainer_called_by_name():
    assert trainscg(feedforwardnet(2), X, T, nargout=2)[1].trainFcn == "trainscg"


def test_interruption_keeps_the_best_net(monkeypatch):
    trainer = TRAINERS["traingd"]

    def interrupted(*arguments):
        for _, iterate in zip(range(4), trainer.optimiser(*arguments)):
            yield iterate
        raise KeyboardInterrupt

    net = curve_net("traingd", epochs=3)
    expected = train(net, X, T)
    net.trainParam.epochs = 100
    monkeypatch.setitem(TRAINERS, "traingd", trainer._replace(optimiser=interrupted))
    with pytest.raises(TrainingInterrupted) as caught:
        train(net, X, T)
    assert caught.value.tr.num_epochs == 3
    assert_array_equal(getwb(caught.value.net), getwb(expected))


@pytest.mark.parametrize(("trainer", "outputs"), [("trainlm", 1), ("trainbr", 3), ("trainscg", 3)])
def test_same_bits_on_any_number_of_threads(trainer, outputs):
    x = rand(10, 20000)
    results = []
    for threads in (1, 4):
        rng(3)
        net = configure(feedforwardnet(20, trainer), x, np.sin(x[:outputs]))
        net.trainParam.epochs = 3
        with threadpool_limits(threads):
            before = {each["filepath"]: each["num_threads"] for each in threadpool_info()}
            results.append(train(net, x, np.sin(x[:outputs]))(x))
            assert before.items() <= {each["filepath"]: each["num_threads"] for each in threadpool_info()}.items()
    assert_array_equal(*results)
