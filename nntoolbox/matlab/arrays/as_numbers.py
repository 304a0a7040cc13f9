"""Strings, categories, dates, durations and tables as numbers, so that each function is written once."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, UnsupportedError
from nntoolbox.matlab.numeric_arguments import Builtin, as_float
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.builtin import Outputs
from nntoolbox.values.categorical import Categorical
from nntoolbox.values.cell import Cell
from nntoolbox.values.datetimes import Datetime, Duration
from nntoolbox.values.function_handle import call
from nntoolbox.values.gregorian import SPAN, counted, spans
from nntoolbox.values.model import AnyArray, String, as_2d, shape_of
from nntoolbox.values.string_array import as_array_value
from nntoolbox.values.table import Table, is_colon

HOLDS_ELEMENTS = (ArrayValue, String)
TIMES = (Datetime, Duration)


def distinct_and_ranks(values: AnyArray) -> tuple[AnyArray, AnyArray]:
    """The different elements of a vector in order, and each element's place among them."""
    if values.dtype != object:
        return np.unique(values, return_inverse=True)
    items = values.tolist()  # Hashing texts is many times quicker than sorting them all.
    ranks = {item: rank for rank, item in enumerate(sorted(set(items)))}
    return np.array(list(ranks), object), np.array([ranks[each] for each in items], np.intp)


class Ranks:
    """Some arrays, of which one at least is not numeric, as `numbers` that sort and compare alike. Missing is NaN."""

    def __init__(self, *values: Any) -> None:
        owners = [own for each in values if (own := as_array_value(each)) is not None]
        owner = next((each for each in owners if each.matlab_class != "string"), owners[0])  # Text gives way.
        self.owner = owner.including(*values) if isinstance(owner, Categorical) else owner
        arrays = [owner.array if each is owner else self.owner.elements_of(each) for each in values]
        joined = np.concatenate([each.ravel() for each in arrays])
        if joined.dtype.names:
            raise InvalidTypeError(f"the elements of a {owner.matlab_class} array have no order")
        is_known = ~missing_elements(self.owner.with_array(joined[None]))[0]
        ranks = np.full(len(joined), math.nan)
        self.distinct, ranks[is_known] = distinct_and_ranks(joined[is_known])
        parts = np.split(ranks, np.cumsum([each.size for each in arrays[:-1]], dtype=int))
        self.numbers = [part.reshape(array.shape) for part, array in zip(parts, arrays)]

    def restored(self, numbers: Any) -> Any:
        ranks = as_2d(numbers)
        array, is_known = np.full(ranks.shape, self.owner.missing, self.distinct.dtype), ~np.isnan(ranks)
        array[is_known] = self.distinct[ranks[is_known].astype(np.intp)]
        return self.owner.with_array(array)


def by_rank(function: Builtin, x: Any, *options: Any, nargout: int = 1) -> Outputs:
    """The outputs of a function whose first is some of the elements of `x`."""
    ranks = Ranks(x)
    first, *others = function(ranks.numbers[0], *options, nargout=max(nargout, 2))
    return ranks.restored(first), *others


def missing_elements(x: Any) -> AnyArray:
    """What `ismissing` says."""
    if isinstance(x, Table):
        marks = [missing_elements(each).any(1) for each in x.variables]
        return np.array(marks, bool).reshape(x.shape[::-1]).T
    if (own := as_array_value(x)) is not None:
        return own.is_missing()
    if isinstance(x, Cell):
        return np.array([isinstance(each, str) and not each for each in x], bool).reshape(x.shape, order="F")
    array = as_2d(x)
    return np.asarray(array == " " if array.dtype.kind == "U" else np.isnan(as_float(x)))


def microseconds(x: Any, like: Any = None) -> AnyArray:
    """Durations, or dates counted from 1970. With `like`, `x` is whatever converts to that class, such as text."""
    array = x.array if like is None else like.elements_of(x)
    return counted(array.view(SPAN), 1)


def as_times(numbers: Any, like: Any) -> Any:
    """The inverse of `microseconds`."""
    return like.with_array(spans(as_2d(numbers), 1).view(like.array.dtype))


def as_spans(numbers: Any, like: Any) -> Duration:
    """Microseconds between dates or durations, as durations."""
    lengths = spans(as_2d(numbers), 1)
    return like.with_array(lengths) if isinstance(like, Duration) else Duration(lengths)


def of_variables(function: Builtin, table: Table, *options: Any) -> Table:
    """A statistic of each variable, as a table of one row."""
    results = [function(each, *options) for each in table.variables]
    is_whole = any(isinstance(each, str) and each == "all" for each in options)
    if is_whole or any(shape_of(each) != (1, shape_of(own)[1]) for each, own in zip(results, table.variables)):
        raise UnsupportedError(f"{function.__name__} goes down a table's variables here; for more, use T{{:, :}}")
    return Table(results, table.names)


def statistic_of(function: Builtin, x: Any, *options: Any, is_spread: bool = False) -> Any:
    """`function` of a table's variables, or of dates or durations. A spread of dates is a duration."""
    if isinstance(x, Table):
        return of_variables(function, x, *options)
    return (as_spans if is_spread else as_times)(function(microseconds(x), *options), x)


def chosen_variables(x: Any, data_variables: Any) -> Any:
    """The option 'DataVariables' as an index. A function, such as @isnumeric, is asked about each variable."""
    if not isinstance(x, Table) and not is_colon(data_variables):
        raise InvalidTypeError("the option 'DataVariables' is only for a table")
    if callable(data_variables):
        return np.array([[bool(call(data_variables, each)) for each in x.variables]])
    return data_variables
