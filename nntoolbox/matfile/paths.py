"""The file that a name stands for."""

import os
from pathlib import Path
from typing import Any

from nntoolbox.errors import InvalidTypeError, InvalidValueError, MissingFileError, near_miss
from nntoolbox.runtime.state import in_current_folder
from nntoolbox.values.formats import describe


def as_path(value: Any, suffix: str) -> Path:
    """The file's absolute path, with `suffix` if it has none."""
    return in_current_folder(as_written(value, suffix))


def as_written(value: Any, suffix: str) -> Path:
    """The path as the user gave it, for showing, with `suffix` if it has none."""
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
    raise MissingFileError(f"there is no file {path.name!r} in {path.parent}.{hint}")
