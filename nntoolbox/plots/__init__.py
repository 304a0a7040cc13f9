"""The toolbox's figures, in matplotlib."""

from nntoolbox.toolbox.training.run import Watcher

watchers: list[Watcher] = []
__all__: list[str] = []
