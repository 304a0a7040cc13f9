"""`predict`: a model's answers for the rows of a sheet."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.engine.array_types import Array
from nntoolbox.errors import InvalidValueError
from nntoolbox.matfile.paths import as_path
from nntoolbox.matlab.dates.serial_dates import datestr
from nntoolbox.matlab.files.column_types import cell_text
from nntoolbox.matlab.files.delimited import value_of
from nntoolbox.matlab.files.sheets import is_word
from nntoolbox.runtime.state import in_current_folder
from nntoolbox.spreadsheet.added_columns import TEXT_FORMATS, write_with
from nntoolbox.spreadsheet.data_sheet import DataSheet, listed, one_line, read_data
from nntoolbox.spreadsheet.fit_sheet import Fit
from nntoolbox.spreadsheet.input_columns import TREND, Column, numbers_of, respelled, texts_of
from nntoolbox.spreadsheet.model_file import Model, load_model, plain_model, require_free
from nntoolbox.toolbox.net.network import Network
from nntoolbox.values.cell import Cell
from nntoolbox.values.datetimes import Datetime
from nntoolbox.values.model import AnyArray
from nntoolbox.values.table import distinct

_MOST_SHOWN = 20


@dataclass(repr=False)
class Prediction:
    """What `predict` returns: the new `columns` by name, the sheet's `rows` that they belong to, and the `notes`."""

    columns: dict[str, AnyArray]
    rows: AnyArray
    notes: list[str]
    account: str

    def __repr__(self) -> str:
        return self.account


def predict(
    model: Any,
    data: Any,
    output: Any = None,
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    force: bool = False,
) -> Prediction:
    """Apply `model` to the workbook or text file `data`, whose columns are found by name.

    `model` is a .mat file, what `fit` returned, or a net that was trained on a table. `output` names a .csv or .xlsx
    file, which gets the data with the predictions as last columns. Without it nothing is written.
    """
    sources = [] if isinstance(model, Fit | Network) else [in_current_folder(as_path(model, ".mat"))]
    model = model.model if isinstance(model, Fit) else load_model(model) if sources else plain_model(model)
    source = read_data(data, [each.name for each in model.columns], sheet, encoding, decimal)
    if output is not None:
        if Path(output).suffix.lower() not in (*TEXT_FORMATS, ".xlsx"):
            raise InvalidValueError(f"predictions are written as .csv, .tsv, .txt or .xlsx, not as {Path(output).name}")
        require_free(Path(output), [source.path, *filter(Path.exists, sources)], force)
    x, is_sample, notes = _inputs(model, source)
    y = np.reshape(model.net(model.filled(x[:, is_sample]), nargout=1), (-1, is_sample.sum()))
    is_known = ~np.isnan(y).any(axis=0)
    rows, columns = source.rows[is_sample][is_known], _new_columns(model, y[:, is_known], source)
    cells = np.array(list(columns.values()), object).T.tolist()
    lines = [source.title(), *(f"Note: {each}" for each in notes)]
    if output is None:
        lines.append(_preview(columns, rows, cells))
    else:
        write_with(Path(output), source, list(columns), dict(zip(rows.tolist(), cells)))
        lines.append(f"Wrote {output}, with {listed(map(one_line, columns))} for {len(rows):,} row(s)")
    return Prediction(columns, rows + 1, notes, "\n".join(lines))


def _preview(columns: dict[str, AnyArray], rows: AnyArray, cells: list[list[Any]]) -> str:
    from tabulate import tabulate

    shown = [[row + 1, *each] for row, each in zip(rows[:_MOST_SHOWN].tolist(), cells)]
    texts = [at for at, each in enumerate(columns.values(), 1) if each.dtype == object and shown]
    more = f"\nand {len(rows) - len(shown):,} more; name an output file for all" if len(rows) > len(shown) else ""
    return tabulate(shown, ["row", *map(one_line, columns)], disable_numparse=texts or False) + more


def _new_columns(model: Model, y: Array, source: DataSheet) -> dict[str, AnyArray]:
    names, values = [f"predicted_{each}" for each in model.targets], list(y)
    if model.classes:
        are_numbers = all(
            cell_text(number := value_of(each)) == each and type(number) is float for each in model.classes
        )
        classes = np.array(model.classes, float if are_numbers else object)
        names, values = ["probability", *names], [y.max(axis=0), classes[y.argmax(axis=0)]]
    return dict(zip(distinct([*source.table.names, *names])[-len(names) :], values))


