import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import nntoolbox as nn
from nntoolbox.estimators import NetClassifier, NetRegressor

X = np.random.default_rng(0).uniform(-1, 1, (80, 2))
Y = np.sin(3 * X[:, 0]) + X[:, 1]


@pytest.mark.parametrize("estimator", [NetRegressor(4, epochs=30), NetClassifier(4, epochs=30)], ids=type)
def test_passes_scikit_learns_checks(estimator):
    results = check_estimator(estimator, on_skip=None)
    assert sum(each["status"] == "passed" for each in results) > 40


def test_works_in_a_pipeline_and_a_grid_search():
    model = make_pipeline(StandardScaler(), NetRegressor(trainFcn="trainbr", epochs=50, random_state=0))
    search = GridSearchCV(model, {"netregressor__hidden": [1, 5]}, cv=3).fit(X, Y)
    assert search.best_params_ == {"netregressor__hidden": 5}
    assert search.best_score_ > 0.99


def test_a_seed_gives_the_net_that_rng_gives_and_leaves_both_global_streams_alone():
    before = np.random.get_state()[1].copy()
    fitted = NetRegressor([3, 2], epochs=5, random_state=7).fit(X, Y)
    assert round(nn.rand(), 4) == 0.8147
    assert np.array_equal(np.random.get_state()[1], before)
    nn.rng(7)
    net = nn.fitnet([3, 2])
    net.divideParam = {"trainRatio": 0.85, "testRatio": 0}
    net.trainParam.epochs = 5
    assert np.array_equal(nn.getwb(nn.train(net, X.T, Y)), nn.getwb(fitted.net_))


@pytest.mark.parametrize("trainer", ["trainscg", "trainlm", "trainbr"])
def test_classifies_iris_with_probabilities(trainer):
    x, t = nn.iris_dataset(nargout=2)
    fitted = NetClassifier(4, trainFcn=trainer, epochs=50, random_state=1).fit(x.T, t.argmax(axis=0))
    assert fitted.score(x.T, t.argmax(axis=0)) > 0.93
    assert np.allclose(fitted.predict_proba(x.T).sum(axis=1), 1)
