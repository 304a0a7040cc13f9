"""Simple tables: named variables with one height."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, PropertyError, ShapeError, near_miss, require_memory
from nntoolbox.matlab.containers.categoricals import Labels
from nntoolbox.matlab.containers.structs import field_names, structs_of
from nntoolbox.matlab.language import indexing
from nntoolbox.matlab.language.assignment import assign
from nntoolbox.matlab.language.concatenation import horzcat, vertcat
from nntoolbox.matlab.language.ranges import colon
from nntoolbox.values.arrays import as_count, as_counts, is_empty
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import class_name
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.model import String, as_2d
from nntoolbox.values.options import as_choice
from nntoolbox.values.struct import Struct
from nntoolbox.values.texts import all_texts, as_cell, column_cell, is_char, name_values, row_cell

__all__ = [
    "addvars", "array2table", "cell2table", "head", "istable", "removevars", "renamevars", "struct2table", "summary",
    "table", "table2array", "table2cell", "table2struct", "tail",
]  # fmt: skip

Workspace = Mapping[str, Any] | None
_OPTIONS = ("VariableNames", "RowNames")
_SIZING = ("Size", "VariableTypes")


def distinct(names: Sequence[str]) -> list[str]:
    """A repeated name gets _1, _2 ..."""
    taken: dict[str, None] = {}
    counts: dict[str, int] = {}
    for name in names:
        unique = name
        while unique in taken:
            counts[name] = counts.get(name, 0) + 1
            unique = f"{name}_{counts[name]}"
        taken[unique] = None
    return list(taken)


def _shape(variable: Any) -> tuple[int, ...]:
    if isinstance(variable, String):
        return 1, 1
    return variable.shape if isinstance(variable, Labels | Table) else as_2d(variable).shape


def _rows(variable: Any, rows: Any) -> Any:
    return indexing.index(Cell([variable]) if isinstance(variable, String) else variable, rows, ":")


class Table:
    """`T.name` is a variable, `T(rows, variables)` a table, and `T{rows, variables}` their contents."""

    matlab_class = "table"
    variables: list[Any]
    Properties: Struct

    def __init__(self, variables: Sequence[Any], names: Sequence[str], row_names: Sequence[str] = ()) -> None:
        properties = Struct(VariableNames=row_cell(map(str, names)), RowNames=column_cell(row_names), Description="")
        vars(self).update(variables=list(variables), Properties=properties)
        self._check()

    def _check(self) -> None:
        if len(set(self.names)) != len(self.variables) or len(self.names) != len(self.variables):
            raise ShapeError(f"a table of {len(self.variables)} variables needs as many different names: {self.names}")
        heights = {_shape(each)[0] for each in self.variables} | ({len(self.row_names)} - {0})
        if len(heights) > 1:
            raise ShapeError(f"a table's variables and row names need one height, not {sorted(heights)}")

    @property
    def names(self) -> list[str]:
        return all_texts(self.Properties.VariableNames, "VariableNames")

    @property
    def row_names(self) -> list[str]:
        return all_texts(self.Properties.RowNames, "RowNames")

    @property
    def shape(self) -> tuple[int, int]:
        return _shape(self.variables[0])[0] if self.variables else 0, len(self.variables)

    def copy(self) -> "Table":
        copied = Table(list(map(copy_value, self.variables)), self.names)
        copied.Properties = self.Properties.copy()
        return copied

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or "Properties" not in vars(self):
            raise AttributeError(name)
        if name == "Variables":
            return self.matlab_content(":", ":")
        return self.variables[self._positions(name, self.names)[0]]

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "Properties":
            vars(self)[name] = value
        elif name == "Variables":
            self.matlab_assign_content(":", ":", value=value)
        elif isinstance(value, np.ndarray) and value.shape == (0, 0):
            self.matlab_delete(":", name)
        else:
            changed = dict(zip(self.names, self.variables)) | {name: value}
            self._become(Table(list(changed.values()), list(changed), self.row_names))
        self._check()

    def _become(self, other: "Table") -> None:
        self.variables[:] = other.variables
        self.Properties.VariableNames, self.Properties.RowNames = row_cell(other.names), column_cell(other.row_names)

    def _positions(self, index: Any, names: list[str], count: int | None = None) -> list[int]:
        if (is_char(index) and index != ":") or as_cell(index) is not None:
            for name in set(all_texts(index, "the names")).difference(names):
                hint = near_miss(name, names) or f" It has: {', '.join(names[:30])}."
                raise PropertyError(f"the table has nothing named {name!r}.{hint}")
            return [names.index(name) for name in all_texts(index, "the names")]
        numbers = np.arange(len(names) if count is None else count, dtype=float)[None]
        return list(as_2d(indexing.index(numbers, index)).ravel(order="F").astype(int).tolist())

    def _places(self, indices: tuple[Any, ...]) -> tuple[Any, list[int]]:
        if len(indices) != 2:
            raise InvalidTypeError("a table takes two indices, as in T(rows, variables)")
        rows = np.array([self._positions(indices[0], self.row_names, self.shape[0])], float) + 1
        return rows, self._positions(indices[1], self.names)

    def matlab_index(self, *indices: Any) -> "Table":
        rows, columns = self._places(indices)
        names, labels = self.names, self.row_names
        labels = [labels[int(row) - 1] for row in rows[0]] if labels else []
        return Table(
            [_rows(self.variables[at], rows) for at in columns], distinct([names[at] for at in columns]), labels
        )

    def matlab_content(self, *indices: Any) -> Any:
        part = self.matlab_index(*indices)
        is_cell = [isinstance(each, Cell) for each in part.variables]
        if any(is_cell) and not all(is_cell):
            raise InvalidTypeError(
                f"the table's variable {part.names[is_cell.index(True)]!r} holds text, so it cannot be joined with "
                f"{part.names[is_cell.index(False)]!r}; pick the numeric variables, as in T{{:, 2:end}}"
            )
        return horzcat(*part.variables)

    def matlab_assign_content(self, rows: Any, columns: Any, *, value: Any) -> None:
        start = 0
        for at in self._positions(columns, self.names):
            width = _shape(self.variables[at])[1]
            part = value if _shape(value) == (1, 1) else indexing.index(value, ":", colon(start + 1, start + width))
            self.variables[at] = assign(self.variables[at], rows, ":", part)
            start += width
        if _shape(value) != (1, 1) and _shape(value)[1] != start:
            raise ShapeError(f"{start} columns of the table cannot take {_shape(value)[1]}")

    def matlab_assign(self, rows: Any, columns: Any, *, value: Any) -> None:
        source = cell2table(value) if isinstance(value, Cell) else as_table(value, "T(rows, variables) = ...")
        positions = self._positions(columns, self.names)
        if len(positions) != len(source.variables):
            raise ShapeError(f"{len(positions)} variables of the table cannot take {len(source.variables)}")
        for at, part in zip(positions, source.variables):
            self.variables[at] = assign(self.variables[at], rows, ":", part)
        self._check()

    def matlab_delete(self, *indices: Any) -> None:
        rows, columns = self._places(indices)
        if isinstance(indices[0], str) and indices[0] == ":":
            self._become(self.matlab_index(":", ~np.isin(np.arange(self.shape[1]), columns)))
        elif len(columns) == self.shape[1]:
            self._become(self.matlab_index(~np.isin(np.arange(self.shape[0]) + 1, rows), ":"))
        else:
            raise InvalidValueError("only whole rows or whole variables can be deleted from a table")

    def matlab_concatenate(self, axis: int, parts: list[Any]) -> "Table":
        parts = [each for each in parts if not is_empty(each) and getattr(each, "shape", None) != (0, 0)] or [self]
        names = next((each.names for each in parts if isinstance(each, Table)), [])
        tables = [
            cell2table(each, VariableNames=names) if isinstance(each, Cell) else as_table(each, "joining")
            for each in parts
        ]
        if axis:
            variables = [copy_value(variable) for each in tables for variable in each.variables]
            return Table(variables, [name for each in tables for name in each.names], tables[0].row_names)
        if any(sorted(each.names) != sorted(names) for each in tables):
            raise ShapeError("tables are stacked only if they have the same variables")
        variables = [vertcat(*(each.variables[each.names.index(name)] for each in tables)) for name in names]
        return Table(variables, names, [name for each in tables for name in each.row_names])

    def __repr__(self) -> str:
        from tabulate import tabulate

        rows = [[each if isinstance(each, str) else repr(each).strip() if isinstance(each, Labels) else describe(each)
                 for each in row] for row in table2cell(self).array]  # fmt: skip
        text = tabulate(rows, self.names, showindex=self.row_names or False, disable_numparse=True, stralign="right")
        return "\n".join("    " + line for line in text.splitlines())


def as_table(value: Any, function: str) -> Table:
    if not isinstance(value, Table):
        raise InvalidTypeError(f"{function} needs a table, not {describe(value)}")
    return value


def _name_of(value: Any, workspace: Workspace) -> str:
    """The variable that was passed, after which MATLAB names a table's variables."""
    names = [name for name, each in (workspace or {}).items() if each is value]
    return names[0] if len(names) == 1 else ""


