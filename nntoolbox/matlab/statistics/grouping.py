"""Counting and computing by group."""

import itertools
import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.matlab.arrays.as_numbers import HOLDS_ELEMENTS, TIMES, Ranks, missing_elements
from nntoolbox.matlab.arrays.reductions import sum as total
from nntoolbox.matlab.arrays.sets import ismember, union
from nntoolbox.matlab.arrays.sorting import sort_keys, variable_keys
from nntoolbox.matlab.language.concatenation import cat
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.matlab.numeric_arguments import aligned, as_float, as_vector, column, elements, is_vector, rebuilt
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.functions.randomness import as_shape
from nntoolbox.values.arrays import as_positions, is_empty
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.categorical import Categorical
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import format_number
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray, String, as_2d, as_numeric, simplify
from nntoolbox.values.string_array import StringArray, string_elements
from nntoolbox.values.table import Table

__all__ = [
    "accumarray", "bsxfun", "confusionmat", "crosstab", "dummyvar", "findgroups", "grp2idx", "splitapply", "tabulate",
]  # fmt: skip


@builtin(effects=["calls"], size_varies=True)
def accumarray(
    subscripts: Any, values: Any, size: Any = None, function: Any = None, fill: Any = 0, is_sparse: Any = False
) -> Any:
    """accumarray(subs, values), accumarray(subs, values, size, f, fill): f, or the sum, of the values at each place.

    A sixth argument, which asks for a sparse result, changes nothing.
    """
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


def _char_rows_as_texts(labels: Any) -> Any:
    array = as_2d(labels)
    return Cell(["".join(each).rstrip() for each in array]) if array.dtype.kind == "U" else labels


def groups_of(labels: Any) -> tuple[AnyArray, AnyArray]:
    """Each label's group, from 1 or NaN, and the groups' labels: numbers in order, and text as it is first met."""
    if isinstance(labels, Categorical):
        return labels.codes.flatten("F"), Cell(labels.categories).array.T
    if isinstance(labels, TIMES):
        ranks = Ranks(labels)
        return ranks.numbers[0].flatten("F") + 1, labels.with_array(ranks.distinct[:, None]).texts()
    if isinstance(labels, String | StringArray):
        labels = Cell([each or "" for each in string_elements(labels).ravel("F")])
    array = as_2d(_char_rows_as_texts(labels))
    members = array.ravel("F")
    keys = sort_keys(array).ravel("F")
    known = np.flatnonzero(members != "" if array.dtype == object else members == members)
    _, firsts, groups = np.unique(keys[known], return_index=True, return_inverse=True)
    order = firsts.argsort() if array.dtype == object else np.arange(len(firsts))
    numbers = np.full(len(members), math.nan)
    numbers[known] = order.argsort()[groups] + 1
    return numbers, members[known[firsts[order]], None]


def _levels(labels: Any) -> Any:
    """The groups' labels, as a column in the class of `labels`."""
    if isinstance(labels, Categorical):
        return labels.with_array(np.arange(1.0, len(labels.categories) + 1)[:, None])
    if isinstance(labels, TIMES):
        return labels.with_array(Ranks(labels).distinct[:, None])
    return rebuilt(groups_of(labels)[1], labels if isinstance(labels, HOLDS_ELEMENTS) else Cell())


@builtin(outputs="several")
def grp2idx(labels: Any) -> Outputs:
    """[g, names, levels] = grp2idx(labels): group numbers from 1."""
    numbers, names = groups_of(labels)
    texts = [each if isinstance(each, str) else format_number(each) for each in names.ravel().tolist()]
    return column(numbers), Cell(texts, names.shape), _levels(labels)


