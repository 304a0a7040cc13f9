"""Images and colour maps."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError, near_miss, require_memory
from nntoolbox.matlab.graphics.curves import plot
from nntoolbox.matlab.graphics.plot_calls import Call, is_handle, leading_axes, numbers, read_call
from nntoolbox.matlab.images import im2double, imread, imresize
from nntoolbox.plots.scene.colors import MAP_LENGTH, MAP_NAMES, color_map
from nntoolbox.plots.scene.objects import as_handle, axes_for_plot, current_figure
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import Array, as_count, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.model import AnyArray, as_2d, as_numeric, simplify

__all__ = [
    "autumn", "bone", "colormap", "cool", "copper", "flag", "gray", "hot", "hsv", "image", "imagesc", "imshow", "jet",
    "lines", "montage", "parula", "pink", "prism", "spring", "spy", "subimage", "summer", "turbo", "white", "winter",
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


@builtin(echoes=False, effects=["figures"])
def imshow(*arguments: Any, **options: Any) -> Any:
    """imshow(I), imshow(I, [low high]), imshow(I, []), imshow(X, map), imshow(file): a picture."""
    chosen, given = leading_axes(arguments)
    if given and isinstance(given[0], str):
        pixels, colors = imread(given[0], nargout=2)
        given = [pixels, *([] if is_empty(colors) else [colors]), *given[1:]]
    call = read_call(
        "imshow",
        [each for each in given if str(each)[:9] != "notruesiz"]
        if len(given) > 1 and isinstance(given[-1], str)
        else given,
        options,
    )
    if not call.data:
        raise InvalidTypeError("imshow needs an image, as in imshow(I)")
    pixels, second = _pixels("imshow", call.data[0]), call.take("DisplayRange", (call.data[1:] or [None])[0])
    settings = {"DataAspectRatio": [1, 1, 1], "Visible": "off", "Colormap": color_map("gray"), "YDir": "reverse"}
    is_indexed = second is not None and numbers(second, "imshow").shape[1] == 3
    if is_indexed:
        settings["Colormap"] = second
    elif second is not None and np.size(second) == 2:
        settings["CLim"] = second
    elif second is None or not is_empty(second):
        kind = np.iinfo(pixels.dtype) if pixels.dtype.kind in "iu" else None
        settings["CLim"] = [kind.min, kind.max] if kind else [0, 1]
    look = {"CDataMapping": "direct" if is_indexed else "scaled"}
    return _add_image("imshow", Call(chosen or call.axes, [pixels], {}, []), look, settings)


@builtin(echoes=False, effects=["figures"])
def subimage(*arguments: Any) -> Any:
    """subimage(I), subimage(X, map): as imshow, with the axes showing."""
    made = imshow(*arguments)
    made.parent.set("Visible", "on")
    return made


@builtin(echoes=False, effects=["figures"])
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
    return imshow(simplify(sheet.reshape(down * height, across * width, -1)), **call.properties)


@builtin(effects=["figures"])
def spy(matrix: Any, spec: Any = ".") -> None:
    """spy(S, spec): a dot for each element that is not zero."""
    array = numbers(matrix, "spy")
    rows, columns = np.nonzero(array)
    plot(
        np.append(columns + 1.0, np.nan), np.append(rows + 1.0, np.nan), spec if isinstance(spec, str) else "."
    ).parent.update(
        {"YDir": "reverse", "XLim": [0, array.shape[1] + 1], "YLim": [0, len(array) + 1], "DataAspectRatio": [1, 1, 1]}
    ).label("XLabel").set("String", f"nz = {len(rows)}")


def _named_map(text: str) -> Array | None:
    name, _, length = text.lower().replace("default", "parula").strip(" )").partition("(")
    if name in MAP_NAMES:
        return _map(name)(int(length) if length.isdecimal() else MAP_LENGTH)
    advise(f"the colour map {text!r} is not known, so the colours stay as they were.{near_miss(name, MAP_NAMES)}")
    return None


@builtin(effects=["figures"])
def colormap(*arguments: Any) -> Any:
    """colormap(name), colormap(rows), colormap(h, ...), map = colormap: the colours that stand for numbers."""
    given: Sequence[Any] = arguments
    is_owned = len(given) > 1 or (len(given) == 1 and is_handle(given[0]))
    owner, given = (as_handle(given[0]), given[1:]) if is_owned else (current_figure(), given)
    colors = None if not given else _named_map(given[0]) if isinstance(given[0], str) else numbers(given[0], "colormap")
    if colors is not None:
        if colors.shape[1] != 3 or not len(colors):
            raise InvalidValueError(f"a colour map has rows of red, green and blue, unlike {describe(colors)}")
        for axes in owner.all_axes() if owner.kind == "figure" else ():
            axes.values.pop("Colormap", None)
        owner.set("Colormap", colors)
    return np.array(owner.get("Colormap"))


def _map(name: str) -> Callable[..., Array]:
    def function(length: Any = MAP_LENGTH) -> Array:
        count = as_count(length, "the length of a colour map")
        require_memory(8 * count, "the colour map", "Use fewer colours.")
        return color_map(name, count)

    function.__name__ = function.__qualname__ = name
    function.__doc__ = f"{name}, {name}(n): a colour map, as rows of red, green and blue."
    return function


parula, jet, hsv, hot, cool, spring, summer, autumn, winter, gray, bone = map(_map, MAP_NAMES[:11])
copper, pink, turbo, flag, prism, lines, white = map(_map, MAP_NAMES[11:])
