"""imwrite."""

import io
import math
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError, UnsupportedError
from nntoolbox.imaging.pictures import write_picture
from nntoolbox.matlab.files.file_names import destination, read_bytes, write_bytes
from nntoolbox.matlab.images.image_classes import as_image, from_unit, im2uint8, pair, to_unit
from nntoolbox.runtime.extras import import_extra
from nntoolbox.runtime.saving import replacing
from nntoolbox.values.arrays import as_count, as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import size_text
from nntoolbox.values.model import AnyArray, as_2d
from nntoolbox.values.options import as_choice
from nntoolbox.values.texts import all_texts

__all__ = ["imwrite"]

_OPTIONS_OF = {
    "JPEG": ("Quality", "Comment", "BitDepth"),
    "PNG": ("Alpha", "BitDepth", "Comment", "Description"),
    "TIFF": ("Compression", "Description", "Resolution", "WriteMode"),
    "GIF": ("Comment", "DelayTime", "LoopCount", "WriteMode"),
}
_OPTIONS = sorted({name for names in _OPTIONS_OF.values() for name in names})
_COMPRESSIONS = {"none": None, "packbits": "packbits", "lzw": "lzw", "deflate": "zlib"}
_PILLOW_COMPRESSIONS = {"none": "raw", "packbits": "packbits", "lzw": "tiff_lzw", "deflate": "tiff_adobe_deflate"}
_PALETTE = 3  # What the samples of a TIFF mean.
_GIF_END = b";"


def _indices(pixels: AnyArray, colours: int) -> AnyArray:
    if colours > 256 or pixels.ndim > 2:
        raise UnsupportedError("an indexed image is 2-D with at most 256 colours; convert it with ind2rgb")
    return np.asarray(np.nan_to_num(pixels - float(pixels.dtype.kind == "f")).clip(0, colours - 1), np.uint8)


def _levels(pixels: AnyArray, dtype: Any) -> AnyArray:
    return pixels if pixels.dtype == dtype else as_2d(from_unit(to_unit(pixels), dtype))


def _at_depth(pixels: AnyArray, kind: str, options: dict[str, Any]) -> AnyArray:
    """Logicals, uint8 or uint16, as the format will hold them."""
    is_binary = pixels.dtype == bool and pixels.ndim == 2 and kind != "JPEG" and "Alpha" not in options
    own = 1 if is_binary else 16 if pixels.dtype == np.uint16 else 8
    depth = as_count(options.get("BitDepth", own), "BitDepth")
    if depth not in (own, 8, 16):
        raise UnsupportedError(f"BitDepth can be 8 or 16, not {depth}")
    if depth == 16 and kind not in ("PNG", "TIFF") and not (kind in ("JPEG2000", "PPM") and pixels.ndim == 2):
        raise UnsupportedError("16 bits can be written only as PNG or TIFF; convert the image with im2uint8")
    return pixels if depth == 1 else _levels(pixels, np.uint16 if depth == 16 else np.uint8)


def _appends(path: Path, options: dict[str, Any]) -> bool:
    mode = as_choice(options.get("WriteMode", "overwrite"), "WriteMode", ["overwrite", "append"])
    return mode == "append" and path.exists()


def _text(options: dict[str, Any], name: str) -> str:
    return "\n".join(all_texts(options.get(name, ""), name))


def _write_tiff(pixels: AnyArray, palette: AnyArray | None, path: Path, options: dict[str, Any]) -> None:
    compression = as_choice(options.get("Compression", "none"), "Compression", _COMPRESSIONS)
    description, resolution = _text(options, "Description").encode(), tuple(pair(options.get("Resolution", 72)))
    with replacing(path) as scratch:
        if appends := _appends(path, options):
            scratch.write_bytes(read_bytes(path))
        try:
            if pixels.dtype == np.uint16 and pixels.ndim == 3:  # Beyond Pillow.
                import_extra("tifffile", "files").imwrite(
                    scratch,
                    pixels,
                    append=appends,
                    photometric="rgb",
                    compression=_COMPRESSIONS[compression],
                    description=description or None,
                    resolution=resolution,
                    metadata=None,
                )
            else:
                _add_tiff_page(scratch, pixels, _tiff_tags(palette, description), compression, resolution)
        except (ValueError, RuntimeError) as error:  # The file to append to is no TIFF.
            raise OSError(str(error)) from None


def _tiff_tags(palette: AnyArray | None, description: bytes) -> dict[int, Any]:
    """The palette goes in as a tag, since Pillow's own would fall short of white."""
    from PIL.ExifTags import Base

    tags: dict[int, Any] = {Base.ImageDescription: description} if description else {}
    if palette is not None:
        colormap = np.pad(palette.T * np.uint16(257), [(0, 0), (0, 256 - len(palette))])
        tags |= {Base.PhotometricInterpretation: _PALETTE, Base.ColorMap: tuple(colormap.ravel().tolist())}
    return tags


