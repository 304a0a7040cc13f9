"""Numbers that describe an image, and arithmetic on two."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.imaging.quality import decibels, mean_squared_difference
from nntoolbox.matlab.images.image_classes import as_image, as_plane, class_range, in_class
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import builtin, named
from nntoolbox.values.formats import size_text
from nntoolbox.values.model import AnyArray, simplify

__all__ = [
    "corr2", "imabsdiff", "imadd", "imdivide", "immse", "immultiply", "imsubtract", "mean2", "psnr", "ssim", "std2",
]  # fmt: skip


def _alike(first: Any, second: Any, function: str) -> tuple[AnyArray, AnyArray]:
    a, b = as_image(first, function), as_image(second, function)
    if a.shape != b.shape:
        raise ShapeError(f"{function} needs images of one size, not {size_text(a.shape)} and {size_text(b.shape)}")
    if a.dtype != b.dtype:
        raise InvalidTypeError(f"{function} needs images of one class, not {a.dtype} and {b.dtype}; use im2double")
    return a, b


@builtin
def immse(first: Any, second: Any) -> float:
    """immse(A, B): the mean squared difference."""
    return mean_squared_difference(*_alike(first, second, "immse"))


@builtin(outputs="several")
def psnr(image: Any, reference: Any, peak: Any = None) -> tuple[float, float]:
    """[peaksnr, snr] = psnr(A, reference, peak): in decibels. The default peak is the class's range."""
    a, b = _alike(image, reference, "psnr")
    black, white = class_range(a.dtype)
    error, energy = mean_squared_difference(a, b), mean_squared_difference(b, np.broadcast_to(0.0, b.shape))
    return decibels((white - black if peak is None else as_number(peak, "the peak")) ** 2, error), decibels(
        energy, error
    )


@builtin(outputs="several")
def ssim(image: Any, reference: Any) -> tuple[Any, ...]:
    """[value, map] = ssim(A, reference): structural similarity (Wang et al. 2004), in a Gaussian window of 1.5."""
    from scipy.ndimage import gaussian_filter

    a, b = _alike(image, reference, "ssim")
    black, white = class_range(a.dtype)
    x, y = a.astype(float), b.astype(float)
    mean_x, mean_y, squares, product = (
        gaussian_filter(each, 1.5, mode="nearest", radius=5) for each in (x, y, x * x + y * y, x * y)
    )
    light, contrast = (0.01 * (white - black)) ** 2, (0.03 * (white - black)) ** 2
    both, each = mean_x * mean_y, mean_x**2 + mean_y**2
    local = (2 * both + light) * (2 * (product - both) + contrast) / ((each + light) * (squares - each + contrast))
    return mean2(local), simplify(local)


@builtin
def mean2(image: Any) -> float:
    """mean2(A): the mean of all elements."""
    array = as_image(image, "mean2")
    return float(array.mean(dtype=float)) if array.size else np.nan


@builtin
def std2(image: Any) -> float:
    """std2(A): the standard deviation of all elements."""
    array = as_image(image, "std2")
    return float(array.std(dtype=float, ddof=array.size > 1)) if array.size else np.nan


@builtin
def corr2(first: Any, second: Any) -> float:
    """corr2(A, B): the correlation coefficient."""
    x, y = _alike(as_plane(first, "corr2").astype(float), as_plane(second, "corr2").astype(float), "corr2")
    x, y = x - x.mean(), y - y.mean()
    return float(np.vdot(x, y) / np.sqrt(np.vdot(x, x) * np.vdot(y, y)))


@builtin
def imabsdiff(first: Any, second: Any) -> Any:
    """imabsdiff(A, B): the size of each difference, which A - B would clip at 0."""
    a, b = _alike(first, second, "imabsdiff")
    return in_class(np.abs(np.subtract(a, b, dtype=float)), a.dtype)


def _arithmetic(name: str, operation: np.ufunc) -> Callable[[Any, Any], Any]:
    def function(first: Any, second: Any) -> Any:
        a, b = as_image(first, name), as_image(second, name)
        if a.shape != b.shape and b.size != 1:
            raise ShapeError(f"{name} needs images of one size, not {size_text(a.shape)} and {size_text(b.shape)}")
        kind = next((each.dtype for each in (a, b) if each.dtype != bool), np.dtype(float))
        return in_class(operation(a, b, dtype=float), kind)

    doc = f"{name}(A, B | number): in the class of A, rounded and clipped if that is integer."
    return builtin(named(function, name, doc))


imadd, imsubtract = _arithmetic("imadd", np.add), _arithmetic("imsubtract", np.subtract)
immultiply, imdivide = _arithmetic("immultiply", np.multiply), _arithmetic("imdivide", np.divide)
