"""The network object, and what is done to it short of training."""

from typing import TYPE_CHECKING

from nntoolbox.toolbox.net.configuration import *
from nntoolbox.toolbox.net.initialisation import *
from nntoolbox.toolbox.net.loops import *
from nntoolbox.toolbox.net.network import *
from nntoolbox.toolbox.net.pruning import *
from nntoolbox.toolbox.net.simulation import *
from nntoolbox.toolbox.net.weight_vectors import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
