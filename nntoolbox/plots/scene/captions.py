"""Texts, rulers, legends, colour bars and annotations as objects. Where they lie is known once they are painted."""

from itertools import chain, repeat
from typing import Any

import numpy as np

from nntoolbox.plots.figures import drawing
from nntoolbox.plots.scene.handles import Handle
from nntoolbox.plots.scene.properties import property_name, text_column, text_lines
from nntoolbox.plots.scene.property_tables import RULER_NAMES
from nntoolbox.runtime.advice import advise
from nntoolbox.values.cell import Cell

_KEY_FONT_SCALE = 0.9


class Part(Handle):
    """Its font follows that of what it belongs to, unless it is set."""

    role: str

    def value(self, name: str) -> Any:
        owner = self.parent
        if name.startswith("Font") and name not in self.values and owner is not None and "role" in vars(self):
            if name == "FontWeight" and self.role == "Title" and owner.kind in ("axes", "legend"):
                return owner.values.get("TitleFontWeight", "bold")
            if property_name(owner.kind, name) is None:
                return 13.0 if name == "FontSize" and self.role == "Title" else super().value(name)
            scale = self._font_scale() if owner.kind == "axes" else 1
            return round(owner.value(name) * scale, 9) if name == "FontSize" else owner.value(name)
        return super().value(name)

    def _font_scale(self) -> Any:
        if self.role.endswith(("Title", "Label")):
            return self.parent.value(self.role[-5:] + "FontSizeMultiplier")
        return _KEY_FONT_SCALE if self.role in ("legend", "colorbar") else 1

    def label(self, name: str) -> Any:
        return self.part(name, "text", Text)


class Text(Part):
    shown: Any = None  # Its matplotlib text, which for a label belongs to the axes.

    def value(self, name: str) -> Any:
        if name not in self.values and "role" in vars(self):
            if name == "HorizontalAlignment":
                return "center"
            if name == "Rotation" and self.role in ("YLabel", "ZLabel"):
                return 90.0
            if name == "Color" and self.role[1:] == "Label" and self.parent.kind == "axes":
                return self.parent.value(self.role[0] + "Color")
        return super().value(name)

    def read(self, name: str) -> Any:
        is_automatic = name == "Position" and name not in self.values and "role" in vars(self)
        if not (is_automatic or name == "Extent"):
            return super().read(name)
        self.paint()
        if self.shown is None:
            return np.zeros((1, 3 if is_automatic else 4))
        with drawing():
            self.shown.figure.draw_without_rendering()
            anchor = self.shown.get_transform().transform(self.shown.get_position())
            points = self.transform().inverted().transform([anchor, *self.shown.get_window_extent().get_points()])
        return np.array([[*points[0], 0] if is_automatic else [*points[1], *abs(points[2] - points[1])]])

    def write(self, name: str, value: Any) -> None:
        if name == "Units" and "Position" in self.values and self.parent is not None and value != self.value(name):
            self.paint()
            pixels = self.transform().transform(self.vector("Position")[:2])
            self.values[name] = value
            self.values["Position"] = np.array([[*self.transform().inverted().transform(pixels), 0]])
        super().write(name, value)

    def transform(self) -> Any:
        """From its Units to matplotlib's pixels."""
        from matplotlib.transforms import Affine2D, ScaledTranslation

        units, owner = self.value("Units"), self.parent
        while "native" not in vars(owner):
            owner = owner.parent
        native = owner.native
        if owner.kind == "figure":
            return native.transFigure
        if units in ("data", "normalized"):
            return native.transData if units == "data" else native.transAxes
        inches = Affine2D().scale(*self.unit_inches()[:2]) + native.figure.dpi_scale_trans
        return inches + ScaledTranslation(0, 0, native.transAxes)


