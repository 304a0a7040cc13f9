"""The exceptions and warnings. Each message says what was given, what was expected and the likely fix."""

import importlib
import os
import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import inf
from types import ModuleType
from typing import Any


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


class NNToolboxError(Exception):
    """The base of every error that nntoolbox raises."""


class InvalidValueError(NNToolboxError, ValueError):
    """An argument has the right type but cannot be used."""


class ShapeError(InvalidValueError):
    """Sizes do not agree."""


class InvalidTypeError(NNToolboxError, TypeError):
    """An argument is of the wrong kind, or the call has the wrong form."""


class InvalidIndexError(NNToolboxError, IndexError):
    """An index is outside 1..end."""


class PropertyError(NNToolboxError, AttributeError):
    """A property does not exist or cannot be set."""


class FieldError(NNToolboxError, KeyError):
    """A struct has no field of that name."""

    def __str__(self) -> str:
        return str(self.args[0])


class TooLargeError(NNToolboxError, MemoryError):
    """The work would pass a stated limit."""


class UnsupportedError(NNToolboxError, NotImplementedError):
    """MATLAB can do this and nntoolbox cannot."""


class UnknownOptionError(InvalidValueError, UnsupportedError):
    """An option or a choice is misspelt, or is one that MATLAB has and nntoolbox lacks."""


class FileAccessError(NNToolboxError, OSError):
    """A file cannot be opened or written."""


class MissingFileError(FileAccessError, FileNotFoundError):
    """There is no such file."""


class MissingExtraError(NNToolboxError, ImportError):
    """An optional package is not installed."""


class TrainingInterrupted(KeyboardInterrupt):
    """Ctrl-C during `train`. `net` is the best network so far and `tr` its record."""

    def __init__(self, net: Any, tr: Any) -> None:
        super().__init__(
            f"training was interrupted after epoch {tr.num_epochs}. The best net so far is kept: catch "
            "TrainingInterrupted and read its .net and .tr, or at a prompt use sys.last_value.net"
        )
        self.net, self.tr = net, tr

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.net, self.tr)


class NNToolboxWarning(UserWarning):
    """Advice about a call that ran as MATLAB would run it."""


def near_miss(name: str, known: Iterable[str]) -> str:
    """A sentence offering the known names closest to `name`, or '' when none is close."""
    return _near_miss(name.lower(), tuple(known))


@lru_cache(maxsize=256)
def _near_miss(name: str, known: tuple[str, ...]) -> str:
    from difflib import get_close_matches

    spelling = {each.lower(): each for each in known}
    close = get_close_matches(name, spelling, n=2, cutoff=0.7)
    return f" Did you mean {' or '.join(repr(spelling[each]) for each in close)}?" if close else ""


def require_memory(elements: float, work: str, way_out: str) -> None:
    """Refuse, before anything is allocated, work that needs too many float64 elements."""
    if elements > _ALWAYS_FITS and elements * 8 > (limit := min(MEMORY_LIMIT, _address_space_limit())):
        size = f"{elements / 2**27:,.1f}" if elements < 2**77 else "over 10^15"
        raise TooLargeError(
            f"{work} would need {size} GB of memory, and the limit is {limit / 2**30:.1f} GB. {way_out}"
        )


# What each optional extra installs. Naming these works however nntoolbox itself was installed.
EXTRAS = {
    "fast": "numba",
    "files": "mat-io pandas tifffile imagecodecs",
    "jupyter": "ipykernel",
    "onnx": "onnx",
    "parallel": "joblib",
    "sklearn": "scikit-learn",
    "wavelets": "PyWavelets",
}


def install_command(extra: str) -> str:
    return f"python -m pip install --upgrade {EXTRAS[extra]}"


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a package that belongs to one of the optional extras."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"this needs {module}, of the extra [{extra}]; run: {install_command(extra)}"
        ) from error
