"""Builtins of optimisation, where Octave is no guide."""

from compat_tests.worked_results import check_numbers, each_line

DOCUMENTED = """
linprog([-1 -2], [1 1], 4, [], [], [0 0], [3 3]) => [1; 3]
round(quadprog(eye(2), [], [], [], [1 1], 2), 5) => [1; 1]
round(fmincon(@(x) sum(x.^2), [3 3], [-1 -1], -2), 4) => [1 1]
round(lsqcurvefit(@(p, x) p(1) * exp(p(2) * x), [1 1], 0:3, 2 * exp(0.5 * (0:3))), 5) => [2 0.5]
round(fsolve(@(x) x.^2 - [4; 9], [1; 1]), 5) => [2; 3]
intlinprog([-1 -1], 1:2, [2 2], 5, [], [], [0 0], [2 0]) => [2; 0]
round(lsqnonlin(@(x) [x - 1; x - 3], 0), 6) => 2
round(nth(7, @lsqnonlin, @(x) [x - 1; 2 * x], 0), 5) => [1; 2]
round(nlinfit((1:3)', [2; 4; 7], @(b, x) b * x, 1), 6) => round(31 / 14, 6)
round(nth(5, @nlinfit, [1; 1; 1], [1; 2; 3], @(b, x) b * x, 1), 6) => 1
round(fminunc(@(x) deal((x - 3)^2, 2 * (x - 3)), 0, optimset('GradObj', 'on')), 6) => 3
round(fmincon(@(x, c) (x - c)^2, 0, [], [], [], [], [], [], [], [], 4), 4) => 4
round(quadprog(2, -4, [], [], [], [], [], [], 1, optimoptions('quadprog', 'Display', 'off')), 6) => 2
nth(2, @lsqnonneg, [1; 1], [-1; -2]) => 5
size(nth(5, @ga, @(x) x^2, 1, gaoptimset(PopulationSize=6, Generations=2))) => [6 1]
"""


@each_line(DOCUMENTED)
def test_documented_results(line):
    check_numbers(line)
