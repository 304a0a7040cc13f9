"""`save`."""

import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nntoolbox.errors import InvalidTypeError, InvalidValueError, TooLargeError, import_extra
from nntoolbox.matfile.directory import read_directory
from nntoolbox.matfile.encoding import Encoder, NeedsMatio
from nntoolbox.matfile.paths import as_path
from nntoolbox.runtime.advice import caught_warnings
from nntoolbox.runtime.saving import replacing
from nntoolbox.values.builtin import builtin
from nntoolbox.values.struct import Struct


@builtin(effects=["writes"])
def save(path: Any, variables: Any = None, /, **named: Any) -> None:
    """save(path, net=net, tr=tr, ...) or save(path, S): write variables, or the fields of S, to a .mat file.

    The old file stays whole until the new one is complete.

    >>> path = getfixture("tmp_path") / "work.mat"
    >>> save(path, {"lambda": 0.1}, P=[[1, 2], [3, 4]])
    >>> list(load(path))
    ['lambda', 'P']
    """
    target = as_path(path, ".mat")
    if not isinstance(variables, Struct | Mapping) and (variables is not None or not named):
        raise InvalidTypeError("save needs each value with its name, as in save(path, net=net), or a Struct of them")
    given = {**(vars(variables) if isinstance(variables, Struct) else variables or {}), **vars(Struct(**named))}
    with replacing(target) as scratch:
        try:
            _write(scratch, given)
        except RecursionError:
            raise InvalidValueError(
                f"{target} cannot be saved: a value contains itself, or is nested too deeply"
            ) from None
        except UnicodeEncodeError as error:
            raise InvalidValueError(
                f"the text {error.object[:40]!r} cannot be saved: it is not valid Unicode"
            ) from None
        # What `load` would refuse must not replace a file that it can read.
        directory = read_directory(scratch)
        for name in directory.names:
            directory.require_room(target, [name])


def _write(path: Path, variables: Mapping[str, Any]) -> None:
    from scipy.io import savemat
    from scipy.io.matlab import MatWriteError

    try:
        encoded = Encoder(for_matio=False).variables(variables)
    except NeedsMatio:
        _write_with_class_objects(path, variables)
        return
    try:
        with path.open("wb") as file:
            savemat(file, encoded, long_field_names=True, do_compression=True)
    except (MatWriteError, OverflowError):
        raise TooLargeError("a variable is too large for a .mat file; save it in parts of under 2 GB") from None


def _write_with_class_objects(path: Path, variables: Mapping[str, Any]) -> None:
    matio = import_extra("matio", "files")
    encoded = Encoder(for_matio=True).variables(variables)
    with caught_warnings():
        warnings.simplefilter("error", UserWarning)  # mat-io warns of what it leaves out.
        warnings.filterwarnings("ignore", "duration_to_mat")  # It only picks a display format.
        try:
            matio.save_to_mat(path, encoded, version="v7")
        except OSError:
            raise
        except Exception as error:
            raise InvalidValueError(f"a table, date or class object cannot be saved ({error}); leave it out") from None
