"""Networks and workspaces in .mat files, and networks as stand-alone code."""

from nntoolbox.matfile.problems import Unreadable as Unreadable
from nntoolbox.matfile.reading import load
from nntoolbox.matfile.reading import variable_names as variable_names
from nntoolbox.matfile.writing import save
from nntoolbox.toolbox.training.run import Watcher

watchers: list[Watcher] = []
__all__ = ["load", "save"]
