"""Each kind of graphics object's properties. A default also says what the property accepts.

A tuple lists choices, the first being the default. A name that ends in Color takes a colour. None takes anything, and
stands too for what the object works out when it is read.
"""

from typing import Any

import numpy as np

Table = dict[str, Any]
EMPTY = np.empty((0, 0))
_ON, _OFF, _MODE = ("on", "off"), ("off", "on"), ("auto", "manual")
_STYLES = ("-", "--", ":", "-.", "none")
_MARKERS = ("none", *"o+*.x^v><_|", "square", "diamond", "pentagram", "hexagram")
_PLACES = ("north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest", "best")
_UNITS = ("normalized", "pixels", "points", "inches", "centimeters", "characters")
_INTERPRETERS = ("tex", "latex", "none")
_SUMMARIES = ("off", "absolute", "total-normalized")


def _row(*numbers: float) -> Any:
    return np.array([numbers], float)


def _worked_out(names: str) -> Table:
    return dict.fromkeys(names.split())


COMMON: Table = {"Visible": _ON, "Tag": "", "HandleVisibility": (*_ON, "callback")}
COMMON |= _worked_out("UserData Type Parent Children")
_LISTED = {"DisplayName": "", "Annotation": None, "Clipping": _ON}
_DATA = {"XData": EMPTY, "YData": EMPTY, "ZData": EMPTY, **_LISTED}
_STROKE = {"LineStyle": _STYLES, "LineWidth": 0.5}
_MARKER = {"Marker": _MARKERS, "MarkerEdgeColor": "auto", "MarkerFaceColor": "none"}
_LINE = {**_DATA, **_STROKE, **_MARKER, "MarkerSize": 6.0, "Color": "k", "XDataMode": ("manual", "auto")}
_FACE = {**_STROKE, "FaceColor": "flat", "EdgeColor": "k", "FaceAlpha": 1.0, "EdgeAlpha": 1.0}
_SHADED = {**_DATA, **_FACE, "CData": EMPTY}
_FONT: Table = {"FontSize": 10.0, "FontWeight": ("normal", "bold", "light", "demi"), "FontName": "Helvetica"}
_FONT |= {"FontAngle": ("normal", "italic", "oblique")}
_WORDS: Table = {**_FONT, **_STROKE, "String": "", "Interpreter": _INTERPRETERS, "Color": "k", "Margin": 3.0}
_WORDS |= {"HorizontalAlignment": ("left", "center", "right"), "BackgroundColor": "none", "EdgeColor": "none"}
_WORDS |= {"VerticalAlignment": ("middle", "top", "bottom", "baseline", "cap"), "Rotation": 0.0}
_PLACED = {"Position": _row(0.13, 0.11, 0.775, 0.815), "OuterPosition": _row(0, 0, 1, 1), "Units": _UNITS}

_ALONG: Table = {"Lim": EMPTY, "Tick": EMPTY, "Scale": ("linear", "log"), "Dir": ("normal", "reverse"), "Color": "k"}
_ALONG |= {"Grid": _OFF, "MinorGrid": _OFF, "MinorTick": _OFF, "TickLabelRotation": 0.0, "TickLabelFormat": ""}
_ALONG |= {"LimMode": _MODE, "TickMode": _MODE, "TickLabelMode": _MODE, **_worked_out("TickLabel Label Axis")}
_ALONG |= {"LimitMethod": ("tickaligned", "tight", "padded")}
_AXES: Table = {axis + name: default for axis in "XYZ" for name, default in _ALONG.items()}
_AXES |= {**_FONT, **_PLACED, **_worked_out("Title Subtitle Legend TightInset"), "LineStyleOrder": "-"}
_AXES |= {"Color": "w", "Box": _ON, "LineWidth": 0.5, "View": _row(0, 90), "Layer": ("bottom", "top")}
_AXES |= {"NextPlot": ("replace", "add", "replacechildren", "replaceall", "new"), "TickDir": ("in", "out", "both")}
_AXES |= {"CLim": EMPTY, "CLimMode": _MODE, "Colormap": EMPTY, "ColorOrder": EMPTY, "ColorOrderIndex": 1.0}
_AXES |= {"DataAspectRatio": _row(1, 1, 1), "DataAspectRatioMode": _MODE, "PlotBoxAspectRatio": _row(1, 1, 1)}
_AXES |= {"PlotBoxAspectRatioMode": _MODE, "GridLineStyle": _STYLES, "GridColor": "k", "GridAlpha": 0.15}
_AXES |= {"MinorGridLineStyle": (":", *_STYLES), "MinorGridColor": "k", "MinorGridAlpha": 0.25}
_AXES |= {"XAxisLocation": ("bottom", "top", "origin"), "YAxisLocation": ("left", "right", "origin")}
_AXES |= {"LooseInset": _row(0.13, 0.11, 0.095, 0.075)}
_AXES |= {"TickLabelInterpreter": _INTERPRETERS, "TickLength": _row(0.01, 0.025), "GridLineWidth": 0.5}
_AXES |= {"TitleFontSizeMultiplier": 1.1, "LabelFontSizeMultiplier": 1.1, "TitleFontWeight": ("bold", "normal")}
_AXES |= {"ThetaDir": ("counterclockwise", "clockwise"), "ThetaZeroLocation": ("right", "top", "left", "bottom")}
_AXES |= {"RAxisLocation": 80.0}

