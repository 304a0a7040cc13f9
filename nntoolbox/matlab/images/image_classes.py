"""Images of each class and colour model, and the conversions between them."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.classes import saturate
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.model import AnyArray, as_2d, as_numeric, simplify

__all__ = [
    "gray2ind",
    "hsv2rgb",
    "im2double",
    "im2gray",
    "im2single",
    "im2uint8",
    "im2uint16",
    "imcomplement",
    "ind2gray",
    "ind2rgb",
    "mat2gray",
    "rgb2gray",
    "rgb2hsv",
    "rgb2ycbcr",
    "ycbcr2rgb",
]  # fmt: skip

_LUMA = np.array([0.298936021293775, 0.587043074451121, 0.114020904255103])
# ITU-R BT.601, from RGB in [0, 1] to 8-bit levels.
_YCBCR = np.array([[65.481, 128.553, 24.966], [-37.797, -74.203, 112.0], [112.0, -93.786, -18.214]])
_YCBCR_OFFSET = np.array([16.0, 128.0, 128.0])


def as_image(value: Any, function: str) -> AnyArray:
    array = as_2d(value)
    if array.dtype.kind not in "biuf":
        raise InvalidTypeError(f"{function} needs an image of real numbers, not {describe(value)}")
    return array


def as_plane(value: Any, function: str) -> AnyArray:
    array = as_image(value, function)
    if array.ndim > 2 or not array.size:
        hint = " Make it grey with rgb2gray." if array.shape[2:] == (3,) else ""
        raise ShapeError(f"{function} needs a 2-D image, not a {size_text(array.shape)} one.{hint}")
    return array


def class_range(dtype: Any) -> tuple[float, float]:
    """Black and white."""
    return (float(np.iinfo(dtype).min), float(np.iinfo(dtype).max)) if np.dtype(dtype).kind in "iu" else (0.0, 1.0)


def to_unit(image: AnyArray) -> AnyArray:
    """Doubles, with black at 0 and white at 1."""
    black, white = class_range(image.dtype)
    return np.asarray(np.subtract(image, black, dtype=float) / (white - black))


def in_class(values: AnyArray, dtype: Any) -> Any:
    """Computed values as an image of that class, rounded and saturated."""
    kind = np.dtype(dtype).kind
    return simplify(saturate(values, dtype) if kind in "iu" else values >= 0.5 if kind == "b" else values.astype(dtype))


def from_unit(values: AnyArray, dtype: Any) -> Any:
    black, white = class_range(dtype)
    return in_class(values * (white - black) + black, dtype)


@builtin
def im2double(image: Any) -> Any:
    """im2double(I): doubles from 0 to 1."""
    return simplify(to_unit(as_image(image, "im2double")))


@builtin
def im2single(image: Any) -> Any:
    """im2single(I): singles from 0 to 1."""
    return from_unit(to_unit(as_image(image, "im2single")), np.float32)


@builtin
def im2uint8(image: Any) -> Any:
    """im2uint8(I): levels from 0 to 255."""
    return from_unit(to_unit(as_image(image, "im2uint8")), np.uint8)


@builtin
def im2uint16(image: Any) -> Any:
    """im2uint16(I): levels from 0 to 65535."""
    return from_unit(to_unit(as_image(image, "im2uint16")), np.uint16)


@builtin
def mat2gray(matrix: Any, limits: Any = None) -> Any:
    """mat2gray(A), mat2gray(A, [low high]): A stretched to run from 0 to 1."""
    values = as_image(matrix, "mat2gray").astype(float)
    if not values.size:
        return values
    low, high = (np.fmin.reduce(values, None), np.fmax.reduce(values, None)) if limits is None else pair(limits)
    return simplify(np.fmax(0, np.fmin(values if high == low else (values - low) / (high - low), 1)))


def pair(value: Any) -> tuple[float, float]:
    """Two numbers, or one for both."""
    numbers = as_numeric(value).astype(float).ravel().tolist()
    if len(numbers) not in (1, 2):
        raise ShapeError(f"one or two numbers are needed here, not {describe(value)}")
    return numbers[0], numbers[-1]


def size_pair(value: Any) -> tuple[int, int]:
    rows, columns = pair(value)
    return as_count(rows, "a size", 1), as_count(columns, "a size", 1)


def _as_colours(value: Any, function: str) -> AnyArray:
    """An RGB image or a colour map; either has its three channels on the last axis."""
    array = as_image(value, function)
    if array.shape[-1] != 3 or array.ndim > 3 or (array.ndim == 2 and array.dtype != float):
        raise ShapeError(f"{function} needs an m x n x 3 image or an n x 3 map, not {size_text(array.shape)}")
    return array


@builtin
def rgb2gray(image: Any) -> Any:
    """rgb2gray(RGB), rgb2gray(map): the luminance."""
    colours = _as_colours(image, "rgb2gray")
    luminance = colours @ _LUMA
    if colours.dtype.kind == "f":
        luminance = luminance.clip(0, 1)
    return in_class(luminance if colours.ndim == 3 else np.column_stack([luminance] * 3), colours.dtype)


@builtin
def im2gray(image: Any) -> Any:
    """im2gray(I): `rgb2gray`, which leaves a grey image as it is."""
    array = as_image(image, "im2gray")
    return rgb2gray(array) if array.ndim > 2 else simplify(array.copy())


@builtin
def rgb2ycbcr(image: Any) -> Any:
    """rgb2ycbcr(RGB): luminance and two colour differences."""
    colours = _as_colours(image, "rgb2ycbcr")
    return from_unit((to_unit(colours) @ _YCBCR.T + _YCBCR_OFFSET) / 255, colours.dtype)


@builtin
def ycbcr2rgb(image: Any) -> Any:
    """ycbcr2rgb(YCBCR): the reverse of `rgb2ycbcr`."""
    colours = _as_colours(image, "ycbcr2rgb")
    return from_unit(((255 * to_unit(colours) - _YCBCR_OFFSET) @ np.linalg.inv(_YCBCR).T).clip(0, 1), colours.dtype)


def _unit_colours(image: Any, function: str) -> AnyArray:
    colours = to_unit(_as_colours(image, function))
    if not ((colours >= 0) & (colours <= 1)).all():
        raise InvalidValueError(f"{function} needs doubles from 0 to 1; convert the image with im2double")
    return colours


@builtin
def rgb2hsv(image: Any) -> Any:
    """rgb2hsv(RGB): hue, saturation and value."""
    from matplotlib.colors import rgb_to_hsv

    return simplify(rgb_to_hsv(_unit_colours(image, "rgb2hsv")))


@builtin
def hsv2rgb(image: Any) -> Any:
    """hsv2rgb(HSV): the reverse of `rgb2hsv`."""
    from matplotlib.colors import hsv_to_rgb

    return simplify(hsv_to_rgb(_unit_colours(image, "hsv2rgb")))


@builtin
def ind2rgb(indices: Any, colormap: Any) -> Any:
    """ind2rgb(X, map): an indexed image's colours. Doubles count from 1, and integers from 0."""
    array, colours = as_plane(indices, "ind2rgb"), _as_colours(colormap, "ind2rgb")
    positions = np.nan_to_num(array.astype(float) - (array.dtype.kind == "f")).clip(0, len(colours) - 1)
    return colours[positions.astype(np.intp)]


@builtin
def ind2gray(indices: Any, colormap: Any) -> Any:
    """ind2gray(X, map): an indexed image's luminance, in X's class."""
    dtype = as_2d(indices).dtype
    return from_unit(as_2d(rgb2gray(ind2rgb(indices, colormap))), float if dtype.kind == "b" else dtype)


@builtin(outputs="several")
def gray2ind(image: Any, levels: Any = 64) -> tuple[Any, ...]:
    """[X, map] = gray2ind(I, n): an indexed image of n greys."""
    count = as_count(levels, "the number of levels", 1)
    if count > 65536:
        raise InvalidValueError(f"gray2ind makes at most 65536 levels, not {count}")
    indices = to_unit(as_image(image, "gray2ind")).clip(0, 1) * (count - 1)
    return in_class(indices, np.uint8 if count <= 256 else np.uint16), np.tile(np.linspace(0, 1, count)[:, None], 3)


@builtin
def imcomplement(image: Any) -> Any:
    """imcomplement(I): the negative."""
    array = as_image(image, "imcomplement")
    return simplify(1 - array if array.dtype.kind == "f" else ~array)
