"""What must hold for any constructor, trainer, era and data: seeded samples of the combinations."""

import itertools
import pickle
import random

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn
from compat_tests.misuse import arrays_in
from nntoolbox import Cell, NNToolboxError
from nntoolbox.toolbox.catalog.trainers import TRAINERS

ERAS = [None, "R13", "R2007a", "R2009a", "R2012a", "R2024b"]


def two_of_each(x, t):
    net = nn.network(2, 2, [1, 1], [[1, 1], [0, 1]], [[0, 0], [1, 0]], [1, 1])
    net.layers[1].transferFcn, net.trainFcn = "tansig", "trainlm"
    return net


CONSTRUCTORS = {
    "feedforwardnet": lambda x, t: nn.feedforwardnet([3, 2]),
    "fitnet": lambda x, t: nn.fitnet(2),
    "patternnet": lambda x, t: nn.patternnet(2),
    "cascadeforwardnet": lambda x, t: nn.cascadeforwardnet(2),
    "classic newff": lambda x, t: nn.newff(nn.minmax(x), [3, len(t)], ["logsig", "purelin"]),
    "newff": lambda x, t: nn.newff(x, t, 3),
    "newcf": lambda x, t: nn.newcf(x, t, 2),
    "newelm": lambda x, t: nn.newelm(nn.minmax(x), [2, len(t)], ["tansig", "purelin"]),
    "newfftd": lambda x, t: nn.newfftd(nn.minmax(x), [0, 1], [2, len(t)]),
    "timedelaynet": lambda x, t: nn.timedelaynet([0, 1], 2),
    "distdelaynet": lambda x, t: nn.distdelaynet(Cell([[0, 1], [0, 2]]), 2),
    "layrecnet": lambda x, t: nn.layrecnet(1, 2),
    "closed narxnet": lambda x, t: nn.narxnet([0, 1], 1, 2, "closed"),
    "perceptron": lambda x, t: nn.perceptron(),
    "linearlayer": lambda x, t: nn.linearlayer(),
    "newlin": lambda x, t: nn.newlin(nn.minmax(x), len(t), [0, 1]),
    "newlind": nn.newlind,
    "competlayer": lambda x, t: nn.competlayer(2),
    "selforgmap": lambda x, t: nn.selforgmap([2, 2]),
    "newsom": lambda x, t: nn.newsom(nn.minmax(x), [2, 2]),
    "lvqnet": lambda x, t: nn.lvqnet(4),
    "newrb": lambda x, t: nn.newrb(x, t, 0, 1, 3),
    "newrbe": nn.newrbe,
    "newgrnn": nn.newgrnn,
    "newpnn": nn.newpnn,
    "two inputs and outputs": two_of_each,
}


def with_nan(matrix):
    matrix[0, 1] = matrix[-1, 4] = np.nan
    return matrix


DATA = {
    "plain": lambda x, t: (x, t),
    "one sample": lambda x, t: (x[:, :1], t[:, :1]),
    "one row": lambda x, t: (x[:1], t[:1]),
    "a constant row": lambda x, t: (x * [[1], [0], [1]], t * [[0], [1]]),
    "all constant": lambda x, t: (x * 0 + 5, t * 0 + 1),
    "repeated samples": lambda x, t: (np.tile(x[:, :2], 6), np.tile(t[:, :2], 6)),
    "classes": lambda x, t: (x, nn.compet(t)),
    "unknown inputs": lambda x, t: (with_nan(x), t),
    "unknown targets": lambda x, t: (x, with_nan(t)),
    "an unknown row": lambda x, t: (x, t * [[np.nan], [1]]),
    "huge": lambda x, t: (x * 1e100, t * 1e100),
    "overflowing": lambda x, t: (x * 1e300, t * 1e300),
    "tiny": lambda x, t: (x * 1e-100, t * 1e-100),
    "subnormal": lambda x, t: (x * 1e-310, t * 1e-310),
    "far from 0": lambda x, t: (x + 1e15, t),
}


def check(constructor, data, trainer, era, is_sequence, folder=None):
    """Whether the combination trained. It fails if a promise is broken."""
    nn.emulate(era)
    x, t = DATA[data](nn.rand(3, 12), nn.rand(2, 12))
    x.flags.writeable = t.flags.writeable = False
    X, T = (Cell([x, x], (2, 1)), Cell([t, t], (2, 1))) if CONSTRUCTORS[constructor] is two_of_each else (x, t)
    if is_sequence:
        X, T = nn.con2seq(X), nn.con2seq(T)
        for each in arrays_in((X, T)):
            each.flags.writeable = False
    try:
        trained = net = CONSTRUCTORS[constructor](x, t)
        tr = None
        if trainer or net.trainFcn:
            net.trainFcn = trainer or net.trainFcn
            net.trainParam.epochs, net.trainParam.showWindow = 3, False
            before = pickle.dumps(net)
            [trained, tr] = nn.train(net, X, [] if constructor == "newsom" else T)
            assert pickle.dumps(net) == before
            assert not np.shares_memory(net.weights, trained.weights)
        Y = trained(X)
    except NNToolboxError:
        return False
    if constructor in ("newgrnn", "newpnn") and "unknown" in data:  # Their weights are the samples, NaN and all.
        assert np.isnan(nn.getwb(trained)).sum() == np.isnan(x).sum() + np.isnan(t).sum()
        return True
    assert np.isfinite(nn.getwb(trained)).all()
    has_diverged = tr is not None and "finite" in tr.stop
    if not has_diverged and data not in ("unknown inputs", "an unknown row", "overflowing", "huge"):
        assert all(np.isfinite(each).all() for each in arrays_in(Y))
    for result, given in itertools.product(arrays_in((trained, tr, Y)), (x, t)):
        assert not np.may_share_memory(result, given)
    copies = [nn.setwb(trained, nn.getwb(trained)), pickle.loads(pickle.dumps(trained))]
    if folder:
        nn.save(folder / "net.mat", net=trained, tr=tr or [])
        copies.append(nn.load(folder / "net.mat").net)
    for copy in copies:
        assert_array_equal(nn.getwb(copy), nn.getwb(trained))
        for actual, expected in zip(arrays_in(copy(X)), arrays_in(Y), strict=True):
            assert_array_equal(actual, expected)
    return True


@pytest.mark.parametrize("constructor", CONSTRUCTORS)
def test_finite_results_or_our_error(constructor, tmp_path):
    choose = random.Random(constructor).choice
    assert check(constructor, "classes", None, None, False, tmp_path)
    for data in DATA:
        check(constructor, data, choose([None, choose(list(TRAINERS))]), choose(ERAS), choose([False, True]))


@pytest.mark.parametrize("data", DATA)
@pytest.mark.parametrize("process", [nn.mapminmax, nn.mapstd, nn.removeconstantrows, nn.fixunknowns])
def test_processing_reverses(process, data):
    for x in DATA[data](nn.rand(3, 12), nn.rand(2, 12)):
        [y, settings] = process(x)
        assert not np.shares_memory(x, y)
        assert_array_equal(process("apply", x, settings), y)
        assert_allclose(process("reverse", y, settings), x, rtol=1e-9, atol=1e-300)
