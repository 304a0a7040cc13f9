"""readtable, readtimetable, readmatrix and readcell: the readers that work out a file's layout."""

import datetime
import re
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, UnsupportedError
from nntoolbox.matlab.characters.building import valid_name
from nntoolbox.matlab.files import column_types, sheets
from nntoolbox.matlab.files.cell_ranges import as_block
from nntoolbox.matlab.files.column_types import cell_text
from nntoolbox.matlab.files.delimited import SAMPLE_LINES, Quoted
from nntoolbox.matlab.files.excel import advise_no_numbers
from nntoolbox.matlab.files.file_names import resolve
from nntoolbox.matlab.files.import_options import ImportOptions
from nntoolbox.matlab.files.layouts import LAYOUT_OPTIONS, Layout, Options, converter_of, read_layout
from nntoolbox.matlab.files.workbooks import EXTENSIONS
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import class_name, converted
from nntoolbox.values.datetimes import Datetime, Duration
from nntoolbox.values.formats import describe
from nntoolbox.values.model import AnyArray, String, simplify
from nntoolbox.values.options import as_choice, option_name
from nntoolbox.values.struct import Struct
from nntoolbox.values.table import Table, distinct
from nntoolbox.values.texts import all_texts, one_text, row_cell
from nntoolbox.values.timetable import Timetable

__all__ = ["detectImportOptions", "readcell", "readmatrix", "readtable", "readtimetable"]

_CELL_OPTIONS = (*LAYOUT_OPTIONS, "TextType", "DatetimeType", "DurationType")
_TABLE_OPTIONS = (
    *_CELL_OPTIONS, "ReadVariableNames", "ReadRowNames", "VariableNamingRule", "PreserveVariableNames", "Format",
    "EmptyValue",
)  # fmt: skip
_CONVERSION = re.compile(r"%(\*?)(?:\{([^}]*)\})?[\d.]*([du](?:8|16|32|64)?|f(?:32|64)?|[nsqCDT])")
_CONVERTED = {"f32": "single", "d": "int32", "u": "uint32", "C": "categorical", "D": "datetime", "T": "duration"}
_CONVERTED |= dict.fromkeys(("f", "f64", "n"), "double")
_CONVERTED |= {
    f"{letter}{bits}": f"{kind}{bits}" for letter, kind in (("d", "int"), ("u", "uint")) for bits in (8, 16, 32, 64)
}


def _source(file: Any, settings: Any, options: Options, known: tuple[str, ...]) -> tuple[Path, Options]:
    path = resolve(file, ".txt", ".dat", ".csv", *EXTENSIONS)
    if isinstance(settings, ImportOptions):
        return path, settings.reader_options(path) | options
    if isinstance(settings, str):
        raise InvalidTypeError(f"the option {option_name('this reader', settings, known)} has no value")
    if settings is not None:
        raise InvalidTypeError(f"after the file come import options or name-value pairs, not {describe(settings)}")
    return path, options


def _text_type(options: Options) -> str:
    return as_choice(options.get("TextType", "char"), "TextType", ["char", "string"])


def _wants_times(options: Options) -> tuple[bool, bool]:
    """Whether dates, and whether durations, get their own classes."""
    dates = as_choice(options.get("DatetimeType", "datetime"), "DatetimeType", ["datetime", "text"])
    durations = as_choice(options.get("DurationType", "duration"), "DurationType", ["duration", "text"])
    return dates != "text", durations != "text"


def _starts_with_names(layout: Layout) -> bool:
    """For a file with no header above numbers: whether it is all text, and its first row is not of dates."""
    sample = layout.body[:SAMPLE_LINES]
    if sample.dtype != object:
        return False
    is_number = sheets.holds(sample, float)
    if is_number[:1].any() or any(type(layout.spelled(at)[row]) is not Quoted for row, at in np.argwhere(is_number)):
        return False
    return not any(sheets.LIKE_A_TIME.match(cell_text(each)) for each in sample[:1].flat)


