"""xlsread and xlswrite."""

import datetime
import re
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, UnsupportedError
from nntoolbox.matlab.files.cell_ranges import Block, as_block
from nntoolbox.matlab.files.delimited import comma_error, guess_delimiter, has_comma_number, read_lines, value_of
from nntoolbox.matlab.files.exporting import columns_to_write, sheet_rows
from nntoolbox.matlab.files.file_names import destination, resolve
from nntoolbox.matlab.files.open_workbooks import write_sheet
from nntoolbox.matlab.files.sheets import as_grid, bounds, cut, each_of, filled, holds, text_grid
from nntoolbox.matlab.files.workbooks import EXTENSIONS, is_workbook, place_in, read_sheet, sheet_names
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.model import AnyArray, String, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.texts import column_cell, row_cell, same_kind

__all__ = ["sheetnames", "xlsfinfo", "xlsread", "xlswrite"]

_PLAIN = {float, str, type(None)}
_DAY = datetime.timedelta(days=1)
_EXCEL_EPOCH = datetime.datetime(1899, 12, 30)
_FALSE_LEAP_DAY = 60  # Excel counts a 29 February 1900.


def _place(sheet: Any, cells: Any) -> tuple[Any, Any]:
    """A lone text with a colon is a range, and any other is a sheet. None is what was not given."""
    if is_empty(cells) and isinstance(sheet, str) and re.search("[:：]", sheet):
        sheet, cells = "", sheet
    if isinstance(sheet, int | float) and sheet == -1:
        raise UnsupportedError("choosing the cells in Excel is not supported; give the sheet and the range")
    return None if is_empty(sheet) else sheet, None if is_empty(cells) else cells


def sheet_grid(path: Path, sheet: Any = None, block: Block | None = None) -> AnyArray:
    """The cells of a workbook as it stores them, or the values of a text file that stands for one."""
    if is_workbook(path, any_name=True):
        grid = as_grid(read_sheet(path, sheet, block))
    else:
        lines = read_lines(path)
        if lines[0].lstrip().startswith("<"):
            raise InvalidValueError(f"{path.name} is a web page or XML; open it in Excel and save it as .xlsx")
        grid = text_grid(lines, guess_delimiter(lines), path)
    return grid if block is None else cut(grid, block)


def _serial_number(cell: Any) -> float:
    if isinstance(cell, datetime.time):
        cell = datetime.datetime.combine(datetime.date.min, cell) - datetime.datetime.min
    if not isinstance(cell, datetime.date):
        return float(cell / _DAY if isinstance(cell, datetime.timedelta) else cell)
    days = (datetime.datetime.fromisoformat(cell.isoformat()) - _EXCEL_EPOCH) / _DAY
    return days - 1 if days < _FALSE_LEAP_DAY + 1 else days


def as_excel_gives(grid: AnyArray, is_basic: bool = False) -> AnyArray:
    """Floats, texts and None. A time is a fraction of a day; a date is text, or in basic mode Excel's number."""

    def plain(cell: Any) -> Any:
        if type(cell) in _PLAIN:
            return cell
        return str(cell) if isinstance(cell, datetime.date) and not is_basic else _serial_number(cell)

    is_plain = set(map(type, grid.flat)) <= _PLAIN
    return grid.copy() if is_plain else each_of(plain, grid)


def advise_no_numbers(path: Path) -> None:
    sheets = f"; its sheets are: {', '.join(sheet_names(path))}" if is_workbook(path) else ""
    advise(f"no numbers were found in the part of {path.name} that was read{sheets}")


