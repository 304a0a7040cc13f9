"""MATLAB's generators, against published first values (G1 to G6)."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from nntoolbox import emulate, rand, randn, randperm, rng


def test_g1_g2_default_stream():
    assert rand() == pytest.approx(0.814723686393179, abs=1e-15)
    rng("default")
    draws = randn(1, 33)[0]
    assert_allclose(draws[:3], [0.537667139546100, 1.833885014595086, -2.258846861003648], rtol=0, atol=1e-13)
    assert_allclose(draws[[8, 32]], [3.5784, -1.0689], atol=5e-5)


@pytest.mark.parametrize(
    ("function", "generator", "seed", "published", "tolerance"),
    [
        (rand, "seed", 0, [0.21895918632809036], 0),
        (rand, "seed", 5, [0.56454467892858418], 0),
        (randn, "seed", 0, [1.1649535105006568, 0.62683908263243138], 3e-16),
        (randn, "seed", 1, [0.97944887909532974, -0.26561126812383568], 3e-16),
        (rand, "state", 0, [0.95012928514718, 0.23113851357429, 0.60684258354179], 5e-15),
        (rand, "state", 1, [0.9527821496566151, 0.7040621667749977], 0),
        (randn, "state", 0, [-0.4325648115282207, -1.6655843782380970, 0.1253323064748307], 1e-7),
    ],
)
def test_g3_to_g6_legacy_generators(function, generator, seed, published, tolerance):
    function(generator, seed)
    assert_allclose(np.ravel(function(1, len(published))), published, rtol=0, atol=tolerance)


def test_g3_randperm():
    rand("seed", 1)
    assert randperm(5).tolist() == [4, 3, 5, 2, 1]


@pytest.mark.parametrize("release", ["R13", "R2024b"])
def test_normal_draws_do_not_depend_on_batching(release):
    emulate(release)
    together, after = randn(1, 20000)[0], rand()
    emulate(release)
    assert_array_equal([randn() for _ in range(20000)], together)
    assert rand() == after
    assert stats.kstest(together, "norm").pvalue > 0.01


def test_state_is_saved_restored_and_apart_from_numpy():
    saved = rng()
    first = rand(2, 3)
    np.random.seed(1)
    with emulate("R13"):
        rand(5)
    following = rand()
    rng(saved)
    assert_array_equal(rand(1, 7)[0], [*first.ravel(order="F"), following])


def test_randperm_takes_k_by_name():
    assert len(randperm(6, k=2)) == 2
