"""Results in columns."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

import numpy as np

from nntoolbox.errors import import_extra
from nntoolbox.values.struct import Struct


class Table(Struct):
    """Named columns of one length. It prints as a table, and `table.epochs` is a column.

    >>> Table(hidden=[2, 4], rmse=[0.5, 0.25])
      hidden    rmse
    --------  ------
           2    0.5
           4    0.25
    """

    @classmethod
    def from_rows(cls, rows: Iterable[Mapping[str, Any]]) -> Self:
        """Columns of numbers become arrays, and the others lists."""
        rows = list(rows)
        columns = {name: [row[name] for row in rows] for name in rows[0]}
        return cls({name: np.array(column) if are_numbers(column) else column for name, column in columns.items()})

    def to_frame(self) -> Any:
        """The table as a pandas DataFrame."""
        return import_extra("pandas", "files").DataFrame(vars(self))

    def _text(self, style: str) -> str:
        from tabulate import tabulate

        return tabulate(vars(self), headers="keys", floatfmt=".4g", tablefmt=style)

    def __repr__(self) -> str:
        return self._text("simple")

    def _repr_html_(self) -> str:
        return self._text("html")


def are_numbers(values: Iterable[Any]) -> bool:
    return all(isinstance(each, int | float | np.number) for each in values)
