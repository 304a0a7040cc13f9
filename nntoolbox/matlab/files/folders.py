"""Folders, the search path, and the parts of file names."""

import os
import re
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from nntoolbox.errors import InvalidValueError, MissingFileError, NNToolboxError
from nntoolbox.matlab.containers.structs import structs_of
from nntoolbox.matlab.files.file_names import as_stored, destination, native, reporting, search_path
from nntoolbox.matlab.graphics.get_set import delete_handles
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.texts import all_texts, as_cell, char_matrix, is_char, measure_each, one_text, same_kind

__all__ = [
    "addpath", "cd", "copyfile", "delete", "dir", "fileparts", "filesep", "fullfile", "genpath", "isdir", "isfile",
    "isfolder", "ls", "mkdir", "movefile", "path", "pathsep", "pwd", "rmdir", "rmpath", "tempdir", "tempname",
]  # fmt: skip


@builtin
def filesep() -> str:
    """filesep."""
    return os.sep


@builtin
def pathsep() -> str:
    """pathsep."""
    return os.pathsep


@builtin
def pwd() -> str:
    """pwd: the current folder."""
    return os.getcwd()


@builtin
def tempdir() -> str:
    """tempdir."""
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


def _stored(name: Any) -> Path:
    return as_stored(native(name))


@builtin
def isfile(file: Any) -> Any:
    """isfile(name)."""
    return measure_each(lambda name: os.path.isfile(_stored(name)), file, "the file name")


@builtin
def isfolder(folder: Any) -> Any:
    """isfolder(name)."""
    return measure_each(lambda name: bool(name) and os.path.isdir(_stored(name)), folder, "the folder's name")


def _matching(pattern: Any) -> list[Path]:
    """* stands for any characters in one name, and ** for any folders. Letter case is ignored."""
    given = native(pattern)
    if "*" not in str(given):
        return [as_stored(given)] if os.path.lexists(as_stored(given)) else []
    folders = [each for each in _matching(given.parent) if each.is_dir()]
    if given.name == "**":
        return [Path(inner) for folder in folders for inner, _, _ in sorted(os.walk(folder))]
    wanted = re.sub(r"[\[?]", r"[\g<0>]", given.name.casefold())
    with reporting("list", given):
        return [
            each for folder in folders for each in sorted(folder.iterdir()) if fnmatchcase(each.name.casefold(), wanted)
        ]


def _listing(pattern: Any) -> list[tuple[Path, str]]:
    given = native(pattern)
    if given.name == "*.*":
        given = given.with_name("*")
    folders = _matching(given.parent) if given.name == "*" else _matching(given)
    if given.name in ("*", "**") or ("*" not in given.name and folders and all(each.is_dir() for each in folders)):
        with reporting("list", given):
            return [(folder, name) for folder in folders for name in [".", "..", *sorted(os.listdir(folder))]]
    return [(each.parent, each.name) for each in folders]


@builtin(outputs="several")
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


@builtin
def ls(pattern: Any = ".") -> Any:
    """ls, ls(pattern): one name a row."""
    return char_matrix([name for _, name in _listing(pattern)])


@builtin(outputs="several", effects=["writes"])
def cd(folder: Any = None, *, nargout: int = 1) -> tuple[Any, ...]:
    """cd(folder), old = cd(folder), current = cd."""
    before = pwd()
    if folder is not None:
        with reporting("change to the folder", folder):
            os.chdir(_stored(folder))
    return (before,) if nargout or folder is None else ()


def _folders(arguments: tuple[Any, ...]) -> list[Path]:
    texts = [text for each in arguments if is_char(each) for text in all_texts(each, "a folder")]
    names = [name for text in texts for name in re.split(r";|:(?![\\/])|(?<=..):", text) if name and name[0] != "-"]
    return [_stored(name).absolute() for name in names]


@builtin
def addpath(*folders: Any) -> None:
    """addpath(folder1, ...), addpath(..., '-end'): where else to look for function files and data."""
    for missing in [each for each in _folders(folders) if not each.is_dir()]:
        advise(f"addpath: there is no folder {str(missing)!r}")
    rmpath(*folders)
    at = len(search_path) if "-end" in folders else 0
    search_path[at:at] = [each for each in _folders(folders) if each.is_dir()]


@builtin(outputs="several")
def path(*folders: Any, nargout: int = 1) -> tuple[Any, ...]:
    """p = path, path(path, folder), path(p): the folders that addpath has added."""
    before = os.pathsep.join(map(str, search_path))
    if folders:
        search_path.clear()
        addpath(*folders)
    return (before,) if nargout or not folders else ()


@builtin
def rmpath(*folders: Any) -> None:
    """rmpath(folder1, ...)."""
    removed = _folders(folders)
    search_path[:] = [each for each in search_path if each not in removed]


@builtin
def genpath(folder: Any) -> str:
    """genpath(folder): it and the folders in it, for addpath."""
    found = []
    for inner, names, _ in os.walk(_stored(folder)) if not is_empty(folder) else ():
        names[:] = sorted(name for name in names if name[0] not in ".@+" and name != "private")
        found.append(inner + os.pathsep)
    return "".join(found)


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


@builtin(outputs="several")
def mkdir(*parts: Any, nargout: int = 1) -> tuple[Any, ...]:
    """[status, message] = mkdir(folder), mkdir(parent, folder)."""
    folder = _stored(fullfile(*parts))
    return _status(lambda: folder.mkdir(parents=True, exist_ok=True), "make the folder", folder, nargout)


@builtin(outputs="several")
def rmdir(folder: Any, contents: Any = None, *, nargout: int = 1) -> tuple[Any, ...]:
    """[status, message] = rmdir(folder), rmdir(folder, 's'): 's' removes its contents too."""
    from shutil import rmtree

    path = _stored(folder)
    if Path.cwd().is_relative_to(path.resolve()) or contents not in (None, "s"):
        raise InvalidValueError(f"rmdir takes a folder other than the current one, and perhaps 's'; not {folder!r}")
    return _status(lambda: rmtree(path) if contents else path.rmdir(), "remove the folder", path, nargout)


def _transfer(source: Any, target: Any, moves: bool) -> None:
    import shutil

    found, place = _matching(source), _stored(target)
    if not found:
        raise MissingFileError(f"there is no file {source!r}")
    if "*" in source:
        place.mkdir(exist_ok=True)
    for each in found:
        if moves:
            shutil.move(each, place / each.name if place.is_dir() else destination(target))
        elif each.is_dir():
            shutil.copytree(each, place / each.name if "*" in source else place, dirs_exist_ok=True)
        else:
            shutil.copy2(each, place)


@builtin(outputs="several")
def copyfile(source: Any, target: Any = ".", force: Any = None, *, nargout: int = 1) -> tuple[Any, ...]:
    """[status, message] = copyfile(source, destination)."""
    return _status(lambda: _transfer(source, target, moves=False), "copy", source, nargout)


@builtin(outputs="several")
def movefile(source: Any, target: Any = ".", force: Any = None, *, nargout: int = 1) -> tuple[Any, ...]:
    """[status, message] = movefile(source, destination)."""
    return _status(lambda: _transfer(source, target, moves=True), "move", source, nargout)


@builtin
def delete(*things: Any) -> None:
    """delete(file1, ...), delete('*.tmp'), delete(handles)."""
    for thing in things:
        if not is_char(thing):
            delete_handles(thing)
            continue
        found = [each for each in _matching(thing) if not each.is_dir()]
        if not found and "*" not in thing:
            advise(f"delete: there is no file {thing!r}")
        for each in found:
            with reporting("delete", each):
                each.unlink()


isdir = isfolder
