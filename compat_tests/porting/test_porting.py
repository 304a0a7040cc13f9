"""The porter where Octave is no oracle: MATLAB's own rules, networks, files, errors and the Python that it writes."""

import ast
import random

import numpy as np
import pytest

import nntoolbox
from compat_tests import octave
from nntoolbox.porting import PortError, ScriptError, port_script, run_script, run_text


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def written(folder, encoding="utf-8", **files):
    for name, text in files.items():
        (folder / f"{name}.m").write_bytes(text.encode(encoding))
    return folder / f"{next(iter(files))}.m"


def test_a_target_keeps_its_class():
    found = run_text("x = zeros(1, 2); x(1) = uint8(7); m = false(1, 2); m(2) = 1; s = 'abc'; s(1) = 65; y = x / 2;")
    assert found.y.tolist() == [[3.5, 0]]
    assert found.m.dtype == bool
    assert found.s == "Abc"


def test_backslash_gives_the_basic_solution():
    assert run_text(r"x = [1 2] \ 4;").x.tolist() == [[0], [2]]


def test_cells_nest_in_braces():
    assert run_text("c = {1}; d = {c, {}, 2}; n = numel(d);").n == 3


def test_strings_join_and_compare_whole():
    found = run_text('a = "n = " + 3; b = "ab" == "ac"; c = ["x", "yz"]; d = c(2); n = numel(c);')
    assert (found.a, found.b, found.d, found.n) == ("n = 3", False, "yz", 2)


def test_inline_and_exceptions():
    found = run_text(
        "f = inline('y - x^2'); a = f(2, 1); try, throw(MException('a:b', 'n=%d', 2)); catch e, m = e.message; end"
    )
    assert (found.a, found.m) == (-3, "n=2")


def test_catch_does_not_hide_a_function_that_we_lack():
    with pytest.raises(ScriptError, match="no_such_function"):
        run_text("try, x = no_such_function(1); catch, x = 0; end")


def test_an_unknown_name_matters_only_if_it_is_reached():
    assert run_text("x = 1; if x > 1, no_such_function(x); end").x == 1


@pytest.mark.parametrize("made", ["net = newff([0 1; 0 1], [3 1]);", "c = {newff([0 1; 0 1], [3 1])}; net = c{1};"])
def test_networks_are_values(made):
    found = run_text(
        made
        + """
        net.IW{1,1} = ones(3, 2); other = net; W = net.iw{1}; p = net.trainParam; layer = net.layers{1};
        net.IW{1,1}(2, end) = 5; net.trainparam.epochs = 7; net.layers{1}.transferFcn = 'logsig';
        k = 2; net.b{k}(1) = 4;
        W(1) = 9; p.epochs = 1; b = net.b; b{2} = 0; net.userdata.runs(2).mse = 3; net.inputs{1}.range(1, :) = [-2 2];
        y = net([0.5; 0.5]); same = isequal(y, sim(net, [0.5; 0.5])); mse2 = net.userdata.runs(end).mse;
        """
    )
    assert found.net.IW[1, 1].tolist() == [[1, 1], [1, 5], [1, 1]]
    assert found.other.IW[1, 1].tolist() == [[1, 1]] * 3
    assert (found.net.trainParam.epochs, found.other.trainParam.epochs, found.net.b[2].item()) == (7, 100, 4)
    assert (found.net.layers[1].transferFcn, found.layer.transferFcn) == ("logsig", "tansig")
    assert found.net.inputs[1].range.tolist() == [[-2, 2], [0, 1]]
    assert (found.same, found.mse2) == (True, 3)


def test_wiring_a_network():
    found = run_text(
        """net = network; net.numInputs = 1; net.numLayers = 2; net.layerConnect(2, 1) = 1; net.inputConnect(1) = true;
        net.outputConnect = [0 1]; net.inputs{1}.processFcns = {'mapminmax'}; net.inputs{1}.processFcns{2} = 'mapstd';
        net.inputs{1}.processFcns(1) = []; names = net.inputs{1}.processFcns;"""
    )
    assert found.net.layerConnect.tolist() == [[False, False], [True, False]]
    assert list(found.names) == ["mapstd"]


