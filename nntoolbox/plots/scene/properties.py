"""Each kind of graphics object's properties. A default also says what the property accepts.

A tuple lists choices, the first being the default. A name that ends in Color takes a colour.
"""

from functools import cache
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.plots.scene.colors import as_color
from nntoolbox.values.arrays import as_matrix, as_number
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.formats import describe, short_number

Table = dict[str, Any]
EMPTY = np.empty((0, 0))
_ON, _OFF, _MODE = ("on", "off"), ("off", "on"), ("auto", "manual")
_STYLES = ("-", "--", ":", "-.", "none")
MARKERS = ("none", *"o+*.x^v><_|", "square", "diamond", "pentagram", "hexagram")
_PLACES = ("north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest", "best")
_LOCATIONS = (*_PLACES, *(place + "outside" for place in _PLACES), "none")


def _row(*numbers: float) -> Any:
    return np.array([numbers], float)


_COMMON: Table = {"Visible": _ON, "Tag": "", "UserData": None, "HandleVisibility": (*_ON, "callback")}
_COMMON |= {"Type": None, "Parent": None, "Children": None}
_DATA = {"XData": EMPTY, "YData": EMPTY, "ZData": EMPTY, "DisplayName": ""}
_STROKE = {"LineStyle": _STYLES, "LineWidth": 0.5}
_MARKER = {"Marker": MARKERS, "MarkerSize": 6.0, "MarkerEdgeColor": "auto", "MarkerFaceColor": "none"}
_LINE = {**_DATA, **_STROKE, **_MARKER, "Color": "k", "MarkerIndices": EMPTY}
_FACE = {**_DATA, **_STROKE, "FaceColor": "flat", "EdgeColor": "k", "FaceAlpha": 1.0, "CData": EMPTY}
_FONT: Table = {"FontSize": 10.0, "FontWeight": ("normal", "bold", "light", "demi"), "FontName": "Helvetica"}
_FONT |= {"FontAngle": ("normal", "italic", "oblique"), "Interpreter": ("tex", "latex", "none")}
_UNITS = ("normalized", "pixels", "points", "inches", "centimeters", "characters", "data")
_TEXT: Table = {
    **_FONT,
    "String": "",
    "Color": "k",
    "Position": _row(0, 0, 0),
    "Rotation": 0.0,
    "Units": ("data", *_UNITS),
}
_TEXT |= {"HorizontalAlignment": ("left", "center", "right"), "BackgroundColor": "none", "EdgeColor": "none"}
_TEXT |= {"VerticalAlignment": ("middle", "top", "bottom", "baseline", "cap")}
_RULER: Table = {
    "Lim": EMPTY,
    "Tick": EMPTY,
    "TickLabel": None,
    "Scale": ("linear", "log"),
    "Dir": ("normal", "reverse"),
}
_RULER |= {"Grid": _OFF, "MinorGrid": _OFF, "MinorTick": _OFF, "Color": "k", "Label": None, "TickLabelRotation": 0.0}
_RULER |= {"LimMode": _MODE, "TickMode": _MODE, "TickLabelMode": _MODE, "TickLabelFormat": ""}
_RULER |= {"LimitMethod": ("tickaligned", "tight", "padded")}
_AXES: Table = {axis + name: default for axis in "XYZ" for name, default in _RULER.items()}
_AXES |= {**_FONT, "Position": _row(0.13, 0.11, 0.775, 0.815), "OuterPosition": _row(0, 0, 1, 1), "Units": _UNITS}
_AXES |= {"Color": "w", "Box": _ON, "LineWidth": 0.5, "Title": None, "Legend": None, "View": _row(0, 90)}
_AXES |= {"NextPlot": ("replace", "add", "replacechildren", "replaceall", "new"), "TickDir": ("in", "out", "both")}
_AXES |= {"CLim": EMPTY, "CLimMode": _MODE, "Colormap": EMPTY, "ColorOrder": EMPTY, "ColorOrderIndex": 1.0}
_AXES |= {"DataAspectRatio": _row(1, 1, 1), "DataAspectRatioMode": _MODE, "PlotBoxAspectRatio": _row(1, 1, 1)}
_AXES |= {"PlotBoxAspectRatioMode": _MODE, "GridLineStyle": _STYLES, "GridColor": "k", "GridAlpha": 0.15}
_AXES |= {"XAxisLocation": ("bottom", "top", "origin"), "YAxisLocation": ("left", "right", "origin")}
_AXES |= {"TickLabelInterpreter": _FONT["Interpreter"], "XAxis": None, "YAxis": None, "ZAxis": None}
_FIGURE: Table = {"Name": "", "Number": None, "Color": "w", "Position": _row(680, 558, 560, 420), "Colormap": EMPTY}
_FIGURE |= {"OuterPosition": _row(672, 550, 576, 513), "Units": ("pixels", *_UNITS), "CurrentAxes": None}

