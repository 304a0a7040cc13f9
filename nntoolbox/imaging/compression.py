"""An image to a file of hidden codes, and back.

The file is a .mat file. Format 1 holds:

| variable | content |
|---|---|
| `nntoolbox_image` | the format's number |
| `shape`, `block`, `type` | the image's size, a block's side, and 'uint8', 'uint16' or 'float64' |
| `scale` | the pixel values for which the decoder gives 0 and 1 |
| `codes` | one block a row, in the order of `to_blocks` |
| `weights`, `gain`, `bias`, `transfer` | the decoder: transfer(gain * weights * codes' + bias) |
"""

from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox import matfile
from nntoolbox.engine.parallel import map_parts, single_threaded_blas
from nntoolbox.errors import InvalidValueError, ShapeError, UnsupportedError
from nntoolbox.imaging.coder import (
    OUTPUT_TRANSFERS,
    Decoder,
    Scale,
    encoded,
    require_coder,
    runs,
    trained_net,
    training_sample,
)
from nntoolbox.imaging.image_blocks import block_grid, cut, join
from nntoolbox.imaging.pictures import FilePath, as_pixels, full_scale, write_picture
from nntoolbox.imaging.quality import psnr, snr
from nntoolbox.imaging.stored_pixels import Pixels
from nntoolbox.matfile.paths import as_path
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.net.network import Network, as_network
from nntoolbox.values.arrays import as_count, as_counts, as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import size_text
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

FORMAT = 1
_JPEG_QUALITIES = range(1, 101)
_LONGEST_JPEG_SIDE = 65500


@builtin(effects=["reads", "writes"])
def compress(
    image: Any,
    path: FilePath,
    hidden: int = 16,
    *,
    block: int = 8,
    bits: int = 7,
    trainFcn: Any = "trainscg",
    epochs: int = 10,
    net: Network | None = None,
) -> Struct:
    """report = compress(image, path, hidden): store an image as the hidden outputs of a network.

    `image` is a file, a Pillow image or an array. Each block passes through `hidden` neurons, whose outputs
    are rounded to `bits` bits and saved with the decoder in the .mat file `path`. `net` uses a network that
    you trained on `to_blocks(image) / 255` instead of training one.

    The report has `nominal_ratio` (a block's values over its codes), the file's `bytes`, the real `ratio`,
    `psnr` and `snr`, and `jpeg_bytes` and `jpeg_psnr` for the best JPEG that is no larger (NaN if none is,
    or if JPEG cannot hold the image).

    >>> import tempfile
    >>> ramp = np.add.outer(range(100), range(120)).astype(np.uint8)
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     report = compress(ramp, f"{folder}/ramp.mat", 4)
    >>> report.nominal_ratio, report.psnr > 40
    (16.0, True)
    """
    target = _mat_path(path)
    pixels = as_pixels(image)
    channels = np.atleast_3d(pixels).shape[2]
    if channels > 4:
        raise ShapeError(f"the image is {size_text(pixels.shape)}; its 1 to 4 channels belong on the last axis")
    if not 2 <= (bits := as_count(bits, "bits")) <= 16:
        raise InvalidValueError(f"bits must be from 2 to 16, not {bits}")
    side = as_count(block, "block", 1) if net is None else require_coder(as_network(net, "compress"), channels)
    blocks, scale = cut(pixels, side, side), _scale(pixels, stretches=net is None)
    with single_threaded_blas:  # So that the file does not depend on the number of cores.
        if net is None:
            net = trained_net(training_sample(blocks, scale), as_count(hidden, "hidden", 1), trainFcn, epochs)
        codes, decoder = encoded(net, blocks, scale, bits)
    matfile.save(
        target,
        nntoolbox_image=float(FORMAT),
        shape=np.array([pixels.shape], float),
        block=float(side),
        type=pixels.dtype.name,
        scale=np.array([scale]),
        codes=codes.T,
        **decoder._asdict(),
    )
    rebuilt, size = _rebuilt(codes, decoder, scale, pixels.dtype, pixels.shape, side), target.stat().st_size
    peak = scale.white - scale.black if pixels.dtype.kind == "f" else None
    jpeg_bytes, jpeg_psnr = _jpeg_within(pixels, size)
    return Struct(
        nominal_ratio=len(blocks) / len(codes),
        bytes=size,
        ratio=pixels.nbytes / size,
        psnr=psnr(pixels, rebuilt, peak),
        snr=snr(pixels, rebuilt),
        jpeg_bytes=jpeg_bytes,
        jpeg_psnr=jpeg_psnr,
    )


