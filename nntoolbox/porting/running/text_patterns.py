"""A text for `eval` with its literals and variables taken out: `v12 = k + 3;` is `x0 = x1 + x2;`."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from nntoolbox.matlab.language.function_handles import isvarname
from nntoolbox.matlab.language.workspace import Variables
from nntoolbox.porting.analysis.kinds import LARGEST_COUNT

_PLACEHOLDERS = [f"evaluated_part{at}" for at in range(32)]
_PLAIN = re.compile(r"(?:[\w \t()\[\]{}.,:;=<>~&|+*/^\\-]|(?<=[\w)\]}])')*+", re.ASCII)  # No quotes or comments.
_TARGET = re.compile(r"\s*[A-Za-z]\w*\s*[=({.].*;\s*", re.ASCII)
_PART = re.compile(
    r"""( (?<![\w.]) [A-Za-z]\w*
        | (?<![\w.]) (?<![\d.][eEdD][-+]) \d++ (?:\.\d+)? (?:[eE][-+]?\d+)? (?![\w.])
        | (?<![\w.)\]}']) '[^'\n]+' (?![\w'])
        | (?<=[A-Za-z_)}]) \.[A-Za-z]\w*\d\b  # A field with a number in its name.
    )""",
    re.ASCII | re.VERBOSE,
)
_pieces = lru_cache(512)(_PART.split)  # What lies between the parts, and the parts, in turn.


class Pattern(NamedTuple):
    text: str
    values: dict[str, Any]  # Of the placeholders.
    target: str  # The variable that is assigned. It has the first placeholder.


TARGET = _PLACEHOLDERS[0]


def pattern_of(text: str, workspace: Variables, is_expression: bool) -> Pattern | None:
    """None unless the text looks like one expression or one silent assignment, of plain variables."""
    pieces = _pieces(text).copy()
    if not 1 < len(pieces) <= 2 * len(_PLACEHOLDERS):
        return None
    if (global_names := getattr(workspace, "global_names", None)) and not global_names.isdisjoint(pieces):
        return None
    target = "" if is_expression else pieces[1]
    names, values = {target: TARGET} if target else {}, {}
    for at in range(1, len(pieces), 2):
        part = pieces[at]
        own = _PLACEHOLDERS[at // 2]
        if not part[0].isalpha():
            values[own] = _number(part) if part[0].isdigit() else part.strip("'") if part[0] == "'" else part[1:]
            pieces[at] = f".({own})" if part[0] == "." else own
        elif (value := workspace.get(part)) is not None:
            pieces[at] = names.setdefault(part, own)
            values[pieces[at]] = value
    if target and TARGET not in values:
        if not isvarname(target) or pieces.count(target) > 1:
            return None
        pieces[1] = TARGET
    general = "".join(pieces)
    return Pattern(general, values, target) if _is_plain(general, is_expression) and not target[:1].isdigit() else None


@lru_cache(512)
def _is_plain(text: str, is_expression: bool) -> bool:
    return bool((is_expression or _TARGET.fullmatch(text)) and _PLAIN.fullmatch(text)) and "..." not in text


def _number(text: str) -> float:
    number = float(text)
    return int(number) if number < LARGEST_COUNT and number.is_integer() else number
