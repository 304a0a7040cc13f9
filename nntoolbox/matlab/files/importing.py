"""readmatrix, readtable, readcell and importdata: the readers that work out a file's layout."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.errors import InvalidValueError, UnsupportedError
from nntoolbox.matlab.characters.building import string, valid_name
from nntoolbox.matlab.characters.number_text import str2double
from nntoolbox.matlab.containers.categoricals import categorical
from nntoolbox.matlab.containers.tables import Table, distinct
from nntoolbox.matlab.files import delimited, sheets
from nntoolbox.matlab.files.audio import audioread
from nntoolbox.matlab.files.cell_ranges import Block, as_block
from nntoolbox.matlab.files.excel import advise_no_numbers, sheet_grid, split_sheet
from nntoolbox.matlab.files.file_names import resolve
from nntoolbox.matlab.files.import_options import ImportOptions
from nntoolbox.matlab.files.load_save import is_mat_file, load
from nntoolbox.matlab.files.workbooks import EXTENSIONS, is_workbook, sheet_names
from nntoolbox.matlab.language.function_handles import call, function_named
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import format_number
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct
from nntoolbox.values.texts import all_texts, column_cell, name_values, one_text, row_cell

__all__ = ["detectImportOptions", "importdata", "readcell", "readmatrix", "readtable"]

_OPTIONS = (
    "Delimiter", "NumHeaderLines", "HeaderLines", "Range", "Sheet", "FileType", "Encoding", "DecimalSeparator",
    "ThousandsSeparator", "TreatAsMissing", "TreatAsEmpty", "CommentStyle", "UseExcel",
)  # fmt: skip
_TABLE_OPTIONS = ("ReadVariableNames", "ReadRowNames", "VariableNamingRule", "PreserveVariableNames", "TextType")
_IMAGES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".pgm")


class _Parts(NamedTuple):
    header: AnyArray
    body: AnyArray  # Of floats if the file is clean, and otherwise of objects.
    texts: Mapping[int, list[str]] = {}  # The columns of text of a clean file, which are NaN in `body`.


def _split(grid: AnyArray, length: int | None) -> _Parts:
    length = sheets.header_length(grid) if length is None else length
    return _Parts(grid[:length], grid[length:])


def _converter(options: dict[str, Any]) -> Callable[[str], delimited.Value]:
    return sheets.converter(options.get("ThousandsSeparator", ""), options.get("DecimalSeparator", "."))


def _clean_columns(lines: list[str], delimiter: str, is_numeric: AnyArray) -> tuple[Any, dict[int, list[str]]] | None:
    """The quick way for numbers beside text, where no field is quoted and no number is missing."""
    if not is_numeric.any() or any('"' in line for line in lines):
        return None
    records: Any = delimited.clean_numbers(lines, delimiter, [("", float if each else object) for each in is_numeric])
    if records is None:
        return None
    columns = [records[name].ravel() for name in records.dtype.names or ()]
    texts = {at: list(map(str.strip, column)) for at, column in enumerate(columns) if not is_numeric[at]}
    return np.array([np.full(len(each), np.nan) if at in texts else each for at, each in enumerate(columns)]).T, texts


def _above_footer(header: AnyArray, body: AnyArray) -> tuple[AnyArray, AnyArray]:
    """Words under the last number, such as a pasted `>>` prompt, are no row of data."""
    stop = sheets.bounds(sheets.holds(body, float))[0].stop
    if not (stop and sheets.words(body[stop:]).any()):
        return header, body
    width = sheets.bounds(sheets.filled(np.vstack([header, body[:stop]])))[1].stop
    return header[:, :width], body[:stop, :width]


def _text_parts(path: Path, options: dict[str, Any], block: Block, length: int | None, by_column: bool) -> _Parts:
    lines = delimited.read_lines(path, options.get("Encoding"))[block.rows]
    if "CommentStyle" in options:
        lines = [line.partition(one_text(options["CommentStyle"], "CommentStyle"))[0] for line in lines]
    given, is_decimal = options.get("Delimiter"), options.get("DecimalSeparator") == ","
    delimiter = delimited.guess_delimiter(lines) if given is None else delimited.as_delimiter(given)
    if given is None and is_decimal and delimiter == "," and not any('"' in line for line in lines):
        delimiter = ";"  # One column.
    convert = _converter(options)
    if convert is delimited.value_of and not {"TreatAsMissing", "TreatAsEmpty"} & options.keys():
        first = sheets.text_grid(lines[: delimited.SAMPLE_LINES], delimiter, path)
        header, sample, _ = _split(first[:, block.columns], length)
        numbers = delimited.clean_numbers(lines[len(header) :], delimiter)
        if numbers is not None and numbers.shape[1] == first.shape[1]:
            return _Parts(header, numbers[:, block.columns])
        is_whole = by_column and sample.size and sample.shape[1] == first.shape[1]
        if is_whole and (columns := _clean_columns(lines[len(header) :], delimiter, sheets.numeric_columns(sample))):
            return _Parts(header, *columns)
    grid = sheets.text_grid(lines, delimiter, path, convert)
    header, body, _ = _split(grid[:, block.columns], length)
    if options.get("SkipFooter"):
        header, body = _above_footer(header, body)
    used = sheets.filled(body).sum(1)
    if delimiter == delimited.BLANKS and len(set(used[used > 0].tolist())) > 1:
        advise(f"the rows of {path.name} differ in length; each is filled from the left, and ends in missing values")
    return _Parts(header, body[used > 0])


def _parts(path: Path, options: dict[str, Any], length: int | None = None, by_column: bool = False) -> _Parts:
    """`length` is that of the header, where the caller knows it. With `by_column`, text may come back in `texts`."""
    block = as_block(options["Range"]) if "Range" in options else Block()
    skipped = as_count(options.get("NumHeaderLines", options.get("HeaderLines", 0)), "NumHeaderLines")
    block = block._replace(top=block.top + skipped)
    has_sheets = is_workbook(path)
    for name in options.keys() & ({"Delimiter", "CommentStyle", "Encoding"} if has_sheets else {"Sheet"}):
        raise UnsupportedError(f"{name} does not apply to {path.name}, a {'workbook' if has_sheets else 'text file'}")
    if has_sheets:
        grid = sheet_grid(path, options.get("Sheet", 1))
        grid = sheets.cut(grid, block) if "Range" in options else grid[skipped:]
        if "Range" not in options:
            grid = grid[sheets.bounds(sheets.filled(grid))]
        is_text = sheets.holds(grid, str)
        grid[is_text] = list(map(_converter(options), grid[is_text]))
        header, body, texts = _split(grid, length)
    else:
        header, body, texts = _text_parts(path, options, block, length, by_column)
    if length is None and len(header) and sheets.holds(header[-1], float).any():
        advise(f"row {len(header)} of {path.name} is taken as a header; if it is data, give 'NumHeaderLines'")
    if body.dtype == object:
        for mark in all_texts(options.get("TreatAsMissing", options.get("TreatAsEmpty", "")), "TreatAsMissing"):
            body[body == delimited.value_of(mark)] = None
    return _Parts(header, body, texts)


def _numbers(parts: _Parts, path: Path, columns: Any = slice(None)) -> Any:
    """NaN for text, but never in silence where the text stands among numbers."""
    body = parts.body[:, columns]
    if body.dtype != object:
        return body.copy()
    is_text, has_numbers = sheets.holds(body, str), np.asarray(sheets.holds(body, float).any(0))
    has_advised = False
    for (row, column), text in zip(np.argwhere(is_text).tolist(), body[is_text]):
        if delimited.has_comma_number(text):
            raise delimited.comma_error(path.name, len(parts.header) + row + 1, text)
        if not has_advised and sheets.is_word(text) and (has_numbers[column] or any(map(str.isdigit, text))):
            advise(f"{path.name} has the text {text[:40]!r} in row {len(parts.header) + row + 1}; it is read as NaN")
            has_advised = True
    return sheets.numbers_of(body)


def _source(function: str, file: Any, pairs: Any, keywords: Any, more: Any = ()) -> tuple[Path, dict[str, Any]]:
    path, options = resolve(file, ".txt", ".dat", ".csv", *EXTENSIONS), {}
    if pairs and isinstance(pairs[0], ImportOptions):
        options, pairs = pairs[0].reader_options(path), pairs[1:]
    return path, options | name_values(function, pairs, keywords, (*_OPTIONS, *more))


@builtin
def readmatrix(file: Any, *pairs: Any, **keywords: Any) -> Any:
    """readmatrix(file, 'Sheet', s, 'Range', r, 'Delimiter', d, 'NumHeaderLines', n, 'DecimalSeparator', ',' ...)."""
    path, options = _source("readmatrix", file, pairs, keywords)
    if "SelectedVariableNames" in options:
        return _table(path, options).matlab_content(":", ":")
    is_placed = bool({"Range", "NumHeaderLines", "HeaderLines"} & options.keys())
    parts = _parts(path, options, 0 if is_placed else None, by_column=True)
    numbers = _numbers(parts, path)
    if np.isnan(numbers[: delimited.SAMPLE_LINES]).all() and np.isnan(numbers).all():
        advise_no_numbers(path)
    return simplify(numbers)


@builtin
def readcell(file: Any, *pairs: Any, **keywords: Any) -> Cell:
    """readcell(file, ...): with readmatrix's options. An empty field is NaN."""
    grid = _parts(*_source("readcell", file, pairs, keywords), 0).body.astype(object)
    return Cell.wrap(np.where(sheets.filled(grid), grid, np.nan))


