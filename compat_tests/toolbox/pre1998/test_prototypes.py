"""Toolbox 2's competitive layers, maps, LVQ and Elman networks."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import (
    ind2vec,
    initc,
    initelm,
    initlvq,
    initsm,
    nbdist,
    nbgrid,
    nbman,
    plotsm,
    simuc,
    simuelm,
    simulvq,
    simusm,
    trainc,
    trainelm,
    trainlvq,
    trainsm,
)

P = np.array([[0, 0.1, 0.9, 1], [0, 0.1, 0.9, 1]])


def test_a_competitive_layer_finds_the_clusters():
    W = trainc(initc(P, 2), P, [500, 500, 0.1])
    assert_allclose(np.sort(W[:, 0]), [0.05, 0.95], atol=0.05)
    assert simuc(P, W).sum(axis=1).tolist() == [2, 2]


def test_a_map_puts_its_neurons_in_order():
    line = np.linspace(0, 1, 50)
    W = trainsm(initsm(line, 6), nbman(6), line, [1000, 1000])
    assert abs(np.sign(np.diff(W[:, 0])).sum()) == 5
    assert simusm(W[2], W, nbman(6)).ravel().tolist() == [0, 0.5, 1, 0.5, 0, 0]
    assert plotsm(W, nbman(6)).axes


@pytest.mark.parametrize(("function", "across"), [(nbman, 3), (nbgrid, 2), (nbdist, 5**0.5)])
def test_neighbourhoods(function, across):
    assert function(3, 2)[0, 5] == pytest.approx(across)


def test_lvq_learns_the_classes():
    T = ind2vec([1, 1, 2, 2])
    [W1, W2] = initlvq(P, 2, T)
    [W1, W2] = trainlvq(W1, W2, P, T, [300, 300, 0.05])
    assert_array_equal(simulvq(P, W1, W2), T)


def test_an_elman_network_learns_to_remember():
    p = np.array([[1.0, 0, 0, 1, 1, 0, 1, 0]])
    t = np.hstack([[[0]], p[:, :-1]])
    [W1, b1, W2, b2] = initelm(p, 4, t)
    [W1, b1, W2, b2, _, tr] = trainelm(W1, b1, W2, b2, p, t, [300, 300])
    [A1, A2] = simuelm(p, W1, b1, W2, b2)
    assert np.square(t - A2).sum() == pytest.approx(tr[0, -1])
    assert tr[0, -1] < tr[0, 0] / 5
    assert_allclose(A1[:, [3]], np.tanh(W1 @ np.vstack([p[:, [3]], A1[:, [2]]]) + b1))
    assert_allclose(simuelm(p[:, 3:], W1, b1, W2, b2, A1[:, [2]]), A2[:, 3:])
