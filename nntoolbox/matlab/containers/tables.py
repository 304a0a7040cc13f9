"""Making tables and timetables, and converting them to and from other classes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError
from nntoolbox.matlab.containers.structs import field_names, structs_of
from nntoolbox.runtime.memory import require_memory
from nntoolbox.values.arrays import as_counts, as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.categorical import Categorical
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.datetimes import Datetime, Duration
from nntoolbox.values.formats import describe
from nntoolbox.values.model import shape_of
from nntoolbox.values.operable import Operable
from nntoolbox.values.options import as_choice
from nntoolbox.values.string_array import StringArray
from nntoolbox.values.struct import Struct
from nntoolbox.values.table import NOTES, Table, as_table, distinct, name_list
from nntoolbox.values.table_variables import part_of, row_values, stacked
from nntoolbox.values.timetable import Timetable

__all__ = [
    "array2table", "array2timetable", "cell2table", "istable", "istimetable", "struct2table", "table", "table2array",
    "table2cell", "table2struct", "table2timetable", "timetable", "timetable2table",
]  # fmt: skip

Workspace = Mapping[str, Any] | None
_NAMING = ("VariableNames", "RowNames", "DimensionNames")
_SIZING = ("Size", "VariableTypes")
_TIMING = ("RowTimes", "SampleRate", "TimeStep", "StartTime")
_NUMBER_CLASSES = ("single", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64")


def name_of(value: Any, workspace: Workspace) -> str:
    """The variable that was passed, after which MATLAB names a table's variables."""
    names = [name for name, each in (workspace or {}).items() if each is value]
    return names[0] if len(names) == 1 else ""


def _named(variables: Sequence[Any], usual: list[str], options: Mapping[str, Any]) -> Table:
    names = name_list(options["VariableNames"], "VariableNames") if "VariableNames" in options else distinct(usual)
    made = Table(variables, names, name_list(options.get("RowNames"), "RowNames"))
    return _with_dimensions(made, options)


def _with_dimensions(made: Table, options: Mapping[str, Any]) -> Table:
    if "DimensionNames" in options:
        made.Properties = Struct(made.Properties, DimensionNames=options["DimensionNames"])
    return made


def _numbered(source: Any, workspace: Workspace) -> list[str]:
    stem, count = name_of(source, workspace), shape_of(source)[1]
    return [stem] if stem and count == 1 else [f"{stem or 'Var'}{at + 1}" for at in range(count)]


def _blank_variables(size: Any, types: Any) -> list[Any]:
    sides, kinds = as_counts(size, "a table's size"), name_list(types, "VariableTypes")
    if list(sides[1:]) != [len(kinds)]:
        raise ShapeError(f"Size is [rows variables], with one of VariableTypes for each variable, not {describe(size)}")
    require_memory(sides[0] * sides[1], "the table", "Check its size.")
    blanks = {
        "double": 0.0, "doublenan": np.nan, "logical": False, "cell": Cell(shape=(1, 1)), "cellstr": Cell([""]),
        "char": Cell([""]), "string": StringArray([None]), "categorical": Categorical([np.nan], []),
        "datetime": Datetime(["NaT"]), "duration": Duration([0]),
    } | {name: np.zeros((1, 1), name) for name in _NUMBER_CLASSES}  # fmt: skip
    return [part_of(blanks[as_choice(kind, "a variable's type", blanks)], np.ones((1, sides[0]))) for kind in kinds]


def given_variables(function: str, arguments: Sequence[Any], workspace: Workspace) -> tuple[list[Any], list[str]]:
    """Copies of the variables in a call, and the names that MATLAB gives them."""
    for each in arguments:
        if type(each) is str:
            raise InvalidTypeError(
                f"{function} has no option {each!r}, or it lacks its value. Text that is data goes in a cell"
            )
    names = [name_of(each, workspace) or f"Var{at}" for at, each in enumerate(arguments, 1)]
    return list(map(copy_value, arguments)), names


