"""Builtins of learners, where Octave is no guide."""

import numpy as np
import pytest
from scipy import stats

from compat_tests.worked_results import check_numbers, each_line
from nntoolbox import matlab as numeric
from nntoolbox import randn
from nntoolbox.errors import InvalidValueError, NNToolboxWarning
from nntoolbox.porting import run_text

DOCUMENTED = """
pdist([0 0; 3 4; 0 1]) => [5 1 sqrt(18)]
knnsearch([0; 5; 9], [6; 1], 'K', 2) => [2 3; 1 2]
kmeans([1; 2; 8; 9], 2, 'Start', [0; 3]) => [1; 1; 2; 2]
diff(cluster(linkage([0; 1; 9; 11]), 'MaxClust', 2)) ~= 0 => [false; true; false]
kmeans([1; NaN; 2; 9], 2, Start=[0; 8]) => [1; NaN; 1; 2]
kmeans([1 2 3; 2 4 7; 3 2 1], 2, 'Distance', 'correlation', 'Start', [0 1 2; 2 1 0]) => [1; 1; 2]
nth(2, @pdist2, [0; 5; 9], [6; 1], 'euclidean', 'Smallest', 1) => [2 1]
pdist2([0 0], [3 4], 'cityblock') => 7
max(cluster(linkage([0; 1; 9; 11]), 'Cutoff', 1.5, 'Criterion', 'distance')) => 3
predict(fitlm((1:4)', [2; 5; 10; 17], 'quadratic'), 5) => 26
predict(fitlm([1; 2; 3], [2; 4; 9], Intercept=false, Exclude=3), 5) => 10
squareform(3, 'tomatrix') => [0 3; 3 0]
getfield(classperf([1 2 2], [1 1 2]), 'PositivePredictiveValue') => 0.5
sort(nth(2, @kmeans, repelem([0; 9], 15), 2, 'Start', 'cluster')) => [0; 9]
"""


@each_line(DOCUMENTED)
def test_documented_results(line):
    check_numbers(line)


def test_kmeans_finds_separate_clusters():
    points = np.repeat([[0, 0], [10, 0], [0, 10]], 20, 0) + randn(60, 2)
    labels = numeric.kmeans(points, 3, Replicates=3).reshape(3, 20)
    assert sorted(labels[:, 0]) == [1, 2, 3]
    assert not np.ptp(labels, 1).any()


@pytest.mark.parametrize("is_tied", [False, True])
def test_kmeans_of_many_points_ends_where_measuring_them_all_does(is_tied):
    points = np.round(4 * randn(2000, 2)) if is_tied else randn(2000, 3)
    centres = start = np.unique(points, axis=0)[::30][:7]
    for _ in range(25):
        labels = np.square(points[:, None] - centres).sum(2).argmin(1)
        centres = np.array([points[labels == each].mean(0) for each in range(7)])
    found, middles = numeric.kmeans(points, 7, Start=start, MaxIter=25)
    assert (found.ravel() == labels + 1).all()
    assert middles == pytest.approx(centres)


def test_a_formula_with_categories_fits_as_its_design_does():
    found = run_text("""
        w = (1:12)'; g = repmat({'b'; 'a'; 'c'}, 4, 1); y = sin(w) + w.^2 / 9;
        model = fitlm(table(y, g, w), 'y ~ g*w + w^2'); names = model.CoefficientNames;
        d = [strcmp(g, 'a'), strcmp(g, 'c')]; [b, ends] = regress(y, [ones(12, 1), d, w, d .* w, w.^2]);
        ours = model.Coefficients.Estimate; reach = model.Coefficients.SE * tinv(0.975, model.DFE);
        again = predict(model, table(w(2), g(2), 'VariableNames', {'w', 'g'})) - model.Fitted(2);
    """)
    assert list(found.names) == ["(Intercept)", "g_a", "g_c", "w", "g_a:w", "g_c:w", "w^2"]
    np.testing.assert_allclose(np.hstack([found.ours - found.reach, found.ours + found.reach]), found.ends, atol=1e-10)
    assert found.again == pytest.approx(0, abs=1e-12)


def test_the_interval_at_zero_is_the_intercepts():
    x, y = [1.0, 2, 4, 7], [2.0, 3, 9, 11]
    line = stats.linregress(x, y)
    ends = numeric.predict(numeric.fitlm(x, y), 0, nargout=2)[1]
    assert ends[0] == pytest.approx(stats.t.interval(0.95, 2, line.intercept, line.intercept_stderr))


def test_a_dependent_term_gets_no_weight():
    with pytest.warns(NNToolboxWarning, match="depend"):
        model = numeric.fitlm([[1, 2], [2, 4], [4, 8], [5, 10]], [3, 5, 9, 11])
    assert (model.DFE, model.predict([[3, 6]])) == (2, pytest.approx(7))


def test_a_broken_tree_is_refused():
    with pytest.raises(InvalidValueError, match="linkage"):
        numeric.cluster([[1, 7, 0.5]], 2)


def test_models_survive_saving(tmp_path):
    found = run_text(f"""
        model = fitlm(table({{'a'; 'b'; 'a'; 'b'}}, [1; 2; 4; 3], [2; 9; 5; 8])); record = classperf([1 2 2], [1 1 2]);
        save('{tmp_path / "models.mat"}', 'model', 'record'); s = load('{tmp_path / "models.mat"}');
        same = isequal(s.model, model) && isequal(s.model.Fitted, model.Fitted); rate = s.record.CorrectRate;
    """)
    assert (found.same, found.rate) == (True, 2 / 3)
