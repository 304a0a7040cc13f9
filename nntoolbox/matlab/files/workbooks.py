"""The cells of .xls and .xlsx files, by python-calamine and openpyxl."""

import datetime
import io
import itertools
import math
import re
import warnings
from pathlib import Path
from typing import Any

from nntoolbox.errors import InvalidValueError, ShapeError, UnsupportedError, import_extra, near_miss, require_memory
from nntoolbox.matlab.files.cell_ranges import Block
from nntoolbox.matlab.files.delimited import Value
from nntoolbox.matlab.files.file_names import read_bytes, write_bytes
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import as_count

EXTENSIONS = (".xls", ".xlsx", ".xlsm", ".xlsb", ".ods")
_OLD_FORMATS = (b"\xd0\xcf\x11\xe0", b"\x09")
_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT, _MOST_SHEETS = 1_048_576, 16_384, 32_767, 1000


def is_workbook(path: Path) -> bool:
    """Many instruments write plain text under the name .xls."""
    return path.suffix.lower() in EXTENSIONS and read_bytes(path).startswith((b"PK", *_OLD_FORMATS))


def _open(path: Path) -> Any:
    calamine = import_extra("python_calamine", "files")
    try:
        return calamine.CalamineWorkbook.from_filelike(io.BytesIO(read_bytes(path)))
    except calamine.CalamineError as error:
        raise InvalidValueError(f"{path.name} is damaged, has a password or is not a workbook ({error})") from None


def _worksheets(book: Any) -> list[str]:
    """A chart on a tab of its own has no cells, so it does not count."""
    chart = import_extra("python_calamine", "files").SheetTypeEnum.ChartSheet
    return [sheet.name for sheet in book.sheets_metadata if sheet.typ != chart]


def sheet_names(path: Path) -> list[str]:
    return _worksheets(_open(path))


def _position(sheet: Any, names: list[str]) -> int | None:
    if isinstance(sheet, str):
        return next((at for at, name in enumerate(names) if name.casefold() == sheet.casefold()), None)
    number = as_count(sheet, "the sheet", 1)
    return number - 1 if number <= len(names) else None


def _value(cell: Any) -> Value:
    """As Excel hands it to MATLAB: a date as text, and a time as a fraction of a day."""
    if isinstance(cell, str):
        return cell or None
    if isinstance(cell, datetime.date):
        return str(cell)
    if isinstance(cell, datetime.time):
        cell = datetime.datetime.combine(datetime.date.min, cell) - datetime.datetime.min
    return cell / datetime.timedelta(days=1) if isinstance(cell, datetime.timedelta) else float(cell)


def _cells(path: Path, book: Any, name: str) -> Any:
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*load_merged_cells")  # An option that older releases lack.
            found = book.get_sheet_by_name(name)
    except import_extra("python_calamine", "files").CalamineError as error:
        raise InvalidValueError(f"sheet {name!r} of {path.name} cannot be read ({error})") from None
    require_memory(
        4 * math.prod(each + 1 for each in found.end or ()), f"the cells of {path.name}", "Clear stray ones."
    )
    return found.to_python(skip_empty_area=False)


def read_sheet(path: Path, sheet: Any) -> list[list[Value]]:
    """Rows of one length, from A1 to the last cell that is used."""
    book = _open(path)
    names = _worksheets(book)
    position = _position(sheet, names)
    if position is None:
        hint = near_miss(str(sheet), names) or f" It has: {', '.join(names)}."
        raise InvalidValueError(f"{path.name} has no sheet {sheet!r}.{hint}")
    rows = _cells(path, book, names[position])
    return [[cell if type(cell) is float else _value(cell) for cell in row] for row in rows]


def _converted(path: Path) -> Any:
    """The values of a workbook in the old format, which nothing can edit."""
    old, book = _open(path), import_extra("openpyxl", "files").Workbook()
    book.remove(book.active)
    for name in _worksheets(old):
        sheet = book.create_sheet(name)
        for down, row in enumerate(_cells(path, old, name), 1):
            for across, value in enumerate(row, 1):
                if value != "":
                    _store(sheet.cell(down, across), value)
    return book


def _keep_original(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem} (original{f' {number}' * (number > 1)})") for number in itertools.count(1))
    kept = next(name for name in names if not name.exists())
    write_bytes(kept, read_bytes(path))
    return kept


def _editable(path: Path, is_new: bool) -> Any:
    openpyxl = import_extra("openpyxl", "files")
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
    position = _position(sheet, book.sheetnames)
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
        cell.value = str(value)
        cell.data_type = "s"  # Never a formula.
    elif isinstance(value, float) and not math.isfinite(value):
        cell.value = None if math.isnan(value) else "Inf" if value > 0 else "-Inf"
    else:
        cell.value = value


def _keep_all_digits(book: Any) -> None:
    """openpyxl would round every number to 16 digits, but writes text as it is."""
    for cell in (cell for sheet in book.worksheets for cell in sheet._cells.values()):
        if type(cell.value) is float:
            cell.value = repr(cell.value)
            cell.data_type = "n"


def write_sheet(path: Path, rows: list[list[Any]], sheet: Any, block: Block, mode: str = "inplace") -> None:
    """Other sheets and cells are kept. `mode` is inplace, append, overwritesheet or replacefile."""
    is_new = mode == "replacefile" or not path.exists()
    is_old = not is_new and path.suffix.lower() == ".xls" and read_bytes(path).startswith(_OLD_FORMATS)
    book = _converted(path) if is_old else _editable(path, is_new)
    if not (is_new or is_old):
        _require_plain(path, book)
    target = _sheet(book, sheet, is_new and mode != "inplace")
    if mode == "overwritesheet":
        target.delete_rows(1, target.max_row)
    top = target.max_row if mode == "append" and target._cells else block.top
    rows = [
        row[: block.right and block.right - block.left] for row in rows[: block.bottom and block.bottom - block.top]
    ]
    if top + len(rows) > _MOST_ROWS or block.left + max(map(len, rows), default=0) > _MOST_COLUMNS:
        raise ShapeError(f"a sheet holds {_MOST_ROWS} rows of {_MOST_COLUMNS} columns; transpose the data, or use .csv")
    try:
        for down, row in enumerate(rows, top + 1):
            for across, value in enumerate(row, block.left + 1):
                _store(target.cell(down, across), value)
    except AttributeError:
        raise InvalidValueError(f"the range overlaps merged cells of {path.name}, which was left as it is") from None
    _keep_all_digits(book)
    data = io.BytesIO()
    book.save(data)
    if is_old:
        advise(
            f"{path.name} is rewritten in the .xlsx format, with its values but no formulas, charts or styles; "
            f"the old file is kept as {_keep_original(path).name!r}"
        )
    write_bytes(path, data.getvalue())
    if is_new and path.suffix.lower() == ".xls":
        advise(f"{path.name} is written in the .xlsx format, so Excel will ask before opening it; name it .xlsx")
