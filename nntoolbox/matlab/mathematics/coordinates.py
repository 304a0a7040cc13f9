"""Coordinates and polygons."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.numeric_arguments import aligned, as_float, as_vector, column, with_axis
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray, simplify

__all__ = ["cart2pol", "cart2sph", "convhull", "delaunay", "inpolygon", "pol2cart", "polyarea", "sph2cart"]


def _coordinates(*values: Any) -> list[AnyArray]:
    return list(np.broadcast_arrays(*aligned(*map(as_float, values))))


@builtin(outputs="several")
def cart2pol(*coordinates: Any) -> Outputs:
    """[theta, rho] = cart2pol(x, y), [theta, rho, z] = cart2pol(x, y, z)."""
    x, y, *z = _coordinates(*coordinates)
    return tuple(map(simplify, (np.arctan2(y, x), np.hypot(x, y), *map(np.array, z))))


@builtin(outputs="several")
def pol2cart(*coordinates: Any) -> Outputs:
    """[x, y] = pol2cart(theta, rho), [x, y, z] = pol2cart(theta, rho, z)."""
    theta, rho, *z = _coordinates(*coordinates)
    return tuple(map(simplify, (rho * np.cos(theta), rho * np.sin(theta), *map(np.array, z))))


@builtin(outputs="several")
def cart2sph(*coordinates: Any) -> Outputs:
    """[azimuth, elevation, r] = cart2sph(x, y, z)."""
    x, y, z = _coordinates(*coordinates)
    return tuple(map(simplify, (np.arctan2(y, x), np.arctan2(z, np.hypot(x, y)), np.hypot(np.hypot(x, y), z))))


@builtin(outputs="several")
def sph2cart(*coordinates: Any) -> Outputs:
    """[x, y, z] = sph2cart(azimuth, elevation, r)."""
    azimuth, elevation, r = _coordinates(*coordinates)
    return *pol2cart(azimuth, r * np.cos(elevation), nargout=2), simplify(r * np.sin(elevation))


@builtin
def polyarea(x: Any, y: Any, dim: Any = None) -> Any:
    """polyarea(x, y), polyarea(X, Y, dim): the area of a polygon."""
    (across, axis), down = with_axis(as_float(x), dim), as_float(y).reshape(as_float(x).shape)
    strips = (np.roll(across, 1, axis) - across) * (np.roll(down, 1, axis) + down)
    return simplify(np.abs(strips.sum(axis, keepdims=True)) / 2)


@builtin(outputs="several")
def inpolygon(xq: Any, yq: Any, xv: Any, yv: Any) -> Outputs:
    """[inside, on] = inpolygon(xq, yq, xv, yv): which points are in a polygon or on its edge, and which on it."""
    x, y = _coordinates(xq, yq)
    points, corners = x + 1j * y, as_vector(xv) + 1j * as_vector(yv)
    turns, on = np.zeros(x.shape), np.zeros(x.shape, bool)
    for loop in np.split(corners, np.flatnonzero(np.isnan(corners))):
        known = loop[~np.isnan(loop)]
        for start, end in zip(known, np.roll(known, -1)):
            sweep = (start - points).conj() * (end - points)
            on |= (np.abs(sweep.imag) <= 3 * np.spacing(max(abs(start), abs(end)) ** 2)) & (sweep.real <= 0)
            turns += np.angle(sweep)
    return simplify(on | (np.abs(turns) > np.pi)), simplify(on)


@contextmanager
def needing_a_plane(name: str) -> Iterator[None]:
    from scipy.spatial import QhullError

    try:
        yield
    except QhullError:
        raise InvalidValueError(f"{name} needs three or more points that are not all on one line") from None


def _points(coordinates: tuple[Any, ...]) -> AnyArray:
    return (
        as_float(*coordinates) if len(coordinates) == 1 else np.column_stack([as_vector(each) for each in coordinates])
    )


@builtin(outputs="several", size_varies=True)
def convhull(*coordinates: Any) -> Outputs:
    """[k, area] = convhull(x, y), convhull(P): the corners of the convex hull in a plane, anticlockwise and closed."""
    from scipy.spatial import ConvexHull

    x, y = _points(coordinates).T
    with needing_a_plane("convhull"):
        hull = ConvexHull(np.column_stack([x, y]))
    corners = np.roll(hull.vertices, -hull.vertices.argmin()) + 1.0
    return column([*corners, corners[0]]), float(hull.volume)


@builtin(size_varies=True)
def delaunay(*coordinates: Any) -> Any:
    """delaunay(x, y), delaunay(P): the Delaunay triangles, one a row, in SciPy's order."""
    from scipy.spatial import Delaunay

    with needing_a_plane("delaunay"):
        return Delaunay(_points(coordinates)).simplices + 1.0
