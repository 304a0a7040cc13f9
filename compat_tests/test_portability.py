"""Other consoles, editors, and the habits of the libraries underneath."""

import inspect
import io
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import Any

import numpy as np
import openpyxl
import pytest
from openpyxl.chart import BarChart
from PIL import Image

import nntoolbox as nn
from nntoolbox import matlab
from nntoolbox.cli import main
from nntoolbox.runtime.extras import EXTRAS
from nntoolbox.tuning.results import Table

SCRIPT = "s = '误差'\nfprintf('%s\\n', s); fprintf(2, '%s\\n', s); msgbox(s);\nreached = 1;\n"


@pytest.fixture(autouse=True)
def chinese_folder(tmp_path, monkeypatch):
    (tmp_path / "数据 1").mkdir()
    monkeypatch.chdir(tmp_path / "数据 1")
    Path("脚本.m").write_text(SCRIPT, encoding="utf-8")


def redirect(monkeypatch, encoding):
    written = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written, encoding, write_through=True))
    return written


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp936"])
@pytest.mark.parametrize(
    "job",
    [
        lambda: nn.run_script("脚本.m"),
        lambda: nn.train(nn.feedforwardnet(1), [1, 2, 3], [1, 2, 3], CheckpointFile="误差.mat"),
        lambda: nn.genFunction(nn.newff([[0, 1]], [1]), "误差.py"),
    ],
    ids=["script", "checkpoint", "genFunction"],
)
def test_no_console_encoding_stops_a_job(monkeypatch, encoding, job):
    written = redirect(monkeypatch, encoding)
    job()
    assert "误差".encode(encoding, "backslashreplace") in written.getvalue()


def test_a_port_that_is_redirected_is_utf8(monkeypatch):
    written = redirect(monkeypatch, "cp936")
    assert main(["port", "脚本.m", "-o", "-"]) == 0
    assert "误差" in written.getvalue().decode("utf-8")


def test_a_script_needs_no_console(monkeypatch):
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    assert nn.run_script("脚本.m").reached == 1


def test_the_import_loads_no_library_but_numpy():
    code = "import numpy, sys; before = set(sys.modules); from nntoolbox import *; print(*set(sys.modules) - before)"
    root = Path(nn.__file__).parents[1]
    loaded = subprocess.run([sys.executable, "-c", code], cwd=root, capture_output=True, text=True, check=True).stdout
    assert {name.partition(".")[0] for name in loaded.split()} - sys.stdlib_module_names <= {"nntoolbox", "numpy"}


def test_a_record_is_a_frame_also_after_loading():
    [_, tr] = nn.train(nn.feedforwardnet(2), np.arange(20), np.arange(20) ** 2)
    frame = tr.to_frame()
    assert list(frame.index) == list(range(tr.num_epochs + 1))
    assert frame.index.dtype.kind == "i"
    assert frame.vperf[tr.best_epoch] == tr.best_vperf
    nn.save("记录.mat", tr=tr)
    assert nn.load("记录.mat").tr.to_frame().equals(frame)


def test_a_frame_names_the_extra_that_it_needs(monkeypatch):
    [_, tr] = nn.train(nn.feedforwardnet(1), [1, 2, 3], [1, 2, 3])
    monkeypatch.setitem(sys.modules, "pandas", None)
    for columns in (tr, Table(a=[1])):
        with pytest.raises(nn.NNToolboxError, match="pip install --upgrade mat-io pandas"):
            columns.to_frame()


def test_gathered_names_are_hidden_from_mypy():
    """mypy reads only the literal part of an `__all__`, and then denies users the other names."""
    root = Path(nn.__file__).parent
    assert not [path for path in root.rglob("*.py") if b"\n__all__ +=" in path.read_bytes()]


def test_help_shows_the_parameters_and_promises_no_tuple():
    signature = inspect.signature(nn.train)
    assert list(signature.parameters)[:3] == ["net", "X", "T"]
    assert signature.return_annotation is Any


def test_a_chart_tab_is_not_a_sheet():
    book = openpyxl.Workbook()
    book.active.append([1, 2])
    book.create_chartsheet("Chart1", 0).add_chart(BarChart())
    book.save("图表.xlsx")
    assert matlab.xlsread("图表.xlsx").tolist() == [[1, 2]]


def test_a_gif_keeps_its_indices():
    colours = np.linspace(0, 1, 18).reshape(6, 3).round(0)
    matlab.imwrite(np.uint8([[1, 5]]), colours, "indexed.gif")
    matlab.imwrite(np.uint8([[1, 99]]), "grey.gif")
    assert matlab.imread("indexed.gif").tolist() == [[1, 5]]
    assert matlab.imread("grey.gif").tolist() == [[1, 99]]
    with pytest.raises(nn.NNToolboxError, match="16 bits"):
        matlab.imwrite(np.uint16([[1, 999]]), "deep.gif")


def test_every_frame_of_a_gif_is_indexed():
    frames = np.uint8([[[[255, 0, 0], [0, 0, 255]]], [[[0, 255, 0], [255, 0, 0]]]])
    first, second = map(Image.fromarray, frames)
    first.save("film.gif", save_all=True, append_images=[second])
    for number, frame in enumerate(frames, 1):
        [indices, colours] = matlab.imread("film.gif", number)
        assert (colours[indices] * 255).tolist() == frame.tolist()


def test_a_deep_pgm_is_uint16():
    Path("deep.pgm").write_bytes(b"P5 2 1 65535\n\x03\xe8\xff\xff")
    pixels = matlab.imread("deep.pgm")
    assert (pixels.dtype, pixels.tolist()) == (np.uint16, [[1000, 65535]])


def test_the_advice_for_a_missing_extra_names_its_packages():
    extras = tomllib.loads((Path(nn.__file__).parents[1] / "pyproject.toml").read_text())["project"][
        "optional-dependencies"
    ]
    named = {name: " ".join(re.match(r"[\w-]+", each)[0] for each in extras[name]) for name in EXTRAS}
    assert named == EXTRAS
    assert extras["all"] == [f"nntoolbox[{','.join(named)}]"]
