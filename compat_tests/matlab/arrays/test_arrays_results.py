"""Builtins of arrays, where Octave is no guide."""

import pytest

from compat_tests.worked_results import check_numbers, each_line
from nntoolbox import matlab as numeric
from nntoolbox.errors import TooLargeError

DOCUMENTED = """
sum([], 1) => zeros(1, 0)
sum(int8([100 100])) => 200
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
cumsum([1 2 3], 'reverse') => [6 5 3]
diff([1 2; 4 8], 2) => 3
rmse([1 2], [4 6]) => sqrt(12.5)
mape([90 110], [100 100]) => 10
double(unique(categorical({'b', 'a', 'b'}))) => [1 2]
double(fliplr(categorical([7 5 5]))) => [1 1 2]
double(sort(categorical([7 5 5]))) => [1 1 2]
ismember(categorical({'b', 'a'}), 'a') => [false true]
table2array(sortrows(table([1; 2; 3], [5; 9; 7]), 'Var2', 'descend')) => [2 9; 3 7; 1 5]
isequal(table([1; 2]), table([1; 2])) => true
nanmean([1 NaN 5]) => 3
isequalwithequalnans([1 NaN], [1 NaN]) => true
nth(2, @max, [1 9; 7 2], [], 2, 'linear') => [3; 2]
nth(2, @min, [4 9; 7 2], [], 'all') => 4
sort([3 NaN 1], 'descend', 'MissingPlacement', 'last') => [3 1 NaN]
sortrows([1 2; 1 3; 0 9], [1 2], {'ascend', 'descend'}) => [0 9; 1 3; 1 2]
[issorted([1 2 2], 'strictascend'), issorted([3 1], 'strictdescend'), issorted([2 3; 1 4], 2)] => [false true true]
"""


@each_line(DOCUMENTED)
def test_documented_results(line):
    check_numbers(line)


def test_range_is_the_spread():
    assert numeric.range_([[1, 5], [2, 9]], 2).tolist() == [[4], [7]]


def test_unique_gives_first_places_as_columns():
    values, places, back = numeric.unique([9, 2, 9, 5], "stable")
    assert (values.tolist(), places.tolist(), back.tolist()) == ([[9, 2, 5]], [[1], [2], [4]], [[1], [2], [1], [3]])


@pytest.mark.parametrize("name", ["zeros", "eye", "magic", "hilb"])
def test_an_absurd_size_is_refused(name):
    with pytest.raises(TooLargeError):
        getattr(numeric, name)(1e7)
