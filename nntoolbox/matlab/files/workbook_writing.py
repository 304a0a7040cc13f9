"""Writing the cells of a workbook, by openpyxl."""

import io
import itertools
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from nntoolbox.errors import InvalidValueError, ShapeError, UnsupportedError
from nntoolbox.matlab.files.cell_ranges import Block
from nntoolbox.matlab.files.file_names import read_bytes, reporting, write_bytes
from nntoolbox.matlab.files.workbooks import OLD_FORMATS, read_sheet, sheet_names, sheet_position
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import as_count

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT, _MOST_SHEETS = 1_048_576, 16_384, 32_767, 1000
# In a workbook's text, _x000D_ stands for a character. So an underscore that starts such a code needs one itself.
_NEEDS_A_CODE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)|\r")


def _converted(path: Path) -> Any:
    """The values of a workbook in the old format, which nothing can edit."""
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for name in sheet_names(path):
        sheet = book.create_sheet(name)
        for down, row in enumerate(read_sheet(path, name), 1):
            for across, value in enumerate(row, 1):
                if value is not None:
                    _store(sheet.cell(down, across), value)
    return book


def _keep_original(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem} (original{f' {number}' * (number > 1)})") for number in itertools.count(1))
    kept = next(name for name in names if not name.exists())
    write_bytes(kept, read_bytes(path))
    return kept


def _editable(path: Path, is_new: bool) -> Any:
    import openpyxl

    if is_new:
        book = openpyxl.Workbook()
        book.active.title = "Sheet1"
        return book
    data = read_bytes(path)
    if not data.startswith(b"PK") or path.suffix.lower() in (".xlsb", ".ods"):
        raise UnsupportedError(f"{path.name} is in a format that cannot be changed safely; write to an .xlsx file")
    try:
        return openpyxl.load_workbook(io.BytesIO(data), keep_vba=path.suffix.lower() == ".xlsm", rich_text=True)
    except Exception as error:  # The reader raises every kind of error on damaged data.
        raise InvalidValueError(f"{path.name} cannot be read, so it was left as it is ({error})") from None


def _require_plain(path: Path, book: Any) -> None:
    """Rewriting a workbook would drop its drawings, and the results that its formulas have stored."""
    from zipfile import ZipFile

    with ZipFile(path) as archive:
        has_drawings = any(name.startswith(("xl/drawings/drawing", "xl/pivot")) for name in archive.namelist())
    if has_drawings or any(cell.data_type == "f" for sheet in book.worksheets for cell in sheet._cells.values()):
        raise UnsupportedError(
            f"{path.name} has {'charts or pictures' if has_drawings else 'formulas'}, which would not survive whole; "
            "it was left as it is, so write to another file"
        )


def _sheet(book: Any, sheet: Any, is_new: bool) -> Any:
    position = sheet_position(sheet, book.sheetnames)
    if position is not None:
        return book.worksheets[position]
    if isinstance(sheet, str):
        if not re.fullmatch(r"[^\\/*?:\[\]\x00-\x1f]{1,31}", sheet):
            raise InvalidValueError(f"{sheet!r} cannot name a sheet: use 1 to 31 characters, and none of \\/*?:[]")
        if is_new:
            book.remove(book.active)
        return book.create_sheet(sheet)
    if as_count(sheet, "the sheet") > _MOST_SHEETS:
        raise InvalidValueError(f"the sheet's number must be at most {_MOST_SHEETS}")
    while len(book.sheetnames) < sheet:
        book.create_sheet(f"Sheet{len(book.sheetnames) + 1}")
    return book.worksheets[-1]


def _store(cell: Any, value: Any) -> None:
    if isinstance(value, str):
        if len(value) > _LONGEST_TEXT or re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", value):
            raise InvalidValueError(f"cell {cell.coordinate} cannot hold control characters, or so long a text")
        cell.value = _NEEDS_A_CODE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
        cell.data_type = "s"  # Never a formula.
    elif isinstance(value, float) and not math.isfinite(value):
        cell.value = None if math.isnan(value) else "Inf" if value > 0 else "-Inf"
    else:
        cell.value = value