def _from_call(function: str, arguments: Sequence[Any], workspace: Workspace, options: Mapping[str, Any]) -> Table:
    if not options.keys() & set(_SIZING):
        return _named(*given_variables(function, arguments, workspace), options)
    if arguments or "Size" not in options:
        raise InvalidTypeError(f"{function} takes either variables, or both Size and VariableTypes")
    variables = _blank_variables(options["Size"], options.get("VariableTypes"))
    return _named(variables, [f"Var{at + 1}" for at in range(len(variables))], options)


@builtin(options=(*_NAMING, *_SIZING))
def table(*variables: Any, workspace: Workspace = None, **options: Any) -> Table:
    """table(var1, ..., varN), table('Size', [m n], 'VariableTypes', types): named variables of one height.

    Options: 'VariableNames', 'RowNames' and 'DimensionNames'.
    """
    return _from_call("table", variables, workspace, options)


def _columns(array: Any) -> list[Any]:
    if len(shape := shape_of(array)) > 2:
        raise ShapeError("a table is made from an array of two dimensions, not more")
    return [part_of(array, ":", at + 1) for at in range(shape[1])]


@builtin(options=_NAMING)
def array2table(array: Any, *, workspace: Workspace = None, **options: Any) -> Table:
    """array2table(A): a variable from each column. Options: 'VariableNames', 'RowNames' and 'DimensionNames'."""
    return _named(_columns(array), _numbered(array, workspace), options)


@builtin(options=_NAMING)
def cell2table(cell: Any, *, workspace: Workspace = None, **options: Any) -> Table:
    """cell2table(C): a variable from each column. Options: 'VariableNames', 'RowNames' and 'DimensionNames'."""
    if not isinstance(cell, Cell) or cell.array.ndim > 2:
        raise InvalidTypeError(f"cell2table needs a cell of two dimensions, not {describe(cell)}")
    return _named([stacked(column.tolist()) for column in cell.array.T], _numbered(cell, workspace), options)


@builtin(options=("RowNames", "DimensionNames"))
def struct2table(value: Any, *, AsArray: Any = False, **options: Any) -> Table:
    """struct2table(S): from a struct of columns, or a struct for each row.

    Options: 'RowNames', 'DimensionNames', and 'AsArray', true, which takes a single struct for one row.
    """
    names = field_names(value, "struct2table")
    if isinstance(value, Struct) and not AsArray:
        is_one_row = all(shape_of(each)[0] == 1 for each in vars(value).values())
        if not is_one_row and len({shape_of(each)[0] for each in vars(value).values()}) > 1:
            raise ShapeError("the struct's fields differ in height; to make one row of them, add 'AsArray', true")
        variables = [Cell([each]) if type(each) is str else copy_value(each) for each in vars(value).values()]
        return _named(variables, names, options)
    rows = [value] if isinstance(value, Struct) else list(value)
    return _named([stacked([row[name] for row in rows]) for name in names], names, options)


@builtin
def table2array(value: Any) -> Any:
    """table2array(T): its variables side by side, as T{:, :}."""
    return as_table(value, "table2array").matlab_content(":", ":")


@builtin
def table2cell(value: Any) -> Cell:
    """table2cell(T): a cell of the table's size."""
    variables = as_table(value, "table2cell").variables
    return Cell([each for variable in variables for each in row_values(variable)], value.shape)


@builtin
def table2struct(value: Any, *, ToScalar: Any = False) -> Any:
    """table2struct(T): a struct for each row. table2struct(T, 'ToScalar', true): one struct of columns."""
    if ToScalar:
        return Struct(dict(zip(as_table(value, "table2struct").names, value.copy().variables)))
    rows = table2cell(value).array.tolist()
    return structs_of(value.names, rows, (len(rows), 1))


@builtin(returns="bool")
def istable(value: Any) -> bool:
    """istable(A): whether A is a table. A timetable is not."""
    return type(value) is Table


@builtin(returns="bool")
def istimetable(value: Any) -> bool:
    """istimetable(A): whether A is a timetable."""
    return isinstance(value, Timetable)


