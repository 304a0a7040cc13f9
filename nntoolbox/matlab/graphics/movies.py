"""VideoWriter: frames kept as an animated GIF, which needs no video codec."""

from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, UnsupportedError
from nntoolbox.matlab.files.file_names import destination
from nntoolbox.runtime.advice import advise
from nntoolbox.runtime.saving import replacing
from nntoolbox.values.arguments import as_text
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.formats import describe
from nntoolbox.values.model import as_2d
from nntoolbox.values.protocol import Value
from nntoolbox.values.struct import Struct
from nntoolbox.values.struct_array import StructArray

__all__ = ["VideoWriter", "open_", "writeVideo"]


@builtin(effects=["figures", "writes"])
class VideoWriter(Value):
    """v = VideoWriter(file, profile): a film for open, writeVideo and close. It is saved as an animated GIF.

    FrameRate can be set. The profile and Quality change nothing.
    """

    matlab_class = "VideoWriter"
    matlab_properties = ("Filename", "FrameRate", "Quality", "FrameCount", "open", "writeVideo", "close")
    FrameRate, Quality = 30.0, 75.0

    def __init__(self, file: Any, profile: Any = "") -> None:
        self.Filename = as_text(file, "the file's name") + ".gif"
        self.path, self.frames = destination(Path(self.Filename)), list[BytesIO]()

    FrameCount = property(lambda self: len(self.frames))

    def open(self) -> None:
        advise(f"videos cannot be written, so an animated picture is saved instead, as {self.Filename}")
        self.frames = []

    def writeVideo(self, frames: Any) -> None:
        from PIL import Image

        for frame in frames if isinstance(frames, StructArray) else [frames]:
            pixels = as_2d(frame["cdata"] if isinstance(frame, Struct) else frame)
            pixels = pixels if pixels.dtype == np.uint8 else (255 * pixels.clip(0, 1)).round().astype(np.uint8)
            self.frames.append(BytesIO())  # Compressed, so that a long film fits in memory.
            Image.fromarray(pixels).save(self.frames[-1], "png", compress_level=1)

    def close(self) -> None:
        from PIL import Image

        if not (rate := as_number(self.FrameRate, "FrameRate")) > 0:
            raise InvalidValueError(f"FrameRate must be above 0, not {rate:g}")
        if self.frames:
            pictures = map(Image.open, self.frames)
            with replacing(self.path) as scratch:
                next(pictures).save(scratch, "gif", save_all=True, append_images=pictures, duration=1000 / rate, loop=0)


@builtin(effects=["figures", "writes"])
def open_(writer: Any) -> None:
    """open(v): start a VideoWriter's film."""
    if not isinstance(writer, VideoWriter):
        raise UnsupportedError("open takes only a VideoWriter here; read a file with load, readtable or fopen")
    writer.open()


@builtin(effects=["figures", "writes"])
def writeVideo(writer: Any, frames: Any) -> None:
    """writeVideo(v, frame): add an image, or what getframe gave, to a VideoWriter's film."""
    if not isinstance(writer, VideoWriter):
        raise InvalidTypeError(f"writeVideo takes a VideoWriter, not {describe(writer)}")
    writer.writeVideo(frames)
