"""How much memory the process may use, and refusing work that needs more."""

import os
import sys
from collections.abc import Iterator
from math import inf

import numpy as np

from nntoolbox.errors import TooLargeError


def _physical_memory() -> int:
    if sys.platform == "win32":
        import ctypes

        status = (ctypes.c_uint64 * 8)(64)  # MEMORYSTATUSEX: its own size, then the total.
        ctypes.windll.kernel32.GlobalMemoryStatusEx(status)
        return int(status[1])
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def _container_limits(membership: str = "/proc/self/cgroup", root: str = "/sys/fs/cgroup") -> Iterator[int]:
    """The memory limits of this process's control groups (versions 1 and 2), and of the groups around them."""
    for line in _text_of(membership).splitlines():
        _, controllers, group = line.split(":", 2)
        if controllers and "memory" not in controllers.split(","):
            continue
        folder, name = (f"{root}/memory", "memory.limit_in_bytes") if controllers else (root, "memory.max")
        steps = group.rstrip("/").split("/")
        for depth in range(len(steps)):
            limit = _text_of("/".join([folder, *steps[1 : depth + 1], name])).strip()
            if limit.isdigit():
                yield int(limit)


def _text_of(path: str) -> str:
    try:
        with open(path, encoding="utf-8", errors="surrogateescape") as file:
            return file.read()
    except OSError:
        return ""


def _address_space_limit() -> float:
    """What `ulimit -v` allows. A process can change it as it runs."""
    if sys.platform == "win32":
        return inf
    import resource

    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    return inf if limit == resource.RLIM_INFINITY else limit


# All of it, not what is free now, so that a script that runs today is not refused tomorrow.
MEMORY_LIMIT = min([_physical_memory(), *_container_limits()])
_ALWAYS_FITS = 2**20  # Elements. Smaller work is not worth a call to the system.

# Once Linux's allocator has freed a piece this large, it keeps smaller ones for reuse. Otherwise it gives a loop's
# temporaries back to the system on each pass, and their page faults can take as long as the arithmetic.
np.empty(4_000_000)


def require_memory(elements: float, work: str, way_out: str) -> None:
    """Refuse, before anything is allocated, work that needs too many float64 elements."""
    if elements > _ALWAYS_FITS and elements * 8 > (limit := min(MEMORY_LIMIT, _address_space_limit())):
        size = f"{elements / 2**27:,.1f}" if elements < 2**77 else "over 10^15"
        raise TooLargeError(
            f"{work} would need {size} GB of memory, and the limit is {limit / 2**30:.1f} GB. {way_out}"
        )