def _row_times(height: int, options: Mapping[str, Any]) -> Any:
    if len(options.keys() & {"RowTimes", "SampleRate", "TimeStep"}) != 1:
        raise InvalidTypeError("a timetable needs its times: a variable of them, or RowTimes, SampleRate or TimeStep")
    if "RowTimes" in options:
        return copy_value(options["RowTimes"])
    counts = np.arange(height, dtype=float)[:, None]
    if "SampleRate" in options:
        elapsed = Duration.of(counts / as_number(options["SampleRate"], "SampleRate"), "s")
    elif isinstance(options["TimeStep"], Operable):
        elapsed = options["TimeStep"] * counts
    else:
        raise InvalidTypeError(f"TimeStep must be a duration, not {describe(options['TimeStep'])}")
    return options["StartTime"] + elapsed if "StartTime" in options else elapsed


def _timed(data: Table, times: Any, time_name: str = "Time") -> Timetable:
    made = Timetable(data.variables, data.names, times, time_name)
    _copy_notes(data, made)
    return made


def _copy_notes(source: Table, target: Table) -> None:
    for name in ("Description", "UserData"):
        target.Properties[name] = copy_value(source.Properties[name])
    for note in NOTES:
        if texts := dict(zip(source.names, source.Properties[note])):
            target.Properties[note] = Cell([texts.get(name, "") for name in target.names])


@builtin(options=("VariableNames", "DimensionNames", *_SIZING, *_TIMING))
def timetable(*variables: Any, workspace: Workspace = None, **options: Any) -> Table:
    """timetable(times, var1, ..., varN), timetable(var1, ..., 'RowTimes', times): a table with a time for each row.

    Options: 'VariableNames', 'DimensionNames', 'Size' with 'VariableTypes', and in place of the times 'SampleRate'
    or 'TimeStep', with 'StartTime'.
    """
    time_name = "Time"
    if not options.keys() & set(_TIMING):
        options["RowTimes"], *others = variables or [Datetime([])]
        variables, time_name = tuple(others), name_of(options["RowTimes"], workspace) or time_name
    data = _from_call("timetable", variables, workspace, options)
    return _with_dimensions(_timed(data, _row_times(data.shape[0], options), time_name), options)


@builtin(options=("VariableNames", "DimensionNames", *_TIMING))
def array2timetable(array: Any, *, workspace: Workspace = None, **options: Any) -> Table:
    """array2timetable(A, 'RowTimes', times): a variable from each column. It takes `timetable`'s options."""
    data = _named(_columns(array), _numbered(array, workspace), options)
    return _with_dimensions(_timed(data, _row_times(data.shape[0], options)), options)


@builtin(options=_TIMING)
def table2timetable(value: Any, **options: Any) -> Timetable:
    """table2timetable(T): with the first variable of dates or durations as its times.

    'RowTimes' names another variable or gives the times; or give 'SampleRate' or 'TimeStep', with 'StartTime'.
    """
    data = as_table(value, "table2timetable").copy()
    if not options:
        found = [at + 1 for at, each in enumerate(data.variables) if isinstance(each, Datetime | Duration)]
        if not found:
            raise InvalidTypeError("the table has no variable of dates or durations; convert one with datetime")
        options["RowTimes"] = found[0]
    if not isinstance(column := options.get("RowTimes"), str | int | float):
        return _timed(data, _row_times(data.shape[0], options))
    times, name = data[column], data.names[data.columns_at(column)[0]]
    data.matlab_delete(":", column)
    return _timed(data, times, name)


@builtin
def timetable2table(value: Any, *, ConvertRowTimes: Any = True) -> Table:
    """timetable2table(TT): with the times as its first variable, or without them if 'ConvertRowTimes' is false."""
    if not isinstance(value, Timetable):
        raise InvalidTypeError(f"timetable2table needs a timetable, not {describe(value)}")
    columns = {value.label_name: value.row_times} if ConvertRowTimes else {}
    columns.update(zip(value.names, value.variables))
    made = Table(list(map(copy_value, columns.values())), list(columns))
    _copy_notes(value, made)
    return made
