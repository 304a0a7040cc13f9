"""`genFunction`'s C, ONNX and workbooks against `sim`: in a C compiler, onnxruntime and LibreOffice."""

import ctypes
import shutil
import subprocess
from functools import cache

import numpy as np
import openpyxl
import pytest
from numpy.testing import assert_allclose

from compat_tests.export.test_generated_code import NETS, STEPS, arguments, matrix_call, rows
from nntoolbox import Cell, NNToolboxError, genFunction, newgrnn, sim
from nntoolbox.toolbox.catalog.layers import WEIGHT_FUNCTIONS

COMPILER, OFFICE = shutil.which("gcc"), shutil.which("soffice")
# Between them these use every kind of formula. LibreOffice takes too long over all the nets.
RECALCULATED = ["narxnet closed", "chain", "softmax", "compet", "logsig", "elliot2sig", "hardlims"]
RECALCULATED += [name for name in WEIGHT_FUNCTIONS if name in NETS]
AWKWARD_NAMES = ["=1+1", "*/ #error ??/\n/* 温度", "+SUM(A1)\x07"]


@cache
def case(name):
    """The net, its inputs and outputs with a step in each row, and its first and last state."""
    net = NETS[name]()
    if net.structure.input_sizes == (3,):
        net.input.variableNames = AWKWARD_NAMES
    given, results = matrix_call(net)
    inputs, outputs = max(net.numInputs, 1), net.numOutputs
    x = np.vstack(given[:inputs]).T if net.numInputs else np.empty((STEPS, 0))
    first, last = (np.hstack([[], *(each.ravel("F") for each in side)]) for side in (given[inputs:], results[outputs:]))
    return net, np.ascontiguousarray(x), np.vstack(results[:outputs]).T, first, last


def assert_same(got, expected):
    assert_allclose(got, expected, rtol=1e-9, atol=1e-9)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("c")
    for number, name in enumerate(NETS):
        genFunction(case(name)[0], folder / f"net{number}.c", ShowLinks="no")
    (folder / "all.c").write_text("".join(f'#include "net{number}.c"\n' for number in range(len(NETS))))
    strict = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"]
    command = [COMPILER, *strict, "-shared", "-fPIC", "all.c", "-o", "all.so", "-lm"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
    assert not run.returncode, run.stderr
    return ctypes.CDLL(str(folder / "all.so"))


@pytest.mark.skipif(not COMPILER, reason="gcc is not installed")
@pytest.mark.parametrize("name", NETS)
def test_c_agrees_with_sim(name, library):
    _, x, expected, first, last = case(name)
    function, y, state = getattr(library, f"net{list(NETS).index(name)}"), np.zeros(expected.shape), first.copy()
    for sample, result in zip(x, y):
        function(sample.ctypes, result.ctypes, *([state.ctypes] if len(state) else []))
    assert_same(y, expected)
    assert_same(state, last)


@pytest.mark.parametrize("name", NETS)
def test_onnx_agrees_with_sim(name, tmp_path):
    onnx, runtime = pytest.importorskip("onnx"), pytest.importorskip("onnxruntime")
    net, x, expected, first, last = case(name)
    genFunction(net, tmp_path / "f.onnx")
    onnx.checker.check_model(str(tmp_path / "f.onnx"), full_check=True)
    session = runtime.InferenceSession(tmp_path / "f.onnx")
    if not len(first):
        assert_same(session.run(["y"], {"x": x})[0], expected)
        return
    state = np.array([first, first])
    for sample, wanted in zip(x, expected):
        y, state = session.run(None, {"state": state} | ({"x": np.array([sample, sample])} if len(sample) else {}))
        assert_same(y, [wanted, wanted])
    assert_same(state[1], last)


def table(path, start, count):
    sheet = openpyxl.load_workbook(path, data_only=True)["Model"]
    cells = (
        list(sheet.iter_rows(2, min_col=start + 1, max_col=start + count, values_only=True)) if count else [[]] * STEPS
    )
    return np.array([[np.nan if isinstance(each, str) else each for each in row] for row in cells], float)


@pytest.fixture(scope="module")
def workbooks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbooks")
    for number, name in enumerate(NETS):
        genFunction(case(name)[0], folder / f"{number}.xlsx", ShowLinks="no")
    return folder


@pytest.mark.parametrize("name", NETS)
def test_a_workbook_stores_its_values(name, workbooks):
    net, x, expected, *_ = case(name)
    path = workbooks / f"{list(NETS).index(name)}.xlsx"
    edges = np.cumsum(net.structure.input_sizes)[:-1]
    steps = [part[:, None] for sample in table(path, 0, x.shape[1]) for part in np.split(sample, edges)]
    given = Cell(steps, (net.numInputs, STEPS)) if net.numInputs else arguments(net, 1)[0]
    assert_same(table(path, x.shape[1], expected.shape[1]), np.vstack(rows(sim(net, given))).T)
    if net.structure.input_sizes == (3,):
        cells = openpyxl.load_workbook(path)["Model"][1][:3]
        assert [(each.value, each.data_type) for each in cells] == [
            (n.replace("\x07", " "), "s") for n in AWKWARD_NAMES
        ]


@pytest.fixture(scope="module")
def recalculated(workbooks, tmp_path_factory):
    """Each workbook after other inputs were typed in, and LibreOffice worked it out."""
    folder = tmp_path_factory.mktemp("typed")
    for name in RECALCULATED:
        number, (_, x, _, first, _) = list(NETS).index(name), case(name)
        book = openpyxl.load_workbook(workbooks / f"{number}.xlsx")
        sheet = book["Model"]
        for (row, column), value in np.ndenumerate(x):
            sheet.cell(row + 2, column + 1).value = None if np.isnan(value) else value
        for cell, value in zip([each for each in sheet[1] if " at t-" in each.value], first):
            sheet.cell(2, cell.column).value = value
        book.save(folder / f"{number}.xlsx")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [OFFICE, profile, "--headless", "--convert-to", "xlsx", "--outdir", "done", *folder.glob("*.xlsx")]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=300)
    return folder / "done"


@pytest.mark.skipif(not OFFICE, reason="LibreOffice is not installed")
@pytest.mark.parametrize("name", RECALCULATED)
def test_libreoffice_agrees_with_sim(name, recalculated):
    _, x, expected, *_ = case(name)
    assert_same(table(recalculated / f"{list(NETS).index(name)}.xlsx", x.shape[1], expected.shape[1]), expected)


def test_a_net_too_wide_for_a_sheet_is_refused(tmp_path):
    x = np.arange(6000.0)
    with pytest.raises(NNToolboxError, match="a sheet has 16,384"):
        genFunction(newgrnn(x, x), tmp_path / "f.xlsx")
    assert not list(tmp_path.iterdir())
