"""Making room: axes shrink until their labels, legends and colour bars fit beside them.

Lengths are in inches. A 2x2 array of them holds [[left, bottom], [right, top]].
"""

from functools import partial
from typing import Any

import numpy as np

from nntoolbox.plots.scene.legends import figure_shares
from nntoolbox.values.arrays import Array

_GAP, _BAR_WIDTH = 0.06, 0.2
_SMALLEST_SHARE = 0.25  # Of its size, that axes shrink to.
_SMALLEST_FONT_SHARE = 0.4
_ROOMY_INCHES, _SHORT_TITLE = (5.8, 4.3), 35
_TAKE_NO_ROOM = {"NextPlot", "ColorOrderIndex", "XGrid", "YGrid", "ZGrid", "Box"}
_SIDES = {"west": (0, 0), "south": (0, 1), "east": (1, 0), "north": (1, 1)}


def _inches(native: Any, box: Any) -> Array:
    return np.asarray(box.get_points() / native.figure.dpi)


def _overhang(native: Any, others: list[Any]) -> Array:
    """How far the ticks and labels of matplotlib axes reach beyond the box of `native`."""
    boxes = [each.get_tightbbox(bbox_extra_artists=[], for_layout_only=True) for each in others]
    corners, own = np.array([_inches(native, box) for box in boxes if box]), _inches(native, native.bbox)
    return np.array([own[0] - corners[:, 0].min(axis=0), corners[:, 1].max(axis=0) - own[1]]).clip(0)


def margins(axes: Any) -> Array:
    return _overhang(axes.native, [side.native for side in axes.sides()])


def _bar_box(native: Any, side: tuple[int, int], offset: float, *unused: Any) -> Any:
    from matplotlib.transforms import Bbox

    (end, axis), corners = side, native.get_position().get_points().copy()
    steps = np.array([offset, offset + _BAR_WIDTH]) / native.figure.get_size_inches()[axis]
    corners[:, axis] = np.sort(corners[end, axis] + (steps if end else -steps))
    return Bbox(corners)


def _outside(axes: Any, name: str) -> tuple[Any, str, tuple[int, int]] | None:
    """The artist, Location and side of a legend or colour bar that stands outside the axes."""
    key = axes.parts.get(name)
    if key is None or not key.artists or "Position" in key.values or not key.value("Location").endswith("outside"):
        return None
    place = key.value("Location").replace("best", "northeast")
    return key.artists[0], place, next(_SIDES[word] for word in ("east", "west", "north", "south") if word in place)


def _place_keys(axes: Any) -> Array:
    """Put the colour bar and the legend beyond the labels. Returns the room that all of them take."""
    from matplotlib.transforms import ScaledTranslation

    native, taken = axes.native, margins(axes)
    if found := _outside(axes, "colorbar"):
        strip, _, side = found
        strip.set_axes_locator(partial(_bar_box, native, side, taken[side] + 2 * _GAP))
        taken = np.maximum(taken, _overhang(native, [strip]))
    if found := _outside(axes, "legend"):
        legend, place, (end, axis) = found
        anchor = [0.5, 1.0 if "north" in place else 0.0 if "south" in place else 0.5]
        shift = [0.0, 0.0]
        anchor[axis], shift[axis] = end, (taken[end, axis] + _GAP) * (1 if end else -1)
        legend.set_bbox_to_anchor(
            anchor, native.transAxes + ScaledTranslation(shift[0], shift[1], native.figure.dpi_scale_trans)
        )
        taken[end, axis] += _GAP + np.ptp(_inches(native, legend.get_window_extent())[:, axis])
    return taken


def _turn_crowded_labels(axes: Any) -> None:
    native = axes.native
    is_named = "XTickLabel" in axes.values or axes.scale("X")
    if native.name != "rectilinear" or "XTickLabelRotation" in axes.values or not is_named:
        return
    labels = [each for each in native.get_xticklabels() if each.get_text()]
    for each in labels:
        each.set(rotation=0, ha="center")
    if len(labels) < 2:
        return
    boxes = np.array([_inches(native, each.get_window_extent()) for each in labels])
    centres, (widths, heights) = boxes[:, :, 0].mean(axis=1), np.ptp(boxes, axis=1).T
    gaps = abs(np.diff(centres))
    if ((widths[1:] + widths[:-1]) / 2 + _GAP / 2 > gaps).any():
        angle = 30 if gaps.min() > 2 * heights.max() else 45 if gaps.min() > 1.4 * heights.max() else 90
        side = "center" if angle == 90 else "left" if axes.value("XAxisLocation") == "top" else "right"
        for each in labels:
            each.set(rotation=angle, ha=side)


def _slide_long_title(axes: Any, outer: Array) -> None:
    """Beside a wide legend the axes are off centre, and their title would have little room."""
    title = axes.parts.get("Title")
    if title is None or title.shown is None or title.values.keys() & {"Position", "HorizontalAlignment"}:
        return
    (left, right), (start, end) = _inches(axes.native, axes.native.bbox)[:, 0], outer[:, 0]
    half = min(np.ptp(_inches(title.shown, title.shown.get_window_extent())[:, 0]) / 2 + _GAP, (end - start) / 2)
    title.shown.set_x((np.clip((left + right) / 2, start + half, end - half) - left) / (right - left))


