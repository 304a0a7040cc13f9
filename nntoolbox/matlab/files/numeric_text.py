"""Text files that hold only numbers: csvread, dlmread, and what load and save do with text."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.matlab.characters.printf import format_values, unescape
from nntoolbox.matlab.files.cell_ranges import Block, as_block
from nntoolbox.matlab.files.delimited import (
    BLANKS,
    Value,
    as_delimiter,
    clean_numbers,
    comma_error,
    guess_delimiter,
    has_comma_number,
    is_blank_row,
    padded_rows,
    read_lines,
    split_fields,
    value_of,
)
from nntoolbox.matlab.files.file_names import destination, resolve, write_bytes
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import Array, as_count, as_matrix, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.model import as_numeric, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.texts import is_char, name_values, one_text

__all__ = ["csvread", "csvwrite", "dlmread", "dlmwrite"]


def _require_numbers(rows: dict[int, list[Value]], name: str, way_out: str) -> None:
    for number, row in rows.items():
        for value in row:
            if has_comma_number(value):
                raise comma_error(name, number, value)
            if isinstance(value, str):
                raise InvalidValueError(f"{name} has the text {value[:40]!r} in row {number}; {way_out}")


def _refuse_decimal_commas(lines: list[str], name: str) -> None:
    """`1,5 2,5` would otherwise be read as four numbers."""
    for number, line in enumerate(lines, 1):
        if "," in line and re.search(r"[0-9][\s;]+[-+0-9]", line):
            for field in re.split(r"[\s;]+", line):
                if has_comma_number(field):
                    raise comma_error(name, number, field)


def load_text(path: Path) -> Array:
    """Rows of one length, with blanks, commas or semicolons between the numbers, and comments after %."""
    lines = [line.partition("%")[0] for line in read_lines(path, keeps_text=False)]
    numbers = clean_numbers(lines, "," if "," in lines[-1] else BLANKS)
    if numbers is not None:
        return numbers
    _refuse_decimal_commas(lines, path.name)
    rows = {
        at: [value_of(each.strip('"')) for each in re.findall(r'"[^"]*"|[^\s,;，；]+', line)]
        for at, line in enumerate(lines, 1)
    }
    rows = {at: row for at, row in rows.items() if not is_blank_row(row)}
    _require_numbers(rows, path.name, "load reads only numbers, so use readmatrix or importdata")
    width = len(next(iter(rows.values()), ()))
    for number, row in rows.items():
        if len(row) != width:
            raise ShapeError(
                f"{path.name} has {len(row)} numbers in row {number}, but {width} in the rows before it; "
                "fill the gaps with NaN, or use readmatrix"
            )
    return np.array(list(rows.values()), float).reshape(len(rows), width)


def _block(place: tuple[Any, ...]) -> Block:
    if len(place) in (1, 3):
        return as_block(place[-1] if is_char(place[-1]) else as_matrix(place[-1], "the range") + 1)
    if len(place) > 3:
        raise InvalidTypeError("after the file come a row, a column and a range, and nothing more")
    return Block(*(as_count(each, "the first row or column") for each in place))


def _read(file: Any, delimiter: Any, place: tuple[Any, ...]) -> Any:
    path, block = resolve(file), _block(place)
    lines = read_lines(path, keeps_text=False)[block.rows]
    guess = guess_delimiter(lines)
    given = guess if is_empty(delimiter) else as_delimiter(delimiter)
    separator = given if any(given in line for line in lines[:50]) and guess not in "\t;" else guess
    numbers = clean_numbers(lines, separator)
    if numbers is not None:
        return simplify(numbers[:, block.columns].copy())
    _refuse_decimal_commas(lines, path.name)
    fields = enumerate(split_fields(lines, separator), block.top + 1)
    rows = {at: row for at, each in fields if not is_blank_row(row := list(map(value_of, each)))}
    rows = {at: row[block.columns] for at, row in rows.items()}
    _require_numbers(rows, path.name, "skip headers with the row and column arguments, or use readmatrix")
    if not rows:
        raise InvalidValueError(f"{path.name} has no numbers{' there' if place else ''}")
    padded = padded_rows(list(rows.values()), path.name)
    gaps = [at for at, row in zip(rows, padded) if None in row]
    if gaps:
        advise(f"{path.name} has empty fields, first in row {gaps[0]}; they are read as 0, and readmatrix gives NaN")
    return simplify(np.array([[0.0 if each is None else each for each in row] for row in padded]))


@builtin(returns="doubles")
def dlmread(file: Any, delimiter: Any = "", *place: Any) -> Any:
    """dlmread(file, delimiter), dlmread(file, delimiter, row, column), dlmread(file, delimiter, range): from 0."""
    return _read(file, delimiter, place)


@builtin(returns="doubles")
def csvread(file: Any, *place: Any) -> Any:
    """csvread(file), csvread(file, row, column), csvread(file, row, column, range): counted from 0."""
    return _read(file, ",", (*place, 0) if len(place) == 1 else place)


def numbers_text(matrix: Any, form: str, delimiter: str, line_end: str = "\n") -> str:
    numbers = as_numeric(matrix)
    if numbers.dtype.kind == "c":
        raise InvalidTypeError("complex numbers cannot be written as text; write real(A) and imag(A), or use save")
    if not numbers.size:
        return ""
    rows = numbers.reshape(len(numbers), -1, order="F")
    literal = delimiter.replace("%", "%%").replace("\\", "\\\\")
    return format_values(literal.join([form] * rows.shape[1]) + line_end, (rows.T,))


@builtin(effects=["writes"])
def dlmwrite(file: Any, matrix: Any, *arguments: Any, **keywords: Any) -> None:
    """dlmwrite(file, M, delimiter, row, column), dlmwrite(file, M, '-append', 'delimiter', d, 'precision', p ...)."""
    rest = [each for each in arguments if not (isinstance(each, str) and each == "-append")]
    appends, options = len(rest) < len(arguments), {}
    if rest and len(unescape(one_text(rest[0], "the delimiter"))) <= 1:
        count = next((at for at, each in enumerate(rest) if at and is_char(each)), len(rest))
        options, rest = dict(zip(("delimiter", "roffset", "coffset"), rest[:count])), rest[count:]
    options |= name_values("dlmwrite", rest, keywords, ["delimiter", "precision", "newline", "roffset", "coffset"])
    delimiter, precision = (
        unescape(one_text(options.get("delimiter", ","), "the delimiter")),
        options.get("precision", 5),
    )
    form = precision if isinstance(precision, str) else f"%.{as_count(precision, 'the precision')}g"
    line_end = "\r\n" if as_choice(options.get("newline", "unix"), "newline", ["pc", "unix"]) == "pc" else "\n"
    down, across = (as_count(options.get(name, 0), name) for name in ("roffset", "coffset"))
    lines = numbers_text(matrix, "%c" if is_char(matrix) else form, delimiter).splitlines()
    blank = delimiter * (across + as_numeric(matrix).shape[1] - 1)
    text = "".join(line + line_end for line in [*[blank] * down, *(delimiter * across + line for line in lines)])
    write_bytes(destination(file), text.encode(), appends)


@builtin(effects=["writes"])
def csvwrite(file: Any, matrix: Any, row: Any = 0, column: Any = 0) -> None:
    """csvwrite(file, M), csvwrite(file, M, row, column): with five significant digits, as in MATLAB."""
    dlmwrite(file, matrix, ",", row, column)
