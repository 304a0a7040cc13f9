"""What MATLAB's plotting commands draw, and their handles."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

import nntoolbox as nn
from nntoolbox import Cell, NNToolboxError, NNToolboxWarning
from nntoolbox import matlab as g
from nntoolbox.matlab.graphics.saveas import finish_figures, keep_figures
from nntoolbox.plots.scene.tex import drawable
from nntoolbox.porting import run_text

pytestmark = pytest.mark.filterwarnings("error::nntoolbox.errors.NNToolboxWarning")


@pytest.fixture(autouse=True)
def no_figures():
    plt.close("all")
    yield
    plt.close("all")


def drawn(script=""):
    run_text(script)
    g.gcf().paint()
    return plt.gca()


def data(axes):
    return [np.array(line.get_data()).tolist() for line in axes.lines]


@pytest.mark.parametrize(
    ("script", "lines"),
    [
        ("plot([4 5])", [[[1, 2], [4, 5]]]),
        ("plot([1 2; 3 4])", [[[1, 2], [1, 3]], [[1, 2], [2, 4]]]),
        ("plot([7 8 9], [1 2 3; 4 5 6])", [[[7, 8, 9], [1, 2, 3]], [[7, 8, 9], [4, 5, 6]]]),
        ("plot([1 2], [3; 4], 'r', [5 6], 'b')", [[[1, 2], [3, 4]], [[1, 2], [5, 6]]]),
        ("plot(1, [3 4], 'o')", [[[1], [3]], [[1], [4]]]),
        ("plot([1+2i 3+4i])", [[[1, 3], [2, 4]]]),
        ("plot([true false]); plot(uint8([8 9]))", [[[1, 2], [8, 9]]]),
        ("plot(1); hold on; plot(2); hold off; line([0 1], [0 1])", [[[1], [1]], [[1], [2]], [[0, 1], [0, 1]]]),
        ("h = plot(1:2); set(h, 'YData', [7 8]); k = line(0, 0); delete(k)", [[[1, 2], [7, 8]]]),
        ("h = animatedline; addpoints(h, 1, 2); addpoints(h, 3, 4)", [[[1, 3], [2, 4]]]),
        ("plot(1); hold on; plot3(1, 2, 3); view(3); drawnow; view(2); cla; plot([], [])", []),
    ],
)
def test_the_lines_that_are_drawn(script, lines):
    assert data(drawn(script)) == lines


@pytest.mark.parametrize(
    ("spec", "look"),
    [
        ("r--o", ((1, 0, 0), "--", "o")),
        (".-k", ((0, 0, 0), "-", ".")),
        ("g-.", ((0, 1, 0), "-.", "")),
        ("blue s", ((0, 0, 1), "None", "s")),
    ],
)
def test_line_specifications(spec, look):
    g.plot([1, 2], spec, "linew", 3)
    line = drawn().lines[0]
    assert (line.get_color(), line.get_linestyle(), line.get_marker(), line.get_linewidth()) == (*look, 3)


def test_nothing_is_painted_until_it_is_wanted():
    g.plot([1, 2])
    g.drawnow()
    assert g.axis().tolist() == [[1, 2, 1, 2]] and not plt.gca().lines
    plt.gcf().canvas.draw()
    assert len(plt.gca().lines) == 1


def test_limits_are_round_unless_they_are_given():
    line = "plot([0.3 9.2], [-0.93 47]);"
    assert drawn(line).axis() == (0, 10, -5, 50)
    assert drawn(line + "axis([0 inf -1 1])").axis() == (0, 9.2, -1, 1)
    assert drawn(line + "axis tight").axis() == (0.3, 9.2, -0.93, 47)
    assert drawn("semilogy([0 0.02 30])").get_ylim() == (0.01, 100)


def test_labels_legends_and_ticks():
    axes = drawn(
        "h = plot([1 2; 3 4]); title({'a', 2}); xlabel('\\mu'); legend(h(2), 'second', 'Location', 'South');"
        "set(gca, 'XTick', 1:2, 'XTickLabel', {'one', 'two'}); text([1 2], [1 2], ['ab'; 'cd'])"
    )
    assert (axes.get_title(), axes.get_xlabel()) == ("a\n2", "μ")
    shown = (*axes.get_legend().texts, *axes.get_xticklabels(), *axes.texts)
    assert [each.get_text() for each in shown] == ["second", "one", "two", "ab", "cd"]
    assert axes.get_legend().legend_handles[0].get_color() == axes.lines[1].get_color()


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"\bf\alpha\leq1", "α≤1"),
        ("x_{ij}", r"x$_{\mathregular{ij}}$"),
        (r"a\_b $5", r"a_b \$5"),
        (r"x^{\nope}", r"x^{\nope}"),
    ],
)
def test_tex(typed, shown):
    assert drawable(typed) == shown


def test_subplots_are_reused_and_overlapped_ones_go():
    found = run_text(
        "a = subplot(2, 2, 1); subplot 222; same = subplot(221) == a; box = get(a, 'Position');"
        "subplot(2, 1, 1); gone = ~ishandle(a); n = numel(get(gcf, 'Children'));"
    )
    assert found.same and found.gone and found.n == 1
    np.testing.assert_allclose(found.box, [[0.13, 0.5838, 0.3347, 0.3412]], atol=1e-4)


def test_handles_live_in_arrays_and_have_dot_properties():
    found = run_text(
        "h = zeros(1, 2); hold on; for k = 1:2, h(k) = plot(k, k); end; h(2).LineWidth = 4; ax = gca; ax.XLim = [0 5];"
        "w = get(h, 'linewidth'); x = xlim; newest = findobj(gca, 'Type', 'line', 'LineWidth', 4) == h(2);"
        "y = [1 2]; p = plot(y); y(1) = 9; kept = p.YData;"
    )
    assert found.w == [0.5, 4] and found.newest
    assert (found.x.tolist(), found.kept.tolist()) == ([[0, 5]], [[1, 2]])


def test_hist_counts_edges_in_the_lower_bin():
    counts, centres = g.hist([0, 1, 2, 3, 4, np.nan], 2)
    assert (counts.tolist(), centres.tolist()) == ([[3, 2]], [[1, 3]])
    assert g.hist([5, 5], 3, nargout=2)[1].tolist() == [[4, 5, 6]]
    assert g.hist([-9, 1.5, 9], [1, 2, 3]).tolist() == [[2, 0, 1]] and not plt.get_fignums()


def test_bars_stack_and_group():
    def boxes(script):
        return [each.get_paths()[0].get_extents().extents.tolist() for each in drawn(script).collections]

    np.testing.assert_allclose(boxes("bar([1 2; 3 4], 'stacked')"), [[0.6, 0, 1.4, 1], [0.6, 1, 1.4, 3]])
    first, second = boxes("barh([1 2; 3 4])")
    assert (first[2], second[2]) == (1, 2) and first[3] < 1 < second[1]


def test_surfaces_contours_and_images():
    assert drawn("mesh(magic(3)); hold on; plot(1, 1)").name == "3d"
    assert drawn("mesh(magic(3)); drawnow; plot(1)").name == "rectilinear"
    assert run_text("C = contour([0 2; 0 2], [1 1]);").C[0].tolist() == [1, 1.5, 1.5]
    image = drawn("imagesc([1 2; 3 4]); colormap(gray(4)); caxis([0 8]); colorbar").images[0]
    assert (image.get_clim(), image.cmap.N, image.axes.get_ylim()) == ((0, 8), 4, (2.5, 0.5))
    assert drawn("imshow(uint8([1 2]))").images[0].get_clim() == (0, 255)


@pytest.mark.parametrize("script", ["fplot(@(x) x^2, [0 3])", "ezplot('t*t', [0 3])"])
def test_functions_need_not_be_vectorized(script):
    x, y = drawn(script).lines[0].get_data()
    assert (x[0], x[-1]) == (0, 3)
    np.testing.assert_allclose(y, x**2)


def test_two_y_axes():
    drawn("ax = plotyy(1:2, [1 2], 1:2, [10 30]); ylabel(ax(2), 'right')")
    left, right = plt.gcf().axes
    assert (left.get_ylim(), right.get_ylim(), right.get_ylabel()) == ((1, 2), (10, 30), "right")


def test_toolbox_plots_share_hold_and_handles():
    axes = drawn(
        "figure; plot(5, 5); hold on; plotpv([0; 1], 1); set(findobj(gca, 'Marker', '+'), 'Color', 'r');"
        "view(fitnet); h = plotpc([1 1], -1); set(h, 'LineWidth', 3)"
    )
    assert len(axes.lines) == 3 and axes.lines[1].get_color() == (1, 0, 0) and axes.lines[2].get_linewidth() == 3
    figure = nn.plotroc([0, 1], [0, 1])
    g.title("mine")
    assert drawn().get_title() == "mine" and len(figure.axes[0].lines) == 2


@pytest.mark.parametrize("pair", [("Sparkle", 3), ("Color", "mauve"), ("LineWidth", "thick"), ("Marker", Cell([1]))])
def test_looks_never_stop_a_script(pair):
    with pytest.warns(NNToolboxWarning, match=pair[0]):
        g.plot([1, 2], *pair)
    assert data(drawn()) == [[[1, 2], [1, 2]]]


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("plot(1:3, 1:4)", "1x3 and 1x4"),
        ("plot({1, 2})", "cell2mat"),
        ("surf(1:2, 1:3, eye(3))", "a column for each x"),
        ("xlim([2 1])", "increasing"),
        ("subplot(2, 2, 5)", "at most 4"),
        ("h = plot(1); clf; set(h, 'Color', 'r')", "deleted"),
        ("saveas(gcf, 'nowhere/a.png')", "no folder"),
    ],
)
def test_data_errors_are_errors(script, message):
    with pytest.raises(NNToolboxError, match=message):
        run_text(script)


def test_saving_keeps_closed_and_replaced_pictures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    keep_figures("out")
    g.plot([1, 2])
    g.bar([1, 2])
    g.print_("-djpeg", "-r50", "图")
    g.close("all")
    g.figure(3)
    g.stem([1])
    g.figure()
    finish_figures("out")
    names = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert names == ["figure1-earlier1.png", "figure1-earlier2.png", "figure3.png"] and not plt.get_fignums()
    with Image.open("图.jpg") as picture:
        assert (picture.format, picture.width) == ("JPEG", 292)


def test_statistical_charts():
    chart = drawn("confusionchart([1 1 2], [1 2 2])")
    assert [each.get_text() for each in chart.texts] == ["1", "1", "1"] and chart.get_ylabel() == "True Class"
    chart = drawn("figure; plotconfusion(categorical({'a', 'b', 'b'}), categorical({'b', 'b', 'b'}))")
    assert [each.get_text() for each in (*chart.get_xticklabels(), *chart.texts[:8:2])] == list("ab0012")
    found = run_text("boxplot([1 2 3 4 50]); y = get(findobj(gca, 'Tag', 'Outliers'), 'YData');")
    assert found.y == 50
    assert data(drawn("gscatter(1:3, 4:6, {'v'; 'u'; 'v'})")) == [[[1, 3], [4, 6]], [[2], [5]]]
    np.testing.assert_allclose(data(drawn("plot([0 1], [1 3], 'o'); lsline"))[1], [[0, 1], [1, 3]])


def test_a_curve_may_be_called_position():
    axes = drawn("plot(magic(3)); legend('Force', 'Position', 'Speed', 'Location', 'best')")
    assert [each.get_text() for each in axes.get_legend().texts] == ["Force", "Position", "Speed"]


def test_from_above_the_highest_surface_shows():
    axes = drawn(
        "[x, y] = meshgrid(0:4); mesh(x, y, x, 'FaceColor', 'r'); hold on; mesh(x, y, 4 - x, 'FaceColor', 'b'); view(2)"
    )
    lefts = [{path.vertices[:, 0].min() for path in each.get_paths()} for each in axes.collections]
    assert lefts == [{2, 3}, {0, 1}]
