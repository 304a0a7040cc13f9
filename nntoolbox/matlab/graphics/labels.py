"""Titles, labels, text, legends, colour bars and annotations."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.matlab.graphics.get_set import handles
from nntoolbox.matlab.graphics.plot_calls import chosen_axes, is_handle, leading_axes, numbers, read_pairs, vectors
from nntoolbox.plots import figures
from nntoolbox.plots.scene.handles import Handle, column
from nntoolbox.plots.scene.legends import listed
from nntoolbox.plots.scene.objects import as_handle, current_axes, current_figure, live_handle
from nntoolbox.plots.scene.properties import defaults, text_lines
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell

__all__ = [
    "annotation", "colorbar", "legend", "sgtitle", "subtitle", "suptitle", "text", "title", "xlabel", "ylabel",
    "zlabel",
]  # fmt: skip

_OLD_PLACES = {-1: "northeastoutside", 0: "best", 1: "northeast", 2: "northwest", 3: "southwest", 4: "southeast"}
_LEGEND_WORDS = {
    "boxoff": {"Box": "off"},
    "boxon": {"Box": "on"},
    "hide": {"Visible": "off"},
    "show": {"Visible": "on"},
}
_LEGEND_OPTIONS = {name.lower() for name in (*defaults("legend"), "AutoUpdate", "ItemTokenSize", "Units", "LineWidth")}


def _labeller(name: str, part: str) -> Callable[..., Handle]:
    def function(*arguments: Any, **options: Any) -> Handle:
        owner = live_handle(arguments[0]) if len(arguments) > 1 and is_handle(arguments[0]) else None
        given = arguments if owner is None else arguments[1:]
        if not given:
            raise InvalidTypeError(f"{name} needs its text, as in {name}('text')")
        words, rest = given[0], given[1:]
        if len(rest) % 2 and name == "title":
            words, rest = Cell([words, rest[0]]), rest[1:]
        text_lines(words)  # What cannot be text fails at this line, and not when the figure is drawn.
        if owner is None:
            owner = current_figure() if name.startswith("s") else current_axes()
        owner = owner.parent if owner.kind == "control" and owner.parent is not None else owner
        label: Handle = owner.read(part) if owner.kind == "axes" else owner.label(part)
        return label.update({"String": words, **read_pairs(name, rest, options)})

    function.__name__ = function.__qualname__ = name
    function.__doc__ = f"{name}(text, name, value, ...), {name}(h, text): text may hold TeX, or be a cell of lines."
    return function


title, sgtitle, suptitle = (_labeller(name, "Title") for name in ("title", "sgtitle", "suptitle"))
xlabel, ylabel, zlabel = (_labeller(f"{each}label", f"{each.upper()}Label") for each in "xyz")


@builtin(echoes=False, effects=["figures"])
def subtitle(*arguments: Any, **options: Any) -> Handle:
    """subtitle(text): a line under the title."""
    axes, given = chosen_axes(arguments)
    return title(axes, Cell([axes.read("Title").value("String"), *given[:1]]))


@builtin(echoes=False, effects=["figures"])
def text(*arguments: Any, **options: Any) -> Any:
    """text(x, y, text), text(x, y, z, text), text(..., name, value): words at points."""
    axes, given = leading_axes(arguments)
    count = 0
    if given and not isinstance(given[0], str):
        is_number = len(given) > 3 and not isinstance(given[2], str | Cell) and np.asarray(given[2]).dtype.kind != "U"
        count = 3 if is_number else 2
        if len(given) <= count:
            raise InvalidTypeError("the call should be text(x, y, 'words') or text(x, y, z, 'words')")
    properties = read_pairs("text", given[count + bool(count) :], options)
    axes = axes or next((live_handle(properties[name]) for name in properties if name.lower() == "parent"), None)
    axes = axes or current_axes()
    if not count:
        return axes.add("text", properties)
    points = list(zip(*vectors("text", [numbers(each, "text") for each in given[:count]])))
    lines = text_lines(given[count])
    if len(points) > 1 and len(lines) not in (1, len(points)):
        raise ShapeError(f"text was given {len(points)} points and {len(lines)} strings")
    strings = lines if len(lines) == len(points) else [given[count]] * len(points)
    return column(
        [axes.add("text", {"Position": at, "String": words, **properties}) for at, words in zip(points, strings)]
    )


@builtin(outputs="several", echoes=False, effects=["figures"])
def legend(*arguments: Any, **options: Any) -> tuple[Any, ...]:
    """legend(name1, name2, ...), legend({names}), legend(h, names), legend(..., 'Location', place), legend off."""
    chosen, rest = leading_axes(arguments)
    given = list(rest)
    entries = handles(given.pop(0)) if given and is_handle(given[0]) else []
    axes = (chosen or (entries[0].parent if entries else current_axes())).primary
    word = given[0].lower() if len(given) == 1 and isinstance(given[0], str) else ""
    if word == "off":
        if "legend" in axes.parts:
            axes.parts["legend"].delete()
        return (None,)
    key = axes.parts.setdefault("legend", Handle("legend", axes))
    names, properties = _legend_arguments([] if word in _LEGEND_WORDS else given)
    nodes = entries or listed([node for side in axes.sides() for node in side.children])
    if names or entries:
        key.entries = entries
    if axes.is_foreign and not nodes and names and axes.native.lines:
        figures.legend(axes.native, labels=names)
    elif len(names) > len(nodes):
        advise("legend was given more names than there are plots, and leaves out the extra ones")
    for number, node in enumerate(nodes):
        if names:
            node.values["DisplayName"] = names[number] if number < len(names) else ""
        elif "DisplayName" not in node.values and "String" not in key.values:
            node.values["DisplayName"] = f"data{number + 1}"
    key.values["String"] = Cell([name for node in nodes if (name := node.value("DisplayName"))])
    key.update({**_LEGEND_WORDS.get(word, {}), **properties, **options}).touch()
    return key, column([]), column(nodes), key.value("String").copy()


def _is_legend_option(name: Any, value: Any) -> bool:
    """Curves too are called 'Position' or 'Title', so text after a property that takes none is one more name."""
    key = name.lower() if isinstance(name, str) else ""
    return key in _LEGEND_OPTIONS and not (key in ("position", "title") and isinstance(value, str))


def _legend_arguments(given: list[Any]) -> tuple[list[str], dict[str, Any]]:
    is_listed = bool(given) and isinstance(given[0], Cell | list)
    starts = (at for at, pair in enumerate(pairwise(given)) if _is_legend_option(*pair))
    end = next(
        (at for at in starts if (len(given) - at) % 2 == 0 and (at or "location" in given[0].lower())), len(given)
    )
    if is_listed and len(given) % 2 and all(isinstance(each, str) for each in given[1::2]):
        end = 1
    properties, names = read_pairs("legend", given[end:], {}), given[:end]
    if len(names) > 1 and isinstance(names[-1], int | float):  # The old way to give its place.
        properties["Location"] = _OLD_PLACES.get(int(names.pop()), "best")
    return [line for each in names for line in ([""] if is_empty(each) else text_lines(each))], properties


@builtin(echoes=False, effects=["figures"])
def colorbar(*arguments: Any, **options: Any) -> Any:
    """colorbar, colorbar(place), colorbar(name, value, ...), colorbar off: the scale of the colour map."""
    if len(arguments) > 1 and str(arguments[0]) == "peer":
        arguments = arguments[1:]
    axes, given = chosen_axes(arguments)
    bar = axes.parts.setdefault("colorbar", Handle("colorbar", axes))
    if given and str(given[-1]) in ("off", "delete", "hide"):
        return (as_handle(given[0]) if len(given) > 1 else bar).delete()
    bar.update(read_pairs("colorbar", ["Location"] * (len(given) % 2) + list(given), options)).touch()
    return bar


@builtin(echoes=False, effects=["figures"])
def annotation(*arguments: Any, **options: Any) -> Handle:
    """annotation('textbox' | 'rectangle' | 'ellipse', box), annotation('line' | 'arrow' | 'textarrow', x, y)."""
    given = list(arguments)
    figure = as_handle(given.pop(0)) if given and not isinstance(given[0], str) else current_figure()
    if not given:
        raise InvalidTypeError("annotation needs a shape, as in annotation('arrow', [0.2 0.4], [0.5 0.6])")
    node, places = Handle("annotation", figure).update({"Shape": str(given.pop(0)).lower()}), []
    while given and not isinstance(given[0], str):
        places.append(numbers(given.pop(0), "annotation").ravel())
    if [len(each) for each in places] == [2, 2]:
        places = [np.array([places[0][0], places[1][0], *np.diff(places).ravel()])]
    properties = read_pairs("annotation", given, options)
    node.box = places[0] if places else np.ravel(properties.pop("Position", [0.3, 0.3, 0.1, 0.1]))
    figure.children.append(
        node.update({"EdgeColor": "k" if node.value("Shape") == "textbox" else "none", **properties})
    )
    return node
