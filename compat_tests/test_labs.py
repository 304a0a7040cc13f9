"""The labs run from top to bottom. Their answers hold the assertions."""

import base64
import io
import re

import numpy as np
import pytest
from PIL import Image

from compat_tests.support import PROJECT

nbformat = pytest.importorskip("nbformat")
nbclient = pytest.importorskip("nbclient")

FOLDER = PROJECT / "demos/labs"
LABS = sorted(FOLDER.glob("*.ipynb"))
each_lab = pytest.mark.parametrize("lab", LABS, ids=lambda lab: lab.stem)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def pictures(cell):
    found = [output.data["image/png"] for output in cell.outputs if "image/png" in output.get("data", {})]
    return [Image.open(io.BytesIO(base64.b64decode(each))) for each in found]


@pytest.fixture
def execute(monkeypatch):
    """Runs a notebook in a real kernel, as Jupyter would."""
    monkeypatch.delenv("MPLBACKEND", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(PROJECT))
    return lambda notebook: nbclient.execute(notebook, cwd=str(FOLDER), timeout=120)


def test_the_demos_page_lists_six_labs():
    page = (PROJECT / "demos/README.md").read_text(encoding="utf-8")
    assert len(LABS) == 6 and all(f"(labs/{lab.name})" in page for lab in LABS)


@each_lab
def test_a_lab_goes_from_matlab_to_python_with_answers_and_no_stored_output(lab):
    notebook = nbformat.read(lab, 4)
    nbformat.validate(notebook)
    cells = code_cells(notebook)
    assert not any(cell.outputs or cell.execution_count for cell in cells)
    assert re.fullmatch("m+p+", "".join("m" if cell.source.startswith("%%matlab") else "p" for cell in cells[1:]))
    exercises, answers = "\n".join(cell.source for cell in notebook.cells).split("## Answers")
    assert re.findall(r"^(\d)\. ", exercises, re.MULTILINE) == re.findall(r"\*\*(\d)\.\*\*", answers) == ["1", "2", "3"]
    assert all("assert " in cell.source for cell in cells[-3:])


@each_lab
def test_a_lab_runs_and_draws_each_picture_once(lab, execute):
    cells = code_cells(execute(nbformat.read(lab, 4)))
    for cell in cells:
        draws = re.search(r"\b(plot\w*|view|gscatter|imshow|show)\(", cell.source)
        assert len(pictures(cell)) == bool(draws), cell.source
        assert all(np.ptp(np.asarray(each.convert("L"))) > 200 for each in pictures(cell))
        assert not [output.text for output in cell.outputs if "Warning" in output.get("text", "")]


def test_figures_show_once_and_in_order_when_one_is_the_cells_value(execute):
    sources = [
        "import matplotlib.pyplot as plt\nfrom nntoolbox import *\nplotpv([[0, 1], [0, 1]], [0, 1])",
        "plt.figure(figsize=(2, 2)).gca()\nplotregression([1, 2, 3], [1, 2, 4])",
        "kept = plotpv([[0, 1], [0, 1]], [0, 1])\ndisplay(kept)\nassert plt.gcf() is kept\nplt.close()",
        "kept",
    ]
    cells = execute(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(each) for each in sources])).cells
    assert [len(pictures(cell)) for cell in cells] == [1, 2, 1, 1]
    small, large = pictures(cells[1])
    assert small.width < large.width / 2
