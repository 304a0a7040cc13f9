"""`load`: choosing the reader for a file, and keeping one bad variable from stopping the rest."""

from collections.abc import Callable
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.errors import FieldError, FileAccessError, near_miss
from nntoolbox.matfile.decoding import Decoder
from nntoolbox.matfile.directory import Directory, read_directory
from nntoolbox.matfile.paths import existing_path
from nntoolbox.matfile.problems import MatFileError, Unreadable, has_matio
from nntoolbox.matfile.save_append import names_for_matio
from nntoolbox.runtime.advice import advise, caught_warnings
from nntoolbox.runtime.extras import install_command
from nntoolbox.values.arguments import as_names
from nntoolbox.values.builtin import builtin
from nntoolbox.values.struct import Struct

Reader = Callable[[Path, Directory, list[str]], dict[str, Any]]


@builtin(effects=["creates", "reads"])
def load(path: Any, *names: Any) -> Struct:
    """S = load(path): the variables of a .mat file, as the fields of a struct.

    S = load(path, 'net', 'tr*', ...) reads only those. In a script, load path puts them in the workspace, and a text
    file of numbers gives a matrix.

    A variable that cannot be decoded does not stop the others; using it says why. Loading runs no code: a function
    handle stays text until it is called.

    Parameters
    ----------
    path : text
        A .mat file of version 4 to 7.3. The extension may be left out.
    names : text, default all
        The variables to read. * stands for any characters.

    Returns
    -------
    S : struct

    Notes
    -----
    Version 7.3 files and MATLAB's class objects, such as its tables and strings, need the package mat-io.

    See Also
    --------
    save

    Examples
    --------
    >>> path = getfixture("tmp_path") / "work.mat"
    >>> save(path, net=feedforwardnet(4), x=[1, 2])
    >>> load(path).net.layers[1].size
    4
    """
    path, directory = open_directory(path)
    wanted = _chosen(path, directory.names, [name for each in names for name in as_names(each, "a variable's name")])
    directory.require_room(path, wanted)
    for_matio = names_for_matio(path, directory, wanted) if directory.has_class_objects and has_matio() else []
    values = _read(_with_matio, path, directory, for_matio)
    values |= _read(_with_scipy, path, directory, [name for name in wanted if name not in values])
    return Struct({name: values[name] for name in wanted})


def variable_names(path: Any) -> list[str]:
    """The names in a .mat file, without reading their values."""
    return open_directory(path)[1].names


def open_directory(given: Any) -> tuple[Path, Directory]:
    path = existing_path(given)
    try:
        return path, read_directory(path)
    except OSError as error:
        raise FileAccessError(f"{path} cannot be read: {error.strerror or error}") from None


def _chosen(path: Path, present: list[str], patterns: list[str]) -> list[str]:
    for pattern in patterns:
        if "*" not in pattern and pattern not in present:
            hint = near_miss(pattern, present) or f" It has: {', '.join(present) or 'nothing'}."
            raise FieldError(f"{path} has no variable {pattern!r}.{hint}")
    return [name for name in present if not patterns or any(fnmatchcase(name, each) for each in patterns)]


def _read(reader: Reader, path: Path, directory: Directory, names: list[str]) -> dict[str, Any]:
    """Halves the names until each failure is down to one variable."""
    try:
        raw = reader(path, directory, names) if names else {}
    except Exception as error:  # The readers raise every kind of error on damaged data.
        if directory.version == 4:
            raise MatFileError(f"{path} is cut short, or is not a .mat file") from None
        if len(names) > 1:
            middle = len(names) // 2
            return _read(reader, path, directory, names[:middle]) | _read(reader, path, directory, names[middle:])
        return {names[0]: _rescued(path, directory, names[0], error)}
    return _decoded(raw, reader, path, directory, names)


def _rescued(path: Path, directory: Directory, name: str, error: Exception) -> Any:
    """SciPy may read a variable apart from its damaged neighbours, and only mat-io reads MATLAB's emoji."""
    for reader in (_alone, _with_matio) if directory.version == 5 else ():
        with suppress(Exception):
            return _decoded(reader(path, directory, [name]), reader, path, directory, [name])[name]
    return Unreadable(f"{name} is damaged or of an unknown kind ({error})")


def _decoded(raw: dict[str, Any], reader: Reader, path: Path, directory: Directory, names: list[str]) -> dict[str, Any]:
    values = {}
    for name in names:
        decoder = Decoder(directory.header, from_matio=reader is _with_matio)
        # SciPy files class objects under no name.
        value = decoder.variable(raw[name], directory.kinds.get(name, "")) if name in raw else decoder.class_object()
        values[name] = _with_whole_characters(path, directory, name, value) if decoder.has_split_characters else value
    return values


def _with_whole_characters(path: Path, directory: Directory, name: str, damaged: Any) -> Any:
    with suppress(Exception):
        return _decoded(_with_matio(path, directory, [name]), _with_matio, path, directory, [name])[name]
    cause = "" if has_matio() else f"; emoji need mat-io, so run: {install_command('files')}"
    advise(f"{name} in {path.name} has characters that could not be read, which are now U+FFFD{cause}")
    return damaged


def _with_matio(path: Path, directory: Directory, names: list[str]) -> dict[str, Any]:
    from matio import load_from_mat

    with caught_warnings():
        return dict(load_from_mat(path, variable_names=list(names), raw_data=True, spmatrix=False))


def _with_scipy(path: Path, directory: Directory, names: list[str], is_alone: bool = False) -> dict[str, Any]:
    from scipy.io import loadmat

    def read(in_own_class: bool) -> dict[str, Any]:
        # Without the codec, SciPy keeps only the low byte of each character in an uncompressed file.
        codec = "utf-16-le" if directory.byte_order == "<" else "utf-16-be"
        options = {"uint16_codec": codec} if directory.version == 5 else {}
        with path.open("rb") as file:
            source = directory.excerpt(file, names[0]) if is_alone and directory.spans else file
            return dict(loadmat(source, variable_names=names, mat_dtype=in_own_class, **options))

    with caught_warnings() as caught:
        raw = read(True)
        if any(each.category is np.exceptions.ComplexWarning for each in caught):
            stored = read(False)
            raw = {name: _with_imaginary_parts(raw[name], stored[name]) for name in raw}
    return raw


def _alone(path: Path, directory: Directory, names: list[str]) -> dict[str, Any]:
    return _with_scipy(path, directory, names, is_alone=True)


def _with_imaginary_parts(value: Any, stored: Any) -> Any:
    """SciPy drops imaginary parts when it restores classes, so they come from a second reading."""
    if not isinstance(value, np.ndarray):
        return value
    if stored.dtype.kind == "c":
        return stored.astype(np.complex64 if value.dtype == np.float32 else complex)
    if value.dtype.hasobject:
        for mine, theirs in [(value[name], stored[name]) for name in value.dtype.names or ()] or [(value, stored)]:
            for at in np.ndindex(mine.shape):
                mine[at] = _with_imaginary_parts(mine[at], theirs[at])
    return value