def _text(value: delimited.Value) -> str:
    return format_number(value, ".15g") if isinstance(value, float) else value or ""


def _names(parts: _Parts, options: dict[str, Any]) -> tuple[list[str], _Parts]:
    """From the first of the fullest header rows."""
    header, body, _ = parts
    is_all_text = body.dtype == object and not sheets.holds(body[: delimited.SAMPLE_LINES], float).any()
    if not sheets.filled(header).any() and options.get("ReadVariableNames", is_all_text):
        first = [parts.texts.get(at, column)[0] for at, column in enumerate(body[:1].T.tolist())] if len(body) else []
        header, body = sheets.as_grid([*header.tolist(), first]), body[1:]
        parts = _Parts(header, body, {at: column[1:] for at, column in parts.texts.items()})
    names = [""] * body.shape[1]
    if options.get("ReadVariableNames", 2 * sheets.filled(header).sum(1).max(initial=0) >= len(names)) and len(header):
        names = list(map(_text, header[np.argmax(sheets.filled(header).sum(1))]))
    rule = as_choice(options.get("VariableNamingRule", "modify"), "VariableNamingRule", ["modify", "preserve"])
    clean = str if rule == "preserve" or options.get("PreserveVariableNames") else valid_name
    return distinct([clean(name) if name else f"Var{at}" for at, name in enumerate(names, 1)]), parts


