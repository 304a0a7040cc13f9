"""Reading and replacing parts of network data along its four dimensions.

Signals and time steps are the rows and columns of a cell. Elements and samples are those of each matrix in it.
"""

from itertools import accumulate
from typing import Any

import numpy as np

from nntoolbox.errors import ShapeError
from nntoolbox.toolbox.series.cell_grids import Grid, as_grid, in_form_of, joined, mapped, pairwise
from nntoolbox.values.arrays import Array, as_array, as_count, as_counts, as_positions
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.formats import size_text

__all__ = [
    "getelements", "getsamples", "getsignals", "gettimesteps", "setelements", "setsamples", "setsignals",
    "settimesteps", "tapdelay",
]  # fmt: skip


def _positions(indices: Any, length: int, what: str) -> Any:
    numbers = as_array(indices, what).ravel(order="F")
    return as_positions(np.flatnonzero(numbers) + 1 if np.asarray(indices).dtype == bool else numbers, what, length)


def _taken(array: Any, indices: Any, axis: int, what: str) -> Any:
    return array.take(_positions(indices, array.shape[axis], what), axis)


def _replaced(array: Any, indices: Any, values: Any, axis: int, what: str) -> Any:
    result, where = array.copy(), (*[slice(None)] * axis, _positions(indices, array.shape[axis], what))
    if values.size != 1 and values.shape != result[where].shape:
        raise ShapeError(f"these {what} need {size_text(result[where].shape)} values, not {size_text(values.shape)}")
    result[where] = values
    return result


def _as_one_signal(grid: Grid) -> Grid:
    return Cell([joined(step, 0, "the signals") for step in grid.T], (1, grid.shape[1])).array


@builtin
def getelements(x: Any, ind: Any) -> Any:
    """y = getelements(x, ind): some rows of every matrix, as one signal.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.
    ind : vector of indices, or logical mask
        The rows, counted through all the signals.

    Returns
    -------
    y : matrix or cell, as x is

    See Also
    --------
    setelements, catelements, numelements

    Examples
    --------
    >>> getelements([[1, 2], [3, 4]], 2)
    array([[3., 4.]])
    """
    return in_form_of(mapped(lambda each: _taken(each, ind, 0, "elements"), _as_one_signal(as_grid(x))), x)


@builtin
def getsamples(x: Any, ind: Any) -> Any:
    """y = getsamples(x, ind): some columns of every matrix.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.
    ind : vector of indices, or logical mask
        The samples.

    Returns
    -------
    y : matrix or cell, as x is

    See Also
    --------
    setsamples, catsamples, numsamples

    Examples
    --------
    >>> getsamples([[1, 2, 3]], [1, 3])
    array([[1., 3.]])
    """
    return in_form_of(mapped(lambda each: _taken(each, ind, 1, "samples"), as_grid(x)), x)


@builtin
def getsignals(x: Any, ind: Any) -> Any:
    """y = getsignals(x, ind): some rows of a cell.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.
    ind : vector of indices, or logical mask
        The signals.

    Returns
    -------
    y : matrix or cell, as x is

    See Also
    --------
    setsignals, catsignals, numsignals

    Examples
    --------
    >>> getsignals(nndata([1, 2], 3, 4), 2).shape
    (1, 4)
    """
    return in_form_of(_taken(as_grid(x), ind, 0, "signals"), x)


@builtin
def gettimesteps(x: Any, ind: Any) -> Any:
    """y = gettimesteps(x, ind): some columns of a cell.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.
    ind : vector of indices, or logical mask
        The time steps.

    Returns
    -------
    y : matrix or cell, as x is

    See Also
    --------
    settimesteps, cattimesteps, numtimesteps

    Examples
    --------
    >>> gettimesteps(nndata([1, 2], 3, 4), [1, 4]).shape
    (2, 2)
    """
    return in_form_of(_taken(as_grid(x), ind, 1, "time steps"), x)


