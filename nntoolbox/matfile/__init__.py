"""Networks and workspaces in .mat files, and networks as stand-alone code."""

from nntoolbox.toolbox.training.run import Watcher

watchers: list[Watcher] = []
__all__: list[str] = []
