import joblib
import numpy as np
import pytest
from sklearn import metrics

import nntoolbox as nn
from nntoolbox import tuning
from nntoolbox.tuning import add_neurons, best_of, grow, jobs, prune, remove_neurons, score, search, sweep
from nntoolbox.tuning.scores import held_out_sets

X = np.linspace(-1, 1, 60)[None]
T = np.sin(5 * X) + 2


def quick(net, epochs=15):
    net.trainParam.epochs = epochs
    return net


def test_scores_agree_with_scikit_learn():
    t, y = np.random.default_rng(0).uniform(1, 2, (2, 2, 30))
    assert score(t, y) == pytest.approx(np.sqrt(metrics.mean_squared_error(t.T, y.T)))
    assert score(t, y, "MAE") == pytest.approx(metrics.mean_absolute_error(t.T, y.T))
    assert score(t, y, "mape") == pytest.approx(100 * metrics.mean_absolute_percentage_error(t.T, y.T))
    assert score(t, y, "r2") == pytest.approx(metrics.r2_score(t.T, y.T, multioutput="variance_weighted"))
    assert score([-1, 1, 1, np.nan], [-0.2, 0.2, -0.1, 0], "accuracy") == pytest.approx(2 / 3)
    assert score([[1, 0], [0, 1]], [[0.6, np.nan], [0.4, 1]], "accuracy") == 0.5


def test_folds_cover_the_samples_and_spread_the_classes():
    t = nn.iris_dataset(nargout=2)[1]
    folds = held_out_sets(t, 1, 5, None)
    assert sorted(np.concatenate(folds)) == list(range(150))
    for held in (*folds, *held_out_sets(t, 1, 5, 0.2)):
        assert t[:, held].sum(axis=1).tolist() == [10, 10, 10]


@pytest.mark.parametrize(
    "make",
    [
        lambda x, t: nn.train(nn.fitnet(3), x, t),
        lambda x, t: nn.newff(x, t, 3),
        lambda x, t: nn.newff(nn.minmax(x), [3, 1]),
    ],
)
def test_nothing_is_fitted_on_held_out_samples(make):
    """Spoiling some held-out samples, even for the net that is handed in, changes nothing for the others."""
    held = np.arange(0, 60, 5)
    x, t = 3 * X, T.copy()
    x[0, held[0]], t[0, held] = 100, -1000
    outputs = []
    for data in ((3 * X, T), (x, t)):
        net = quick(make(*data))
        nn.rng(1)
        outputs.append(search._fold(net, *data, held, "rmse")[0][:, 1:])
    assert np.array_equal(*outputs)


def test_noise_cannot_be_learnt():
    x, t = nn.randn(5, 40), nn.randn(1, 40)
    net = quick(nn.fitnet())
    net.divideFcn = ""
    table = sweep(nn.train(net, x, t), x, t, score="r2", repeats=1).table
    assert table.training_r2[0] > 0.99
    assert table.r2[0] < 0


def test_a_sweep_tries_every_combination_quietly_and_keeps_the_users_limits(capsys):
    net = quick(nn.newff([[-1, 1]], [3, 1], ["tansig", "purelin"]), 12)
    result = sweep(net, X, T, hidden=np.array([1, 6]), trainFcn=["traingd", "trainlm"], holdout=0.25, repeats=2)
    assert capsys.readouterr().out == ""
    assert result.best == {"hidden": 6, "trainFcn": "trainlm"}
    assert result.table.trainFcn == ["traingd", "trainlm"] * 2
    assert result.table.mean_epochs.max() == 12
    assert np.array_equal(result.table.rmse, result.scores.mean(axis=1))
    assert str(result).endswith("best: hidden = 6, trainFcn = trainlm")
    assert len(result.plot().axes[0].containers) == 2
    assert (net.layers[1].size, result.net.layers[1].size, result.net.trainParam.epochs) == (3, 6, 12)


def test_samples_with_unknown_inputs_do_not_spoil_the_scores():
    result = sweep(quick(nn.fitnet()), np.where(X > 0.9, np.nan, X), T, hidden=[1, 6], repeats=1)
    assert np.isfinite(result.scores).all()
    assert result.best == {"hidden": 6}


def test_a_terminal_gets_a_progress_bar(monkeypatch, capsys):
    monkeypatch.setattr(jobs, "is_watched", lambda: True)
    monkeypatch.setattr(jobs, "PATIENCE_SECONDS", 0)
    best_of(quick(nn.fitnet(2)), X, T, starts=3)
    assert "0/3" in capsys.readouterr().err


def test_a_function_can_vary_the_number_of_layers():
    x, t = nn.iris_dataset(nargout=2)
    result = sweep(lambda hidden: quick(nn.patternnet(hidden), 40), x, t, hidden=[4, [4, 3]], folds=3, repeats=1)
    assert result.score == "accuracy"
    assert result.table.accuracy.min() > 0.85
    assert [each.get_text() for each in result.plot().axes[0].get_xticklabels()] == ["4", "[4, 3]"]


