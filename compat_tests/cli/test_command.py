"""The `nntoolbox` command."""

import subprocess
import sys
from pathlib import Path

import pytest

import nntoolbox
from nntoolbox.cli import main


@pytest.fixture(autouse=True)
def script(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("工作").mkdir()
    Path("工作/half.m").write_text("function y = half(x)\ny = x / 2;")
    Path("工作/job.m").write_text("r = rand; x = half(5)\nif x > 0, return, end\nx = 0")


def test_run_with_a_release_and_a_saved_workspace(capsys):
    assert main(["run", "工作/job", "--release", "R13", "--save", "out.mat"]) == 0
    assert capsys.readouterr().out.split() == ["x", "=", "2.5000"]
    assert round(float(nntoolbox.load("out.mat").r), 4) == 0.9501


@pytest.mark.filterwarnings("default")
def test_the_workspace_is_saved_after_an_error(capsys):
    Path("bad.m").write_text("x = 3; p.weights = [1 2]; p.parser = inputParser; q = inputParser;\nerror('no')\nx = 4;")
    assert main(["run", "bad.m", "--save", "out"]) == 1
    S = nntoolbox.load("out.mat")
    assert (list(S), S.x, S.p.weights.tolist(), S.p.parser.size) == (["p", "x"], 3, [[1, 2]], 0)
    printed = capsys.readouterr().err
    assert all(words in printed for words in ("p.parser cannot be", "q cannot be", "out.mat", "bad.m, line 2: no"))


def test_ctrl_c_in_train_saves_the_best_net(monkeypatch):
    def interrupt(listener, history):
        if len(epochs := vars(listener).setdefault("epochs", [])) == 3:
            raise KeyboardInterrupt
        epochs.append(history)

    monkeypatch.setattr("nntoolbox.matfile.checkpoints._Checkpoints.on_epoch", interrupt)
    Path("fit.m").write_text(
        "x = 0:0.05:1; t = sin(6 * x); net = configure(fitnet(4), x, t); net.divideFcn = '';\n"
        "before = mse(t - net(x)); [net, tr] = train(net, x, t, 'CheckpointFile', 'unused');"
    )
    assert main(["run", "fit.m", "--save", "out.mat"]) == 130
    S = nntoolbox.load("out.mat")
    assert nntoolbox.mse(S.t - S.net(S.x)) == pytest.approx(S.tr.best_perf) and S.tr.best_perf < S.before


def test_a_script_that_cannot_start_leaves_the_last_results():
    nntoolbox.save("out.mat", x=1)
    Path("typo.m").write_text("x = (2")
    assert main(["run", "typo.m", "--save", "out.mat"]) == 1
    assert nntoolbox.load("out.mat").x == 1


@pytest.mark.parametrize("target", ["工作/job.m", "工作/half.m", "numbers.mat", "folder.mat", "absent/out.mat"])
def test_a_wrong_target_is_refused_before_the_run(target, capsys):
    Path("numbers.mat").write_text("1 2 3")
    Path("folder.mat").mkdir()
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    assert main(["run", "工作/job.m", "--save", target]) == 1
    assert capsys.readouterr().out == ""
    assert {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()} == before


@pytest.mark.filterwarnings("default")
def test_advice_names_its_file_and_line(capsys):
    Path("ask.m").write_text("x = 1; save one x\n\nload one y")
    assert main(["run", "ask.m"]) == 0
    assert capsys.readouterr().err.startswith("Warning: ask.m, line 3: one.mat has no variable 'y'")


def test_a_full_disk_leaves_the_old_port(monkeypatch, capsys):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    Path("job.py").write_text("mine")
    monkeypatch.setattr("os.fsync", full)
    assert main(["port", "工作/job.m", "-o", "job.py", "--force"]) == 1
    assert Path("job.py").read_text() == "mine" and "No space" in capsys.readouterr().err


def test_figures_are_saved_even_if_the_script_fails(capsys):
    Path("draw.m").write_text("plot(1:3)\nerror('stop here')")
    assert main(["run", "draw.m", "--figures", "pictures"]) == 1
    assert len(list(Path("pictures").glob("*.png"))) == 1
    assert "Error: draw.m, line 2: stop here\n    error('stop here')" in capsys.readouterr().err


def test_figures_are_shown_after_the_error(capsys, monkeypatch):
    monkeypatch.setattr("nntoolbox.plots.figures.has_display", lambda: True)
    monkeypatch.setattr("matplotlib.pyplot.show", lambda: print("shown", file=sys.stderr))
    Path("draw.m").write_text("plot(1:3)\nerror('stop here')")
    assert main(["run", "draw.m"]) == 1
    assert capsys.readouterr().err.endswith("error('stop here')\nshown\n")


def test_the_port_stands_alone():
    assert main(["port", "工作/job.m", "-o", "job.py"]) == 0
    printed = subprocess.run([sys.executable, "job.py"], capture_output=True, text=True, check=True).stdout
    assert printed == "x = 2.5\n"


def test_port_overwrites_nothing_unasked(capsys):
    Path("工作/job.py").write_text("mine")
    assert main(["port", "工作/job.m"]) == 1
    assert Path("工作/job.py").read_text() == "mine"
    assert "--force" in capsys.readouterr().err
    assert main(["port", "工作/job.m", "-o", "工作/job.m", "--force"]) == 1
    assert main(["port", "工作/job.m", "--force"]) == 0
    assert "def half(x):" in Path("工作/job.py").read_text(encoding="utf-8")


def test_port_lists_every_unknown_name(capsys):
    Path("odd.m").write_text("a = first_unknown(1);\nb = second_unknown;")
    assert main(["port", "odd.m"]) == 0
    warnings = capsys.readouterr().err
    assert "line 1: 'first_unknown'" in warnings and "line 2: 'second_unknown'" in warnings


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "absent.m"], "no script"),
        (["run", "工作"], "folder"),
        (["run", "工作/job.m", "--encoding", "nonsense"], "nonsense"),
        (["run", "工作/job.m", "--release", "R1"], "R1"),
        (["run", "工作/job.m", "--save", "absent/out.mat"], "folder"),
        (["show", "absent.mat"], "absent.mat"),
    ],
)
def test_bad_arguments(arguments, message, capsys):
    assert main(arguments) == 1
    assert message in capsys.readouterr().err
