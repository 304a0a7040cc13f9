"""The functions of toolbox 2, which pass loose matrices. Each wraps them in a network and calls the newer one."""

from typing import TYPE_CHECKING

from nntoolbox.toolbox.pre1998.deltas import *
from nntoolbox.toolbox.pre1998.designs import *
from nntoolbox.toolbox.pre1998.elman import *
from nntoolbox.toolbox.pre1998.loose_weights import *
from nntoolbox.toolbox.pre1998.prototypes import *
from nntoolbox.toolbox.pre1998.trainbp import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
