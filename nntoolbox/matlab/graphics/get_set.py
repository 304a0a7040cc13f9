"""Reading and changing graphics objects through their handles."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, NNToolboxError
from nntoolbox.matlab.arrays.new_arrays import nan
from nntoolbox.matlab.graphics.plot_calls import given_properties
from nntoolbox.plots import figures
from nntoolbox.plots.scene.axes_object import Axes
from nntoolbox.plots.scene.handles import Handle, column
from nntoolbox.plots.scene.marks import PAINTERS
from nntoolbox.plots.scene.objects import as_handle, current_figure, each_handle, live_handle, root
from nntoolbox.plots.scene.plot_objects import ForeignLine, Line
from nntoolbox.plots.scene.properties import checked, defaults, property_name
from nntoolbox.plots.scene.property_tables import EMPTY
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arguments import as_text
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.formats import same_value
from nntoolbox.values.model import as_2d, simplify
from nntoolbox.values.options import as_choice, split_flags
from nntoolbox.values.struct import Struct

__all__ = [
    "allchild", "ancestor", "copyobj", "findall", "findobj", "fontname", "fontsize", "get", "getappdata", "gobjects",
    "handle", "isappdata", "isgraphics", "ishandle", "ishghandle", "isvalid", "reset", "rmappdata", "set", "setappdata",
    "uistack",
]  # fmt: skip


def handles(value: Any) -> list[Any]:
    return [as_handle(each) for each in each_handle(value)]


def delete_handles(value: Any) -> None:
    """What `delete` does when it is not given a file's name."""
    for each in each_handle(value):
        if (found := live_handle(each)) is not None and found is not root():
            found.delete()


@builtin(effects=["figures"])
def set(objects: Any, *arguments: Any, **options: Any) -> None:
    """set(h, name, value, ...), set(h, struct), set(h, {names}, {values}): change properties."""
    found = handles(objects)
    is_table = len(arguments) == 2 and all(isinstance(each, Cell) for each in arguments)
    for place, handle in enumerate(found):
        own = (arguments[0], arguments[1][place % arguments[1].shape[0] + 1, :]) if is_table else arguments
        handle.update(given_properties("set", own, options))


def _read(handle: Handle, name: Any) -> Any:
    return handle.get(as_text(name, "a property's name"))


@builtin(effects=["figures"])
def get(objects: Any, name: Any = None) -> Any:
    """get(h, name), get(h, {names}), get(h): properties; a cell of them for several objects."""
    found = handles(objects)
    if not found:
        return EMPTY.copy()
    if name is None:
        lazy = (
            "Title",
            "Label",
            "Subtitle",
            "Axis",
            "Annotation",
            "Extent",
            "TightInset",
        )  # Reading these would make or paint them.
        return Struct({each: _read(found[0], each) for each in defaults(found[0].kind) if not each.endswith(lazy)})
    if len(found) == 1 and not isinstance(name, Cell):
        return _read(found[0], name)
    names = list(name) if isinstance(name, Cell) else [name]
    return Cell([_read(handle, each) for each in names for handle in found], (len(found), len(names)))


@builtin(effects=["figures", "random"])
def reset(objects: Any, *seed: Any) -> None:
    """reset(h): give figures and axes their default properties; reset(stream, seed): start a RandStream again."""
    if hasattr(type(objects), "reset"):
        objects.reset(*seed)
        return
    for handle in handles(objects):
        if handle.kind == "root":
            figures.screen().defaults.clear()
        elif handle.kind in ("axes", "figure"):
            handle.values = {name: value for name, value in handle.values.items() if name in ("Position", "Units")}
            handle.touch()
        else:
            advise(f"reset leaves a {handle.kind} as it is")


def _descendants(handle: Handle, depth: float, sees_parts: bool) -> Iterator[Handle]:
    yield handle
    if depth > 0:
        kinds = ("legend", "colorbar", "heatmap", "confusionchart", *(["text"] if sees_parts else []))
        for child in (*handle.members(), *(each for each in handle.parts.values() if each.kind in kinds)):
            if sees_parts or child.is_on("HandleVisibility"):
                yield from _descendants(child, depth - 1, sees_parts)


def _matches(handle: Handle, name: str, value: Any) -> bool:
    if name.lower() == "-property":
        return property_name(handle.kind, value) is not None
    known = property_name(handle.kind, name)
    if known is None:
        return same_value(handle.undrawn.get(name.lower()), value)
    if known == "Type":
        return handle.kind == str(value).lower()
    try:
        return same_value(handle.read(known), checked(handle.kind, known, value))
    except NNToolboxError:  # This kind of object cannot have that value.
        return False


def _find(function: str, arguments: tuple[Any, ...], sees_parts: bool) -> Any:
    starts, rest = ([root()], list(arguments))
    if rest and not isinstance(rest[0], str):
        starts = handles(rest.pop(0))
    depth, negates = np.inf, False
    choices: list[list[tuple[bool, str, Any]]] = [[]]
    while rest:
        word = as_text(rest.pop(0), "a property's name")
        if word == "-or":
            choices.append([])
        elif word in ("flat", "-not", "-and"):
            depth, negates = 0 if word == "flat" else depth, word == "-not"
        elif not rest:
            raise InvalidTypeError(f"{function} needs a value after {word!r}")
        elif word == "-depth":
            depth = rest.pop(0)
        else:
            choices[-1].append((negates, word, rest.pop(0)))
            negates = False
    return column(
        handle
        for start in starts
        for handle in _descendants(start, depth, sees_parts)
        if any(all(negated != _matches(handle, *test) for negated, *test in tests) for tests in choices)
    )


