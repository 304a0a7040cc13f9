"""cwt, modwt and wdenoise, against their definitions."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, stats

from nntoolbox.matlab import centfrq, cwt, imodwt, modwt, modwtmra, scal2frq, wden, wdenoise

pywt = pytest.importorskip("pywt")
X = np.random.default_rng(0).normal(size=(1, 101))


def test_cwt_at_scales():
    assert_allclose(cwt([1, 2, 4, 8], 2, "haar", nargout=1)[0, 1:] * -(2**0.5), [1, 2, 4], atol=0.02)
    wanted = pywt.cwt(X[0], [2, 5], "mexh", precision=10)[0]
    assert_allclose(cwt(X, [2, 5], "mexh", nargout=1), wanted, atol=1e-12)
    assert_allclose([centfrq("db4"), scal2frq(4, "morl", 0.5)], [5 / 7, 0.8125 / 2])


@pytest.mark.parametrize("name", ["morse", "amor"])
def test_cwt_gives_a_wave_its_amplitude_at_its_frequency(name):
    wave = 3 * np.cos(2 * np.pi * 50 * np.arange(1000) / 1000)
    found, frequencies = cwt(wave, name, 1000, "FrequencyLimits", [20, 100], nargout=2)
    assert_allclose([abs(found[:, 500]).max(), frequencies[abs(found[:, 500]).argmax(), 0]], [3, 50], rtol=1e-6)


def test_modwt():
    assert_allclose(modwt([1, 2, 4, 8], "haar", 1), [[-3.5, 0.5, 1, 2], [4.5, 1.5, 3, 6]])
    w = modwt(X)
    assert w.shape == (7, 101)
    assert_allclose(np.square(w).sum(), np.square(X).sum())
    assert_allclose(modwtmra(w).sum(0), X[0], atol=1e-9)
    assert_allclose(imodwt(w, 2), modwt(X, 2)[-1:], atol=1e-9)
    assert_allclose(imodwt(modwt(X, "db2", 3, "reflection"), "db2", "reflection"), X, atol=1e-9)


def test_wdenoise():
    clean = 4 * np.sign(np.sin(np.arange(1024) / 60))[None]
    noisy = clean + np.random.default_rng(1).normal(size=clean.shape)
    for rule in "Median", "Mean", "Soft", "Hard":
        assert np.std(wdenoise(noisy, "ThresholdRule", rule, nargout=1) - clean) < 0.65
    found = wdenoise(noisy, 3, "Wavelet", "haar", "DenoisingMethod", "Universal", nargout=1)
    assert_allclose(found, wden(noisy, "sqtwolog", "s", "sln", 3, "haar", nargout=1))


def test_wdenoise_takes_the_posterior_median():
    """Where a coefficient is surely not noise, half of prior times likelihood lies below what is left of it."""
    noisy = X[:, :100].copy()
    noisy[0, 0] += 12
    _, after, before = wdenoise(noisy, 1, "Wavelet", "haar", nargout=3)
    noise = np.median(abs(before[1])) / 0.6745
    z, median = abs(before[1][0, 0]) / noise, abs(after[1][0, 0]) / noise

    def density(mean):
        return (1 - mean * stats.norm.sf(mean) / stats.norm.pdf(mean)) * stats.norm.pdf(z - mean)

    assert_allclose(integrate.quad(density, 0, median)[0], integrate.quad(density, median, z + 9)[0], rtol=1e-4)
