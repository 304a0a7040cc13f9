"""Trimming, padding and changing case."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.matlab.characters.building import blanks
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import copy_value
from nntoolbox.values.options import as_choice
from nntoolbox.values.texts import (
    WHITESPACE,
    all_texts,
    as_cell,
    change_each,
    is_char,
    one_text,
    rows_of,
    trimmed_matrix,
)

__all__ = [
    "deblank", "lower", "pad", "reverse", "strip", "strjust", "strtrim", "upper",
]  # fmt: skip

_SIDES = ("left", "right", "both")


def _change_case(change: Callable[[str], str], value: Any) -> Any:
    if is_char(value) or as_cell(value) is not None:
        return change_each(change, value, "the text")
    return copy_value(value)


@builtin
def upper(text: Any) -> Any:
    """upper(text): in capitals."""
    return _change_case(str.upper, text)


@builtin
def lower(text: Any) -> Any:
    """lower(text): in small letters."""
    return _change_case(str.lower, text)


@builtin
def reverse(text: Any) -> Any:
    """reverse(text): with the characters of each text in reverse order."""
    return change_each(lambda row: row[::-1], text, "the text")


@builtin
def deblank(text: Any) -> Any:
    """deblank(text): without trailing whitespace."""
    return change_each(lambda row: row.rstrip(WHITESPACE + "\0"), text, "the text")


@builtin
def strtrim(text: Any) -> Any:
    """strtrim(text): without leading and trailing whitespace. A char matrix loses whole columns."""
    if isinstance(text, np.ndarray) and is_char(text):
        return trimmed_matrix(rows_of(text))
    return change_each(lambda row: row.strip(WHITESPACE), text, "the text")


def _side_and_character(options: tuple[Any, ...], side: str) -> tuple[str, str]:
    character = ""
    for option in options:
        text = one_text(option, "the side or character")
        side, character = (side, text) if len(text) == 1 else (as_choice(text, "the side", _SIDES), character)
    return side, character


@builtin
def strip(text: Any, *options: Any) -> Any:
    """strip(text), strip(text, side), strip(..., character): without whitespace at its ends."""
    side, character = _side_and_character(options, "both")
    cut = {"left": str.lstrip, "right": str.rstrip, "both": str.strip}[side]
    return change_each(lambda row: cut(row, character or WHITESPACE), text, "the text")


def _aligned(row: str, width: int, side: str, character: str = " ") -> Any:
    missing = max(width - len(row), 0)
    before = {"left": missing, "right": 0, "both": missing // 2}[side]
    return character * before + row + character * (missing - before)


@builtin
def pad(text: Any, *options: Any) -> Any:
    """pad(text), pad(text, width), pad(..., side), pad(..., character): filled to one width."""
    width = max(map(len, all_texts(text, "the text")), default=0)
    if options and not is_char(options[0]):
        width, options = len(blanks(options[0])), options[1:]
    side, character = _side_and_character(options, "right")
    return change_each(lambda row: _aligned(row, width, side, character or " "), text, "the text")


@builtin
def strjust(text: Any, side: Any = "right") -> Any:
    """strjust(text), strjust(text, 'left' | 'right' | 'center'): move the text within its blanks."""
    padding = {"right": "left", "left": "right", "center": "both"}
    padded = padding[as_choice(side, "the side", padding)]
    return change_each(lambda row: _aligned(row.strip(" \0"), len(row), padded), text, "the text")
