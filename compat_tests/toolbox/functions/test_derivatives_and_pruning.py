"""The derivative functions, `prune`, and the weight functions with shared weights."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import (
    bttderiv,
    cell2mat,
    closeloop,
    con2seq,
    configure,
    convwf,
    defaultderiv,
    fpderiv,
    getwb,
    layrecnet,
    narxnet,
    num2deriv,
    num5deriv,
    perform,
    preparets,
    prune,
    prunedata,
    scalprod,
    setwb,
    staticderiv,
)

X, T = np.random.default_rng(0).random((2, 2, 6)) * 3


@pytest.mark.parametrize("derivative", [defaultderiv, bttderiv, fpderiv, num2deriv, num5deriv])
def test_the_gradient_and_the_jacobian_agree_with_sim(derivative):
    x, t = con2seq(X), con2seq(T)
    net = configure(layrecnet(1, 2), x, t)
    net.biases[1].learn = False
    w, direction = getwb(net), np.random.default_rng(1).normal(size=getwb(net).shape)
    ahead, behind = (perform(net, t, setwb(net, w + step * direction)(x)) for step in (1e-6, -1e-6))
    gradient = derivative("dperf_dwb", net, x, t)
    assert np.vdot(gradient, direction) == pytest.approx((ahead - behind) / 2e-6, rel=1e-4)
    errors = (T - cell2mat(net(x))).reshape(-1, 1, order="F")
    assert_allclose(2 * derivative("de_dwb", net, x, t) @ errors / T.size, gradient, atol=1e-4)


def test_staticderiv_stops_at_delays():
    x, t = con2seq(X), con2seq(T)
    net = configure(layrecnet(1, 2), x, t)
    gradient, errors = staticderiv("dperf_dwb", net, x, t), (T - cell2mat(net(x))).reshape(-1, 1, order="F")
    assert_allclose(2 * staticderiv("de_dwb", net, x, t) @ errors / T.size, gradient)
    assert not np.allclose(gradient, bttderiv("dperf_dwb", net, x, t))


def test_prune_removes_what_has_no_effect():
    x, t = con2seq(np.ones((1, 6))), con2seq(T)
    net = narxnet([1, 2], [1, 2], 2)
    net.inputs[1].processFcns = ["removeconstantrows"]
    [xs, xi, ai, ts] = preparets(net, x, {}, t)
    net = configure(net, xs, ts)
    [small, pi, pl, po] = prune(net)
    assert (small.numInputs, pi.tolist(), pl.size, po.size) == (1, [[1]], 0, 0)
    [xp, xip, aip] = prunedata(small, pi, pl, po, xs, xi, ai)
    assert_allclose(cell2mat(small(xp, xip, aip)), cell2mat(net(xs, xi, ai)))
    assert closeloop(small).numInputs == 0


def test_shared_weights():
    w, p = [[1], [2]], [[1, 0], [10, 1], [100, 3]]
    assert_array_equal(convwf(w, p), [[21, 2], [210, 7]])
    assert_array_equal(convwf("dp", w, p), [[1, 2, 0], [0, 1, 2]])
    assert_array_equal(convwf("size", 2, 3), [[2, 1]])
    assert_array_equal(scalprod(3, p), 3 * np.array(p))
