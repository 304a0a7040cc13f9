"""The search path: where function files and data are looked for after the current folder."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from nntoolbox.matlab.files.file_names import as_stored, folders_meant, native, several
from nntoolbox.runtime.advice import advise
from nntoolbox.runtime.state import current_runtime
from nntoolbox.values.arrays import is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.options import as_choice
from nntoolbox.values.texts import all_texts, is_char

__all__ = ["addpath", "genpath", "path", "rmpath"]

# Semicolons or colons part the folders, but the colon of a drive, as in C:\data, does not.
_FOLDER = re.compile(r"(?:[A-Za-z]:(?=[\\/]))?[^:;]+")


def folder_names(arguments: Iterable[Any]) -> list[str]:
    return [name for each in arguments for text in all_texts(each, "a folder") for name in _FOLDER.findall(text)]


def _is_flag(argument: Any) -> bool:
    return argument.startswith("-") if isinstance(argument, str) else isinstance(argument, int | float)


@builtin(effects=["writes"])
def addpath(*folders: Any) -> None:
    """addpath(folder1, ...), addpath(..., '-begin' | '-end'): look for function files and data there too."""
    flags = [
        as_choice(each, "addpath's flag", ["-begin", "-end", "-frozen"]) if is_char(each) else "-end"
        for each in folders
        if _is_flag(each) and each
    ]
    added = []
    for name in folder_names(each for each in folders if not _is_flag(each)):
        if len(found := folders_meant(name)) == 1:
            added.append(Path(os.path.normpath(found[0])))
        else:
            advise(f"addpath: there is no folder {name!r}.{several(found)}")
    added = list(dict.fromkeys(added))
    search_path = current_runtime().search_path
    kept = [each for each in search_path if each not in added]
    search_path[:] = kept + added if "-end" in flags else added + kept


@builtin(outputs="several", effects=["writes"])
def path(*folders: Any, nargout: int = 1) -> tuple[Any, ...]:
    """p = path, path(path, folder), path(p): the folders that addpath has added."""
    before = os.pathsep.join(map(str, current_runtime().search_path))
    if folders:
        current_runtime().search_path.clear()
        addpath(*folders)
    return (before,) if nargout or not folders else ()


@builtin(effects=["writes"])
def rmpath(*folders: Any) -> None:
    """rmpath(folder1, ...): take folders off the search path."""
    removed = [Path(os.path.normpath(each)) for name in folder_names(folders) for each in folders_meant(name)]
    search_path = current_runtime().search_path
    search_path[:] = [each for each in search_path if each not in removed]


@builtin(effects=["reads"])
def genpath(folder: Any) -> str:
    """genpath(folder): it and the folders in it at any depth, for addpath; but no private, @class or +package."""
    if is_empty(folder) or len(meant := folders_meant(folder)) != 1:
        return ""
    top, found = meant[0], []
    spelled = native(folder) if top == as_stored(native(folder)) else top
    for inner, names, _ in os.walk(top):
        names[:] = sorted(name for name in names if name[0] not in ".@+" and name != "private")
        found.append(f"{spelled / Path(inner).relative_to(top)}{os.pathsep}")
    return "".join(found)
