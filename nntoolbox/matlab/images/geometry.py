"""Resizing, rotating, cropping and padding."""

import itertools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError, UnsupportedError
from nntoolbox.matlab.images.image_classes import as_image, in_class, pair
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arrays import as_counts, as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import describe
from nntoolbox.values.model import AnyArray, as_2d, as_numeric, simplify
from nntoolbox.values.options import as_choice

__all__ = ["imcrop", "imresize", "imrotate", "padarray"]

Kernel = Callable[[AnyArray], AnyArray]
PADDINGS = {"replicate": "edge", "symmetric": "symmetric", "circular": "wrap"}


def _box(x: AnyArray) -> AnyArray:
    return ((x >= -0.5) & (x < 0.5)).astype(float)


def _triangle(x: AnyArray) -> AnyArray:
    return np.asarray(np.maximum(1 - np.abs(x), 0))


def _cubic(x: AnyArray) -> AnyArray:
    """Keys 1981."""
    x = np.abs(x)
    return np.where(x <= 1, (1.5 * x - 2.5) * x * x + 1, (((2.5 - 0.5 * x) * x - 4) * x + 2) * (x <= 2))


def _lanczos(lobes: int) -> Kernel:
    return lambda x: np.sinc(x) * np.sinc(x / lobes) * (np.abs(x) < lobes)


_ROWS_AT_ONCE = 32  # Of a rotated image, so that the work stays in the cache.
_KERNELS: dict[str, tuple[Kernel, int]] = {
    **dict.fromkeys(("nearest", "box"), (_box, 1)),
    **dict.fromkeys(("bilinear", "triangle", "linear"), (_triangle, 2)),
    **dict.fromkeys(("bicubic", "cubic"), (_cubic, 4)),
    "lanczos2": (_lanczos(2), 4),
    "lanczos3": (_lanczos(3), 6),
}


def _resized_rows(image: AnyArray, count: int, scale: float, method: str, antialiases: bool) -> AnyArray:
    from scipy.sparse import csr_array

    kernel, width = _KERNELS[method]
    stretch = scale if antialiases and scale < 1 else 1.0
    centres = (np.arange(1, count + 1) / scale + 0.5 * (1 - 1 / scale))[:, None]
    taps = np.floor(centres - width / stretch / 2) + np.arange(math.ceil(width / stretch) + 2)
    weights = kernel(stretch * (centres - taps))
    weights /= weights.sum(axis=1, keepdims=True)
    length = len(image)
    sources = (taps.astype(np.intp) - 1) % (2 * length)
    sources = np.minimum(sources, 2 * length - 1 - sources)  # Mirrored at the ends.
    used = weights != 0
    matrix = csr_array((weights[used], (np.nonzero(used)[0], sources[used])), (count, length))
    rows = in_class(matrix @ image.reshape(length, -1), image.dtype)
    return as_2d(rows).reshape(count, *image.shape[1:])


@builtin
def imresize(image: Any, size: Any, method: Any = "bicubic", *, Method: Any = None, Antialiasing: Any = None) -> Any:
    """imresize(I, scale), imresize(I, [rows columns], method, 'Method', m, 'Antialiasing', tf): bicubic by default."""
    array = as_image(image, "imresize")
    if not array.size:
        raise ShapeError("imresize needs an image that is not empty")
    method = as_choice(method if Method is None else Method, "the method", _KERNELS)
    antialiases = method != "nearest" if Antialiasing is None else bool(as_number(Antialiasing, "Antialiasing"))
    wanted, old = np.array(pair(size)), np.array(array.shape[:2])
    if np.isnan(wanted).all() or (wanted <= 0).any() or np.isinf(wanted).any():
        raise InvalidValueError(f"imresize needs a scale or a size above 0, not {describe(size)}")
    if np.size(size) == 1:
        scales, new = wanted, np.ceil(wanted * old)
    else:
        scales = np.where(np.isnan(wanted), np.nanmax(wanted / old), wanted / old)
        new = np.ceil(np.where(np.isnan(wanted), scales * old, wanted))
    require_memory(3 * new.prod() * math.prod(array.shape[2:]), "the resized image", "Check the scale.")
    result = array * np.uint8(255) if array.dtype == bool else array
    for axis in np.argsort(scales, kind="stable"):
        rows = _resized_rows(result.swapaxes(0, axis), int(new[axis]), scales[axis], method, antialiases)
        result = rows.swapaxes(0, axis)
    return simplify(result > 128 if array.dtype == bool else result)


