"""What is not where a script says, what stays out, and `check`."""

import warnings

import pytest

from nntoolbox.cli import main
from nntoolbox.errors import MissingFileError
from nntoolbox.matlab import load
from nntoolbox.matlab.files import nearby
from nntoolbox.porting import PortError, ScriptError, run_script, run_text, start_in
from nntoolbox.runtime.state import Runtime


def giving(name, value):
    return f"function y = {name}(varargin)\ny = {value};"


@pytest.fixture
def project(tmp_path):
    """Makes a repository with work/main.m, and gives that script."""

    def make(text, files=None):
        for name, content in {".git/HEAD": "", "work/main.m": text, **(files or {})}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(content, encoding="utf-8")
        return tmp_path / "work/main.m"

    return make


def run(script):
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        return run_script(script).r, [str(each.message) for each in said]


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ("warning off\nr = f() + 0 * f();", {"lib/f.m": giving("f", 7)}),
        ("r = f();", {"a/f.m": giving("f", 7), "b/f.m": giving("f", 7)}),
        ("r = f();", {"work/lib/f.m": giving("f", 7), "old/f.m": giving("f", 1), "work/private2/g.m": ""}),
        ("h = @f; r = h();", {"lib/f.m": giving("f", 7), "b/private/f.m": giving("f", 1)}),
        ("r = feval(char(102));", {"lib/f.m": giving("f", 7)}),
        ("r = f();", {"lib/f.m": giving("f", "g()"), "lib/private/g.m": giving("g", 7)}),
        ("r = p.f();", {"lib/+p/f.m": giving("f", 7)}),
        ("setup", {"lib/setup.m": "r = 7;"}),
        (r"run('D:\我的\setup.m')", {"lib/setup.m": "r = 7;"}),
        ("load data.txt\nr = data;", {"sets/data.TXT": "7"}),
        (r"r = csvread('C:\Users\li\test\1.csv');", {"train/1.csv": "1", "test/1.csv": "7"}),
        ("r = load('/Users/li-si/x.txt');", {"work/x.txt": "7", "work/old/x.txt": "1"}),
        (r"cd 'E:\paper\sets'" "\nr = load('x.txt');", {"sets/x.txt": "7", "work/x.txt": "1"}),
        (r"cd 'E:\renamed'" "\nr = load('x.txt');", {"work/x.txt": "7"}),
        (r"addpath(genpath('E:\b')); r = f();", {"a/f.m": giving("f", 1), "b/in/f.m": giving("f", 7)}),
        (
            r"d = 'E:\sets\'; r = 0; for e = dir([d '*.txt'])', r = r + load([d e.name]); end; d = 0;",
            {"sets/a.txt": "3", "sets/b.txt": "4"},
        ),
    ],
)
def test_one_of_that_name_is_used_and_said(project, text, files):
    value, said = run(project(text, files))
    assert value == 7
    assert len(said) == 1 + ("dir(" in text), said


def test_a_found_function_prefers_its_own_folder(project):
    files = {"lib/f.m": giving("f", "g()"), "lib/g.m": giving("g", 7), "work/old/g.m": giving("g", 1)}
    assert run(project("r = 10 * g() + f();", files))[0] == 17


def test_a_file_in_another_letter_case_wins_over_a_third_partys_name(project):
    files = {"work/Select.m": giving("Select", 5), "work/Mean.m": giving("Mean", 0)}
    assert run(project("r = select(1) + mean(2);", files))[0] == 7


@pytest.mark.parametrize("text", ["r = f();", "r = feval('f');", "eval('z = 1;'); r = f();", "r = load('f.m');"])
def test_several_are_listed(project, text):
    with pytest.raises(ScriptError, match=r"Several have that name: \.\./a/f\.m, \.\./b/f\.m\. .*--path"):
        run_script(project(text, {"a/f.m": giving("f", 1), "b/f.m": giving("f", 2)}))


def test_path_option(project, tmp_path, capsys):
    script = project("disp(f() + load('x.txt'))", {"a/f.m": giving("f", 1), "b/f.m": giving("f", 2), "b/x.txt": "5"})
    assert main(["run", str(script), "--path", str(tmp_path / "b")]) == 0
    assert [each.strip() for each in capsys.readouterr()] == ["7", ""]
    assert main(["run", str(script), "--path", str(tmp_path / "c")]) == 1


def test_the_library_wins_over_a_search_but_not_over_the_path(project):
    files = {"lib/mean.m": giving("mean", 7)}
    assert run(project("r = mean([1 3]);", files)) == (2, [])
    assert run(project("addpath ../lib\nr = mean([1 3]);", files)) == (7, [])


