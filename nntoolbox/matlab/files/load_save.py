"""load and save as scripts use them: on the workspace, with lists of names and flags."""

import math
import re
import sys
from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox import matfile
from nntoolbox.errors import FieldError, InvalidTypeError, near_miss
from nntoolbox.matfile.directory import SIGNATURES
from nntoolbox.matfile.writing import write_variables
from nntoolbox.matlab.files.file_names import destination, find_anywhere, read_bytes, reporting, resolve, write_bytes
from nntoolbox.matlab.files.numeric_text import load_text, numbers_text
from nntoolbox.matlab.language.workspace import chosen
from nntoolbox.runtime.advice import advise
from nntoolbox.runtime.state import current_runtime, in_current_folder
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.samples.datasets import sample_variables
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import class_name
from nntoolbox.values.model import as_2d, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray
from nntoolbox.values.texts import all_texts

__all__ = ["load", "save"]

Workspace = MutableMapping[str, Any]
_SMALL_FILE = 200_000  # Bytes.
_MOST_KEPT_FILES, _MOST_KEPT_BYTES = 4, 10_000_000  # A small file may unpack into large arrays.
_LOAD_FLAGS = ("-ascii", "-mat", "-regexp")
_FORMAT_FLAGS = ("-mat", "-v4", "-v6", "-v7", "-v7.3", "-nocompression")


def _words(function: str, arguments: tuple[Any, ...], known: tuple[str, ...]) -> tuple[Any, list[str], set[str]]:
    """The file, the names and the flags, which may come in any order."""
    texts: list[Any] = [
        text for each in arguments for text in ([each] if isinstance(each, Path) else all_texts(each, "a name"))
    ]
    flags = {as_choice(text, f"an option of {function}", known) for text in texts if str(text).startswith("-")}
    file, *names = [text for text in texts if not str(text).startswith("-")] or ["matlab.mat"]
    return file, names, flags


def is_mat_file(path: Path) -> bool:
    """By its contents, since `save data.txt x` writes a .mat file, and `save -ascii data.mat x` writes text."""
    with reporting("read", path), in_current_folder(path).open("rb") as file:
        start = file.read(128)
    is_binary = b"\0" in start and not start.startswith((b"\xff\xfe", b"\xfe\xff"))
    is_foreign = not start or start.lstrip().startswith(tuple(SIGNATURES))  # The .mat reader says what these are.
    return start.startswith(b"MATLAB ") or (path.suffix.lower() == ".mat" and (is_binary or is_foreign))


def _selected(words: list[str], flags: set[str], present: list[str], missing: str, is_fatal: bool) -> list[str]:
    if "-regexp" in flags:
        return chosen(("-regexp", *words), present)
    for word in words:
        if "*" not in word and word not in present:
            message = f"{missing} {word!r}.{near_miss(word, present)}"
            if is_fatal:
                raise FieldError(message)
            advise(message)
    patterns = [f"^{re.escape(word)}$".replace(r"\*", ".*") for word in words] or [""]
    return list(dict.fromkeys(name for pattern in patterns for name in chosen(("-regexp", pattern), present)))


def _is_text(path: Path, flags: set[str]) -> bool:
    return "-ascii" in flags or not ("-mat" in flags or is_mat_file(path))


def _matrix_name(path: Path) -> str:
    name = re.sub(r"\W", "_", path.stem, flags=re.ASCII)
    return name if name[:1].isalpha() else "X" + name


def loaded_names(*arguments: Any) -> list[str]:
    """The variables that `load` would make, with no need to read their values."""
    file, names, flags = _words("load", arguments, _LOAD_FLAGS)
    if not (path := find_anywhere(file, ".mat")):
        return list(sample_variables(str(file)))
    if _is_text(path, flags):
        return [_matrix_name(path)]
    return _selected(names, flags, matfile.variable_names(path), f"{path.name} has no variable", is_fatal=False)


class _LatestLoads(dict[tuple[Any, ...], Struct]):
    """What small files held, by their bytes and what was asked: a fitness function may load its net on every call."""


def _bytes_to_keep(value: Any) -> float:
    """Roughly. Inf for other objects, since a copy of a handle object, such as a Map, is the object itself."""
    if isinstance(value, Struct):
        return sum(map(_bytes_to_keep, vars(value).values()))
    if isinstance(value, Cell | StructArray):
        return sum(map(_bytes_to_keep, value.array.flat))
    if isinstance(value, np.ndarray):
        return value.nbytes
    return sys.getsizeof(value) if isinstance(value, np.generic | str | int | float | complex | Network) else math.inf