# A ruler's properties that are its axes' under another name, which follows the axis' letter.
RULER_NAMES = {"Limits": "Lim", "LimitsMode": "LimMode", "TickValues": "Tick", "TickValuesMode": "TickMode"}
RULER_NAMES |= {"TickLabels": "TickLabel", "Direction": "Dir"}
RULER_NAMES |= {name: name for name in ("Color", "Scale", "Label", "MinorTick", "TickLabelRotation", "TickLabelFormat")}

_FIGURE: Table = {"Name": "", "Color": "w", "Position": _row(680, 558, 560, 420), "OuterPosition": _row(0, 0, 1, 1)}
_FIGURE |= {"Units": ("pixels", *_UNITS), "Colormap": EMPTY, **_worked_out("Number CurrentAxes")}
_FIGURE |= {"PaperUnits": ("inches", "centimeters", "points", "normalized"), "PaperSize": _row(8.5, 11)}
_FIGURE |= {"PaperPosition": _row(0, 0, 1, 1), "PaperPositionMode": _MODE}

_CHART: Table = {**_PLACED, "Title": "", "XLabel": "", "YLabel": "", "FontSize": 10.0, "FontName": "Helvetica"}
_CHART |= {"FontColor": "k", "GridVisible": _ON}
_HEATMAP: Table = {**_CHART, "ColorData": EMPTY, "Colormap": EMPTY, "ColorLimits": EMPTY, "ColorbarVisible": _ON}
_HEATMAP |= _worked_out("XData YData XDisplayData YDisplayData XDisplayLabels YDisplayLabels ColorDisplayData")
_HEATMAP |= {"CellLabelFormat": "%0.4g", "CellLabelColor": "auto", "MissingDataColor": "#262626"}
_HEATMAP |= {"ColorScaling": ("scaled", "scaledcolumns", "scaledrows", "log"), "Interpreter": _INTERPRETERS}
_CONFUSION: Table = {**_CHART, **_worked_out("NormalizedValues ClassLabels")}
_CONFUSION |= {"Normalization": ("absolute", "column-normalized", "row-normalized", "total-normalized")}
_CONFUSION |= {"RowSummary": (*_SUMMARIES, "row-normalized"), "ColumnSummary": (*_SUMMARIES, "column-normalized")}
_CONFUSION |= {"DiagonalColor": "#0072bd", "OffDiagonalColor": "#d95319"}

_HISTOGRAM: Table = {**_LISTED, **_FACE, "FaceAlpha": 0.6, "Data": EMPTY, "BinEdges": EMPTY, "BinCounts": EMPTY}
_HISTOGRAM |= {"BinLimits": EMPTY, "NumBins": 0.0, "BinWidth": 0.0, "BinMethod": "auto", "BarWidth": 1.0}
_HISTOGRAM |= {"Normalization": ("count", "probability", "percentage", "countdensity", "pdf", "cumcount", "cdf")}
_HISTOGRAM |= {"DisplayStyle": ("bar", "stairs"), "Orientation": ("vertical", "horizontal")}
_HISTOGRAM |= _worked_out("Values Categories")

_CONSTANT: Table = {**_LISTED, **_STROKE, **_FONT, "Color": "k", "Alpha": 0.7, "Value": 0.0, "Label": ""}
_CONSTANT |= {"InterceptAxis": ("x", "y"), "Interpreter": _INTERPRETERS, "LabelOrientation": ("aligned", "horizontal")}
_CONSTANT |= {"LabelHorizontalAlignment": ("right", "left", "center")}
_CONSTANT |= {"LabelVerticalAlignment": ("top", "middle", "bottom")}

