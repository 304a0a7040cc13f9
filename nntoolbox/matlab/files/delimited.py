"""Text files of rows and columns: their lines, their delimiter, and the numbers in their fields."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError
from nntoolbox.matlab.files.encodings import decode
from nntoolbox.matlab.files.file_names import read_bytes
from nntoolbox.matlab.language.formatting import unescape
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arrays import Array
from nntoolbox.values.numerals import UNSIGNED, to_float
from nntoolbox.values.texts import one_text

Value = float | str | None  # What a field or a spreadsheet's cell holds.
BLANKS = " "  # As a delimiter, any run of whitespace.
ONE_COLUMN = "\x1f"  # As a delimiter, none.
SAMPLE_LINES = 250
GAP = "+nAn"  # NumPy reads it as NaN, and no file spells it so.
_NUMBER = re.compile(rf"[-+]?{UNSIGNED}")
_NUMBER_LINE = re.compile(rf"\n{_NUMBER.pattern}\n")
_COMMA_NUMBER = re.compile(r"[-+]?[0-9][0-9. ']*,[0-9][0-9,.]*(?:[eE][-+]?[0-9]+)?")
_QUOTED = re.compile('"[^"]*"')
_DATA_LINE = re.compile(r"(?=.*?[0-9])[\d\W_eE]*")  # A digit, and no letter but an exponent's.
DELIMITERS = ("\t", ";", "|", ",", "，", "；")
_NAMED_DELIMITERS = {"comma": ",", "space": " ", "tab": "\t", "semi": ";", "bar": "|"}
_SIGNATURES = {b"PK\x03\x04": "a workbook or a zip file", b"\xd0\xcf\x11\xe0": "a workbook", b"MATLAB ": "a .mat file"}
# Quotes matter to a field that would otherwise be a number, or lose its outer blanks.
_TELLING_QUOTE = re.compile(r'"(?:(?<![^\n\t ,;|]")[-+.\d\s\']|(?<=\s")(?![^\n\t ,;|]))')
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠].|'*[\t\r]", re.DOTALL)
_DECIMAL_ROW = re.compile(r"[-+]?[0-9]+(?:\.[0-9]{3})*,([0-9]+)(?:[eE][-+]?[0-9]+)?")


class Quoted(str):
    """A field that its file marks as text, by quotes or by a cell's type."""


def read_text(path: Path, encoding: str | None = None, *, keeps_text: bool = True) -> str:
    """A reader that keeps only numbers need not be told of a doubt about the encoding."""
    data = read_bytes(path)
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature) and b"\0" in data[:256]:
            raise InvalidValueError(f"{path.name} is {kind}, not text; read it with importdata, or save it as text")
    text = decode(data, encoding, path.name, advises=keeps_text)
    if "\0" in text:
        raise InvalidValueError(f"{path.name} is binary, or UTF-16 with no byte-order mark; save it as UTF-8 text")
    return text


def split_lines(text: str) -> list[str]:
    if "\r" in text:
        text = text.replace("\r\n", "\n")
    if "\r" in text:  # An old Mac's line ends, or Windows' written twice.
        text = re.sub("\r\n?", "\n", text)
    return text.split("\n")


def read_lines(path: Path, encoding: str | None = None, *, keeps_text: bool = True) -> list[str]:
    return split_lines(read_text(path, encoding, keeps_text=keeps_text).rstrip("\r\n\x1a"))


def as_delimiter(value: Any) -> str:
    text = one_text(value, "the delimiter")
    delimiter = _NAMED_DELIMITERS.get(text, unescape(text))
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise InvalidValueError(f"the delimiter must be one character, not {text!r}")
    return delimiter