def _built(function: str, variables: Sequence[Any], usual: list[str], pairs: Any, keywords: dict[str, Any]) -> Table:
    options = name_values(function, pairs, keywords, _OPTIONS)
    names = all_texts(options.get("VariableNames", Cell(distinct(usual))), "the names")
    return Table(list(map(copy_value, variables)), names, all_texts(options.get("RowNames", Cell()), "RowNames"))


def _numbered(source: Any, workspace: Workspace) -> list[str]:
    stem = _name_of(source, workspace)
    return (
        [stem] if stem and _shape(source)[1] == 1 else [f"{stem or 'Var'}{at + 1}" for at in range(_shape(source)[1])]
    )


def _blank_variables(size: Any, types: Any) -> tuple[Any, ...]:
    sides, kinds = as_counts(size, "a table's size"), all_texts(types, "VariableTypes")
    if list(sides[1:]) != [len(kinds)]:
        raise ShapeError(f"Size is [rows variables], with one of VariableTypes for each variable, not {describe(size)}")
    require_memory(sides[0] * sides[1], "the table", "Check its size.")
    blanks = {"double": 0.0, "logical": False, "string": Cell([String("")]), "cellstr": Cell([""])}
    blanks["cell"] = Cell([np.empty((0, 0))])
    return tuple(_rows(blanks[as_choice(kind, "a variable's type", blanks)], np.ones((1, sides[0]))) for kind in kinds)


