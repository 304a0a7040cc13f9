"""Plots that are lines or surfaces of worked-out points: directions, graphs and ellipsoids."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.graphics.curves import line, plot, polar
from nntoolbox.matlab.graphics.plot_calls import numbers, vectors
from nntoolbox.matlab.graphics.surfaces import sphere, surf
from nntoolbox.matlab.numeric_arguments import as_vector, row
from nntoolbox.plots.scene.handles import column
from nntoolbox.values.arrays import as_count, as_number, as_positions
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.model import AnyArray

__all__ = ["compass", "ellipsoid", "feather", "gplot", "rgbplot", "rose", "triplot", "voronoi"]

_FAR = 10
_ARROW = np.array([[0], [1], [0.8 + 0.08j], [1], [0.8 - 0.08j]])


def _arrows(function: str, u: Any, more: tuple[Any, ...]) -> tuple[AnyArray, tuple[Any, ...]]:
    """An arrow a column, as complex points, and the line's style."""
    if more and not isinstance(more[0], str):
        across, up = vectors(function, [numbers(u, function), numbers(more[0], function)])
        return _ARROW * (across + 1j * up), more[1:] or ("b",)
    return _ARROW * as_vector(u), more or ("b",)


@builtin(echoes=False, effects=["figures"])
def compass(u: Any, *more: Any) -> Any:
    """compass(u, v, spec), compass(z, spec): arrows from the origin."""
    points, style = _arrows("compass", u, more)
    return polar(np.angle(points), np.abs(points), *style)


@builtin(echoes=False, effects=["figures"])
def feather(u: Any, *more: Any) -> Any:
    """feather(u, v, spec), feather(z, spec): arrows from evenly spaced points."""
    points, style = _arrows("feather", u, more)
    return plot(points.real + np.arange(1, points.shape[1] + 1), points.imag, *style)


@builtin(outputs="several", echoes=False, effects=["figures"])
def rose(angles: Any, bins: Any = 20, *, nargout: int = 1) -> Outputs:
    """rose(theta, n), [t, r] = rose(theta, n): a histogram of angles, or the points that draw it."""
    counts, edges = np.histogram(as_vector(angles) % (2 * np.pi), as_count(bins, "n", 1), (0, 2 * np.pi))
    t, r = row(np.column_stack([0 * counts, edges[:-1], edges[1:], 0 * counts])), row(np.outer(counts, [0.0, 1, 1, 0]))
    return (t, r) if nargout > 1 else (polar(t, r),)


def _paths(corners: AnyArray, points: AnyArray, style: tuple[Any, ...]) -> Any:
    """One line, broken after each row of `corners`."""
    path = np.pad(points[corners], ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(-1, points.shape[1])
    return plot(path[:, 0], path[:, 1], *style)


@builtin(echoes=False, effects=["figures"])
def gplot(links: Any, places: Any, *style: Any) -> Any:
    """gplot(A, xy, spec): a line between the two nodes of each link."""
    joined = numbers(links, "gplot") != 0
    return _paths(np.argwhere(np.triu(joined | joined.T)), numbers(places, "gplot"), style)


@builtin(echoes=False, effects=["figures"])
def triplot(triangles: Any, x: Any, y: Any, *style: Any) -> Any:
    """triplot(T, x, y, spec): the edges of triangles."""
    points = np.column_stack(vectors("triplot", [numbers(x, "triplot"), numbers(y, "triplot")]))
    return _paths(as_positions(triangles, "the corners", len(points))[:, [0, 1, 2, 0]], points, style)


@builtin(outputs="several", echoes=False, effects=["figures"])
def voronoi(x: Any, y: Any, *style: Any, nargout: int = 1) -> Outputs:
    """voronoi(x, y, spec), [vx, vy] = voronoi(x, y): the borders between the regions nearest to each point."""
    from scipy.spatial import Voronoi

    points = np.column_stack(vectors("voronoi", [numbers(x, "voronoi"), numbers(y, "voronoi")]))
    if len(points) < 2 or not np.isfinite(points).all() or not (span := np.ptp(points, axis=0).max()):
        raise InvalidValueError("voronoi needs two or more different points, all finite")
    far = points.mean(0) + _FAR * span * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])  # These close every region.
    cells = Voronoi(np.vstack([points, far]))
    edges = np.array(cells.ridge_vertices)[cells.ridge_points.max(1) < len(points)]
    if nargout > 1:
        return tuple(cells.vertices[edges].T)
    dots = plot(*points.T, ".")
    borders = line(
        *np.pad(cells.vertices[edges], ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(-1, 2).T, *style
    )
    if not dots.parent.holds():
        low, high = points.min(0) - span / 10, points.max(0) + span / 10
        dots.parent.update({"XLim": [low[0], high[0]], "YLim": [low[1], high[1]]})
    return (column([dots, borders]),)


@builtin(effects=["figures"])
def rgbplot(colours: Any) -> None:
    """rgbplot(map): the red, green and blue of a colour map."""
    plot(*(each for pair in zip(numbers(colours, "rgbplot").T, "rgb") for each in (range(1, len(pair[0]) + 1), *pair)))


@builtin(outputs="several", effects=["figures"])
def ellipsoid(x: Any, y: Any, z: Any, a: Any, b: Any, c: Any, faces: Any = 20, *, nargout: int = 1) -> Outputs:
    """[X, Y, Z] = ellipsoid(xc, yc, zc, xr, yr, zr, n): a stretched sphere. With no outputs, it is drawn."""
    parts = zip(sphere(faces, nargout=3), (x, y, z), (a, b, c))
    grid = tuple(
        as_number(centre, "the centre") + as_number(radius, "a radius") * each for each, centre, radius in parts
    )
    if not nargout:
        surf(*grid)
    return grid if nargout else ()
