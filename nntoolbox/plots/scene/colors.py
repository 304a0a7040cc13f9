"""Colours and colour maps."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.plots.figures import COLORS
from nntoolbox.values.arrays import Array, as_array
from nntoolbox.values.formats import describe

_NAMED = {"red": "ff0000", "green": "00ff00", "blue": "0000ff", "cyan": "00ffff", "magenta": "ff00ff"}
_NAMED |= {"yellow": "ffff00", "white": "ffffff", "black": "000000", "k": "000000"}
_WORDS = ("none", "auto", "flat", "interp", "texturemap")
MAP_LENGTH = 256
# A blue-green-yellow ramp in the manner of MATLAB's default, whose own table is not free to copy.
_PARULA = ("#3d26a8", "#4756f5", "#2e87f7", "#12b0d6", "#38c796", "#abc739", "#fdc338", "#f9fa14")
_RAMPS = {"parula": _PARULA, "sky": ("#e6f1f8", "#0072bd")}
MAP_NAMES = (
    "parula", "jet", "hsv", "hot", "cool", "spring", "summer", "autumn", "winter", "gray", "bone", "copper", "pink",
    "turbo", "flag", "prism", "lines", "white", "sky",
)  # fmt: skip


def as_color(value: Any) -> Any:
    """A 1x3 row, or one of the words that stand for a rule, such as 'none'."""
    if not isinstance(value, str):
        color = as_array(value, "a colour").reshape(1, -1)
        if color.size in (3, 4) and color.min() >= 0 and color.max() <= 1:
            return color.copy()
    elif (text := value.strip().lower()) in _WORDS:
        return text
    else:
        digits = next((code for name, code in _NAMED.items() if text and name.startswith(text)), text[1:])
        if re.fullmatch("[0-9a-f]{6}", digits):
            return np.array([list(bytes.fromhex(digits))]) / 255
    raise InvalidValueError(f"{describe(value)} is not a colour such as 'r', '#0072BD' or [0 0.5 1]")


_LINE_COLORS = np.vstack([as_color(each) for each in COLORS])


def line_colors() -> Array:
    return _LINE_COLORS.copy()


def _gray(length: int) -> Any:
    return np.column_stack([np.linspace(0, 1, length)] * 3)


def _jet(length: int) -> Any:
    ramp = max(-(-length // 4), 1)
    green_peak = -(-ramp // 2) - (length % 4 == 1) + 1.5 * ramp
    return np.clip(1.5 - abs(np.arange(1, length + 1)[:, None] - green_peak - [ramp, 0, -ramp]) / ramp, 0, 1)


def _hsv(length: int) -> Any:
    return np.clip(abs((6 * np.arange(length)[:, None] / max(length, 1) + [0, 4, 2]) % 6 - 3) - 1, 0, 1)


def _hot(length: int) -> Any:
    ramp = 3 * length // 8
    rises = np.arange(1, length + 1)[:, None] - [0, ramp, 2 * ramp]
    return np.clip(rises / np.maximum([ramp, ramp, length - 2 * ramp], 1), 0, 1)


# matplotlib's maps of these names have other numbers than MATLAB's.
_FORMULAS: dict[str, Callable[[int], Any]] = {
    "gray": _gray,
    "jet": _jet,
    "hsv": _hsv,
    "hot": _hot,
    "flag": lambda length: np.resize([[1.0, 0, 0], [1, 1, 1], [0, 0, 1], [0, 0, 0]], (length, 3)),
    "prism": lambda length: np.resize(
        [[1, 0, 0], [1, 0.5, 0], [1, 1, 0], [0, 1, 0], [0, 0, 1], [2 / 3, 0, 1]], (length, 3)
    ),
    "copper": lambda length: np.minimum(_gray(length) * [1.25, 0.7812, 0.4975], 1),
    "bone": lambda length: (7 * _gray(length) + _hot(length)[:, ::-1]) / 8,
    "pink": lambda length: np.sqrt((2 * _gray(length) + _hot(length)) / 3),
}


def color_map(name: str, length: int = MAP_LENGTH) -> Array:
    """The rows of one of `MAP_NAMES`."""
    if name in _RAMPS:
        x, anchors = np.linspace(0, 1, length), np.vstack([as_color(each) for each in _RAMPS[name]])
        return np.column_stack([np.interp(x, np.linspace(0, 1, len(anchors)), each) for each in anchors.T])
    if name in ("lines", "white"):
        return np.resize(line_colors() if name == "lines" else np.ones(3), (length, 3))
    if name in _FORMULAS:
        return np.asarray(_FORMULAS[name](length))
    from matplotlib import colormaps

    return np.array(colormaps[name].resampled(max(length, 2))(np.arange(length))[:, :3])
