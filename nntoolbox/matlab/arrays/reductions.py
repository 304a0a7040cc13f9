"""Sums, products, means and their running forms."""

from typing import Any

import numpy as np

from nntoolbox.matlab.arrays.as_numbers import TIMES, statistic_of
from nntoolbox.matlab.numeric_arguments import (
    FLOAT,
    NAN_FLAGS,
    REALS,
    Builtin,
    aligned,
    as_exact,
    as_float,
    in_class,
    omits_nan,
    plain_axis,
    result_class,
    to_reduce,
    with_axis,
)
from nntoolbox.values.arrays import as_count, is_empty
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.datetimes import Duration
from nntoolbox.values.model import AnyArray, as_2d, as_numeric, simplify
from nntoolbox.values.options import split_flags
from nntoolbox.values.protocol import Value
from nntoolbox.values.table import Table

__all__ = [
    "all", "any", "cummax", "cummin", "cumprod", "cumsum", "diff", "geomean", "harmmean", "mape", "mean", "nanmean",
    "nansum", "nnz", "prod", "rms", "rmse", "sum", "xor",
]  # fmt: skip


_CLASS_FLAGS = ("default", "double", "native")


def _reduce_matrix(operation: np.ufunc, x: AnyArray, axis: int) -> Any:
    reduced = operation.reduce(x, axis, keepdims=True)
    return reduced.item() if reduced.size == 1 else reduced


def _total(name: str, operation: np.ufunc) -> Builtin:
    def total(x: Any, *options: Any) -> Any:
        if (axis := plain_axis(x, options)) is not None:
            return _reduce_matrix(operation, x, axis)
        if type(x) in REALS and not options:
            return x
        if isinstance(x, Table) or (isinstance(x, Duration) and operation is np.add):
            return statistic_of(total, x, *options)
        array, axis, flags = to_reduce(as_numeric(x), options, NAN_FLAGS + _CLASS_FLAGS)
        if "native" in flags and array.dtype.kind in "iu":
            return in_class(operation.reduce(as_exact(array), axis, keepdims=True), array.dtype)
        kept = ~np.isnan(array) if omits_nan(flags) else True
        result = operation.reduce(as_float(array), axis, keepdims=True, where=kept)
        if "native" in flags and as_2d(x).dtype == bool:
            return simplify(result != 0)
        return in_class(result, FLOAT if "double" in flags else result_class(array if "native" in flags else result))

    return builtin(
        named(total, name, f"{name}(x), {name}(x, dim), {name}(x, 'all'), {name}(..., 'omitnan' | 'double')."),
        returns="reduction",
        sign="kept",
    )


sum = _total("sum", np.add)
prod = _total("prod", np.multiply)


def mean_along(array: AnyArray, axis: int, omit_nan: bool = False) -> AnyArray:
    """The mean, with the axis kept. Of nothing, it is NaN."""
    kept: Any = ~np.isnan(array) if omit_nan else True
    count = kept.sum(axis, array.real.dtype, keepdims=True) if omit_nan else array.shape[axis]
    return np.asarray(np.add.reduce(array, axis, keepdims=True, where=kept) / count)


@builtin(returns="reduction", sign="kept")
def mean(x: Any, *options: Any) -> Any:
    """mean(x), mean(x, dim), mean(x, 'all'), mean(..., 'omitnan' | 'native')."""
    if (axis := plain_axis(x, options)) is not None:
        return _reduce_matrix(np.add, x, axis) / x.shape[axis]
    if isinstance(x, (Table, *TIMES)):
        return statistic_of(mean, x, *options)
    if isinstance(x, Value) and "mean" in x.matlab_properties:
        return x.mean(*options)  # type: ignore[attr-defined]
    array, axis, flags = to_reduce(as_float(x), options, NAN_FLAGS + _CLASS_FLAGS)
    dtype = FLOAT if "double" in flags else result_class(as_numeric(x) if "native" in flags else array)
    return in_class(mean_along(array, axis, omits_nan(flags)), dtype)


def _truth(name: str, operation: np.ufunc) -> Builtin:
    def truth(x: Any, *options: Any) -> Any:
        if type(x) is bool and not options:
            return x
        array = as_2d(x)
        if array.dtype != bool:
            numbers = as_numeric(x)
            array = np.abs(numbers) > 0 if name == "any" and numbers.dtype.kind in "fc" else numbers != 0
        if not options and array.ndim == 2 and array.size:
            return _reduce_matrix(operation, array, int(len(array) == 1))
        array, axis, _ = to_reduce(array, options)
        return simplify(operation.reduce(array, axis, keepdims=True))

    return builtin(
        named(truth, name, f"{name}(x), {name}(x, dim), {name}(x, 'all'): whether {name} elements are not zero.")
    )


