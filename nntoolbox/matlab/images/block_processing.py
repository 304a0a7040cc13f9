"""Working on an image block by block, and the cosine transform that is usually applied to blocks."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.imaging.image_blocks import cut, join
from nntoolbox.matlab.images.geometry import padded
from nntoolbox.matlab.images.image_classes import as_image, as_plane, pair, size_pair
from nntoolbox.matlab.language.concatenation import horzcat, vertcat
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arrays import as_count, as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import size_text
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray, as_2d, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct

__all__ = ["blkproc", "blockproc", "col2im", "dct2", "dctmtx", "idct2", "im2col"]

_KINDS = ("sliding", "distinct")


@builtin
def im2col(image: Any, block: Any, kind: Any = "sliding") -> Any:
    """im2col(A, [m n], 'sliding' | 'distinct'): each block as a column. Distinct blocks are padded with 0."""
    array, (height, width) = as_plane(image, "im2col"), size_pair(block)
    if as_choice(kind, "the kind of block", _KINDS) == "distinct":
        return simplify(cut(array, height, width, "constant"))
    if height > array.shape[0] or width > array.shape[1]:
        return np.empty((height * width, 0), array.dtype)
    windows = np.lib.stride_tricks.sliding_window_view(array, (height, width))
    require_memory(windows.size * array.itemsize / 8, "the sliding blocks", "Use 'distinct' or a smaller block.")
    return simplify(np.array(windows.transpose(3, 2, 1, 0), order="C").reshape(height * width, -1))


@builtin
def col2im(columns: Any, block: Any, size: Any, kind: Any = "sliding") -> Any:
    """col2im(B, [m n], [rows columns], 'sliding' | 'distinct'): the reverse of `im2col`."""
    array, (height, width), shape = as_plane(columns, "col2im"), size_pair(block), size_pair(size)
    if as_choice(kind, "the kind of block", _KINDS) == "distinct":
        return simplify(join(array, shape, height, width))
    places = (shape[0] - height + 1, shape[1] - width + 1)
    if min(places) < 1 or array.size != places[0] * places[1]:
        raise ShapeError(f"col2im needs one value for each of the {size_text(places)} sliding blocks, not {array.size}")
    return simplify(array.reshape(places, order="F").copy())


def _each_block(
    array: AnyArray,
    block: tuple[int, int],
    border: Any,
    fills_blocks: bool,
    filling: Any,
    work: Callable[[Any, int, int], Any],
) -> Any:
    """The results of `work(pixels, top, left)`, laid side by side as the blocks were."""
    borders = [as_count(each, "the border") for each in pair(border)]
    spare = [-length % side * fills_blocks for length, side in zip(array.shape, block)]
    framed = padded(array, [(edge, edge + extra) for edge, extra in zip(borders, spare)], filling)
    height, width = (side + 2 * edge for side, edge in zip(block, borders))
    results = [
        [
            work(simplify(framed[top : top + height, left : left + width].copy()), top, left)
            for left in range(0, array.shape[1], block[1])
        ]
        for top in range(0, len(array), block[0])
    ]
    return vertcat(*(horzcat(*row) for row in results))


@builtin(effects=["calls"])
def blkproc(image: Any, block: Any, *more: Any) -> Any:
    """blkproc(A, [m n], [border], fun, p1, ...): fun(block, p1, ...) on each block, padded with 0."""
    has_border = bool(more) and not (isinstance(more[0], str) or callable(more[0]))
    if len(more) <= has_border:
        raise InvalidTypeError("blkproc needs a function, as in blkproc(A, [8 8], @dct2)")
    given, parameters = more[has_border], more[has_border + 1 :]
    if isinstance(given, str) and not given.isidentifier():  # A formula, such as 'P1*x*P2'.
        given = function_named("inline")(given, "x", *(f"P{number + 1}" for number in range(len(parameters))))
    function = function_named(given)

    def work(pixels: Any, top: int, left: int) -> Any:
        return call(function, pixels, *parameters, nargout=1)

    return _each_block(as_plane(image, "blkproc"), size_pair(block), more[0] if has_border else 0, True, 0, work)


@builtin(effects=["calls"])
def blockproc(
    image: Any,
    block: Any,
    function: Any,
    *,
    BorderSize: Any = 0,
    TrimBorder: Any = True,
    PadPartialBlocks: Any = False,
    PadMethod: Any = 0,
    UseParallel: Any = False,
    DisplayWaitbar: Any = False,
) -> Any:
    """blockproc(A, [m n], fun): fun(s) on each block, which is s.data.

    Options
    -------
    'BorderSize', 'TrimBorder', 'PadPartialBlocks', 'PadMethod'. 'UseParallel' and 'DisplayWaitbar' change nothing.
    """
    array = as_image(image, "blockproc")
    down, across = (as_count(each, "BorderSize") for each in pair(BorderSize))
    trims = as_number(TrimBorder, "TrimBorder")

    def work(pixels: Any, top: int, left: int) -> Any:
        rows, columns = as_2d(pixels).shape[:2]
        facts = Struct(
            border=np.array([[down, across]], float),
            blockSize=np.array([[rows - 2 * down, columns - 2 * across]], float),
            data=pixels,
            imageSize=np.array([array.shape[:2]], float),
            location=np.array([[top + 1, left + 1]], float),
        )
        result = call(function_named(function), facts, nargout=1)
        return simplify(as_2d(result)[down : -down or None, across : -across or None]) if trims else result

    filling = as_choice(PadMethod, "PadMethod", ("replicate", "symmetric")) if isinstance(PadMethod, str) else PadMethod
    fills_blocks = bool(as_number(PadPartialBlocks, "PadPartialBlocks"))
    return _each_block(array, size_pair(block), BorderSize, fills_blocks, filling, work)


def _cosine_transform(name: str, image: Any, sizes: tuple[Any, ...], kind: int) -> Any:
    from scipy.fft import dctn

    array = as_plane(image, name)
    shape = size_pair(horzcat(*sizes)) if sizes else array.shape
    require_memory(shape[0] * shape[1], name, "Check the size.")
    return simplify(dctn(array if array.dtype.kind == "f" else array.astype(float), kind, shape, norm="ortho"))


@builtin
def dct2(image: Any, *sizes: Any) -> Any:
    """dct2(A), dct2(A, m, n): the 2-D discrete cosine transform."""
    return _cosine_transform("dct2", image, sizes, 2)


@builtin
def idct2(coefficients: Any, *sizes: Any) -> Any:
    """idct2(B), idct2(B, m, n): the reverse of `dct2`."""
    return _cosine_transform("idct2", coefficients, sizes, 3)


@builtin
def dctmtx(size: Any) -> Any:
    """dctmtx(n): the matrix D for which dct2(A) is D*A*D'."""
    from scipy.fft import dct

    count = as_count(size, "the size", 1)
    require_memory(2 * count**2, "dctmtx", "Check the size.")
    return simplify(dct(np.eye(count), axis=0, norm="ortho"))
