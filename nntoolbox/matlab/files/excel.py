"""xlsread and xlswrite."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, UnsupportedError
from nntoolbox.matlab.files.cell_ranges import Block, as_block
from nntoolbox.matlab.files.delimited import comma_error, guess_delimiter, has_comma_number, read_lines, value_of
from nntoolbox.matlab.files.exporting import rows_to_write
from nntoolbox.matlab.files.file_names import destination, resolve
from nntoolbox.matlab.files.sheets import as_grid, bounds, cut, filled, holds, numbers_of, text_grid
from nntoolbox.matlab.files.workbooks import EXTENSIONS, is_workbook, read_sheet, sheet_names, write_sheet
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.model import AnyArray, String, simplify
from nntoolbox.values.texts import column_cell, row_cell, same_kind

__all__ = ["sheetnames", "xlsfinfo", "xlsread", "xlswrite"]


def _place(sheet: Any, cells: Any) -> tuple[Any, Block | None]:
    """A lone text with a colon is a range, and any other is a sheet."""
    if is_empty(cells) and isinstance(sheet, str) and re.search("[:：]", sheet):
        sheet, cells = 1, sheet
    if isinstance(sheet, int | float) and sheet == -1:
        raise UnsupportedError("choosing the cells in Excel is not supported; give the sheet and the range")
    return 1 if is_empty(sheet) else sheet, None if is_empty(cells) else as_block(cells)


def sheet_grid(path: Path, sheet: Any = 1) -> AnyArray:
    if is_workbook(path):
        return as_grid(read_sheet(path, sheet))
    lines = read_lines(path)
    if lines[0].lstrip().startswith("<"):
        raise InvalidValueError(f"{path.name} is a web page or XML; open it in Excel and save it as .xlsx")
    return text_grid(lines, guess_delimiter(lines), path)


def advise_no_numbers(path: Path) -> None:
    sheets = f"; its sheets are: {', '.join(sheet_names(path))}" if is_workbook(path) else ""
    advise(f"no numbers were found in the part of {path.name} that was read{sheets}")


def split_sheet(grid: AnyArray, path: Path) -> tuple[Any, Cell]:
    """The numbers and the texts, each without its empty outer rows and columns."""
    is_text = holds(grid, str)
    numbers = numbers_of(grid)
    is_data: Any = ~np.isnan(numbers).all(0) | np.isnan(numbers).all()  # A column of notes may say "1,2".
    for (row, column), text in zip(np.argwhere(is_text).tolist(), grid[is_text]):
        if has_comma_number(text) and is_data[column]:
            raise comma_error(path.name, row + 1, text)
        if text.strip().lower() in ("inf", "-inf"):
            numbers[row, column] = float(text)
    block = bounds(holds(grid, float) | ~np.isnan(numbers))
    is_lost = is_text & np.isnan(numbers)
    lost = [text for text in grid[is_lost] if type(value_of(text)) is float and text.strip().lower() != "nan"]
    lost += [text for text in grid[block][(is_lost & holds(grid, float).any(0))[block]] if re.search(r"\d", text)]
    lost += filter(has_comma_number, grid[is_lost])
    if lost:
        advise(
            f"{path.name} has numbers stored as text, such as {lost[0]!r}; as in MATLAB, they are not read as numbers"
        )
    texts = np.where(is_text, grid, "")[bounds(is_text)]
    return simplify(numbers[block].copy()), Cell.wrap(texts)


@builtin(outputs="several")
def xlsread(file: Any, sheet: Any = 1, cells: Any = "", mode: Any = "", *, nargout: int = 1) -> tuple[Any, ...]:
    """[num, txt, raw] = xlsread(file), xlsread(file, sheet), xlsread(file, range), xlsread(file, sheet, range)."""
    path = resolve(file, *EXTENSIONS, ".csv")
    sheet, block = _place(sheet, cells)
    if isinstance(cells, str) and block and ":" not in cells and block.bottom is block.right is None:
        block = block._replace(bottom=block.top + 1, right=block.left + 1)
    grid = sheet_grid(path, sheet)
    grid = grid[bounds(filled(grid))] if block is None else cut(grid, block)
    numbers, texts = split_sheet(grid, path)
    if nargout <= 1 and is_empty(numbers):
        advise_no_numbers(path)
    return numbers, texts, Cell.wrap(np.where(filled(grid), grid, np.nan)) if nargout > 2 else None


@builtin(outputs="several")
def xlswrite(file: Any, data: Any, sheet: Any = 1, cells: Any = "", *, nargout: int = 1) -> tuple[Any, ...]:
    """xlswrite(file, A), xlswrite(file, A, sheet), xlswrite(file, A, range), xlswrite(file, A, sheet, range)."""
    sheet, block = _place(sheet, cells)
    rows = [list(data)] if type(data) is str else rows_to_write(data)
    if not rows or not rows[0]:
        raise InvalidTypeError("xlswrite was given nothing to write")
    if block and block.bottom and block.right and len(rows) == len(rows[0]) == 1:
        rows = [rows[0] * (block.right - block.left)] * (block.bottom - block.top)
    path = destination(file, ".xls")
    if path.suffix.lower() not in (".xls", ".xlsx", ".xlsm"):
        raise UnsupportedError(f"xlswrite writes workbooks; for {path.name}, use writematrix or writecell")
    write_sheet(path, rows, sheet, block or Block())
    return (True, "")[:nargout]


@builtin(outputs="several")
def xlsfinfo(file: Any) -> tuple[Any, ...]:
    """[status, sheets] = xlsfinfo(file)."""
    path = resolve(file, *EXTENSIONS)
    return ("Microsoft Excel Spreadsheet", row_cell(sheet_names(path))) if is_workbook(path) else ("", "")


@builtin
def sheetnames(file: Any) -> Any:
    """sheetnames(file): a column of strings."""
    return same_kind(column_cell(sheet_names(resolve(file, *EXTENSIONS))), String())
