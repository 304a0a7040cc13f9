"""Constructors, by family. Each only fills in the one network description."""

from typing import TYPE_CHECKING

from nntoolbox.toolbox.families.autoencoders import *
from nntoolbox.toolbox.families.competitive import *
from nntoolbox.toolbox.families.custom_wiring import *
from nntoolbox.toolbox.families.feedforward import *
from nntoolbox.toolbox.families.linear import *
from nntoolbox.toolbox.families.nnt2 import *
from nntoolbox.toolbox.families.old_time_series import *
from nntoolbox.toolbox.families.radial_basis import *
from nntoolbox.toolbox.families.stacking import *
from nntoolbox.toolbox.families.time_series import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
