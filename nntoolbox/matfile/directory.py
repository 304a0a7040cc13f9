"""What a .mat file holds and how large it will be, found before anything is unpacked."""

import math
import struct
import sys
import zlib
from collections.abc import Collection, Iterator, Mapping
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from nntoolbox.errors import TooLargeError
from nntoolbox.matfile.problems import MatFileError
from nntoolbox.runtime.extras import import_extra

UNPACKED_LIMIT = 4 * 2**30
HEADER_BYTES, _PEEK_BYTES = 128, 4096
_MATRIX, _COMPRESSED = 14, 15
NATIVE_ORDER = "<" if sys.byteorder == "little" else ">"
_STRUCT_CLASS, _OPAQUE_CLASS, _LOGICAL_FLAG = 2, 17, 0x200
# By MATLAB's class number: cell, struct, object, char (as NumPy keeps it), double, single and the integers.
_ELEMENT_BYTES = {1: 8, 2: 8, 3: 8, 4: 4, 6: 8, 7: 4, 8: 1, 9: 1, 10: 2, 11: 2, 12: 4, 13: 4, 14: 8, 15: 8}
SIGNATURES = {
    b"# Created by Octave": "it is in Octave's text format; in Octave, write it with save -v7",
    b"version https://git-lfs": "it is a Git LFS pointer; fetch the real file with git lfs pull",
    b"PK\3\4": "it is a zip archive; unpack it first",
    b"<": "it is a web page; download the raw file",
}


class Directory(NamedTuple):
    version: float  # 4, 5 or 7.3.
    header: str
    sizes: dict[str, int]  # Each variable's bytes in memory. Those that variables share are under ''.
    byte_order: str = "<"
    spans: Mapping[str, range] = {}  # Where each variable lies, in version 5.
    kinds: Mapping[str, str] = {}  # 'struct', 'logical' or '', in version 5.

    @property
    def names(self) -> list[str]:
        return [name for name in self.sizes if name]

    @property
    def has_class_objects(self) -> bool:
        return "" in self.sizes

    def excerpt(self, file: BinaryIO, name: str) -> BinaryIO:
        """A file of one variable, since SciPy stumbles over damage in those before it."""
        header, span = file.read(HEADER_BYTES), self.spans[name]
        file.seek(span.start)
        return BytesIO(header + file.read(len(span)))

    def require_room(self, path: Path, names: Collection[str]) -> None:
        total = self.sizes.get("", 0) + sum(self.sizes[name] for name in names)
        if total > UNPACKED_LIMIT:
            raise TooLargeError(
                f"{path} would unpack to {total / 2**30:,.1f} GB, and the limit is {UNPACKED_LIMIT // 2**30} GB. "
                "Load fewer variables at once, as in load(path, 'net')."
            )


def read_directory(path: Path) -> Directory:
    with path.open("rb") as file:
        header = file.read(HEADER_BYTES)
        if not header:
            raise MatFileError(f"{path} is empty; the save or download that made it did not finish")
        order = {b"IM": "<", b"MI": ">"}.get(header[126:])
        if order is None or 0 in header[:4]:
            return _version_4(path, header)
        text = header[:116].decode("latin-1").strip(" \0")
        if struct.unpack(order + "H", header[124:126])[0] == 0x200:
            return Directory(7.3, text, _hdf5_sizes(path))
        elements = list(_elements(path, file, order))
    sizes, kinds, spans = ({each[0]: each[column] for each in elements} for column in (1, 2, 3))
    return Directory(5, text, sizes, order, spans, kinds)


def _damaged(path: Path) -> MatFileError:
    return MatFileError(f"{path} is cut short or damaged; copy, download or save it again")


def _version_4(path: Path, start: bytes) -> Directory:
    from scipy.io import whosmat

    if start.startswith(b"MATLAB") and len(start) < HEADER_BYTES:
        raise _damaged(path)
    try:
        if 0 in start[:4] and (listed := whosmat(str(path), appendmat=False)):
            sizes = {name: 8 * math.prod(map(int, shape)) * (kind != "sparse") for name, shape, kind in listed}
            if all(name.isidentifier() for name in sizes):
                return Directory(4, "", sizes)
    except Exception:  # Version 4 has no signature, so a foreign file fails in any way at all.
        pass
    hints = (hint for signature, hint in SIGNATURES.items() if start.lstrip().startswith(signature))
    raise MatFileError(f"{path} is not a .mat file: {next(hints, 'it does not begin as MATLAB begins one')}")


def _elements(path: Path, file: BinaryIO, order: str) -> Iterator[tuple[Any, ...]]:
    """SciPy's own listing gives no sizes, fails on class objects, and unpacks far more than each name."""
    position, end = HEADER_BYTES, path.stat().st_size
    while position < end:
        file.seek(position)
        start = file.read(_PEEK_BYTES)
        try:
            kind, stored = struct.unpack_from(order + "II", start)
            position += 8 + stored
            if kind not in (_MATRIX, _COMPRESSED) or position > end:
                raise _damaged(path)
            if kind == _COMPRESSED:
                start = zlib.decompressobj().decompress(start[8 : 8 + stored], 512)
            yield *_name_size_and_kind(start, stored, order), range(position - 8 - stored, position)
        except (struct.error, zlib.error):
            raise _damaged(path) from None


def _name_size_and_kind(start: bytes, stored: int, order: str) -> tuple[str, int, str]:
    declared, flags = struct.unpack_from(order + "4xI8xI", start)
    kind, at, elements = flags & 0xFF, 24, 0
    if kind != _OPAQUE_CLASS:
        dimensions, at = _tagged(start, at, order)
        elements = math.prod(struct.unpack(f"{order}{len(dimensions) // 4}I", dimensions))
    size = elements * (1 if flags & _LOGICAL_FLAG else _ELEMENT_BYTES.get(kind, 0))
    # MATLAB stores whole-valued doubles as bytes, so a container of very regular data may grow eightfold.
    growth = 8 if kind < 4 and declared > 100 * stored else 1
    label = "logical" if flags & _LOGICAL_FLAG else "struct" if kind == _STRUCT_CLASS else ""
    return _tagged(start, at, order)[0].decode("latin-1"), max(size, declared * growth), label


def _tagged(data: bytes, at: int, order: str) -> tuple[bytes, int]:
    """The bytes under the tag at `at`, and where the next tag is."""
    first, length = struct.unpack_from(order + "II", data, at)
    if first >> 16:
        return data[at + 4 : at + 4 + (first >> 16)], at + 8
    return data[at + 8 : at + 8 + length], at + 8 + length + -length % 8


def _hdf5_sizes(path: Path) -> dict[str, int]:
    import_extra("matio", "files")
    import h5py

    def size(item: Any) -> int:
        if isinstance(item, h5py.Dataset):
            return int(item.nbytes)
        return sum(map(size, item.values()))

    sizes = {"": 0}
    try:
        with h5py.File(path, "r") as file:
            for name, item in file.items():
                key = "" if name.startswith("#") else name
                sizes[key] = sizes.get(key, 0) + size(item)
    except (OSError, RuntimeError, KeyError, AttributeError):
        raise _damaged(path) from None
    return sizes
