"""A net carries its variables' names and its script's scaling."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import (
    NNToolboxError,
    adapt,
    cell2mat,
    con2seq,
    configure,
    emulate,
    fitnet,
    getwb,
    load,
    mapminmax,
    mapstd,
    minmax,
    narxnet,
    newff,
    newlind,
    patternnet,
    perform,
    premnmx,
    preparets,
    prestd,
    processpca,
    rng,
    save,
    train,
    unconfigure,
    with_scaling,
)
from nntoolbox.values.from_pandas import from_pandas

FRAME = pd.DataFrame(np.random.default_rng(0).random((30, 3)) * [1, 50, 9], columns=["温度", "load", "age"])
TARGET = (FRAME["温度"] * 40 + FRAME["load"] + 90).rename("strength")
X, T = FRAME.to_numpy().T, TARGET.to_numpy()[None]
SHUFFLED = FRAME.assign(note="text", strength=TARGET)[["note", "age", "strength", "温度", "load"]]


def trained(x, t, net=None):
    rng(1)
    net = net or fitnet(2)
    net.trainParam.epochs, net.trainParam.showWindow = 3, False
    return train(net, x, t)


@pytest.mark.parametrize(
    "x, t",
    [
        (FRAME, TARGET),
        (FRAME, TARGET.to_frame()),
        (FRAME.T, TARGET.to_frame().T),
        (from_pandas(FRAME), from_pandas(TARGET.to_frame())),
        (from_pandas(FRAME), T.T),
    ],
)
def test_columns_are_matched_by_name(x, t):
    net, expected = trained(x, t), trained(X, T)(X)
    assert list(net.input.variableNames) == list(FRAME)
    assert list(net.output.variableNames) == ([] if isinstance(t, np.ndarray) else ["strength"])
    for given in (X, SHUFFLED, SHUFFLED.T, from_pandas(SHUFFLED)):
        assert_allclose(net(given), expected, rtol=1e-9)
    assert_allclose(net(SHUFFLED.iloc[4]), expected[:, 4], rtol=1e-9)
    assert_allclose(net(SHUFFLED[:3]), expected[:, :3], rtol=1e-9)


def test_names_hold_in_further_training_and_scoring():
    net = trained(FRAME, TARGET)
    assert_allclose(getwb(trained(SHUFFLED, SHUFFLED, net.copy())), getwb(trained(X, T, net.copy())))
    assert_allclose(getwb(adapt(net, SHUFFLED, SHUFFLED)), getwb(adapt(net, X, T)))
    assert perform(net, SHUFFLED, net(X)) == perform(net, T, net(X))
    assert list(configure(net, FRAME[["age", "load"]], TARGET).input.variableNames) == ["age", "load"]
    assert not len(unconfigure(net).input.variableNames)


@pytest.mark.parametrize("make", [lambda x, t: newff(x, t, 2), newlind, lambda x, t: configure(fitnet(2), x, t)])
def test_constructors_learn_names(make):
    net = make(FRAME, TARGET)
    assert_allclose(net(SHUFFLED), net(X))


def test_classes_from_get_dummies_follow_the_rows_of_their_table():
    classes = pd.get_dummies((TARGET > 130).astype(int))
    assert_allclose(trained(FRAME, classes, patternnet(2))(X), trained(X, classes.to_numpy().T, patternnet(2))(X))


def test_wrong_columns_are_named():
    net = trained(FRAME, TARGET)
    with pytest.raises(NNToolboxError, match=r"no variable 'load'.*Load"):
        net(FRAME.rename(columns={"load": "Load"}))
    with pytest.raises(NNToolboxError, match="no variable"):
        net(FRAME.set_axis(list("abc"), axis=1))
    with pytest.raises(NNToolboxError, match="several variables named 'age'"):
        net(pd.concat([FRAME, FRAME["age"]], axis=1))
    with pytest.raises(NNToolboxError, match="'note' of X does not hold numbers"):
        trained(SHUFFLED, TARGET)


@pytest.mark.parametrize("columns", [None, [f"sample{at}" for at in range(30)]])
def test_a_frame_with_samples_in_columns_is_a_matrix(columns):
    x, t = pd.DataFrame(X, columns=columns), pd.DataFrame(T, columns=columns)
    assert_array_equal(trained(x, t)(x), trained(X, T)(X))


@pytest.mark.parametrize("release", ["R13", "R2009a", "R2024b"])
@pytest.mark.parametrize("scale", [mapminmax, mapstd, lambda x, nargout: mapminmax(x, 0, 1, nargout=2)])
def test_with_scaling_gives_raw_units(release, scale, tmp_path):
    (xn, ps), (tn, ts) = scale(X, nargout=2), scale(T, nargout=2)
    with emulate(release):
        net = trained(xn, tn, newff(minmax(xn), [2, 1]) if release == "R13" else newff(xn, tn, 2))
    expected = (mapstd if scale is mapstd else mapminmax)("reverse", net(xn), ts)
    whole = with_scaling(net, ps, ts)
    save(tmp_path / "net.mat", net=whole)
    assert_allclose(whole(X), expected)
    assert_allclose(load(tmp_path / "net.mat").net(X), expected)
    assert_allclose(whole.input.range, minmax(X))
    assert_allclose(with_scaling(net, ps)(X), net(xn))


def test_with_scaling_takes_classic_statistics_and_chains():
    [xn, minp, maxp, tn, mint, maxt] = premnmx(X, T)
    assert_allclose(with_scaling(newlind(xn, tn), minp, maxp, mint, maxt)(X), T)
    [xn, meanp, stdp, tn, meant, stdt] = prestd(X, T)
    assert_allclose(with_scaling(newlind(xn, tn), meanp, stdp, meant, stdt, "prestd")(X), T)
    [xn, first] = mapstd(X)
    [components, second] = processpca(xn)
    assert_allclose(with_scaling(newlind(components, T), [first, second])(X), T)
    with pytest.raises(NNToolboxError, match="gives 3 row"):
        with_scaling(newlind(xn, T), [], first)


def test_with_scaling_follows_a_feedback_loop():
    (xn, ps), (tn, ts) = mapminmax(X, nargout=2), mapminmax(T, nargout=2)
    net = narxnet([1, 2], [1, 2], 2)
    [xs, xi, ai, targets] = preparets(net, con2seq(xn), {}, con2seq(tn))
    net = configure(net, xs, targets)
    expected = mapminmax("reverse", cell2mat(net(xs, xi, ai)), ts)
    whole = with_scaling(net, ps, ts)
    [xs, xi, ai, _] = preparets(whole, con2seq(X), {}, con2seq(T))
    assert_allclose(cell2mat(whole(xs, xi, ai)), expected)
