"""SciPy's LAPACK and BLAS routines, called so that other threads run meanwhile.

Its Python wrappers keep the interpreter lock, so these go through the addresses that it publishes for compiled code.
Nothing is checked: every argument is a pointer, and a matrix is float64 and column-major.
"""

import sys
import threading
from collections.abc import Callable
from ctypes import CFUNCTYPE, PYFUNCTYPE, addressof, c_char, c_char_p, c_void_p, py_object, pythonapi
from functools import cache
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from struct import Struct
from types import ModuleType
from typing import Any

from nntoolbox.engine.array_types import Array
from nntoolbox.engine.parallel import single_threaded_blas

_name_of = PYFUNCTYPE(c_char_p, py_object)(("PyCapsule_GetName", pythonapi))
_address_of = PYFUNCTYPE(c_void_p, py_object, c_char_p)(("PyCapsule_GetPointer", pythonapi))
_loading = threading.Lock()
_INTEGER = Struct("i4x")  # The zeros after it suit a LAPACK with 64-bit integers too.

integer, double = _INTEGER.pack, Struct("d").pack


@cache
def _routines() -> dict[str, Any]:
    with _loading:
        found = _module("cython_blas").__pyx_capi__ | _module("cython_lapack").__pyx_capi__
    single_threaded_blas.adopt_new_libraries()
    return dict(found)


def _module(name: str) -> ModuleType:
    """A module of scipy.linalg without the rest of it, which takes longer to import than most nets take to train."""
    package, name = find_spec("scipy.linalg"), f"scipy.linalg.{name}"
    if name in sys.modules:
        return import_module(name)
    spec = package and PathFinder.find_spec(name, package.submodule_search_locations)
    assert spec and spec.loader
    spec.loader.exec_module(module := module_from_spec(spec))
    sys.modules.pop(name, None)  # So that importing it later also binds it in its package.
    return module


def load_lapack() -> None:
    """SciPy brings a BLAS of its own. From now on `single_threaded_blas` holds that too."""
    _routines()


@cache
def routine(name: str) -> Callable[..., None]:
    capsule = _routines()[name]
    signature = _name_of(capsule)
    return CFUNCTYPE(None, *[c_void_p] * signature.count(b"*"))(_address_of(capsule, signature))


def address(array: Array) -> int:
    """Of a writable, C-contiguous array, which the caller keeps alive."""
    return addressof(c_char.from_buffer(array)) if array.size else 0  # type: ignore[arg-type]
