"""Numbers, strings and comments as Python text. Whatever they hold, they stay numbers, strings and comments."""

import math
import textwrap

from nntoolbox.matlab.language.workspace import python_name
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


def printable(text: str) -> str:
    return "".join(each if each.isprintable() or each == "\n" else " " for each in text)


def comment_lines(text: str) -> list[str]:
    lines = [line.rstrip() for line in printable(text).split("\n")]
    return [
        "# %%" + line[1:] if line == "%" or line.startswith("% ") else f"# {line.removeprefix(' ')}".rstrip()
        for line in lines
    ]


def keyword(name: str) -> str:
    """A field's name as an attribute, or as a keyword argument."""
    return python_name(name)


def docstring(comments: list[str]) -> str:
    """Help text as a docstring, or '' if it has no words."""
    lines = [line.strip("%").rstrip() for line in printable("\n".join(comments)).split("\n")]
    text = textwrap.dedent("\n".join(lines)).strip().replace("\\", "\\\\").replace('"""', r"\"\"\"")
    if not any(map(str.isalnum, text)):
        return ""
    is_one_line = "\n" not in text and not text.endswith('"')
    return f'"""{text}"""' if is_one_line else f'"""{text}\n"""'


def global_lines(names: list[str]) -> list[str]:
    return [f"global {line.rstrip(',')}" for line in textwrap.wrap(", ".join(names), _WIDTH)]
