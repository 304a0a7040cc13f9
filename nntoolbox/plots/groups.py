"""The call form that several plots share: (t1, y1, 'name1', t2, y2, 'name2', ...)."""

from collections.abc import Sequence
from typing import Any

from nntoolbox.errors import InvalidIndexError, InvalidTypeError
from nntoolbox.values.arrays import Array, as_count

SET_COLORS = ("#0000ff", "#00cc00", "#ff0000", "#666666", "#cc00cc", "#00aaaa")  # Training, validation, test ...


def set_color(position: int) -> str:
    return SET_COLORS[position % len(SET_COLORS)]


def read_groups(form: str, arguments: Sequence[Any], size: int) -> list[tuple[Sequence[Any], str]]:
    """Each run of `size` data arguments, with the name that may follow it."""
    groups: list[tuple[Sequence[Any], str]] = []
    rest = list(arguments)
    while rest or not groups:
        data, rest = rest[:size], rest[size:]
        if len(data) < size or any(isinstance(each, str) for each in data):
            raise InvalidTypeError(f"the call should be {form}, with any further data in the same order")
        groups.append((data, rest.pop(0) if rest and isinstance(rest[0], str) else ""))
    return groups


def chosen_row(matrix: Array, number: Any, option: str) -> Array:
    if (at := as_count(number, option, 1)) > len(matrix):
        raise InvalidIndexError(f"{option} is {at}, but there are only {len(matrix)}")
    row: Array = matrix[at - 1]
    return row
