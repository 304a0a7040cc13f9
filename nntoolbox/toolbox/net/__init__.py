"""The network object, and what is done to it short of training."""

from nntoolbox.toolbox.net.configuration import configure, isconfigured, unconfigure
from nntoolbox.toolbox.net.initialisation import init, initlay, initnw, initwb, revert
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.net.simulation import sim
from nntoolbox.toolbox.net.weight_vectors import formwb, formx, getwb, getx, separatewb, setwb, setx

__all__ = [
    "Network",
    "configure",
    "formwb",
    "formx",
    "getwb",
    "getx",
    "init",
    "initlay",
    "initnw",
    "initwb",
    "isconfigured",
    "revert",
    "separatewb",
    "setwb",
    "setx",
    "sim",
    "unconfigure",
]