@builtin(outputs="several")
def findgroups(labels: Any, *more: Any) -> Outputs:
    """[g, names] = findgroups(labels), [g, a, b, ...] = findgroups(A, B, ...), [g, rows] = findgroups(T).

    Group numbers from 1, in sorted order, and NaN where a label is missing.
    """
    variables = labels.variables if isinstance(labels, Table) else [labels, *more]
    if len({elements(each).shape for each in variables}) != 1 or not is_vector(elements(variables[0])):
        raise ShapeError("findgroups needs vectors of labels, all of one size")
    keys = np.column_stack([variable_keys(each).ravel() for each in variables])
    known = np.flatnonzero(~np.any([missing_elements(each).ravel() for each in variables], 0))
    _, firsts, groups = np.unique(keys[known], return_index=True, return_inverse=True, axis=0)
    numbers, shape = np.full(len(keys), math.nan), (1, -1) if len(elements(variables[0])) == 1 else (-1, 1)
    numbers[known] = groups.ravel() + 1
    names = [rebuilt(elements(each).ravel()[known[firsts]].reshape(shape), each) for each in variables]
    return simplify(numbers.reshape(shape)), *([Table(names, labels.names)] if isinstance(labels, Table) else names)


@builtin(size_varies=True)
def dummyvar(labels: Any) -> Any:
    """dummyvar(group): a column of 0 and 1 for each group, and for each column of groups."""
    numbers = groups_of(labels)[0][:, None] if isinstance(labels, (Cell, *HOLDS_ELEMENTS)) else as_float(labels)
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
    """[counts, chi2, p, labels] = crosstab(x, y): how often each pair of labels occurs, and a test of independence."""
    (rows, row_names), (columns, column_names) = groups_of(first), groups_of(second)
    counts = _cross_counts(rows, columns, (len(row_names), len(column_names)))
    if nargout <= 1:
        return (counts,)
    from scipy.stats import chi2_contingency

    table = as_2d(counts)
    result = chi2_contingency(table[table.any(1)][:, table.any(0)], correction=False)
    names = itertools.zip_longest(*(grp2idx(each, nargout=2)[1] for each in (first, second)), fillvalue=as_2d([]))
    labels = Cell([each for pair in names for each in pair], (2, max(table.shape))).array.T
    return counts, float(result.statistic), float(result.pvalue), rebuilt(labels, Cell())


@builtin(outputs="several", size_varies=True)
def confusionmat(actual: Any, predicted: Any, *, Order: Any = None) -> Outputs:
    """[C, order] = confusionmat(actual, predicted, 'Order', labels): C(i, j) counts class i predicted as j."""
    actual, predicted = map(_char_rows_as_texts, (actual, predicted))
    if not all(is_vector(elements(each)) for each in (actual, predicted)):
        raise ShapeError("confusionmat needs two vectors of labels; for one-hot matrices use vec2ind or confusion")
    if Order is None:
        is_text = isinstance(actual, Cell | String | StringArray)
        Order = union(_levels(actual), _levels(predicted), "stable" if is_text else "sorted", nargout=1)
    order = rebuilt(elements(Order).reshape(-1, 1), Order)
    rows, columns = (as_vector(ismember(each, order, nargout=2)[1]) for each in (actual, predicted))
    for labels, places in ((actual, rows), (predicted, columns)):
        if not places[~missing_elements(labels).ravel()].all():
            raise InvalidValueError("confusionmat's 'Order' must list every label that occurs")
    return _cross_counts(rows, columns, (elements(order).size,) * 2), order


@builtin(effects=["calls"], size_varies=True)
def splitapply(function: Any, *arguments: Any) -> Any:
    """splitapply(f, X, ..., G): f of each group's rows, stacked; of its columns if G is a row."""
    *given, groups = arguments
    data = [part for each in given for part in (each.variables if isinstance(each, Table) else [each])]
    numbers, axis = as_vector(groups), int(as_2d(groups).shape[1] > 1)
    arrays, apply = list(map(elements, data)), function_named(function)
    if any(each.shape[axis] != len(numbers) for each in arrays):
        raise ShapeError(
            f"splitapply has {len(numbers)} group numbers, so its data needs as many {('rows', 'columns')[axis]}"
        )
    order = numbers.argsort(kind="stable")
    labels, ordered = np.arange(1, int(np.fmax.reduce(numbers)) + 1), numbers[order]
    results = [
        call(apply, *(rebuilt(array.take(order[start:stop], axis), each) for array, each in zip(arrays, data)))
        for start, stop in zip(ordered.searchsorted(labels), ordered.searchsorted(labels, "right"))
    ]
    return cat(axis + 1, *results)
