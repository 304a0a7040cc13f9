"""Counting and computing by group."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError, require_memory
from nntoolbox.matlab.arrays.reductions import sum as total
from nntoolbox.matlab.arrays.sets import ismember, union, unique
from nntoolbox.matlab.containers.categoricals import Labels
from nntoolbox.matlab.language.concatenation import cat
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.matlab.numeric_arguments import aligned, as_float, as_vector, column, is_vector, rebuilt
from nntoolbox.matlab.statistics.binning import histcounts as histcounts
from nntoolbox.toolbox.functions.randomness import as_shape
from nntoolbox.values.arrays import as_positions, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import format_number
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray, as_2d, as_numeric, simplify

__all__ = [
    "accumarray", "bsxfun", "confusionmat", "crosstab", "dummyvar", "findgroups", "grp2idx", "splitapply", "tabulate",
]  # fmt: skip


@builtin(effects=["calls"], size_varies=True)
def accumarray(subscripts: Any, values: Any, size: Any = None, function: Any = None, fill: Any = 0) -> Any:
    """accumarray(subs, values), accumarray(subs, values, size, f, fill): f, or the sum, of the values at each place."""
    places = (
        np.column_stack([as_vector(each) for each in subscripts])
        if isinstance(subscripts, Cell)
        else as_float(subscripts)
    )
    positions = as_positions(places, "accumarray's subscripts")
    shape = as_shape([*positions.max(0, initial=-1) + 1, 1] if is_empty(size) else [size])
    flat = np.ravel_multi_index(tuple(positions.T), shape if positions.shape[1] > 1 else math.prod(shape), order="F")
    items = np.broadcast_to(as_2d(values).ravel(order="F"), flat.shape)
    counts = np.bincount(flat, minlength=math.prod(shape))
    if is_empty(function) or function is total:
        result = np.zeros(len(counts), as_numeric(values).dtype)
        np.add.at(result, flat, items)
    else:
        groups = np.split(items[flat.argsort(kind="stable")], counts[counts > 0].cumsum()[:-1])
        answers = [as_2d(call(function_named(function), column(each))) for each in groups]
        result = np.zeros(len(counts), answers[0].dtype)
        result[counts > 0] = np.concatenate(answers).ravel()
    if result.dtype == object:
        return Cell([each if count else np.empty((0, 0)) for each, count in zip(result, counts)], shape)
    result[counts == 0] = 0 if is_empty(fill) else fill
    return simplify(result.reshape(shape, order="F"))


@builtin(effects=["calls"])
def bsxfun(function: Any, first: Any, second: Any) -> Any:
    """bsxfun(f, A, B): f of two arrays, expanded to one size."""
    a, b = np.broadcast_arrays(*aligned(as_2d(first), as_2d(second)))
    return call(function_named(function), rebuilt(a, first), rebuilt(b, second))


def groups_of(labels: Any) -> tuple[AnyArray, AnyArray]:
    """Each label's group, from 1 or NaN, and the groups' labels: numbers in order, and text as it is first met."""
    if isinstance(labels, Labels):
        return labels.codes.flatten("F"), Cell(labels.names).array.T
    array = as_2d(labels)
    if array.dtype.kind == "U":
        array = Cell(["".join(each).rstrip() for each in array]).array
    is_text = array.dtype == object
    members = rebuilt(array.reshape(-1, 1, order="F"), Cell())
    names = as_2d(unique(members, "stable" if is_text else "sorted", nargout=1))
    names = names[names != "" if is_text else names == names][:, None]
    numbers = as_vector(ismember(members, rebuilt(names, Cell()), nargout=2)[1])
    return np.where(numbers == 0, math.nan, numbers), names


@builtin(outputs="several")
def grp2idx(labels: Any) -> Outputs:
    """[g, names, levels] = grp2idx(labels): group numbers from 1."""
    numbers, names = groups_of(labels)
    texts = [each if isinstance(each, str) else format_number(each) for each in names.ravel().tolist()]
    return column(numbers), Cell(texts, names.shape), rebuilt(names, Cell())


@builtin(outputs="several")
def findgroups(labels: Any) -> Outputs:
    """[g, names] = findgroups(labels): group numbers from 1, in sorted order."""
    if isinstance(labels, Labels):
        numbers, codes = findgroups(labels.codes, nargout=2)
        return numbers, Labels(codes, labels.names)
    names = unique(rebuilt(groups_of(labels)[1], Cell()), nargout=1)
    numbers = as_2d(ismember(labels, names, nargout=2)[1])
    return simplify(np.where(numbers == 0, math.nan, numbers)), rebuilt(as_2d(names).T, Cell()) if len(
        numbers
    ) == 1 else names


@builtin(size_varies=True)
def dummyvar(labels: Any) -> Any:
    """dummyvar(group): a column of 0 and 1 for each group, and for each column of groups."""
    numbers = groups_of(labels)[0][:, None] if isinstance(labels, Cell | Labels) else as_float(labels)
    blocks = []
    for each in numbers.reshape(1, -1) if is_vector(numbers) else numbers.T:
        count = as_positions(each[~np.isnan(each)], "dummyvar's groups").max() + 1
        require_memory(count * len(each), "dummyvar", "Number the groups with grp2idx.")
        blocks.append((each[:, None] == np.arange(1, count + 1)) + 0 * each[:, None])
    return simplify(np.hstack(blocks))


@builtin(outputs="several", size_varies=True)
def tabulate(x: Any, *, nargout: int = 1) -> Outputs:
    """tabulate(x): each value, its count and its percentage. As a statement, it prints them."""
    numbers, names = groups_of(x)
    if names.dtype != object and (names > 0).all() and not (as_float(names) % 1).any():
        require_memory(3 * float(names.max()), "tabulate", "Number the groups with grp2idx.")
        numbers, names = as_vector(x), np.arange(1.0, float(names.max()) + 1)[:, None]
    counts = np.bincount(numbers[~np.isnan(numbers)].astype(np.intp), minlength=len(names) + 1)[1:, None] * 1.0
    table = np.hstack([names, counts, 100 * counts / counts.sum()])
    if nargout:
        return (rebuilt(table, Cell()),)
    print("  Value    Count   Percent")
    for name, count, percent in table.tolist():
        print(f"  {name if isinstance(name, str) else format_number(name):>5}    {count:5.0f}    {percent:6.2f}%")
    return ()


def _cross_counts(first: AnyArray, second: AnyArray, shape: tuple[int, int]) -> Any:
    if len(first) != len(second):
        raise ShapeError(f"both must have one label for each sample, but there are {len(first)} and {len(second)}")
    known = (first > 0) & (second > 0)
    return accumarray(np.column_stack([first, second])[known], 1, shape)


@builtin(outputs="several", size_varies=True)
def crosstab(first: Any, second: Any, *, nargout: int = 1) -> Outputs:
    """[counts, chi2, p] = crosstab(x, y): how often each pair of labels occurs, and a test of their independence."""
    (rows, row_names), (columns, column_names) = groups_of(first), groups_of(second)
    counts = _cross_counts(rows, columns, (len(row_names), len(column_names)))
    if nargout <= 1:
        return (counts,)
    from scipy.stats import chi2_contingency

    table = as_2d(counts)
    result = chi2_contingency(table[table.any(1)][:, table.any(0)], correction=False)
    return counts, float(result.statistic), float(result.pvalue)


@builtin(outputs="several", size_varies=True)
def confusionmat(actual: Any, predicted: Any, *, Order: Any = None) -> Outputs:
    """[C, order] = confusionmat(actual, predicted, 'Order', labels): C(i, j) counts class i predicted as j."""
    labels = [rebuilt(groups_of(each)[1], Cell()) for each in (actual, predicted)]
    if not all(is_vector(as_2d(each)) for each in (actual, predicted)):
        raise ShapeError("confusionmat needs two vectors of labels; for one-hot matrices use vec2ind or confusion")
    found = union(*labels, "stable" if isinstance(labels[0], Cell) else "sorted", nargout=1)
    order = rebuilt(as_2d(found if Order is None else Order).reshape(-1, 1), Cell())
    if not np.all(ismember(found, order, nargout=1)):
        raise InvalidValueError("confusionmat's 'Order' must list every label that occurs")
    rows, columns = (as_vector(ismember(each, order, nargout=2)[1]) for each in (actual, predicted))
    return _cross_counts(rows, columns, (as_2d(order).size,) * 2), order


@builtin(effects=["calls"], size_varies=True)
def splitapply(function: Any, *arguments: Any) -> Any:
    """splitapply(f, X, ..., G): f of each group's rows, stacked; of its columns if G is a row."""
    *data, groups = arguments
    numbers, axis = as_vector(groups), int(len(as_2d(groups)) == 1)
    results = [
        call(function_named(function), *(rebuilt(as_2d(each).compress(numbers == group, axis), each) for each in data))
        for group in range(1, int(np.fmax.reduce(numbers)) + 1)
    ]
    return cat(axis + 1, *results)
