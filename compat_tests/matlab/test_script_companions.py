"""What scripts call around their networks: searches, baselines, features, import options and diagnostic plots."""

import contextvars
from pathlib import Path

import numpy as np
import pytest
from scipy import stats
from scipy.io.matlab import MatlabFunction

from nntoolbox import NNToolboxError, NNToolboxWarning, matlab, netinv, rng
from nntoolbox.matfile.decoding import Decoder
from nntoolbox.porting import run_script, run_text
from nntoolbox.values.model import as_2d


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


BOWL = "f = @(x) sum((x - [1 -2 3]) .^ 2);"


@pytest.mark.parametrize(
    ("call", "best"),
    [
        ("ga(f, 3)", [1, -2, 3]),
        ("ga(f, 3, gaoptimset('Generations', 150, 'PopInitRange', [0; 1]))", [1, -2, 3]),
        ("ga(f, 3, [], [], [], [], [-5 0 -5], [5 5 2])", [1, 0, 2]),
        ("ga(f, 3, [0 0 1], 1)", [1, -2, 1]),
        ("ga(f, 3, [], [], [], [], [], [], @(x) deal(x(1), []))", [0, -2, 3]),
        ("ga(f, 3, [], [], [], [], [1.2 -9 -9], [9 9 9], [], 1, optimoptions(@ga, 'PopulationSize', 40))", [2, -2, 3]),
        ("ga(@(X) sum((X - 2) .^ 2, 2), 3, optimoptions('ga', 'UseVectorized', true))", [2, 2, 2]),
        ("particleswarm(f, 3)", [1, -2, 3]),
        ("particleswarm(f, 3, [-5 0 -5], [5 5 2], optimoptions('particleswarm', 'SwarmSize', 20))", [1, 0, 2]),
    ],
)
def test_searches_find_the_minimum(call, best):
    np.testing.assert_allclose(run_text(f"{BOWL} x = {call};").x, [best], atol=0.05)


def test_ga_counts_its_work_and_keeps_its_best():
    found = run_text(f"""{BOWL}
        options = gaoptimset('PopulationSize', 20, 'Generations', 3, 'InitialPopulation', [1 -2 3]);
        options.PlotFcns = {{@gaplotbestf}};
        [x, value, flag, output, population] = ga(f, 3, options); curves = numel(findobj(gca, 'Type', 'line'));""")
    assert (found.value, found.flag, found.output.generations, found.output.funccount) == (0, 0, 3, 20 + 3 * 19)
    assert (found.population.shape, found.curves) == ((20, 3), 2)


def test_fitlm_agrees_with_scipy():
    found = run_text("""
        x = [1 2 4 7 8 9]'; y = [2 1 5 6 9 NaN]'; model = fitlm(x, y);
        slope = model.Coefficients{2, :}; at_ten = predict(fitlm(table(x, y)), 10);""")
    line = stats.linregress([1, 2, 4, 7, 8], [2, 1, 5, 6, 9])
    assert found.slope[0] == pytest.approx([line.slope, line.stderr, line.slope / line.stderr, line.pvalue])
    assert [found.model.Rsquared.Ordinary, found.at_ten] == pytest.approx(
        [line.rvalue**2, line.intercept + 10 * line.slope]
    )


