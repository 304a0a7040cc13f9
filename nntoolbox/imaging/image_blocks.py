"""Square blocks of an image as the columns of a matrix, and back."""

import math
from typing import Any

import numpy as np

from nntoolbox.errors import ShapeError
from nntoolbox.imaging.pictures import as_pixels
from nntoolbox.imaging.stored_pixels import Pixels
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arrays import as_count, as_counts, as_matrix
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import size_text


def block_grid(shape: tuple[int, ...], height: int, width: int) -> tuple[int, int]:
    """How many blocks cover an image, down and across."""
    return -(-shape[0] // height), -(-shape[1] // width)


def cut(pixels: Pixels, height: int, width: int, padding: Any = "edge") -> Pixels:
    """Blocks as columns. Pixels, then channels, within a block, and the blocks themselves, go column by column."""
    down, across = block_grid(pixels.shape, height, width)
    planes = np.atleast_3d(pixels)
    require_memory(down * height * across * width * planes.shape[2] * pixels.itemsize / 4, "the blocks", "Use smaller.")
    planes = np.pad(planes, [(0, down * height - len(planes)), (0, across * width - planes.shape[1]), (0, 0)], padding)
    return planes.reshape(down, height, across, width, -1).transpose(4, 3, 1, 2, 0).reshape(-1, down * across)


def join(blocks: Pixels, shape: tuple[int, ...], height: int, width: int) -> Pixels:
    """The reverse of `cut`."""
    down, across = block_grid(shape, height, width)
    expected = (height * width * math.prod(shape[2:]), down * across)
    if blocks.shape != expected:
        raise ShapeError(
            f"a {size_text(shape)} image in {height}x{width} blocks is a {size_text(expected)} matrix, "
            f"not {size_text(blocks.shape)}"
        )
    planes = blocks.reshape(-1, width, height, across, down).transpose(4, 2, 3, 1, 0)
    return planes.reshape(down * height, across * width, -1)[: shape[0], : shape[1]].reshape(shape).copy()


@builtin
def to_blocks(image: Any, block: int = 8) -> Pixels:
    """P = to_blocks(image, block): one block a column, ordered as by im2col(image, [8 8], 'distinct').

    Blocks that overhang repeat the image's edge. A colour block has its channels one under another.

    >>> to_blocks([[1, 2, 3], [4, 5, 6]], 2).T
    array([[1., 4., 2., 5.],
           [3., 6., 3., 6.]])
    """
    side = as_count(block, "the side of a block", 1)
    return cut(as_pixels(image), side, side)


@builtin
def from_blocks(P: Any, shape: Any) -> Pixels:
    """image = from_blocks(P, image.shape): the reverse of `to_blocks`.

    >>> from_blocks(to_blocks([[1, 2, 3], [4, 5, 6]], 2), (2, 3))
    array([[1., 2., 3.],
           [4., 5., 6.]])
    """
    sizes = as_counts(shape, "the image's shape", 1)
    if len(sizes) not in (2, 3):
        raise ShapeError(f"the image's shape must be (height, width) or (height, width, channels), not {sizes}")
    blocks = P if isinstance(P, np.ndarray) and P.ndim == 2 else as_matrix(P, "P")
    side = max(math.isqrt(len(blocks) // math.prod(sizes[2:])), 1)
    return join(blocks, sizes, side, side)
