"""Tables of shaded, numbered cells: heatmap and confusionchart."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.matlab.graphics.labels import colorbar
from nntoolbox.matlab.graphics.plot_calls import Call, is_handle, numbers, read_call
from nntoolbox.matlab.numeric_arguments import elements, rebuilt
from nntoolbox.matlab.statistics.grouping import accumarray, confusionmat, findgroups
from nntoolbox.plots import figures
from nntoolbox.plots.scene.colors import color_map
from nntoolbox.plots.scene.handles import Handle
from nntoolbox.plots.scene.limits import finite_span, widened
from nntoolbox.plots.scene.objects import Figure, as_handle, axes_for_plot
from nntoolbox.plots.scene.properties import text_column, text_lines
from nntoolbox.values.arrays import Array
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import copy_value
from nntoolbox.values.model import as_2d, shape_of
from nntoolbox.values.options import as_choice
from nntoolbox.values.table import Table

__all__ = ["confusionchart", "heatmap", "sortClasses"]

_MOST_NUMBERS = 900
_LUMINANCE = np.array([0.3, 0.59, 0.11])
_OF_THE_AXES = ("Position", "OuterPosition", "Units", "FontSize", "FontName")
_LABELS = ("Title", "XLabel", "YLabel")
_ORDERS = ("auto", "ascending-diagonal", "descending-diagonal")
_SUMMARY_GAP = 0.25  # In cells.


class _Chart(Handle):
    """It fills axes of its own, and takes its title and labels as plain text."""

    is_built = False

    def read(self, name: str) -> Any:
        if name in _LABELS:
            return self.parent.label(name).value("String")
        if name in _OF_THE_AXES:
            return self.parent.read(name)
        return self.parent.parent if name == "Parent" else super().read(name)

    def write(self, name: str, value: Any) -> None:
        if name in _LABELS:
            self.parent.label(name).set("String", value)
            return
        before = dict(self.values)
        self.values[name] = value
        if name in _OF_THE_AXES:
            self.parent.set(name, value)
        try:
            if self.is_built:
                self.build()
        except InvalidValueError:
            self.values = before
            self.build()
            raise

    def start(self, properties: Mapping[str, Any]) -> Handle:
        self.parent.parts["chart"] = self
        self.update(properties).build()
        self.is_built = True
        return self

    def build(self) -> None:
        """Make the axes show the chart's present properties."""
        raise NotImplementedError

    def clear_cells(self, across: list[str], down: list[str]) -> None:
        axes, ink = self.parent, self.value("FontColor")
        for node in axes.children:
            node.parent = None
            node.delete()
        axes.children = []
        axes.update({"YDir": "reverse", "TickLength": [0, 0], "XColor": ink, "YColor": ink})
        axes.update({"Visible": self.value("Visible")}).label("Title").set("Color", ink)
        for axis, names in (("X", across), ("Y", down)):
            axes.update({axis + "Tick": range(1, len(names) + 1), axis + "TickLabel": names})

    def add_cells(self, colors: Array, texts: Any, corner: tuple[float, float], size: float, ink: Any = "auto") -> None:
        """A block of cells whose first is centred on `corner`. `colors` is rows x columns x 3."""
        axes, (rows, columns), (left, top) = self.parent, colors.shape[:2], corner
        if not self.is_on("Visible"):
            return
        axes.add("image", {"CData": colors, "XData": [left, left + columns - 1], "YData": [top, top + rows - 1]})
        if rows * columns > _MOST_NUMBERS:
            return
        x, y = left - 0.5 + np.arange(columns + 1), top - 0.5 + np.arange(rows + 1)
        if self.is_on("GridVisible"):
            across = np.r_[np.repeat(x, 3), np.tile([x[0], x[-1], np.nan], len(y))]
            down = np.r_[np.tile([y[0], y[-1], np.nan], len(x)), np.repeat(y, 3)]
            axes.add("line", {"XData": across, "YData": down, "Color": [0.15] * 3, "Clipping": "off"})
        look = {"HorizontalAlignment": "center", "FontName": self.value("FontName")}
        look["FontSize"] = self.values.get("FontSize", min(10, size))
        for row, column in np.ndindex(rows, columns):
            if words := texts[row][column]:
                own = ink if not isinstance(ink, str) else "k" if colors[row, column] @ _LUMINANCE > 0.55 else "w"
                axes.add("text", {"Position": [left + column, top + row], "String": words, "Color": own, **look})

    def font_size(self, across: float, down: float, letters: int) -> float:
        """The largest at which so many letters fit in each cell."""
        width, height = 72 * 0.85 * self.parent.vector("Position")[2:] * self.parent.unit_inches()[2:]
        return float(min(width / across / (0.65 * max(letters, 1)), height / down / 1.1))


