"""What a person at a terminal sees of training."""

import io
import re

import pytest

from nntoolbox.console.command_window import CommandWindow

SETUP = "warning off; rng(1); x = 0:0.05:1; t = sin(6 * x) + randn(size(x)); net = fitnet(8);"


@pytest.fixture
def seen(tmp_path, monkeypatch, capsys):
    def enter(text, is_terminal=True):
        terminal = io.StringIO()
        terminal.isatty = lambda: is_terminal
        monkeypatch.setattr("sys.stderr", terminal)
        window.enter(text)
        assert capsys.readouterr().out == ""
        return terminal.getvalue()

    with CommandWindow(tmp_path) as window:
        window.enter(SETUP)
        enter.variables = window.variables
        yield enter


def test_a_short_run_gives_the_facts_of_its_record(seen):
    text = seen("[~, tr] = train(net, x, t);")
    tr = seen.variables["tr"]
    perf, gradient, mu = (tr[name].ravel()[-1] for name in ("perf", "gradient", "mu"))
    assert re.sub(r" \(.*? s\)", "", text).endswith(
        f"trainlm: Met validation criterion at epoch {tr.num_epochs:g}/1000. Keeping epoch {tr.best_epoch:g}.\n"
        f"  mse {perf:.3g}, gradient {gradient:.3g}, mu {mu:.3g}, validation checks 6/6\n"
    )


def test_a_loop_does_not_flood_the_screen(seen):
    text = seen("for k = 1:20, train(net, x, t); end")
    assert text.count(" at epoch ") == 3 and text.count("Further trainings") == 1
    assert " at epoch " in seen("train(net, x, t);")


def test_nothing_is_added_to_a_pipe_or_without_the_window(seen):
    assert seen("train(net, x, t);", is_terminal=False) == ""
    assert seen("net.trainParam.showWindow = false; train(net, x, t);") == ""
