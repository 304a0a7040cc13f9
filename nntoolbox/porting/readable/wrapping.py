"""Breaking long lines of Python, at commas and operators."""

import re
import unicodedata
from collections.abc import Iterator

WIDTH = 120
_STEP = "    "
_SHORTEST_START = 25  # Of a value, on the line of its targets.
_TOKEN = re.compile(r"""f?"(?:[^"\\]|\\.)*"|f?'(?:[^'\\]|\\.)*'|  #.*|[][(){}]|[^][(){}"'#f ]+|.""")
_STRING = re.compile(r"""([+/] |)(f?)("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')(,?)""")
_STRING_PIECE = re.compile(r"\\(?:x..|u.{4}|U.{8}|.)|\{\{|\}\}|\{[^}]*\}|.")
_STATEMENT = re.compile(r"((?:el)?if |while |return |for \S+ in )(.*?)(:?)")
# Where to break, the loosest binding first. A line ends with a comma, and starts with an operator.
_BREAKS = [
    (",",),
    (":",),
    ("if", "else"),
    ("or",),
    ("and",),
    ("==", "!=", "<", ">", "<=", ">="),
    ("|", "&"),
    ("+", "-"),
    ("*", "/", "@", "%"),
]


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text)


def _tokens(text: str) -> Iterator[tuple[int, str, int]]:
    """Each token with its position and its depth in brackets. A bracket has the depth outside it."""
    depth = 0
    for match in _TOKEN.finditer(text):
        depth -= match[0] in (")", "]", "}")
        yield match.start(), match[0], depth
        depth += match[0] in ("(", "[", "{")


def _pieces(text: str) -> list[str]:
    """The text cut at its loosest operator outside brackets."""
    outside = [(at, token) for at, token, depth in _tokens(text) if not depth and token[-1] not in "\"'"]
    for words in _BREAKS:
        if words == (",",):
            cuts = [at + len(token) for at, token in outside if token.endswith(",") and at + len(token) < len(text)]
        else:
            cuts = [
                at
                for at, token in outside
                if token in words and text[at - 1 : at] == text[at + len(token) :][:1] == " "
            ]
        if cuts:
            return [text[start:stop].strip() for start, stop in zip([0, *cuts], [*cuts, len(text)])]
    return [text]


def _filled(pieces: list[str], indent: str, separator: str = " ") -> list[str]:
    lines: list[str] = []
    for piece in pieces:
        if (
            lines
            and width(f"{indent}{lines[-1]}{separator}{piece}") <= WIDTH
            and not (separator and piece.startswith("["))
        ):
            lines[-1] += separator + piece
        else:
            lines.append(piece)
    return lines


def _inside(text: str, indent: str) -> list[str]:
    """Lines for text that stands within brackets."""
    if width(indent + text) <= WIDTH:
        return [indent + text]
    if len(pieces := _pieces(text)) > 1:
        return [line for each in _filled(pieces, indent) for line in _inside(each, indent)]
    if string := _STRING.fullmatch(text):
        operator, prefix, quoted, comma = string.groups()
        quote = quoted[0]
        parts = _filled(_STRING_PIECE.findall(quoted[1:-1]), indent + "+ f'',", "")
        lines = f"\n{indent}".join(f"{prefix}{quote}{each}{quote}" for each in parts)
        return f"{indent}{operator}{lines}{comma}".split("\n")
    return _opened(text, indent)


def _opened(text: str, indent: str) -> list[str]:
    """Lines with the longest pair of brackets opened."""
    brackets = [at for at, token, depth in _tokens(text) if not depth and token in "()[]{}"]
    start, stop = max(zip(brackets[::2], brackets[1::2]), key=lambda pair: pair[1] - pair[0], default=(0, 0))
    if stop - start < 2:
        return [indent + text]
    head, tail = text[: start + 1], text[stop:]
    before = _opened(head[:-1], indent) if width(indent + head) > WIDTH else [indent + head[:-1]]
    after = _opened(tail[1:], indent) if width(indent + tail) > WIDTH else [indent + tail[1:]]
    inside = _inside(text[start + 1 : stop], indent + _STEP)
    return [*before[:-1], before[-1] + head[-1], *inside, indent + tail[0] + after[0].removeprefix(indent), *after[1:]]


def prose(text: str, indent: str, start: str = "") -> list[str]:
    """A comment or a line of a docstring. Chinese has no spaces to break at."""
    words = re.findall(r"[!-~]{1,60} *|. *", text)
    return [f"{indent}{start}{each}".rstrip() for each in _filled(words, indent + start, "")] or [
        indent + start.strip()
    ]


def _after_targets(value: str, indent: str) -> list[str]:
    """The end of an assignment whose many targets are in brackets."""
    first, *rest = wrapped(f"{indent}_ = {value}")
    return [first.replace("_", ")", 1), *rest]


def wrapped(line: str) -> list[str]:
    """One line of code as lines that fit."""
    text = line.lstrip()
    indent = line[: len(line) - len(text)]
    if width(line) <= WIDTH:
        return [line]
    if text.startswith("#"):
        return prose(text[1:].lstrip(), indent, "# ")
    at, last, _ = list(_tokens(text))[-1]
    if last.startswith("  #"):
        return wrapped(indent + last.lstrip()) + wrapped(indent + text[:at])
    signs = [at + len(token) + 1 for at, token, depth in _tokens(text) if not depth and token in ("=", "+=", "-=")]
    if statement := _STATEMENT.fullmatch(text):
        head, value, tail = statement.groups()
    else:
        head, value, tail = (text[: signs[-1]], text[signs[-1] :], "") if signs else ("", text, "")
    if width(indent + head) > WIDTH - _SHORTEST_START and len(_pieces(head)) > 1 and head.endswith(" = "):
        return [f"{indent}(", *_inside(head[:-3], indent + _STEP), *_after_targets(value, indent)]
    if head and (len(_pieces(value)) > 1 or _STRING.fullmatch(value)) and width(indent + head) < WIDTH:
        return [f"{indent}{head}(", *_inside(value, indent + _STEP), f"{indent}){tail}"]
    return _opened(text, indent)