def _marking_quotes(text: str, delimiter: str) -> str:
    """The csv module does not say which fields it found quoted, so those get a NUL, which no text has."""
    mark = re.escape(delimiter)
    quoted = re.compile(rf'(?:^|(?<={mark})) *"((?:[^"]|"")*+)"(?={mark}|$)', re.MULTILINE)
    quotes_everything = not quoted.sub("", text[:10_000].rpartition("\n")[0] or text).strip(f"{delimiter}\n ")
    return text if quotes_everything and delimiter in text else quoted.sub('"\0\\1"', text)


def split_fields(lines: Sequence[str], delimiter: str) -> list[list[str]]:
    """The fields of each row, and none for a blank line. Quotes protect delimiters, line ends and outer blanks."""
    blanks = " \t".replace(delimiter, "") or " "
    lines = [line if line.strip(blanks) else "" for line in lines]
    if any('"' in line for line in lines):
        tidy = [line.strip().replace("\t", " ") for line in lines] if delimiter == BLANKS else lines
        text = "\n".join(tidy)
        needs_marks = _TELLING_QUOTE.search(text)
        marked = _marking_quotes(text, delimiter).split("\n") if needs_marks else tidy
        with suppress(csv.Error):  # A stray quote, as in 5" nails, protects nothing.
            rows = csv.reader((line + "\n" for line in marked), delimiter=delimiter, skipinitialspace=True, strict=True)
            if not needs_marks:
                return list(rows)
            return [[Quoted(each[1:]) if each[:1] == "\0" else each for each in row] for row in rows]
    return [line.split(None if delimiter == BLANKS else delimiter) if line else [] for line in lines]


def guarded(text: str) -> str:
    """With an apostrophe before what a spreadsheet would run as a formula. `text_of` takes it off again."""
    return "'" + text if _FORMULA.match(text) and type(value_of(text)) is not float else text


def text_of(field: str) -> str | None:
    """The text that a field stands for, or None if it is empty."""
    text = field if type(field) is Quoted else field.strip()
    if text[:1] == "'" and guarded(text[1:]) == text:
        return type(text)(text[1:])
    return text if text.strip() else None


def _is_one_decimal_column(lines: Sequence[str]) -> bool:
    """Rows such as `1,5` are two columns, unless one is as in `1,05` or `2`, or a single heading stands over them."""
    rows = [_QUOTED.sub('""', line).strip() for line in lines if line.strip()]
    start = next((at for at, row in enumerate(rows) if _DECIMAL_ROW.fullmatch(row)), None)
    if start is None:
        return False
    fractions = [_DECIMAL_ROW.fullmatch(row) for row in rows[start:] if "," in row]
    others = [row for row in rows[start:] if "," not in row]
    if not all(fractions) or any(len(row.split()) > 1 for row in others):
        return False
    if start:
        return not any(delimiter in rows[start - 1] for delimiter in DELIMITERS)
    has_whole_number = any(type(value_of(row)) is float for row in others)
    return has_whole_number or any(each and each[1].startswith("0") and len(each[1]) > 1 for each in fractions)


def _telling_lines(lines: Sequence[str]) -> tuple[list[str], list[str]]:
    """The lines that show the delimiter, and those of the file that hold only numbers."""
    sample = [_QUOTED.sub('""', line).strip(" ") for line in lines if line.strip()]
    sample = [line.rstrip("\t; ") or line for line in sample]
    data = [line for line in sample if _DATA_LINE.fullmatch(line)]
    return data if 2 * len(data) >= len(sample) or len(data) > 1 else sample, data


def guess_delimiter(lines: Sequence[str]) -> str:
    """The first of the usual delimiters that most lines have. Commas come late, since they may be decimal."""
    if _is_one_decimal_column(lines[:SAMPLE_LINES]):
        return ONE_COLUMN
    sample, data = _telling_lines(lines[:SAMPLE_LINES])
    for delimiter in DELIMITERS:
        if 2 * sum(delimiter in line for line in sample) > len(sample):
            has_blanks = any(" " in line and ":" not in line and re.search(r"[0-9] +[-+.0-9]", line) for line in data)
            return BLANKS if has_blanks and delimiter in "\t," else delimiter
    widths = Counter(len(line.split()) for line in sample)
    if sample is data and all(re.fullmatch(r"[-/.0-9]+ [0-9]+:[:.0-9]+", line) for line in data):
        return ONE_COLUMN  # A date and its time.
    return BLANKS if sample is data or (len(widths) == 1 and 1 not in widths) else ","