@builtin
def readtable(file: Any, *pairs: Any, **keywords: Any) -> Table:
    """readtable(file, 'ReadVariableNames', tf, 'VariableNamingRule', 'preserve' ...): and readmatrix's options."""
    return _table(*_source("readtable", file, pairs, keywords, _TABLE_OPTIONS))


@builtin
def detectImportOptions(file: Any, *pairs: Any, **keywords: Any) -> ImportOptions:
    """detectImportOptions(file, ...): with readtable's options; its names, types and selection can then be changed."""
    path, options = _source("detectImportOptions", file, pairs, keywords, _TABLE_OPTIONS)
    table = _table(path, options)
    types = row_cell("char" if isinstance(each, Cell) else "double" for each in table.variables)
    names = row_cell(table.names)
    found = Struct(VariableNames=names, SelectedVariableNames=names, VariableTypes=types)
    return ImportOptions(found.copy(), Detected=Struct(found, options=Struct(options)))


def _as_type(variable: Any, kind: str) -> Any:
    kind = as_choice(kind, "a variable's type", ["double", "char", "string", "categorical"])
    if kind == "double":
        return str2double(variable) if isinstance(variable, Cell) else variable
    if not isinstance(variable, Cell) and kind != "categorical":
        variable = column_cell(_text(each) if each == each else "" for each in np.ravel(variable).tolist())
    return categorical(variable) if kind == "categorical" else string(variable) if kind == "string" else variable


def _table(path: Path, options: dict[str, Any]) -> Table:
    """The file's table, with the names, types and selection that an options object asks for."""
    table = _found_table(path, options)
    if not options.keys() & {"VariableNames", "VariableTypes", "SelectedVariableNames"}:
        return table
    names = all_texts(options.get("VariableNames", table.names), "VariableNames")
    variables = table.variables[: len(names)]
    for at, kind in enumerate(all_texts(options.get("VariableTypes", Cell([])), "VariableTypes")[: len(variables)]):
        variables[at] = _as_type(variables[at], kind)
    return Table(variables, names, table.row_names).matlab_index(":", options.get("SelectedVariableNames", ":"))


