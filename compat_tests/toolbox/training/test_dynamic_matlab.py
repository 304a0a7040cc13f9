"""Dynamic networks against MATLAB's published examples and the files that its users saved."""

import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn
from compat_tests.support import SHARED, needs_shared, read_columns
from nntoolbox import Cell, NNToolboxWarning, cell2mat, con2seq


def saved(name):
    return nn.load(SHARED / "data/networks" / f"{name}.mat")


def linear_filter(weights, has_bias):
    net = nn.network(1, 1, has_bias, 1, 0, 1)
    net.inputs[1].size = net.layers[1].size = 1
    net.inputWeights[1, 1].delays = range(len(weights))
    net.IW[1, 1] = weights
    return net


def test_e2_sequences_and_concurrent_samples():
    net = linear_filter([1, 2], False)
    assert cell2mat(net(Cell([1, 2, 3, 4]))).tolist() == [[1, 4, 7, 10]]
    with pytest.warns(NNToolboxWarning, match="con2seq"):
        assert net([1, 2, 3, 4]).tolist() == [1, 2, 3, 4]
    Y = net(Cell([[1, 4], [2, 3], [3, 2], [4, 1]]))
    assert [y.tolist() for y in Y] == [[[1, 4]], [[4, 11]], [[7, 8]], [[10, 5]]]


def test_e7_delay_states():
    [Y, Pf] = nn.sim(linear_filter([7, 8, 9], True), Cell([3, 4, 5, 6]), Cell([1, 2]))
    assert (cell2mat(Y).tolist(), cell2mat(Pf).tolist()) == ([[46, 70, 94, 118]], [[5, 6]])


def test_e14_hopfield():
    net = nn.newhop([[1, -1], [-1, 1]])
    assert_allclose(net.LW[1, 1], [[0.6925, -0.4694], [-0.4694, 0.6925]], atol=5e-5)
    assert_allclose(net.b[1], 0, atol=1e-14)


@needs_shared
def test_r5_narnet_run():
    nn.rand(1, 868511)
    net = nn.narnet(range(1, 26), 4)
    net.divideParam.trainRatio, net.divideParam.valRatio, net.divideParam.testRatio = 0.75, 0.15, 0.10
    [X, Xi, Ai, T] = nn.preparets(net, {}, {}, con2seq(read_columns("nar_series")["y"]))
    [net, tr] = nn.train(net, X, T, Xi, Ai)
    weights = read_columns("nar_trainlm_weights")
    assert (tr.best_epoch, tr.num_epochs) == (11, 17)
    assert_allclose(nn.getwb(nn.revert(net)).ravel(), weights["initial"], rtol=0, atol=1e-13)
    assert_allclose(nn.getwb(net).ravel(), weights["final"], rtol=0, atol=2e-6)  # Quoted as 1e-6, to one digit.


@needs_shared
def test_a_saved_forecast_from_preparets_to_the_closed_loop():
    s = saved("nar_open_closed")
    [Xs, Xi, Ai, Ts] = nn.preparets(s.net, {}, {}, con2seq(s.T))
    [Y, Xf, Af] = s.net(Xs, Xi, Ai)
    [netc, Xic, Aic] = nn.closeloop(s.net, Xf, Af)
    forecast = netc(Cell(shape=(0, 50)), Xic, Aic)
    for name, found in {"Xs": Xs, "Xi": Xi, "Ts": Ts, "Y": Y, "Xf": Xf, "Aic": Aic, "y2": forecast}.items():
        assert found.shape == s[name].shape
        assert_allclose(cell2mat(found), cell2mat(s[name]), rtol=0, atol=1e-12, err_msg=name)
    assert (Ai.shape, Af.shape, Xic.shape) == (s.Ai.shape, s.Af.shape, s.Xic.shape)
    assert outline(netc) == outline(s.netc)
    assert_array_equal(nn.getwb(netc), nn.getwb(s.netc))
    assert_allclose(cell2mat(s.nets(s.xs, s.xis, s.ais)), s.y, rtol=0, atol=1e-12)


def outline(net):
    structure, settings = net.structure, net.settings
    ports = [*structure.inputs, *structure.output_ports]
    return (
        settings.name.removesuffix(" - Closed Loop"),  # Scripts add that themselves.
        [settings.derivFcn, settings.divideFcn, settings.divideMode, settings.plotFcns],
        [(port.name, port.feedback, port.feedbackDelay, port.feedbackMode) for port in ports],
        [(layer.name, layer.transferFcn, layer.initFcn) for layer in structure.layers],
        {key: (each.delays, each.learnFcn) for key, each in structure.connections.items()},
    )


@needs_shared
@pytest.mark.parametrize(
    ("file", "name", "make"),
    [
        ("nar_open_closed", "net", lambda: nn.narnet(range(1, 6), 20)),
        ("nar_open_closed", "netc", lambda: nn.narnet(range(1, 6), 20, "closed")),
        ("nar_open_closed", "nets", lambda: nn.removedelay(nn.narnet())),
        ("narx_open_br", "netbest", nn.narxnet),
        ("narx_closed_br", "netcbest", lambda: nn.closeloop(nn.narxnet())),
        ("v7_elman", "net", lambda: nn.elmannet(1)),
    ],
)
def test_constructors_build_what_matlab_saved(file, name, make):
    assert outline(make()) == outline(saved(file)[name])
