"""Whole numbers as Python ints, with the literal part kept apart so that `i + 1 - 1` is written `i`."""

from typing import NamedTuple

from nntoolbox.porting.readable.forms import INT
from nntoolbox.porting.writing.code import ADD, ATOM, MULTIPLY, SIGN, Code


class Count(NamedTuple):
    base: Code | None
    offset: int = 0
    is_from_end: bool = False  # `base` is the length that `end` stands for.
    converted: str = ""  # The float that `base` is the int of.

    def plus(self, offset: int) -> "Count":
        return self._replace(offset=self.offset + offset)

    @property
    def code(self) -> Code:
        if self.base is None:
            return Code(str(self.offset), SIGN if self.offset < 0 else ATOM, INT)
        if not self.offset:
            return self.base._replace(form=INT)
        return Code(f"{self.base.within(ADD)} {'-' if self.offset < 0 else '+'} {abs(self.offset)}", ADD, INT)

    @property
    def text(self) -> str:
        return self.code.text

    def equals(self, number: int) -> bool:
        return self.base is None and self.offset == number


def combined(operator: str, left: Count, right: Count) -> Count:
    """The sum, difference or product."""
    if operator not in ("+", "-"):
        if left.base is None and right.base is None:
            return Count(None, left.offset * right.offset)
        return Count(Code(f"{left.code.within(MULTIPLY)} * {right.code.within(SIGN)}", MULTIPLY))
    offset = left.offset + (right.offset if operator == "+" else -right.offset)
    if right.base is None:
        return left._replace(offset=offset)
    if left.base is None and operator == "+":
        return right._replace(offset=offset)
    if left.base is None:
        return Count(Code(f"{offset} - {right.base.within(MULTIPLY)}", ADD))
    return Count(Code(f"{left.base.within(ADD)} {operator} {right.base.within(MULTIPLY)}", ADD), offset)
