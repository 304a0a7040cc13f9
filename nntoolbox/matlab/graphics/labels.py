"""Titles, labels, text, legends, colour bars and annotations."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.matlab.graphics.get_set import handles
from nntoolbox.matlab.graphics.plot_calls import (
    Call,
    chosen_axes,
    given_properties,
    is_handle,
    is_names,
    leading_axes,
    numbers,
    vectors,
)
from nntoolbox.plots.scene.captions import Annotation, Colorbar, Legend
from nntoolbox.plots.scene.handles import Handle, column
from nntoolbox.plots.scene.objects import as_handle, current_axes, current_figure, live_handle
from nntoolbox.plots.scene.properties import property_name, text_lines
from nntoolbox.runtime.advice import advise
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.arrays import is_empty
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.cell import Cell
from nntoolbox.values.model import as_2d
from nntoolbox.values.options import as_choice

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
_SHAPES = ("textbox", "rectangle", "ellipse", "line", "arrow", "doublearrow", "textarrow")


def _labeller(name: str, part: str, owner_by_default: Callable[[], Handle] = current_axes) -> Callable[..., Handle]:
    def function(*arguments: Any, **options: Any) -> Handle:
        owner = live_handle(arguments[0]) if len(arguments) > 1 and is_handle(arguments[0]) else None
        given = arguments if owner is None else arguments[1:]
        if not given:
            raise InvalidTypeError(f"{name} needs its text, as in {name}('text')")
        words, rest, has_subtitle = given[0], given[1:], name == "title" and len(given) % 2 == 0
        text_lines(words)  # What cannot be text fails at this line, and not when the figure is drawn.
        owner = owner_by_default() if owner is None else owner
        owner = owner.parent if owner.kind in ("heatmap", "confusionchart") else owner
        properties = given_properties(name, rest[1:] if has_subtitle else rest, options)
        if has_subtitle:
            owner.read("Subtitle").update({"String": rest[0], **properties})
        if owner.kind == "colorbar":
            label: Handle = owner.label("Title" if part == "Title" else "Label")
        else:
            label = owner.read(part) if owner.kind == "axes" else owner.label(part)
        return label.update({"String": words, **properties})

    doc = f"{name}(text, name, value, ...), {name}(h, text): text may hold TeX, or be a cell of lines."
    return builtin(named(function, name, doc), echoes=False, effects=["figures"])


title, subtitle = _labeller("title", "Title"), _labeller("subtitle", "Subtitle")
sgtitle, suptitle = (_labeller(name, "Title", current_figure) for name in ("sgtitle", "suptitle"))
xlabel, ylabel, zlabel = (_labeller(f"{each}label", f"{each.upper()}Label") for each in "xyz")


def _count_of_coordinates(given: Sequence[Any]) -> int:
    if not given or isinstance(given[0], str):
        return 0
    if len(given) < 3:
        raise InvalidTypeError("the call should be text(x, y, 'words') or text(x, y, z, 'words')")
    is_words = len(given) == 3 or isinstance(given[2], str | Cell | ArrayValue) or as_2d(given[2]).dtype.kind in "UO"
    return 2 if is_words else 3


@builtin(echoes=False, effects=["figures"])
def text(*arguments: Any, **options: Any) -> Any:
    """text(x, y, text), text(x, y, z, text), text(..., name, value): words at points."""
    axes, given = leading_axes(arguments)
    count = _count_of_coordinates(given)
    call = Call(axes, list(given[:count]), given_properties("text", given[count + 1 if count else 0 :], options), [])
    axes = live_handle(call.take("Parent")) or axes or current_axes()
    if not count:
        return axes.add("text", call.properties)
    for at, axis in enumerate("XYZ"[:count]):
        if scale := isinstance(given[at], ArrayValue) and axes.scale(axis):
            call.data[at] = scale.places_of(given[at])
    points, properties = list(zip(*vectors("text", [numbers(each, "text") for each in call.data]))), call.properties
    lines = text_lines(given[count])
    if len(points) > 1 and len(lines) not in (1, len(points)):
        raise ShapeError(f"text was given {len(points)} points and {len(lines)} strings")
    strings = lines if len(lines) == len(points) else [given[count]] * len(points)
    return column(
        [axes.add("text", {"Position": at, "String": words, **properties}) for at, words in zip(points, strings)]
    )


@builtin(outputs="several", echoes=False, effects=["figures"])
def legend(*arguments: Any, nargout: int = 1, **options: Any) -> tuple[Any, ...]:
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
    key = axes.part("legend", "legend", Legend)
    names, properties = _legend_arguments([] if word in _LEGEND_WORDS else given)
    if names or entries:
        key.chosen = entries or None
    _name_entries(key, names)
    key.update({**_LEGEND_WORDS.get(word, {}), **properties, **options}).touch()
    return (key, column(key.icons()), column(key.entries()), key.read("String")) if nargout > 1 else (key,)


def _name_entries(key: Legend, names: list[str]) -> None:
    nodes = key.entries()
    if len(names) > len(nodes):
        advise("legend was given more names than there are plots, and leaves out the extra ones")
    if not names and "String" not in key.values:
        names = [node.values.get("DisplayName", f"data{number}") for number, node in enumerate(nodes, 1)]
    if names:
        key.name_entries(nodes, names)


def _is_legend_option(name: Any, value: Any) -> bool:
    """Curves too are called 'Position' or 'Title', so text after a property that takes none is one more name."""
    known = property_name("legend", name) if isinstance(name, str) else None
    if known is None or (known in ("Position", "Title", "Type", "Parent", "Children") and isinstance(value, str)):
        return False
    return len(name) == len(known) or (known in ("Location", "Orientation", "Interpreter") and len(name) > 2)


def _legend_arguments(given: list[Any]) -> tuple[list[str], dict[str, Any]]:
    is_listed = bool(given) and (is_names(given[0]) or isinstance(given[0], list))
    starts = (at for at, pair in enumerate(pairwise(given)) if _is_legend_option(*pair))
    end = next(
        (at for at in starts if (len(given) - at) % 2 == 0 and (at or "location" in given[0].lower())), len(given)
    )
    if is_listed and len(given) % 2 and all(isinstance(each, str) for each in given[1::2]):
        end = 1
    properties, names = given_properties("legend", given[end:], {}), given[:end]
    if len(names) > 1 and isinstance(names[-1], int | float):  # The old way to give its place.
        properties["Location"] = _OLD_PLACES.get(int(names.pop()), "best")
    return [line for each in names for line in ([""] if is_empty(each) else text_lines(each))], properties


@builtin(echoes=False, effects=["figures"])
def colorbar(*arguments: Any, **options: Any) -> Any:
    """colorbar, colorbar(place), colorbar(name, value, ...), colorbar off: the scale of the colour map."""
    if len(arguments) > 1 and str(arguments[0]) == "peer":
        arguments = arguments[1:]
    axes, given = chosen_axes(arguments)
    is_removal = len(given) == 1 or (len(given) == 2 and is_handle(given[0]))
    if is_removal and str(given[-1]) in ("off", "delete", "hide"):
        (as_handle(given[0]) if len(given) > 1 else axes.part("colorbar", "colorbar", Colorbar)).delete()
        return None
    bar = axes.part("colorbar", "colorbar", Colorbar)
    bar.update(given_properties("colorbar", ["Location", *given] if len(given) % 2 else given, options)).touch()
    return bar


@builtin(echoes=False, effects=["figures"])
def annotation(*arguments: Any, **options: Any) -> Handle:
    """annotation('textbox' | 'rectangle' | 'ellipse', box), annotation('line' | 'arrow' | 'textarrow', x, y)."""
    given = list(arguments)
    figure = as_handle(given.pop(0)) if given and not isinstance(given[0], str) else current_figure()
    if not given:
        raise InvalidTypeError("annotation needs a shape, as in annotation('arrow', [0.2 0.4], [0.5 0.6])")
    node, places = Annotation("annotation", figure), []
    node.shape = as_choice(given.pop(0), "an annotation's shape", _SHAPES)
    while given and not isinstance(given[0], str):
        places.append(numbers(given.pop(0), "annotation"))
    node.update(dict(zip(["Position"] if len(places) == 1 else "XY", places)))
    if node.shape == "textbox":
        node.update({"EdgeColor": "k", "VerticalAlignment": "top"})
    figure.children.append(node.update(given_properties("annotation", given, options)))
    return node
