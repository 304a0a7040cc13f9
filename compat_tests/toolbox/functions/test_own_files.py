"""A user's own transfer and performance functions, as .m files, train as the built-in ones that they copy."""

import pytest
from numpy.testing import assert_allclose

from nntoolbox import NNToolboxError, run_script

TRANSFERS = {
    "package": {
        "+mine/apply.m": "function a = apply(n, param)\na = tanh(n);",
        "+mine/da_dn.m": "function d = da_dn(n, a, param)\nd = 1 - a .* a;",
        "+mine/outputRange.m": "function r = outputRange\nr = [-1 1];",
        "mine.m": "function out = mine(varargin)\nerror('the package is used');",
    },
    "toolbox 4": {
        "mine.m": "function a = mine(n)\nif ischar(n)\nswitch n\ncase 'deriv', a = 'dmine';\n"
        "case 'output', a = [-1 1];\notherwise, error('no');\nend\nreturn\nend\na = tanh(n);",
        "dmine.m": "function d = dmine(n, a)\nd = 1 - a .* a;",
    },
    "toolbox 6": {
        "mine.m": "function a = mine(in1, in2, in3, in4)\nif ~ischar(in1), a = tanh(in1);\n"
        "elseif strcmp(in1, 'dn'), a = 1 - in3 .^ 2;\nelse, error('no');\nend"
    },
    "no derivative": {"mine.m": "function a = mine(n)\na = tanh(n);"},
}
PERFORMANCES = {
    "package": {
        "+mine/apply.m": "function p = apply(t, y, e, param)\np = e .* e;",
        "+mine/backprop.m": "function dy = backprop(t, y, e, param)\ndy = -2 * e;",
    },
    "toolbox 4": {
        "mine.m": "function p = mine(e, x, pp)\nif ischar(e), p = 'dmine'; else, p = mean(e(:) .^ 2); end",
        "dmine.m": "function d = dmine(code, e, x, perf, pp)\nd = 2 * e / numel(e);",
    },
    "no derivative": {"mine.m": "function p = mine(e)\np = mean(e(:) .^ 2);"},
}
SCRIPT = """x = 0:0.1:1; t = 9 * sin(3 * x); t(4) = NaN;
net = configure(fitnet(2, '{trainer}'), x, t); net.divideFcn = ''; net.trainParam.epochs = 4;
expected = getwb(train(net, x, t));
net.{change} = 'mine'; net = train(net, x, t); save net.mat net; loaded = load('net.mat');
got = getwb(loaded.net); perf = perform(loaded.net, t, loaded.net(x)); usual = mse(t - net(x));
"""


def run(folder, files, change, trainer):
    for name, text in {**files, "main.m": SCRIPT.format(change=change, trainer=trainer)}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    left = run_script(folder / "main.m")
    assert_allclose(left.got, left.expected, rtol=1e-5)
    assert left.perf == pytest.approx(left.usual)


@pytest.mark.parametrize("trainer", ["trainlm", "traingd"])
@pytest.mark.parametrize("form", TRANSFERS)
def test_transfer_functions(form, trainer, tmp_path):
    run(tmp_path, TRANSFERS[form], "layers{1}.transferFcn", trainer)


@pytest.mark.parametrize("form", PERFORMANCES)
def test_performance_functions(form, tmp_path):
    run(tmp_path, PERFORMANCES[form], "performFcn", "traingd")


def test_a_performance_that_is_no_mean_or_sum_is_refused(tmp_path):
    with pytest.raises(NNToolboxError, match="the mean or the sum"):
        run(tmp_path, {"mine.m": "function p = mine(e)\np = max(abs(e(:)));"}, "performFcn", "traingd")


def test_loading_a_net_runs_no_file(tmp_path, capsys):
    run(tmp_path, {"mine.m": "function a = mine(n)\ndisp('ran'); a = tanh(n);"}, "layers{1}.transferFcn", "traingd")
    capsys.readouterr()
    (tmp_path / "again.m").write_text("load net.mat; name = net.layers{1}.transferFcn;")
    assert run_script(tmp_path / "again.m").name == "mine"
    assert "ran" not in capsys.readouterr().out
