"""The spread of each group: boxplot, boxchart and violinplot."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError
from nntoolbox.matlab.graphics.grouped_plots import grouped
from nntoolbox.matlab.graphics.plot_calls import (
    Call,
    coordinates,
    line_spec,
    matrices,
    numbers,
    read_call,
    series,
    switch,
    vectors,
)
from nntoolbox.matlab.statistics.descriptive import prctile
from nntoolbox.matlab.statistics.estimates import ksdensity
from nntoolbox.plots.scene.axes_object import Axes
from nntoolbox.plots.scene.handles import Handle, column
from nntoolbox.plots.scene.limits import finite_span
from nntoolbox.plots.scene.properties import text_lines
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import Array
from nntoolbox.values.builtin import builtin
from nntoolbox.values.options import as_choice

__all__ = ["boxchart", "boxplot", "violinplot"]

_ORIENTATIONS = ("vertical", "horizontal")


def _box_samples(data: Sequence[Any]) -> tuple[list[Array], list[str]]:
    if not data:
        raise InvalidTypeError("boxplot needs data, as in boxplot(X)")
    values = numbers(data[0], "boxplot")
    samples = [y for _, y in series("boxplot", [values])]
    lines = text_lines(data[1]) if len(data) > 1 else []
    if len(lines) == len(samples) > 1:
        return samples, lines
    if len(lines) > 1:
        names, groups = grouped("boxplot", data[1], values.size)
        return [values.ravel(order="F")[groups == name] for name in names], names
    return samples, [str(each + 1) for each in range(len(samples))]


def _box_lines(sample: Array, whisker: float, is_notched: bool) -> dict[str, tuple[Any, Any, str]]:
    """By MATLAB's tags, each line's places across (in half widths), its values and its style."""
    low, middle, high = np.ravel(prctile(np.append(sample, np.nan), [25, 50, 75]))
    is_far = (sample < low - whisker * (high - low)) | (sample > high + whisker * (high - low))
    least, most = finite_span([sample[~is_far]]) or (low, high)
    across, heights, waist = [-1.0, -1, 1, 1, -1], [low, high, high, low, low], 0.5 if is_notched else 1
    if is_notched:  # McGill, Tukey and Larsen's 95% interval for the median.
        notch = 1.57 * (high - low) / np.sqrt(np.isfinite(sample).sum())
        side = [low, middle - notch, middle, middle + notch, high]
        across, heights = [-1, -1, -waist, -1, -1, 1, 1, waist, 1, 1, -1], [*side, *side[::-1], low]
    return {
        "Upper Whisker": ([0, 0], [high, most], "k--"),
        "Lower Whisker": ([0, 0], [least, low], "k--"),
        "Upper Adjacent Value": ([-0.5, 0.5], [most] * 2, "k-"),
        "Lower Adjacent Value": ([-0.5, 0.5], [least] * 2, "k-"),
        "Box": (across, heights, "b-"),
        "Median": ([-waist, waist], [middle] * 2, "r-"),
        "Outliers": (np.zeros(is_far.sum()), sample[is_far], "r+"),
    }


@builtin(echoes=False, effects=["figures"])
def boxplot(*arguments: Any, **options: Any) -> Any:
    """boxplot(X), boxplot(x, groups, name, value): medians, quartiles and outliers.

    The options are 'Labels', 'Whisker', 'Notch', 'Symbol', 'OutlierSize', 'Colors', 'Widths', 'Positions',
    'GroupOrder' and 'Orientation'. Any other gives a warning.
    """
    call = read_call("boxplot", arguments, options)
    samples, names = _box_samples(call.data)
    if order := text_lines(call.take("GroupOrder", [])):
        samples, names = [samples[names.index(as_choice(each, "a group", names))] for each in order], order
    names, whisker = text_lines(call.take("Labels", names)), numbers(call.take("Whisker", 1.5), "boxplot").sum()
    places = numbers(call.take("Positions", np.arange(len(samples)) + 1.0), "boxplot").ravel()
    widths = np.resize(numbers(call.take("Widths", 0.5), "boxplot"), len(samples))
    along, up = "XY" if as_choice(call.take("Orientation", "v"), "Orientation", _ORIENTATIONS) == "vertical" else "YX"
    is_notched, colors = switch("boxplot", [call.take("Notch", "off")], False), call.take("Colors")
    symbol = call.take("Symbol", "r+")
    outliers = {**(line_spec(symbol) or {}), "MarkerSize": call.take("OutlierSize", 6), "Visible": bool(symbol)}
    for name in call.properties:
        advise(f"boxplot's option {name!r} is not drawn, so it has no effect")
    axes, made = call.target(), []
    for at, (sample, place, width) in enumerate(zip(samples, places, widths)):
        for tag, (across, values, spec) in _box_lines(sample, whisker, is_notched).items():
            look = {**(line_spec(spec) or {}), **(outliers if tag == "Outliers" else {}), "Tag": tag}
            if colors is not None and tag in ("Box", "Median"):
                look["Color"] = colors[at % len(colors)]
            points = {along + "Data": place + width / 2 * np.array(across), up + "Data": values}
            made.append(axes.add("line", points | look))
    axes.update({along + "Lim": [places.min() - 0.5, places.max() + 0.5], up + "LimitMethod": "padded"})
    axes.update({along + "Tick": places, along + "TickLabel": names})
    return np.array(made, float).reshape(-1, 7).T


def _placed_values(function: str, call: Call, along: str) -> list[Array]:
    """Each value's place, and the values: for (Y), a column a place, or for (places, y)."""
    if len(call.data) > 1:
        call.place(0, along)
    arrays = matrices(function, call, (1, 2))[0]
    values = arrays[-1].T if len(arrays[-1]) == 1 else arrays[-1]
    places: Any = arrays[0] if len(arrays) > 1 else np.arange(values.shape[1]) + 1.0
    return vectors(function, [places if places.size == values.size else np.repeat(places, len(values)), values])


