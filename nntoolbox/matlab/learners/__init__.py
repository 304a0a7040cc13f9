"""The models that a network is compared with."""

from typing import TYPE_CHECKING

from nntoolbox.matlab.learners.classperf import *
from nntoolbox.matlab.learners.clustering import *
from nntoolbox.matlab.learners.linear_models import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
