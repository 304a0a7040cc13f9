"""What Tab offers: names, fields and files."""

import contextlib
import os
import re
from collections.abc import Iterable
from typing import Any

from nntoolbox.errors import NNToolboxError
from nntoolbox.matlab.language.function_handles import KEYWORDS
from nntoolbox.matlab.language.lookup import function_named, library
from nntoolbox.porting.running.scripts import Run
from nntoolbox.runtime.state import in_current_folder

_TAKES_FILE = re.compile(r"(?:^|[,;])\s*(?:cd|load|save|run|type|ls|dir|addpath|rmpath|delete|diary)\s+([^\s'\"(=]*)$")
# A quote after a value transposes it, and opens no text.
_OPEN_TEXT = re.compile(r"""(?:[\w)\]}.]'+|'(?:[^']|'')*+'|"[^"]*"|[^'"%])*+['"](.*)""")
_STEP = re.compile(r"\.[A-Za-z]\w*|\{[\d, ]+\}|\([\d, ]+\)")
_FIELD = re.compile(rf"(?<![\w.])([A-Za-z]\w*)((?:{_STEP.pattern})*)\.(\w*)$")
_NAME = re.compile(r"[A-Za-z]\w*$", re.ASCII)


def completions(run: Run, before: str) -> tuple[str, list[str]]:
    """The unfinished word that ends the text `before` the cursor, and what may replace it."""
    line = before.rpartition("\n")[2]
    with run.runtime.active():
        if match := _OPEN_TEXT.fullmatch(line) or _TAKES_FILE.search(line):
            word = re.split(r"[/\\]", match[1])[-1]
            names = _files(match[1].removesuffix(word))
        elif match := _FIELD.search(line):
            word, names = match[3], _fields_along(run.variables.get(match[1]), _STEP.findall(match[2]))
        elif match := _NAME.search(line):
            word, names = match[0], [*run.variables, *KEYWORDS, *library(), *_code_files(run)]
        else:
            return "", []
    return word, sorted({name for name in names if name.lower().startswith(word.lower())}, key=str.lower)


def _files(folder: str) -> Iterable[str]:
    try:
        with os.scandir(in_current_folder(os.path.expanduser(folder))) as entries:
            return [each.name + ("/" if each.is_dir() else "") for each in entries if not each.name.startswith(".")]
    except (OSError, ValueError):
        return []


def _code_files(run: Run) -> Iterable[str]:
    names = [name for folder in (run.runtime.folder, *run.runtime.search_path) for name in _files(str(folder))]
    return [stem for stem, ending in map(os.path.splitext, names) if ending in (".m", ".mlx") and stem.isidentifier()]


def _fields(value: Any) -> list[str]:
    with contextlib.suppress(NNToolboxError):
        return list(function_named("fieldnames")(value))
    return []


def _fields_along(value: Any, steps: list[str]) -> list[str]:
    """The fields of `value.a{1}.b`. It follows only fields and subscripts, so that Tab calls nothing."""
    for step in steps:
        if value is None or (step[1:] not in _fields(value) if step[0] == "." else callable(value)):
            return []
        try:
            value = function_named("eval")(f"x{step}", workspace={"x": value})
        except Exception:  # As with a subscript that is out of range.
            return []
    return [] if value is None else _fields(value)
