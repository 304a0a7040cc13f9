"""What the toolbox's plots draw."""

import io
import warnings

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pytest

import nntoolbox as nn
from nntoolbox import Cell, NNToolboxError, NNToolboxWarning
from nntoolbox.plots import figures, fonts

X = np.linspace(0, 3, 30)
T = np.sin(2 * X)


@pytest.fixture(autouse=True)
def no_figures():
    plt.close("all")
    yield
    plt.close("all")


def named(axes):
    return {line.get_label(): line for line in axes.lines}


def texts(figure):
    return [each.get_text() for each in figure.axes[0].texts]


def test_plotperform_marks_the_best_validation_epoch():
    _, tr = nn.train(nn.fitnet(3), X, T)
    axes = nn.plotperform(tr).axes[0]
    lines = named(axes)
    for name, series in (("Train", tr.perf), ("Validation", tr.vperf), ("Test", tr.tperf)):
        np.testing.assert_array_equal(lines[name].get_ydata(), series)
    assert lines["Best"].get_xdata()[0] == tr.best_epoch
    assert axes.get_title().startswith("Best Validation") and axes.get_yscale() == "log"


def test_the_live_curve_changes_nothing_and_leaves_the_current_figure():
    mine, net = plt.figure(), nn.configure(nn.fitnet(3), X, T)
    net.divideFcn, net.trainParam.epochs = "", 5
    _, tr = nn.train(net, X, T, "showPlot", "yes")
    assert plt.gcf() is mine
    np.testing.assert_array_equal(named(plt.figure(1001).axes[0])["Train"].get_ydata(), tr.perf)
    np.testing.assert_array_equal(nn.train(net, X, T, showPlot=False, nargout=2)[1].perf, tr.perf)
    assert plt.get_fignums() == [1, 1001]


def test_plotregression_takes_several_sets_and_cells():
    first, second = nn.plotregression(T, 2 * T + 1, "Train", Cell([1, 2, np.nan]), Cell([2, 1, 5]), "Test").axes
    assert (first.get_title(), second.get_title()) == ("Train: R=1", "Test: R=-1")
    assert first.get_ylabel() == "Output ~= 2*Target + 1"
    x, y = named(first)["Fit"].get_data()
    np.testing.assert_allclose(y, 2 * x + 1)


def test_plotfit_draws_the_nets_function_and_errors():
    net = nn.configure(nn.fitnet(3), X, [T, -T])
    upper, lower = nn.plotfit(net, X, [T, -T], "outputIndex", 2).axes
    x, y = named(upper)["Fit"].get_data()
    np.testing.assert_allclose(y, net(x)[1])
    np.testing.assert_allclose(named(lower)["Targets - Outputs"].get_ydata(), -T - net(X)[1])


def test_ploterrhist_stacks_its_sets():
    axes = nn.ploterrhist([0, 0, 1], "a", [0.1, np.nan], "b", "bins", 2).axes[0]
    assert [(bar.get_y(), bar.get_height()) for bar in axes.patches] == [(0, 2), (0, 1), (2, 1), (1, 0)]


def test_plotconfusion_has_outputs_in_rows():
    figure = nn.plotconfusion(nn.ind2vec([1, 1, 1, 2]), nn.ind2vec([1, 2, 2, 2]))
    assert texts(figure)[:8:2] == ["1", "0", "2", "1"]
    assert texts(figure)[8::2] == ["100%", "33.3%", "33.3%", "100%", "50.0%"]


def test_plotroc_draws_false_positives_across():
    t, y = [1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1]
    tpr, fpr = nn.roc(t, y)
    np.testing.assert_array_equal(named(nn.plotroc(t, y).axes[0])["Class 1"].get_data(), [fpr, tpr])


def test_errsurf_and_the_path_over_it():
    w, b = [-1, 0, 2], [0, 1]
    errors = nn.errsurf([-3, 2], [0.4, 0.8], w, b, "logsig")
    assert errors[1, 2] == pytest.approx(np.sum(([0.4, 0.8] - nn.logsig([-5, 5])) ** 2))
    figure = nn.plotes(w, b, errors)
    nn.plotep(2, 1, 0.1, nn.plotep(0, 0, 0.5))
    figure.canvas.draw()
    solid = next(axes for axes in figure.axes if axes.name == "3d")
    np.testing.assert_array_equal(solid.lines[0].get_data_3d(), [[0, 2], [0, 1], [0.5, 0.1]])


@pytest.mark.parametrize("w", [[1, 2], [3, 0], [0, -1]])
def test_plotpc_replaces_its_line_on_plotpvs_axes(w):
    figure = nn.plotpv([[0, 0, 1], [0, 1, 1]], [0, 0, 1])
    nn.plotpc(w, -0.5, nn.plotpc([1, 1], 0))
    zeros, ones, boundary = figure.axes[0].lines
    assert (len(zeros.get_xdata()), len(ones.get_xdata())) == (2, 1)
    np.testing.assert_allclose(w @ np.array(boundary.get_data()), 0.5)


def test_a_returned_figure_and_the_users_own_are_not_drawn_over():
    plt.plot([1, 2])
    mine, first, second = plt.gcf(), nn.plotpv([0, 1], [0, 1]), nn.plotvec([[0], [1]], [1])
    assert len({mine, first, second}) == 3
    assert (len(mine.axes[0].lines), len(first.axes[0].lines)) == (1, 2)


def test_maps_show_neighbours_and_hits():
    net = nn.configure(nn.selforgmap([2, 2], 10, 1, "gridtop"), [[0, 1], [0, 1]])
    net.IW[1, 1] = [[0, 0], [1, 0], [0, 1], [1, 1]]
    assert texts(nn.plotsomhits(net, [[0, 0.1, 1], [0, 0, 1]])) == ["2", "0", "0", "1"]
    for figure in (nn.plotsomnc(net), nn.plotsompos(net), nn.plotsom(net.IW[1, 1], net.layers[1].distances)):
        assert np.isnan(figure.axes[0].lines[0].get_xdata()).sum() == 4  # The sides of a square.


