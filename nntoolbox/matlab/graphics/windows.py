"""Figures and axes: opening, choosing, clearing and closing them."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.graphics.get_set import delete_handles, reset
from nntoolbox.matlab.graphics.movies import VideoWriter
from nntoolbox.matlab.graphics.plot_calls import chosen_axes, given_properties, is_handle, switch
from nntoolbox.plots import figures
from nntoolbox.plots.scene.axes_object import Axes
from nntoolbox.plots.scene.handles import Handle
from nntoolbox.plots.scene.objects import (
    Figure,
    as_handle,
    axes_for_plot,
    current_axes,
    current_figure,
    figure_handle,
    live_handle,
    root,
)
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.options import split_flags
from nntoolbox.values.struct import Struct

__all__ = [
    "axes", "cla", "clf", "close", "drawnow", "figure", "gca", "gcf", "groot", "hold", "ishold", "newplot",
    "polaraxes",    "shg", "yyaxis",
]  # fmt: skip


@builtin(echoes=False, effects=["figures"])
def figure(*arguments: Any, **options: Any) -> Figure:
    """figure, figure(n), figure('Name', value, ...): open a figure, or make one current."""
    if not arguments or isinstance(arguments[0], str | Struct):
        native = figures.open_figure()
    else:
        first, arguments = arguments[0], arguments[1:]
        if is_handle(first) and isinstance(found := live_handle(first), Figure):
            native = figures.select_figure(found.native)
        else:
            native = figures.open_figure(as_count(first, "a figure's number", 1))
    figures.notes(native).automatic = 0
    return figure_handle(native).update(given_properties("figure", arguments, options))


@builtin(effects=["figures"])
def gcf() -> Figure:
    """gcf: the current figure."""
    return current_figure()


@builtin(effects=["figures"])
def gca(*within: Any) -> Any:
    """gca: the current axes."""
    if within:
        figure(within[0])
    return current_axes()


@builtin(effects=["figures"])
def groot() -> Handle:
    """groot: the parent of all figures."""
    return root()


@builtin(echoes=False, effects=["figures"])
def newplot() -> Axes:
    """newplot: the current axes, cleared unless hold is on."""
    return axes_for_plot()


def select_axes(chosen: Axes) -> Axes:
    figures.select_figure(chosen.parent.native).sca(chosen.native)
    return chosen


@builtin(echoes=False, effects=["figures"])
def axes(*arguments: Any, **options: Any) -> Axes:
    """axes(ax) makes axes current; axes('Position', box, ...) makes new ones."""
    parent = None
    if arguments and not isinstance(arguments[0], str):
        parent, arguments = as_handle(arguments[0]), arguments[1:]
        if isinstance(parent, Axes):
            return select_axes(parent)
    properties = given_properties("axes", arguments, options)
    parent = next((live_handle(value) for name, value in properties.items() if name.lower() == "parent"), parent)
    return (parent if isinstance(parent, Figure) else current_figure()).new_axes().update(properties)


@builtin(echoes=False, effects=["figures"])
def polaraxes(*arguments: Any, **options: Any) -> Axes:
    """polaraxes, polaraxes(name, value, ...): new polar axes; polaraxes(ax) makes axes current."""
    made = axes(*arguments, **options)
    made.is_polar = True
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
        for side, color in zip(left.sides(), np.resize(left.read("ColorOrder"), (2, 3))):
            side.update({"YColor": color, "ColorOrder": color, "LineStyleOrder": "-|--|:|-.|-o|-^|-*"})
        if not left.holds():
            left.set("NextPlot", "replacechildren")
    select_axes(left.sides()[words[0] == "right"])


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
    chosen.clear(reset=bool(split_flags(words, ["reset"])[1]))


@builtin(echoes=False, effects=["figures"])
def clf(*arguments: Any) -> Figure:
    """clf, clf reset, clf(fig): clear the figure."""
    given, resets = split_flags(arguments, ["reset"])
    chosen: Figure = as_handle(given[0]) if given else gcf()
    if resets:
        reset(chosen)
    chosen.clear()
    return chosen


@builtin(effects=["figures"])
def close(*arguments: Any) -> None:
    """close, close all, close(h), close(name): close figures; close(v) saves a VideoWriter's film."""
    if arguments and isinstance(arguments[0], VideoWriter):
        arguments[0].close()
        return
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
