"""`diary`: a copy of the output in a file."""

import sys
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from nntoolbox.matlab.files.file_names import native
from nntoolbox.runtime.saving import open_in_place
from nntoolbox.runtime.state import current_runtime, in_current_folder
from nntoolbox.values.builtin import builtin

__all__ = ["diary"]


class _Copying:
    """Standard output, which also gives each text to the diary of the run that prints it."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream
        self.diaries: set[Diary] = set()  # Runs in other threads share standard output.

    def write(self, text: str) -> int:
        if (own := current_runtime().part(Diary)) in self.diaries and own.file:
            own.file.write(text.encode("utf-8", "backslashreplace"))
            own.file.flush()
        return self.stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


class Diary:
    def __init__(self) -> None:
        self.path = Path("diary")
        self.file: BinaryIO | None = None
        self._output: _Copying | None = None

    def open(self, path: Path) -> None:
        file = open_in_place(path, "ab")
        self.close()
        self.path, self.file = in_current_folder(path), file
        self._output = sys.stdout if isinstance(sys.stdout, _Copying) else _Copying(sys.stdout)
        self._output.diaries.add(self)
        sys.stdout = self._output

    def close(self) -> None:
        if self.file and self._output:
            self._output.diaries.discard(self)
            if sys.stdout is self._output and not self._output.diaries:
                sys.stdout = self._output.stream
            self.file.close()
            self.file = None


@builtin(effects=["writes"])
def diary(file: Any = None) -> None:
    """diary(file), diary('off'), diary('on'), diary: add all that is printed to a file, in UTF-8, until the run ends.

    Alone, it switches between on and off. The file is 'diary' until one is named. Warnings and errors are not copied.
    """
    state = current_runtime().part(Diary)
    word = ("off" if state.file else "on") if file is None else file.lower() if isinstance(file, str) else ""
    if word == "off":
        state.close()
    else:
        state.open(state.path if word == "on" else native(file))
