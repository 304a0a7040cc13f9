"""Finding a property by its name, and checking a value for it."""

from functools import cache, lru_cache
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.plots.figures import PIXELS_AN_INCH
from nntoolbox.plots.scene.colors import as_color
from nntoolbox.plots.scene.property_tables import COMMON, KINDS, PLACE_SYNONYMS, SYNONYMS, Table
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.arrays import Array, as_matrix, as_number
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.formats import describe, short_number
from nntoolbox.values.options import as_choice, full_name

_INCHES: dict[str, Any] = {"pixels": 1 / PIXELS_AN_INCH, "points": 1 / 72, "inches": 1, "centimeters": 1 / 2.54}
_INCHES["characters"] = np.array([5, 13]) / PIXELS_AN_INCH
_OF_FIXED_LENGTH = ("Position", "Ratio", "View", "PaperSize", "Inset", "TickLength", "ItemTokenSize")


@cache
def defaults(kind: str) -> Table:
    return {**COMMON, **KINDS[kind]}


@lru_cache(maxsize=4096)
def property_name(kind: str, name: str) -> str | None:
    """The property that `name` spells or begins, in any letter case."""
    synonyms = SYNONYMS.get(kind, {})
    if name.lower() not in map(str.lower, synonyms) and (found := full_name(name, defaults(kind))):
        return found
    found = full_name(name, [*defaults(kind), *synonyms])
    return synonyms.get(found, found) if found else None


def holds_data(name: str) -> bool:
    """Whether a bad value is an error. Any other property is only a matter of looks."""
    return name.endswith(("Data", "Lim", "Delta", "Bins", "Normalization")) or name.startswith("Bin")


def unit_inches(units: str, whole: Any) -> Array:
    """The inches in one unit, for each number of a position. `whole` is the size of what 'normalized' refers to."""
    return np.resize(np.asarray(_INCHES.get(units, whole), float), 4)


def text_lines(value: Any) -> list[str]:
    """Text, a char matrix, numbers, dates or a cell of those, as one string for each row or element."""
    if isinstance(value, str):
        return [str(value)]
    if isinstance(value, Cell | list | tuple):
        return ["\n".join(text_lines(each)) for each in value]
    if isinstance(value, ArrayValue):
        return [each or "" for each in value.texts().ravel(order="F")]
    array = np.asarray(value)
    if array.dtype.kind == "U":
        return ["".join(row).rstrip() for row in array] if array.ndim == 2 else array.ravel().tolist()
    return [short_number(each) for each in as_matrix(value, "text").ravel(order="F").tolist()]


def text_column(value: Any) -> Cell:
    lines = text_lines(value)
    return Cell(lines, (len(lines), 1))


@cache
def default_value(kind: str, name: str) -> Any:
    default = defaults(kind)[name]
    if isinstance(default, tuple):
        return default[0]
    return as_color(default) if name.endswith("Color") else default


def checked(kind: str, name: str, value: Any) -> Any:
    """`value` as the property stores it, sharing nothing with the caller."""
    default = defaults(kind)[name]
    if isinstance(default, tuple):
        return _choice(name, default, value)
    if isinstance(default, float):
        return _number(name, value)
    if isinstance(default, np.ndarray):
        return _array(name, default, value)
    if name.endswith("Color"):
        return as_color(value)
    if name.endswith(("String", "Name", "Label", "Labels", "Title", "Format")):
        text_lines(value)  # What cannot be text is found now, and not when the figure is drawn.
    return copy_value(value)


def _number(name: str, value: Any) -> float:
    number = as_number(value, name)
    is_size = name.endswith(("Size", "Width", "Step", "NumColumns")) and name != "CapSize"
    if not np.isfinite(number) or (is_size and number <= 0) or (name.endswith("Alpha") and not 0 <= number <= 1):
        raise InvalidValueError(f"{name} cannot be {describe(number)}")
    return number


def _array(name: str, default: Array, value: Any) -> Any:
    if name == "CData" and isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        return np.array(value, ndmin=2)  # An image's class says what its numbers mean.
    array = as_matrix(value, name).copy()
    if name.endswith(("Lim", "Limits")):
        if array.size != 2 or array.flat[0] >= array.flat[1]:
            raise InvalidValueError(f"{name} must be two increasing numbers, [low high], not {describe(array)}")
    elif name.endswith(_OF_FIXED_LENGTH) and array.size != default.size:
        if array.size != 2 or default.size != 3:
            raise InvalidValueError(f"it takes {default.size} numbers, not {array.size}")
        array = np.append(array, 0.0)
    elif name in ("Colormap", "ColorOrder") and (array.shape[1] != 3 or not len(array)):
        raise InvalidValueError(f"it has rows of red, green and blue, unlike {describe(array)}")
    is_row = name.endswith((*_OF_FIXED_LENGTH, "Lim", "Limits", "Tick", "Ticks", "List", "Edges", "Counts"))
    return array.reshape(1, -1) if is_row and array.size else array


def _choice(name: str, choices: tuple[str, ...], value: Any) -> str:
    if not isinstance(value, str):
        if "on" in choices:
            return "on" if as_number(value, name) else "off"
    elif name == "Location":
        value = PLACE_SYNONYMS.get(value.lower(), value)
    return as_choice(value.strip() if isinstance(value, str) else value, name, dict.fromkeys(choices))
