"""MATLAB's options for choosing hardware. They are accepted, and the engine makes its own choice."""

from collections.abc import Mapping
from typing import Any

from nntoolbox.engine.parallel import single_threaded_blas
from nntoolbox.errors import advise
from nntoolbox.toolbox.arguments import as_choice
from nntoolbox.values.arrays import as_count

RESOURCE_OPTIONS = ("useParallel", "useGPU", "showResources", "reduction")


def _is_on(options: Mapping[str, Any], name: str) -> bool:
    value = options.get(name, False)
    return value if isinstance(value, bool) else as_choice(value, name, ("yes", "no", "only")) != "no"


def report_resources(options: Mapping[str, Any]) -> None:
    if not options:
        return
    _is_on(options, "useParallel")
    as_count(options.get("reduction", 1), "reduction", 1)
    if _is_on(options, "useGPU"):
        advise("useGPU was asked for, but nntoolbox computes on the CPU")
    if _is_on(options, "showResources"):
        with single_threaded_blas:
            threads = single_threaded_blas.allowed_threads()
        print(f"\nComputing Resources:\nNumPy on the CPU, with up to {threads} thread(s) for large problems\n")
