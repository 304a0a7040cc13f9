"""The toolbox's functions that work on plain data."""

from typing import TYPE_CHECKING

from nntoolbox.toolbox.functions.analysis import *
from nntoolbox.toolbox.functions.classic_scaling import *
from nntoolbox.toolbox.functions.division import *
from nntoolbox.toolbox.functions.learning_functions import *
from nntoolbox.toolbox.functions.nntool import *
from nntoolbox.toolbox.functions.performance import *
from nntoolbox.toolbox.functions.permutations import *
from nntoolbox.toolbox.functions.process_functions import *
from nntoolbox.toolbox.functions.randomness import *
from nntoolbox.toolbox.functions.registration import *
from nntoolbox.toolbox.functions.shared_weights import *
from nntoolbox.toolbox.functions.teaching import *
from nntoolbox.toolbox.functions.topologies import *
from nntoolbox.toolbox.functions.transfer import *
from nntoolbox.toolbox.functions.weight_functions import *
from nntoolbox.toolbox.functions.weight_initialisers import *
from nntoolbox.toolbox.functions.with_scaling import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
