"""importdata: whatever a file holds."""

from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, UnsupportedError
from nntoolbox.imaging.stored_pixels import stored_frames
from nntoolbox.matlab.characters.building import valid_name
from nntoolbox.matlab.files import delimited, sheets
from nntoolbox.matlab.files.audio import audioread
from nntoolbox.matlab.files.column_types import cell_text
from nntoolbox.matlab.files.excel import as_excel_gives, sheet_grid, split_sheet
from nntoolbox.matlab.files.file_names import resolve
from nntoolbox.matlab.files.layouts import Layout, read_layout
from nntoolbox.matlab.files.load_save import is_mat_file, load
from nntoolbox.matlab.files.workbooks import is_workbook, sheet_names
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.model import AnyArray, simplify
from nntoolbox.values.struct import Struct
from nntoolbox.values.texts import column_cell

__all__ = ["importdata"]

_IMAGES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".pgm")


def _above_footer(layout: Layout) -> Layout:
    """Words under the last number, such as a pasted `>>` prompt, are no row of data."""
    header, body = layout.header, layout.body
    stop = sheets.bounds(sheets.holds(body, float))[0].stop if body.dtype == object else 0
    if not (stop and sheets.words(body[stop:]).any()):
        return layout
    width = sheets.bounds(sheets.filled(np.vstack([header, body[:stop]])))[1].stop
    return Layout(header[:, :width], body[:stop, :width])


def _with_text(data: Any, texts: AnyArray, columns: AnyArray | None, rows: AnyArray | None) -> Struct:
    found = Struct(data=data, textdata=Cell.wrap(texts))
    for name, labels in (("colheaders", columns), ("rowheaders", rows)):
        if labels is not None:
            found[name] = Cell.wrap(labels.copy())
    return found


def _import_text(path: Path, options: dict[str, Any], length: int | None) -> tuple[Any, int]:
    parts = _above_footer(read_layout(path, options, length, "cells"))
    header, body = parts.header, parts.body
    is_numeric = sheets.numeric_columns(body) if body.dtype == object else np.ones(body.shape[1], bool)
    labels = int(np.flatnonzero(~is_numeric).max(initial=-1)) + 1
    if not body.size:
        raise InvalidValueError(f"{path.name} has no data")
    if labels == len(is_numeric):
        return column_cell(line for line in delimited.read_lines(path) if line.strip()), 0
    if options["Delimiter"] == delimited.BLANKS and body.dtype == object and not sheets.filled(body).all():
        advise(f"the rows of {path.name} differ in length; each is filled from the left, and ends in missing values")
    data = simplify(parts.numbers(path, slice(labels, None)))
    titles = header[sheets.filled(header).any(1)]
    if not labels and not len(titles):
        return data, len(header)
    if is_numeric[:labels].any():  # Numbers to the left of a text are labels too, as the file spells them.
        spelled = read_layout(path, options | {"KeepsSpelling": True}, length, "cells")
        body[:, :labels] = np.column_stack([spelled.spelled(at)[: len(body)] for at in range(labels)])
    texts = np.vstack([titles, np.where(np.arange(body.shape[1]) < labels, body, "")]) if labels else titles
    width = sheets.bounds(sheets.filled(texts) & (texts != ""))[1].stop
    texts = np.vectorize(cell_text, otypes=[object])(texts[:, :width])
    has_columns = not labels and sheets.filled(titles[-1]).all()
    rows = texts if labels == 1 and not len(titles) else None
    return _with_text(data, texts, texts[-1:] if has_columns else None, rows), len(header)


def _import_workbook(path: Path) -> Any:
    sheets = {}
    for name in sheet_names(path):
        data, texts = split_sheet(as_excel_gives(sheet_grid(path, name)), path)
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


@builtin(outputs="several", effects=["reads"])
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
        return simplify(next(stored_frames(path)).pixels), np.nan, 0.0
    if path.suffix.lower() == ".wav":
        return Struct(dict(zip(("data", "fs"), audioread(path, nargout=2)))), np.nan, 0.0
    separator = delimiter or delimited.guess_delimiter(delimited.read_lines(path, keeps_text=False))
    length = None if header_lines is None else as_count(header_lines, "the number of header lines")
    found, length = _import_text(path, {"Delimiter": separator, "MayHaveFooter": True}, length)
    return found, separator, float(length)
