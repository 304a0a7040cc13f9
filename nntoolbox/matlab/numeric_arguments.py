"""What the numeric builtins share: dimensions, flags, classes of results and clear errors."""

import functools
import math
from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError, UnsupportedError
from nntoolbox.values.arrays import as_count, as_number, is_empty
from nntoolbox.values.builtin import declaration
from nntoolbox.values.cell import copy_value
from nntoolbox.values.classes import arithmetic_class, converted
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.model import AnyArray, as_2d, as_numeric, first_long_axis, like, simplify
from nntoolbox.values.options import as_choice, option_name, split_flags
from nntoolbox.values.rounding import FLINTMAX
from nntoolbox.values.string_array import as_array_value
from nntoolbox.values.table import Table

Builtin = Callable[..., Any]
FLOAT = np.dtype(float)
REALS = (float, int)
NAN_FLAGS = ("omitnan", "includenan", "omitmissing", "includemissing")


def plain_axis(x: Any, options: Sequence[Any]) -> int | None:
    """The axis to work along, if `x` is a double matrix with elements and `options` at most a dimension of it."""
    if type(x) is not np.ndarray or x.dtype is not FLOAT or x.ndim != 2 or x.size < 2:
        return None
    if not options:
        return int(len(x) == 1)
    return int(options[0]) - 1 if len(options) == 1 and type(options[0]) in REALS and options[0] in (1, 2) else None


def as_float(value: Any) -> AnyArray:
    """As `as_numeric`, with integers as doubles too."""
    if type(value) is np.ndarray and value.dtype is FLOAT and value.ndim == 2:
        return value
    array = as_numeric(value)
    return array.astype(float) if array.dtype.kind in "iu" else array


def as_exact(value: Any) -> AnyArray:
    """As `as_float`, but 64-bit integers that doubles would round become Python's integers, which `in_class` takes."""
    array = as_numeric(value)
    is_long = array.dtype.kind in "iu" and array.itemsize == 8 and (np.abs(as_float(array)) >= FLINTMAX).any()
    return array.astype(object) if is_long else as_float(array)


def as_vector(value: Any) -> AnyArray:
    """The elements as floating-point numbers in one dimension, column by column."""
    return as_float(value).ravel(order="F")


def as_columns(value: Any) -> AnyArray:
    """A matrix with one variable a column. A row is one variable."""
    array = as_float(value)
    return array.T if len(array) == 1 else array


def as_samples(value: Any, least: int = 1) -> AnyArray:
    """As `as_float`, for a statistic that needs at least so many values."""
    if (array := as_float(value)).size < least:
        raise ShapeError(f"this needs {least} or more values, not {describe(value)}")
    return array


def as_integer(value: Any, what: str) -> int:
    return value if type(value) is int else as_integers(value, what, 1)[0]


def as_integers(value: Any, what: str, count: int | None = None) -> list[int]:
    numbers = [value] if type(value) in REALS else as_vector(value).tolist()
    if count not in (None, len(numbers)) or not all(float(each).is_integer() for each in numbers):
        raise InvalidValueError(f"{what} must be {'a whole number' if count == 1 else 'whole'}, not {describe(value)}")
    return [int(each) for each in numbers]


def is_vector(array: AnyArray) -> bool:
    return array.ndim == 2 and 1 in array.shape


def row(values: Any) -> Any:
    return simplify(np.reshape(values, (1, -1)))


def column(values: Any) -> Any:
    return simplify(np.reshape(values, (-1, 1)))


def shaped_as(values: Any, source: Any) -> Any:
    """Values listed column by column, in the shape of `source`."""
    return simplify(np.reshape(values, as_2d(source).shape, order="F"))


def oriented_as(values: Any, source: Any) -> Any:
    """A row if `source` is one, and else a column."""
    return row(values) if len(as_2d(source)) == 1 else column(values)


def padded_to(array: AnyArray, ndim: int) -> AnyArray:
    """With the trailing dimensions of length 1 that MATLAB's arrays always have."""
    return array if array.ndim >= ndim else array.reshape(array.shape + (1,) * (ndim - array.ndim))


def elements(value: Any) -> AnyArray:
    """What to rearrange and give to `rebuilt`: as `as_2d`, with the elements of a categorical or a datetime array."""
    if type(value) is np.ndarray and value.ndim > 1:
        return value
    if isinstance(value, Table):
        raise UnsupportedError("this function does not take a table here; index it, or convert it with table2array")
    own = as_array_value(value)
    return as_2d(value) if own is None else own.array


def rearrangeable(value: Any) -> AnyArray:
    """As `elements`, for a function that never looks at them. A table gives the number of each of its places."""
    return np.arange(math.prod(value.shape)).reshape(value.shape) if isinstance(value, Table) else elements(value)


