"""Folders, the search path, and the parts of file names."""

import os
import re
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from nntoolbox.errors import InvalidValueError, MissingFileError, NNToolboxError
from nntoolbox.matlab.containers.structs import structs_of
from nntoolbox.matlab.files.file_names import (
    as_stored,
    destination,
    exactly,
    find,
    folders_meant,
    is_foreign,
    located,
    native,
    reporting,
    several,
)
from nntoolbox.matlab.files.nearby import current_nearby
from nntoolbox.runtime.advice import advise
from nntoolbox.runtime.saving import replacing, require_writable, to_change
from nntoolbox.runtime.state import current_runtime
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.texts import as_cell, char_matrix, measure_each, one_text, same_kind

__all__ = [
    "cd", "copyfile", "dir", "fileparts", "filesep", "fullfile", "isdir", "isfile",
    "isfolder", "ls", "mkdir", "movefile", "pathsep", "pwd", "rmdir", "tempdir", "tempname",
]  # fmt: skip


@builtin
def filesep() -> str:
    """filesep: the character between folders, / or \\."""
    return os.sep


@builtin
def pathsep() -> str:
    """pathsep: the character between the folders of the search path."""
    return os.pathsep


@builtin
def pwd() -> str:
    """pwd: the current folder."""
    return str(current_runtime().folder)


@builtin
def tempdir() -> str:
    """tempdir: the system's folder for temporary files."""
    from tempfile import gettempdir

    return os.path.join(gettempdir(), "")


@builtin
def tempname(folder: Any = None) -> str:
    """tempname, tempname(folder): a name that no file has."""
    return os.path.join(folder or tempdir(), "tp" + os.urandom(12).hex())


@builtin
def fullfile(*parts: Any) -> Any:
    """fullfile(part1, ..., partN): any part may be a cell."""
    for at, part in enumerate(parts):
        if (cell := as_cell(part)) is not None:
            return Cell([fullfile(*parts[:at], each, *parts[at + 1 :]) for each in cell], cell.shape)
    joined = os.sep.join(text for part in parts if (text := one_text(part, "a part of the path")))
    return same_kind(re.sub(r"(?<=.)[\\/]+", lambda _: os.sep, joined), *parts)


@builtin(outputs="several")
def fileparts(file: Any) -> tuple[Any, ...]:
    """[folder, name, extension] = fileparts(file)."""
    text = one_text(file, "the file name")
    cut = max(text.rfind("/"), text.rfind("\\")) + 1
    name, dot, extension = text[cut:].rpartition(".")
    folder = text[:cut] if cut == 1 or text[: cut - 1].endswith(":") else text[: max(cut - 1, 0)]
    return tuple(
        same_kind(each, file) for each in ((folder, name, dot + extension) if dot else (folder, extension, ""))
    )


@builtin(effects=["reads"])
def isfile(file: Any) -> Any:
    """isfile(name)."""

    def is_file(name: str) -> bool:
        return bool(find(name)) if is_foreign(native(name).parent) else os.path.isfile(located(name))

    return measure_each(is_file, file, "the file name")


@builtin(effects=["reads"])
def isfolder(folder: Any) -> Any:
    """isfolder(name)."""
    return measure_each(lambda name: bool(name) and os.path.isdir(located(name)), folder, "the folder's name")


def _only_stars(name: str) -> str:
    """A pattern for fnmatch in which [ and ? stand for themselves."""
    return re.sub(r"[\[?]", r"[\g<0>]", name)


def _matching(pattern: Any) -> list[Path]:
    """* stands for any characters in one name, and ** for any folders. Letter case is ignored."""
    given = native(pattern)
    if "*" not in str(given):
        return [as_stored(given)] if os.path.lexists(as_stored(given)) else []
    folders = [each for each in _matching(given.parent) if each.is_dir()]
    if given.name == "**":
        return [Path(inner) for folder in folders for inner, _, _ in sorted(os.walk(folder))]
    wanted = _only_stars(given.name.casefold())
    with reporting("list", given):
        return [
            each for folder in folders for each in sorted(folder.iterdir()) if fnmatchcase(each.name.casefold(), wanted)
        ]


def _at_home(given: Path) -> Path:
    """A pattern whose folder is another computer's, in the folder of that name near the script."""
    folder = next(each for each in (given, *given.parents) if "*" not in str(each))
    found = folders_meant(folder) if is_foreign(folder) else []
    return found[0] / given.relative_to(folder) if len(found) == 1 else given


def _listing(pattern: Any) -> list[tuple[Path, str]]:
    given = _at_home(native(pattern))
    if given.name == "*.*":
        given = given.with_name("*")
    folders = _matching(given.parent) if given.name == "*" else _matching(given)
    if given.name in ("*", "**") or ("*" not in given.name and folders and all(each.is_dir() for each in folders)):
        with reporting("list", given):
            return [(folder, name) for folder in folders for name in [".", "..", *sorted(os.listdir(folder))]]
    return [(each.parent, each.name) for each in folders]


