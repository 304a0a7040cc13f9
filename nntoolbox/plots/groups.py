"""The call form that several plots share: (t1, y1, 'name1', t2, y2, 'name2', ..., 'option', value)."""

from collections.abc import Mapping, Sequence
from typing import Any

from nntoolbox.errors import InvalidIndexError, InvalidTypeError
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import Array, as_count
from nntoolbox.values.options import split_options

SET_COLORS = ("#0000ff", "#00cc00", "#ff0000", "#666666", "#cc00cc", "#00aaaa")  # Training, validation, test ...


def set_color(position: int) -> str:
    return SET_COLORS[position % len(SET_COLORS)]


def read_options(
    function: str,
    arguments: Sequence[Any],
    keywords: Mapping[str, Any],
    defaults: Mapping[str, int],
    most: int | None = None,
) -> tuple[Sequence[Any], dict[str, int]]:
    """The leading arguments, `most` at most, and the whole-number options that follow them."""
    names, end = {name.lower() for name in defaults}, len(arguments)
    while end >= 2 and isinstance(arguments[end - 2], str) and arguments[end - 2].lower() in names:
        end -= 2
    end = end if most is None else min(end, most)
    extra, given = split_options(function, arguments[end:], keywords, defaults)
    padded(function, extra, [])
    return arguments[:end], {**defaults, **{name: as_count(value, name, 1) for name, value in given.items()}}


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


def chosen_row(matrix: Array, options: Mapping[str, int], option: str) -> Array:
    if options[option] > len(matrix):
        raise InvalidIndexError(f"{option} is {options[option]}, but there are only {len(matrix)}")
    row: Array = matrix[options[option] - 1]
    return row
