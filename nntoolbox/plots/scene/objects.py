"""The root, figures and axes: the objects that have a twin in matplotlib, and the rules for the current ones."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from nntoolbox.plots import figures
from nntoolbox.plots.scene import painting
from nntoolbox.plots.scene.colors import color_map, line_colors
from nntoolbox.plots.scene.handles import Handle, Ruler, column, deleted_error
from nntoolbox.plots.scene.limits import Span, bar_boxes, finite_span, mapped_values, reach, rounded, widened
from nntoolbox.plots.scene.properties import KINDS, checked, full_name
from nntoolbox.runtime.numbered import numbered_object
from nntoolbox.values.arrays import Array, as_number, is_empty
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe

_FILLS_AXES = ("image", "contour")


class Root(Handle):
    def read(self, name: str) -> Any:
        if name == "Children":
            return column(members(self))
        if name == "CurrentFigure":
            native = figures.current_figure()
            return None if native is None else figure_handle(native)
        return super().read(name)

    def set(self, name: str, value: Any) -> None:
        default = re.fullmatch(f"default({'|'.join(KINDS)})(.+)", name.lower())
        if default and full_name(default[1], default[2]):
            probe = Handle(default[1])  # It starts with the defaults so far, and checks the new one.
            figures.screen().defaults[default[1]] = probe.update({default[2]: value}).values
        elif name.lower() == "currentfigure" and not is_empty(value):
            figures.select_figure(as_handle(value).native)
        else:
            super().set(name, value)


class Bar(Handle):
    def read(self, name: str) -> Any:
        if name.endswith("EndPoints"):
            centres, _, _, ends = bar_boxes(self)
            return (centres if name[0] == "X" else ends)[None]
        return super().read(name)


class Figure(Handle):
    """`children` holds only annotations; matplotlib keeps the list of axes."""

    native: Any

    def all_axes(self) -> list["Axes"]:
        return [axes_handle(each) for each in self.native.axes]

    def read(self, name: str) -> Any:
        if name == "Children":
            return column(members(self))
        if name == "CurrentAxes":
            return axes_handle(self.native.gca()) if self.native.axes else None
        if name == "Colormap" and name not in self.values:
            return color_map("parula")
        return float(self) if name == "Number" else root() if name == "Parent" else super().read(name)

    def set(self, name: str, value: Any) -> None:
        if name.lower() == "currentaxes":
            self.native.sca(as_handle(value).native)
        elif name.lower().startswith("default"):
            root().set(name, value)
        else:
            super().set(name, value)

    def write(self, name: str, value: Any) -> None:
        super().write(name, value)
        if name.endswith("Position"):
            painting.resize(self, value[0])

    def paper_inches(self) -> Array:
        return self.native.get_size_inches()

    def exists(self) -> bool:
        return figures.is_open(self.native)

    def touch(self) -> None:
        self.is_stale = self.native.stale = True

    def paint(self) -> None:
        """Bring the matplotlib figure up to date."""
        if self.is_stale:
            painting.paint_figure(self)

    def new_axes(self, position: Any = None, twin_of: "Axes | None" = None) -> "Axes":
        if figures.notes(self.native).is_whole and not self.native.axes:
            self.clear()
        self.native.set_layout_engine("none")
        native = twin_of.native.twinx() if twin_of else figures.style(self.native.add_axes((0.13, 0.11, 0.775, 0.815)))
        axes = axes_handle(native)
        axes.is_foreign, axes.primary = False, twin_of or axes
        if position is not None:
            axes.set("Position", position)
        axes.touch()
        return axes

    def clear(self) -> None:
        figures.announce_discard(self.native)
        for axes in self.all_axes():
            if axes.is_alive:
                axes.delete()
        self.empty()
        self.native.clear()
        figures.notes(self.native).is_whole = False
        vars(self).pop("tiles", None)

    def delete(self) -> None:
        self.is_alive = False
        figures.close_figure(self.native)


class Axes(Handle):
    native: Any
    primary: "Axes"  # Itself, or the axes whose right-hand side this is.
    is_foreign: bool  # Made or drawn in with matplotlib's own calls, whose looks are left alone.
    is_polar: bool
    painted_with: Any  # What its children's artists depend on; None until it is painted.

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

    def next_color(self) -> Array:
        order = self.values["ColorOrder"] if "ColorOrder" in self.values else line_colors()
        index = int(self.value("ColorOrderIndex"))
        self.values["ColorOrderIndex"] = index + 1.0
        return np.array(order[(index - 1) % len(order)], ndmin=2)

    def add(self, kind: str, properties: Mapping[str, Any]) -> Handle:
        node = (Bar if kind == "bar" else Handle)(kind).update(properties)
        node.parent = self
        self.children.append(node)
        self.touch()
        return node

    @np.errstate(all="ignore")
    def limits(self, axis: str) -> Span:
        """Along 'X', 'Y', 'Z' or, for colours, 'C'. They are worked out from the data, without painting."""
        given = self.vector(axis + "Lim") if axis + "Lim" in self.values else np.full(2, np.inf)
        is_log = self.values.get(axis + "Scale") == "log"
        is_given = np.isfinite(given) & ((given > 0) | (not is_log))
        if is_given.all():
            return float(given[0]), float(given[1])
        nodes = [node for side in (self.sides() if axis == "X" else [self]) for node in side.children]
        if axis == "C":
            arrays = [values for values in map(mapped_values, nodes) if values is not None]
        else:
            arrays = [array for node in nodes if node.is_on("Visible") for array in reach(node, axis)]
        if self.is_foreign and hasattr(self.native, reader := f"get_{axis.lower()}lim"):
            arrays.append(getattr(self.native, reader)() if self.native.has_data() else [])
        fills = axis in "XY" and any(
            node.kind in _FILLS_AXES or (node.kind == "surface" and self.is_flat()) for node in nodes
        )
        fills |= axis == "X" and bool(nodes) and all(node.kind == "bar" for node in nodes)
        is_tight = axis == "C" or fills or self.is_foreign or axis + "Lim" in self.values
        span = rounded(finite_span(arrays, is_log), is_log, "tight" if is_tight else self.value(axis + "LimitMethod"))
        low, high = np.where(is_given, given, span).tolist()
        return widened((low, max(low, high)))

    def read(self, name: str) -> Any:
        if self.primary is not self and _is_shared(name):
            return self.primary.read(name)
        if name.endswith("Mode"):
            return "manual" if name[:-4] in self.values else "auto"
        if name.endswith("Lim"):
            return np.array([self.limits(name[0])])
        if name[1:] == "Label":
            return self.label(name)
        if name[1:] == "Axis":
            ruler = self.parts.setdefault(name, Ruler("ruler", self))
            ruler.letter = name[0]
            return ruler
        if name[1:] in ("Tick", "TickLabel") and name not in self.values:
            ticks = painting.shown_ticks(self, name[0])
            return ticks[None] if name[1:] == "Tick" else Cell([f"{each:g}" for each in ticks], (len(ticks), 1))
        if name in ("Colormap", "ColorOrder") and name not in self.values:
            return self.colormap() if name == "Colormap" else line_colors()
        return self.parts.get("legend") if name == "Legend" else super().read(name)

    def write(self, name: str, value: Any) -> None:
        if self.primary is not self and _is_shared(name):
            self.primary.write(name, value)
            self.primary.touch()
        elif name.endswith("Mode"):
            self.values[name[:-4]] = self.read(name[:-4])
            if value == "auto":
                del self.values[name[:-4]]
        elif name == "OuterPosition":
            left, bottom, width, height = value[0]
            inner = [left + 0.13 * width, bottom + 0.11 * height, 0.775 * width, 0.815 * height]
            self.values |= {name: value, "Position": checked("axes", "Position", inner)}
        else:
            self.values[name] = value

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
    return name[0] == "X" or name in ("Title", "NextPlot", "Position", "Legend", "YGrid", "Box")


def root() -> Root:
    mine = figures.screen()
    if mine.root is None:
        mine.root = Root("root", None, 0)
    found: Root = mine.root
    return found


def figure_handle(native: Any) -> Figure:
    notes, number = figures.notes(native), figures.number_of(native)
    handle: Figure | None = notes.scene
    if handle is None or (number and handle != number):  # Once its run has ended, it goes by pyplot's number.
        handle = Figure("figure", None, number)
        if notes.scene is not None:
            handle.__dict__ = vars(notes.scene)
        figures.screen().handles[float(handle)] = notes.scene = handle
        handle.native = native
    return handle


def axes_handle(native: Any) -> Axes:
    handle: Axes | None = vars(native).get("nntoolbox")
    if handle is None:
        handle = native.nntoolbox = Axes("axes", figure_handle(native.figure.figure))
        vars(handle).update(native=native, primary=handle, is_foreign=True, is_polar=False, painted_with=None)
    return handle


def members(handle: Handle) -> list[Handle]:
    """An object's children, the newest first."""
    if isinstance(handle, Root):
        return [figure_handle(each) for each in reversed(figures.open_figures()) if not figures.notes(each).is_aside]
    return [*(handle.all_axes() if isinstance(handle, Figure) else ()), *handle.children][::-1]


