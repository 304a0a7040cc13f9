"""Network data as a grid of matrices: a row for each signal and a column for each time step."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.errors import ShapeError
from nntoolbox.values.arrays import as_matrix
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import size_text

Grid = NDArray[np.object_]


def mapped(function: Callable[..., Any], *grids: Grid) -> Grid:
    """`function` of the elements at each place."""
    shape = grids[0].shape
    return np.fromiter(map(function, *(grid.flat for grid in grids)), object, grids[0].size).reshape(shape)


def as_grid(x: Any, what: str = "x") -> Grid:
    """A matrix is one signal at one time step."""
    cell = x if isinstance(x, Cell) else Cell([x])
    if len(cell.shape) > 2:
        raise ShapeError(
            f"{what} must have a row for each signal and a column for each step, not be {size_text(cell.shape)}"
        )
    return mapped(lambda each: as_matrix(each, what), cell.array)


def in_form_of(grid: Grid, *given: Any) -> Any:
    """A copy of the grid's matrices: in a Cell, unless there is one and no argument was a Cell."""
    if grid.size != 1 or any(isinstance(each, Cell) for each in given):
        return Cell.wrap(mapped(np.array, grid))
    matrix = np.array(grid[0, 0])
    return matrix.reshape(-1) if 1 in matrix.shape and all(np.ndim(each) == 1 for each in given) else matrix


def joined(matrices: Any, axis: int, what: str) -> Any:
    """Matrices, or grids, side by side (axis 1) or one below another (axis 0). Empty ones that do not fit drop out."""
    matrices = list(matrices)
    lengths = {each.shape[1 - axis] for each in matrices}
    if len(lengths) > 1:
        matrices = [each for each in matrices if each.size]
        lengths = {each.shape[1 - axis] for each in matrices}
    if len(lengths) > 1:
        found = " and ".join(map(str, sorted(lengths)))
        raise ShapeError(f"{what} must have the same number of {'rows' if axis else 'columns'}, but have {found}")
    return np.concatenate(matrices, axis) if matrices else np.empty((0, 0))


def pairwise(function: Callable[..., Any], *grids: Grid) -> Grid:
    if len({grid.shape for grid in grids}) > 1:
        found = " and ".join(size_text(grid.shape) for grid in grids)
        raise ShapeError(f"the cells must have the same numbers of signals and time steps, but are {found}")
    return mapped(function, *grids)
