"""report, importance and formula, from Python and from scripts."""

import runpy

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import nntoolbox as nn
from nntoolbox.cli import main
from nntoolbox.errors import ShapeError, UnsupportedError
from nntoolbox.porting import run_script, run_text
from nntoolbox.runtime.state import Runtime
from nntoolbox.tuning import best_of, evolve, formula, grow, importance, prune, report, score, sweep

X = np.random.default_rng(0).uniform(1, 5, (3, 60)) * [[1], [100], [0.01]]
T = np.vstack([3 + np.sin(X[0]) + X[1] / 200, 5000 * X[2]])
LABELS = (X / [[1], [100], [0.01]]).argmax(axis=0)
CLASSES = np.eye(3)[LABELS].T


def trained(net, x=X, t=T, epochs=3):
    net.trainParam.epochs = epochs
    return nn.train(net, x, t, nargout=2)


def test_regression_scores_agree_with_scikit_learn():
    net, tr = trained(nn.fitnet(2))
    table = report(net, X, T, tr).to_frame().set_index(["output", "set"])
    for name, samples in {"training": tr.trainInd, "validation": tr.valInd, "test": tr.testInd}.items():
        t, y = T[1, nn.ix(samples)], net(X)[1, nn.ix(samples)]
        mse, mape = metrics.mean_squared_error(t, y), 100 * metrics.mean_absolute_percentage_error(t, y)
        fit = [metrics.mean_absolute_error(t, y), mape, np.corrcoef(t, y)[0, 1], metrics.r2_score(t, y)]
        assert table.loc["y2", name].tolist() == pytest.approx([len(t), mse, mse**0.5, *fit])


@pytest.mark.parametrize(
    ("t", "average"), [(CLASSES, "macro"), (CLASSES[:1], "binary"), (2 * CLASSES[:1] - 1, "binary")]
)
def test_class_scores_agree_with_scikit_learn(t, average):
    y = t + np.random.default_rng(1).normal(0, 0.8, t.shape)
    actual, called = (each.argmax(axis=0) if len(t) > 1 else each[0] >= (t.min() + 1) / 2 for each in (t, y))
    rates = metrics.precision_recall_fscore_support(actual, called, average=average)[:3]
    row = report(y, X, t).to_frame().iloc[0].tolist()
    assert row == pytest.approx(["all", 60, metrics.accuracy_score(actual, called), *rates])


def test_models_side_by_side():
    net, tr = trained(nn.fitnet(2), t=T[:1])
    table = report({"BP": net, "1e3": T[:1] + 2}, X, T[:1], tr)
    assert table.net == ["BP"] * 4 + ["1e3"] * 4 and "1e3" in str(table)
    assert table.mae[4:] == pytest.approx([2] * 4)
    assert [bar.get_height() for bar in table.plot().axes[0].patches] == pytest.approx(table.rmse)
    with pytest.raises(ShapeError, match="the data that train was given"):
        report(net, X[:, :20], T[:1, :20], tr)


def test_a_series_is_reported_by_its_time_steps():
    net = nn.narnet([1, 2], 2)
    x, xi, ai, t = nn.preparets(net, {}, {}, nn.con2seq(T[:1]), nargout=4)
    net, tr = nn.train(net, x, t, xi, ai, nargout=2)
    assert report(net, x, t, tr, xi, ai).mse[:3] == pytest.approx([tr.best_perf, tr.best_vperf, tr.best_tperf])


def test_importance_by_hand():
    net = nn.newff([[0, 1], [0, 1]], [2, 1], ["purelin", "purelin"])
    net.IW[1, 1], net.LW[2, 1] = [[1, -3], [2, 2]], [[2, -1]]  # y = 0 x1 - 8 x2 + c
    x = np.random.default_rng(0).uniform(size=(2, 2000))
    assert importance(net, method="olden").importance == pytest.approx([0, -8])
    assert importance(net, method="garson").share == pytest.approx([100 / 3, 200 / 3])
    assert importance(net, x, method="miv").importance == pytest.approx([0, -1.6 * x[1].mean()])
    kept = x.copy()
    shuffled = importance(net, x, net(x))
    assert shuffled.importance == pytest.approx([0, 8 * np.sqrt(2 / 12)], rel=0.03, abs=1e-12)
    assert (x == kept).all() and shuffled.plot().axes[0].get_yticklabels()[-1].get_text() == "x2"


@pytest.mark.parametrize("method", ["permutation", "miv", "garson", "olden"])
def test_a_removed_input_has_no_importance(method):
    x = np.insert(X, 1, 7, axis=0)
    found = importance(trained(nn.fitnet([3, 2]), x)[0], x, T, method=method)
    assert found.importance[1] == 0 and found.share.sum() == pytest.approx(100)


def with_transfer(name):
    net = nn.configure(nn.fitnet(3), X, T)
    net.layers[1].transferFcn = name
    return net


def with_processing():
    net = nn.fitnet(2)
    net.input.processFcns = ["fixunknowns", "removeconstantrows", "mapstd", "processpca"]
    return nn.configure(net, np.where(X.max() == X, np.nan, X), np.vstack([T, np.full(60, 7)]))


TRANSFERS = "logsig poslin satlin satlins hardlim hardlims radbas radbasn tribas netinv elliotsig elliot2sig purelin"


