"""MATLAB's table: named variables of one height."""

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, PropertyError, ShapeError, near_miss
from nntoolbox.runtime.extras import import_extra
from nntoolbox.values.array_value import ArrayValue
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import class_name
from nntoolbox.values.formats import describe, same_value, size_text
from nntoolbox.values.model import AnyArray, String, as_2d, shape_of
from nntoolbox.values.operable import text_array
from nntoolbox.values.protocol import Value
from nntoolbox.values.struct import Struct
from nntoolbox.values.subscripts import Subscript
from nntoolbox.values.table_display import table_text
from nntoolbox.values.table_frame import NOTES, Selector, TableFrame, distinct, is_colon, name_list
from nntoolbox.values.table_variables import (
    joined,
    lengthened,
    new_variable,
    part_of,
    row_values,
    stacked,
    with_more_rows,
    with_rows,
)
from nntoolbox.values.texts import column_cell, row_cell

__all__ = ["NOTES", "Selector", "Table", "as_table", "distinct", "is_colon", "name_list"]


class Table(TableFrame):
    """`T.name` and `T["name"]` are a variable. `np.asarray(T)` joins them all, and `T.to_pandas()` is a DataFrame.

    >>> T = Table([np.array([[1.0], [2.0]])], ["x"])
    >>> T["y"] = 2 * T.x
    >>> np.asarray(T)
    array([[1., 2.],
           [2., 4.]])
    """

    matlab_class = "table"

    def matlab_field(self, name: Any) -> Any:
        """T.name or T.(number), without a copy."""
        if not isinstance(name, str):
            return self.variables[self._one_column(name)]
        if name in (names := self.names):
            return self.variables[names.index(name)]
        if name == "Properties":
            return self.Properties.copy()
        if name == self.label_name:
            return self.Properties[self._labels_property]
        return self.matlab_content(":", ":") if name == "Variables" else self.variables[self._one_column(name)]

    def _one_column(self, index: Any) -> int:
        if len(columns := self.columns_at(index)) != 1:
            raise InvalidValueError(f"the dot picks one variable of a table, not {len(columns)}")
        return columns[0]

    def matlab_change_field(self, name: Any, step: Any, value: Any, change: Callable[[Any], Any]) -> None:
        """T.name(i) = value, where `step` is the (i), {i} or .field, and `change` assigns through it to a variable."""
        count = 0 if isinstance(step, str) else len(step)
        if not isinstance(name, str) or name in (*self.names, "Properties", "Variables", self.label_name):
            variable = self.matlab_field(name)
        else:
            width = shape_of(value)[1] if count > 1 and is_colon(step[1]) and type(value) is not str else 1
            variable = new_variable(Cell() if isinstance(step, list) else value, width, self.shape[0])
        grows_down = count == 1 and shape_of(variable) in ((0, 1), (1, 1))  # Where a plain array would grow sideways.
        changed = change(variable)
        is_row = grows_down and len(shape := shape_of(changed)) == 2 and shape[0] == 1 < shape[1]
        self.matlab_assign_field(name, changed.T if is_row else changed, is_part=True)

    def matlab_assign_field(self, name: Any, value: Any, is_part: bool = False) -> None:
        """T.name = value. `is_part` says that only some rows were assigned, which may have made the variable longer."""
        names = self.names
        if not isinstance(name, str):
            name = f"Var{len(names) + 1}" if same_value(name, len(names) + 1) else names[self._one_column(name)]
        if name == "Properties":
            self._set_properties(value)
        elif name not in names and name == "Variables":
            self.matlab_assign_content(":", ":", value=value)
        elif name not in names and name == self.label_name:
            self._set_properties(Struct(self.Properties, **{self._labels_property: value}))
        elif isinstance(value, np.ndarray) and value.shape == (0, 0):
            self.matlab_delete(":", name)
        elif name in names and shape_of(value)[0] == self.shape[0]:
            self.variables[names.index(name)] = value
        else:
            changed = dict(zip(names, self.variables)) | {str(name): value}
            height = shape_of(value)[0] if is_part else 0
            self._become(self._lengthened(list(changed.values()), list(changed), height))

    def _lengthened(self, variables: list[Any], names: list[str], height: int, labels: Sequence[str] = ()) -> Self:
        if self.row_names or labels:
            labels = labels or self.row_names
            column = [column_cell([*labels, *[f"Row{row + 1}" for row in range(len(labels), height)]])]
        else:
            column = [lengthened(each, height) for each in self._label_column()]
        return self._rebuilt([lengthened(each, height) for each in variables], names, column)

    def _set_properties(self, properties: Any) -> None:
        if not isinstance(properties, Struct):
            raise InvalidTypeError(f"a table's Properties cannot be {describe(properties)}")
        if unknown := [name for name in properties if name not in self.Properties]:
            raise PropertyError(f"a table has no property {unknown[0]!r}.{near_miss(unknown[0], self.Properties)}")
        table = self._rebuilt(self.variables, self.names, self._label_column())
        vars(table.Properties).update(properties.items())
        for name in ("VariableNames", "DimensionNames", *NOTES):
            texts = name_list(table.Properties[name], name)
            count = 2 if name == "DimensionNames" else len(self.variables)
            if len(texts) != count and (texts or name not in NOTES):
                raise ShapeError(f"this table's {name} takes {count} texts, not {len(texts)}")
            table.Properties[name] = row_cell(texts) if texts else Cell()
        table._set_labels(table.Properties[self._labels_property])
        table._check()
        self._become(table)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or "Properties" not in vars(self):
            raise AttributeError(name)
        return self.matlab_field(name)

    __getitem__ = matlab_field
    __setattr__ = __setitem__ = matlab_assign_field
    __iter__ = None

    def matlab_index(self, *subscripts: Any) -> Self:
        (rows, columns), names = self._places(subscripts), self.names
        variables = [part_of(self.variables[at], rows) for at in columns]
        labels = [part_of(each, rows) for each in self._label_column()]
        return self._rebuilt(variables, distinct([names[at] for at in columns]), labels)

    def matlab_content(self, *subscripts: Any) -> Any:
        rows, columns = self._places(subscripts)
        parts = [part_of(self.variables[at], rows) for at in columns]
        try:
            return parts[0] if len(parts) == 1 else joined(parts, 1) if parts else np.empty((self.shape[0], 0))
        except InvalidTypeError:
            kinds = {class_name(part): self.names[at] for at, part in zip(columns, parts)}
            listed = " and ".join(f"{name!r} holds {kind.replace('cell', 'text')}" for kind, name in kinds.items())
            raise InvalidTypeError(
                f"in the table, {listed}, so they cannot be joined; pick the numeric variables, as in T{{:, 2:end}}"
            ) from None

    def _store(self, rows: Any, columns: AnyArray, names: list[str], parts: Sequence[Any]) -> None:
        """Assign rows of some variables. The table grows to hold new rows and variables."""
        height, labels = self.shape[0], self.row_names
        if not is_colon(rows) and text_array(rows) is None and not isinstance(rows, Value):
            height = max(height, Subscript(rows, height).highest)
        elif not is_colon(rows) and self.matlab_class == "table" and (labels or not height):
            rows = self._positions(rows, labels, height, may_grow=True)[:, None] + 1.0
            height = len(labels)
        else:
            rows, height = self._rows_at(rows), height or max([shape_of(part)[0] for part in parts], default=0)
        variables = dict(enumerate(self.variables))
        for at, part in zip(columns.tolist(), parts):
            if at not in variables:
                variables[at] = new_variable(part, 1 if type(part) is str else shape_of(part)[1], height)
            variables[at] = lengthened(variables[at], height)
            if len(parts) > 1:  # A trial on a copy of the rows, so that a refusal changes nothing.
                with_rows(part_of(variables[at], rows), ":", part)
        for at, part in zip(columns.tolist(), parts):
            variables[at] = with_rows(variables[at], rows, part)
        if len(variables) != max(variables, default=-1) + 1:
            raise ShapeError("a table's new variables must come straight after its last")
        names = distinct([*names, *[f"Var{at + 1}" for at in range(len(names), len(variables))]])
        if (height, len(variables)) == self.shape:
            self.variables[:] = variables.values()
        else:
            self._become(self._lengthened([variables[at] for at in sorted(variables)], names, height, labels))

    def _columns_to_assign(self, subscripts: Sequence[Any], names: list[str], usual: int) -> AnyArray:
        if len(subscripts) != 2:
            raise InvalidTypeError("a table takes two indices, as in T(rows, variables)")
        return self._positions(subscripts[1], names, len(names) or usual, may_grow=True)

    def matlab_assign_content(self, *subscripts: Any, value: Any) -> None:
        names, width = self.names, 1 if type(value) is str else shape_of(value)[1]
        columns = self._columns_to_assign(subscripts, names, width)
        if type(value) is str or shape_of(value) == (1, 1) or len(columns) == 1:
            parts = [value] * len(columns)
        else:
            widths = [shape_of(self.variables[at])[1] if at < len(self.variables) else 1 for at in columns]
            if sum(widths) != width:
                raise ShapeError(f"{sum(widths)} columns of the table cannot take {width}")
            parts = [part_of(value, ":", range(end - n + 1, end + 1)) for n, end in zip(widths, np.cumsum(widths))]
        self._store(subscripts[0], columns, names, parts)

    def matlab_assign(self, *subscripts: Any, value: Any) -> None:
        names = self.names
        if isinstance(value, Cell):
            parts = [stacked(column.tolist()) for column in value.array.T]
        else:
            parts = as_table(value, "T(rows, variables) = ...").variables
            names = names or (value.names if is_colon(subscripts[-1]) else [])
        columns = self._columns_to_assign(subscripts, names, len(parts))
        if len(parts) not in (1, len(columns)):
            raise ShapeError(f"{len(columns)} variables of the table cannot take {len(parts)}")
        self._store(subscripts[0], columns, names, parts if len(parts) > 1 else parts * len(columns))

    def matlab_delete(self, *subscripts: Any) -> None:
        rows, columns = self._places(subscripts)
        if is_colon(rows):
            self._become(self.matlab_index(":", ~np.isin(np.arange(self.shape[1]), columns)))
        elif len(set(columns)) == self.shape[1]:
            kept = np.ones(self.shape[0], bool)
            kept[self._positions(rows, [], self.shape[0])] = False
            self._become(self.matlab_index(kept, ":"))
        else:
            raise InvalidValueError("only whole rows or whole variables can be deleted from a table")

    def _as_part(self, value: Any, axis: int) -> "Table":
        if not isinstance(value, Cell):
            return as_table(value, "joining with a table")
        count = value.shape[1]
        names = [f"Var{self.shape[1] + at + 1}" for at in range(count)] if axis or not self.variables else self.names
        return Table([stacked(column.tolist()) for column in value.array.T], names)

    def matlab_concatenate(self, axis: int, parts: Sequence[Any]) -> "Table":
        if axis > 1:
            raise ShapeError("tables can only be stacked or put side by side")
        parts = [each for each in parts if shape_of(each) != (0, 0)] or [self]
        model = next((each for each in parts if isinstance(each, Table)), self)
        tables = [model._as_part(each, axis) for each in parts]
        return model._side_by_side(tables) if axis else model._stacked(tables)

    def with_more_rows(self, part: Any) -> "Table | None":
        """[T; part], for a result that replaces this table and may share with it. None if it is not that simple."""
        if self._label_column() or self.shape[0] < 2 or not isinstance(part, Table | Cell) or not all(part.shape):
            return None
        names = self.names
        if isinstance(part, Cell):
            parts = [stacked(column.tolist()) for column in part.array.T] if part.array.ndim == 2 else []
        else:
            parts = part.variables if part.names == names and not part._label_column() else []
        if len(parts) != len(names):
            return None
        variables = list(map(with_more_rows, self.variables, parts))
        table = object.__new__(type(self))
        vars(table).update(variables=variables, Properties=self.Properties.copy())
        return table

    def _side_by_side(self, tables: list["Table"]) -> "Table":
        labelled = next((each for each in tables if each._label_column()), self)
        tables = [each._in_order_of(labelled) for each in tables]
        variables = [copy_value(variable) for each in tables for variable in each.variables]
        names = [name for each in tables for name in each.names]
        return labelled._rebuilt(variables, names, list(map(copy_value, labelled._label_column())), tables)

    def _stacked(self, tables: list["Table"]) -> "Table":
        names = self.names
        if any(sorted(each.names) != sorted(names) for each in tables):
            raise ShapeError("tables are stacked only if they have the same variables")
        variables = [joined([each[name] for each in tables if each.shape[0]] or [self[name]], 0) for name in names]
        labels = [column for each in tables for column in each._label_column()]
        return self._rebuilt(variables, names, [joined(labels, 0)] if labels else [])

    def _in_order_of(self, other: "Table") -> "Table":
        """Rows that have labels are matched by them."""
        if not self._label_column() or all(map(_same_variable, self._label_column(), other._label_column())):
            return self
        if self.shape[0] != other.shape[0] or not self.row_names:
            raise ShapeError("tables are put side by side only if their rows have the same names or times")
        return self.matlab_index(other._label_column()[0], ":")

    def matlab_equals(self, other: Any) -> bool:
        if type(other) is not type(self) or other.names != self.names:
            return False
        mine, theirs = ([*each.variables, *each._label_column()] for each in (self, other))
        return len(mine) == len(theirs) and all(map(_same_variable, mine, theirs))

    def matlab_display(self) -> str:
        return table_text(self.variables, self.names, self.row_names) if all(self.shape) else ""

    def __repr__(self) -> str:
        return self.matlab_display().rstrip("\n") or f"  {size_text(self.shape)} empty {self.matlab_class}"

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> AnyArray:
        contents = self.matlab_content(":", ":")
        return np.asarray(contents if isinstance(contents, ArrayValue) else as_2d(contents), dtype)

    def saved_fields(self) -> dict[str, Any]:
        return {"variables": row_cell(self.variables), "Properties": self.Properties}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        table = cls(list(fields["variables"]), name_list(fields["Properties"].VariableNames, "VariableNames"))
        table._set_properties(fields["Properties"])
        return table

    def to_pandas(self) -> Any:
        """A DataFrame. A variable of several columns holds a row in each of its elements."""
        columns = {name: _pandas_column(variable) for name, variable in zip(self.names, self.variables)}
        return import_extra("pandas", "files").DataFrame(columns, index=self.row_names or None)


def _same_variable(first: Any, second: Any) -> bool:
    if isinstance(first, Value):
        return first.matlab_equals(second)
    if isinstance(first, Cell) or isinstance(second, Cell | Value):
        return isinstance(second, Cell) and bool(first == second)
    return np.array_equal(as_2d(first), as_2d(second))


def _pandas_column(variable: Any) -> Any:
    if shape_of(variable)[1:] != (1,) or isinstance(variable, Cell | String):
        return row_values(variable)
    if hasattr(type(variable), "to_pandas"):
        return variable.to_pandas()
    return (variable.texts() if isinstance(variable, ArrayValue) else as_2d(variable))[:, 0].copy()


def as_table(value: Any, function: str) -> Table:
    if not isinstance(value, Table):
        raise InvalidTypeError(f"{function} needs a table, not {describe(value)}")
    return value
