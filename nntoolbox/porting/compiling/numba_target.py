"""numba, set up as a target for kernels alone. It builds on the insides of releases 0.62 to 0.68.

A kernel holds only numbers, a record and pointers. The usual target loads all that numba has for arrays, text and
containers, with SciPy's linear algebra (0.3 s), tries those forms again at each operator, and optimises three times.
With this one, a kernel of 60 lines is ready in 0.25 s, importing included, in place of 0.7; and one of 800 lines in
1.5 s in place of 5.
"""
# mypy: ignore-errors

import ctypes
import functools
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
from numba.core import (
    callconv,
    cgutils,
    codegen,
    compiler,
    cpu,
    externals,
    imputils,
    lowering,
    typed_passes,
    types,
    typing,
)
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import register_pass
from numba.core.typing import mathdecl, templates
from numba.cpython import mathimpl, numbers  # noqa: F401 (Importing `numbers` defines the operators.)

from nntoolbox.porting.compiling.numba_public import KernelCompiler

_DECLARATIONS, _DEFINITIONS = templates.Registry(), imputils.Registry()


def defined(write: Callable[..., Any], signature: Any) -> Callable[..., Any]:
    """A function for kernels to call, whose instructions `write` gives."""

    def function() -> None: ...

    template = templates.make_concrete_template(write.__name__, function, [signature])
    _DECLARATIONS.register_global(function, types.Function(template))
    _DEFINITIONS.lower(function, *signature.args)(write)
    return function


@_DECLARATIONS.register_attr
class _Fields(templates.AttributeTemplate):
    key = types.Record

    def generic_resolve(self, record: Any, name: str) -> Any:
        return record.typeof(name)


class _Typing(typing.BaseContext):
    def init(self) -> None:
        self._signatures: dict[Any, Any] = {}
        self.resolve_value_type = functools.lru_cache(None, typed=True)(self.resolve_value_type)
        builtins = templates.Registry()
        for value, kind in templates.builtin_registry.globals:
            # An overload is written in Python, and would call on the usual target to compile it.
            if not any(hasattr(each, "_overload_func") for each in getattr(kind, "templates", ())):
                builtins.register_global(value, kind)
        for registry in (builtins, mathdecl.registry, _DECLARATIONS):
            self.install_registry(registry)

    def refresh(self) -> None:
        """It has all that it needs from the start."""

    def resolve_function_type(self, function: Any, arguments: Any, keywords: Any) -> Any:
        key = function, *map(types.unliteral, arguments)
        if key not in self._signatures:
            self._signatures[key] = super().resolve_function_type(function, key[1:], keywords)
        return self._signatures[key]


class _Library(codegen.JITCodeLibrary):
    vectorises = False

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        """Three passes give nearly all the speed, unless there are long loops over elements to vectorise."""
        tuning = llvm.create_pipeline_tuning_options(2)
        tuning.loop_vectorization, tuning.loop_unrolling = True, True
        builder = llvm.create_pass_builder(self._codegen._tm, tuning)
        if self.vectorises:
            passes = builder.getModulePassManager()
        else:
            passes = llvm.create_new_module_pass_manager()
            passes.add_sroa_pass()
            passes.add_instruction_combine_pass()
            passes.add_simplify_cfg_pass()
        passes.run(self._final_module, builder)


class _Codegen(codegen.JITCPUCodegen):
    _library_class = _Library

    def _customize_tm_options(self, options: dict[str, Any]) -> None:
        super()._customize_tm_options(options)
        options["opt"] = 1


class _Target(cpu.CPUContext):
    def init(self) -> None:
        self.is32bit, self._internal_codegen = False, _Codegen("kernels")
        self.error_model = callconv.create_error_model("numpy", self)
        externals.c_math_functions.install(self)
        self.get_abi_sizeof, self.get_function = map(functools.cache, (self.get_abi_sizeof, self.get_function))

    def load_additional_registries(self) -> None:
        self.install_registry(mathimpl.registry)
        self.install_registry(_DEFINITIONS)

    def _field(self, builder: Any, record: Any, value: Any, name: str) -> Any:
        return cgutils.get_record_member(builder, value, record.offset(name), self.get_data_type(record.typeof(name)))

    def get_getattr(self, record: Any, name: str) -> Any:
        return lambda _, builder, _record, value, _name: self.unpack_value(
            builder, record.typeof(name), self._field(builder, record, value, name)
        )

    def get_setattr(self, name: str, signature: Any) -> Any:
        record, kind = signature.args
        return lambda builder, values: self.pack_value(
            builder, kind, values[1], self._field(builder, record, values[0], name)
        )

    def post_lowering(self, module: Any, library: Any) -> None:
        """There is no runtime to link with."""


class _Lower(lowering.Lower):
    def lower_binop(self, result: Any, expression: Any, operator: Any) -> Any:
        """Without first trying forms for constant operands, of which numbers have none."""
        signature, operands = self.fndesc.calltypes[expression], (expression.lhs, expression.rhs)
        values = [self._cast_var(each, kind) for each, kind in zip(operands, signature.args)]
        value = self.context.get_function(operator, signature)(self.builder, values)
        return self.context.cast(self.builder, value, signature.return_type, result)


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):
    _name, lowering_class = "kernel_lowering", _Lower


class _Compiler(KernelCompiler):
    passes = (*KernelCompiler.passes[:2], typed_passes.NopythonTypeInference, _Lowering, typed_passes.NoPythonBackend)


@functools.cache
def _target() -> _Target:
    return _Target(_Typing())


@global_compiler_lock
def compiled(function: Callable[..., int], arguments: list[Any], vectorises: bool) -> Callable[..., int]:
    """It is called with addresses, but for its second argument."""
    flags, target = compiler.Flags(), _target()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.error_model, flags.nrt, flags.noalias = "numpy", False, vectorises
    library = target.codegen().create_library("kernel")
    library.vectorises = vectorises
    result = compiler.compile_extra(
        target.typing_context, target, function, tuple(arguments), types.int64, flags, {}, library, _Compiler
    )
    # numba's own convention: first a pointer for the result, and one for an exception, which a kernel never raises.
    prototype = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_void_p] * (2 + len(arguments)))
    native, left = prototype(library.get_pointer_to_function(result.fndesc.llvm_func_name)), ctypes.c_int64()
    address = ctypes.addressof(left)

    def call(*values: int) -> int:
        native(address, None, *values)
        return left.value

    return call
