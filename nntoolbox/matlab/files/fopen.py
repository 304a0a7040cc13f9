"""Files by number: fopen and the functions that take its result."""

import math
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, NNToolboxError, UnsupportedError
from nntoolbox.matlab.characters.printf import sprintf
from nntoolbox.matlab.characters.scanning import as_size, scan, sized
from nntoolbox.matlab.files.delimited import read_text, split_lines
from nntoolbox.matlab.files.encodings import likeliest_encoding
from nntoolbox.matlab.files.file_names import destination, read_bytes, reporting, resolve
from nntoolbox.runtime.saving import open_in_place
from nntoolbox.runtime.state import current_runtime
from nntoolbox.values.arrays import as_count, as_number, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.classes import converted
from nntoolbox.values.formats import describe
from nntoolbox.values.model import String, as_numeric, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.texts import column_cell, is_char, one_text, same_kind, to_chars

__all__ = [
    "fclose", "feof", "ferror", "fgetl", "fgets", "fileread", "fopen", "fprintf", "fread", "frewind", "fscanf", "fseek",
    "ftell", "fwrite", "readlines",
]  # fmt: skip

Result = TypeVar("Result")
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n)?")
_TRIMMINGS: dict[str, Callable[[str], str]] = {
    "preserve": str,
    "trim": str.strip,
    "trimleading": str.lstrip,
    "trimtrailing": str.rstrip,
}
_BYTE_ORDERS = {"n": "=", "native": "=", "l": "<", "ieee-le": "<", "b": ">", "ieee-be": ">"}
_TYPES = {"uchar": "u1", "char": "u1", "schar": "i1", "short": "i2", "ushort": "u2", "int": "i4", "uint": "u4"}
_TYPES |= {"long": "i4", "ulong": "u4", "float": "f4", "single": "f4", "double": "f8", "real*4": "f4", "real*8": "f8"}
_TYPES |= {"unsigned char": "u1", "float32": "f4", "float64": "f8"}
_TYPES |= {f"{sign}int{8 * size}": f"{sign or 'i'}{size}" for sign in ("", "u") for size in (1, 2, 4, 8)}


class OpenFile:
    """The position is always the byte offset in `handle`. The decoded text after it is kept between reads."""

    def __init__(self, path: Path, mode: str, byte_order: str, encoding: str | None) -> None:
        self.path, self.mode, self.byte_order, self.encoding = path, mode, byte_order, encoding
        access = mode[0].lower() + ("+b" if "+" in mode else "b")
        self.handle = path.open("rb") if access == "rb" else open_in_place(path, access)
        self.has_hit_end = False
        self._text, self._at, self._offset = "", 0, -1

    @property
    def size(self) -> int:
        """Asked of the handle, since a trial run has opened a copy and not `path`."""
        return os.fstat(self.handle.fileno()).st_size

    def require(self, action: str) -> None:
        if not (self.handle.readable() if action == "read" else self.handle.writable()):
            raise InvalidValueError(f"cannot {action} {self.path.name}, which was opened with {self.mode!r}")

    def read_text(self, reader: Callable[[str, int], tuple[Result, int]]) -> Result:
        """`reader` gets a text and a position in it, and returns its result and where it stopped."""
        self.require("read")
        offset = self.handle.tell()
        if offset != self._offset:
            data = read_bytes(self.path)
            self.encoding = self.encoding or likeliest_encoding(data, self.path.name) or "latin_1"
            if self.encoding == "utf_16":
                self.encoding += "_be" if data.startswith(b"\xfe") else "_le"
            self._text, self._at = data[offset:].decode(self.encoding, self._on_error), 0
        result, end = reader(self._text, self._at + self._text.startswith("\ufeff", self._at))
        self._offset = self.handle.seek(offset + len(self._encoded(self._text[self._at : end])))
        self._at, self.has_hit_end = end, end >= len(self._text)
        return result

    @property
    def _on_error(self) -> str:
        return "replace" if "16" in (self.encoding or "") else "surrogateescape"

    def _encoded(self, text: str) -> bytes:
        try:
            return text.encode(self.encoding or "utf_8", self._on_error)
        except UnicodeError as error:
            raise InvalidValueError(f"{self.path.name} cannot hold this text: {error}") from None

    def write(self, data: bytes | str) -> float:
        self.require("write")
        if isinstance(data, str):
            data = self._encoded(data.replace("\n", "\r\n") if "t" in self.mode and sys.platform == "win32" else data)
        self._offset = -1
        with reporting("write", self.path):
            self.handle.write(data)
            self.handle.flush()  # Scripts read files that they have not closed.
        return float(len(data))


class OpenFiles(dict[float, OpenFile]):
    """A run's files, by number. Those that a script leaves open are closed when it ends."""

    last_failure = ""

    def close(self) -> None:
        while self:
            self.popitem()[1].handle.close()