# Each is worked out by hand.
@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("a = lagmatrix([1 2 3], [1 -1])", "[NaN 2; 1 3; 2 NaN]"),
        ("a = parcorr(0.5 .^ (1:9), 1)", "[1 0.5]"),
        ("a = sort(ceil(4 * lhsdesign(4, 2)))", "[1:4; 1:4]'"),
        ("[c, U] = fcm([0; 0; 9; 9], 2, [2 100 1e-20 0]); a = [sort(c)' sum(U)]", "[0 9 1 1 1 1]"),
        ("a = onehotencode(categorical({'b'; 'a'; 'b'}), 2)", "[0 1; 1 0; 0 1]"),
        ("a = onehotdecode([0.2 0.9; 0.8 0.1], {'z', 'y'}, 1) == 'y'", "[true false]"),
        ("c = categorical([1 2 2]); a = c' == categorical([1; 1; 2])", "[true; false; true]"),
        ("a = []; for c = categorical([5 7 5]), a(end + 1) = double(c); end", "[1 2 1]"),
        ("a = range([1 5; 2 9])", "[1 4]"),
        ("[~, a] = sort([2 NaN 5 2]', 'descend')", "[2 3 1 4]'"),
        ("a = [mod(7, 2.5) mod(-1, 0.75) mod(0.3, 0.1)]", "[2 0.5 0]"),
        ("[~, ps] = mapminmax([0 4]); a = [mapminmax.apply(3, ps) mapminmax.reverse(0, ps)]", "[0.5 2]"),
        ("n = fitnet([2 2]); n.layers{1:2}.transferFcn = 'radbas'; "
         "a = strcmp({n.layers{2}.transferFcn, n.layers{3}.transferFcn}, 'radbas')", "[true false]"),
        ("T = table('Size', [2 2], 'VariableTypes', {'string', 'double'}); T.(2)(2) = 7; a = T.(2)", "[0; 7]"),
        ("T = renamevars(normalize(table([1; 3], [8; 4]), 'range'), 'Var2', 'b'); a = T.b", "[1; 0]"),
        ("a = mode(categorical({'x', 'y', 'y'})) == 'y'", "true"),
        ("cp = classperf([1 1 2 2]); classperf(cp, [1 2], [1 2]); classperf(cp, [2 2], 1:4 > 2); "
         "a = [cp.CorrectRate cp.Sensitivity cp.Specificity]", "[0.75 0.5 1]"),
        ("a = [imadd(uint8(250), 10) imsubtract(uint8(3), uint8(9)) immultiply(uint8(5), 0.5)]", "uint8([255 0 3])"),
        ("a = find(bwmorph(true(3, 7), 'thin', Inf))'", "5:3:17"),
        ("n = closeloop(configure(narnet(1, 2), {1 2 3}, {2 3 1})); "
         "a = cell2mat(n(cell(1, 3)))", "cell2mat(n(cell(0, 3)))"),
        ('a = [size("abc") numel("abc") length("abc") isempty("") strlength("abc")]', "[1 1 1 1 0 3]"),
        ('s = "abc"; a = [numel(s) strlength(s(1)) strlength(s(end)) numel(s([1 1])) numel(s{1})]', "[1 3 3 2 3]"),
        ('s = "a" + 1; t = string(12); s(end + 1) = "bcd"; a = [numel(t) strlength(s)]', "[1 2 3]"),
        ("a = gather(gpuArray(1:2))", "1:2"),
        ("a = graycomatrix(uint8([0 0 255; 0 255 255]), 'NumLevels', 2)", "[1 2; 0 1]"),
        ("a = graycomatrix([0 1; 0 0], 'NumLevels', 2, 'Offset', [-1 0], 'Symmetric', true)", "[2 1; 1 0]"),
        ("s = graycoprops([1 2; 0 1]); a = [s.Contrast s.Correlation s.Energy s.Homogeneity]", "[1/2 1/3 3/8 3/4]"),
        ("s = regionprops(true(3), 'Perimeter', 'Eccentricity'); a = [s.Perimeter s.Eccentricity]", "[7.476 0]"),
        ("s = regionprops(eye(3) > 0, 'Perimeter', 'Orientation'); a = [s.Perimeter s.Orientation]", "[5.624 -45]"),
        ("s = regionprops(true(6, 1), 'MajorAxisLength'); a = s.MajorAxisLength", "4 * sqrt(3)"),
        ("a = get(montage({zeros(1, 2), ones(1, 2), uint8(255)}), 'CData')", "[0 0 1 1; 1 1 0 0]"),
        ("h = normplot([3 1 2]); a = [get(h(1), 'XData'); get(h(1), 'YData')]", "[1:3; norminv([1 3 5] / 6)]"),
        ("h = qqplot([3 1 2]); a = get(h(1), 'YData')", "1:3"),
        ("h = pareto([1 69 30]); a = get(h(2), 'YData')", "[69 99]"),
        ("h = dendrogram(linkage([0; 1; 5])); a = get(h(2), 'YData')", "[0 4 4 1]"),
        ("figure; y = sin(1:30); autocorr(y, 3); a = get(findobj(gca, 'Type', 'stem'), 'YData')", "autocorr(y, 3)"),
    ],
)  # fmt: skip
def test_worked_examples(code, expected):
    found = run_text(f"{code}; b = {expected};")
    np.testing.assert_allclose(as_2d(found.a), as_2d(found.b), atol=1e-9, strict=True)


