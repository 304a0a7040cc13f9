"""glmfit and mnrfit, where the groups are saturated and the answers have a closed form."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from nntoolbox import matlab as m

X = np.array([[0.0], [1]])


def test_a_logistic_slope_is_the_log_odds_ratio():
    counts = np.array([[2.0, 8], [6, 3]])
    for b, deviance, stats in (m.glmfit(X, counts.cumsum(1), "binomial", nargout=3), m.mnrfit(X, counts, nargout=3)):
        assert_allclose(b[:, 0], np.log([1 / 4, 8]))
        assert stats.se[1, 0] == pytest.approx(np.sqrt((1 / counts).sum())) and abs(deviance) < 1e-9
    assert_allclose(m.glmval(b, X, "logit")[:, 0], [0.2, 2 / 3])


def test_the_fitted_means_are_the_groups():
    x, y = np.repeat(X, 4, 0), np.array([[1.0, 2, 3, 3, 1, 1, 2, 3]]).T
    assert_allclose(m.mnrval(m.mnrfit(x, y), X), [[0.25, 0.25, 0.5], [0.5, 0.25, 0.25]])
    for kind, link in (("poisson", "log"), ("gamma", "reciprocal"), ("normal", "identity")):
        assert_allclose(m.glmval(m.glmfit(x, y, kind), X, link)[:, 0], [2.25, 1.75])
    assert_allclose(m.glmfit(x, y, nargout=3)[2].p, m.fitlm(x, y).Coefficients.pValue)
