"""writematrix, writecell, writetable, writetimetable and writelines."""

import datetime
import math
import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from nntoolbox.errors import InvalidTypeError, InvalidValueError, UnsupportedError
from nntoolbox.matlab.files.cell_ranges import Block, as_block
from nntoolbox.matlab.files.delimited import DELIMITERS, as_delimiter, guarded, value_of
from nntoolbox.matlab.files.file_names import destination, write_bytes
from nntoolbox.matlab.files.open_workbooks import write_sheet
from nntoolbox.matlab.files.workbooks import EXTENSIONS
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.datetimes import Datetime, Duration
from nntoolbox.values.formats import describe, format_number
from nntoolbox.values.model import as_2d
from nntoolbox.values.options import as_choice
from nntoolbox.values.table import Table, as_table
from nntoolbox.values.texts import all_texts, is_char, rows_of
from nntoolbox.values.timetable import Timetable

__all__ = ["writecell", "writelines", "writematrix", "writetable", "writetimetable"]

Columns = list[list[Any]]
_FOR_TEXT, _FOR_SHEETS = ("Delimiter", "QuoteStrings", "Encoding"), ("Sheet", "Range")
_OPTIONS = (*_FOR_TEXT, *_FOR_SHEETS, "WriteMode", "FileType", "UseExcel", "AutoFitWidth")
_TABLE_OPTIONS = (*_OPTIONS, "WriteVariableNames", "WriteRowNames")
_FIRST_EXCEL_DAY = datetime.datetime(1900, 3, 1)  # Excel's calendar is wrong before it.
_WORD = re.compile(r"[^\W\d_eE]|:")


class Time(NamedTuple):
    """A date or a duration, as a text file and as a workbook hold it."""

    text: str
    cell: Any


def _times(data: Datetime | Duration) -> Columns:
    def time(text: str | None, cell: Any) -> Time:
        fits = isinstance(cell, datetime.timedelta | None) or (
            isinstance(cell, datetime.date) and cell >= _FIRST_EXCEL_DAY
        )
        return Time(text or data.missing_text, cell if fits else text)

    cells = data.local() if isinstance(data, Datetime) else data.array
    return [list(map(time, *column)) for column in zip(data.texts().T.tolist(), cells.T.tolist())]


def _one_value(value: Any) -> Any:
    if type(value) in (float, str):
        return value
    values = [each for column in columns_to_write(value) for each in column]
    if len(values) > 1:
        raise InvalidTypeError(f"each element must be one number or one text to be written, not {describe(value)}")
    return values[0] if values else None


def columns_to_write(data: Any) -> Columns:
    """An array of any class as columns of Python numbers, texts, Times and Nones."""
    if is_char(data):
        return [list(rows_of(data))]
    if isinstance(data, ArrayValue) and data.array.ndim == 2:
        return _times(data) if isinstance(data, Datetime | Duration) else list(data.texts().T.tolist())
    array = as_2d(data)
    if array.ndim > 2 or array.dtype.kind == "c" or (array.dtype == object and not isinstance(data, Cell)):
        raise InvalidTypeError(f"only a real matrix, a text or a 2-D cell can be written, not {describe(data)}")
    columns: Columns = array.T.tolist()
    return [list(map(_one_value, column)) for column in columns] if isinstance(data, Cell) else columns


def sheet_rows(columns: Columns) -> list[list[Any]]:
    return [[each.cell if type(each) is Time else each for each in row] for row in zip(*columns)]


def _lines(columns: Columns, delimiter: str, quoting: str) -> str:
    is_special = re.compile(f'[{re.escape("".join(DELIMITERS) + delimiter)}"\r\n]|^\\s|\\s$').search
    is_one_column = len(columns) == 1

    @cache
    def needs_quotes(text: str) -> bool:
        """Without them, it would be cut, trimmed, skipped as a blank line or taken for a number."""
        would_split = " " in text and (is_one_column or not _WORD.search(text))
        return bool(is_special(text) or would_split or type(value_of(text)) is float or (is_one_column and not text))

    def field(value: Any) -> str:
        if isinstance(value, float):
            return f"{value:.15g}" if math.isfinite(value) else format_number(value, ".15g")
        if isinstance(value, int):
            return str(int(value))
        if isinstance(value, Time) and value.text == "NaN":  # A missing duration, which is no text.
            return value.text
        text = value.text if isinstance(value, Time) else guarded(value or "")
        is_quoted = quoting == "all" or (quoting == "minimal" and needs_quotes(text))
        return '"' + text.replace('"', '""') + '"' if is_quoted else text

    # Columns of finite numbers are left to the % operator, which is several times as quick.
    is_plain = [set(map(type, column)) == {float} and math.isfinite(sum(column)) for column in columns]
    form = delimiter.replace("%", "%%").join("%.15g" if each else "%s" for each in is_plain) + "\n"
    fields = zip(*(column if plain else map(field, column) for column, plain in zip(columns, is_plain)))
    return "".join(map(form.__mod__, fields))


