import numpy as np
import pytest
import scipy.io
import scipy.signal
from PIL import Image

import nntoolbox as nn
from compat_tests.support import PROJECT, names_in
from nntoolbox import matlab as m
from nntoolbox.porting import run_script, run_text
from nntoolbox.values.model import as_2d

STORED = PROJECT / "compat_tests/stored_images"
GREY = np.random.default_rng(0).integers(0, 256, (12, 10), np.uint8)


def test_results_equal_those_of_octaves_image_package():
    recorded = {
        name: value
        for name, value in scipy.io.loadmat(STORED / "builtins.mat", mat_dtype=True).items()
        if name[0] != "_"
    }
    ours = {name: as_2d(value) for name, value in run_script(STORED / "builtins.m").items()}
    assert ours.keys() == recorded.keys()
    wrong = [
        name
        for name, value in recorded.items()
        if (ours[name].shape, ours[name].dtype) != (value.shape, value.dtype)
        or not np.allclose(ours[name], value, rtol=0, atol=1e-7 if value.dtype == np.float32 else 1e-10)
    ]
    assert wrong == []


@pytest.mark.parametrize("pixels", [GREY, GREY > 99, GREY * np.uint16(200), np.dstack([GREY, ~GREY, GREY // 2])])
@pytest.mark.parametrize("ending", ["png", "tif"])
def test_files_keep_their_class(tmp_path, monkeypatch, pixels, ending):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "图片").mkdir()
    m.imwrite(pixels, f"图片\\Lena.{ending}")
    for read in (m.imread(f"图片\\LENA.{ending.upper()}"), m.imread("图片/lena", ending)):
        assert read.dtype == pixels.dtype
        assert np.array_equal(read + 0.0, pixels)
    info = m.imfinfo(f"图片/lena.{ending}")
    assert (info.Height, info.Width, info.Format) == (12, 10, ending)


def test_palettes_alpha_and_doubles(tmp_path):
    m.imwrite([[1, 2, 3]], [[1, 0, 0], [0, 1, 0], [0, 0, 1]], tmp_path / "a.png")
    [indices, colours] = m.imread(tmp_path / "a.png")
    assert indices.tolist() == [[0, 1, 2]]
    assert np.array_equal(m.ind2rgb(indices, colours)[0], np.eye(3))
    m.imwrite([[-1, 0.5, 2]], tmp_path / "b.png", "Alpha", [[0, 1, 1]])
    [grey, colours, alpha] = m.imread(tmp_path / "b.png")
    assert (grey.tolist(), colours.size, alpha.tolist()) == ([[0, 128, 255]], 0, [[0, 255, 255]])
    with pytest.raises(nn.NNToolboxError, match="cannot be written"):
        m.imwrite(GREY, tmp_path / "b.png", "jpg", "Alpha", GREY)
    assert Image.open(tmp_path / "b.png").size == (3, 1)


def test_blocks_of_the_cosine_transform():
    found = run_text(
        "A = reshape(1:96, 12, 8) .^ 0.5; D = dctmtx(4); a = blkproc(A, [4 4], 'dct2');"
        "b = blkproc(A, [4 4], 'P1*x*P2', D, D'); c = blockproc(A, [4 4], @(s) D * s.data * D');"
        "back = blkproc(a, [4 4], @idct2); sums = blockproc(ones(5), [3 3], @(s) sum(s.data(:)));"
        "same = blockproc(A, [5 3], @(s) s.data, 'BorderSize', [1 2]);"
    )
    assert found.a[0, 0] == pytest.approx(found.A[:4, :4].sum() / 4)
    for first, second in (("a", "b"), ("a", "c"), ("A", "back"), ("A", "same")):
        assert np.allclose(found[first], found[second])
    assert found.sums.tolist() == [[9, 6], [6, 4]]


@pytest.mark.parametrize("method", ["nearest", "bilinear", "bicubic"])
def test_rotation_is_anticlockwise(method):
    square = GREY[:10] / 255
    assert np.allclose(m.imrotate(square, 90 + 1e-9, method, "crop"), np.rot90(square), atol=1e-8)
    assert m.imrotate(GREY, 45, method).shape == (16, 16)


@pytest.mark.parametrize("method", ["sobel", "prewitt", "roberts", "log", "canny"])
def test_edges_follow_the_rim_of_a_disk(method):
    radius = np.hypot(*np.mgrid[-30:31, -30:31])
    found = m.edge((radius < 18) + 0.0, method)
    assert np.abs(radius[found] - 18).max() < 1.5
    assert found.sum() > 80
    assert not m.edge(np.full((9, 9), 0.3), method).any()


@pytest.mark.parametrize("method", ["bilinear", "bicubic", "lanczos3"])
def test_shrinking_is_antialiased_as_pillow_does_it_away_from_the_rim(method):
    image = np.random.default_rng(0).random((90, 70), np.float32)
    expected = np.asarray(Image.fromarray(image).resize((21, 40), Image.Resampling[method.upper().rstrip("3")]))
    assert np.allclose(m.imresize(image, [40, 21], method)[3:-3, 3:-3], expected[3:-3, 3:-3], atol=1e-6)


@pytest.mark.parametrize("shape", [(2, 3), (3, 4), (1, 1)])
def test_a_full_filter_is_a_convolution(shape):
    kernel = np.random.default_rng(0).random(shape)
    assert np.allclose(m.imfilter(GREY / 1, kernel, "conv", "full"), scipy.signal.convolve2d(GREY, kernel))


def test_equalising_spreads_the_levels_evenly():
    dull = np.repeat(np.arange(100, 132, dtype=np.uint8), 4).reshape(8, 16)
    levels, counts = np.unique(m.histeq(dull, 4), return_counts=True)
    assert (levels.tolist(), counts.tolist()) == ([0, 85, 170, 255], [32] * 4)


def test_noise_has_the_stated_size():
    flat = np.full((100, 100), 0.5)
    assert m.imnoise(flat, "gaussian", 0.1, 0.004).mean() == pytest.approx(0.6, abs=0.003)
    assert m.imnoise(flat, "speckle", 0.04).var() == pytest.approx(0.01, rel=0.05)
    assert np.unique(m.imnoise(flat, "salt & pepper", 0.2), return_counts=True)[1] == pytest.approx(
        [1e3, 8e3, 1e3], 0.1
    )


def test_a_disk_is_an_octagon_and_likeness_is_at_most_1():
    assert [m.getnhood(m.strel("disk", radius)).sum() for radius in (1, 2, 3, 4, 5, 10)] == [5, 13, 25, 37, 69, 321]
    assert m.ssim(GREY, GREY) == pytest.approx(1)
    assert 0 < m.ssim(m.imgaussfilt(GREY, 1), GREY) < 0.9


@pytest.mark.parametrize("name", [name for name in names_in("images") if name != "imwrite"])
def test_wrong_arguments_give_our_errors(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    firsts = [GREY, GREY > 99, np.empty((0, 0)), 3.0, "text", np.dstack([GREY] * 3), np.full((3, 3), np.nan)]
    seconds = [(), (2.0,), ([2, 2],), (-1.0,), (np.nan,), ("word",), (GREY,), (np.empty((0, 0)),), ([2, 2], [5, 5])]
    for first, second in ((first, second) for first in firsts for second in seconds):
        before = np.copy(first)
        try:
            result = getattr(m, name)(first, *second)
        except nn.NNToolboxError:
            continue
        except TypeError as error:
            assert "positional argument" in str(error)
            continue
        assert not np.shares_memory(as_2d(result), first)
        np.testing.assert_array_equal(first, before)


def test_grey_levels_and_thresholds():
    assert m.im2gray(np.uint8([[[255, 0, 0], [0, 0, 255]]])).tolist() == [[76, 29]]
    assert np.array_equal(m.im2gray(GREY), GREY)
    levels = np.uint8([[10, 20, 200, 220]])
    assert m.imbinarize(levels).tolist() == [[False, False, True, True]]
    assert m.imbinarize(levels, 0.8).tolist() == [[False, False, False, True]]


@pytest.mark.parametrize("dtype", [bool, np.uint8, float])
def test_any_element_gives_the_extremes_under_it(dtype):
    from scipy import ndimage

    random = np.random.default_rng(0)
    image = (random.integers(0, 200, (23, 31)) * (random.random((23, 31)) < 0.05)).astype(dtype)
    for element in (m.getnhood(m.strel("disk", 6)), random.random((5, 7)) < 0.6, np.ones((41, 3), bool)):
        expected = ndimage.maximum_filter(image, footprint=np.flip(element), mode="constant")
        assert np.array_equal(m.imdilate(image, element), expected)


@pytest.mark.parametrize("scale", [1, 1e-20, 1 - 2j])
@pytest.mark.parametrize("is_product", [True, False])
def test_large_tiny_and_complex_kernels(scale, is_product):
    draw = np.random.default_rng(0).random
    image, kernel = draw((12, 10)), scale * (draw((9, 1)) * draw((1, 7)) if is_product else draw((9, 7)))
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(image, [(4, 4), (3, 3)]), kernel.shape)
    expected = (windows * kernel).sum((2, 3))
    np.testing.assert_allclose(m.imfilter(image, kernel), expected, rtol=1e-13)
    np.testing.assert_allclose(m.filter2(kernel, image), expected, rtol=1e-13)
