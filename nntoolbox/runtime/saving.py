"""The only place that opens a file for writing, so that a trial run can divert it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from nntoolbox.errors import FileAccessError
from nntoolbox.runtime.state import current_runtime, in_current_folder, trial_copy


def to_change(path: Path) -> Path:
    """The path to write, make, move or delete. In a trial run it is that of a copy."""
    given, copies = in_current_folder(path), current_runtime().copies
    if current_runtime().unsaved and not os.path.isfile(given):  # It may be a folder that holds them, or its copy.
        for save in list(current_runtime().unsaved.values()):
            save()
    if copies is None:
        return given
    copy = trial_copy(given, copies)
    if os.path.isdir(given.parent):
        copy.parent.mkdir(parents=True, exist_ok=True)
    if os.path.isdir(given):
        copy.mkdir(exist_ok=True)
    elif os.path.isfile(given) and not copy.exists():
        shutil.copyfile(given, copy)
    return copy


def _refusal(path: Path, error: OSError) -> FileAccessError:
    if not os.path.isdir(path.parent):
        return FileAccessError(f"{path} cannot be written: there is no folder {path.parent}")
    is_locked = isinstance(error, PermissionError) and error.errno
    hint = ". If another program has it open, close it there" if is_locked else ""
    return FileAccessError(f"{path} cannot be written: {error.strerror or error}{hint}")


def _new_scratch(target: Path) -> Path:
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise PermissionError(0, "it is read-only" if target.is_file() else "it is not an ordinary file")
    scratch = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
    scratch.touch(exist_ok=False)
    return scratch


def require_writable(path: Path) -> None:
    """Refuse now, before long work, a file that `replacing` would refuse afterwards."""
    try:
        _new_scratch(Path(os.path.realpath(to_change(path)))).unlink()
    except OSError as error:
        raise _refusal(in_current_folder(path), error) from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file to fill. It takes the place of `path` in one step, and only once it is whole on disk."""
    path = to_change(path)
    target = Path(os.path.realpath(path))
    try:
        scratch = _new_scratch(target)
        try:
            if target.exists():
                scratch.chmod(target.stat().st_mode | 0o200)
            yield scratch
            with scratch.open("r+b") as file:
                os.fsync(file.fileno())
            os.replace(scratch, target)
        finally:
            scratch.unlink(missing_ok=True)
    except FileAccessError:
        raise
    except OSError as error:
        raise _refusal(path, error) from None


def open_in_place(path: Path, mode: str) -> BinaryIO:
    """A file that grows piece by piece, for `fopen`, `diary` and appending. `mode` is one of Python's binary ones."""
    path = to_change(path)
    try:
        return cast(BinaryIO, path.open(mode))
    except OSError as error:
        raise _refusal(path, error) from None
