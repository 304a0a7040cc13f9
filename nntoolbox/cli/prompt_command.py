"""What bare `nntoolbox`, `-e` and `run -i` do."""

import gc
import io
import sys
from argparse import Namespace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from nntoolbox import __version__
from nntoolbox.runtime.state import current_runtime, in_current_folder

if TYPE_CHECKING:
    from nntoolbox.console.command_window import CommandWindow


def load_library(options: Namespace) -> None:
    """The collector would walk the library again and again, as it loads and afterwards, to find no garbage."""
    if options.owns_process:
        gc.disable()
        import_module("nntoolbox.porting")
        gc.freeze()
        gc.enable()


def _is_typed() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _answer_piped(window: "CommandWindow") -> int:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="surrogateescape")
    is_well = window.exit_status is not None or window.answer_piped()
    return int(not is_well) if window.exit_status is None else window.exit_status


def prompt(options: Namespace) -> int:
    def open_window() -> "CommandWindow":
        load_library(options)
        from nntoolbox.console.command_window import CommandWindow

        return CommandWindow(current_runtime().folder)

    if options.text is not None:
        with open_window() as window:
            return (window.exit_status or 0) if window.answer(options.text) else 1
    if not _is_typed():
        with open_window() as window:
            return _answer_piped(window)
    from nntoolbox.console.prompt import Prompt

    print(f"nntoolbox {__version__}. Type help to begin, and exit to leave.")
    typed = Prompt(open_window)
    try:
        typed.converse()
    finally:
        typed.window.close()
    return typed.window.exit_status or 0


def stay_after(window: "CommandWindow", script: Path, options: Namespace) -> int:
    """Run the script, and go on in its workspace however it ends."""
    if not _is_typed():
        is_well = window.answer(script)
        return _answer_piped(window) or int(not is_well)
    from nntoolbox.console.prompt import Prompt
    from nntoolbox.console.showing import Snapshots

    window.runtime.part(Snapshots).folder = in_current_folder(options.figures) if options.figures else None
    Prompt(lambda: window).converse(script)
    return window.exit_status or 0