KINDS: dict[str, dict[str, Any]] = {
    "root": {"ScreenSize": _row(1, 1, 1920, 1080), "MonitorPositions": _row(1, 1, 1920, 1080), "CurrentFigure": None},
    "figure": _FIGURE,
    "axes": _AXES,
    "ruler": {},
    "line": _LINE,
    "stair": _LINE,
    "stem": {**_LINE, "BaseValue": 0.0},
    "errorbar": {**_LINE, "CapSize": 6.0}
    | {axis + side + "Delta": EMPTY for axis in "XY" for side in ("Negative", "Positive")},
    "constantline": {**_LINE, **_FONT, "Value": 0.0, "Label": "", "InterceptAxis": ("x", "y")},
    "quiver": {**_LINE, "UData": EMPTY, "VData": EMPTY, "WData": EMPTY, "AutoScale": _ON, "AutoScaleFactor": 0.9},
    "scatter": {**_DATA, **_STROKE, **_MARKER, "SizeData": _row(36), "CData": EMPTY, "MarkerFaceAlpha": 1.0},
    "bar": {**_FACE, "BarWidth": 0.8, "BarLayout": ("grouped", "stacked"), "Horizontal": _OFF, "BaseValue": 0.0}
    | {"XEndPoints": None, "YEndPoints": None},
    "histogram": {**_FACE, "BinEdges": EMPTY, "Values": EMPTY, "NumBins": 0.0, "BinWidth": 0.0, "Data": EMPTY},
    "area": {**_FACE, "BaseValue": 0.0},
    "patch": _FACE,
    "rectangle": {**_FACE, "FaceColor": "none", "Position": _row(0, 0, 1, 1), "Curvature": _row(0, 0)},
    "surface": _FACE,
    "contour": {**_DATA, **_STROKE, "LevelList": EMPTY, "Fill": _OFF, "LineColor": "flat", "ShowText": _OFF}
    | {"ZLocation": ("zero", "zmin", "levels")},
    "image": {**_DATA, "CData": EMPTY, "CDataMapping": ("direct", "scaled")},
    "text": _TEXT,
    "annotation": {**_TEXT, **_STROKE, "Shape": "", "FaceColor": "none"},
    "legend": {**_FONT, "FontSize": 9.0, "String": None, "Location": ("northeast", *_LOCATIONS), "Box": _ON}
    | {"Orientation": ("vertical", "horizontal"), "NumColumns": 1.0, "Color": "w", "TextColor": "k", "EdgeColor": "k"}
    | {"Position": EMPTY, "Title": None},
    "colorbar": {**_FONT, "Location": ("eastoutside", *_LOCATIONS, "vert", "horiz"), "Label": None, "Title": None}
    | {"Ticks": EMPTY, "TickLabels": None},
    "control": {"String": "", "Value": 0.0, "Name": "", "Position": _row(20, 20, 60, 20)},
}

