"""`save -append`: the variables that stay are copied byte for byte, and never decoded."""

import struct
from pathlib import Path

from nntoolbox.matfile.directory import HEADER_BYTES, NATIVE_ORDER, Directory, read_directory

_OFFSET_PLACE = 116  # Where the header says at which byte the class objects' shared data starts.
_CHUNK_BYTES = 1 << 24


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
            target.seek(_OFFSET_PLACE)
            target.write(struct.pack("=Q", offset))
