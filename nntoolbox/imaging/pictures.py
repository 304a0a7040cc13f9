"""Images as arrays: height by width, with a third axis for colour or alpha."""

import os
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.imaging.stored_pixels import Pixels, decoding, open_picture
from nntoolbox.matfile.paths import as_path
from nntoolbox.runtime.saving import replacing
from nntoolbox.runtime.state import in_current_folder
from nntoolbox.toolbox.catalog.parameters import flag
from nntoolbox.values.arrays import as_array
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import describe, size_text

FilePath = str | os.PathLike[str]
_DEEP_MODES = ("I", "F", "I;16", "I;16L", "I;16B", "I;16N")


def _has_only_greys(picture: Any) -> bool:
    return not np.ptp(np.reshape(picture.getpalette(), (-1, 3)), axis=1).any()


def _is_unsigned_tiff(picture: Any) -> bool:
    from PIL.TiffImagePlugin import SAMPLEFORMAT

    return bool(picture.format == "TIFF" and picture.tag_v2.get(SAMPLEFORMAT, (1,)) == (1,))


@builtin(effects=["reads"])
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
        if not isinstance(source, str | os.PathLike):
            raise InvalidTypeError(f"the name of an image file is needed here, not {describe(source)}")
        with decoding(source):
            opened = open_picture(in_current_folder(source).read_bytes())
            is_grey_bitmap = opened.format == "BMP" and opened.mode == "P" and _has_only_greys(opened)
            return read_image(opened, grey or is_grey_bitmap)
    picture = ImageOps.exif_transpose(source)
    if picture.mode in _DEEP_MODES:
        pixels = np.array(picture)
        if pixels.dtype == np.int32 and _is_unsigned_tiff(source):
            pixels = pixels.view(np.uint32)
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
