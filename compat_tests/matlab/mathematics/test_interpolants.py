"""An interpolant reproduces the polynomials of its degree."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab import griddedInterpolant, scatteredInterpolant


def test_gridded():
    assert_allclose(griddedInterpolant([1, 2, 4], [10, 20, 0])([1.5, 3, 5]), [[15, 10, -10]])
    assert_allclose(griddedInterpolant([10, 20, 0], "previous", "none")([1.9, 4]), [[10, np.nan]])
    x, y = np.meshgrid([0.0, 1, 3, 4, 6], [0.0, 2, 3], indexing="ij")
    assert_allclose(griddedInterpolant(x, y, x * y)([[2, 1], [7, 4]]), [[2], [28]])
    assert_allclose(griddedInterpolant(x, y, x**3 * y**2, "spline")([2, 7], [1, 4]), [[8, 343 * 16]])
    with pytest.raises(InvalidValueError, match="ndgrid"):
        griddedInterpolant(x.T, y.T, x.T)


def test_scattered():
    x, y = np.random.default_rng(0).random((2, 30))
    plane = scatteredInterpolant(x, y, 2 * x - y)
    assert_allclose(plane([0.5, 3], [0.4, -1]), [[0.6, 7]])
    other = plane.copy()
    other.Values, other.ExtrapolationMethod = x + y, "none"
    assert_allclose([*other([0.5, 3], [0.4, -1])[0], plane(0.5, 0.4)], [0.9, np.nan, 0.6])
    assert scatteredInterpolant([0, 0, 1, 0], [0, 0, 0, 1], [1, 3, 5, 7], "nearest")(0.1, 0.1) == 2
