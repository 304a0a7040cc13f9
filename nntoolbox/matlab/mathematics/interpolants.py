"""griddedInterpolant and scatteredInterpolant: samples kept as a function, F(xq, yq)."""

import copy
import math
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.matlab.mathematics.coordinates import needing_a_plane
from nntoolbox.matlab.mathematics.interpolation import METHODS, interpolated
from nntoolbox.matlab.numeric_arguments import as_float, as_vector, column, is_vector, row
from nntoolbox.values.arguments import padded
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.protocol import Value
from nntoolbox.values.texts import row_cell

__all__ = ["griddedInterpolant", "scatteredInterpolant"]


class _Interpolant(Value):
    """Its properties are checked again at each call, since a script may assign any of them."""

    def __init__(self, places: Any, values: Any, method: Any, beyond: Any) -> None:
        vars(self).update(zip(self.matlab_properties, (places, values, method, beyond)))
        self.Values, self.Method, self.ExtrapolationMethod = values, method, beyond
        self.at(np.empty((0, self.rank)))

    @property
    def rank(self) -> int:
        raise NotImplementedError

    def at(self, queries: AnyArray) -> AnyArray:
        """The value for each row."""
        raise NotImplementedError

    def __call__(self, *queries: Any) -> Any:
        if len(queries) == 1 and isinstance(queries[0], Cell):
            arrays = list(np.meshgrid(*map(as_vector, queries[0]), indexing="ij"))
        else:
            arrays = list(map(as_float, queries))
        if len(arrays) == 1 < self.rank:
            arrays = [each[:, None] for each in arrays[0].T]
        if len(arrays) != self.rank or len({each.shape for each in arrays}) > 1:
            raise ShapeError(f"this interpolant needs {self.rank} array(s) of one size, or as many columns")
        found = self.at(np.column_stack([each.ravel() for each in arrays])).reshape(arrays[0].shape)
        return column(found) if found.ndim == 1 else simplify(found)

    def matlab_index(self, *subscripts: Any) -> Any:
        return self(*subscripts)

    def copy(self) -> Self:
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        lines = [f"{name:>23}: {describe(each)}" for name, each in self.saved_fields().items()]
        return "\n".join([f"  {self.matlab_class} with properties:\n", *lines])

    def matlab_display(self) -> str:
        return f"{self}\n"

    def saved_fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.matlab_properties}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        return cls(*(fields[name] for name in cls.matlab_properties))


class GriddedInterpolant(_Interpolant):
    matlab_class = "griddedInterpolant"
    matlab_properties = ("GridVectors", "Values", "Method", "ExtrapolationMethod")
    GridVectors: Cell

    @property
    def rank(self) -> int:
        return len(self.GridVectors)

    def _by(self, method: str, axes: list[AnyArray], queries: AnyArray) -> AnyArray:
        from scipy.interpolate import NdBSpline, RegularGridInterpolator, make_interp_spline

        values = as_float(self.Values)
        if self.rank == 1:
            return interpolated(axes[0], values.reshape(-1, 1), queries[:, 0], method)[:, 0]
        if values.shape != (sides := tuple(map(len, axes))):
            raise ShapeError(f"the values are {size_text(values.shape)}, and the grid {size_text(sides)}")
        if method != "spline":  # Mirrored, since SciPy's nearest takes the lower of two and MATLAB's the upper.
            return np.asarray(RegularGridInterpolator([-x for x in axes], values, method, False, None)(-queries))
        knots, degrees = [], [min(len(x) - 1, 3) for x in axes]
        for at, x in enumerate(axes):
            spline = make_interp_spline(x, values, degrees[at], axis=at)
            values = np.moveaxis(spline.c, 0, at)
            knots.append(spline.t)
        return np.asarray(NdBSpline(tuple(knots), values, degrees)(queries))

    def at(self, queries: AnyArray) -> AnyArray:
        axes, methods = list(map(as_vector, self.GridVectors)), METHODS if self.rank == 1 else (*METHODS[:2], "spline")
        if not all(len(x) > 1 and (np.diff(x) > 0).all() for x in axes):
            raise InvalidValueError("the grid must rise along each dimension, as ndgrid's does; transpose meshgrid's")
        found = self._by(as_choice(self.Method, "the method", methods), axes, queries)
        beyond = as_choice(self.ExtrapolationMethod, "the extrapolation", (*methods, "none"))
        is_outside = ((queries < [x[0] for x in axes]) | (queries > [x[-1] for x in axes])).any(1)
        found[is_outside] = math.nan if beyond == "none" else self._by(beyond, axes, queries[is_outside])
        return found


