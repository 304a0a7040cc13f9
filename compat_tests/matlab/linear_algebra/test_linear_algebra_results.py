"""Builtins of linear algebra, where Octave is no guide."""

from compat_tests.worked_results import check_numbers, each_line

DOCUMENTED = """
pagemtimes(cat(3, [1 2], [3 4]), [1; 1]) => cat(3, 3, 7)
lsqminnorm([1 1], 2) => [1; 1]
svds([3 0; 0 -4; 0 0], 1) => 4
size(null([1 0; 0 1e-3], 0.01)) => [2 1]
null([1 2 3; 2 4 7], 'r') => [-2; 1; 0]
abs(nth(3, @eig, [1 1; 0 2])) => [sqrt(0.5) 0; sqrt(0.5) 1]
eigs(diag([1 5 9]), 1, 6) => 5
linsolve([1 2; 9 1], [5; 2], struct('UT', true)) => [1; 2]
"""


@each_line(DOCUMENTED)
def test_documented_results(line):
    check_numbers(line)
