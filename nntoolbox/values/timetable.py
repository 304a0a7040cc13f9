"""MATLAB's timetable: a table with a time for each row."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from nntoolbox.errors import InvalidIndexError, InvalidTypeError
from nntoolbox.values.datetimes import Datetime, Duration
from nntoolbox.values.formats import describe
from nntoolbox.values.operable import text_array
from nntoolbox.values.table import Table, is_colon, name_list
from nntoolbox.values.table_display import table_text


def _are_times(index: Any) -> bool:
    return isinstance(index, Datetime | Duration) or (not is_colon(index) and text_array(index) is not None)


class Timetable(Table):
    """Its rows are also picked by times, or by a `timerange`. `to_pandas()` has the times as its index."""

    matlab_class = "timetable"
    _labels_property = "RowTimes"

    def __init__(self, variables: Sequence[Any], names: Sequence[str], row_times: Any, time_name: str = "Time") -> None:
        vars(self).update(vars(Table(variables, names)))
        del vars(self.Properties)["RowNames"]
        self.Properties.DimensionNames[1] = str(time_name)
        self._set_labels(row_times)
        self._check()

    @property
    def row_times(self) -> Datetime | Duration:
        return self.Properties.RowTimes  # type: ignore[no-any-return]

    @property
    def row_names(self) -> list[str]:
        return []

    def _label_column(self) -> list[Any]:
        return [self.row_times]

    def _set_labels(self, labels: Any) -> None:
        if not isinstance(labels, Datetime | Duration):
            raise InvalidTypeError(f"a timetable's row times are datetimes or durations, not {describe(labels)}")
        self.Properties.RowTimes = labels.with_array(labels.array.reshape(-1, 1, order="F"))

    def _rows_at(self, index: Any) -> Any:
        if not _are_times(index):
            return super()._rows_at(index)
        times, wanted = self.row_times.array[:, 0], self.row_times.elements_of(index).ravel(order="F")
        order = np.argsort(times, kind="stable")
        starts, ends = (np.searchsorted(times[order], wanted, side) for side in ("left", "right"))
        return np.concatenate([order[:0], *[order[start:end] for start, end in zip(starts, ends)]])[:, None] + 1.0

    def _store(self, rows: Any, columns: Any, names: list[str], parts: Sequence[Any]) -> None:
        if _are_times(rows) and not np.isin(self.row_times.elements_of(rows), self.row_times.array).all():
            raise InvalidIndexError("the timetable has no row at that time; add rows with [TT; newRows]")
        super()._store(rows, columns, names, parts)

    def matlab_display(self) -> str:
        columns, names = [self.row_times, *self.variables], [self.label_name, *self.names]
        return table_text(columns, names, ()) if self.shape[0] else ""

    @classmethod
    def from_saved_fields(cls, fields: dict[str, Any]) -> Self:
        properties = fields["Properties"]
        table = cls(
            list(fields["variables"]), name_list(properties.VariableNames, "VariableNames"), properties.RowTimes
        )
        table._set_properties(properties)
        return table

    def to_pandas(self) -> Any:
        return super().to_pandas().set_index(self.row_times.to_pandas().rename(self.label_name))