def _found_table(path: Path, options: dict[str, Any]) -> Table:
    if "IsPlaced" in options:
        names, parts = _names(_parts(path, options, 0, by_column=True), options | {"ReadVariableNames": False})
        if "VariableNames" not in options:
            whole = _parts(path, {name: each for name, each in options.items() if name != "Range"})
            names = _names(whole, options)[0][as_block(options["Range"]).columns][: len(names)]
    else:
        names, parts = _names(_parts(path, options, by_column=True), options)
    body = parts.body
    is_numeric = sheets.numeric_columns(body) if body.dtype == object else np.ones(len(names), bool)
    numbers = iter(_numbers(parts, path, is_numeric).T)
    as_strings = as_choice(options.get("TextType", "char"), "TextType", ["char", "string"]) == "string"
    variables: list[Any] = []
    for at, has_numbers in enumerate(is_numeric):
        variable = next(numbers)[:, None].copy() if has_numbers else column_cell(map(_text, body[:, at]))
        variable = column_cell(parts.texts[at]) if at in parts.texts else variable
        variables.append(string(variable) if as_strings and isinstance(variable, Cell) else variable)
    if options.get("ReadRowNames"):
        return Table(variables[1:], names[1:], list(map(_text, parts.texts.get(0, body[:, 0].tolist()))))
    return Table(variables, names)


def _with_text(data: Any, texts: AnyArray, columns: AnyArray | None, rows: AnyArray | None) -> Struct:
    found = Struct(data=data, textdata=Cell.wrap(texts))
    for name, labels in (("colheaders", columns), ("rowheaders", rows)):
        if labels is not None:
            found[name] = Cell.wrap(labels.copy())
    return found


def _import_text(path: Path, options: dict[str, Any], length: int | None) -> tuple[Any, int]:
    parts = _parts(path, options, length)
    header, body, _ = parts
    is_numeric = sheets.numeric_columns(body) if body.dtype == object else np.ones(body.shape[1], bool)
    labels = int(np.flatnonzero(~is_numeric).max(initial=-1)) + 1
    if not body.size:
        raise InvalidValueError(f"{path.name} has no data")
    if labels == len(is_numeric):
        return column_cell(line for line in delimited.read_lines(path) if line.strip()), 0
    data = simplify(_numbers(parts, path, slice(labels, None)))
    titles = header[sheets.filled(header).any(1)]
    if not labels and not len(titles):
        return data, len(header)
    texts = np.vstack([titles, np.where(np.arange(body.shape[1]) < labels, body, "")]) if labels else titles
    width = sheets.bounds(sheets.filled(texts) & (texts != ""))[1].stop
    texts = np.vectorize(_text, otypes=[object])(texts[:, :width])
    has_columns = not labels and sheets.filled(titles[-1]).all()
    rows = texts if labels == 1 and not len(titles) else None
    return _with_text(data, texts, texts[-1:] if has_columns else None, rows), len(header)


def _import_workbook(path: Path) -> Any:
    sheets = {}
    for name in sheet_names(path):
        data, texts = split_sheet(sheet_grid(path, name), path)
        if np.size(data) or len(texts):
            sheets[valid_name(name)] = data, texts
    if len(sheets) == 1:
        [(data, texts)] = sheets.values()
        if not len(texts) or not np.size(data):
            return data if np.size(data) else texts
        has_columns = texts.shape[1] == np.shape(np.atleast_2d(data))[1]
        return _with_text(data, texts.array, texts.array[-1:] if has_columns else None, None)
    data = Struct({name: each for name, (each, _) in sheets.items() if np.size(each)})
    texts_found = Struct({name: each for name, (_, each) in sheets.items() if len(each)})
    return Struct(data=data, textdata=texts_found) if len(texts_found) else data


@builtin(outputs="several")
def importdata(file: Any, delimiter: Any = "", header_lines: Any = None) -> tuple[Any, ...]:
    """[A, delimiter, headerLines] = importdata(file, delimiter, headerLines): text, .mat, workbooks, images, .wav."""
    if file == "-pastespecial":
        raise UnsupportedError("importdata cannot read the clipboard; save the data in a file")
    path = resolve(file)
    if is_mat_file(path):
        variables = load(path, nargout=1)
        return next(iter(vars(variables).values())) if len(variables) == 1 else variables, np.nan, 0.0
    if is_workbook(path):
        return _import_workbook(path), np.nan, 0.0
    if path.suffix.lower() in _IMAGES:
        return call(function_named("imread"), str(path)), np.nan, 0.0
    if path.suffix.lower() == ".wav":
        return Struct(dict(zip(("data", "fs"), audioread(path, nargout=2)))), np.nan, 0.0
    separator = delimiter or delimited.guess_delimiter(delimited.read_lines(path))
    length = None if header_lines is None else as_count(header_lines, "the number of header lines")
    found, length = _import_text(path, {"Delimiter": separator, "SkipFooter": True}, length)
    return found, separator, float(length)
