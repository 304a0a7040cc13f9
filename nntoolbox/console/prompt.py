"""The `>>` prompt. It appears before the library has loaded, so this file imports little of it."""

import contextlib
import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.shortcuts import clear

if TYPE_CHECKING:
    from nntoolbox.console.command_window import CommandWindow

_BETWEEN_EVENTS_SECONDS = 0.02
_CLC = re.compile(r"(?:^|[,;])\s*clc\s*(?:$|[,;])")


def _history() -> History:
    path = Path(os.path.expanduser("~"), ".nntoolbox_history")
    return FileHistory(path) if os.access(path if path.exists() else path.parent, os.W_OK) else InMemoryHistory()


class Prompt(Completer):
    def __init__(self, open_window: Callable[[], "CommandWindow"]) -> None:
        self._open_window = open_window
        self._opening: Future[CommandWindow] | None = None
        keys = KeyBindings()
        keys.add("enter")(self._on_enter)
        self._editor = PromptSession[str](
            ">> ",
            multiline=True,
            prompt_continuation="   ",
            history=_history(),
            enable_history_search=True,  # As in MATLAB, Up finds the lines that begin as this one does.
            completer=self,
            key_bindings=keys,
            reserve_space_for_menu=4,
        )
        self._editor.app.after_render += self._on_shown

    def _on_shown(self, application: Any) -> None:
        self._start_opening()

    def _start_opening(self) -> "Future[CommandWindow]":
        if self._opening is None:
            self._opening = ThreadPoolExecutor(1).submit(self._open_window)
        return self._opening

    def _is_open(self) -> bool:
        return self._opening is not None and self._opening.done()

    @property
    def window(self) -> "CommandWindow":
        """Read this before importing more, since it waits for the other thread's imports."""
        return self._start_opening().result()

    def get_completions(self, document: Document, complete_event: Any) -> Iterator[Completion]:
        window = self.window
        from nntoolbox.console.completion import completions

        word, names = completions(window, document.text_before_cursor)
        return (Completion(name, -len(word)) for name in names)

    def _on_enter(self, event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if buffer.complete_state and buffer.complete_state.current_completion:
            buffer.complete_state = None  # Enter takes the choice from the menu.
        elif self.window.is_unfinished(buffer.text):
            buffer.insert_text("\n")
        else:
            buffer.validate_and_handle()

    def _tend_windows(self, context: Any) -> None:
        """While the person thinks, figures can be moved, zoomed and closed."""
        while self._is_open() and not context.input_is_ready() and self.window.tend_figures():
            time.sleep(_BETWEEN_EVENTS_SECONDS)

    def _start_line(self) -> None:
        """After output with no line break, these spaces wrap, and so the prompt cannot overwrite it."""
        width = self._editor.output.get_size().columns - (sys.platform == "win32")
        print(" " * width, end="\r", flush=True)

    def _answer(self, code: str | Path) -> None:
        try:
            self.window.answer(code)
        except KeyboardInterrupt:
            print("\nInterrupted. The variables are kept.", file=sys.stderr)
        self.window.show_figures()

    def converse(self, script: Path | None = None) -> None:
        """Run the script, if there is one, and then each line until `exit`, `quit` or Ctrl-D."""
        if script:
            self._answer(script)
        with contextlib.suppress(EOFError):
            while not self._is_open() or self.window.exit_status is None:
                with contextlib.suppress(KeyboardInterrupt):
                    self._start_line()
                    text = self._editor.prompt(inputhook=self._tend_windows)
                    if _CLC.search(text):
                        clear()
                    self._answer(text)
        self.window.drop_figures()
