"""The numeric builtins where Octave is no guide: MATLAB's documented rules, random draws and the shared promises."""

import numpy as np
import pytest
from scipy import stats

from nntoolbox import Cell, NNToolboxError, rand, randn, rng
from nntoolbox import matlab as numeric
from nntoolbox.errors import TooLargeError, UnsupportedError
from nntoolbox.porting import run_text
from nntoolbox.values.model import as_2d

# Each pair is worked out by hand from the rule in MATLAB's documentation.
DOCUMENTED = """
sum([], 1) => zeros(1, 0)
sum(int8([100 100])) => 200
dlsim(1, [1 -0.5], [1 1 1]) => [0; 1; 1.5]
prod(uint8([100 100])) => 10000
sum(single([1 2])) => single(3)
sum(uint8([200 200]), 'native') => uint8(255)
sum([1 NaN; 2 3], 'all', 'omitnan') => 6
sum(ones(2, 3, 4), [1 3]) => [8 8 8]
mean([]) => NaN
mean(zeros(0, 2)) => [NaN NaN]
mean([1 NaN 3], 'omitnan') => 2
any(NaN) => false
all([1 1; 1 0], 'all') => false
max([1 NaN], [], 'includenan') => NaN
max(magic(3), [], 'all') => 9
maxk([1 NaN 5 3], 2) => [5 3]
mink([4 2; 1 9; 3 0], 1) => [1 0]
std([1 NaN 3], 'omitnan') => sqrt(2)
std([1 3; 1 3], 1, 'all') => 1
median([1 NaN 4], 'omitnan') => 2.5
cumsum([1 2 3], 'reverse') => [6 5 3]
diff([1 2; 4 8], 2) => 3
round([1.2345 1250], 2) => [1.23 1250]
round(1250, -2) => 1300
round(0.012345, 2, 'significant') => 0.012
asin(2) => pi / 2 - 1i * log(2 + sqrt(3))
nthroot([-27 16], [3 4]) => [-3 2]
cov([1 2 3], [2 4 7]) => [1 2.5; 2.5 19/3]
corr([1; 2; 9], [1; 4; 5], 'Type', 'Spearman') => 1
corrcoef([1 2 NaN 3], [2 4 0 6], 'Rows', 'complete') => ones(2)
normalize([1 2 3]) => [-1 0 1]
normalize([1 10; 3 30; 2 15], 'range', [-1 1]) => [-1 -1; 1 1; 0 -0.5]
normalize([3 4], 'norm') => [0.6 0.8]
normalize([4 6], 'center', 2, 'scale', 2) => [1 2]
normalize([1 2 6], 'center') => [-2 -1 3]
rmse([1 2], [4 6]) => sqrt(12.5)
mape([90 110], [100 100]) => 10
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
pdist([0 0; 3 4; 0 1]) => [5 1 sqrt(18)]
knnsearch([0; 5; 9], [6; 1], 'K', 2) => [2 3; 1 2]
kmeans([1; 2; 8; 9], 2, 'Start', [0; 3]) => [1; 1; 2; 2]
hanning(3) => [0.5; 1; 0.5]
dct([1 1 1 1]) => [2 0 0 0]
xcorr([1 2 3], [1 1]) => [0 1 3 5 3]
smooth([1 2 6 3 8]) => [1; 3; 4; 17/3; 8]
movmean([1 3 5 9], 2) => [1 2 4 7]
movmean([1 NaN 5], 3, 'omitnan') => [1 3 5]
smoothdata([1 NaN 5], 'movmean', 3) => [1 3 5]
fillmissing([1 NaN 3 NaN], 'linear') => 1:4
fillmissing([NaN 2 NaN], 'previous') => [NaN 2 2]
rmmissing([1 2; NaN 3]) => [1 2]
isoutlier([1 2 3 2 100]) => logical([0 0 0 0 1])
findpeaks([0 2 0 3 0 0 0 1 0], 'MinPeakDistance', 2) => [3 1]
interp1(1:4, [1 4 9 16], 2.5, 'cubic') => 6.25
griddata([0 1 0], [0 0 1], [1 2 3], 1, 0, 'v4') => 2
pagemtimes(cat(3, [1 2], [3 4]), [1; 1]) => cat(3, 3, 7)
de2bi([1 6]) => [1 0 0; 0 1 1]
bi2de([1 1 0], 'left-msb') => 6
trimf([0 1 2.5], [0 2 3]) => [0 0.5 0.5]
normcdf(0, 'upper') => 0.5
binopdf(0:2, 2, 0.5) => [0.25 0.5 0.25]
linprog([-1 -2], [1 1], 4, [], [], [0 0], [3 3]) => [1; 3]
round(quadprog(eye(2), [], [], [], [1 1], 2), 5) => [1; 1]
round(fmincon(@(x) sum(x.^2), [3 3], [-1 -1], -2), 4) => [1 1]
round(lsqcurvefit(@(p, x) p(1) * exp(p(2) * x), [1 1], 0:3, 2 * exp(0.5 * (0:3))), 5) => [2 0.5]
round(fsolve(@(x) x.^2 - [4; 9], [1; 1]), 5) => [2; 3]
splitapply(@mean, [1; 5; 3], [1; 2; 1]) => [2; 5]
double(unique(categorical({'b', 'a', 'b'}))) => [1 2]
double(fliplr(categorical([7 5 5]))) => [1 1 2]
double(sort(categorical([7 5 5]))) => [1 1 2]
grp2idx(categorical({'b', 'a'})) => [2; 1]
confusionmat(categorical([1 2 2]), categorical([1 1 2])) => [1 0; 1 1]
ismember(categorical({'b', 'a'}), 'a') => [false true]
table2array(sortrows(table([1; 2; 3], [5; 9; 7]), 'Var2', 'descend')) => [2 9; 3 7; 1 5]
table2array(flipud(rmmissing(table([1; NaN; 3], [4; 5; 6])))) => [3 6; 1 4]
isequal(table([1; 2]), table([1; 2])) => true
diff(cluster(linkage([0; 1; 9; 11]), 'MaxClust', 2)) ~= 0 => [false; true; false]
ridge([3; 5; 7], [1; 2; 3], [0 2], 0) => [1 3; 2 1]
autocorr([1 2 3], 2) => [1 0 -0.5]
ksdensity([0 2], 1, 'Bandwidth', 1) => exp(-0.5) / sqrt(2 * pi)
perfcurve([1 0 1 0], [0.9 0.8 0.7 0.1], 1) => [0; 0; 0.5; 0.5; 1]
"""


