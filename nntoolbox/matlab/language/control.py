"""What `if`, `switch`, `return` and a function's own bookkeeping need."""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.matlab.language.elementwise import and_, eq, or_
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import as_logical, class_name, defined
from nntoolbox.values.formats import size_text
from nntoolbox.values.model import as_2d
from nntoolbox.values.string_array import StringArray

__all__ = ["deal", "nargchk", "narginchk", "nargoutchk"]


def truth(value: Any) -> bool:
    """The test of `if` and `while`: not empty, and with no zero."""
    if type(value) is bool:
        return value
    if type(value) in (int, float) and value == value:
        return bool(value)
    array = as_logical(value)
    return bool(array.size and array.all())


def scalar_truth(value: Any) -> bool:
    """An operand of && or ||."""
    if type(value) is bool:
        return value
    array = as_logical(value)
    if array.size != 1:
        raise ShapeError(f"&& and || need single values, not a {size_text(array.shape)} array; use any, all, & or |")
    return bool(array.item())


def either(first: Any, second: Callable[[], Any]) -> Any:
    """`|` in the test of `if` or `while`, where a scalar that is true decides alone."""
    return True if as_2d(first).size == 1 and truth(first) else or_(first, second())


def both(first: Any, second: Callable[[], Any]) -> Any:
    """`&` in the test of `if` or `while`, where a scalar that is false decides alone."""
    return False if as_2d(first).size == 1 and not truth(first) else and_(first, second())


def matches(value: Any, case: Any) -> bool:
    """Whether `switch value` takes `case`."""
    if isinstance(case, Cell | StringArray):
        return any(each is not None and matches(value, each) for each in case)
    if isinstance(value, ArrayValue) and value.array.size == 1:
        return truth(eq(value, case))
    if isinstance(value, str) or isinstance(case, str):
        return isinstance(value, str) and isinstance(case, str) and value == case
    array = as_2d(defined(value))
    if array.size > 1 or array.dtype.kind == "O":
        raise InvalidTypeError(f"switch needs a scalar or text, not a {size_text(array.shape)} {class_name(value)}")
    return as_2d(case).size == 1 and truth(eq(value, case))


def holds_doubles(value: Any) -> bool:
    return type(value) in (float, int) or (type(value) is np.ndarray and value.dtype == float and value.ndim < 3)


def expect_doubles(**variables: Any) -> None:
    """Code was ported for the matrices of doubles that a file held; with other classes, it would be wrong."""
    for name, value in variables.items():
        if not holds_doubles(value):
            raise InvalidTypeError(f"{name} is no longer a matrix of doubles; port the script again for this file")


def allow_deep_calls() -> None:
    """MATLAB's functions nest 500 deep, and each may take several of Python's frames."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 2500))


def count_given(*arguments: Any) -> int:
    """`nargin`, where the arguments that were left out are None."""
    return sum([each is not None for each in arguments])


def outputs_set(count: int, names: str, *outputs: Any) -> tuple[Any, ...]:
    """What a function returns, unless one of the first `count` outputs is None. `names` has spaces between."""
    for at, each in enumerate(outputs[:count]):
        if each is None and at < len(names.split()):
            raise InvalidValueError(f"the output {names.split()[at]!r} was asked for, but the function did not set it")
    return outputs


@builtin
def narginchk(least: Any, most: Any, *, given: int = 0) -> None:
    """narginchk(least, most): stop unless the function was given that many arguments."""
    if message := nargchk(least, most, given):
        raise InvalidValueError(message)


@builtin
def nargoutchk(least: Any, most: Any, *, given: int = 0) -> None:
    """nargoutchk(least, most): stop unless the function was asked for that many outputs."""
    if message := nargchk(least, most, given):
        raise InvalidValueError(message.replace("input", "output"))


@builtin
def nargchk(least: Any, most: Any, given: Any, _form: Any = None) -> str:
    """nargchk(least, most, nargin): the message for a wrong number of arguments, or ''."""
    return "Not enough input arguments." if given < least else "Too many input arguments." if given > most else ""


@builtin(outputs="several")
def deal(*values: Any, nargout: int = 1) -> tuple[Any, ...]:
    """[a, b] = deal(x, y), [a, b] = deal(x): copy the inputs to the outputs."""
    count = max(nargout, 1)
    if len(values) not in (1, count):
        raise InvalidTypeError(f"deal needs one input, or one for each of its {count} outputs, not {len(values)}")
    return tuple(map(copy_value, values * count if len(values) == 1 else values))
