"""Linear systems and ready-made filters, against closed forms."""

import pytest

from nntoolbox.porting import run_text

START = "near = @(a, b, tolerance) isequal(size(a), size(b)) && max(abs(a(:) - b(:))) < tolerance; s = tf('s');"
CASES = {
    "sampling a lag": """
        d = c2d(tf(2, [1 1], 'inputdelay', 0.3), 0.1, 'z'); [num, den] = tfdata(d, 'v'); a = exp(-0.1);
        assert(near([num; den], [0, 2 * (1 - a); 1, -a], 1e-12) && d.InputDelay == 3)
        assert(near(step(d, 0.5), 2 * (1 - a.^[0 0 0 0 1 2]'), 1e-12))
        assert(near(c2d(1 / s, 2, 'tustin').num{1}, [1 1], 1e-12))""",
    "a closed loop": """
        g = feedback(4 / (s^2 + 2 * s), 1) - 0; assert(isequal([g.num{1}; g.den{1}], [0 0 4; 1 2 4]))
        assert(contains(evalc('g'), 's^2 + 2 s + 4')); t = (0:0.1:2)';
        assert(near(lsim(1 / (s + 1), t, t), t - 1 + exp(-t), 1e-9))
        [y, t] = step(1 / (s + 1)); assert(near(y, 1 - exp(-t), 1e-9))""",
    "bands": """
        t = (0:999)' / 1000; low = sin(20 * pi * t); high = sin(600 * pi * t); x = low + high; k = 200:800;
        found = [lowpass(x, 50, 1000), highpass(x, 0.4), bandpass(x, [250 350], 1000), bandstop(x, [200 400], 1000)];
        assert(near(found(k, :), [low(k), high(k), high(k), low(k)], 0.015))""",
    "weighted components": """
        X = [1 20; 2 10; 4 70; 3 30]; [c, score, latent] = pca(X, 'VariableWeights', 'variance');
        assert(near(latent, flipud(eig(corr(X))), 1e-12) && near(score * c' + mean(X), X, 1e-12))""",
}


@pytest.mark.parametrize("name", CASES)
def test_values(name):
    run_text(START + CASES[name])