@builtin
def table(*arguments: Any, workspace: Workspace = None, **keywords: Any) -> Table:
    """table(var1, ..., 'VariableNames', names, 'RowNames', names), table('Size', [m n], 'VariableTypes', t)."""
    is_name = [type(each) is str or (isinstance(each, String) and each in _OPTIONS + _SIZING) for each in arguments]
    count = [*is_name, True].index(True)
    options = name_values("table", arguments[count:], keywords, _OPTIONS + _SIZING)
    if "Size" in options:
        arguments = _blank_variables(options.pop("Size"), options.pop("VariableTypes", Cell()))
        count, workspace = len(arguments), None
    names = [_name_of(each, workspace) or f"Var{at}" for at, each in enumerate(arguments[:count], 1)]
    return _built("table", arguments[:count], names, (), options)


@builtin
def array2table(array: Any, *pairs: Any, workspace: Workspace = None, **keywords: Any) -> Table:
    """array2table(A, 'VariableNames', names, 'RowNames', names)."""
    columns = [indexing.index(array, ":", at + 1) for at in range(_shape(array)[1])]
    return _built("array2table", columns, _numbered(array, workspace), pairs, keywords)


def _stacked(values: Sequence[Any]) -> Any:
    is_array = not any(type(each) is str or isinstance(each, Cell) for each in values)
    is_array = is_array and len({_shape(each) for each in values}) == 1 and _shape(values[0])[0] == 1
    return vertcat(*values) if is_array else column_cell(values)


