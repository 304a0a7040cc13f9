"""Features, small numeric functions and facts about the product, against values from their definitions."""

import pytest

from nntoolbox.porting import Run

START = "near = @(a, b) isequal(size(a), size(b)) && max(abs(a(:) - b(:))) < 1e-6;"
CASES = {
    "projections": """
        [R, at] = radon(magic(5), [0 90 33]); assert(isequal(at', -4:4) && near(sum(R), [325 325 325]))
        assert(near(radon([0 0 0; 0 0 8; 0 0 0], 0)', [0 0 0 1 6 1 0]))
        assert(near(radon([0 8 0; 0 0 0; 0 0 0], 90)', [0 0 0 1 6 1 0]))
        assert(isequal(find(poly2mask([1.5 3.5 3.5 1.5], [0.5 0.5 1.5 1.5], 2, 4))', [3 5]))""",
    "features": """
        h = extractHOGFeatures(repmat((1:28)', 1, 28), 'CellSize', [4 4]);
        assert(numel(h) == 1296 && near(h(1:9), single([0 0 0 0 0.5 0 0 0 0])))
        f = extractLBPFeatures(ones(6), 'Normalization', 'None'); assert(numel(f) == 59 && f(58) == 16)
        f = extractLBPFeatures(repmat(1:8, 8, 1), 'Upright', false, 'CellSize', [4 8]);
        assert(isequal(find(f), [6 16]))""",
    "indexed colours": """
        A = uint8(cat(3, [255 0; 0 255], [0 0; 0 0], [0 255; 255 0])); [X, map] = rgb2ind(A, 4);
        assert(near(ind2rgb(X, map), im2double(A)) && isequal(rgb2ind(A, [0 0 1; 1 0 0]), [1 0; 0 1]))""",
    "products": """
        v = ver; assert(any(strcmp({v.Name}, 'Neural Network Toolbox')) && isempty(ver('symbolic')))
        assert(strcmp(ver('nnet').Name, 'Deep Learning Toolbox'))
        assert(license('test', 'Neural_Network_Toolbox') && ~license('test', 'Symbolic_Toolbox'))""",
    "sound": "audiowrite('a.wav', zeros(400, 2), 8000); s = audioinfo('a.wav'); assert(s.Duration == 0.05)",
    "fuzzy steps": """
        rng(0); U = initfcm(2, 3); rng(0); r = rand(2, 3); assert(near(U, r ./ sum(r)) && distfcm([0 0], [3 4]) == 5)
        [U, c, J] = stepfcm([0; 2; 8; 10], [1 1 0 0; 0 0 1 1], 2, 2); assert(near([c; J; U(1)], [1; 9; 4; 81/82]))""",
    "turning points": """
        x = [1 3 2 9 9 9 0 4 1]; [tf, p] = islocalmax(x); assert(isequal(find(tf), [2 5 8]) && isequal(p(tf), [1 8 3]))
        assert(isequal(find(islocalmax(x, 'MaxNumExtrema', 2)), [5 8]) && find(islocalmax(x, 'MinSeparation', 3)) == 5)
        assert(find(islocalmin(x', 'MinProminence', 2)) == 7)""",
    "designs": """
        assert(isequal(fullfact([2 2]), [1 1; 2 1; 1 2; 2 2]) && isequal(ff2n(2), [0 0; 0 1; 1 0; 1 1]))
        assert(isequal(combnk('abc', 2), ['ab'; 'ac'; 'bc']))
        x = [3 1 4 1 5]; [m, s] = bootstrp(4, @mean, x); assert(near(m, mean(x(s))'))""",
    "tolerances": """
        assert(isequal(uniquetol([2 1 1.05], 0.1), [1 2]) && isequal(ismembertol([0.1+0.2, 1], 0.3), [true false]))
        assert(isequal([sinpi([1 1.5]), cospi([0.5 1])], [0 -1 0 -1]) && near(lyap(-1, 4), 2))""",
    "series": """
        x = [1 0 0 0 2 0]'; y = [0 1 0 0 0 2]'; [c, lags] = crosscorr(x, y, 2); assert(near(c(lags == 1), 3.25 / 3.5))
        [h, p, q] = lbqtest([1 -1 1 -1], 'Lags', 1); assert(h && near(q, 4.5) && near(p, 1 - chi2cdf(4.5, 1)))
        assert(isequal(hampel([1 2 90 4 5], 1), [1 2 4 4 5]))
        X = [x*0 + 1, (1:6)']; [b, ends, r] = regress(y, X); assert(near(nlparci(b, r, 'jacobian', X), ends))""",
    "angles and ratios": """
        assert(isequal([wrapTo180([190 -180 540]), wrapTo360([720 -360])], [-170 -180 180 360 0]))
        assert(near([wrapToPi(4), wrapTo2Pi(-1)], [4 - 2*pi, 2*pi - 1]))
        [n, d] = rat(pi); assert(n == 355 && d == 113)""",
    "digits": "assert(bi2de([1 2], 3, 'left-msb') == 5)",
}


@pytest.mark.parametrize("name", CASES)
def test_values(name, tmp_path):
    with Run(tmp_path) as run:
        run.text(f"{START}{CASES[name]}")
