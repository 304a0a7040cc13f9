"""Between matrices and sequences."""

from typing import Any

import numpy as np

from nntoolbox.errors import InvalidTypeError, ShapeError, require_memory
from nntoolbox.toolbox.catalog.parameters import flag
from nntoolbox.toolbox.network_data import Series
from nntoolbox.toolbox.series.cell_grids import as_grid, joined, mapped
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arrays import Array, as_array, as_count, as_counts, as_matrix, as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import describe

__all__ = [
    "cell2mat", "cellmat", "combvec", "con2seq", "concur", "fromnndata", "nncell2mat", "nndata", "seq2con", "tonndata",
]  # fmt: skip


@builtin
def con2seq(b: Any, TS: Any = None) -> Cell:
    """con2seq(b): a matrix's columns as time steps. con2seq(b, TS) cuts each matrix of a column cell into TS steps.

    >>> con2seq([[1, 2, 3], [4, 5, 6]]).shape
    (1, 3)
    """
    grid = as_grid(b, "b")
    if grid.shape[1] != 1:
        raise ShapeError(f"con2seq takes a matrix or a column of them, but {describe(b)} is a sequence already")
    columns = joined(grid[:, 0], 0, "the matrices").shape[1]
    steps = columns if TS is None else as_count(TS, "TS", 1)
    if steps and columns % steps:
        raise ShapeError(f"{columns} columns cannot be cut into {steps} time steps")
    return Series([], steps, columns // max(steps, 1), True).to_cell([each.copy() for each in grid[:, 0]])


@builtin
def seq2con(s: Any) -> Cell:
    """seq2con(s): a column cell with each signal's time steps side by side in one matrix.

    >>> seq2con(Cell([1, 2, 3]))[1]
    array([[1., 2., 3.]])
    """
    grid = as_grid(s, "s")
    return Cell([joined(row, 1, "the steps of a signal") for row in grid], (len(grid), 1))


@builtin
def cell2mat(c: Any) -> Array:
    """cell2mat(c): the matrices of a cell joined into one, each at its place.

    >>> cell2mat(Cell([[[1], [2]], [[3], [4]]]))
    array([[1., 3.],
           [2., 4.]])
    """
    if not isinstance(c, Cell):
        raise InvalidTypeError(f"cell2mat takes a Cell, not {describe(c)}")
    matrix: Array = joined(seq2con(c), 0, "the rows of the cell")
    return matrix


@builtin(outputs="several")
def nncell2mat(x: Any) -> tuple[Array, Array, Array]:
    """[y, i, j] = nncell2mat(x): as `cell2mat`, with the heights of the cell's rows and the widths of its columns.

    >>> nncell2mat(nndata([2, 3], 1, 4), nargout=2)[1].ravel()
    array([2., 3.])
    """
    grid = as_grid(x)
    heights = [len(each) for each in grid[:, :1].ravel().tolist()]
    widths = [each.shape[1] for each in grid[:1].ravel().tolist()]
    return cell2mat(Cell.wrap(grid)), np.array(heights, float)[:, None], np.array(widths, float)[None]


@builtin
def cellmat(A: Any = 0, B: Any = 0, C: Any = 0, D: Any = 0, v: Any = 0) -> Cell:
    """cellmat(A, B, C, D, v): an A by B cell of C by D matrices, all v.

    >>> cellmat(2, 3, 4, 1).shape
    (2, 3)
    """
    rows = as_count(A, "A")
    require_memory(20 * rows, "cellmat", "Check the sizes.")
    return nndata([as_count(C, "C")] * rows, as_count(D, "D"), as_count(B, "B"), as_number(v, "v"))


@builtin(outputs="several")
def tonndata(x: Any, columnSamples: Any = True, cellTime: Any = False) -> tuple[Any, ...]:
    """[y, wasMatrix] = tonndata(x, columnSamples, cellTime): data as a cell with a column for each time step.

    `columnSamples` is false if x has one sample a row. Unless `cellTime` is set, a matrix's samples are
    time steps; in a 3-D array the third dimension is time.

    >>> tonndata([[1, 2], [3, 4], [5, 6]], False, False).shape
    (1, 3)
    """
    is_matrix = not isinstance(x, Cell)
    is_paged = is_matrix and as_array(x, "x").ndim == 3
    grid = as_grid(Cell(as_array(x, "x").transpose(2, 0, 1)) if is_paged else x)
    if not flag(columnSamples, "columnSamples") and not (is_matrix and np.ndim(x) == 1):
        grid = mapped(np.transpose, grid)
    cell = Cell.wrap(mapped(np.array, grid))
    return cell if flag(cellTime, "cellTime") or is_paged or grid.shape[1] != 1 else con2seq(cell), is_matrix


@builtin
def fromnndata(x: Any, toMatrix: Any = True, columnSample: Any = True, cellTime: Any = False) -> Any:
    """fromnndata(x, toMatrix, columnSample, cellTime): the reverse of `tonndata`.

    >>> fromnndata(Cell([1, 2, 3]), True, False, False).shape
    (3, 1)
    """
    grid = as_grid(x)
    orient = np.array if flag(columnSample, "columnSample") else lambda each: each.T.copy()
    keeps_steps = flag(cellTime, "cellTime")
    if not flag(toMatrix, "toMatrix"):
        return Cell.wrap(mapped(orient, grid if keeps_steps else seq2con(x).array))
    matrix = cell2mat(Cell.wrap(grid))
    if keeps_steps or grid.shape[1] < 2 or matrix.shape[1] == grid.shape[1]:
        return orient(matrix)
    return np.stack([orient(page) for page in con2seq(matrix, grid.shape[1])], axis=2)


@builtin
def nndata(N: Any, Q: Any = 1, TS: Any = 1, v: Any = None) -> Cell:
    """nndata(N, Q, TS, v): TS steps of Q samples of signals with N[i] elements, all v, or random without it.

    >>> nndata([2, 3], 4, 5, 0).shape
    (2, 5)
    """
    sizes, form = as_counts(N, "N"), Series([], as_count(TS, "TS"), as_count(Q, "Q"), True)
    columns = form.steps * form.samples
    require_memory(sum(sizes) * columns + 20 * len(sizes) * form.steps, "nndata", "Check the sizes.")
    if v is not None:
        return form.to_cell([np.full((size, columns), as_number(v, "v")) for size in sizes])
    return form.to_cell([current_session().stream.uniform(size * columns).reshape(columns, size).T for size in sizes])


@builtin
def combvec(*matrices: Any) -> Array:
    """combvec(A1, A2, ...): every combination of one column from each, stacked. A1's changes fastest.

    >>> combvec([1, 2], [7, 8])
    array([[1., 2., 1., 2.],
           [7., 7., 8., 8.]])
    """
    result = np.empty((0, 1 if matrices else 0))
    for given in matrices:
        matrix = as_matrix(given, "each argument of combvec")
        require_memory((len(result) + len(matrix)) * result.shape[1] * matrix.shape[1], "combvec", "Use fewer columns.")
        result = np.concatenate([np.tile(result, matrix.shape[1]), matrix.repeat(result.shape[1], axis=1)])
    return result


@builtin
def concur(B: Any, Q: Any) -> Any:
    """concur(B, Q): Q copies of a bias column, side by side. B may be a cell of them.

    >>> concur([[1], [2]], 3)
    array([[1., 1., 1.],
           [2., 2., 2.]])
    """
    if isinstance(B, Cell):
        return Cell([concur(each, Q) for each in B], B.shape)
    bias = as_array(B, "B")
    require_memory(bias.size * as_count(Q, "Q"), "concur", "Check Q.")
    return np.tile(bias.reshape(-1, 1) if bias.ndim < 2 else as_matrix(bias, "B"), as_count(Q, "Q"))