def _headings(layout: Layout, options: Options) -> tuple[list[str], Layout]:
    """From the first of the fullest header rows, and '' for a column that has none."""
    width = layout.body.shape[1]
    if (
        not sheets.filled(layout.header).any()
        and len(layout.body)
        and options.get("ReadVariableNames", _starts_with_names(layout))
    ):
        first = [layout.spelled(at)[0] for at in range(width)]
        layout = layout.with_rows(slice(1, None))._replace(header=sheets.as_grid([*layout.header.tolist(), first]))
    names, counts = [""] * width, sheets.filled(layout.header).sum(1)
    if len(layout.header) and options.get("ReadVariableNames", 2 * counts.max() >= width):
        names = list(map(cell_text, layout.header[np.argmax(counts)]))
    return names, layout


def _variable_names(headings: list[str], options: Options) -> list[str]:
    if "VariableNames" in options:
        return all_texts(options["VariableNames"], "VariableNames")
    rule = as_choice(options.get("VariableNamingRule", "modify"), "VariableNamingRule", ["modify", "preserve"])
    clean = str if rule == "preserve" or options.get("PreserveVariableNames") else valid_name
    return distinct([clean(heading) if heading else f"Var{at}" for at, heading in enumerate(headings, 1)])


def _headed_layout(path: Path, options: Options) -> tuple[list[str], Layout]:
    if "IsPlaced" not in options:
        starts_at_data = options.keys() & {"Range", "NumHeaderLines", "HeaderLines"}
        has_no_header = starts_at_data and not options.get("ReadVariableNames", True)
        return _headings(read_layout(path, options, 0 if has_no_header else None), options)
    headings, layout = _headings(read_layout(path, options, 0), options | {"ReadVariableNames": False})
    if "VariableNames" not in options:
        whole = read_layout(path, {name: each for name, each in options.items() if name != "Range"})
        headings = _headings(whole, options)[0][as_block(options["Range"]).columns][: len(headings)]
    return headings, layout


def _found_variable(layout: Layout, at: int, path: Path, options: Options) -> Any:
    if at in layout.stored:
        stored, wants_times = layout.stored[at], _wants_times(options)
        is_clean = layout.body.dtype != object
        if not is_clean and (native := column_types.native_column(stored, *wants_times)) is not None:
            return native
        if is_clean or not column_types.is_numeric(layout.body[:, at], stored):
            texts = column_types.cell_texts(stored)
            times = column_types.found_times(texts, *wants_times)
            return column_types.text_column(texts, _text_type(options)) if times is None else times
    numbers = layout.numbers(path, [at])
    if "EmptyValue" in options and layout.body.dtype == object:
        numbers[~sheets.filled(layout.body[:, at])] = as_number(options["EmptyValue"], "EmptyValue")
    return numbers


def _format_options(names: list[str], options: Options) -> Options:
    """What a 'Format' such as '%s %*f %{yyyy-MM-dd}D' says of each column, as import options would say it."""
    form = one_text(options.get("Format", "auto"), "Format")
    if form == "auto":
        return {}
    conversions = _CONVERSION.findall(form)
    if _CONVERSION.sub("", form).replace("%*[^\\n]", "").replace("%[^\\n\\r]", "").strip(" ,;"):
        raise UnsupportedError(f"Format takes %f, %d, %u, %s, %q, %C, %D and %T, each perhaps with *; not {form!r}")
    if len(conversions) > len(names) or (len(conversions) < len(names) and "[^" not in form):
        raise InvalidValueError(f"the Format has {len(conversions)} conversions, but the file has {len(names)} columns")
    return {
        "VariableTypes": row_cell(_CONVERTED.get(letter, _text_type(options)) for _, _, letter in conversions),
        "InputFormats": {name: inner for name, (_, inner, _) in zip(names, conversions)},
        "SelectedVariableNames": row_cell(name for name, (skips, _, _) in zip(names, conversions) if not skips),
    }


