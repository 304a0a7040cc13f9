"""Images and colour maps."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError, near_miss
from nntoolbox.matlab.graphics.curves import plot
from nntoolbox.matlab.graphics.plot_calls import Call, is_handle, leading_axes, line_spec, numbers, read_call
from nntoolbox.matlab.images.geometry import imresize
from nntoolbox.matlab.images.image_classes import im2double
from nntoolbox.matlab.images.imread import imread
from nntoolbox.plots import figures
from nntoolbox.plots.scene.colors import MAP_LENGTH, MAP_NAMES, color_map
from nntoolbox.plots.scene.objects import as_handle, axes_for_plot, current_figure
from nntoolbox.runtime.advice import advise
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arrays import Array, as_count, is_empty
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.model import AnyArray, as_2d, as_numeric, simplify
from nntoolbox.values.options import as_choice, split_flags

__all__ = [
    "autumn", "bone", "colormap", "cool", "copper", "flag", "gray", "hot", "hsv", "image", "imagesc", "imshow", "jet",
    "lines", "montage", "parula", "pink", "prism", "sky", "spring", "spy", "subimage", "summer", "turbo", "white",
    "winter",
]  # fmt: skip


def _pixels(function: str, value: Any) -> AnyArray:
    array = as_2d(value)
    array = array if array.dtype.kind in "biu" else as_numeric(array).real
    if array.shape[2:] not in ((), (3,)):
        raise ShapeError(f"{function} needs a matrix or an MxNx3 colour image, not {size_text(array.shape)}")
    return array


def _add_image(function: str, call: Call, look: Mapping[str, Any], settings: Mapping[str, Any]) -> Any:
    data = call.data or [call.take("CData")]
    if len(data) not in (1, 3) or data[0] is None:
        raise InvalidTypeError(f"the call should be {function}(C) or {function}(x, y, C)")
    shape = {"CData": _pixels(function, data[-1]), **dict(zip(("XData", "YData"), data[:-1]))}
    axes = axes_for_plot(call.axes)
    axes.update({**({} if axes.holds() else {"YDir": "reverse"}), **settings})
    return axes.add("image", {**shape, **look, **call.properties})


@builtin(echoes=False, effects=["figures"])
def image(*arguments: Any, **options: Any) -> Any:
    """image(C), image(x, y, C): colours, or numbers of rows of the colour map."""
    return _add_image("image", read_call("image", arguments, options), {}, {})


@builtin(echoes=False, effects=["figures"])
def imagesc(*arguments: Any, **options: Any) -> Any:
    """imagesc(C), imagesc(x, y, C, [low high]): a matrix spread over the whole colour map."""
    call = read_call("imagesc", arguments, options)
    limits = {"CLim": call.data.pop()} if len(call.data) in (2, 4) else {}
    return _add_image("imagesc", call, {"CDataMapping": "scaled"}, limits)


def _gray_range(pixels: AnyArray, given: Any) -> dict[str, Any]:
    if given is not None and np.size(given) != 1:  # One number is the old count of grey levels.
        return {} if is_empty(given) else {"CLim": given}
    kind = np.iinfo(pixels.dtype) if pixels.dtype.kind in "iu" else None
    return {"CLim": [kind.min, kind.max] if kind else [0, 1]}


@builtin(echoes=False, effects=["figures", "reads"])
def imshow(
    *arguments: Any,
    DisplayRange: Any = None,
    Colormap: Any = None,
    XData: Any = None,
    YData: Any = None,
    Border: Any = "loose",
    Interpolation: Any = "nearest",
    Parent: Any = None,
    InitialMagnification: Any = None,
    Reduce: Any = None,
) -> Any:
    """imshow(I), imshow(I, [low high]), imshow(I, []), imshow(X, map), imshow(file): a picture.

    The options are 'DisplayRange', 'Colormap', 'XData', 'YData', 'Border', 'Interpolation' and 'Parent'. The picture
    always fills its axes, so 'InitialMagnification' and 'Reduce' change nothing.
    """
    chosen, given = leading_axes(arguments)
    if given and isinstance(given[0], str):
        pixels, colors = imread(given[0], nargout=2)
        given = [pixels, *([] if is_empty(colors) else [colors]), *given[1:]]
    given = split_flags(given, ("truesize", "notruesize"))[0]
    if len(given) not in (1, 2):
        raise InvalidTypeError("the call should be imshow(I), imshow(I, [low high]) or imshow(X, map)")
    pixels, second = _pixels("imshow", given[0]), given[1] if len(given) > 1 else DisplayRange
    is_indexed = second is not None and numbers(second, "imshow").shape[1] == 3
    settings: dict[str, Any] = {"DataAspectRatio": [1, 1, 1], "Visible": "off", "YDir": "reverse"}
    settings["Colormap"] = Colormap if Colormap is not None else second if is_indexed else color_map("gray")
    if not is_indexed:
        settings |= _gray_range(pixels, second)
    look = {name: value for name, value in (("XData", XData), ("YData", YData)) if value is not None}
    look |= {"CDataMapping": "direct" if is_indexed else "scaled", "Interpolation": Interpolation}
    is_tight = as_choice(Border, "Border", ("loose", "tight")) == "tight"
    made = _add_image("imshow", Call(chosen or leading_axes([Parent])[0], [pixels], {}, []), look, settings)
    if is_tight and len(made.parent.parent.all_axes()) == 1:
        made.parent.set("Position", [0, 0, 1, 1])
    return made


@builtin(echoes=False, effects=["figures"])
def subimage(*arguments: Any) -> Any:
    """subimage(I), subimage(X, map): as imshow, with the axes showing."""
    made = imshow(*arguments)
    made.parent.set("Visible", "on")
    return made


@builtin(echoes=False, effects=["figures", "reads"])
def montage(images: Any, *arguments: Any, **options: Any) -> Any:
    """montage({I1, I2, ...}), montage(MxNx1xK or MxNx3xK, 'Size', [rows columns]): pictures side by side."""
    call = read_call("montage", arguments, options)
    parts = list(images) if isinstance(images, Cell) else list(np.moveaxis(np.atleast_3d(as_2d(images)), -1, 0))
    if not parts:
        raise InvalidTypeError("montage needs at least one image")
    parts = [np.atleast_3d(im2double(imread(each, nargout=1) if isinstance(each, str) else each)) for each in parts]
    height, width, _ = parts[0].shape
    rows, columns = np.resize(numbers(call.take("Size", np.nan), "montage"), 2)
    across = int(columns if columns >= 1 else np.ceil(len(parts) / rows if rows >= 1 else np.sqrt(len(parts))))
    down = int(rows if rows >= 1 else np.ceil(len(parts) / across))
    require_memory(3 * down * height * across * width, "the montage", "Use fewer or smaller images.")
    sheet = np.zeros((down, height, across, width, max(each.shape[2] for each in parts)))
    for (row, place), part in zip(np.ndindex(down, across), parts):
        sheet[row, :, place] = np.atleast_3d(imresize(simplify(part), [height, width], "nearest"))
    return imshow(simplify(sheet.reshape(down * height, across * width, -1)), *call.data, **call.properties)


@builtin(effects=["figures"])
def spy(matrix: Any, spec: Any = ".") -> None:
    """spy(S, spec): a dot for each element that is not zero."""
    array = numbers(matrix, "spy")
    rows, columns = np.nonzero(array)
    axes = plot(np.append(columns + 1.0, np.nan), np.append(rows + 1.0, np.nan), ".").parent
    axes.children[-1].update((line_spec(spec) or {}) if isinstance(spec, str) else {"MarkerSize": spec})
    axes.update({"XLim": [0, array.shape[1] + 1], "YLim": [0, len(array) + 1]})
    axes.update({"YDir": "reverse", "DataAspectRatio": [1, 1, 1]}).label("XLabel").set("String", f"nz = {len(rows)}")


def _named_map(text: str) -> Array | None:
    name, _, length = text.lower().replace("default", "parula").strip(" )").partition("(")
    if name in MAP_NAMES:
        return color_map(name, int(length) if length.isdecimal() else MAP_LENGTH)
    advise(f"the colour map {text!r} is not known, so the colours stay as they were.{near_miss(name, MAP_NAMES)}")
    return None


@builtin(outputs="several", effects=["figures"])
def colormap(*arguments: Any, nargout: int = 1) -> tuple[Any, ...]:
    """colormap(name), colormap(rows), colormap(h, ...), map = colormap: the colours that stand for numbers."""
    given: Sequence[Any] = arguments
    is_owned = len(given) > 1 or (len(given) == 1 and is_handle(given[0]))
    owner, given = (as_handle(given[0]), given[1:]) if is_owned else (current_figure(), given)
    owner = owner.parts.get("chart", owner)
    colors = None if not given else _named_map(given[0]) if isinstance(given[0], str) else numbers(given[0], "colormap")
    if colors is not None:
        if colors.shape[1] != 3 or not len(colors):
            raise InvalidValueError(f"a colour map has rows of red, green and blue, unlike {describe(colors)}")
        for axes in owner.all_axes() if owner.kind == "figure" else ():
            axes.values.pop("Colormap", None)
            if "chart" in axes.parts:
                axes.parts["chart"].set("Colormap", colors)
        owner.set("Colormap", colors)
    return () if given and not nargout else (owner.get("Colormap"),)


def _map(name: str) -> Callable[..., Array]:
    def function(length: Any = None) -> Array:
        if length is None:
            length = len(current_figure().read("Colormap")) if figures.current_figure() else MAP_LENGTH
        count = as_count(length, "the length of a colour map")
        require_memory(8 * count, "the colour map", "Use fewer colours.")
        return color_map(name, count)

    doc = f"{name}(n), {name}: a colour map, as rows of red, green and blue; by default as many as the figure's has."
    return builtin(named(function, name, doc), effects=["figures"], returns="doubles")


parula, jet, hsv, hot, cool, spring, summer, autumn, winter, gray, bone = map(_map, MAP_NAMES[:11])
copper, pink, turbo, flag, prism, lines, white, sky = map(_map, MAP_NAMES[11:])
