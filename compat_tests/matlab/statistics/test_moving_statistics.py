"""Moving statistics against each window taken by itself."""

import numpy as np
import pytest

from nntoolbox import matlab as m

STATISTICS = {
    m.movsum: np.nansum, m.movprod: np.nanprod, m.movmean: np.nanmean, m.movmedian: np.nanmedian, m.movmax: np.nanmax,
    m.movmin: np.nanmin,
}  # fmt: skip


def by_hand(statistic, x, length, places):
    return [statistic(x[max(at - length // 2, 0) : at + (length + 1) // 2]) for at in places]


@pytest.mark.parametrize("length", [3, 8, 13, 70])
def test_every_length_of_window(length):
    x = np.random.default_rng(0).normal(size=40)
    x[[5, 20]] = np.nan, 1e20
    for moving, statistic in STATISTICS.items():
        assert moving(x, length, "omitnan")[0] == pytest.approx(by_hand(statistic, x, length, range(40)), rel=1e-12)
    assert m.movstd(x, length, 1, "omitnan")[0] == pytest.approx(by_hand(np.nanstd, x, length, range(40)), rel=1e-12)


@pytest.mark.parametrize("length", [300, 301])
def test_the_median_of_a_long_series(length):
    x, places = np.random.default_rng(0).normal(size=15_000).round(2), [0, 149, 150, 151, 6999, 9000, 14_850, 14_999]
    x[[7000, 8990, 8991, 9003, 9100]] = np.nan, np.nan, np.nan, np.inf, np.nan
    assert m.movmedian(x, length, "omitnan")[0, places].tolist() == by_hand(np.nanmedian, x, length, places)


def test_a_long_window_needs_no_more_memory_than_the_series():
    assert m.movmean(np.arange(400_000.0), 100_001)[0, [0, 200_000]].tolist() == [25_000, 200_000]
    assert m.movmedian(np.arange(400_000.0), 100_001)[0, [0, 1, 200_000]].tolist() == [25_000, 25_000.5, 200_000]


def test_a_level_stretch_has_no_spread():
    assert m.movstd(np.array([1e9, *[0.1] * 20]), 7)[0, 4:].tolist() == [0] * 17
    assert not m.isoutlier(np.full(30, 0.1), "movmean", 12, nargout=1).any()


def test_nothing_gives_nothing():
    assert m.movmean(np.empty((0, 3)), 5, 3).shape == (0, 3)
    assert m.smooth(np.empty((0, 0))).size == 0


@pytest.mark.parametrize("length", [4, 5, 30])
def test_gaussian_means_down_each_column(length):
    x = np.random.default_rng(0).normal(size=(9, 2))
    offsets = np.arange(9) - np.arange(9)[:, None]
    weights = np.exp(-((offsets * 5 / length) ** 2) / 2) * (offsets >= -(length // 2)) * (offsets < (length + 1) // 2)
    assert m.smoothdata(x, "gaussian", length, nargout=1) == pytest.approx(weights @ x / weights.sum(1)[:, None])
