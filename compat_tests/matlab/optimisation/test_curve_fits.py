"""fit recovers the coefficients that made the data, and a line's statistics are those of the textbook."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from nntoolbox.errors import InvalidValueError, UnsupportedError
from nntoolbox.matlab import (
    cfit,
    coeffnames,
    coeffvalues,
    confint,
    fit,
    fitoptions,
    fittype,
    get,
    plot,
    predint,
    prepareCurveData,
)

X = np.linspace(0.5, 10, 60)
NOISY = 2 * X + 1 + np.sin(7 * X)


@pytest.mark.parametrize(
    ("model", "y", "wanted"),
    [
        ("poly2", 3 * X**2 - X + 2, [3, -1, 2]),
        ("exp1", 2 * np.exp(-0.3 * X), [2, -0.3]),
        ("exp2", 5 * np.exp(-X) + np.exp(0.1 * X), [5, -1, 1, 0.1]),
        ("power1", 2 * X**1.7, [2, 1.7]),
        ("power2", 2 * X**0.5 - 3, [2, 0.5, -3]),
        ("gauss2", 3 * np.exp(-((X - 3) ** 2)) + np.exp(-(((X - 7) / 2) ** 2)), [3, 3, 1, 1, 7, 2]),
        ("sin2", 2 * np.sin(3 * X + 1) + np.sin(X - 0.5), [2, 3, 1, 1, 1, -0.5]),
        ("fourier2", 1 + np.cos(1.3 * X) + 2 * np.sin(2.6 * X), [1, 1, 0, 0, 2, 1.3]),
        ("rat12", (2 * X + 1) / (X**2 + X + 3), [2, 1, 1, 3]),
    ],
)
def test_library_models(model, y, wanted):
    assert_allclose(coeffvalues(fit(X, y, model, nargout=1)), [wanted], atol=1e-6)


def test_a_line_and_its_bounds():
    (curve, goodness), line = fit(X, NOISY, "poly1", nargout=2), stats.linregress(X, NOISY)
    reach = stats.t.ppf(0.975, 58) * np.array([line.stderr, line.intercept_stderr])
    assert_allclose(confint(curve), np.outer([-1, 1], reach) + np.array([line.slope, line.intercept]))
    assert_allclose([goodness.rsquare, curve.p1, curve(0)], [line.rvalue**2, line.slope, line.intercept])
    error = goodness.rmse * np.sqrt(1 + 1 / 60 + (12 - X.mean()) ** 2 / (60 * X.var()))
    assert_allclose(predint(curve, 12, nargout=1)[0], curve(12) + stats.t.ppf([0.025, 0.975], 58) * error)
    assert_allclose(get(plot(curve), "YData")[0, [0, -1]], line.slope * X[[0, -1]] + line.intercept)


def test_options():
    def line(*options):
        return fit(X, NOISY, "poly1", *options, nargout=1)

    assert_allclose(coeffvalues(line("Weights", X))[0], np.polyfit(X, NOISY, 1, w=X**0.5))
    assert_allclose(coeffvalues(line("Exclude", X > 5))[0], np.polyfit(X[X <= 5], NOISY[X <= 5], 1))
    assert_allclose(line(fitoptions("Upper", [1.5, np.inf])).p1, 1.5)
    assert_allclose([line("Normalize", "on").p2, line("Normalize", "on")(3)], [NOISY.mean(), line()(3)])


def test_a_formula():
    kind = fittype("k*exp(-b*t)+1e-1*pi", "independent", "t")
    assert list(coeffnames(kind)) == ["b", "k"]
    curve = fit(X, cfit(kind, 0.4, 3)(X), kind, "StartPoint", [1, 1], nargout=1)
    assert_allclose([curve.b, curve.k, curve(0)], [0.4, 3, 3 + 0.1 * np.pi])


def test_bad_data_and_models():
    with pytest.raises(InvalidValueError, match="prepareCurveData"):
        fit([1, 2, 3], [1, np.nan, 2], "poly1")
    assert_allclose(np.hstack(prepareCurveData([], [1, np.nan, 2], nargout=2)), [[1, 1], [3, 2]])
    with pytest.raises(UnsupportedError, match="library model"):
        fit(X, X, "lowess")
    with pytest.raises(InvalidValueError, match="positive"):
        fit(X - 1, X, "power1")
    with pytest.raises(UnsupportedError, match="residuals"):
        plot(fit(X, X, "poly1", nargout=1), X, X, "residuals")
