"""Builtins of statistics, where Octave is no guide."""

import pytest
from scipy import stats

from compat_tests.worked_results import check_numbers, each_line
from nntoolbox import matlab as numeric
from nntoolbox import randn

DOCUMENTED = """
std([1 NaN 3], 'omitnan') => sqrt(2)
std([1 3; 1 3], 1, 'all') => 1
median([1 NaN 4], 'omitnan') => 2.5
cov([1 2 3], [2 4 7]) => [1 2.5; 2.5 19/3]
corr([1; 2; 9], [1; 4; 5], 'Type', 'Spearman') => 1
corrcoef([1 2 NaN 3], [2 4 0 6], 'Rows', 'complete') => ones(2)
normalize([1 2 3]) => [-1 0 1]
normalize([1 10; 3 30; 2 15], 'range', [-1 1]) => [-1 -1; 1 1; 0 -0.5]
normalize([3 4], 'norm') => [0.6 0.8]
normalize([4 6], 'center', 2, 'scale', 2) => [1 2]
normalize([1 2 6], 'center') => [-2 -1 3]
tiedrank([10 20 10]) => [1.5 3 1.5]
histc(2, 1:3) => [0 1 0]
histcounts([1 2 2 4], 1:4) => [1 2 1]
histcounts([1 2 2 4]) => [1 2 0 1]
histcounts([2 3 5 7 11 13 17 19 23 29], 6) => [2 2 2 2 1 1]
histcounts([0.1 0.6 0.7], 'BinWidth', 0.5, 'Normalization', 'probability') => [1 2] / 3
discretize([0 1 2.5 3], 1:3) => [NaN 1 2 2]
findgroups({'b', 'a', 'b'}) => [2 1 2]
grp2idx({'b', 'a', 'b'}) => [1; 2; 1]
dummyvar([2; 1]) => [0 1; 1 0]
tabulate([1 3 3 3]) => [1 1 25; 2 0 0; 3 3 75]
confusionmat([1 2 2 5], [1 5 2 5]) => [1 0 0; 0 1 1; 0 0 1]
confusionmat({'b', 'a', 'a'}, {'b', 'b', 'a'}) => [1 0; 1 1]
confusionmat([1 2 2], [1 1 2], 'Order', [2 1]) => [1 1; 0 1]
regress([3; 5; 7], [1 1; 1 2; 1 3]) => [1; 2]
pca([1 1; 2 2; 4 4], 'NumComponents', 1) => [1; 1] / sqrt(2)
smooth([1 2 6 3 8]) => [1; 3; 4; 17/3; 8]
movmean([1 3 5 9], 2) => [1 2 4 7]
movmean([1 NaN 5], 3, 'omitnan') => [1 3 5]
smoothdata([1 NaN 5], 'movmean', 3) => [1 3 5]
fillmissing([1 NaN 3 NaN], 'linear') => 1:4
fillmissing([NaN 2 NaN], 'previous') => [NaN 2 2]
rmmissing([1 2; NaN 3]) => [1 2]
isoutlier([1 2 3 2 100]) => logical([0 0 0 0 1])
normcdf(0, 'upper') => 0.5
binopdf(0:2, 2, 0.5) => [0.25 0.5 0.25]
splitapply(@mean, [1; 5; 3], [1; 2; 1]) => [2; 5]
splitapply(@sum, [1 5 3], 1) => 9
isnan(corr(0.1 * ones(12, 2), 'rows', 'pairwise')) => true(2)
grp2idx(categorical({'b', 'a'})) => [2; 1]
confusionmat(categorical([1 2 2]), categorical([1 1 2])) => [1 0; 1 1]
table2array(flipud(rmmissing(table([1; NaN; 3], [4; 5; 6])))) => [3 6; 1 4]
ridge([3; 5; 7], [1; 2; 3], [0 2], 0) => [1 3; 2 1]
autocorr([1 2 3], 2) => [1 0 -0.5]
ksdensity([0 2], 1, 'Bandwidth', 1) => exp(-0.5) / sqrt(2 * pi)
perfcurve([1 0 1 0], [0.9 0.8 0.7 0.1], 1) => [0; 0; 0.5; 0.5; 1]
[unidinv([0.05 0.6 0.9], 4), icdf('Normal', 0.5, 3, 1), gamcdf(1, 1), normcdf(0, [], 2)] => [1 3 4 3 1-exp(-1) 0.5]
[nanmedian([1 NaN 5]), nanvar([1 NaN 5]), nanstd([1 NaN 5], 1)] => [3 8 2]
moment([1 2 6], 3) => 6
nth(2, @normfit, [1 2 3]) => 1
nth(2, @corr, (1:4)', [1; 2; 4; 8], 'Type', 'Spearman') => 2 / 24
nth(2, @corr, (1:4)', [1; 2; 4; 8], 'Type', 'Kendall', 'Tail', 'right') => 1 / 24
nth(2, @crosstab, [1 1 2 2], [1 1 2 2]) => 4
nth(5, @perfcurve, [1 1 0 0], [0.9 0.8 0.7 0.1], 1) => [0 1]
ksdensity([0 2], 1, Function='cdf') => 0.5
rescale([1 2 5], InputMax=3) => [0 0.5 1]
discretize([1 2 3], 1:3, IncludedEdge='right') => [1 1 2]
discretize([1 2.5 7], 1:3, [10 20]) => [10 20 NaN]
movmean([1 3 5 9], 3, 'Endpoints', 'discard') => [3 17/3]
smooth((1:7).^2, 5, 'loess') => (1:7)'.^2
max(smooth(2:2:10, [0 0 1 0 0], 5, 'lowess')) => 1 / (1 + 2 * (7/8)^3)
ismissing([1 NaN -99], -99) => [false false true]
rmmissing([1 NaN; NaN NaN], 'MinNumMissing', 2) => [1 NaN]
fillmissing([NaN 1 NaN 3 NaN], 'linear', 'EndValues', 'nearest') => [1 1 2 3 3]
fillmissing([1 NaN 5], 'linear', 'SamplePoints', [0 1 4]) => [1 2 5]
fillmissing([NaN 1; 2 NaN], 'constant', [7 8]) => [7 1; 2 8]
rmoutliers([1 2 3 2 100]) => [1 2 3 2]
nth(3, @isoutlier, [1 2 3], 'mean', 'ThresholdFactor', 2) => 4
isoutlier([1 2 30 4 5 6], 'movmedian', 5) => logical([0 0 1 0 0 0])
findgroups([1 1 2 2], {'b', 'a', 'a', 'a'}) => [2 1 3 3]
nth(2, @std, [1 NaN 5], 'omitnan') => 3
nth(2, @var, [1 5], [3 1]) => 2
cell2mat(nth(4, @crosstab, [1 1 2], [5 6 6])) + 0 => ['15'; '26'] + 0
nth(2, @perfcurve, [1 0 1], [3 2 1], 1, 'XCrit', 'reca', 'YCrit', 'prec') => [NaN; 1; 0.5; 2/3]
nth(3, @autocorr, 1:4, 'NumSTD', 3) => [1.5 -1.5]
medfilt1([4 6 5], 3, 'truncate') => [5 5 5.5]
smoothdata([1 NaN 5 7], 'movmean', 3, 'includenan') => [NaN NaN NaN 6]
sort(lhsdesign(4, 2, 'Smooth', 'off')) => [1 1; 3 3; 5 5; 7 7] / 8
randsample(RandStream('mt19937ar', 'Seed', 0), 10, 2, true) => [9; 10]
datasample(RandStream('mt19937ar', 'Seed', 0), 1:10, 2) => [9 10]
"""


