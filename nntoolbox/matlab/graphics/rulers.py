"""Limits, ticks, grids and the point of view."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox import plots
from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.graphics.get_set import get, handles
from nntoolbox.matlab.graphics.plot_calls import chosen_axes, is_handle, numbers, show_grid, switch
from nntoolbox.plots.scene.objects import Axes
from nntoolbox.runtime.advice import advise
from nntoolbox.toolbox.net.network import Network
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import describe
from nntoolbox.values.options import as_choice

__all__ = [
    "axis", "box", "caxis", "clim", "colororder", "daspect", "grid", "linkaxes", "pbaspect", "view", "xlim",
    "xtickangle", "xtickformat", "xticklabels", "xticks", "ylim", "ytickangle", "ytickformat", "yticklabels", "yticks",
    "zlim", "ztickangle", "zticklabels", "zticks",
]  # fmt: skip

_EQUAL, _FREE = {"DataAspectRatio": [1, 1, 1]}, {"DataAspectRatioMode": "auto", "PlotBoxAspectRatioMode": "auto"}
_AXIS_WORDS: dict[str, dict[str, Any]] = {
    "on": {"Visible": "on"},
    "off": {"Visible": "off"},
    "ij": {"YDir": "reverse"},
    "xy": {"YDir": "normal"},
    "equal": _EQUAL,
    "image": _EQUAL,
    "square": _FREE | {"PlotBoxAspectRatio": [1, 1, 1]},
    "normal": _FREE,
    "fill": _FREE,
    "vis3d": {},
    "manual": {axis + "LimMode": "manual" for axis in "XY"},
}


def _fit(axes: Axes, letters: str, method: str) -> None:
    for letter in letters:
        axes.update({letter + "LimMode": "auto", letter + "LimitMethod": method})


def _accessor(name: str, target: str) -> Callable[..., Any]:
    def function(*arguments: Any) -> Any:
        axes, given = chosen_axes(arguments)
        word = given[0] if given and isinstance(given[0], str) else None
        if not given or word == "mode":
            return get(axes, target + "Mode" * bool(word))
        if word in ("auto", "manual"):
            axes.set(target + "Mode", word)
        elif word in ("tight", "padded", "tickaligned") and target.endswith("Lim"):
            _fit(axes, target[0], word)
        else:
            axes.set(target, given[0])
        return None

    function.__name__ = function.__qualname__ = name
    function.__doc__ = f"{name}, {name}(value), {name}(ax, value): read or set the axes' {target}."
    return function


xlim, ylim, zlim, clim = (_accessor(f"{each}lim", f"{each.upper()}Lim") for each in "xyzc")
xticks, yticks, zticks = (_accessor(f"{each}ticks", f"{each.upper()}Tick") for each in "xyz")
xticklabels, yticklabels, zticklabels = (_accessor(f"{each}ticklabels", f"{each.upper()}TickLabel") for each in "xyz")
xtickangle, ytickangle, ztickangle = (
    _accessor(f"{each}tickangle", f"{each.upper()}TickLabelRotation") for each in "xyz"
)
xtickformat, ytickformat = (_accessor(f"{each}tickformat", f"{each.upper()}TickLabelFormat") for each in "xy")
caxis, colororder = _accessor("caxis", "CLim"), _accessor("colororder", "ColorOrder")
daspect, pbaspect = _accessor("daspect", "DataAspectRatio"), _accessor("pbaspect", "PlotBoxAspectRatio")


def _apply_word(axes: Axes, word: str) -> None:
    if word in ("tight", "image", "padded", "tickaligned"):
        _fit(axes, "XYZ", word.replace("image", "tight"))
    elif word.startswith("auto"):
        _fit(axes, word[4:].strip().upper() or "XYZ", "tickaligned")
    elif word not in _AXIS_WORDS:
        advise(f"axis {word} is not known, so it has no effect")
    axes.update(_AXIS_WORDS.get(word, {}))


@builtin(echoes=False, effects=["figures"])
def axis(*arguments: Any) -> Any:
    """axis([xmin xmax ymin ymax ...]), axis tight | equal | square | off | ij ..., v = axis."""
    if len(arguments) > 1 and is_handle(arguments[0]) and np.size(arguments[0]) > 1:
        for each in handles(arguments[0]):
            axis(each, *arguments[1:])
        return None
    axes, given = chosen_axes(arguments)
    if not given:
        return np.array([[end for letter in "XYZ"[: 3 - axes.is_flat()] for end in axes.limits(letter)]])
    if all(isinstance(each, str) for each in given) and given[0] == "auto" and set(given[1:]) <= set("xyz"):
        given = ["".join(given)]
    for each in given:
        if isinstance(each, str):
            _apply_word(axes, each.lower())
            continue
        limits = numbers(each, "axis").ravel(order="F")
        if limits.size not in (4, 6, 8):
            raise InvalidValueError(f"axis takes 4, 6 or 8 limits, as in [xmin xmax ymin ymax], not {describe(each)}")
        if limits.size > 4 and axes.is_flat() and not axes.holds():
            axes.set("View", [-37.5, 30])
        axes.update({letter + "Lim": pair for letter, pair in zip("XYZC", limits.reshape(-1, 2))})
    return None


@builtin(effects=["figures"])
def grid(*arguments: Any) -> None:
    """grid on, grid off, grid minor, grid: lines at the ticks."""
    axes, words = chosen_axes(arguments)
    is_minor = bool(words) and str(words[0]).lower() == "minor"
    is_on = not axes.is_on("XMinorGrid") if is_minor else switch("grid", words, axes.get("XGrid") == "on")
    if is_minor or not is_on:
        axes.update({letter + "MinorGrid": is_on for letter in "XY"})
    if not is_minor:
        show_grid(axes, is_on)


@builtin(effects=["figures"])
def box(*arguments: Any) -> None:
    """box on, box off, box: the frame about the axes."""
    axes, words = chosen_axes(arguments)
    axes.set("Box", switch("box", words, axes.is_on("Box")))


@builtin(outputs="several", effects=["figures"])
def view(*arguments: Any, nargout: int = 1) -> tuple[Any, ...]:
    """view(az, el), view([x y z]), view(2), view(3), [az, el] = view; or view(net), its diagram."""
    if arguments and isinstance(arguments[0], Network):
        return (plots.view(*arguments),)[:nargout]
    axes, given = chosen_axes(arguments)
    angles = np.concatenate([np.empty(0), *(numbers(each, "view").ravel() for each in given)])
    if angles.size == 1 and angles[0] in (2, 3):
        axes.set("View", [0, 90] if angles[0] == 2 else [-37.5, 30])
    elif angles.size == 3:
        x, y, z = angles
        axes.set("View", np.degrees([np.arctan2(x, -y + 0.0), np.arctan2(z, np.hypot(x, y))]))
    elif given:
        axes.set("View", angles)
    if given and not nargout:
        return ()
    return tuple(axes.vector("View").tolist()) if nargout > 1 else (get(axes, "View"),)


@builtin(effects=["figures"])
def linkaxes(objects: Any, letters: Any = "xy") -> None:
    """linkaxes(axes, 'x' | 'y' | 'xy'): give the axes the same limits, now."""
    found, letters = handles(objects), as_choice(letters, "linkaxes' option", ("x", "y", "z", "xy", "xyz", "off"))
    for letter in letters.upper() if found and letters != "off" else "":
        spans = np.array([each.limits(letter) for each in found])
        for each in found:
            each.set(letter + "Lim", [spans.min(), spans.max()])
