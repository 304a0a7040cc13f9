"""Compressing a photograph, and the image builtins that scripts call in loops."""

import tempfile
from functools import cache, partial
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.timing import Case
from nntoolbox.imaging import compress, decompress, read_image
from nntoolbox.matlab import fspecial, imfilter, imresize, medfilt2

CAMERA = Path(__file__).parents[2] / "demos/data/camera.png"


@cache
def scratch():
    return tempfile.TemporaryDirectory()


def photograph(tiles, colour=False):
    grey = np.tile(read_image(CAMERA), (tiles, tiles))
    return np.dstack([grey, np.roll(grey, 3), grey.T]) if colour else grey


def compressing(tiles, colour):
    return partial(compress, photograph(tiles, colour), Path(scratch().name, "image.mat"))


def decompressing(tiles, colour):
    compressing(tiles, colour)()
    return partial(decompress, Path(scratch().name, "image.mat"))


def pillow_resizing(tiles):
    image = photograph(tiles)
    return lambda: np.asarray(Image.fromarray(image).resize((64 * tiles, 64 * tiles), Image.Resampling.BICUBIC))


def applying(function, tiles, *arguments):
    return partial(function, photograph(tiles), *arguments)


def cases():
    for tiles, colour in ((1, False), (8, True)):
        size = f"{256 * tiles}² {'colour' if colour else 'grey'}"
        yield Case(f"compress {size}", partial(compressing, tiles, colour))
        yield Case(f"decompress {size}", partial(decompressing, tiles, colour))
    for tiles in (1, 8):
        size = f"{256 * tiles}²"
        peers = {"Pillow": partial(pillow_resizing, tiles)}
        yield Case(f"imresize {size} by 0.25", partial(applying, imresize, tiles, 0.25), peers)
        yield Case(f"imfilter {size}, 5x5", partial(applying, imfilter, tiles, fspecial("gaussian", 5, 1)))
        yield Case(f"medfilt2 {size}", partial(applying, medfilt2, tiles))
