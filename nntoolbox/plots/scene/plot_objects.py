"""The plots whose properties depend on one another, or are worked out from their data."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.plots.scene.handles import Handle
from nntoolbox.plots.scene.limits import bar_boxes, contour_levels, finite_span, grids
from nntoolbox.values.arrays import Array, as_positions


class Line(Handle):
    def read(self, name: str) -> Any:
        if name == "MarkerIndices" and name not in self.values:
            return np.arange(1.0, self.value("YData").size + 1)[None]
        return super().read(name)

    def write(self, name: str, value: Any) -> None:
        super().write(name, value.reshape(1, -1) if name in ("XData", "YData", "ZData") and value.size else value)
        if name == "XData":
            self.values.pop("XDataMode", None)
        elif name in ("YData", "XDataMode") and self.values.get("XDataMode") == "auto":
            self.values["XData"] = np.arange(1.0, self.value("YData").size + 1)[None]


class Bar(Handle):
    def read(self, name: str) -> Any:
        if name in ("XEndPoints", "YEndPoints", "XOffset"):
            centres, _, _, ends = bar_boxes(self)
            if name == "XOffset":
                return (centres - self.vector("XData"))[None, :1]
            return (centres if name[0] == "X" else ends)[None]
        return super().read(name)

    def value(self, name: str) -> Any:
        if name == "CData" and name not in self.values:  # A row for each bar, as b.CData(2, :) = [1 0 0] expects.
            return np.repeat(vars(self).get("series_color", np.zeros((1, 3))), self.vector("YData").size, axis=0)
        return super().value(name)


class Image(Handle):
    def read(self, name: str) -> Any:
        if name in ("XData", "YData") and name not in self.values:
            return np.array([[1.0, self.value("CData").shape[name == "XData"]]])
        return super().read(name)


class Patch(Handle):
    """Its polygons are given by coordinates, a column each, or by faces and vertices. Either gives the other."""

    def read(self, name: str) -> Any:
        if name in ("Faces", "Vertices", "FaceVertexCData") and name not in self.values:
            x = self.value("XData")
            if name == "Faces":
                return np.arange(1.0, x.size + 1).reshape(1 if 1 in x.shape or not x.size else x.shape[1], -1)
            if name == "Vertices":
                return np.array([self.vector(each + "Data") for each in "XYZ" if self.value(each + "Data").size]).T
            colors = self.value("CData")
            return colors.reshape(-1, 3 if colors.ndim == 3 else 1, order="F")
        return super().read(name)

    def write(self, name: str, value: Any) -> None:
        if name in ("Faces", "Vertices") and "XData" in self.values:
            self.values |= {each: self.read(each) for each in ("Faces", "Vertices")}
        elif name in ("XData", "YData", "ZData"):
            value = value.T if len(value) == 1 else value
            self.values = {key: each for key, each in self.values.items() if key not in ("Faces", "Vertices")}
        super().write(name, value)
        if name in ("Faces", "Vertices", "FaceVertexCData") and self.values.keys() >= {"Faces", "Vertices"}:
            self._trace_faces()

    def _trace_faces(self) -> None:
        faces, vertices, colors = (self.value(name) for name in ("Faces", "Vertices", "FaceVertexCData"))
        faces = np.where(np.isnan(faces), faces[:, :1], faces)  # NaN pads a face that has fewer corners.
        corners = as_positions(faces, "the faces' corners", len(vertices))
        self.values |= dict(zip(("XData", "YData", "ZData"), vertices[corners].T))
        if len(colors) == len(vertices) != len(faces):
            colors = colors[corners].mean(axis=1)
        if colors.size:
            self.values["CData"] = colors[None] if colors.shape[1] == 3 else colors


class Contour(Handle):
    def read(self, name: str) -> Any:
        levels = self.vector("LevelList")
        if name == "ContourMatrix":
            return self._matrix(levels)
        if name == "LevelStep":
            return float(levels[-1] - levels[-2]) if len(levels) > 1 else 0.0
        return levels[None] if name == "TextList" and name not in self.values else super().read(name)

    def write(self, name: str, value: Any) -> None:
        if name == "LevelStep":
            low, high = finite_span([self.value("ZData")]) or (0, 1)
            if high - low > 1e4 * value:
                raise InvalidValueError("it would make over 10,000 contours")
            name, value = "LevelList", contour_levels(self.value("ZData"), value)[None]
        super().write(name, value)

    def _matrix(self, levels: Array) -> Array:
        from contourpy import contour_generator

        x, y, z = grids(self)
        tracer = contour_generator(x, y, np.ma.masked_invalid(z), line_type="Separate")
        paths = [np.vstack([[level, len(path)], path]) for level in levels for path in tracer.lines(level)]  # type: ignore[list-item]
        return np.vstack([np.empty((0, 2)), *paths]).T


class ForeignLine(Handle):
    """A line that matplotlib's own calls drew, as in the toolbox's plots. It is restyled in place."""

    native: Any

    def exists(self) -> bool:
        return self.native.axes is not None and super().exists()

    def delete(self) -> None:
        self.artists = [self.native]
        super().delete()


CLASSES: dict[str, type[Handle]] = {"bar": Bar, "image": Image, "patch": Patch, "contour": Contour}
CLASSES |= dict.fromkeys(("line", "animatedline", "stair", "stem", "errorbar", "scatter"), Line)