class _Heatmap(_Chart):
    def read(self, name: str) -> Any:
        if name[1:] == "DisplayLabels" and name in self.values:
            return text_column(self.values[name])
        if name[1:] in ("Data", "DisplayData", "DisplayLabels"):
            names = self._names(name[0])
            return text_column(names if name[1:] == "Data" else [names[at] for at in self._order(name[0])])
        if name == "ColorDisplayData":
            return self.value("ColorData")[np.ix_(self._order("Y"), self._order("X"))]
        if name == "ColorLimits" and name not in self.values:
            return np.array([widened(finite_span([self._scaled()]) or (0, 1))])
        return color_map("sky") if name == "Colormap" and name not in self.values else super().read(name)

    def _names(self, axis: str) -> list[str]:
        count = self.value("ColorData").shape[axis == "X"]
        names = text_lines(self.values.get(axis + "Data", np.arange(1.0, count + 1)))
        if len(names) != count:
            raise ShapeError(f"the heatmap has {count} {'columns' if axis == 'X' else 'rows'}, and {len(names)} names")
        return names

    def _order(self, axis: str) -> list[int]:
        names = self._names(axis)
        if axis + "DisplayData" not in self.values:
            return list(range(len(names)))
        wanted = text_lines(self.values[axis + "DisplayData"])
        if not set(wanted) <= set(names):
            raise InvalidValueError(f"{axis}DisplayData must be among the heatmap's {axis}Data")
        return [names.index(each) for each in wanted]

    @np.errstate(all="ignore")
    def _scaled(self) -> Array:
        values: Array = self.read("ColorDisplayData")
        if (scaling := self.value("ColorScaling")) in ("scaled", "log"):
            return np.log(values) if scaling == "log" else values
        axis = int(scaling == "scaledrows")
        low, high = (each.reduce(values, axis, keepdims=True) for each in (np.fmin, np.fmax))
        return np.asarray((values - low) / np.where(high > low, high - low, 1))

    def build(self) -> None:
        values, scaled, colors = self.read("ColorDisplayData"), self._scaled(), self.read("Colormap")
        (low, high), form = self.read("ColorLimits")[0], self.value("CellLabelFormat")
        self.clear_cells(*(list(self.read(axis + "DisplayLabels")) for axis in "XY"))
        rows = np.nan_to_num((scaled - low) / (high - low) * len(colors)).clip(0, len(colors) - 1).astype(int)
        shades = np.where(np.isnan(values)[..., None], self.value("MissingDataColor"), colors[rows])
        ink = self.value("CellLabelColor")
        is_numbered = values.size <= _MOST_NUMBERS and str(ink) != "none"
        texts = [[form % each if is_numbered and each == each else "" for each in row] for row in values.tolist()]
        size = self.font_size(1.15 * values.shape[1], len(values), max(len(each) for row in texts for each in row))
        self.add_cells(shades, texts, (1, 1), size, ink)
        self.parent.update({"Colormap": colors, "CLim": [low, high], "TickLabelInterpreter": self.value("Interpreter")})
        colorbar(self.parent, "Visible", self.is_on("ColorbarVisible") and self.is_on("Visible"))


class _ConfusionChart(_Chart):
    counts: Array
    classes: Any

    def read(self, name: str) -> Any:
        if name == "NormalizedValues":
            return self.counts / self._totals(self.value("Normalization"))
        return self.classes if name == "ClassLabels" else super().read(name)

    def _totals(self, normalization: str) -> Any:
        if normalization == "absolute":
            return 1
        totals = self.counts.sum({"row": 1, "column": 0, "total": None}[normalization.split("-")[0]], keepdims=True)
        return np.where(totals == 0, 1, totals)

    def _block(self, values: Array, is_right: Any, style: str, corner: tuple[float, float], size: float) -> None:
        """Right and wrong answers have a colour each, the deeper the more there are."""
        own = np.where(is_right[..., None], self.value("DiagonalColor"), self.value("OffDiagonalColor"))
        depth = np.where(values > 0, 0.1 + 0.9 * values / (values.max() or 1), 0)[..., None]
        form = "{:.0f}" if style == "absolute" else "{:.1%}"
        texts = [[form.format(each) if each else "" for each in row] for row in values.tolist()]
        self.add_cells(1 - depth * (1 - own), texts, corner, size)

    def build(self) -> None:
        count, names = len(self.counts), text_lines(self.classes)
        styles = [self.value(name) for name in ("Normalization", "RowSummary", "ColumnSummary")]
        across, down = (count if style == "off" else count + 2 + _SUMMARY_GAP for style in styles[1:])
        letters = 6 if set(styles) - {"absolute", "off"} else len(f"{self.counts.sum(axis=1).max():.0f}")
        size, hits, beyond = self.font_size(across, down, letters), self.counts.diagonal(), count + 1 + _SUMMARY_GAP
        self.clear_cells(names, names)
        self.parent.set("Box", "off")
        self.parent.is_frameless = True  # The summaries stand apart from the matrix.
        self._block(self.read("NormalizedValues"), np.eye(count, dtype=bool), styles[0], (1, 1), size)
        is_right = np.tile([True, False], (count, 1))
        if styles[1] != "off":
            parts = np.column_stack([hits, self.counts.sum(axis=1) - hits]) / self._totals(styles[1])
            self._block(parts, is_right, styles[1], (beyond, 1), size)
        if styles[2] != "off":
            parts = np.array([hits, self.counts.sum(axis=0) - hits]) / self._totals(styles[2])
            self._block(parts, is_right.T, styles[2], (1, beyond), size)


