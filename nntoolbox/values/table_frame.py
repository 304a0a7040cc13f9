"""What holds a table together: its names, row labels and properties, and where subscripts point."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, PropertyError, ShapeError, near_miss
from nntoolbox.values.cell import Cell, copy_value
from nntoolbox.values.classes import is_blank
from nntoolbox.values.formats import describe
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray, shape_of
from nntoolbox.values.operable import text_array
from nntoolbox.values.protocol import Value
from nntoolbox.values.struct import Struct
from nntoolbox.values.subscripts import Subscript, require_inside
from nntoolbox.values.texts import column_cell, row_cell

NOTES = ("VariableDescriptions", "VariableUnits")  # Each is empty, or has a text for every variable.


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


def name_list(value: Any, what: str) -> list[str]:
    """The texts of a cell or a string array, or one text."""
    if not isinstance(value, str) and is_blank(value):
        return []
    if (texts := text_array(value)) is None:
        raise InvalidTypeError(f"{what} must be text, or a cell of texts, not {describe(value)}")
    return list(map(str, texts.ravel(order="F")))


def is_colon(index: Any) -> bool:
    return isinstance(index, str) and index == ":"


class Selector(Value):
    """A subscript that picks by a rule, as `vartype` and `timerange` do."""

    def picks(self, table: Any) -> AnyArray:
        raise NotImplementedError


class TableFrame(Value):
    variables: list[Any]
    Properties: Struct

    def __init__(self, variables: Sequence[Any], names: Sequence[str], row_names: Sequence[str] = ()) -> None:
        properties = Struct(Description="", UserData=np.empty((0, 0)), DimensionNames=row_cell(["Row", "Variables"]))
        vars(properties).update(VariableNames=row_cell(map(str, names)), **{note: Cell() for note in NOTES})
        properties.RowNames = column_cell(map(str, row_names)) if len(row_names) else Cell()
        vars(self).update(variables=list(variables), Properties=properties)
        self._check()

    def _check(self) -> None:
        names, labels = self.names, self.row_names
        if not len(set(names) - {""}) == len(names) == len(self.variables):
            raise ShapeError(f"a table of {len(self.variables)} variables needs as many different names: {names}")
        if len(set(labels)) < len(labels):
            raise InvalidValueError("a table's row names must all differ")
        heights = {shape_of(each)[0] for each in [*self.variables, *self._label_column()]}
        if len(heights) > 1:
            raise ShapeError(f"a table's variables and row labels need one height, not {sorted(heights)}")

    @property
    def names(self) -> list[str]:
        return name_list(self.Properties.VariableNames, "VariableNames")

    @property
    def row_names(self) -> list[str]:
        return name_list(self.Properties.RowNames, "RowNames")

    @property
    def label_name(self) -> str:
        """What the row labels go by: 'Row', or a timetable's 'Time'."""
        return name_list(self.Properties.DimensionNames, "DimensionNames")[0]

    _labels_property = "RowNames"

    def _label_column(self) -> list[Any]:
        """The row labels as the one variable of a list, which is empty if there are none."""
        return [labels] if len(labels := self.Properties.RowNames) else []

    def _set_labels(self, labels: Any) -> None:
        names = distinct(name_list(labels, "RowNames"))
        self.Properties.RowNames = column_cell(names) if names else Cell()

    @property
    def shape(self) -> tuple[int, int]:
        columns = self.variables or self._label_column()
        return shape_of(columns[0])[0] if columns else 0, len(self.variables)

    def _rebuilt(self, variables: Sequence[Any], names: Sequence[str], labels: Sequence[Any], others: Any = ()) -> Self:
        """A table with these properties. Variables keep their notes, from here or from `others`."""
        table = object.__new__(type(self))
        vars(table).update(variables=list(variables), Properties=Struct(self.Properties))
        for name in ("UserData", "DimensionNames"):
            table.Properties[name] = copy_value(self.Properties[name])
        table.Properties.VariableNames = row_cell(names)
        for note in NOTES:
            known: dict[str, str] = {}
            for source in [each for each in (*others, self) if len(each.Properties[note])]:
                known.update(zip(source.names, source.Properties[note]))
            table.Properties[note] = row_cell(known.get(name, "") for name in names) if known else Cell()
        table._set_labels(labels[0] if labels else Cell())
        table._check()
        return table

    def with_variables(self, variables: Sequence[Any], names: Sequence[str] | None = None) -> Self:
        """The same rows, with other variables, which it takes without a copy."""
        labels = list(map(copy_value, self._label_column()))
        return self._rebuilt(variables, self.names if names is None else names, labels)

    def copy(self) -> Self:
        return self.with_variables(list(map(copy_value, self.variables)))

    def _become(self, other: "TableFrame") -> None:
        vars(self).update(vars(other))

    def _positions(self, index: Any, names: list[str], count: int, may_grow: bool = False) -> AnyArray:
        """Counted from 0. Where the table may grow, new names are added to `names`."""
        index = index.picks(self) if isinstance(index, Selector) else index
        if is_colon(index) or text_array(index) is None:
            subscript = Subscript(index, count)
            if not may_grow:
                require_inside([subscript], (count, 1))
            return subscript.positions()
        wanted = name_list(index, "the names")
        new = [name for name in dict.fromkeys(wanted) if name not in names]
        if new and not may_grow:
            hint = near_miss(new[0], names) or f" It has: {', '.join(names[:30])}."
            raise PropertyError(f"the table has nothing named {new[0]!r}.{hint}")
        names += new
        return np.array([names.index(name) for name in wanted], int)

    def columns_at(self, index: Any) -> list[int]:
        """Where the variables are that names, numbers, logicals or a function such as @isnumeric pick, from 0."""
        if callable(index):
            return [at for at, each in enumerate(self.variables) if call(index, each)]
        return list(self._positions(index, self.names, len(self.variables)).tolist())

    def _rows_at(self, index: Any) -> Any:
        """A row subscript, as one that an array takes."""
        if isinstance(index, int | float) or is_colon(index):
            return index
        return self._positions(index, self.row_names, self.shape[0])[:, None] + 1.0

    def _places(self, subscripts: Sequence[Any]) -> tuple[Any, list[int]]:
        if len(subscripts) != 2:
            raise InvalidTypeError("a table takes two indices, as in T(rows, variables)")
        return self._rows_at(subscripts[0]), self.columns_at(subscripts[1])
