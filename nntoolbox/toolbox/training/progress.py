"""The progress bar that stands in for MATLAB's training window."""

import sys
from math import inf, isnan
from typing import Any

from nntoolbox.engine.loop import History, Listener
from nntoolbox.toolbox.net.network import Network

PATIENCE_SECONDS = 0.5


def is_watched() -> bool:
    """Whether stderr is a terminal or a notebook."""
    return sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in type(sys.stderr).__module__)


def bar_for(net: Network) -> Listener | None:
    wanted = net.settings.trainParam.get("showWindow", True) and not net.era.logs_by_default
    return _Bar(net) if wanted and is_watched() else None


class _Bar(Listener):
    def __init__(self, net: Network) -> None:
        self._settings = net.settings
        self._bar: Any = None

    def on_epoch(self, history: History) -> None:
        epoch = history.epochs[-1]
        if epoch.seconds < PATIENCE_SECONDS:
            return
        if self._bar is None:
            from tqdm import tqdm

            total = self._settings.trainParam.get("epochs", inf)
            self._bar = tqdm(
                desc=self._settings.trainFcn, total=total, initial=epoch.number, unit=" epochs", leave=False
            )
        if not isnan(epoch.performance):
            self._bar.set_postfix_str(f"{self._settings.performFcn} {epoch.performance:.4g}", refresh=False)
        self._bar.update(epoch.number - self._bar.n)

    def on_stop(self, history: History) -> None:
        if self._bar is not None:
            self._bar.close()
