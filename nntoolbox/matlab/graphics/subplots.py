"""Axes in a grid: subplot and tiledlayout."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, UnsupportedError
from nntoolbox.matlab.graphics.plot_calls import given_properties, is_handle, numbers
from nntoolbox.matlab.graphics.windows import axes, select_axes
from nntoolbox.plots import figures
from nntoolbox.plots.scene.axes_object import AREA, Axes
from nntoolbox.plots.scene.handles import Handle
from nntoolbox.plots.scene.objects import as_handle, current_figure
from nntoolbox.plots.scene.properties import checked
from nntoolbox.values.arrays import Array, as_count, as_positions
from nntoolbox.values.builtin import builtin
from nntoolbox.values.options import as_choice, full_name

__all__ = ["nexttile", "subplot", "tiledlayout"]

_INSETS = np.array([[0.2, 0.18], [0.04, 0.1]])  # The shares of a cell left free before and after its axes.
_SPACINGS = {"loose": 1, "normal": 1, "compact": 0.5, "tight": 0.1, "none": 0}  # Labels get their room regardless.


def _cell_box(rows: int, columns: int, places: Any, spacing: float = 1, padding: float = 1) -> tuple[Array, Array]:
    """The box that covers some cells of a grid, and the box that its labels may fill."""
    counts, insets = np.array([columns, rows]), spacing * _INSETS
    corner, size = padding * AREA[0], 1 - padding * (1 - AREA[1])
    cell = size / (counts - insets.sum(axis=0))
    corners = np.array([places % columns, rows - 1 - places // columns])
    first, span = corners.min(axis=1), np.ptp(corners, axis=1) + 1
    low = np.where(first == 0, 0, corner + (first - insets[0]) * cell)
    high = np.where(first + span == counts, 1, corner + (first + span - insets[0]) * cell)
    return np.concatenate([corner + first * cell, (span - insets.sum(axis=0)) * cell]), np.append(low, high - low)


def _axes_at(box: Array, outer: Array | None, replaces: bool) -> Axes:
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
    made.first_box, made.outer = box, outer
    return made


def _three_numbers(arguments: Sequence[Any]) -> Sequence[Any]:
    """The arguments, with a leading 221 or '221' taken apart."""
    if len(arguments) >= 3 and (not isinstance(arguments[1], str) or arguments[1].isdecimal()):
        return arguments
    code = arguments[0] if arguments else ""
    digits = code if isinstance(code, str) else str(as_count(code, "subplot's number"))
    if not (len(digits) == 3 and digits.isdecimal()):
        raise InvalidValueError("the call should be subplot(m, n, p), or three digits as in subplot(221)")
    return (*digits, *arguments[1:])


@builtin(echoes=False, effects=["figures"])
def subplot(*arguments: Any, **options: Any) -> Axes:
    """subplot(m, n, p), subplot(mnp), subplot('Position', box), subplot(ax): axes in a grid."""
    if arguments and is_handle(arguments[0]):
        return axes(arguments[0])
    if len(arguments) > 1 and full_name(arguments[0], ["Position"]):
        box = checked("axes", "Position", arguments[1])[0]
        return _axes_at(box, None, False).update(given_properties("subplot", arguments[2:], options))
    given = _three_numbers(arguments)
    grid = [int(each) if isinstance(each, str) and each.isdecimal() else each for each in given[:3]]
    rows, columns = (as_count(each, "subplot's rows and columns", 1) for each in grid[:2])
    places = as_positions(numbers(grid[2], "subplot"), "subplot's position", rows * columns).ravel()
    if not places.size:
        raise InvalidValueError("subplot's position is empty")
    if len(given) > 3 and is_handle(given[3]):  # subplot(m, n, p, polaraxes)
        box, outer = _cell_box(rows, columns, places)
        moved: Axes = as_handle(given[3]).update({"Position": box})
        moved.outer = outer
        return select_axes(moved)
    words = [each for each in given[3:4] if isinstance(each, str) and each in ("replace", "align", "v6")]
    properties = given_properties("subplot", given[3 + len(words) :], options)
    if parent := properties.pop("Parent", None):
        figures.select_figure(as_handle(parent).native)
    return _axes_at(*_cell_box(rows, columns, places), "replace" in words).update(properties)


class _Layout(Handle):
    arrangement: Any  # Rows and columns, or 'flow', 'vertical' or 'horizontal'.
    tiles: dict[int, Axes]

    def grid(self, last: int) -> tuple[int, int]:
        """Its rows and columns, when it must hold the tile `last`, counted from 0."""
        if not isinstance(self.arrangement, str):
            return self.arrangement[0], self.arrangement[1]
        flowing = max(math.isqrt(last // 2 * 2 + (last > 1)), 1)
        columns = {"vertical": 1, "horizontal": last + 1}.get(self.arrangement, flowing)
        return last // columns + 1, columns

    def arrange(self) -> None:
        spaces = [_SPACINGS[self.value(name)] for name in ("TileSpacing", "Padding")]
        for each in set(self.tiles.values()):
            places = np.array([at for at, tile in self.tiles.items() if tile is each])
            box, outer = _cell_box(*self.grid(max(self.tiles)), places, *spaces)
            each.update({"Position": box}).outer = outer

    def label(self, name: str) -> Any:
        return self.parent.label(name)

    def members(self) -> list[Any]:
        return [each for each in dict.fromkeys(self.tiles.values()) if each.is_alive][::-1]

    def read(self, name: str) -> Any:
        return np.array([self.grid(max(self.tiles, default=0))], float) if name == "GridSize" else super().read(name)

    def write(self, name: str, value: Any) -> None:
        super().write(name, value)
        self.arrange()


@builtin(echoes=False, effects=["figures"])
def tiledlayout(*arguments: Any, **options: Any) -> Handle:
    """tiledlayout(m, n), tiledlayout('flow' | 'vertical' | 'horizontal', 'TileSpacing' | 'Padding', v): a grid."""
    given = list(arguments)
    parent = as_handle(given.pop(0)) if given and is_handle(given[0]) else current_figure()
    if parent.kind != "figure":
        raise UnsupportedError("a tiledlayout can lie only in a figure here; for tiles of several sizes, use nexttile")
    if len(given) > 1 and not isinstance(given[0], str):
        arrangement: Any = [as_count(given.pop(0), "tiledlayout's size", 1) for _ in range(2)]
    else:
        word = given.pop(0) if len(given) % 2 else "flow"
        arrangement = as_choice(word, "the arrangement", ("flow", "vertical", "horizontal"))
    parent.clear()
    layout: _Layout = parent.part("layout", "tiledlayout", _Layout)
    layout.arrangement, layout.tiles = arrangement, {}
    return layout.update(given_properties("tiledlayout", given, options))


@builtin(echoes=False, effects=["figures"])
def nexttile(*arguments: Any) -> Axes:
    """nexttile, nexttile(n), nexttile([rows columns]), nexttile(t, n, span): axes in a tiledlayout."""
    if arguments and is_handle(arguments[0]):
        layout, arguments = as_handle(arguments[0]), arguments[1:]
    else:
        layout = current_figure().parts.get("layout") or tiledlayout("flow")
    given = [numbers(each, "nexttile").ravel().astype(int) for each in arguments]
    free = min(set(range(len(layout.tiles) + 1)) - layout.tiles.keys())
    place = next((as_count(each, "a tile's number", 1) - 1 for each in given if each.size == 1), free)
    if place in layout.tiles and layout.tiles[place].is_alive:
        return select_axes(layout.tiles[place])
    down, across = next((each for each in given if each.size == 2), (1, 1))
    rows, columns = layout.grid(place + down * across - 1)
    places = place + np.add.outer(np.arange(down) * columns, np.arange(across)).ravel()
    if not places.size or (places.max() >= rows * columns and not isinstance(layout.arrangement, str)):
        raise InvalidValueError(f"the {rows}x{columns} layout has no room for this tile")
    made = layout.parent.new_axes()
    layout.tiles |= dict.fromkeys(places.tolist(), made)
    layout.arrange()
    return select_axes(made)