def open_file(identifier: Any) -> OpenFile:
    files, number = current_runtime().part(OpenFiles), as_number(identifier, "the file identifier")
    if number not in files:
        cause = f": {files.last_failure}" if number == -1 and files.last_failure else "; get one from fopen"
        raise InvalidValueError(f"{describe(number)} is not the identifier of an open file{cause}")
    return files[number]


@builtin(outputs="several", effects=["reads", "writes"])
def fopen(file: Any, mode: Any = "r", byte_order: Any = "n", encoding: Any = None) -> tuple[Any, ...]:
    """[fid, message] = fopen(file, permission, machineFormat, encoding): -1 if it fails. name = fopen(fid)."""
    files = current_runtime().part(OpenFiles)
    if isinstance(file, int | float):
        return (str(files[file].path), files[file].mode) if file in files else ("", "")
    if isinstance(file, str) and file == "all":
        return (simplify(np.array([list(files)], float)),)
    permission = one_text(mode, "the permission")
    if not re.fullmatch("[rwaWA][+tb]{0,2}", permission):
        raise InvalidValueError(f"the permission must be r, w or a, perhaps with + and t, not {permission!r}")
    order = _BYTE_ORDERS[as_choice(byte_order, "the machine format", _BYTE_ORDERS)]
    try:
        "".encode(encoding or "utf_8")
    except (LookupError, TypeError):
        raise InvalidValueError(f"{describe(encoding)} is not an encoding such as 'UTF-8' or 'GBK'") from None
    try:
        path = resolve(file, "") if permission[0] == "r" and "+" not in permission else destination(file)
        with reporting("open", path):
            opened = OpenFile(path, permission, order, encoding or None)
    except NNToolboxError as error:
        files.last_failure = str(error)
        return -1.0, str(error)
    number = next(float(each) for each in range(3, len(files) + 4) if each not in files)
    files[number] = opened
    return number, ""


@builtin(effects=["writes"])
def fclose(identifier: Any) -> float:
    """fclose(fid), fclose('all')."""
    files = current_runtime().part(OpenFiles)
    if is_char(identifier):
        as_choice(identifier, "fclose's argument", ["all"])
        files.close()
    else:
        open_file(identifier).handle.close()
        del files[as_number(identifier, "the file identifier")]
    return 0.0


def _write_text(identifier: Any, text: str) -> float:
    number = as_number(identifier, "the file identifier")
    if number in (1, 2):
        print(text, end="", file=sys.stdout if number == 1 else sys.stderr)  # Under pythonw, both are None.
        return float(len(text))
    return open_file(number).write(text)


@builtin(outputs="several")
def fprintf(first: Any, *values: Any, nargout: int = 1) -> tuple[Any, ...]:
    """fprintf(format, A1, ...), fprintf(fid, format, A1, ...), count = fprintf(...)."""
    if isinstance(first, str) or is_char(first) or is_empty(first) or not values:
        count = _write_text(1, sprintf(first, *values))
    else:
        count = _write_text(first, sprintf(*values))
    return (count,) if nargout else ()


def _line(identifier: Any, group: int, most: Any = None) -> Any:
    def read(text: str, at: int) -> tuple[Any, int]:
        match = _LINE.match(text, at, len(text) if most is None else at + as_count(most, "the length"))
        return (match[group], match.end()) if match and at < len(text) else (-1.0, at)

    return open_file(identifier).read_text(read)


@builtin(effects=["reads"])
def fgetl(identifier: Any) -> Any:
    """fgetl(fid): the next line without its end, or -1."""
    return _line(identifier, 1)


@builtin(effects=["reads"])
def fgets(identifier: Any, most: Any = None) -> Any:
    """fgets(fid), fgets(fid, count): the next line with its end, or -1."""
    return _line(identifier, 0, most)


@builtin(outputs="several", effects=["reads"])
def fscanf(identifier: Any, form: Any, size: Any = math.inf) -> tuple[Any, ...]:
    """[A, count] = fscanf(fid, format, size)."""

    def read(text: str, at: int) -> tuple[tuple[Any, ...], int]:
        values, count, _, end = scan(text, at, one_text(form, "the format"), size)
        return (values, count), end

    return open_file(identifier).read_text(read)


def _dtype(name: str) -> np.dtype[Any]:
    if name.strip() not in _TYPES:
        raise UnsupportedError(f"the precision {name!r} is not supported; it can be: {', '.join(_TYPES)}")
    return np.dtype(_TYPES[name.strip()])