# These concern windows, the mouse, printers or lighting. A still picture is the same without them.
_UNSEEN = """
    erasemode menubar toolbar numbertitle resize doublebuffer backingstore renderer pointer windowstyle windowstate
    dockcontrols integerhandle inverthardcopy paperposition paperpositionmode paperunits papersize papertype
    paperorientation interruptible busyaction hittest pickableparts selected clipping layer drawmode sortmethod
    nextplot units fontunits fontsmoothing graphicssmoothing autoupdate looseinset activepositionproperty enable
    facelighting edgelighting cdatamapping xdatasource ydatasource zdatasource fitboxtotext callback margin
    linesmoothing
"""


@cache
def defaults(kind: str) -> dict[str, Any]:
    return {**_COMMON, **KINDS[kind]}


@cache
def full_name(kind: str, name: str) -> str | None:
    """The property that `name` spells or begins, in any letter case."""
    matches = [each for each in defaults(kind) if each.lower().startswith(name.lower())]
    return min(matches, key=len) if matches and name else None


def is_unseen(kind: str, name: str) -> bool:
    name = name.lower()
    return kind in ("control", "root") or name.endswith("fcn") or any(each.startswith(name) for each in _UNSEEN.split())


def holds_data(name: str) -> bool:
    """Whether a bad value is an error. Any other property is only a matter of looks."""
    return name.endswith(("Data", "Lim", "Delta"))


def text_lines(value: Any) -> list[str]:
    """Text, a char matrix, numbers or a cell of those, as one string for each row or element."""
    if isinstance(value, str):
        return [str(value)]
    if isinstance(value, Cell | list | tuple):
        return ["\n".join(text_lines(each)) for each in value]
    if hasattr(value, "texts"):  # A categorical array.
        return list(value.texts())
    array = np.asarray(value)
    if array.dtype.kind == "U":
        return ["".join(row).rstrip() for row in array] if array.ndim == 2 else array.ravel().tolist()
    return [short_number(each) for each in as_matrix(value, "text").ravel(order="F").tolist()]


def default_value(kind: str, name: str) -> Any:
    default = defaults(kind)[name]
    return default[0] if isinstance(default, tuple) else as_color(default) if name.endswith("Color") else default


def checked(kind: str, name: str, value: Any) -> Any:
    """`value` as the property stores it, sharing nothing with the caller."""
    default = defaults(kind)[name]
    if name.endswith("Color"):
        return as_color(value)
    if isinstance(default, tuple):
        return _choice(default, value)
    if isinstance(default, float):
        number = as_number(value, name)
        if not np.isfinite(number) or (number <= 0 and name.endswith(("Size", "Width"))):
            raise InvalidValueError(f"it cannot be {describe(number)}")
        return number
    if name == "CData" and isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        return np.array(value, ndmin=2)  # An image's class says what its numbers mean.
    if name.endswith(("String", "DisplayName", "TickLabel")):
        text_lines(value)  # What cannot be text is found now, and not when the figure is drawn.
    if not isinstance(default, np.ndarray):
        return copy_value(value)
    array = as_matrix(value, name).copy()
    if name.endswith("Lim"):
        if array.size != 2 or array.flat[0] >= array.flat[1]:
            raise InvalidValueError(f"{name} must be two increasing numbers, [low high], not {describe(array)}")
    elif name.endswith(("Position", "Ratio", "View")) and default.size and array.size != default.size:
        if array.size != 2 or default.size != 3:
            raise InvalidValueError(f"it takes {default.size} numbers, not {array.size}")
        array = np.append(array, 0.0)
    return array.reshape(1, -1) if name.endswith(("Lim", "Position", "Tick", "View")) else array


def _choice(choices: tuple[str, ...], value: Any) -> str:
    if not isinstance(value, str) and "on" in choices:
        return "on" if as_number(value, "a switch") else "off"
    text = str(value).strip().lower()
    matches = [each for each in choices if text and each.startswith(text)]
    if not matches:
        raise InvalidValueError(f"it can be {', '.join(dict.fromkeys(choices))}, not {describe(value)}")
    return min(matches, key=len)
