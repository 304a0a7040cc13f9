"""A value for every graphics builtin and for the properties that are worked out. The expected ones are by hand."""

import re
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest

from compat_tests.support import names_in
from nntoolbox import NNToolboxError, NNToolboxWarning
from nntoolbox import matlab as g
from nntoolbox.plots.scene.handles import Handle
from nntoolbox.plots.scene.properties import defaults
from nntoolbox.porting import run_text
from nntoolbox.values.builtin import declaration

pytestmark = pytest.mark.filterwarnings("error::nntoolbox.errors.NNToolboxWarning")

# Each line is a script, whose `is(a, b)` asserts that a is b.
CASES = r"""
semilogx([2 30], 1:2); is(xlim, [1 100]); semilogy([2 30]); is(ylim, [1 100]); loglog(2:3, 2:3); is(axis, [1 10 1 10])
h = plot3(1:2, 3:4, 5:6); is(h.ZData, 5:6); is(zlim, [5 6]); view([1 0 0]); [a, e] = view; is([a e], [90 0])
h = polar([0 1], [2 3]); is(h.YData, [2 3]); h = polarplot([0 1], [4 5]); is(h.YData, [4 5])
h = comet([4 5]); is(h.XData, 1:2); h = comet3(1:2, 1:2, 7:8); is(h.ZData, 7:8)
h = plot([4 5]); h.YData = [4 5 6]; is(h.XData, 1:3); is(h.MarkerIndices, 1:3); h.YData(2) = 9; is(h.YData, [4 9 6])
h = animatedline('MaximumNumPoints', 2); addpoints(h, 1:3, 4:6); is(h.YData, 5:6); clearpoints(h); is(numel(h.YData), 0)
h = stairs([3 1]); is(h.YData, [3 1]); stem([3 4], 'filled'); is(ylim, [0 4]); h = stem3([1 2]); is(h.ZData, [1 2])
h = errorbar(1:2, [5 5], [1 2]); is(h.YNegativeDelta(:), [1; 2]); is(ylim, [3 7])
quiver(0, 0, 2, 3, 0); is(axis, [0 2 0 3]); quiver3(0, 0, 0, 1, 1, 4, 0); is(zlim, [0 4])
a = xline(2, '--', 'x', 'LabelVerticalAlignment', 'bottom'); b = yline(3); is([a.Value b.Value], [2 3])
plot([0 2], [0 2]); h = refline(2, 1); is(h.YData, [1 5]); h = line([0 1], [3 4]); is(h.YData, 3:4)
[ax, a, b] = plotyy(1:2, 1:2, 1:2, [10 30]); is(get(ax(2), 'YLim'), [10 30])
yyaxis left; hold on; plot(1); h = plot(2); is(h.LineStyle, '--'); yyaxis right; is(numel(get(gca, 'YAxis')), 2)
b = bar([1 2; 3 4], 'stacked'); is(b(2).YEndPoints, [3 7]); b = barh([5 6]); is(xlim, [0 6])
b = bar([1 2 3], 'FaceColor', 'flat'); b.CData(2, :) = [1 0 0]; is(b.CData(2:3, 1), [1; 0])
bar3([1 2; 3 4]); is(zlim, [0 4]); area([1 2; 3 4]); is(ylim, [0 7])
h = pie([1 3]); is(get(h(4), 'String'), '75%'); h = pie3([1 1], ["a" "b"]); is(get(h(2), 'String'), 'a')
h = scatter(1:2, 3:4, [9 16], [5 7], 'filled'); is(h.SizeData, [9 16]); is(caxis, [5 7]); scatter3(1, 2, 3); is(zlim, [2 4])
is(hist([1 1 4], 2), [2 1]); n = imhist(uint8([0 0 255])); is(n([1 256]), [2; 1]); imhist(uint8([0 0])); is(ylim, [0 2])
h = histogram([1 2 2 3]); is(h.BinCounts, [1 2 1]); is(h.Data, [1 2 2 3]); is(h.BinLimits, [0.5 3.5]); is(h.NumBins, 3)
h = histogram([1 2 2 3], 'Norm', 'probability'); h.BinEdges = [0 1.5 4]; is(h.Values, [0.25 0.75]); is(h.BinCounts, [1 3])
h = histogram(1:8, 4, 'DisplayStyle', 'stairs', 'Orientation', 'horizontal'); h.NumBins = 2; is(sum(h.Values), 8); is(h.NumBins, 2)
h = histogram('BinEdges', 0:2, 'BinCounts', [1 3], 'Normalization', 'cdf'); is(h.Values, [0.25 1])
h = histogram(categorical({'b', 'a', 'b'})); is(h.Values, [1 2]); is(h.Categories, {'a', 'b'})
c = confusionchart([1 1 1 2], [1 1 2 2]); is(c.NormalizedValues, [2 1; 0 1]); is(c.ClassLabels, [1; 2])
c = confusionchart([3 1; 0 2], {'u', 'v'}, 'RowSummary', 'row-normalized'); c.Normalization = 'row-normalized'; is(c.NormalizedValues, [0.75 0.25; 0 1]); title('T'); is(c.Title, 'T')
h = heatmap({'a', 'b'}, ["c" "d"], [1 2; 3 4]); is(h.ColorData, [1 2; 3 4]); is(h.ColorLimits, [1 4]); h.XDisplayData = {'b', 'a'}; is(h.ColorDisplayData, [2 1; 4 3]); is(h.YDisplayLabels, {'c'; 'd'})
h = boxplot([1 2 3 4 50], 'Orientation', 'horizontal', 'Notch', 'on', 'Symbol', 'o'); is(get(h(6), 'XData'), [3 3])
h = gscatter(1:3, 4:6, categorical({'v'; 'u'; 'v'})); is(get(h(2), 'YData'), [4 6]); plot(0:1, [1 3], 'o'); h = lsline; is(h.YData, [1 3])
h = histfit([1 2 3 4], 2); is(get(h(1), 'YData'), [2 2]); h = cdfplot([2 1]); is(h.YData, [0 0.5 1])
h = rcoplot([1; -1], [0 2; -3 1]); is(h.YPositiveDelta(:), [1; 2]); h = plotmatrix([1; 2], [3; 4]); is(h.YData, 3:4)
h = normplot([3 1 2]); is(get(h(1), 'XData'), 1:3); h = qqplot([3 1 2]); is(get(h(1), 'YData'), 1:3)
h = pareto([1 3]); is(get(h(2), 'YData'), [3 4]); h = dendrogram([1 2 5], 'Orientation', 'right'); is(h.XData, [0 5 5 0])
s = struct('Generation', 1, 'Best', [3 2], 'Mean', [5 4]); gaplotbestf([], s, ''); is(ylim, [2 5]); pswplotbestf([], s, ''); is(ylim, [2 5])
gaplotbestindiv([], struct('Population', [1 2; 3 4], 'Score', [9 0]), ''); is(get(findobj('Type', 'bar'), 'YData'), 3:4)
[x, y] = fplot(@(t) 2 * t, [0 1]); is(y, 2 * x); h = ezplot('t + 1', [0 1]); is(h.YData(end), 2); h = ezpolar(@(t) t); is(h.YData(end), 2 * pi)
h = fplot3(@(t) t, @(t) t, @(t) -t, [0 1]); is(h.ZData(end), -1); h = ezplot3(@(t) t, @(t) t, @(t) -t); is(h.ZData(end), -2 * pi)
for f = {@fsurf, @fmesh, @fcontour, @ezsurf, @ezsurfc, @ezmesh, @ezmeshc, @ezcontour, @ezcontourf, @fimplicit}, h = f{1}(@(x, y) x - y, [0 1], 'MeshDensity', 2); is(get(h(1), 'ZData'), [0 1; -1 0]); end
for f = {@surf, @surfc, @surfl, @mesh, @meshc, @meshz, @waterfall, @pcolor, @surface}, h = f{1}([1 2; 3 5]); is(get(h(1), 'CData'), [1 2; 3 5]); end
[C, h] = contour([0 2; 0 2], [1 1]); is(h.ContourMatrix, C); is(C(1, :), [1 1.5 1.5]); clabel(C, h, 'FontSize', 7); is(h.ShowText, 'on')
[C, h] = contourf([0 4; 0 4]); h.LevelStep = 2; is(h.LevelList, [0 2 4]); [C, h] = contour3([0 3; 0 3], 2); is(h.LevelList, [1 2])
h = surf(eye(2)); shading flat; is(h.EdgeColor, 'none'); alpha(0.5); is(h.FaceAlpha, 0.5); h = mesh(eye(2)); hidden off; is(h.FaceColor, 'none')
h = fill([0 1 1], [0 0 1], 'r'); is(h.Vertices, [0 0; 1 0; 1 1]); is(h.Faces, 1:3); h = fill3(1:3, 1:3, 4:6, 'b'); is(h.ZData, (4:6)')
h = patch('Faces', [1 2 3], 'Vertices', [0 0; 2 0; 0 2], 'FaceColor', 'g'); h.Vertices = 2 * h.Vertices; is(h.XData, [0; 4; 0])
h = trisurf([1 2 3], [0 1 0], [0 0 1], 4:6); is(h.ZData, (4:6)'); h = trimesh([3 2 1], [0 1 0], [0 0 1], 4:6); is(h.ZData, [6; 5; 4])
rectangle('Position', [1 2 3 4]); is(axis, [1 4 2 6]); [x, y, z] = sphere(2); is(z(:, 1), [-1; 0; 1]); [x, y, z] = cylinder(3, 2); is(x(1, :), [3 -3 3])
h = image([1 2 3; 4 5 6]); is(h.XData, [1 3]); imagesc([1 9]); is(clim, [1 9]); imshow([0 1], 'DisplayRange', [0 4]); is(clim, [0 4])
h = subimage(uint8([1 2])); is(h.CData, uint8([1 2])); h = montage({0, 1}); is(h.CData, [0 1]); spy([0 1; 1 1]); is(get(get(gca, 'XLabel'), 'String'), 'nz = 3')
is(gray(2), [0 0 0; 1 1 1]); is(white(1), [1 1 1]); is(hsv(3), eye(3)); is(hot(3), tril(ones(3))); is(jet(1), [0 1 1]); is(lines(1), [0 114 189] / 255)
is(cool(2), [0 1 1; 1 0 1]); is(spring(2), [1 0 1; 1 1 0]); is(summer(2), [0 0.5 0.4; 1 1 0.4]); is(autumn(2), [1 0 0; 1 1 0]); is(winter(2), [0 0 1; 0 1 0.5])
is(copper(2), [0 0 0; 1 0.7812 0.4975]); m = bone(3); is(m(1, :), [0 0 0.125]); m = pink(3); is(m(1), sqrt(1 / 3)); m = parula(2); is(m(1, :), [61 38 168] / 255)
m = turbo(2); is(m(1, :), [0.18995 0.07176 0.23217]); is(flag(5), [1 0 0; 1 1 1; 0 0 1; 0 0 0; 1 0 0]); m = prism(7); is(m([1 3 7], :), [1 0 0; 1 1 0; 1 0 0])
imagesc([0 4]); colormap(gray(4)); is(colormap, gray(4)); is(size(jet), [4 3]); c = colorbar; is(c.Limits, [0 4]); is(c.Ticks([1 end]), [0 4]); c.Label.String = 'u'
plot(1); [t, u] = deal(title('a'), subtitle('b')); is([t.String u.String], 'ab'); is(t.FontSize, 11); is(t.FontWeight, 'bold'); is(t.Position(1), 1)
plot3(1, 1, 1); h = [xlabel('x'), ylabel("y"), zlabel(3), sgtitle('s'), suptitle('t')]; is(get(h([1 3 5]), 'String'), {'x'; 3; 't'})
axis([0 10 0 10]); t = text(5, 5, 'a'); e = t.Extent; is(round(e(1)), 5); t.Units = 'normalized'; is(t.Position, [0.5 0.5 0])
h = plot(eye(3)); h(2).Annotation.LegendInformation.IconDisplayStyle = 'off'; k = legend(["a" "c"], 'Location', 'NW'); is(h(3).DisplayName, 'c'); k.String = {'p', 'q'}; is(h(1).DisplayName, 'p'); is(k.Location, 'northwest')
a = annotation('arrow', [0.1 0.3], [0.2 0.6]); is(a.Position, [0.1 0.2 0.2 0.4]); a.X = [0 1]; is(a.Position(3), 1)
plot([0 1], [0 1]); xticks([0 0.5 1]); is(xticklabels, {'0'; '0.5'; '1'}); yticks(1); ytickformat('%.2f'); is(yticklabels, {'1.00'}); xtickformat('usd'); c = xticklabels; is(numel(c), 3)
plot3(1, 1, 1); zticks(1:2); zticklabels({'a', 'b'}); is(zticks, 1:2); xtickangle(10); ytickangle(20); ztickangle(30); is([xtickangle ytickangle ztickangle], [10 20 30])
plot([0 5e5]); ax = gca; is(ax.YAxis.Exponent, 5); ax.YAxis.Exponent = 0; is(ax.YTickLabel{end}, '500000'); ax.XAxis.Limits = [0 3]; is(xlim, [0 3])
plot(1); daspect([1 2 1]); pbaspect([2 1 1]); is([daspect pbaspect], [1 2 1 2 1 1]); grid on; box off; is(get(gca, {'XGrid', 'Box'}), {'on', 'off'})
h = plot(eye(2)); colororder({'r', 'g'}); is(get(h(2), 'Color'), [0 1 0]); h = plot(1); is(h.Color, [1 0 0])
a = subplot(2, 1, 1); plot(1:2); b = subplot(2, 1, 2); plot(1:4); linkaxes([a b], 'x'); is(xlim(a), [1 4]); xlim(b, [0 9]); is(xlim(a), [0 9])
t = tiledlayout(1, 2, 'Padding', 'none', 'TileSpacing', 'none'); nexttile; a = nexttile; is(a.Position, [0.5 0 0.5 1]); is(t.GridSize, [1 2]); xlabel(t, 'x')
f = figure(4); is(gcf, 4); f.Units = 'inches'; is(f.Position(3:4), [560 420] / 96); f.PaperUnits = 'points'; is(f.PaperPosition(3:4), [420 315]); shg; drawnow
a = axes('Position', [0 0 0.5 0.5]); a.Units = 'pixels'; is(a.Position, [0 0 280 210]); is(gca, a); is(newplot, a); is(ancestor(a, 'figure'), 1)
plot(1); a = gca; a.LooseInset = [0.1 0.1 0 0]; is(a.Position, [0.1 0.1 0.9 0.9]); is(a.OuterPosition, [0 0 1 1])
plot(1); hold on; is(ishold, true); cla; is(allchild(gca), []); clf; is(allchild(gcf), []); close; is(get(groot, 'CurrentFigure'), [])
set(0, 'DefaultLineLineWidth', 3); h = plot(1); is(h.LineWidth, 3); is(get(0, 'DefaultLineLineWidth'), 3); xlim([5 6]); reset(gca); is(xlim, [0 2])
h = plot(eye(2)); uistack(h(1), 'top'); is(get(gca, 'Children'), h); set(gca, 'Children', flipud(h)); is(findobj(gca, 'Type', 'line'), flipud(h)); is(numel(findall(gca, 'Type', 'line')), 2)
h = plot([5 6]); figure; k = copyobj(h, gca); is(k.YData, [5 6]); setappdata(k, 'a', 7); is(getappdata(k, 'a'), 7); set(h, 'Parent', gca); is(numel(allchild(gca)), 2)
h = gobjects(1, 2); h(1) = plot(1); is([isgraphics(h); ishandle(h); ishghandle(h); isvalid(h)], repmat([true false], 4, 1))
plot(1); set(gca, 'Color', 'r'); f = getframe(gcf); is(size(f.cdata), [420 560 3]); f = getframe; is(size(f.cdata), [342 434 3]); is(f.cdata(50, 50, 2), uint8(0))
d = datetime(2020, 1, 1:91); h = plot(d, 1:91); is(h.XData, d); is(xlim, d([1 end])); xlim(d([1 5])); is(xticklabels, {'Jan 01'; 'Jan 02'; 'Jan 03'; 'Jan 04'; 'Jan 05'}); xtickformat('d/M'); c = xticklabels; is(c{2}, '2/1')
plot(minutes(0:4), 0:4); t = xticks; is(t([1 end]), minutes([0 4])); xline(minutes(1)); bar(datetime(2020:2022, 1, 1), 1:3); c = xticklabels; is(any(contains(c, '2021')), true)
bar(categorical({'b', 'a'}), [1 2]); hold on; plot(categorical({'c'}), 3, 'o'); is(xticklabels, {'a'; 'b'; 'c'}); clf; barh(["y" "x"], [1 2]); is(yticklabels, {'y'; 'x'})
plot(datenum(2018:2022, 1, 1), 1:5); datetick('x', 'yyyy'); is(xticklabels, {'2018'; '2019'; '2020'; '2021'; '2022'})
plotregression(1:3, [2 4 7]); h = findobj(gca, 'DisplayName', 'Data'); is(h.YData, [2 4 7]); h.Marker = '+'; is(h.Marker, '+')
h = waitbar(0, 'x'); is(waitbar(1, h), h); close(h); is(ishandle(h), false); is(waitforbuttonpress, 0)
""".strip().splitlines()  # noqa: E501
WINDOW_COMMANDS = "zoom pan rotate3d datacursormode movegui refresh uiwait plotedit opengl truesize impixelinfo".split()  # noqa: SIM905
UNDRAWN = "light camlight lighting material whitebg gtext uimenu movie brighten campos camva orient uicontrol".split()  # noqa: SIM905
DIALOGS = ("msgbox", "warndlg", "errordlg", "helpdlg")
IS = """
function is(a, b)
if isfloat(a) && isfloat(b) && isequal(size(a), size(b)), if all(abs(a(:) - b(:)) < 1e-9), return; end; end
if ~isequal(a, b), disp(a); disp(b); error('the values differ'); end
end
"""


