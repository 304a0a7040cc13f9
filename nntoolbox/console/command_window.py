"""`CommandWindow`: a run that a person feeds, a line or a cell at a time."""

import re
import sys
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path

from nntoolbox.console.blocks import is_unfinished, split_functions
from nntoolbox.console.messages import show_warning
from nntoolbox.console.showing import close_all, show_at_terminal, tend_windows
from nntoolbox.matlab.files.encodings import decode
from nntoolbox.plots.figures import screen
from nntoolbox.porting.parsing.parser import parse
from nntoolbox.porting.parsing.source import PortError, Source, from_text
from nntoolbox.porting.running.locating import explained
from nntoolbox.porting.running.scripts import Run
from nntoolbox.runtime.advice import Warnings
from nntoolbox.runtime.saving import replacing
from nntoolbox.toolbox.training.progress import Summaries

_MAY_FINISH = re.compile(r"end|[\]})]")
_UNDECODED = re.compile("[\udc80-\udcff]")


class _Typed(Source):
    def report(self, line: int, message: str) -> str:
        """The place needs no telling where it can only be the one line just typed."""
        if "\n" in self.text.strip():
            return super().report(line, message).removeprefix(f"{self.name}, ")
        return "" if message == "called from here" else message


class TypedFunctions:
    """They are files in a temporary folder on the path, so that `feval`, `help` and errors treat them as any other."""

    def __init__(self) -> None:
        self._temporary = tempfile.TemporaryDirectory(prefix="nntoolbox-functions-")
        self.folder = Path(self._temporary.name)

    def close(self) -> None:
        self._temporary.cleanup()


class CommandWindow(Run):
    keeps_answer = True
    is_unfinished = staticmethod(is_unfinished)

    def enter(self, text: str) -> None:
        """Run the text. Its functions stay defined, and its warnings show even if an earlier line gave them."""
        self.runtime.part(Warnings).shown.clear()
        self.runtime.part(Summaries).start_afresh()
        with self.runtime.active(), warnings.catch_warnings():
            warnings.showwarning = show_warning
            if "function" in text and parse(self._source(text)).functions:
                text, functions = split_functions(text)
                for name, definition in functions.items():
                    self._define(name, definition)
            self.execute(self._source(text))

    def _source(self, text: str) -> Source:
        return _Typed("<typed>", from_text(text).text, variables=self.variables.keys())

    def _define(self, name: str, definition: str) -> None:
        if (self.runtime.folder / f"{name}.m").exists():
            raise PortError(f"{name}.m in the current folder would hide this function; rename one of the two")
        folder = self.runtime.part(TypedFunctions).folder
        with replacing(folder / f"{name}.m") as scratch:
            scratch.write_text(definition, encoding=self.encoding or "utf-8-sig")
        self.runtime.search_path[:] = dict.fromkeys([folder, *self.runtime.search_path])

    def answer(self, code: str | Path) -> bool:
        """Run a text or a script, and print its error if it has one. Says whether it went well."""
        try:
            if isinstance(code, str):
                self.enter(code)
            else:
                self.script(code)
        except Exception as problem:  # Even a fault of ours must not cost the workspace.
            if isinstance(problem.__cause__ or problem, BrokenPipeError):
                raise
            print(f"Error: {explained(problem)}".rstrip(), file=sys.stderr)
            return False
        return True

    def answer_piped(self) -> bool:
        """Run standard input as if it were typed, going on after an error. Says whether there was none."""
        is_well = True
        for text in self._piped_statements():
            is_well &= self.answer(text)
            if self.exit_status is not None:
                break
        return is_well

    def _piped_statements(self) -> Iterator[str]:
        lines: list[str] = []
        for line in sys.stdin:
            if _UNDECODED.search(line):
                line = decode(line.encode(sys.stdin.encoding, "surrogateescape"), self.encoding, "the input")
            # A long block is not read again for each of its lines.
            may_finish = not lines or "..." in lines[-1] or _MAY_FINISH.search(line)
            lines.append(line.rstrip("\r\n"))
            if may_finish and not is_unfinished(text := "\n".join(lines)):
                lines = []
                yield text
        if lines:
            yield "\n".join(lines)

    def show_figures(self) -> None:
        try:
            with self.runtime.active():
                show_at_terminal()
        except Exception as problem:  # A figure that cannot be drawn must not cost the workspace.
            print(f"Error: a figure cannot be shown: {problem}", file=sys.stderr)

    def drop_figures(self) -> None:
        """On leaving the prompt: they have been seen, or saved, already. Those for `--figures` are left to it."""
        with self.runtime.active():
            if not screen().before_discard:
                close_all()

    def tend_figures(self) -> bool:
        with self.runtime.active():
            return tend_windows()
