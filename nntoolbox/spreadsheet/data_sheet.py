"""The user's file: the table that `readtable` finds in it, and where that table's rows lie."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, near_miss
from nntoolbox.matlab.characters.building import valid_name
from nntoolbox.matlab.files import delimited, workbooks
from nntoolbox.matlab.files.column_types import cell_text
from nntoolbox.matlab.files.file_names import resolve
from nntoolbox.matlab.files.layouts import delimiter_of
from nntoolbox.matlab.files.readtable import read_table
from nntoolbox.matlab.files.sheets import as_grid, filled
from nntoolbox.runtime.advice import caught_warnings
from nntoolbox.values.model import AnyArray
from nntoolbox.values.options import as_choice
from nntoolbox.values.table import Table, distinct
from nntoolbox.values.texts import row_cell

_SUBTOTAL = re.compile(r"小计|sub-?total")
_SUMMARY = re.compile(
    r"(合计|总计|总和|汇总|平均[值数]?|均值|标准差|方差|中位数|最[大小]值|(grand)?totals?|sum|mean|average|avg|median|"
    r"std|stdev|sd|min(imum)?|max(imum)?):?"
)
_UNIT = re.compile(r"\(.*\)$|\[.*\]$|/.*")
_COULD_BE_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")
_COMMA_MEANS = {",": "DecimalSeparator", ".": "ThousandsSeparator"}  # By the decimal mark.
_MOST_LISTED = 6


@dataclass
class DataSheet:
    """`cells` are all the rows as the file has them, and `rows` says which of them are the table's, from 0."""

    path: Path
    options: dict[str, Any]  # For readtable.
    table: Table
    cells: list[list[Any]]
    rows: AnyArray
    lines: list[str]  # Of a text file, which alone has a delimiter.
    delimiter: str
    is_renamed: bool = False

    @property
    def heading(self) -> int | None:
        """The row of names."""
        counts = [sum(map(is_filled, row)) for row in self.cells[: self.rows[0]]]
        return counts.index(max(counts)) if 2 * max(counts, default=0) >= len(self.table.names) else None

    def title(self) -> str:
        sheet = f", sheet {self.options['Sheet']}" if "Sheet" in self.options else ""
        heading = "no row of names" if self.heading is None else f"names in row {self.heading + 1}"
        return f"{self.path.name}{sheet}: {heading}, data in rows {self.rows[0] + 1} to {self.rows[-1] + 1}"

    def name_of(self, wanted: str, *, without_unit: bool = False) -> str | None:
        """The one column of that name, or failing that, of that name but for case, spaces and full-width forms."""
        spellings = (str, plain, valid_name, _bare) if without_unit else (str, plain, valid_name)
        for spelling in spellings:
            found = [name for name in self.table.names if spelling(name) in (wanted, plain(wanted))]
            if len(found) == 1:
                return found[0]
        return None

    def column_named(self, wanted: str, *, without_unit: bool = False) -> str:
        name = self.name_of(wanted, without_unit=without_unit)
        if name is None:
            raise InvalidValueError(
                f"{self.path.name} has no column {wanted!r}.{near_miss(wanted, self.table.names)} "
                f"Its columns are: {listed(map(repr, self.table.names), 40)}"
            )
        if self.heading is not None and [cell_text(each).strip() for each in self.cells[self.heading]].count(name) > 1:
            raise InvalidValueError(f"{self.path.name} has several columns named {name!r}; rename or remove one")
        return name

    def as_text(self, names: Collection[str]) -> Table:
        """The table again, with those columns as the file spells them."""
        kinds = row_cell("char" if name in names else "double" for name in self.table.names)
        with caught_warnings():  # The first reading gave them.
            return Table(read_table(self.path, self.options | {"VariableTypes": kinds}).variables, self.table.names)

    def not_samples(self) -> dict[str, AnyArray]:
        """Which of the table's rows are no samples, by the reason."""
        heading = [] if self.heading is None else self.cells[self.heading]
        rows = [self.cells[at] for at in self.rows.tolist()]
        firsts = [next(filter(is_filled, row), "") for row in rows]
        counts = Counter(firsts)
        labels = {each: plain(each) if isinstance(each, str) else "" for each in counts}
        is_summary = np.array([bool(_SUBTOTAL.fullmatch(labels[each])) for each in firsts])
        for at in reversed(range(len(rows))):  # Higher up, or more than once, "Average" is a category.
            if counts[firsts[at]] == 1 and _SUMMARY.fullmatch(labels[firsts[at]]):
                is_summary[at] = True
            elif sum(map(is_filled, rows[at])) > 1:
                break
        return {
            "empty": np.array([each == "" for each in firsts]),
            "a total or an average": is_summary,
            "the names again": np.array([row == heading for row in rows]),
        }

    def row_list(self, chosen: AnyArray) -> str:
        """Some of the table's rows, by the numbers that a spreadsheet shows."""
        numbers = self.rows[chosen] + 1
        return f"{'row' if len(numbers) == 1 else 'rows'} {listed(map(str, numbers.tolist()))}"