def _variable(layout: Layout, at: int, name: str, path: Path, options: Options) -> Any:
    kinds, form = all_texts(options.get("VariableTypes", Cell([])), "VariableTypes"), options.get("InputFormats", {})
    if at >= len(kinds):
        return _found_variable(layout, at, path, options)
    values, stored = layout.body[:, at], layout.spelled(at)
    if name in options.get("TrimmedVariables", ()) and kinds[at] in column_types.NUMERIC_TYPES:
        values = column_types.first_numbers(stored, converter_of(options))
    elif at in layout.stored and values.dtype != object:
        values = sheets.converted(stored)
    elif kinds[at] in column_types.NUMERIC_TYPES:
        values = layout.numbers(path, [at])[:, 0]
    return column_types.typed_column(values, stored, kinds[at], form.get(name, ""), f"{path.name}'s {name}")


def read_table(path: Path, options: Options) -> Table:
    if options.keys() & {"Format", "VariableTypes"}:
        options = options | {"KeepsSpelling": True}
    headings, layout = _headed_layout(path, options)
    names = _variable_names(headings, options)
    if (lacking := len(names) - layout.body.shape[1]) > 0:
        advise(f"the options name {len(names)} variables, and {path.name} has no data for {names[-lacking]!r}")
        gaps = np.full((len(layout.body), lacking), None if layout.body.dtype == object else np.nan)
        layout = layout._replace(body=np.hstack([layout.body, gaps]))
    options = options | _format_options(names, options)
    variables = [_variable(layout, at, name, path, options) for at, name in enumerate(names)]
    first = int(bool(options.get("ReadRowNames")))
    table = Table(variables[first:], names[first:], list(map(cell_text, layout.spelled(0))) if first else [])
    if "VariableNames" not in options and any(heading not in ("", name) for heading, name in zip(headings, names)):
        table.Properties.VariableDescriptions = row_cell(headings[first:])
    if "SelectedVariableNames" not in options:
        return table
    selected = all_texts(options["SelectedVariableNames"], "SelectedVariableNames")
    return table.matlab_index(":", row_cell(each for each in selected if each in table.names or each not in names))


@builtin(effects=["reads"], options=_TABLE_OPTIONS)
def readtable(file: Any, opts: Any = None, **options: Any) -> Table:
    """T = readtable(file), readtable(file, opts): a text file or a sheet as a table of numbers, texts and dates.

    Where a heading is no valid name and is changed, T.Properties.VariableDescriptions has the headings.

    Options
    -------
    'ReadVariableNames', 'ReadRowNames', 'VariableNamingRule', 'PreserveVariableNames', 'Format', 'EmptyValue',
    and those of readcell.
    """
    return read_table(*_source(file, opts, options, _TABLE_OPTIONS))


@builtin(effects=["reads"], options=(*_TABLE_OPTIONS, "RowTimes"))
def readtimetable(file: Any, opts: Any = None, **options: Any) -> Timetable:
    """TT = readtimetable(file), readtimetable(file, 'RowTimes', name | times): with readtable's other options.

    The first column of dates or durations gives the rows their times.
    """
    path, options = _source(file, opts, options, _TABLE_OPTIONS)
    table, wanted = read_table(path, options), options.get("RowTimes")
    if isinstance(wanted, Datetime | Duration):
        return Timetable(table.variables, table.names, wanted)
    columns = dict(zip(table.names, table.variables))
    timed = [name for name, each in columns.items() if isinstance(each, Datetime | Duration) and wanted in (None, name)]
    if not timed:
        raise InvalidValueError(
            f"{path.name} has no column {'' if wanted is None else f'{wanted!r} '}of dates or durations in a usual "
            "format; give their 'Format', or the times themselves as 'RowTimes'"
        )
    times = columns.pop(timed[0])
    return Timetable(list(columns.values()), list(columns), times, timed[0] if timed[0] != "Var1" else "Time")


@builtin(effects=["reads"], options=_TABLE_OPTIONS)
def detectImportOptions(file: Any, **options: Any) -> ImportOptions:
    """opts = detectImportOptions(file, ...): with readtable's options. Change its names, types or selection."""
    path, options = _source(file, None, options, _TABLE_OPTIONS)
    table = read_table(path, options)
    types = row_cell("char" if isinstance(each, Cell) else class_name(each) for each in table.variables)
    found = Struct(
        VariableNames=row_cell(table.names), SelectedVariableNames=row_cell(table.names), VariableTypes=types
    )
    return ImportOptions(found.copy(), Detected=Struct(found, options=Struct(options)))


