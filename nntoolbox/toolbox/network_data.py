"""Network data in either of MATLAB's forms: a matrix, or a cell with a column for each time step."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.errors import InvalidValueError, ShapeError
from nntoolbox.runtime.advice import advise
from nntoolbox.values.arrays import Array, as_array, as_data, as_matrix, transposed
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import size_text


class Series(NamedTuple):
    """One matrix for each input or output. Its columns hold every sample of step 1, then of step 2 ..."""

    signals: list[Array]
    steps: int
    samples: int
    is_cell: bool
    is_flat: bool = False  # Given as a 1-D array.

    @property
    def stacked(self) -> Array:
        return self.signals[0] if len(self.signals) == 1 else np.concatenate(self.signals)

    @property
    def size_text(self) -> str:
        shape = size_text((sum(map(len, self.signals)), self.samples))
        return f"{self.steps} time step(s) of {shape}" if self.is_cell else shape

    def unstacked(self, matrix: Array) -> list[Array]:
        """A matrix with the rows of all the signals, cut back into signals."""
        return _cut_rows(matrix, [len(signal) for signal in self.signals])

    def to_cell(self, signals: Sequence[Array]) -> Cell:
        if self.steps == 1:
            return Cell(signals, (len(signals), 1))
        cell = np.empty((len(signals), self.steps), object)
        for row, signal in zip(cell, signals):
            row[:] = np.fromiter(signal.reshape(len(signal), self.steps, self.samples).swapaxes(0, 1), object)
        return Cell.wrap(cell)

    def in_same_form(self, signals: Sequence[Array]) -> Any:
        """Results, in the form in which this series was given."""
        if self.is_cell:
            return self.to_cell(signals)
        matrix = signals[0] if len(signals) == 1 else np.concatenate([np.empty((0, self.samples)), *signals])
        return matrix.reshape(-1) if self.is_flat and 1 in matrix.shape else matrix


def read_series(
    value: Any, what: str, sizes: Sequence[int] | None = None, *, for_fitting: bool = True, may_be_empty: bool = False
) -> Series:
    """Check and convert data, as `as_data` does. `sizes` has each signal's rows, with 0 where any number will do."""
    if isinstance(value, Cell):
        return _read_cell(value, what, sizes, for_fitting)
    array = as_array(value, what)
    if not array.flags.c_contiguous:  # The order of a sum, and so its last bit, would follow the layout.
        array = array.copy()
    if sizes is None or len(sizes) == 1:
        rows = (sizes and sizes[0]) or None
        matrix = as_data(array, what, rows, for_fitting=for_fitting, may_be_empty=may_be_empty)
        return Series([matrix], 1, matrix.shape[1], False, array.ndim == 1)
    if not (sizes and all(sizes)):
        raise ShapeError(f"{what} must be a cell with {len(sizes)} row(s), one for each input or output")
    matrix = as_data(array, what, sum(sizes), for_fitting=for_fitting, may_be_empty=may_be_empty)
    return Series(_cut_rows(matrix, sizes), 1, matrix.shape[1], False, array.ndim == 1)


def read_expanded(value: Any, what: str, rows: int) -> Series:
    """Data to combine with a column of `rows` numbers. As in arithmetic, a single row of either is repeated."""
    data = value if isinstance(value, Cell) else as_array(value, what)
    if not isinstance(data, Cell):
        if data.ndim == 2 and len(data) == rows:
            return Series([data], 1, data.shape[1], False)
        if data.shape == (0, 0) and rows == 1:
            return Series([data], 1, 0, False)
        if data.shape == (rows,) and rows > 1:  # One sample.
            return read_series(data, what, [rows], for_fitting=False)
    series = read_series(data, what, [0], for_fitting=False, may_be_empty=True)
    given = len(series.stacked)
    if given == rows or rows == 1:
        return series
    if given > 1:
        return read_series(data, what, [rows], for_fitting=False, may_be_empty=True)
    hint = f" For one sample, pass {transposed(what)}." if series.samples == rows else ""
    advise(f"{what} has 1 row and the settings are for {rows} rows, so the result has a row for each of them.{hint}")
    return series._replace(signals=[np.repeat(series.stacked, rows, axis=0)])


def length_mismatch(first: Series, second: Series, names: tuple[str, str]) -> str:
    """What is wrong if two series differ in their steps or samples; otherwise ''."""
    if (first.steps, first.samples) == (second.steps, second.samples):
        return ""
    shapes = [(sum(map(len, series.signals)), series.samples) for series in (first, second)]
    if first.is_cell != second.is_cell:
        hint = " Give both as matrices or both as cells (see con2seq)."
    elif shapes[0][0] == shapes[1][0]:
        hint = f" Samples are columns: transpose both ({transposed(names[0])}, {transposed(names[1])})."
    elif shapes[0][0] == shapes[1][1] or shapes[0][1] == shapes[1][0]:
        hint = f" Samples are columns: transpose {names[shapes[0][1] == shapes[1][0]]}."
    else:
        hint = ""
    return (
        f"{names[0]} is {first.size_text} and {names[1]} is {second.size_text}, "
        f"but they must have the same number of columns.{hint}"
    )


def require_same_length(first: Series, second: Series, names: tuple[str, str]) -> None:
    if mismatch := length_mismatch(first, second, names):
        raise ShapeError(mismatch)


def _cut_rows(matrix: Array, sizes: Sequence[int]) -> list[Array]:
    edges = list(accumulate(sizes, initial=0))
    return [matrix[start:stop] for start, stop in pairwise(edges)]


def _read_cell(cell: Cell, what: str, sizes: Sequence[int] | None, for_fitting: bool) -> Series:
    rows, steps = cell.shape[0], cell.shape[-1]
    if len(cell) == 0 or len(cell.shape) > 2:
        raise InvalidValueError(f"{what} is a {size_text(cell.shape)} cell; give a column for each time step")
    if sizes is not None and rows != len(sizes):
        hint = f" Time runs along the row: transpose it ({transposed(what)})." if steps == len(sizes) else ""
        raise ShapeError(f"{what} is a {size_text(cell.shape)} cell, but {len(sizes)} row(s) are expected.{hint}")
    signals = []
    for row, size in zip(cell.array, sizes or [0] * rows):
        are_numbers = all(isinstance(piece, float) for piece in row)  # Then they are read at once, as one piece.
        pieces = [row.astype(float)[None]] if are_numbers else [_read_piece(piece, what, size) for piece in row]
        shapes = {piece.shape for piece in pieces}
        if len(shapes) > 1:
            found = " and ".join(sorted(map(size_text, shapes)))
            raise ShapeError(f"every time step of {what} must have the same size, but they are {found}")
        if size and len(pieces[0]) != size:
            as_data(_read_piece(row[0], what, size), what, size)
        signals.append(as_data(np.concatenate(pieces, axis=1), what, for_fitting=for_fitting))
    if len({signal.shape[1] for signal in signals}) > 1:
        raise ShapeError(f"every element of {what} must have the same number of columns (samples)")
    return Series(signals, steps, signals[0].shape[1] // steps, True)


def _read_piece(piece: Any, what: str, size: int) -> Array:
    array = as_array(piece, what)
    if array.ndim == 2:
        return array
    return array[:, None] if array.shape == (size,) else as_matrix(array, what)
