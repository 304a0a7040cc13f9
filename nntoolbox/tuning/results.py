"""Results in columns."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

import numpy as np

from nntoolbox.plots import figures
from nntoolbox.runtime.extras import import_extra
from nntoolbox.runtime.state import current_runtime
from nntoolbox.values.arrays import as_positions
from nntoolbox.values.cell import Cell
from nntoolbox.values.struct import Struct
from nntoolbox.values.subscripts import select

_LETTERS_AN_INCH = 13


class Listed(list[Any]):
    """A list that a ported script can index as a cell array."""

    def matlab_index(self, *subscripts: Any) -> Cell:
        return Cell.wrap(select(Cell(self).array, subscripts))

    def matlab_content(self, *subscripts: Any) -> Any:
        return self[int(as_positions(subscripts[-1], "the index", len(self)).item())]


class Named(dict[str, Any]):
    """A dict whose items a script reads as fields."""

    def matlab_field(self, name: str) -> Any:
        return Struct(self)[name]

    def __getattr__(self, name: str) -> Any:
        return getattr(Struct(self), name) if name in self else super().__getattribute__(name)


class Result(Struct):
    """A struct that prints as a table and can be drawn: `result.plot()` in Python, `plot(result)` in a script."""

    def plot(self) -> Any:
        raise NotImplementedError

    def matlab_plot(self) -> None:
        self.plot()

    def matlab_display(self) -> str:
        return f"{self!r}\n"


class Table(Result):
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
        return cls({name: listed([row[name] for row in rows]) for name in rows[0]})

    def to_frame(self) -> Any:
        """The table as a pandas DataFrame."""
        return import_extra("pandas", "files").DataFrame(self.as_lists())

    def plot(self) -> Any:
        """The errors, or else all the numbers, against the first column."""
        (first, places), *others = self.as_lists().items()
        shown = [each for each in others if "perf" in each[0]] or [each for each in others if are_numbers(each[1])]
        axes = figures.new_axes("Table")
        if are_numbers(places):
            for name, values in shown:
                axes.plot(places, values, "o-", label=name)
            axes.locator_params("x", integer=True)
        else:
            draw_bars(axes, places, dict(shown))
        figures.legend(axes)
        figures.label(axes, x=first)
        return axes.figure

    def as_lists(self) -> dict[str, list[Any]]:
        return {
            name: np.ravel(each).tolist() if isinstance(each, np.ndarray) else list(each) for name, each in self.items()
        }

    def _text(self, style: str) -> str:
        from tabulate import tabulate

        columns = self.as_lists()
        texts = [at for at, each in enumerate(columns.values()) if not are_numbers(each)]
        for name, column in columns.items():
            if are_numbers(column) and all(float(each).is_integer() and abs(each) < 1e15 for each in column):
                columns[name] = [int(each) for each in column]  # A count keeps all its digits.
        return tabulate(columns, headers="keys", floatfmt=".4g", tablefmt=style, disable_numparse=texts)

    def __repr__(self) -> str:
        return self._text("simple")

    def _repr_html_(self) -> str:
        return self._text("html")


def are_numbers(values: Iterable[Any]) -> bool:
    return all(isinstance(each, int | float | np.number) for each in values)


def listed(values: list[Any]) -> Any:
    """Numbers as an array. Anything else is a list for Python, and a cell array for a script."""
    if are_numbers(values):
        return np.array(values, float)
    runtime = current_runtime()
    # A trial run must see what its port will get, since a port indexes a Cell from 1.
    return Cell(values) if runtime.speaks_matlab and runtime.copies is None else Listed(values)


def draw_bars(axes: Any, groups: list[str], series: Mapping[str, Any]) -> None:
    """A bar for each series in each group."""
    width, places = 0.8 / len(series), np.arange(len(groups))
    for at, (name, heights) in enumerate(series.items()):
        axes.bar(places + (at - (len(series) - 1) / 2) * width, heights, width, label=name)
    inches = axes.get_position().width * axes.figure.get_figwidth()
    is_crowded = max(map(len, groups)) * len(groups) > _LETTERS_AN_INCH * inches
    turn = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if is_crowded else {}
    axes.set_xticks(places, groups, parse_math=False, **turn)
    axes.tick_params(axis="x", length=0)
