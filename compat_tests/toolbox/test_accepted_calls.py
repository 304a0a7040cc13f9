"""Calls that MATLAB runs, however sloppy, and what it shows of a net."""

import math
import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn
from nntoolbox import NNToolboxError, NNToolboxWarning
from nntoolbox.porting import run_text
from nntoolbox.values.string_array import StringArray

ROW = "[~, ps] = mapminmax([10 20 30]); [~, ms] = mapstd([10 20 30]);"
LINE = "net = newlin([0 1], 1); net.IW{1,1} = 2; net.b{1} = 1;"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (ROW + "y = mapminmax('reverse', [-1; 0; 1], ps);", [[10], [20], [30]]),
        (ROW + "y = mapminmax('apply', [10 20; 30 40], ps);", [[-1, 0], [1, 2]]),
        (ROW + "y = mapminmax.reverse([0; Inf], ps);", [[20], [np.inf]]),
        (ROW + "y = size(mapminmax('reverse', [], ps));", [[0, 0]]),
        (ROW + "y = mapstd('reverse', [-1; 2], ms);", [[10], [40]]),
        (ROW + "y = mapminmax('reverse', cat(3, [0; 1], [-1; 2]), ps); y = y(:)';", [[20, 30, 10, 40]]),
        ("y = dotprod(2, [1 2; 3 4]);", [[2, 4], [6, 8]]),
        ("y = isempty(vec2ind([]));", 1),
        ("net = newrb(1:5, [1 4 2 8 5], 0, 1, 5 / 2, Inf); y = net.layers{1}.size;", 2),
        ("net = selforgmap([2 2], [], [], 'gridtop'); y = net.inputWeights{1,1}.learnParam.steps;", 100),
        ("y = dlogsig([], [0.5 0.1]);", [[0.25, 0.09]]),
        ("y = postmnmx([-1; 1], 2, 6);", [[2], [6]]),
        ("y = trastd([1 3; 5 7], 1, 2);", [[0, 1], [2, 3]]),
        ("y = mse([1 2 3], 2);", 2 / 3),
        ("y = sae([1 2; 3 5], [1 2]);", 5),
        ("y = perform(fitnet, [1; 2], [1 1; 2 4]);", 1),
        ("y = mse([1 Inf]);", np.inf),
        ("y = dist([0; 1], [3 0; 4 0]);", [[5, 0], [13**0.5, 2**0.5]]),
        ("y = mandist([1 2], [0 1 5]);", [[3, 1, 7]]),
        ("y = netsum([1 2], [10; 20]);", [[11, 12], [21, 22]]),
        ("y = vec2ind([1 Inf; 2 0]);", [[2, 1]]),
        ("y = minmax([1 -Inf 3]);", [[-np.inf, 3]]),
        ("y = purelin([1 2], struct);", [[1, 2]]),
        ("y = quant([1.3 1.3], [0.5 1]);", [[1.5, 1]]),
        (LINE + "y = net([1 Inf]);", [[3, np.inf]]),
        (LINE + "[~, ~, ~, y] = sim(net, [0 1]);", [[-1, -3]]),
        (LINE + "net.b{1} = NaN; y = isnan(net(1));", 1),
        ("net = newff([1 4], [5 1], {'logsig', 'purelin', 'trainlm'}); y = net.numLayers;", 2),
        ("net = newff([3 1 2], [2 1], {'tansig', 'purelin'}); y = net.inputs{1}.range;", [[1, 3]]),
        ("net = newp([-2 2; -2 2], 3); y = [net.targets{1}.size, net.targetConnect, net.numTargets];", [[3, 1, 1]]),
        ("net = fitnet; net.divideParam.lr = 3; y = net.divideParam.lr;", 3),
        ("y = sim(newgrnn([1 2], [5 7], 0), [1 2]);", [[5, 7]]),
        ("net = fitnet('hiddenSizes', [2 3]); y = net.numLayers;", 3),
        ("net = narxnet(1:3, 'feedbackDelays', 1:5); y = net.numInputDelays;", 5),
        ("net = perceptron('hardlim', 'learnpn'); y = strcmp(net.biases{1}.learnFcn, 'learnpn');", 1),
        (LINE + "y = sim(net, 1, 'useGPU', 'yes');", 3),
    ],
)
def test_it_runs_in_silence(script, expected):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert_allclose(np.atleast_2d(run_text(script).y), np.atleast_2d(expected))


