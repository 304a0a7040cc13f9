"""writematrix, writecell and writetable."""

import csv
import io
import re
from typing import Any

from nntoolbox.errors import InvalidTypeError, UnsupportedError
from nntoolbox.matlab.characters.building import cellstr
from nntoolbox.matlab.containers.categoricals import Labels
from nntoolbox.matlab.containers.tables import Table, as_table
from nntoolbox.matlab.files.cell_ranges import Block, as_block
from nntoolbox.matlab.files.delimited import as_delimiter, value_of
from nntoolbox.matlab.files.file_names import destination, write_bytes
from nntoolbox.matlab.files.workbooks import EXTENSIONS, write_sheet
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe, format_number
from nntoolbox.values.model import as_2d
from nntoolbox.values.options import as_choice
from nntoolbox.values.texts import is_char, name_values, rows_of

__all__ = ["writecell", "writematrix", "writetable"]

_OPTIONS = ("Delimiter", "Sheet", "Range", "WriteMode", "FileType")


def _one_value(value: Any) -> Any:
    rows = rows_to_write(value)
    if len(rows) > 1 or (rows and len(rows[0]) > 1):
        raise InvalidTypeError(f"each element must be one number or one text to be written, not {describe(value)}")
    return rows[0][0] if rows and rows[0] else None


def rows_to_write(data: Any) -> list[list[Any]]:
    """A matrix, cell or text as rows of Python numbers, texts and Nones."""
    if is_char(data):
        return [[row] for row in rows_of(data)]
    data = cellstr(data) if isinstance(data, Labels) else data
    array = as_2d(data)
    if array.ndim > 2 or array.dtype.kind == "c" or (array.dtype == object and not isinstance(data, Cell)):
        raise InvalidTypeError(f"only a real matrix, a text or a 2-D cell can be written, not {describe(data)}")
    rows: list[list[Any]] = array.tolist()
    return [list(map(_one_value, row)) for row in rows] if isinstance(data, Cell) else rows


def _field(value: Any) -> str:
    if isinstance(value, float):
        return format_number(value, ".15g")
    if isinstance(value, str):
        # A spreadsheet would run this as a formula; the apostrophe keeps it text.
        return "'" + value if re.match(r"[=+\-@\t\r].", value) and isinstance(value_of(value), str) else value
    return "" if value is None else str(int(value))


def _write(file: Any, rows: list[list[Any]], options: dict[str, Any]) -> None:
    kind = as_choice(options.get("FileType", "auto"), "FileType", ["auto", "text", "spreadsheet"])
    path = destination(file, ".xlsx" if kind == "spreadsheet" else ".txt")
    if kind == "spreadsheet" or (kind == "auto" and path.suffix.lower() in EXTENSIONS):
        modes = ["inplace", "append", "overwritesheet", "replacefile"]
        block = as_block(options["Range"]) if "Range" in options else Block()
        write_sheet(
            path,
            rows,
            options.get("Sheet", 1),
            block,
            as_choice(options.get("WriteMode", "inplace"), "WriteMode", modes),
        )
        return
    for name in {"Sheet", "Range"} & options.keys():
        raise UnsupportedError(f"{name} applies to workbooks, and {path.name} is a text file")
    mode = as_choice(options.get("WriteMode", "overwrite"), "WriteMode", ["overwrite", "append"])
    text = io.StringIO()
    writer = csv.writer(text, delimiter=as_delimiter(options.get("Delimiter", ",")), lineterminator="\n")
    writer.writerows(map(_field, row) for row in rows)
    write_bytes(path, text.getvalue().encode(), mode == "append")


@builtin
def writematrix(data: Any, file: Any = "matrix.txt", *pairs: Any, **keywords: Any) -> None:
    """writematrix(A, file, 'Delimiter', d, 'Sheet', s, 'Range', r, 'WriteMode', m)."""
    _write(file, rows_to_write(data), name_values("writematrix", pairs, keywords, _OPTIONS))


@builtin
def writecell(data: Any, file: Any = "cell.txt", *pairs: Any, **keywords: Any) -> None:
    """writecell(C, file, ...): with writematrix's options."""
    _write(file, rows_to_write(data), name_values("writecell", pairs, keywords, _OPTIONS))


def _named_columns(table: Table) -> list[list[Any]]:
    columns = []
    for name, variable in zip(table.names, table.variables):
        parts = list(zip(*rows_to_write(variable))) or [()]
        columns += [[f"{name}_{at}" if len(parts) > 1 else name, *part] for at, part in enumerate(parts, 1)]
    return columns


@builtin
def writetable(table: Any, file: Any = "table.txt", *pairs: Any, **keywords: Any) -> None:
    """writetable(T, file, 'WriteVariableNames', tf, 'WriteRowNames', tf, ...): and writematrix's options."""
    options = name_values("writetable", pairs, keywords, (*_OPTIONS, "WriteVariableNames", "WriteRowNames"))
    columns = _named_columns(as_table(table, "writetable"))
    if options.get("WriteRowNames") and table.row_names:
        columns.insert(0, ["Row", *table.row_names])
    has_names = options.get("WriteVariableNames", str(options.get("WriteMode")).lower() != "append")
    _write(file, list(map(list, zip(*columns)))[0 if has_names else 1 :], options)
