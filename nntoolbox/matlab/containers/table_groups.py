"""Calling a function on a table's variables or rows, whole or in groups."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import class_name
from nntoolbox.values.function_handle import call, handle_text
from nntoolbox.values.model import AnyArray, as_2d, shape_of, simplify
from nntoolbox.values.operable import Operable, text_array
from nntoolbox.values.options import as_choice
from nntoolbox.values.table import Table, as_table, distinct, name_list
from nntoolbox.values.table_variables import joined, part_of, row_values, stacked
from nntoolbox.values.texts import row_cell
from nntoolbox.values.timetable import Timetable

__all__ = ["groupcounts", "groupsummary", "rowfun", "varfun"]

_FORMATS = ("auto", "table", "timetable", "uniform", "cell")
_METHODS: dict[str, Callable[[AnyArray], Any]] = {
    "sum": np.sum, "nnz": np.count_nonzero, "numunique": lambda x: len(np.unique(x)), "mean": np.mean,
    "median": np.median, "min": np.min, "max": np.max, "range": np.ptp,
    "var": lambda x: np.var(x, ddof=min(len(x) - 1, 1)),
    "std": lambda x: np.std(x, ddof=min(len(x) - 1, 1)), "mode": lambda x: function_named("mode")(x, nargout=1),
}  # fmt: skip
_ZERO_WHEN_EMPTY = ("sum", "nnz", "numunique")


def key_ranks(keys: Sequence[Any]) -> tuple[AnyArray, AnyArray]:
    """Each row's rank when sorted by these variables, from 0, and whether one of its keys is missing."""
    columns, gaps = [], []
    for key in keys:
        if (texts := text_array(key)) is not None:
            array, is_missing = texts.astype(str), texts == ""
        elif isinstance(key, Operable):
            array, is_missing = key.array, key.is_missing()
        elif (array := as_2d(key)).dtype.kind in "biuf":
            is_missing = np.isnan(array)
        else:
            raise InvalidTypeError(f"rows cannot be grouped or matched by a {class_name(key)}")
        for column, gap in zip(array.T, is_missing.T):
            columns.append(np.where(gap, len(column), np.unique(column, return_inverse=True)[1]))
            gaps.append(gap)
    if not columns:
        raise InvalidTypeError("rows are grouped or matched by at least one variable")
    return np.unique(np.stack(columns, 1), axis=0, return_inverse=True)[1].ravel(), np.any(gaps, 0)


def key_names(table: Table, variables: Any) -> list[str]:
    """The names that an index picks, where a name may also be that of the row labels."""
    if text_array(variables) is not None:
        return name_list(variables, "the variables")
    return [table.names[at] for at in table.columns_at(":" if variables is None else variables)]


class _Groups:
    def __init__(self, table: Table, variables: Any, keeps_missing: bool = False) -> None:
        self.names = key_names(table, variables)
        self._keys = [table[name] for name in self.names]
        ranks, is_missing = key_ranks(self._keys)
        rows = np.flatnonzero(~is_missing | keeps_missing)
        rows = rows[np.argsort(ranks[rows], kind="stable")]
        self.rows = np.split(rows + 1.0, np.flatnonzero(np.diff(ranks[rows])) + 1) if len(rows) else []

    def table(self, results: Sequence[Any], names: Sequence[str], repeats: Any = 1) -> Table:
        """Each group's keys and count, and then the results."""
        firsts = np.repeat([rows[0] for rows in self.rows], repeats)
        counts = np.repeat([float(len(rows)) for rows in self.rows], repeats)[:, None]
        variables = [*[part_of(key, firsts) for key in self._keys], simplify(counts), *results]
        return Table(variables, distinct([*self.names, "GroupCount", *names]))


def _inputs(table: Table, variables: Any, groups: _Groups | None) -> list[int]:
    if variables is None and groups:
        return [at for at, name in enumerate(table.names) if name not in groups.names]
    return table.columns_at(":" if variables is None else variables)


def _collected(results: list[list[Any]], form: str) -> Any:
    """`results` has a list for each column, with a value for each row."""
    if form == "cell":
        return Cell([copy_value(each) for column in results for each in column], (len(results[0]), len(results)))
    if any(shape_of(each) != (1, 1) for column in results for each in column):
        raise ShapeError("with 'OutputFormat', 'uniform', each result must be a scalar; use 'cell'")
    return joined([joined(column, 0) for column in results], 1)


def _variable(results: list[Any]) -> Any:
    return joined([Cell([each]) if type(each) is str else each for each in results], 0)


def _tabulated(results: list[list[Any]], names: list[str], groups: _Groups) -> Table:
    repeats = [shape_of(each)[0] for each in results[0]] if results else 1
    return groups.table(list(map(_variable, results)), names, repeats)


@builtin(effects=["calls"])
def varfun(
    function: Any, value: Any, *, InputVariables: Any = None, GroupingVariables: Any = None, OutputFormat: Any = "auto"
) -> Any:
    """varfun(f, T): f of each variable.

    Options: 'InputVariables', 'GroupingVariables', and 'OutputFormat', which is 'table', 'uniform' or 'cell'.
    """
    table, target = as_table(value, "varfun"), function_named(function)
    form = as_choice(OutputFormat, "OutputFormat", _FORMATS)
    groups = None if GroupingVariables is None else _Groups(table, GroupingVariables)
    columns = _inputs(table, InputVariables, groups)
    parts = groups.rows if groups else [":"]
    results = [[call(target, part_of(table.variables[at], rows)) for rows in parts] for at in columns]
    if form in ("uniform", "cell"):
        return _collected(results, form) if results else Cell(shape=(1, 0)) if form == "cell" else np.empty((1, 0))
    stem = "Fun" if handle_text(target).startswith(("@", "<")) else handle_text(target)
    names = [f"{stem}_{table.names[at]}" for at in columns]
    made = _tabulated(results, names, groups) if groups else Table(list(map(_variable, results)), names)
    if not isinstance(table, Timetable) or form == "table":
        return made
    if groups and table.label_name in groups.names:
        times = made[table.label_name]
        made.matlab_delete(":", table.label_name)
    else:
        heights = [shape_of(each)[0] for each in results[0]] if results else []
        rows = groups.rows if groups else [np.arange(table.shape[0]) + 1.0]
        times = part_of(table.row_times, np.concatenate([[], *[each[:n] for each, n in zip(rows, heights)]]))
    return Timetable(made.variables, made.names, times, table.label_name)