_KEY: Table = {**_FONT, "Position": _row(0, 0, 1, 1), "Units": _UNITS, "Box": _ON, "LineWidth": 0.5, "Title": None}
_LEGEND: Table = {**_KEY, "Location": ("northeast", *_PLACES, *(place + "outside" for place in _PLACES), "none")}
_LEGEND |= {"String": None, "Interpreter": _INTERPRETERS, "Orientation": ("vertical", "horizontal"), "NumColumns": 1.0}
_LEGEND |= {"Color": "w", "TextColor": "k", "EdgeColor": "k", "AutoUpdate": _ON, "ItemTokenSize": _row(30, 18)}
_COLORBAR: Table = {
    **_KEY,
    "Location": ("eastoutside", *(p + e for p in _PLACES[:4] for e in ("", "outside")), "manual"),
}
_COLORBAR |= {"Label": None, "Ticks": EMPTY, "TickLabels": None, "Limits": EMPTY, "Color": "k"}
_COLORBAR |= {"Direction": ("normal", "reverse"), "TickDirection": ("in", "out"), "TickLabelInterpreter": _INTERPRETERS}

_SCREEN = _row(1, 1, 1920, 1080)
KINDS: dict[str, Table] = {
    "root": {"ScreenSize": _SCREEN, "MonitorPositions": _SCREEN, "Units": ("pixels", *_UNITS), "CurrentFigure": None}
    | {"ScreenPixelsPerInch": 96.0, "ScreenDepth": 32.0, "ShowHiddenHandles": _OFF},
    "figure": _FIGURE,
    "axes": _AXES,
    "ruler": {**_FONT, **dict.fromkeys(RULER_NAMES), "Exponent": 0.0, "LineWidth": 0.5},
    "line": {**_LINE, "MarkerIndices": EMPTY},
    "animatedline": {**_LINE, "MaximumNumPoints": None},
    "stair": _LINE,
    "stem": {**_LINE, "BaseValue": 0.0, "ShowBaseLine": _ON},
    "errorbar": {**_LINE, "CapSize": 6.0}
    | {axis + side + "Delta": EMPTY for axis in "XY" for side in ("Negative", "Positive")},
    "constantline": _CONSTANT,
    "quiver": {**_LINE, "UData": EMPTY, "VData": EMPTY, "WData": EMPTY, "AutoScale": _ON, "AutoScaleFactor": 0.9}
    | {"ShowArrowHead": _ON},
    "scatter": {**_DATA, **_MARKER, "LineWidth": 0.5, "SizeData": _row(36), "CData": EMPTY}
    | {"MarkerFaceAlpha": 1.0, "MarkerEdgeAlpha": 1.0},
    "bar": {**_SHADED, "BarWidth": 0.8, "BarLayout": ("grouped", "stacked"), "Horizontal": _OFF, "BaseValue": 0.0}
    | _worked_out("XEndPoints YEndPoints XOffset"),
    "histogram": _HISTOGRAM,
    "area": {**_SHADED, "BaseValue": 0.0},
    "patch": {**_SHADED, "Faces": EMPTY, "Vertices": EMPTY, "FaceVertexCData": EMPTY},
    "rectangle": {**_FACE, "FaceColor": "none", "Position": _row(0, 0, 1, 1), "Curvature": _row(0, 0), "Clipping": _ON},
    "surface": _SHADED,
    "contour": {**_DATA, **_STROKE, "LevelList": EMPTY, "LevelStep": 0.0, "TextList": EMPTY, "ContourMatrix": None}
    | {"Fill": _OFF, "LineColor": "flat", "ShowText": _OFF, "ZLocation": ("zero", "zmin", "levels")},
    "image": {"XData": EMPTY, "YData": EMPTY, "CData": EMPTY, "CDataMapping": ("direct", "scaled")}
    | {"AlphaData": _row(1), "Interpolation": ("nearest", "bilinear")},
    "text": {**_WORDS, "Position": _row(0, 0, 0), "Units": ("data", *_UNITS), "Clipping": _OFF, "Extent": None},
    "annotation": {**_WORDS, "Position": _row(0.3, 0.3, 0.1, 0.1), "Units": _UNITS, "X": EMPTY, "Y": EMPTY}
    | {"FaceColor": "none", "FaceAlpha": 1.0, "TextColor": "k", "FitBoxToText": _ON},
    "legend": _LEGEND,
    "colorbar": _COLORBAR,
    "heatmap": _HEATMAP,
    "confusionchart": _CONFUSION,
    "tiledlayout": _worked_out("GridSize Title XLabel YLabel")
    | dict.fromkeys(("TileSpacing", "Padding"), ("loose", "normal", "compact", "tight", "none")),
    "boxchart": {"BoxFaceColor": "auto", "BoxEdgeColor": "auto", "BoxMedianLineColor": "auto", "BoxFaceAlpha": 0.2}
    | {"WhiskerLineColor": "k", "WhiskerLineStyle": _STYLES, "MarkerStyle": ("o", *_MARKERS), "MarkerColor": "auto"}
    | {"MarkerSize": 6.0, "LineWidth": 1.0, "BoxWidth": 0.5, "Notch": _OFF, "Orientation": ("vertical", "horizontal")}
    | _DATA,
    "legendentry": {"LegendInformation": None, "IconDisplayStyle": _ON},
    "control": {"String": "", "Value": 0.0, "Name": "", "Position": _row(20, 20, 60, 20), "Min": 0.0, "Max": 1.0}
    | {"BackgroundColor": "#f0f0f0", "ForegroundColor": "k", "FontSize": 8.0},
    "part": {},
}
READ_ONLY = """
    Type Number Legend TightInset Extent XEndPoints YEndPoints XOffset Values Categories ContourMatrix NormalizedValues
    ClassLabels ColorDisplayData GridSize XAxis YAxis ZAxis Annotation LegendInformation ScreenPixelsPerInch
""".split()  # noqa: SIM905

