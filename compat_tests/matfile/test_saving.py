"""`save` and `load` on files of our own: exact round trips, bad files, and nothing lost."""

import os
import pickle
import struct
import subprocess
import sys
import tracemalloc
import zlib

import numpy as np
import pandas
import pytest
import scipy.io
import scipy.sparse
from numpy.testing import assert_array_equal

import nntoolbox as nn
from compat_tests.saved_support import CONSTRUCTORS, T, X, assert_identical, awkward, processed, sequence
from nntoolbox import Cell, NNToolboxError, Struct, configure, emulate, fitnet, load, save, sim, train
from nntoolbox.matfile import Unreadable, variable_names
from nntoolbox.matfile.listing import describe_file
from nntoolbox.toolbox.catalog.processes import PROCESSES
from nntoolbox.toolbox.catalog.trainers import TRAINERS
from nntoolbox.values.struct_array import StructArray

matio = pytest.importorskip("matio", reason="mat-io has no wheel for this Python")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "网络 1.mat"


def reloaded(path, value):
    save(path, value=value)
    return load(path).value


def edited(path, change):
    """A saved net after `change` has been made to its raw fields."""
    save(path, net=CONSTRUCTORS["fitnet"](), x=1.5)
    fields = {"net": matio.load_from_mat(path)["net"], "x": 1.5}
    change(fields["net"][0, 0])
    matio.save_to_mat(path, fields, version="v7")
    return load(path)


def test_the_table_has_every_public_constructor():
    names = {name for name in nn.__all__ if name.startswith("new") or name.endswith(("net", "layer"))}
    assert names <= CONSTRUCTORS.keys()


@pytest.mark.parametrize("name", CONSTRUCTORS)
def test_every_constructor_comes_back_exactly(name, path):
    net = CONSTRUCTORS[name]()
    assert_identical(reloaded(path, net), net)


@pytest.mark.parametrize("release", ["R11", "R13", "R14SP3", "R2006a", "R2008a", "R2010b", "R2012b", "R2022a"])
def test_every_era_comes_back_exactly(release, path):
    with emulate(release):
        nets = Cell([CONSTRUCTORS[name]() for name in ("newff", "newff with data", "patternnet")])
    assert_identical(reloaded(path, nets), nets)


@pytest.mark.parametrize("name", PROCESSES)
@pytest.mark.parametrize("data", [(awkward(X), awkward(T)), (X[:2], T)], ids=["awkward", "plain"])
def test_every_processing_function_comes_back_exactly(name, data, path):
    net = processed([name], [name], *data)
    assert_identical(reloaded(path, net), net)


@pytest.mark.parametrize("trainer", [name for name in TRAINERS if not name.startswith(("trainbu", "trainru"))])
def test_records_come_back_exactly(trainer, path):
    net = nn.feedforwardnet(2, trainer)
    net.trainParam.epochs = 2
    pair = Cell(train(net, X, T, nargout=2))
    assert_identical(reloaded(path, pair), pair)


def test_the_records_of_newrb_adapt_and_maps_come_back(path):
    som = nn.selforgmap([2, 2])
    som.trainParam.epochs = 2
    adapted = nn.adapt(nn.newlin([[0, 1]], 1), Cell([1, 2]), Cell([1, 2]), nargout=6)[5]
    records = [nn.newrb(X, T, 0, 2, 3, np.nan, nargout=2)[1], adapted, train(som, X, nargout=2)[1]]
    assert_identical(reloaded(path, Cell(records)), Cell(records))


@pytest.mark.parametrize("userdata", [5.0, "甲", Struct(a=Cell([1.0, "b"])), Struct(nntoolbox=1.0), Struct(note="x")])
def test_userdata_of_any_kind_is_kept_beside_the_era(userdata, path):
    net = CONSTRUCTORS["newff"]()
    net.userdata = net.layers[1].userdata = userdata
    net.trainParam.stray = "kept"
    assert_identical(reloaded(path, net), net)


def test_a_new_process_simulates_the_same_bits(path):
    nets = {name: CONSTRUCTORS[name]() for name in ("cascadeforwardnet", "newgrnn", "layrecnet")}
    save(path, nets, x=sequence(X))
    code = "import sys, pickle, nntoolbox; S = nntoolbox.load(sys.argv[1])\n"
    code += "pickle.dump([S[name](S.x) for name in sys.argv[2:]], sys.stdout.buffer)"
    outputs = subprocess.run([sys.executable, "-c", code, path, *nets], capture_output=True, check=True).stdout
    assert_identical(Cell(pickle.loads(outputs)), Cell([net(sequence(X)) for net in nets.values()]))


