"""pandas' objects as MATLAB's values. Each class's `to_pandas` goes the other way."""

from datetime import timedelta, timezone
from typing import Any

import numpy as np

from nntoolbox.values.categorical import Categorical, category_name
from nntoolbox.values.datetimes import Datetime, Duration
from nntoolbox.values.model import simplify
from nntoolbox.values.operable import as_columns
from nntoolbox.values.rounding import FLINTMAX
from nntoolbox.values.table import Table, distinct
from nntoolbox.values.table_variables import stacked
from nntoolbox.values.texts import column_cell
from nntoolbox.values.timetable import Timetable


def _table(frame: Any) -> Table:
    variables = [from_pandas(column) for _, column in frame.items()]
    names = distinct([name if isinstance(name, str) else f"Var{at}" for at, name in enumerate(frame.columns, 1)])
    if frame.index.dtype.kind in "mM":
        return Timetable(variables, names, from_pandas(frame.index), str(frame.index.name or "Time"))
    has_names = frame.index.dtype.kind == "O" and all(isinstance(each, str) for each in frame.index)
    return Table(variables, names, distinct(list(frame.index)) if has_names else ())


def _zone_name(zone: Any) -> str:
    """pandas 3 holds zoneinfo's zones, and pandas 2 those of pytz. One with no name and no fixed offset becomes UTC."""
    if zone is None:
        return ""
    name = getattr(zone, "key", None) or getattr(zone, "zone", None)
    return name or str(timezone(zone.utcoffset(None) or timedelta()))


def from_pandas(value: Any) -> Any:
    """A DataFrame as a table, or as a timetable if times index it, and a Series, Index or Categorical as a column."""
    if hasattr(type(value), "columns"):
        return _table(value)
    dtype = value.dtype
    if dtype.name == "category":
        codes = np.asarray(value.codes if hasattr(type(value), "codes") else value.array.codes)
        names = [category_name(each) if np.isscalar(each) else str(each) for each in dtype.categories.tolist()]
        return Categorical(np.where(codes < 0, np.nan, codes + 1.0), names, bool(dtype.ordered))
    if dtype.kind == "M":
        return Datetime(np.array(value, "M8[us]"), TimeZone=_zone_name(getattr(dtype, "tz", None)))
    if dtype.kind == "m":
        return Duration(np.array(value))
    if dtype.kind in "biufc":
        # pandas' whole numbers are int64 without anyone's asking, and MATLAB's are doubles.
        is_plain = isinstance(dtype, np.dtype)
        numbers = np.array(value) if is_plain else value.to_numpy(float, na_value=np.nan)
        is_double = numbers.dtype == np.int64 and not (np.abs(numbers) > int(FLINTMAX)).any()
        return simplify(as_columns(numbers, float if is_double else None))
    elements = list(value)
    if any(isinstance(each, str) for each in elements):
        return column_cell("" if gap else each for each, gap in zip(elements, value.isna()))
    return stacked(elements)
