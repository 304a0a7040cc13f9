"""A live script: a zip whose matlab/document.xml has paragraphs of code and of prose."""

import re
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from nntoolbox.errors import InvalidValueError

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_HEADINGS = {"title": "# ", "heading": "## ", "heading2": "### ", "heading3": "#### "}
_MARKS = {"rFonts": "`", "i": "*", "b": "**"}
_MARKDOWN = re.compile(r"[\\`*_$<\[\]#]")


class Prose(NamedTuple):
    """A paragraph in Markdown or, with no text, a section break. Only code has line numbers, as in MATLAB."""

    before_line: int
    text: str


def _attribute(element: Element | None, name: str) -> str:
    return "" if element is None else element.get(_WORD + name, "")


def _plain(element: Element) -> str:
    return "".join(each.text or "" for each in element.iter(f"{_WORD}t"))


def _styled(run: Element) -> str:
    text = _plain(run)
    marks = [mark for tag, mark in _MARKS.items() if run.find(f"{_WORD}rPr/{_WORD}{tag}") is not None]
    words = text.strip() if "`" in marks else _MARKDOWN.sub(r"\\\g<0>", text.strip())
    for mark in marks:
        words = f"{mark}{words}{mark}"
    return text.replace(text.strip(), words, 1) if text.strip() else text


def _markdown(part: Element) -> str:
    if part.tag == f"{_WORD}r":
        return _styled(part)
    if _attribute(part, "element") == "equation":
        return f"${_plain(part).strip()}$"
    text = "".join(map(_styled, part.iter(f"{_WORD}r")))
    return f"[{text}]({address})" if (address := _attribute(part, "docLocation")) else text


def _document(path: Path, most_bytes: int) -> Element:
    try:
        with zipfile.ZipFile(path) as archive, archive.open("matlab/document.xml") as file:
            data = file.read(most_bytes + 1)
        if len(data) > most_bytes:
            raise InvalidValueError(f"its text is larger than {most_bytes // 2**20} MB")
        return ElementTree.fromstring(data)
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ElementTree.ParseError):
        raise InvalidValueError("it is damaged, or is not a live script") from None


def read_live_script(path: Path, most_bytes: int) -> tuple[str, tuple[Prose, ...]]:
    """Its code, and the prose between."""
    lines: list[str] = []
    prose = []
    for paragraph in _document(path, most_bytes).iter(f"{_WORD}p"):
        style = _attribute(paragraph.find(f".//{_WORD}pStyle"), "val")
        if style == "code":
            lines += _plain(paragraph).split("\n")
        elif text := " ".join("".join(map(_markdown, paragraph)).split()):
            is_item = paragraph.find(f".//{_WORD}numPr") is not None
            prose.append(Prose(len(lines) + 1, ("- " if is_item else _HEADINGS.get(style, "")) + text))
        if paragraph.find(f".//{_WORD}sectPr") is not None:
            prose.append(Prose(len(lines) + 1, ""))
    return "\n".join(lines), tuple(prose)