def live_handle(value: Any) -> Any:
    """The object that a number, or a matplotlib figure or axes, stands for; None if there is none."""
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    if isinstance(value, Handle) and value.exists():
        return value
    if isinstance(value, int | float | np.number):
        number = as_number(value.real, "a handle")
        if number >= 1 and number.is_integer():
            found = (each for each in figures.open_figures() if figures.number_of(each) == number)
            return next(map(figure_handle, found), None)
        return root() if number == 0 else numbered_object(number)
    if type(value).__module__.startswith(("matplotlib", "mpl_toolkits")):
        return figure_handle(value) if hasattr(value, "savefig") else axes_handle(value.axes)
    return None


def each_handle(value: Any) -> list[Any]:
    """The elements of an array of handles, not yet looked up."""
    if isinstance(value, Cell | list | tuple):
        return [each for part in value for each in each_handle(part)]
    return list(value.ravel(order="F").tolist()) if isinstance(value, np.ndarray) else [value]


def as_handle(value: Any) -> Any:
    found = live_handle(value)
    if found is None:
        raise deleted_error(describe(value))
    return found


def current_figure() -> Figure:
    return figure_handle(figures.current_figure() or figures.open_figure())


def current_axes() -> Axes:
    figure = current_figure()
    return axes_handle(figure.native.gca()) if figure.native.axes else figure.new_axes()


def axes_for_plot(axes: Axes | None = None) -> Axes:
    """The axes that a new plot goes to, cleared unless `hold` is on."""
    if axes is None:
        axes = current_axes()
        notes = figures.notes(axes.parent.native)
        if notes.is_whole and not axes.holds():
            if notes.automatic:
                return figure_handle(figures.open_figure()).new_axes()
            axes.parent.clear()
            return current_axes()
    if not axes.holds():
        axes.clear(reset=axes.primary.value("NextPlot") != "replacechildren" and axes.primary is axes)
    return axes


def axes_for_toolbox_plot() -> Axes:
    """As `axes_for_plot`, but a figure that an earlier call returned, or the user's own, is not drawn over."""
    if (native := figures.current_figure()) is not None:
        axes = current_axes()
        if axes.holds() or axes.is_blank() or not (axes.is_foreign or figures.notes(native).automatic):
            return axes_for_plot()
    return figure_handle(figures.automatic_figure()).new_axes()
