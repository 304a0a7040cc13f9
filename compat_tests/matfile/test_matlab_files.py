"""Files that MATLAB saved, from 2006 on: they load, simulate, replay their training and can be saved again."""

import json
from functools import cache, reduce

import numpy as np
import pytest
import scipy.io
from numpy.testing import assert_allclose, assert_array_equal

from compat_tests.saved_support import assert_identical
from compat_tests.support import SHARED, needs_shared
from nntoolbox import Cell, Network, getwb, load, perform, revert, save, setwb, sim, train
from nntoolbox.matfile import variable_names
from nntoolbox.matfile.listing import describe_file
from nntoolbox.toolbox.training.record import TrainingRecord

pytestmark = needs_shared
FOLDER = SHARED / "data/networks"
MANIFEST = json.loads((FOLDER / "manifest.json").read_text("utf-8")) if SHARED.is_dir() else []
# This run amplifies rounding. Moving its first weights by one unit in the last place moves the last epoch
# that agrees between 13 and 22, so the manifest's 17 to 24 belong to one order of summing.
ROUNDING_HORIZONS = {"ff_scg_wine.mat": 13}


def each(key=None):
    pairs = [(entry["file"], item) for entry in MANIFEST for item in (entry.get(key, []) if key else [entry])]
    return pytest.mark.parametrize(("file", "entry"), pairs, ids=[file for file, _ in pairs])


@cache
def workspace(file):
    return load(FOLDER / file)


def variable(file, name):
    return reduce(getattr, name.split("."), workspace(file))


def data(file, entry, role):
    value = variable(file, entry[role])
    return value.T if entry["transposed"][role] else value


def numbers(value):
    return np.block([list(map(np.atleast_2d, row)) for row in value.array]) if isinstance(value, Cell) else value


@each()
def test_every_net_loads_and_simulates(file, entry):
    assert list(workspace(file)) == variable_names(FOLDER / file)
    for name, facts in entry["nets"].items():
        net = variable(file, name)
        assert isinstance(net, Network), net
        assert [f"{layer.size} {layer.transferFcn}" for layer in net.layers] == facts["layers"]
        assert (net.trainFcn, net.performFcn) == (facts["trainFcn"] or "", facts["performFcn"] or "")
        assert "Neural Network" in repr(net)
        if net.numInputs and net.inputs[1].size:
            x = Cell([np.array(port.range)[:, :1].clip(-9, 9) for port in net.inputs], (net.numInputs, 1))
            assert np.isfinite(numbers(sim(net, x))).all()


@each()
def test_the_whole_workspace_survives_saving(file, entry, tmp_path):
    save(tmp_path / "copy.mat", workspace(file))
    assert_identical(load(tmp_path / "copy.mat"), workspace(file))


@each("checks")
def test_outputs_agree_with_matlab(file, entry):
    x = data(file, entry, "input") if entry["input"] else Cell(shape=(0, entry["timesteps"]))
    states = [variable(file, entry[name]) if name in entry else [] for name in ("xi", "ai")]
    y = sim(variable(file, entry["net"]), x, *states)
    assert_allclose(numbers(y), numbers(data(file, entry, "output")), rtol=0, atol=1e-9)


@each("tr")
def test_training_replays(file, entry):
    trained, recorded, replay = variable(file, entry["net"]), variable(file, entry["tr"]), entry["replay"]
    assert type(recorded) is TrainingRecord
    assert (recorded.num_epochs, recorded.best_epoch) == (entry["num_epochs"], entry["best_epoch"])
    net = revert(trained)
    net.divideFcn = "divideind"
    net.divideParam = {name: recorded[name] for name in ("trainInd", "valInd", "testInd")}
    net.trainParam.showCommandLine = False
    [net, tr] = train(net, data(file, entry, "input"), data(file, entry, "target"))
    for name, last in replay["last_epoch_within_rel_1e_6"].items():
        last = min(last, ROUNDING_HORIZONS.get(file, last))
        assert_allclose(tr[name][: last + 1], recorded[name][: last + 1], rtol=1e-6, err_msg=name)
    if replay["last_epoch_within_rel_1e_6"]["perf"] == recorded.num_epochs:
        assert (tr.num_epochs, tr.best_epoch) == (recorded.num_epochs, recorded.best_epoch)
        assert_allclose(getwb(net), getwb(trained), rtol=0, atol=1e-6)


