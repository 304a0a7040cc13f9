"""Looking at a table, and adding, moving, renaming and converting its variables."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, InvalidValueError, ShapeError
from nntoolbox.matlab.containers.tables import Workspace, given_variables
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.values.arrays import as_count
from nntoolbox.values.builtin import builtin
from nntoolbox.values.categorical import Categorical
from nntoolbox.values.cell import Cell
from nntoolbox.values.classes import class_name
from nntoolbox.values.datetimes import Datetime, Duration
from nntoolbox.values.formats import describe, size_text
from nntoolbox.values.function_handle import call
from nntoolbox.values.model import AnyArray, as_2d, shape_of
from nntoolbox.values.struct import Struct
from nntoolbox.values.table import Selector, Table, as_table, distinct, name_list
from nntoolbox.values.table_variables import joined, part_of
from nntoolbox.values.texts import one_text

__all__ = [
    "addvars", "convertvars", "head", "mergevars", "movevars", "removevars", "renamevars", "splitvars", "summary",
    "tail", "vartype",
]  # fmt: skip

_KINDS = {"numeric": "iufc", "float": "fc", "integer": "iu"}


def _rows(value: Any, start: int, stop: int) -> Any:
    rows = np.arange(start + 1.0, stop + 1)
    return value.matlab_index(rows, ":") if isinstance(value, Table) else part_of(value, rows)


@builtin
def head(value: Any, count: Any = 8) -> Any:
    """head(T), head(T, k): the first rows of a table or an array."""
    return _rows(value, 0, min(as_count(count, "k"), shape_of(value)[0]))


@builtin
def tail(value: Any, count: Any = 8) -> Any:
    """tail(T), tail(T, k): the last rows of a table or an array."""
    height = shape_of(value)[0]
    return _rows(value, max(height - as_count(count, "k"), 0), height)


class VariableType(Selector):
    matlab_class = "vartype"

    def __init__(self, name: str) -> None:
        self.name = name

    def _fits(self, variable: Any) -> bool:
        if self.name == "cellstr":
            return isinstance(variable, Cell) and all(type(each) is str for each in variable)
        return class_name(variable) == self.name or as_2d(variable).dtype.kind in _KINDS.get(self.name, "")

    def picks(self, table: Table) -> AnyArray:
        return np.array([list(map(self._fits, table.variables))], bool)

    def saved_fields(self) -> dict[str, Any]:
        return {"name": self.name}

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> "VariableType":
        return cls(one_text(fields["name"], "the class"))


@builtin
def vartype(name: Any) -> VariableType:
    """vartype(class): a subscript for the variables of that class, as in T(:, vartype('numeric'))."""
    return VariableType(str(one_text(name, "the class")))


@builtin(effects=["calls"])
def removevars(value: Any, variables: Any) -> Table:
    """removevars(T, variables): T without them."""
    unwanted = as_table(value, "removevars").columns_at(variables)
    return value.matlab_index(":", ~np.isin(np.arange(value.shape[1]), unwanted))  # type: ignore[no-any-return]


@builtin
def renamevars(value: Any, variables: Any, names: Any) -> Table:
    """renamevars(T, variables, newNames): T with those variables renamed."""
    renamed = as_table(value, "renamevars").copy()
    columns, new = renamed.columns_at(variables), name_list(names, "the new names")
    if len(columns) != len(new):
        raise ShapeError(f"renamevars was given {len(columns)} variables and {len(new)} names")
    texts = (dict(enumerate(renamed.names)) | dict(zip(columns, new))).values()
    renamed.Properties = Struct(renamed.Properties, VariableNames=Cell(texts))
    return renamed


def _moved(table: Table, columns: list[int], before: Any, after: Any) -> Table:
    if before is not None and after is not None:
        raise InvalidValueError("give either 'Before' or 'After', not both")
    place, count = after if before is None else before, table.shape[1]
    if place is None:
        at = count
    else:
        at = as_count(place, "the place") if isinstance(place, int | float) else table.columns_at(place)[0] + 1
        at -= before is not None
    others = [each for each in range(count) if each not in columns]
    order = [*[each for each in others if each < at], *columns, *[each for each in others if each >= at]]
    return table.matlab_index(":", np.array(order) + 1.0)


@builtin
def movevars(value: Any, variables: Any, *, Before: Any = None, After: Any = None) -> Table:
    """movevars(T, variables, 'Before' | 'After', variable): T with them moved there, or else to the end."""
    return _moved(as_table(value, "movevars"), value.columns_at(variables), Before, After)


@builtin
def addvars(
    value: Any, *variables: Any, workspace: Workspace = None, NewVariableNames: Any = None, Before: Any = None,
    After: Any = None,
) -> Table:  # fmt: skip
    """addvars(T, var1, ..., varN): T with more variables. Options: 'NewVariableNames', and 'Before' or 'After'."""
    old, (new, usual) = as_table(value, "addvars").names, given_variables("addvars", variables, workspace)
    usual = [f"Var{len(old) + at}" if name == f"Var{at}" else name for at, name in enumerate(usual, 1)]
    names = distinct(old + usual) if NewVariableNames is None else old + name_list(NewVariableNames, "the names")
    wider = value.with_variables([*value.variables, *new], names)
    return _moved(wider, list(range(len(old), len(names))), Before, After)


@builtin(effects=["calls"])
def convertvars(value: Any, variables: Any, kind: Any) -> Table:
    """convertvars(T, variables, class), convertvars(T, variables, @function): T with those variables converted."""
    changed = as_table(value, "convertvars").copy()
    convert = function_named(kind) if isinstance(kind, str) else kind
    for at in changed.columns_at(variables):
        changed[at + 1] = call(convert, changed.variables[at])
    return changed


@builtin
def splitvars(value: Any, variables: Any = ":", *, NewVariableNames: Any = None) -> Table:
    """splitvars(T), splitvars(T, variables): a variable for each column. 'NewVariableNames' names the new ones."""
    table = as_table(value, "splitvars").copy()
    chosen = table.columns_at(variables)
    parts: list[Any] = []
    names: list[str] = []
    is_new: list[bool] = []
    for at, (name, variable) in enumerate(zip(table.names, table.variables)):
        count = shape_of(variable)[1]
        if at in chosen and isinstance(variable, Table):
            columns = dict(zip(variable.names, variable.variables))
        elif at in chosen and count > 1:
            columns = {f"{name}_{column}": part_of(variable, ":", column) for column in range(1, count + 1)}
        else:
            columns = {name: variable}
        parts += columns.values()
        names += columns
        is_new += [each is not variable for each in columns.values()]
    split = table.with_variables(parts, distinct(names))
    return split if NewVariableNames is None else renamevars(split, np.array(is_new), NewVariableNames)


@builtin
def mergevars(value: Any, variables: Any, *, NewVariableName: Any = None) -> Table:
    """mergevars(T, variables): T with them as one variable of several columns, which 'NewVariableName' names."""
    columns = as_table(value, "mergevars").columns_at(variables)
    if not columns:
        raise InvalidValueError("mergevars needs at least one variable")
    merged, place = joined([value.variables[at] for at in columns], 1), min(columns) + 1
    name = f"Var{place}" if NewVariableName is None else NewVariableName
    return addvars(removevars(value, variables), merged, NewVariableNames=name, Before=place)


def _statistics(variable: Any) -> dict[str, str]:
    if isinstance(variable, Categorical):
        is_missing = variable.is_missing()
        counts = np.bincount(variable.codes[~is_missing].astype(np.intp) - 1, minlength=len(variable.categories))
        lines = dict(zip(variable.categories, map(str, counts)))
    elif isinstance(variable, Datetime | Duration):
        known, is_missing = variable.array[~variable.is_missing()], variable.is_missing()
        ends = [known.min(), known.min() + np.median(known - known.min()), known.max()] if known.size else []
        lines = dict(zip(("Min", "Median", "Max"), variable.with_array(np.array([ends], known.dtype)).texts().flat))
    elif (numbers := as_2d(variable)).dtype.kind in "fiu":
        known = numbers[~(is_missing := np.isnan(numbers))]
        measures: Any = (np.min, np.median, np.max) if known.size else ()
        lines = {label: describe(measure(known)) for label, measure in zip(("Min", "Median", "Max"), measures)}
    else:
        return {"True": str(numbers.sum()), "False": str((~numbers).sum())} if numbers.dtype == bool else {}
    return lines | ({"NumMissing": str(is_missing.sum())} if is_missing.any() else {})


@builtin
def summary(value: Any) -> None:
    """summary(T), summary(categorical): print each variable's range, or each category's count."""
    if isinstance(value, Categorical):
        for name, count in _statistics(value).items():
            print(f"     {name:<12} {count}")
        return
    if not isinstance(value, Table):
        raise InvalidTypeError(f"summary needs a table or a categorical array, not {describe(value)}")
    for name, variable in zip(value.names, value.variables):
        print(f"    {name}: {size_text(shape_of(variable))} {class_name(variable)}")
        for label, text in _statistics(variable).items():
            print(f"        {label:<11} {text}")