class ScatteredInterpolant(_Interpolant):
    matlab_class = "scatteredInterpolant"
    matlab_properties = ("Points", "Values", "Method", "ExtrapolationMethod")
    Points: AnyArray
    _mesh: Any = None

    @property
    def rank(self) -> int:
        return int(self.Points.shape[1])

    def at(self, queries: AnyArray) -> AnyArray:
        from scipy.interpolate import LinearNDInterpolator
        from scipy.spatial import Delaunay, KDTree

        method = as_choice(self.Method, "the method", ("linear", "nearest"))
        beyond = as_choice(self.ExtrapolationMethod, "the extrapolation", ("linear", "nearest", "none"))
        if self.rank not in (2, 3) or len(self.Points) != np.size(self.Values):
            raise ShapeError("scatteredInterpolant needs points in two or three dimensions, and a value for each")
        if self._mesh is None or not np.array_equal(self._mesh[0], self.Points):
            distinct, owners = np.unique(self.Points, axis=0, return_inverse=True)
            with needing_a_plane("scatteredInterpolant"):
                self._mesh = self.Points.copy(), owners.ravel(), Delaunay(distinct), KDTree(distinct)
        _, owners, triangles, tree = self._mesh
        values = np.bincount(owners, as_vector(self.Values)) / np.bincount(owners)
        is_known, found = np.isfinite(queries).all(1), np.full(len(queries), math.nan)
        is_inside = is_known & (triangles.find_simplex(queries) >= 0)
        inside, outside = queries[is_inside], queries[is_known & ~is_inside]
        if method == "linear":
            found[is_inside] = LinearNDInterpolator(triangles, values)(inside)
        else:
            found[is_inside] = values[tree.query(inside)[1]]
        if beyond != "none" and len(outside):
            nearest = tree.query(outside)[1]
            rise = _rise(triangles, values, nearest, outside) if beyond == "linear" else 0
            found[is_known & ~is_inside] = values[nearest] + rise
        return found


def _rise(triangles: Any, values: AnyArray, nearest: AnyArray, queries: AnyArray) -> AnyArray:
    """From the nearest sample to each query, along the plane that fits that sample's neighbours."""
    points, (starts, neighbours) = triangles.points, triangles.vertex_neighbor_vertices
    slopes = np.zeros(points.shape)
    for at in np.unique(nearest):
        around = neighbours[starts[at] : starts[at + 1]]
        slopes[at] = np.linalg.pinv(points[around] - points[at]) @ (values[around] - values[at])
    return np.asarray(((queries - points[nearest]) * slopes[nearest]).sum(1))


def _read(function: str, arguments: Sequence[Any]) -> tuple[list[Any], AnyArray, Any, Any]:
    """The places, the values, the method and the extrapolation."""
    data = [each for each in arguments if not isinstance(each, str)]
    method, beyond = padded(function, arguments[len(data) :], ("linear", None))
    if not data:
        raise InvalidTypeError(f"{function} needs the sample points and their values")
    return data[:-1], as_float(data[-1]).copy(), method, beyond or method


@builtin
def griddedInterpolant(*arguments: Any) -> GriddedInterpolant:
    """F = griddedInterpolant(x, v), (X1, X2, ..., V), ({x1, x2}, V), (V), (..., method, extrapolation): for F(xq, ...).

    The grid is ndgrid's. The methods are interp1's for one dimension, and else 'linear', 'nearest' or 'spline'. The
    extrapolation is the method, another, or 'none'.
    """
    places, values, method, beyond = _read("griddedInterpolant", arguments)
    if not places:
        places = [np.arange(1.0, side + 1) for side in ([values.size] if is_vector(values) else values.shape)]
    grids = list(map(as_float, places[0] if isinstance(places[0], Cell) else places))
    axes = [x if is_vector(x) else np.moveaxis(x, at, 0).reshape(x.shape[at], -1)[:, 0] for at, x in enumerate(grids)]
    return GriddedInterpolant(row_cell(row(x.ravel().copy()) for x in axes), values, method, beyond)


@builtin
def scatteredInterpolant(*arguments: Any) -> ScatteredInterpolant:
    """F = scatteredInterpolant(x, y, v), (x, y, z, v), (P, v), (..., method, extrapolation): for F(xq, yq).

    The method is 'linear' or 'nearest', and the extrapolation one of those or 'none'. Values at one point are averaged.
    Linear extrapolation follows the slope at the nearest sample, so its numbers are not MATLAB's.
    """
    places, values, method, beyond = _read("scatteredInterpolant", arguments)
    if not places:
        raise InvalidTypeError("scatteredInterpolant needs the sample points and their values")
    points = as_float(places[0]).copy() if len(places) == 1 else np.column_stack(list(map(as_vector, places)))
    return ScatteredInterpolant(points, column(as_vector(values)), method, beyond)
