"""Stepwise, generalized and nonlinear fits, ARIMA, rankings of inputs, Bayesian search and LS-SVM.

Hald's cement and the irises have the results that MATLAB's documentation prints. The series' are statsmodels'.
"""

import pytest

from nntoolbox.porting import Run

pytest.importorskip("sklearn")
START = """
    near = @(a, b, tolerance) isequal(size(a), size(b)) && max(abs(a(:) - b(:))) < tolerance; rng(1);
    t = (1:200)'; e = sin(t.^2); series = cumsum(e + 0.5 * [0; e(1:end-1)] + 0.1);
    X = rand(80, 3); y = 5 * X(:, 3) + sin(6 * X(:, 1));
"""
CASES = {
    "stepwise": """
        A = [7 26 6 60; 1 29 15 52; 11 56 8 20; 11 31 8 47; 7 52 6 33; 11 55 9 22; 3 71 17 6; 1 31 22 44; 2 54 18 22
             21 47 4 26; 1 40 23 34; 11 66 9 12; 10 68 8 12];
        heat = [78.5 74.3 104.3 87.6 95.9 109.2 102.7 72.5 93.1 115.9 83.8 113.3 109.4]';
        [b, se, p, in, s] = stepwisefit(A, heat, 'Display', 'off'); assert(isequal(in, logical([1 0 0 1])))
        assert(near([b se], [1.44 0.13842; 0.4161 0.18561; -0.41 0.19923; -0.61395 0.048645], 1e-4))
        assert(near([p(2) s.intercept], [0.051687 103.0974], 1e-4))
        steps = evalc('m = stepwiselm(A, heat, PEnter=0.06);');
        assert(contains(steps, '4. Removing x4, FStat = 1.8633'))
        assert(near(m.Coefficients.Estimate, [52.577; 1.4683; 0.66225], 1e-3)); c = coefCI(m);
        assert(near(c(2, :), 1.4683 + 0.1213 * 2.2281 * [-1 1], 1e-3))
        m = fitlm(A, heat, 'RobustOpts', 'on');
        assert(near(m.Coefficients{1:2, 1:2}, [60.09 75.818; 1.5753 0.80585], 6e-3))""",
    "a linear model's plots": """
        m = LinearModel.fit(t, series); h = plot(m); assert(near(h(2).YData', m.Fitted, 1e-9))
        h = plotResiduals(m, 'fitted'); assert(near(h.YData', m.Residuals.Raw, 1e-9))
        assert(near(m.Residuals.Studentized(1:2), [1.618196; 1.501961], 1e-6))""",
    "generalized": """
        g = fitglm(e, categorical(e + cos(t) > 0), 'Distribution', 'binomial'); save g g; load g;
        assert(near(g.Coefficients{:, [1 2 4]}, [-0.012768 0.169764 0.940046; 1.8978 0.268691 0], 1e-5))
        [~, interval] = predict(g, 0.5); assert(near([interval g.Deviance], [0.625402 0.795715 210.630412], 1e-5))""",
    "nonlinear": """
        T = table(t / 50, 2 + 3 * (t / 50).^1.5, 'VariableNames', {'u', 'v'});
        m = fitnlm(T, 'v ~ b1 + b2*u^b3', [1 1 1]);
        save m m; load m; assert(near(m.Coefficients.Estimate, [2; 3; 1.5], 1e-5) && near(predict(m, 4), 26, 1e-4))
        m = fitnlm(t, series, @(b, x) b(1) + b(2) * x, [0 0]); l = fitlm(t, series);
        assert(near([m.Coefficients.SE; m.Rsquared.Adjusted], [l.Coefficients.SE; l.Rsquared.Adjusted], 1e-5))""",
    "unit roots": """
        [h, p, s, c] = cellfun(@(model) adftest(series, 'Model', model, 'Lags', 2), {'AR', 'ARD', 'TS'});
        assert(near(s, [0.774288 -0.37375 -2.627283], 1e-6) && ~any(h) && adftest(e))
        assert(near([p c], [0.8805 0.9144 0.2675 -1.9424 -2.8763 -3.433], 0.025))
        [h, p, s] = kpsstest(series, 'Lags', 3); assert(near([h p s], [1 0.01 0.291709], 1e-6))
        [h, p, s] = kpsstest(e, 'Trend', false); assert(near([h p s], [0 0.1 0.084237], 1e-6))""",
    "arima": """
        m = estimate(arima(1, 1, 1), series); [f, v] = forecast(m, 3, 'Y0', series);
        assert(near([f v], [22.661 0.486; 22.803 1.53; 22.914 2.634], 0.04))
        m = estimate(arima('ARLags', 1), series, 'Display', 'off'); b = [ones(199, 1) series(1:199)] \\ series(2:end);
        assert(near([m.Constant; m.AR{1}], b, 1e-5)); r = infer(m, series);
        assert(near(r(2), series(2) - [1 series(1)] * b, 1e-4))
        m = estimate(arima('Seasonality', 4, 'Constant', 0), series, 'Display', 'off');
        assert(near(forecast(m, 5, series), series([197:200 197]), 1e-9))
        [aic, bic] = aicbic(-10, 3, 100); assert(near([aic bic], [26, 20 + 3 * log(100)], 1e-9))""",
    "rankings": """
        load fisheriris; [r, w] = relieff(meas, species, 10);
        assert(near([r w], [4 3 1 2 0.1399 0.1226 0.359 0.3754], 2e-4))
        r = [relieff(X, y, 10); fsrftest(X, y); fsrmrmr(X, y)]; assert(isequal(r, repmat([3 1 2], 3, 1)))
        assert(isequal(fscmrmr(X, X(:, 2) > 0.5) == 2, [true false false]))
        [~, s] = fscchi2([1 1 1 2 2 2]', [1 1 1 2 2 2]'); assert(near(s, -log(1 - chi2cdf(6, 1)), 1e-9))
        m = fsrnca(X, y); assert(m.FeatureWeights(2) < 0.01 && all(m.FeatureWeights([1 3]) > 1))
        m = fscnca(meas, species); assert(loss(m, meas, species) < 0.05)
        c = evalclusters(meas, 'kmeans', 'CalinskiHarabasz', 'KList', 1:3);
        assert(c.OptimalK == 3 && near(c.CriterionValues(2:3), [513.92 561.63], 1.5))""",
    "a Bayesian search finds Branin's minimum": """
        v = [optimizableVariable('a', [-5 10]), optimizableVariable('b', [0 15])];
        f = @(x) (x.b - 5.1 / 4 / pi^2 * x.a^2 + 5 / pi * x.a - 6)^2 + 10 * (1 - 1 / 8 / pi) * cos(x.a) + 10;
        r = bayesopt(f, v, 'Verbose', 0, 'PlotFcn', []);
        assert(near(f(bestPoint(r)), 0.398, 0.1))
        v = [optimizableVariable('n', [1 3], 'Type', 'integer'), optimizableVariable('c', {'u', 'v'})];
        r = bayesopt(@(x) x.n + (x.c == 'u'), v, 'IsObjectiveDeterministic', true, 'XConstraintFcn', @(x) x.n > 1);
        assert(r.XAtMinObjective.n == 2 && r.XAtMinObjective.c == 'v' && r.NumObjectiveEvaluations < 9)
        m = fitrtree(X, y, 'OptimizeHyperparameters', 'auto', ...
            'HyperparameterOptimizationOptions', struct('Optimizer', 'gridsearch', 'NumGridDivisions', 2));
        assert(m.ModelParameters.MinLeafSize == 1)
        assert(m.HyperparameterOptimizationResults.NumObjectiveEvaluations == 2)""",
    "a pattern search": """
        f = @(x) (x(1) - 0.3)^2 + abs(x(2) - 5); [x, value, flag] = patternsearch(f, [0; 0], [], [], [], [], [], [9 2]);
        assert(near([x; value; flag], [0.3; 2; 3; 1], 1e-5))
        x = patternsearch(f, [0 0], [0 1], 1, [], [], [], [], [], psoptimset('TolMesh', 1e-3));
        assert(near(x, [0.3 1], 3e-3))""",
    "quantiles and partial dependence": """
        f = TreeBagger(1, [zeros(10, 1); ones(10, 1)], t(1:20), 'Method', 'regression', 'SampleWithReplacement', 'off');
        assert(near(quantilePredict(f, [0; 1], 'Quantile', [0.25 0.5]), [3 5.5; 13 15.5], 1e-9))
        m = fitrtree(X, 3 * (X(:, 2) > 0.5));
        assert(near(partialDependence(m, 2, 'QueryPoints', [0.1; 0.9]), [0 3], 1e-9))
        ax = plotPartialDependence(m, 'x1'); assert(near(ax.Children.YData(7), 3 * mean(X(:, 2) > 0.5), 1e-9))""",
    "least-squares machines": """
        K = exp(-pdist2(zscore(X), zscore(X)).^2 / 4);
        exact = [K + eye(80) / 10, ones(80, 1); ones(1, 80), 0] \\ [zscore(y); 0];
        [a, b] = trainlssvm({X, y, 'f', 10, 2, 'RBF_kernel'}); assert(near([a; b], exact, 1e-9))
        assert(near(simlssvm({X, y, 'f', 10, 2}, {a, b}, X), y - std(y) * a / 10, 1e-9)); plotlssvm({X, y, 'f', 10, 2});
        [g, s, cost] = tunelssvm({X(1:9, :), y(1:9), 'f', [], [], 'RBF_kernel', 'original'}, ...
            'simplex', 'leaveoneoutlssvm', {'mse'});
        for k = 1:9, o = setdiff(1:9, k);
        p(k, 1) = simlssvm({X(o, :), y(o), 'f', g, s, 'RBF_kernel', 'original'}, X(k, :)); end
        assert(near(cost, mean((p - y(1:9)).^2), 1e-5))
        m = trainlssvm(initlssvm([1; 2; 8; 9], [3; 3; 5; 5], 'c', 10, 1));
        assert(isequal(simlssvm(m, [0; 7]), [3; 5]))""",
    "a kernel distribution, Lilliefors' test and the lasso's plot": """
        pd = fitdist([0; 2], 'Kernel', 'Width', 1); save pd pd; load pd;
        assert(near([pdf(pd, 1), icdf(pd, 0.5), std(pd), cdf(truncate(pd, 1, Inf), 1)], [normpdf(1) 1 sqrt(2) 0], 1e-9))
        load carbig; [h, p, k, c] = lillietest(MPG); assert(h && near([p k c], [0.001 0.0789 0.0451], 3e-4))
        [B, info] = lasso(X, y, 'CV', 3); ax = lassoPlot(B, info, 'PlotType', 'CV');
        assert(near(ax.Children(end).YData, info.MSE, 1e-12) && ax.Children(1).Value == info.Lambda1SE)
        [~, ~, info] = vmd(sin(t / 9) + sin(t), 'NumIMFs', 2, 'InitializeMethod', 'grid', 'RelativeTolerance', 5e-3);
        assert(near(2 * pi * info.CentralFrequencies, [1; 1 / 9], 0.01))""",
    "densities, outliers and sparse draws": """
        assert(near(ksdensity([0 0], [0 3], 'Bandwidth', 1, 'Kernel', 'epanechnikov'), [0.75 / sqrt(5), 0], 1e-9))
        assert(near(ksdensity([0 0], 0.975, 'Bandwidth', 1, 'Function', 'icdf'), 1.959964, 1e-6))
        assert(near(ksdensity(zeros(3, 2), [1 2], 'Bandwidth', [1 2]), normpdf(1)^2 / 2, 1e-9))
        assert(isequal(find(isoutlier([57 59 60 100 59 58 57 58 300 61 62 60 62 58 57], 'grubbs')), [4 9]))
        assert(near(eigs(diag([1 -3]), 1, 'LM', struct('disp', 0)), -3, 1e-12))
        assert(near(nnz(sprand(100, 100, 0.1)), 952, 30) && isequal(sprandn(eye(2)) ~= 0, eye(2)))""",
}


@pytest.mark.parametrize("name", CASES)
def test_values(name, tmp_path):
    with Run(tmp_path) as run:
        run.text(f"{START}{CASES[name]}\nclose all")