@builtin(effects=["reads", "writes"])
def decompress(path: FilePath, output: FilePath | None = None) -> Pixels:
    """image = decompress(path), decompress(path, 'rebuilt.png'): the image that `compress` stored.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     report = compress(np.full((2, 3), 7, np.uint8), f"{folder}/flat.mat")
    ...     decompress(f"{folder}/flat.mat")
    array([[7, 7, 7],
           [7, 7, 7]], dtype=uint8)
    """
    source = _mat_path(path)
    stored = matfile.load(source)
    if "nntoolbox_image" not in stored:
        raise InvalidValueError(f"{source} was not written by compress; it holds {', '.join(stored) or 'nothing'}")
    if (version := as_number(stored.nntoolbox_image, "the format")) > FORMAT:
        raise UnsupportedError(f"{source} is in format {version:g}, and this release reads up to {FORMAT}; upgrade it")
    try:
        pixels = _rebuilt(*_contents(stored))
    except (AttributeError, TypeError, ValueError) as error:
        raise InvalidValueError(f"{source} is damaged: {error}") from None
    if output is not None:
        from PIL import Image

        plain = pixels[..., 0] if pixels.shape[2:] == (1,) else pixels
        if plain.ndim == 3 and plain.dtype != np.uint8:
            raise UnsupportedError(f"Pillow writes colour only as uint8, not {plain.dtype}; use the returned array")
        write_picture(Image.fromarray(plain), output)
    return pixels


def _mat_path(name: Any) -> Path:
    # Refusing other endings keeps an image from being overwritten by its own codes.
    if (path := as_path(name, ".mat")).suffix.lower() != ".mat":
        raise InvalidValueError(f"a compressed image is a .mat file, so its name must end in .mat, unlike {path}")
    return path


def _scale(pixels: Pixels, stretches: bool) -> Scale:
    """Deep images seldom fill their type's range, so a new net gets the range that they do fill."""
    low, high = float(pixels.min()), float(pixels.max())
    white = full_scale(pixels.dtype)
    if low >= 0 and high <= white and not (stretches and pixels.dtype == np.uint16):
        return Scale(0.0, white)
    if not stretches:
        raise InvalidValueError(f"with net=, a float image must lie in [0, 1], not [{low:g}, {high:g}]; scale it")
    return Scale(low, high) if high > low else Scale(min(low, 0.0), max(high, 1.0))


def _contents(stored: Struct) -> tuple[Pixels, Decoder, Scale, str, tuple[int, ...], int]:
    shape, side = as_counts(stored.shape, "shape", 1), as_count(stored.block, "block", 1)
    if len(shape) not in (2, 3):
        raise ShapeError(f"its shape is {shape}")
    down, across = block_grid(shape, side, side)
    codes = np.reshape(stored.codes, (down * across, -1)).T
    weights = np.reshape(stored.weights, (-1, len(codes)))
    require_memory(len(weights) * down * across, f"a {size_text(shape)} image", "Check the file.")
    transfer = as_choice(stored.transfer, "transfer", OUTPUT_TRANSFERS)
    decoder = Decoder(weights, as_number(stored.gain, "gain"), np.reshape(stored.bias, (len(weights), 1)), transfer)
    dtype = as_choice(stored.type, "type", ("uint8", "uint16", "float64"))
    return codes, decoder, Scale(*np.ravel(stored.scale).tolist()), dtype, shape, side


def _rebuilt(codes: Pixels, decoder: Decoder, scale: Scale, dtype: Any, shape: tuple[int, ...], side: int) -> Pixels:
    blocks = np.empty((len(decoder.weights), codes.shape[1]), dtype)

    def fill(run: slice) -> None:
        blocks[:, run] = scale.from_unit(decoder.blocks(codes[:, run]), dtype)

    with single_threaded_blas:
        map_parts(fill, runs(codes.shape[1]))
    return join(blocks, shape, side, side)


def _jpeg_within(pixels: Pixels, size: int) -> tuple[float, float]:
    """The bytes and PSNR of the best JPEG of at most `size` bytes."""
    from bisect import bisect_right

    from PIL import Image

    if pixels.dtype != np.uint8 or pixels.shape[2:] not in ((), (3,)) or max(pixels.shape) > _LONGEST_JPEG_SIDE:
        return np.nan, np.nan
    picture, tried = Image.fromarray(pixels), {}

    def bytes_at(quality: int) -> int:
        tried[quality] = BytesIO()
        picture.save(tried[quality], "JPEG", quality=quality)
        return tried[quality].tell()

    quality = bisect_right(_JPEG_QUALITIES, size, key=bytes_at)
    if not quality:
        return np.nan, np.nan
    return tried[quality].tell(), psnr(pixels, np.asarray(Image.open(tried[quality])))
