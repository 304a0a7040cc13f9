"""`port`: what it writes, that it leaves the numbers that `run` does, and that its trial harms nothing."""

import ast
import builtins
import contextlib
import json
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import nntoolbox
from compat_tests import octave
from compat_tests.generated_programs import FILLING_DATA, fillings, programs
from nntoolbox.cli import main
from nntoolbox.porting import ScriptError, port_script, ports, run_script, run_text
from nntoolbox.porting.readable import numpy_functions
from nntoolbox.porting.readable.wrapping import width
from nntoolbox.porting.trial import checking
from nntoolbox.porting.trial.fingerprints import agree, fingerprint
from nntoolbox.porting.trial.sandbox import Sandbox


@pytest.fixture(scope="module")
def sandbox():
    """One worker for all tests, since starting one takes a second."""
    shared = Sandbox()
    close, shared.close = shared.close, lambda: None
    yield shared
    close()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, sandbox):
    monkeypatch.setattr(checking, "Sandbox", lambda: sandbox)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def written(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.m").write_text(text, "utf-8")
    return folder / f"{next(iter(files))}.m"


def left_by(python, path="port.py"):
    nntoolbox.emulate()
    namespace = {"__name__": "port", "__file__": str(path)}
    with np.errstate(all="ignore"):
        exec(python, namespace)
        return namespace | dict(namespace["main"]())


def assert_same_numbers(path, port):
    nntoolbox.emulate()
    wanted, found = run_script(path), left_by(port.python)
    for name, value in vars(wanted).items():
        own = f"{name}_" if hasattr(builtins, name) else name
        if f"for {own} in range" not in port.python and f"global_variables.{name}" not in port.python:
            assert agree(fingerprint(value), fingerprint(found[own])), (name, port.python)


SETUP = """res = rand(20, 8); temp = randperm(20); V = rand(5, 3); best = rand(5, 3); W = rand(4, 5); w = 0.7;
row = linspace(0, 1, 5); column = rand(5, 1); net = newff([0 1], [2 1]); image = uint8(255 * V);
"""


@pytest.mark.parametrize(
    ("matlab", "python"),
    [
        ("P = res(temp(1:8), 1:7)';", "P = res[ix(temp[:8]), :7].T"),
        ("e = sqrt(sum((row - 1).^2) ./ 5);", "e = np.sqrt(np.sum((row - 1) ** 2) / 5)"),
        ("for j = 1:5, V(j,:) = w*V(j,:) + rand*(best(j,:) - 1); end", "V[j] = w * V[j] + rand() * (best[j] - 1)"),
        ("for s = 1:3, h = 1 ./ (1 + exp(-W * V(:, s))); end", "h = 1 / (1 + np.exp(-W @ V[:, [s]]))"),
        ("for k = 1:3, y(k) = k * V(k, 1); end", "y[k - 1] = k * V[k - 1, 0]"),
        ("n = newff([0 1], [32, 64], {'tansig', 'logsig'});", 'n = newff([0, 1], [32, 64], ["tansig", "logsig"])'),
        ("net.Iw{1,1} = reshape(row(1:2), 2, 1);", "net.IW[1, 1] = reshape(row[:2], 2, 1)"),
        (r"fprintf('P = %.4f\n', 10 * log10(1 / mse(V)));", 'print(f"P = {10 * np.log10(1 / mse(V)):.4f}")'),
        ("[m, n] = size(V); Z = zeros(m, n);", "m, n = V.shape\nZ = np.zeros((m, n))"),
        ("[low, at] = min(column);", "low, at = np.nanmin(column), int(np.nanargmin(column)) + 1"),
        ("V(V > 0.5) = 0; last = V(end, end - 1);", "V[V > 0.5] = 0\nlast = V[-1, -2]"),
        ("A = []; for k = 1:2, A = [A; V(k, :)]; end", "A = np.empty((0, V.shape[1]))\nfor k in range(2):"),
        ("k = 0; while k < 3, k = k + 1; e(k) = w ^ k; end", "e = np.append(e, w ** k)"),
        ("for k = 1:3, A(k, :) = [V(k, :), k]; end", "A = np.zeros((3, V.shape[1] + 1))"),
        ("n = 4; for i = 1:n, for j = 1:2, y(2 * i + j - 2) = j; end; end", "y = np.zeros(2 * n)"),
        ("for k = 1:3, A(k, :) = conv(row, V(k, :)); end", "if A.size == 0:\nA = np.zeros((3, row_.size))"),
        ("s.x = []; for k = 1:5, s.x(k, :) = V(k, :); end", "s.x = np.zeros((5, V.shape[1]))"),
        ("y(1) = w; y(2) = 2 * w;", "y = np.zeros(2)\ny[0] = w"),
        ("rgb(:, :, 1) = V; rgb(:, :, 2) = best;", "rgb = np.zeros((V.shape[0], V.shape[1], 2))"),
        ("s = struct('x', zeros(1, 3)); s.x(2) = s.x(2) + w;", "s = Struct(x=np.zeros(3))\ns.x[1] += w"),
        ("s.a = row + 1; s.b = s.a; s.a(1) = 9;", "s.b = s.a.copy()"),
        ("n = length(find(V > w)); m = max(max(V));", "n = int(np.count_nonzero(V > w))\nm = np.nanmax(V)"),
        ("x = -1:0.05:1; y = sin(x);", "x = np.linspace(-1, 1, 41)"),
        ("x = -1:0.05:1; y = x == 0.3;", "x = colon(-1, 0.05, 1)"),
        ("if ~exist('gain', 'var'), gain = 3; end", "if gain is None:"),
        ("c = []; for k = 1:2, c{k} = k; t.x = k; end", "c = Cell()\nt = Struct()\nfor k in range(1, 3):\nc[k] = k"),
        ("eval(['numel(V) + ' num2str(w) ';']); z = row(1);", "z = row[0]"),
        ("y = 0; if find(row > 5), y = 1; end", "if np.any(row > 5):"),
        ("if w > 0, t(2).x = w; end", "t = None"),
        ("try, y = row(9); catch, y = 0; end", "y = index(row, 9)"),
        ("for k = 1:3, V(k, 1) = best(k, 1) + row(k) / k; end", "V[k, 0] = best[k, 0] + row[k] / (k + 1)"),
        ("f = @(x) sum(x); y = f(row); if w > 1, y = f(row + 1); end; z = y * 2;", "z = y * 2"),
        ("labels(1:4) = 2;", "labels = np.full(4, 2, dtype=float)"),
        ("for k = 1:3, y(k) = k; if k == 1, first = y(1); end; end", "first = y[0]"),
        ("for k = 1:4, head = column(1:2 - k); end", "head = column[: max(1 - k, 0)]"),
        ("old = V; V(1) = 9;", "old = V.copy()"),
        ("sum = 0; sum = sum + max(row);", "sum_ = 0"),
        ("hits = 0; if w > 0, hits = hits + 1; end; r = w / hits;", "r = np.divide(w, hits)"),
        ("brighter = image + 200;", "brighter = plus(image, 200)"),
        ("r = sqrt(w - 0.5); q = (w - 0.5) ^ 0.5;", "r = sqrt(w - 0.5)\nq = np.emath.power(w - 0.5, 0.5)"),
        ("at = find(row == 1); picked = V(at, 1);", "picked = V[ix(at), 0][:, None]"),
        ("a = 2; f = @(x) a * x; a = 3; y = f(1);", "def f(x, *, a=a):"),
        ("s.a.b = 1; c = {}; c{2} = s.a.b;", "s = Struct()\ns.a = Struct()\ns.a.b = 1\nc = Cell()\nc[2] = s.a.b"),
        ("switch 'lm', case {'lm', 'br'}, y = 1; otherwise, y = 2; end", 'in ("lm", "br"):'),
    ],
)
def test_what_a_person_would_write(folder, matlab, python):
    path = written(folder, main=SETUP + matlab)
    port = port_script(path)
    assert python in "\n".join(line.strip() for line in port.python.splitlines())
    assert "left the same numbers at each" in port.report[0]
    assert_same_numbers(path, port)


def test_a_loop_with_no_pass_empties_its_variable_only_where_that_shows(folder):
    text = "n = numel(load('x.txt')); k = 9; for k = 2:n, end; y = numel(k); for j = 2:n, end"
    (folder / "x.txt").write_text("1 2 3")
    port = port_script(written(folder, main=text))
    assert "k = np.empty((0, 0))" in port.python and "j = " not in port.python


@pytest.mark.parametrize(("calls", "problem"), [("a, b", UnboundLocalError), ("a", nntoolbox.NNToolboxError)])
def test_an_output_that_was_not_set_is_an_error(folder, calls, problem):
    text = (
        f"[{calls}] = pair(1); [a, b] = pair(load('x.txt'));\nfunction [a, b] = pair(n)\na = n; if n, b = 2; end\nend"
    )
    (folder / "x.txt").write_text("1")
    port = port_script(written(folder, main=text))
    assert left_by(port.python)["b"] == 2
    (folder / "x.txt").write_text("0")
    with pytest.raises(problem):
        left_by(port.python)


@pytest.mark.parametrize("run", [True, False])
@pytest.mark.parametrize("name", programs(15, seed=3))
def test_generated_programs_agree_with_run(folder, name, run):
    """`run` agrees with Octave on the same programs, in test_programs."""
    assert name in octave.recorded("generated_programs")
    path = written(folder, main=programs(15, seed=3)[name])
    try:
        run_script(path)
    except nntoolbox.NNToolboxError:
        pytest.skip("the program fails in Octave too")
    port = port_script(path, run=run)
    assert "gave other numbers" not in "".join(port.report)
    assert_same_numbers(path, port)


@pytest.mark.parametrize(
    "name", [name for name, left in octave.recorded("generated_fillings").items() if left != "error"]
)
def test_arrays_grow_as_in_matlab_for_other_data(folder, name):
    path = written(folder, main=fillings()[name].replace(FILLING_DATA[0], "load data"))
    for at, data in enumerate(FILLING_DATA):
        nntoolbox.save("data.mat", **vars(run_text(data)))
        if at == 0:
            port = port_script(path)
            assert "gave other numbers" not in "".join(port.report)
        with contextlib.suppress(ScriptError):
            assert_same_numbers(path, port)


def test_the_results_of_a_function_share_no_memory(folder):
    text = "[a, b] = pair(); a(1) = 5;\nfunction [a, b] = pair()\nv = zeros(1, 2); a = v; b = v;\nend"
    assert left_by(port_script(written(folder, main=text)).python)["b"].tolist() == [0, 0]


def test_a_row_of_subscripts_counts_from_0_unless_its_values_are_used(folder):
    text = "x = [5 3 9]; [~, at] = sort(x); last = at(2:3); y = [x(at(1)), x(at(2)), x(last(2))];"
    python = port_script(written(folder, main=text)).python
    assert "x[at[0]], x[at[1]], x[last[1]]" in python and left_by(python)["y"].tolist() == [3, 5, 9]
    assert left_by(port_script(written(folder, main=text + "z = last(1);")).python)["z"] == 1


@pytest.mark.parametrize("text", [SETUP + "net.b{2} = w; y = net.b{2} + 1;", *programs(4, seed=3).values()], ids=len)
def test_a_port_is_right_with_all_its_helpers(folder, monkeypatch, text):
    """That is what remains if the check keeps failing."""
    monkeypatch.setattr(ports._Porter, "check", lambda self: self.kept.update(self.statements(0)))
    path = written(folder, main=text)
    assert_same_numbers(path, port_script(path))


def test_a_wrong_spelling_is_caught_by_the_check(folder, monkeypatch):
    monkeypatch.setitem(numpy_functions._ELEMENTWISE, "sin", "cos")
    port = port_script(written(folder, main="x = [1 2] * 2;\ny = sin(x) + 1;\nz = y * 2;"))
    assert "y = plus(sin(x), 1)" in port.python and "z = y * 2" in port.python
    assert "main.m, line 2: plus (NumPy's spelling gave other numbers)" in port.report[-1]


SCRIPT = """clear; clc
%% Data
load data  % P and T
[low, high] = limits(P);
%% Results
title_text = ['A long line of text, which has to be broken somewhere since it is wider than any page: ' ...
    num2str(low) ' to ' num2str(high)];
total = feval(['lim' 'its'], T) + P(1) * T(1) + P(2) * T(2) + P(1) * T(2) + P(2) * T(1) ...
    + low * high + low * P(1) + high * P(2) + low * T(1);
% {comment}
save result total
""".replace("{comment}", "很长的注释" * 13)
LIMITS = "function [min, max] = limits(x)\n% LIMITS The first and the last.\nunused = 1; min = x(1); max = x(end);"


def test_the_file_is_an_ordinary_module(folder, monkeypatch):
    nntoolbox.save("data.mat", P=[1, 2], T=[3, 4])
    path, output = written(folder, main=SCRIPT, limits=LIMITS), folder / "out" / "ported.py"
    output.parent.mkdir()
    assert main(["port", str(path), "-o", str(output)]) == 0
    text = output.read_text("utf-8")
    [function] = [each for each in ast.parse(text).body if getattr(each, "name", "") == "limits"]
    assert ast.get_docstring(function) == "LIMITS The first and the last."
    assert "P = saved.P" in text and not any(word in text for word in ("clear", "clc", "nargout", "workspace"))
    assert max(map(width, text.splitlines())) <= 120
    ruff = [sys.executable, "-m", "ruff", "check", "--isolated", "--select", "F,A", str(output)]
    assert subprocess.run(ruff, capture_output=True, text=True).stdout.startswith("All checks passed")
    (folder / "limits.m").unlink()
    monkeypatch.chdir(folder.parent)
    runpy.run_path(str(output), run_name="__main__")
    assert nntoolbox.load(folder / "result.mat").total == 3 + 21 + 2 + 1 + 4 + 3


def test_ruff_finds_nothing_in_awkward_functions(folder):
    outputs = ", ".join(f"long_output_{number}" for number in range(12))
    text = f"[{outputs}] = deal(1); y = f(3);\nfunction y = f(n)\nif n < 0, return; end\n"
    text += "for k = 1:n, if k > 1, y = k - last; end; last = k; end\nend"
    assert main(["port", str(written(folder, main=text))]) == 0
    ruff = [
        sys.executable,
        "-m",
        "ruff",
        "check",
        "--isolated",
        "--select",
        "F,E501",
        "--line-length",
        "120",
        "main.py",
    ]
    assert subprocess.run(ruff, capture_output=True, text=True).stdout.startswith("All checks passed")
    assert left_by(Path("main.py").read_text())["y"] == 1


def test_a_notebook_has_a_cell_for_each_section(folder):
    nntoolbox.save("data.mat", P=[1, 2], T=[3, 4])
    assert main(["port", str(written(folder, main=SCRIPT, limits=LIMITS)), "-o", "main.ipynb"]) == 0
    cells = ["".join(each["source"]) for each in json.loads(Path("main.ipynb").read_text("utf-8"))["cells"]]
    assert [each.splitlines()[0] for each in cells[-2:]] == ["# %% Data", "# %% Results"]
    namespace = {}
    for cell in cells:
        exec(cell, namespace)
    assert namespace["total"] == 34


def test_a_folder_becomes_modules_that_import_each_other(folder, capsys):
    written(
        folder,
        first="global g; g = 10; fprintf('%d %g\\n', even(4), random(2));",
        even="function y = even(n)\nif n == 0, y = 1; else, y = odd(n - 1); end",
        odd="function y = odd(n)\nif n == 0, y = 0; else, y = even(n - 1); end",
        random="function y = random(x)\nglobal g\ny = g * x;",
        broken="x = (1;",
    )
    assert main(["port", str(folder), "-o", "out"]) == 0
    assert sorted(each.name for each in Path("out").iterdir()) == ["even.py", "first.py", "odd.py", "random_.py"]
    assert "broken.m, line 1" in capsys.readouterr().err
    assert subprocess.run([sys.executable, "out/first.py"], capture_output=True, text=True).stdout == "1 20\n"


def test_the_trial_changes_no_file(folder):
    (folder / "notes.txt").write_text("mine")
    nntoolbox.save("old.mat", x=1.0)
    script = f"""x = 5; save old x; clear; load old; y = [x 1] * 2; mkdir results; csvwrite('results/y.csv', y);
    z = csvread('results/y.csv') + 1; f = fopen('notes.txt', 'a'); fprintf(f, 'more'); fclose(f); delete notes.txt
    dlmwrite('{folder.as_posix()}/far.txt', y); movefile('old.mat', 'moved.mat');
    diary log.txt; plot(y); saveas(gcf, 'y.png');"""
    path = written(folder, main=script)
    before = {each: each.read_bytes() for each in folder.rglob("*")}
    port = port_script(path)
    assert {each: each.read_bytes() for each in folder.rglob("*")} == before
    assert "reached 17 of 17 statements, and the port left the same" in port.report[0]
    assert 'x = load("old").x' in port.python


def test_endless_work_is_cut_short(folder, monkeypatch):
    monkeypatch.setattr(ports, "SECONDS", 9.0)
    script = """net = newff([0 1], [3 1], {'tansig', 'purelin'}, 'traingd'); net.trainParam.epochs = 1e9;
    net.trainParam.min_grad = 0; net = train(net, [0 0.5 1], [1 0 1]); y = zeros(1, 1e6);
    for k = 1:1e6, for j = 1:1e6, y(k) = y(k) + j; end; end
    while true, y(1) = y(1) + 1; end
    z = y' * 2;"""
    port = port_script(written(folder, main=script))
    assert "z = y[:, None] * 2" in port.python
    assert "cut 3 long loop(s) short and trained for at most 3 epochs" in port.report[1]


def test_unknown_names_keep_their_arguments_and_are_listed(folder):
    port = port_script(written(folder, main="n = 4; a = make_population(n, 2);\nload absent\nb = P + mystery(1);"))
    assert "a = make_population(n, 2)" in port.python
    assert [name in "".join(port.unknowns) for name in ("make_population", "mystery", "absent")] == [True] * 3


def test_the_trial_computes_the_name_of_a_file_once(folder):
    nntoolbox.save("data.mat", x=3.0)
    port = port_script(written(folder, main="load(name()); y = x * 2;\nfunction n = name()\nn = 'data';\nend"))
    assert "left the same numbers at each" in port.report[0] and "y = x * 2" in port.python


def test_a_function_that_feval_will_not_find_is_listed(folder):
    assert "'nowhere' is not" in port_script(written(folder, main="y = feval('nowhere', 2);"), run=False).unknowns[0]


def test_the_trial_answers_questions_itself(folder):
    port = port_script(written(folder, main="n = input('How many? '); x = ones(1, n); y = x * x';"))
    assert "y = x @ x" in port.python and "answered 3" in port.report[1]


def test_with_no_trial_a_named_file_still_shows_its_shape(folder):
    (folder / "a.csv").write_text("1,2\n3,4")
    assert (
        "y = A[0] @ A" in port_script(written(folder, main="A = csvread('a.csv'); y = A(1, :) * A;"), run=False).python
    )


def test_the_trial_goes_on_with_what_does_not_need_a_failed_statement(folder):
    port = port_script(written(folder, main="a = 1; a = mystery(1);\nb = a * 2;\nM = magic(4);\nc = M(2, :) * M;"))
    assert "b = mtimes(a, 2)" in port.python and "c = M[1] @ M" in port.python
    assert "The trial stopped at main.m, line 1" in port.report[1]


def test_a_script_that_evaluates_gets_a_workspace(folder):
    path = written(folder, main="sum = 1; for k = 1:2, eval(sprintf('v%d = sum + k;', k)); end; y = v1 + v2 * 2;")
    assert left_by(port_script(path).python)["y"] == 8


def test_ans_takes_only_what_gives_a_value(folder):
    nntoolbox.save("data.mat", x=3.0)
    port = port_script(written(folder, main="clear all; load data; x * 2; tic; eval('k = 1;'); y = ans + k;"))
    assert left_by(port.python)["y"] == 7 and "clear" not in port.python


def test_a_file_that_the_first_release_ported_still_runs(capsys):
    runpy.run_path(str(Path(__file__).parent / "released/port_of_0_1_0.txt"), run_name="__main__")
    assert capsys.readouterr().out == "2 1 3 7 12345 5\n"