@builtin(effects=["calls"])
def rowfun(
    function: Any, value: Any, *, InputVariables: Any = None, GroupingVariables: Any = None, OutputFormat: Any = "auto",
    OutputVariableNames: Any = None, NumOutputs: Any = None, SeparateInputs: Any = True,
    ExtractCellContents: Any = False,
) -> Any:  # fmt: skip
    """rowfun(f, T): f of each row, with an argument for each variable.

    Options: `varfun`'s, 'OutputVariableNames', 'NumOutputs', 'SeparateInputs' and 'ExtractCellContents'.
    """
    table, target = as_table(value, "rowfun"), function_named(function)
    form, names = as_choice(OutputFormat, "OutputFormat", _FORMATS), name_list(OutputVariableNames, "the names")
    count = max(len(names), 1) if NumOutputs is None else as_count(NumOutputs, "NumOutputs", 1)
    groups = None if GroupingVariables is None else _Groups(table, GroupingVariables)
    variables = [table.variables[at] for at in _inputs(table, InputVariables, groups)]
    if groups:
        columns = [[part_of(each, rows) for rows in groups.rows] for each in variables]
    else:
        columns = [_row_arguments(each, ExtractCellContents) for each in variables]
    rows = [call(target, *(row if SeparateInputs else [joined(row, 1)]), nargout=count) for row in zip(*columns)]
    results = [rows] if count == 1 else [[row[at] for row in rows] for at in range(count)]
    if form in ("uniform", "cell"):
        return _collected(results, form)
    first = len(groups.names) + 2 if groups else 1
    names = names or [f"Var{first + at}" for at in range(count)]
    if groups:
        return _tabulated(results, names, groups)
    variables = list(map(stacked, results))
    return Table(variables, names, table.row_names) if form == "table" else table.with_variables(variables, names)


def _row_arguments(variable: Any, opens_cells: bool) -> list[Any]:
    if isinstance(variable, Cell) and not opens_cells:
        return [part_of(variable, row + 1) for row in range(variable.shape[0])]
    return row_values(variable)


def _summary(variable: Any, name: str, method: Any, groups: _Groups) -> Any:
    if callable(method):
        return _variable([call(method, part_of(variable, rows)) for rows in groups.rows])
    if (array := as_2d(variable)).dtype.kind not in "biuf":
        raise InvalidTypeError(
            f"{method!r} needs numbers, and {name!r} is a {class_name(variable)}; name the variables"
        )

    def measure(column: AnyArray) -> Any:
        known = column[~np.isnan(column)]
        if method == "nummissing":
            return len(column) - len(known)
        return _METHODS[method](known) if len(known) or method in _ZERO_WHEN_EMPTY else np.nan

    measures = [list(map(measure, array[rows.astype(int) - 1].T.astype(float))) for rows in groups.rows]
    return simplify(np.array(measures, float).reshape(-1, array.shape[1]))


@builtin(effects=["calls"])
def groupsummary(
    value: Any, grouping: Any, methods: Any = None, variables: Any = None, *, IncludeMissingGroups: Any = True
) -> Table:
    """groupsummary(T, groupVariables, methods, dataVariables): a row for each group, with NaN left out.

    A method is a function, or 'sum', 'mean', 'median', 'mode', 'std', 'var', 'min', 'max', 'range', 'nnz',
    'nummissing' or 'numunique'. 'IncludeMissingGroups', false drops the rows whose key is missing.
    """
    table = as_table(value, "groupsummary")
    groups = _Groups(table, grouping, bool(IncludeMissingGroups))
    listed = (
        [] if methods is None else row_cell([methods]) if callable(methods) or isinstance(methods, str) else methods
    )
    chosen = [each if callable(each) else as_choice(each, "a method", (*_METHODS, "nummissing")) for each in listed]
    stems = [f"fun{sum(map(callable, chosen[: at + 1]))}" if callable(each) else each for at, each in enumerate(chosen)]
    names = [table.names[at] for at in _inputs(table, variables, groups)]
    results = [_summary(table[name], name, method, groups) for name in names for method in chosen]
    return groups.table(results, [f"{stem}_{name}" for name in names for stem in stems])


@builtin(outputs="several")
def groupcounts(value: Any, grouping: Any = None, *, IncludeMissingGroups: Any = True) -> tuple[Any, ...]:
    """G = groupcounts(T, groupVariables), [counts, groups, percent] = groupcounts(A): the size of each group.

    'IncludeMissingGroups', false drops the rows whose key is missing.
    """
    if isinstance(value, Table) == (grouping is None):
        raise InvalidTypeError("groupcounts takes a table and its grouping variables, or one column")
    table = value if isinstance(value, Table) else Table([value], ["A"])
    counted = _Groups(table, "A" if grouping is None else grouping, bool(IncludeMissingGroups)).table([], [])
    counted["Percent"] = 100 * counted["GroupCount"] / np.sum(counted["GroupCount"])
    return (counted,) if isinstance(value, Table) else (counted["GroupCount"], counted["A"], counted["Percent"])
