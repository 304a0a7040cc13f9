"""The trainers and the initialiser that MATLAB does not have: each does what sets it apart."""

import numpy as np
import pytest

from nntoolbox import init, minmax, mse, newff, train

P, T = [[0, 0, 1, 1], [0, 1, 0, 1]], [0, 1, 1, 0]


def run(trainer, **parameters):
    net = newff(minmax(P), [3, 1], ["tansig", "logsig"], trainer)
    net.trainParam = {"epochs": 300, "show": np.nan, **parameters}
    return train(net, P, T, nargout=2)


def test_decay_falls_towards_its_floor():
    rates = run("traindecay", lr=1, lr_min=0.2, lr_decay=0.5)[1].lr
    assert rates[:3] == pytest.approx([1, 0.6, 0.4])
    assert rates[-1] == pytest.approx(0.2)


def test_bold_grows_and_is_cut():
    tr = run("trainbold", lr=50)[1]
    assert set(np.round(tr.lr[1:] / tr.lr[:-1], 9)) == {1.1, 0.5}
    assert (np.diff(tr.perf) <= 0).all()


def test_angle_grows_by_half_on_a_straight_slope():
    assert run("trainangle", lr=1e-6)[1].lr[1] == pytest.approx(1.5e-6)


def test_delta_bar_delta_adds_while_signs_agree():
    assert run("traindbd", lr=1e-6, kappa=1e-6)[1].lr[:4] == pytest.approx([1e-6, 1e-6, 2e-6, 3e-6])


def test_anneal_heats_cools_and_keeps_the_best():
    net, tr = run("trainanneal", lr=0.01, lr_boost=1e4, stall_epochs=5, stall_drop=0.9, jump_prob=1, epochs=40)
    assert tr.lr[[4, 5]] == pytest.approx([0.01, 100])
    assert tr.lr[6] < tr.lr[5]
    assert mse(T - net(P)) == pytest.approx(tr.perf.min())
    assert run("trainanneal", jump_prob=0)[1].lr.max() == 0.01


def test_initsmall_bounds_and_centres_net_inputs():
    ranges = np.array([[0, 255], [-3, 1], [7, 7]])
    net = newff(ranges, [20, 1])
    net.layers[1].initFcn = "initsmall"
    net = init(net)
    peaks = np.abs(net.IW[1, 1]) @ np.diff(ranges) / 2
    assert ((peaks >= 0.5) & (peaks < 1)).all()
    assert net.IW[1, 1] @ ranges.mean(axis=1) + net.b[1].ravel() == pytest.approx(0, abs=1e-12)
