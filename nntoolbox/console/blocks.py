"""Typed text: whether more lines must follow, and which of them define functions."""

import re

from nntoolbox.porting.parsing.lexer import Token, tokenize
from nntoolbox.porting.parsing.parser import parse
from nntoolbox.porting.parsing.source import PortError, from_text

_OPENERS = {"if", "for", "parfor", "while", "switch", "try", "spmd", "function", "arguments"}
_BLOCK_COMMENT = re.compile(r"^[ \t]*%([{}])[ \t]*$", re.MULTILINE)


def _depth_change(token: Token) -> int:
    return (token.kind in _OPENERS) - (token.kind == "end")


def open_blocks(text: str) -> int:
    """How many blocks, brackets or continued lines wait for their end. Faulty text waits for nothing.

    >>> open_blocks("for k = 1:3"), open_blocks("x = [1 2"), open_blocks("x(end) = 1; % if")
    (1, 1, 0)
    """
    marks = _BLOCK_COMMENT.findall(text)
    if marks.count("{") > marks.count("}"):
        return 1
    # A token on a further line shows whether the last one is continued.
    source = from_text(text + "\nx")
    try:
        tokens = tokenize(source)
    except PortError as problem:
        last_line = source.text.split("\n")[-2]
        return int(bool(re.search(r"this [\[{] is never closed", str(problem))) or _is_continued(last_line, problem))
    is_continued = len(tokens) < 4 or tokens[-4].kind != "\n"
    return max(sum(map(_depth_change, tokens)), 0) + (is_continued and "..." in text)


def _is_continued(line: str, problem: PortError) -> bool:
    return "..." in line and "is never closed" in str(problem)


def split_functions(text: str) -> tuple[str, dict[str, str]]:
    """The text with its functions blanked out, so that lines keep their numbers; and the text of each, by name."""
    source = from_text(text)
    tokens = tokenize(source)
    have_ends = sum(map(_depth_change, tokens)) == 0
    spans: list[list[int]] = []
    depth = 0
    for token in tokens:
        if token.kind == "function" and not (have_ends and depth):
            if spans:
                spans[-1][1] = min(spans[-1][1], token.start)
            spans.append([token.start, len(source.text)])
        depth += _depth_change(token)
        if have_ends and token.kind == "end" and not depth and spans:
            spans[-1][1] = min(spans[-1][1], token.stop)
    rest, functions = source.text, {}
    for start, stop in spans:
        definition = source.text[start:stop]
        functions[parse(from_text(definition)).functions[0].name] = definition
        rest = rest[:start] + re.sub(r"[^\n]", " ", definition) + rest[stop:]
    return rest, functions
