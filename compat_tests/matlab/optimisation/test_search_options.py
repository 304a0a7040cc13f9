"""The operators, listeners and logs of ga, particleswarm and the solvers."""

import numpy as np
import pytest

from compat_tests.worked_results import check_numbers, each_line
from nntoolbox.porting import run_text

BOWL = "rng(0); f = @(x) sum((x - [1 -2]).^2); lb = [-5 -5]; ub = [5 5];"
WORKED = """
fitscalingrank([7; 1], 1 + sqrt(2)) => [1; sqrt(2)]
fitscalingprop([1; 2; 3], 6) => [3; 2; 1]
fitscalingtop([3; 1; 2], 4, 2) => [0; 2; 2]
fitscalingshiftlinear([1; 2; 3], 3, 1.5) => [1.5; 1; 0.5]
selectionstochunif([2 0 1], 3, []) => [1 1 3]
selectionremainder([2 0 1], 3, []) => [1 1 3]
selectionroulette([0 1 0], 2, []) => [2 2]
selectiontournament([1 3 2], 2, [], 99) => [2 2]
unique(selectionuniform([0 0 1], 99, [])) => 1:3
crossoverheuristic([1 2], [], 1, [], [9; 0], [10; 20]) => 22
crossoversinglepoint([1 2], [], 2, [], [], [1 2; 3 4]) => [1 4]
crossoverintermediate([1 2], [], 2, [], [], [1 2; 3 4], 0) => [1 2]
"""


@each_line(WORKED)
def test_worked_results(line):
    check_numbers(line)


@pytest.mark.parametrize(
    "option",
    [
        "'SelectionFcn', {@selectiontournament, 3}, 'CrossoverFcn', 'crossovertwopoint'",
        "'CrossoverFcn', @crossoverarithmetic, 'MutationFcn', {@mutationgaussian, 0.1, 1}",
        "'CrossoverFcn', @crossoverlaplace, 'MutationFcn', @mutationpower",
        "'CrossoverFcn', @crossoverscattered, 'MutationFcn', @mutationadaptfeasible",
        "'CreationFcn', @gacreationuniform, 'MutationFcn', {@mutationuniform, 0.5}",
        "'Generations', 1, 'HybridFcn', @fmincon, 'PlotFcn', {@gaplotscores, @gaplotscorediversity}",
    ],
)
def test_each_operator_finds_the_minimum(option):
    found = run_text(f"{BOWL} x = ga(f, 2, [], [], [], [], lb, ub, [], gaoptimset('Generations', 40, {option}));")
    np.testing.assert_allclose(found.x, [[1, -2]], atol=0.1)


def test_a_users_own_operator_is_called():
    found = run_text(f"""{BOWL} mine = @(parents, o, n, f, state, scores, pop, c) repmat(c, numel(parents), 1);
        x = ga(f, 2, optimoptions('ga', 'MutationFcn', {{mine, [1 -2]}}, 'MaxGenerations', 1));""")
    assert found.x.tolist() == [[1, -2]]


def test_bit_strings():
    found = run_text("x = ga(@(x) sum(x ~= [1 0 1 1 0]), 5, gaoptimset('PopulationType', 'bitstring', 'Gen', 9));")
    assert found.x.tolist() == [[1, 0, 1, 1, 0]]


def test_output_functions_watch_and_stop(capsys):
    found = run_text(f"""{BOWL}
        [~, ~, flag, output] = ga(f, 2, optimoptions('ga', 'OutputFcn', @watch));
        [~, ~, ~, short] = ga(f, 2, optimoptions('ga', 'OutputFcn', @shorten));
        [~, ~, stopped, flown] = particleswarm(f, 2, lb, ub, optimoptions('particleswarm', 'OutputFcn', ...
            @(values, state) values.iteration == 3 && values.bestfval <= min(values.swarmfvals)));
        function [state, options, changed] = watch(options, state, flag)
        fprintf('%s %d %d,', flag, state.Generation, numel(state.Best)); changed = false;
        if state.Generation == 2, state.StopFlag = 'y'; end
        end
        function [state, options, changed] = shorten(options, state, flag)
        options.MaxGenerations = 4; changed = true;
        end""")
    assert capsys.readouterr().out == "init 0 0,iter 1 1,iter 2 2,done 2 2,"
    assert (found.flag, found.output.generations, found.short.generations) == (-1, 2, 4)
    assert (found.stopped, found.flown.iterations) == (-1, 3)


@pytest.mark.parametrize(
    "call",
    [
        "ga(f, 2, o)", "particleswarm(f, 2, lb, ub, o)", "fminsearch(f, [0 0], o)", "fminunc(f, [0 0], o)",
        "fmincon(f, [0 0], [], [], [], [], lb, ub, [], o)", "lsqnonlin(@(x) x - [1 -2], [0 0], [], [], o)",
        "fminbnd(@(x) x^2, -1, 3, o)", "fzero(@(x) x^3 - 2, [0 3], o)",
    ],
)  # fmt: skip
def test_display(call, capsys):
    lines = {}
    for level in ("off", "final", "iter"):
        run_text(f"{BOWL} o = optimset('Display', '{level}'); x = {call};")
        lines[level] = capsys.readouterr().out.splitlines()
    assert not lines["off"] and lines["final"] == lines["iter"][-1:]
    values = [
        float(line.split()[2 if call[0] in "gp" else 1])
        for line in lines["iter"]
        if line[:10].split()[:1] and line.split()[0].isdigit()
    ]
    assert values == sorted(values, reverse=True) and values[-1] < 1e-3
