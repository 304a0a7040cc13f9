"""Images with a few levels or colours, and more colour spaces."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.matlab.images.image_classes import as_image, as_plane, from_unit, in_class, to_unit
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.matlab.numeric_arguments import as_float, as_vector
from nntoolbox.plots.scene.colors import as_color
from nntoolbox.values.arguments import padded
from nntoolbox.values.arrays import as_count, as_number
from nntoolbox.values.builtin import Outputs, builtin
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice

__all__ = [
    "grayslice", "imlincomb", "imquantize", "lab2rgb", "label2rgb", "ntsc2rgb", "rgb2ind", "rgb2lab", "rgb2ntsc",
]  # fmt: skip

_FROM_YIQ = np.array([[1, 0.956, 0.621], [1, -0.272, -0.647], [1, -1.106, 1.703]])
# From linear sRGB to XYZ, relative to the white of D65.
_XYZ = np.array(
    [[0.4124564, 0.3575761, 0.1804375], [0.2126729, 0.7151522, 0.0721750], [0.0193339, 0.1191920, 0.9503041]]
)
_XYZ /= _XYZ.sum(1, keepdims=True)
_LAB, _LAB_OFFSET = np.array([[0, 116, 0], [500, -500, 0], [0, 200, -200]]), np.array([16, 0, 0])
_KNEE = 6 / 29
_CLASSES = ("double", "single", "uint8", "uint16", "int16", "int32")


def _colours(value: Any, function: str) -> AnyArray:
    array = as_image(value, function)
    if array.shape[-1] != 3:
        raise ShapeError(f"{function} needs an m x n x 3 image or an n x 3 map")
    return to_unit(array)


@builtin
def rgb2ntsc(image: Any) -> Any:
    """rgb2ntsc(RGB): luminance and the two chrominances of NTSC."""
    return _colours(image, "rgb2ntsc") @ np.linalg.inv(_FROM_YIQ).T


@builtin
def ntsc2rgb(image: Any) -> Any:
    """ntsc2rgb(YIQ): undoes rgb2ntsc."""
    rgb = (_colours(image, "ntsc2rgb") @ _FROM_YIQ.T).clip(0)
    return rgb / rgb.max(-1, keepdims=True).clip(1)


@builtin
def rgb2lab(image: Any) -> Any:
    """rgb2lab(RGB): CIE L*a*b* of sRGB colours, under D65."""
    rgb = _colours(image, "rgb2lab")
    xyz = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92) @ _XYZ.T
    return np.where(xyz > _KNEE**3, np.cbrt(xyz), xyz / (3 * _KNEE**2) + 4 / 29) @ _LAB.T - _LAB_OFFSET


@builtin
def lab2rgb(image: Any) -> Any:
    """lab2rgb(Lab): undoes rgb2lab."""
    roots = (_colours(image, "lab2rgb") + _LAB_OFFSET) @ np.linalg.inv(_LAB).T
    linear = np.where(roots > _KNEE, roots**3, 3 * _KNEE**2 * (roots - 4 / 29)) @ np.linalg.inv(_XYZ).T
    return np.where(linear > 0.04045 / 12.92, 1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear)


@builtin(outputs="several")
def rgb2ind(image: Any, colours: Any, dither: Any = "dither") -> Outputs:
    """[X, map] = rgb2ind(RGB, n | map, 'nodither'): up to 256 colours, by a median cut, so not MATLAB's own."""
    from PIL import Image

    picture = Image.fromarray(from_unit(_colours(image, "rgb2ind"), np.uint8))
    if np.size(colours) == 1:
        chosen = picture.quantize(min(as_count(colours, "n", 1), 256))
        palette = np.reshape(chosen.getpalette() or [], (-1, 3))[: int(np.asarray(chosen).max()) + 1] / 255
    else:
        chosen, palette = Image.new("P", (1, 1)), _colours(colours, "rgb2ind")
    chosen.putpalette(from_unit(palette, np.uint8).tobytes())
    is_dithered = as_choice(dither, "the option", ("dither", "nodither")) == "dither"
    way = Image.Dither.FLOYDSTEINBERG if is_dithered else Image.Dither.NONE
    return np.array(picture.quantize(palette=chosen, dither=way)), palette


@builtin(effects=["calls"])
def label2rgb(labels: Any, *settings: Any) -> Any:
    """label2rgb(L, map, background, 'shuffle'): a colour for each label; by default from jet, on white."""
    colours, background, order = padded("label2rgb", settings, ("jet", "w", "noshuffle"))
    numbers = as_plane(labels, "label2rgb").astype(int)
    if isinstance(colours, str) or callable(colours):
        colours = call(function_named(colours) if isinstance(colours, str) else colours, float(numbers.max()))
    palette = as_float(colours)
    if as_choice(order, "the order", ("noshuffle", "shuffle")) == "shuffle":
        palette = np.random.RandomState(0).permutation(palette)
    return from_unit(np.vstack([as_color(background), palette])[numbers], np.uint8)


@builtin(outputs="several")
def imquantize(image: Any, levels: Any, values: Any = None) -> Outputs:
    """[Q, index] = imquantize(A, levels, values): which of the intervals between the levels each pixel is in."""
    index = as_vector(levels).searchsorted(as_image(image, "imquantize"))
    return simplify(index + 1.0 if values is None else np.ravel(values)[index]), simplify(index + 1.0)


@builtin
def grayslice(image: Any, levels: Any = 10) -> Any:
    """grayslice(I, n), grayslice(I, thresholds): an indexed image of n equal slices, or of those between thresholds."""
    array = as_image(image, "grayslice")
    if np.size(levels) == 1 and as_number(levels, "n") >= 1:
        n = as_count(levels, "n")
        levels = from_unit(np.arange(1, n) / n, array.dtype)
    index = np.sort(as_vector(levels)).searchsorted(array, "right")
    return simplify(index.astype(np.uint8) if np.size(levels) < 256 else index + 1.0)


@builtin
def imlincomb(*arguments: Any) -> Any:
    """imlincomb(k1, A1, k2, A2, ..., constant, class): a weighted sum of images, rounded only once."""
    terms = [each for each in arguments if not isinstance(each, str)]
    if len(terms) < 2:
        raise InvalidTypeError("imlincomb needs a factor and an image")
    kind = as_image(terms[1], "imlincomb").dtype
    kind = np.dtype(as_choice(arguments[-1], "the class", _CLASSES)) if len(terms) < len(arguments) else kind
    products = (as_number(k, "a factor") * as_float(each) for k, each in zip(terms[::2], [*terms[1::2], 1.0]))
    return in_class(np.asarray(sum(products)), float if kind.kind == "b" else kind)
