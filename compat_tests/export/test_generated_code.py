"""`genFunction`'s files against `sim`: the .m in Octave, and the .py with NumPy alone."""

import ast
import runpy
import shutil
import subprocess
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose

import nntoolbox as nn
from compat_tests.saved_support import CONSTRUCTORS, RANGES, T, X, awkward, processed, with_random_weights
from nntoolbox import Cell, NNToolboxError, genFunction, load, save, sim
from nntoolbox.toolbox.catalog.layers import TRANSFERS, WEIGHT_FUNCTIONS
from nntoolbox.toolbox.catalog.processes import PROCESSES

OCTAVE = shutil.which("octave-cli") or shutil.which("octave")
needs_octave = pytest.mark.skipif(not OCTAVE, reason="GNU Octave is not installed")
HOSTILE_NAME = "网\n\"\"\"\r%{\n'); error('ran'); raise SystemExit # coding: rot13\\"


def with_functions(transfer="tansig", weight="dotprod"):
    net = nn.newff(RANGES, [3], [transfer])
    net.inputWeights[1, 1].weightFcn = weight
    net.name = HOSTILE_NAME
    return with_random_weights(net)


NETS = {
    **{name: make for name, make in CONSTRUCTORS.items() if "without" not in name and "nothing" not in name},
    **{name: partial(with_functions, transfer=name) for name in TRANSFERS},
    **{name: partial(with_functions, weight=name) for name, each in WEIGHT_FUNCTIONS.items() if not each.filter_length},
    **{name: partial(processed, [name], [name], awkward(X), awkward(T)) for name in PROCESSES},
    "chain": lambda: processed(["fixunknowns", "removeconstantrows", "mapstd", "processpca"], [], awkward(X)),
}
STEPS = 5


def arguments(net, samples):
    """Cells for X, Xi and Ai. One input of a net without delays is unknown."""
    random = np.random.default_rng(1)

    def cell(parts, steps):
        items = [random.uniform(-2, 2, (part.size, samples)) for _ in range(steps) for part in parts]
        return Cell(items, (len(parts), steps))

    x = cell(net.inputs, STEPS)
    if not (net.numInputDelays or net.numLayerDelays or "boxdist" in repr(net.structure.connections)):
        x[1][0, 0] = np.nan
    return x, cell(net.inputs, net.numInputDelays), cell(net.layers, net.numLayerDelays)


def rows(cell):
    """Each row of a cell as one matrix."""
    return [np.hstack([np.atleast_2d(each) for each in row]) for row in cell.array if len(row)]


def matrix_call(net):
    """The arguments of the matrix form, and the results that `sim` gives for them."""
    x, xi, ai = arguments(net, 1)
    y, xf, af = sim(net, x, xi, ai, nargout=3)

    def needed(cell, weights):
        is_read = [any(not isinstance(w, np.ndarray) and w.delays.any() for w in each) for each in weights.array.T]
        return [state for state, keep in zip(rows(cell), is_read) if keep]

    given = [*(rows(x) or [STEPS]), *needed(xi, net.inputWeights), *needed(ai, net.layerWeights)]
    return given, [*rows(y), *needed(xf, net.inputWeights), *needed(af, net.layerWeights)]


def assert_close(got, expected):
    assert len(got) == len(expected)
    for mine, theirs in zip(got, expected):
        assert np.atleast_2d(mine).shape == theirs.shape
        assert_allclose(np.atleast_2d(mine), theirs, rtol=1e-9, atol=1e-9)


@pytest.mark.parametrize("name", NETS)
def test_python_agrees_with_sim(name, tmp_path):
    net, path = NETS[name](), tmp_path / "model.py"
    genFunction(net, path)
    imports = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Import | ast.ImportFrom)]
    assert {getattr(node, "module", node.names[0].name) for node in imports} == {"numpy"}
    given, expected = matrix_call(net)
    results = runpy.run_path(str(path))["model"](*given)
    assert_close(results if isinstance(results, tuple) else [results], expected)


