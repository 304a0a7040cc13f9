"""Numbers, strings and comments as Python text. Whatever they hold, they stay numbers, strings and comments."""

import math
import textwrap

from nntoolbox.porting.analysis.kinds import LARGEST_COUNT

_WIDTH = 100


def number(value: float | complex) -> str:
    if isinstance(value, complex):
        return number(value.imag) + "j"
    if math.isinf(value):
        return "1e999" if value > 0 else "-1e999"
    is_count = abs(value) < LARGEST_COUNT and value % 1 == 0 and repr(value) != "-0.0"
    return str(int(value)) if is_count else repr(value)


def quoted(text: str) -> str:
    written = repr(text)
    return f'"{written[1:-1]}"' if '"' not in text else written


def comment_lines(text: str) -> list[str]:
    lines = ["".join(each if each.isprintable() else " " for each in line).rstrip() for line in text.split("\n")]
    return ["# %%" + line[1:] if line.startswith("% ") else f"# {line.removeprefix(' ')}".rstrip() for line in lines]


def nested_list(rows: list[list[str]]) -> str:
    """Rows of numbers, one to a line if they are long."""
    texts = [f"[{', '.join(row)}]" for row in rows]
    if sum(map(len, texts)) + 2 * len(texts) < _WIDTH - 20:
        return f"[{', '.join(texts)}]"
    lines = [
        line
        for text in texts
        for line in (textwrap.wrap(text + ",", _WIDTH, subsequent_indent=" ") if len(text) > _WIDTH else [text + ","])
    ]
    return "[\n" + "".join(f"    {line}\n" for line in lines) + "]"
