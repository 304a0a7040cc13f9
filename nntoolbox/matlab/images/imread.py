"""imread and imfinfo."""

from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, UnsupportedError
from nntoolbox.imaging.stored_pixels import Stored, stored_frames
from nntoolbox.matlab.containers.structs import structs_of
from nntoolbox.matlab.files.file_names import resolve
from nntoolbox.values.arrays import as_counts
from nntoolbox.values.builtin import builtin
from nntoolbox.values.model import simplify
from nntoolbox.values.options import as_choice

__all__ = ["imfinfo", "imread"]


def _source(name: Any, kind: Any) -> Path:
    return resolve(name, f".{kind}") if isinstance(kind, str) else resolve(name)


def _frames(wanted: Any) -> list[int] | None:
    if isinstance(wanted, str):
        as_choice(wanted, "Frames", ["all"])
        return None
    frames = [each - 1 for each in as_counts(wanted, "the frame", 1)]
    if not frames:
        raise InvalidValueError("imread needs at least one frame number")
    return frames


def _stacked(frames: list[Stored], path: Path) -> Stored:
    first = frames[0]
    maps: list[Any] = [each.colormap for each in frames]
    if len({each.pixels.shape for each in frames}) > 1 or not all(np.array_equal(each, maps[0]) for each in maps):
        raise UnsupportedError(f"the frames of {path.name} differ in size or in their maps; read them one at a time")
    return Stored(np.stack([np.atleast_3d(each.pixels) for each in frames], 3), first.format, first.colormap)


@builtin(outputs="several", effects=["reads"])
def imread(name: Any, kind: Any = None, frame: Any = None, *, Frames: Any = None, Index: Any = None) -> tuple[Any, ...]:
    """[A, map, alpha] = imread(file), imread(file, format), imread(file, frame): the pixels as they are stored.

    'Frames' or 'Index' also choose the frame. Several, or 'all', lie along the fourth dimension.
    """
    path = _source(name, kind)
    wanted = [each for each in (None if isinstance(kind, str) else kind, frame, Frames, Index) if each is not None]
    frames = list(stored_frames(path, _frames(wanted[-1] if wanted else 1)))
    pixels, _, colormap, alpha = frames[0] if len(frames) == 1 else _stacked(frames, path)
    return tuple(np.empty((0, 0)) if each is None else simplify(each) for each in (pixels, colormap, alpha))


@builtin(effects=["reads"])
def imfinfo(name: Any, kind: Any = None) -> Any:
    """imfinfo(file), imfinfo(file, format): for each frame, the format, width, height, depth and kind of colour."""
    path, rows = _source(name, kind), []
    for pixels, short_name, colormap, _ in stored_frames(path, None):
        height, width, channels = np.atleast_3d(pixels).shape
        depth = 1 if pixels.dtype == bool else 8 * pixels.itemsize * channels
        colour = "indexed" if colormap is not None else "truecolor" if channels > 2 else "grayscale"
        rows.append(
            [str(path), float(path.stat().st_size), short_name, float(width), float(height), float(depth), colour]
        )
    return structs_of(
        ["Filename", "FileSize", "Format", "Width", "Height", "BitDepth", "ColorType"], rows, (len(rows), 1)
    )