@pytest.mark.parametrize(
    ("script", "expected", "advice"),
    [
        ("y = mse([1 2 3], [1; 2]);", 7 / 6, "every target is compared with every output"),
        ("[~, ps] = mapminmax([0 2; 0 4]); y = mapminmax('apply', [2 4], ps);", [[1, 3], [0, 1]], "pass x'"),
        (LINE + "y = getwb(setwb(net, [5 7 9]));", [[5], [7]], "last 1 element"),
        ("net = newff([1 2 3], [1 2 3 4], 2); y = net.outputs{2}.range;", [[1, 4]], "same number of columns"),
        ("net = fitnet; net.performParam.regularisation = 1; y = perform(net, 1, 3);", 4, "'regularization'"),
        ("y = sim(newrbe([1 1 2], [4 4 6]), [1 2]);", [[4, 6]], "Rank deficient, rank = 2, tol = "),
        ("y = isnan(sim(newgrnn([1 2], [5 NaN]), 1));", 1, "NaN in row 1, column 2"),
    ],
)
def test_it_runs_with_advice(script, expected, advice):
    with pytest.warns(NNToolboxWarning, match=advice):
        assert_allclose(np.atleast_2d(run_text(script).y), np.atleast_2d(expected))


def test_sizes_that_arithmetic_refuses_are_refused():
    for call in ("mse([1 2 3], [1 2])", "dist([1 2], [1; 2; 3])", "setwb(newlin([0 1], 1), 5)"):
        with pytest.raises(NNToolboxError, match=r"1x2|only 1"):
            run_text(call)


@pytest.mark.parametrize("names", [StringArray(["logsig", "satlin"]), np.array([list("logsig"), list("satlin")])])
def test_names_in_a_string_array_or_char_matrix(names):
    net = nn.newff([[0, 1]], [2, 1], names)
    assert [layer.transferFcn for layer in net.layers] == ["logsig", "satlin"]


def test_messages_are_in_the_callers_language():
    make = "net = configure(fitnet(2), rand(3, 5), rand(1, 5));"
    for mistake, shown in [("net([1 2 3])", r"\(X'\)"), ("net.IW{1,1} = 1", r"net.IW\{1,1\} must")]:
        with pytest.raises(NNToolboxError, match=shown):
            run_text(make + mistake)
    with pytest.raises(NNToolboxError, match=r"\(X\.T\)"):
        run_text(make).net([[1, 2, 3]])


@pytest.mark.parametrize(("release", "delays", "trainer"), [("R2011b", [1], "traingdx"), ("R2018b", [1, 2], "trainlm")])
def test_elmannets_defaults(release, delays, trainer):
    nn.emulate(release)
    net = nn.elmannet()
    assert (net.layerWeights[1, 1].delays.tolist(), net.trainFcn) == (delays, trainer)


def test_toolbox_7_logs_every_neuron_but_the_first(capsys):
    nn.emulate("R2012b")
    nn.newrb([1, 2, 3, 4], [1, 4, 2, 8])
    assert [line.split(", ")[1][-1] for line in capsys.readouterr().out.splitlines()] == list("0234")


def test_isequal_of_nets():
    found = run_text("""
        a = configure(fitnet(3), 1:5, 1:5);  [b, c, d] = deal(a);
        c.b{2} = 9;  d.trainParam.epochs = 7;
        same = [isequal(a, b), isequal(a, c), isequal(a, d), isequal(a, 1), isequal({a}, {b})];
    """)
    assert found.same.tolist() == [[True, False, False, False, True]]


