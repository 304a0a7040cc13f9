"""Gradients and JᵀJ through time, against finite differences of `sim`."""

import numpy as np
import pytest

import nntoolbox as nn
from nntoolbox import Cell
from nntoolbox.engine.dynamics import gradient, jacobian
from nntoolbox.toolbox.catalog.layers import NET_INPUTS, TRANSFERS, WEIGHT_FUNCTIONS
from nntoolbox.toolbox.training.data import Subset, read_data
from nntoolbox.toolbox.training.objectives import Objectives

# Layer weights as (to, from): delays.
WIRINGS = {
    "static": {(2, 1): [0], (3, 2): [0]},
    "delayed": {(2, 1): [0, 2], (3, 2): [1], (3, 1): [0]},
    "self loop": {(1, 1): [1, 2], (2, 1): [0], (3, 2): [0]},
    "outer loop": {(2, 1): [0], (3, 2): [0], (1, 3): [1, 3]},
    "tangle": {(1, 2): [0, 1], (2, 3): [1], (3, 1): [0, 2], (2, 2): [2], (1, 1): [1], (3, 3): [9]},
}


def custom_net(wiring, weightFcn="dotprod", netInputFcn="netsum", transferFcn="tansig", outputs=(0, 1, 1)):
    net = nn.network(2, 3)
    net.biasConnect, net.inputConnect, net.outputConnect = [1, 0, 1], [[1, 1], [0, 1], [0, 0]], outputs
    net.layerConnect = [[(to, source) in WIRINGS[wiring] for source in (1, 2, 3)] for to in (1, 2, 3)]
    net.inputs[1].size, net.inputs[2].size = 2, 1
    for number, size in enumerate([3, 2, 2], 1):
        net.layers[number].size = size
    net.layers[1].transferFcn, net.layers[2].transferFcn = transferFcn, "logsig"
    net.layers[1].netInputFcn = net.layers[3].netInputFcn = netInputFcn
    net.inputWeights[1, 1].delays, net.inputWeights[1, 1].weightFcn = [0, 2], weightFcn
    for place, delays in WIRINGS[wiring].items():
        net.layerWeights[place].delays = delays
        net.layerWeights[place].weightFcn = weightFcn
    return nn.setwb(net, np.random.default_rng(1).uniform(0.1, 0.7, net.numWeightElements))


def random_cell(sizes, steps, samples, seed):
    draw = np.random.default_rng(seed).uniform
    return Cell([draw(0.2, 1, (size, samples)) for _ in range(steps) for size in sizes], (len(sizes), steps))


def check(net, steps=6, samples=2, unknown=False):
    structure = net.structure
    X, T = random_cell([2, 1], steps, samples, 2), random_cell(structure.output_sizes, steps, samples, 3)
    Xi, Ai = random_cell([2, 1], 2, samples, 4), random_cell([3, 2, 2], net.numLayerDelays, samples, 5)
    EW = random_cell(structure.output_sizes, steps, samples, 6)
    if unknown:
        X[1, steps - 1][0, 0] = T[1, 2][0, 1] = np.nan
    data = read_data(net, X, T, EW, Xi, Ai)
    columns = np.delete(np.arange(steps * samples), 1)
    objectives = Objectives(net, data)
    objective, start = objectives.on(Subset(data, columns, columns)), objectives.start.copy()

    def errors(weights):
        y = np.block(nn.sim(objectives.net_with(weights), X, Xi, Ai).array.tolist())
        weighted = ((data.targets.stacked - y) * np.sqrt(data.weights))[:, columns]
        return weighted[~np.isnan(weighted)]

    e = errors(start)
    J = np.array([(errors(start + nudge) - errors(start - nudge)) / 2e-6 for nudge in 1e-6 * np.eye(len(start))]).T
    value, slope = objective.value_and_gradient(start)
    assert value == pytest.approx(np.mean(e**2), rel=1e-12)
    curvature, shift, units = objective.curvature(start), np.trace(J.T @ J), np.eye(len(start))
    matrix = np.linalg.inv([curvature.solve(1.0, shift, unit) for unit in units]) - shift * units
    for found, expected in [(slope, 2 * J.T @ e / len(e)), (matrix, J.T @ J)]:
        np.testing.assert_allclose(found, expected, rtol=0, atol=1e-6 * np.abs(expected).max())


@pytest.mark.parametrize("wiring", WIRINGS)
@pytest.mark.parametrize(("steps", "samples"), [(6, 2), (11, 1), (1, 4), (2, 2)])
def test_wirings(wiring, steps, samples):
    check(custom_net(wiring), steps, samples)


