"""The fitted models, against well-known results for Fisher's irises, scikit-learn and closed forms."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import matlab as m
from nntoolbox import rng
from nntoolbox.errors import NNToolboxError
from nntoolbox.values.categorical import Categorical
from nntoolbox.values.cell import Cell
from nntoolbox.values.struct import Struct
from nntoolbox.values.table import Table
from nntoolbox.values.texts import column_cell

IRIS = pytest.importorskip("sklearn.datasets").load_iris()
X, Y = IRIS.data, IRIS.target[:, None] + 1.0
SPECIES = column_cell(IRIS.target_names[IRIS.target].tolist())
A, B = X[:, :3], X[:, 3:]  # For regressions.
FEW = {"NumLearningCycles": 5}


def test_the_iris_tree_has_matlabs_rules(capsys):
    tree = m.fitctree(X, SPECIES)
    tree.view()
    assert capsys.readouterr().out.strip().splitlines()[1:] == [
        "1  if x3<2.45 then node 2 elseif x3>=2.45 then node 3 else setosa",
        "2  class = setosa",
        "3  if x4<1.75 then node 4 elseif x4>=1.75 then node 5 else versicolor",
        "4  if x3<4.95 then node 6 elseif x3>=4.95 then node 7 else versicolor",
        "5  class = virginica",
        "6  if x4<1.65 then node 8 elseif x4>=1.65 then node 9 else versicolor",
        "7  class = virginica",
        "8  class = versicolor",
        "9  class = virginica",
    ]
    assert m.resubLoss(tree) == pytest.approx(0.02)
    assert tree.PruneList.ravel().tolist() == [4, 0, 3, 2, 0, 1, 0, 0, 0]
    assert m.resubLoss(tree.prune("Level", 2)) == pytest.approx(0.04)
    assert m.predictorImportance(tree)[0, :2].tolist() == [0, 0]
    assert m.ClassificationTree.fit(X, Y, "MaxNumSplits", 2).NumNodes == 5
    assert_allclose(m.predict(tree, [5, 3, np.nan, 1], nargout=2)[1], [[1 / 3] * 3])
    assert_allclose(m.margin(tree, X[::50], Cell(["setosa", "versicolor", "virginica"]))[:, 0], [1, 1, 44 / 46])
    losses, _, leaves, best = m.cvloss(tree, "Subtrees", "all")
    assert_allclose(losses[3:, 0], [1 / 3, 2 / 3])
    assert leaves.ravel().tolist() == [5, 4, 3, 2, 1] and best <= 2


def test_a_regression_tree_splits_small_steps_on_a_large_offset():
    x, y = 1e9 + np.arange(20.0)[:, None] / 1000, 1e-9 * (np.arange(20)[:, None] > 6)
    tree = m.RegressionTree.fit(x, y)
    assert_allclose(m.resubPredict(tree), y, atol=1e-20)
    assert_allclose(m.predict(m.fitrtree(x, y), x[:1], "Subtrees", [0, 1]), [[0, y.mean()]], atol=1e-20)


@pytest.mark.parametrize(
    ("fit", "options", "errors"),
    [
        (m.fitcdiscr, {}, 3),
        (m.ClassificationDiscriminant.fit, {"DiscrimType": "quadratic"}, 3),
        (m.fitcnb, {}, 6),
        (m.fitcknn, {"NumNeighbors": 5}, 5),
        (m.ClassificationKNN.fit, {}, 0),
        (m.fitcecoc, {}, 1),
        (m.fitcecoc, {"Learners": m.templateDiscriminant()}, 3),
        (m.fitcecoc, {"Learners": m.templateNaiveBayes()}, 6),
        (m.fitcecoc, {"Learners": m.templateKNN(), "Coding": "onevsall"}, 0),
    ],
)
def test_iris_errors(fit, options, errors):
    assert m.loss(fit(X, SPECIES, **options), X, SPECIES) == pytest.approx(errors / 150)


def test_densities_are_those_of_the_textbook():
    from scipy.stats import multivariate_normal

    groups = X.reshape(3, 50, 4)
    covariances = np.array([np.cov(each.T) for each in groups])
    cases = [
        (m.fitcdiscr(X, Y), [covariances.mean(0)] * 3),
        (m.NaiveBayes.fit(X, Y), covariances * np.eye(4)),
        (m.fitcdiscr(X, Y, "DiscrimType", "quadratic"), covariances),
    ]
    for model, own in cases:
        densities = np.array([multivariate_normal(each.mean(0), c).pdf(X) for each, c in zip(groups, own)]).T
        assert_allclose(m.predict(model, X, nargout=2)[1], densities / densities.sum(1, keepdims=True), atol=1e-10)
    _, _, _, logs, terms = m.classify(X, X, Y, "quadratic")
    assert_allclose(logs[:, 0], np.log(densities.mean(1)))
    pair = terms.array[1, 2]
    assert_allclose(
        pair.const + X @ pair.linear[:, 0] + (X @ pair.quadratic * X).sum(1), np.log(densities[:, 1] / densities[:, 2])
    )
    assert m.classify(X[:, :2], X[:, :2], SPECIES, nargout=2)[1] == pytest.approx(0.2)
    assert m.resubLoss(m.fitcnb(X[:, :2], Y, "DistributionNames", "kernel", "Kernel", "box")) == pytest.approx(
        0.2067, abs=1e-4
    )


def test_neighbours_break_ties_as_asked():
    x, y = np.array([[0.0], [1.0], [5.0]]), np.array([[2.0], [1.0], [1.0]])
    assert m.predict(m.fitcknn(x, y, "NumNeighbors", 2), 0.2) == 1
    assert m.knnclassify(0.2, x, y, 2) == 2
    weighed = m.fitcknn(x, y, "NumNeighbors", 2, "DistanceWeight", "inverse")
    assert_allclose(m.predict(weighed, 0.2, nargout=2)[1], [[0.2, 0.8]])


def test_svms_have_matlabs_kernels_and_defaults():
    from sklearn.svm import SVC, SVR

    x, y = X[50:], Y[50:]
    z = (x - x.mean(0)) / x.std(0, ddof=1)
    kernels = {"linear": {}, "rbf": {"gamma": 0.25}, "polynomial": {"gamma": 0.25, "coef0": 1}}
    for name, settings in kernels.items():
        model = m.fitcsvm(x, y, "KernelFunction", name, "Standardize", True, "KernelScale", 2 if settings else 1)
        wanted = SVC(kernel=name.removesuffix("nomial"), **settings).fit(z, y.ravel()).decision_function(z)
        assert_allclose(m.predict(model, x, nargout=2)[1], wanted[:, None] * [-1, 1], atol=5e-3)
    wanted = SVR(gamma=1, C=1.5 / 1.349, epsilon=1.5 / 13.49).fit(A, B.ravel()).predict(A)
    assert_allclose(m.predict(m.fitrsvm(A, B, "KernelFunction", "gaussian"), A)[:, 0], wanted, atol=2e-3)
    linear = m.fitcsvm(x, y)
    assert_allclose(x @ linear.Beta + linear.Bias, m.predict(linear, x, nargout=2)[1][:, 1:])
    for fit in (m.fitPosterior, m.fitSVMPosterior):
        chances = m.predict(fit(linear), x, nargout=2)[1]
        assert chances[:50, 0].mean() > 0.85 and chances[50:, 1].mean() > 0.85
    rbf = m.fitcecoc(X, Y, "Learners", m.templateSVM("KernelFunction", "rbf"), "FitPosterior", True)
    assert (m.predict(rbf, X, nargout=4)[3].argmax(1) == IRIS.target).mean() > 0.95


@pytest.mark.parametrize("labels", [Y, Y > 1, SPECIES, m.string(SPECIES), Categorical.of(SPECIES), m.char(SPECIES)])
def test_labels_come_back_in_their_class(labels):
    assert m.isequal(m.predict(m.compact(m.fitcknn(X, labels)), X), labels)


def test_tables_formulas_and_categories():
    table = Table([X[:, 2:3], SPECIES, B], ["length", "kind", "width"])
    means = np.repeat(B.reshape(3, 50).mean(1), 50)[:, None]
    assert_allclose(m.predict(m.fitrtree(table, "width ~ kind"), table), means)
    model = m.fitctree(table, "kind")
    assert list(model.PredictorNames) == ["length", "width"]
    assert m.loss(model, table) == m.loss(model, table, "kind") == pytest.approx(0.02)


def test_priors_costs_and_missing_values():
    x, y = np.zeros((4, 1)), np.array([[1.0], [1], [1], [2]])
    assert m.predict(m.fitctree(x, y), 0) == 1
    assert m.predict(m.fitctree(x, y, "Prior", [0.4, 0.6]), 0) == 2
    assert m.predict(m.fitctree(x, y, "Cost", [[0, 1], [4, 0]]), 0) == 2
    assert m.fitrsvm(np.vstack([A, [np.nan, 1, 1], [1, 1, 1]]), np.vstack([B, 1, np.nan])).NumObservations == 150


def test_cross_validation_is_that_done_by_hand():
    folds = m.cvpartition(Y, "KFold", 3)
    wanted = np.zeros((150, 1))
    for fold in (1, 2, 3):
        held = m.test(folds, fold).ravel()
        wanted[held] = m.predict(m.fitcnb(X[~held], Y[~held]), X[held])
    for model in (m.fitcnb(X, Y, "CVPartition", folds), m.crossval(m.fitcnb(X, Y), "CVPartition", folds)):
        assert_array_equal(m.kfoldPredict(model), wanted)
        assert m.kfoldLoss(model) == pytest.approx(np.mean(wanted != Y))
    share = m.crossval("mcr", X, Y, "Predfun", lambda a, b, c: m.fitcnb(a, b).predict(c), "Partition", folds)
    assert share == pytest.approx(model.kfoldLoss("Mode", "individual").mean())
    assert m.crossval(lambda a, b: [len(a), len(b)], X, "KFold", 3).tolist() == [[100, 50]] * 3
    assert np.isfinite(m.kfoldPredict(m.fitrtree(A, B, "Holdout", 0.2))).sum() == 30


def test_a_search_finds_a_better_scale():
    rng(1)
    options = {"KernelFunction": "rbf", "KernelScale": 1e-3}
    search = {
        "OptimizeHyperparameters": "auto",
        "HyperparameterOptimizationOptions": Struct(MaxObjectiveEvaluations=12, Verbose=0),
    }
    assert m.fitcsvm(X[50::2], Y[50::2], **options, **search).loss(X[51::2], Y[51::2]) < 0.2


def test_a_forest_is_its_trees_and_repeats_with_the_seed():
    rng(1)
    forest = m.TreeBagger(20, A, B, "Method", "regression", "OOBPred", "on", "minleaf", 3)
    each = np.hstack([m.predict(tree, A) for tree in forest.Trees])
    mean, deviation = m.predict(forest, A)
    assert_allclose(np.hstack([mean, deviation]).T, [each.mean(1), each.std(1, ddof=1)], atol=1e-12)
    unseen = (each * forest.OOBIndices).sum(1) / forest.OOBIndices.sum(1)
    assert_allclose(m.oobPredict(forest)[:, 0], unseen)
    assert m.oobError(forest)[-1, 0] == pytest.approx(np.mean((unseen - B[:, 0]) ** 2))
    assert forest.OOBPermutedPredictorDeltaError.argmax() == 2
    rng(1)
    assert_array_equal(m.TreeBagger(20, A, B, Method="regression", MinLeafSize=3).predict(A), mean)
    assert m.predict(m.TreeBagger(10, X, Y), X[:1]) == Cell(["1"])


def test_ensembles():
    from sklearn.ensemble import GradientBoostingRegressor

    stumps = m.fitensemble(A, B, "LSBoost", 10, "Tree")
    peer = GradientBoostingRegressor(n_estimators=10, learning_rate=1, max_depth=1, min_samples_leaf=5, init="zero")
    assert_allclose(m.predict(stumps, A)[:, 0], peer.fit(A, B.ravel()).predict(A))
    options = {"NumLearningCycles": 20, "Learners": m.templateTree("MaxNumSplits", 2)}
    for method in ("LogitBoost", "GentleBoost", "AdaBoostM1", "AdaBoostM2", "RUSBoost"):
        losses = m.resubLoss(m.fitcensemble(X[50:], Y[50:], "Method", method, **options), "Mode", "cumulative")
        assert losses[-1, 0] <= 0.02 < losses[0, 0]
    rng(1)
    bag = m.fitrensemble(A, B, "Method", "Bag", "NumLearningCycles", 20)
    assert m.resubLoss(bag) < m.oobLoss(bag) < 0.1
    assert m.oobPermutedPredictorImportance(bag).argmax() == m.predictorImportance(bag).argmax() == 2


def test_a_gaussian_process_is_scikit_learns():
    from sklearn.gaussian_process import GaussianProcessRegressor, kernels

    x, y = A[::5], B[::5]
    shapes = {
        "squaredexponential": kernels.RBF(),
        "ardmatern52": kernels.Matern([1, 1, 1], nu=2.5),
        "matern32": kernels.Matern(),
        "exponential": kernels.Matern(nu=0.5),
        "rationalquadratic": kernels.RationalQuadratic(),
    }
    for name, shape in shapes.items():
        model = m.fitrgp(x, y, "KernelFunction", name, "Basis", "none")
        *lengths, signal = model.KernelInformation.KernelParameters.ravel()
        shape.theta = np.log(lengths[::-1] if name == "rationalquadratic" else lengths)
        kernel = signal**2 * shape + kernels.WhiteKernel(model.Sigma**2)
        peer = GaussianProcessRegressor(kernel, optimizer=None).fit(x, y)
        value, slopes = peer.log_marginal_likelihood(kernel.theta, eval_gradient=True)
        assert model.LogLikelihood == pytest.approx(value, abs=1e-4) and np.abs(slopes[:-1]).max() < 0.02
        assert_allclose(np.hstack(m.predict(model, A, nargout=2)).T, peer.predict(A, return_std=True), atol=1e-5)
    assert m.fitrgp(x, y + 100).Beta - m.fitrgp(x, y).Beta == pytest.approx(100, abs=0.01)


def test_a_net_without_activations_is_least_squares():
    design = np.column_stack([A, np.ones(150)])
    net = m.fitrnet(A, B, "Activations", "none", "LayerSizes", 2, "Standardize", True)
    assert_allclose(m.predict(net, A), design @ np.linalg.lstsq(design, B)[0], atol=1e-4)
    assert net.TrainingHistory.TrainingLoss[-1, 0] == pytest.approx(m.resubLoss(net))
    assert_allclose(m.fitrnet(A, B, "Lambda", 100).predict(A), B.mean(), atol=1e-3)


def test_a_classifying_net_is_its_layers_and_stops_on_validation():
    rng(1)
    net = m.fitcnet(X[::2], Y[::2], "LayerSizes", [12, 10], "ValidationData", Cell([X[1::2], Y[1::2]]))
    values = X.T
    for weights, biases in zip(net.LayerWeights, net.LayerBiases):
        values = weights @ np.maximum(values, 0) + biases
    assert_allclose(m.predict(net, X, nargout=2)[1], (np.exp(values) / np.exp(values).sum(0)).T)
    assert net.TrainingHistory.ValidationChecks[-1, 0] == 6
    assert net.loss(X[1::2], Y[1::2], "LossFun", "crossentropy") == pytest.approx(
        net.TrainingHistory.ValidationLoss.min()
    )
    assert m.resubLoss(m.fitcnet(X, SPECIES, "Standardize", True)) < 0.01


def test_lasso_meets_its_optimality_conditions():
    slopes, info = m.lasso(A, B, "Lambda", [0.1, 0])
    design = np.column_stack([A, np.ones(150)])
    assert_allclose(slopes[:, 0], np.linalg.lstsq(design, B)[0][:3, 0], atol=1e-5)
    pulls = (B[:, 0] - A @ slopes[:, 1] - info.Intercept[0, 1]) @ A / A.std(0) / 150
    assert pulls[2] == pytest.approx(0.1) and np.abs(pulls[:2]).max() < 0.1 and not slopes[:2, 1].any()
    slopes, info = m.lasso(A, B, "CV", 3)
    assert not slopes[:, -1].any() and slopes[:, -2].any() and info.IndexMinMSE < info.Index1SE


def test_plsregress():
    from sklearn.cross_decomposition import PLSRegression

    loadings, _, scores, _, beta, explained, errors, stats = m.plsregress(A, B, 2)
    assert_allclose(beta[0] + A @ beta[1:], PLSRegression(2, scale=False).fit(A, B).predict(A))
    assert_allclose(scores.T @ scores, np.eye(2), atol=1e-12)
    assert_allclose(stats.Xresiduals, A - A.mean(0) - scores @ loadings.T)
    assert errors[1, 2] == pytest.approx(B.var() * (1 - explained[1].sum()))


def test_every_model_survives_saving(tmp_path):
    table = Table([A[:, :1], Categorical.of(SPECIES), B], ["a", "kind", "b"])
    classifiers = [m.fitctree, m.fitcknn, m.fitcnb, m.fitcdiscr, m.fitcecoc]
    cases = [(fit(X, SPECIES), X) for fit in classifiers] + [
        (m.fitcsvm(X, Y > 2, "KernelFunction", "rbf").fitPosterior(), X),
        (m.fitcnet(X, m.string(SPECIES), "IterationLimit", 5), X),
        (m.fitcensemble(X, Categorical.of(SPECIES), "Learners", m.templateTree(), **FEW), X),
        (m.TreeBagger(3, X, Y), X),
        (m.TreeBagger(3, table, "b", "Method", "regression"), table),
        (m.fitrensemble(table, "b", **FEW), table),
        (m.fitrnet(table, "b", "IterationLimit", 5), table),
        *[(fit(table, "b"), table) for fit in (m.fitrtree, m.fitrsvm, m.fitrgp)],
    ]
    folded = m.fitcnb(X, Y, "KFold", 2)
    m.save(tmp_path / "models.mat", workspace={"models": Cell([each for each, _ in cases]), "folded": folded})
    loaded = m.load(tmp_path / "models.mat")
    assert m.kfoldLoss(loaded.folded) == m.kfoldLoss(folded)
    for (model, points), other in zip(cases, loaded.models):
        count = 2 if model.has_classes else 1
        assert m.isequal(
            Cell(list(m.predict(model, points, nargout=count))), Cell(list(m.predict(other, points, nargout=count)))
        )
        assert repr(other) == repr(model)
        for name in model.matlab_properties:
            if name != "NodeMean":
                getattr(other, name)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: m.fitcsvm(X, Y), "fitcecoc"),
        (lambda: m.fitctree(X.T, Y), "each sample is a row"),
        (lambda: m.fitrtree(X, SPECIES), "finite numbers"),
        (lambda: m.fitcknn(X, Y, "Neighbours", 3), "NumNeighbors"),
        (lambda: m.predict(m.fitcknn(X, Y), A), "4 columns"),
        (lambda: m.predict(3, X), "sim"),
    ],
)
def test_mistakes_are_named(call, words):
    with pytest.raises(NNToolboxError, match=words):
        call()