VALUES = Struct(
    number=0.1, flag=True, wave=1 + 2j, single=np.float32(2), small=np.uint8(200), text="Größe 温度", blank="",
    matrix=X, cube=X.reshape(2, 3, 6), mask=X > 0, waves=X * 1j + 1, integers=np.array([[1, -2]], np.int16),
    nothing=np.empty((0, 3)), letters=np.array([list("ab "), list("cd甲")]), bare=Struct(), none=Cell(),
    cell=Cell([1.0, "a", Cell([2j]), Struct(a=X)], (2, 2)), nested=Struct({"lambda": Struct(b=np.nan), "k" * 63: 1.0}),
    people=StructArray(Cell([Struct(a=1.0), Struct(a="b")]).array), nobody=StructArray(Cell().array, ["a"]),
)  # fmt: skip


def test_values_come_back_exactly(path):
    save(path, VALUES)
    assert_identical(load(path), VALUES)
    assert variable_names(path) == list(VALUES)
    assert all(name in describe_file(path) for name in VALUES)


def test_values_come_back_exactly_beside_a_table(path):
    table, net = pandas.DataFrame({"a": [1.0, 2.0]}), CONSTRUCTORS["narxnet"]()
    save(path, VALUES, table=table, net=net)
    assert_identical(load(path, *VALUES, "net"), Struct(VALUES, net=net))
    assert load(path).table.to_pandas().equals(table)


def test_python_values_take_matlabs_forms(path):
    save(path, row=[1, 2], flat=np.arange(2.0), names=["a", "bc"], ragged=[[1], [1, 2]], none=None, lambda_={"k": 3},
         big=2**60 + 1, sparse=scipy.sparse.eye_array(2))  # fmt: skip
    row = np.array([[1.0, 2.0]])
    expected = Struct(row=row, flat=row - 1, names=Cell(["a", "bc"]), ragged=Cell([1.0, row]), none=np.empty((0, 0)),
                      lambda_=Struct(k=3.0), big=np.int64(2**60 + 1), sparse=np.eye(2))  # fmt: skip
    assert_identical(load(path), expected)


def test_versions_4_and_7_3_load(path):
    scipy.io.savemat(path, {"x": X, "s": "text"}, format="4")
    assert load(path) == {"x": X, "s": "text"}
    net = CONSTRUCTORS["narxnet"]()
    save(path, net=net, x=X)
    matio.save_to_mat(path, matio.load_from_mat(path), version="v7.3")
    assert_identical(load(path), Struct(net=net, x=X))
    path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(NNToolboxError, match="cut short"):
        load(path)


def test_names_and_patterns_choose_variables(tmp_path):
    save(tmp_path / "work", tr1=1, tr2=2, net=3)
    assert list(load(tmp_path / "work", "tr*")) == ["tr1", "tr2"]
    with pytest.raises(NNToolboxError, match=r"no variable 'nett'. Did you mean 'net'"):
        load(tmp_path / "work.mat", "nett")
    with pytest.raises(FileNotFoundError, match=r"Did you mean 'work.mat'"):
        load(tmp_path / "works.mat")


def test_a_custom_function_is_refused_by_name(path):
    def change(fields):
        fields["layers"][0, 0]["transferFcn"][0, 0] = np.array(["wavelet"])

    S = edited(path, change)
    assert S.x == 1.5 and S.net.contents.IW[1].shape == (3, 1)
    for use in (lambda: S.net(X), lambda: sim(S.net, X), lambda: S.net.IW, lambda: save(path, S)):
        with pytest.raises(NNToolboxError, match="transfer function 'wavelet'"):
            use()
    assert "wavelet" in describe_file(path)


def test_a_custom_trainer_stops_only_training(path):
    net = edited(path, lambda fields: fields.__setitem__("trainFcn", np.array(["trainpso"]))).net
    assert sim(net, X[:1]).shape == (1, 12)
    with pytest.raises(NNToolboxError, match="'trainpso'"):
        train(net, X[:1], T[:1])