# MATLAB's other names for properties, and for choices. In polar axes X is the angle, in degrees, and Y the radius.
_OF_POLAR_AXES = ("Lim", "Tick", "TickLabel", "Color", "Grid", "MinorGrid", "Axis", "LimMode", "TickMode")
SYNONYMS: dict[str, dict[str, str]] = {
    "axes": {axis + old: axis + new for axis in "XYZ" for old, new in (("TickLabels", "TickLabel"), ("Ruler", "Axis"))}
    | {polar + name: axis + name for polar, axis in (("Theta", "X"), ("R", "Y")) for name in _OF_POLAR_AXES}
    | {"InnerPosition": "Position"},
    "figure": {"InnerPosition": "Position"},
    "ruler": {"TickLabel": "TickLabels"},
    "contour": {"Color": "LineColor", "EdgeColor": "LineColor"},
    "errorbar": {"LData": "YNegativeDelta", "UData": "YPositiveDelta"},
    "colorbar": {
        axis + old: new
        for axis in "XY"
        for old, new in {"Tick": "Ticks", "TickLabel": "TickLabels", "Lim": "Limits", "Label": "Label"}.items()
    },
}
_INITIALS = {"n": "north", "s": "south", "e": "east", "w": "west", "b": "best"}
_INITIALS |= {row + side: _INITIALS[row] + _INITIALS[side] for row in "ns" for side in "ew"}
PLACE_SYNONYMS = _INITIALS | {short + "o": place + "outside" for short, place in _INITIALS.items()}
PLACE_SYNONYMS |= dict.fromkeys(("vert", "vertical"), "eastoutside")
PLACE_SYNONYMS |= dict.fromkeys(("horiz", "horizontal"), "southoutside")

# These concern windows, the mouse, printers or lights. They keep their values; a still picture is the same without.
UNSEEN: Table = {
    "EraseMode": "normal",
    "MenuBar": "figure",
    "ToolBar": "auto",
    "Pointer": "arrow",
    "Renderer": "opengl",
}
UNSEEN |= {"WindowStyle": "normal", "WindowState": "normal", "BusyAction": "queue", "PickableParts": "visible"}
UNSEEN |= {"PaperType": "usletter", "PaperOrientation": "portrait", "DrawMode": "normal", "SortMethod": "childorder"}
UNSEEN |= {"NextPlot": "add", "FaceLighting": "flat", "EdgeLighting": "none", "LineJoin": "round"}
UNSEEN |= {"ActivePositionProperty": "outerposition", "PositionConstraint": "outerposition", "Selected": "off"}
UNSEEN |= dict.fromkeys(("NumberTitle", "Resize", "DoubleBuffer", "BackingStore", "DockControls", "HitTest"), "on")
UNSEEN |= dict.fromkeys(("IntegerHandle", "InvertHardcopy", "Interruptible", "Enable", "FontSmoothing"), "on")
UNSEEN |= {"CurrentCharacter": "", "SelectionType": "normal", "CurrentObject": EMPTY, "PointerLocation": _row(0, 0)}
UNSEEN |= {"CurrentPoint": np.zeros((2, 3))}
UNSEEN |= dict.fromkeys(("GraphicsSmoothing", "LineSmoothing"), "on")
UNSEEN |= dict.fromkeys(("XDataSource", "YDataSource", "ZDataSource", "Callback", "UIContextMenu", "ContextMenu"), "")
UNSEEN |= {
    event + "Fcn": ""
    for event in ("ButtonDown", "Create", "Delete", "CloseRequest", "Resize", "SizeChanged", "KeyPress", "KeyRelease")
}
UNSEEN |= {f"Window{event}Fcn": "" for event in ("ButtonDown", "ButtonUp", "ButtonMotion", "KeyPress", "ScrollWheel")}

# In MATLAB these hold objects too. Here they are not drawn, and setting their properties says so.
UNDRAWN_PARTS = ("BaseLine", "Layout", "Toolbar", "DataTipTemplate", "BoxFace", "MarkerHandle", "Ruler", "Axle")
