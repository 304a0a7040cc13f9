"""The release that is followed, and the toolboxes whose common functions are here."""

from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.toolbox.eras import LATEST
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray
from nntoolbox.values.texts import one_text

__all__ = ["isMATLABReleaseOlderThan", "license", "matlabroot", "ver", "verLessThan", "version"]

_LATEST_NUMBER = "24.2"
# The names that ver takes, that it gives, and that license takes. Scripts look for the toolbox by either of its names.
_PRODUCTS = (
    ("matlab", "MATLAB", "MATLAB"),
    ("nnet", "Deep Learning Toolbox", "Neural_Network_Toolbox"),
    ("nnet", "Neural Network Toolbox", "Neural_Network_Toolbox"),
    ("stats", "Statistics and Machine Learning Toolbox", "Statistics_Toolbox"),
    ("optim", "Optimization Toolbox", "Optimization_Toolbox"),
    ("globaloptim", "Global Optimization Toolbox", "GADS_Toolbox"),
    ("signal", "Signal Processing Toolbox", "Signal_Toolbox"),
    ("images", "Image Processing Toolbox", "Image_Toolbox"),
    ("wavelet", "Wavelet Toolbox", "Wavelet_Toolbox"),
)


def _release() -> str:
    return (current_session().era or LATEST).release


@builtin(returns="text")
def version(option: Any = None) -> str:
    """version, version('-release'): the MATLAB release whose behaviour is followed."""
    if option is not None and as_choice(option, "version's option", ["-release"]):
        return _release()[1:]
    return f"{_LATEST_NUMBER}.0 ({_release()})"


@builtin(outputs="several")
def ver(product: Any = None, *, nargout: int = 1) -> Outputs:
    """ver, v = ver, v = ver('nnet'): the products that are here in part, with Name, Version, Release and Date."""
    wanted = None if product is None else one_text(product, "the product").lower()
    names = [name for short, name, _ in _PRODUCTS if wanted in (None, short, name.lower())][: 1 if wanted else None]
    if not nargout:
        print(f"nntoolbox, following MATLAB {_release()}. It has parts of:", *names, sep="\n    ")
        return ()
    found = np.empty((1, len(names)), object)
    for at, name in enumerate(names):
        found[0, at] = Struct(Name=name, Version=_LATEST_NUMBER, Release=f"({_release()})", Date="")
    return (found.item() if found.size == 1 else StructArray(found, ("Name", "Version", "Release", "Date")),)


@builtin(returns="bool")
def verLessThan(product: Any, number: Any) -> bool:
    """verLessThan(product, version): against the latest release that is followed, whose functions are all here."""
    wanted = [int(part) for part in one_text(number, "the version").split(".") if part.isdecimal()]
    return [*map(int, _LATEST_NUMBER.split(".")), 0] < wanted


@builtin(returns="bool")
def isMATLABReleaseOlderThan(release: Any) -> bool:
    """isMATLABReleaseOlderThan('R2020a'): for the latest release that is followed, whose functions are all here."""
    return LATEST.release.lower() < one_text(release, "the release").lower()


@builtin(returns="text")
def matlabroot() -> str:
    """matlabroot: the folder that nntoolbox is installed in."""
    return str(Path(__file__).parents[2])


@builtin
def license(action: Any = None, feature: Any = "MATLAB") -> Any:
    """license('test' | 'checkout', feature): 1 for the products that ver lists, else 0. No licence is needed."""
    if action is None:
        return "none"
    as_choice(action, "license's action", ("test", "checkout"))
    return float(one_text(feature, "the feature").lower() in (each.lower() for _, _, each in _PRODUCTS))