def _tick_places(call: Call, axes: Axes, along: str, places: Array) -> None:
    if not (call.scales or axes.holds()):
        axes.update({along + "Tick": np.unique(places), along + "LimitMethod": "padded"})


class _BoxChart(Handle):
    """It is made of a patch and a few lines, which are made again when a property changes."""

    pieces: list[Handle] | None = None

    def write(self, name: str, value: Any) -> None:
        super().write(name, value)
        if self.pieces is not None:
            self.build()

    def _ink(self, name: str) -> Any:
        return self.value("BoxFaceColor" if str(self.value(name)) == "auto" else name)

    def _looks(self) -> dict[str, dict[str, Any]]:
        whisker = {"Color": self.value("WhiskerLineColor"), "LineStyle": self.value("WhiskerLineStyle")}
        box = {"FaceColor": self.value("BoxFaceColor"), "FaceAlpha": self.value("BoxFaceAlpha")}
        marks = {"Marker": self.value("MarkerStyle"), "MarkerSize": self.value("MarkerSize"), "LineStyle": "none"}
        return {
            "Box": box | {"EdgeColor": self._ink("BoxEdgeColor"), "DisplayName": self.value("DisplayName")},
            "Median": {"Color": self._ink("BoxMedianLineColor")},
            "Outliers": marks | {"Color": self._ink("MarkerColor")},
        } | {f"{end} {part}": whisker for end in ("Upper", "Lower") for part in ("Whisker", "Adjacent Value")}

    def build(self) -> None:
        for each in self.pieces or ():
            each.delete()
        x, y, self.pieces = self.vector("XData"), self.vector("YData"), []
        along, up = ("XData", "YData") if self.value("Orientation") == "vertical" else ("YData", "XData")
        for place in np.unique(x[~np.isnan(x)]):
            lines = _box_lines(y[x == place], 1.5, self.is_on("Notch"))
            for tag, look in self._looks().items():
                across, values, _ = lines[tag]
                look = look | {along: place + self.value("BoxWidth") / 2 * np.array(across), up: values, "Tag": tag}
                look |= {"LineWidth": self.value("LineWidth"), "Visible": self.value("Visible")}
                self.pieces.append(self.parent.add("patch" if tag == "Box" else "line", look))
        for each in self.pieces[1:]:  # A legend lists the first box alone.
            each.read("Annotation").set("IconDisplayStyle", "off")


@builtin(echoes=False, effects=["figures"])
def boxchart(*arguments: Any, **options: Any) -> Any:
    """boxchart(Y), boxchart(places, y, 'GroupByColor', g, name, value): medians, quartiles and outliers.

    Its properties include BoxFaceColor, BoxFaceAlpha, BoxWidth, WhiskerLineColor, MarkerStyle, Notch and Orientation.
    """
    call = read_call("boxchart", arguments, options)
    side = as_choice(call.take("Orientation", "vertical"), "Orientation", _ORIENTATIONS)
    x, y = _placed_values("boxchart", call, along := "X" if side == "vertical" else "Y")
    names, labels = grouped("boxchart", call.take("GroupByColor"), len(y))
    axes, made = call.target(), []
    _tick_places(call, axes, along, x)
    for at, name in enumerate(names):
        chart = axes.part(f"boxchart{len(axes.parts)}", "boxchart", _BoxChart)
        chart.update(coordinates([x[labels == name] + (at + 0.5) / len(names) - 0.5, y[labels == name]]))
        chart.update({"BoxFaceColor": axes.next_color(), "BoxWidth": 0.5 / len(names), "DisplayName": name})
        chart.update({"Orientation": side, **call.properties}).build()
        made.append(chart)
    return column(made)


@builtin(echoes=False, effects=["figures"])
def violinplot(*arguments: Any, **options: Any) -> Any:
    """violinplot(Y), violinplot(places, y, 'DensityWidth', w, name, value): each group's density, as a patch."""
    call = read_call("violinplot", arguments, options)
    (x, y), width = _placed_values("violinplot", call, "X"), numbers(call.take("DensityWidth", 0.9), "violinplot").sum()
    axes, made = call.target(), []
    _tick_places(call, axes, "X", x)
    for place in np.unique(x[~np.isnan(x)]):
        density, heights = map(np.ravel, ksdensity(y[x == place], nargout=2))
        reach, ink = width / 2 * density / density.max(), axes.next_color()
        outline = coordinates([place + np.append(reach, -reach[::-1]), np.append(heights, heights[::-1])])
        made.append(
            axes.add("patch", outline | {"FaceColor": ink, "EdgeColor": ink, "FaceAlpha": 0.2} | call.properties)
        )
    return column(made)