def test_a_script_calls_the_function_that_it_has_just_generated():
    Path("line_net.m").write_text("function y = line_net(x)\ny = -1;\n")
    Path("main.m").write_text("""
        for k = 1:2
            genFunction(setwb(newff([0 1], 1, {'purelin'}), [0 k]), 'line_net', 'MatrixOnly', 'yes');
            y(k) = line_net(3);
        end
        here = which(mfilename); nowhere = which('no_such_thing'); shown = evalc('type main');""")
    found = run_script("main.m")
    assert found.y.tolist() == [[3, 6]]
    assert (Path(found.here).samefile("main.m"), found.nowhere) == (True, "")
    assert Path("main.m").read_text() in found.shown


def test_import_options_place_name_type_and_select():
    Path("plants.csv").write_text("Leaf Size,kind,code\n1.5,b,7\n2.5,a,8\n3.5,b,9\n")
    found = run_text("""
        opts = detectImportOptions('plants.csv');
        kept = opts; kept.VariableNamingRule = 'preserve'; kept = readtable('plants.csv', kept);
        opts = setvartype(opts, 'kind', 'categorical'); opts.DataLines = [3 Inf];
        T = readtable('plants.csv', opts); kinds = double(T.kind);
        opts.SelectedVariableNames = {'code', 'LeafSize'}; M = readmatrix('plants.csv', opts);
        writetable(kept, 'plants.xlsx');
        opts = spreadsheetImportOptions("NumVariables", 2);
        opts.Sheet = "Sheet1"; opts.DataRange = "B2:C3"; opts.ExtraColumnsRule = "ignore";
        opts.VariableNames = ["u", "v"]; opts.VariableTypes = ["string", "double"];
        opts = setvaropts(opts, "u", "EmptyFieldRule", "auto");
        S = readtable("plants.xlsx", opts, "UseExcel", false);""")
    assert found.kept.names == ["Leaf Size", "kind", "code"]
    assert (found.kinds.tolist(), found.M.tolist()) == ([[1], [2]], [[8, 2.5], [9, 3.5]])
    assert (list(found.S.u), found.S.v.tolist()) == (["b", "a"], [[7], [8]])


@pytest.mark.parametrize("text", ["1,5\n2,05\n", "1,5\n2\n3,5\n", "valor\n1,5\n2,5\n"])
def test_one_column_of_decimal_commas_is_not_read_as_two(text):
    Path("column.txt").write_text(text)
    for reader in ("readmatrix", "readtable", "dlmread"):
        with pytest.raises(NNToolboxError, match=r"decimal|text"):
            run_text(f"x = {reader}('column.txt');")
    column = run_text("x = readmatrix('column.txt', 'DecimalSeparator', ',');").x
    assert (column.shape[1], column[0, 0]) == (1, 1.5)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("ga(@sum, 2, [], [], [1 1], 1)", "equality"),
        ("predict(fitnet(2), 1)", "use sim"),
        ("T = table([1; 2], [3; 4]); T'", "no transpose"),
    ],
)
def test_refusals_name_the_cause(code, message):
    with pytest.raises(NNToolboxError, match=message):
        run_text(code)


def test_fitlm_says_that_a_term_is_redundant():
    with pytest.warns(NNToolboxWarning, match="depend on the others"):
        found = run_text("y = predict(fitlm([1 2; 2 4; 3 6], 1:3), [4 8]);")
    assert found.y == pytest.approx(4)


@pytest.mark.parametrize("kind", ["simple", "scopedfunction"])
def test_a_handle_that_matlab_saved_by_name_can_be_called(kind):
    inner = np.array([[(np.array(["tansig"]), np.array([kind]))]], [("function", object), ("type", object)])
    raw = np.empty((1, 1), [("function_handle", object)])
    raw["function_handle"][0, 0] = inner
    handle = Decoder("", from_matio=False)._special(MatlabFunction(raw))
    assert run_text("y = f(0.5);", f=handle).y == pytest.approx(np.tanh(0.5))


def test_watershed_as_octave_floods():
    rows = np.arange(1, 7)[:, None]
    image = (rows * np.arange(2, 9) * 7 + rows**2) % 23
    eight = [[1, 1, 1, 1, 0, 4, 4]] * 2 + [[1, 1, 1, 0, 0, 0, 0], [0, 0, 0, 0, 3, 3, 3], [2, 2, 2, 0, 3, 0, 0]]
    assert matlab.watershed(image).tolist() == [*eight, [2, 2, 2, 0, 3, 0, 5]]
    assert matlab.watershed(image, 4)[3:5].tolist() == [[1, 1, 0, 8, 8, 8, 0], [1, 0, 6, 0, 8, 0, 11]]


