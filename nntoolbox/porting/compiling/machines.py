"""What runs a kernel's text: Python itself. `native.py` has the other way."""

import math
import operator
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.porting.compiling.kernel_text import KernelText
from nntoolbox.values.model import AnyArray, as_numeric, simplify

DTYPES: dict[type, Any] = {float: np.float64, int: np.int64, bool: np.uint8}
_FROM_MATH = (
    "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "ceil", "copysign", "cos", "cosh", "erf", "erfc",
    "exp", "expm1", "floor", "gamma", "inf", "log", "log10", "log1p", "log2", "nan", "pow", "sin", "sinh", "sqrt",
    "tan", "tanh",
)  # fmt: skip
# What a kernel may call. Where one of these raises, the general code gives MATLAB's answer.
FUNCTIONS: dict[str, Any] = {
    **{name: getattr(math, name) for name in _FROM_MATH},
    "fmax": lambda x, y: y if y > x or x != x else x,
    "fmin": lambda x, y: y if y < x or x != x else x,
    "at_least_0": lambda count: count if count > 0 else 0,
    "call_out": operator.call,
}


def decoded(value: Any, kind: str) -> AnyArray:
    """A new array of what a kernel holds for text, integers or complex numbers."""
    if type(value) is str and value:
        return np.frombuffer(value.encode("utf-32-le", "surrogatepass"), "<u4").astype(float)[None]
    return as_numeric(value).astype(complex if kind == "complex" else float)


def encoded(array: AnyArray, kind: str) -> Any:
    """The general code's value, which shares no memory with the array."""
    if kind == "char":
        return simplify(array.astype(np.uint32).view("U1"))
    return simplify(array.astype(complex if kind == "complex" else kind))


class Machine:
    """`record` is the kernel's `v`."""

    def __init__(self, text: KernelText, record: Any) -> None:
        self.record, self.fields, self.largest = record, text.fields, text.largest
        self._numbers = {name: at for at, name in enumerate(text.buffers)}
        self.arrays: dict[str, AnyArray] = {}
        self.arguments: list[Any] = [None] * len(text.buffers)
        for name, kind in text.fields.items():
            setattr(record, name, kind())
        for name, (kind, length) in text.buffers.items():
            self.bind(name, np.empty(length, DTYPES[kind]))
        for name, values in text.tables.items():
            self.arrays[name][:] = values

    def bind(self, name: str, array: AnyArray) -> None:
        """Give the kernel this flat array as a buffer, if it has one of that name."""
        if name in self._numbers and self.arrays.get(name) is not array:
            self.arrays[name] = array
            self.arguments[self._numbers[name]] = self.argument(array)

    def set_callback(self, callback: Callable[[int], None]) -> None:
        self.record.callback = callback

    def argument(self, array: AnyArray) -> Any:
        raise NotImplementedError

    def run(self, entry: int) -> int:
        raise NotImplementedError


class PlainMachine(Machine):
    def __init__(self, text: KernelText, source: str) -> None:
        super().__init__(text, type("Record", (), {"__slots__": tuple(text.fields)})())
        namespace = dict(FUNCTIONS)
        exec(compile(source, "<a hot loop>", "exec"), namespace)
        self._function, self._steps = namespace["kernel"], [each.step for each in text.lines]

    def argument(self, array: AnyArray) -> Any:
        return array.view({"?": "B", "D": "d"}.get(array.dtype.char, array.dtype.char)).data  # With no byte order.

    def run(self, entry: int) -> int:
        try:
            return self._function(self.record, entry, *self.arguments)  # type: ignore[no-any-return]
        except (ArithmeticError, ValueError) as problem:
            line = list(traceback.walk_tb(problem.__traceback__))[1][1]
            return self._steps[line - 2]
