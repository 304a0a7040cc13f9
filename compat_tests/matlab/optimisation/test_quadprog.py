"""quadprog on problems whose solutions are known."""

import numpy as np
import pytest

from nntoolbox import NNToolboxError, NNToolboxWarning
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
    assert np.flatnonzero(alpha > 0).tolist() == [0, COUNT // 2]
    assert alpha @ margins == pytest.approx(0.5)  # 2 over the gap from -3 to 1.


def test_problems_that_it_leaves_to_the_general_solver():
    ones, eye = ONES[:60], EYE[:60, :60]
    assert m.quadprog(-eye, 0.1 * ones, [], [], [], [], -ones, ones, nargout=2)[1] == pytest.approx(-36)
    with pytest.warns(NNToolboxWarning, match="no point meets"):
        assert m.quadprog(eye, ones, ones, -1, [], [], 0 * ones, nargout=3)[2] == -2
    with pytest.warns(NNToolboxWarning, match="falls without end"):
        assert m.quadprog(np.diag([0.0, 1]), [-1e-5, -1000], [], [], [], [], [0, 0], nargout=3)[2] == -3


@pytest.mark.parametrize("count", [6, 60])
@pytest.mark.parametrize(("cost", "spread", "offset"), [(1, 3, 0), (1e-14, 0, 0), (1e8, 6, 0), (1, 0, 1000)])
def test_the_units_do_not_matter(count, cost, spread, offset):
    random, units = np.random.default_rng(0), np.logspace(-spread, spread, count)
    root, best = random.normal(size=(2 * count, count)), random.normal(size=count) + offset
    h, is_held = root.T @ root, np.arange(count) % 2
    f, lower, upper = is_held - h @ best, np.where(is_held, best, best - 1), np.full(count, 1e20)
    lower[0] = upper[0] = best[0]
    twice = np.ones((2, count)) / units
    x, _, flag = m.quadprog(
        cost * h / np.outer(units, units), cost * f / units, [], [], twice, [best.sum()] * 2, lower * units,
        upper * units, nargout=3,
    )  # fmt: skip
    assert flag == 1 and x.ravel() / units == pytest.approx(best, abs=1e-6)
    assert x.ravel()[1::2].tolist() == (best * units)[1::2].tolist()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((ONES[:2],), "f must have 200 element"),
        ((ONES, np.ones((2, 5)), [1, 2]), "A must have 200 column"),
        ((ONES, ONES, np.nan), "b has NaN"),
    ],
)
def test_a_wrong_argument_is_named(arguments, message):
    with pytest.raises(NNToolboxError, match=message):
        m.quadprog(EYE, *arguments)


def test_crossed_bounds_give_the_flag_of_an_infeasible_problem():
    with pytest.warns(NNToolboxWarning, match="between lb and ub"):
        assert m.quadprog(EYE, ONES, [], [], [], [], ONES, 0 * ONES, nargout=3)[2] == -2
