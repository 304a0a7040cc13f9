"""Saved figures: whole, of the right size, with nothing cut off, and apart from those of other runs."""

import re
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

from nntoolbox import NNToolboxError, NNToolboxWarning
from nntoolbox import matlab as g
from nntoolbox.matlab.graphics.saveas import finish_figures
from nntoolbox.plots.fonts import cjk_font
from nntoolbox.porting import run_text
from nntoolbox.runtime.state import Runtime

pytestmark = pytest.mark.filterwarnings("error::nntoolbox.errors.NNToolboxWarning")


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def picture(name):
    with Image.open(name) as opened:
        return opened.format, opened.size, opened.info.get("compression")


def test_sizes_and_formats():
    run_text(
        "plot(1:2); saveas(gcf, 'a', 'png'); savefig('b.jpg'); set(gcf, 'Units', 'centimeters', 'Position', [1 1 8.5 6]);"  # noqa: E501
        "print('-dtiff', '-r300', 'c'); print('d.pdf'); set(gcf, 'PaperPosition', [0 0 4 2]); print('-r50', 'e.bmp');"
    )
    assert picture("a.png")[:2] == ("PNG", (875, 656)) and picture("b.jpg")[0] == "JPEG"
    assert picture("c.tif") == ("TIFF", (1004, 709), "tiff_lzw") and picture("e.bmp")[:2] == ("BMP", (200, 100))
    assert b"Type3" not in Path("d.pdf").read_bytes()


def test_exportgraphics_crops_to_the_axes_that_it_is_given():
    run_text(
        "a = subplot(1, 2, 1); subplot(1, 2, 2); exportgraphics(a, 'a.png', 'Res', 96); exportgraphics(gcf, 'f.png')"
    )
    assert 200 < picture("a.png")[1][0] < 280 and 700 < picture("f.png")[1][0] < 875


def test_a_fig_file_is_said_to_be_impossible():
    g.plot([1, 2])
    with pytest.warns(NNToolboxWarning, match="cannot be saved as .fig.*a.fig.png"):
        g.hgsave("a")
    assert picture("a.fig.png")[0] == "PNG"


def test_a_failed_save_leaves_the_old_file(monkeypatch):
    def fill_the_disk(self, path, **options):
        Path(path).write_text("half")
        raise OSError(28, "No space left on device")

    Path("a.png").write_text("old")
    monkeypatch.setattr(Figure, "savefig", fill_the_disk)
    with pytest.raises(NNToolboxError, match="No space"):
        g.print_("a.png")
    assert [path.read_text() for path in Path().iterdir()] == ["old"]


def test_with_no_display_figures_go_to_a_temporary_folder(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    run_text("figure(2); plot(1:2)")
    finish_figures()
    said = capsys.readouterr().err
    assert picture(Path(re.search("saved in (.*)", said)[1], "figure2.png"))[0] == "PNG" and "--figures" in said


def test_runs_keep_apart_and_leave_their_figures_to_pyplot():
    mine, together = g.plot([7, 8]), threading.Barrier(2)

    def run(width):
        runtime = Runtime()
        with runtime.active():
            g.set(0, "DefaultLineLineWidth", width)
            g.close("all")
            together.wait(10)
            line = g.plot([width, width])
            together.wait(10)
            seen = float(g.gcf()), line.LineWidth, g.findobj("Type", "line") == line
        runtime.close()
        return seen

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(run, [2, 3])) == [(1, 2, True), (1, 3, True)]
    assert plt.get_fignums() == [1, 2, 3] and mine.YData.tolist() == [[7, 8]]
    assert sorted(g.findobj(each, "Type", "line").LineWidth for each in (1, 2, 3)) == [0.5, 2, 3]


def test_a_long_title_runs_over_a_wide_legend():
    run_text(
        "figure('Position', [0 0 320 230]); plot(1:2); title(repmat('long ', 1, 12));"
        "legend('Predictions of the network', 'Location', 'eastoutside')"
    )
    plt.gcf().canvas.draw()
    box = plt.gca().title.get_window_extent()
    assert box.x0 >= 0 and box.x1 <= 320 and box.width > 0.8 * 320


@pytest.mark.parametrize("drawn", ["bar(1:2); xticklabels({'温度', '水_1'})", "bar(categorical({'温度', '水'}), 1:2)"])
def test_chinese_tick_labels_get_a_font(drawn):
    if (font := cjk_font()) is None:
        pytest.skip("no CJK font is installed")
    run_text(drawn)
    plt.gcf().canvas.draw()
    assert all(font.name in each.get_fontfamily() for each in plt.gca().get_xticklabels())


@pytest.mark.parametrize("place", ["eastoutside", "southoutside", "northoutside", "westoutside"])
def test_labels_and_keys_neither_overlap_nor_leave_a_small_figure(place):
    run_text(
        "figure('Position', [0 0 380 300]); bar(magic(4)); xticklabels({'Random forest', 'Support vectors', 'Linear fit',"  # noqa: E501
        f"'Network'}}); xlabel('x'); ylabel('y'); title(repmat('long ', 1, 12)); legend('first', 'second', 'Location', '{place}')"  # noqa: E501
    )
    figure = plt.gcf()
    figure.canvas.draw()
    axes = figure.axes[0]
    parts = [axes.title, axes.xaxis.label, axes.yaxis.label, axes.get_legend(), axes.get_xticklabels()[1], axes]
    boxes = [each.get_window_extent() for each in parts]
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)
    assert np.min([box.min for box in boxes]) >= 0 and (np.max([box.max for box in boxes], 0) <= [380, 300]).all()
    assert axes.get_xticklabels()[0].get_rotation() > 0
