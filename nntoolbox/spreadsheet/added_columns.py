"""A copy of the user's file with more columns on its right."""

from pathlib import Path
from typing import Any

from nntoolbox.errors import UnsupportedError
from nntoolbox.matlab.files import delimited
from nntoolbox.matlab.files.cell_ranges import Block
from nntoolbox.matlab.files.file_names import write_bytes
from nntoolbox.matlab.files.workbook_writing import Change, changed_book, save_book
from nntoolbox.runtime.advice import advise
from nntoolbox.spreadsheet.data_sheet import DataSheet, is_filled

TEXT_FORMATS = {".csv": ",", ".tsv": "\t", ".txt": "\t", ".dat": "\t"}


def _field(cell: Any, delimiter: str, decimal: str = ".") -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0").replace(".", decimal)
    else:
        text = "" if cell is None else delimited.guarded(cell) if isinstance(cell, str) else str(cell)
    return '"' + text.replace('"', '""') + '"' if any(each in text for each in f'{delimiter},;"\r\n') else text


def _write_lines(path: Path, lines: list[str]) -> None:
    text = "".join(f"{line}\n" for line in lines)
    # Without the byte-order mark, Excel garbles Chinese.
    write_bytes(path, text.encode("ascii" if text.isascii() else "utf-8-sig"))


def write_rows(path: Path, rows: list[list[Any]]) -> None:
    delimiter = TEXT_FORMATS[path.suffix.lower()]
    _write_lines(path, [delimiter.join(_field(each, delimiter) for each in row) for row in rows])


def _filled_width(row: list[Any]) -> int:
    return next((len(row) - at for at, each in enumerate(reversed(row)) if is_filled(each)), 0)


def write_with(path: Path, sheet: DataSheet, names: list[str], added: dict[int, list[Any]]) -> None:
    """`added` has the new cells by their rows in the file."""
    width = max(map(_filled_width, sheet.cells))
    if sheet.heading is not None:
        added = {sheet.heading: names, **added}
    is_text = path.suffix.lower() in TEXT_FORMATS
    if is_text and sheet.delimiter:
        _write_lines(path, _longer_lines(sheet, width, added))
        return
    more = [added.get(at, []) for at in range(len(sheet.cells))]
    if not (is_text or sheet.delimiter) and sheet.path.suffix.lower() == ".xlsx":
        try:
            change = Change(more, sheet.options.get("Sheet", 1), Block(0, width), "inplace")
            save_book(path, changed_book(sheet.path, [change]))
            return
        except UnsupportedError:
            advise(f"{sheet.path.name} has formulas or charts; {path.name} has only the values of its sheet")
    own = [[_typed(each, sheet) for each in row[:width]] for row in sheet.cells] if sheet.delimiter else sheet.cells
    rows = [[*row[:width], *[None] * (width - len(row)), *cells] for row, cells in zip(own, more)]
    if is_text:
        write_rows(path, [[*row, *[None] * (width + len(names) - len(row))] for row in rows])
    else:
        save_book(path, changed_book(path, [Change(rows, 1, Block(), "replacefile")]))


def _longer_lines(sheet: DataSheet, width: int, added: dict[int, list[Any]]) -> list[str]:
    """Each line stays as it was typed. A quoted field may run over several."""
    decimal = sheet.options.get("DecimalSeparator", ".")
    delimiter = (";" if decimal == "," else ",") if sheet.delimiter == delimited.ONE_COLUMN else sheet.delimiter
    width = max(width, *(len(sheet.cells[at]) for at in added))
    count = max(map(len, added.values()))
    lines, end = list(sheet.lines), -1
    for at, row in enumerate(sheet.cells):
        end += 1 + "".join(row).count("\n")
        if at in added or (sheet.rows[0] <= at <= sheet.rows[-1] and row):
            fields = [_field(each, delimiter, decimal) for each in added.get(at, [None] * count)]
            lines[end] += delimiter * (width - len(row) + 1) + delimiter.join(fields)
    return lines


def _typed(field: str, sheet: DataSheet) -> float | str | None:
    """A text file's field as a workbook's cell. Codes such as 007, and long ones, stay text."""
    text = field.strip()
    digits = text.lstrip("+-")
    number = delimited.value_of(text.replace(sheet.options.get("DecimalSeparator", "."), "."))
    is_code = digits.isdigit() and (len(digits) > 15 or (digits[0] == "0" and len(digits) > 1) or text[0] == "+")
    is_number = isinstance(number, float) and digits[-1:].isdigit() and not is_code
    return number if is_number and type(field) is not delimited.Quoted else field or None
