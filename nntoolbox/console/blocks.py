"""Typed text: whether more lines must follow, and which of them define functions."""

import re

from nntoolbox.porting.parsing.lexer import BLOCK_MARK, Token, tokenize
from nntoolbox.porting.parsing.parser import parse
from nntoolbox.porting.parsing.source import PortError, from_text

_OPENERS = {"if", "for", "parfor", "while", "switch", "try", "spmd", "function", "arguments"}


def _depth_change(token: Token) -> int:
    return (token.kind in _OPENERS) - (token.kind == "end")


def is_unfinished(text: str) -> bool:
    """Whether a block, a bracket or a continued line waits for its end. Faulty text waits for nothing.

    >>> is_unfinished("for k = 1:3"), is_unfinished("x = [1 2"), is_unfinished("x(end) = 1; % if")
    (True, True, False)
    """
    text = from_text(text).text
    marks = BLOCK_MARK.findall(text)
    if marks.count("{") > marks.count("}"):
        return True
    try:
        tokens = tokenize(from_text(text + "\n"))
    except PortError as problem:
        return "is never closed" in str(problem).partition("\n")[0]
    is_continued = not any(each.kind == "\n" and each.start == len(text) for each in tokens)
    return is_continued or sum(map(_depth_change, tokens)) > 0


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