def test_paramci():
    x = np.array([1.2, 2.3, 0.7, 3.1, 1.9, 2.6, 1.1, 0.4, 2.2, 1.6])
    limits = matlab.paramci(matlab.fitdist(x, "Exponential"))
    assert limits.ravel() == pytest.approx([1.000889478, 3.565925743])  # From Octave's expfit.
    normal = matlab.paramci(matlab.fitdist(x, "Normal"), "Alpha", 0.1, "Parameter", "mu")
    assert np.ptp(normal) == pytest.approx(2 * 1.833113 * x.std(ddof=1) / 10**0.5)
    many = 2 * (-np.log((np.arange(4000) + 0.5) / 4000)) ** (1 / 3)
    widths = np.ptp(matlab.paramci(matlab.fitdist(many, "Weibull")), axis=0) * 4000**0.5 / (2 * 1.96)
    assert widths == pytest.approx([1.053 * 2 / 3, 0.7797 * 3], rel=0.01)  # From Fisher's information.


def test_tsne_keeps_clusters_apart():
    pytest.importorskip("sklearn")
    rng(0)
    x = np.random.default_rng(0).normal(size=(30, 5)) + 20 * (np.arange(30) // 15)[:, None]
    y = matlab.tsne(x, "Perplexity", 5, "Algorithm", "exact", nargout=1)
    nearest = np.linalg.norm(y[:, None] - y, axis=2).argsort(1)[:, 1]
    assert y.shape == (30, 2) and (nearest // 15 == np.arange(30) // 15).all()


def test_mesh_takes_a_view():
    matlab.mesh(np.eye(3), [60, 30])
    assert matlab.view(nargout=2) == (60, 30)


def test_mgdata_decays_until_its_delay_has_passed():
    data = matlab.load("mgdata.dat", nargout=1)
    assert data.shape == (1201, 2) and data[16] == pytest.approx([16, 1.2 * np.exp(-1.6)], rel=1e-4)
    assert [data[200:, 1].min(), data[200:, 1].max()] == pytest.approx([0.42, 1.32], abs=0.01)


def test_silhouette_and_dbscan():
    x = [[0], [1], [5], [7]]
    assert matlab.silhouette(x, [1, 1, 2, 2], "cityblock", nargout=1).ravel() == pytest.approx(
        [5 / 6, 4 / 5, 5 / 9, 9 / 13]
    )
    values, window = matlab.silhouette(x, [1, 1, 2, 2], nargout=2)
    assert values[0, 0] == pytest.approx(36 / 37) and window == matlab.gcf()
    pytest.importorskip("sklearn")
    assert matlab.dbscan([*x, [20]], 2, 2, nargout=1).ravel().tolist() == [1, 1, 2, 2, -1]


def test_sequentialfs_finds_the_columns_that_matter():
    x = np.random.default_rng(0).normal(size=(40, 4))
    y = x @ [[0], [3], [0], [1]]

    def error(x, y, new_x, new_y):
        return np.square(new_x @ np.linalg.pinv(x) @ y - new_y).sum() + 0.01 * x.shape[1]

    for way in "backward", "forward":
        chosen, history = matlab.sequentialfs(error, x, y, "cv", 4, "direction", way, nargout=2)
        assert chosen.tolist() == [[False, True, False, True]] and history.Crit[0, -1] == pytest.approx(0.002)
    assert matlab.sequentialfs(error, x, y, "nfeatures", 2, "keepin", 1, nargout=1).tolist() == [[1, 1, 0, 0]]


def test_the_pixels_of_a_region():
    region = matlab.regionprops(np.array([[0, 0, 1], [0, 1, 1]], bool), "PixelList", "PixelIdxList")
    assert region.PixelList.tolist() == [[2, 2], [3, 1], [3, 2]] and region.PixelIdxList.tolist() == [[4], [5], [6]]


def test_evaluating_a_text_from_python_leaves_inf_silent():
    def session():
        matlab.fittype("a*x")
        return netinv(0)

    assert contextvars.Context().run(session) == np.inf
