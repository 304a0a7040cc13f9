"""File names as they are written on Windows: backslashes, any letter case, and often no extension."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from nntoolbox.errors import FileAccessError, InvalidValueError, MissingFileError, near_miss
from nntoolbox.matlab.files.encodings import guess_behind
from nntoolbox.matlab.files.nearby import current_nearby, is_unreachable
from nntoolbox.runtime.saving import open_in_place, replacing, to_change
from nntoolbox.runtime.state import current_runtime, in_current_folder
from nntoolbox.values.texts import one_text


def native(path: Any) -> Path:
    """`path` with this system's separators."""
    text = os.fspath(path) if isinstance(path, os.PathLike) else one_text(path, "the file name")
    if "\0" in text:
        raise InvalidValueError(f"{text!r} cannot be a file name")
    return Path(os.path.expanduser(text.replace("\\", "/")))


def _entries(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []


def as_stored(path: Path) -> Path:
    """`path` made absolute, with every part that exists spelled in the letter case that it has on disk."""
    path = in_current_folder(path)
    if os.path.exists(path) or path.parent == path:
        return path
    folder, wanted = as_stored(path.parent), path.name.casefold()
    if os.path.exists(folder / path.name):
        return folder / path.name
    matches = [name for name in _entries(folder) if name.casefold() == wanted]
    if len(matches) > 1:
        raise FileAccessError(f"{str(path)!r} could be {' or '.join(map(repr, matches))}; mind the letter case")
    return folder / (matches[0] if matches else path.name)


def located(path: Any) -> Path:
    """What a user's name for a file or a folder means, in whatever letter case. It need not exist."""
    given = native(path)
    nearby = current_nearby()
    return as_stored(nearby.stand_in(given) if nearby and is_unreachable(given) else given)


def folders_meant(path: Any) -> list[Path]:
    """The folder that `path` names or, if it is not there, those of its name near the script."""
    given, nearby = native(path), current_nearby()
    if os.path.isdir(as_stored(given)):
        return [as_stored(given)]
    found = nearby.folders(given) if nearby else []
    if nearby and len(found) == 1:
        nearby.use(given, found[0])
    return found or list(filter(os.path.isdir, [located(given)]))


def is_foreign(given: Path) -> bool:
    nearby = current_nearby()
    return bool(nearby and nearby.is_foreign(given) and not os.path.exists(as_stored(given)))


def several(paths: list[Path]) -> str:
    """A sentence that lists them, if there are several."""
    nearby = current_nearby()
    return nearby.choices(paths) if nearby and len(paths) > 1 else ""


def exactly(path: Any) -> Path:
    """As `located`, for what is to be changed or removed: its own name keeps the letter case that was given."""
    given = native(path)
    return as_stored(given.parent) / given.name


def _endings(given: Path, extensions: tuple[str, ...]) -> tuple[str, ...]:
    return ("", *extensions) if given.suffix else (*extensions, "")


def files_elsewhere(path: Any, *extensions: str) -> list[Path]:
    """The files near the script that a missing one may be. A folder that is there is taken at its word."""
    given, nearby = native(path), current_nearby()
    if not nearby or not given.name or (given.parent.name and os.path.isdir(as_stored(given.parent))):
        return []
    endings = _endings(given, extensions)
    stand_ins = [as_stored(nearby.stand_in(Path(f"{given}{each}"))) for each in endings if is_foreign(given)]
    return list(filter(os.path.isfile, stand_ins))[:1] or nearby.files(given, endings)


def find_anywhere(path: Any, *extensions: str) -> Path | None:
    """As `find`, or else the only file of that name near the script."""
    if found := find(path, *extensions):
        return found
    others, nearby = files_elsewhere(path, *extensions), current_nearby()
    return nearby.use(native(path), others[0]) if nearby and len(others) == 1 else None


def find(path: Any, *extensions: str) -> Path | None:
    """The file that `path` names, here or on the search path, or None. `extensions` are tried where it has none."""
    given = native(path)
    for folder in (Path(), *current_runtime().search_path):
        for ending in _endings(given, extensions):
            candidate = as_stored(folder / f"{given}{ending}")
            if os.path.isfile(candidate):
                return candidate
    others = files_elsewhere(given, *extensions) if is_foreign(given.parent) else []
    nearby = current_nearby()
    return nearby.use(given, others[0]) if nearby and len(others) == 1 else None


def resolve(path: Any, *extensions: str) -> Path:
    """As `find_anywhere`, but a missing file is an error. With no `extensions`, the only file of that stem will do."""
    found = find(path, *extensions)
    if found:
        return found
    given = native(path)
    folder = as_stored(given.parent)
    names = _entries(folder)
    alike = [name for name in names if Path(name).stem.casefold() == given.name.casefold() != name.casefold()]
    if len(alike) == 1 and not extensions:
        return folder / alike[0]
    if os.path.isdir(as_stored(given)):
        hint = " That is a folder."
    elif found := find_anywhere(path, *extensions):
        return found
    elif listed := several(files_elsewhere(path, *extensions)):
        hint = listed
    elif given.name and find(given.name, *extensions):
        hint = f" There is one in the current folder: write {given.name!r}."
    else:
        hint = near_miss(given.name, names) or f" The current folder is {current_runtime().folder}."
    raise MissingFileError(f"there is no file {str(given)!r}.{hint}{guess_behind(str(given))}")


def _stand_in(given: Path) -> Path:
    """Where a file of another computer is kept. A copy of it nearby is its start, for appending, and stays as it is."""
    nearby = current_nearby()
    assert nearby
    target = nearby.stand_in(given)
    with reporting("make the folder", target.parent):
        to_change(target.parent).mkdir(parents=True, exist_ok=True)
    is_new = not os.path.exists(in_current_folder(target)) and given.name.casefold() not in nearby.written
    if is_new and len(originals := nearby.files(given, [""])) == 1:
        write_bytes(target, read_bytes(originals[0]))
    nearby.written[given.name.casefold()] = in_current_folder(target)
    nearby.say(f"there is no folder {given.parent} here; writing {nearby.shown(target)} instead", target.parent)
    return target


def destination(path: Any, extension: str = "") -> Path:
    """Where to write `path`. `extension` is added to a name that has none."""
    given = native(path)
    if not given.name:
        raise InvalidValueError("the file name is empty")
    whole = given if given.suffix else given.with_name(given.name + extension)
    target = exactly(_stand_in(whole) if is_foreign(whole.parent) else whole)
    if not os.path.isdir(target.parent):
        raise MissingFileError(f"{str(given)!r} cannot be written: there is no folder {str(target.parent)!r}")
    return target


@contextmanager
def reporting(action: str, path: object) -> Iterator[None]:
    """Turn the system's refusal into one of our errors."""
    try:
        yield
    except FileAccessError:
        raise
    except OSError as error:
        hint = " If another program has it open, close it there." if isinstance(error, PermissionError) else ""
        raise FileAccessError(f"cannot {action} {str(path)!r}: {error.strerror or error}.{hint}") from None


def read_bytes(path: Path) -> bytes:
    with reporting("read", path):
        return in_current_folder(path).read_bytes()


def write_bytes(path: Path, data: bytes, append: bool = False) -> None:
    """Write a whole file. If that fails, the old one is as it was."""
    if append:
        with reporting("write", path), open_in_place(path, "ab") as file:
            file.write(data)
        return
    with replacing(path) as scratch:
        scratch.write_bytes(data)