def test_a_script_trains_as_the_same_python_does():
    found = run_text(
        """rng(3); x = -1:0.1:1; net = feedforwardnet(4); net.trainParam.epochs = 5; [net, tr] = train(net, x, x.^2);
        last = tr.perf(end); held = x(:, tr.testInd); epochs = tr.epoch' / 2;"""
    )
    nntoolbox.rng(3)
    net = nntoolbox.feedforwardnet(4)
    net.trainParam.epochs = 5
    net, tr = nntoolbox.train(net, found.x, found.x**2)
    assert found.last == tr.perf[-1]
    assert found.held.shape == (1, len(tr.testInd))
    assert found.epochs[:2].tolist() == [[0], [0.5]]


def test_a_scalar_input_gives_a_column():
    assert run_text("net = newff([0 1], [2 3]); y = sim(net, 0.5);").y.shape == (3, 1)


def test_properties_of_one_of_several_handles():
    text = "h = plot([1 2; 3 4]); h(2).LineWidth = 3; last = h(2); w = [h(2).LineWidth, last.LineWidth + 0]; close all"
    assert run_text(text).w.tolist() == [[3, 3]]


def test_methods_with_and_without_brackets():
    found = run_text("m = containers.Map(); m('a') = 1; m('b') = 2; k = m.keys; v = m.values({'b'}); n = m.Count;")
    assert (list(found.k), list(found.v), found.n) == (["a", "b"], [2], 2)


def test_a_plot_keeps_the_values_that_it_was_given():
    assert run_text("y = [1 2]; h = plot(y); y(1) = 9; shown = get(h, 'YData'); close all").shown.tolist() == [[1, 2]]


def test_files_beside_the_script(folder):
    (folder / "lib").mkdir()
    written(folder / "lib", deep="function y = deep(x)\ny = x + 100;")
    path = written(
        folder,
        main="addpath('lib'); settings; y = twice(k); z = feval(['tw' 'ice'], 1); early; w = deep(mean(1));",
        settings="k = 4;",
        early="e = 1; return; e = 2;",
        twice="% Doubles.\nfunction y = twice(x)\ny = inner(x);\nfunction y = inner(x)\ny = 2 * x;",
        mean="function y = mean(x)\ny = -x;",
    )
    found = run_script(path)
    assert (found.y, found.z, found.e, found.w) == (8, 2, 1, 99)


def test_load_creates_variables_that_hide_functions(folder):
    nntoolbox.save("data.mat", input=np.array([[5.0, 6.0]]), index=2.0)
    function = "function y = fitness()\nload data\ny = input(index);"
    for load in ("load data", "name = 'data'; load(name);"):
        found = run_script(written(folder, main=f"{load}\nx = input(index) + 1; y = fitness();", fitness=function))
        assert (found.x, found.y) == (7, 6)


def test_load_sees_what_the_script_saved(folder):
    nntoolbox.save("data.mat", x=1.0)
    assert run_text("x = uint8(200); save data x; clear; load data; y = x + 100;").y == 255


def test_a_function_loads_what_the_script_saved(folder):
    nntoolbox.save("data.mat", stale=1.0)
    text = "sum = [4 5]; n = 2; save data sum n; y = f();\nfunction y = f()\nload data\ny = sum(n);\nend"
    assert run_text(text).y == 5


def test_loaded_data_may_be_of_any_class(folder):
    run_text("x = uint8(200); save data x")
    assert run_text("load data\ny = x + 100;").y == 255


def test_a_function_can_reach_the_base_workspace():
    assert (
        run_text("a = 1; put(); c = a + b;\nfunction put()\nassignin('base', 'b', evalin('base', 'a + 1'));\nend").c
        == 3
    )


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-8-sig", "utf-16"])
def test_encodings(folder, encoding):
    text = "% 清空环境变量，训练神经网络\r\nlabel = '预测结果（测试集）'; % 标题\r\nx = [1 2\r\n3 4];"
    found = run_script(written(folder, encoding, main=text))
    assert (found.label, found.x.shape) == ("预测结果（测试集）", (2, 2))