def _stored_type(file: OpenFile, name: str, rest: tuple[Any, ...]) -> np.dtype[Any]:
    if any(not is_char(each) and as_number(each, "skip") for each in rest):
        raise UnsupportedError("fread and fwrite do not support skip; use fseek")
    orders = [_BYTE_ORDERS[as_choice(each, "the machine format", _BYTE_ORDERS)] for each in rest if is_char(each)]
    order: Any = orders[0] if orders else file.byte_order
    return _dtype(name).newbyteorder(order)


@builtin(outputs="several", effects=["reads"])
def fread(identifier: Any, *arguments: Any) -> tuple[Any, ...]:
    """[A, count] = fread(fid, size, precision, 0, machineFormat): precision as in 'uint8', '*char', 'int16=>double'."""
    file = open_file(identifier)
    file.require("read")
    size, *rest = arguments if arguments and not is_char(arguments[0]) else (math.inf, *arguments)
    source, _, target = one_text(rest[0] if rest else "uint8", "the precision").partition("=>")
    source, target = (source[1:], source[1:]) if source.startswith("*") else (source, target or "double")
    sizes, stored = as_size(size), _stored_type(file, source, tuple(rest[1:]))
    if source == target == "char":
        text = file.read_text(
            lambda text, at: (part := text[at : int(min(at + math.prod(sizes), len(text)))], at + len(part))
        )
        return simplify(to_chars(sized(as_numeric(text).ravel(), sizes))), float(len(text))
    available = (file.size - file.handle.tell()) // stored.itemsize
    data = file.handle.read(int(max(min(math.prod(sizes), available), 0)) * stored.itemsize)
    file.has_hit_end = math.prod(sizes) > available
    values = sized(np.frombuffer(data, stored).astype(stored.newbyteorder("=")), sizes)
    return simplify(to_chars(values) if target == "char" else converted(values, _dtype(target))), len(
        data
    ) / stored.itemsize


@builtin(echoes=False, effects=["writes"])
def fwrite(identifier: Any, values: Any, precision: Any = "uint8", *rest: Any) -> float:
    """count = fwrite(fid, A, precision, 0, machineFormat)."""
    name = one_text(precision, "the precision")
    if (isinstance(values, str) and name in ("uint8", "uchar", "char") and not values.isascii()) or identifier in (
        1,
        2,
    ):
        return _write_text(identifier, one_text(values, "what is written to the screen"))
    file = open_file(identifier)
    stored = _stored_type(file, name, rest)
    numbers = converted(as_numeric(values).real, stored.newbyteorder("="))
    return file.write(numbers.astype(stored).tobytes("F")) / stored.itemsize


@builtin(effects=["reads"])
def feof(identifier: Any) -> float:
    """feof(fid): whether the last read reached the end."""
    return float(open_file(identifier).has_hit_end)


@builtin(effects=["reads"])
def ftell(identifier: Any) -> float:
    """ftell(fid)."""
    return float(open_file(identifier).handle.tell())


@builtin(effects=["reads"])
def fseek(identifier: Any, offset: Any, origin: Any = "bof") -> float:
    """fseek(fid, offset, 'bof' | 'cof' | 'eof'): -1 if that is outside the file."""
    file = open_file(identifier)
    end, here = file.size, file.handle.tell()
    origins = {"bof": 0, "cof": here, "eof": end, -1: 0, 0: here, 1: end}
    if not isinstance(origin, str | int | float) or origin not in origins:
        raise InvalidTypeError(f"the origin must be 'bof', 'cof' or 'eof', not {describe(origin)}")
    position = origins[origin] + as_number(offset, "the offset")
    if not 0 <= position <= end:
        return -1.0
    file.handle.seek(int(position))
    file.has_hit_end = False
    return 0.0


@builtin(effects=["reads"])
def frewind(identifier: Any) -> None:
    """frewind(fid)."""
    fseek(identifier, 0)


@builtin
def ferror(identifier: Any) -> str:
    """ferror(fid): always '', since a failed read or write raises an error."""
    open_file(identifier)
    return ""


@builtin(effects=["reads"])
def fileread(file: Any, *, Encoding: Any = None) -> str:
    """fileread(file), fileread(file, 'Encoding', name): the whole text."""
    return read_text(resolve(file), Encoding)


@builtin(effects=["reads"])
def readlines(file: Any, *, Encoding: Any = None, EmptyLineRule: Any = "read", WhitespaceRule: Any = "preserve") -> Any:
    """readlines(file, 'Encoding', name, 'EmptyLineRule', 'skip', 'WhitespaceRule', 'trim'): a column of strings."""
    trimming = _TRIMMINGS[as_choice(WhitespaceRule, "WhitespaceRule", _TRIMMINGS)]
    lines = list(map(trimming, split_lines(read_text(resolve(file), Encoding))))
    if as_choice(EmptyLineRule, "EmptyLineRule", ["read", "skip"]) == "skip":
        lines = [line for line in lines if line.strip()]
    return same_kind(column_cell(lines), String())
