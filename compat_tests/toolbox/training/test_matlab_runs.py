"""Runs of R2010b and later, from the same seed: figures from MathWorks' pages, and users' saved records."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from compat_tests.support import SHARED, needs_shared, read_columns, read_samples
from nntoolbox import (
    configure,
    emulate,
    feedforwardnet,
    getwb,
    ind2vec,
    iris_dataset,
    minmax,
    newff,
    patternnet,
    perform,
    rand,
    revert,
    rng,
    setwb,
    train,
)

# The agreements quoted for R1 to R4 are rounding noise, measured once and given to one digit. Another
# order of summing gives other noise, so twice the quoted figure is allowed.
NOISE = 2


def skip_draws(count):
    rng("default")
    rand(1, count)


def assert_published(values, published):
    """Equal in every digit that was printed."""
    for value, text in zip(np.ravel(values), published.split()):
        assert f"{value:.{len(text.partition('.')[2])}f}" == text


@needs_shared
def test_t1_bodyfat():
    """MathWorks' pages for plotperform and plottrainstate."""
    [_, tr] = train(feedforwardnet(10), *read_samples("bodyfat"))
    assert (tr.best_epoch, tr.num_epochs, tr.val_fail[-1]) == (9, 15, 6)
    assert_published([tr.best_vperf, tr.mu[-1]], "26.6393 0.001")
    assert tr.gradient[-1] == pytest.approx(62.2481, abs=1e-3)  # Rounding alone moves it by this much.


@needs_shared
def test_t2_bodyfat_record():
    """The User's Guide, "Analyze Shallow Neural Network Performance After Training"."""
    [_, tr] = train(feedforwardnet(20), *read_samples("bodyfat"))
    assert (tr.best_epoch, tr.num_epochs) == (3, 9)
    assert_published(tr.valInd, "1 8 17 21 27 28 34 43")
    assert_published(tr.testInd, "4 7 12 16 26 32 37 42")
    assert_published(tr.perf, "672.2031 94.8128 43.7489 12.3078 9.7063")
    assert_published(tr.vperf, "675.3788 76.9621 74.0752 16.6857")
    assert_published(tr.gradient, "2411.4 867.8889 301.7333")
    assert_published(tr.mu, "0.001 0.01 0.01 0.1")


def test_t3_setwb():
    """MathWorks' page for setwb."""
    net = setwb(configure(feedforwardnet(3), [1, 2, 3], [2, 1, 5]), rand(10, 1))
    assert_published(net.b[1], "0.5469 0.9575 0.9649")
    assert_published(net.IW[1, 1], "0.1576 0.9706 0.9572")


def test_t5_then_t4_iris():
    """MathWorks' page for patternnet prints 0.0302 in older editions, and 0.0181 in newer ones."""
    [x, t] = iris_dataset()
    for epochs, published in [((9, 15), "0.030202"), ((10, 16), "0.018134")]:
        rng("default")
        [net, tr] = train(patternnet(10), x, t)
        assert (tr.best_epoch, tr.num_epochs) == epochs
        assert_published(perform(net, t, net(x)), published)


def test_patternnet_draws_can_be_set():
    with emulate(patternnet_draws=3):
        patternnet(10)
    assert_published(rand(), "0.9134")


@needs_shared
def test_t8_regularization():
    """MathWorks' page for mse."""
    x, t = read_samples("bodyfat")
    net = feedforwardnet(10)
    net.performParam.regularization = 0.01
    net = train(net, x, t)
    assert_published(perform(net, t, net(x)), "20.7769")


@needs_shared
def test_r1_trainscg():
    net = feedforwardnet([16, 8], "trainscg")
    net.trainParam.max_fail = 20
    skip_draws(1271)
    [_, tr] = train(net, *read_samples("bodyfat"))
    saved = read_columns("bodyfat_trainscg_trace")
    assert (tr.best_epoch, tr.num_epochs) == (24, 44)
    assert_allclose(tr.perf[:5], saved["perf"][:5], rtol=NOISE * 1e-11)
    assert_allclose(tr.perf, saved["perf"], rtol=NOISE * 3e-6)
    assert_array_equal(tr.val_fail, saved["val_fail"])


@needs_shared
def test_r2_trainbr():
    net = feedforwardnet([8, 6, 4, 3], "trainbr")
    net.trainParam.max_fail = 20
    skip_draws(1198)
    [_, tr] = train(net, *read_samples("concrete"))
    saved = read_columns("concrete_trainbr_trace")
    assert tr.num_epochs == 52
    assert_allclose(tr.perf, saved["perf"], rtol=NOISE * 1e-12)
    assert_allclose(tr.gamk, saved["gamk"], rtol=NOISE * 2e-11)
    for name in ("vperf", "tperf", "mu", "gradient", "ssX", "val_fail"):
        assert_allclose(tr[name], saved[name], rtol=1e-9)


@needs_shared
def test_r3_traingdx():
    x, t = read_samples("rainfall")
    emulate("R2018a")
    net = newff(minmax(x), [10, 1], ["logsig", "purelin"], "traingdx")
    net.trainParam.lr = 0.1
    net.trainParam.goal = 0.001
    [net, tr] = train(net, x, t)
    saved = read_columns("rainfall_traingdx_weights")
    assert tr.num_epochs == 400
    assert_allclose(getwb(revert(net)).ravel(), saved["initial"], rtol=0, atol=3e-15)
    assert_allclose(getwb(net).ravel(), saved["final"], rtol=0, atol=NOISE * 3e-15)


@needs_shared
def test_r4_traingda():
    x, classes = read_samples("letters")
    t = ind2vec(classes)
    skip_draws(26816)
    net = newff(x, t, [16, 12], ["logsig", "tansig"], "traingda")
    net.divideParam = {"trainRatio": 1, "valRatio": 0, "testRatio": 0}
    net.trainParam.goal = 0.01
    [_, tr] = train(net, x, t)
    saved = read_columns("letters_traingda_trace")
    assert tr.num_epochs == 328
    assert_allclose(tr.perf, saved["perf"], rtol=NOISE * 3e-8)
    assert_allclose(tr.lr, saved["lr"], rtol=1e-12)


@needs_shared
@pytest.mark.parametrize("name", ["oss_1E2", "oss_1E3", "oss_1E4"])
def test_trainoss_runs(name):
    with np.load(SHARED / "data/runs/trainoss_runs.npz") as runs:
        saved = {key.split("/")[1]: runs[key] for key in runs.files if key.startswith(name)}

    def weights(stage):
        parts = [saved[f"{stage}_{kind}{layer}"] for layer in (1, 2, 3) for kind in "bW"]
        return np.concatenate([part.ravel(order="F") for part in parts])

    sizes = [len(saved["init_b1"]), len(saved["init_b2"])]
    net = setwb(newff(saved["P"], saved["T"], sizes, saved["transfer"].tolist(), "trainoss"), weights("init"))
    net.divideFcn = "divideind"
    net.divideParam = {key: saved[key] for key in ("trainInd", "valInd", "testInd")}
    net.trainParam.goal = saved["goal"]
    [net, tr] = train(net, saved["P"], saved["T"])
    assert tr.best_epoch == saved["best_epoch"]
    for state in ("perf", "vperf", "gradient", "dperf", "a"):
        assert_allclose(tr[state], saved[state], rtol=1e-6)
    # This is as close as rounding lets the runs be: a change in the last bit of the first weights moves oss_1E4's last
    # ones by up to 6e-10. So another order of summing can fail here, as MKL's does, at 1.6e-10.
    assert_allclose(getwb(net).ravel(), weights("final"), rtol=0, atol=1e-10)
