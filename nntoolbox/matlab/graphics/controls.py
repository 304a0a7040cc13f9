"""Buttons, dialogs, lights and the mouse. A still picture has none of them, and a script goes on."""

from collections.abc import Callable
from typing import Any

from nntoolbox.errors import UnsupportedError
from nntoolbox.matlab.graphics.plot_calls import given_properties
from nntoolbox.plots.scene.handles import Handle
from nntoolbox.plots.scene.objects import live_handle, root
from nntoolbox.plots.scene.properties import text_lines
from nntoolbox.runtime.advice import advise
from nntoolbox.values.builtin import builtin, named

__all__ = [
    "brighten", "camlight", "campos", "camproj", "camva", "camzoom", "colordef", "datacursormode", "errordlg",
    "gaplotdistance", "gaplotexpectation", "gaplotrange", "gaplotselection", "gaplotstopping", "ginput", "gtext",
    "helpdlg", "impixelinfo", "light", "lightangle", "lighting", "material", "movegui", "movie", "msgbox", "opengl",
    "orient", "pan", "plotedit", "propedit", "refresh", "rotate3d", "truesize", "uicontrol", "uimenu", "uiwait",
    "waitbar", "waitforbuttonpress", "warndlg", "whitebg", "zoom",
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

    doc = f"{name}(...): accepted, with {'a warning and ' if is_missed else ''}no effect."
    return builtin(named(function, name, doc), echoes=False, effects=["figures"])


def _about_windows(names: str) -> list[Callable[..., Handle]]:
    return [_skipped(name, is_missed=False) for name in names.split()]


def _not_drawn(names: str) -> list[Callable[..., Handle]]:
    return [_skipped(name, is_missed=True) for name in names.split()]


zoom, pan, rotate3d, datacursormode, movegui = _about_windows("zoom pan rotate3d datacursormode movegui")
refresh, uiwait, plotedit, opengl = _about_windows("refresh uiwait plotedit opengl")
truesize, impixelinfo = _about_windows("truesize impixelinfo")
light, camlight, lighting, material, whitebg, gtext = _not_drawn("light camlight lighting material whitebg gtext")
camproj, camzoom, colordef, propedit = _not_drawn("camproj camzoom colordef propedit")
uimenu, movie, brighten, campos, camva, orient = _not_drawn("uimenu movie brighten campos camva orient")
gaplotdistance, gaplotrange, gaplotstopping = _not_drawn("gaplotdistance gaplotrange gaplotstopping")
gaplotselection, gaplotexpectation, lightangle = _not_drawn("gaplotselection gaplotexpectation lightangle")


@builtin(echoes=False, effects=["figures"])
def uicontrol(*arguments: Any, **options: Any) -> Handle:
    """uicontrol(name, value, ...): a handle that keeps its properties, and is not drawn."""
    advise("uicontrol is not drawn, and its callbacks never run")
    return _control("uicontrol").update(given_properties("uicontrol", arguments[len(arguments) % 2 :], options))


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
