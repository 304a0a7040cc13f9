"""Reading the cells of .xls, .xlsx and .ods files, by python-calamine."""

import io
import math
import re
from pathlib import Path
from typing import Any

from nntoolbox.errors import InvalidValueError, near_miss
from nntoolbox.matlab.files.cell_ranges import Block, as_block
from nntoolbox.matlab.files.file_names import read_bytes, reporting
from nntoolbox.runtime.advice import advise, caught_warnings
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arrays import as_count

EXTENSIONS = (".xls", ".xlsx", ".xlsm", ".xlsb", ".ods")
OLD_FORMATS = (b"\xd0\xcf\x11\xe0", b"\x09")
_FORMULA_END = rb"(?:</f>|<f [^>]*/>)\s*"
_NO_RESULT = re.compile(_FORMULA_END + rb"(?:<v ?/>|<v></v>|</c>)")
_TRUE_RESULT = re.compile(_FORMULA_END + rb"<v>(?!0?</v>)")


def is_workbook(path: Path, any_name: bool = False) -> bool:
    """Many instruments write plain text under the name .xls."""
    if not any_name and path.suffix.lower() not in EXTENSIONS:
        return False
    with reporting("read", path), path.open("rb") as file:
        start = file.read(256)
    return start.startswith((b"PK", *OLD_FORMATS)) and b"\0" in start


def _open(path: Path) -> Any:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        return CalamineWorkbook.from_filelike(io.BytesIO(read_bytes(path)))
    except CalamineError as error:
        raise InvalidValueError(f"{path.name} is damaged, has a password or is not a workbook ({error})") from None


def _worksheets(book: Any) -> list[str]:
    """A chart on a tab of its own has no cells, so it does not count."""
    from python_calamine import SheetTypeEnum

    return [sheet.name for sheet in book.sheets_metadata if sheet.typ != SheetTypeEnum.ChartSheet]


def sheet_names(path: Path) -> list[str]:
    return _worksheets(_open(path))


def sheet_position(sheet: Any, names: list[str]) -> int | None:
    if isinstance(sheet, str):
        return next((at for at, name in enumerate(names) if name.casefold() == sheet.casefold()), None)
    number = as_count(sheet, "the sheet", 1)
    return number - 1 if number <= len(names) else None


def _xlsx_parts(path: Path) -> dict[str, bytes]:
    """The XML of the workbook and its sheets, where it is in the .xlsx format."""
    from zipfile import ZipFile, is_zipfile

    if not is_zipfile(path):
        return {}
    with ZipFile(path) as archive:
        names = [name for name in archive.namelist() if re.fullmatch(r"xl/(workbook|worksheets/[^/]*)\.xml", name)]
        return {name: archive.read(name) for name in names}


def _with_formulas(path: Path) -> Any:
    """The workbook as openpyxl sees it: slowly, but with the formulas and the names that calamine hides."""
    from openpyxl import load_workbook

    try:
        with caught_warnings():  # Of the styles and extensions that it skips.
            return load_workbook(io.BytesIO(read_bytes(path)), read_only=True)
    except Exception as error:  # The reader raises every kind of error on damaged data.
        raise InvalidValueError(f"the formulas and names of {path.name} cannot be read ({error})") from None


def _require_results(path: Path, name: str, rows: list[list[Any]], block: Block) -> None:
    """Programs that write formulas without computing them leave the results out, or put 0 and ask Excel to compute."""
    parts = _xlsx_parts(path)
    sheets = [xml for xml in parts.values() if b"</f>" in xml]
    asks = b'fullCalcOnLoad="1"' in parts.get("xl/workbook.xml", b"")
    is_uncomputed = bool(sheets) and asks and not any(map(_TRUE_RESULT.search, sheets))
    lacking = (
        xml[xml.rfind(b"<c ", 0, found.start()) : found.end()] for xml in sheets for found in _NO_RESULT.finditer(xml)
    )
    if not is_uncomputed and all(b't="str"' in cell for cell in lacking):  # An empty text is a result.
        return
    sheet = _with_formulas(path)[name]
    sheet.reset_dimensions()
    for row in sheet.iter_rows(block.top + 1, block.bottom, block.left + 1, block.right):
        for cell in (each for each in row if each.data_type == "f"):
            is_stored = cell.row <= len(rows) and cell.column <= len(rows[0])
            if is_uncomputed or not is_stored or rows[cell.row - 1][cell.column - 1] is None:
                raise InvalidValueError(
                    f"cell {cell.coordinate} of {path.name} has a formula whose result is not stored; open the "
                    "workbook in Excel or LibreOffice and save it, or read a range without it"
                )


def place_in(path: Path, sheet: Any, cells: Any) -> tuple[Any, Block | None]:
    """The sheet and the block that `cells` means: a range such as 'B2:D9', one that the workbook names, or None."""
    if cells is None:
        return sheet, None
    try:
        if not (isinstance(cells, str) and cells.isalpha()):
            return sheet, as_block(cells)
    except InvalidValueError:
        if not (isinstance(cells, str) and is_workbook(path, any_name=True) and _xlsx_parts(path)):
            raise
    if is_workbook(path, any_name=True) and _xlsx_parts(path):
        book = _with_formulas(path)
        scopes = sorted(book.worksheets, key=lambda each: each.title != sheet)
        for name, defined in (item for scope in [*scopes, book] for item in scope.defined_names.items()):
            if name.casefold() == cells.casefold() and len(places := list(defined.destinations)) == 1:
                return places[0][0], as_block(places[0][1]).closed()
    return sheet, as_block(cells)


def read_sheet(path: Path, sheet: Any = None, block: Block | None = None) -> list[list[Any]]:
    """Rows of one length, from A1 to the last cell that is used. `block` is the part that will be kept.

    A cell is a float, a text, a logical, None, or a date, time or timedelta of Python's.
    """
    from python_calamine import CalamineError

    book = _open(path)
    names = _worksheets(book)
    position = sheet_position(1 if sheet is None else sheet, names)
    if position is None:
        hint = near_miss(str(sheet), names) or f" It has: {', '.join(names)}."
        raise InvalidValueError(f"{path.name} has no sheet {sheet!r}.{hint}")
    try:
        found = book.get_sheet_by_name(names[position], load_merged_cells=False)
    except CalamineError as error:
        raise InvalidValueError(f"sheet {names[position]!r} of {path.name} cannot be read ({error})") from None
    require_memory(
        4 * math.prod(each + 1 for each in found.end or ()), f"the cells of {path.name}", "Clear stray ones."
    )
    rows = [
        [
            cell if type(cell) is float else float(cell) if type(cell) is int else None if cell == "" else cell
            for cell in row
        ]
        for row in found.to_python(skip_empty_area=False)
    ]
    _require_results(path, names[position], rows, block or Block())
    if sheet is None and not rows and len(names) > 1:
        advise(f"the first sheet of {path.name} is empty; name one of the others: {', '.join(names[1:])}")
    return rows