@pytest.mark.parametrize(
    "make",
    [
        *[lambda name=name: with_transfer(name) for name in TRANSFERS.split()],
        lambda: nn.configure(nn.cascadeforwardnet([3, 2]), X, T),
        lambda: trained(nn.patternnet(3), t=CLASSES)[0],
        with_processing,
        lambda: nn.newrbe(X[:, :5], T[:, :5], 80),
        lambda: nn.newgrnn(X[:, :5], T[:, :5], 80),
    ],
)
def test_a_formula_evaluates_to_sim(make):
    net, inputs = make(), {f"x{at + 1}": row[None] for at, row in enumerate(X)}
    in_matlab, in_python = run_text(formula(net), **inputs), dict(inputs)
    exec(formula(net, "python"), in_python)
    for at, y in enumerate(net(X), 1):
        for found in (in_matlab, in_python):
            np.testing.assert_allclose(found[f"y{at}"] + np.zeros((1, 60)), [y], rtol=1e-9, atol=1e-9)


def test_names_and_tables():
    frame = pd.DataFrame(X.T, columns=["age", "温度 $_\nerror('x')", "exp"])
    target = pd.DataFrame({"strength": T[0]})
    net, tr = evolve(nn.fitnet(2), frame, target, generations=2, nargout=2)
    turned = frame.iloc[:, ::-1]
    assert report(net, turned, target, tr) == report(net, X, T[:1], tr)
    assert importance(net, turned, target).input == list(frame)
    assert score(target, net(frame)) == score(T[:1], net(X))
    assert run_text(formula(net), age=X[:1], x2=X[1:2], x3=X[2:]).strength == pytest.approx(net(X))
    assert r"\text{温度 \$\_ error('x')}" in formula(net, "latex")
    assert formula(net, nargout=2)[1].term[:4] == [*frame, "constant"]
    quick = nn.fitnet(2)
    quick.trainParam.epochs = 2
    for found in (
        best_of(quick, frame, target, starts=2),
        grow(quick, frame, target, 10),
        prune(net, turned, target),
        sweep(quick, frame, target, hidden=[1, 2], folds=2, repeats=1).net,
    ):
        assert list(found.input.variableNames) == list(frame)
    with pytest.raises(UnsupportedError, match="delays"):
        formula(nn.configure(nn.timedelaynet(), nn.con2seq(X), nn.con2seq(T)))


def test_everything_works_from_a_script():
    found = run_text("""
        x = linspace(-1, 1, 30); t = x.^2 + 1; net = fitnet(3); net.trainParam.epochs = 5;
        s = sweep(net, x, t, 'hidden', [1 3], 'Folds', 2, 'trainFcn', {'trainlm', 'traingd'}, 'repeats', 1);
        f = sweep(@(h) fitnet(h), x, t, 'h', {1, [2 2]}, 'holdout', 0.3, 'repeats', 1);
        [best, tr, starts, nets] = best_of(net, x, t, 'starts', 3);
        [evolved, tr2, search] = evolve(net, x, t, 'method', 'pso', 'generations', 4);
        r = report({best, evolved}, x, t, {tr, tr2});
        [~, ~, sizes] = grow(net, x, t, 0.5, 'most', 4);
        rules = rules_of_thumb(4, 3); weights = importance(best, 'method', 'garson');
        texts = {s.best.trainFcn, s.table.trainFcn{2}, r.set{3}, class(nets{2}), class(f.net), weights.input{1}};
        numbers = [s.best.hidden, s.table.hidden(3) / 2, numel(search.best), r.n(end), sizes.hidden(1), ...
                   rules.most(1) / 2, score([1 2], [1 4], 'mae'), starts.start(end)];
        wider = add_neurons(remove_neurons(best, 1), 3); n = wider.layers{1}.size;""")
    assert list(found.texts) == ["trainlm", "traingd", "test", "network", "network", "x1"]
    assert np.ravel(found.numbers).tolist() == [3, 1.5, 5, 30, 3, 6.5, 1, 3] and found.n == 5


def test_a_script_has_both_prunes():
    found = run_text("""
        net = newff([0 1], [3 1], {'tansig', 'purelin'}); net.LW{2, 1} = [1 0 0]; x = 0:0.1:1;
        [ours, table] = prune(net, x, net(x) + 0.01); [theirs, pi, pl, po] = prune(net);
        sizes = [ours.layers{1}.size, theirs.layers{1}.size, numel(pl), table.hidden];""")
    assert np.ravel(found.sizes).tolist() == [1, 3, 0, 3, 2, 1]


def test_a_users_own_names_win(tmp_path):
    (tmp_path / "report.m").write_text("function y = report(x)\ny = 2 * x;\n", encoding="utf-8")
    (tmp_path / "main.m").write_text("score = [4 5 6]; y = report(score(2));", encoding="utf-8")
    assert run_script(tmp_path / "main.m").y == 10


def test_a_port_reads_results_as_the_script_does(tmp_path, capsys):
    (tmp_path / "main.m").write_text(
        """x = 1:20; [net, tr, ~, nets] = best_of(fitnet(1), x, x, 'starts', 2); r = report(nets{2}, x, x, tr);
        s = sweep(fitnet(1), x, x, 'epochs', 2, 'folds', 2, 'repeats', 1);
        fprintf('%s %g %d', r.set{3}, r.n(2) / 2, s.best.epochs);""",
        encoding="utf-8",
    )
    assert main(["port", str(tmp_path / "main.m")]) == 0
    capsys.readouterr()
    with Runtime(tmp_path).active():
        runpy.run_path(str(tmp_path / "main.py"), run_name="__main__")
    assert capsys.readouterr().out == "test 1.5 2"
