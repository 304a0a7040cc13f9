"""The parts of a plotting call: axes first, then data and line specifications, then name-value pairs."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.plots.figures import screen
from nntoolbox.plots.scene.axes_object import Axes
from nntoolbox.plots.scene.handles import Handle
from nntoolbox.plots.scene.objects import axes_for_plot, current_axes, live_handle
from nntoolbox.plots.scene.properties import property_name
from nntoolbox.plots.scene.scales import days_of, is_time, scale_for
from nntoolbox.runtime.advice import advise
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.arrays import Array, as_number
from nntoolbox.values.categorical import Categorical
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.from_pandas import from_pandas
from nntoolbox.values.model import as_numeric
from nntoolbox.values.options import as_choice, full_name
from nntoolbox.values.string_array import StringArray
from nntoolbox.values.struct import Struct
from nntoolbox.values.table import Table

_SPEC = re.compile(
    r"(red|green|blue|cyan|magenta|yellow|black|white)|(square|diamond|pentagram|hexagram)|(--|-\.|[-:])"
    r"|([rgbcmykw])|([o+*.xsd^v><ph_|])"
)


@dataclass
class Call:
    axes: Any  # None for the current ones.
    data: list[Any]  # With any line specifications, in their places.
    properties: dict[str, Any]
    flags: list[str]
    scales: dict[str, Any] = field(default_factory=dict)  # For each axis whose data are dates or categories.

    def take(self, name: str, default: Any = None) -> Any:
        """Remove an option that is not a property of the result."""
        key = next((each for each in self.properties if len(each) > 2 and full_name(each, [name])), None)
        return default if key is None else self.properties.pop(key)

    def place(self, at: int, axis: str) -> None:
        """If `data[at]` holds dates, durations or names, put their places along an axis in its stead."""
        value = as_plotted(self.data[at]) if at < len(self.data) else None
        if isinstance(value, ArrayValue):
            axes = self.axes or current_axes()
            scale = self.scales.get(axis) or (axes.holds() and axes.scale(axis)) or scale_for(value)
            self.data[at], self.scales[axis] = scale.places_of(value), scale

    def target(self, clears: bool = True) -> Axes:
        """The axes to draw in: cleared, unless `hold` is on."""
        axes: Axes = axes_for_plot(self.axes) if clears else self.axes or current_axes()
        for axis, scale in self.scales.items():
            (axes.primary if axis == "X" else axes).scales[axis] = scale
        return axes


def as_plotted(value: Any) -> Any:
    """NumPy's and pandas' dates and categories as MATLAB's. Anything else is left as it is."""
    kind = getattr(value, "dtype", None)
    is_foreign = kind is not None and (kind.kind in "Mm" or kind.name == "category")
    return from_pandas(value) if is_foreign else value


def is_names(value: Any) -> bool:
    return isinstance(value, Cell | StringArray)


@lru_cache(maxsize=512)
def line_spec(text: str) -> Mapping[str, str] | None:
    """The properties that text such as 'r--o' stands for, or None if it is no such thing."""
    found: dict[str, str] = {}
    for match in re.finditer(_SPEC.pattern + r"|(\S)", text.lower()):
        name = ("Color", "Marker", "LineStyle", "Color", "Marker", "")[(match.lastindex or 6) - 1]
        if not name or name in found:
            return None
        found[name] = match[0]
    return {"LineStyle": "none", **found} if "Marker" in found else found


def is_handle(value: Any) -> bool:
    """Whether an argument is a handle or an array of them. A whole number counts as data."""
    if isinstance(value, np.ndarray):
        return value.size > 0 and value.dtype.kind in "fO" and is_handle(value.flat[0])
    if isinstance(value, float):
        return isinstance(value, Handle) or (not value.is_integer() and value in screen().handles)
    return type(value).__module__.startswith(("matplotlib", "mpl_toolkits"))


def leading_axes(arguments: Sequence[Any]) -> tuple[Any, Sequence[Any]]:
    if arguments and is_handle(arguments[0]) and isinstance(axes := live_handle(arguments[0]), Axes):
        return axes, arguments[1:]
    return None, arguments


def chosen_axes(arguments: Sequence[Any]) -> tuple[Axes, Sequence[Any]]:
    axes, rest = leading_axes(arguments)
    return current_axes() if axes is None else axes, rest


