"""The colon operator, and what a `for` loop runs over."""

import math
import sys
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError
from nntoolbox.matlab.language.elementwise import NUMBERS, operand, operated
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.builtin import builtin
from nntoolbox.values.classes import converted, defined
from nntoolbox.values.model import AnyArray, as_2d, is_object_array, like, simplify
from nntoolbox.values.rounding import FLINTMAX

__all__ = ["colon"]


def _numbers(first: float, step: float, last: float) -> AnyArray:
    """Counted from both ends, as MATLAB does, so that rounding cannot lose the last element."""
    if math.isnan(first) or math.isnan(step) or math.isnan(last):
        return np.full(1, np.nan)
    if step == 0 or (step > 0 and first > last) or (step < 0 and first < last):
        return np.empty(0)
    if math.isinf(step) or first == last:
        return np.full(1, first)
    if (length := (last - first) / step) > 1 << 20:
        require_memory(length, f"the range {first:g}:{step:g}:{last:g}", "Check its step and its end.")
    if first.is_integer() and step.is_integer():
        offsets = np.arange((last - first) // step + 1)
        return first + (offsets if step == 1 else step * offsets)
    tolerance = 2 * sys.float_info.epsilon * max(abs(first), abs(last))
    steps = math.floor((last - first) / step + 0.5)
    if math.copysign(1, step) * (first + steps * step - last) > tolerance:
        steps -= 1
    end = first + steps * step
    if abs(end - last) < tolerance:
        end = last
    offsets = np.arange(steps // 2 + 1) * step
    numbers = np.empty(steps + 1)
    numbers[: len(offsets)] = first + offsets
    numbers[::-1][: len(offsets)] = end - offsets
    if steps % 2 == 0:
        numbers[steps // 2] = (first + end) / 2
    return numbers


@builtin(bare=True)
def colon(*limits: Any) -> Any:
    """colon(first, last), colon(first, step, last): the row first:step:last."""
    if len(limits) not in (2, 3):
        raise InvalidTypeError(f"colon takes (first, last) or (first, step, last), not {len(limits)} arguments")
    limits = limits if len(limits) == 3 else (limits[0], 1, limits[1])
    if NUMBERS.issuperset(map(type, limits)):
        row = _numbers(*map(float, limits))
        return row[None] if len(row) != 1 else row.item()
    if (result := operated(":", *limits)) is not None:
        return result
    parts = [operand(each, ":") for each in limits]
    if not all(each.size for each in parts):
        return np.empty((1, 0))
    row = _numbers(*(float(each.flat[0].real) for each in parts))
    if isinstance(limits[0], str) and isinstance(limits[-1], str):
        return simplify(converted(row, np.dtype("U1")))
    narrow = [each.dtype for each in parts if each.dtype.kind in "iu" or each.dtype == np.float32]
    return simplify(converted(row, narrow[0]) if narrow else row)


def span(first: Any, second: Any, third: Any = None) -> Any:
    """`colon` for a subscript: a Python range where the numbers are whole, which costs nothing to make."""
    step, last = (1, second) if third is None else (second, third)
    are_numbers = type(first) in NUMBERS and type(step) in NUMBERS and type(last) in NUMBERS
    if are_numbers and step and first % 1 == 0 and step % 1 == 0 and abs(last - first) < FLINTMAX:
        return range(int(first), math.floor(last) + 1 if step > 0 else math.ceil(last) - 1, int(step))
    return colon(first, step, last)


def steps(first: Any, second: Any, third: Any = None) -> Iterable[Any]:
    """The values of `for k = first:last` or `for k = first:step:last`."""
    step, last = (1, second) if third is None else (second, third)
    if type(last) is float and math.isinf(last) and type(step) in NUMBERS and last * step > 0:
        return count(first, step)
    values = span(first, step, last)
    return values if type(values) is range else columns(values)


def columns(value: Any) -> Iterator[Any]:
    """The values of `for column = value`."""
    if is_object_array(value):
        whole = value.copy()
        width = math.prod(whole.shape[1:]) if whole.shape[0] else 0
        return (whole.matlab_index(":", at + 1) for at in range(width))
    array = as_2d(defined(value))
    if not array.size:
        return iter(())
    matrix = array.reshape(len(array), -1, order="F").copy("F")
    if len(matrix) == 1 and matrix.dtype == float:
        return iter(list(matrix[0].tolist()))
    if matrix.dtype == float:  # A hot loop can see how long a list is.
        return iter(list(matrix.T[:, :, None]))
    return (like(matrix[:, at : at + 1], value) for at in range(matrix.shape[1]))