@pytest.fixture(scope="module")
def octave_results(tmp_path_factory):
    """For each net, what Octave gave and what `sim` did, from one run of Octave."""
    folder, calls, expected = tmp_path_factory.mktemp("generated"), [], {}
    for number, (name, make) in enumerate(NETS.items()):
        net = make()
        genFunction(net, folder / f"cells{number}", "ShowLinks", "no")
        genFunction(net, folder / f"matrices{number}.m", "MatrixOnly", "yes", "ShowLinks", "no")
        cells, (matrices, results) = arguments(net, 2), matrix_call(net)
        stacked = np.vstack(list(cells[0][:, 1])) if net.numInputs else np.zeros((0, 2))
        calls += [(f"cells{number}", cells, 3), (f"cells{number}", [stacked], 1)]
        calls += [(f"matrices{number}", matrices, len(results))]
        expected[name] = (sim(net, *cells, nargout=3), [sim(net, stacked)], results)
    save(folder / "calls.mat", calls=Cell([Cell([name, Cell(given), count]) for name, given, count in calls]))
    script = """load calls.mat; results = cell(size(calls));
        for k = 1:numel(calls), c = calls{k}; r = cell(1, c{3}); [r{:}] = feval(c{1}, c{2}{:}); results{k} = r; end
        save -v7 results.mat results"""
    run = subprocess.run([OCTAVE, "--norc", "--eval", script], cwd=folder, capture_output=True, text=True, timeout=120)
    assert (folder / "results.mat").exists(), run.stderr
    results = list(load(folder / "results.mat").results)
    return {name: (results[3 * at : 3 * at + 3], expected[name]) for at, name in enumerate(NETS)}


@needs_octave
@pytest.mark.parametrize("name", NETS)
def test_octave_agrees_with_sim(name, octave_results):
    (cells, *others), (expected_cells, *expected_others) = octave_results[name]
    for got, expected in zip(cells, expected_cells):
        assert got.shape == expected.shape
        assert_close(got, expected)
    for got, expected in zip(others, expected_others):
        assert_close(got, expected)


def test_the_python_function_checks_its_input(tmp_path):
    net = CONSTRUCTORS["feedforwardnet"]()
    genFunction(net, tmp_path / "模型.py")
    function = runpy.run_path(str(tmp_path / "模型.py"))["模型"]
    assert_allclose(function([1, 2, 3]), net([1, 2, 3]), strict=True)
    with pytest.raises(ValueError, match="3 row"):
        function(X.T)


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("my net.m", "cannot name a function"),
        ("1st.py", "cannot name a Python function"),
        ("tansig.m", "needs that name"),
        ("np.py", "needs that name"),
        ("b1.py", "needs that name"),
        ("f.java", "ends in .m, .py, .c"),
        ("tanh.c", "C needs that name"),
        ("模型.c", "cannot name a C function"),
    ],
)
def test_a_name_that_would_not_run_is_refused(file, message, tmp_path):
    with pytest.raises(NNToolboxError, match=message):
        genFunction(CONSTRUCTORS["fitnet"](), tmp_path / file)
    assert not list(tmp_path.iterdir())


def test_the_file_has_a_default_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    genFunction(CONSTRUCTORS["narxnet closed"](), "MatrixOnly", "yes")
    heading = "function [y1, xf1, af2] = neural_function(x1, xi1, ai2)"
    assert (tmp_path / "neural_function.m").read_text("utf-8").startswith(heading)


def test_a_net_that_cannot_be_written_is_refused(tmp_path):
    with pytest.raises(NNToolboxError, match="no sizes"):
        genFunction(nn.fitnet(), tmp_path / "f.m")
    nn.register_transfer("sine", np.sin, lambda n, a: np.cos(n))
    with pytest.raises(NNToolboxError, match="cannot write the function 'sine'"):
        genFunction(with_functions("sine"), tmp_path / "f.m")
