"""`save -append`: the variables that stay are copied byte for byte, and never decoded."""

import struct
import zlib
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from nntoolbox.matfile.directory import HEADER_BYTES, NATIVE_ORDER, UNPACKED_LIMIT, Directory, read_directory

_OFFSET_PLACE = 116  # Where the header says at which byte the class objects' shared data starts.
_TAG_BYTES, _CHUNK_BYTES = 8, 1 << 24
# mat-io misreads SciPy's text unless it is ASCII, so a file that may have both writers' variables says so.
_MIXED_MARK = b" nntoolbox -append"
_OBJECT_SIGNATURE = b"\1\0\4\0MCOS"


def can_be_extended(directory: Directory) -> bool:
    return directory.version == 5 and directory.byte_order == NATIVE_ORDER


def put_in_front(old: Path, kept: Directory, scratch: Path) -> None:
    """Put the variables of `old` that `scratch` lacks before its own. At most one of the two has class objects."""
    added, new_bytes = read_directory(scratch), memoryview(scratch.read_bytes())
    with old.open("rb") as source, scratch.open("wb") as target:

        def copy(span: range) -> None:
            source.seek(span.start)
            for start in span[::_CHUNK_BYTES]:
                target.write(source.read(min(_CHUNK_BYTES, span.stop - start)))

        copy(range(HEADER_BYTES))  # Its date gives a net that MATLAB saved its era.
        for name in kept.names:
            if name not in added.spans:
                copy(kept.spans[name])
        shared = added.spans.get("", range(len(new_bytes), len(new_bytes)))
        target.write(new_bytes[HEADER_BYTES : shared.start])
        offset = target.tell()
        target.write(new_bytes[shared.start :])
        copy(kept.spans.get("", range(0)))
        if target.tell() > offset:
            target.seek(_OFFSET_PLACE - len(_MIXED_MARK))
            target.write(_MIXED_MARK + struct.pack("=Q", offset))


def names_for_matio(path: Path, directory: Directory, names: list[str]) -> list[str]:
    """In a file with class objects that is all of them, unless it was appended to: then, those that hold one."""
    if not directory.header.endswith(_MIXED_MARK.decode()):
        return names
    with path.open("rb") as file:
        return [name for name in names if _holds_object(file, directory.spans[name])]


def _holds_object(file: BinaryIO, span: range) -> bool:
    file.seek(span.start + _TAG_BYTES)
    content = file.read(len(span) - _TAG_BYTES)
    with suppress(zlib.error):  # It is not compressed, or is damaged.
        content = zlib.decompressobj().decompress(content, UNPACKED_LIMIT)
    return _OBJECT_SIGNATURE in content