def descendants(handle):
    yield handle
    for each in (*handle.members(), *list(handle.parts.values())):
        yield from descendants(each)


@pytest.mark.parametrize("script", CASES, ids=lambda script: script[:40])
def test_values(script):
    run_text(script + ";" + IS)
    if plt.get_fignums():
        g.gcf().paint()  # Whatever cannot be drawn warns.


def test_no_property_gives_a_handle_for_data():
    holders = re.compile("Parent|Children|[XYZ]?(Label|Axis)|Title|Subtitle|Legend.*|Annotation|Current.*")
    run_text(
        "hold on; plot(1); stairs(1); stem(1); errorbar(1, 1); xline(1); quiver(1, 1); scatter(1, 1); bar(1); area(1);"
        "histogram(1); fill(1:3, 1:3, 'r'); rectangle; surface(eye(2)); contour(eye(2)); image(1); text(1, 1, 'a');"
        "animatedline; legend('a'); colorbar; annotation('line'); figure; tiledlayout(1, 2); nexttile; heatmap(1);"
        "nexttile; confusionchart(1);"
    )
    found = {each.kind: each for each in list(descendants(g.groot()))}
    assert len(found) >= 26
    for kind, handle in found.items():
        for name in defaults(kind):
            assert holders.fullmatch(name) or not isinstance(getattr(handle, name), Handle), (kind, name)
        with pytest.raises(NNToolboxError, match="no property 'Sparkle'"):
            handle.Sparkle  # noqa: B018


