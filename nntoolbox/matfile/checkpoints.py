"""`train`'s options 'CheckpointFile' and 'CheckpointDelay'."""

import time
from pathlib import Path

from nntoolbox.engine.loop import History, Listener
from nntoolbox.errors import FileAccessError
from nntoolbox.matfile.paths import as_path
from nntoolbox.matfile.writing import save
from nntoolbox.runtime.advice import advise
from nntoolbox.toolbox.catalog.parameters import NOT_NEGATIVE
from nntoolbox.toolbox.training.train import Run, Watcher
from nntoolbox.values.arrays import is_empty
from nntoolbox.values.console import escape_unprintable


class _Checkpoints(Listener):
    """Saves the best net and its record at the start, at the end, and at most every `delay` seconds between."""

    def __init__(self, run: Run, path: Path, delay: float) -> None:
        self._run, self._path, self._delay = run, path, delay
        self._count, self._due = 0, 0.0

    def on_epoch(self, history: History) -> None:
        if not self._count:
            self._write("First")
        elif not history.stop and time.monotonic() >= self._due:
            self._write("Write")

    def on_stop(self, history: History) -> None:
        if self._count:
            self._write("Final")

    def _write(self, label: str) -> None:
        now, number = time.localtime(), self._count + 1
        checkpoint = {
            "file": str(self._path),
            "time": list(now[:6]),
            "number": number,
            "net": self._run.best_net(),
            "tr": self._run.record(),
        }
        try:
            save(self._path, checkpoint=checkpoint)
        except FileAccessError as error:
            # A wrong path should show at once, but a disk that fills up later must not cost the run.
            if not self._count:
                raise
            advise(f"a checkpoint was missed, and training goes on: {error}")
        else:
            self._count = number
            escape_unprintable()
            print(f"{time.strftime('%d-%b-%Y %H:%M:%S', now)} {label} Checkpoint #{number}: {self._path}")
        self._due = time.monotonic() + self._delay


def _checkpoints(run: Run) -> Listener | None:
    delay = NOT_NEGATIVE(run.options.get("CheckpointDelay", 60), "CheckpointDelay")
    file = run.options.get("CheckpointFile")
    return None if is_empty(file) else _Checkpoints(run, as_path(file, ".mat"), delay)


CHECKPOINTS = Watcher(("CheckpointFile", "CheckpointDelay"), _checkpoints)
