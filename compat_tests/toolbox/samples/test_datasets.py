"""Sample data: the originals have their published figures, and the stand-ins can be learnt and say what they are."""

import numpy as np
import pytest

import nntoolbox as nn
from nntoolbox.errors import InvalidValueError
from nntoolbox.porting import Run, run_text
from nntoolbox.runtime.state import Runtime
from nntoolbox.toolbox.samples import datasets
from nntoolbox.toolbox.samples.datasets import is_sample, sample_variables


def test_originals_have_their_published_counts(capsys):
    [x, t] = nn.cancer_dataset()
    assert t.sum(1).tolist() == [458, 241] and (x == 0.35).sum() == 16
    assert x[:, 0].tolist() == [0.5, 0.1, 0.1, 0.1, 0.2, 0.1, 0.3, 0.1, 0.1]
    [x, t] = nn.glass_dataset()
    assert t.sum(1).tolist() == [163, 51] and x[0, 0] == 1.52101
    assert list(sample_variables("ionosphere")["Y"]).count("g") == 225
    assert np.nanmean(sample_variables("carsmall")["MPG"]) == pytest.approx(23.718, abs=1e-3)
    assert sample_variables("carbig.mat")["Weight"].shape == (406, 1)
    assert sample_variables("sunspot.dat")["sunspot"][[0, 257]].tolist() == [[1700, 5], [1957, 190.2]]
    assert not capsys.readouterr().err


@pytest.mark.parametrize("name", datasets.__all__)
def test_each_set_is_finite_and_the_same_every_time(name):
    first, second = (nn.cell2mat(t) if isinstance(t, nn.Cell) else t for t in (_targets(name), _targets(name)))
    assert np.isfinite(first).all() and np.ptp(first) > 0 and np.array_equal(first, second)


def _targets(name):
    return sample_variables(name)[name.replace("_dataset", "Targets")]


def test_a_stand_in_says_so_once_and_leaves_the_stream_alone(capsys):
    found = run_text("warning off; rng(0); [x, t] = bodyfat_dataset; x = bodyfat_dataset; r = rand;")
    assert found.r == pytest.approx(0.8147236863931789) and found.x.shape == (13, 252)
    (line,) = capsys.readouterr().err.splitlines()
    assert "stand-in" in line


def test_the_lessons_learn_their_data():
    found = run_text("""
        rng(0); [x, t] = simplefit_dataset; net = train(fitnet(10), x, t); a = mse(t - net(x));
        [x, t] = simpleclass_dataset; net = train(patternnet(5), x, t); b = confusion(t, net(x));
        [X, T] = simplenarx_dataset; net = narxnet(1:2, 1:2, 5); [Xs, Xi, Ai, Ts] = preparets(net, X, {}, T);
        net = train(net, Xs, Ts, Xi, Ai); c = perform(net, Ts, net(Xs, Xi, Ai));""")
    assert max(found.a, found.b, found.c) < 0.01


def test_older_files():
    assert {name: each.shape for name, each in sample_variables("choles_all").items()} == {
        "p": (21, 264),
        "t": (3, 264),
    }
    assert list(sample_variables("magdata")) == ["u", "y"]
    assert is_sample("phdata.mat") and not is_sample("iris") and sample_variables("iris") == {}


def test_a_real_copy_wins(tmp_path, capsys):
    with Run(tmp_path) as run:
        run.text("mkdir real; simplenarTargets = {1, 2, 3}; save real/simplenar_dataset simplenarTargets; addpath real")
        run.text("x = [1 2]; t = [3 4]; save house_dataset x t; T = simplenar_dataset; [a, b] = house_dataset;")
    assert list(run.variables["T"]) == [1, 2, 3] and run.variables["b"].tolist() == [[3, 4]]
    assert not capsys.readouterr().err
    (tmp_path / "crab_dataset.mat").write_text("no")
    with Runtime(tmp_path).active(), pytest.raises(InvalidValueError, match="crabInputs and crabTargets"):
        nn.crab_dataset()
