"""Images as arrays: height by width, with a third axis for colour or alpha."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.errors import InvalidTypeError, InvalidValueError, NNToolboxError, ShapeError, TooLargeError
from nntoolbox.matfile.paths import as_path
from nntoolbox.runtime.advice import caught_warnings
from nntoolbox.runtime.saving import replacing
from nntoolbox.runtime.state import in_current_folder
from nntoolbox.toolbox.catalog.parameters import flag
from nntoolbox.values.arrays import as_array
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import describe, size_text

Pixels = NDArray[Any]
FilePath = str | os.PathLike[str]
_DEEP_MODES = ("I", "F", "I;16", "I;16L", "I;16B", "I;16N")


class ImageFileError(NNToolboxError, OSError):
    """An image file cannot be read."""


@contextmanager
def opened_image(path: FilePath) -> Iterator[Any]:
    """Pillow's image of a file, with Pillow's errors turned into ours."""
    from PIL import Image

    if not isinstance(path, str | os.PathLike):
        raise InvalidTypeError(f"the name of an image file is needed here, not {describe(path)}")
    try:
        with caught_warnings():  # Pillow warns of any large image.
            picture = Image.open(in_current_folder(path))
        with picture:
            yield picture
    except NNToolboxError:
        raise
    except Image.DecompressionBombError as error:
        raise TooLargeError(f"{os.fspath(path)} is too large to open: {error} Scale it down first.") from None
    except (OSError, SyntaxError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise ImageFileError(f"{os.fspath(path)} cannot be read as an image: {reason}") from None


@builtin
def read_image(source: Any, grey: bool = False) -> Pixels:
    """read_image(path), read_image(path, grey=True): the pixels as a viewer shows them.

    The file's rotation and palette are applied. The result is uint8, or uint16 or float for a deep grey
    image, with 2 to 4 channels on a third axis if it has colour or alpha. `grey` drops both. A Pillow
    image may stand for the path.

    >>> from PIL import Image
    >>> read_image(Image.new("RGB", (3, 2), "white"), grey=True)
    array([[255, 255, 255],
           [255, 255, 255]], dtype=uint8)
    """
    from PIL import Image, ImageOps

    grey = flag(grey, "grey")
    if not isinstance(source, Image.Image):
        with opened_image(source) as opened:
            return read_image(opened, grey)
    picture = ImageOps.exif_transpose(source)
    if picture.mode in _DEEP_MODES:
        pixels = np.array(picture)
        fits_16_bits = pixels.dtype.kind != "f" and pixels.min() >= 0 and pixels.max() <= 65535
        return pixels.astype(np.uint16 if fits_16_bits else float)
    has_colour = Image.getmodebase(picture.mode) != "L"
    picture = picture.convert(("RGB" if has_colour else "L") + "A" * picture.has_transparency_data)
    if grey and picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return np.array(picture.convert("L") if grey else picture)


def write_picture(picture: Any, path: FilePath, **options: Any) -> None:
    """Save a Pillow image. A failure leaves an older file whole."""
    from PIL import Image

    target = as_path(path, "")
    kind = options.pop("format", None) or Image.registered_extensions().get(target.suffix.lower())
    if kind not in Image.SAVE:
        raise InvalidValueError(f"{target} does not name an image format; end it in .png, .jpg or .tif")
    with replacing(target) as scratch:
        try:
            picture.save(scratch, kind, **options)
        except ValueError as error:
            raise OSError(str(error)) from None


def as_pixels(image: Any, what: str = "the image") -> Pixels:
    """An array or a file as a picture. uint8 and uint16 keep their type, and all else is float."""
    if isinstance(image, str | os.PathLike) or hasattr(image, "getbands"):
        image = read_image(image)
    is_whole = isinstance(image, np.ndarray) and image.dtype in (np.uint8, np.uint16)
    pixels = image if is_whole else as_array(image, what)
    if pixels.ndim not in (2, 3) or not pixels.size:
        raise ShapeError(f"{what} must be height x width, or height x width x channels, not {size_text(pixels.shape)}")
    if not (is_whole or np.isfinite(pixels).all()):
        raise InvalidValueError(f"{what} has NaN or Inf; replace them, as with numpy.nan_to_num")
    return pixels


def full_scale(dtype: Any) -> float:
    """The value of white."""
    return float(np.iinfo(dtype).max) if np.dtype(dtype).kind in "iu" else 1.0