def test_text_pasted_from_a_paper():
    found = run_text(
        ">> P=［0　1；−1，2］；\n>> net=newff（minmax（P），[3，1]，{‘tansig’，‘purelin’}）；％ 注释\nQ=P’；t='（a）';"
    )
    assert (found.Q.tolist(), found.net.numLayers, found.t) == ([[0, -1], [1, 2]], 2, "（a）")


def test_an_error_names_each_file_and_line(folder):
    path = written(folder, main="x = 1;\n\ny = pick([1 2]);", pick="function y = pick(v)\n% Wrong.\ny = v(3);")
    with pytest.raises(ScriptError) as raised:
        run_script(path)
    assert str(raised.value).splitlines() == [
        "pick.m, line 3: index 3 is past the end of a 1x2 array; it can be at most 2",
        "    y = v(3);",
        "main.m, line 3: called from here",
        "    y = pick([1 2]);",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = [1 2];\nx = x + [1 2 3];", "line 2: the sizes 1x2 and 1x3 do not agree"),
        ("if 0, x = 1; end\ny = x;", "line 2: 'x' has no value"),
        ("x = 1;\nif x = 2, end", "line 2: a test compares with =="),
        ("x = (1 + 2;\ny = 3;", r"line 1: this \( is not closed"),
        ("for k = 1:2\nx = k;", "line 1: this for has no end"),
        ("x = 1;\nif x != 1, end", "MATLAB writes 'not' as ~"),
        ("s = struct('a', {1, 2});\ny = s.a + 1;", "2 values where one is needed"),
        ("f(1);\nfunction f(x)\nf(x);\nend", "too deeply"),
        ("f(1, 2);\nfunction f(x)\nend", "too many arguments"),
        ("x = 1:1e12;", "limit"),
        ("x(1e6, 1e6) = 1;", "limit"),
        ("x = " + "(" * 10_000 + "1" + ")" * 10_000, "nested"),
        ("x = " + "-" * 10_000 + "1", "nested"),
        ("x = 1" + "+x" * 10_000, "chains"),
        ("if 1\n" * 10_000, "nested"),
        ("for k = 1:1\n" * 30 + "end\n" * 30, "Python cannot express"),
        ("lambda = 1; lambda_ = 2;", "renamed"),
    ],
    ids=lambda each: each[:20],
)
def test_errors(text, message):
    with pytest.raises((PortError, ScriptError), match=message):
        run_text(text)


def test_every_refusal_is_reported_at_once(folder):
    with pytest.raises(PortError, match=r"(?s)line 1: ! runs.*line 3: spmd"):
        port_script(written(folder, main="!dir\nx = 1;\nspmd\nend"))


def test_comments_and_strings_stay_text(folder):
    nasty = 'x"""\\\f\x00\x85\u2028 marker = 1 \\'
    path = folder / "main.m"
    path.write_text(
        f"% coding: utf-7 {nasty}\ns = '{nasty}'; % {nasty}\n%{{\n{nasty}\n%}}\nq.('{nasty}') = 1;", "utf-8"
    )
    python = port_script(path, "utf-8").python
    assert "marker" not in {each.id for each in ast.walk(ast.parse(python.encode())) if isinstance(each, ast.Name)}
    found = run_script(path, "utf-8")
    assert found.s == nasty and list(found.q) == [nasty]


def test_any_text_gives_python_or_a_clean_error(folder):
    chance = random.Random(0)
    texts = [text for topic in octave.topics() if topic.startswith("language") for text in octave.cases(topic).values()]
    pieces = [*"()[]{}'\".,;:=~@%\n ", "end", " end ", "...", "function ", "1", "x", "\nglobal x\n", "’", "~,", "(:)"]
    outcomes = set()
    for _ in range(300):
        text = chance.choice(texts)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(pieces) * chance.randint(0, 1) + text[at + chance.randint(0, 3) :]
        try:
            outcomes.add(bool(port_script(written(folder, main=text), "utf-8", run=False).python))
        except PortError as error:
            assert "main.m, line " in str(error) and "Python cannot" not in str(error), text
            outcomes.add(False)
    assert outcomes == {True, False}
