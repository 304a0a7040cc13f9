"""No result depends on how its input lies in memory, since a port passes views where a run passes copies."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import nntoolbox as nn

DATA = np.random.default_rng(0).random((150, 24))


def trained(net, x, t):
    nn.rng(0)
    net.trainParam.epochs = 3
    return nn.train(net, x, t)(x)


CALLS = {
    "newrbe": lambda x, t: nn.sim(nn.newrbe(x, t, 5), x),
    "newgrnn": lambda x, t: nn.newgrnn(x, t)(x),
    "newlind": lambda x, t: nn.sim(nn.newlind(x, t), x),
    "fitnet": lambda x, t: trained(nn.fitnet(3), x, t),
    "newff": lambda x, t: trained(nn.newff(nn.minmax(x), [3, 2]), x, t),
    "selforgmap": lambda x, t: trained(nn.selforgmap([2, 2]), x, None),
    "mapstd": lambda x, t: nn.mapstd(x),
    "prestd": lambda x, t: nn.prestd(x),
    "processpca": lambda x, t: nn.processpca(x),
    "dist": lambda x, t: nn.dist(x.T, x),
    "mandist": lambda x, t: nn.mandist(x.T, x),
    "dotprod": lambda x, t: nn.dotprod(t, x.T),
    "mse": lambda x, t: nn.mse(x),
    "regression": lambda x, t: nn.regression(x[:2], t),
    "softmax": lambda x, t: nn.softmax(x),
}


@pytest.mark.parametrize("name", CALLS)
def test_views_give_the_bits_of_copies(name):
    results = []
    for arrange in (np.ascontiguousarray, np.asfortranarray, np.asarray):
        nn.rng(0)
        results.append(CALLS[name](arrange(DATA[:, :20].T), arrange(DATA[:, 20::2].T)))
    assert_array_equal(results[1], results[0])
    assert_array_equal(results[2], results[0])
