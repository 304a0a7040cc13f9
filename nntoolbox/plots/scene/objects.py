"""The root and figures, looking handles up, and the rules for the current figure and axes."""

import re
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.plots import figures
from nntoolbox.plots.scene.axes_object import AREA, Axes
from nntoolbox.plots.scene.captions import Text
from nntoolbox.plots.scene.colors import color_map
from nntoolbox.plots.scene.handles import Handle
from nntoolbox.plots.scene.painting import paint_figure
from nntoolbox.plots.scene.properties import property_name, unit_inches
from nntoolbox.plots.scene.property_tables import KINDS
from nntoolbox.runtime.numbered import numbered_object
from nntoolbox.values.arrays import Array, as_number, is_empty
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe

_SCREEN_INCHES = np.array([1920, 1080]) / figures.PIXELS_AN_INCH
_LONGEST_SIDE = 50  # Inches.
_DEFAULT = re.compile(f"(?:default|factory)({'|'.join(KINDS)}|uicontrol|uipanel|uimenu)(.+)", re.IGNORECASE)


def _default_of(name: str) -> tuple[Handle, str] | None:
    """For a name such as 'DefaultLineLineWidth', a line that has the defaults so far, and 'LineWidth'."""
    found = _DEFAULT.fullmatch(name)
    return found and (Handle(found[1].lower() if found[1].lower() in KINDS else "control"), found[2])


class _Container(Handle):
    """The root or a figure, which take defaults for the objects that are made later."""

    def whole_inches(self) -> Any:
        return _SCREEN_INCHES

    def get(self, name: str) -> Any:
        if not (default := _default_of(name)):
            return super().get(name)
        probe, name = default
        is_order = property_name(probe.kind, name) == "ColorOrder" and "ColorOrder" not in probe.values
        return color_map("lines", len(figures.COLORS)) if is_order else probe.get(name)

    def set(self, name: str, value: Any) -> None:
        if not (default := _default_of(name)):
            return super().set(name, value)
        probe, name = default
        if isinstance(value, str) and value in ("remove", "factory"):
            probe.values.pop(property_name(probe.kind, name) or "", None)
        else:
            probe.set(name, value)
        figures.screen().defaults[probe.kind] = probe.values
        return None


class Root(_Container):
    def members(self) -> list[Any]:
        return [figure_handle(each) for each in reversed(figures.open_figures()) if not figures.notes(each).is_aside]

    def measured_by_default(self) -> tuple[str, ...]:
        return "ScreenSize", "MonitorPositions"

    def read(self, name: str) -> Any:
        if name == "CurrentFigure":
            native = figures.current_figure()
            return None if native is None else figure_handle(native)
        return super().read(name)

    def write(self, name: str, value: Any) -> None:
        if name != "CurrentFigure":
            super().write(name, value)
        elif not is_empty(value):
            figures.select_figure(as_handle(value).native)