@builtin(effects=["reads"], options=(*LAYOUT_OPTIONS, "OutputType"))
def readmatrix(file: Any, opts: Any = None, **options: Any) -> Any:
    """A = readmatrix(file), readmatrix(file, opts): the numbers under the header of a text file or a sheet.

    Options
    -------
    'Sheet', 'Range' (cells, or a range's name), 'NumHeaderLines', 'Delimiter', 'MultipleDelimsAsOne',
    'ConsecutiveDelimitersRule', 'CommentStyle', 'DecimalSeparator', 'ThousandsSeparator', 'TreatAsMissing',
    'Encoding', 'FileType' and 'OutputType'. 'UseExcel' changes nothing.
    """
    path, options = _source(file, opts, options, LAYOUT_OPTIONS)
    if "SelectedVariableNames" in options:
        return read_table(path, options).matlab_content(":", ":")
    kind = as_choice(options.get("OutputType", "double"), "OutputType", (*column_types.NUMERIC_TYPES, "char", "string"))
    length = 0 if options.keys() & {"Range", "NumHeaderLines", "HeaderLines"} else None
    if kind in ("char", "string"):
        layout = read_layout(path, options | {"KeepsSpelling": True}, length)
        texts = [cell_text(each) for at in range(layout.body.shape[1]) for each in layout.spelled(at)]
        column = column_types.text_column(texts, kind)
        return (
            column
            if isinstance(column, String)
            else type(column).wrap(column.array.reshape(layout.body.shape, order="F"))
        )
    numbers = read_layout(path, options, length, "numbers").numbers(path)
    if np.isnan(numbers[:SAMPLE_LINES]).all() and np.isnan(numbers).all():
        advise_no_numbers(path)
    return simplify(numbers if kind == "double" else converted(numbers, np.dtype(kind)))


def _cells(values: AnyArray, stored: AnyArray, options: Options) -> list[Any]:
    """One column. Its texts that look like times are read together, so that all get one order of day and month."""
    cells, wants_times = values.tolist(), _wants_times(options)
    as_text, timed = String if _text_type(options) == "string" else str, {}
    for at, cell in enumerate(stored.tolist()):
        if type(cells[at]) is float and type(cell) in (str, float):
            continue
        if isinstance(cell, bool):
            cells[at] = cell
        elif isinstance(cell, datetime.date | datetime.timedelta):
            native = column_types.native_column(stored[at : at + 1], *wants_times)
            cells[at] = as_text(cell) if native is None else native
        elif isinstance(cells[at], str) or type(cell) is Quoted:
            cells[at] = as_text(cell)
            if sheets.LIKE_A_TIME.match(cell):
                timed[at] = str(cell)
    if timed and (times := column_types.found_times(list(timed.values()), *wants_times, advises=False)) is not None:
        for place, at in enumerate(timed):
            if not np.isnat(times.array[place, 0]):
                cells[at] = times.with_array(times.array[place : place + 1].copy())
    return [np.nan if each is None else each for each in cells]


@builtin(effects=["reads"], options=_CELL_OPTIONS)
def readcell(file: Any, opts: Any = None, **options: Any) -> Cell:
    """C = readcell(file): every field or cell, the header too. An empty one is NaN, and text stays text.

    Options
    -------
    'TextType', 'DatetimeType', 'DurationType', and those of readmatrix but 'OutputType'.
    """
    path, options = _source(file, opts, options, _CELL_OPTIONS)
    layout = read_layout(path, options, 0, "cells")
    cells = layout.body.astype(object)
    if layout.body.dtype == object:
        cells[~sheets.filled(cells)] = np.nan
    for at, stored in layout.stored.items():
        cells[:, at] = np.fromiter(_cells(layout.body[:, at], stored, options), object)
    return Cell.wrap(cells)