def _restore_codes(path: Path, book: Any) -> None:
    """openpyxl reads the text _x000D_ and the code _x000D_ alike, so those cells are taken from calamine."""
    for sheet in book.worksheets:
        cells = [each for each in sheet._cells.values() if type(each.value) is str and _NEEDS_A_CODE.search(each.value)]
        rows = read_sheet(path, sheet.title) if cells else []
        for cell in cells:
            _store(cell, rows[cell.row - 1][cell.column - 1])


def _keep_all_digits(book: Any) -> None:
    """openpyxl would round every number to 16 digits, but writes text as it is."""
    for cell in (cell for sheet in book.worksheets for cell in sheet._cells.values()):
        if type(cell.value) is float:
            cell.value = repr(cell.value)
            cell.data_type = "n"


def _fill(sheet: Any, rows: list[list[Any]], block: Block, mode: str) -> None:
    if mode == "overwritesheet":
        sheet.delete_rows(1, sheet.max_row)
    top = sheet._current_row if mode == "append" and sheet._cells else block.top
    height, width = block.bottom and block.bottom - block.top, block.right and block.right - block.left
    rows = [row[:width] for row in rows[:height]]
    if top + len(rows) > _MOST_ROWS or block.left + max(map(len, rows), default=0) > _MOST_COLUMNS:
        raise ShapeError(f"a sheet holds {_MOST_ROWS} rows of {_MOST_COLUMNS} columns; transpose the data, or use .csv")
    for down, row in enumerate(rows, top + 1):
        for across, value in enumerate(row, block.left + 1):
            cell = sheet.cell(down, across)
            if type(cell).__name__ == "MergedCell":
                raise InvalidValueError(f"the range overlaps merged cells at {cell.coordinate}; nothing was written")
            _store(cell, value)


class Change(NamedTuple):
    rows: list[list[Any]]
    sheet: Any
    block: Block
    mode: str


def changed_book(path: Path, changes: Sequence[Change], keeps_sheet1: bool = False) -> Any:
    """The workbook in the file, or a new one, with the changes made in memory."""
    is_new = changes[0].mode == "replacefile" or not path.exists()
    is_old = not is_new and _is_old(path)
    book = _converted(path) if is_old else _editable(path, is_new)
    if not (is_new or is_old):
        _require_plain(path, book)
        _restore_codes(path, book)
    for at, change in enumerate(changes):
        apply(book, change, is_new and not keeps_sheet1 and not at)
    return book


def _is_old(path: Path) -> bool:
    return path.suffix.lower() == ".xls" and read_bytes(path).startswith(OLD_FORMATS)


def apply(book: Any, change: Change, drops_sheet1: bool = False) -> None:
    _fill(_sheet(book, change.sheet, drops_sheet1), change.rows, change.block, change.mode)


def save_book(path: Path, book: Any) -> None:
    _keep_all_digits(book)
    data = io.BytesIO()
    with reporting("write", path):  # openpyxl goes through temporary files.
        book.save(data)
    write_bytes(path, data.getvalue())


def write_change(path: Path, change: Change, keeps_sheet1: bool) -> Any:
    """Read, change and save a workbook, and return it."""
    book = changed_book(path, [change], keeps_sheet1)
    is_new = change.mode == "replacefile" or not path.exists()
    if not is_new and _is_old(path):
        advise(
            f"{path.name} is rewritten in the .xlsx format, with its values but no formulas, charts or styles; "
            f"the old file is kept as {_keep_original(path).name!r}"
        )
    save_book(path, book)
    if is_new and path.suffix.lower() == ".xls":
        advise(f"{path.name} is written in the .xlsx format, so Excel will ask before opening it; name it .xlsx")
    return book
