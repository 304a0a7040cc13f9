"""Wavelets, against values worked out by hand and against the transform written as a convolution."""

import pytest

from nntoolbox.errors import NNToolboxError
from nntoolbox.porting import run_text

pytest.importorskip("pywt")

START = (
    "near = @(a, b) isequal(size(a), size(b)) && max(abs(a(:) - b(:))) < 1e-8; x = sin((1:51).^2 / 40); r = sqrt(2);"
)
CASES = {
    "db2's filters": """
        [a, b, c, d] = wfilters('db2'); h = [1+sqrt(3), 3+sqrt(3), 3-sqrt(3), 1-sqrt(3)] / (4*r);
        assert(near(c, h) && near(a, fliplr(h)) && near(b, h .* [-1 1 -1 1]) && near(d, fliplr(b)))
        [phi, psi, t] = wavefun('db2', 6); assert(abs(trapz(t, phi) - 1) < 1e-6 && abs(trapz(t, psi)) < 1e-6)
        assert(wmaxlev(1024, 'db7') == 6 && wmaxlev([512 128], 'db1') == 7 && wmaxlev([1 16], 'haar') == 4)""",
    "one step is a convolution of the mirrored signal": """
        [lo, hi] = wfilters('db2', 'd'); y = conv([x(3:-1:1), x, x(end:-1:end-2)], hi, 'valid');
        [a, d] = dwt(x, 'db2'); assert(near(d, y(2:2:end)) && near(dwt(x', lo, hi), a'))
        assert(near(idwt(a, d, 'db2', 51), x) && near(idwt(a, [], 'db2', 51) + idwt([], d, 'db2', 51), x))
        assert(near(upcoef('a', a, 'db2', 1, 51) + upcoef('d', d, 'db2', 1, 51), x))
        assert(numel(dwt(x, 'db2', 'mode', 'per')) == 26)""",
    "levels": """
        [c, l] = wavedec([1 3 2 8], 2, 'haar'); assert(near(c, [7, -3, -r, -3*r]) && isequal(l, [1 1 2 4]))
        assert(near(appcoef(c, l, 'haar', 1), [4 10] / r) && near(wrcoef('a', c, l, 'haar', 1), [2 2 5 5]))
        [d1, d2] = detcoef(c, l, [1 2]); both = detcoef(c, l, 'cells'); assert(near(d2, -3) && near(both{1}, d1))
        [ea, ed] = wenergy(c, l); assert(near([ea ed], [49 20 9] / 0.78))
        assert(near(wthcoef('d', c, l, 1), [7 -3 0 0]) && near(wthcoef('t', c, l, 2, 1, 's'), [7 -2 c(3:4)]))
        assert(near(wthcoef('d', c, l, 1, 50), [7 -3 0 c(4)]))""",
    "the bands add up in every mode": """
        for m = {'sym', 'per', 'zpd', 'sp0', 'sp1', 'ppd', 'symw'}
          dwtmode(m{1}, 'nodisp'); [c, l] = wavedec(x', 2, 'sym4');
          parts = wrcoef('a', c, l, 'sym4') + wrcoef('d', c, l, 'sym4', 2) + wrcoef('d', c, l, 'sym4', 1);
          assert(near(parts, x') && near(waverec(c, l, 'sym4'), x') && iscolumn(c))
        end""",
    "images": """
        [a, h, v, d] = dwt2([1 2; 5 9], 'haar'); assert(near([a h v d], [17 -11 -5 3] / 2))
        assert(near(idwt2(a, h, v, d, 'haar'), [1 2; 5 9]) && near(upcoef2('h', 2, 'haar'), [1 1; -1 -1]))
        X = x(1:13)' * x(1:18); [c, s] = wavedec2(X, 2, 'db2'); [a, h, v, d] = dwt2(X, 'db2');
        assert(isequal(s, [5 6; 5 6; 8 10; 13 18]) && near(detcoef2('v', c, s, 1), v) && near(c(end-79:end), d(:)'))
        assert(near(appcoef2(c, s, 'db2', 1), a) && near(waverec2(c, s, 'db2'), X))
        assert(near(waverec2(wthcoef2('h', c, s, 1), s, 'db2') + wrcoef2('h', c, s, 'db2', 1), X))
        assert(near(wdencmp('lvd', X, 'db2', 1, [0; 0; 99], 'h'), idwt2(a, h, [], d, 'db2', size(X))))
        assert(isequal(wcodemat([0 -2 4], 4), [1 3 4]) && isequal(wkeep(1:6, 3), 2:4))""",
    "thresholds": """
        assert(near(wthresh([-3 1 2], 's', 1), [-2 0 1]) && near(wthresh([-3 1 2], 'h', 1), [-3 0 2]))
        assert(near(thselect(1:1024, 'minimaxi'), 2.2226) && thselect([0.1 0.2 0.3 5], 'rigrsure') == 0.3)
        assert(near(thselect(x, 'heursure'), sqrt(2*log(51))))
        y = [1 3 2 4 0 40]; [c, l] = wavedec(y, 1, 'haar'); t = r / 0.6745 * sqrt(2*log(6));
        assert(near(wnoisest(c, l, 1), r / 0.6745) && near(ddencmp('den', 'wv', y), t))
        assert(near(wden(y, 'sqtwolog', 'h', 'sln', 1, 'haar'), [2 2 3 3 0 40]) && near(wbmpen(c, l, 2, 2), 20*r))
        [z, ~, ~, zeroed, kept] = wdencmp('gbl', c, l, 'haar', 1, t, 's', 1);
        assert(near(z, [2 2 3 3 t/r 40-t/r]) && near(zeroed, 100/3) && near(kept, 100*sum(z.^2)/sum(y.^2)))""",
    "packets": """
        T = wpdec([1 3 2 8], 2, 'haar'); assert(near(wenergy(T), [49 9 16 4] / 0.78) && near(wpcoef(T, [2 2]), -4))
        T = wpdec(x', 3, 'db3', 'shannon'); total = 0; for k = leaves(T)', total = total + wprcoef(T, k); end
        assert(near(total, x') && near(wprec(T), x')); plot(T); assert(numel(findobj('Type', 'line')) == 14); close all
        assert(near(wentropy([0 2], 'shannon'), -4*log(4)) && wentropy([1 -2], 'norm', 2) == 5)""",
}


@pytest.mark.parametrize("name", CASES)
def test_values(name):
    run_text(START + CASES[name])


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("wavedec(x, 2, 'morl')", "no wavelet"),
        ("wavedec(ones(3), 2, 'db1')", "a vector"),
        ("waverec(x, [1 1 2], 'db1')", "do not fit"),
        ("wpcoef(wpdec(x, 2, 'db1'), [2 4])", "no node"),
    ],
)
def test_mistakes(code, message):
    with pytest.raises(NNToolboxError, match=message):
        run_text(START + code)