def _read_chart(function: str, arguments: tuple[Any, ...], options: Mapping[str, Any]) -> Call:
    if arguments and is_handle(arguments[0]) and isinstance(parent := as_handle(arguments[0]), Figure):
        figures.select_figure(parent.native)
        arguments = arguments[1:]
    return read_call(function, arguments, options)


def _pivoted(keys: list[Any], table: Table, name: Any) -> list[Any]:
    """The names along x and y, and a count or a mean for each cell."""
    if len(keys) != 2:
        raise InvalidTypeError("the call should be heatmap(T, xvar, yvar)")
    (x, across), (y, down) = (findgroups(each, nargout=2) for each in keys)
    places, values = np.hstack([as_2d(y), as_2d(x)]), as_2d(1.0 if name is None else table.matlab_field(name))
    kept = ~np.isnan(places + values).any(1)
    counts = accumarray(places[kept], 1.0)
    return [across, down, counts if name is None else accumarray(places[kept], values[kept]) / as_2d(counts)]


@builtin(echoes=False, effects=["figures"])
def heatmap(*arguments: Any, **options: Any) -> Handle:
    """heatmap(C), heatmap(xnames, ynames, C, name, value): a matrix as shaded, numbered cells.

    heatmap(T, xvar, yvar) counts a table's rows, and with 'ColorVariable', name it takes that variable's means.
    """
    call = _read_chart("heatmap", arguments, options)
    if (table := next((each for each in arguments[:2] if isinstance(each, Table)), None)) is not None:
        call.data = _pivoted(call.data, table, call.take("ColorVariable"))
    if len(call.data) not in (1, 3) or not (values := numbers(call.data[-1], "heatmap")).size:
        raise InvalidTypeError("the call should be heatmap(C) or heatmap(xnames, ynames, C)")
    names = dict(zip(("XData", "YData"), call.data[:-1]))
    return _Heatmap("heatmap", axes_for_plot(call.axes)).start({"ColorData": values, **names, **call.properties})


@builtin(echoes=False, effects=["figures"])
def confusionchart(*arguments: Any, **options: Any) -> Handle:
    """confusionchart(actual, predicted), confusionchart(C, names, name, value): counts, with true classes in rows.

    Its properties include 'Normalization', 'RowSummary', 'ColumnSummary' and, to be read, NormalizedValues.
    """
    call = _read_chart("confusionchart", arguments, options)
    if len(call.data) not in (1, 2):
        raise InvalidTypeError("the call should be confusionchart(actual, predicted) or confusionchart(C)")
    if len(call.data) == 2 and min(shape_of(call.data[0])) == 1:
        call.data[:] = confusionmat(*call.data, nargout=2)
    counts = numbers(call.data[0], "confusionchart")
    classes = copy_value(call.data[1]) if len(call.data) > 1 else np.arange(1.0, len(counts) + 1)[:, None]
    if not counts.size or counts.shape != (len(text_lines(classes)),) * 2:
        raise ShapeError("confusionchart needs a square matrix of counts, with a name for each row")
    chart = _ConfusionChart("confusionchart", axes_for_plot(call.axes))
    chart.counts, chart.classes = counts.copy(), classes
    return chart.start({"XLabel": "Predicted Class", "YLabel": "True Class", **call.properties})


@builtin(effects=["figures"])
def sortClasses(chart: Any, order: Any) -> None:
    """sortClasses(chart, 'auto' | 'ascending-diagonal' | 'descending-diagonal' | classes): reorder a confusionchart."""
    if not isinstance(chart := as_handle(chart), _ConfusionChart):
        raise InvalidTypeError("sortClasses takes what confusionchart returned")
    names, classes = text_lines(chart.classes), elements(chart.classes).reshape(-1, 1)
    if not isinstance(order, str):
        places = [names.index(as_choice(each, "a class", names)) for each in text_lines(order)]
        if sorted(places) != list(range(len(names))):
            raise InvalidValueError("the order must name each class once")
    elif (rule := as_choice(order, "the order", _ORDERS)) == "auto":
        places = classes.ravel().argsort().tolist()
    else:
        hits = chart.read("NormalizedValues").diagonal()
        places = np.argsort(hits if rule.startswith("ascending") else -hits, kind="stable").tolist()
    chart.counts, chart.classes = chart.counts[np.ix_(places, places)], rebuilt(classes[places], chart.classes)
    chart.build()