def test_a_newer_format_is_refused(path):
    def change(fields):
        fields["userdata"][0, 0]["nntoolbox"]["format"][0, 0] = np.array([[2.0]])

    with pytest.raises(NNToolboxError, match=r"newer nntoolbox, in format 2.*upgrade"):
        edited(path, change).net(X)


def test_weights_that_do_not_fit_are_refused(path):
    net = edited(path, lambda fields: fields["IW"].__setitem__((0, 0), np.ones((1, 3)))).net
    assert "IW{1,1} is 1x3, but the layers need 3x1" in net.reason


def test_plot_parameters_and_variable_names_are_kept(path):
    net = configure(fitnet(2), [[1, 2], [3, 5]], [1, 2])
    net.plotParams[3].bins, net.input.variableNames, net.output.variableNames = 5, ["温度", "b"], ["y"]
    save(path, net=net)
    net = load(path).net
    assert net.plotParams[3].bins == 5
    assert (list(net.input.variableNames), list(net.output.variableNames)) == (["温度", "b"], ["y"])


def test_a_damaged_variable_does_not_stop_the_others(path):
    save(path, first=1, large=np.random.default_rng(0).random((1, 5000)), last=2)
    content = bytearray(path.read_bytes())
    content[20000:20100] = bytes(100)
    path.write_bytes(content)
    S = load(path)
    assert (S.first, S.last, type(S.large)) == (1, 2, Unreadable)
    with pytest.raises(NNToolboxError, match="large is damaged"):
        np.ones(2) + S.large


def test_a_file_cut_anywhere_gets_one_line(path):
    save(path, net=CONSTRUCTORS["fitnet"]())
    whole = path.read_bytes()
    for length in (6, 127, 129, 135, 136, 200, len(whole) - 1):
        path.write_bytes(whole[:length])
        with pytest.raises(NNToolboxError, match=r"^[^\n]*cut short or damaged[^\n]*$"):
            load(path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"1 2 3\n" * 50, "not a .mat file"),
        (bytes(500), "not a .mat file"),
        (b"\0\0\0\x18ftypmp42" + bytes(range(256)), "not a .mat file"),
        (b"\n<!DOCTYPE html>" + b" " * 200, "web page"),
        (b"# Created by Octave 8\n", "save -v7"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ],
    ids=range(7),
)
def test_a_foreign_file_gets_one_line(content, message, path):
    path.write_bytes(content)
    with pytest.raises(NNToolboxError, match=message):
        load(path)


@pytest.mark.parametrize(("matlab_class", "side", "declared"), [(6, 40000, 1000), (1, 40000, 1000), (2, 1, 2**31)])
def test_a_file_too_large_is_refused_without_unpacking(matlab_class, side, declared, path):
    save(path, small=1)
    element = struct.pack("<10I2H4s", 14, declared, 6, 8, matlab_class, 0, 5, 8, side, side, 1, 3, b"big")
    packed = zlib.compress(element + bytes(1000))
    path.write_bytes(path.read_bytes() + struct.pack("<2I", 15, len(packed)) + packed)
    tracemalloc.start()
    with pytest.raises(MemoryError, match=r"would unpack to .* the limit is 4 GB"):
        load(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**20 and load(path, "small").small == 1


def endless():
    cell = Cell([1])
    cell[1] = cell
    return cell


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"f": Struct(g=len)}, r"f\.g cannot be saved"),
        ({"_x": 1}, "cannot name a variable"),
        ({"s": {"温度": 1}}, "cannot name a field of s"),
        ({"c": endless()}, "contains itself"),
        ({"t": "\ud800"}, "not valid Unicode"),
        ("net", "each value with its name"),
    ],
    ids=range(6),
)
def test_a_failed_save_leaves_the_old_file(variables, message, path):
    save(path, x=X)
    with pytest.raises(NNToolboxError, match=message):
        save(path, variables)
    assert_array_equal(load(path).x, X)
    assert os.listdir(path.parent) == [path.name]


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(OSError, match="there is no folder"):
        save(tmp_path / "absent" / "a.mat", x=1)


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_saving_keeps_a_link_and_a_private_mode(path):
    save(path, x=1)
    path.chmod(0o600)
    link = path.with_name("link.mat")
    link.symlink_to(path)
    save(link, x=2)
    assert link.is_symlink() and load(path).x == 2 and path.stat().st_mode & 0o777 == 0o600
