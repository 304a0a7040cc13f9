"""Every demo runs, in a copy of its folder, and finds what its README says. Long trainings are cut short."""

import re
import runpy
import shutil
import sys

import numpy as np
import pytest
from matplotlib import pyplot
from PIL import Image

from compat_tests.support import PROJECT
from nntoolbox import emulate
from nntoolbox.engine.loop import run_epochs
from nntoolbox.porting import run_script

DEMOS = sorted(path.name for path in (PROJECT / "demos").iterdir() if path.suffix in (".py", ".m"))


@pytest.fixture
def run_demo(tmp_path, monkeypatch, capsys):
    shutil.copytree(PROJECT / "demos", tmp_path / "demos")
    monkeypatch.chdir(tmp_path)

    def output_of(name, *arguments, epochs=1):
        def cut_short(iterates, limits, *rest):
            run_epochs(iterates, limits._replace(epochs=min(limits.epochs, epochs)), *rest)

        monkeypatch.setattr(sys.modules["nntoolbox.toolbox.training.train"], "run_epochs", cut_short)
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        emulate()
        (run_script if name.endswith(".m") else runpy.run_path)(str(tmp_path / "demos" / name))
        pyplot.close("all")
        with Image.open(f"figures/{name.partition('.')[0]}.png") as figure:
            assert np.ptp(np.asarray(figure.convert("L"))) > 200
        shutil.rmtree("figures")
        return capsys.readouterr().out

    return output_of


def row(output, label):
    """The numbers after a label, in each line that starts with it."""
    lines = re.findall(rf"^ *{re.escape(label)} +(.*)", output, re.MULTILINE)
    return [[float(each) for each in re.findall(r"\d[\d.]*(?:e[-+]\d+)?", line)] for line in lines]


def test_every_demo_is_described_and_tested():
    for name in DEMOS:
        assert f"`{name.partition('.')[0]}.py" in (PROJECT / "demos/README.md").read_text(encoding="utf-8")
        assert name.partition(".")[0] in (PROJECT / "compat_tests/test_demos.py").read_text(encoding="utf-8")


def test_a_few_epochs_approximate_the_function(run_demo):
    output = run_demo("function_approximation.py", epochs=10)
    assert "Performance goal met" in output and row(output, "MSE between the samples")[0][0] < 0.02


def test_jpeg_beats_the_nets(run_demo):
    files = run_demo("compression_tables.py").partition("As files")[2]
    for hidden in ("2", "4", "8", "16"):
        [[_, trained, size, own, jpeg_size, jpeg]] = row(files, hidden)
        assert trained < own < jpeg - 3 and jpeg_size <= size


def test_sweeping_growing_and_pruning_agree_on_a_middling_size(run_demo):
    _, swept, grown, pruned, _ = run_demo("choosing_a_network.py", epochs=100).split("\n\n")
    assert re.search("best: hidden = (8|12), trainFcn = trainlm", swept)
    assert 4 <= int(grown.splitlines()[-1].split()[0]) <= 8 and grown.endswith("Performance goal met.")
    assert 6 <= int(pruned.splitlines()[-1].split()[0]) <= 12


def test_the_twin_finds_that_three_neurons_are_too_few(run_demo):
    output = run_demo("choosing_a_network.m", epochs=20)
    best = re.search(r"best: hidden = (\d+)", output)[1]
    assert int(best) >= 6 and 0.03 < row(output, best)[0][0] < 0.1 < row(output, "3")[0][0]


def test_noise_in_training_helps_and_lost_neurons_are_borne(run_demo):
    noise, damage = run_demo("letters.py", epochs=5000).split("\n\n")
    [[clean, noisy]] = row(noise, "0.4")
    assert noisy < 0.7 * clean and row(damage, "20")[0][0] < 2 and 8 < row(damage, "60")[0][0] < 30


def test_most_unseen_flowers_are_right(run_demo):
    assert int(re.search(r"(\d+) of 45", run_demo("iris.py", epochs=1000))[1]) >= 42


def test_both_cures_reduce_overfitting(run_demo):
    output = run_demo("overfitting.py", epochs=1000)
    none, stopped, regularised = (row(output, label)[0][1] for label in ("No cure", "Early stopping", "trainbr"))
    assert max(stopped, regularised) < 0.7 * none


@pytest.mark.parametrize("name", ["improved_backprop.py", "improved_backprop.m"])
def test_adaptive_rates_solve_xor_before_plain_descent(run_demo, tmp_path, name):
    copy = tmp_path / "demos" / name
    copy.write_text(re.sub("(starts=|seed = 1:)50", r"\g<1>6", copy.read_text(encoding="utf-8")), encoding="utf-8")
    output = run_demo(name, epochs=200)
    assert row(output, "traingd")[0][0] == 0 < max(row(output, each)[0][0] for each in ("trainbold", "traindbd"))


def test_restarts_do_as_well_as_a_population_search(run_demo):
    output = run_demo("evolved_weights.py", "4", epochs=1000)
    plain, genetic, swarm, restarts = (row(output, each)[0][0] for each in ("plain BP", "GA-BP", "PSO-BP", "best_of"))
    assert 0.5 < restarts < plain and restarts < 1.15 * min(genetic, swarm)


@pytest.mark.parametrize("name", ["image_compression", "function_approximation"])
def test_twins_print_the_same_log(run_demo, name):
    log = run_demo(f"{name}.py", epochs=20)
    errors = [float(each) for each in re.findall(r"MSE ([\d.]+)/", log)]
    assert errors[-1] < errors[0] / 2
    assert run_demo(f"{name}.m", epochs=20) == log


def test_image_compression_says_where_its_picture_is(run_demo, tmp_path):
    assert run_demo("image_compression.m").endswith(f"is in {tmp_path / 'figures' / 'image_compression.png'}\n")


def test_twins_find_the_same_table(run_demo):
    ported, python = (re.findall(r"\d\.\d{4}", run_demo(f"structure.{ending}", epochs=3)) for ending in ("m", "py"))
    assert len(ported) == 24
    assert ported == python[:24]


def test_image_compression_takes_any_image(run_demo):
    Image.effect_mandelbrot((45, 30), (-2, -1, 1, 1), 50).convert("RGBA").save("照片.png")
    short, longer = (row(run_demo("image_compression.py", "照片.png", epochs=each), "PSNR") for each in (1, 20))
    assert 0 < short[0][0] < longer[0][0]
