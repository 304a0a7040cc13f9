"""Base MATLAB, for ported scripts and for use by hand.

A function's module is imported when its name is first used, since a script needs few of them. `__init__.pyi` says
which module has each name, to editors and to this file alike.
"""

import re
from importlib import import_module
from pathlib import Path
from typing import Any

_STUB = Path(__file__).with_suffix(".pyi").read_text(encoding="utf-8")
_MODULES = {
    name: module
    for module, names in re.findall(r"from (\S+) import \((.*?)\)", _STUB, re.DOTALL)
    for name in names.replace(",", " ").split()
}
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(_MODULES[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
