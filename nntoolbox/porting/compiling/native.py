"""A kernel compiled by numba.

It is a C function of one record and of bare pointers. numba's own arrays, with their counted references, would take
several times as long to compile.
"""
# mypy: allow-untyped-calls, disable-error-code="import-untyped, call-arg"

import atexit
import ctypes
import gc
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, compiler, typed_passes, untyped_passes
from numba.core.compiler_machinery import PassManager
from numba.extending import intrinsic

from nntoolbox.porting.compiling.kernel_text import KernelText
from nntoolbox.porting.compiling.machines import DTYPES, FUNCTIONS, Machine
from nntoolbox.values.model import AnyArray

atexit.register(gc.freeze)  # Python's last search for garbage would take a fifth of a second over numba's objects.

_C_TYPES: dict[type, Any] = {float: ctypes.c_double, int: ctypes.c_int64, bool: ctypes.c_bool}
_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    typed_passes.NopythonTypeInference,
    typed_passes.AnnotateTypes,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)


def _instruction(name: str, result: Any, *operands: Any, given: int | None = None) -> Any:
    """One of LLVM's own functions, which needs no compiling. `given` is a constant last operand."""

    def write(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        values = [*values, values[0].type(given)] if given is not None else values
        kind = ir.FunctionType(context.get_value_type(result), [each.type for each in values])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}"), values)

    found = result(*operands), write
    return intrinsic((lambda context, x: found) if len(operands) == 1 else (lambda context, x, y: found))


def _add_in_any_order(_context: Any, _total: Any, _term: Any) -> Any:
    def write(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.fadd(*values, flags=["reassoc"])

    return numba.float64(numba.float64, numba.float64), write


_FUNCTIONS = FUNCTIONS | {
    "add_in_any_order": intrinsic(_add_in_any_order),
    "floor": _instruction("floor.f64", numba.float64, numba.float64),
    "ceil": _instruction("ceil.f64", numba.float64, numba.float64),
    "fmax": _instruction("maxnum.f64", numba.float64, numba.float64, numba.float64),
    "fmin": _instruction("minnum.f64", numba.float64, numba.float64, numba.float64),
    "int": _instruction("fptosi.sat.i64.f64", numba.int64, numba.float64),
    "at_least_0": _instruction("smax.i64", numba.int64, numba.int64, given=0),
}


class _Compiler(compiler.CompilerBase):
    """Most of numba's passes are for arrays, closures and exceptions, which a kernel has none of."""

    def define_pipelines(self) -> list[Any]:
        passes = PassManager("kernel")
        for each in _PASSES:
            passes.add_pass(each, each.name())
        passes.finalize()
        return [passes]


class NativeMachine(Machine):
    def __init__(self, text: KernelText, source: str) -> None:
        members = [(name, _C_TYPES[kind]) for name, kind in text.fields.items()]
        record = type("Record", (ctypes.Structure,), {"_fields_": members})
        super().__init__(text, record())
        namespace = dict(_FUNCTIONS)
        exec(compile(source, "<a hot loop>", "exec"), namespace)
        pointers = [numba.types.CPointer(numba.from_dtype(DTYPES[kind])) for kind, _ in text.buffers.values()]
        signature = numba.int64(numba.from_dtype(np.dtype(record)), numba.int64, *pointers)
        self._compiled = numba.cfunc(signature, error_model="numpy", _nrt=False, pipeline_class=_Compiler)(
            namespace["kernel"]
        )
        prototype = ctypes.CFUNCTYPE(
            ctypes.c_int64, ctypes.POINTER(record), ctypes.c_int64, *[ctypes.c_void_p] * len(pointers)
        )
        self._function = prototype(self._compiled.address or 0)

    def argument(self, array: AnyArray) -> Any:
        return array.ctypes.data

    def run(self, entry: int) -> int:
        return self._function(self.record, entry, *self.arguments)  # type: ignore[no-any-return]
