"""Axes: their plots, their limits and their place in the figure."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nntoolbox.plots import figures
from nntoolbox.plots.scene.captions import Ruler, Text
from nntoolbox.plots.scene.colors import line_colors
from nntoolbox.plots.scene.handles import Handle, column
from nntoolbox.plots.scene.layout import margins
from nntoolbox.plots.scene.limits import Span, finite_span, mapped_values, reach, rounded, widened
from nntoolbox.plots.scene.marks import foreign_line
from nntoolbox.plots.scene.plot_objects import CLASSES
from nntoolbox.plots.scene.properties import text_column, text_lines
from nntoolbox.plots.scene.scales import CategoryScale
from nntoolbox.plots.scene.ticks import shown_ticks
from nntoolbox.values.arrays import Array

AREA = np.array([[0.13, 0.11], [0.775, 0.815]])  # The corner and size of plain axes, as shares of the figure.
# What the two sides of yyaxis have in common, besides the x axis, fonts, grids and ticks.
_SHARED = ("Title", "Subtitle", "NextPlot", "Position", "OuterPosition", "Legend", "YGrid", "Box", "LineWidth", "Color")


class Axes(Handle):
    native: Any
    primary: "Axes"  # Itself, or the axes whose right-hand side this is.
    is_foreign: bool  # Made or drawn in with matplotlib's own calls, whose looks are left alone.
    is_polar = False
    is_frameless = False
    painted_with: Any = None  # What its children's artists depend on; None until it is painted.
    outer: Array | None = None  # The share of the figure that its labels must stay in; None once it is placed by hand.
    scales: dict[str, Any]  # For each axis that holds dates or categories.
    links: dict[str, list["Axes"]]  # For each axis, the axes that linkaxes gave the same limits.

    def is_blank(self) -> bool:
        return not (self.children or self.native.has_data() or self.native.texts)

    def holds(self) -> bool:
        return bool(self.primary.value("NextPlot") == "add")

    def is_flat(self) -> bool:
        return bool(self.vector("View")[1] == 90)

    def sides(self) -> list["Axes"]:
        return [self.primary, *(part for name, part in self.primary.parts.items() if name == "right")]

    def colormap(self) -> Array:
        found: Array = self.values["Colormap"] if "Colormap" in self.values else self.parent.read("Colormap")
        return found

    def scale(self, axis: str) -> Any:
        return (self.primary if axis == "X" else self).scales.get(axis)

    def label(self, name: str) -> Any:
        return self.part(name, "text", Text)

    def ruler(self, axis: str) -> Any:
        return self.part(axis + "Axis", "ruler", Ruler)

    def next_color(self) -> Array:
        order = self.values["ColorOrder"] if "ColorOrder" in self.values else line_colors()
        index = int(self.value("ColorOrderIndex"))
        self.values["ColorOrderIndex"] = index + 1.0
        return np.array(order[(index - 1) % len(order)], ndmin=2)

    def next_style(self) -> str:
        """The line specification that goes with the next colour: it moves on once all colours are used."""
        styles = text_lines(self.value("LineStyleOrder"))
        styles = styles[0].split("|") if len(styles) == 1 else styles
        return styles[(int(self.value("ColorOrderIndex")) - 1) // len(self.read("ColorOrder")) % len(styles)]

    def add(self, kind: str, properties: Mapping[str, Any]) -> Any:
        return self.adopt((Text if kind == "text" else CLASSES.get(kind, Handle))(kind).update(properties))

    def adopt(self, node: Handle) -> Any:
        node.parent = self
        self.children.append(node)
        self.touch()
        return node

    def members(self) -> list[Any]:
        return [*self.foreign_lines(), *self.children][::-1]

    def foreign_lines(self) -> list[Any]:
        ours = {artist for node in self.children for artist in node.artists}
        return [foreign_line(line, self) for line in self.native.lines if line not in ours] if self.is_foreign else []

    def _extremes(self, axis: str, nodes: list[Handle]) -> list[Any]:
        if axis == "C":
            return [values for values in map(mapped_values, nodes) if values is not None]
        arrays = [array for node in nodes if node.is_on("Visible") for array in reach(node, axis)]
        if isinstance(scale := self.scale(axis), CategoryScale):
            arrays.append([0.5, len(scale.categories) + 0.5])
        if self.is_foreign and self.native.has_data() and hasattr(self.native, reader := f"get_{axis.lower()}lim"):
            arrays.append(getattr(self.native, reader)())
        return arrays

    def _limit_method(self, axis: str, nodes: list[Handle]) -> str:
        kinds = {node.kind for node in nodes}
        is_filled = axis in "XY" and (kinds & {"image", "contour"} or ("surface" in kinds and self.is_flat()))
        is_tight = axis == "C" or is_filled or (axis == "X" and kinds == {"bar"}) or self.scale(axis)
        return (
            "tight" if is_tight or self.is_foreign or axis + "Lim" in self.values else self.value(axis + "LimitMethod")
        )

    @np.errstate(all="ignore")
    def limits(self, axis: str) -> Span:
        """Along 'X', 'Y', 'Z' or, for colours, 'C'. They are worked out from the data, without painting."""
        if axis == "X" and self.primary is not self:
            return self.primary.limits(axis)
        if self.is_polar and axis in "XY" and axis + "Lim" not in self.values:
            farthest = max(map(abs, finite_span(self._extremes("Y", self.children)) or (0, 1)))
            return (0.0, 360.0) if axis == "X" else rounded((0, farthest or 1), False, "tickaligned")
        given = self.vector(axis + "Lim") if axis + "Lim" in self.values else np.full(2, np.inf)
        is_log = self.values.get(axis + "Scale") == "log"
        is_given = np.isfinite(given) & ((given > 0) | (not is_log))
        if is_given.all():
            return float(given[0]), float(given[1])
        nodes = [node for side in (self.sides() if axis == "X" else [self]) for node in side.children]
        span = rounded(finite_span(self._extremes(axis, nodes), is_log), is_log, self._limit_method(axis, nodes))
        low, high = np.where(is_given, given, span).tolist()
        return widened((low, max(low, high)))

    def read(self, name: str) -> Any:
        if self.primary is not self and _is_shared(name):
            return self.primary.read(name)
        if name.endswith("Mode"):
            return "manual" if name[:-4] in self.values else "auto"
        if name[0] in "XYZC" and name[1:] in ("Lim", "Axis", "Tick", "TickLabel", "Scale"):
            return self._read_along(name[0], name[1:])
        if name in ("Colormap", "ColorOrder") and name not in self.values:
            return self.colormap() if name == "Colormap" else line_colors()
        if name in ("Position", "OuterPosition", "TightInset"):
            return self._read_place(name)
        if name == "DataAspectRatio" and name not in self.values:
            spans = np.array([[np.ptp(self.limits(axis)) for axis in "XYZ"]])
            return spans / spans.min()
        return self.parts.get("legend") if name == "Legend" else super().read(name)

    def _read_along(self, axis: str, name: str) -> Any:
        if name == "Lim":
            return np.array([self.limits(axis)])
        if name == "Axis":
            return column(side.ruler(axis) for side in (self.sides() if axis == "Y" else [self]))
        if name == "Scale":
            return getattr(self.native, f"get_{axis.lower()}scale")() if self.is_foreign else self.value(axis + name)
        if axis + name in self.values:
            return self.values[axis + name] if name == "Tick" else text_column(self.values[axis + name])
        if self.is_polar and axis == "X":
            angles = self.vector("XTick") if "XTick" in self.values else np.arange(0.0, 361, 30)
            return angles[None] if name == "Tick" else text_column([f"{each:g}°" for each in angles])
        self.paint()
        ticks, labels = shown_ticks(getattr(self.native, axis.lower() + "axis", None), self.limits(axis))
        return ticks[None] if name == "Tick" else text_column(labels)

    def _read_place(self, name: str) -> Any:
        to_units = np.tile(self.whole_inches(), 2) / self.unit_inches()
        if name == "TightInset":
            self.paint()
            with figures.drawing():
                return (margins(self).ravel() / self.unit_inches())[None]
        if name == "Position":
            is_measured = self.is_foreign and name not in self.values
            return np.array([self.native.get_position().bounds]) * to_units if is_measured else self.value(name)
        if self.outer is not None:
            return (self.outer * to_units)[None]
        corner, size = self.vector("Position").reshape(2, 2)
        return np.concatenate([corner - AREA[0] * size / AREA[1], size / AREA[1]])[None]

    def write(self, name: str, value: Any) -> None:
        if self.primary is not self and _is_shared(name):
            self.primary.write(name, value)
            self.primary.touch()
        elif name.endswith("Mode"):
            if value == "manual":
                self.values[name[:-4]] = self.read(name[:-4])
            else:
                self.values.pop(name[:-4], None)
        elif name == "LooseInset" and self.outer is not None:  # The least margins; labels may need more.
            (corner, size), (before, after) = self.read("OuterPosition").reshape(2, 2), value.reshape(2, 2)
            self.values |= {name: value, "Position": np.concatenate([corner + before, size - before - after])[None]}
        elif name == "OuterPosition":
            corner, size = value.reshape(2, 2)
            self.values["Position"] = np.concatenate([corner + AREA[0] * size, AREA[1] * size])[None]
            self.outer = value[0] * self.unit_inches() / np.tile(self.whole_inches(), 2)
        else:
            super().write(name, value)
            if name == "Position":
                self.outer = None
            for other in self.links.get(name[0], ()) if name[1:] == "Lim" else ():
                other.values[name] = value
                other.touch()

    def clear(self, reset: bool = False) -> None:
        """Remove what is drawn; with `reset`, the labels and settings too."""
        if not self.is_blank():
            figures.announce_discard(self.parent.native)
        kept = {} if reset else {name: part for name, part in self.parts.items() if name != "legend"}
        self.parts = {name: part for name, part in self.parts.items() if name not in kept}
        self.empty()
        self.parts = kept
        self.values.pop("ColorOrderIndex", None)
        if reset:
            place: dict[str, Any] = {name: self.values[name] for name in ("Position", "Units") if name in self.values}
            self.values, self.is_polar = {**figures.screen().defaults.get("axes", {}), **place}, False
            self.is_frameless = False
            if "ColorOrder" in self.parent.values:  # From colororder(fig, ...).
                self.values["ColorOrder"] = self.parent.values["ColorOrder"]
        self.scales = {axis: scale for axis, scale in self.scales.items() if axis == "X" and len(self.sides()) > 1}
        if self.primary is self and ((reset and self.painted_with is not None) or not self.is_blank()):
            self.native.clear()
            figures.style(self.native)
            self.painted_with = None
        self.touch()

    def delete(self) -> None:
        self.primary.parts = {name: part for name, part in self.primary.parts.items() if part is not self}
        super().delete()
        if self.native.figure is not None and self.native in self.native.figure.axes:
            self.native.figure.delaxes(self.native)


def _is_shared(name: str) -> bool:
    return name[0] == "X" or name in _SHARED or name.startswith(("Font", "Grid", "Tick"))
