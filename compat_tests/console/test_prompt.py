"""The prompt: typed, piped, and with -e and -i."""

import io
import re
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

import nntoolbox
from nntoolbox.cli import main
from nntoolbox.console.blocks import is_unfinished
from nntoolbox.console.command_window import CommandWindow
from nntoolbox.console.completion import completions
from nntoolbox.console.prompt import Prompt
from nntoolbox.console.showing import Snapshots


@pytest.fixture
def window(tmp_path):
    with CommandWindow(tmp_path) as opened:
        yield opened


@pytest.fixture
def piped(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(text, *arguments):
        data = text if isinstance(text, bytes) else text.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), "utf-8"))
        status = main(list(arguments))
        out, err = capsys.readouterr()
        return status, " ".join(out.split()), err

    return run


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("6 * 7;\nans + 1", "ans = 43"),
        ("5;\nx = 1;\nx;\ndisp(2)\ndisp(ans)", "2 5"),
        ("x = 3;\nx -1", "ans = 2"),
        ("for k = 1:2\nif k > 1\ndisp(k)\nend\nend", "2"),
        ("A = [1 2\n3 4];\nb = A(end) + ...\n1", "b = 5"),
        ("%{\ndisp(1)\n%}\ndisp(2)", "2"),
        ("function y = f(x)\ny = x + 1;\nend\ndisp([f(1), feval('f', 2)])", "2 3"),
        ("function y = f(x), y = x; end\nfeval('f', 1);\nfunction y = f(x), y = -x; end\ndisp(feval('f', 1))", "-1"),
        ("function n = f\npersistent c\nc = [c 1]; n = numel(c);\nend\nf;\ndisp(f)", "2"),
        ("a = 1; b = 2;\nclear a\ndisp(strjoin(who'))", "b"),
        ("lambda = 2; sum = 3;\ny = 1;\ndisp(lambda + sum)", "5"),
        ("global G; G = [1 2];\nb = G;\nG(1) = 4;\ndisp([b G])", "1 2 4 2"),
        ("global G; G = 1;\nfunction f, global G, G = 2; end\nf\ndisp(G)", "2"),
        ("a = [1 2]; f = @() a;\na(1) = 5;\ndisp(f())", "1 2"),
        ("c = {[1 2]}; for k = 1, b = c{1}; end; d = c(1);\neval('c{1}(1) = 5;')\ndisp([b d{1}])", "1 2 1 2"),
        ("s.a = [1 2]; for k = 1, b = s.a; end\ns.a(1) = 5;\nb(2) = 7;\ndisp([b s.a])", "1 7 5 2"),
        ("a = 1; b = 2; f = @(t) evalin('base', t);\nf('a = a + 4; clear b');\ndisp([a, exist('b')])", "5 0"),
        ("s.keys = 1;\ndisp(isequal(s, s))", "1"),
        ("mkdir sub\ncd sub\n[~, name] = fileparts(pwd); disp(name)", "sub"),
        ("disp(1), quit\ndisp(2)", "1"),
        ("\ufeffdisp(1)\r\nif true\r\ndisp(2)\r\nend\r\n", "1 2"),
    ],
)
def test_lines_share_one_workspace(piped, text, shown):
    assert piped(text) == (0, shown, "")


def test_piped_input_goes_on_after_an_error(piped):
    status, out, err = piped("x = 1; error('no'); x = 2;\ny = = 1\ndisp(x)\nfor k = 1:2")
    assert (status, out) == (1, "1")
    assert err == "Error: no\nError: expected a value, but found '='\nError: this for has no end\n"


def test_piped_input_in_a_chinese_code_page(piped):
    assert piped("disp('神经网络的训练结果')".encode("gbk"))[:2] == (0, "神经网络的训练结果")


def test_a_warning_shows_each_time(piped):
    assert piped("warning('careful')\nwarning('careful')")[2].count("careful") == 2


def test_a_script_by_name_sees_the_workspace_and_its_own_changes(piped, tmp_path):
    (tmp_path / "step.m").write_text("x = x + rate;")
    change = "f = fopen('step.m', 'w'); fprintf(f, 'x = -x;'); fclose(f);"
    assert piped(f"x = 1; rate = 2;\nstep\n{change}\nstep\ndisp(x)")[1] == "-3"


def test_a_typed_function_that_a_file_would_hide_is_refused(piped, tmp_path):
    (tmp_path / "f.m").write_text("function f")
    assert "f.m in the current folder" in piped("function f\nend")[2]


def test_one_line_and_the_status(piped):
    assert piped("", "-e", "disp(1 + 1)") == (0, "2", "")
    assert piped("", "-e", "try, exit(3), catch, end, disp(1)") == (3, "", "")
    assert piped("", "-e", "error('no')") == (1, "", "Error: no\n")
    with pytest.raises(SystemExit):
        piped("", "-e", "1", "run", "a.m")


