"""A hot loop gives what the general code gives: the same values, draws, output and errors, plain or compiled."""

import _thread
import re
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from compat_tests import octave
from compat_tests.hot_loops import STATEMENTS, difference, loop_of_all, loops, outcome, tangled_loops
from nntoolbox.errors import NNToolboxWarning
from nntoolbox.porting.compiling.driver import Driver, has_numba

needs_numba = pytest.mark.skipif(not has_numba(), reason="numba is not installed")
BENCHMARKS = {path.stem: path for path in sorted((Path(__file__).parents[2] / "benchmarks" / "loops").glob("*.m"))}


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def general_steps(monkeypatch):
    """The line of each statement of a hot loop that the general code runs."""
    lines, run = [], Driver._general

    def noting(self, step, *arguments):
        lines.append(step.statement.line)
        return run(self, step, *arguments)

    monkeypatch.setattr(Driver, "_general", noting)
    return lines


@pytest.mark.parametrize(
    "topic", [each for each in octave.topics() if re.match("generated_programs|language|containers", each)]
)
def test_recorded_programs(topic):
    with_loops = {name: text for name, text in octave.cases(topic).items() if re.search(r"\b(for|while)\b", text)}
    assert {name: found for name, text in with_loops.items() if (found := difference(text, "plain"))} == {}


@pytest.mark.parametrize("statement", STATEMENTS)
def test_each_statement_on_many_shapes(statement):
    for script in loops(statement, count=1, seed=len(statement)):
        assert difference(script, "plain") is None


@needs_numba
@pytest.mark.parametrize("part", range(12))
def test_the_statements_when_compiled(part):
    x, y = [("[3 1 2]", "[2 2 1]"), ("[1 2; 2 1]", "2"), ("3", "2"), ("uint8([3 1 2])", "2")][part % 4]
    assert difference(loop_of_all(STATEMENTS[part::12], x, y), "compiled") is None


@needs_numba
def test_any_release_of_numba(monkeypatch):
    """Releases that the lean target has not been tried with take this route."""
    monkeypatch.setattr("numba.version_info", SimpleNamespace(short=(0, 1)))
    monkeypatch.delitem(sys.modules, "nntoolbox.porting.compiling.native", raising=False)
    try:
        assert difference("s = 0; for k = 1:9, s = s + floor(k / 2) + nthroot(k, 3); end", "compiled") is None
        assert sys.modules["nntoolbox.porting.compiling.native"].compiled.__module__.endswith("numba_public")
    finally:
        del sys.modules["nntoolbox.porting.compiling.native"]


@pytest.mark.parametrize("seed", range(10))
def test_tangled_loops(seed):
    for script in tangled_loops(seed):
        assert difference(script, "plain") is None


_PARTS = re.split(r"^%% (.*)\n", Path(__file__).with_name("late_in_a_loop.m").read_text(), flags=re.MULTILINE)
LATE = dict(zip(_PARTS[1::2], _PARTS[2::2]))


@pytest.mark.parametrize("name", LATE)
def test_what_happens_late(name):
    assert difference(LATE[name], "plain") is None


@needs_numba
@pytest.mark.parametrize("name", [*list(LATE)[:9], "a global that a call has changed", "draws on both sides"])
def test_what_happens_late_when_compiled(name):
    assert difference(LATE[name], "compiled") is None


def test_an_error_names_its_line():
    assert "line 4: index 291" in outcome(LATE["an index past the end"], "plain").error


@pytest.mark.parametrize("name", BENCHMARKS)
def test_benchmarks(name):
    assert difference(BENCHMARKS[name].read_text(), "plain", share=0.001) is None


@needs_numba
@pytest.mark.parametrize("name", ["scalar_wolves", "rows_swarm", "rows_online_learning"])
def test_compiled_benchmarks_stay_in_their_kernels(name, general_steps):
    assert difference(BENCHMARKS[name].read_text(), "compiled", share=0.004) is None
    assert 0 < len(general_steps) < 150


def test_a_statement_that_is_not_covered_costs_only_itself(general_steps):
    script = "s = 0;\nfor k = 1:50000\n  s = s + k;\n  if mod(k, 1000) == 0\n    disp(s);\n  end\n  s = s - 1;\nend"
    assert difference(script, "usual") is None
    assert general_steps.count(5) > 30
    assert general_steps.count(7) < 1000


def test_loops_that_gain_nothing_go_back_to_the_general_code(general_steps):
    script = """k = 0; t = 'a';
        for i = 1:9, for j = 1:4000, t = upper(t); if j == 3000 + i, break; end, end, last(i) = j; end
        while k < 30000, t = lower(t); k = k + ischar(t); if mod(k, 2), continue; end, t = char(t); end"""
    assert difference(script, "usual") is None
    assert 0 < len(general_steps) < 5000


@needs_numba
@pytest.mark.parametrize(
    "statement",
    [
        "y = interp1(1:8, x, 2.5) + pinv(x') * x';",
        "y = (x' * x + eye(8)) \\ x';",
        "t(2) = char(97 + mod(k, 9)); y = strcmp(t, 'ab');",
        "u(1) = u(2) / 2 + k;",
        "z = z ^ 2 / 9 + 1i; y = abs(z);",
        "y = max(P(1, 2, :));",
        "y = setdiff(1:8, mod(k, 8) + 1);",
        "for d = [1 2; 3 4], y = x(d); end",
        "for a = 0:x(1):1, y = a; end",
        "y = counted(x, 1, 2);",
        "L = swapped(L, mod(k, 99) + 1);",
    ],
)
def test_what_stays_in_the_kernel(statement, general_steps):
    script = f"""x = (1:8) / 9; t = 'ab'; u = uint8([1 2]); z = 0; P = ones(2, 2, 2); L = 1:5000;
        for k = 1:300, {statement} end
        function y = counted(x, varargin)
        persistent n
        if isempty(n), n = 0; end
        n = n + 1; y = n + varargin{{2}} + sum(arrayfun(@(a) a * 2, x));
        end
        function a = swapped(a, k), a([1 k]) = a([k 1]); end"""
    assert difference(script, "compiled") is None
    assert len(general_steps) < 100


def test_a_warning_from_a_call_out_names_its_line():
    with pytest.warns(NNToolboxWarning, match="singular") as caught:
        outcome("A = eye(5);\nfor k = 1:50\n  A(1) = 50 - k;\n  y = inv(A);\n  z = 1;\nend", "plain")
    assert [each.lineno for each in caught] == [4]


def test_a_short_loop_never_becomes_hot(general_steps):
    assert outcome("s = 0; for k = 1:1000, s = s + k; end", "usual").variables["s"][2] == [500500]
    assert general_steps == []


@pytest.mark.parametrize("route", ["plain", pytest.param("compiled", marks=needs_numba)])
@pytest.mark.parametrize(
    "script",
    [
        "k = 0; while 1, k = k + 1; end",
        "k = 0; while 1, k = k + nthroot(k + 1, 3); end",
        "for k = 1:9, y = f(k); end\nfunction y = f(k)\ny = 0; while k > 2, y = y + 1; end\nend",
    ],
)
def test_ctrl_c(route, script):
    outcome("for k = 1:3, y = k; end", route)  # So that the interruption does not fall into an import.
    threading.Timer(0.5, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        outcome(script, route)