@each_line(DOCUMENTED)
def test_documented_results(line):
    check_numbers(line)


@pytest.mark.parametrize(("tail", "alternative"), [("both", "two-sided"), ("right", "greater"), ("left", "less")])
def test_t_tests_agree_with_scipy(tail, alternative):
    x, y = [1.0, 4, 2, 8, 5], [3.0, 9, 7, 7, 12]
    for ours, theirs in [
        (numeric.ttest(x, 2, 0.05, tail, nargout=3), stats.ttest_1samp(x, 2, alternative=alternative)),
        (numeric.ttest2(x, y, [], tail, nargout=3), stats.ttest_ind(x, y, alternative=alternative)),
        (numeric.ttest(x, 2, "Tail", tail, nargout=3), stats.ttest_1samp(x, 2, alternative=alternative)),
        (numeric.ttest(x, y, "Tail", tail, nargout=3), stats.ttest_rel(x, y, alternative=alternative)),
        (numeric.ttest2(x, y[1:], "Tail", tail, nargout=3), stats.ttest_ind(x, y[1:], alternative=alternative)),
    ]:
        assert [ours[1], *ours[2][0]] == pytest.approx([theirs.pvalue, *theirs.confidence_interval()])


def test_rank_correlations_of_many_rows_agree_with_scipy():
    x, y = randn(30, 1), randn(30, 1)
    for kind, test in [("Pearson", stats.pearsonr), ("Spearman", stats.spearmanr), ("Kendall", stats.kendalltau)]:
        assert numeric.corr(x, y, Type=kind, nargout=2) == pytest.approx(tuple(test(x[:, 0], y[:, 0])))


def test_welch_test_of_columns_agrees_with_scipy():
    x, y = randn(6, 2), 3 * randn(9, 2)
    p = numeric.ttest2(x, y, Vartype="unequal", nargout=2)[1]
    assert p[0] == pytest.approx(stats.ttest_ind(x, y, equal_var=False).pvalue)
