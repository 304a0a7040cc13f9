"""Base MATLAB, for ported scripts and for use by hand."""

from typing import TYPE_CHECKING

from nntoolbox.matlab.arrays import *
from nntoolbox.matlab.characters import *
from nntoolbox.matlab.containers import *
from nntoolbox.matlab.dates import *
from nntoolbox.matlab.environment import *
from nntoolbox.matlab.files import *
from nntoolbox.matlab.graphics import *
from nntoolbox.matlab.images import *
from nntoolbox.matlab.language import *
from nntoolbox.matlab.learners import *
from nntoolbox.matlab.linear_algebra import *
from nntoolbox.matlab.mathematics import *
from nntoolbox.matlab.optimisation import *
from nntoolbox.matlab.signals import *
from nntoolbox.matlab.statistics import *
from nntoolbox.matlab.third_party import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