@builtin
def setelements(x: Any, ind: Any, v: Any) -> Any:
    """y = setelements(x, ind, v): a copy with some rows of every matrix replaced.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.
    ind : vector of indices, or logical mask
        The rows, counted through all the signals.
    v : matrix or cell
        The new values, of the size that getelements(x, ind) has, or one value for all.

    Returns
    -------
    y : matrix or cell, as x is

    See Also
    --------
    getelements, catelements, numelements

    Examples
    --------
    >>> setelements([[1, 2], [3, 4]], 2, [[0, 0]])[1]
    array([0., 0.])
    """
    grid = as_grid(x)
    whole = pairwise(lambda old, new: _replaced(old, ind, new, 0, "elements"), _as_one_signal(grid), as_grid(v, "v"))
    edges = list(accumulate(map(len, grid[:-1, :1].ravel().tolist())))
    return in_form_of(Cell([piece for step in whole.flat for piece in np.split(step, edges)], grid.shape).array, x)


@builtin
def setsamples(x: Any, ind: Any, v: Any) -> Any:
    """y = setsamples(x, ind, v): a copy with some columns of every matrix replaced.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.
    ind : vector of indices, or logical mask
        The samples.
    v : matrix or cell
        The new values, of the size that getsamples(x, ind) has, or one value for all.

    Returns
    -------
    y : matrix or cell, as x is

    See Also
    --------
    getsamples, catsamples, numsamples

    Examples
    --------
    >>> setsamples([[1, 2, 3]], 2, 0)
    array([[1., 0., 3.]])
    """
    return in_form_of(pairwise(lambda old, new: _replaced(old, ind, new, 1, "samples"), as_grid(x), as_grid(v, "v")), x)


@builtin
def setsignals(x: Any, ind: Any, v: Any) -> Any:
    """y = setsignals(x, ind, v): a copy with some rows of a cell replaced.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.
    ind : vector of indices, or logical mask
        The signals.
    v : matrix or cell
        The new values, of the size that getsignals(x, ind) has, or one value for all.

    Returns
    -------
    y : matrix or cell, as x is

    See Also
    --------
    getsignals, catsignals, numsignals

    Examples
    --------
    >>> cell2mat(setsignals(nndata([1, 1], 1, 2, 0), 2, Cell([5, 6])))[1]
    array([5., 6.])
    """
    return in_form_of(_replaced(as_grid(x), ind, as_grid(v, "v"), 0, "signals"), x)


@builtin
def settimesteps(x: Any, ind: Any, v: Any) -> Any:
    """y = settimesteps(x, ind, v): a copy with some columns of a cell replaced.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.
    ind : vector of indices, or logical mask
        The time steps.
    v : matrix or cell
        The new values, of the size that gettimesteps(x, ind) has, or one value for all.

    Returns
    -------
    y : matrix or cell, as x is

    See Also
    --------
    gettimesteps, cattimesteps, numtimesteps

    Examples
    --------
    >>> cell2mat(settimesteps(Cell([1, 2, 3]), 2, Cell([0])))
    array([[1., 0., 3.]])
    """
    return in_form_of(_replaced(as_grid(x), ind, as_grid(v, "v"), 1, "time steps"), x)


@builtin
def tapdelay(x: Any, i: Any, ts: Any, delays: Any) -> Array:
    """y = tapdelay(x, i, ts, delays): what a tapped delay line holds at one time step.

    Parameters
    ----------
    x : matrix or cell
        Network data, as `nndata` describes it.
    i : whole number
        The signal.
    ts : whole number
        The time step.
    delays : vector of whole numbers
        How many steps before ts each tap reads.

    Returns
    -------
    y : matrix
        x{i, ts - d} for each delay d, one below another.

    See Also
    --------
    preparets, gettimesteps, timedelaynet

    Examples
    --------
    >>> tapdelay(Cell([10, 20, 30]), 1, 3, [0, 2]).ravel()
    array([30., 10.])
    """
    steps = as_count(ts, "ts", 1) - np.array(as_counts(delays, "the delays"), float)
    taps = _taken(_taken(as_grid(x), as_count(i, "i", 1), 0, "signals"), steps, 1, "ts minus each delay")
    stacked: Array = joined(taps.flat, 0, "the steps")
    return stacked
