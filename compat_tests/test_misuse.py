"""Right calls run, wrong calls and assignments give our own errors, no write is lost, and huge work is refused."""

import contextlib
import inspect
import pickle
import random

import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_array_equal

import nntoolbox as nn
from compat_tests.misuse import PUBLIC, arrays_in, error_of, raw_error, right_calls, views, wrong_calls, wrong_values
from nntoolbox import NNToolboxError
from nntoolbox.errors import TooLargeError
from nntoolbox.runtime import memory


@pytest.mark.parametrize("name", PUBLIC)
def test_wrong_calls(name, tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    calls = list(wrong_calls(name, tmp_path))  # This runs the example, so refusing every call fails here.
    arguments, keywords = calls[0]  # The first right call, with an option that no function has.
    if name not in ("register_trainer", "run_script", "save"):  # Their keywords are the caller's own names.
        is_bare = not hasattr(PUBLIC[name], "__wrapped__")  # Then Python itself refuses the keyword.
        assert isinstance(error_of(PUBLIC[name], *arguments, **keywords), TypeError if is_bare else NNToolboxError)
        calls = [(arguments, keywords) for arguments, keywords in calls if "nonsense" not in keywords]
    if not request.config.getoption("--every-wrong-call"):
        is_slow = PUBLIC[name].__module__.startswith(("nntoolbox.plots", "nntoolbox.tuning", "nntoolbox.imaging"))
        calls = calls[:3] + random.Random(name).sample(calls, min(len(calls), 2 if is_slow else 40))
    for arguments, keywords in calls:
        assert raw_error(PUBLIC[name], *arguments, **keywords) is None, (arguments, keywords)
        plt.close("all")


def test_a_wrong_call_is_shown_the_right_one():
    with pytest.raises(NNToolboxError, match=r"'wb'.*net = setwb\(net, wb\)"):
        nn.setwb(nn.fitnet())
    with pytest.raises(NNToolboxError, match="Did you mean 'hiddenSizes'"):
        nn.fitnet(hidensizes=3)


def test_errors_in_the_users_own_function_are_left_alone():
    with pytest.raises(TypeError, match="unsupported operand") as caught:
        PUBLIC["sweep"](lambda size: size + None, [1, 2, 3], [1, 2, 3], size=[1])
    assert not isinstance(caught.value, NNToolboxError)


@pytest.mark.parametrize("name", PUBLIC)
def test_functions_look_like_themselves(name):
    function = PUBLIC[name]
    assert function.__name__ == name and pickle.loads(pickle.dumps(function)) is function
    assert "args" not in inspect.signature(function).parameters


@pytest.mark.parametrize("name", [name for name in PUBLIC if "plots" not in PUBLIC[name].__module__])
def test_arguments_are_neither_changed_nor_shared(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    function = PUBLIC[name]
    for arguments, keywords in right_calls(name, tmp_path):
        arguments = tuple(map(as_doubles, arguments))
        given = list(arrays_in(arguments))
        before = [each.tobytes() for each in given]
        for options in [{"nargout": n} for n in range(1, 7)] if hasattr(function, "counts_outputs") else [{}]:
            with contextlib.suppress(NNToolboxError):
                results = arrays_in(function(*arguments, **keywords | options))
                assert not any(np.shares_memory(result, each) for result in results for each in given)
        assert [each.tobytes() for each in given] == before


def as_doubles(value):
    """Lists are copied at the door, so only arrays could be changed or shared."""
    if isinstance(value, nn.Cell):
        return nn.Cell(map(as_doubles, value), value.shape)
    with contextlib.suppress(ValueError, TypeError):
        return np.array(value, float, ndmin=2) if isinstance(value, list) else value
    return value


@pytest.mark.parametrize("make", [nn.Cell, nn.Struct, nn.Network, nn.mapminmax.apply, nn.fitnet()])
def test_wrong_values_for_classes_and_methods(make):
    for value in wrong_values():
        assert raw_error(make, value) is None, value


def test_wrong_indices():
    for value in wrong_values():
        for container in (nn.Cell([1, 2]), nn.Struct(a=1), trained().IW, trained().layers, trained().trainParam):
            assert raw_error(container.__getitem__, value) is None, value
            assert raw_error(container.__setitem__, value, 1) is None, value


X, T = [[0, 1, 2, 3], [1, 0, 0, 1]], [0, 1, 1, 2]


def trained():
    net = nn.newff(X, T, 2)
    net.trainParam.epochs = 1
    return net


def use(net):
    """Whatever was accepted must then work, or be refused in our own words."""
    for action in (str, nn.init, lambda net: net(X), lambda net: nn.train(net, X, T)):
        assert raw_error(action, net) is None


@pytest.mark.parametrize("part", range(6))
def test_wrong_assignments(part):
    original, values = trained(), wrong_values()
    for name in views(original)[part].property_names.values():
        if getattr(type(views(original)[part]), name)._write and not name.startswith("example"):
            net = original.copy()
            setattr(views(net)[part], name, getattr(views(original)[part], name))  # Its own value is always right.
            assert net(X).shape == (1, 4)
        for value in values:
            net = original.copy()
            try:
                setattr(views(net)[part], name, value)
            except NNToolboxError:
                assert (net.structure, net.settings) == (original.structure, original.settings), (name, value)
                assert_array_equal(net.weights, original.weights)
            else:
                net.update(trainParam={**net.settings.trainParam, "epochs": 1})
                use(net)


def test_rules_that_cannot_apply():
    net = nn.lvqnet(2)
    net.inputWeights[1, 1].learnFcn = "learnwh"
    with pytest.raises(NNToolboxError, match="layer 1 is hidden"):
        nn.train(net, X, nn.ind2vec([1, 2, 1, 2]))
    net = nn.selforgmap([2])
    net.inputWeights[1, 1].delays = []
    with pytest.raises(NNToolboxError, match="no weights"):
        nn.train(net, X)


@pytest.mark.parametrize(
    ("write", "has_effect"),
    [
        ("net.divideParam.trainInd[0] = 4", "net.divideParam.trainInd[0] == 4"),
        ("net.inputs[1].range[0, 0] = -5", "net.inputs[1].processSettings[-1].xmin[0, 0] == -5"),
        ("net.inputs[1].range *= 2", "net.inputs[1].range[0, 1] == 6"),
        ("net.inputs[1].range[:, 1] += 1", "net.inputs[1].range[0, 1] == 4"),
        ("net.biasConnect.fill(0)", "net.numWeightElements == 6"),
        ("net.IW[1, 1] *= 0", "np.ptp(net(X)) == 0"),
        ("net.IW[1, 1].fill(0)", "np.ptp(net(X)) == 0"),
        ("net.IW[1, 1].T[:] = 0", "np.ptp(net(X)) == 0"),
        ("net.inputWeights[1, 1].delays += 1", "net.numInputDelays == 1"),
        ("net.userdata.a.b = 2", "net.userdata.a.b == 2"),
        ("net.userdata.a.runs.append(2)", "net.userdata.a.runs == [1, 2]"),
        ("net.userdata.a.inner.name = 'x'", "net.userdata.a.inner.name == 'x'"),
        ("net.trainParam.mine[0] = 5", "net.trainParam.mine[0] == 5"),
        ("net.inputs[1].range.T[0, 0] = 1", None),
        ("net.inputs[1].range[0][0] = 1", None),
        ("net.inputs[1].range.flat[0] = 1", None),
        ("np.copyto(net.inputs[1].range, 0)", None),
        ("net.layers[1].range[0, 0] = 1", None),
        ("net.b.T[1] = [0, 0]", None),
        ("net.revert.b[2] = 0", None),
        ("net.weights = np.zeros(9)", None),
        ("del net.trainParam.mu", None),
    ],
)
def test_no_write_is_lost(write, has_effect):
    net = trained()
    net.divideFcn = "divideind"
    net.divideParam.trainInd, net.trainParam.mine = [1, 2], [1, 2]
    net.userdata.a = nn.Struct(b=1, runs=[1], inner=nn.fitnet())
    net(X)
    twin, names = net.copy(), {"net": net, "np": np, "X": X}
    before = pickle.dumps(twin)
    if has_effect:
        exec(write, names)
        assert eval(has_effect, names)
    else:
        with pytest.raises((NNToolboxError, ValueError)):
            exec(write, names)
    assert pickle.dumps(twin) == before


@pytest.mark.parametrize(
    "work",
    [
        "sim(newff(minmax(x), [1, 3000]), x)",
        "train(fitnet(3000), x, x)",
        "train(fitnet(30000, 'trainscg'), x, x)",
        "train(timedelaynet([1], 3000, 'trainscg'), con2seq(x), con2seq(x))",
        "train(selforgmap([60, 60]), x)",
        "best_of(fitnet(300, 'trainscg'), x[:, :5], x[:, :5], starts=10_000)",
        "newrbe(x, x)",
        "newlind(x.T, x.T)",
        "gsubtract(x, x.T)",
        "softmax('dn', x.T)",
        "negdist('dp', x.T, x)",
        "learnh([], x.T, x.T, 0.1)",
    ],
)
def test_work_too_large_for_the_computer(work, monkeypatch):
    monkeypatch.setattr(memory, "MEMORY_LIMIT", 2**26)
    with pytest.raises(TooLargeError, match=r"would need [\d.]+ GB.*limit is 0.1 GB\. \w"):
        eval(work, {**PUBLIC, "x": nn.rand(1, 5000)})
