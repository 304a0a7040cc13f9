"""`train`: from a call to a problem for the engine, and from its history to `tr` and the log."""

from typing import TYPE_CHECKING

from nntoolbox.toolbox.training.adapt import *
from nntoolbox.toolbox.training.by_name import *
from nntoolbox.toolbox.training.derivatives import *
from nntoolbox.toolbox.training.train import *
from nntoolbox.values.builtin import gathered_names

if not TYPE_CHECKING:
    __all__ = gathered_names(__name__)
