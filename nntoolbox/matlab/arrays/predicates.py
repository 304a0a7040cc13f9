"""Sizes, classes and equality of any value."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.arrays.as_numbers import TIMES, Ranks, microseconds
from nntoolbox.matlab.numeric_arguments import REALS, Builtin, as_float, as_integers
from nntoolbox.values.arguments import as_text
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.builtin import Outputs, builtin, named
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import class_name
from nntoolbox.values.model import String, as_2d, as_numeric, simplify
from nntoolbox.values.protocol import Value
from nntoolbox.values.string_array import StringArray, as_array_value
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray
from nntoolbox.values.table import Table

__all__ = [
    "class_", "height", "isa", "iscolumn", "isdiag", "isempty", "isequal", "isequaln", "isequalwithequalnans",
    "isfinite", "isfloat", "isinf", "isinteger", "islogical", "ismatrix", "isnan", "isnumeric", "isreal", "isrow",
    "isscalar", "issparse", "issymmetric", "isvector", "length", "ndims", "numel", "size", "width",
]  # fmt: skip


_FLOATS = {"double", "single"}
_INTEGERS = {f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)}
_CLASS_GROUPS = {"float": _FLOATS, "integer": _INTEGERS, "numeric": _FLOATS | _INTEGERS}
_ARRAYS = (np.ndarray, np.generic, float, int, complex, str, list, tuple, range)


def _shape(x: Any) -> tuple[int, ...]:
    kind = type(x)
    if kind is np.ndarray and x.ndim == 2:
        return x.shape  # type: ignore[no-any-return]
    if kind in REALS or kind is String:
        return (1, 1)
    if kind is str:
        return (min(len(x), 1), len(x))
    shape = tuple(x.shape if hasattr(kind, "shape") and not isinstance(x, _ARRAYS) else as_2d(x).shape)
    while len(shape) > 2 and shape[-1] == 1:
        shape = shape[:-1]
    return shape


@builtin(outputs="several", returns="real", bare=True, sign="positive")
def size(x: Any, *dims: Any, nargout: int = 1) -> Outputs:
    """size(x), size(x, dim), size(x, [dims]), [rows, columns, ...] = size(x)."""
    shape = _shape(x)
    if dims:
        if len(dims) == 1 and type(dims[0]) is int and 0 < dims[0] <= 2:
            return (shape[dims[0] - 1],)
        wanted = [each for dim in dims for each in as_integers(dim, "the dimension")]
        if min(wanted, default=1) < 1:
            raise InvalidValueError(f"size's dimensions count from 1, so {min(wanted)} is not one")
        shape = tuple(shape[dim - 1] if dim <= len(shape) else 1 for dim in wanted)
        if nargout > 1 or len(shape) == 1:
            return shape
    if nargout <= 1:
        return (np.array([shape], float),)
    shape += (1,) * (nargout - len(shape))
    return (*shape[: nargout - 1], math.prod(shape[nargout - 1 :]))


@builtin(returns="count", bare=True, sign="positive")
def length(x: Any) -> int:
    """length(x): the longest dimension, or 0 when x is empty."""
    shape = _shape(x)
    return 0 if 0 in shape else max(shape)


@builtin(returns="count", bare=True, sign="positive")
def numel(x: Any) -> int:
    """numel(x): the number of elements."""
    return math.prod(_shape(x))


@builtin(returns="count", bare=True, sign="positive")
def ndims(x: Any) -> int:
    """ndims(x): the number of dimensions, which is at least 2."""
    return len(_shape(x))


@builtin(bare=True, returns="count", sign="positive")
def height(x: Any) -> int:
    """height(x): the number of rows."""
    return _shape(x)[0]


@builtin(bare=True, returns="count", sign="positive")
def width(x: Any) -> int:
    """width(x): the number of columns."""
    return _shape(x)[1]


@builtin(returns="bool", bare=True)
def isempty(x: Any) -> bool:
    """isempty(x): whether x has no elements."""
    return 0 in _shape(x)


@builtin(returns="bool", bare=True)
def isscalar(x: Any) -> bool:
    """isscalar(x): whether x is 1 by 1."""
    return _shape(x) == (1, 1)


@builtin(bare=True, returns="bool")
def ismatrix(x: Any) -> bool:
    """ismatrix(x): whether x has two dimensions."""
    return ndims(x) == 2


@builtin(returns="bool", bare=True)
def isvector(x: Any) -> bool:
    """isvector(x): whether x is a row or a column."""
    return ismatrix(x) and 1 in _shape(x)


@builtin(bare=True, returns="bool")
def isrow(x: Any) -> bool:
    """isrow(x): whether x is 1 by n."""
    return ismatrix(x) and height(x) == 1


@builtin(bare=True, returns="bool")
def iscolumn(x: Any) -> bool:
    """iscolumn(x): whether x is n by 1."""
    return ismatrix(x) and width(x) == 1


@builtin(bare=True, returns="text")
def class_(x: Any) -> str:
    """class(x): the name of x's class."""
    return class_name(x)


