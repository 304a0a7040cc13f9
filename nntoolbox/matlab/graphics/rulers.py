"""Limits, ticks, grids and the point of view."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError
from nntoolbox.matlab.dates.serial_dates import datestr
from nntoolbox.matlab.graphics.get_set import get, handles
from nntoolbox.matlab.graphics.plot_calls import chosen_axes, is_handle, is_names, numbers, show_grid, switch
from nntoolbox.plots.diagram import view as view_net
from nntoolbox.plots.scene.axes_object import Axes
from nntoolbox.plots.scene.colors import as_color, line_colors
from nntoolbox.plots.scene.objects import as_handle, current_axes, current_figure
from nntoolbox.plots.scene.properties import checked, text_lines
from nntoolbox.plots.scene.scales import DATENUM_OF_1970, date_ticks
from nntoolbox.runtime.advice import advise
from nntoolbox.toolbox.families.autoencoders import Autoencoder
from nntoolbox.toolbox.net.network import Network
from nntoolbox.values.arrays import Array
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.formats import describe
from nntoolbox.values.options import as_choice

__all__ = [
    "axis", "box", "caxis", "clim", "colororder", "daspect", "datetick", "grid", "linkaxes", "pbaspect", "rlim",
    "rticklabels", "rticks", "thetalim", "thetaticklabels", "thetaticks", "view", "xlim",
    "xtickangle", "xtickformat", "xticklabels", "xticks", "ylim", "ytickangle", "ytickformat", "yticklabels", "yticks",
    "zlim", "ztickangle", "ztickformat", "zticklabels", "zticks",
]  # fmt: skip

_OF_POLAR_AXES = ("Lim", "Ticks", "TickLabels")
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
        if len(arguments) > 1 and is_handle(arguments[0]) and np.size(arguments[0]) > 1:
            for each in handles(arguments[0]):
                function(each, *arguments[1:])
            return None
        axes, given = chosen_axes(arguments)
        if len(given) > 1:
            raise InvalidTypeError(f"{name} takes one value, as in {name}([...]), not {len(given)}")
        word = given[0] if given and isinstance(given[0], str) else None
        if not given or word == "mode":
            return get(axes, target + "Mode" if word else target)
        if word == "auto" and target.endswith(("Rotation", "Format")):
            axes.values.pop(target, None)
            axes.touch()
        elif word in ("auto", "manual"):
            axes.set(target + "Mode", word)
        elif word in ("tight", "padded", "tickaligned") and target.endswith("Lim"):
            _fit(axes, target[0], word)
        else:
            axes.set(target, given[0])
        return None

    doc = f"{name}, {name}(value), {name}(ax, value): read or set the axes' {target}."
    return builtin(named(function, name, doc), effects=["figures"])


xlim, ylim, zlim, clim = (_accessor(f"{each}lim", f"{each.upper()}Lim") for each in "xyzc")
xticks, yticks, zticks = (_accessor(f"{each}ticks", f"{each.upper()}Tick") for each in "xyz")
xticklabels, yticklabels, zticklabels = (_accessor(f"{each}ticklabels", f"{each.upper()}TickLabel") for each in "xyz")
xtickangle, ytickangle, ztickangle = (
    _accessor(f"{each}tickangle", f"{each.upper()}TickLabelRotation") for each in "xyz"
)
xtickformat, ytickformat, ztickformat = (
    _accessor(f"{each}tickformat", f"{each.upper()}TickLabelFormat") for each in "xyz"
)
rlim, rticks, rticklabels = (_accessor("r" + each.lower(), "R" + each.removesuffix("s")) for each in _OF_POLAR_AXES)
thetalim, thetaticks, thetaticklabels = (
    _accessor("theta" + each.lower(), "Theta" + each.removesuffix("s")) for each in _OF_POLAR_AXES
)
caxis = _accessor("caxis", "CLim")
daspect, pbaspect = _accessor("daspect", "DataAspectRatio"), _accessor("pbaspect", "PlotBoxAspectRatio")


@builtin(effects=["figures"])
def colororder(*arguments: Any) -> Any:
    """colororder(colours), colororder(h, colours), C = colororder: the colours that a figure's plots take in turn."""
    is_owned = bool(arguments) and is_handle(arguments[0])
    owner, given = (as_handle(arguments[0]), arguments[1:]) if is_owned else (current_figure(), arguments)
    if not given:
        return get(owner if isinstance(owner, Axes) else current_axes(), "ColorOrder")
    if isinstance(given[0], str) and given[0] in ("default", "gem"):
        colors = line_colors()
    elif isinstance(given[0], str) or is_names(given[0]):
        colors = np.vstack([as_color(each) for each in text_lines(given[0])])
    else:
        colors = checked("axes", "ColorOrder", given[0])
    for axes in [owner] if isinstance(owner, Axes) else owner.all_axes():
        _recolor(axes, colors)
    owner.values["ColorOrder"] = colors
    return None


