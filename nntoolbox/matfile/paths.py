"""Finding a file to read, and replacing one safely."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from nntoolbox.errors import InvalidTypeError, InvalidValueError, near_miss
from nntoolbox.matfile.problems import FileAccessError, MissingFileError
from nntoolbox.values.formats import describe


def as_path(value: Any, suffix: str) -> Path:
    """The file's path, with `suffix` if it has none."""
    if not isinstance(value, str | os.PathLike):
        raise InvalidTypeError(f"a file name must be text or a Path, not {describe(value)}")
    path = Path(os.path.expanduser(os.fsdecode(value)))
    if path.name in ("", "..") or "\0" in str(path):
        raise InvalidValueError(f"{os.fsdecode(value)!r} is not the name of a file")
    return path if path.suffix else path.with_name(path.name + suffix)


def existing_path(value: Any) -> Path:
    """The file that `load` means: 'data' is data.mat, if there is one."""
    path, given = as_path(value, ".mat"), as_path(value, "")
    for each in (path, given, given.with_name(given.name + ".mat")):
        if os.path.isfile(each):
            return each
    hint = near_miss(path.name, [each.name for each in path.parent.glob("*.mat")])
    raise MissingFileError(f"there is no file {path.name!r} in {path.parent.absolute()}.{hint}")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file to fill. It takes the place of `path` in one step, and only once it is whole on disk."""
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError(0, "it is read-only" if target.is_file() else "it is not an ordinary file")
        scratch.touch(exist_ok=False)
        try:
            if target.exists():
                scratch.chmod(target.stat().st_mode | 0o200)
            yield scratch
            with scratch.open("r+b") as file:
                os.fsync(file.fileno())
            os.replace(scratch, target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        cause = error.strerror or error if os.path.isdir(target.parent) else f"there is no folder {target.parent}"
        raise FileAccessError(f"{path} cannot be written: {cause}") from None