def given_properties(function: str, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Properties given as pairs, structs, cells or keywords. The object that takes them knows what the names mean."""
    properties: dict[str, Any] = {}
    rest = list(arguments)
    while rest:
        name = rest.pop(0)
        if isinstance(name, Struct):
            properties |= vars(name)
        elif isinstance(name, Cell) and rest and isinstance(rest[0], Cell):
            properties |= dict(zip(name, rest.pop(0)))
        elif isinstance(name, str) and rest:
            properties[name] = rest.pop(0)
        elif isinstance(name, str):
            advise(f"{function} leaves out {name!r}, which is neither a style such as 'r--o' nor followed by a value")
        else:
            raise InvalidTypeError(f"{function} expected a property's name, but was given {describe(name)}")
    return {**properties, **keywords}


def _variables_named(table: Table, rest: list[Any]) -> list[Any]:
    """plot(T, 'x', 'y', ...) is plot(T.x, T.y, ...)."""
    count = len(list(takewhile(lambda each: is_names(each) or (isinstance(each, str) and each in table.names), rest)))
    found = [table.matlab_content(":", each) if is_names(each) else table.matlab_field(each) for each in rest[:count]]
    return [*found, *rest[count:]] if count else [table, *rest]


def read_call(
    function: str, arguments: Sequence[Any], keywords: Mapping[str, Any], flags: Collection[str] = ()
) -> Call:
    axes, rest = leading_axes(arguments)
    if rest and isinstance(rest[0], Table):
        rest = _variables_named(rest[0], list(rest[1:]))
    data, seen, at = [], [], 0
    while at < len(rest) and not isinstance(each := rest[at], Struct):
        if not isinstance(each, str):
            data.append(each)
        elif len(each) > 2 and (flag := full_name(each, flags)):
            seen.append(flag)
        elif line_spec(each) is not None and data:
            data.append(each)
        elif data and at + 1 < len(rest) and not (each.isidentifier() or property_name("line", each)):
            advise(f"{function} leaves out {each!r}, which is not a style such as 'r--o'")
            data.append("")
        else:
            break
        at += 1
    call = Call(axes, data, given_properties(function, rest[at:], keywords), seen)
    if call.properties and (parent := call.take("Parent")) is not None:
        call.axes = leading_axes([parent])[0]
    return call


def numbers(value: Any, function: str) -> Array:
    """Data as a real matrix."""
    if isinstance(value, Cell) or callable(value):
        hint = "join its elements with cell2mat" if isinstance(value, Cell) else "use fplot for a function"
        raise InvalidTypeError(f"{function} needs numbers, not {describe(value)}; {hint}")
    value = as_plotted(value)
    value = value.codes if isinstance(value, Categorical) else days_of(value) if is_time(value) else value
    array = as_numeric(np.asarray(value) if hasattr(value, "to_numpy") else value)
    if array.ndim > 2:
        raise ShapeError(f"{function} needs vectors or matrices, not {size_text(array.shape)}; try squeeze")
    if array.dtype.kind == "c":
        advise(f"{function} ignores the imaginary parts of complex numbers")
    return array.real.astype(float, copy=False)


def matrices(function: str, call: Call, counts: Collection[int]) -> tuple[list[Array], dict[str, Any]]:
    """The data of a call that takes one of `counts` arrays, and the properties of its line specification."""
    arrays = [numbers(each, function) for each in call.data if not isinstance(each, str)]
    if len(arrays) not in counts:
        raise InvalidTypeError(f"{function} takes {' or '.join(map(str, counts))} data argument(s), not {len(arrays)}")
    specs = [line_spec(each) or {} for each in call.data if isinstance(each, str)]
    return arrays, {name: value for spec in specs for name, value in spec.items()}


def mismatch(function: str, arrays: Iterable[Array]) -> ShapeError:
    sizes = " and ".join(size_text(each.shape) for each in arrays)
    return ShapeError(f"{function} was given data of sizes {sizes}, but vectors must be the same length")


def series(function: str, arrays: Sequence[Array]) -> list[tuple[Array, ...]]:
    """The coordinates of each line, by MATLAB's rules for vectors beside matrices. One array is y alone."""
    if len(arrays) == 1:
        y = arrays[0].T if len(arrays[0]) == 1 else arrays[0]
        return [(np.arange(1.0, len(y) + 1), each) for each in y.T] if y.size else []
    sizes = [each.size for each in arrays]
    if 0 in sizes:
        if max(sizes) > 1:
            raise mismatch(function, arrays)
        return []
    lengths = {each.size for each in arrays if 1 in each.shape and each.size > 1}
    if len(lengths) > 1:
        raise mismatch(function, arrays)
    if 1 in sizes and lengths and all(1 in each.shape for each in arrays):  # A point for each element.
        return [tuple(map(np.atleast_1d, point)) for point in np.broadcast(*(each.ravel() for each in arrays))]
    return _columns(function, arrays, lengths.pop() if lengths else len(arrays[0]))


def _columns(function: str, arrays: Sequence[Array], length: int) -> list[tuple[Array, ...]]:
    columns = [each.reshape(-1, 1) if 1 in each.shape else each if len(each) == length else each.T for each in arrays]
    if any(len(each) != length for each in columns) or len({each.shape[1] for each in columns} - {1}) > 1:
        raise mismatch(function, arrays)
    return list(zip(*(each.T for each in np.broadcast_arrays(*columns))))


def vectors(function: str, arrays: Sequence[Array]) -> list[Array]:
    """Arrays of as many elements each, as vectors. A scalar is repeated."""
    if len({each.size for each in arrays} - {1}) > 1:
        raise mismatch(function, arrays)
    return list(np.broadcast_arrays(*(each.ravel(order="F") for each in arrays)))


def coordinates(arrays: Sequence[Any]) -> dict[str, Any]:
    return dict(zip(("XData", "YData", "ZData"), arrays))


def switch(function: str, arguments: Sequence[Any], is_on: bool) -> bool:
    """'on' or 'off'; with neither, the opposite of `is_on`."""
    if not arguments:
        return not is_on
    if isinstance(word := arguments[0], str):
        return as_choice(word, f"the option of {function}", ("on", "off", "all")) != "off"
    return bool(as_number(word, function))


def raise_to_3d(axes: Axes) -> None:
    """The view that a 3-D plot starts with. Held axes keep theirs, as in MATLAB."""
    if not axes.holds():
        axes.set("View", [-37.5, 30])


def show_grid(axes: Axes, is_on: bool = True) -> None:
    axes.update({axis + "Grid": is_on for axis in "XYZ"})
