"""Every demo runs, in a copy of its folder, with each training cut short."""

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


@pytest.mark.parametrize("name", [name for name in DEMOS if name not in ("structure.m", "function_approximation.m")])
def test_demo_prints_its_results_and_saves_its_figure(run_demo, name):
    assert re.search(r"\d", run_demo(name))
    assert f"`{name.partition('.')[0]}.py" in (PROJECT / "demos/README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["image_compression", "function_approximation"])
def test_twins_print_the_same_log(run_demo, name):
    log = run_demo(f"{name}.py", epochs=20)
    assert log.startswith("TRAIN")
    assert run_demo(f"{name}.m", epochs=20) == log


def test_twins_find_the_same_table(run_demo):
    ported, python = (re.findall(r"\d\.\d{4}", run_demo(f"structure.{ending}", epochs=3)) for ending in ("m", "py"))
    assert len(ported) == 24
    assert ported == python[:24]


def test_image_compression_takes_any_image(run_demo):
    Image.effect_mandelbrot((45, 30), (-2, -1, 1, 1), 50).convert("RGBA").save("照片.png")
    assert "PSNR = " in run_demo("image_compression.py", "照片.png")
