"""A text for `eval` with its numbers and variables taken out: `v12 = k + 3;` is `x0 = x1 + x2;`."""

import re
from typing import Any, NamedTuple

from nntoolbox.matlab.language.function_handles import isvarname
from nntoolbox.matlab.language.workspace import Variables, Workspace
from nntoolbox.porting.analysis.kinds import LARGEST_COUNT

_PLACEHOLDER = "evaluated_part{}"
_MOST_PARTS = 32
_PLAIN = re.compile(r"(?:[\w \t()\[\]{}.,:;=<>~&|+*/^\\-]|(?<=[\w)\]}])')*+", re.ASCII)  # No texts or comments.
_TARGET = re.compile(r"\s*([A-Za-z]\w*)\s*[=({.].*;\s*", re.ASCII)
_PART = re.compile(r"(?<![\w.])(?:[A-Za-z]\w*|(?<![\d.][eEdD][-+])\d++(?:\.\d+)?(?:[eE][-+]?\d+)?(?![\w.]))", re.ASCII)


class Pattern(NamedTuple):
    text: str
    values: dict[str, Any]  # Of the placeholders.
    target: tuple[str, str] | None  # The variable that is assigned, and its placeholder.


def pattern_of(text: str, workspace: Variables, is_expression: bool) -> Pattern | None:
    """None unless the text looks like one expression or one silent assignment, of plain variables."""
    assignment = None if is_expression else _TARGET.fullmatch(text)
    if not (is_expression or assignment) or not _PLAIN.fullmatch(text) or "..." in text:
        return None
    parts = _PART.findall(text)
    if len(parts) > _MOST_PARTS or (isinstance(workspace, Workspace) and workspace.global_names.intersection(parts)):
        return None
    names: dict[str | int, str] = {}
    values: dict[str, Any] = {}
    target = assignment[1] if assignment else ""
    if target and target not in workspace:
        if not isvarname(target) or parts.count(target) > 1:
            return None
        names[target] = _PLACEHOLDER.format(0)

    def placeholder(found: re.Match[str]) -> str:
        part = found[0]
        key, value = (found.start(), _number(part)) if part[0].isdigit() else (part, workspace.get(part))
        if value is not None:
            values[names.setdefault(key, _PLACEHOLDER.format(len(names)))] = value
        return names.get(key, part)

    return Pattern(_PART.sub(placeholder, text), values, (target, names[target]) if target else None)


def _number(text: str) -> float:
    number = float(text)
    return int(number) if number < LARGEST_COUNT and number.is_integer() else number
