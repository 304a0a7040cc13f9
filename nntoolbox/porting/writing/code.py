"""A piece of Python text, with what is needed to put it inside another."""

from typing import NamedTuple

from nntoolbox.porting.parsing.tree import Expression, Statement

CHOICE, OR, AND, NOT, COMPARE, BIT_OR, BIT_AND, ADD, MULTIPLY, SIGN, POWER, ATOM = range(12)


class Code(NamedTuple):
    """An expression. The last four are for a port: see `readable/forms.py`."""

    text: str
    precedence: int = ATOM
    form: int = 0
    flat: "Code | None" = None  # The same vector with one dimension, where that has a simpler spelling.
    view_of: str = ""  # The variable whose memory it shares.
    reads: Expression | None = None  # The variable, field or cell that is all of it.

    def within(self, precedence: int) -> str:
        return self.text if self.precedence >= precedence else f"({self.text})"


class Line(NamedTuple):
    text: str
    origin: Statement | None = None

    @property
    def is_code(self) -> bool:
        return self.text.lstrip()[:1] not in ("", "#")


def indented(lines: list[Line]) -> list[Line]:
    return [Line(f"    {each.text}".rstrip(), each.origin) for each in lines]


def as_list(texts: list[str]) -> str:
    return f"[{', '.join(texts)}]"


def logical(operator: str, left: Code, right: Code) -> Code:
    word, precedence = ("and", AND) if "&" in operator else ("or", OR)
    return Code(f"{left.within(precedence)} {word} {right.within(precedence)}", precedence)