def _table_of(places: AnyArray, table: Table) -> Any:
    rows, columns = np.divmod(places, table.shape[1] or 1)
    if places.ndim > 2 or (rows != rows[:, :1]).any() or (columns != columns[:1]).any():
        raise UnsupportedError("a table's rows and variables must stay whole; convert it with table2array")
    return table.matlab_index(rows[:, :1] + 1.0, columns[:1] + 1.0 if len(places) else ":")


def rebuilt(array: AnyArray, source: Any) -> Any:
    """Elements taken from `source`, as a value of its class that shares nothing with it."""
    while array.ndim > 2 and array.shape[-1] == 1:
        array = array[..., 0]
    if type(source) is not np.ndarray:
        if isinstance(source, Table):
            return _table_of(array, source)
        if (own := as_array_value(source)) is not None:
            if array.dtype != own.array.dtype:
                raise UnsupportedError(f"this function does not take a {own.matlab_class} array here")
            return own.with_array(array.copy())
    if array.dtype != object:
        return simplify(array.copy(order="K"))
    return like(np.fromiter(map(copy_value, array.flat), object, array.size).reshape(array.shape), source)


def with_axis(array: AnyArray, dim: Any = None) -> tuple[AnyArray, int]:
    """The array and the axis for MATLAB's optional `dim`, which may be past the last dimension."""
    if dim is None or is_empty(dim):
        return array, first_long_axis(array)
    axis = min(as_count(dim, "the dimension", 1), 32) - 1
    return padded_to(array, axis + 1), axis


def require_no_text(function: Builtin, *arguments: Any) -> None:
    """A text where `function` takes optional numbers is an option that is misspelt, or that has no value."""
    for each in arguments:
        if isinstance(each, str) and each:
            declared = declaration(function)
            name = option_name(function.__name__, each, declared.options if declared else ())
            raise InvalidTypeError(f"{function.__name__}'s option {name!r} has no value")


def as_switch(value: Any, what: str) -> bool:
    """An option that is true or false, 'on' or 'off'."""
    return as_choice(value, what, ("on", "off")) == "on" if isinstance(value, str) else bool(as_number(value, what))


def to_reduce(
    array: AnyArray, arguments: Sequence[Any], known: Collection[str] = ()
) -> tuple[AnyArray, int, list[str]]:
    """The array, the one axis to reduce and the flags, for a `dim` that is absent, a number, several or 'all'."""
    dims, flags = split_flags(arguments, ("all", *known)) if arguments else ([], [])
    if len(dims) > 1:
        raise InvalidTypeError(f"one dimension is expected, not {' and '.join(map(describe, dims))}")
    if "all" in flags or (not dims and array.shape == (0, 0)):
        return array.reshape(-1, 1, order="F"), 0, flags
    if not dims or np.size(dims[0]) <= 1:
        return *with_axis(array, *dims), flags
    axes = sorted({as_count(each, "a dimension", 1) - 1 for each in as_vector(dims[0])})
    array = padded_to(array, axes[-1] + 1)
    shape = [1 if axis in axes else length for axis, length in enumerate(array.shape)]
    shape[axes[0]] = math.prod(array.shape[axis] for axis in axes)
    return np.moveaxis(array, axes, range(axes[0], axes[0] + len(axes))).reshape(shape, order="F"), axes[0], flags


def omits_nan(flags: Collection[str]) -> bool:
    return "omitnan" in flags or "omitmissing" in flags


def aligned(*arrays: AnyArray) -> list[AnyArray]:
    """Arrays that NumPy broadcasts as MATLAB expands them."""
    ndim = max(each.ndim for each in arrays)
    padded = [padded_to(each, ndim) for each in arrays]
    try:
        np.broadcast(*padded)
    except ValueError:
        sizes = " and ".join(size_text(each.shape) for each in arrays)
        raise ShapeError(f"arrays of sizes {sizes} do not agree; each dimension must be equal or 1") from None
    return padded


def result_class(*arrays: AnyArray) -> np.dtype[Any]:
    """An integer class wins over single, and single over double."""
    dtype = functools.reduce(arithmetic_class, (each.dtype for each in arrays), FLOAT)
    return np.dtype(dtype.char.lower()) if dtype.kind == "c" else dtype


def in_class(result: Any, dtype: np.dtype[Any]) -> Any:
    """A NumPy result as a value of that class."""
    if result.dtype == object and dtype.kind in "iu":
        return simplify(np.clip(result, np.iinfo(dtype).min, np.iinfo(dtype).max).astype(dtype))
    return simplify(result if result.dtype == dtype else converted(as_2d(result), dtype))
