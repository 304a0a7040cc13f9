"""Places where Python's own spelling would give another answer than MATLAB's."""

import threading

import numpy as np
import pytest

from nntoolbox.errors import TrainingInterrupted
from nntoolbox.porting import Run, ScriptError, run_script, run_text

BUMP = "\nfunction d = bump(old)\nglobal w\nw(1) = w(1) + 10; d = w - old;\nend"
PERHAPS = "\nfunction [a, b] = perhaps(n)\nif n > 0, a = n; end\nfor k = 2:n, b(k) = k; end\nend"
COUNTED = "\nfunction s = counted(s)\ns.n = s.n + 1; s.d(1) = s.n;\nend"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("name = 'int8'; y = double(zeros(1, name) + 300);", 127),
        ("v = [0 0]; v(2) = (-9) ^ 0.5; y = v(2) + 2 > 1;", True),
        ("y = 7; for k = 1:9, y = rem(y * 999979 * 999979, 1009); end", None),
        ("y = 5; for k = 1:30, y = max(y * y, 1); end", np.inf),
        ("a = 1; y = 1; for k = 1:2000, b = a + y; a = y; y = b; end", np.inf),
        ("z = numel([]); y = [1 / -z, 1 / (z * -1)];", [[-np.inf, -np.inf]]),
        ("v = 1:8; A = v(cat(3, [1 2; 3 4], [5 6; 7 8])); B = A .* [1 10]; y = B(:, :, 2);", [[5, 60], [7, 80]]),
        ("y = diff([1 4; 3 9], [], 2);", [[3], [6]]),
        ("y = 0; if max(zeros(1, 0)) > 1, y = 1; end", 0),
        ("x = 2; for k = 1:2, y = x / 4; x = uint8(x); end", 1),
        ("c = {1, 2}; y = []; for e = c, c{2} = 5; y(end + 1) = e{1}; end", [[1, 2]]),
        ("global w; w = [1 2]; y = bump(w);" + BUMP, [[10, 0]]),
        ("global w; w = [1 2]; y = w + 0 * bump([0 0]);" + BUMP, [[1, 2]]),
        (
            "s.n = 0; s.d = [0 0]; t = s; for k = 1:3, s = counted(s); end; y = [t.n, t.d, s.d];" + COUNTED,
            [[0, 0, 0, 3, 0]],
        ),
        ("s.n = 0; s.d = 5; for k = 1:2, d = s.d; s = counted(s); end; y = d;" + COUNTED, 1),
        ("global w; w = 2; eval('w = w + 1;'); y = w;", 3),
        ("s.d = [1 2]; for k = 1:2, y = s.d; s.d(1) = k + 5; end", [[6, 2]]),
        (
            "a = kept(); a(1) = 9; y = kept();\n"
            "function p = kept()\npersistent q\nif isempty(q), q = [1 2]; end\np = q;\nend",
            [[1, 2]],
        ),
        ("y = outer();\nfunction n = outer()\nn = 0; up(2); f = @up; f(3);\nfunction up(k)\nn = n + k;\nend\nend", 5),
        ("n = 0; k = 5; for k = 1:n, end; y = size(k);", [[0, 0]]),
        ("k = 5; for k = k:2, end; a = isempty(k); k = 2; for k = k:3, end; y = [a, k];", [[1, 3]]),
        ("for y = find([0 0]), end", np.empty((0, 0))),
        ("y = 0; j = 9; for i = 1:60000, y = y + numel(j); for j = 1:mod(i, 3), end; end", 40001),
        ("y = last(0);\nfunction k = last(n)\nk = 7; for k = 1:n, end\nend", np.empty((0, 0))),
        ("perhaps(0); f = @(x) perhaps(x); f(0); y = perhaps(1);" + PERHAPS, 1),
    ],
)
def test_the_answer_is_matlabs(text, expected):
    if expected is None:
        expected = 7.0
        for _ in range(9):
            expected = np.fmod(expected * 999979.0 * 999979.0, 1009)
    assert np.array_equal(run_text(text).y, expected)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("y = perhaps(0);", "output 'a' was asked for"),
        ("[x, y] = perhaps(1);", "output 'b' was asked for"),
        ("f = @perhaps; y = {f(0)};", "output 'a' was asked for"),
        ("y = cellfun(@(n) perhaps(n), {0}, 'UniformOutput', false);", "output 'a' was asked for"),
        ("for k = 50000:-1:0, y = perhaps(min(k, 1)); end", "output 'a' was asked for"),
        ("if false, x(1) = 1; end; y = numel(x);", "'x' has no value"),
        ("y = silent();\nfunction silent()\nend", "silent gives no output"),
    ],
)
def test_an_output_that_was_not_set_is_an_error(text, problem):
    with pytest.raises(ScriptError, match=problem):
        run_text(text + PERHAPS)


def test_a_function_is_found_by_name_on_the_path(tmp_path):
    deep = tmp_path.joinpath(*"abcdefg")
    deep.mkdir(parents=True)
    (deep / "half.m").write_text("function y = half(x)\ny = x / 2;")
    (tmp_path / "main.m").write_text("addpath(genpath(pwd)); name = ['ha' 'lf']; y = feval(name, 8) + half(2);")
    assert run_script(tmp_path / "main.m").y == 5


def test_a_failed_line_keeps_the_workspace(tmp_path):
    with Run(tmp_path) as run:
        run.text("global g; g = 4; s.d = [1 2]; for k = 1:2, d = s.d; end")
        with pytest.raises(ScriptError):
            run.text("d(1) = 7; e = d(5);")
        run.text("y = [g, s.d, d];")
    assert run.variables["y"].tolist() == [[4, 1, 2, 7, 2]]


def test_an_interrupted_train_assigns_its_best_net(tmp_path, monkeypatch):
    import nntoolbox

    def interrupted(*arguments, **options):
        raise TrainingInterrupted("best", nntoolbox.Struct(num_epochs=3))

    monkeypatch.setattr(nntoolbox, "train", interrupted)
    with Run(tmp_path) as run, pytest.raises(TrainingInterrupted):
        run.text("first = 1; [mine, record] = train(first, 2, 3);")
    assert (run.variables["mine"], run.variables["record"].num_epochs) == ("best", 3)


def test_runs_in_two_threads_share_nothing(tmp_path):
    text = """global g; g = id; format long; warning off; cd sub; fid = fopen('own.txt', 'w'); meet();
    fprintf(fid, '%d', g); fclose(fid); y = [g, calls(), str2double(fileread('own.txt'))];
    function n = calls()\npersistent k\nk = [k 1]; n = numel(k);\nend"""
    barrier, found = threading.Barrier(2), {}

    def work(number):
        (tmp_path / str(number) / "sub").mkdir(parents=True)
        (tmp_path / str(number) / "main.m").write_text(text)
        found[number] = run_script(tmp_path / str(number) / "main.m", id=number, meet=lambda: barrier.wait(30)).y

    threads = [threading.Thread(target=work, args=(number,)) for number in (1, 2)]
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            step(thread)
    assert {number: y.tolist() for number, y in found.items()} == {1: [[1, 1, 1]], 2: [[2, 1, 2]]}