@pytest.mark.parametrize("line", DOCUMENTED.strip().splitlines())
def test_documented_results(line):
    call, expected = line.split(" => ")
    variables = run_text(f"a = {call}; b = {expected};")
    np.testing.assert_allclose(as_2d(variables.a), as_2d(variables.b), rtol=1e-12, atol=1e-12, strict=True)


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


def test_range_is_the_spread():
    assert numeric.range_([[1, 5], [2, 9]], 2).tolist() == [[4], [7]]


def test_unique_gives_first_places_as_columns():
    values, places, back = numeric.unique([9, 2, 9, 5], "stable")
    assert (values.tolist(), places.tolist(), back.tolist()) == ([[9, 2, 5]], [[1], [2], [4]], [[1], [2], [1], [3]])


@pytest.mark.parametrize(
    ("draw", "recipe"),
    [
        (lambda: numeric.normrnd(1, 2, 2, 3), lambda: 1 + 2 * randn(2, 3)),
        (lambda: numeric.unifrnd([1, 2], [3, 8]), lambda: [1, 2] + [2, 6] * rand(1, 2)),
        (lambda: numeric.unidrnd(6, 1, 4), lambda: np.ceil(6 * rand(1, 4))),
        (lambda: numeric.random("Normal", 0, 1, 3), lambda: randn(3)),
        (lambda: numeric.mvnrnd([1, 2], [[4, 0], [0, 9]], 3), lambda: randn(3, 2) * [2, 3] + [1, 2]),
    ],
)
def test_draws_come_from_the_shared_stream(draw, recipe):
    drawn = draw()
    rng(0)
    np.testing.assert_allclose(drawn, recipe(), strict=True)


def test_a_stream_object_seeds_rand():
    variables = run_text("RandStream.setGlobalStream(RandStream('mt19937ar', 'Seed', 3)); a = rand; rng(3); b = rand;")
    assert variables.a == variables.b


