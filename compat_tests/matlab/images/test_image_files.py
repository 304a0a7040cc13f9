"""Image files give back the pixels that they store."""

import struct
import sys
from pathlib import Path

import numpy as np
import pytest
import tifffile
from numpy.testing import assert_array_equal
from PIL import Image

from nntoolbox import matlab as m
from nntoolbox.errors import NNToolboxError
from nntoolbox.imaging import read_image

DEEP = np.array([[[1000, 200, 65535], [1, 257, 40000]]], np.uint16)
PALETTE = np.array([[1, 0, 0], [0, 1, 0], [0, 1, 0], [0, 0, 1.0]])


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["a.png", "a.tif"])
def test_16_bit_colour(name):
    m.imwrite(DEEP, name)
    assert_array_equal(m.imread(name), DEEP, strict=True)
    assert m.imfinfo(name).BitDepth == 48


@pytest.mark.parametrize("pixels", [DEEP, DEEP[..., 0]])
def test_16_bit_alpha(pixels):
    m.imwrite(pixels, "a.png", "Alpha", DEEP[..., 1])
    read, _, alpha = m.imread("a.png", nargout=3)
    assert_array_equal(read, pixels, strict=True)
    assert_array_equal(alpha, DEEP[..., 1], strict=True)


def test_16_bit_colour_is_refused_where_it_would_be_cut():
    Path("a.ppm").write_bytes(b"P6 2 1 65535\n" + DEEP.astype(">u2").tobytes())
    with pytest.raises(NNToolboxError, match="16-bit"):
        m.imread("a.ppm")


@pytest.mark.parametrize("dtype", ["u4", "i4", "i2", "i1", "f4", "f8"])
@pytest.mark.parametrize("layout", [{"compression": "lzw"}, {"byteorder": ">"}])
def test_a_tiff_keeps_its_class(dtype, layout):
    limits = np.finfo(dtype) if dtype[0] == "f" else np.iinfo(dtype)
    pixels = np.array([[limits.min, 1, limits.max]], dtype)
    tifffile.imwrite("a.tif", pixels, **layout)
    assert_array_equal(m.imread("a.tif"), pixels, strict=True)


def test_a_tiff_of_planes_and_one_of_large_numbers():
    tifffile.imwrite("a.tif", np.moveaxis(DEEP, 2, 0), photometric="rgb", planarconfig="separate")
    assert_array_equal(m.imread("a.tif"), DEEP)
    tifffile.imwrite("a.tif", np.array([[1, 3e9]], np.uint32))
    assert read_image("a.tif").tolist() == [[1, 3e9]]


@pytest.mark.parametrize("orientation", range(2, 9))
def test_a_tiff_is_not_turned(orientation):
    pixels = np.arange(6, dtype=np.uint8).reshape(2, 3)
    Image.fromarray(pixels).save("a.tif", tiffinfo={274: orientation})
    assert_array_equal(m.imread("a.tif"), pixels)


@pytest.mark.parametrize(("bits", "row"), [(1, b"\x60\0\0\0"), (4, b"\x01\x10\0\0"), (8, b"\0\1\1\0")])
def test_a_black_and_white_bitmap(bits, row):
    header = struct.pack("<2sI4xI3i2H6I", b"BM", 66, 62, 40, 4, 1, 1, bits, 0, 4, 0, 0, 2, 0)
    Path("a.bmp").write_bytes(header + b"\0\0\0\0\xff\xff\xff\0" + row)
    pixels, colours = m.imread("a.bmp", nargout=2)
    assert_array_equal(pixels, np.array([[0, 1, 1, 0]], bool if bits == 1 else np.uint8), strict=True)
    assert colours.tolist() == [[0, 0, 0], [1, 1, 1]]
    assert read_image("a.bmp").tolist() == [[0, 255, 255, 0]]


@pytest.mark.parametrize("name", ["a.gif", "a.tif"])
def test_frames_keep_their_indices(name):
    frames = np.array([[[0, 1, 2]], [[3, 2, 1]], [[2, 2, 0]]], np.uint8)
    for frame in frames:
        m.imwrite(frame, PALETTE, name, "WriteMode", "append")
    pixels, colours = m.imread(name, 2, nargout=2)
    assert_array_equal(pixels, frames[1], strict=True)
    assert_array_equal(colours[:4], PALETTE)
    assert_array_equal(m.imread(name, "Frames", "all")[0, :, 0].T, frames[:, 0])
    assert len(m.imfinfo(name)) == 3
    with pytest.raises(NNToolboxError, match="no frame 4"):
        m.imread(name, 4)


def test_a_gif_frame_with_its_own_colours():
    m.imwrite(np.uint8([[0, 1]]), PALETTE, "a.gif", "LoopCount", np.inf, "DelayTime", 0.2)
    m.imwrite(np.uint8([[1, 0]]), [[0, 0, 0], [1, 1, 0]], "a.gif", "gif", "WriteMode", "append")
    pixels, colours = m.imread("a.gif", 2, nargout=2)
    assert (pixels.tolist(), colours.tolist()) == ([[1, 0]], [[0, 0, 0], [1, 1, 0]])
    with Image.open("a.gif") as picture:
        assert (picture.info["loop"], picture.info["duration"]) == (0, 200)


def test_an_option_of_another_format_is_refused():
    with pytest.raises(NNToolboxError, match="Quality"):
        m.imwrite([[0.5]], "a.bmp", "Quality", 50)


@pytest.mark.parametrize("compression", ["none", "lzw", "deflate", "packbits"])
def test_ordinary_images_need_no_extra(monkeypatch, compression):
    colour, colormap = (DEEP >> 8).astype(np.uint8), np.array([[0, 0, 0], [1, 0.2, 0], [1, 1, 1]])
    indices = colour[..., 0] % 3
    with monkeypatch.context() as plain:
        for name in ("tifffile", "imagecodecs"):
            plain.setitem(sys.modules, name, None)
        for pixels in (colour, indices, indices > 0):
            m.imwrite(pixels, "a.tif", WriteMode="append", Compression=compression)
        m.imwrite(indices, colormap, "a.tif", WriteMode="append", Compression=compression)
        for page, pixels in enumerate((colour, indices, indices > 0, indices), 1):
            assert_array_equal(m.imread("a.tif", page), pixels, strict=True)
        assert_array_equal(m.imread("a.tif", 4, nargout=2)[1][:3], colormap)
        for pixels in (indices, 2 - indices):
            m.imwrite(pixels, colormap, "a.gif", WriteMode="append")
        assert_array_equal(m.imread("a.gif", 2), 2 - indices)
        with pytest.raises(ImportError, match="tifffile"):
            m.imwrite(DEEP, "deep.tif")
    assert_array_equal(tifffile.imread("a.tif", key=0), colour)
