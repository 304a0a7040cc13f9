"""Competitive layers, maps and LVQ."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox
from compat_tests.support import SHARED, needs_shared
from compat_tests.toolbox.training.test_linear_rules import call, steps
from nntoolbox import (
    Struct,
    adapt,
    compet,
    competlayer,
    configure,
    dist,
    getwb,
    gridtop,
    hextop,
    ind2vec,
    init,
    initcon,
    learncon,
    learnsomb,
    linkdist,
    load,
    lvqnet,
    mandist,
    minmax,
    negdist,
    newc,
    newlvq,
    newsom,
    rand,
    randi,
    randn,
    revert,
    rng,
    save,
    selforgmap,
    train,
    tritop,
    vec2ind,
)
from nntoolbox.errors import InvalidValueError, NNToolboxWarning, TooLargeError

CENTRES = np.array([[0.0, 4, 0, 4], [0, 0, 4, 4]])


def clusters(each=15):
    return np.tile(CENTRES, each) + 0.3 * randn(2, 4 * each), np.tile([1.0, 2, 3, 4], each)


def draw_clusters(centres, points, deviation):
    return np.hstack([centre[:, None] + deviation * randn(len(centre), points) for centre in centres])


@needs_shared
def test_a_whole_matlab_session_from_its_start():
    saved = load(SHARED / "data/networks/v9_som_competlayer.mat")
    x = draw_clusters(saved.centers, 8, 0.4)
    assert_allclose(x, saved.X, atol=1e-12)
    net = competlayer(6)
    net.trainParam.epochs = 50
    assert_allclose(getwb(train(net, x)), getwb(saved.net), atol=1e-9)
    assert_allclose(train(selforgmap([3, 3]), x).IW[1, 1], saved.net_hex.IW[1, 1], atol=1e-9)
    rand(1, 48)  # The session took these for something that it did not save.
    x = draw_clusters(saved.centers3, 6, 0.8)
    assert_allclose(x, saved.X3, atol=1e-12)
    assert_allclose(train(selforgmap([4, 4]), x).IW[1, 1], saved.net3.IW[1, 1], atol=1e-9)


@needs_shared
@pytest.mark.parametrize(("name", "data", "size"), [("net_hex", "X", [3, 3]), ("net3", "X3", [4, 4])])
def test_a_map_is_laid_out_as_in_matlab(name, data, size):
    matio = pytest.importorskip("matio")
    saved = matio.load_from_mat(SHARED / "data/networks/v9_som_competlayer.mat")
    fields = saved[name].properties["any"][0, 0]
    net = configure(selforgmap(size), saved[data])
    assert_allclose(net.layers[1].positions, fields["layers"][0, 0][0, 0]["positions"], atol=1e-14)
    assert_array_equal(net.layers[1].distances, fields["layers"][0, 0][0, 0]["distances"])
    assert_allclose(net.IW[1, 1], fields["revertProps"][0, 0]["IW"][0, 0], atol=1e-12)


@needs_shared
def test_prototypes_are_shared_out_as_in_matlab():
    saved = load(SHARED / "data/networks/lvq_digits.mat").net
    classes = np.repeat(np.arange(1, 11), saved.outputs[2].processSettings[1].classRatios.ravel().astype(int))
    assert_array_equal(configure(lvqnet(243), rand(1, len(classes)), ind2vec(classes)).LW[2, 1], saved.LW[2, 1])
    assert_allclose(init(saved).IW[1, 1], revert(saved).IW[1, 1])
    assert_array_equal(init(saved).LW[2, 1], saved.LW[2, 1])


@pytest.mark.parametrize(("topology", "neighbours"), [(gridtop, 4), (hextop, 6), (tritop, 3)])
def test_each_topology_has_its_neighbours(topology, neighbours):
    for size in (6, 13):  # Small and large maps take different routes.
        assert (linkdist(topology(size, size)) == 1).sum(axis=0).max() == neighbours
        assert linkdist(topology(size, size)).max() < 3 * size


def test_topologies():
    assert_array_equal(gridtop(2, 3), [[0, 1, 0, 1, 0, 1], [0, 0, 1, 1, 2, 2]])
    assert_array_equal(linkdist(gridtop([12, 12])), mandist(gridtop(12, 12)))
    solid = hextop(3, 4, 2)
    assert np.sort(dist(solid), axis=0)[1] == pytest.approx(1)
    net = selforgmap([8, 5], "topologyFcn", "randtop", distanceFcn="dist")
    assert_allclose(net.layers[1].distances, dist(net.layers[1].positions))
    assert_array_equal(net.copy().layers[1].positions, net.layers[1].positions)
    net.layers[1].topologyFcn = "gridtop"
    net.layers[1].dimensions = [2, 3]
    assert_array_equal(net.layers[1].positions, gridtop(2, 3))


@pytest.mark.parametrize(
    "make", [lambda x: competlayer(4, 0.1), lambda x: newc(minmax(x), 4, 0.1), lambda x: newsom(x, [2, 2])]
)
def test_clusters_are_found(make):
    x, classes = clusters()
    net = make(x)
    net.trainParam.epochs = min(net.trainParam.epochs, 120 if net.trainFcn == "trainbu" else 30)
    found = vec2ind(train(net, x)(x))
    assert len(set(found)) == len(set(zip(found, classes))) == 4


def test_a_sequential_map_orders_itself(capsys):
    x = rand(1, 100)
    net = newsom([[0, 1]], [8])
    net.trainParam.epochs = 20
    gaps = np.diff(train(net, x).IW[1, 1].ravel())
    assert (gaps > 0.04).all() or (gaps < -0.04).all()
    assert capsys.readouterr().out == "TRAINR, Epoch 0/20\nTRAINR, Epoch 20/20\nTRAINR, Maximum epoch reached.\n\n"


@pytest.mark.parametrize("make", [lambda x: lvqnet(8, 0.1), lambda x: newlvq(minmax(x), 8, [0.5, 0.5], 0.1)])
def test_lvq_learns_exclusive_or(make):
    x, classes = clusters()
    t = ind2vec(np.where(np.isin(classes, (1, 4)), 1, 2))
    [net, tr] = train(make(x), x, t)
    assert_array_equal(net(x), t)
    assert tr.perf[-1] == 0


@pytest.mark.parametrize("learnFcn", ["learnk", "learnis", "learnlv1", "learnlv2", "learnsom"])
def test_training_applies_the_rule_as_a_direct_call_does(learnFcn):
    x, t = rand(2, 30), ind2vec(randi(2, 1, 30))
    net = newlvq([[0, 1], [0, 1]], 6, [0.5, 0.5], 0.1)
    net.layers[1].topologyFcn, net.layers[1].distanceFcn = "hextop", "linkdist"
    net.inputWeights[1, 1].learnFcn = learnFcn
    net.IW[1, 1] = start = w = rand(6, 2)
    state, classes, rule = [], net.LW[2, 1], getattr(nntoolbox, learnFcn)
    for p, target in zip(steps(x), steps(t)):
        n = negdist(w, p)
        verdicts = classes.T @ (target - classes @ compet(n))
        change, state = call(rule, W=w, P=p, N=n, A=compet(n), gA=verdicts, D=net.layers[1].distances, LS=state)
        w = w + change
    assert not np.allclose(w, start)
    assert_allclose(adapt(net, steps(x), steps(t)).IW[1, 1], w)


def test_the_batch_map_equals_its_direct_call():
    x = rand(3, 50) + 1e7
    net = configure(selforgmap([4, 3]), x)
    net.trainParam.epochs = 1
    rng(1)
    change, _ = call(learnsomb, W=net.IW[1, 1], P=x, A=net(x), D=net.layers[1].distances)
    rng(1)
    assert_allclose(train(net, x).IW[1, 1], net.IW[1, 1] + change, rtol=1e-13)


def test_conscience_favours_the_neurons_that_lose():
    change, _ = call(learncon, W=initcon(2), A=[1, 0], LP=Struct(lr=0.5))
    assert_allclose(np.e / (initcon(2) + change), [[0.75], [0.25]])


@pytest.mark.parametrize("make", [selforgmap, competlayer])
def test_samples_with_unknowns_are_left_out(make):
    x, _ = clusters(3)
    x[0, 2] = np.nan
    net = make(4)
    net.trainParam.epochs = 5
    [net, tr, y] = train(net, x)
    assert np.isfinite(getwb(net)).all()
    assert tr.num_epochs == 5
    assert np.isnan(y[:, 2]).all()


def test_a_map_survives_saving(tmp_path):
    net = configure(selforgmap([3, 2], 50, 2, "randtop"), rand(3, 20))
    save(tmp_path / "map.mat", net=net)
    loaded = load(tmp_path / "map.mat").net
    assert_array_equal(loaded.layers[1].positions, net.layers[1].positions)
    assert_allclose(init(loaded).IW[1, 1], net.IW[1, 1])


def test_mistakes_are_named():
    with pytest.raises(InvalidValueError, match="hextop"):
        selforgmap([2, 2], 100, 3, "hexatop")
    with pytest.raises(InvalidValueError, match="dimensions"):
        selforgmap([2, 0])
    with pytest.raises(TooLargeError):
        train(selforgmap([400, 400]), rand(2, 5))
    with pytest.raises(InvalidValueError, match="share"):
        newlvq([[0, 1]], 4, [0.5, -0.5])
    net = lvqnet(2)
    net.trainParam.epochs = 1
    with pytest.warns(NNToolboxWarning, match="ind2vec"):
        train(net, [1, 2, 3], [1, 2, 2])
    with pytest.warns(NNToolboxWarning, match="class 1 is too rare"):
        train(net, [1, 2, 3, 4], ind2vec([1, 2, 2, 2]))