@builtin
def imrotate(image: Any, angle: Any, *more: Any) -> Any:
    """imrotate(I, degrees, 'nearest' | 'bilinear' | 'bicubic', 'loose' | 'crop'): anticlockwise, on black."""
    array, degrees = as_image(image, "imrotate"), as_number(angle, "the angle")
    if not math.isfinite(degrees):
        raise InvalidValueError(f"the angle must be finite, not {describe(degrees)}")
    words = [as_choice(each, "an option", ("nearest", "bilinear", "bicubic", "loose", "crop")) for each in more]
    rows, columns = array.shape[:2]
    if not array.size or (degrees % 90 == 0 and ("crop" not in words or rows == columns or degrees % 180 == 0)):
        return simplify(np.rot90(array, int(degrees // 90)).copy())
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    height, width = (math.ceil(a * abs(cosine) + b * abs(sine)) for a, b in ((rows, columns), (columns, rows)))
    height, width = (rows, columns) if "crop" in words else (height, width)
    down, across = np.arange(height)[:, None] - (height - 1) / 2, np.arange(width) - (width - 1) / 2
    y, x = cosine * down + sine * across + (rows - 1) / 2, cosine * across - sine * down + (columns - 1) / 2
    kernel, taps = _KERNELS[next((each for each in words if each in _KERNELS), "nearest")]
    framed = np.pad(array.reshape(rows, columns, -1), [(1, 1), (1, 1), (0, 0)]).reshape((rows + 2) * (columns + 2), -1)

    def neighbours(places: AnyArray, length: int) -> list[tuple[AnyArray, AnyArray]]:
        """Each tap's index in the frame, and its weight."""
        nearby = (np.floor(places - taps / 2) + 1 + tap for tap in range(taps))
        return [((each + 1).clip(0, length + 1).astype(np.intp), kernel(places - each)) for each in nearby]

    result = np.zeros((height, width, framed.shape[1]))
    for start in range(0, height, _ROWS_AT_ONCE):
        band = slice(start, start + _ROWS_AT_ONCE)
        for (i, down), (j, across) in itertools.product(neighbours(y[band], rows), neighbours(x[band], columns)):
            result[band] += (down * across)[..., None] * framed.take(i * (columns + 2) + j, 0)
    return in_class(result.reshape(height, width, *array.shape[2:]), array.dtype)


@builtin
def imcrop(image: Any, rectangle: Any = None) -> Any:
    """imcrop(I, [x y width height]): the pixels that the rectangle touches."""
    if rectangle is None:
        raise UnsupportedError("imcrop cannot ask for a rectangle with the mouse; give [x y width height]")
    numbers = as_numeric(rectangle).astype(float).ravel()
    if len(numbers) != 4 or not np.isfinite(numbers).all():
        raise ShapeError(f"the rectangle must be [x y width height], not {describe(rectangle)}")
    left, top = (math.floor(each + 0.5) for each in numbers[:2])
    right, bottom = (math.floor(start + length + 0.5) for start, length in zip((left, top), numbers[2:]))
    part = as_image(image, "imcrop")[max(top - 1, 0) : max(bottom, 0), max(left - 1, 0) : max(right, 0)]
    return simplify(part.copy())


def padded(array: AnyArray, widths: list[tuple[int, int]], filling: Any) -> AnyArray:
    """`filling` is a value or one of `PADDINGS`. Axes beyond `widths` stay as they are."""
    array = array.reshape(array.shape + (1,) * (len(widths) - array.ndim))
    widths = widths + [(0, 0)] * (array.ndim - len(widths))
    lengths = [array.shape[axis] + sum(width) for axis, width in enumerate(widths)]
    require_memory(math.prod(lengths), "the padded array", "Pad it less.")
    if isinstance(filling, str) and array.size:
        mode: Any = PADDINGS[filling]
        return np.asarray(np.pad(array, widths, mode))
    value = 0.0 if isinstance(filling, str) else as_number(filling, "the padding")
    return np.pad(array, widths, constant_values=in_class(np.array([[value]]), array.dtype))


@builtin
def padarray(array: Any, sizes: Any, *more: Any) -> Any:
    """padarray(A, [rows columns], value | 'replicate' | 'symmetric' | 'circular', 'both' | 'pre' | 'post')."""
    sides = ("both", "pre", "post")
    given = [as_choice(each, "an option", (*sides, *PADDINGS)) if isinstance(each, str) else each for each in more]
    side = next((each for each in given if isinstance(each, str) and each in sides), "both")
    filling = next((each for each in given if not isinstance(each, str) or each in PADDINGS), 0)
    if np.size(sizes) > 32:
        raise ShapeError(f"padarray needs one size for each dimension, not {np.size(sizes)} sizes")
    widths = [(size * (side != "post"), size * (side != "pre")) for size in as_counts(sizes, "the padding's size")]
    return simplify(padded(as_image(array, "padarray"), widths, filling))