def _add_tiff_page(path: Path, pixels: AnyArray, tags: dict[int, Any], compression: str, resolution: Any) -> None:
    from PIL import Image, TiffImagePlugin

    with TiffImagePlugin.AppendingTiffWriter(path) as file:
        picture = Image.fromarray(pixels)
        picture.save(file, "TIFF", tiffinfo=tags, compression=_PILLOW_COMPRESSIONS[compression], dpi=resolution)
    io.BytesIO.close(file)  # Or Python closes it again later, and from 3.13 on prints Pillow's failure.


def _write_gif(picture: Any, path: Path, options: dict[str, Any]) -> None:
    from PIL import GifImagePlugin

    delay = 1000 * as_number(options.get("DelayTime", 0.5), "DelayTime")
    if not _appends(path, options):
        loops = options.get("LoopCount", 0)
        loops = {"loop": 0 if loops == math.inf else as_count(loops, "LoopCount")} if loops else {}
        comment = _text(options, "Comment")
        # Optimising would renumber the colours.
        write_picture(picture, path, format="GIF", optimize=False, duration=delay, comment=comment, **loops)
        return
    old = read_bytes(path)
    if not (old.startswith(b"GIF") and old.endswith(_GIF_END)):
        raise InvalidValueError(f"{path.name} is not a whole GIF file, so no frame can be added")
    indexed = picture.quantize() if picture.mode == "RGB" else picture.convert("P")
    frame = GifImagePlugin.getdata(indexed, include_color_table=True, duration=delay)
    write_bytes(path, b"".join([old.removesuffix(_GIF_END), *frame, _GIF_END]))


def _with_alpha(pixels: AnyArray, given: Any) -> AnyArray:
    alpha = _levels(as_image(given, "imwrite"), pixels.dtype)
    if alpha.shape != pixels.shape[:2]:
        raise ShapeError(f"Alpha must be {size_text(pixels.shape[:2])}, like the image, not {size_text(alpha.shape)}")
    return np.dstack([pixels, alpha])


def _write(pixels: AnyArray, palette: AnyArray | None, path: Path, kind: str, options: dict[str, Any]) -> None:
    from PIL import Image, PngImagePlugin

    if palette is not None and (kind in ("JPEG", "PPM") or "Alpha" in options):
        pixels, palette = palette[pixels], None
    pixels = _with_alpha(pixels, options["Alpha"]) if "Alpha" in options else pixels
    if pixels.dtype == np.uint16 and pixels.ndim == 3:  # Beyond Pillow.
        if options.keys() & {"Comment", "Description"}:
            raise UnsupportedError("a PNG of 16-bit colour is written without Comment or Description")
        write_bytes(path, bytes(import_extra("imagecodecs", "files").png_encode(np.ascontiguousarray(pixels))))
        return
    picture = Image.fromarray(pixels)
    if palette is not None:
        picture.putpalette(palette.tobytes())
    if kind == "GIF":
        _write_gif(picture, path, options)
        return
    notes = PngImagePlugin.PngInfo()
    for name in sorted(options.keys() & {"Comment", "Description"}):
        notes.add_text(name, _text(options, name))
    quality = as_count(options.get("Quality", 75), "Quality")
    write_picture(picture, path, format=kind, quality=quality, comment=_text(options, "Comment"), pnginfo=notes)


@builtin(effects=["writes"], options=_OPTIONS)
def imwrite(image: Any, first: Any, second: Any = None, third: Any = None, **options: Any) -> None:
    """imwrite(A, file), imwrite(X, map, file), imwrite(..., format): write an image.

    Options
    -------
    JPEG: 'Quality', 'Comment'. PNG: 'Alpha', 'BitDepth', 'Comment', 'Description'. TIFF: 'Compression',
    'Description', 'Resolution', 'WriteMode'. GIF: 'Comment', 'DelayTime', 'LoopCount', 'WriteMode'.
    """
    from PIL import Image

    pixels = as_image(image, "imwrite")
    colormap, file, ending = (None, first, second) if isinstance(first, str | Path) else (first, second, third)
    if file is None or (colormap is None and third is not None):
        raise InvalidTypeError("imwrite takes an image, perhaps its map, a file name, perhaps a format, and options")
    if pixels.shape[2:] not in ((), (3,)) or not pixels.size:
        raise ShapeError(f"imwrite needs an m x n or m x n x 3 image, not {size_text(pixels.shape)}")
    path = destination(file)
    kind = Image.registered_extensions().get((f".{ending}" if ending else path.suffix).lower())
    if kind is None:
        raise InvalidValueError(f"{ending or path.name!r} does not name an image format, such as png, jpg or tif")
    if others := options.keys() - _OPTIONS_OF.get(kind, ()):
        raise UnsupportedError(f"{path.name} cannot be written as {kind} with the option {min(others)}")
    palette = as_2d(im2uint8(colormap)) if colormap is not None and np.size(colormap) else None
    pixels = _at_depth(pixels, kind, options) if palette is None else _indices(pixels, len(palette))
    if kind == "TIFF":
        _write_tiff(pixels, palette, path, options)
    else:
        _write(pixels, palette, path, kind, options)