def test_workers_give_the_same_results_and_know_the_users_functions():
    def descend(objective, w, parameters):
        while True:
            w -= parameters.lr * objective.gradient(w)
            yield w

    nn.register_trainer("trainmine", descend, lr=0.1)
    nn.register_performance("fourth", lambda t, y: (t - y) ** 4, lambda t, y: -4 * (t - y) ** 3)
    for rate in (1.0, 2.0):  # The workers of the second round still hold the first function.
        nn.register_transfer("wave", lambda n, k=rate: np.sin(k * n), lambda n, a, k=rate: k * np.cos(k * n))
        net = quick(nn.fitnet(3, "trainmine"))
        net.layers[1].transferFcn, net.performFcn = "wave", "fourth"
        found = []
        for backend, n_jobs in (("loky", 1), ("loky", 2), ("threading", 2)):
            nn.rng(3)
            with joblib.parallel_config(backend, n_jobs=n_jobs):
                scores = sweep(net, X, T, lr=[0.001, 0.002], folds=2, repeats=2).scores
                found.append([*scores.ravel(), *nn.getwb(best_of(net, X, T, starts=3)).ravel(), nn.rand()])
        assert np.isfinite(found).all()
        assert found[0] == found[1] == found[2]


def test_the_best_start_is_chosen_on_one_validation_set():
    noisy = T + 0.3 * nn.randn(1, 60)
    net, tr, table, nets = best_of(quick(nn.fitnet(8)), X, noisy, starts=6, nargout=4)
    validation = nn.ix(tr.valInd)
    assert np.allclose(table.vperf, [nn.mse(noisy[:, validation] - each(X[:, validation])) for each in nets])
    assert len(set(table.vperf)) == 6
    assert net is nets[table.vperf.argmin()]
    assert net.trainParam.showWindow


@pytest.mark.parametrize("constructor", [nn.fitnet, nn.cascadeforwardnet])
@pytest.mark.parametrize("layer", [1, 2])
def test_neurons_come_and_go_without_changing_the_rest(constructor, layer):
    net = nn.configure(constructor([3, 4]), X, T)
    wider, size = add_neurons(net, 2, layer), net.layers[layer].size
    assert np.allclose(wider(X), net(X))
    assert np.array_equal(nn.getwb(remove_neurons(wider, [size + 1, size + 2], layer)), nn.getwb(net))


def test_growth_keeps_what_was_learnt():
    net = quick(nn.newff([[-1, 1]], [1, 1], ["tansig", "purelin"]), 30)
    grown, tr, table = grow(net, X, T, 1e-4, nargout=3)
    assert table.perf[-1] <= 1e-4 < table.perf[-2]
    assert (np.diff(table.perf) <= 0).all()
    assert tr.perf[0] == pytest.approx(table.perf[-2])
    assert grown.layers[1].size == table.hidden[-1]
    with pytest.warns(nn.NNToolboxWarning, match="above the goal"):
        assert grow(net, X, T, 1e-30, most=4, step=2, nargout=3)[2].hidden.tolist() == [1, 3, 4]


def test_pruning_finds_the_constant_the_twin_and_the_unheard():
    net = nn.newff([[-1, 1]], [5, 1], ["tansig", "purelin"])
    net.IW[1, 1], net.b[1], net.LW[2, 1] = [3, -3, 0, 5, 9], [1, -1, 2, -2, 0], [1, 0.5, 3, -1, 0]
    targets = net(X) + 0.01 * nn.randn(1, 60)
    pruned, table = prune(net, X, targets, nargout=2)
    assert table.hidden.tolist() == [5, 4, 3, 2]
    assert np.allclose(pruned(X), net(X), atol=1e-6)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sweep(nn.fitnet(), X, T, hiden=[1]), "Did you mean 'hidden'"),
        (lambda: sweep(nn.fitnet(), X, T, lr=[0.1]), "trainlm has no parameter 'lr'"),
        (lambda: sweep(nn.fitnet(), X, T, hidden=[[2, 2]]), "give a function"),
        (lambda: sweep(nn.fitnet(), X.T, T.T), "Samples are columns"),
        (lambda: sweep(nn.fitnet(), X, T, hidden=range(1, 10**5)), "limit"),
        (lambda: sweep(nn.fitnet(), X, 0 * T, score="mape"), "some are 0"),
        (lambda: sweep(nn.fitnet(), X, T, score="accuracy"), "ind2vec"),
        (lambda: best_of(nn.fitnet(), X, T, n_jobs=0), "n_jobs"),
        (lambda: grow(nn.fitnet(), X, T), "goal above 0"),
        (lambda: prune(nn.fitnet(), X, T), "train|configure"),
        (lambda: add_neurons(nn.newff([[0, 1]], [2, 1]), 1, 2), "not a hidden layer"),
        (lambda: remove_neurons(nn.newff([[0, 1]], [2, 1]), [0]), "start at 1"),
        (lambda: tuning.rules_of_thumb(0, 1), "1 or more"),
    ],
)
def test_mistakes_are_explained(call, message):
    with pytest.raises(nn.NNToolboxError, match=message):
        call()