@pytest.mark.parametrize("wiring", WIRINGS)
@pytest.mark.parametrize(("weightFcn", "netInputFcn"), [("dotprod", "netsum"), ("dist", "netprod")])
def test_sim_follows_the_definition(wiring, weightFcn, netInputFcn):
    net = custom_net(wiring, weightFcn, netInputFcn)
    depth = net.numLayerDelays
    X, Xi, Ai = random_cell([2, 1], 5, 2, 2), random_cell([2, 1], 2, 2, 4), random_cell([3, 2, 2], depth, 2, 5)
    p, a = nn.cattimesteps(Xi, X), Ai.copy()
    for step in range(1, 6):
        for i in (2, 1, 3) if wiring == "tangle" else (1, 2, 3):
            terms = [net.b[i]] if net.b[i].size else []
            for views, weights, past, now in [(net.inputWeights, net.IW, p, 2), (net.layerWeights, net.LW, a, depth)]:
                for j in range(1, weights.shape[1] + 1):
                    if weights[i, j].size:
                        taps = np.vstack([past[j, now + step - delay] for delay in views[i, j].delays])
                        terms.append(getattr(nn, views[i, j].weightFcn)(weights[i, j], taps))
            a[i, depth + step] = getattr(nn, net.layers[i].transferFcn)(getattr(nn, net.layers[i].netInputFcn)(*terms))
    [Y, Xf, Af] = net(X, Xi, Ai)
    np.testing.assert_allclose(nn.cell2mat(Y), nn.cell2mat(a[[2, 3], range(depth + 1, depth + 6)]), rtol=1e-12)
    np.testing.assert_allclose(nn.cell2mat(Af), nn.cell2mat(a)[:, 10:].reshape(nn.cell2mat(Af).shape), rtol=1e-12)
    assert Xf == X[:, [4, 5]]


def test_elman_derivatives_take_the_context_as_given():
    X, T = random_cell([2], 8, 1, 1), random_cell([1], 8, 1, 2)
    elman = nn.newelm([[0, 1]] * 2, [3, 1])
    elman.outputConnect = [1, 1]
    context = np.hstack([np.zeros((3, 1)), nn.cell2mat(elman(X))[:3, :-1]])
    elman.outputConnect = [0, 1]
    static = nn.setwb(nn.newff([[0, 1]] * 5, [3, 1]), nn.getwb(elman))
    results = []
    for net, inputs, targets in [(elman, X, T), (static, np.vstack([nn.cell2mat(X), context]), nn.cell2mat(T))]:
        data, w = read_data(net, inputs, targets), net.weights
        objective = Objectives(net, data).on(Subset(data, np.arange(8), np.arange(8)))
        results.append([objective.gradient(w), objective.curvature(w).solve(1.0, 1.0, w)])
    np.testing.assert_allclose(*results, rtol=1e-10)


@pytest.mark.parametrize("wiring", ["static", "tangle"])
@pytest.mark.parametrize("netInputFcn", NET_INPUTS)
@pytest.mark.parametrize("weightFcn", [name for name in WEIGHT_FUNCTIONS if name != "scalprod"])  # No size fits it.
def test_weight_and_net_input_functions(wiring, weightFcn, netInputFcn):
    check(custom_net(wiring, weightFcn, netInputFcn), 4)


@pytest.mark.parametrize("transferFcn", TRANSFERS)
def test_transfer_functions(transferFcn):
    check(custom_net("self loop", transferFcn=transferFcn, outputs=(0, 0, 1)), 4)


@pytest.mark.parametrize("wiring", ["static", "delayed", "outer loop"])
def test_unknown_values_are_left_out(wiring):
    check(custom_net(wiring, outputs=(0, 0, 1)), unknown=True)


def test_fixed_weights_and_output_processing():
    net = custom_net("outer loop")
    net.layerWeights[2, 1].learn = net.biases[3].learn = False
    net.outputs[3].processFcns = ["mapminmax"]
    net.outputs[3].range = [[0, 5], [-2, 1]]
    check(net)


def test_small_blocks_give_the_same_derivatives(monkeypatch):
    monkeypatch.setattr(gradient, "BLOCK_ELEMENTS", 40)
    monkeypatch.setattr(jacobian, "BLOCK_ELEMENTS", 40)
    monkeypatch.setattr(jacobian, "_LEAST_ROWS", 12)
    check(custom_net("tangle", "dist"), 11, 3)
