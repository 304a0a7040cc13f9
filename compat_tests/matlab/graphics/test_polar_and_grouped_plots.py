"""Polar axes, plots by group, arrays of handles and films."""

import pytest
from PIL import Image

from nntoolbox.porting import Run

START = "near = @(a, b) isequal(size(a), size(b)) && max(abs(a(:) - b(:))) < 1e-6;"
CASES = {
    "a radar chart": """
        ax = polaraxes('ThetaZeroLocation', 'top'); hold on; polarplot([0 2 4], [1 2 3.7]); assert(near(rlim, [0 4]))
        thetaticks(0:120:240); thetaticklabels({'a', 'b', 'c'}); rticks([1 2]); rticklabels({'x', 'y'});
        thetalim([0 270])
        assert(near(ax.ThetaTick, [0 120 240]) && near(ax.RAxis.TickValues, [1 2]) && strcmp(ax.RTickLabel{2}, 'y'))
        h = polarscatter(1, 5); assert(near(ax.RLim, [0 5])); subplot(1, 2, 2, ax); assert(ax.Position(1) > 0.5)
        figure; h = polarhistogram([0.1 -0.1 7], 4); assert(near(h.Values, [2 0 0 1]))""",
    "arrays of handles": """
        h = plot(eye(2)); [h.LineWidth] = deal(2, 3); assert(near([h.LineWidth], [2 3]))
        [~, icons] = legend('a', 'b'); assert(numel(findobj(icons, 'Type', 'line')) == 4)
        title('t'); fontsize(gcf, 7, 'points'); fontname('Helvetica'); ax = gca; assert(ax.Title.FontSize == 7)
        b = bar3([1 2; 3 4]); assert(max(b(2).ZData(:)) == 4); ztickformat('%.1f');
        assert(near(sky(1) > 0.9, true(1, 3)))
        f = plotregression(1:3, [1 2 4]); f.Name = 'fit'; assert(strcmp(get(handle(f), 'Name'), 'fit'))""",
    "boxes by group": """
        b = boxchart([1 1 1 1], [1 3 7 9], 'GroupByColor', [1 1 2 2]); b(2).BoxFaceColor = 'r';
        m = findobj('Tag', 'Median'); assert(near([m.YData], [8 8 2 2]) && near(m(1).Color, [1 0 0])); clf
        boxplot([1 2 3 4], {[1 1 2 2], {'a', 'b', 'a', 'a'}}); assert(isequal(xticklabels, {'1,a'; '1,b'; '2,a'}))
        v = violinplot([1 2 3 4 5]); assert(near(max(v.XData), 1.45))
        s = swarmchart(ones(1, 9), 1:9); assert(numel(unique(s.XData)) == 9 && all(abs(s.XData - 1) <= 0.45))""",
    "several variables": """
        X = [1 2; 3 5; 4 9]; [S, AX, ~, H] = plotmatrix(X); assert(near(S(1).YData, [1 3 4]) && numel(H) == 2)
        h = gplotmatrix(X, [], [1 1 2]); assert(numel(h) == 4 && h(2).XData == 9); clf
        h = parallelcoords(X, 'Group', [1 2 2]); assert(isequaln(h(2).YData, [3 5 NaN 4 9 NaN]))
        h = biplot([-0.8 0.6; 0.6 0.8], 'Scores', [2 0]); assert(near([h(1).XData, h(3).XData], [0 0.8 -1]))
        h = bubblechart([1 2], [1 2], [10 20]); assert(near(h.SizeData(:), [9; 2500]))
        h = plot(array2table(X), 'X1', 'X2'); assert(near(h.YData, [2 5 9]))
        h = qqplot([1 2], [10 20 30 40]); assert(near(h(1).YData, [15 35])); h = probplot(1:3);
        assert(h(1).YData(2) == 0)
        c = confusionchart([1 0; 2 5], {'a', 'b'}); sortClasses(c, 'descending-diagonal');
        assert(near(c.NormalizedValues, [5 2; 0 1]) && strcmp(c.ClassLabels{1}, 'b'))""",
    "regions and correlations": """
        [vx, vy] = voronoi([0 2], [0 0]); assert(near(vx, [1; 1]) && prod(vy) < 0); h = voronoi([0 2 1], [0 0 3]);
        assert(sum(isnan(h(2).XData)) == 3); R = corrplot(table([1; 2; 3], [1; 3; 2])); assert(near(R(2), 0.5))
        assert(numel(findobj('String', '0.50')) == 2)""",
    "a table as a heatmap": """
        T = table([1; 1; 2], {'a'; 'a'; 'b'}, [2; 4; 7]); h = heatmap(T, 'Var1', 'Var2', 'ColorVariable', 'Var3');
        assert(isequaln(h.ColorData, [3 NaN; NaN 7])); [~, s] = cdfplot([1 2 6]); assert(s.mean == 3)""",
    "a frame with all 256 colours": """
        [X, map] = rgb2ind(uint8(repmat(0:255, [1 1 3])), 256, 'nodither'); assert(isequal(size(map), [256 3]))""",
    "the surroundings": """
        warning off; lightangle(1, 2); plots = {@gaplotdistance, @gaplotrange, @gaplotstopping, @gaplotselection};
        ga(@(x) x^2, 1, gaoptimset('Generations', 1, 'PlotFcns', [plots, {@gaplotexpectation}]));
        nnet.guis.closeAllViews(); copygraphics(gcf);
        assert(~canUseGPU && maxNumCompThreads >= 1 && isfolder(matlabroot))
        assert(isMATLABReleaseOlderThan('R2099a') && ~isMATLABReleaseOlderThan('R2020a'))""",
}


@pytest.mark.parametrize("name", CASES)
def test_values(name, tmp_path):
    with Run(tmp_path) as run:
        run.text(f"{START}{CASES[name]}\ngetframe(gcf); close all")


def test_a_film_is_saved_as_a_gif(tmp_path):
    with Run(tmp_path) as run, pytest.warns(match="a.avi.gif"):
        run.text("v = VideoWriter('a.avi'); v.FrameRate = 5; open(v); writeVideo(v, eye(4));")
        run.text("writeVideo(v, ones(4)); close(v)")
    with Image.open(tmp_path / "a.avi.gif") as film:
        assert (film.n_frames, film.size, film.info["duration"]) == (2, (4, 4), 200)
