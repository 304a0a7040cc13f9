"""Cleaning strokes and uneven light, by hand."""

from nntoolbox.porting import run_text


def test_spurs_and_branches():
    run_text("""
        T = false(9); T(2, 2:8) = true; T(2:8, 5) = true; assert(isequal(find(bwmorph(T, 'branchpoints')), 38))
        U = false(9); U(2, 4:6) = true; U(2:6, 5) = true; assert(isequal(bwmorph(T, 'spur', 2), U))
        assert(nnz(bwmorph([0 1 1 0], 'spur', Inf)) == 1 && isequal(bwmorph(T, 'skel', Inf), bwmorph(T, 'thin', Inf)))
    """)


def test_dark_marks_on_a_ramp():
    run_text("""
        I = repmat(linspace(0.2, 1, 32), 32, 1); I(9, [5 28]) = I(9, [5 28]) / 2;
        assert(isequal(find(~imbinarize(I, 'adaptive', 'ForegroundPolarity', 'dark'))', [137 873]))
        assert(isequal(imfill([0 1 0; 0 1 0] > 0, [1 3]), [0 1 1; 0 1 1]))
        t = regionprops('table', [1 0 1 1] > 0, 'all'); assert(isequal(t.Area, [1; 2]))
    """)
