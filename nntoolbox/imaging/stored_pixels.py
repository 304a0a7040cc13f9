"""The pixels of an image file as it stores them: at full depth, unrotated, and with their palette apart.

Pillow reads most. It would cut colour to 8 bits, and turn or narrow some TIFFs, so the extra `files` reads those.
"""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nntoolbox.errors import InvalidValueError, NNToolboxError, TooLargeError, UnsupportedError
from nntoolbox.runtime.advice import caught_warnings
from nntoolbox.runtime.extras import import_extra
from nntoolbox.runtime.memory import require_memory

Pixels = NDArray[Any]
_TIFF_SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_WHITE_IS_ZERO, _BLACK_IS_ZERO, _RGB, _PALETTE = range(4)  # What a TIFF's samples mean.
_STRAIGHT_ALPHA = 2
_TIFF_DEPTHS = {"1": 1, "L": 8, "P": 8, "RGB": 8, "RGBA": 8, "CMYK": 8, "I;16": 16}  # By Pillow's mode.
_PNG_DEPTH_AT, _BMP_HEADER_AT, _BMP_DEPTH_AT, _OLD_BMP_DEPTH_AT, _OLD_BMP_HEADER_SIZE = 24, 14, 28, 24, 12


class ImageFileError(NNToolboxError, OSError):
    """An image file cannot be read."""


class Stored(NamedTuple):
    pixels: Pixels
    format: str
    colormap: Pixels | None = None  # A row of red, green and blue, from 0 to 1, for each index.
    alpha: Pixels | None = None


@contextmanager
def decoding(path: Any) -> Iterator[None]:
    """Turn the decoders' errors, which are of every kind on damaged data, into ours."""
    from PIL import Image, UnidentifiedImageError

    try:
        yield
    except NNToolboxError:
        raise
    except Image.DecompressionBombError as error:
        raise TooLargeError(f"{path} is too large to open: {error} Scale it down first.") from None
    except Exception as error:
        reason = "it is in no known format" if isinstance(error, UnidentifiedImageError) else error
        raise ImageFileError(f"{path} cannot be read as an image: {getattr(error, 'strerror', '') or reason}") from None


def open_picture(data: bytes) -> Any:
    from PIL import Image

    with caught_warnings():  # Pillow warns of any large image.
        picture = Image.open(io.BytesIO(data))
    if picture.format != "BMP" or picture.mode not in ("1", "L"):
        return picture
    # Pillow takes a palette of greys to say how many bits a pixel has, so its first colour is tinted for a moment.
    tinted = bytearray(data)
    tinted[_BMP_HEADER_AT + data[_BMP_HEADER_AT]] = 1
    with caught_warnings():
        picture = Image.open(io.BytesIO(tinted))
    picture.putpalette([0, 0, 0, *(picture.getpalette() or ())[3:]])
    return picture


def _chosen(frames: Sequence[int] | None, count: int, path: Path) -> Sequence[int]:
    if frames and max(frames) >= count:
        raise InvalidValueError(f"{path.name} has {count} frame(s), so there is no frame {max(frames) + 1}")
    return range(count) if frames is None else frames


def _tiff_page(page: Any, path: Path) -> Stored:
    require_memory(page.nbytes / 4, f"the pixels of {path.name}", "Scale it down first.")
    pixels = page.asarray()
    if page.axes.startswith("S"):  # Each colour is stored as a plane of its own.
        pixels = np.moveaxis(pixels, 0, -1)
    if page.photometric == _WHITE_IS_ZERO and pixels.dtype.kind in "bu":
        pixels = pixels ^ pixels.dtype.type(2**page.bitspersample - 1)
    return Stored(pixels, "tif", page.colormap.T / 65535 if page.photometric == _PALETTE else None)


def _plain_tiff_page(picture: Any, at: int) -> Stored | None:
    """None unless Pillow reads the page as it is stored."""
    from PIL.ExifTags import Base

    picture.seek(at)
    tags = picture.tag_v2
    depths, meaning = set(tags.get(Base.BitsPerSample, (1,))), tags.get(Base.PhotometricInterpretation)
    is_whole = depths == {_TIFF_DEPTHS.get(picture.mode)} and (picture.mode != "I;16" or meaning == _BLACK_IS_ZERO)
    is_usual = set(tags.get(Base.SampleFormat, (1,))) == {1} and tags.get(Base.Orientation, 1) == 1
    if not (is_whole and is_usual) or tags.get(Base.ExtraSamples, (_STRAIGHT_ALPHA,)) != (_STRAIGHT_ALPHA,):
        return None
    colormap = np.reshape(tags[Base.ColorMap], (3, -1)).T / 65535 if meaning == _PALETTE else None
    return Stored(_native(np.array(picture)), "tif", colormap)


def _tiff_pages(data: bytes, frames: Sequence[int] | None, path: Path) -> list[Stored]:
    from PIL import Image

    try:
        picture = open_picture(data)
        plain = [_plain_tiff_page(picture, at) for at in _chosen(frames, picture.n_frames, path)]
        if all(plain):
            return list(filter(None, plain))
    except NNToolboxError:
        raise
    except (OSError, SyntaxError, TypeError, ValueError, Image.DecompressionBombError):
        pass  # Pillow does not know every kind of sample or compression.
    with import_extra("tifffile", "files").TiffFile(io.BytesIO(data)) as file:
        return [_tiff_page(file.pages[at], path) for at in _chosen(frames, len(file.pages), path)]


