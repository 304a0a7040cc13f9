"""Processing, division and analysis functions."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn
from nntoolbox.toolbox.catalog.processes import PROCESSES


@pytest.mark.parametrize("name", PROCESSES)
def test_processing_reverses(name):
    function, x = getattr(nn, name), nn.randn(4, 9) * [[1], [100], [0], [1]] + 7
    if name == "fixunknowns":
        x[1, 2] = x[3, 0] = np.nan
    [y, ps] = function(x)
    assert_array_equal(function("apply", x, ps), y)
    assert_allclose(function.reverse(y, ps), x, rtol=1e-10)
    assert_allclose(function("apply", x[:, 1], ps), y[:, 1], atol=1e-12)


def test_e18_mapminmax():
    x = [[1, 2, 4], [1, 1, 1], [3, 2, 2], [0, 0, 0]]
    assert_allclose(nn.mapminmax(pd.DataFrame(x)), [[-1, -1 / 3, 1], [1, 1, 1], [1, -1, -1], [0, 0, 0]])
    [_, ps] = nn.mapminmax([0, 10])
    ps.ymin = 0
    for y in (nn.mapminmax([0, 10], ps), nn.mapminmax("apply", [0, 10], ps), nn.mapminmax([0, 10], ymin=0)):
        assert_array_equal(y, [0, 1])


def test_e19_classic_scaling():
    p, t = np.arange(-10, 10.1, 2.5), [-0.92, 0.73, -0.47, 0.74, 0.29]
    [pn, minp, maxp] = nn.premnmx(p)
    assert_allclose(pn, np.arange(-1, 1.1, 0.25), atol=1e-15)
    assert_allclose(nn.postmnmx(pn, minp, maxp), p)
    [tn, mean, deviation] = nn.prestd(t)
    assert_allclose([mean.item(), deviation.item()], [0.074, 0.7424], atol=5e-5)
    assert_allclose(tn, [-1.3389, 0.8836, -0.7328, 0.8971, 0.2910], atol=5e-5)
    assert_allclose(nn.poststd(tn, mean, deviation), t)


def test_prepca_decorrelates_and_drops():
    x = nn.randn(2, 50)
    pn = nn.prestd(np.vstack([x, x.sum(axis=0)]))
    [components, transform] = nn.prepca(pn, 0.01)
    assert len(components) == 2
    assert abs(np.corrcoef(components)[0, 1]) < 1e-12
    assert_allclose(nn.trapca(pn, transform), components)


@pytest.mark.parametrize(("count", "sizes"), [(252, [176, 38, 38]), (150, [104, 23, 23]), (1030, [720, 155, 155])])
@pytest.mark.parametrize("name", ["dividerand", "divideint"])
def test_split_sizes(name, count, sizes):
    sets = getattr(nn, name)(count, nargout=3)
    assert list(map(len, sets)) == sizes
    assert sorted(np.concatenate(sets)) == list(range(1, count + 1))


def test_dividing_data():
    x = nn.rand(2, 10)
    [training, _, _, trainInd, _, _] = nn.dividerand(x, 0.6, 0.2, 0.2)
    assert_array_equal(training, x[:, nn.ix(trainInd)])


def test_confusion():
    [wrong, counts, samples, rates] = nn.confusion(nn.ind2vec([1, 1, 2, 3]), nn.ind2vec([1, 2, 2, 3]))
    assert wrong == 0.25
    assert_array_equal(counts, [[1, 1, 0], [0, 1, 0], [0, 0, 1]])
    assert [samples[1, 2].tolist(), samples[2, 2].tolist(), samples[2, 1].tolist()] == [[2], [3], []]
    assert_allclose(rates[1], [0, 0.5, 0.5, 1])


def test_roc_area_is_the_share_of_well_ordered_pairs():
    t, y = nn.rand(1, 40)[0] > 0.5, nn.rand(1, 40)[0]
    [tpr, fpr] = nn.roc(t, y)
    assert np.trapezoid(tpr, fpr) == pytest.approx(np.mean(y[t, None] > y[~t]))


def test_regression():
    t, y = nn.rand(2, 20), nn.rand(2, 20)
    [r, m, b] = nn.regression(t, y)
    assert_allclose([r[1, 0], m[1, 0], b[1, 0]], [np.corrcoef(t[1], y[1])[0, 1], *np.polyfit(t[1], y[1], 1)])


def test_transfer_values():
    n = [-2, -0.5, 0, 0.5, 2]
    expected = {
        "hardlim": [0, 0, 1, 1, 1],
        "hardlims": [-1, -1, 1, 1, 1],
        "poslin": [0, 0, 0, 0.5, 2],
        "satlin": [0, 0, 0, 0.5, 1],
        "satlins": [-1, -0.5, 0, 0.5, 1],
        "tribas": [0, 0.5, 1, 0.5, 0],
        "elliot2sig": [-0.8, -0.2, 0, 0.2, 0.8],
    }
    for name, values in expected.items():
        assert_allclose(getattr(nn, name)(n), values)
    assert (nn.logsig(-1000), nn.logsig(0), nn.dlogsig(0)) == (0, 0.5, 0.25)
    assert_array_equal(nn.compet([[1, 5], [3, 5]]), [[0, 1], [1, 0]])


def test_e15_final_weights_of_the_parity_log():
    p = np.array([[number >> bit & 1 for number in range(16)] for bit in (3, 2, 1, 0)])
    nn.emulate("R13")
    nn.rand(1, 30)
    net = nn.newff(nn.minmax(p), [6, 1], ["logsig", "logsig"])
    net = nn.train(net, p, p.sum(axis=0) % 2)
    assert_allclose(net.LW[2, 1], [[-28.4686, 17.7464, -10.1867, -26.2315, 28.9088, 27.1797]], atol=5e-5)