any = _truth("any", np.logical_or)
all = _truth("all", np.logical_and)


@builtin
def xor(first: Any, second: Any) -> Any:
    """xor(a, b): true where exactly one is not zero."""
    return simplify(np.logical_xor(*aligned(as_numeric(first), as_numeric(second))))


@builtin(returns="number", bare=True, sign="positive")
def nnz(x: Any) -> int:
    """nnz(x): the number of elements that are not zero."""
    return int(np.count_nonzero(x if type(x) in REALS else as_numeric(x)))


def _running(name: str, operation: np.ufunc, skipping_nan: np.ufunc | None = None) -> Builtin:
    def running(x: Any, *options: Any) -> Any:
        if (axis := plain_axis(x, options)) is not None:
            return (skipping_nan or operation).accumulate(x, axis)
        if isinstance(x, Duration) and operation is not np.multiply:
            return statistic_of(running, x, *options)
        dims, flags = split_flags(options, ("forward", "reverse", *NAN_FLAGS))
        array, axis = with_axis(as_exact(x), *dims)
        step = skipping_nan if skipping_nan and "includenan" not in flags else operation
        if omits_nan(flags) and not skipping_nan and array.dtype != object:
            array = np.where(np.isnan(array), operation.identity, array)
        if "reverse" in flags:
            result = np.flip(step.accumulate(np.flip(array, axis), axis), axis)
        else:
            result = step.accumulate(array, axis)
        return in_class(result, result_class(as_numeric(x)))

    return builtin(
        named(running, name, f"{name}(x), {name}(x, dim), {name}(..., 'reverse' | 'omitnan' | 'includenan')."),
        returns="real",
        sign="kept",
    )


cumsum = _running("cumsum", np.add)
cumprod = _running("cumprod", np.multiply)
cummax = _running("cummax", np.maximum, np.fmax)
cummin = _running("cummin", np.minimum, np.fmin)


@builtin(returns="real")
def diff(x: Any, order: Any = 1, dim: Any = None) -> Any:
    """diff(x), diff(x, n), diff(x, n, dim): differences between neighbours."""
    if dim is None and type(order) in (int, float) and order == 1 and (axis := plain_axis(x, ())) is not None:
        return simplify(x[:, 1:] - x[:, :-1] if axis else x[1:] - x[:-1])
    if isinstance(x, TIMES):
        return statistic_of(diff, x, order, dim, is_spread=True)
    result = as_numeric(x)
    dtype = result_class(result)
    for _ in range(1 if is_empty(order) else min(as_count(order, "the order", 1), result.size + 1)):
        array, axis = with_axis(as_exact(result), dim)
        is_spent = dim is None and array.shape in ((1, 1), (0, 0))
        result = np.empty((0, 0)) if is_spent else as_2d(in_class(np.diff(array, axis=axis), dtype))
    return simplify(result)


@builtin(returns="reduction", sign="positive")
def rms(x: Any, *options: Any) -> Any:
    """rms(x), rms(x, dim), rms(x, 'all'), rms(..., 'omitnan'): the root mean square."""
    return simplify(np.sqrt(mean(np.abs(as_float(x)) ** 2, *options)))


@builtin
def rmse(forecast: Any, actual: Any, *options: Any) -> Any:
    """rmse(F, A), rmse(F, A, dim | 'all'), rmse(..., 'omitnan'): the root-mean-square error."""
    return rms(np.subtract(*aligned(as_float(forecast), as_float(actual))), *options)


@builtin
def mape(forecast: Any, actual: Any, *options: Any) -> Any:
    """mape(F, A), mape(F, A, dim | 'all'), mape(..., 'omitnan'): the mean absolute error, in percent of A."""
    guess, truth = aligned(as_float(forecast), as_float(actual))
    return mean(np.abs((truth - guess) / truth), *options) * 100


@builtin
def nansum(x: Any, *dim: Any) -> Any:
    """nansum(x), nansum(x, dim): sum, leaving out NaN."""
    return sum(x, *dim, "omitnan")


@builtin
def nanmean(x: Any, *dim: Any) -> Any:
    """nanmean(x), nanmean(x, dim): mean, leaving out NaN."""
    return mean(x, *dim, "omitnan")


@builtin
def geomean(x: Any, *options: Any) -> Any:
    """geomean(x), geomean(x, dim): the geometric mean."""
    return simplify(np.exp(mean(np.log(as_float(x)), *options)))


@builtin
def harmmean(x: Any, *options: Any) -> Any:
    """harmmean(x), harmmean(x, dim): the harmonic mean."""
    return simplify(1 / as_2d(mean(1 / as_float(x), *options)))
