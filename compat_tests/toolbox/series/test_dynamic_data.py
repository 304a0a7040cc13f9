"""The functions that reshape and combine network data."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn
from nntoolbox import Cell, NNToolboxError, cell2mat

M = np.arange(12.0).reshape(2, 6)


def test_con2seq_and_back():
    assert nn.con2seq(Cell([M, M[:1]], (2, 1)), 3)[1, 2].tolist() == [[2, 3], [8, 9]]
    assert_array_equal(nn.seq2con(nn.con2seq(M))[1], M)
    assert not np.shares_memory(nn.con2seq(M)[1], M)


@pytest.mark.parametrize("x", [M, np.arange(24.0).reshape(2, 3, 4)])
@pytest.mark.parametrize("columns", [True, False])
def test_tonndata_and_back(x, columns):
    [y, was_matrix] = nn.tonndata(x, columns, False)
    assert len(y[1]) == x.shape[not columns]
    assert_array_equal(nn.fromnndata(y, was_matrix, columns, False), x)


@pytest.mark.parametrize("dimension", ["elements", "samples", "signals", "timesteps"])
def test_get_set_cat_and_num_agree(dimension):
    get, put, cat, count = (getattr(nn, verb + dimension) for verb in ("get", "set", "cat", "num"))
    x = nn.nndata(3 if dimension == "elements" else [2, 2, 2], 3, 3)
    assert count(get(x, [1, 3])) == 2
    assert cat(get(x, 1), get(x, [2, 3])) == x
    assert put(x, 2, get(x, 3)) == get(x, [1, 3, 3]) != x


def test_elements_are_counted_through_the_signals():
    x = Cell([M[:1], M], (2, 1))
    assert_array_equal(nn.getelements(x, 3)[1], M[1:])
    assert nn.setelements(x, 2, Cell([0])) == Cell([M[:1], M * [[0], [1]]], (2, 1))


def test_arithmetic_repeats_sizes_of_one():
    sums = nn.gadd(Cell([1, 2], (2, 1)), Cell([[10, 20], [[30], [40]]]))
    assert (sums.shape, sums[2, 1].tolist(), sums[1, 2].tolist()) == ((2, 2), [[12, 22]], [[31], [41]])
    assert nn.gsubtract([1, 2], [[1], [2]]).tolist() == [[0, 1], [-1, 0]]
    assert nn.gdivide(1, 0) == np.inf


def test_products_negatives_and_roots():
    assert nn.gmultiply(Cell([2, 3]), [[1, 10]])[2].tolist() == [[3, 30]]
    assert nn.gnegate([1, -2]).tolist() == [-1, 2]
    assert (nn.gsqrt(9), nn.gsqrt(-4), nn.gsqrt(Cell([-1]))[1].item()) == (3, 2j, 1j)


@pytest.mark.parametrize("join", [nn.catelements, nn.catsamples, nn.catsignals, nn.cattimesteps])
@pytest.mark.parametrize("nothing", [Cell(), []])
def test_joining_can_start_from_nothing(join, nothing):
    assert join(nothing, nn.con2seq(M)) == nn.con2seq(M)


def test_preparets_takes_a_matrix_as_one_step():
    [Xs, _, _, Ts] = nn.preparets(nn.fitnet(2), M, M[:1])
    assert (Xs, Ts) == (Cell([M]), Cell([M[:1]]))
    with pytest.raises(NNToolboxError, match="con2seq"):
        nn.preparets(nn.narnet([1, 2]), {}, {}, M)
    with pytest.warns(nn.NNToolboxWarning, match="con2seq"):
        assert nn.preparets(nn.narnet(1), {}, {}, M).shape == (1, 0)


def test_counts_and_fillers():
    x = nn.extendts(Cell([[1, np.inf]]), 3, np.nan)
    assert (nn.numfinite(x), nn.numnan(x), nn.nnsize(x, nargout=4)) == (1, 4, (1, 2, 3, 1))
    assert (nn.numelements(x), nn.numsamples(x), nn.numtimesteps(x), nn.numsignals(x)) == (1, 2, 3, 1)
    assert nn.nncell2mat(nn.cellmat(2, 1, 1, 2, 7)).tolist() == [[7, 7], [7, 7]]


def test_nncorr_is_the_lagged_sum():
    a, b = np.random.default_rng(0).normal(size=(2, 9))
    sums = np.correlate(a, b, "full")
    assert_allclose(nn.nncorr(a, b), sums)
    assert_allclose(nn.nncorr(a, b, 10), np.pad(sums, 2), atol=1e-14)
    assert_allclose(nn.nncorr(a, b, 1, "unbiased"), sums[7:10] / [8, 9, 8])
    assert_allclose(nn.nncorr(nn.con2seq([a, b]), nn.con2seq(b), 0, "coeff")[2, 1], 1)


def test_weight_functions():
    assert nn.dist([[0, 3], [0, 4]]).tolist() == [[0, 5], [5, 0]]
    assert nn.dist([[0, 0], [3, 0]], [3, 4]).tolist() == [5, 4]
    assert nn.normprod([[1, 2]], [[0, 1], [0, 3]]).tolist() == [[0, 1.75]]
    assert_allclose(cell2mat(nn.dist("dp", [[0, 0]], [[3], [4]])), [[0.6, 0.8]])
    assert_array_equal(nn.dotprod("dw", [[1, 1]], M), M)


def test_net_input_functions():
    parts = Cell([M, M, nn.concur([2, 3], 6)])
    assert_array_equal(nn.netprod(parts), M * M * [[2], [3]])
    assert_array_equal(nn.netprod("dz", 3, parts), M * M)


@pytest.mark.parametrize(
    "call",
    [
        lambda: nn.gadd([1, 2], [1, 2, 3]),
        lambda: nn.gadd(Cell([1, 2]), Cell([1, 2, 3])),
        lambda: nn.catsamples(M, "pad", 0, M),
        lambda: nn.con2seq(M, 4),
        lambda: nn.con2seq(Cell([1, 2])),
        lambda: nn.catsamples(Cell([1, 2]), Cell([1])),
        lambda: nn.getsamples(M, 0),
        lambda: nn.setsamples(M, 1, [1, 2, 3]),
        lambda: cell2mat(Cell([M, M.T])),
        lambda: nn.dist(M, M),
        lambda: nn.netsum(M, M.T),
        lambda: nn.tapdelay(Cell([1, 2]), 1, 2, [2]),
        lambda: nn.combvec(*[range(1000)] * 2, range(100000)),
    ],
)
def test_bad_sizes_are_refused(call):
    with pytest.raises(NNToolboxError):
        call()