def test_gradient_descent_reaches_the_saved_weights():
    S = workspace("linear_gd.mat")
    net = S.net.copy()
    net.IW[1, 1], net.b[1] = S.weights, S.bias
    assert_allclose(getwb(train(net, S.P2, S.matrizTargetOutputs)), getwb(S.net), rtol=0, atol=1e-12)


def test_the_perceptron_reaches_the_saved_weights():
    S = workspace("perceptron_segments.mat")
    net = setwb(S.net1, 0 * getwb(S.net1))
    assert_array_equal(getwb(train(net, S.p, S.t)), getwb(S.net1))


def test_a_version_6_net_trains_further():
    net = workspace("v6_newff_lm.mat").net.copy()
    x, t = net.input.exampleInput, net.output.exampleOutput
    net.divideFcn, net.trainParam.epochs, net.trainParam.goal = "", 2, 0
    assert perform(net, t, train(net, x, t)(x)) < perform(net, t, net(x))


@pytest.mark.parametrize(
    ("file", "name", "release"),
    [
        ("v4_pnn.mat", "net2", "R14"),
        ("v6_newff_lm.mat", "net", "R2009b"),
        ("v6_newff_bottleneck.mat", "ga_net", "R2010a"),
        ("v7_elman.mat", "net", "R2012a"),
        ("fitnet_lm_chemical.mat", "net", "R2022b"),
        ("v9_fitnet.mat", "net", "R2024b"),
    ],
)
def test_the_era_follows_the_version_and_date(file, name, release):
    assert variable(file, name).era.release == release


def layout(value):
    """Field names in order, shapes and classes. MATLAB leaves `initSettings` stale when a layer is resized."""
    if value.dtype.names:
        own = [name for name in value.dtype.names if name not in ("nntoolbox", "initSettings")]
        return [(name, layout(value[name][0, 0])) for name in own]
    if value.dtype == object:
        return value.shape, [each is None or layout(each) for each in value.flat]
    return (value.shape, value.dtype.kind) if value.size else "empty"


@pytest.mark.parametrize(("file", "name"), [("fitnet_lm_chemical.mat", "net"), ("patternnet_scg_mse.mat", "net"),
    ("narx_open_br.mat", "netbest"), ("narx_closed_br.mat", "netcbest")])  # fmt: skip
def test_a_saved_object_has_matlabs_layout(file, name, tmp_path):
    save(tmp_path / "ours.mat", {name: variable(file, name)})
    ours, theirs = (scipy.io.loadmat(path, mat_dtype=True)[name] for path in (tmp_path / "ours.mat", FOLDER / file))
    assert ours.classname == "network"
    assert layout(ours) == layout(theirs)


def test_without_mat_io_the_rest_still_loads(monkeypatch):
    monkeypatch.setattr("nntoolbox.matfile.problems.find_spec", lambda name: None)
    S = load(FOLDER / "v9_som_competlayer.mat")
    assert_array_equal(S.testX, workspace("v9_som_competlayer.mat").testX)
    for net in (S.net, S.net3, load(FOLDER / "v7_opaque_layers.mat").net):
        with pytest.raises(NotImplementedError, match=r"need mat-io.*pip install --upgrade mat-io"):
            net(S.testX)
    assert load(FOLDER / "v6_newff_lm.mat").net.layers[1].size == 5


def test_show_finds_a_net_inside_a_struct():
    text = describe_file(FOLDER / "patternnet_app_export.mat")
    assert all(word in text for word in ("net.Network:", "softmax", "mapminmax", "trainscg"))