def test_run_stays_after_a_script_that_failed(piped, tmp_path):
    (tmp_path / "a.m").write_text("x = 2;\nerror('no')")
    status, out, err = piped("y = x + 1", "run", "-i", "a.m", "--save", "kept.mat")
    assert (status, out) == (1, "y = 3") and "a.m, line 2" in err
    assert piped("load kept\ndisp(y)")[1] == "3"


def test_exit_ends_a_script_and_keeps_its_variables(piped, tmp_path):
    (tmp_path / "a.m").write_text("x = 2;\nexit(4)\nx = 3;")
    assert piped("", "run", "a.m", "--save", "kept.mat")[0] == 4
    assert piped("load kept\ndisp(x)")[1] == "2"


@pytest.mark.skipif(sys.platform == "win32", reason="there, a process is ended without notice")
def test_a_killed_run_still_saves(piped, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(nntoolbox.__file__).parents[1]))
    (tmp_path / "a.m").write_text("x = 2; disp(x), while true, num2str(1); end")
    command = [sys.executable, "-m", "nntoolbox", "run", "a.m", "--save", "kept.mat"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.terminate()
    assert piped("load kept\ndisp(x)")[1] == "2"


@pytest.mark.parametrize("text", ["if x", "c = {1,", "f(1, ...", "x = 1 + ... why", "try\ncatch", "function f", "%{"])
def test_unfinished_text(text):
    assert is_unfinished(text)


@pytest.mark.parametrize("text", ["", "f(1,", "'if", "disp('...')", "x % ...", "end", "help for", "if x, y, end"])
def test_finished_or_faulty_text(text):
    assert not is_unfinished(text)


def test_a_line_copies_no_large_variable(window):
    window.variables["big"] = np.ones((1000, 1000))
    window.enter("s.big = big + 1;")
    lines = ["y = big(1);", "big(1) = 2;", "s.big(2) = 3;", "big(2) = s.big(2);"]
    for line in lines:
        window.enter(line)
    tracemalloc.start()
    for line in lines:
        window.enter(line)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert most < 1e6 and window.variables["big"][:3, 0].tolist() == [2, 3, 1]


@pytest.mark.parametrize(
    ("before", "word", "names"),
    [
        ("y = mywe", "mywe", ["myweights"]),
        ("feedforwardn", "feedforwardn", ["feedforwardnet"]),
        ("myscr", "myscr", ["myscript"]),
        ("net.trainParam.mu_", "mu_", ["mu_dec", "mu_inc", "mu_max"]),
        ("x' + net.layers{1}.transferF", "transferF", ["transferFcn"]),
        ("s.", "", ["alpha"]),
        ("net.layers{9}.", "", []),
        ("myweights.", "", []),
        ("load('数据/a b", "a b", ["a b.mat"]),
        ("cd 数", "数", ["数据/"]),
        ("load nowhere/", "", []),
    ],
)
def test_completion(window, tmp_path, before, word, names):
    (tmp_path / "数据").mkdir()
    (tmp_path / "数据" / "a b.mat").touch()
    (tmp_path / "myscript.m").touch()
    window.enter("myweights = 1; s.alpha = 2; net = fitnet(2);")
    assert completions(window, before) == (word, names)


def test_typing_with_history_and_an_interrupt(window, tmp_path, monkeypatch, capsys):
    def interrupt():
        raise KeyboardInterrupt

    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    window.variables["interrupt"] = interrupt
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("x = 0;\rfor k = 1:3\rx = x + k;\rend\rx = 99\x03nope\rx = x + 1; interrupt(); x = 0;\rexit\r")
        Prompt(lambda: window).converse()
    assert window.variables["x"] == 7
    assert re.fullmatch(r"Error: 'nope'.*\s+Interrupted.*\s", capsys.readouterr().err)
    assert "+for k = 1:3\n+x = x + k;\n+end" in (tmp_path / ".nntoolbox_history").read_text()


def test_with_no_display_a_figure_is_saved_when_it_changes(window, tmp_path, capsys):
    window.runtime.part(Snapshots).folder = tmp_path
    pictures = []
    for line in ("plot(1:3)", "x = 1;", "title('later')"):
        window.enter(line)
        window.show_figures()
        pictures += [each.read_bytes() for each in tmp_path.glob("figure1.png")]
        (tmp_path / "figure1.png").unlink(missing_ok=True)
    window.drop_figures()
    assert len(set(pictures)) == len(pictures) == 2 and capsys.readouterr().err.count("figure1.png") == 1