@builtin(effects=["figures"])
def findobj(*arguments: Any) -> Any:
    """findobj(h, name, value, ...): the objects under h that have those values, the newest first."""
    return _find("findobj", arguments, False)


@builtin(effects=["figures"])
def findall(*arguments: Any) -> Any:
    """findall(h, name, value, ...): as findobj, with titles and labels too."""
    return _find("findall", arguments, True)


def _set_fonts(name: str, arguments: tuple[Any, ...]) -> None:
    owner, value = arguments if len(arguments) == 2 else (current_figure(), *arguments)
    set(findall(owner, "-property", name), name, value)


@builtin(effects=["figures"])
def fontname(first: Any, *more: Any) -> None:
    """fontname(name), fontname(h, name): the font of all the text in a figure, or under h."""
    _set_fonts("FontName", (first, *more))


@builtin(effects=["figures"])
def fontsize(first: Any, *more: Any) -> None:
    """fontsize(size, 'points'), fontsize(h, size, 'points'): the size of all the text in a figure, or under h."""
    _set_fonts("FontSize", tuple(split_flags((first, *more), ["points"])[0]))


@builtin(effects=["figures"])
def handle(value: Any) -> Any:
    """handle(h): the graphics object that a number, or the figure of one of the toolbox's plots, stands for."""
    return column(handles(value))


@builtin(effects=["figures"])
def allchild(handle: Any) -> Any:
    """allchild(h): an object's children."""
    return column(as_handle(handle).members())


@builtin(effects=["figures"])
def ancestor(handle: Any, kind: Any, *options: Any) -> Any:
    """ancestor(h, type): the nearest object of that type that holds h."""
    found = as_handle(handle)
    while found is not None and found.kind != str(kind).lower():
        found = found.parent
    return EMPTY.copy() if found is None else found


@builtin(effects=["figures"])
def isgraphics(value: Any, kind: Any = None) -> Any:
    """isgraphics(h), isgraphics(h, type), ishandle(h), isvalid(h): which elements are live handles."""
    array, kind = as_2d(value), as_text(kind, "the type")
    found = [live_handle(each) for each in array.flat]
    tests = [each is not None and kind in ("", each.kind) for each in found]
    return simplify(np.array(tests, bool).reshape(array.shape))


ishandle = ishghandle = isvalid = isgraphics


@builtin(effects=["figures"])
def gobjects(*sizes: Any) -> Any:
    """gobjects(m, n): an array to hold handles."""
    return nan(*sizes)


@builtin(effects=["figures"])
def uistack(objects: Any, place: Any = "up", steps: Any = 1) -> None:
    """uistack(h, 'top' | 'bottom' | 'up' | 'down'): move objects in front of or behind the others."""
    place = as_choice(place, "the option of uistack", ("up", "down", "top", "bottom"))
    for handle in handles(objects):
        if handle.parent is not None and handle in (siblings := handle.parent.children):
            move = {"top": len(siblings), "bottom": -len(siblings), "down": -int(steps)}.get(place, int(steps))
            siblings.insert(max(siblings.index(handle) + move, 0), siblings.pop(siblings.index(handle)))
            handle.touch()


def _copy_of(node: Handle) -> Handle:
    twin = (Line if isinstance(node, ForeignLine) else type(node))(node.kind)
    vars(twin).update({name: value for name, value in vars(node).items() if name in ("series_color", "rule")})
    return twin


@builtin(echoes=False, effects=["figures"])
def copyobj(objects: Any, parent: Any) -> Any:
    """copyobj(h, ax), copyobj(ax, fig): copies of plots, or of axes with their plots."""
    target, made = as_handle(parent), []
    for handle in reversed(handles(objects)):
        if not (
            handle.kind in PAINTERS if isinstance(target, Axes) else handle.kind == "axes" and target.kind == "figure"
        ):
            raise InvalidTypeError(f"copyobj cannot copy a {handle.kind} into a {target.kind}")
        twin = target.adopt(_copy_of(handle)) if isinstance(target, Axes) else target.new_axes()
        twin.values = dict(handle.values)
        if isinstance(twin, Axes):
            twin.scales, twin.outer = dict(handle.scales), handle.outer
        copyobj(handle.members(), twin)
        for name, part in handle.parts.items():
            if part.kind in ("text", "legend", "colorbar"):
                twin.part(name, part.kind, type(part)).values = dict(part.values)
        made.append(twin)
    return column(made[::-1])


@builtin(effects=["figures"])
def setappdata(handle: Any, name: Any, value: Any) -> None:
    """setappdata(h, name, value): keep a value with an object."""
    as_handle(handle).undrawn[f"appdata {name}"] = copy_value(value)


@builtin(effects=["figures"])
def getappdata(handle: Any, name: Any) -> Any:
    """getappdata(h, name): a value kept by setappdata, or []."""
    return copy_value(as_handle(handle).undrawn.get(f"appdata {name}", EMPTY))


@builtin(effects=["figures"])
def isappdata(handle: Any, name: Any) -> bool:
    """isappdata(h, name): whether setappdata has kept such a value."""
    return f"appdata {name}" in as_handle(handle).undrawn


@builtin(effects=["figures"])
def rmappdata(handle: Any, name: Any) -> None:
    """rmappdata(h, name): forget a value kept by setappdata."""
    as_handle(handle).undrawn.pop(f"appdata {name}", None)