def _shrink_long_texts(axes: Any, outer: Array) -> None:
    """A title or label is made smaller where it would pass the edge."""
    for name, axis in (("Title", 0), ("Subtitle", 0), ("XLabel", 0), ("YLabel", 1)):
        shown = axes.parts[name].shown if name in axes.parts else None
        if shown is None:
            continue
        smallest = _SMALLEST_FONT_SHARE * shown.get_fontsize()
        for _ in range(3):  # Letters are a whole number of pixels wide, so one step may fall short.
            ends = _inches(shown, shown.get_window_extent())[:, axis]
            room = 2 * abs(outer[:, axis] - ends.mean()).min() - _GAP
            if not np.ptp(ends) > room > 0:
                break
            shown.set_fontsize(max(0.97 * shown.get_fontsize() * room / np.ptp(ends), smallest))


def _corners(shares: Array, size: Array) -> Array:
    return np.cumsum(shares.reshape(2, 2), axis=0) * size


def _move(axes: Any, corners: Array, size: Array) -> None:
    box = np.concatenate([corners[0], corners[1] - corners[0]]) / np.tile(size, 2)
    if axes.native.name == "3d":  # matplotlib leaves a wide border in these.
        box += np.array([-0.04, -0.02, 0.08, 0.04]) * np.tile(box[2:], 2)
    for side in axes.sides():
        side.native.set_position(box)


def place(axes: Any) -> None:
    """Put axes at their Position, before their labels are known."""
    size = axes.whole_inches()
    _move(axes, _corners(figure_shares(axes), size), size)


def _caption_room(figure: Any) -> Array:
    """What the figure's own title and labels take."""
    captions = np.zeros((2, 2))
    for name, side in (("YLabel", (0, 0)), ("XLabel", (0, 1)), ("Title", (1, 1))):
        if name in figure.parts and (shown := figure.parts[name].shown):
            captions[side] = np.ptp(_inches(shown, shown.get_window_extent())[:, side[1]]) + 2 * _GAP
    return captions


def _is_roomy(figure: Any, axes: Any) -> bool:
    """Whether these are lone, plain axes with no more than numbers and a short title about them."""
    if len(figure.native.axes) > 1 or figure.parts or (figure.inner_inches() < _ROOMY_INCHES).any():
        return False
    if axes.native.name != "rectilinear" or axes.scales or _outside(axes, "legend"):
        return False
    styled = [name for name, part in axes.parts.items() if name != "legend" and part.values.keys() - {"String"}]
    if styled or axes.parts.keys() - {"Title", "legend", "XAxis", "YAxis"} or axes.values.keys() - _TAKE_NO_ROOM:
        return False
    title = axes.native.get_title()
    return len(title) <= _SHORT_TITLE and title.isascii() and "\n" not in title


def make_room(figure: Any) -> None:
    painted = [axes for axes in figure.all_axes() if axes.primary is axes and axes.painted_with is not None]
    movable = [axes for axes in painted if axes.outer is not None and not axes.is_foreign]
    for axes in painted:
        if axes not in movable:
            _turn_crowded_labels(axes)
            _place_keys(axes)
    if movable and not _is_roomy(figure, movable[0]):
        _fit_all(figure, movable)


def _fit_all(figure: Any, movable: list[Any]) -> None:
    size = figure.inner_inches()
    captions = _caption_room(figure)
    free = size - captions.sum(axis=0)
    wanted = np.array([_corners(figure_shares(axes), free) for axes in movable]) + captions[0]
    outers = np.array([_corners(axes.outer, free) for axes in movable]) + captions[0]
    boxes = np.array([_corners(figure_shares(axes), size) for axes in movable])
    for _ in range(3):  # Smaller axes may get other ticks.
        for axes in movable:
            _turn_crowded_labels(axes)
        fitted = _fitted(wanted, outers, np.array([_place_keys(axes) for axes in movable]))
        if abs(fitted - boxes).max() < _GAP / 2:
            break
        boxes = fitted
        for axes, box in zip(movable, boxes):
            _move(axes, box, size)
    for axes, outer in zip(movable, outers):
        _slide_long_title(axes, outer)
        _shrink_long_texts(axes, outer)


def _fitted(wanted: Array, outers: Array, taken: Array) -> Array:
    """The corners of each axes. Edges that were in line stay so."""
    inward = np.array([[1], [-1]])
    needs = (taken + _GAP / 2 - inward * (wanted - outers)).clip(0)
    in_line = np.isclose(wanted[:, None], wanted[None])
    needs = np.where(in_line, needs[None], 0).max(axis=1)
    most = (1 - _SMALLEST_SHARE) * np.ptp(wanted, axis=1)
    needs *= np.minimum(1, most / needs.sum(axis=1).clip(1e-9))[:, None]
    fitted: Array = wanted + inward * needs
    return fitted
