"""Networks and workspaces in .mat files."""

from nntoolbox.matfile.checkpoints import CHECKPOINTS
from nntoolbox.matfile.problems import Unreadable as Unreadable
from nntoolbox.matfile.reading import load
from nntoolbox.matfile.reading import variable_names as variable_names
from nntoolbox.matfile.writing import save

watchers = [CHECKPOINTS]
__all__ = ["load", "save"]
