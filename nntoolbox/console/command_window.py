"""`CommandWindow`: a run that a person feeds, a line or a cell at a time."""

import tempfile
import warnings
from pathlib import Path
from typing import Any

from nntoolbox.console.blocks import split_functions
from nntoolbox.console.messages import show_warning
from nntoolbox.porting.parsing.parser import parse
from nntoolbox.porting.parsing.source import PortError, from_text
from nntoolbox.porting.running.scripts import Run
from nntoolbox.runtime.advice import Warnings
from nntoolbox.runtime.saving import replacing

TYPED = "<typed>"


class TypedFunctions:
    """They are files in a temporary folder on the path, so that `feval`, `help` and errors treat them as any other."""

    def __init__(self) -> None:
        self._temporary = tempfile.TemporaryDirectory(prefix="nntoolbox-functions-")
        self.folder = Path(self._temporary.name)

    def close(self) -> None:
        self._temporary.cleanup()


class CommandWindow(Run):
    def enter(self, text: str) -> None:
        """Run the text. Its functions stay defined, and its warnings show even if an earlier line gave them."""
        self.runtime.part(Warnings).shown.clear()
        with self.runtime.active(), warnings.catch_warnings():
            warnings.showwarning = show_warning
            if "function" in text and parse(from_text(text, TYPED)).functions:
                text, functions = split_functions(text)
                for name, definition in functions.items():
                    self._define(name, definition)
            self.text(text, TYPED)

    def _define(self, name: str, definition: str) -> None:
        if (self.runtime.folder / f"{name}.m").exists():
            raise PortError(f"{name}.m in the current folder would hide this function; rename one of the two")
        folder = self.runtime.part(TypedFunctions).folder
        with replacing(folder / f"{name}.m") as scratch:
            scratch.write_text(definition, encoding=self.encoding or "utf-8-sig")
        self.runtime.search_path[:] = dict.fromkeys([folder, *self.runtime.search_path])


def error_text(problem: Any, text: str) -> str:
    """The message, without the place where that can only be the one line just typed."""
    message = str(problem)
    if "\n" in text.strip():
        return message.replace(f"{TYPED}, line", "line")
    lines = message.split("\n")
    for at in reversed([at for at, line in enumerate(lines) if line.startswith(f"{TYPED}, line")]):
        said = lines[at].partition(": ")[2]
        lines[at] = "" if said == "called from here" else said
    return "\n".join(line for line in lines if line and line != f"    {text.strip()}")
