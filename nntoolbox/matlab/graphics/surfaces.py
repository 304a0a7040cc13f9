"""Surfaces, contours and polygons."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.matlab.graphics.get_set import handles
from nntoolbox.matlab.graphics.plot_calls import (
    Call,
    chosen_axes,
    coordinates,
    given_properties,
    is_handle,
    leading_axes,
    matrices,
    mismatch,
    numbers,
    raise_to_3d,
    read_call,
    series,
    show_grid,
    switch,
)
from nntoolbox.plots.scene.axes_object import Axes
from nntoolbox.plots.scene.handles import Handle, column
from nntoolbox.plots.scene.limits import contour_levels, finite_span
from nntoolbox.plots.scene.objects import as_handle, axes_for_plot, current_axes
from nntoolbox.runtime.advice import advise
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arrays import Array, as_count, as_positions
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.formats import size_text
from nntoolbox.values.model import as_2d
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

__all__ = [
    "alpha", "clabel", "contour", "contour3", "contourf", "cylinder", "fill", "fill3", "hidden", "mesh", "meshc",
    "meshz", "patch", "pcolor", "rectangle", "shading", "sphere", "surf", "surface", "surfc", "surfl", "trimesh",
    "trisurf", "waterfall",
]  # fmt: skip

_MESH = {"FaceColor": "w", "EdgeColor": "flat"}


def _grid(function: str, arrays: Sequence[Array]) -> list[Array]:
    """x, y and Z from (Z) or (x, y, Z). Vectors stay vectors, a row and a column."""
    z = arrays[-1]
    if min(z.shape) < 2:
        raise ShapeError(f"{function} needs a matrix Z of at least 2x2, not {size_text(z.shape)}; see meshgrid")
    x, y = arrays[:2] if len(arrays) == 3 else (np.arange(1.0, side + 1)[None] for side in z.shape[::-1])
    for given, side in ((x, z.shape[1]), (y, len(z))):
        if given.shape != z.shape and not (1 in given.shape and given.size == side):
            sizes = ", ".join(size_text(each.shape) for each in (x, y, z))
            raise ShapeError(
                f"{function}'s x, y and Z are {sizes}, but Z needs a column for each x and a row for each y"
            )
    return [x.reshape(1, -1) if 1 in x.shape else x, y.reshape(-1, 1) if 1 in y.shape else y, z]


def _surfacer(name: str, summary: str, look: Mapping[str, Any]) -> Callable[..., Any]:
    def function(*arguments: Any, **options: Any) -> Any:
        call = read_call(name, arguments, options, ("light",))
        colors = as_2d(call.data.pop()) if len(call.data) in (2, 4) else None
        grid = _grid(name, matrices(name, call, (1, 3))[0])
        # mesh(Z, [az el]) is the oldest form, which textbooks still print.
        angles = colors if name == "mesh" and colors is not None and colors.size == 2 else None
        if colors is None or angles is not None or name == "surfl":
            colors = grid[2]
        if colors.shape[:2] != grid[2].shape:
            raise mismatch(name, [grid[2], colors])
        grid[2] = np.zeros(grid[2].shape) if name == "pcolor" else grid[2]
        axes = (call.axes or current_axes()) if name == "surface" else axes_for_plot(call.axes)
        if name not in ("pcolor", "surface") and not axes.holds():
            raise_to_3d(axes)
            show_grid(axes)
        if angles is not None:
            axes.set("View", angles.ravel())
        made = [axes.add("surface", {**coordinates(grid), "CData": colors, **look, **call.properties})]
        if name.endswith("c"):
            made.append(
                axes.add("contour", {**coordinates(grid), "LevelList": contour_levels(grid[2]), "ZLocation": "zmin"})
            )
        return column(made)

    doc = f"{name}(Z), {name}(x, y, Z, C, name, value): {summary}."
    return builtin(named(function, name, doc), echoes=False, effects=["figures"])


surf = _surfacer("surf", "a coloured surface", {})
surfc = _surfacer("surfc", "a surface over its contours", {})
surfl = _surfacer("surfl", "a surface, drawn without lighting", {})
surface = _surfacer("surface", "add a surface, whatever hold says", {})
mesh = _surfacer("mesh", "a wire surface", _MESH)
meshc = _surfacer("meshc", "a wire surface over its contours", _MESH)
meshz = _surfacer("meshz", "a wire surface, drawn without its curtain", _MESH)
waterfall = _surfacer("waterfall", "drawn as a wire surface", _MESH)
pcolor = _surfacer("pcolor", "a checkerboard of colours", {})


def _contourer(name: str, summary: str, look: Mapping[str, Any]) -> Callable[..., Any]:
    def function(*arguments: Any, nargout: int = 1, **options: Any) -> tuple[Any, ...]:
        call = read_call(name, arguments, options)
        arrays, spec = matrices(name, call, (1, 2, 3, 4))
        wanted = None if len(arrays) % 2 else arrays.pop()
        grid = _grid(name, arrays)
        low, high = finite_span([grid[2]]) or (0.0, 1.0)
        levels = contour_levels(grid[2]) if wanted is None else np.unique(wanted)
        if wanted is not None and wanted.size == 1:
            count = as_count(np.floor(wanted), "the number of levels")
            require_memory(1e4 * count, f"{count:,} contours", "For the one contour at v, give [v v].")
            levels = np.linspace(low, high, count + 2)[1:-1]
        if name == "contourf" and (wanted is None or wanted.size == 1):
            levels = np.unique(np.append(low, levels))
        axes = axes_for_plot(call.axes)
        if name == "contour3":
            raise_to_3d(axes)
            show_grid(axes)
        node = axes.add("contour", {**coordinates(grid), "LevelList": levels, **look, **spec, **call.properties})
        return (node.read("ContourMatrix"), node) if nargout else ()

    doc = f"[C, h] = {name}(Z), {name}(x, y, Z, n | levels, spec, name, value): {summary}."
    return builtin(named(function, name, doc), outputs="several", echoes=False, effects=["figures"])


contour = _contourer("contour", "lines of equal height", {})
contourf = _contourer("contourf", "bands of equal height", {"Fill": "on", "LineColor": "k"})
contour3 = _contourer("contour3", "lines of equal height, in space", {"ZLocation": "levels"})


def _restyle(axes: Axes, kinds: Sequence[str], look: Mapping[str, Any]) -> list[Handle]:
    return [node.update(look) for node in axes.children if node.kind in kinds]


@builtin(echoes=False, effects=["figures"])
def clabel(*arguments: Any, **options: Any) -> Any:
    """clabel(C, h), clabel(C, h, levels, name, value), clabel(C): write each contour's height on it."""
    has_handle = len(arguments) > 1 and is_handle(arguments[1])
    call = read_call("clabel", arguments[2 if has_handle else 1 :], options, ("manual",))
    if call.flags:
        advise("clabel cannot pick places with the mouse, and labels every contour")
    look = {"ShowText": "on"} | ({"TextList": call.data[0]} if call.data else {})
    for node in [as_handle(arguments[1]).update(look)] if has_handle else _restyle(current_axes(), ["contour"], look):
        node.part("label", "text").update(call.properties)
    return column([])


