"""Between matrices and sequences."""

from typing import Any

import numpy as np

from nntoolbox.errors import ShapeError
from nntoolbox.runtime.memory import require_memory
from nntoolbox.toolbox.catalog.parameters import flag
from nntoolbox.toolbox.network_data import Series
from nntoolbox.toolbox.series.cell_grids import Grid, as_grid, joined, mapped
from nntoolbox.toolbox.session import current_session
from nntoolbox.values.arrays import Array, as_array, as_count, as_counts, as_matrix, as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.cell2mat import cell2mat
from nntoolbox.values.formats import describe

__all__ = [
    "cell2mat", "cellmat", "combvec", "con2seq", "concur", "fromnndata", "nncell2mat", "nndata", "seq2con", "tonndata",
]  # fmt: skip


@builtin
def con2seq(b: Any, TS: Any = None) -> Cell:
    """s = con2seq(b): the columns of a matrix as time steps.

    s = con2seq(b, TS) cuts each matrix into TS steps, each of as many neighbouring columns.

    Parameters
    ----------
    b : matrix, or N-by-1 cell of matrices
        A matrix for each signal.
    TS : whole number, default the number of columns
        The number of time steps.

    Returns
    -------
    s : N-by-TS cell

    See Also
    --------
    seq2con, tonndata, preparets

    Examples
    --------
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
    """b = seq2con(s): the time steps of each signal side by side in one matrix.

    Parameters
    ----------
    s : N-by-TS cell
        A row for each signal and a column for each time step.

    Returns
    -------
    b : N-by-1 cell of matrices

    See Also
    --------
    con2seq, cell2mat, fromnndata

    Examples
    --------
    >>> seq2con(Cell([1, 2, 3]))[1]
    array([[1., 2., 3.]])
    """
    grid = as_grid(s, "s")
    return Cell([joined(row, 1, "the steps of a signal") for row in grid], (len(grid), 1))


def _as_one_matrix(grid: Grid) -> Array:
    return as_matrix(cell2mat(Cell.wrap(grid)), "x")


@builtin(outputs="several")
def nncell2mat(x: Any) -> tuple[Array, Array, Array]:
    """[y, i, j] = nncell2mat(x): the matrices of a cell joined into one, with their sizes.

    mat2cell(y, i, j) gives the cell back.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.

    Returns
    -------
    y : matrix
    i : column
        The number of rows in each row of the cell.
    j : row
        The number of columns in each column of the cell.

    See Also
    --------
    cell2mat, seq2con, nnsize

    Examples
    --------
    >>> nncell2mat(nndata([2, 3], 1, 4), nargout=2)[1].ravel()
    array([2., 3.])
    """
    grid = as_grid(x)
    heights = [len(each) for each in grid[:, :1].ravel().tolist()]
    widths = [each.shape[1] for each in grid[:1].ravel().tolist()]
    return _as_one_matrix(grid), np.array(heights, float)[:, None], np.array(widths, float)[None]


@builtin
def cellmat(A: Any = 0, B: Any = 0, C: Any = 0, D: Any = 0, v: Any = 0) -> Cell:
    """c = cellmat(A, B, C, D, v): a cell of equal matrices.

    Parameters
    ----------
    A, B : whole numbers, default 0
        The rows and columns of the cell.
    C, D : whole numbers, default 0
        The rows and columns of each matrix.
    v : number, default 0
        The value of every element.

    Returns
    -------
    c : A-by-B cell

    See Also
    --------
    nndata

    Examples
    --------
    >>> cellmat(2, 3, 4, 1).shape
    (2, 3)
    """
    rows = as_count(A, "A")
    require_memory(20 * rows, "cellmat", "Check the sizes.")
    return nndata([as_count(C, "C")] * rows, as_count(D, "D"), as_count(B, "B"), as_number(v, "v"))


@builtin(outputs="several")
def tonndata(x: Any, columnSamples: Any = True, cellTime: Any = False) -> tuple[Any, ...]:
    """[y, wasMatrix] = tonndata(x, columnSamples, cellTime): data as a cell with a column for each step.

    Unless cellTime is true, the samples of a matrix become time steps. In a 3-D array the third dimension is time.

    Parameters
    ----------
    x : matrix, 3-D array or cell
    columnSamples : logical, default true
        False if x has a row for each sample.
    cellTime : logical, default false
        True if the columns of the cell x are time steps already.

    Returns
    -------
    y : cell
    wasMatrix : logical
        Whether x was not a cell. `fromnndata` takes it.

    See Also
    --------
    fromnndata, con2seq, preparets

    Examples
    --------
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
    """y = fromnndata(x, toMatrix, columnSample, cellTime): the reverse of `tonndata`.

    A series of several samples becomes a 3-D array, whose third dimension is time.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.
    toMatrix : logical, default true
        False to get a cell.
    columnSample : logical, default true
        False to get a row for each sample.
    cellTime : logical, default false
        True to keep the time steps as the columns of a cell.

    Returns
    -------
    y : matrix, 3-D array or cell

    See Also
    --------
    tonndata, seq2con

    Examples
    --------
    >>> fromnndata(Cell([1, 2, 3]), True, False, False).shape
    (3, 1)
    """
    grid = as_grid(x)
    orient = np.array if flag(columnSample, "columnSample") else lambda each: each.T.copy()
    keeps_steps = flag(cellTime, "cellTime")
    if not flag(toMatrix, "toMatrix"):
        return Cell.wrap(mapped(orient, grid if keeps_steps else seq2con(x).array))
    matrix = _as_one_matrix(grid)
    if keeps_steps or grid.shape[1] < 2 or matrix.shape[1] == grid.shape[1]:
        return orient(matrix)
    return np.stack([orient(page) for page in con2seq(matrix, grid.shape[1])], axis=2)


