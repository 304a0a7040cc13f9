"""`help`, `doc` and `lookfor`: the library's docstrings, and the comments of the user's own files."""

import re
import textwrap
from collections.abc import Iterator
from inspect import getdoc
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import Any

from nntoolbox.errors import InvalidValueError, NNToolboxError, near_miss
from nntoolbox.matlab.environment.help_examples import as_matlab
from nntoolbox.matlab.environment.help_topics import OVERVIEW, TOPICS
from nntoolbox.matlab.files.encodings import decode
from nntoolbox.matlab.files.file_names import find
from nntoolbox.matlab.language.left_out import left_out
from nntoolbox.matlab.language.lookup import library, library_function
from nntoolbox.runtime.state import current_runtime
from nntoolbox.values.builtin import builtin, declaration
from nntoolbox.values.texts import one_text

__all__ = ["doc", "help", "lookfor"]

_WIDTH = 80
_PURPOSE_WIDTH = 72
_HEADING = re.compile(r"^(\w[\w ]*)\n-{3,}\n", re.MULTILINE)
_HEADINGS = {"Parameters": "Inputs", "Returns": "Outputs"}


def _filled(text: str, indent: str = "", later: str | None = None) -> str:
    return textwrap.fill(
        " ".join(text.split()), _WIDTH, initial_indent=indent, subsequent_indent=later or indent, break_on_hyphens=False
    )


def _prose(text: str, indent: str) -> str:
    """Paragraphs at the terminal's width. One with a layout of its own is left so."""
    return "\n\n".join(
        textwrap.indent(each, indent) if re.search(r"^(?: |\||- )", each, re.MULTILINE) else _filled(each, indent)
        for each in text.strip("\n").split("\n\n")
    )


def _entries(text: str) -> str:
    """Each name on its line, with what is said of it below."""
    entries = (each.partition("\n") for each in re.split(r"\n+(?=\S)", text.strip()))
    parts = (part for name, _, said in entries for part in (_filled(name, " " * 4, " " * 6), _filled(said, " " * 8)))
    return "\n".join(filter(None, parts))


def _section(heading: str, text: str) -> str:
    if heading == "See Also":
        return _filled(f"See also {text}", "  ")
    if heading == "Examples":
        lines = as_matlab(text)
        return "\n    ".join(["  Example", *lines]) if lines else ""
    body = _prose(text, " " * 4) if heading == "Notes" else _entries(text)
    return f"  {_HEADINGS.get(heading, heading)}\n{body}"


def _library_page(function: Any) -> str:
    opening, *rest = _HEADING.split(getdoc(function) or "")
    opening, mark, example = opening.partition(">>>")
    sections = dict(zip(rest[::2], rest[1::2])) | ({"Examples": mark + example} if mark else {})
    parts = [_prose(opening, "  "), *map(_section, sections, sections.values())]
    return "\n\n".join(filter(None, parts)).replace("`", "")


def _comment_block(path: Path) -> list[str]:
    """The comments that open a file, or else those right under its first function's name."""
    text = re.sub(r"\.\.\..*\n(?![ \t]*%)", "", decode(path.read_bytes(), name=path.name, advises=False))
    lines = dropwhile(lambda line: not line, map(str.strip, text.splitlines()))
    first = next(lines, "")
    if re.match(r"function\b", first):
        first = next(dropwhile(lambda line: not line, lines), "")
    if first == "%{":
        return [f" {line}" for line in takewhile(lambda line: line != "%}", lines)]
    return [line.lstrip("%") for line in takewhile(lambda line: line.startswith("%"), [first, *lines])]


def help_page(topic: str) -> str | None:
    """A user's file hides the library's function of that name, as it does in a call."""
    if (path := find(topic, ".m")) and path.suffix.lower() == ".m":
        return "\n".join(f" {line}" for line in _comment_block(path)) or f"{path.name} has no comments at its top."
    if topic in TOPICS:
        return TOPICS[topic]
    name = topic if topic in library() else next((each for each in library() if each.lower() == topic.lower()), "")
    return _library_page(library_function(name)) if name else None


@builtin(effects=["reads"], outputs="several")
def help(topic: Any = "", *, nargout: int = 1) -> tuple[Any, ...]:
    """help name, doc name, text = help(name): what a function does, or the comments at the top of your own file.

    Alone, it says where to begin.
    """
    name = one_text(topic, "the topic").strip()
    page = help_page(name) if name else OVERVIEW
    if nargout:
        return (f"{page}\n" if page else "",)
    print(f"{page}\n" if page else left_out(name) or f"{name} not found.{near_miss(name, library())}")
    return ()


@builtin(effects=["reads"])
def doc(topic: Any = "") -> None:
    """doc name: the same page as help name."""
    help(topic, nargout=0)


def _descriptions() -> Iterator[tuple[str, str]]:
    """Each name with its whole help: first the user's files, and then the library."""
    runtime = current_runtime()
    for folder in dict.fromkeys([runtime.folder, *runtime.search_path]):
        for path in sorted(folder.glob("*.m")):
            try:
                yield path.stem, "\n\n".join(_comment_block(path))
            except (NNToolboxError, OSError):
                yield path.stem, ""
    for name in sorted(library(), key=str.lower):
        if declaration(function := library_function(name)):
            yield name, (getdoc(function) or "").partition(">>>")[0]


@builtin(effects=["reads"])
def lookfor(*words: Any) -> None:
    """lookfor word: the functions with that word in their name or their summary. With -all, anywhere in their help."""
    texts = [one_text(each, "the word") for each in words]
    wanted = " ".join(each for each in texts if each != "-all").casefold()
    if not wanted:
        raise InvalidValueError("lookfor needs a word to look for, as in: lookfor perceptron")
    found = []
    for name, text in _descriptions():
        summary = " ".join(text.partition("\n\n")[0].split())
        if wanted in f"{name} {' '.join(text.split()) if '-all' in texts else summary}".casefold():
            purpose = summary.partition("): ")[2] or summary
            found.append(f"{name:<20} - {purpose[:_PURPOSE_WIDTH]}{' ...' if purpose[_PURPOSE_WIDTH:] else ''}")
    print("\n".join(found) or f"{wanted} not found. To search the whole of each help: lookfor {wanted} -all")