def _read_variables(path: Path, names: list[str], flags: set[str]) -> Struct:
    wanted = _selected(names, flags, matfile.variable_names(path), f"{path.name} has no variable", is_fatal=False)
    return matfile.load(path, *wanted) if wanted else Struct()


def _mat_variables(path: Path, names: list[str], flags: set[str]) -> Struct:
    if in_current_folder(path).stat().st_size > _SMALL_FILE:
        return _read_variables(path, names, flags)
    latest, key = current_runtime().part(_LatestLoads), (read_bytes(path), *names, *flags)
    if key in latest:
        return latest[key].copy()
    found = _read_variables(path, names, flags)
    if found and _bytes_to_keep(found) <= _MOST_KEPT_BYTES:
        if len(latest) >= _MOST_KEPT_FILES:
            latest.clear()
        latest[key] = found.copy()
    return found


@builtin(outputs="several", effects=["creates", "reads"])
def load(*arguments: Any, workspace: Workspace | None = None, nargout: int = 1) -> tuple[Any, ...]:
    """load file names..., S = load(file, names...), A = load(textFile): read variables, or a matrix of numbers.

    A name may have * in it. Loading runs no code: a function handle stays text until it is called.

    Options
    -------
    -mat, -ascii : read the file as that, whatever its extension.
    -regexp : the names are regular expressions.
    """
    file, names, flags = _words("load", arguments, _LOAD_FLAGS)
    variables = {} if find_anywhere(file, ".mat") else sample_variables(str(file))
    if variables:
        if nargout and Path(file).suffix == ".dat":
            return tuple(variables.values())
        wanted = _selected(names, flags, list(variables), f"{file} has no variable", is_fatal=False)
        variables = {name: variables[name] for name in wanted}
    else:
        path = resolve(file, ".mat")
        if _is_text(path, flags):
            matrix = simplify(load_text(path))
            if nargout == 0 and workspace is not None:
                workspace[_matrix_name(path)] = matrix
            return (matrix,) if nargout else ()
        variables = vars(_mat_variables(path, names, flags))
    if nargout == 0 and workspace is not None:
        workspace.update(variables)
    return (Struct(variables),) if nargout else ()


def _save_text(path: Path, variables: Mapping[str, Any], flags: set[str]) -> None:
    form = "%24.16e" if "-double" in flags else "%16.7e"
    if "-tabs" in flags:
        form = form.replace("24", "23").replace("16.7", "14.7") + "\t"
    texts = []
    for name, value in variables.items():
        if as_2d(value).dtype.kind not in "biufcU":
            advise(f"{name} is a {class_name(value)}, which -ascii cannot hold; it was not saved")
        else:
            texts.append(numbers_text(value, form, ""))
    if texts or not path.exists():
        write_bytes(path, "".join(texts).encode(), "-append" in flags)


@builtin(effects=["writes"])
def save(*arguments: Any, workspace: Workspace | None = None, **named: Any) -> None:
    """save file names..., save(file, '-struct', 'S', fields...): write variables. In Python: save(file, x=x).

    A name may have * in it. What cannot be saved is left out with a warning, and does not cost the rest.

    Options
    -------
    -append : add to the file, and leave its other variables as they are.
    -regexp : the names are regular expressions.
    -ascii : write numbers as text, with 8 digits, or 16 with -double; -tabs puts tabs between them.
    -mat, -v4, -v6, -v7, -v7.3, -nocompression : accepted, but the file is always a compressed one of version 7.
    """
    if workspace is None:
        return matfile.save(destination(arguments[0] if arguments else "matlab", ".mat"), *arguments[1:], **named)
    known = ("-ascii", "-double", "-tabs", "-append", "-struct", "-regexp", *_FORMAT_FLAGS)
    file, names, flags = _words("save", arguments, known)
    source: Mapping[str, Any] = workspace
    if "-struct" in flags:
        if not names or not isinstance(workspace.get(names[0]), Struct):
            raise InvalidTypeError("save -struct needs the name of a variable that holds one struct")
        source = vars(workspace[names.pop(0)])
    wanted = _selected(names, flags, sorted(source), "save found no variable", is_fatal=True)
    variables = {name: source[name] for name in wanted}
    if "-ascii" in flags:
        return _save_text(destination(file), variables, flags)
    return write_variables(destination(file, ".mat"), variables, append="-append" in flags, salvage=True)
