"""Where the header and the data lie in a text file or a sheet, for readtable, readmatrix, readcell and importdata."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.errors import UnsupportedError
from nntoolbox.matlab.files import delimited, sheets, workbooks
from nntoolbox.matlab.files.cell_ranges import Block, as_block
from nntoolbox.matlab.files.excel import as_excel_gives, sheet_grid
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import as_count
from nntoolbox.values.model import AnyArray
from nntoolbox.values.options import as_choice
from nntoolbox.values.texts import all_texts, one_text

Options = dict[str, Any]
LAYOUT_OPTIONS = (
    "Delimiter", "NumHeaderLines", "Range", "Sheet", "FileType", "Encoding", "DecimalSeparator", "ThousandsSeparator",
    "TreatAsMissing", "CommentStyle", "UseExcel", "HeaderLines", "TreatAsEmpty", "MultipleDelimsAsOne",
    "ConsecutiveDelimitersRule",
)  # fmt: skip
_PLAIN = {float, type(None)}
_ONLY_FOR_TEXT = {"Delimiter", "CommentStyle", "Encoding", "MultipleDelimsAsOne", "ConsecutiveDelimitersRule"}
_NEED_EVERY_FIELD = {
    "TreatAsMissing",
    "TreatAsEmpty",
    "MultipleDelimsAsOne",
    "ConsecutiveDelimitersRule",
    "KeepsSpelling",
    "EmptyValue",
}


def _may_be_a_number(text: str) -> bool:
    return any(map(str.isdigit, text)) and not sheets.LIKE_A_TIME.match(text)


class Layout(NamedTuple):
    """A clean file's `body` is of floats, with NaN for its columns of text. Any other's is of numbers, texts and None.

    `stored` has, for each column that may not be numeric, the cells or fields as the file spells them.
    """

    header: AnyArray
    body: AnyArray
    stored: Mapping[int, AnyArray] = {}
    top: int = 0  # The sheet's rows above the header, for messages.

    def with_rows(self, rows: Any) -> "Layout":
        return self._replace(body=self.body[rows], stored={at: column[rows] for at, column in self.stored.items()})

    def spelled(self, at: int) -> AnyArray:
        """A column as the file has it, with None for what is empty."""
        column = self.stored.get(at, self.body[:, at])
        return column if column.dtype == object else np.where(np.isnan(column), np.array(None), column)

    def numbers(self, path: Path, columns: Any = slice(None)) -> AnyArray:
        """NaN for text, but never in silence where the text stands among numbers."""
        body = self.body[:, columns]
        if body.dtype != object:
            return body.copy()
        is_text, is_number = sheets.holds(body, str), sheets.holds(body, float)
        has_numbers = np.asarray(is_number.any(0))
        has_advised, first = False, self.top + len(self.header) + 1
        for (row, column), text in zip(np.argwhere(is_text).tolist(), body[is_text]):
            if delimited.has_comma_number(text):
                raise delimited.comma_error(path.name, first + row, text)
            if not has_advised and sheets.is_word(text) and (has_numbers[column] or _may_be_a_number(text)):
                advise(f"{path.name} has the text {text[:40]!r} in row {first + row}; it is read as NaN")
                has_advised = True
        return np.where(is_number, body, np.nan).astype(float)


def converter_of(options: Options) -> Callable[[str], delimited.Value]:
    return sheets.converter(options.get("ThousandsSeparator", ""), options.get("DecimalSeparator", "."))


def _texts(fields: AnyArray) -> AnyArray:
    """`text_of` each. Where none is quoted or guarded, that is only trimming."""
    listed = fields.tolist()
    if delimited.Quoted in set(map(type, listed)) or "'" in "".join(listed):
        return sheets.each_of(delimited.text_of, fields)
    return np.array([each.strip() or None for each in listed], object)


def _number_or_missing(field: str) -> float:
    value = delimited.value_of(field)
    if isinstance(value, str) and value.lower() not in sheets.MISSING_MARKS:
        raise ValueError(value)  # NumPy stops, and the general rules take over.
    return value if isinstance(value, float) else np.nan


def _records(lines: list[str], delimiter: str, is_numeric: AnyArray, marked_columns: list[int]) -> tuple[Any, bool]:
    """The rows as NumPy reads them, or None; and whether `GAP` stands in their empty fields.

    The `marked_columns` may have marks such as NA among their numbers.
    """
    kinds, text = [("", float if each else object) for each in is_numeric], "\n".join(lines)
    quote = '"' if '"' in text else None
    if quote and not delimited.has_plain_quotes(text, delimiter):
        return None, False
    read = partial(delimited.clean_numbers, delimiter=delimiter, dtype=kinds, quotechar=quote)
    ends_empty = not lines[-1].strip(f'{delimiter} \t"')  # Such rows are no rows, which the general rule deals with.
    if (records := read(lines)) is not None or ends_empty:
        return records, False
    may_fill_gaps = not quote and delimiter != delimited.BLANKS and delimiter.isascii() and delimited.GAP not in text
    if may_fill_gaps and (records := read(delimited.with_gaps_marked(text, delimiter).split("\n"))) is not None:
        return records, True
    return read(lines, converters=dict.fromkeys(marked_columns, _number_or_missing)), False


def _clean_columns(
    lines: list[str], delimiter: str, sample: AnyArray, keeps_marks: bool
) -> tuple[Any, dict[int, AnyArray]] | None:
    """The quick way for numbers beside text, or with missing values. `sample` is the first rows.

    With `keeps_marks`, a mark such as NA may be wanted as text, so it is left to the general rules.
    """
    is_numeric = sheets.numeric_columns(sample)
    with_numbers = np.flatnonzero(is_numeric & sheets.holds(sample, float).any(0)).tolist()
    if not with_numbers:
        return None
    records, has_gaps = _records(lines, delimiter, is_numeric, [] if keeps_marks else with_numbers)
    if records is None:
        return None
    columns = [records[name].ravel() for name in records.dtype.names or ()]
    texts = {at: _texts(column) for at, column in enumerate(columns) if not is_numeric[at]}
    if has_gaps:
        for column in texts.values():
            column[column == delimited.GAP] = None
    if any(delimited.has_any_number(set(column.tolist())) for column in texts.values()):
        return None  # The general rules weigh its numbers against its words.
    return np.array([np.full(len(each), np.nan) if at in texts else each for at, each in enumerate(columns)]).T, texts


def _header_length(values: AnyArray, stored: AnyArray) -> int:
    """In a table of texts only the first row is names, though a code such as "102" further down spells a number."""
    length, sample = sheets.header_length(values), values[: delimited.SAMPLE_LINES]
    if length < 2 or not sheets.words(sample[0]).all():
        return length
    is_number = sheets.holds(sample, float)
    if set(map(type, stored[: len(sample)][is_number])) != {delimited.Quoted}:
        return length
    is_text = sheets.words(sample[1:]).sum(0) > sheets.STRAY_SHARE * is_number.sum(0)
    return 1 if is_text[is_number.any(0)].all() else length


def _clean_layout(
    lines: list[str], delimiter: str, path: Path, block: Block, length: int | None, keeps_marks: bool
) -> Layout | None:
    first = _fields_layout(lines[: delimited.SAMPLE_LINES], delimiter, path, {}, Block(), length)
    header, rest = first.header, lines[len(first.header) :]
    numbers = delimited.clean_numbers(rest, delimiter)
    if numbers is not None and numbers.shape[1] == header.shape[1] and (length is not None or block.left == 0):
        return Layout(header[:, block.columns], numbers[:, block.columns])
    if numbers is None and first.body.size and block.columns == slice(0, None):
        columns = _clean_columns(rest, delimiter, first.body, keeps_marks)
        return None if columns is None else Layout(header, *columns)
    return None


def _fields_layout(
    lines: list[str], delimiter: str, path: Path, options: Options, block: Block, length: int | None
) -> Layout:
    """A blank line is no row. A row of empty fields is one, unless no data follows it."""
    rows = delimited.split_fields(lines, delimiter)
    rule = as_choice(options.get("ConsecutiveDelimitersRule", "split"), "ConsecutiveDelimitersRule", ["split", "join"])
    if options.get("MultipleDelimsAsOne") or rule == "join":
        rows = [[field for field in row if field] for row in rows]
    fields = sheets.field_grid(rows, path)[:, block.columns]
    values = sheets.field_values(fields, converter_of(options))
    is_filled, has_fields = np.asarray(sheets.filled(values).any(1)), np.array(list(map(bool, rows)), bool)
    if length is None:
        length = _header_length(values, fields)
        # Under the names, the data has begun. Under a title, empty rows are only spacing.
        titles = np.flatnonzero(is_filled[:length])
        if titles.size and sheets.filled(values[titles[-1]]).sum() >= min(values.shape[1], 2):
            length = int(titles[-1]) + 1
    is_row = has_fields & np.logical_or.accumulate(is_filled[::-1])[::-1]
    is_row[:length] = False
    header, body, fields = values[:length], values[is_row], fields[is_row]
    sheets.unguard(header)
    has_text = np.asarray(sheets.unguard(body).any(0))
    has_quotes = any('"' in line for line in lines)
    stored = {
        at: _texts(column)
        for at, column in enumerate(fields.T)
        if has_text[at] or "KeepsSpelling" in options or (has_quotes and delimited.Quoted in set(map(type, column)))
    }
    return Layout(header, body, stored)


def _with_texts(clean: Layout) -> Layout:
    body = clean.body.astype(object)
    for at, column in clean.stored.items():
        body[:, at] = sheets.converted(column)
    return clean._replace(body=body)


def delimiter_of(lines: list[str], options: Options) -> str:
    if "Delimiter" in options:
        return delimited.as_delimiter(options["Delimiter"])
    guess = delimited.guess_delimiter(lines)
    is_decimal = options.get("DecimalSeparator") == "," and not any('"' in line for line in lines)
    return delimited.ONE_COLUMN if guess == "," and is_decimal else guess


def _text_layout(path: Path, options: Options, block: Block, length: int | None, wants: str) -> Layout:
    lines = delimited.read_lines(path, options.get("Encoding"), keeps_text=wants != "numbers")[block.rows]
    if "CommentStyle" in options:
        lines = [line.partition(one_text(options["CommentStyle"], "CommentStyle"))[0] for line in lines]
    delimiter = delimiter_of(lines, options)
    is_plain = converter_of(options) is delimited.value_of and not options.keys() & _NEED_EVERY_FIELD
    keeps_marks = wants == "cells" or bool(options.get("ReadRowNames") or options.get("ReadVariableNames"))
    clean = _clean_layout(lines, delimiter, path, block, length, keeps_marks) if is_plain else None
    if clean:
        return _with_texts(clean) if clean.stored and wants == "cells" else clean
    layout = _fields_layout(lines, delimiter, path, options, block, length)
    may_be_ragged = delimiter == delimited.BLANKS and "MayHaveFooter" not in options
    if may_be_ragged and len(set(sheets.filled(layout.body).sum(1).tolist())) > 1:
        advise(f"the rows of {path.name} differ in length; each is filled from the left, and ends in missing values")
    return layout


def _sheet_layout(path: Path, options: Options, skipped: int, length: int | None) -> Layout:
    sheet, block = workbooks.place_in(path, options.get("Sheet"), options.get("Range"))
    if block is None:
        stored = sheet_grid(path, sheet, Block(skipped))
        rows, columns_used = sheets.bounds(sheets.filled(stored))
        stored, top = stored[rows, columns_used], skipped + int(rows.start or 0)
    else:
        top = block.top + skipped
        stored = sheet_grid(path, sheet, block._replace(top=top))
    is_text = sheets.holds(stored, str)
    values = as_excel_gives(stored)
    values[is_text] = sheets.converted(stored[is_text], converter_of(options))
    stored[is_text] = sheets.each_of(delimited.Quoted, stored[is_text])
    length = _header_length(values, stored) if length is None else length
    columns = {at: column for at, column in enumerate(stored[length:].T) if set(map(type, column)) - _PLAIN}
    return Layout(values[:length], values[length:], columns, top)


def read_layout(path: Path, options: Options, length: int | None = None, wants: str = "columns") -> Layout:
    """`length` is that of the header, where the caller knows it.

    A caller that `wants` "cells" finds all text in the body. One that wants "columns" or "numbers" may not.
    """
    skipped = as_count(options.get("NumHeaderLines", options.get("HeaderLines", 0)), "NumHeaderLines")
    kind = as_choice(options.get("FileType", "auto"), "FileType", ["auto", "text", "delimitedtext", "spreadsheet"])
    has_sheets = workbooks.is_workbook(path, any_name=kind == "spreadsheet") and not kind.endswith("text")
    if misfits := options.keys() & (_ONLY_FOR_TEXT if has_sheets else {"Sheet"}):
        what = "workbook" if has_sheets else "text file"
        raise UnsupportedError(f"{min(misfits)} does not apply to {path.name}, a {what}")
    if has_sheets:
        layout = _sheet_layout(path, options, skipped, length)
    else:
        block = as_block(options["Range"]) if "Range" in options else Block()
        layout = _text_layout(path, options, block._replace(top=block.top + skipped), length, wants)
    if length is None and len(layout.header) and sheets.holds(layout.header[-1], float).any():
        advise(f"row {len(layout.header)} of {path.name} is taken as a header; if it is data, give 'NumHeaderLines'")
    for mark in _missing_marks(options.get("TreatAsMissing", options.get("TreatAsEmpty", ()))):
        is_missing = layout.body == mark
        layout.body[is_missing] = None
        for at, column in layout.stored.items():
            column[is_missing[:, at]] = None
    return layout


def _missing_marks(given: Any) -> list[delimited.Value]:
    if isinstance(given, tuple) and not given:
        return []
    return list(map(delimited.value_of, all_texts(given, "TreatAsMissing")))
