"""The text of a .m or .mlx file, and errors that point into it."""

import re
from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path

from nntoolbox.errors import InvalidValueError, NNToolboxError
from nntoolbox.matlab.files.encodings import decode, likeliest_encoding
from nntoolbox.matlab.language.left_out import left_out_file
from nntoolbox.porting.parsing.live_scripts import Prose, read_live_script
from nntoolbox.runtime.advice import advise, spelled

MOST_BYTES = 20 * 2**20
_SHOWN = 160
# Outside a comment, or between quotes.
_TEXT_BEYOND_ASCII = re.compile(rb"""(?m)^[^%\r\n\x80-\xff]*+[\x80-\xff]|^[^%\r\n]*['"].*[\x80-\xff].*['"]""")


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    text: str
    path: Path | None = None
    prose: tuple[Prose, ...] = ()  # Of a live script.
    variables: Container[str] = ()  # Those that exist already, so that `x -1` is not taken for a command.

    def report(self, line: int, message: str) -> str:
        """The message, under the file's name and line number and over the line itself."""
        lines = self.text.split("\n")
        shown = lines[line - 1].strip() if 0 < line <= len(lines) else ""
        shown = "".join(each if each.isprintable() else " " for each in shown[:_SHOWN]) + " ..." * (len(shown) > _SHOWN)
        return f"{self.name}, line {line}: {message}\n    {shown}".rstrip()


class PortError(InvalidValueError):
    """A script is not valid MATLAB, or uses what cannot be ported."""


class ScriptError(NNToolboxError):
    """A script stopped with an error. The message names the .m file and line; `__cause__` is the error itself."""


def from_text(text: str, name: str = "<text>", path: Path | None = None) -> Source:
    return Source(name, re.sub("\r\n?", "\n", text), path)


def _decoded(data: bytes, path: Path) -> str:
    """The code is ASCII whatever the code page, so a doubt about the comments and strings need not stop a run."""
    way_out = spelled(matlab="give --encoding", python="give the encoding")
    if encoding := likeliest_encoding(data, path.name, way_out, advises=bool(_TEXT_BEYOND_ASCII.search(data))):
        return decode(data, encoding, path.name)
    advise(f"the encoding of {path.name} is unclear, so its text may be garbled; name it with --encoding")
    return data.decode(errors="replace")


def read_source(path: Path, encoding: str | None = None) -> Source:
    if reason := left_out_file(path):
        raise PortError(f"{path.name} {reason}")
    try:
        if path.suffix.lower() == ".mlx":
            code, prose = read_live_script(path, MOST_BYTES)
            return Source(path.name, code, path, prose)
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise InvalidValueError(f"it is larger than {MOST_BYTES // 2**20} MB; keep its data in a file of its own")
        text = decode(data, encoding) if encoding else _decoded(data, path)
    except (OSError, InvalidValueError) as problem:
        raise PortError(f"cannot read {path}: {getattr(problem, 'strerror', problem)}") from None
    return from_text(text, path.name, path)
