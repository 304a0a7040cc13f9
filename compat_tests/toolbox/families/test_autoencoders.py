"""Autoencoders and their stacks."""

import runpy

import numpy as np
import pytest
from numpy.testing import assert_allclose

from nntoolbox import (
    Cell,
    NNToolboxError,
    configure,
    confusion,
    decode,
    defaultderiv,
    encode,
    generateFunction,
    load,
    network,
    num5deriv,
    patternnet,
    plotWeights,
    save,
    stack,
    train,
    trainAutoencoder,
    trainSoftmaxLayer,
)

X = np.random.default_rng(0).random((2, 40))
X = np.vstack([X, X.sum(axis=0), 5 * X[0] + 3])
T = np.array([X[0] > 0.5, X[0] <= 0.5], float)


def logistic(n):
    return 1 / (1 + np.exp(-n))


def test_training_lowers_the_documented_loss():
    options = {"L2WeightRegularization": 0.01, "SparsityRegularization": 4, "SparsityProportion": 0.2}
    autoenc = trainAutoencoder(X, 3, DecoderTransferFunction="purelin", ScaleData=False, MaxEpochs=30, **options)
    hidden = logistic(autoenc.EncoderWeights @ X + autoenc.EncoderBiases)
    copied, means = autoenc.DecoderWeights @ hidden + autoenc.DecoderBiases, hidden.mean(axis=1)
    loss = np.square(X - copied).sum() / 40
    loss += 0.01 / 2 * (np.square(autoenc.EncoderWeights).sum() + np.square(autoenc.DecoderWeights).sum())
    loss += 4 * np.sum(0.2 * np.log(0.2 / means) + 0.8 * np.log(0.8 / (1 - means)))
    assert_allclose(encode(autoenc, X), hidden)
    assert_allclose(decode(autoenc, hidden), copied)
    settled = trainAutoencoder(X, 3, DecoderTransferFunction="purelin", ScaleData=False, **options)
    assert_allclose(encode(settled, X).mean(axis=1), 0.2, atol=0.05)
    assert_allclose(encode(trainAutoencoder(X, 3, SparsityRegularization=100), X).mean(axis=1), 0.05, atol=0.01)
    net = network(autoenc)
    assert_allclose(defaultderiv("dperf_dwb", net, X, X), num5deriv("dperf_dwb", net, X, X), atol=1e-8)
    assert train(net, X, X, nargout=2)[1].perf[0] == pytest.approx(loss)


def test_scaled_data_comes_back_in_its_units(tmp_path):
    autoenc = trainAutoencoder(X, 6, "MaxEpochs", 200, "SparsityRegularization", 0, "L2WeightRegularization", 1e-5)
    assert np.mean(np.square(autoenc.predict(X) - X)) < 0.01
    save(tmp_path / "a.mat", a=autoenc)
    assert_allclose(load(tmp_path / "a.mat").a.predict(X), autoenc.predict(X))
    generateFunction(autoenc, tmp_path / "copied.py")
    assert_allclose(runpy.run_path(str(tmp_path / "copied.py"))["copied"](X), autoenc.predict(X))


def test_images_stay_images():
    images = Cell([each.reshape(2, 2, order="F") for each in X.T])
    autoenc = trainAutoencoder(images, 4, "MaxEpochs", 5)
    assert_allclose(encode(autoenc, images), encode(autoenc, X))
    assert_allclose(autoenc.predict(images)[3], network(autoenc)(X)[:, 2].reshape(2, 2, order="F"))
    assert_allclose(autoenc.predict(images[3]), decode(autoenc, encode(autoenc, images))[3])
    assert plotWeights(autoenc).axes[0].images[0].get_array().shape == (7, 7, 3)


@pytest.mark.parametrize("last", [trainSoftmaxLayer, lambda x, t: configure(patternnet(2), x, t)])
def test_a_stack_gives_what_its_parts_give(last):
    first = trainAutoencoder(X, 3, "MaxEpochs", 30)
    second = trainAutoencoder(encode(first, X), 2, "MaxEpochs", 30)
    features = encode(second, encode(first, X))
    classifier = last(features, T)
    net = stack(first, second, classifier)
    assert_allclose(net(X), classifier(features), atol=1e-9)
    assert_allclose(stack(first, second)(X), features)
    net.divideFcn, net.trainParam.epochs = "", 200
    assert confusion(T, train(net, X, T)(X)) < 0.2
    with pytest.raises(NNToolboxError, match="part 2 takes 4"):
        stack(second, first)
