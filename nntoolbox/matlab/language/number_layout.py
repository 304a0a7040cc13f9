"""Numbers in columns, as MATLAB's command window lays them out."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nntoolbox.runtime.state import current_runtime
from nntoolbox.values.formats import format_number
from nntoolbox.values.model import AnyArray

_WINDOW = 80


@dataclass
class Style:
    """What `format` has chosen."""

    notation: str = "short"
    is_compact: bool = False


def current_style() -> Style:
    return current_runtime().part(Style)


def _decimals(array: AnyArray) -> int:
    return 4 if current_style().notation.startswith("short") else 7 if array.dtype.char in "fF" else 15


def _fixed(number: float, decimals: int) -> str:
    return "0" if number == 0 else format_number(number, f".{decimals}f")


class _Layout(NamedTuple):
    texts: list[str]  # Of each element, in row order.
    width: int  # Of a column.
    power: int = 0  # The power of ten that is taken out of all.


def _common_power(largest: float, decimals: int) -> int:
    if not largest or 0.001 < largest < (1000 if decimals == 4 else 100):
        return 0
    exponent = math.floor(math.log10(largest))
    return exponent + 1 if exponent < -3 else exponent


def _complex_layout(numbers: list[complex], form: str) -> _Layout:
    texts = [
        f"{format_number(z.real, form)} {'-' if z.imag < 0 else '+'} {format_number(abs(z.imag), form)}i"
        for z in numbers
    ]
    return _Layout(texts, max(len(each.lstrip("-")) for each in texts) + 3)


def _fraction_layout(numbers: list[float], notation: str, decimals: int, power: int) -> _Layout:
    if notation in ("shortg", "longg"):
        return _Layout([format_number(each, f".{max(decimals, 5)}g") for each in numbers], 13 if decimals == 4 else 26)
    if notation.endswith("e") or (power and len(numbers) == 1):
        return _Layout([format_number(each, f".{decimals}e") if each else "0" for each in numbers], decimals + 9)
    scale = 10.0 ** max(power, -300)
    return _Layout([_fixed(each / scale, decimals) for each in numbers], 10 if decimals == 4 else decimals + 5, power)


def _layout(array: AnyArray) -> _Layout:
    numbers, notation = array.ravel().tolist(), current_style().notation
    if array.dtype.kind in "biu":
        texts = [str(int(each)) for each in numbers]
        return _Layout(texts, max(map(len, texts)) + 3)
    finite = np.abs(array[np.isfinite(array)])
    largest, decimals = float(finite.max(initial=0)), _decimals(array)
    power = _common_power(largest, decimals)
    if array.dtype.kind == "c":
        return _complex_layout(numbers, f".{decimals}{'e' if power else 'f'}")
    if notation == "bank":
        return _Layout([format_number(each, ".2f") for each in numbers], 14)
    if largest < 1e9 and not (finite % 1).any():
        return _Layout([_fixed(each, 0) for each in numbers], 6 if largest < 1000 else 12)
    return _fraction_layout(numbers, notation, decimals, power)


def number_text(array: AnyArray) -> str:
    """One number, or a few in a row, with no padding."""
    if array.size == 1:
        return _layout(array).texts[0]
    texts, _, power = _layout(array)
    return " ".join([number_text(each.reshape(1, 1)) for each in array.ravel()] if power else texts)


def number_lines(matrix: AnyArray) -> list[str]:
    texts, width, power = _layout(matrix)
    lines = [f"   1.0e{power:+03d} *", ""] if power else []
    columns, together = matrix.shape[1], max(_WINDOW // width, 1)
    for first in range(0, columns, together):
        last = min(first + together, columns)
        if columns > together:
            title = f"Column {last}" if last == first + 1 else f"Columns {first + 1} through {last}"
            if first:
                lines.append("")
            lines += [f"  {title}", ""]
        for start in range(0, len(texts), columns):
            lines.append("".join([each.rjust(width) for each in texts[start + first : start + last]]))
    return lines
