"""MATLAB's shallow Neural Network Toolbox for Python. Start with `from nntoolbox import *`."""

import sys
from functools import partial
from importlib import import_module
from os import PathLike
from typing import TYPE_CHECKING, Any

from nntoolbox.errors import InvalidTypeError
from nntoolbox.errors import NNToolboxError as NNToolboxError
from nntoolbox.errors import NNToolboxWarning as NNToolboxWarning
from nntoolbox.errors import TrainingInterrupted as TrainingInterrupted
from nntoolbox.export import *
from nntoolbox.matfile import *
from nntoolbox.matfile.tagged_values import CLASS_SOURCES
from nntoolbox.plots import *
from nntoolbox.toolbox import *
from nntoolbox.toolbox.catalog.own_functions import FILE_FINDERS
from nntoolbox.toolbox.net.network import METHODS
from nntoolbox.toolbox.net.pruning import PRUNERS_BY_DATA
from nntoolbox.toolbox.training.train import WATCHERS
from nntoolbox.values import *
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import describe
from nntoolbox.values.struct import Struct as Struct

__version__ = "0.2.0"

if not TYPE_CHECKING:  # mypy cannot follow `+=`, and would see none of these names.
    from nntoolbox import export, matfile, plots, toolbox, values

    __all__ = ["NNToolboxError", "NNToolboxWarning", "TrainingInterrupted", "run_script"]
    __all__ += values.__all__
    __all__ += toolbox.__all__
    __all__ += matfile.__all__
    __all__ += export.__all__
    __all__ += plots.__all__

    # Checkpoints and the live plot belong to layers above `train`, so they are handed in from here.
    WATCHERS.extend(matfile.watchers + plots.watchers)
    # So are the functions that a net also has as methods.
    _METHODS = (
        "adapt adddelay closeloop configure formwb genFunction getwb init isconfigured noloop openloop perform "
        "preparets removedelay separatewb setwb sim train unconfigure view"
    )
    METHODS.update({name: globals()[name] for name in _METHODS.split()})

    # So is the finder of a user's own transfer and performance functions, which needs the porter.
    def _users_function(name: str) -> Any:
        import_module("nntoolbox.porting")
        finders = import_module("nntoolbox.matlab.language.lookup").FINDERS
        return next(filter(None, (find(name) for find in finders)), None)

    FILE_FINDERS.append(_users_function)
    PRUNERS_BY_DATA.append(lambda: import_module("nntoolbox.tuning").prune)

    # So are the classes that `load` can rebuild. Each source is imported only when a file needs more of them.
    def _import_base_matlab() -> None:
        matlab = import_module("nntoolbox.matlab")
        for name in matlab.__all__:
            getattr(matlab, name)

    CLASS_SOURCES.extend([partial(import_module, "nntoolbox.matfile.class_objects"), _import_base_matlab])


@builtin
def run_script(path: Any, encoding: str | None = None, /, **variables: Any) -> Struct:
    """workspace = run_script(path): run a MATLAB script from its own folder, and return its variables.

    run_script(path, encoding, name=value, ...) also gives it variables to start with.

    Parameters
    ----------
    path : text
        The .m file.
    encoding : text, default found from the file
        Such as 'gbk', if its text comes out garbled.

    Returns
    -------
    workspace : struct
        A field for each variable that the script leaves.

    See Also
    --------
    load, emulate

    Examples
    --------
    >>> script = getfixture("tmp_path") / "answer.m"
    >>> _ = script.write_text("x = 6 * 7;")
    >>> run_script(script).x == 42
    True
    """
    if not isinstance(path, str | PathLike):
        raise InvalidTypeError(f"the path of the script must be text or a Path, not {describe(path)}")
    from nntoolbox import porting  # The porter and its library take a while to import.

    return porting.run_script(path, encoding, **variables)


def load_ipython_extension(shell: Any) -> None:
    """Give IPython the cell magic `%%matlab`. Importing nntoolbox there does it, as does `%load_ext nntoolbox`."""

    def matlab(line: str, cell: str) -> None:
        """Run the cell as MATLAB, on the notebook's variables."""
        import_module("nntoolbox.console.cell_magic").matlab_cell(line, cell)

    shell.register_magic_function(matlab, "cell")


if _shell := getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)():
    load_ipython_extension(_shell)