def _variables(model: Model, source: DataSheet) -> list[Any]:
    if len(missing := [each.name for each in model.columns if source.name_of(each.name) is None]) > 1:
        raise InvalidValueError(
            f"{source.path.name} lacks the columns {listed(map(repr, missing), 40)}. "
            f"Its columns are: {listed(map(repr, source.table.names), 40)}"
        )
    names = [source.column_named(each.name) for each in model.columns]
    # In a few rows, categories may look like numbers or dates, and numbers with a unit like slips.
    texts = {name for name, each in zip(names, model.columns) if each.kind == "category" or each.unit}
    texts = {name for name in texts if not isinstance(source.table[name], Cell)}
    spelled = source.as_text(texts) if texts else source.table
    return [(spelled if name in texts else source.table)[name] for name in names]


def _inputs(model: Model, source: DataSheet) -> tuple[Array, AnyArray, list[str]]:
    """The net's inputs with their gaps, which rows get a prediction, and what the user should know."""
    variables = _variables(model, source)
    gaps = [_gaps(column, variable, source) for column, variable in zip(model.columns, variables)]
    reasons = source.not_samples()
    is_sample = ~np.any(list(reasons.values()), axis=0)
    reasons["no inputs"] = is_sample & np.all(gaps, axis=0)
    is_sample &= ~reasons["no inputs"]
    if not is_sample.any():
        raise InvalidValueError(f"no row of {source.path.name} has any of the model's inputs")
    notes = [f"no prediction for {source.row_list(rows)}: {reason}." for reason, rows in reasons.items() if rows.any()]
    parts, start = [], 0
    for column, variable, is_gap in zip(model.columns, variables, gaps):
        parts.append(column.encoded(variable))
        if (is_gap & is_sample).any():
            notes.append(
                f"{column.name!r} has no value in {source.row_list(is_gap & is_sample)}; {_fill(model, column, start)}."
            )
        notes += _novelties(column, variable, model.ranges[start], is_sample & ~is_gap, source)
        start += len(parts[-1])
    return np.vstack(parts), is_sample, notes


def _gaps(column: Column, variable: Any, source: DataSheet) -> AnyArray:
    """A column of another kind than in training is an error, since filling all of it would hide that."""
    if column.kind == "category":
        return np.asarray(texts_of(variable) == "")
    is_gap = np.isnan(numbers_of(variable, column.unit))
    words = list(filter(is_word, filter(None, texts_of(variable)))) if isinstance(variable, Cell) else []
    if (words and is_gap.all()) or (not is_gap.all() and isinstance(variable, Datetime) != (column.kind == "date")):
        held = f"text such as {words[0]!r}" if words else "dates" if isinstance(variable, Datetime) else "numbers"
        needed = "dates such as 2024-03-01" if column.kind == "date" else "numbers"
        raise InvalidValueError(f"{column.name!r} of {source.path.name} holds {held}, but the model needs {needed}")
    return np.asarray(is_gap)


def _fill(model: Model, column: Column, at: int) -> str:
    if column.kind == "category":
        return f"the commonest, {column.categories[0]!r}, stands in"
    if np.isnan(model.fill[at]):
        return "there the net gives what it gives for NaN, which is usually no prediction"
    return f"the training median{'' if column.kind == 'date' else f', {model.fill[at]:g},'} stands in"


def _novelties(column: Column, variable: Any, ends: Array, is_used: AnyArray, source: DataSheet) -> list[str]:
    if column.kind == "category":
        texts = respelled(variable, column.categories)
        if not (is_new := is_used & ~np.isin(texts, column.categories)).any():
            return []
        return [
            f"{column.name!r} has {listed(map(repr, dict.fromkeys(texts[is_new])))}, unseen in training, in "
            f"{source.row_list(is_new)}; the commonest, {column.categories[0]!r}, stands in."
        ]
    values = numbers_of(variable, column.unit)
    is_outside = is_used & ((values < ends[0]) | (values > ends[1]))
    if not is_outside.any() or (column.kind == "date" and TREND not in column.periods):
        return []
    low, high = (datestr(each, "yyyy-mm-dd") if column.kind == "date" else f"{each:g}" for each in ends)
    return [f"{column.name!r} is outside the training range, {low} to {high}, in {source.row_list(is_outside)}."]