@builtin(outputs="several", effects=["reads"])
def dir(pattern: Any = ".", *, nargout: int = 1) -> tuple[Any, ...]:
    """listing = dir(folder), dir('*.txt'): structs with name, folder, date, bytes, isdir and datenum."""
    from datetime import datetime

    if not nargout:
        print("\n".join(name for _, name in _listing(pattern)))
        return ()
    rows = []
    for folder, name in _listing(pattern):
        status, is_folder = (folder / name).lstat(), (folder / name).is_dir()
        changed = datetime.fromtimestamp(int(status.st_mtime))
        number = (changed - datetime.min).total_seconds() / 86400 + 367
        size = 0.0 if is_folder else float(status.st_size)
        rows.append([name, os.path.abspath(folder), f"{changed:%d-%b-%Y %H:%M:%S}", size, is_folder, number])
    return (structs_of(["name", "folder", "date", "bytes", "isdir", "datenum"], rows, (len(rows), 1)),)


@builtin(effects=["reads"])
def ls(pattern: Any = ".") -> Any:
    """ls, ls(pattern): one name a row."""
    return char_matrix([name for _, name in _listing(pattern)])


@builtin(outputs="several", effects=["writes"])
def cd(folder: Any = None, *, nargout: int = 1) -> tuple[Any, ...]:
    """cd(folder), old = cd(folder), current = cd."""
    before = pwd()
    if folder is not None:
        nearby = current_nearby()  # Before the move, since it is the script's.
        with reporting("change to the folder", folder):
            found = folders_meant(folder)
            if len(found) == 1:
                current_runtime().folder = found[0].resolve()
            elif nearby and not found and is_foreign(native(folder)):
                nearby.say(f"there is no folder {folder} here; staying in {before}")
            else:
                hint = several(found) or f" The current folder is {before}."
                raise MissingFileError(f"there is no folder {str(folder)!r}.{hint}")
    return (before,) if nargout or folder is None else ()


def _status(action: Any, what: str, name: Any, nargout: int) -> tuple[Any, ...]:
    """A failure is an error, unless the caller asks for the status."""
    try:
        with reporting(what, name):
            action()
    except NNToolboxError as error:
        if not nargout:
            raise
        return False, str(error), ""
    return (True, "", "") if nargout else ()


@builtin(outputs="several", effects=["writes"])
def mkdir(*parts: Any, nargout: int = 1) -> tuple[Any, ...]:
    """[status, message] = mkdir(folder), mkdir(parent, folder)."""
    folder = located(fullfile(*parts))
    return _status(lambda: to_change(folder).mkdir(parents=True, exist_ok=True), "make the folder", folder, nargout)


@builtin(outputs="several", effects=["writes"])
def rmdir(folder: Any, contents: Any = None, *, nargout: int = 1) -> tuple[Any, ...]:
    """[status, message] = rmdir(folder), rmdir(folder, 's'): 's' removes its contents too."""
    from shutil import rmtree

    path = exactly(folder)
    if current_runtime().folder.resolve().is_relative_to(path.resolve()) or contents not in (None, "s"):
        raise InvalidValueError(f"rmdir takes a folder other than the current one, and perhaps 's'; not {folder!r}")
    return _status(lambda: (rmtree if contents else os.rmdir)(to_change(path)), "remove the folder", path, nargout)


def _copy_file(source: Any, target: Any) -> None:
    from shutil import copy2

    with replacing(Path(target)) as scratch:
        copy2(source, scratch)


def _copy_folder(source: Path, target: Path) -> None:
    for folder, _, names in list(os.walk(source)):
        inner = target / Path(folder).relative_to(source)
        to_change(inner).mkdir(parents=True, exist_ok=True)
        for name in names:
            _copy_file(Path(folder, name), inner / name)


def _transfer(source: Any, target: Any, moves: bool) -> None:
    import shutil

    found, has_wildcard = _matching(source), "*" in str(source)
    if not found:
        raise MissingFileError(f"there is no file {source!r}")
    folder = located(target)
    if has_wildcard:
        to_change(folder).mkdir(exist_ok=True)
    for each in found:
        if each.is_dir() and not moves:
            inner = folder / each.name if has_wildcard else folder
            _copy_folder(each, inner)
            continue
        place = folder / each.name if folder.is_dir() else destination(target)
        if moves:
            require_writable(place)
            shutil.move(to_change(each), to_change(place))
        else:
            _copy_file(each, place)


@builtin(outputs="several", effects=["writes"])
def copyfile(source: Any, target: Any = ".", force: Any = None, *, nargout: int = 1) -> tuple[Any, ...]:
    """[status, message] = copyfile(source, destination)."""
    return _status(lambda: _transfer(source, target, moves=False), "copy", source, nargout)


@builtin(outputs="several", effects=["writes"])
def movefile(source: Any, target: Any = ".", force: Any = None, *, nargout: int = 1) -> tuple[Any, ...]:
    """[status, message] = movefile(source, destination)."""
    return _status(lambda: _transfer(source, target, moves=True), "move", source, nargout)


def delete_files(pattern: Any) -> None:
    """What `delete` does with a name. Letter case counts, where it does to the system."""
    given = native(pattern)
    wanted = os.path.normcase(_only_stars(given.name))
    if "*" in str(given):
        found = [each for each in _matching(given) if fnmatchcase(os.path.normcase(each.name), wanted)]
    else:
        found = [exactly(given)] if os.path.lexists(exactly(given)) else []
    files = [each for each in found if not each.is_dir()]
    if not files and "*" not in str(given):
        advise(f"delete: there is no file {str(pattern)!r}")
    for each in files:
        with reporting("delete", each):
            to_change(each).unlink()


isdir = isfolder