def is_filled(cell: Any) -> bool:
    return bool(cell.strip()) if isinstance(cell, str) else cell is not None


def plain(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _bare(name: str) -> str:
    return _UNIT.sub("", plain(name))


def one_line(text: str) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())


def listed(texts: Iterable[str], most: int = _MOST_LISTED) -> str:
    every = list(texts)
    return ", ".join(every[:most]) + (f" and {len(every) - most:,} more" if len(every) > most else "")


def read_data(file: Any, wanted: Sequence[str], sheet: Any, encoding: str | None, decimal: str | None) -> DataSheet:
    """Unless a sheet is named, it is the first that has the `wanted` columns."""
    path = resolve(file, ".csv", *workbooks.EXTENSIONS)
    given = {"VariableNamingRule": "preserve", "Sheet": sheet, "Encoding": encoding}
    options = {name: value for name, value in given.items() if value is not None}
    names = workbooks.sheet_names(path) if workbooks.is_workbook(path) else []
    if isinstance(sheet, str) and sheet.isdecimal() and sheet not in names:
        options["Sheet"] = int(sheet)
    if sheet is None and len(names) > 1:
        options["Sheet"] = next((name for name in names if _mentions(path, name, wanted)), names[0])
    table, options = _table(path, options, decimal)
    if not all(table.shape):
        raise InvalidValueError(f"{path.name} has no rows of data")
    lines, delimiter = [], ""
    if names:
        cells = workbooks.read_sheet(path, options.get("Sheet"))
    else:
        lines = delimited.read_lines(path, encoding, keeps_text=False)
        delimiter = delimiter_of(lines, options)
        cells = delimited.split_fields(lines, delimiter)
    # The table ends at the last row with anything in it, and a blank line is no row.
    last = next(at for at in reversed(range(len(cells))) if any(map(is_filled, cells[at])))
    rows = np.flatnonzero(list(map(bool, cells[: last + 1])))[-table.shape[0] :]
    found = DataSheet(path, options, table, cells, rows, lines, delimiter)
    if (fuller := _merged_names(found)) != table.names:
        found.table, found.is_renamed = Table(table.variables, fuller), True
    return found


def _merged_names(sheet: DataSheet) -> list[str]:
    """Merged headings leave blanks in the row of names. The names are then in the row above it, or the one below."""
    names, at = list(sheet.table.names), sheet.heading
    if at is None or not any(name == f"Var{number}" for number, name in enumerate(names, 1)):
        return names
    left = 0 if sheet.delimiter else int(np.argmax(filled(as_grid(sheet.cells)).any(axis=0)))
    above, own, below = (
        [cell_text(each).strip() for each in (sheet.cells[row][left:] if 0 <= row < sheet.rows[0] else [])]
        + [""] * (len(names) + 1)
        for row in (at - 1, at, at + 1)
    )
    is_title, group, groups = sum(map(bool, above)) < 2, "", {}
    for column in range(len(names)):
        group = own[column] or group
        if not own[column] and above[column] and not is_title:
            names[column] = above[column]
        elif below[column] and (not own[column] or (not own[column + 1] and below[column + 1])):
            names[column], groups[column] = below[column], group
    return distinct(
        [f"{groups.get(at, '')} {name}".lstrip() if names.count(name) > 1 else name for at, name in enumerate(names)]
    )


def _mentions(path: Path, sheet: str, wanted: Sequence[str]) -> bool:
    rows = workbooks.read_sheet(path, sheet)[: delimited.SAMPLE_LINES]
    texts = ([plain(each) for each in row if isinstance(each, str)] for row in rows)
    spellings = ({*row, *(_UNIT.sub("", each) for each in row)} for row in texts if len(row) > 1)
    return any(each.issuperset(map(plain, wanted)) for each in spellings)


def _table(path: Path, options: dict[str, Any], decimal: str | None) -> tuple[Table, dict[str, Any]]:
    """Numbers with commas say what their marks mean, one by one, unless they are such as 1,234."""
    if decimal is not None:
        options = options | {_COMMA_MEANS[as_choice(decimal, "the decimal mark", _COMMA_MEANS)]: ","}
    try:
        return read_table(path, options), options
    except delimited.CommaError as problem:
        number = problem.number
    marks = [each for each in number.lstrip("+-") if not each.isalnum()]
    if not options.keys() & set(_COMMA_MEANS.values()):
        if _COULD_BE_THOUSANDS.fullmatch(number):
            raise InvalidValueError(
                f"{path.name} has the number {number}. If its comma is the decimal mark, add --decimal , and if it "
                "parts thousands, add --decimal ."
            )
        return _table(path, options, "," if marks[-1] == "," and marks.count(",") == 1 else ".")
    if "ThousandsSeparator" in options or marks[0] == ",":
        raise InvalidValueError(f"{path.name} has {number!r}, whose commas are not like those of its other numbers")
    return _table(path, options | {"ThousandsSeparator": marks[0]}, None)
