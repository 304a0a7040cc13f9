"""`save`."""

import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nntoolbox.errors import InvalidTypeError, InvalidValueError, TooLargeError
from nntoolbox.matfile.directory import read_directory
from nntoolbox.matfile.encoding import Encoder, NeedsMatio
from nntoolbox.matfile.paths import as_path
from nntoolbox.matfile.problems import has_matio
from nntoolbox.matfile.reading import load, open_directory
from nntoolbox.matfile.save_append import can_be_extended, put_in_front
from nntoolbox.runtime.advice import advise, caught_warnings
from nntoolbox.runtime.extras import import_extra
from nntoolbox.runtime.saving import replacing
from nntoolbox.values.builtin import builtin
from nntoolbox.values.struct import Struct


@builtin(effects=["writes"])
def save(path: Any, variables: Any = None, /, **named: Any) -> None:
    """save(path, name=value, ...): write variables to a .mat file.

    save(path, S) writes the fields of the struct S. The old file stays whole until the new one is complete.
    In a script the forms are MATLAB's: save work net tr, or save('work.mat', 'x', '-append').

    Parameters
    ----------
    path : text
        The file. A name with no extension gets .mat.
    variables : struct, optional
        Its fields become the variables. Numbers, text, cells, structs, networks, tables, dates, maps, function
        handles and fitted models are kept, at any depth.

    Notes
    -----
    The file is always of version 7, so a variable holds under 2 GB. MATLAB sees a fitted model or an anonymous
    function that was made here as a struct.

    See Also
    --------
    load, genFunction

    Examples
    --------
    >>> path = getfixture("tmp_path") / "work.mat"
    >>> save(path, P=[[1, 2], [3, 4]], rate=0.1)
    >>> load(path).rate
    0.1
    """
    target = as_path(path, ".mat")
    if not isinstance(variables, Struct | Mapping) and (variables is not None or not named):
        raise InvalidTypeError("save needs each value with its name, as in save(path, net=net), or a Struct of them")
    write_variables(
        target, {**(vars(variables) if isinstance(variables, Struct) else variables or {}), **vars(Struct(**named))}
    )


def write_variables(target: Path, variables: Mapping[str, Any], *, append: bool = False, salvage: bool = False) -> None:
    """With `salvage`, what cannot be saved is left out with a warning, so that it does not cost the rest."""
    with replacing(target) as scratch:
        if append and target.exists() and target.stat().st_size:
            _append(target, scratch, variables, salvage)
        else:
            _write(scratch, variables, salvage)
        # What `load` would refuse must not replace a file that it can read.
        directory = read_directory(scratch)
        for name in directory.names:
            directory.require_room(target, [name])


def _append(target: Path, scratch: Path, variables: Mapping[str, Any], salvage: bool) -> None:
    old = open_directory(target)[1]
    if can_be_extended(old):
        try:
            # A file has one store of class objects. If the old variables have it, new values take our own form.
            _write(scratch, variables, salvage, may_have_objects=not old.has_class_objects)
        except NeedsMatio:
            pass  # An object that only MATLAB understands has no other form.
        else:
            put_in_front(target, old, scratch)
            return
    kept = {name: value for name, value in vars(load(target)).items() if name not in variables}
    Encoder(for_matio=has_matio()).variables(kept)  # None of these may be left out.
    _write(scratch, kept | dict(variables), salvage)


def _write(path: Path, variables: Mapping[str, Any], salvage: bool, may_have_objects: bool = True) -> None:
    encoder = Encoder(for_matio=False, salvage=salvage, prefers_matio=may_have_objects and has_matio())
    try:
        encoded = encoder.variables(variables)
    except NeedsMatio:
        if not may_have_objects:
            raise
        import_extra("matio", "files")
        encoder = Encoder(for_matio=True, salvage=salvage)
        encoded = encoder.variables(variables)
    # Both writers fill in one tag that all threads share, so threads take turns.
    with caught_warnings():
        (_with_matio if encoder.for_matio else _with_scipy)(path, encoded)
    for loss in dict.fromkeys(encoder.losses):
        advise(loss)


def _with_scipy(path: Path, encoded: dict[str, Any]) -> None:
    from scipy.io import savemat
    from scipy.io.matlab import MatWriteError

    try:
        with path.open("wb") as file:
            savemat(file, encoded, long_field_names=True, do_compression=True)
    except (MatWriteError, OverflowError):
        raise TooLargeError("a variable is too large for a .mat file; save it in parts of under 2 GB") from None


def _with_matio(path: Path, encoded: dict[str, Any]) -> None:
    from matio import save_to_mat

    warnings.simplefilter("error", UserWarning)  # mat-io warns of what it leaves out.
    try:
        save_to_mat(path, encoded, version="v7")
    except OSError:
        raise
    except Exception as error:
        raise InvalidValueError(f"a table, date or class object cannot be saved ({error}); leave it out") from None