@builtin(effects=["figures"])
def shading(*arguments: Any) -> None:
    """shading faceted | flat | interp: with or without the lines between facets, each of one colour."""
    axes, words = chosen_axes(arguments)
    style = as_choice(words[0] if words else "", "the option of shading", ("faceted", "flat", "interp"))
    for node in _restyle(axes, ["surface", "patch"], {}):
        if str(node.value("EdgeColor")) != "flat":
            node.set("EdgeColor", "k" if style == "faceted" else "none")


@builtin(effects=["figures"])
def hidden(*arguments: Any) -> None:
    """hidden on, hidden off: whether a mesh hides what is behind it."""
    axes, words = chosen_axes(arguments)
    for node in _restyle(axes, ["surface"], {}):
        if str(node.value("EdgeColor")) == "flat":
            node.set("FaceColor", "w" if switch("hidden", words, str(node.value("FaceColor")) != "none") else "none")


@builtin(effects=["figures"])
def alpha(*arguments: Any) -> None:
    """alpha(value), alpha(h, value): how opaque faces are."""
    found = handles(arguments[0]) if len(arguments) > 1 else [current_axes()]
    for node in [each for handle in found for each in (handle, *handle.children)] if arguments else ():
        if node.kind in ("surface", "patch", "bar", "area", "histogram", "scatter"):
            node.set("MarkerFaceAlpha" if node.kind == "scatter" else "FaceAlpha", arguments[-1])
        elif node.kind == "image":
            node.set("AlphaData", arguments[-1])


def _face_color(value: Any) -> dict[str, Any]:
    if isinstance(value, str):
        return {"FaceColor": value}
    colors = as_2d(value).astype(float)
    is_rgb = colors.shape == (1, 3) and colors.max() <= 1 and colors.min() >= 0
    return {"FaceColor": colors} if is_rgb else {"CData": colors}


def _polygons(name: str, size: int, given: Sequence[Any]) -> tuple[list[dict[str, Any]], Sequence[Any]]:
    """The properties of each (x, y, colour) or (x, y, z, colour), and the arguments that are left."""
    found = []
    while given and not isinstance(given[0], str | Struct):
        if len(given) <= size:
            raise InvalidTypeError(f"the call should be {name}({', '.join('xyz'[:size])}, colour)")
        corners = [np.column_stack(each) for each in zip(*series(name, [numbers(x, name) for x in given[:size]]))]
        found.append(coordinates(corners) | _face_color(given[size]))
        given = given[size + 1 :]
    return found, given


