"""Figures and axes: opening, choosing, clearing and closing them."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.graphics.get_set import delete_handles
from nntoolbox.matlab.graphics.plot_calls import chosen_axes, is_handle, numbers, read_pairs, switch
from nntoolbox.plots import figures
from nntoolbox.plots.scene.colors import line_colors
from nntoolbox.plots.scene.handles import Handle
from nntoolbox.plots.scene.objects import (
    Axes,
    Figure,
    as_handle,
    axes_for_plot,
    current_axes,
    current_figure,
    figure_handle,
    live_handle,
    root,
)
from nntoolbox.values.arrays import Array, as_count, as_positions
from nntoolbox.values.builtin import builtin

__all__ = [
    "axes", "cla", "clf", "close", "drawnow", "figure", "gca", "gcf", "groot", "hold", "ishold", "newplot", "nexttile",
    "shg", "subplot", "tiledlayout", "yyaxis",
]  # fmt: skip

_AREA = np.array([[0.13, 0.11], [0.775, 0.815]])
_INSETS = np.array([[0.2, 0.18], [0.04, 0.1]])  # The shares of a cell left free before and after its axes.


@builtin(echoes=False, effects=["figures"])
def figure(*arguments: Any, **options: Any) -> Figure:
    """figure, figure(n), figure('Name', value, ...): open a figure, or make one current."""
    number = None
    if arguments and not isinstance(arguments[0], str):
        first, arguments = arguments[0], arguments[1:]
        number = as_count(as_handle(first) if is_handle(first) else first, "a figure's number", 1)
    native = figures.open_figure(number)
    figures.notes(native).automatic = 0
    return figure_handle(native).update(read_pairs("figure", arguments, options))


@builtin(echoes=False, effects=["figures"])
def gcf() -> Figure:
    """gcf: the current figure."""
    return current_figure()


@builtin(echoes=False, effects=["figures"])
def gca(*within: Any) -> Any:
    """gca: the current axes."""
    if within:
        figure(within[0])
    return current_axes()


@builtin(echoes=False, effects=["figures"])
def groot() -> Handle:
    """groot: the parent of all figures."""
    return root()


@builtin(echoes=False, effects=["figures"])
def newplot() -> Axes:
    """newplot: the current axes, cleared unless hold is on."""
    return axes_for_plot()


def _select(chosen: Axes) -> Axes:
    figures.select_figure(chosen.parent.native).sca(chosen.native)
    return chosen


@builtin(echoes=False, effects=["figures"])
def axes(*arguments: Any, **options: Any) -> Axes:
    """axes(ax) makes axes current; axes('Position', box, ...) makes new ones."""
    parent = None
    if arguments and not isinstance(arguments[0], str):
        parent, arguments = as_handle(arguments[0]), arguments[1:]
        if isinstance(parent, Axes):
            return _select(parent)
    properties = read_pairs("axes", arguments, options)
    parent = next((live_handle(value) for name, value in properties.items() if name.lower() == "parent"), parent)
    return (parent if isinstance(parent, Figure) else current_figure()).new_axes().update(properties)


def _cell_box(rows: int, columns: int, places: Any) -> tuple[Array, Array]:
    """The box that covers some cells of a grid, and the room about it."""
    cell = _AREA[1] / (np.array([columns, rows]) - _INSETS.sum(axis=0))
    corners = np.array([places % columns, rows - 1 - places // columns])
    first, span = corners.min(axis=1), np.ptp(corners, axis=1) + 1
    room = _INSETS * cell
    room[0] = np.where(first == 0, _AREA[0], room[0])
    return np.concatenate([_AREA[0] + first * cell, (span - _INSETS.sum(axis=0)) * cell]), room


def _axes_at(box: Array, room: Array | None, replaces: bool) -> Axes:
    parent = current_figure()
    if figures.notes(parent.native).is_whole:
        parent.clear()
    for each in parent.all_axes():
        other = each.vector("Position")
        if not each.is_alive or each.primary is not each:
            continue
        if np.allclose(vars(each).get("first_box", other), box) and not replaces:
            parent.native.sca(each.native)
            return each
        if (np.minimum(box[:2] + box[2:], other[:2] + other[2:]) - np.maximum(box[:2], other[:2])).min() > 1e-6:
            each.clear()
            each.delete()
    made = parent.new_axes(box)
    vars(made).update({"first_box": box} | ({} if room is None else {"cell": room}))
    return made


@builtin(echoes=False, effects=["figures"])
def subplot(*arguments: Any, **options: Any) -> Axes:
    """subplot(m, n, p), subplot(mnp), subplot('Position', box), subplot(ax): axes in a grid."""
    if arguments and is_handle(arguments[0]):
        return axes(arguments[0])
    if len(arguments) > 1 and isinstance(arguments[0], str) and "position".startswith(arguments[0].lower()):
        box = Handle("axes").update({"Position": arguments[1]}).vector("Position")
        return _axes_at(box, None, False).update(read_pairs("subplot", arguments[2:], options))
    if len(arguments) < 3 or isinstance(arguments[1], str):
        code = arguments[0] if arguments else ""
        digits = code if isinstance(code, str) else str(as_count(code, "subplot's number"))
        if not (len(digits) == 3 and digits.isdecimal()):
            raise InvalidValueError("the call should be subplot(m, n, p), or three digits as in subplot(221)")
        arguments = (*digits, *arguments[1:])
    grid = [int(each) if isinstance(each, str) and each.isdecimal() else each for each in arguments[:3]]
    rows, columns = (as_count(each, "subplot's rows and columns", 1) for each in grid[:2])
    places = as_positions(numbers(grid[2], "subplot"), "subplot's position", rows * columns).ravel()
    if not places.size:
        raise InvalidValueError("subplot's position is empty")
    words = [each for each in arguments[3:4] if isinstance(each, str) and each in ("replace", "align", "v6")]
    made = _axes_at(*_cell_box(rows, columns, places), "replace" in words)
    return made.update(read_pairs("subplot", arguments[3 + len(words) :], options))


@builtin(echoes=False, effects=["figures"])
def tiledlayout(*arguments: Any, **options: Any) -> Handle:
    """tiledlayout(m, n), tiledlayout('flow'): a grid for nexttile."""
    parent = current_figure()
    parent.clear()
    arguments = arguments[1:] if arguments and is_handle(arguments[0]) else arguments
    is_fixed = len(arguments) > 1 and not isinstance(arguments[0], str)
    parent.grid = [as_count(each, "tiledlayout's size", 1) for each in arguments[:2]] if is_fixed else None
    parent.tiles = {}
    return parent.parts.setdefault("layout", Handle("control", parent))  # type: ignore[no-any-return]


@builtin(echoes=False, effects=["figures"])
def nexttile(*arguments: Any) -> Axes:
    """nexttile, nexttile(n), nexttile([rows columns]), nexttile(n, span): axes in a tiledlayout."""
    parent = current_figure()
    if "tiles" not in vars(parent):
        tiledlayout("flow")
    given = [numbers(each, "nexttile").ravel().astype(int) for each in arguments if not is_handle(each)]
    tiles: dict[int, Axes] = parent.tiles
    free = min(set(range(len(tiles) + 1)) - tiles.keys())
    place = next((as_count(each, "a tile's number", 1) - 1 for each in given if each.size == 1), free)
    if place in tiles and tiles[place].is_alive:
        return _select(tiles[place])
    columns = parent.grid[1] if parent.grid else math.isqrt(place // 2 * 2 + (place > 1))
    columns = max(columns, 1)
    rows = parent.grid[0] if parent.grid else place // columns + 1
    down, across = next((each for each in given if each.size == 2), (1, 1)) if parent.grid else (1, 1)
    places = place + np.add.outer(np.arange(down) * columns, np.arange(across)).ravel()
    if not places.size or places.max() >= rows * columns:
        raise InvalidValueError(f"the {rows}x{columns} layout has no room for this tile")
    made = parent.new_axes()
    tiles |= dict.fromkeys(places.tolist(), made)
    for each in [made] if parent.grid else tiles.values():
        box, each.cell = _cell_box(rows, columns, np.array([at for at in tiles if tiles[at] is each]))
        each.set("Position", box)
    return made


@builtin(effects=["figures"])
def yyaxis(*arguments: Any) -> None:
    """yyaxis left, yyaxis right: choose one of two y axes."""
    chosen, words = chosen_axes(arguments)
    if len(words) != 1 or str(words[0]) not in ("left", "right"):
        raise InvalidValueError("the call should be yyaxis left or yyaxis right")
    left = chosen.primary
    if "right" not in left.parts:
        left.parts["right"] = left.parent.new_axes(twin_of=left)
        for side, color in zip(left.sides(), line_colors()):
            side.update({"YColor": color, "ColorOrder": color})
        if not left.holds():
            left.set("NextPlot", "replacechildren")
    _select(left.sides()[words[0] == "right"])


@builtin(effects=["figures"])
def hold(*arguments: Any) -> None:
    """hold on, hold off, hold, hold(ax, ...): whether new plots add to the axes."""
    chosen, words = chosen_axes(arguments)
    released = "replace" if len(chosen.sides()) == 1 else "replacechildren"
    chosen.primary.values["NextPlot"] = "add" if switch("hold", words, chosen.holds()) else released


@builtin(effects=["figures"])
def ishold(*arguments: Any) -> bool:
    """ishold, ishold(ax): whether hold is on."""
    return chosen_axes(arguments)[0].holds()


@builtin(effects=["figures"])
def cla(*arguments: Any) -> None:
    """cla, cla reset, cla(ax): clear the axes."""
    chosen, words = chosen_axes(arguments)
    chosen.clear(reset=bool(words))


@builtin(echoes=False, effects=["figures"])
def clf(*arguments: Any) -> Figure:
    """clf, clf reset, clf(fig): clear the figure."""
    chosen: Figure = next((as_handle(each) for each in arguments if not isinstance(each, str)), None) or gcf()
    chosen.clear()
    return chosen


@builtin(effects=["figures"])
def close(*arguments: Any) -> None:
    """close, close all, close(h), close(name): close figures."""
    words = [each for each in arguments if isinstance(each, str) and each not in ("force", "hidden")]
    delete_handles([each for each in arguments if not isinstance(each, str)])
    if not words and all(isinstance(each, str) for each in arguments) and figures.current_figure():
        current_figure().delete()
    for handle in sorted(map(figure_handle, figures.open_figures())):
        if {"all", str(handle.value("Name")), str(int(handle))} & {*words, *map(str.lower, words)}:
            handle.delete()


@builtin(effects=["figures"])
def drawnow(*options: Any) -> None:
    """drawnow: bring the windows up to date. With no display it costs nothing."""
    for native in figures.open_figures():
        if native.stale and figure_handle(native).is_on("Visible"):
            figures.refresh(native)


@builtin(effects=["figures"])
def shg() -> None:
    """shg: show the current figure's window, without waiting."""
    figures.refresh(current_figure().native)