def _in_ascii(text: str) -> str:
    """With full-width digits and signs as plain ones."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).replace("−", "-")


def value_of(field: str) -> Value:
    """A number, None for an empty field, or else the text."""
    if "_" not in field:
        try:
            return float(field)
        except ValueError:
            pass
    text = field.strip()
    plain = _in_ascii(text)
    return to_float(plain) if _NUMBER.fullmatch(plain) else str(text) or None


def has_any_number(texts: Iterable[str | None]) -> bool:
    """Whether `value_of` would make a number of one of these trimmed texts."""
    return bool(_NUMBER_LINE.search(_in_ascii("\n".join(["", *filter(None, texts), ""]))))


def has_comma_number(value: Value) -> bool:
    return isinstance(value, str) and bool(_COMMA_NUMBER.fullmatch(unicodedata.normalize("NFKC", value)))


class CommaError(InvalidValueError):
    """A `number` has a comma, and the reader was not told what that means."""

    number = ""


def comma_error(name: str, row: int, value: Value) -> CommaError:
    error = CommaError(
        f"{name} has {value!r} in row {row}, and its comma could be a decimal or a thousands separator; read it with "
        "readmatrix or readtable, and 'DecimalSeparator', ',' or 'ThousandsSeparator', ',' "
        "(or 'Delimiter', ',' if it parts two columns)"
    )
    error.number = str(value)
    return error


def clean_numbers(lines: Sequence[str], delimiter: str, dtype: Any = float, **options: Any) -> Array | None:
    """The quick way, for rows of one length with a number in every field. None for anything else.

    The options are `np.loadtxt`'s.
    """
    if not any(line.strip() for line in lines):
        return None
    separator = None if delimiter == BLANKS else delimiter
    try:
        return np.loadtxt(lines, dtype, delimiter=separator, comments=None, ndmin=2, **options)
    except ValueError:
        return None


def has_plain_quotes(text: str, delimiter: str) -> bool:
    """Whether quotes only enclose whole fields of words, on one line each."""
    if delimiter == BLANKS or _TELLING_QUOTE.search(text):
        return False
    ends = f"{re.escape(delimiter)}\\n"
    return '"' not in re.sub(rf'"(?<![^{ends}]")(?:[^"\n]++|"")*+"(?![^{ends}])', "", text)


def with_gaps_marked(text: str, delimiter: str) -> str:
    """With `GAP` in every empty field. The delimiter is ASCII."""
    data = f"\n{text}\n".encode()
    codes = np.frombuffer(data, np.uint8)
    is_line_end = codes == ord("\n")
    is_end = is_line_end | (codes == ord(delimiter))
    is_gap = is_end[:-1] & is_end[1:] & ~(is_line_end[:-1] & is_line_end[1:])
    edges = [1, *(np.flatnonzero(is_gap) + 1).tolist(), len(data) - 1]
    return GAP.encode().join(data[start:stop] for start, stop in pairwise(edges)).decode()


def padded_rows(rows: Sequence[Sequence[Value]], name: str) -> list[list[Value]]:
    """Rows of one length, without the empty columns that trailing delimiters make."""
    width = max(map(_filled_length, rows), default=0)
    require_memory(
        width * len(rows), f"the {len(rows)} rows of {name}, the longest of {width} fields,", "Check the file."
    )
    return [[*row[:width], *[None] * (width - len(row))] for row in rows]


def _filled_length(row: Sequence[Value]) -> int:
    length = len(row)
    while length and row[length - 1] is None:
        length -= 1
    return length


def is_blank_row(row: Sequence[Value]) -> bool:
    return not _filled_length(row)