@pytest.mark.parametrize(
    "text",
    ["load(['x' '.txt']); r = x;", "load x.txt\nx\nr = x;", "if true, x = 7; end\nr = x;", "r = 7 + exist('y.txt');"],
)
def test_variables_and_questions_are_not_searched_for(project, text):
    assert run(project(text, {"work/x.txt": "7", "lib/x.m": "error('no')", "lib/y.txt": "1"}))[0] == 7


def test_a_folder_that_is_there_is_taken_at_its_word(project):
    with pytest.raises(ScriptError, match="no file"):
        run_script(project("load test/2.txt", {"work/test/1.txt": "1", "work/train/2.txt": "2"}))


def test_the_search_is_bounded(project, tmp_path, monkeypatch):
    script = project("r = f();", {"lib/deep/f.m": giving("f", 7)})
    with monkeypatch.context() as patch:
        patch.setattr(nearby, "MOST_ENTRIES", 3)
        with pytest.raises(ScriptError, match="'f' is not a variable"):
            run_script(script)
    (tmp_path / ".git").rename(tmp_path / "none")
    with pytest.raises(ScriptError, match="'f' is not a variable"):
        run_script(script)


def test_what_is_written_at_a_foreign_path_is_kept_and_overwrites_nothing(project, tmp_path):
    text = r"""x = 4; mkdir('Q:\paper\out'); save('Q:\paper\out\x.mat', 'x'); s = load('Q:\paper\out\x');
        dlmwrite('Q:\..\log.txt', 2, '-append'); r = s.x + sum(load('Q:\..\log.txt'));"""
    value, said = run(project(text, {"work/log.txt": "1\n"}))
    assert value == 7
    assert "writing other_computer/Q/paper/out/x.mat instead" in said[0]
    assert (tmp_path / "work/log.txt").read_text() == "1\n"
    assert sorted(each.name for each in (tmp_path / "work").iterdir()) == ["log.txt", "main.m", "other_computer"]


def test_python_searches_only_when_it_starts_as_a_port(project):
    script = project("", {"sets/x.txt": "7"})
    with Runtime(script.parent).active():
        with pytest.raises(MissingFileError):
            load("x.txt")
        start_in(script.parent)
        assert load("x.txt") == 7


@pytest.mark.parametrize(
    ("text", "instead"),
    [
        ("syms x", "SymPy"),
        ("load(name); net = trainNetwork(1, 2, 3);", "PyTorch"),
        ("for k = 1:2, f(); end\nfunction f\nfis = newfis('a');\nend", "scikit-fuzzy"),
        ("if rand, y = gui_mainfcn(1); else, gui_mainfcn(1); end", "Tkinter"),
        ("sim('plant');", "python-control"),
        ("s = Stack();", "Python class"),
    ],
)
def test_what_stays_out_is_said_at_once(project, text, instead, capsys):
    with pytest.raises(PortError, match=rf"^main\.m, line \d: .*{instead}.*\Z"):
        run_script(project(f"disp(1); {text}", {"work/Stack.m": "classdef Stack\nx = ?y\nend"}))
    assert not capsys.readouterr().out


@pytest.mark.parametrize(
    "text",
    [
        "if false, syms x; end", "false && trainNetwork();", "f = @() newfis();", "for k = 1:0, syms x; end",
        "if true, return; end\nsyms x", "if false\n!ls\nend", "subs = 1; subs(1);", "function f\nsyms x\nend",
    ],
)  # fmt: skip
def test_what_may_never_run_stops_nothing(text):
    assert run_text(f"r = 7; {text}" if text[:8] != "function" else f"r = 7;\n{text}").r == 7


def test_check(project, tmp_path, capsys):
    files = {
        "lib/f.m": giving("f", "g(1)"),
        "work/fine.m": "load iris_dataset\nsave out\nload out\ndelete main.m\nx = csvread('D:\\x.csv');",
        "x.csv": "1",
        "work/maybe.m": "if rand > 0.5, absent(1); xlsread('book'); end",
        "work/typo.m": "x = (1;",
        "work/step.m": "z = y + 1;",
        "work/deep.m": "trainNetwork(1)",
    }
    script = project("y = f(1); load gone.mat\nstep", files)
    assert main(["check", str(tmp_path)]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "cannot run  work/deep.m",
        "    deep.m, line 1: trainNetwork is for deep networks, which nntoolbox leaves out; use PyTorch or Keras",
        "can run     work/fine.m",
        "cannot run  work/main.m",
        "    lacks functions or variables: g",
        "    lacks files: gone.mat",
        "may stop    work/maybe.m",
        "    may need functions or variables: absent",
        "    may need files: book",
        "is a part   work/step.m",
        "    of main.m",
        "cannot run  work/typo.m",
        "    typo.m, line 1: this ( is never closed",
        "",
        "1 can run, 1 may stop, and 3 cannot run.",
    ]
    assert script.exists()
