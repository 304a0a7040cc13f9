"""Image files."""

from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError, UnsupportedError
from nntoolbox.imaging.pictures import opened_image, write_picture
from nntoolbox.matlab.files.file_names import destination, resolve
from nntoolbox.matlab.images.image_classes import as_image, from_unit, im2uint8, to_unit
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import size_text
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.options import split_options
from nntoolbox.values.struct import Struct

__all__ = ["imfinfo", "imread", "imwrite"]

_BIT_DEPTHS = {"1": 1, "I;16": 16, "I;16B": 16, "I;16L": 16, "I": 32, "F": 32, "LA": 16}
_SHORT_FORMATS = {"JPEG": "jpg", "MPO": "jpg", "TIFF": "tif"}
_WRITE_OPTIONS = ("Quality", "Alpha", "Compression", "Resolution", "Comment", "Description")


def _source(name: Any, more: tuple[Any, ...]) -> Path:
    return resolve(name, *(f".{each}" for each in more[:1] if isinstance(each, str)))


@builtin(outputs="several")
def imread(name: Any, *more: Any) -> tuple[Any, ...]:
    """[A, map, alpha] = imread(file), imread(file, format), imread(file, frame): the pixels as they are stored."""
    frames = [each for each in more if not isinstance(each, str)]
    if len(more) > 2 or len(frames) > 1 or (len(more) == 2 and not frames):
        raise UnsupportedError("imread takes a file name, then perhaps a format and a frame number, and no options")
    colormap, alpha = np.empty((0, 0)), np.empty((0, 0))
    with opened_image(_source(name, more)) as picture:
        if frames:
            frame, count = as_count(frames[0], "the frame", 1), getattr(picture, "n_frames", 1)
            if frame > count:
                raise InvalidValueError(f"{name} has {count} frame(s), so there is no frame {frame}")
            picture.seek(frame - 1)
        pixels = np.array(picture)
        if picture.format == "GIF" and pixels.ndim == 3:  # Pillow gives the frames after the first in colour.
            colours, indices = np.unique(pixels[..., :3].reshape(-1, 3), axis=0, return_inverse=True)
            pixels = indices.reshape(pixels.shape[:2]).astype(np.min_scalar_type(len(colours) - 1))
            colormap = colours / 255
        elif picture.format == "PPM" and picture.mode == "I":  # Pillow widens its 16 bits to 32.
            pixels = pixels.astype(np.uint16)
        elif picture.mode == "P":
            colormap = np.reshape(picture.getpalette(), (-1, 3)) / 255
        elif picture.mode == "L" and picture.format in ("BMP", "GIF"):  # These formats have only indexed greys.
            colormap = np.tile(np.arange(256)[:, None] / 255, 3)
        elif picture.mode in ("LA", "RGBA") and picture.format != "TIFF":
            pixels, alpha = pixels[..., :-1].copy(), pixels[..., -1].copy()
    # Pillow stores true as 255, which NumPy would carry into arithmetic.
    pixels = pixels.view(np.uint8) > 0 if pixels.dtype == bool else pixels.astype(pixels.dtype.newbyteorder("="))
    return simplify(pixels), colormap, simplify(alpha)


@builtin
def imfinfo(name: Any, *more: Any) -> Struct:
    """imfinfo(file): the file's size, format, width, height, depth and kind of colour."""
    path = _source(name, more)
    with opened_image(path) as picture:
        bands = len(picture.getbands())
        return Struct(
            Filename=str(path.resolve()),
            FileSize=float(path.stat().st_size),
            Format=_SHORT_FORMATS.get(picture.format, picture.format.lower()),
            Width=float(picture.width),
            Height=float(picture.height),
            BitDepth=float(_BIT_DEPTHS.get(picture.mode, 8 * bands)),
            ColorType="indexed" if picture.mode == "P" else "truecolor" if bands > 2 else "grayscale",
        )


@builtin
def imwrite(image: Any, *arguments: Any) -> None:
    """imwrite(A, file), imwrite(X, map, file), imwrite(..., format, 'Quality', q, 'Alpha', a): write an image."""
    from PIL import Image

    pixels, rest = as_image(image, "imwrite"), list(arguments)
    colormap = as_image(rest.pop(0), "imwrite") if rest and not isinstance(rest[0], str | Path) else None
    if not rest:
        raise InvalidTypeError("imwrite needs a file name, as in imwrite(A, 'a.png')")
    if pixels.shape[2:] not in ((), (3,)) or not pixels.size:
        raise ShapeError(f"imwrite needs an m x n or m x n x 3 image, not {size_text(pixels.shape)}")
    path = destination(rest.pop(0))
    ending = f".{rest.pop(0)}" if len(rest) % 2 else path.suffix
    kind = Image.registered_extensions().get(ending.lower())
    options = split_options("imwrite", rest, {}, _WRITE_OPTIONS)[1]
    if colormap is not None and colormap.size:
        picture = Image.fromarray(_indices(pixels, len(colormap)))
        picture.putpalette(as_2d(im2uint8(colormap)).tobytes())
        picture = picture.convert("RGB") if kind == "JPEG" else picture
    else:
        keeps_class = pixels.ndim == 2 and pixels.dtype in (bool, np.uint16) and kind != "JPEG"
        if pixels.dtype == np.uint16 and not (keeps_class and kind in ("PNG", "TIFF", "JPEG2000")):
            raise UnsupportedError("16 bits can be written only as a grey PNG or TIFF; convert it with im2uint8")
        picture = Image.fromarray(pixels if keeps_class else as_2d(from_unit(to_unit(pixels), np.uint8)))
    if "Alpha" in options:
        alpha = as_2d(im2uint8(options["Alpha"]))
        if alpha.shape != pixels.shape[:2]:
            raise ShapeError(
                f"Alpha must be {size_text(pixels.shape[:2])}, like the image, not {size_text(alpha.shape)}"
            )
        picture.putalpha(Image.fromarray(alpha))
    quality = {"quality": as_count(options["Quality"], "Quality")} if "Quality" in options else {}
    write_picture(picture, path, format=kind, optimize=False, **quality)  # Optimising renumbers a GIF's colours.


def _indices(pixels: AnyArray, colours: int) -> AnyArray:
    if colours > 256 or pixels.ndim > 2:
        raise UnsupportedError("an indexed image is 2-D with at most 256 colours; convert it with ind2rgb")
    return np.asarray(np.nan_to_num(pixels - float(pixels.dtype.kind == "f")).clip(0, colours - 1), np.uint8)
