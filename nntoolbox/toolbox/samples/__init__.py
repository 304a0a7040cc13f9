"""Sample data: the public sets that we may ship, and what to do about the others."""

from typing import TYPE_CHECKING

from nntoolbox.toolbox.samples.datasets import *
from nntoolbox.toolbox.samples.letters import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
