"""A block of rows and columns, as in 'B2:D10'."""

import re
from typing import Any, NamedTuple

from nntoolbox.errors import InvalidValueError
from nntoolbox.values.arrays import as_counts
from nntoolbox.values.formats import describe


class Block(NamedTuple):
    """Counted from 0, with the ends left out. An end of None is wherever the data ends."""

    top: int = 0
    left: int = 0
    bottom: int | None = None
    right: int | None = None

    @property
    def rows(self) -> slice:
        return slice(self.top, self.bottom)

    @property
    def columns(self) -> slice:
        return slice(self.left, self.right)

    def closed(self) -> "Block":
        """The block, where a lone corner means that one cell."""
        is_corner = self.bottom is None and self.right is None
        return self._replace(bottom=self.top + 1, right=self.left + 1) if is_corner else self


def _column(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))


def _span(first: int, last: int) -> tuple[int, int | None]:
    """From two ends that count from 1, in either order; 0 is an end that was not given."""
    return (min(first, last) - 1, max(first, last)) if first and last else (max(first - 1, 0), last or None)


def as_block(value: Any) -> Block:
    """From 'B2:D10', 'B2..D10', 'B:D', '2:10', the corner 'B2', or [row column lastRow lastColumn] from 1."""
    if not isinstance(value, str):
        numbers = as_counts(value, "a corner of the range", 1)
        if len(numbers) not in (1, 2, 4):
            raise InvalidValueError(f"a range is [row column] or [row column row column], not {describe(value)}")
        first_row, first_column, last_row, last_column = (*numbers, 0, 0, 0)[:4]
    else:
        corner = r"([A-Z]{0,3})([1-9][0-9]{0,6})?"
        match = re.fullmatch(rf"{corner}(?:(?::|：|\.\.){corner})?", re.sub(r"[\s$]", "", value.upper()))
        if not match:
            raise InvalidValueError(f"{value!r} is not a range such as 'B2:D10', 'B:D' or '2:10'")
        first_column, last_column = _column(match[1]), _column(match[3] or "")
        first_row, last_row = int(match[2] or 0), int(match[4] or 0)
    (top, bottom), (left, right) = _span(first_row, last_row), _span(first_column, last_column)
    return Block(top, left, bottom, right)