def test_a_stream_object_is_drawn_from_alone():
    draws = "[rand({0}1, 2), randn({0}1), randi({0}9, 1, 2), randperm({0}5, 2)]"
    own = f"rng(0); s = RandStream('mt19937ar', 'Seed', 3.5); a = {draws.format('s, ')}; first = rand;"
    variables = run_text(f"{own} rng(3); b = {draws.format('')};")
    np.testing.assert_array_equal(variables.a, variables.b)
    assert variables.first == pytest.approx(0.8147, abs=1e-4)


def test_samples_respect_weights_and_replacement():
    assert sorted(numeric.randsample(6, 6).ravel()) == [1, 2, 3, 4, 5, 6]
    assert np.mean(numeric.randsample([0, 1, 7], 4000, True, [1, 3, 0])) == pytest.approx(0.75, abs=0.03)
    assert np.mean(numeric.poissrnd(3, 1, 4000)) == pytest.approx(3, abs=0.1)


def test_partitions_are_stratified():
    variables = run_text("""
        g = [ones(20, 1); 2 * ones(10, 1)];
        folds = crosstab(crossvalind('Kfold', g, 5), g);
        c = cvpartition(g, 'HoldOut', 0.3); held = histc(g(test(c)), 1:2); rest = sum(c.training);
        mask = c.test; same = isequal(mask, c.test(1), test(c)) && isscalar(mask(2)) && numel(g(~c.test)) == 21;
        k = cvpartition(30, 'KFold', 3); times = k.test(1) + k.test(2) + ~training(k, 3);
    """)
    assert variables.folds.tolist() == [[4, 2]] * 5
    assert (variables.held.tolist(), variables.rest) == ([[6], [3]], 21)
    assert variables.same
    assert (variables.times == 1).all()


def test_kmeans_finds_separate_clusters():
    points = np.repeat([[0, 0], [10, 0], [0, 10]], 20, 0) + randn(60, 2)
    labels = numeric.kmeans(points, 3, "Replicates", 3).reshape(3, 20)
    assert sorted(labels[:, 0]) == [1, 2, 3]
    assert not np.ptp(labels, 1).any()


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("sum", ([1], "sideways")),
        ("unique", ([1], "legacy")),
        ("smooth", ([1, 2], 5, "rloess")),
        ("kmeans", ([1, 2], 1, "Distance", "hamming")),
        ("odeset", ("Events", 1)),
    ],
)
def test_an_unsupported_option_is_refused_by_name(name, arguments):
    with pytest.raises(UnsupportedError) as error:
        getattr(numeric, name)(*arguments)
    assert any(repr(each) in str(error.value) for each in arguments if isinstance(each, str))


@pytest.mark.parametrize("name", ["zeros", "eye", "magic", "hilb"])
def test_an_absurd_size_is_refused(name):
    with pytest.raises(TooLargeError):
        getattr(numeric, name)(1e7)


def _argument_lists():
    square, vector = np.array([[2.0, 1], [1, 3]]), np.array([[1.0, 2, 4]])
    firsts = (square, vector, vector.astype(np.uint8), np.empty((0, 0)), np.nan, Cell([1.0, "a"]))
    return [(each, *rest) for each in firsts for rest in ((), (1.0,), (vector,), (1.0, 1.0))]


def _arrays_in(values):
    return [each for each in values if isinstance(each, np.ndarray)]


def test_every_builtin_leaves_its_arguments_alone_and_fails_clearly():
    faults = set()
    families = "arrays learners linear_algebra mathematics optimisation signals statistics"
    for name in [name for family in families.split() for name in getattr(numeric, family).__all__]:
        for arguments in _argument_lists():
            for array in _arrays_in(arguments):
                array.flags.writeable = False
            try:
                result = getattr(numeric, name)(*arguments)
            except Exception as error:
                is_wrong_count = isinstance(error, TypeError) and "positional argument" in str(error)
                if "read-only" in str(error) or not (isinstance(error, NNToolboxError) or is_wrong_count):
                    faults.add(f"{name}: {error!r}")
            else:
                if any(not each.flags.writeable and each.size for each in _arrays_in([result])):
                    faults.add(f"{name} returns a view")
                if any(each.dtype == np.int64 for each in _arrays_in([result])) and name != "int64":
                    faults.add(f"{name} returns int64")
    assert not faults


def test_an_extra_argument_is_answered_with_the_call_forms():
    with pytest.raises(NNToolboxError, match="Its form is sind"):
        numeric.sind(1, 2)
