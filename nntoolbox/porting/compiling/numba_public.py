"""What `numba_target.py` gives, through numba's documented interfaces alone. It is slower, but suits any release."""
# mypy: ignore-errors

import ctypes
from collections.abc import Callable
from typing import Any

import numba
from numba.core import compiler, typed_passes, untyped_passes
from numba.core.compiler_machinery import PassManager
from numba.extending import intrinsic


class KernelCompiler(compiler.CompilerBase):
    """Most of numba's passes are for arrays, closures and exceptions, which a kernel has none of."""

    passes = (
        untyped_passes.TranslateByteCode,
        untyped_passes.FixupArgs,
        untyped_passes.IRProcessing,
        typed_passes.NopythonTypeInference,
        typed_passes.AnnotateTypes,
        typed_passes.NativeLowering,
        typed_passes.NoPythonBackend,
    )

    def define_pipelines(self) -> list[Any]:
        manager = PassManager("kernel")
        for each in self.passes:
            manager.add_pass(each, each.name())
        manager.finalize()
        return [manager]


def defined(write: Callable[..., Any], signature: Any) -> Callable[..., Any]:
    found = signature, write
    return intrinsic((lambda context, x: found) if len(signature.args) == 1 else (lambda context, x, y: found))


def compiled(function: Callable[..., int], arguments: list[Any], vectorises: bool) -> Callable[..., int]:
    code = numba.cfunc(numba.int64(*arguments), error_model="numpy", pipeline_class=KernelCompiler)(function)
    native = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * len(arguments))(code.address)
    native.code = code  # Which must live as long.
    return native
