"""quadprog on problems that are large enough for the interior-point method."""

import numpy as np
import pytest

from nntoolbox import NNToolboxWarning
from nntoolbox import matlab as m

COUNT = 200
ONES, EYE = np.ones(COUNT), np.eye(COUNT)


def test_the_nearest_point_of_a_capped_simplex():
    point = np.linspace(-1, 2, COUNT)
    expected = (point - 0.25).clip(0, 1)
    x, _, flag, output = m.quadprog(EYE, -point, EYE, ONES, ONES, expected.sum(), 0 * ONES, [], nargout=4)
    assert x.ravel() == pytest.approx(expected, abs=1e-6)
    assert flag == 1 and output.iterations < 30


def test_a_support_vector_machine_whose_hessian_is_singular():
    samples = np.concatenate([np.linspace(1, 9, COUNT // 2), np.linspace(-3, -9, COUNT // 2)])
    signs = np.sign(samples)
    margins = samples * signs
    alpha = m.quadprog(np.outer(margins, margins), -ONES, [], [], signs, 0, 0 * ONES, 10 * ONES, nargout=1).ravel()
    assert np.flatnonzero(alpha > 1e-8).tolist() == [0, COUNT // 2]
    assert alpha @ margins == pytest.approx(0.5)  # 2 over the gap from -3 to 1.


def test_problems_that_it_leaves_to_the_general_solver():
    ones, eye = ONES[:60], EYE[:60, :60]
    assert m.quadprog(-eye, 0.1 * ones, [], [], [], [], -ones, ones, nargout=2)[1] == pytest.approx(-36)
    with pytest.warns(NNToolboxWarning, match="before it converged"):
        assert m.quadprog(eye, ones, ones, -1, [], [], 0 * ones, nargout=3)[2] == 0
