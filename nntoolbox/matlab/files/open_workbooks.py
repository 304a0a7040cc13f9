"""Workbooks that a script writes again and again, which stay in memory so that each row does not rewrite them all.

Changes that follow closely on a save wait. They are saved before anything else touches the file, when the run ends or
fails, and otherwise after a moment, in case the process is killed.
"""

import contextlib
import contextvars
import os
import threading
import time
from pathlib import Path
from typing import Any

from nntoolbox.errors import NNToolboxError
from nntoolbox.matlab.files.cell_ranges import Block
from nntoolbox.matlab.files.workbook_writing import Change, apply, changed_book, save_book, write_change
from nntoolbox.runtime.state import current_runtime

_MOST_OPEN = 16
_PATIENCE = 4  # Changes wait this many times as long as the last save took, so saving takes a fifth of the time.
_SHORTEST_TIMER = 1.0  # Seconds.


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = os.stat(path)
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns


class _OpenWorkbook:
    def __init__(self, path: Path, book: Any, started: float, lock: Any) -> None:
        self.path, self.book, self.lock = path, book, lock
        self.unsaved: list[Change] = []
        self.timer: threading.Timer | None = None
        self._note_saved(started)

    def _note_saved(self, started: float) -> None:
        self.stamp, self.wait = _stamp(self.path), _PATIENCE * (time.monotonic() - started)
        self.due = time.monotonic() + self.wait

    def is_current(self) -> bool:
        """Whether `book` is the file with the unsaved changes: nobody else wrote it, and no change failed halfway."""
        return self.book is not None and self.stamp == _stamp(self.path)

    def change(self, change: Change) -> None:
        book, self.book = self.book, None
        apply(book, change)
        self.book = book
        self.unsaved.append(change)
        current_runtime().unsaved[self.path.name.casefold()] = self.save
        if time.monotonic() >= self.due:
            self.save()
        elif self.timer is None:
            delay = max(self.wait, _SHORTEST_TIMER)
            self.timer = threading.Timer(delay, contextvars.copy_context().run, [self._save_if_possible])
            self.timer.start()

    def _save_if_possible(self) -> None:
        with contextlib.suppress(NNToolboxError):  # The next use of the file, or the end of the run, reports it.
            self.save()

    def save(self) -> None:
        with self.lock:
            if self.timer:
                self.timer.cancel()
            changes, self.unsaved, self.timer, started = self.unsaved, [], None, time.monotonic()
            if not changes:  # Also while it is being saved.
                return
            try:
                if not self.is_current():
                    self.book = changed_book(self.path, changes)
                save_book(self.path, self.book)
            except BaseException:
                self.unsaved = changes
                raise
            self._note_saved(started)
            current_runtime().unsaved.pop(self.path.name.casefold(), None)


class _OpenWorkbooks:
    def __init__(self) -> None:
        self.by_name: dict[str, _OpenWorkbook] = {}
        self.lock = threading.RLock()

    def write(self, path: Path, change: Change, keeps_sheet1: bool) -> None:
        name = path.name.casefold()
        with self.lock:
            known = self.by_name.get(name)
            if known and known.path == path and change.mode != "replacefile" and known.is_current():
                known.change(change)
                return
            if known or len(self.by_name) >= _MOST_OPEN:
                self._put_away(name if known else next(iter(self.by_name)))
            started = time.monotonic()
            self.by_name[name] = _OpenWorkbook(path, write_change(path, change, keeps_sheet1), started, self.lock)

    def _put_away(self, name: str) -> None:
        self.by_name[name].save()
        del self.by_name[name]

    def close(self) -> None:
        with contextlib.ExitStack() as stack:
            for name in self.by_name:
                stack.callback(self._put_away, name)


def write_sheet(
    path: Path, rows: list[list[Any]], sheet: Any, block: Block, mode: str = "inplace", *, keeps_sheet1: bool = False
) -> None:
    """Other sheets and cells are kept. `mode` is inplace, append, overwritesheet or replacefile.

    A new workbook has only the sheet that is named, unless it `keeps_sheet1` before it, as Excel does for xlswrite.
    """
    runtime, change = current_runtime(), Change(rows, sheet, block, mode)
    if runtime.speaks_matlab and runtime.copies is None:
        runtime.part(_OpenWorkbooks).write(path, change, keeps_sheet1)
    else:  # A Python program can read the file by means that we do not see.
        write_change(path, change, keeps_sheet1)