def _fill(name: str, size: int, arguments: Sequence[Any], options: Mapping[str, Any]) -> Any:
    chosen, given = leading_axes(arguments)
    call = Call(chosen, list(given), {}, [])
    call.place(0, "X")
    found, rest = _polygons(name, size, call.data)
    axes, properties = call.target(), given_properties(name, rest, options)
    if size == 3:
        raise_to_3d(axes)
    return column([axes.add("patch", each | properties) for each in found])


@builtin(echoes=False, effects=["figures"])
def fill(*arguments: Any, **options: Any) -> Any:
    """fill(x, y, colour, ..., name, value): filled polygons, one a column."""
    return _fill("fill", 2, arguments, options)


@builtin(echoes=False, effects=["figures"])
def fill3(*arguments: Any, **options: Any) -> Any:
    """fill3(x, y, z, colour, ..., name, value): filled polygons in space."""
    return _fill("fill3", 3, arguments, options)


def _faces(function: str, faces: Any, vertices: Array) -> Any:
    """Coordinates x corners x faces."""
    return vertices[as_positions(numbers(faces, function), "the faces' corners", len(vertices))].T


@builtin(echoes=False, effects=["figures"])
def patch(*arguments: Any, **options: Any) -> Any:
    """patch(x, y, colour), patch(x, y, z, colour), patch('Faces', F, 'Vertices', V, ...): add polygons."""
    axes, given = leading_axes(arguments)
    is_3d = len(given) > 3 and len(given) % 2 == 0 and not isinstance(given[2], str)
    found, rest = _polygons("patch", 2 + is_3d, given)
    call, shape = read_call("patch", rest, options), found[0] if found else {"FaceColor": "k"}
    return (axes or call.axes or current_axes()).add("patch", shape | call.properties)


def _triangles(name: str, look: Mapping[str, Any], arguments: Sequence[Any], options: Mapping[str, Any]) -> Any:
    call = read_call(name, arguments, options)
    faces, *points = matrices(name, call, (3, 4, 5))[0]
    corners = _faces(name, faces, np.column_stack(series(name, [each.reshape(1, -1, order="F") for each in points])[0]))
    axes = axes_for_plot(call.axes)
    if len(points) > 2:
        raise_to_3d(axes)
        show_grid(axes)
    return axes.add("patch", {**coordinates(corners), "CData": corners[-1], **look, **call.properties})


@builtin(echoes=False, effects=["figures"])
def trisurf(*arguments: Any, **options: Any) -> Any:
    """trisurf(triangles, x, y, z, c): a surface of triangles."""
    return _triangles("trisurf", {}, arguments, options)


@builtin(echoes=False, effects=["figures"])
def trimesh(*arguments: Any, **options: Any) -> Any:
    """trimesh(triangles, x, y, z, c): a wire surface of triangles."""
    return _triangles("trimesh", _MESH, arguments, options)


@builtin(echoes=False, effects=["figures"])
def rectangle(*arguments: Any, **options: Any) -> Any:
    """rectangle('Position', [x y w h], 'Curvature', [a b], ...): add a box or an ellipse."""
    call = read_call("rectangle", arguments, options)
    return (call.axes or current_axes()).add("rectangle", call.properties)


def _revolved(radii: Array, heights: Array, angles: Array, nargout: int) -> tuple[Any, ...]:
    require_memory(3 * len(radii) * len(angles), "the surface", "Use fewer faces.")
    grid = np.outer(radii, np.cos(angles)), np.outer(radii, np.sin(angles)), np.outer(heights, np.ones(len(angles)))
    if not nargout:
        surf(*grid)
    return grid if nargout else ()


@builtin(outputs="several", effects=["figures"])
def sphere(faces: Any = 20, *, nargout: int = 1) -> tuple[Any, ...]:
    """[X, Y, Z] = sphere(n): the unit sphere. With no outputs, it is drawn."""
    angles = np.linspace(-np.pi, np.pi, as_count(faces, "the number of faces", 1) + 1)
    return _revolved(np.cos(angles / 2), np.sin(angles / 2), angles, nargout)


@builtin(outputs="several", effects=["figures"])
def cylinder(radii: Any = 1, faces: Any = 20, *, nargout: int = 1) -> tuple[Any, ...]:
    """[X, Y, Z] = cylinder(r, n): a surface of revolution. With no outputs, it is drawn."""
    profile = numbers(radii, "cylinder").ravel()
    profile = np.repeat(profile, 2) if len(profile) == 1 else profile
    angles = np.linspace(0, 2 * np.pi, as_count(faces, "the number of faces", 1) + 1)
    return _revolved(profile, np.linspace(0, 1, len(profile)), angles, nargout)
