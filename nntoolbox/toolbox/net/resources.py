"""MATLAB's options for choosing hardware. They are accepted, and the engine makes its own choice."""

from collections.abc import Mapping
from typing import Any

from nntoolbox.engine.parallel import usage
from nntoolbox.toolbox.catalog.parameters import flag
from nntoolbox.values.arrays import as_count
from nntoolbox.values.options import as_choice

RESOURCE_OPTIONS = ("useParallel", "useGPU", "showResources", "reduction")


def _is_on(options: Mapping[str, Any], name: str) -> bool:
    value = options.get(name, False)
    return as_choice(value, name, ("yes", "no", "only")) != "no" if isinstance(value, str) else flag(value, name)


def check_resources(options: Mapping[str, Any]) -> bool:
    """Whether to call `show_resources` after the work, which is measured from now."""
    if not options:
        return False
    _is_on(options, "useParallel")
    as_count(options.get("reduction", 1), "reduction", 1)
    _is_on(options, "useGPU")
    usage.most_threads = 1
    return _is_on(options, "showResources")


def show_resources() -> None:
    print(f"\nComputing Resources:\nNumPy on the CPU, {usage.most_threads} thread(s)\n")
