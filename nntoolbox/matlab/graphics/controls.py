"""Buttons, dialogs, lights and the mouse. A still picture has none of them, and a script goes on."""

from collections.abc import Callable
from typing import Any

from nntoolbox.errors import UnsupportedError
from nntoolbox.matlab.graphics.plot_calls import read_pairs
from nntoolbox.plots.scene.handles import Handle
from nntoolbox.plots.scene.objects import live_handle, root
from nntoolbox.plots.scene.properties import text_lines
from nntoolbox.runtime.advice import advise
from nntoolbox.values.builtin import builtin

__all__ = [
    "brighten", "camlight", "campos", "camva", "datacursormode", "datetick", "errordlg", "ginput", "gtext", "helpdlg",
    "impixelinfo", "light", "lighting", "material", "movegui", "movie", "msgbox", "opengl", "orient", "pan", "plotedit",
    "refresh", "rotate3d", "truesize", "uicontrol", "uimenu", "uiwait", "waitbar", "waitforbuttonpress", "warndlg",
    "whitebg", "zoom",
]  # fmt: skip


def _control(name: str) -> Handle:
    """The root keeps the latest of each name alive, for arrays that hold only its number."""
    root().parts[name] = made = Handle("control")
    return made


def _skipped(name: str, is_missed: bool) -> Callable[..., Handle]:
    def function(*arguments: Any, **options: Any) -> Handle:
        if is_missed:
            advise(f"{name} is not drawn, so it has no effect")
        return _control(name)

    function.__name__ = function.__qualname__ = name
    function.__doc__ = f"{name}(...): accepted, with no effect."
    return function


zoom, pan, rotate3d, datacursormode, movegui, orient, refresh, uiwait = (
    _skipped(name, False)
    for name in ("zoom", "pan", "rotate3d", "datacursormode", "movegui", "orient", "refresh", "uiwait")
)
light, camlight, lighting, material, whitebg, gtext, datetick, uimenu = (
    _skipped(name, True)
    for name in ("light", "camlight", "lighting", "material", "whitebg", "gtext", "datetick", "uimenu")
)


plotedit, opengl, truesize, impixelinfo = (
    _skipped(name, False) for name in ("plotedit", "opengl", "truesize", "impixelinfo")
)
movie, brighten, campos, camva = (_skipped(name, True) for name in ("movie", "brighten", "campos", "camva"))


@builtin(echoes=False, effects=["figures"])
def uicontrol(*arguments: Any, **options: Any) -> Handle:
    """uicontrol(name, value, ...): a handle that keeps its properties, and is not drawn."""
    advise("uicontrol is not drawn, and its callbacks never run")
    return _control("uicontrol").update(read_pairs("uicontrol", arguments[len(arguments) % 2 :], options))


@builtin(echoes=False, effects=["figures"])
def waitbar(*arguments: Any, **options: Any) -> Any:
    """waitbar(x, message), waitbar(x, h): a handle for close. No window opens."""
    given = live_handle(arguments[1]) if len(arguments) > 1 else None
    return _control("waitbar") if given is None else given


@builtin(echoes=False, effects=["figures"])
def msgbox(message: Any = "", *more: Any) -> Handle:
    """msgbox(message), warndlg, errordlg, helpdlg: the message is printed."""
    print("\n".join(text_lines(message)))
    return _control("msgbox")


warndlg = errordlg = helpdlg = msgbox


@builtin(echoes=False, effects=["figures"])
def waitforbuttonpress() -> float:
    """waitforbuttonpress: returns at once, as if the mouse was clicked."""
    return 0.0


@builtin(effects=["figures"])
def ginput(*arguments: Any, nargout: int = 1) -> Any:
    """ginput(n): refused, since points cannot be picked with the mouse."""
    raise UnsupportedError("ginput picks points with the mouse, which is not supported; type the points instead")