@builtin(effects=["random"])
def nndata(N: Any, Q: Any = 1, TS: Any = 1, v: Any = None) -> Cell:
    """x = nndata(N, Q, TS, v): network data of a given size.

    Network data is a cell with a row for each signal (an input or an output) and a column for each time step. Each
    matrix in it has a row for each element and a column for each sample. A matrix alone is one signal at one step.

    Parameters
    ----------
    N : vector of M whole numbers
        The number of elements in each signal.
    Q : whole number, default 1
        The number of samples.
    TS : whole number, default 1
        The number of time steps.
    v : number, optional
        The value of every element. Without it they are random, from 0 to 1.

    Returns
    -------
    x : M-by-TS cell

    See Also
    --------
    nnsize, cellmat, extendts

    Examples
    --------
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
    """A = combvec(A1, A2, ...): every combination of one column from each matrix.

    The chosen columns are stacked. The choice from A1 changes fastest.

    Parameters
    ----------
    A1, A2, ... : matrices

    Returns
    -------
    A : matrix
        It has the sum of their rows and the product of their columns.

    See Also
    --------
    concur, catelements

    Examples
    --------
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
    """C = concur(B, Q): copies of a bias column, side by side.

    This gives a bias the size of the weighted inputs of Q samples.

    Parameters
    ----------
    B : S-by-1 vector, or a cell of them
    Q : whole number
        The number of copies.

    Returns
    -------
    C : S-by-Q matrix, or a cell of them

    See Also
    --------
    netsum, netprod, combvec

    Examples
    --------
    >>> concur([[1], [2]], 3)
    array([[1., 1., 1.],
           [2., 2., 2.]])
    """
    if isinstance(B, Cell):
        return Cell([concur(each, Q) for each in B], B.shape)
    bias = as_array(B, "B")
    require_memory(bias.size * as_count(Q, "Q"), "concur", "Check Q.")
    return np.tile(bias.reshape(-1, 1) if bias.ndim < 2 else as_matrix(bias, "B"), as_count(Q, "Q"))
