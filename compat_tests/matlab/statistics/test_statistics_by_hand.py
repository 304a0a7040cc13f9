"""Statistics that Octave lacks, against values from their definitions."""

import pytest

from nntoolbox.porting import run_text

START = "near = @(a, b) isequal(size(a), size(b)) && max(abs(a(:) - b(:))) < 1e-6; x = [1 2 3 4 10]';"
CASES = {
    "distributions": """
        pd = makedist('Normal', 'mu', 2, 'sigma', 3); assert(pd.sigma == 3 && cdf(pd, 2) == 0.5 && var(pd) == 9)
        rng(1); a = random(pd, 2, 3); rng(1); assert(near(a, 2 + 3*randn(2, 3)) && near(pd.pdf(5), normpdf(1) / 3))
        t = truncate(makedist('Normal'), 0, inf); assert(near(t.mean(), sqrt(2/pi)) && near(std(t), sqrt(1 - 2/pi)))
        assert(near(median(t), norminv(0.75)) && pdf(t, -1) == 0 && all(random(t, 1, 99) > 0))
        assert(near(icdf(makedist('Triangular', 'a', 0, 'b', 1, 'c', 4), 0.25), 1) && iqr(makedist('Uniform')) == 0.5)
        rng(2); a = evrnd(0, 1); rng(2); assert(near(a, log(-log(1 - rand))))""",
    "fits": """
        pd = fitdist(x, 'Normal'); assert(near(pd.ParameterValues, [4 std(x)]) && expfit(x) == 4 && poissfit(x) == 4)
        assert(near(negloglik(pd), 2.5 * log(25*pi) + 2) && near(lognfit(x), [mean(log(x)), std(log(x))]))
        w = wblfit(x); assert(near(mean((x / w(1)) .^ w(2)), 1))
        assert(near(1/w(2) + mean(log(x/w(1)) .* (1 - (x/w(1)) .^ w(2))), 0))
        g = gamfit(x); assert(near(prod(g), 4) && near(psi(g(1)) + log(g(2)), mean(log(x))))""",
    "outliers": """
        y = [1 2 100 4 5]; [z, found, ~, high] = filloutliers(y, 'linear'); assert(isequal(z, 1:5) && find(found) == 3)
        assert(near(filloutliers(y, 'clip'), [1 2 high 4 5]) && isequal(filloutliers(y', 'center'), [1 2 4 4 5]'))
        assert(isequal(filloutliers([y; y], 0, 2), [1 2 0 4 5; 1 2 0 4 5]))
        t = filloutliers(table(y'), 'previous'); assert(t.Var1(3) == 2)
        assert(isequaln(standardizeMissing([1 -99], -99), [1 NaN]))""",
    "smoothing": """
        y = sin(1:20)'; assert(near(smooth(y, 7, 'sgolay', 3), sgolayfilt(y, 3, 7)))
        assert(near(smoothdata([y y], 'sgolay', 5), sgolayfilt([y y], 2, 5)))
        u = [9 1 4 2 7 15 11]'; assert(near(smooth(u, 2*u + 1), 2*u + 1))
        z = (1:30)'; z(15) = 99; s = smooth(z, 15, 'rlowess'); assert(abs(s(15) - 15) < 0.01)
        y = sin((1:400) * 2*pi / 40); [s, w] = smoothdata(y); assert(abs(w - 18) <= 1 && near(s, movmean(y, w)))""",
    "rank tests": """
        [p, h, s] = ranksum(1:4, 5:8); assert(near(p, 2/70) && h && s.ranksum == 10)
        assert(near(ranksum(1:10, 11:20), 2 * normcdf(-49.5 / sqrt(175))) && near(ranksum([1 1], [2 3 4]), 0.2))
        assert(near(signrank([1 2 2 4 5]), 2/32) && near(signrank(1:20), 2 * normcdf(-105 / sqrt(717.5))))
        [p, t] = kruskalwallis([1 3; 2 4], [], 'off'); assert(near(p, 1 - chi2cdf(2.4, 1)) && t{3, 2} == 1)""",
    "tests of a distribution": """
        [h, p, d] = kstest(1); assert(~h && near(d, normcdf(1)) && near(p, 2 * normcdf(-1)))
        [h, p, d] = kstest2(1:20, 11:30); assert(h && d == 0.5 && abs(p - 0.00816) < 1e-5)
        [~, ~, d] = kstest2(1:4, 3:4, 'Tail', 'larger'); [~, ~, e] = kstest2(1:4, 3:4, 'Tail', 'smaller');
        assert(d == 0.5 && e == 0)
        [h, ~, s] = jbtest(x); assert(near(s, 5/6 * (skewness(x)^2 + (kurtosis(x) - 3)^2 / 4)))
        assert(jbtest(exp(1:30)) && ~jbtest(norminv(0.01:0.02:1)))
        [f, at] = ecdf([3 1 3 2]); assert(isequal([f at], [0 1; 0.25 1; 0.5 2; 1 3]))""",
    "regressions": """
        u = (1:10)'; y = 3 + 2*u; y(4) = 50; assert(near(robustfit(u, y), [3; 2]))
        [p, S] = polyfit(u, y, 1); [~, a] = polyval(p, 3, S); [~, b] = polyconf(p, 3, S);
        assert(near(b, a * tinv(0.975, 8)))
        X = [u y sin(u)]; r = corr(X); e = (r(1,2) - r(1,3)*r(2,3)) / sqrt((1 - r(1,3)^2) * (1 - r(2,3)^2));
        q = partialcorr(X); assert(near(q(1,2), e) && near(partialcorr(u, y, sin(u)), e) && near(corrcov(cov(X)), r))
        assert(near(nancov([X; NaN 1 1]), cov(X)) && near(boxcox(2, x), (x.^2 - 1) / 2))
        [~, ~, ~, ~, b, share] = plsregress(X(:, [1 3]), y);
        assert(near(b, [u*0+1, X(:, [1 3])] \\ y) && near(sum(share(1, :)), 1))""",
}


@pytest.mark.parametrize("name", CASES)
def test_values(name):
    run_text(START + CASES[name])