class Ruler(Part):
    """`ax.XAxis`. Most of its properties are those of its axes under other names."""

    def _axes_name(self, name: str) -> str | None:
        known = RULER_NAMES.get(property_name("ruler", name) or "")
        return known and self.role[0] + known

    def get(self, name: str) -> Any:
        return self.parent.get(other) if (other := self._axes_name(name)) else super().get(name)

    def read(self, name: str) -> Any:
        if name == "Exponent" and name not in self.values:
            self.parent.read(self.role[0] + "TickLabel")  # Labelling the ticks settles it.
            ruler = getattr(self.parent.native, self.role[0].lower() + "axis", None)
            return float(getattr(ruler and ruler.get_major_formatter(), "exponent", 0))
        return self.parent.read(other) if (other := self._axes_name(name)) else super().read(name)

    def set(self, name: str, value: Any) -> None:
        if other := self._axes_name(name):
            self.parent.set(other, value)
        else:
            super().set(name, value)


class _Key(Part):
    def read(self, name: str) -> Any:
        if name == "Position" and name not in self.values:
            self.paint()
            if not self.artists:
                return np.zeros((1, 4))
            with drawing():
                figure = self.artists[0].figure
                figure.draw_without_rendering()
                return np.array([self.artists[0].get_window_extent().bounds]) / figure.dpi / self.unit_inches()
        return self.parent.parent if name == "Parent" else super().read(name)

    def write(self, name: str, value: Any) -> None:
        if name == "Location" and value not in ("none", "manual"):
            self.values.pop("Position", None)
        super().write(name, value)


class _Icon(Handle):
    def write(self, name: str, value: Any) -> None:
        advise("a legend's icons cannot be changed one by one; set the legend's own properties, or those of its plots")
        super().write(name, value)


class Legend(_Key):
    chosen: list[Handle] | None = None  # The plots that it was told to name.

    def icons(self) -> list[Handle]:
        """As MATLAB lists them: the texts, and then a line and a marker for each curve, or a patch."""
        nodes = self.entries()
        samples = [kind for node in nodes for kind in (["line"] * 2 if node.kind == "line" else ["patch"])]
        return [self.part(f"icon{at}", kind, _Icon) for at, kind in enumerate(["text"] * len(nodes) + samples)]

    def entries(self) -> list[Handle]:
        if self.chosen is not None:
            return [node for node in self.chosen if node.is_alive]
        nodes = [node for side in self.parent.sides() for node in side.members()[::-1]]
        return [node for node in nodes if _is_listed(node)]

    def name_entries(self, nodes: list[Handle], names: list[str]) -> None:
        """Plots beyond the last name are left out."""
        self.values["String"] = names
        for node, name in zip(nodes, chain(names, repeat(""))):
            node.values["DisplayName"] = name

    def read(self, name: str) -> Any:
        if name == "String":
            return Cell([words for node in self.entries() if (words := node.value("DisplayName")) != ""])
        return super().read(name)

    def write(self, name: str, value: Any) -> None:
        if name == "String":
            self.name_entries(self.entries(), text_lines(value))
        elif name == "AutoUpdate" and value == "off":
            self.chosen = self.entries()
        super().write(name, value)


def _is_listed(node: Handle) -> bool:
    is_hidden = node.values.get("HandleVisibility", "on") != "on"
    is_left_out = "Annotation" in node.parts and not node.parts["Annotation"].is_on("IconDisplayStyle")
    return node.kind not in ("text", "image", "rectangle") and not (is_hidden or is_left_out)


class Colorbar(_Key):
    ruler: Any = None  # matplotlib's long axis.

    def read(self, name: str) -> Any:
        if name == "Limits" and name not in self.values:
            return self.parent.read("CLim")
        if name == "TickLabels":
            return text_column(self.values[name] if name in self.values else self.read("Ticks"))
        if name == "Ticks" and name not in self.values:
            self.paint()
            ticks, (low, high) = np.array(self.ruler.get_majorticklocs() if self.ruler else []), self.read("Limits")[0]
            slack = 1e-9 * (high - low)
            return np.array([[float(f"{each:.15g}") for each in ticks if low - slack <= each <= high + slack]])
        return super().read(name)


class Annotation(Handle):
    shape: str

    def read(self, name: str) -> Any:
        if name in ("X", "Y"):
            return np.cumsum(self.vector("Position")["XY".index(name) :: 2])[None]
        return super().read(name)

    def write(self, name: str, value: Any) -> None:
        if name in ("X", "Y"):
            box = self.value("Position").copy()
            box[0, "XY".index(name) :: 2] = value.flat[0], value.flat[-1] - value.flat[0]
            name, value = "Position", box
        super().write(name, value)