def _later_gif_frame(colours: Pixels, own: Pixels, first: Pixels) -> Stored:
    """From its `colours`, painted over the frames before it, and its `own` indices, which are 0 where it has none.

    The palette of the `first` frame serves where it can.
    """
    _, examples, inverse = np.unique(colours @ [65536, 256, 1], return_index=True, return_inverse=True)
    distinct, inverse = colours.reshape(-1, 3)[examples], inverse.reshape(own.shape)
    is_same = (distinct[:, None] == first).all(2)
    if is_same.any(1).all():
        is_own = (first.take(own, 0, mode="clip") == colours).all(2) & (own < len(first))
        return Stored(np.where(is_own, own, is_same.argmax(1)[inverse]).astype(np.uint8), "gif", first / 255)
    palette = np.zeros((int(own.max()) + 1, 3))
    palette[own] = colours
    if (palette[own] == colours).all():
        return Stored(own, "gif", palette / 255)
    return Stored(inverse.astype(np.min_scalar_type(len(distinct) - 1)), "gif", distinct / 255)


def _own_indices(picture: Any, data: bytes) -> Pixels:
    """Those of a GIF's frame that has just been sought, before Pillow paints it in colour over the others."""
    from PIL import Image

    _, (left, top, right, bottom), start, (bits, is_interlaced, _) = picture.tile[0]
    own = Image.frombytes("P", (right - left, bottom - top), memoryview(data)[start:], "gif", bits, is_interlaced, -1)
    indices = np.zeros(picture.size[::-1], np.uint8)
    indices[top:bottom, left:right] = own
    return indices


def _gif_frames(picture: Any, data: bytes, frames: Sequence[int], path: Path) -> Iterator[Stored]:
    first = _present_frame(picture, data, path)
    palette = np.rint(np.multiply(first.colormap, 255)).astype(np.uint8)  # type: ignore[arg-type]
    require_memory(picture.n_frames * first.pixels.size / 4, f"the frames of {path.name}", "Split the file.")
    read = {0: first}
    for frame in sorted(set(frames) - {0}):
        picture.seek(frame)
        own = _own_indices(picture, data)
        read[frame] = _later_gif_frame(np.array(picture.convert("RGB")), own, palette)
    yield from (read[frame] for frame in frames)


def _full_depth(picture: Any, data: bytes, path: Path) -> Pixels:
    if picture.format == "PNG" and data[_PNG_DEPTH_AT] == 16 and not picture.mode.startswith("I"):
        return np.asarray(import_extra("imagecodecs", "files").png_decode(data))
    if picture.format == "JPEG2000":
        return np.asarray(import_extra("imagecodecs", "files").jpeg2k_decode(data))
    if picture.format == "PPM" and picture.mode == "RGB":
        decoder, _, _, arguments = picture.tile[0]
        if decoder != "raw" and arguments[-1] > 255:
            raise UnsupportedError(f"{path.name} has 16-bit colour, which is read only from PNG and TIFF files")
    pixels = np.array(picture)
    if picture.format == "PPM" and picture.mode == "I":  # Pillow widens its 16 bits to 32.
        return pixels.astype(np.uint16)
    return _native(pixels)


def _native(pixels: Pixels) -> Pixels:
    # Pillow stores true as 255, which NumPy would carry into arithmetic.
    return pixels.view(np.uint8) > 0 if pixels.dtype == bool else pixels.astype(pixels.dtype.newbyteorder("="))


def _bmp_depth(data: bytes) -> int:
    return data[_OLD_BMP_DEPTH_AT if data[_BMP_HEADER_AT] == _OLD_BMP_HEADER_SIZE else _BMP_DEPTH_AT]


def _present_frame(picture: Any, data: bytes, path: Path) -> Stored:
    kind = "jpg" if picture.format in ("JPEG", "MPO") else picture.format.lower()
    pixels = _full_depth(picture, data, path)
    if kind == "bmp" and _bmp_depth(data) == 1:
        pixels = pixels > 0
    if picture.mode == "P":
        return Stored(pixels, kind, np.reshape(picture.getpalette(), (-1, 3)) / 255)
    if kind == "gif":  # Pillow drops a palette whose greys are their own indices.
        return Stored(pixels, kind, np.tile(np.arange(256)[:, None] / 255, 3))
    if pixels.shape[2:] in ((2,), (4,)) and picture.mode != "CMYK":
        return Stored(pixels[..., 0] if pixels.shape[2] == 2 else pixels[..., :3], kind, alpha=pixels[..., -1].copy())
    return Stored(pixels, kind)


def stored_frames(path: Path, frames: Sequence[int] | None = (0,)) -> Iterator[Stored]:
    """The frames, counted from 0. None is all of them."""
    with decoding(path.name):
        data = path.read_bytes()
        if data.startswith(_TIFF_SIGNATURES):
            yield from _tiff_pages(data, frames, path)
            return
        picture = open_picture(data)
        if frames is None or any(frames):
            frames = _chosen(frames, getattr(picture, "n_frames", 1), path)
        if picture.format == "GIF" and any(frames):
            yield from _gif_frames(picture, data, frames, path)
            return
        for frame in frames:
            if frame != picture.tell():
                picture.seek(frame)
            yield _present_frame(picture, data, path)
