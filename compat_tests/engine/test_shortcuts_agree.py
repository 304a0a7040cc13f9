"""Each quicker way gives what the plain way gives."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from threadpoolctl import threadpool_limits

import nntoolbox as nn
from nntoolbox.engine import matrix_products
from nntoolbox.engine.objective import Objective
from nntoolbox.engine.optimisers import backtracking
from nntoolbox.engine.parallel import map_parts, single_threaded_blas
from nntoolbox.engine.rules import correction, in_turn, learner


@pytest.mark.parametrize("transfer", ["tansig", "logsig", "poslin"])
def test_leaping_saves_passes_and_changes_no_bit(transfer, monkeypatch):
    x = nn.rand(6, 80)
    net = nn.newff(nn.minmax(x), [4, 6], [transfer, "logsig"], "trainoss")
    net.trainParam = {"epochs": 300, "show": np.nan}
    passes, evaluate = [], Objective.value_and_gradient
    monkeypatch.setattr(Objective, "value_and_gradient", lambda *given: passes.append(1) or evaluate(*given))
    leapt, leaping_passes = nn.train(net, x, x), len(passes)
    monkeypatch.setattr(backtracking, "_leap", lambda *_: None)
    assert_array_equal(nn.getwb(nn.train(net, x, x)), nn.getwb(leapt))
    assert leaping_passes < len(passes) - leaping_passes


@pytest.mark.parametrize("samples", [300, 512, 1001])
@pytest.mark.parametrize(("rows", "columns"), [(65, 32), (33, 64), (210, 66), (3, 2), (0, 5), (5, 0), (40, 900)])
def test_products_in_parts(rows, columns, samples, monkeypatch):
    left, right, matrix = nn.randn(rows, samples), nn.randn(columns, samples), nn.randn(rows, columns)
    each, summed = np.full((rows, samples + 3), np.nan)[:, :samples], np.full((rows, columns), np.nan)
    with single_threaded_blas:
        monkeypatch.setattr(single_threaded_blas, "has_small_kernels", True)
        matrix_products.run(matrix_products.for_each_sample(matrix, right, each))
        matrix_products.run(matrix_products.summed_over_samples(left, right, summed))
    assert_allclose(each, matrix @ right, atol=1e-11)
    assert_allclose(summed, left @ right.T, atol=1e-11)


@pytest.mark.parametrize(("spread", "offset"), [(0.3, 0), (0.3, 1e6), (0.02, 0), (0.003, 0), (1e-5, 0), (1e-9, 0)])
def test_a_large_generalized_regression(spread, offset):
    x, t = nn.rand(3, 700) + offset, nn.rand(2, 700)
    asked = np.hstack([x[:, :300], nn.rand(3, 300) + offset])
    weights = np.exp(-np.log(2) / spread**2 * np.square(x[:, :, None] - asked[:, None]).sum(axis=0))
    expected = t @ weights / np.maximum(weights.sum(axis=0), 5e-324)
    net = nn.newgrnn(x, t, spread)
    assert_allclose(net(asked), expected, rtol=1e-11)
    with threadpool_limits(1):
        alone = net(asked)
    assert_array_equal(net(asked), alone)
    asked[0, 0] = np.nan
    assert_array_equal(np.isnan(net(asked)[0]), np.arange(600) == 0)


@pytest.mark.parametrize("design", [nn.newgrnn, nn.newpnn])
@pytest.mark.parametrize("spread", [5, 0.5, 0.1, 0.031, 0.01])
@pytest.mark.parametrize("far", [0, 1000])
def test_many_samples_at_once_give_what_each_gives_alone(design, spread, far):
    """On a grid, with exact ties, activations that underflow and, if `far`, clusters far from the middle."""
    x, asked = (nn.randi(4, 3, count) + far * nn.randi(2, 1, count) for count in (90, 400))
    asked[:, ::2] += nn.rand(3, 200) / 4
    net = design(x, nn.ind2vec(nn.randi(3, 1, 90)), spread)
    assert_allclose(net(asked), np.hstack([net(each) for each in np.hsplit(asked, 400)]), rtol=1e-11, atol=1e-15)


@pytest.mark.parametrize("design", [nn.newrb, nn.newrbe, nn.newgrnn])
def test_radial_nets_find_variables_by_name(design):
    frame = pd.DataFrame(nn.rand(12, 3), columns=["a", "b", "y"])
    net = design(frame[["a", "b"]], frame["y"])
    assert_array_equal(net(frame[["y", "b", "a"]]), net(frame[["a", "b"]].to_numpy().T))


@pytest.mark.parametrize("design", [nn.newrb, nn.newrbe])
def test_radial_nets_leave_out_samples_with_nan(design):
    with pytest.warns(nn.NNToolboxWarning, match="left out"):
        net = design([1, np.nan, 3, 4], [1, 2, np.nan, 5])
    assert_array_equal(nn.getwb(net), nn.getwb(design([1, 4], [1, 5])))
    with pytest.warns(nn.NNToolboxWarning), pytest.raises(nn.NNToolboxError, match="every sample"):
        design([1, np.nan], [np.nan, 2])


@pytest.mark.parametrize("failing", range(4))
def test_an_error_in_any_part_reaches_the_caller(failing):
    def work(part):
        np.tanh(np.ones(300_000))
        return 1 // (part - failing)

    with threadpool_limits(2), single_threaded_blas:
        with pytest.raises(ZeroDivisionError):
            map_parts(work, range(4))
        assert map_parts(abs, [-1, -2, -3]) == [1, 2, 3]


COMPETITIONS = {
    "layer": lambda x: nn.competlayer(4),
    "no bias": lambda x: nn.newsom(nn.minmax(x), [3, 2], "hextop", "linkdist", 0.9, 70),
    "lvq": lambda x: nn.lvqnet(6, 0.1),
    "lvq2": lambda x: nn.lvqnet(6, 0.1, "learnlv2"),
}


@pytest.mark.parametrize("kind", COMPETITIONS)
def test_one_loop_learns_as_the_general_rules_do_and_compiled_to_the_same_bits(kind, monkeypatch):
    x = nn.randn(9, 40)
    data = [x, nn.ind2vec(1 + (x[0] > 0) + (x[1] > 1))] if "lvq" in kind else [x]
    net = nn.configure(COMPETITIONS[kind](x), *data)
    net.trainParam = {"epochs": 4, "show": np.nan}

    def learnt():
        nn.rng(1)
        adapted, outputs = nn.adapt(net, *map(nn.con2seq, data), nargout=2)
        return np.concatenate([nn.getwb(nn.train(net, *data)), nn.getwb(adapted), nn.cell2mat(outputs)], axis=None)

    monkeypatch.setattr(in_turn.presenter, "turns", 0)
    plain = learnt()
    assert in_turn.presenter.turns == 5 * 40
    monkeypatch.setattr(in_turn.presenter, "turns", 10**9)
    assert_array_equal(learnt(), plain)
    monkeypatch.setattr(learner, "is_competition", lambda stages: False)
    assert_allclose(learnt(), plain, rtol=1e-10, atol=1e-12)


def with_fixed_bias(net):
    net.biases[1].learn = False
    return net


CORRECTIONS = {
    "learnp": lambda ranges: nn.newp(ranges, 3),
    "learnpn": lambda ranges: nn.newp(ranges, 3, "hardlim", "learnpn"),
    "hardlims": lambda ranges: nn.newp(ranges, 3, "hardlims"),
    "fixed bias": lambda ranges: with_fixed_bias(nn.newp(ranges, 3)),
    "learnwh": lambda ranges: nn.newlin(ranges, 3, 0, 0.01),
}


def corrected(kind, x):
    """The weights and outputs after some epochs in random order, and after `adapt`."""
    nn.rng(1)
    t = np.array([x[0] > x[1], x[2] * x[3] > 0, x[4] > 0], float)
    t = 2 * t - 1 if kind == "hardlims" else t
    t[2, 7] = 0.5  # A step can never give this.
    net = CORRECTIONS[kind](nn.minmax(x))
    net.trainFcn = "trainr"
    net.trainParam = {"epochs": 4, "show": np.nan}
    adapted, outputs = nn.adapt(net, nn.con2seq(x), nn.con2seq(t), nargout=2)
    return np.concatenate([nn.getwb(nn.train(net, x, t)), nn.getwb(adapted), nn.cell2mat(outputs)], axis=None)


@pytest.fixture(params=[3, 4], ids=["side by side", "neuron by neuron"])
def either_way(request, monkeypatch):
    monkeypatch.setattr(correction, "_MANY_NEURONS", request.param)


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("kind", CORRECTIONS)
def test_a_lone_layer_learns_as_the_general_rules_do(kind, monkeypatch):
    x = nn.randn(9, 300)
    monkeypatch.setattr(in_turn.presenter, "turns", 0)
    quick = corrected(kind, x)
    assert in_turn.presenter.turns
    monkeypatch.setattr(learner, "is_correction", lambda stages: False)
    assert_allclose(quick, corrected(kind, x), rtol=1e-10, atol=1e-12)


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("kind", CORRECTIONS)
def test_compiling_changes_no_bit_where_rounding_decides_a_tie(kind, monkeypatch):
    x = (nn.randi(3, 40, 600) - 2) / 10
    monkeypatch.setattr(in_turn.presenter, "turns", 0)
    plain = corrected(kind, x)
    monkeypatch.setattr(in_turn.presenter, "turns", 10**9)
    assert_array_equal(corrected(kind, x), plain)


LAYOUT_JOBS = {
    "newrbe": lambda x, t: nn.newrbe(x, t, 3)(x),
    "newrb": lambda x, t: nn.newrb(x, t, 0, 3, 20, np.inf)(x),
    "newgrnn": lambda x, t: nn.newgrnn(x, t)(x),
    "newlind": lambda x, t: nn.newlind(x, t)(x),
    "dist": lambda x, t: nn.dist(x[:, :5].T, x[:, :40]),
    "mapstd": lambda x, t: nn.mapstd(x),
    "processpca": lambda x, t: nn.processpca(x),
    "maxlinlr": lambda x, t: nn.maxlinlr(x),
    "train": lambda x, t: nn.train(nn.fitnet(2), x, t)(x),
    "unscaled sim": lambda x, t: nn.sim(nn.newff(nn.minmax(x), [1, 2]), x),
    "map": lambda x, t: nn.train(nn.selforgmap([2, 2], 3), x).IW[1, 1],
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("job", LAYOUT_JOBS)
def test_the_layout_in_memory_changes_no_bit(job):
    x, t = nn.randn(11, 150), nn.randn(2, 150)
    results = []
    for laid_out in (np.ascontiguousarray, np.asfortranarray, lambda a: np.repeat(a.T, 2, axis=1)[:, ::2].T):
        nn.rng(0)
        results.append(LAYOUT_JOBS[job](laid_out(x), laid_out(t)))
    assert_array_equal(results[1:], [results[0]] * 2)