@pytest.mark.parametrize("name", WINDOW_COMMANDS + UNDRAWN)
def test_what_is_not_drawn_leaves_the_data_and_says_so_if_it_would_show(name, recwarn):
    line = g.plot([4, 5])
    getattr(g, name)()
    assert line.YData.tolist() == [[4, 5]]
    assert [each.category for each in recwarn] == ([NNToolboxWarning] if name in UNDRAWN else [])


def test_dialogs_print_and_the_mouse_is_refused(capsys):
    for name in DIALOGS:
        getattr(g, name)(name)
    assert capsys.readouterr().out.split() == list(DIALOGS)
    with pytest.raises(NNToolboxError, match="mouse"):
        g.ginput(1)


def test_numpy_dates_make_a_date_axis():
    g.plot(np.arange("2019", "2023", dtype="datetime64[Y]"), [1, 2, 3, 4])
    assert g.xticklabels()[1].endswith("2019")


def test_every_builtin_is_declared_and_tested():
    texts = (each.read_text(encoding="utf-8") for each in Path(__file__).parent.glob("test_*.py"))
    tested = {word for text in texts for word in re.findall(r"\w+", text)}
    assert [name for name in names_in("graphics") if not tested & {name, name.removesuffix("_")}] == []
    assert [name for name in names_in("graphics") if "figures" not in declaration(getattr(g, name)).effects] == []
