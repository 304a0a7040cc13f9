"""What stands in for MATLAB's training window: a bar while a run is long, and its facts when it stops."""

import sys
from math import inf, isfinite, isnan
from time import monotonic
from typing import Any

from nntoolbox.engine.loop import Epoch, History, Listener
from nntoolbox.runtime.state import current_runtime
from nntoolbox.toolbox.net.network import Network
from nntoolbox.toolbox.training.stops import stop_text

PATIENCE_SECONDS = 0.5
MOST_IN_A_ROW = 3
_ROW_GAP_SECONDS = 3  # A training that starts sooner after the last is taken for a loop's.


def _in_notebook() -> bool:
    return "ipykernel" in type(sys.stderr).__module__


def is_watched() -> bool:
    """Whether stderr is a terminal or a notebook."""
    return sys.stderr is not None and (sys.stderr.isatty() or _in_notebook())


def bar_for(net: Network) -> Listener | None:
    wanted = net.settings.trainParam.get("showWindow", True) and not net.era.logs_by_default
    return _Window(net) if wanted and is_watched() else None


class Summaries:
    """Counts the trainings that follow each other with no person in between, so that a loop cannot flood the screen."""

    def __init__(self) -> None:
        self.in_a_row = 0
        self.last_stop = -inf
        self._cell: int | None = None

    def start_afresh(self) -> None:
        self.in_a_row = 0

    def count_start(self) -> None:
        shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
        cell = getattr(shell, "execution_count", None)
        if cell != self._cell or monotonic() - self.last_stop > _ROW_GAP_SECONDS:
            self.start_afresh()
        self._cell, self.in_a_row = cell, self.in_a_row + 1


def _tell(text: str) -> None:
    if _in_notebook():  # There, stderr is red.
        sys.modules["IPython.display"].display({"text/plain": text}, raw=True)
    else:
        print(text, file=sys.stderr)


class _Window(Listener):
    def __init__(self, net: Network) -> None:
        self._settings, self._era = net.settings, net.era
        self._bar: Any = None
        self._summaries = current_runtime().part(Summaries)
        self._summaries.count_start()

    def _facts(self, epoch: Epoch) -> str:
        facts = {self._settings.performFcn or "performance": epoch.performance, "gradient": epoch.gradient}
        facts |= {name: epoch.states[name] for name in ("mu", "lr") if name in epoch.states}
        texts = [f"{name} {value:.3g}" for name, value in facts.items() if not isnan(value)]
        most_failures = self._settings.trainParam.get("max_fail", 0)
        if not isnan(epoch.validation) and 0 < most_failures < inf:
            texts.append(f"validation checks {epoch.failures}/{most_failures:g}")
        return ", ".join(texts)

    def on_epoch(self, history: History) -> None:
        epoch = history.epochs[-1]
        if epoch.seconds < PATIENCE_SECONDS:
            return
        if self._bar is None:
            from tqdm import tqdm

            self._bar = tqdm(
                desc=self._settings.trainFcn,
                total=self._settings.trainParam.get("epochs", inf),
                initial=epoch.number,
                postfix=self._facts(epoch),
                leave=False,
                bar_format="{desc}: epoch {n_fmt}/{total_fmt}{postfix} |{bar}| {elapsed}",
            )
        self._bar.set_postfix_str(self._facts(epoch), refresh=False)
        self._bar.update(epoch.number - self._bar.n)

    def on_stop(self, history: History) -> None:
        if self._bar is not None:
            self._bar.close()
        self._summaries.last_stop = monotonic()
        if self._summaries.in_a_row <= MOST_IN_A_ROW:
            _tell(self._summary(history))
        elif self._summaries.in_a_row == MOST_IN_A_ROW + 1:
            _tell("Further trainings in this row are not summed up; each one's record is in [net, tr] = train(...).")

    def _summary(self, history: History) -> str:
        assert history.stop
        last, most = history.epochs[-1], self._settings.trainParam.get("epochs", inf)
        reason = stop_text(history.stop, self._era).removeprefix("Training finished: ").partition(",")[0].rstrip(".")
        limit = f"/{most:.0f}" if isfinite(most) else ""
        kept = f" Keeping epoch {history.best[0]}." if history.best[0] != last.number else ""
        heading = f"{self._settings.trainFcn}: {reason} at epoch {last.number}{limit} ({last.seconds:.2f} s).{kept}"
        return f"{heading}\n  {self._facts(last)}".rstrip()