@builtin(bare=True, returns="bool")
def isa(x: Any, name: Any) -> bool:
    """isa(x, name): whether x is of that class, or is 'numeric', 'float' or 'integer'."""
    name = as_text(name, "the class name")
    return class_name(x) in _CLASS_GROUPS.get(name, {name})


@builtin(returns="bool", bare=True)
def isnumeric(x: Any) -> bool:
    """isnumeric(x): whether x holds numbers, and not chars or logicals."""
    return isa(x, "numeric")


@builtin(bare=True, returns="bool")
def isfloat(x: Any) -> bool:
    """isfloat(x): whether x is double or single."""
    return isa(x, "float")


@builtin(bare=True, returns="bool")
def isinteger(x: Any) -> bool:
    """isinteger(x): whether x is of an integer class."""
    return isa(x, "integer")


@builtin(returns="bool", bare=True)
def islogical(x: Any) -> bool:
    """islogical(x): whether x is of class logical."""
    return isa(x, "logical")


@builtin(bare=True, returns="bool")
def isreal(x: Any) -> bool:
    """isreal(x): whether x is an array with no imaginary part."""
    return isinstance(x, _ARRAYS) and as_2d(x).dtype.kind not in "cO"


@builtin(bare=True, returns="bool")
def issparse(x: Any) -> bool:
    """issparse(x): false, since every matrix is stored in full."""
    return False


def _equal_elements(first: Any, second: Any) -> bool:
    """isequaln, where one at least is a string, categorical, datetime or duration array."""
    try:
        ours, theirs = Ranks(first, second).numbers
    except (InvalidTypeError, InvalidValueError):
        return False
    return np.array_equal(ours, theirs, equal_nan=True)


def _equal_values(first: Any, second: Any, equal_nan: bool) -> bool:
    """Where one at least has its own rule. A text gives way to a category or a date."""
    if not hasattr(type(first), "matlab_equals") or (isinstance(first, StringArray) and isinstance(second, Value)):
        first, second = second, first
    if equal_nan and isinstance(first, ArrayValue) and type(first) is type(second):
        return first.matlab_equals(second) or _equal_elements(first, second)
    if isinstance(first, Table) and type(first) is type(second):
        parts = [Cell([*each.variables, each.matlab_field(each.label_name)]) for each in (first, second)]
        return first.names == second.names and _equal(parts[0], parts[1], equal_nan)
    return bool(first.matlab_equals(second))


def _equal(first: Any, second: Any, equal_nan: bool) -> bool:
    if isinstance(first, str) and isinstance(second, str):
        return str(first) == str(second)
    if type(first) is String or type(second) is String:
        first, second = (as_array_value(each) if type(each) is String else each for each in (first, second))
    if isinstance(first, _ARRAYS) and isinstance(second, _ARRAYS):
        return np.array_equal(as_numeric(first), as_numeric(second), equal_nan)
    if hasattr(type(first), "matlab_equals") or hasattr(type(second), "matlab_equals"):
        return _equal_values(first, second, equal_nan)
    if class_name(first) != class_name(second) or _shape(first) != _shape(second):
        return False
    if isinstance(first, Struct):
        return set(first) == set(second) and all(_equal(first[key], second[key], equal_nan) for key in first)
    if isinstance(first, Cell | StructArray):
        return all(_equal(*pair, equal_nan) for pair in zip(first, second))
    return bool(np.all(first == second))


@builtin(returns="bool", bare=True)
def isequal(first: Any, second: Any, *others: Any) -> bool:
    """isequal(a, b, ...): whether all have the same size and values."""
    return all(_equal(first, each, False) for each in (second, *others))


@builtin(bare=True, returns="bool")
def isequaln(first: Any, second: Any, *others: Any) -> bool:
    """isequaln(a, b, ...): as isequal, with NaN equal to NaN."""
    return all(_equal(first, each, True) for each in (second, *others))


isequalwithequalnans = isequaln


def _number_test(name: str, meaning: str, of_array: Builtin, of_number: Builtin) -> Builtin:
    def test(x: Any) -> Any:
        if type(x) is float:
            return of_number(x)
        return simplify(of_array(microseconds(x) if isinstance(x, TIMES) else as_numeric(x)))

    return builtin(named(test, name, f"{name}(x): which elements are {meaning}."), bare=True)


isnan = _number_test("isnan", "NaN", np.isnan, math.isnan)
isinf = _number_test("isinf", "Inf or -Inf", np.isinf, math.isinf)
isfinite = _number_test("isfinite", "neither NaN nor infinite", np.isfinite, math.isfinite)


@builtin(returns="bool")
def issymmetric(x: Any) -> bool:
    """issymmetric(x): whether x equals its transpose."""
    return np.array_equal(as_float(x), as_float(x).T)


@builtin(returns="bool")
def isdiag(x: Any) -> bool:
    """isdiag(x): whether all is zero off the diagonal."""
    rows, columns = np.nonzero(as_float(x))
    return np.array_equal(rows, columns)
