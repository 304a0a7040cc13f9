"""`Runtime`: everything that a run remembers between calls."""

import math
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

Part = TypeVar("Part")


class Runtime:
    """One MATLAB, as a script sees it. `run` makes one and drops it; calls from Python share the process's.

    Each family of builtins keeps its state in a class of its own, and reaches it with `part`:

    >>> class Counter:
    ...     calls = 0
    >>> with Runtime().active():
    ...     current_runtime().part(Counter).calls += 1
    >>> current_runtime().part(Counter).calls
    0
    """

    def __init__(self, folder: Path | None = None, *, speaks_matlab: bool = False) -> None:
        self._folder = folder  # None follows the process's current folder.
        self.search_path: list[Path] = []  # The folders that addpath has added, as absolute paths.
        self.speaks_matlab = speaks_matlab
        # A trial run cuts training and searches short, and changes only its own copies of files.
        self.most_iterations = math.inf
        self.copies: Path | None = None
        # Files whose last changes are still in memory, by name in lower case, and what saves them.
        self.unsaved: dict[str, Callable[[], None]] = {}
        self._parts: dict[type, Any] = {}

    def part(self, kind: type[Part]) -> Part:
        """This run's one instance of `kind`, made on first use. If it has a `close`, that ends it with the run."""
        try:
            return self._parts[kind]  # type: ignore[no-any-return]
        except KeyError:
            return self._parts.setdefault(kind, kind())  # type: ignore[no-any-return]

    @property
    def folder(self) -> Path:
        """What `pwd` says. A script's `cd` leaves the process's folder alone, since threads share that."""
        return self._folder or Path.cwd()

    @folder.setter
    def folder(self, folder: Path) -> None:
        if self._folder is None:
            os.chdir(folder)
        else:
            self._folder = folder

    @contextmanager
    def active(self) -> Iterator["Runtime"]:
        """Make this the current runtime of this thread. Meanwhile Inf and NaN arise without a word."""
        tokens = _current.set(self), _silenced.set(True)
        try:
            with np.errstate(all="ignore"):
                yield self
        finally:
            _current.reset(tokens[0])
            _silenced.reset(tokens[1])

    def close(self) -> None:
        """Close every part, even if one of them fails."""
        with ExitStack() as stack:
            for part in self._parts.values():
                if hasattr(part, "close"):
                    stack.callback(part.close)


_current = ContextVar("runtime", default=Runtime())  # noqa: B039 (the process's is meant to be shared)
current_runtime = _current.get

# Silencing NumPy costs as much as a small operation, so a run does it once for all of them.
_silenced = ContextVar("NumPy is silent", default=False)
is_silenced = _silenced.get


def silence_arithmetic() -> None:
    """From here on, Inf and NaN arise without a word, as in MATLAB."""
    np.seterr(all="ignore")
    _silenced.set(True)


def in_current_folder(path: str | os.PathLike[str]) -> Path:
    """`path` made absolute. Every file name that a user gives passes through here."""
    runtime = current_runtime()
    given = runtime.folder / path
    if runtime.unsaved and (save := runtime.unsaved.get(given.name.casefold())):
        save()
    if runtime.copies is None:
        return given
    copy = trial_copy(given, runtime.copies)
    is_new = not os.path.exists(given) and (
        os.path.exists(copy) or (os.path.isdir(copy.parent) and not os.path.isdir(given.parent))
    )
    return copy if is_new or os.path.isfile(copy) else given


def trial_copy(path: Path, copies: Path) -> Path:
    """Where a trial run keeps its own version of a file or folder."""
    real = Path(os.path.realpath(path))
    return real if real.is_relative_to(copies) else copies.joinpath(real.drive.strip(":\\"), *real.parts[1:])
