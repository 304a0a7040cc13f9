"""The numeric builtins on strings, categories, dates, durations and tables."""

import pytest

from compat_tests.worked_results import each_line, results
from nntoolbox import NNToolboxError
from nntoolbox import matlab as numeric
from nntoolbox.porting import run_text

GIVEN = """
s = ["pear", "fig", "pear"]; gap = s; gap(2) = NaN;
c = categorical({'lo', 'hi', 'lo', 'mid'}, {'lo', 'mid', 'hi'}, 'Ordinal', true);
t = datetime(2024, 1, [5 1 3]); d = hours([3 1 2]);
T = table([2; 1; 2], ["b"; "c"; "a"], t', 'VariableNames', {'n', 's', 't'});
G = table([1; NaN; 5], {'x'; ''; 'y'}); TT = timetable(datetime(2024, 1, [1; 2; 5]), [0; NaN; 8]);
"""
EQUAL = """
[size(s), numel(t), size(T), length(c), numel("abc"), double(isempty(""))] => [1 3 3 3 3 4 1 0]
[isa(s, 'string'), isa(t, 'datetime'), isnumeric(d), isreal("a"), isa({"a"}, 'cell')] => logical([1 1 0 0 1])
[isequal("a", 'a'), isequal("a", 97), isequal(s, cellstr(s)), isequal("lo", c(1))] => logical([1 0 1 1])
[isequal(gap, gap), isequaln(gap, gap), isequal(G, G), isequaln(G, G), isequal(T, 1)] => logical([0 1 0 1 0])
[double("12"), double(["1.5", "x"]), double(c)] => [12 1.5 NaN 1 3 1 2]
repmat("ab", 1, 2) => ["ab", "ab"]
reshape(t, [], 1) => t'
circshift(d, 1) => hours([2 3 1])
repelem(c(1:2), 2) => c([1 1 2 2])
repmat(T, 2, 1) => [T; T]
fliplr(T) => T(:, [3 2 1])
circshift(T, 1) => T([3 1 2], :)
sort(s) => ["fig", "pear", "pear"]
sort(gap, 'descend') => gap([2 1 3])
sort(c) => c([1 3 4 2])
nth(2, @sort, t) => [2 3 1]
issorted(sort(d)) => true
sortrows([s; "b", "a", "a"]') => ["fig", "a"; "pear", "a"; "pear", "b"]
sortrows(T) => T([2 3 1], :)
sortrows(T, 't', 'descend') => T([1 3 2], :)
sortrows(T, {'n', 's'}, {'descend', 'ascend'}) => T([3 1 2], :)
sortrows(T, -2) => T([2 1 3], :)
sortrows(flipud(TT)) => TT
unique(s) => ["fig", "pear"]
unique(c) => c([1 4 2])
unique([t t], 'stable') => t
unique([T; T]) => T([2 3 1], :)
ismember(s, {'fig'}) => [false true false]
ismember('fig', s) => true
ismember("fig", {'a', 'fig'}) => true
ismember(gap, gap) => [true false true]
ismember(c, ["hi", "none"]) => [false true false false]
ismember(t, datetime(2024, 1, 3)) => [false false true]
ismember(T, T(2, :)) => [false; true; false]
union(s, "kiwi") => ["fig", "kiwi", "pear"]
intersect(t, t(2:3) + days(2)) => datetime(2024, 1, [3 5])
setdiff(s, "fig") => "pear"
setdiff(T, T(1:2, :)) => T(3, :)
setxor(d, hours(3:4)) => hours([1 2 4])
[max(t), min([t NaT]), mean(t), median(t)] => datetime(2024, 1, [5 1 3 3])
[max(c), mode(c)] => c([2 1])
max(d, hours(2)) => hours([3 2 2])
maxk(t, 2) => t([1 3])
[sum(d), mean(d), std(d), range(d), cumsum(d)] => hours([6 2 1 2 3 4 6])
diff(t) => days([-4 2])
linspace(t(2), t(1), 3) => sort(t)
interp1(t, [50 10 30], datetime(2024, 1, 2)) => 20
interp1([5 1 3], t, 4) => datetime(2024, 1, 4)
mean(table([1; 3], [2; 8])) => table(2, 5)
max(table([1; 3], [2; 8])) => table(3, 8)
isnan(hours([1 NaN])) => [false true]
[ismissing(gap), ismissing([t(1) NaT]), ismissing(""), ismissing(gap(2))] => logical([0 1 0 0 1 0 1])
ismissing(G, {5, 'x'}) => logical([0 1; 0 0; 1 0])
rmmissing(gap) => ["pear", "pear"]
rmmissing(G) => G([1 3], :)
fillmissing(gap, 'constant', "kiwi") => ["pear", "kiwi", "pear"]
fillmissing([t(2) NaT t(1)], 'linear') => sort(t)
fillmissing(G, 'previous') => table([1; 1; 5], {'x'; 'x'; 'y'})
fillmissing(G, 'constant', {0, 'z'}) => table([1; 0; 5], {'x'; 'z'; 'y'})
fillmissing(G, 'linear', 'DataVariables', 'Var1') => table([1; 3; 5], G.Var2)
fillmissing(G, 'linear', 'DataVariables', @isnumeric) => table([1; 3; 5], G.Var2)
table2array(fillmissing(TT, 'linear')) => [0; 2; 8]
normalize(G([1 3], :), 'range', 'DataVariables', 1) => table([0; 1], {'x'; 'y'})
[grp2idx(s), grp2idx(t), findgroups(gap')] => [1 3 1; 2 1 NaN; 1 2 1]
nth(2, @findgroups, T(:, 1)) => T([2 1], 1)
splitapply(@max, T.t, findgroups(T.n)) => t([2 1])'
confusionmat(s, ["pear", "pear", "fig"]) => [1 1; 1 0]
confusionmat(c, c([1 1 1 4])) => [2 0 0; 0 1 0; 1 0 0]
nth(2, @confusionmat, c, c) => c([1 4 2])'
histcounts(c) => [2 1 1]
histcounts(t, datetime(2024, 1, [1 2 9])) => [1 2]
cellstr(discretize([1 3], 1:3, 'categorical')) => {'[1, 2)', '[2, 3]'}
discretize([1 3], 1:3, ["a", "b"]) => ["a", "b"]
size(datasample(T, 5)) => [5 3]
"""


@pytest.fixture(scope="module")
def given():
    return vars(run_text(GIVEN))


@each_line(EQUAL)
def test_results(line, given):
    ours, expected = results(line, **given)
    assert numeric.class_(ours) == numeric.class_(expected)
    assert numeric.isequaln(ours, expected), f"{ours!r} is not {expected!r}"


@pytest.mark.parametrize(
    "call", ["max(s)", "max(categorical([1 2]))", "sum(t)", "double(t)", "mean(s)", "find(c)", "rot90(T)", "tril(t)"]
)
def test_what_has_no_meaning_is_refused(call, given):
    with pytest.raises(NNToolboxError):
        run_text(call, **given)