class Figure(_Container):
    """`children` holds only annotations; matplotlib keeps the list of axes."""

    native: Any

    def exists(self) -> bool:
        return figures.is_open(self.native)

    def inner_inches(self) -> Any:
        return self.native.get_size_inches()

    def all_axes(self) -> list[Axes]:
        return [axes_handle(each) for each in self.native.axes]

    def members(self) -> list[Any]:
        return [*self.all_axes(), *self.children][::-1]

    def label(self, name: str) -> Any:
        return self.part(name, "text", Text)

    def _paper_unit(self) -> Array:
        return unit_inches(self.value("PaperUnits"), KINDS["figure"]["PaperSize"][0])

    def paper_inches(self) -> Array:
        """The size that it is printed at."""
        inches: Array = (self.read("PaperPosition")[0] * self._paper_unit())[2:]
        return inches

    def read(self, name: str) -> Any:
        if name == "CurrentAxes":
            return axes_handle(self.native.gca()) if self.native.axes else None
        if name == "PaperPositionMode":
            return "manual" if "PaperPosition" in self.values else "auto"
        if name == "OuterPosition":
            return self.read("Position")
        if name in self.values:
            return self.values[name]
        if name == "Position":
            corner = self.vector(name)[:2] / figures.PIXELS_AN_INCH
            return np.array([[*corner, *self.inner_inches()]]) / self.unit_inches()
        if name == "PaperPosition":
            size = self.inner_inches() / self._paper_unit()[:2]
            return np.array([[*(self.vector("PaperSize") - size) / 2, *size]])
        if name == "Colormap":
            return color_map("parula")
        return float(self) if name == "Number" else root() if name == "Parent" else super().read(name)

    def write(self, name: str, value: Any) -> None:
        if name == "CurrentAxes":
            self.native.sca(as_handle(value).native)
        elif name in ("Position", "OuterPosition"):
            self.native.set_size_inches(_fit_size((value[0] * self.unit_inches())[2:]))
            self.values["Position"] = value
        elif name == "PaperPositionMode":
            self.values["PaperPosition"] = self.read("PaperPosition")
            if value == "auto":
                del self.values["PaperPosition"]
        elif name == "PaperUnits":
            before, self.values[name] = self._paper_unit(), value
            for each in {"PaperSize"} | self.values.keys() & {"PaperPosition"}:
                self.values[each] = self.value(each) * (before / self._paper_unit())[: self.value(each).size]
        else:
            if name == "PaperPosition":
                _fit_size((value[0] * self._paper_unit())[2:])
            super().write(name, value)

    def touch(self) -> None:
        self.is_stale = self.native.stale = True

    def paint(self) -> None:
        if self.is_stale:
            paint_figure(self)

    def new_axes(self, position: Any = None, twin_of: Axes | None = None) -> Axes:
        if figures.notes(self.native).is_whole and not self.native.axes:
            self.clear()
        self.native.set_layout_engine("none")
        native = twin_of.native.twinx() if twin_of else figures.style(self.native.add_axes(AREA.ravel()))
        axes = axes_handle(native)
        axes.is_foreign, axes.primary = False, twin_of or axes
        axes.outer = np.array([0.0, 0, 1, 1])
        if "ColorOrder" in self.values:
            axes.values["ColorOrder"] = self.values["ColorOrder"]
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

    def delete(self) -> None:
        self.is_alive = False
        figures.close_figure(self.native)


def _fit_size(inches: Array) -> Array:
    if not (inches.min() > 0.1 and inches.max() <= _LONGEST_SIDE):
        raise InvalidValueError(f"it would be {inches[0]:.3g} by {inches[1]:.3g} inches; are its Units right?")
    return inches


def root() -> Root:
    mine = figures.screen()
    if mine.root is None:
        mine.root = Root("root", None, 0)
    found: Root = mine.root
    return found


def figure_handle(native: Any) -> Figure:
    notes, number = figures.notes(native), figures.number_of(native)
    handle: Figure | None = notes.scene
    if handle is None or (number and float(handle) != number):  # Once its run has ended, it goes by pyplot's number.
        handle = Figure("figure", None, number)
        handle.native = native
        if notes.scene is not None:
            handle.__dict__ = vars(notes.scene)
        elif "Position" in handle.values and not native.axes:  # From DefaultFigurePosition.
            handle.set("Position", handle.values["Position"])
        figures.screen().handles[float(handle)] = notes.scene = handle
    return handle


def axes_handle(native: Any) -> Axes:
    handle: Axes | None = vars(native).get("nntoolbox")
    if handle is None:
        handle = native.nntoolbox = Axes("axes", figure_handle(native.figure.figure))
        vars(handle).update(native=native, primary=handle, is_foreign=True, scales={}, links={})
    return handle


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
        raise InvalidValueError(f"{describe(value)} is not the handle of a graphics object, or its object was deleted")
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
