"""A kernel compiled by numba.

It is a C function of one record and of bare pointers. numba's own arrays, with their counted references, would take
several times as long to compile.
"""
# mypy: allow-untyped-calls, disable-error-code="import-untyped, call-arg"

import atexit
import ctypes
import gc
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils

from nntoolbox.porting.compiling.kernel_text import KernelText
from nntoolbox.porting.compiling.machines import DTYPES, FUNCTIONS, Machine
from nntoolbox.values.model import AnyArray

if (0, 62) <= numba.version_info.short <= (0, 68):  # The releases that it has been tried with.
    from nntoolbox.porting.compiling.numba_target import compiled, defined
else:
    from nntoolbox.porting.compiling.numba_public import compiled, defined

atexit.register(gc.freeze)  # Python's last search for garbage would take a fifth of a second over numba's objects.

_MANY_ELEMENTS = 1000  # In one statement. From there on, vectorising repays the longer compiling.
_C_TYPES: dict[type, Any] = {float: ctypes.c_double, int: ctypes.c_int64, bool: ctypes.c_bool}


def _instruction(name: str, result: Any, *operands: Any, given: int | None = None) -> Any:
    """One of LLVM's own functions, which needs no compiling. `given` is a constant last operand."""

    def write(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        values = [*values, values[0].type(given)] if given is not None else values
        kind = ir.FunctionType(context.get_value_type(result), [each.type for each in values])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}"), values)

    return defined(write, result(*operands))


def _add_in_any_order(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    return builder.fadd(*values, flags=["reassoc"])


def _call_out(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    address, number = values
    builder.call(builder.inttoptr(address, ir.FunctionType(ir.VoidType(), [number.type]).as_pointer()), [number])
    return number


_FUNCTIONS = FUNCTIONS | {
    "call_out": defined(_call_out, numba.int64(numba.int64, numba.int64)),
    "add_in_any_order": defined(_add_in_any_order, numba.float64(numba.float64, numba.float64)),
    "floor": _instruction("floor.f64", numba.float64, numba.float64),
    "ceil": _instruction("ceil.f64", numba.float64, numba.float64),
    "fmax": _instruction("maxnum.f64", numba.float64, numba.float64, numba.float64),
    "fmin": _instruction("minnum.f64", numba.float64, numba.float64, numba.float64),
    "int": _instruction("fptosi.sat.i64.f64", numba.int64, numba.float64),
    "at_least_0": _instruction("smax.i64", numba.int64, numba.int64, given=0),
}


class NativeMachine(Machine):
    def __init__(self, text: KernelText, source: str) -> None:
        members = [(name, _C_TYPES[kind]) for name, kind in text.fields.items()]
        record = type("Record", (ctypes.Structure,), {"_fields_": members})
        super().__init__(text, record())
        namespace = dict(_FUNCTIONS)
        exec(compile(source, "<a hot loop>", "exec"), namespace)
        pointers = [numba.types.CPointer(numba.from_dtype(DTYPES[kind])) for kind, _ in text.buffers.values()]
        arguments = [numba.from_dtype(np.dtype(record)), numba.int64, *pointers]
        # Vectorised code takes it that nothing else writes to its buffers, and a call out does.
        vectorises = text.most_repeats >= _MANY_ELEMENTS and "call_out(" not in source
        self._function = compiled(namespace["kernel"], arguments, vectorises)
        self._address = ctypes.addressof(self.record)

    def set_callback(self, callback: Callable[[int], None]) -> None:
        self._callback = ctypes.CFUNCTYPE(None, ctypes.c_int64)(callback)
        self.record.callback = ctypes.cast(self._callback, ctypes.c_void_p).value

    def argument(self, array: AnyArray) -> Any:
        return array.ctypes.data

    def run(self, entry: int) -> int:
        return self._function(self._address, entry, *self.arguments)  # type: ignore[no-any-return]
