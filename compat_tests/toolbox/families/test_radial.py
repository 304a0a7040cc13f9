"""Radial basis networks."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from compat_tests.support import SHARED, needs_shared
from nntoolbox import emulate, ind2vec, mse, newgrnn, newpnn, newrb, newrbe, rand, vec2ind

E13_P = np.linspace(-1, 1, 21)
E13_T = [
    -0.9602, -0.5770, -0.0729, 0.3771, 0.6405, 0.6600, 0.4609, 0.1336, -0.2013, -0.4344, -0.5000, -0.3930, -0.1647,
    0.0988, 0.3072, 0.3960, 0.3449, 0.1816, -0.0312, -0.2189, -0.3201,
]  # fmt: skip


def test_e13_newrb_and_its_log(capsys):
    net = newrb(E13_P, E13_T, 0.02, 1, 21, 1)
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "NEWRB, neurons = 0, MSE = 0.176192"
    assert lines[1].startswith("NEWRB, neurons = 2,")
    assert lines[-1] == "NEWRB, neurons = 6, MSE = 0.00046188"
    assert_allclose(net.IW[1, 1].ravel(), [-1, -0.9, -0.8, -0.7, 1, -0.6])
    assert mse(E13_T - net(E13_P)) == pytest.approx(0.00046188, abs=5e-9)


def test_classic_newrb_counts_sums(capsys):
    emulate("R13")
    newrb(E13_P, E13_T, 0.02, 1)
    assert capsys.readouterr().out == "NEWRB, neurons = 0, SSE = 3.69051\n"


def test_newrb_picks_what_refitting_every_candidate_would():
    x = rand(3, 150)
    t = np.sin(5 * x[:2]) + x[2]
    [net, tr] = newrb(x, t, 0, 0.3, 80)
    columns = np.exp(-np.log(2) / 0.3**2 * np.square(x[:, :, None] - x[:, None]).sum(axis=0))
    picks = []
    for _ in range(80):
        basis = np.linalg.qr(columns[:, picks])[0]
        left = columns - basis @ (basis.T @ columns)
        left[:, picks] = 1e-3 * basis
        shares = (t @ left) ** 2 / (np.square(t).sum(axis=1)[:, None] * np.square(left).sum(axis=0))
        shares[:, picks] = 0
        picks.append(np.square(shares).sum(axis=0).argmax())
    assert_array_equal(net.IW[1, 1], x.T[picks])
    assert tr.perf[-1] == pytest.approx(mse(t - net(x)))


@pytest.mark.parametrize("spread", [0.01, 1, 100])
def test_newrb_reports_the_error_that_its_net_has(spread):
    x = np.tile(rand(1, 40), 2)
    [net, tr] = newrb(x, np.sin(9 * x), 1e-9, spread)
    assert mse(np.sin(9 * x) - net(x)) == pytest.approx(tr.perf[-1], rel=0.05, abs=1e-12)
    assert tr.perf[-1] < 1e-9 or net.layers[1].size == 80


def test_e17_newrbe_takes_the_basic_solution():
    net = newrbe([1, 2, 3], [2, 4.1, 5.9])
    assert_allclose([*net.LW[2, 1][0], net.b[2].item()], [0, 0.56, 4.16, 1.46], atol=1e-12)


@needs_shared
def test_newrbe_designs_the_net_that_matlab_saved():
    from scipy.io import loadmat

    saved = loadmat(SHARED / "data/networks/newrbe_mushroom.mat", mat_dtype=True)
    spread = np.sqrt(np.log(2)) / saved["mushbiorbe"]["b"][0, 0][0, 0][0, 0]
    assert_allclose(newrbe(saved["ptrain"], saved["atrain"], spread)(saved["ptest"]), saved["atest"], atol=1e-9)


def test_e12_newpnn():
    p, classes = [[0, 1, 0, 1, 3, 4, 4], [0, 1, 3, 4, 1, 1, 3]], [1, 1, 2, 2, 3, 3, 3]
    net = newpnn(p, ind2vec(classes))
    assert vec2ind(net(p)).tolist() == classes
    assert vec2ind(net([[1, 0, 5], [4, 1, 2]])).tolist() == [2, 1, 3]


def test_simulation_never_holds_every_distance():
    x = rand(2, 6000)
    net = newgrnn(x, x[:1], 0.02)
    net(x[:, :100])
    tracemalloc.start()
    y = net(x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6000**2 * 8 / 4
    assert mse(y - x[:1]) < 1e-4