def _recolor(axes: Axes, colors: Array) -> None:
    """Plots that took their colours from the old order take them from the new one."""
    old = axes.read("ColorOrder").tolist()
    for node in axes.children:
        name = next((each for each in ("Color", "FaceColor") if isinstance(node.values.get(each), np.ndarray)), None)
        if name and (own := node.values[name][0].tolist()) in old:
            node.set(name, colors[old.index(own) % len(colors)])
    axes.set("ColorOrder", colors)


@builtin(effects=["figures"])
def datetick(*arguments: Any) -> None:
    """datetick('x'), datetick('x', format, 'keeplimits', 'keepticks'): label an axis of date numbers as dates."""
    axes, given = chosen_axes(arguments)
    words = [each.lower() for each in given if isinstance(each, str)]
    axis = next((each.upper() for each in words if each in ("x", "y", "z")), "X")
    forms = [each for each in given if str(each).lower() not in (*"xyz", "keeplimits", "keepticks")]
    shift = 0 if axes.scale(axis) else DATENUM_OF_1970
    if "keepticks" in words:
        days = np.ravel(axes.read(axis + "Tick")) - shift
    else:
        if "keeplimits" not in words:
            _fit(axes, axis, "tight")
        low, high = axes.limits(axis)
        days = date_ticks((low - shift, high - shift), 8)
    if not forms:
        step = np.diff(days).min(initial=np.inf)
        forms = ["yyyy" if step >= 365 else "mmmyy" if step >= 28 else "mm/dd" if step >= 1 else "HH:MM"]
    labels = [datestr(each + DATENUM_OF_1970, forms[0]) for each in days.tolist()]
    axes.update({axis + "Tick": days + shift, axis + "TickLabel": labels})


def _apply_word(axes: Axes, word: str) -> None:
    if word in ("tight", "image", "padded", "tickaligned"):
        _fit(axes, "XYZ", word.replace("image", "tight"))
    elif word.startswith("auto"):
        _fit(axes, word[4:].strip().upper() or "XYZ", "tickaligned")
    elif word not in _AXIS_WORDS:
        advise(f"axis {word} is not known, so it has no effect")
    axes.update(_AXIS_WORDS.get(word, {}))


@builtin(effects=["figures"])
def axis(*arguments: Any) -> Any:
    """axis([xmin xmax ymin ymax ...]), axis tight | equal | square | off | ij ..., v = axis."""
    if len(arguments) > 1 and is_handle(arguments[0]) and np.size(arguments[0]) > 1:
        for each in handles(arguments[0]):
            axis(each, *arguments[1:])
        return None
    axes, given = chosen_axes(arguments)
    if not given:
        return np.array([[end for letter in ("XY" if axes.is_flat() else "XYZ") for end in axes.limits(letter)]])
    if all(isinstance(each, str) for each in given) and given[0] == "auto" and set(given[1:]) <= set("xyz"):
        given = ["".join(given)]
    for each in given:
        if isinstance(each, str):
            _apply_word(axes, each.lower())
        else:
            _apply_limits(axes, numbers(each, "axis").ravel(order="F"))
    return None


def _apply_limits(axes: Axes, limits: Array) -> None:
    if limits.size not in (4, 6, 8):
        raise InvalidValueError(f"axis takes 4, 6 or 8 limits, as in [xmin xmax ymin ymax], not {describe(limits)}")
    if limits.size > 4 and axes.is_flat() and not axes.holds():
        axes.set("View", [-37.5, 30])
    axes.update({letter + "Lim": pair for letter, pair in zip("XYZC", limits.reshape(-1, 2))})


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
    if arguments and isinstance(arguments[0], Network | Autoencoder):
        return (view_net(*arguments),)[:nargout]
    if arguments and "view" in getattr(arguments[0], "matlab_properties", ()):
        arguments[0].view(*arguments[1:])
        return ()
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
    """linkaxes(axes, 'x' | 'y' | 'xy' | 'off'): give the axes the same limits, now and whenever one's are set."""
    found, letters = handles(objects), as_choice(letters, "linkaxes' option", ("x", "y", "z", "xy", "xyz", "off"))
    for each in found:
        each.links = {} if letters == "off" else dict.fromkeys(letters.upper(), found)
    for letter in found[0].links if found else ():
        spans = np.array([each.limits(letter) for each in found])
        found[0].set(letter + "Lim", [spans.min(), spans.max()])
