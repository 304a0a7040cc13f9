"""Drawn tables, exported pictures and plots of worked-out points."""

import pytest

from nntoolbox.porting import Run

START = "near = @(a, b) isequal(size(a), size(b)) && max(abs(a(:) - b(:))) < 1e-6;"
CASES = {
    "a drawn table": """
        t = uitable(figure, 'Data', {'a', 1.5; 'b', 2}, 'ColumnName', {'name', 'RMSE'});
        assert(isscalar(findobj('String', '1.5000')) && isscalar(findobj('String', 'RMSE')))
        t.Data = [7 8]; assert(isempty(findobj('String', '1.5000')) && isequal(get(t, 'Data'), [7 8]))
        set(t, 'Data', table([4; 5], {'u'; 'v'})); assert(isscalar(findobj('String', 'v')))
        export_fig('t.1', '-png', '-m2', '-nocrop'); assert(size(imread('t.1.png'), 2) == 1120)
        export_fig cropped.jpg; assert(size(imread('cropped.jpg'), 2) < 400)
        assert(isequal(size(frame2im(getframe(gcf))), [420 560 3]))""",
    "directions and graphs": """
        h = feather([1 2], [3 4]); assert(h(2).XData(2) == 4); h = compass(3, 4); assert(near(h.YData(2), 5))
        [~, r] = rose([0.1 0.2 4], 2); assert(isequal(r, [0 2 2 0 0 1 1 0])); clf
        h = gplot([0 1; 1 0], [1 2; 3 4]); assert(isequaln(h.YData, [2 4 NaN]))
        h = triplot([1 2 3], [0 1 0], [0 0 1]); assert(isequaln(h.XData, [0 1 0 0 NaN]))
        rgbplot(gray(4)); assert(numel(findobj('Type', 'line')) == 3)
        [x, ~, z] = ellipsoid(1, 2, 3, 4, 5, 6); assert(near([max(x(:)), min(z(:))], [5 -3]))
        [~, T, order] = dendrogram(linkage([0; 9; 1; 10]), 2); assert(isequal(T', [1 2 1 2]) && numel(order) == 2)
        setappdata(gcf, 'a', 1); assert(isappdata(gcf, 'a')); rmappdata(gcf, 'a'); assert(~isappdata(gcf, 'a'))""",
    "fitted curves and boxes": """
        h = histfit([1 2 3 6], 2, 'exponential'); assert(near(h(2).YData, 10 * exppdf(h(2).XData, 3))); clf
        boxchart([1 1 2 2], [1 3 7 9]); m = findobj('Tag', 'Median'); assert(m(1).YData(1) + m(2).YData(1) == 10)""",
    "what belongs to the desktop": """
        warning off; p = audioplayer(1:9, 8000); play(p); playblocking(p); wavplay(1); snapnow; savepath
        camproj perspective; camzoom(2); colordef black; propedit; assert(p.TotalSamples == 9)""",
}


@pytest.mark.parametrize("name", CASES)
def test_values(name, tmp_path):
    with Run(tmp_path) as run:
        run.text(f"{START}{CASES[name]}\nclose all")