def test_series_plots_choose_their_element_and_lag():
    t = Cell([np.array([[1.0, 2], [3, 4]]) * step for step in (1, 2, 3)])
    response = named(nn.plotresponse(t, t, "outputIndex", 2, "sampleIndex", 2).axes[0])["Response"]
    np.testing.assert_array_equal(response.get_ydata(), [4, 8, 12])
    noise = nn.randn(1, 200)
    bars = nn.plotinerrcorr(nn.con2seq(noise), nn.con2seq(np.roll(noise, -3))).axes[0].patches
    assert np.argmax([bar.get_height() for bar in bars]) - 20 == 3


def test_view_shows_scaling_delays_and_sizes():
    words = texts(nn.view(nn.closeloop(nn.narxnet([1, 2], [1, 2, 3], 7))))
    assert {"delay\n1:2", "delay\n1:3", "7", "tansig"} <= set(words)
    assert sum("mapminmax" in each for each in words) == 2
    assert not any("mapminmax" in each for each in texts(nn.view(nn.newff([[0, 1]], [2, 1]))))


def test_a_loop_neither_piles_up_figures_nor_warns():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        made = [nn.plotroc([0, 1], [0, 1]) for _ in range(25)]
    assert len(plt.get_fignums()) == figures.MOST_AUTOMATIC
    made[0].savefig(buffer := io.BytesIO())
    assert buffer.getvalue().startswith(b"\x89PNG")


def test_chinese_labels_get_a_font_or_advice_and_rcparams_stay(monkeypatch):
    before = dict(matplotlib.rcParams)
    if font := fonts.cjk_font():
        figure = nn.plotregression(T, T, "训练")
        figure.canvas.draw()
        assert font.name in figure.axes[0].title.get_fontfamily()
    monkeypatch.setattr(fonts, "cjk_font", lambda: None)
    with pytest.warns(NNToolboxWarning, match="Noto Sans CJK") as caught:
        nn.plotregression(T, T, "训练").canvas.draw()
    assert len(caught) == 1 and dict(matplotlib.rcParams) == before


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: nn.plotperform(nn.fitnet()), "needs the record"),
        (lambda: nn.plotregression(T), "should be"),
        (lambda: nn.plotregression(T, T[:, None]), "Transpose"),
        (lambda: nn.plotep(0, 0, 0), "call plotes first"),
        (lambda: nn.plotsomnd(nn.selforgmap()), "train or configure"),
        (lambda: nn.ploterrcorr(T, outputIndex=2), "only 1"),
    ],
)
def test_bad_calls_say_why_and_open_nothing(call, message):
    with pytest.raises(NNToolboxError, match=message):
        call()
    assert not plt.get_fignums()


def test_the_confidence_limit_goes_by_steps_however_many_sequences():
    errors = Cell([np.array([[3.0, -3]])] * 16)
    assert named(nn.ploterrcorr(errors).axes[0])["Confidence Limit"].get_ydata()[0] == 2 * 9 / 4


def test_looks_that_matlabs_figures_show():
    axes = nn.plotperform(nn.Struct(epoch=[0, 1], perf=[3, 0.02])).axes[0]
    assert axes.get_ylim() == (0.01, 10) and axes.xaxis.label.get_fontweight() == "bold"
    t = nn.ind2vec([1, 2, 3])
    first, second = nn.plotroc(t, t, "a", t, t, "b").axes
    assert [line.get_color() for line in first.lines[1:]] == ["#0000ff", "#008000", "#ff0000"]
    assert first.get_legend() and not second.get_legend()
    assert {"0", "1"} <= {each.get_text() for each in first.get_xticklabels()}


def test_the_small_plots_show_their_data():
    assert [len(each.get_paths()) for each in nn.hintonw([[1, -2], [3, 4]]).axes[0].collections] == [3, 1]
    assert nn.hintonwb([[1, -2]], [3]).axes[0].get_xticks().tolist() == [0, 1, 2]
    labels = nn.plotwb(nn.newff([[0, 1]], [3, 1]), "fromL", 1).axes[0].get_xticklabels()
    assert [each.get_text() for each in labels] == ["Bias", "Input 1", "Layer 1"]
    assert nn.plotv([[1], [2]]).axes[0].lines[0].get_xydata().tolist() == [[0, 0], [1, 2]]
    assert nn.ploterr([4, 2, 1]).axes[0].lines[0].get_ydata().tolist() == [4, 2, 1]
    assert len(nn.plotchar(np.ones(35)).axes[0].collections[0].get_paths()) == 35
    assert nn.postreg([3, 5, 7], [1, 2, 3], nargout=3) == (2, 1, 1)
    record = nn.Struct(epoch=[0, 1], perf=[1, 0.25], gradient=[2, 1])
    assert nn.plotperf(record, 0.1).axes[0].get_title() == "Performance is 0.25, Goal is 0.1"
    assert nn.plottrainstate(record).axes[0].get_title() == "Gradient = 1, at epoch 1"
    net = nn.configure(nn.selforgmap([2, 3]), nn.rand(3, 9))
    assert len(nn.plotsomtop(net).axes[0].collections[0].get_paths()) == 6 and len(nn.plotsomplanes(net).axes) == 3


def test_letters_beside_chinese_and_a_formula_need_no_latin_in_the_font():
    assert fonts._letters_as_formulas(r"测 R$^{\mathregular{2}}$", False) == r"测$\mathrm{\ R}$$^{\mathrm{2}}$"