@builtin
def cell2table(cell: Any, *pairs: Any, workspace: Workspace = None, **keywords: Any) -> Table:
    """cell2table(C, 'VariableNames', names, 'RowNames', names)."""
    return _built(
        "cell2table",
        [_stacked(column.tolist()) for column in as_2d(cell).T],
        _numbered(cell, workspace),
        pairs,
        keywords,
    )


@builtin
def struct2table(value: Any) -> Table:
    """struct2table(S): a struct of columns, or a struct for each row."""
    names = field_names(value, "struct2table")
    if isinstance(value, Struct):
        return Table([Cell([each]) if type(each) is str else copy_value(each) for each in vars(value).values()], names)
    return Table([_stacked([copy_value(each[name]) for each in value]) for name in names], names)


@builtin
def table2array(value: Any) -> Any:
    """table2array(T)."""
    return as_table(value, "table2array").matlab_content(":", ":")


@builtin
def table2cell(value: Any) -> Cell:
    """table2cell(T)."""
    height, _ = as_table(value, "table2cell").shape
    parts = [_rows(variable, row + 1) for variable in value.variables for row in range(height)]
    return Cell(
        [copy_value(each[1]) if isinstance(each, Cell) and len(each) == 1 else each for each in parts], value.shape
    )


@builtin
def table2struct(value: Any) -> Any:
    """table2struct(T): a struct for each row."""
    rows = table2cell(value).array.tolist()
    return structs_of(value.names, rows, (len(rows), 1))


@builtin
def istable(value: Any) -> bool:
    """istable(A)."""
    return isinstance(value, Table)


@builtin
def head(value: Any, count: Any = 8) -> Any:
    """head(T), head(T, k): the first rows of a table or an array."""
    return indexing.index(value, colon(1, min(as_count(count, "k"), _shape(value)[0])), ":")


@builtin
def tail(value: Any, count: Any = 8) -> Any:
    """tail(T), tail(T, k): the last rows of a table or an array."""
    height = _shape(value)[0]
    return indexing.index(value, colon(max(height - as_count(count, "k"), 0) + 1, height), ":")


@builtin
def removevars(value: Any, variables: Any) -> Table:
    """removevars(T, variables)."""
    rest = as_table(value, "removevars").copy()
    rest.matlab_delete(":", variables)
    return rest


@builtin
def renamevars(value: Any, variables: Any, names: Any) -> Table:
    """renamevars(T, variables, newNames)."""
    old, new = as_table(value, "renamevars").matlab_index(":", variables).names, all_texts(names, "the new names")
    if len(old) != len(new):
        raise ShapeError(f"renamevars was given {len(old)} variables and {len(new)} names")
    renamed = dict(zip(old, new))
    return Table(value.copy().variables, [renamed.get(name, name) for name in value.names], value.row_names)


@builtin
def addvars(value: Any, *arguments: Any, workspace: Workspace = None) -> Table:
    """addvars(T, var1, ..., 'NewVariableNames', names): at the right."""
    renamed = ["VariableNames" if isinstance(each, str) and each == "NewVariableNames" else each for each in arguments]
    return as_table(value, "addvars").matlab_concatenate(1, [value, table(*renamed, workspace=workspace)])


@builtin
def summary(value: Any) -> None:
    """summary(T), summary(categorical): print each variable's range, or each category's count."""
    if isinstance(value, Labels):
        for code, name in enumerate(value.names, 1):
            print(f"     {name:<12} {np.count_nonzero(value.codes == code)}")
        return
    for name, variable in zip(as_table(value, "summary").names, value.variables):
        print(f"    {name}: {size_text(_shape(variable))} {class_name(variable)}")
        numbers = as_2d(variable)
        if isinstance(variable, Labels):
            summary(variable)
        elif numbers.dtype.kind in "fiu" and (numbers := numbers[~np.isnan(numbers)]).size:
            for label, measure in (("Min", min), ("Median", np.median), ("Max", max)):
                print(f"        {label:<8}{describe(measure(numbers))}")