def split_sheet(grid: AnyArray, path: Path) -> tuple[Any, Cell]:
    """The numbers and the texts, each without its empty outer rows and columns."""
    is_text, is_number = holds(grid, str), holds(grid, float)
    numbers = np.where(is_number, grid, np.nan).astype(float)
    is_data: Any = ~np.isnan(numbers).all(0) | np.isnan(numbers).all()  # A column of notes may say "1,2".
    for (row, column), text in zip(np.argwhere(is_text).tolist(), grid[is_text]):
        if has_comma_number(text) and is_data[column]:
            raise comma_error(path.name, row + 1, text)
        if text.strip().lower() in ("inf", "-inf"):
            numbers[row, column] = float(text)
    block = bounds(is_number | ~np.isnan(numbers))
    is_lost = is_text & np.isnan(numbers)
    lost = [text for text in grid[is_lost] if type(value_of(text)) is float and text.strip().lower() != "nan"]
    lost += [text for text in grid[block][(is_lost & is_number.any(0))[block]] if re.search(r"\d", text)]
    lost += filter(has_comma_number, grid[is_lost])
    if lost:
        advise(
            f"{path.name} has numbers stored as text, such as {lost[0]!r}; as in MATLAB, they are not read as numbers"
        )
    text_block = bounds(is_text)
    texts = np.where(is_text[text_block], grid[text_block], "")
    return simplify(numbers[block].copy()), Cell.wrap(texts)


@builtin(outputs="several", effects=["reads"])
def xlsread(file: Any, sheet: Any = "", cells: Any = "", mode: Any = "", *, nargout: int = 1) -> tuple[Any, ...]:
    """[num, txt, raw] = xlsread(file), xlsread(file, sheet), xlsread(file, range), xlsread(file, sheet, range).

    xlsread(file, sheet, range, 'basic') gives dates as Excel's serial numbers, not as text.
    """
    path = resolve(file, *EXTENSIONS, ".csv")
    is_basic = not is_empty(mode) and bool(as_choice(mode, "xlsread's mode", ["basic"]))
    sheet, block = place_in(path, *_place(sheet, cells))
    if isinstance(cells, str) and block and ":" not in cells and cells:
        block = block.closed()
    grid = as_excel_gives(sheet_grid(path, sheet, block), is_basic)
    grid = grid[bounds(filled(grid))] if block is None else grid
    numbers, texts = split_sheet(grid, path)
    if nargout <= 1 and is_empty(numbers):
        advise_no_numbers(path)
    return numbers, texts, Cell.wrap(np.where(filled(grid), grid, np.nan)) if nargout > 2 else None


@builtin(outputs="several", effects=["writes"])
def xlswrite(file: Any, data: Any, sheet: Any = 1, cells: Any = "", *, nargout: int = 1) -> tuple[Any, ...]:
    """xlswrite(file, A), xlswrite(file, A, sheet), xlswrite(file, A, range), xlswrite(file, A, sheet, range)."""
    sheet, cells = _place(sheet, cells)
    block = Block() if cells is None else as_block(cells)
    rows = [list(data)] if type(data) is str else sheet_rows(columns_to_write(data))
    if not rows or not rows[0]:
        raise InvalidTypeError("xlswrite was given nothing to write")
    if block.bottom and block.right and len(rows) == len(rows[0]) == 1:
        rows = [rows[0] * (block.right - block.left)] * (block.bottom - block.top)
    path = destination(file, ".xls")
    if path.suffix.lower() not in (".xls", ".xlsx", ".xlsm"):
        raise UnsupportedError(f"xlswrite writes workbooks; for {path.name}, use writematrix or writecell")
    write_sheet(path, rows, 1 if sheet is None else sheet, block, keeps_sheet1=True)
    return (True, "")[:nargout]


@builtin(outputs="several", effects=["reads"])
def xlsfinfo(file: Any) -> tuple[Any, ...]:
    """[status, sheets] = xlsfinfo(file)."""
    path = resolve(file, *EXTENSIONS)
    return ("Microsoft Excel Spreadsheet", row_cell(sheet_names(path))) if is_workbook(path) else ("", "")


@builtin(effects=["reads"])
def sheetnames(file: Any) -> Any:
    """sheetnames(file): a column of strings."""
    return same_kind(column_cell(sheet_names(resolve(file, *EXTENSIONS))), String())