def test_displays(capsys):
    run_text("net = network(1, 1, 1, 1, 0, 1)\nnet.layers\nnet.layers{1}\nnet.biases\nfitnet")
    shown = [line.strip() for line in capsys.readouterr().out.splitlines()]
    wanted = [
        "biasConnect: true", "layerConnect: false", "input: Equivalent to inputs{1}",
        "output: Equivalent to outputs{2}",
        "methods:", "plotParams: {1x5 cell array of 5 params}", "{1×1 nnetLayer}", "{1×1 nnetBias}",
        "Neural Network Layer", "distanceFcn: (none)", "transferParam: (none)", "size: 0", "dimensions: 0",
        "userdata: (your custom info)", "plotFcns: {'plotperform', 'plottrainstate', 'ploterrhist',",
    ]  # fmt: skip
    assert [line for line in wanted if line not in shown] == []


def test_randperm_of_k():
    """The example on MathWorks' page for randperm."""
    assert [nn.randperm(8, 4).tolist() for _ in range(2)] == [[6, 4, 7, 3], [8, 7, 5, 4]]


def test_a_long_skip_is_the_one_that_counting_gives():
    n, k = 5000, 6
    for seed in range(20):
        nn.rng(seed)
        items = [0]
        for wanted, draw in zip(range(k, 0, -1), nn.rand(2, k)[0]):
            left = n - items[-1]
            skip = next(
                s for s in range(left) if math.comb(left - s - 1, wanted) <= (1 - draw) * math.comb(left, wanted)
            )
            items.append(items[-1] + skip + 1)
        nn.rng(seed)
        assert sorted(nn.randperm(n, k)) == items[1:]
    assert len(set(nn.randperm(10**15, 100))) == 100
    assert sorted(nn.randperm(50, 50)) == list(range(1, 51))


def test_classes_of_random_numbers():
    single = nn.rand(1, 2, "single")
    assert single.dtype == np.float32 and type(nn.randn("single")) is np.float32
    assert_allclose(single, [[0.8147, 0.9058]], atol=5e-5)
    nn.rng(0)
    whole = nn.randi(10, 1, 3, "like", np.uint8(0))
    assert (whole.dtype, whole.tolist()) == (np.uint8, [[9, 10, 2]])
    assert nn.rand(2, "like", 1j).dtype == complex
    with pytest.raises(NNToolboxError, match="do not fit"):
        nn.randi(300, 2, "uint8")


def test_the_old_generators():
    nn.rng(0, "v5uniform")
    state = nn.rand("state")
    first = nn.rand(1, 2)
    nn.rand("state", state)
    assert_array_equal(nn.rand(1, 2), first)
    assert round(first[0, 0], 4) == 0.9501
    with pytest.warns(NNToolboxWarning, match="differ from MATLAB's"):
        nn.rng(1, "philox")


def test_reshape_keeps_the_class():
    found = run_text("""
        text = reshape(['ab'; 'cd'], 1, []);  one = reshape(5, 1, 1);  small = reshape(int8(1:4), 2, 2);
        cells = reshape({1, 'a', 2, 'b'}, 2, []);  strings = reshape(["a" "b" "c" "d"], 2, 2);  last = strings(1, 2);
        none = size(reshape([], 0, 3));
    """)
    assert (found.text, found.one, found.cells[2, 2], found.last) == ("acbd", 5, "b", "c")
    assert (found.small.dtype, found.small.tolist(), found.none.tolist()) == (np.int8, [[1, 3], [2, 4]], [[0, 3]])


def test_setting_a_property_of_an_absent_part_changes_nothing_and_says_so():
    with pytest.warns(NNToolboxWarning, match="setting its processFcns changes nothing"):
        net = run_text("net = fitnet(3); net.outputs{1}.processFcns = {};").net
    assert list(net.outputs[2].processFcns) == ["removeconstantrows", "mapminmax"]
