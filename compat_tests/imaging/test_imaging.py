import numpy as np
import pytest
from PIL import Image

import nntoolbox as nn
from compat_tests.support import PROJECT
from nntoolbox.imaging import compress, decompress, from_blocks, psnr, read_image, snr, to_blocks

CAMERA = PROJECT / "demos/data/camera.png"
STORED = PROJECT / "compat_tests/stored_images"


def colours(height=37, width=53):
    y, x = np.mgrid[:height, :width]
    return np.dstack([4 * x, 6 * y, 128 + 100 * np.sin(x / 9 + y / 7)]).astype(np.uint8)


@pytest.mark.parametrize("shape", [(16, 24), (1, 1), (9, 17), (5, 3, 3), (20, 9, 4), (7, 7, 1)])
@pytest.mark.parametrize("block", [1, 4, 8])
def test_blocks_and_back(shape, block):
    image = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    rebuilt = from_blocks(to_blocks(image, block), shape)
    assert rebuilt.dtype == np.uint8
    assert np.array_equal(rebuilt, image)


def test_blocks_go_column_by_column():
    image = np.arange(16.0).reshape(4, 4, order="F")
    assert to_blocks(image, 2).T.tolist() == [[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15]]


def test_decibels_do_not_wrap_around_in_uint8():
    original, rebuilt = np.full((4, 4), 100, np.uint8), np.full((4, 4), 120, np.uint8)
    assert psnr(original, rebuilt) == pytest.approx(20 * np.log10(255 / 20))
    assert snr(original, rebuilt) == pytest.approx(20 * np.log10(5))
    assert psnr(original, original) == np.inf
    with pytest.raises(nn.NNToolboxError, match="peak=255"):
        psnr(original.astype(float), rebuilt)


@pytest.mark.parametrize(
    ("mode", "ending", "channels"),
    [("1", "png", 1), ("L", "bmp", 1), ("LA", "png", 2), ("P", "gif", 3), ("RGB", "jpg", 3), ("RGBA", "png", 4),
     ("CMYK", "tif", 3), ("YCbCr", "tif", 3), ("LAB", "tif", 3), ("PA", "tif", 4), ("RGB", "webp", 3)],
)  # fmt: skip
def test_every_mode_comes_back_from_the_file_alone(tmp_path, mode, ending, channels):
    source = tmp_path / f"图像.{ending}"
    # Pillow 12.0 and older cannot read an uncompressed YCbCr TIFF.
    Image.fromarray(colours()).convert(mode).save(source, compression="tiff_lzw" if mode == "YCbCr" else None)
    original = read_image(source)
    assert read_image(source, grey=True).shape == (37, 53)
    report = compress(source, tmp_path / "压缩.mat", 40, epochs=3)
    source.unlink()
    rebuilt = decompress(tmp_path / "压缩.mat", tmp_path / "out.png")
    assert np.atleast_3d(rebuilt).shape == (37, 53, channels)
    assert psnr(original, rebuilt) == report.psnr > 33
    assert report.bytes == (tmp_path / "压缩.mat").stat().st_size
    assert np.array_equal(read_image(tmp_path / "out.png"), rebuilt)


@pytest.mark.parametrize(("dtype", "offset"), [(np.uint16, 30000), (">u2", 300), (np.float32, -50), (np.int32, 10**6)])
def test_deep_images_keep_their_depth(tmp_path, dtype, offset):
    pixels = (colours()[..., 2] * 3.0 + offset).astype(dtype)
    Image.fromarray(pixels).save(tmp_path / "deep.tif")
    compress(tmp_path / "deep.tif", tmp_path / "deep.mat", bits=12)
    assert np.abs(decompress(tmp_path / "deep.mat") - pixels.astype(float)).max() < 8


def test_a_photograph_is_turned_upright(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(colours()).save(tmp_path / "turned.png", exif=exif)
    assert np.array_equal(read_image(tmp_path / "turned.png"), np.rot90(colours(), -1))


@pytest.mark.parametrize("image", [np.uint8([[9]]), np.zeros((20, 3)), np.full((9, 9), 700, np.uint16), [[5.0, 5.0]]])
def test_flat_images_come_back_exactly(tmp_path, image):
    compress(image, tmp_path / "flat.mat")
    assert np.allclose(decompress(tmp_path / "flat.mat"), image, atol=1e-12)


def test_the_report_is_honest_and_the_stream_is_untouched(tmp_path):
    small, large = (compress(CAMERA, tmp_path / f"{hidden}.mat", hidden) for hidden in (4, 16))
    assert (small.nominal_ratio, large.nominal_ratio) == (16, 4)
    assert small.bytes < large.bytes == 256**2 / large.ratio
    assert 24 < small.psnr < large.psnr
    assert 0.9 * large.bytes < large.jpeg_bytes <= large.bytes
    assert round(nn.rand(), 4) == 0.8147


def test_a_users_net_loses_little_to_rounding(tmp_path):
    P = to_blocks(read_image(CAMERA), 4) / 255
    net = nn.newff(nn.minmax(P), [4, 16], ["tansig", "logsig"], "trainscg")
    net.trainParam = {"epochs": 60, "show": np.nan}
    net = nn.train(net, P, P)
    assert compress(CAMERA, tmp_path / "own.mat", net=net, bits=8).psnr == pytest.approx(psnr(P, net(P)), abs=0.1)
    with pytest.raises(nn.NNToolboxError, match="3 channel"):
        compress(colours(), tmp_path / "own.mat", net=net)


def test_format_1_keeps_opening():
    assert np.array_equal(decompress(STORED / "format_1.mat"), read_image(STORED / "format_1.png"))


def test_bad_files_and_arguments_are_explained(tmp_path):
    (tmp_path / "cut.png").write_bytes(CAMERA.read_bytes()[:3000])
    stored = nn.load(STORED / "format_1.mat")
    nn.save(tmp_path / "other.mat", x=1.0)
    nn.save(tmp_path / "later.mat", **{**stored, "nntoolbox_image": 2.0})
    nn.save(tmp_path / "huge.mat", **{**stored, "shape": np.array([[1e6, 1e6]])})
    for call, message in [
        (lambda: read_image(tmp_path / "none.png"), "No such file"),
        (lambda: read_image(tmp_path / "cut.png"), "truncated"),
        (lambda: compress(CAMERA, tmp_path / "cut.png"), r"end in \.mat"),
        (lambda: compress(CAMERA, tmp_path / "a.mat", 65), "at most 64"),
        (lambda: compress(np.zeros((3, 40, 40)), tmp_path / "a.mat"), "last axis"),
        (lambda: compress([[np.nan]], tmp_path / "a.mat"), "NaN"),
        (lambda: decompress(tmp_path / "other.mat"), "not written by compress"),
        (lambda: decompress(tmp_path / "later.mat"), "format 2"),
        (lambda: decompress(tmp_path / "huge.mat"), "damaged"),
        (lambda: decompress(STORED / "format_1.mat", tmp_path / "out.doc"), "image format"),
        (lambda: from_blocks(np.zeros((64, 3)), (16, 16)), "64x4"),
    ]:
        with pytest.raises(nn.NNToolboxError, match=message):
            call()
