"""Tables and categorical arrays, to and from the pandas objects that stand for them in .mat files."""

from typing import Any

import numpy as np

from nntoolbox.errors import UnsupportedError, import_extra
from nntoolbox.matlab.containers.categoricals import Labels
from nntoolbox.matlab.containers.tables import Table
from nntoolbox.values.model import as_2d, simplify
from nntoolbox.values.texts import column_cell


def _variable(column: Any) -> Any:
    if column.dtype == "category":
        return from_stored(column.array)
    values = column.to_numpy()
    if values.dtype.kind in "biufc":
        return simplify(values[:, None].copy())
    return column_cell(simplify(each) if getattr(each, "dtype", None) == "U1" else _unwrapped(each) for each in values)


def _unwrapped(value: Any) -> Any:
    return value.item() if isinstance(value, np.ndarray) and value.size == 1 else value


def from_stored(value: Any) -> Any:
    """A loaded value, as scripts use it."""
    if type(value).__name__ == "Categorical":
        codes = np.asarray(value.codes)
        codes = np.where(codes < 0, np.nan, codes + 1.0)
        return Labels(codes[:, None] if codes.ndim == 1 else codes, list(map(str, value.categories)))
    if type(value).__name__ != "DataFrame":
        return value
    labels = [each for each in value.index if isinstance(each, str)]
    return Table([_variable(value[name]) for name in value], list(value), labels)


def _column(variable: Any) -> Any:
    shape = variable.shape if isinstance(variable, Labels) else as_2d(variable).shape
    if shape[1:] != (1,):
        raise UnsupportedError("a table's variables and categorical arrays are saved only as single columns")
    if not isinstance(variable, Labels):
        return as_2d(variable)[:, 0]
    codes = np.nan_to_num(variable.codes[:, 0]).astype(int) - 1
    return import_extra("pandas", "files").Categorical.from_codes(codes, variable.names)


def to_stored(value: Any) -> Any:
    """A script's value, as it is saved."""
    if not isinstance(value, Table):
        return _column(value) if isinstance(value, Labels) else value
    columns = dict(zip(value.names, map(_column, value.variables)))
    return import_extra("pandas", "files").DataFrame(columns, index=value.row_names or None)
