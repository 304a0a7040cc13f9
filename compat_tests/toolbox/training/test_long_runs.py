"""Long runs lose nothing: checkpoints, Ctrl-C, and a kill in the middle of a write."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from numpy.testing import assert_array_equal

from compat_tests.saved_support import T, X, assert_identical
from nntoolbox import NNToolboxError, NNToolboxWarning, feedforwardnet, load, perform, save, train
from nntoolbox.errors import FileAccessError
from nntoolbox.matfile import checkpoints

ENDLESS_RUN = """
import signal
import numpy as np
from nntoolbox import *
signal.signal(signal.SIGINT, signal.default_int_handler)
x = np.linspace(0, 1, 20)[None]
net = feedforwardnet(3, "traingd")
net.divideFcn = ""
net.trainParam.epochs, net.trainParam.min_grad, net.trainParam.time = np.inf, 0, 60
"""
# From the given call on, SciPy stops with half of the file written.
STALLED_WRITE = """
import io, time, scipy.io
calls, savemat = [], scipy.io.savemat
def stalled(file, *arguments, **options):
    calls.append(savemat(whole := io.BytesIO(), *arguments, **options))
    if len(calls) < {}:
        return file.write(whole.getvalue())
    file.write(whole.getvalue()[: whole.tell() // 2])
    file.flush()
    print("stalled")
    time.sleep(60)
scipy.io.savemat = stalled
"""


@contextmanager
def child(code, folder, until):
    """A running Python process that has printed `until`."""
    command = [sys.executable, "-u", "-c", code]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True, encoding="latin-1") as process:
        try:
            assert any(until in line for line in process.stdout)
            yield process
        finally:
            process.kill()


def short_net():
    net = feedforwardnet(3, "traingd")
    net.divideFcn, net.trainParam.epochs, net.trainParam.lr = "", 3, 1e-5
    return net


@pytest.mark.parametrize(("delay", "labels"), [(60, "First Final"), (0, "First Write Write Final")])
def test_checkpoints_are_written_at_the_start_between_and_at_the_end(delay, labels, tmp_path, capsys):
    [net, tr] = train(short_net(), X, T, "CheckpointFile", str(tmp_path / "run"), "CheckpointDelay", delay)
    assert re.findall(r"(\w+) Checkpoint #", capsys.readouterr().out) == labels.split()
    checkpoint = load(tmp_path / "run.mat").checkpoint
    assert list(checkpoint) == ["file", "time", "number", "net", "tr"]
    assert checkpoint.number == len(labels.split())
    assert_identical(checkpoint.net, net)
    assert_identical(checkpoint.tr, tr)


def test_bad_checkpoint_options_stop_the_run_at_once(tmp_path):
    with pytest.raises(NNToolboxError, match="there is no folder"):
        train(short_net(), X, T, CheckpointFile=tmp_path / "absent" / "run.mat")
    with pytest.raises(NNToolboxError, match="CheckpointDelay must be 0 or more"):
        train(short_net(), X, T, CheckpointFile=tmp_path / "run.mat", CheckpointDelay=-1)


def test_a_disk_that_fills_up_does_not_cost_the_run(tmp_path, monkeypatch):
    def save_once(path, **variables):
        if path.exists():
            raise FileAccessError("No space left on device")
        save(path, **variables)

    monkeypatch.setattr(checkpoints, "save", save_once)
    with pytest.warns(NNToolboxWarning, match="checkpoint was missed"):
        [_, tr] = train(short_net(), X, T, CheckpointFile=tmp_path / "run.mat", CheckpointDelay=0)
    assert tr.num_epochs == 3


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send SIGINT to one process")
def test_ctrl_c_keeps_the_best_net(tmp_path):
    code = f"""{ENDLESS_RUN}
try:
    train(net, x, x * x, CheckpointFile="run.mat")
except KeyboardInterrupt as stop:
    save("caught.mat", net=stop.net, tr=stop.tr, x=x, message=str(stop))
"""
    with child(code, tmp_path, "First Checkpoint") as process:
        time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0
    S = load(tmp_path / "caught.mat")
    assert ".net and .tr" in S.message
    assert perform(S.net, S.x**2, S.net(S.x)) == pytest.approx(S.tr.perf.min(), rel=1e-12)
    assert_identical(load(tmp_path / "run.mat").checkpoint.net, S.net)


def test_a_kill_during_save_leaves_the_old_file(tmp_path):
    save(tmp_path / "work.mat", x=X)
    with child(STALLED_WRITE.format(1) + "import nntoolbox; nntoolbox.save('work.mat', x=1)", tmp_path, "stalled"):
        pass
    assert_array_equal(load(tmp_path / "work.mat").x, X)


def test_a_kill_during_a_checkpoint_leaves_the_one_before(tmp_path):
    code = STALLED_WRITE.format(4) + ENDLESS_RUN + "train(net, x, x * x, CheckpointFile='run', CheckpointDelay=0)"
    with child(code, tmp_path, "stalled"):
        pass
    checkpoint = load(tmp_path / "run.mat").checkpoint
    assert (checkpoint.number, checkpoint.tr.num_epochs) == (3, 2)
    checkpoint.net.trainParam.epochs = 2
    x = [[at / 19 for at in range(20)]]
    [_, tr] = train(checkpoint.net, x, [[each**2 for each in x[0]]])
    assert tr.perf[0] == pytest.approx(checkpoint.tr.best_perf, rel=1e-12)
