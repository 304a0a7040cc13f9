"""Signal functions in which Octave differs from MATLAB, or that it lacks, against their definitions."""

import numpy as np
import pytest

from nntoolbox import matlab as m
from nntoolbox.porting import run_text

START = """near = @(a, b, e) isequal(size(a), size(b)) && max(abs(a(:) - b(:))) < e;
t = (0:399)' / 400; slow = sin(2*pi*5*t); fast = sin(2*pi*60*t); mid = 100:300;"""
CASES = {
    "spectra": """
        w = hamming(200); x = slow + fast.^3; part = @(k) periodogram(x(k + (1:200)), w, 256, 400);
        assert(near(pwelch(x, 200, [], [], 400), (part(0) + part(100) + part(200)) / 3, 1e-12))
        [s, f, at] = spectrogram(x, 200, 100, 256, 400); y = fft(x(101:300) .* w, 256);
        assert(near(s(:, 2), y(1:129), 1e-9) && f(end) == 200 && isequal(at, [0.25 0.5 0.75]))
        assert(near([bandpower(fast), bandpower(slow + fast, 400, [40 80])], [0.5 0.5], 1e-4))
        assert(near(meanfreq(fast, 400), 60, 1e-9) && near(snr(10 * slow, fast), 20, 1e-9))
        assert(near(lpc([1 2 3], 1), [1, -8/14], 1e-12))
        spectrogram(x, 'yaxis'); figure; pwelch(x); figure; freqz([1 1]); assert(numel(findobj('Type', 'line')) == 3)
        close all""",
    "the cut-off meets the stopband": """
        for e = {{0.2, 0.3}, {0.3, 0.2}, {[0.3 0.4], [0.2 0.6]}, {[0.2 0.6], [0.3 0.4]}}
          [n, w] = buttord(e{1}{:}, 3, 30); kinds = {'low', 'high'; 'bandpass', 'stop'};
          [b, a] = butter(n, w, kinds{numel(w), 1 + xor(e{1}{1}(1) > e{1}{2}(1), numel(w) == 2)});
          assert(near(max(20 * log10(abs(freqz(b, a, pi * e{1}{2}([1 end]))))), -30, 1e-6))
        end""",
    "linear systems": """
        [A, B, C, D] = tf2ss([2 3], [1 0.4 1]); assert(isequal([A B; C D], [-0.4 -1 1; 1 0 0; 2 3 0]))
        assert(near(ss2tf(A, B, C, D), [0 2 3], 1e-12))
        [r, p, k] = residue([-4 8], [1 6 8]); assert(near([r p], [-12 -4; 8 -2], 1e-9) && isempty(k))""",
    "rates": """
        y = resample(slow, 3, 2); assert(numel(y) == 600 && near(y(mid), sin(2*pi*5*(mid' - 1) / 600), 2e-3))
        y = decimate(slow, 4); assert(near(y, slow(4:4:end), 0.02))
        [up, low] = envelope(2 + fast); assert(near([up low], repmat([3 1], 400, 1), 1e-9))
        assert(near(envelope(slow, 10, 'peak'), t*0 + 1, 1e-9))""",
    "modes": """
        [m, r] = emd(slow + fast); assert(near(sum(m, 2) + r, slow + fast, 1e-12) && corr(m(:, 1), fast) > 0.98)
        [m, r, info] = vmd(slow + fast, 'NumIMFs', 2); assert(near(m(mid, :), [fast(mid), slow(mid)], 0.01))
        assert(near(400 * info.CentralFrequencies, [60; 5], 0.3))""",
    "warping": "[d, i, j] = dtw([1 2 3], [1 2 2 4]); assert(d == 1 && isequal([i j], [1 1; 2 2; 2 3; 3 4]))",
}


@pytest.mark.parametrize("name", CASES)
def test_values(name):
    run_text(START + CASES[name])


@pytest.mark.parametrize("imaginary", [0, 1j])
def test_xcorr_of_long_signals(imaginary):
    parts = np.random.default_rng(0).normal(size=(2, 2, 2048))
    x, y = parts[0] + imaginary * parts[1]
    by_hand = [x[:-1] @ y[1:].conj(), x @ y.conj(), x[1:] @ y[:-1].conj()]
    assert m.xcorr(x, y, 1, nargout=1)[0] == pytest.approx(by_hand)
    assert m.xcorr(x, y[:1500], nargout=1)[0, [0, -1]] == pytest.approx([0, x[-1] * y[0].conj()])
