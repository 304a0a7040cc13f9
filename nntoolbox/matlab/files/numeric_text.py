"""Text files that hold only numbers: csvread, dlmread, and what load and save do with text."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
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
from nntoolbox.matlab.language.formatting import format_values, unescape
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import Array, as_count, as_matrix, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.model import as_numeric, simplify
from nntoolbox.values.options import as_choice, option_name, trailing_pairs
from nntoolbox.values.texts import is_char, one_text

__all__ = ["csvread", "csvwrite", "dlmread", "dlmwrite"]

_WRITE_OPTIONS = ("delimiter", "precision", "newline", "roffset", "coffset")


def _require_numbers(rows: dict[int, list[Value]], name: str, way_out: str) -> None:
    for number, row in rows.items():
        if str not in map(type, row):
            continue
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


def _data_rows(rows: dict[int, list[Value]]) -> dict[int, list[Value]]:
    """Without the rows of empty fields that lie before the first number or after the last."""
    filled = [at for at, row in rows.items() if not is_blank_row(row)]
    return {at: row for at, row in rows.items() if filled and filled[0] <= at <= filled[-1]}


def load_text(path: Path) -> Array:
    """Rows of one length, with blanks, commas or semicolons between the numbers, and comments after %."""
    lines = [line.partition("%")[0] if "%" in line else line for line in read_lines(path, keeps_text=False)]
    numbers = clean_numbers(lines, "," if "," in lines[-1] else BLANKS)
    if numbers is not None:
        return numbers
    _refuse_decimal_commas(lines, path.name)
    rows = {
        at: [value_of(each.strip('"')) for each in re.findall(r'"[^"]*"|[^\s,;，；]+', line)]
        for at, line in enumerate(lines, 1)
    }
    rows = _data_rows({at: row for at, row in rows.items() if row or "," in lines[at - 1]})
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
    rows = _data_rows({at: list(map(value_of, row)) for at, row in fields if row})
    rows = {at: row[block.columns] for at, row in rows.items()}
    _require_numbers(rows, path.name, "skip headers with the row and column arguments, or use readmatrix")
    if not rows:
        raise InvalidValueError(f"{path.name} has no numbers{' there' if place else ''}")
    padded = padded_rows(list(rows.values()), path.name)
    gaps = [at for at, row in zip(rows, padded) if None in row]
    if gaps:
        advise(f"{path.name} has empty fields, first in row {gaps[0]}; they are read as 0, and readmatrix gives NaN")
    return simplify(
        np.array([[0.0 if each is None else each for each in row] if None in row else row for row in padded])
    )


@builtin(returns="doubles", effects=["reads"])
def dlmread(file: Any, delimiter: Any = "", *place: Any) -> Any:
    """dlmread(file, delimiter), dlmread(file, delimiter, row, column), dlmread(file, delimiter, range): from 0."""
    return _read(file, delimiter, place)


@builtin(returns="doubles", effects=["reads"])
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
def dlmwrite(
    file: Any,
    matrix: Any,
    *arguments: Any,
    delimiter: Any = ",",
    precision: Any = 5,
    newline: Any = "unix",
    roffset: Any = 0,
    coffset: Any = 0,
) -> None:
    """dlmwrite(file, M, delimiter, row, column), dlmwrite(file, M, '-append', ...): write numbers as text.

    Options
    -------
    'delimiter', 'precision' (digits, or a format), 'newline' ('pc' or 'unix'), 'roffset', 'coffset'.
    """
    rest = [each for each in arguments if not (isinstance(each, str) and each == "-append")]
    # '-append' may stand among the pairs, and then those before it are still here.
    placed, earlier = trailing_pairs(rest, _WRITE_OPTIONS)
    options = {
        "delimiter": delimiter,
        "precision": precision,
        "newline": newline,
        "roffset": roffset,
        "coffset": coffset,
    }
    options |= dict(zip(("delimiter", "roffset", "coffset"), placed)) | earlier
    delimiter, precision = unescape(one_text(options["delimiter"], "the delimiter")), options["precision"]
    if placed and len(delimiter) > 1:
        option_name("dlmwrite", placed[0], _WRITE_OPTIONS)
    if len(placed) > 3:
        raise InvalidTypeError("after the matrix, dlmwrite takes a delimiter, a row and a column, and then options")
    form = precision if isinstance(precision, str) else f"%.{as_count(precision, 'the precision')}g"
    line_end = "\r\n" if as_choice(options["newline"], "newline", ["pc", "unix"]) == "pc" else "\n"
    down, across = (as_count(options[name], name) for name in ("roffset", "coffset"))
    lines = numbers_text(matrix, "%c" if is_char(matrix) else form, delimiter).splitlines()
    blank = delimiter * (across + as_numeric(matrix).shape[1] - 1)
    text = "".join(line + line_end for line in [*[blank] * down, *(delimiter * across + line for line in lines)])
    write_bytes(destination(file), text.encode(), append=len(rest) < len(arguments))


@builtin(effects=["writes"])
def csvwrite(file: Any, matrix: Any, row: Any = 0, column: Any = 0) -> None:
    """csvwrite(file, M), csvwrite(file, M, row, column): with five significant digits, as in MATLAB."""
    dlmwrite(file, matrix, ",", row, column)
