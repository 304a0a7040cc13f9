"""Builtins of mathematics, where Octave is no guide."""

import numpy as np
import pytest

from compat_tests.worked_results import check_numbers, each_line
from nntoolbox import matlab as numeric
from nntoolbox.errors import InvalidValueError, NNToolboxWarning
from nntoolbox.porting import run_text

DOCUMENTED = """
round([1.2345 1250], 2) => [1.23 1250]
round(1250, -2) => 1300
round(0.012345, 2, 'significant') => 0.012
asin(2) => pi / 2 - 1i * log(2 + sqrt(3))
nthroot([-27 16], [3 4]) => [-3 2]
interp1(1:4, [1 4 9 16], 2.5, 'cubic') => 6.25
griddata([0 1 0], [0 0 1], [1 2 3], 1, 0, 'v4') => 2
de2bi([1 6]) => [1 0 0; 0 1 1]
bi2de([1 1 0], 'left-msb') => 6
trimf([0 1 2.5], [0 2 3]) => [0 0.5 0.5]
roundn(1234.567, -1) => 1234.6
[db2mag(20), mag2db(1000), heaviside([-1 0 2])] => [10 60 0 0.5 1]
[gaussmf(3, [2 1]), gbellmf(3, [2 4 1]), sigmf(1, [5 1]), trapmf([1 3 5], [0 2 4 8])] => [exp(-0.5) 0.5 0.5 0.5 1 0.75]
interp1q([0; 2], [1; 5], 0.5) => 2
makima(1:5, 2:2:10, 2.25) => 4.5
nth(2, @polyder, [1 0 2], [3 1]) => [9 6 1]
polyder([1 0 2], [3 1]) => [9 2 6]
round(quad(@(x, k) k * x, 0, 1, [], [], 6), 8) => 3
round(integral2(@(x, y) x + 0 * y, 0, 1, 0, @(x) x, RelTol=1e-8), 8) => round(1 / 3, 8)
getfield(optimset(optimset('tolx', 1), 'MaxIter', 5), 'TolX') => 1
getfield(optimset(optimset('TolX', 1), optimset('TolX', 2)), 'TolX') => 2
getfield(statset(MaxIter=7), 'MaxIter') => 7
interp1(1:2, [2 4], 3, [], 'extrap') => 6
seconds(abs(seconds(-2))) => 2
"""


@each_line(DOCUMENTED)
def test_documented_results(line):
    check_numbers(line)


@pytest.mark.parametrize("solver", ["ode45", "ode23", "ode113", "ode15s", "ode23s"])
def test_each_solver_follows_a_decay(solver):
    found = run_text(f"y = deval({solver}(@(t, y) -y, [0 2], 1, odeset('RelTol', 1e-7, 'AbsTol', 1e-9)), [1 2]);")
    assert found.y[0] == pytest.approx(np.exp([-1, -2]), rel=1e-5)


def test_an_option_added_as_a_field_is_not_swallowed():
    options = numeric.odeset()
    options.Mass = 2
    with pytest.warns(NNToolboxWarning, match="Mass"):
        numeric.ode45(lambda t, y: -y, [0, 1], 1, options)


@pytest.mark.parametrize("name", ["convhull", "delaunay"])
def test_points_on_a_line_are_refused(name):
    with pytest.raises(InvalidValueError, match="one line"):
        getattr(numeric, name)([1, 2, 3], [1, 2, 3])