def _write_text(path: Path, text: str, encoding: Any, mode: Any) -> None:
    appends = as_choice(mode, "WriteMode", ["overwrite", "append"]) == "append"
    try:
        data = text.encode(encoding)
    except (LookupError, TypeError, UnicodeError) as error:
        raise InvalidValueError(f"{path.name} cannot be written as {describe(encoding)}: {error}") from None
    write_bytes(path, data, appends)


def _write(file: Any, parts: list[Columns], options: dict[str, Any]) -> None:
    """The parts, such as a table's names and its values, go one under another."""
    kind = as_choice(options.get("FileType", "auto"), "FileType", ["auto", "text", "spreadsheet"])
    path = destination(file, ".xlsx" if kind == "spreadsheet" else ".txt")
    has_sheets = kind == "spreadsheet" or (kind == "auto" and path.suffix.lower() in EXTENSIONS)
    if misfits := options.keys() & set(_FOR_TEXT if has_sheets else _FOR_SHEETS):
        what = "workbook" if has_sheets else "text file"
        raise UnsupportedError(f"{min(misfits)} does not apply to {path.name}, a {what}")
    if has_sheets:
        mode = as_choice(
            options.get("WriteMode", "inplace"), "WriteMode", ["inplace", "append", "overwritesheet", "replacefile"]
        )
        block = as_block(options["Range"]) if "Range" in options else Block()
        write_sheet(path, [row for part in parts for row in sheet_rows(part)], options.get("Sheet", 1), block, mode)
        return
    quoting = options.get("QuoteStrings", "minimal")
    quoting = quoting if isinstance(quoting, str) else "all" if quoting else "none"
    delimiter = as_delimiter(options.get("Delimiter", ","))
    quoting = as_choice(quoting, "QuoteStrings", ["minimal", "all", "none"])
    text = "".join(_lines(part, delimiter, quoting) for part in parts)
    _write_text(path, text, options.get("Encoding", "UTF-8"), options.get("WriteMode", "overwrite"))


@builtin(effects=["writes"], options=_OPTIONS)
def writematrix(data: Any, file: Any = "matrix.txt", **options: Any) -> None:
    """writematrix(A, file): write a text file or a sheet.

    Options
    -------
    'WriteMode' and 'FileType'; for text, 'Delimiter', 'QuoteStrings' and 'Encoding'; for a workbook, 'Sheet' and
    'Range'. 'UseExcel' and 'AutoFitWidth' change nothing.
    """
    _write(file, [columns_to_write(data)], options)


@builtin(effects=["writes"], options=_OPTIONS)
def writecell(data: Any, file: Any = "cell.txt", **options: Any) -> None:
    """writecell(C, file, ...): with writematrix's options."""
    _write(file, [columns_to_write(data)], options)


def _named_columns(table: Table) -> list[tuple[str, list[Any]]]:
    named = list(zip(table.names, table.variables))
    if isinstance(table, Timetable):
        named.insert(0, (table.label_name, table.row_times))
    columns = []
    for name, variable in named:
        parts = columns_to_write(variable) or [[None] * table.shape[0]]
        columns += [(f"{name}_{at}" if len(parts) > 1 else name, part) for at, part in enumerate(parts, 1)]
    return columns


@builtin(effects=["writes"], options=_TABLE_OPTIONS)
def writetable(table: Any, file: Any = "table.txt", **options: Any) -> None:
    """writetable(T, file, 'WriteVariableNames', tf, 'WriteRowNames', tf, ...): and writematrix's options."""
    columns = _named_columns(as_table(table, "writetable"))
    if options.get("WriteRowNames") and table.row_names:
        columns.insert(0, (table.label_name, list(table.row_names)))
    has_names = options.get("WriteVariableNames", str(options.get("WriteMode")).lower() != "append")
    names, values = [[name] for name, _ in columns], [column for _, column in columns]
    _write(file, [names, values] if has_names else [values], options)


@builtin(effects=["writes"], options=_TABLE_OPTIONS)
def writetimetable(table: Any, file: Any = "timetable.txt", **options: Any) -> None:
    """writetimetable(TT, file, ...): with writetable's options. The times are the first column."""
    writetable(table, file, **options)


@builtin(effects=["writes"])
def writelines(lines: Any, file: Any, *, Encoding: Any = "UTF-8", WriteMode: Any = "overwrite") -> None:
    """writelines(lines, file, 'Encoding', name, 'WriteMode', 'append'): each text as a line, just as it is."""
    _write_text(destination(file), "".join(f"{line}\n" for line in all_texts(lines, "the lines")), Encoding, WriteMode)
